"""The exact chance of each row of a table."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

from tableside.content import spans
from tableside.content.tables import Table
from tableside.dice.errors import TooCostly
from tableside.dice.odds import odds


def row_chances(table: Table, modifier: int = 0) -> list[Fraction] | None:
    """The chance of each row. None for a table with no dice, or one whose odds would take too long to work out."""
    if not table.dice:
        return None
    return _chances(table.dice, [(row.low, row.high) for row in table.rows], modifier, several=table.several)


def column_chances(table: Table) -> list[Fraction] | None:
    """The chance of each column of a grid."""
    if not table.across:
        return None
    return _chances(table.across, [spans.read_span(each) or (None, None) for each in table.columns], 0, several=False)


def _chances(dice: str, ranges: Sequence[spans.Span], modifier: int, *, several: bool) -> list[Fraction] | None:
    try:
        rolled = odds(dice).chances
    except TooCostly:
        return None
    lows, highs = [low for low, _ in ranges], [high for _, high in ranges]
    first = None if None in lows or not modifier else min(low for low in lows if low is not None)
    last = None if None in highs or not modifier else max(high for high in highs if high is not None)
    by_total: dict[int, Fraction] = {}
    for roll, chance in rolled.items():
        # As in a draw, a modifier that carries a roll past either end reads the end row.
        total = roll + modifier if first is None else max(roll + modifier, first)
        total = total if last is None else min(total, last)
        by_total[total] = by_total[total] + chance if total in by_total else chance
    totals, found = sorted(by_total), []
    for low, high in ranges:
        start = 0 if low is None else bisect_left(totals, low)
        stop = len(totals) if high is None else bisect_right(totals, high)
        found.append(sum((by_total[total] for total in totals[start:stop]), Fraction(0)))
        if not several:
            del totals[start:stop]
    return found
