"""What a cleric needs to turn undead."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tableside.content import spans
from tableside.content.library import library
from tableside.rules.odnd.classes import check_level
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.working import Reason, Worked


class TurnEffect(StrEnum):
    NONE = "no effect"
    ROLL = "roll"
    TURNED = "turned"
    DESTROYED = "destroyed"


_TABLE = "basics/turn-undead"
_LETTERS = {"T": TurnEffect.TURNED, "D": TurnEffect.DESTROYED}


@dataclass(frozen=True)
class TurnTarget:
    """What a cleric's turning does to one kind of undead.

    `needed` is the roll to meet or beat, when the effect is `ROLL`.
    """

    effect: TurnEffect
    needed: int | None = None

    def met_by(self, roll: int) -> bool:
        """Whether the undead are turned or destroyed, given this roll."""
        return self.effect is not TurnEffect.NONE if self.needed is None else roll >= self.needed

    def __str__(self) -> str:
        return f"turned on {self.needed} or more" if self.effect is TurnEffect.ROLL else self.effect.value


def turning_row(cleric_level: int) -> dict[str, TurnTarget]:
    """Return what a cleric of this level needs against each kind of undead, by column heading, weakest first."""
    table = library().table(_TABLE)
    _, *cells = table.row(check_level(cleric_level)).cells
    return {
        name: TurnTarget(_LETTERS.get(cell.plain, TurnEffect.NONE))
        if cell.number is None
        else TurnTarget(TurnEffect.ROLL, int(cell.number))
        for name, cell in zip(table.columns[1:], cells, strict=True)
    }


def turning_target(cleric_level: int, hit_dice: HitDice | str, *, special: bool = False) -> Worked[TurnTarget]:
    """Return what a cleric needs to turn undead of these hit dice.

    `special` (or a star on the hit dice) tells a ghoul from a zombie, which have the same dice.
    """
    hit_dice = HitDice.parse(hit_dice)
    table, row = library().table(_TABLE), turning_row(cleric_level)
    fitting = [name for name in row if spans.covers(name.split()[0], hit_dice.level)]
    if not fitting:
        reason = Reason(f"Undead of {hit_dice} hit dice are beyond the table", table.id)
        return Worked(TurnTarget(TurnEffect.NONE), (reason,))
    column = fitting[-1 if special or hit_dice.stars else 0]
    text = f"Cleric level {cleric_level} against {column}: {row[column]}"
    return Worked(row[column], (Reason.from_row(text, table, cleric_level),))
