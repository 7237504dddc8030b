"""The figures of poison by level, energy drain and the swoop, and the save that each special attack allows."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tableside.content import markup, spans
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.basics.levels import xp_for_level
from tableside.rules.basics.saves import Save
from tableside.rules.becmi.abilities import ability_modifier
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.odnd.classes import Abilities, Ability, CharacterClass
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.working import Reason, Worked


class Peril(StrEnum):
    """What a save is made against. The values are stored, and are the words that monsters' attacks use."""

    PARALYSIS = "paralysis"
    POISON = "poison"
    PETRIFICATION = "petrification"
    CHARM = "charm"
    DISEASE = "disease"
    ENERGY_DRAIN = "energy drain"
    KNOCKOUT = "knockout"
    PIN = "pin"

    @property
    def rule(self) -> str:
        return f"becmi/{_PERILS[self][0]}"

    @property
    def save(self) -> Save:
        return _PERILS[self][1]

    @property
    def ability(self) -> Ability | None:
        return _PERILS[self][2]


_PERILS = {
    Peril.PARALYSIS: ("paralysis", Save.WANDS, Ability.STRENGTH),
    Peril.POISON: ("poison", Save.DEATH, Ability.CONSTITUTION),
    Peril.PETRIFICATION: ("petrification", Save.STONE, Ability.STRENGTH),
    Peril.CHARM: ("charm", Save.SPELLS, Ability.WISDOM),
    Peril.DISEASE: ("disease", Save.DEATH, Ability.CONSTITUTION),
    Peril.ENERGY_DRAIN: ("energy-drain", Save.DEATH, Ability.CHARISMA),
    Peril.KNOCKOUT: ("punching", Save.DEATH, None),
    Peril.PIN: ("wrestling", Save.DEATH, None),
}


def save_modifier(peril: Peril, abilities: Abilities | None, rules: RulesInForce = DEFAULT_RULES) -> Worked[int]:
    """What the ability that resists this peril adds to the roll: 0 with no scores, or with the switch off."""
    if peril.ability is None or abilities is None or not (modifier := ability_modifier(abilities[peril.ability])):
        return Worked(0)
    if not rules.on("ability-modifiers"):
        return Worked(0, (), ("ability-modifiers",))
    reason = Reason(f"{peril.ability.label} {markup.signed(modifier)}", "becmi/ability-modifiers")
    return Worked(modifier, (reason,), ("ability-modifiers",))


@dataclass(frozen=True)
class Dose:
    """A row of the poison table. `share` is the percentage of hit points that a failed save costs."""

    save_bonus: int
    share: int
    paralyses: bool
    kills: bool

    def loss(self, hit_points: int) -> int:
        return hit_points * self.share // 100


def poison_dose(victim: int | HitDice) -> Worked[Dose]:
    """Return the row of the poison table for a character's level, or for a monster's hit dice."""
    table = library().table("becmi/poison-by-level")
    if isinstance(victim, HitDice):
        column, number = "Hit dice", victim.whole
    else:
        column, number = "Level", victim
    at = table.column(column)
    index, row = next((n, row) for n, row in enumerate(table.rows) if spans.covers(row.cells[at].plain, number))
    bonus, share = table.whole(row.key, "Save bonus"), table.whole(row.key, "Hit points lost")
    dose = Dose(bonus, share, row.key in table.listed("paralyses"), row.key in table.listed("kills"))
    harm = "death" if dose.kills else f"{share}% of hit points" + (" and paralysis" if dose.paralyses else "")
    return Worked(dose, (Reason(f"{column} {victim}: save at {bonus:+}, or {harm}", table.id, index),))


def drained_xp(character_class: CharacterClass, new_level: int) -> int:
    """Return the experience left after a drain to `new_level`: halfway between that level and the next."""
    return (xp_for_level(character_class, new_level).value + xp_for_level(character_class, new_level + 1).value) // 2


def drained_hit_points(full_hit_points: int, level: int, lost: int) -> int:
    """Return the hit points lost with `lost` levels, at the average for a level, rounded up.

    At least one point is left unless every level is lost.
    """
    return full_hit_points if lost >= level else min(full_hit_points - 1, -(-full_hit_points * lost // level))


def swoop_carries(hit_dice: HitDice | str) -> Worked[str | None]:
    """The largest victim that a flier can lift: halfling, man, horse or elephant. None if it can lift none."""
    table = library().table("becmi/swoop-carrying")
    dice = HitDice.parse(hit_dice).dice
    reached = [row for row in table.rows if int(row.key) <= dice]
    if not reached:
        return Worked(None, (Reason(f"Under {table.rows[0].key} hit dice, it carries no one", table.id, 0),))
    size = table.cell(reached[-1].key, "Largest victim").plain.lower()
    return Worked(size, (Reason.from_row(f"{dice} hit dice: {size} or smaller", table, reached[-1].key),))


@per_library
def victim_sizes() -> tuple[str, ...]:
    """Return the names of the sizes of victim, from the smallest up."""
    return tuple(row.cells[1].plain.lower() for row in library().table("becmi/swoop-carrying").rows)


def sizes_larger(size: str, than: str) -> int:
    """The steps between two of `victim_sizes`: negative if the first is the smaller."""
    return victim_sizes().index(size) - victim_sizes().index(than)


def trample_bonus(size: str) -> int:
    """Return a trampler's bonus to hit a victim of this size, which is 0 against one larger than a man."""
    return 0 if sizes_larger(size, "man") > 0 else library().entry("becmi/trample").figure("bonus")


def can_lift(hit_dice: HitDice | str, size: str) -> bool:
    """Whether a flier can carry off a victim of one of `victim_sizes`."""
    largest = swoop_carries(hit_dice).value
    return largest is not None and sizes_larger(size, largest) <= 0
