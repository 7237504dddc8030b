"""A roll's exact odds as a chart: bars, the chances at one total, and a table of every total."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from tableside.content import spans
from tableside.dice import Expression
from tableside.dice.odds import Odds, odds
from tableside.render.engine import render

MAX_BARS = 120
_MAX_LABELS = 12
# A tail less likely than this is gathered into one bar, where there are too many totals for a bar each.
_THIN_TAIL = Fraction(1, 10_000)


class Reading(StrEnum):
    EXACTLY = "exactly"
    AT_LEAST = "at least"
    AT_MOST = "at most"


class Bar(NamedTuple):
    """The chances of the totals `low` to `high`. `at_least` is for `low` or more, and `at_most` for `high` or less."""

    low: int
    high: int
    exactly: Fraction
    at_least: Fraction
    at_most: Fraction

    @property
    def label(self) -> str:
        return spans.label(self.low, self.high)

    def chance(self, reading: Reading) -> Fraction:
        return (self.exactly, self.at_least, self.at_most)[list(Reading).index(reading)]


@dataclass(frozen=True)
class Chart:
    """The odds of some dice with `shift` added, so that a new modifier moves the chart without working out new odds."""

    odds: Odds
    shift: int = 0

    def bar(self, low: int, high: int) -> Bar:
        start, stop = low - self.shift, high - self.shift
        return Bar(low, high, self.odds.between(start, stop), self.odds.at_least(start), self.odds.at_most(stop))

    def bars(self) -> list[Bar]:
        totals = self.odds.totals
        if len(totals) <= MAX_BARS:
            groups = [(total, total) for total in totals]
        else:
            first = bisect_left(totals, True, key=lambda total: self.odds.at_most(total) >= _THIN_TAIL)
            last = bisect_left(totals, True, key=lambda total: self.odds.at_least(total) < _THIN_TAIL)
            step = -(-(last - first) // (MAX_BARS - 2))
            starts = sorted({0, *range(first, last, step), last, len(totals)})
            groups = [(totals[start], totals[stop - 1]) for start, stop in pairwise(starts)]
        return [self.bar(low + self.shift, high + self.shift) for low, high in groups]

    @property
    def median(self) -> int:
        totals = self.odds.totals
        return totals[bisect_left(totals, True, key=lambda total: self.odds.at_most(total) >= 0.5)] + self.shift

    @property
    def mean(self) -> str:
        return f"{float(self.odds.mean + self.shift):,.2f}".rstrip("0").rstrip(".")

    @property
    def span(self) -> str:
        low, high = (None if end is None else end + self.shift for end in (self.odds.minimum, self.odds.maximum))
        return spans.label(low, high)


def odds_html(expression: Expression, chart: Chart, total: int, reading: str, *, typed: int | None = None) -> Markup:
    """Draw the chart, the chances at `total` and the table of all totals. `typed` is what the total's field holds."""
    bars = chart.bars()
    heights = [float(bar.chance(Reading(reading))) for bar in bars]
    return render(
        "dice/odds.html",
        expression=expression,
        succeeds=odds(expression.notation).at_least(1) if expression.is_comparison else None,
        chart=chart,
        bars=bars,
        heights=heights,
        tallest=max(heights),
        labelled=_labelled(bars),
        total=total,
        typed=typed,
        reading=reading,
        chances={each: chart.bar(total, total).chance(each) for each in Reading},
    )


def _labelled(bars: list[Bar]) -> range:
    """The indices of the bars that have room for a label beneath."""
    room = _MAX_LABELS * 2 // max(2, *(len(str(bar.low)) for bar in bars))
    step = -(-len(bars) // max(room, 1))
    return range(0, len(bars), step)
