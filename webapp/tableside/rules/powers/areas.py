"""The shapes and sizes of area effects."""

from __future__ import annotations

import math
from fractions import Fraction

from tableside.content.formula import evaluate
from tableside.content.markup import fraction_of
from tableside.content.tables import Row
from tableside.rules.powers import book
from tableside.rules.words import counted

# Names for the rows of the table, in its order.
SHAPES = ("cone-30", "cone-60", "cone-180", "radius", "radius-at-range", "pattern", "one-hex")
_ROWS = (*SHAPES, "doubling", "choice-of-pattern", "choice-of-cone", "largest-die", "smallest-die")


def area_row(name: str) -> Row:
    """The row for one of `SHAPES`, or for an option such as `doubling`."""
    return book.table("area-effect").rows[_ROWS.index(name)]


def shapes() -> dict[str, str]:
    """The shapes' printed names, by our names for them."""
    return {shape: area_row(shape).key for shape in SHAPES}


def area_advantage(name: str) -> Fraction:
    """Return the power or cost advantage, whichever it has, of a shape or an option."""
    _, _, _, power, cost = area_row(name).cells
    return fraction_of(power.plain or cost.plain)


def is_ranged(shape: str) -> bool:
    return area_row(shape).cells[1].plain != "None"


def area_size(shape: str, points: Fraction, doublings: int = 0) -> tuple[int, str]:
    """The length, radius or number of hexes that an attack of so many points covers, and the same in words."""
    formula, _, measure = area_row(shape).cells[2].plain.partition(" ")
    size = max(1, math.floor(evaluate(formula, points=points) * book.whole("area-effect", "doubling") ** doublings))
    return size, counted(size, "hex", "hexes") if measure.startswith("hex") else f"{size:,}″ {measure}"
