"""Adding, removing and moving a table's rows and columns, and keeping its rolls in step."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tableside.content import spans
from tableside.content.checks import coverage
from tableside.content.entries import ContentError
from tableside.content.tables import Cell, Row, Table
from tableside.dice import DiceError, parse
from tableside.dice.outcomes import outcomes

MAX_ROWS = 50_000
MAX_COLUMNS = 200


def is_list(table: Table) -> bool:
    """Whether each row is one face of one die. Such a table renumbers itself, and its die grows with it."""
    in_order = all((row.low, row.high) == (n, n) for n, row in enumerate(table.rows, 1))
    return bool(table.dice) and in_order and parse(table.dice).notation == f"1d{len(table.rows)}"


def numbered(table: Table) -> Table:
    """Renumber the rows from 1, and give the table a die with one side for each row."""
    rows = tuple(replace(row, low=n, high=n, chance=None) for n, row in enumerate(table.rows, 1))
    return replace(table, rows=rows, dice=f"1d{len(rows)}")


def spread(table: Table) -> Table:
    """Share the totals of the table's dice among its rows, as evenly as possible."""
    totals, count = outcomes(table.dice), len(table.rows)
    if len(totals) < count:
        raise ContentError(f"{table.dice} gives only {len(totals):,} totals, and the table has {count:,} rows.")
    cuts = pairwise((2 * n * len(totals) + count) // (2 * count) for n in range(count + 1))
    rows = (replace(row, low=totals[a], high=totals[b - 1]) for row, (a, b) in zip(table.rows, cuts, strict=True))
    return replace(table, rows=tuple(rows))


def with_rows(table: Table, texts: Sequence[str], *, at: int | None = None) -> Table:
    """Insert a row for each text, before the row `at` or at the end. A tab or ` | ` separates cells."""
    if len(table.rows) + len(texts) > MAX_ROWS:
        raise ContentError(f"A table holds up to {MAX_ROWS:,} rows.")
    at, width = len(table.rows) if at is None else at, len(table.columns)
    new = [Row(_cells(text, width), chance=100 if table.of_chances else None) for text in texts]
    if table.dice and not is_list(table):
        new = [replace(row, low=low, high=high) for row, (low, high) in zip(new, _free(table, len(new)), strict=True)]
    longer = replace(table, rows=(*table.rows[:at], *new, *table.rows[at:]))
    return numbered(longer) if is_list(table) else longer


def with_row_below(table: Table, at: int) -> Table:
    """Insert a blank row below the row `at`.

    It takes the rolls between its neighbours, or else that row's last roll.
    """
    longer = with_rows(table, [""], at=at + 1)
    above, below = table.rows[at], table.rows[at + 1].low if table.rows[at + 1 :] else None
    if not table.dice or is_list(table) or above.low is None or above.high is None:
        return longer
    rows, new = list(longer.rows), longer.rows[at + 1]
    if below is not None and below > above.high + 1:
        rows[at + 1] = replace(new, low=above.high + 1, high=below - 1)
    elif above.low < above.high and (below is not None or above.high == parse(table.dice).maximum):
        rows[at : at + 2] = replace(above, high=above.high - 1), replace(new, low=above.high, high=above.high)
    return replace(table, rows=tuple(rows))


def filled(table: Table, texts: Sequence[str]) -> Table:
    """Put the texts into the blank rows at the end of the table, and add rows for any that are left."""
    start, blank = len(table.rows), _cells("", len(table.columns))
    while start and table.rows[start - 1].cells == blank and not table.rows[start - 1].then:
        start -= 1
    used = [replace(row, cells=_cells(text, len(blank))) for row, text in zip(table.rows[start:], texts, strict=False)]
    table = replace(table, rows=(*table.rows[:start], *used, *table.rows[start + len(used) :]))
    return with_rows(table, texts[len(used) :])


def _cells(text: str, width: int) -> tuple[Cell, ...]:
    texts = re.split(r"\t| \| ", text, maxsplit=width - 1) if width > 1 else [text]
    return tuple(Cell(" ".join(each.split())) for each in texts + [""] * (width - len(texts)))


def _free(table: Table, count: int) -> list[tuple[int, int]]:
    """Rolls for new rows: the gaps, and then the numbers past the last row."""
    try:
        gaps = list(coverage(table.dice, [(row.low, row.high) for row in table.rows]).gaps)
    except DiceError:
        gaps = []
    if 0 < len(gaps) < count and sum(high - low + 1 for low, high in gaps) >= count:
        singles = [(n, n) for low, high in gaps for n in range(low, min(high, low + count) + 1)]
        return singles[:count]
    last = max([table.ends[1], *(high for _, high in gaps)])
    return [*gaps, *((n, n) for n in range(last + 1, last + 1 + count))][:count]


def without_row(table: Table, at: int) -> Table:
    if len(table.rows) == 1:
        raise ContentError("A table needs at least one row. To be rid of it, delete the whole table.")
    shorter = replace(table, rows=(*table.rows[:at], *table.rows[at + 1 :]))
    return numbered(shorter) if is_list(table) else shorter


def swapped(table: Table, one: int, other: int) -> Table:
    """Swap two rows, but not their rolls, which stay in order."""
    if not (0 <= one < len(table.rows) and 0 <= other < len(table.rows)):
        return table
    rows = list(table.rows)
    for place, source in ((one, other), (other, one)):
        rows[place] = replace(table.rows[source], low=table.rows[place].low, high=table.rows[place].high)
    return replace(table, rows=tuple(rows))


def with_column(table: Table) -> Table:
    if len(table.columns) >= MAX_COLUMNS:
        raise ContentError(f"A table holds up to {MAX_COLUMNS} columns.")
    heading = f"Column {len(table.columns) + 1}"
    if table.across:
        heading = str(max(end or 0 for each in table.columns for end in spans.read_span(each) or ()) + 1)
    rows = tuple(replace(row, cells=(*row.cells, Cell(""))) for row in table.rows)
    return replace(table, columns=(*table.columns, heading), rows=rows)


def without_column(table: Table, at: int) -> Table:
    if len(table.columns) == 1:
        raise ContentError("A table needs at least one column.")
    rows = tuple(replace(row, cells=(*row.cells[:at], *row.cells[at + 1 :])) for row in table.rows)
    return replace(table, columns=(*table.columns[:at], *table.columns[at + 1 :]), rows=rows)


def matching(table: Table, query: str) -> Sequence[int]:
    """The indices of the rows that a number rolls, or that hold some words."""
    query = query.strip().casefold()
    if not query:
        return range(len(table.rows))
    if table.dice and (span := spans.read_span(query)) and span[0] is not None and span[0] == span[1]:
        return [at for at, row in enumerate(table.rows) if row.covers(span[0])]
    return [at for at, row in enumerate(table.rows) if any(query in cell.text.casefold() for cell in row.cells)]
