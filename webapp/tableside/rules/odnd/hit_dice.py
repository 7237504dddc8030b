"""Monsters' hit dice, and the hit points that they give."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tableside.content import markup
from tableside.content.library import library
from tableside.rules.in_force import RuleError
from tableside.rules.notation import with_modifier

MAX_DICE = 100
_WRITTEN = re.compile(
    r"(?:hd)?(?:(?P<half>1/2|½|0?\.5)|(?P<points>\d{1,3})hp|(?P<dice>\d{1,4})(?P<plus>[+-]\d{1,3})?)(?P<stars>\**)(?:hd)?"
)


@dataclass(frozen=True)
class HitDice:
    """`dice` whole dice and a `plus`. With no dice, it is `half` a die, or just `plus` hit points.

    `stars` counts the asterisks with which some games mark special abilities.
    """

    dice: int
    plus: int = 0
    half: bool = False
    stars: int = 0

    @classmethod
    def parse(cls, text: str | int | HitDice) -> HitDice:
        """Read hit dice as printed: `3`, `3+1`, `1-1`, `1/2`, `2*` or `1 hp`."""
        if isinstance(text, HitDice):
            return text
        match = _WRITTEN.fullmatch(re.sub(r"(?<!\d) | (?!\d)", "", markup.fold(str(text)[:40])))
        if match:
            dice, plus = int(match["dice"] or 0), int(match["plus"] or match["points"] or 0)
            if match["half"] or 1 <= dice <= MAX_DICE or (match["points"] and plus):
                return cls(dice, plus, bool(match["half"]), len(match["stars"]))
        raise RuleError(
            f"Hit dice must be from 1/2 to {MAX_DICE}, written like 3, 3+1, 1-1 or 1/2, not {str(text)[:40]!r}."
        )

    @property
    def under_one(self) -> bool:
        return self.dice == 0 or (self.dice == 1 and self.plus < 0)

    @property
    def whole(self) -> int:
        """The number of whole dice, with anything under one die, such as 1-1, counted as 0."""
        return 0 if self.under_one else self.dice

    @property
    def level(self) -> int:
        """The level that these hit dice stand for: the plus is dropped, and the least is 1."""
        return max(1, self.dice)

    @property
    def starred(self) -> str:
        """The hit dice as text with their asterisks, such as `3+1*`."""
        return f"{self}{'*' * self.stars}"

    @property
    def hit_points(self) -> str:
        """The dice to roll, such as `3d8+1`."""
        sides = library().entry("odnd/monster-hit-points").figure("sides")
        if self.half:
            return f"1d{sides // 2}"
        if not self.dice:
            return str(self.plus)
        return with_modifier(f"{self.dice}d{sides}", self.plus)

    def __str__(self) -> str:
        if not self.dice:
            return "1/2" if self.half else f"{self.plus} hp"
        return with_modifier(str(self.dice), self.plus)
