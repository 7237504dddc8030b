"""A parsed roll, ready to be rolled any number of times."""

from functools import lru_cache

from tableside.dice.bounds import ENDLESS, bounds
from tableside.dice.errors import DiceError
from tableside.dice.limits import MAX_TOTAL
from tableside.dice.parser import parse_tree
from tableside.dice.ranges import read_range
from tableside.dice.tree import Comparison, Node


class Expression:
    """A parsed roll. `str()` is the canonical reading, which parses back to an equal expression.

    `source` is what was typed, and `label` the words after the dice. `notation` is the reading without that label.
    `reinterpreted` says that the reading is more than a tidying and should be shown: `2-12` was read as `2d6`.
    `minimum` and `maximum` are None where exploding dice leave no bound.
    """

    __slots__ = ("_written", "label", "maximum", "minimum", "notation", "reinterpreted", "source", "tree")

    def __init__(self, tree: Node, *, source: str, label: str = "", reinterpreted: bool = False) -> None:
        self.tree = tree
        self.source = source
        self._written = source.partition("#")[0].strip()
        self.label = label
        self.reinterpreted = reinterpreted
        self.notation = str(tree)
        low, high = bounds(tree)
        self.minimum: int | None = None if low == -ENDLESS else low
        self.maximum: int | None = None if high == ENDLESS else high

    @property
    def is_comparison(self) -> bool:
        return isinstance(self.tree, Comparison)

    def __str__(self) -> str:
        return f"{self.notation} # {self.label}" if self.label else self.notation

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def parse(text: str | Expression) -> Expression:
    """Reads a roll as it is typed or printed, such as `2d6 rats`, or raises `DiceError`.

    An expression is returned as it is.
    """
    if isinstance(text, Expression):
        return text
    try:
        return _parse_notation(text)
    except DiceError:
        pass
    from tableside.dice._worded import read  # Most rolls never need it.

    return read(text)


@lru_cache(maxsize=1024)
def _parse_notation(text: str) -> Expression:
    """Reads notation alone, with no loose words, chat command or `2-in-6`. For asking whether a text is dice."""
    return _read_as(*parse_tree(text), text)


def _read_as(tree: Node, label: str, text: str) -> Expression:
    if dice := read_range(tree):
        try:
            tree = parse_tree(str(dice))[0]  # The parser holds the limits.
        except DiceError as error:
            raise DiceError(error.reason, text) from None
    expression = Expression(tree, source=text, label=label, reinterpreted=dice is not None)
    if (expression.maximum or 0) > MAX_TOTAL:
        raise DiceError(f"a total can be at most {MAX_TOTAL:,}", text)
    return expression
