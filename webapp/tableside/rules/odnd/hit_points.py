"""Characters' hit points: a die a level, and then flat points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.notation import with_modifier
from tableside.rules.odnd.abilities import constitution_effects
from tableside.rules.odnd.classes import CharacterClass, check_level
from tableside.rules.working import Reason, Worked


@dataclass(frozen=True)
class HitPointDice:
    """`count` dice of `sides`, each changed by `per_die` but never under `least`; and then `flat` points."""

    count: int
    sides: int
    per_die: int
    least: int
    flat: int

    def total(self, faces: Sequence[int]) -> int:
        return sum(max(self.least, face + self.per_die) for face in faces[: self.count]) + self.flat

    @property
    def mean(self) -> Fraction:
        one_die = Fraction(sum(max(self.least, face + self.per_die) for face in range(1, self.sides + 1)), self.sides)
        return self.count * one_die + self.flat

    @property
    def notation(self) -> str:
        """The dice in notation, such as `3d8+3`.

        A penalty cannot take a die under `least`, so the die's minimum is raised before the penalty is taken off.
        """
        floor = self.least - self.per_die
        plus = self.count * self.per_die + self.flat
        return with_modifier(f"{self.count}d{self.sides}{f'min{floor}' if floor > 1 else ''}", plus)


@per_library
def hit_point_dice(
    character_class: CharacterClass, level: int, constitution: int | None = None
) -> Worked[HitPointDice]:
    """All the dice and flat points up to this level. With no Constitution, the dice are unchanged."""
    table, key = library().table("odnd/hit-dice"), character_class.base.value
    count = min(check_level(level), table.whole(key, "Most dice"))
    sides = int(table.cell(key, "Hit die").plain.removeprefix("d"))
    after = table.fraction(key, "Points a level after")
    flat = int((level - count) * after)
    reasons = [Reason.from_row(f"{character_class.label} of level {level}: {count}d{sides}", table, key)]
    least, per_die = library().entry("odnd/constitution").figure("least_per_die"), 0
    if constitution is not None and (per_die := constitution_effects(constitution).value.per_die):
        text = f"Constitution {constitution}: {signed(per_die)} a die"
        text += f", and at least {least} from each" if per_die < 0 else ""
        reasons.append(Reason.from_row(text, library().table("odnd/constitution"), constitution))
    if level > count:
        text = f"Past level {count}: {level - count} × {after} makes {flat} more, with nothing for Constitution"
        reasons.append(Reason.from_row(text, table, key))
    return Worked(HitPointDice(count, sides, per_die, least, flat), tuple(reasons))
