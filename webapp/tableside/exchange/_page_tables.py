"""A wiki's own tables, read from its page so that they can be rolled there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.exchange._calls import ROLL
from tableside.exchange.assembly import Source, assemble
from tableside.exchange.drafts import Draft, Link, Part, Report, quoted, words
from tableside.exchange.limits import MAX_TITLE, ExchangeError
from tableside.exchange.readers import html

# For one table with those that it may call. Reading this much takes a few seconds on a tablet.
MAX_CHARACTERS = 500_000
_ROLL_ON = re.compile(ROLL, re.IGNORECASE)
# "Gems of Doom" and "Gems II" are not Gems.
_NAME_GOES_ON = re.compile(r"[\w-]| of\b| (?!Table\b)[A-Z0-9]")
_DECORATION = re.compile(r"^table [\w.-]{1,6}[:.]|^the |\(?\b\d{0,3}d[\d%]{1,4}\)?:?|\btable(?= \(|$)", re.IGNORECASE)
_KEY = "page table "
_LINE = re.compile(r"\b([Ll])ine(s?) (\d+)")


@dataclass(frozen=True)
class PageTable:
    """A table, the index of the `<table>` that it was read from, and the index of each row's `<tr>` in that."""

    table: Table
    element: int
    rows: tuple[int, ...]


@dataclass(frozen=True)
class PageTables:
    """The tables read from a page, by id. `first` is the one to roll, and `notes` are the guesses made about it."""

    first: Table
    tables: Mapping[str, PageTable]
    notes: tuple[str, ...]
    library: Library


def read_page_tables(elements: Sequence[str], library: Library, packs: Iterable[str]) -> PageTables:
    """Read the HTML of a table, and then that of the tables that it may call, with each `<tr>` on a line of its own.

    "Roll on Gems" means the page's table of that title, or else that of the first of `packs` that has one.
    """
    if sum(map(len, elements)) > MAX_CHARACTERS:
        raise ExchangeError(f"This table and those that it calls are over {MAX_CHARACTERS:,} characters, the limit.")
    sources = {0: _source(elements[0])}
    for index, element in enumerate(elements[1:], 1):
        with suppress(ExchangeError):  # A row that names it then reads as it is written.
            sources[index] = _source(element)
    drafts = [(index, draft) for index, source in sources.items() for draft in source.drafts]
    titles = _Titles([draft for _, draft in drafts], library, packs)
    for index, draft in drafts:
        for row in draft.rows:
            row.cells = [words(*titles.linked(cell.parts, row.place, sources[index].report)) for cell in row.cells]
    made = [entry for entry in assemble(list(sources.values()), library, _closed=True) if isinstance(entry, Table)]
    tables = {
        table.id: PageTable(table, index, tuple(int(re.findall(r"\d+", row.place)[0]) - 1 for row in draft.rows))
        for table, (index, draft) in zip(made, drafts, strict=True)
    }
    rollable = [each.table for each in tables.values() if each.element == 0 and each.table.rollable]
    if not rollable:
        raise ExchangeError("This table cannot be rolled. It needs a column of rolls, such as 1-2 and 3-6.")
    notes = [_LINE.sub(_as_row, warning) for warning in sources[0].report.warnings]
    if rollable[1:]:
        notes.append(f"It holds {len(rollable)} tables, and only the first, {quoted(rollable[0].title)}, is rolled.")
    return PageTables(rollable[0], tables, tuple(notes), library.extended(made))


def _source(element: str) -> Source:
    report = Report()
    return Source(report, "html", [draft for draft in html.read(element, report) if draft.rows])


def _as_row(line: re.Match[str]) -> str:
    return f"{'R' if line[1] == 'L' else 'r'}ow{line[2]} {line[3]}"


class _Titles:
    """Finds the table that is named after "roll on"."""

    def __init__(self, drafts: Sequence[Draft], library: Library, packs: Iterable[str]) -> None:
        self._library = library
        self._targets: dict[str, str] = {}
        rolled = {f"{_KEY}{number}": draft for number, draft in enumerate(drafts) if draft.rolled}
        for key, draft in rolled.items():
            draft.names.append(key)
            for name in filter(None, (draft.title, _DECORATION.sub("", draft.title).strip())):
                self._targets.setdefault(name.lower(), key)
        # Tables that share a heading are known by their one column.
        for key, draft in rolled.items():
            if len(draft.columns) == 1 and draft.columns[0].lower() not in ("", "result"):
                self._targets.setdefault(draft.columns[0].lower(), key)
        for pack in packs:
            for table in library.all(Table, pack=pack):
                if table.rollable:
                    self._targets.setdefault(table.title.lower(), table.id)
        self._lengths = sorted({min(len(title), MAX_TITLE) for title in self._targets}, reverse=True)

    def linked(self, parts: Iterable[Part], place: str, report: Report) -> Iterator[Part]:
        """Yield the parts of a cell, with a link for each table that is named after "roll on"."""
        for part in parts:
            if isinstance(part, Link) and (key := self._targets.get(part.label.lower(), "")).startswith(_KEY):
                # Wikis spell a heading's anchor in ways of their own.
                part = replace(part, targets=(*part.targets, key))
            if not isinstance(part, str):
                yield part
                continue
            done = 0
            for start in (found.end() for found in _ROLL_ON.finditer(part)):
                if start < done or not (name := self._name_at(part, start)):
                    continue
                target = self._targets[name.lower()]
                if target in self._library:
                    game = self._library.pack_of(target).name
                    report.warn(place, f"{quoted(name)} is not on this page, and is taken from {game}.")
                yield from (part[done:start], Link((target,), name))
                done = start + len(name)
            yield part[done:]

    def _name_at(self, text: str, start: int) -> str:
        names = (text[start : start + length] for length in self._lengths)
        known = (name for name in names if name.lower() in self._targets)
        return next((name for name in known if not _NAME_GOES_ON.match(text, start + len(name))), "")
