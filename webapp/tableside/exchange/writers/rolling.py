"""Tables reshaped for tools that roll one formula against closed ranges of one column."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from math import lcm

from tableside.content import spans
from tableside.content.tables import Row, Table
from tableside.dice import TooCostly, parse
from tableside.dice.odds import odds
from tableside.exchange.limits import MAX_ROWS, ExchangeError
from tableside.exchange.writers._notations import Tool, notation, translated
from tableside.exchange.writers._rereading import Rereading
from tableside.exchange.writers.runs import Export, Reading, Runs

_FAR = 999
_MOST_FACES = 100_000


def formula(dice: str, table: Table, export: Export) -> str:
    """The dice in Foundry's notation. Those that it cannot roll are reported, and stay in ours."""
    return translated(dice, Tool.FOUNDRY, export) or parse(dice).notation


def _for_tool(table: Table, tool: Tool, export: Export) -> Table:
    """A table from `one_roll`, with dice that the tool rolls: its own, or else one die that gives the same chances."""
    if notation(table.dice, tool):
        return replace(table, dice=translated(table.dice, tool, export))
    try:
        chances = odds(table.dice)
    except TooCostly:
        raise ExchangeError(
            f"{tool.value} cannot roll {table.dice}, the dice of {table.title}. Choose Markdown."
        ) from None
    ends = [(chances.at_most((row.low or 0) - 1), chances.at_most(row.high or 0)) for row in table.rows]
    faces = lcm(*(end.denominator for pair in ends for end in pair))
    same = "the same chance" if faces <= _MOST_FACES else "nearly the same chance"
    faces = min(faces, _MOST_FACES)
    rows = [
        replace(row, low=round(below * faces) + 1, high=round(top * faces))
        for row, (below, top) in zip(table.rows, ends, strict=True)
        if round(below * faces) < round(top * faces)
    ]
    if not rows:
        raise ExchangeError(f"{table.dice} can give no row of {table.title}. Choose Markdown.")
    export.leave_out(table, f"{tool.value} cannot roll {table.dice}, so 1d{faces} gives each row {same}.")
    if len(rows) < len(table.rows):
        export.leave_out(table, "Rows that a plain roll cannot give are left out.")
    return replace(table, dice=f"1d{faces}", rows=tuple(rows))


def one_roll(table: Table, export: Export) -> Table:
    """The table with one formula and closed ranges. Rows with no dice become equally likely."""
    if table.says or table.sums or any(row.says for row in table.rows):
        export.leave_out(table, "The wording that Tableside gives a rolled result is left out.")
    if not table.dice:
        lost = "Each row's own chance is left out" if table.of_chances else "It has no dice"
        export.leave_out(table, f"{lost}, so its rows are written as equally likely.")
        rows = tuple(replace(row, low=at, high=at, chance=None) for at, row in enumerate(table.rows, 1))
        return replace(table, dice=f"1d{len(rows)}", rows=rows, several=False)
    rows = tuple(_closed(row, table, export) for row in table.rows)
    flat = replace(table, dice=parse(table.dice).notation, rows=rows)
    return _flattened(flat, export) if table.across else flat


def _one_column(table: Table, rows: Iterable[Row], reading: Reading, heading: Runs | None = None) -> list[Runs]:
    """Return each row as one cell. `heading` is the column's, and is None for Foundry and Roll20, which have none."""
    if heading is None and len(table.columns) == 1 and table.columns[0] not in ("", "Result", table.title):
        reading.export.leave_out(table, "The column's heading is left out.")
    rereading = Rereading(table, reading.export, [heading or []], rolls=True)
    return [rereading.checked(row, [reading.joined(table, row)])[0] for row in rows]


def _closed(row: Row, table: Table, export: Export) -> Row:
    if row.low is not None and row.high is not None:
        return row
    export.leave_out(table, "An open end, such as 13+, is written as a closed range.")
    dice = parse(table.dice)
    floor = 0 if min(dice.minimum or 0, row.high or 0) >= 0 else min(dice.minimum or 0, row.high or 0, -_FAR)
    ceiling = max(dice.maximum or 0, row.low or 0, _FAR)
    return replace(row, low=floor if row.low is None else row.low, high=ceiling if row.high is None else row.high)


def _flattened(grid: Table, export: Export) -> Table:
    """Return a grid as a table with one roll: the row's die gives the tens and the column's the units, as in d66."""
    down, across = parse(grid.dice), parse(grid.across)
    is_odd = down.is_comparison or across.is_comparison or (across.minimum or 0) < 0
    if is_odd or down.minimum is None or down.maximum is None or across.maximum is None:
        raise ExchangeError(f"The two dice of {grid.title} cannot be made one roll. Choose a markup format.")
    if (down.maximum - down.minimum + 1) * len(grid.columns) * (len(grid.rows) if grid.several else 1) > MAX_ROWS:
        raise ExchangeError(f"{grid.title} would need over {MAX_ROWS:,} rows as one roll. Choose a markup format.")
    base = 10 ** len(str(across.maximum))
    columns = [spans.read_span(column) or (None, None) for column in grid.columns]
    rows = tuple(
        Row((cell,), roll * base + max(low or 0, 0), roll * base + min(high or base, across.maximum), row.then)
        for roll in range(down.minimum, down.maximum + 1)
        for row in (grid.rows[at] for at in grid.rows_for(roll))
        for cell, (low, high) in zip(row.cells, columns, strict=True)
        if (low or 0) <= across.maximum
    )
    first = grid.dice if re.fullmatch(r"\d+d\d+", grid.dice) else f"({grid.dice})"
    export.leave_out(grid, f"The grid is written as one roll: the row's die × {base}, plus the column's.")
    dice = f"{first}*{base}+{across.notation}"
    return replace(grid, dice=dice, across="", columns=("Result",), rows=rows)


def without_overlaps(table: Table) -> list[Row]:
    """The closed rows, each cut down to the rolls that no earlier row has."""
    lows: list[int] = []
    highs: list[int] = []
    kept = []
    for row in table.rows:
        low, high = row.low or 0, row.high or 0
        start, stop = bisect_left(highs, low), bisect_right(lows, high)
        free = low
        for taken, end in zip([*lows[start:stop], high + 1], [*highs[start:stop], high], strict=True):
            if free < taken:
                kept.append(replace(row, low=free, high=taken - 1))
            free = end + 1
        lows[start:stop], highs[start:stop] = [min([low, *lows[start:stop]])], [max([high, *highs[start:stop]])]
    return kept
