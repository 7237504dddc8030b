"""The roll needed to hit, with what Greyhawk adds to it."""

from __future__ import annotations

from typing import Annotated

from tableside.content.markup import signed
from tableside.dice.roll import minus
from tableside.rules.basics.attacks import character_needs, hits_on, monster_needs, thac0
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.fight import to_hit
from tableside.rules.fight.combatant import Arms, Combatant, Side, Statistics
from tableside.rules.fight.toggles import Toggle
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.inputs import Number
from tableside.rules.notation import with_modifier
from tableside.rules.odnd import abilities, weapons
from tableside.rules.odnd.abilities import percentile_of
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.odnd.weapons import SLING, WEAPON, Range
from tableside.rules.working import Answer, Reason, ToRoll, Worked

_TARGET_DEXTERITY = fields.score("Target's Dexterity, if a fighter")
_ARMOUR_MAGIC = Number("Points of that AC from magic", 0, 20)
_RANGES = {Range.SHORT: [Toggle.SHORT], Range.LONG: [Toggle.LONG]}


def _to_hit(
    base: Worked[int],
    attacker: Combatant,
    target: Statistics,
    other: int,
    rules: RulesInForce,
    strength: tuple[Reason, ...] = (),
) -> Answer:
    """Return the answer for one attack, as the fight's own code works it out.

    `base` and `strength` are passed only for their reasons, which name the tables' rows.
    """
    aim = to_hit.aim(attacker, Combatant("", "", Side.FOES, target), rules)
    aim._details["Strength"] = strength
    aim.add("other modifiers", other, "")
    working = [*base.reasons, *aim._reasons]
    if aim._bonus:
        working.append(Reason(f"{minus(aim.base)} with {signed(aim._bonus)} to hit: {minus(aim.needed)} on the die"))
    roll = ToRoll("Attack", f"{with_modifier('1d20', aim._bonus)}>={aim.base}")
    return Answer(aim.needed, hits_on(aim.needed), tuple(working), rolls=(roll,), options=tuple(aim.options))


def _target(armour_class: int, dexterity: int | None, magic: int | None = None) -> Statistics:
    parry = 0 if dexterity is None else abilities.parry(dexterity, fighter=True).value
    return Statistics("", armour_class=armour_class, magic=magic or 0, parry=parry)


@calculator(
    "roll-needed",
    title="Roll Needed to Hit",
    rule="basics/attack-rolls",
    also=("odnd/weapon-vs-ac",),
    about="The d20 roll that a character needs, with Strength and the weapon.",
    aliases=("attack roll", "to hit", "what do I need to hit", "thac0"),
)
def roll_needed(
    class_: Annotated[str, fields.CLASS] = "fighter",
    level: Annotated[int, fields.LEVEL] = 1,
    ac: Annotated[int, fields.TARGET_AC] = 5,
    weapon: Annotated[str, WEAPON] = "sword",
    range_: Annotated[str | None, fields.RANGE] = None,
    strength: Annotated[int | None, fields.STRENGTH] = None,
    percentile: Annotated[int | None, fields.PERCENTILE] = None,
    target_dexterity: Annotated[int | None, _TARGET_DEXTERITY] = None,
    modifier: Annotated[int, fields.MODIFIER] = 0,
    magic: Annotated[int | None, _ARMOUR_MAGIC] = None,
    *,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    held, missile, melee = CharacterClass(class_), weapons.is_missile(weapon), Worked(0)
    if strength is not None and missile:
        melee = Worked(0, (Reason("Strength counts only in melee", "odnd/strength"),))
    elif strength is not None:
        effects = abilities.strength_effects(strength, percentile_of(percentile), fighter=held.is_fighter)
        melee = Worked(effects.value.to_hit, effects.reasons)
    # With no range given, Greyhawk's table is read at short range, and BECMI's modifier for range is left out.
    at = Range(range_) if range_ else Range.SHORT if rules.on("weapon-vs-ac") and weapon != SLING else Range.MEDIUM
    arms = Arms(weapon, (), weapon, missile)
    ours = Statistics("", thac0=thac0(held, level).value, melee_bonus=melee.value, arms=(arms,))
    attacker = Combatant("", "", Side.PARTY, ours, toggles=frozenset(_RANGES.get(at, ())))
    target = _target(ac, target_dexterity, magic)
    return _to_hit(character_needs(held, level, ac), attacker, target, modifier, rules, melee.reasons)


@calculator(
    "monster-roll-needed",
    title="Roll Needed by a Monster",
    rule="basics/monster-attack-rolls",
    about="The d20 roll that a monster needs to hit.",
    aliases=("monster attack roll", "monster to hit"),
)
def monster_roll_needed(
    hd: Annotated[str, fields.HIT_DICE] = "2",
    ac: Annotated[int, fields.TARGET_AC] = 5,
    target_dexterity: Annotated[int | None, _TARGET_DEXTERITY] = None,
    modifier: Annotated[int, fields.MODIFIER] = 0,
) -> Answer:
    attacker = Combatant("", "", Side.PARTY, Statistics("", hit_dice=hd))
    return _to_hit(monster_needs(hd, ac), attacker, _target(ac, target_dexterity), modifier, DEFAULT_RULES)
