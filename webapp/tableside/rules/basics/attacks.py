"""The d20 roll that an attacker needs, before any modifier. It may be under 1 or over 20."""

from __future__ import annotations

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.dice.roll import minus
from tableside.rules.notation import D20
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.odnd.lookup import class_row, whole_at
from tableside.rules.working import Reason, Worked


@per_library
def thac0(character_class: CharacterClass, level: int) -> Worked[int]:
    """The roll that a character needs to hit armour class 0."""
    table, index = class_row("basics/attack-rolls", character_class, level, thieves_as=CharacterClass.CLERIC)
    needed = whole_at(table, index, "THAC0")
    return Worked(needed, (Reason(f"{character_class.label} of level {level}: THAC0 {needed}", table.id, index),))


def character_needs(character_class: CharacterClass, level: int, armour_class: int) -> Worked[int]:
    """Return the d20 roll that a character needs to hit: THAC0 less the armour class."""
    base = thac0(character_class, level)
    needed = base.value - armour_class
    return Worked(needed, (*base.reasons, Reason(f"Against AC {minus(armour_class)}: {minus(needed)}")))


def monster_needs(hit_dice: HitDice | str, armour_class: int) -> Worked[int]:
    """Return the d20 roll that a monster needs to hit, which is at least 1.

    Beyond the table's columns, each point of armour class still changes the roll by one.
    """
    hit_dice = HitDice.parse(hit_dice)
    table = library().table("basics/monster-attack-rolls")
    key: int | str = table.rows[0].key if hit_dice.under_one else hit_dice.dice
    worst, best = (int(table.columns[at].split()[1].replace("−", "-")) for at in (1, -1))
    column = max(best, min(worst, armour_class))
    needed = max(1, table.whole(key, f"AC {column}") + column - armour_class)
    reason = Reason.from_row(f"Hit dice {hit_dice} against AC {minus(armour_class)}: {needed}", table, key)
    return Worked(needed, (reason,))


def hits_on(needed: int) -> str:
    """The roll needed, in words. No face of the die hits or misses by itself."""
    if needed > D20:
        return f"Needs {needed}: cannot hit"
    return f"Hits on {needed} or more" if needed > 1 else "Hits on any roll"
