"""The chance of a check, found by counting throws and without the product's dice."""

import operator
import re
from collections import Counter
from fractions import Fraction
from functools import cache

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TERM = r"([+-]?)(?:(\d+)\*)?(\d+)(?:d(\d+))?"


@cache
def throws(number, sides):
    """The number of ways to throw each total."""
    return added(throws(number - 1, sides), Counter(range(1, sides + 1))) if number else Counter([0])


def added(first, second, times=1):
    ways = Counter()
    for total, count in first.items():
        for other, other_count in second.items():
            ways[total + times * other] += count * other_count
    return ways


def counted_chance(dice):
    """The chance that a check such as `3d6-2*4d6>=0` passes, or None if the dice are compared with nothing."""
    if not re.search("[<>=]", dice):
        return None
    terms, comparison, target = re.fullmatch(r"(.+?)([<>]=?)(\d+)", dice).groups()
    assert re.fullmatch(f"(?:{TERM})+", terms), dice
    ways = Counter([0])
    for sign, times, number, sides in re.findall(TERM, terms):
        term = throws(int(number), int(sides)) if sides else Counter([int(number)])
        ways = added(ways, term, int(sign + (times or "1")))
    return Fraction(
        sum(count for total, count in ways.items() if COMPARISONS[comparison](total, int(target))), ways.total()
    )
