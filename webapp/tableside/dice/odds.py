"""The exact chance of every total, from icepool."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate

from tableside.dice.errors import TooCostly
from tableside.dice.expression import Expression, parse
from tableside.dice.mean import quick_mean
from tableside.dice.plan import Planner

__all__ = ["Odds", "TooCostly", "odds"]


class Odds:
    """An expression's distribution. `minimum` and `maximum` are None where there is no bound.

    Exploding dice are followed until less than one chance in a million is left, and `exact` is then false.
    Their `mean` is mostly exact even so: `mean_is_exact` says.
    """

    def __init__(self, expression: Expression, ways: Mapping[int, int], *, exact: bool) -> None:
        self.expression = expression
        self.minimum = min(ways) if exact else expression.minimum
        self.maximum = max(ways) if exact else expression.maximum
        self.exact = exact
        self._ways = dict(sorted(ways.items()))
        self._all_ways = sum(ways.values())
        true_mean = None if exact else quick_mean(expression)
        self.mean_is_exact = exact or true_mean is not None
        listed_mean = Fraction(sum(total * count for total, count in ways.items()), self._all_ways)
        self.mean = listed_mean if true_mean is None else true_mean

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        """Each total that can come up, in order, with its chance. They add up to 1."""
        return {total: Fraction(count, self._all_ways) for total, count in self._ways.items()}

    @property
    def totals(self) -> list[int]:
        """Each total that can come up, in order."""
        return self._cumulative[0]

    def at_least(self, total: int) -> Fraction:
        return self.between(total, None)

    def at_most(self, total: int) -> Fraction:
        return self.between(None, total)

    def between(self, low: int | None, high: int | None) -> Fraction:
        """The chance of a total from `low` to `high`, both included. None is an open end."""
        totals, below = self._cumulative
        start = 0 if low is None else bisect_left(totals, low)
        stop = len(totals) if high is None else bisect_right(totals, high)
        return Fraction(max(below[stop] - below[start], 0), self._all_ways)

    @cached_property
    def _cumulative(self) -> tuple[list[int], list[int]]:
        # A table asks once for each of its rows, which may be thousands.
        return list(self._ways), list(accumulate(self._ways.values(), initial=0))


def odds(expression: str | Expression) -> Odds:
    """Work out a roll's distribution. Raises `TooCostly`, at once, if that would take over a second in the browser."""
    return _odds(parse(expression))


@lru_cache(maxsize=64)
def _odds(expression: Expression) -> Odds:
    planner = Planner(expression.source)
    die = planner.plan(expression.tree).make()
    return Odds(expression, {total: ways for total, ways in die.items() if ways}, exact=planner.exact)
