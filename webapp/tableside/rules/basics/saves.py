"""Saving throws: the d20 roll to meet or beat."""

from __future__ import annotations

import re
from enum import StrEnum

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import CLASS_ALIASES, MAX_LEVEL, CharacterClass
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.odnd.lookup import class_row, whole_at
from tableside.rules.working import Reason, Worked


class Save(StrEnum):
    DEATH = "death"
    WANDS = "wands"
    STONE = "stone"
    BREATH = "breath"
    SPELLS = "spells"

    @property
    def label(self) -> str:
        """The heading of its column."""
        return {"death": "Death, poison", "spells": "Spells, staves"}.get(self.value, self.value.capitalize())


SAVE_ALIASES = {
    **dict.fromkeys(("poison", "death ray"), "death"),
    **dict.fromkeys(("wand", "paralysis", "polymorph"), "wands"),
    **dict.fromkeys(("petrification", "turn to stone"), "stone"),
    "dragon breath": "breath",
    "breath weapon": "breath",
    **dict.fromkeys(("spell", "staves", "staff", "magic"), "spells"),
}
# Later games treat these races as classes, and their monsters save as them. Here they are fighters.
_FIGHTERS = ("", "d", "dwarf", "e", "elf", "h", "halfling", "hobbit", "nh", "normal human", "normal man")


@per_library
def saving_throw(character_class: CharacterClass, level: int, save: Save) -> Worked[int]:
    """Return the d20 roll that a character needs to save. A paladin's bonus is already taken off."""
    table, index = class_row("basics/saving-throws", character_class, level, thieves_as=CharacterClass.MAGIC_USER)
    needed = whole_at(table, index, save.label)
    reasons = [Reason(f"{character_class.label} of level {level}, {save.label.lower()}: {needed}", table.id, index)]
    if character_class is CharacterClass.PALADIN:
        bonus = library().entry("odnd/paladin").figure("save_bonus")
        needed -= bonus
        reasons.append(Reason(f"A paladin saves at +{bonus}: {needed}", "odnd/paladin"))
    return Worked(needed, tuple(reasons))


def monster_saving_throw(hit_dice: HitDice | str, save: Save, save_as: str = "") -> Worked[int]:
    """Return the d20 roll that a monster needs to save.

    `save_as` is a class and level, such as `F2` or `Cleric 5`. Without it, the monster saves as a fighter whose level
    is its hit dice.
    """
    if not save_as.strip():
        return saving_throw(CharacterClass.FIGHTER, HitDice.parse(hit_dice).level, save)
    match = re.fullmatch(r"([a-z -]*?) ?(\d{0,3})", markup.fold(save_as[:40]))
    name = match and ("fighter" if match[1] in _FIGHTERS else CLASS_ALIASES.get(match[1], match[1]))
    if not match or name not in set(CharacterClass):
        raise RuleError(f"A monster saves as a class and level, such as F2 or Cleric 5, not {save_as[:40]!r}.")
    return saving_throw(CharacterClass(str(name)), min(MAX_LEVEL, max(1, int(match[2] or 1))), save)
