"""What may be wrong with an entry that is being edited. None of it stops the entry from being saved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tableside.content import markup, texts
from tableside.content._effect_checks import effect_faults
from tableside.content._own import own_slug
from tableside.content.checks import coverage, dead_links, table_faults
from tableside.content.editing.rows import is_list
from tableside.content.entries import Entry
from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.dice import DiceError


def misfits(table: Table) -> Iterator[str]:
    """Yield a sentence for each gap, overlap or set of unreachable rows between a table's rows and its dice."""
    if is_list(table):
        return
    yield from (f"{markup._capital(fault)}." for fault in table_faults(table))
    try:
        unreached = coverage(table.dice, [(row.low, row.high) for row in table.rows]).unreachable if table.dice else ()
    except DiceError:
        return
    # A table that takes a modifier has such rows on purpose.
    if unreached and not table.modifier:
        labels = ", ".join(table.label(table.rows[at]) for at in unreached[:5]) + (", …" if unreached[5:] else "")
        yield f"{table.dice} cannot give {labels} without a modifier."


def loose_ends(entry: Entry, library: Library) -> Iterator[str]:
    yield from (f"{markup._capital(fault)}." for fault in effect_faults(entry, library))
    for target in dead_links(replace(entry, effects=()), library):
        tokens = (token for text in texts.texts(entry) if target in text for token in markup._all_tokens(text))
        name = next((token.text for token in tokens if token.target == target), own_slug(target))
        yield f"It links to “{name}”, which {'has been deleted' if target in library._spent() else 'is not there yet'}."
    for called in map(library.get, dict.fromkeys(texts.calls(entry))):
        if called and not (isinstance(called, Table) and called.rollable):
            yield f"It rolls on {called.title}, which has no dice."
