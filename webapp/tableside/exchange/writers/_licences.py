"""Which licences cover the figures that an export holds: those of the works that their marks name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from tableside.content.entries import Credit, Entry
from tableside.content.library import Library, _books
from tableside.content.tables import Table
from tableside.exchange.writers.runs import Export, Run, plain


def works_named(source: str, known: Library) -> list[Credit]:
    """Return the credits that a mark's source names. It may name several, with commas between them."""
    names = re.split(r", (?:and )?", source.rstrip(".").casefold())
    return [
        credit
        for pack in known.packs.values()
        for credit in pack.credits
        if any(name.casefold() in names for name in (credit.title, *credit.names))
    ]


def licensed_works(entries: Iterable[Entry], known: Library | None = None) -> list[Credit]:
    """The works with a licence whose figures the entries hold. Without `known`, our own packs are asked."""
    found = (
        credit
        for entry in entries
        for source in _sources(entry, known)
        for credit in works_named(source, known or _books())
    )
    return [credit for credit in dict.fromkeys(found) if credit.licence]


def _sources(entry: Entry, known: Library | None) -> Iterator[str]:
    yield from (mark.source for mark in entry.marks if mark.source)
    if isinstance(entry, Table) and entry.part_of and (whole := (known or _books()).get(entry.part_of)):
        # A row that is an entry alone lacks the marks whose signs are elsewhere in its table.
        yield from (mark.source for mark in whole.marks if mark.source)
    elif entry._is_own and entry.see and not (entry.marks or entry.lines):
        # A user's copy has lost its marks and lines, and links first to its original.
        original = (known or _books()).get(entry.see[0])
        if original and not original._is_own and original.kind == entry.kind:
            yield from _sources(original, known)


def notice(entries: Iterable[Entry], export: Export) -> list[Run]:
    """Return the licence notice: a sentence for each licence, and one that leads to Credits. Empty if none applies."""
    names: dict[tuple[str, str], list[str]] = {}
    for credit in licensed_works(entries, export.library):
        names.setdefault((credit.licence, credit.licence_address), []).append((*credit.names, credit.title)[0])
    if not names:
        return []
    runs = []
    for (licence, address), works in names.items():
        runs += [Run(f"Figures from {' and '.join(works)} are used under the {licence}"), *_ending(address), Run(" ")]
    credits = export.site and quote(f"{export.site.rstrip('/')}/credits/", safe=":/%")
    return [*runs, Run("Tableside's Credits page has the full titles and notices"), *_ending(credits)]


def _ending(address: str) -> list[Run]:
    return [Run(": "), Run(address, address=True), Run(".")] if address else [Run(".")]


def leave_out(entries: Iterable[Entry], export: Export) -> None:
    """Tell the user of the notice, for a format that has no place for it."""
    for entry in entries:
        if runs := notice([entry], export):
            export.leave_out(entry, f"Its licence notice is left out, so pass this on with it. {plain(runs)}")
