"""The syntax tree: what was asked for. `str()` of a node is its canonical notation.

The nodes are named tuples, which cost a fraction of a dataclass to define: this module loads before the first roll.
"""

import operator
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, TypeAlias

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    # The division inside each of these functions. Written with operators alone, they serve icepool's dice too.
    "floor": operator.floordiv,
    "ceil": lambda a, b: -(-a // b),
    "round": lambda a, b: (2 * a // b + 1) // 2,
}
_ROUNDINGS = ("floor", "ceil", "round")
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "≠": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Shape(Enum):
    NUMBERED = "numbered"
    FUDGE = "fudge"


class Condition(NamedTuple):
    """Picks out faces, as the `>=8` of `cs>=8` does."""

    sign: str
    target: int

    def holds(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.target)

    def __str__(self) -> str:
        return str(self.target) if self.sign == "=" and self.target >= 0 else f"{self.sign}{self.target}"


class Selection(NamedTuple):
    """Keeps or drops some of the highest or lowest dice."""

    keep: bool
    highest: bool
    number: int

    def __str__(self) -> str:
        return f"{'k' if self.keep else 'd'}{'h' if self.highest else 'l'}{self.number}"


def _kept(selections: tuple[Selection, ...], size: int) -> range:
    places = range(size)
    for keep, highest, number in selections:
        cut = max(len(places) - number, 0) if highest else number
        places = places[cut:] if keep == highest else places[:cut]
    return places


class Number(NamedTuple):
    value: int

    def __str__(self) -> str:
        return str(self.value)


class Dice(NamedTuple):
    """A number of identical dice. Their options apply in the order of these fields, however they were written.

    With `compound`, a die and its explosions are added up, and the later options take that sum for one die.
    """

    number: int
    sides: int
    shape: Shape = Shape.NUMBERED
    reroll: Condition | None = None
    reroll_once: bool = False
    explode: Condition | None = None
    floor: int | None = None
    ceiling: int | None = None
    selections: tuple[Selection, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None
    compound: bool = False

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.shape is Shape.FUDGE else range(1, self.sides + 1)

    @property
    def counts(self) -> bool:
        """Whether the dice are counted and not added."""
        return self.success is not None or self.failure is not None

    def can_stand(self, face: int) -> bool:
        """Whether a die can still show this face when its rerolls are done."""
        return self.reroll is None or self.reroll_once or not self.reroll.holds(face)

    def explodes(self, face: int) -> bool:
        return self.explode is not None and self.explode.holds(face)

    def clamp(self, face: int) -> int:
        if self.floor is not None and face < self.floor:
            return self.floor
        return self.ceiling if self.ceiling is not None and face > self.ceiling else face

    def score(self, value: int) -> int:
        """What a kept die adds to the total: its value, unless the dice are counted.

        With `cs`, a success is 1 and a failure is -1. With `cf` alone, a failure is 1.
        """
        if self.success is None:
            return value if self.failure is None else int(self.failure.holds(value))
        return self.success.holds(value) - (self.failure is not None and self.failure.holds(value))

    def kept(self, size: int) -> range:
        """The places that are kept when `size` dice are laid out from lowest to highest."""
        return _kept(self.selections, size)

    def _bare(self) -> "Dice":
        """The same dice with no options but their rerolls and explosions."""
        return Dice(self.number, self.sides, self.shape, self.reroll, self.reroll_once, self.explode)

    @property
    def _judges_sums(self) -> bool:
        """Whether compounding makes a difference: some option looks at each die with its explosions added."""
        return self.compound and self._replace(compound=False) != self._bare()

    def __str__(self) -> str:
        text = f"{self.number}d{'F' if self.shape is Shape.FUDGE else self.sides}"
        if self.reroll is not None:
            text += f"{'ro' if self.reroll_once else 'r'}{self.reroll}"
        if self.explode is not None:
            text += "!" * (1 + self.compound) + ("" if self.explode == ("=", self.sides) else str(self.explode))
        if self.floor is not None:
            text += f"min{self.floor}"
        if self.ceiling is not None:
            text += f"max{self.ceiling}"
        text += "".join(map(str, self.selections))
        if self.success is not None:
            text += f"cs{self.success}"
        return text if self.failure is None else f"{text}cf{self.failure}"


class DigitDice(NamedTuple):
    """d66 and d666: a six-sided die for each digit."""

    digits: int

    def as_sum(self) -> "Chain":
        die = Dice(1, 6)
        places = [Chain(die, (("×", Number(10**power)),)) for power in range(1, self.digits)]
        return Chain(die, tuple(("+", place) for place in places))

    def __str__(self) -> str:
        return "d" + "6" * self.digits


class Negative(NamedTuple):
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


class Brackets(NamedTuple):
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


class Labelled(NamedTuple):
    inner: "Node"
    label: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.label}]"


class _Rounded(NamedTuple):
    """A rounding, such as `ceil(1d6/2)`. The division in `inner` has `name` for its sign, and does the rounding."""

    inner: "Node"
    name: str

    def __str__(self) -> str:
        return f"{self.name}({self.inner})"


class _Pool(NamedTuple):
    """Rolls in braces, such as `{1d6, 1d8}kh1`. Its value is the sum of the members' totals that are kept."""

    members: tuple["Node", ...]
    selections: tuple[Selection, ...]

    @property
    def kept(self) -> range:
        return _kept(self.selections, len(self.members))

    def as_sum(self) -> "Chain":
        """The members as a plain sum, which equals the pool only if it keeps every member."""
        return Chain(self.members[0], tuple(("+", member) for member in self.members[1:]))

    def __str__(self) -> str:
        return f"{{{', '.join(map(str, self.members))}}}{''.join(map(str, self.selections))}"


class _Handful(NamedTuple):
    """A rolled number of dice, such as `(1d4)d6`. `most` holds the dice at the greatest number that can come up."""

    number: "Node"
    most: Dice

    def of(self, number: int) -> Dice:
        return self.most._replace(number=number)

    def __str__(self) -> str:
        return f"{self.number}{str(self.most).removeprefix(str(self.most.number))}"


class Chain(NamedTuple):
    """Operations of one precedence, from left to right. Flat, so that a long sum makes no deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{'/' if sign in _ROUNDINGS else sign}{node}" for sign, node in self.rest)


class Comparison(NamedTuple):
    """Tests a total, and is worth 1 or 0. Only ever the root of a tree."""

    left: "Node"
    sign: str
    right: "Node"

    def __str__(self) -> str:
        # After a bare "!" the sign would be read as the explosion's own.
        gap = " " if str(self.left).endswith("!") else ""
        return f"{self.left}{gap}{self.sign}{self.right}"


Node: TypeAlias = (
    Number | Dice | DigitDice | Negative | Brackets | Labelled | Chain | Comparison | _Rounded | _Pool | _Handful
)
