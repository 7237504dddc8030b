"""Keeps the follow-up rolls of a user's table in step with its words, as they are typed or as named tables are added.

Only a follow-up that came from the old words is changed. One that was added, removed or set by hand is left alone.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from tableside.content import markup
from tableside.content.library import Library
from tableside.content.tables import Cell, FollowUp, Row, Table
from tableside.exchange import _calls
from tableside.exchange._rolling_again import again_in
from tableside.exchange.ids import with_ids
from tableside.exchange.linking import Names

# Whether the entry with an id can be rolled on. None if there is no such entry.
_Rollable = Callable[[str], bool | None]
# The id of the table that plain words name.
_Find = Callable[[str], str | None]
_LINK = re.compile(r"(\[\[.*?\]\])")


def said(text: str, table: Table, rollable: _Rollable) -> list[FollowUp]:
    """Return the follow-up rolls that a cell's words ask for."""
    between, targets = [""], []
    for token in markup._all_tokens(text):
        if token.kind == "link":
            targets.append(token.target)
            between.append("")
        else:
            between[-1] += token.text
    calls = [
        FollowUp(target, times)
        for target, before, times in zip(targets, between, _calls.times_of(between), strict=False)
        if (known := rollable(target)) or (known is None and _calls.says_to_roll(before))
    ]
    again = table.rollable and all(each.table != table.id for each in calls) and _calls.times_again(markup.plain(text))
    return [*calls, FollowUp(table.id, again)] if again else calls


def rollable_in(library: Library) -> _Rollable:
    def rollable(entry_id: str) -> bool | None:
        found = library._outline(entry_id) if entry_id in library else None
        return None if found is None else isinstance(found, Table) and found.rollable

    return rollable


def as_typed(before: Table, after: Table, library: Library) -> Table:
    """Return `after` with its links and follow-ups updated for each cell that differs from `before`.

    The edit may have changed cells in place or added rows at the end, but must not have moved any.
    """

    @cache
    def names() -> Names:
        known = Names(library)
        known.add_own_entries()
        return known

    def find(name: str) -> str | None:
        return found.id if (found := names()._table(name, "")) else None

    rollable, rows = rollable_in(library), list(after.rows)
    for at, row in enumerate(after.rows):
        earlier = before.rows[at].cells if at < len(before.rows) else (Cell(""),) * len(row.cells)
        for column, (old, new) in enumerate(zip(earlier, row.cells, strict=True) if earlier is not row.cells else ()):
            if old.text != new.text:
                text = _linked(new.text, after, find)
                rows[at] = _recalled(
                    rows[at], column, text, said(old.text, after, rollable), said(text, after, rollable)
                )
            elif new.gate and not old.gate and len(row.cells) == 1:
                rows[at] = _gated(row, {each.table for each in said(new.text, after, rollable)})
    return replace(after, rows=tuple(rows))


def with_arrivals(table: Table, moved: Mapping[str, str], find: _Find, rollable: _Rollable) -> Table:
    """Return the table with its links and follow-ups leading to entries that have just been added.

    `moved` maps the placeholder id in each waiting link to its new entry's id. `find` knows only the new entries.
    """

    def was_rollable(entry_id: str) -> bool | None:
        return None if entry_id in moved else rollable(entry_id)

    [after] = with_ids([table], moved)
    assert isinstance(after, Table)
    rows = list(after.rows)
    for at, row in enumerate(after.rows):
        for column, (old, new) in enumerate(zip(table.rows[at].cells, row.cells, strict=True)):
            text = _linked(new.text, table, find)
            if text != old.text or ("[[" in text and not moved.keys().isdisjoint(markup.links(text))):
                was = [replace(e, table=moved.get(e.table, e.table)) for e in said(old.text, table, was_rollable)]
                rows[at] = _recalled(rows[at], column, text, was, said(text, table, rollable))
    return replace(after, rows=tuple(rows))


def _linked(text: str, table: Table, find: _Find) -> str:
    """Return the text with a link for each table that it calls in plain words and does not link to already."""
    pieces = _LINK.split(text)
    for at in range(0, len(pieces), 2):
        for start, end, target in reversed(list(_calls.mentions(words := pieces[at], find))):
            if target != table.id and target not in markup.links(text):
                pieces[at] = words[:start] + markup.link(target, words[start:end]) + pieces[at][end:]
    return "".join(pieces)


def _recalled(row: Row, column: int, text: str, was: list[FollowUp], now: list[FollowUp]) -> Row:
    """Return the row with a cell's new text, and with the follow-ups in `was` changed into those in `now`."""
    cell = row.cells[column]
    gone, come = list(was), list[FollowUp]()
    for call in now:
        (gone.remove if call in gone else come.append)(call)

    def changed(follow_ups: tuple[FollowUp, ...]) -> Iterator[FollowUp]:
        for each in follow_ups:
            old, new = _take(gone, each.table), _take(come, each.table)
            if new:
                yield replace(each, times=new.times) if old or new.times != "1" else each
            elif not old:
                yield each
            elif each.in_place and come and not any(map(_calls.says_to_roll, _LINK.split(text))):
                yield replace(come.pop(0), in_place=True)

    of_cell, of_row = tuple(changed(cell.then)), tuple(changed(row.then))
    if len(row.cells) == 1 and not cell.gate:
        of_row += tuple(come)
    else:
        of_cell += tuple(come)
    cells = (*row.cells[:column], replace(cell, text=text, then=of_cell), *row.cells[column + 1 :])
    return replace(row, cells=cells, then=of_row)


def _take(calls: list[FollowUp], table: str) -> FollowUp | None:
    return next((calls.pop(at) for at, each in enumerate(calls) if each.table == table), None)


def _gated(row: Row, named: set[str]) -> Row:
    """Move a row's follow-ups on the `named` tables into its one cell, so that the cell's chance applies to them."""
    [cell] = row.cells
    cell = replace(cell, then=(*cell.then, *(each for each in row.then if each.table in named)))
    return replace(row, cells=(cell,), then=tuple(each for each in row.then if each.table not in named))


def with_skips(before: Table, after: Table) -> Table:
    """Return `after` with the figures that say which results to skip brought up to date.

    They are stored under a row's roll, so they must follow a change to either its roll or its words.
    """
    old, new = _figures(before), _figures(after)
    if old == new:
        return after
    return replace(after, figures={name: each for name, each in after.figures.items() if name not in old} | new)


def _figures(table: Table) -> dict[str, int | str]:
    figures: dict[str, int | str] = {}
    for row in table.rows if table.dice else ():
        for cell in row.cells:
            if (row.then or cell.then) and "oll" in cell.text and (again := again_in(cell.plain)):
                figures |= again.figures(row.low, row.high, has_columns=len(row.cells) > 1 and not table.across)
    return figures
