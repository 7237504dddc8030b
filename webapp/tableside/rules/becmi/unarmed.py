"""Punching, kicking and wrestling."""

from __future__ import annotations

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.becmi.abilities import ability_modifier
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.working import Reason, Worked

PUNCHING = "becmi/punching"
WRESTLING = "becmi/wrestling"


def unarmed_damage(strength: int | None, *, kick: bool = False, sizes_larger: int = 0) -> Worked[int]:
    """Return the damage of a punch or a kick: a fixed figure plus the Strength modifier, never below 0.

    `sizes_larger` is how many sizes larger than the attacker the target is.
    """
    rule = library().entry(PUNCHING)
    if sizes_larger >= rule.figure("sizes"):
        return Worked(0, (Reason(f"A target {rule.figure('sizes')} or more sizes larger is not harmed", PUNCHING),))
    blow = "kick" if kick else "punch"
    modifier = ability_modifier(strength)
    damage = max(0, rule.figure(blow) + modifier)
    return Worked(
        damage, (Reason(f"A {blow} does {rule.figure(blow)}, Strength {signed(modifier)}: {damage}", PUNCHING),)
    )


def knockout_rounds(roll: int, constitution: int) -> int:
    """Return the rounds for which a punch may knock its target out: the roll's excess over Constitution.

    Any result above 0 means a stun, and a save to avoid being knocked out for those rounds.
    """
    return max(0, roll - constitution)


def character_wrestling_bonus(
    level: int, strength: int, dexterity: int, armour_class: int, rules: RulesInForce = DEFAULT_RULES
) -> Worked[int]:
    """Return what a character adds to a wrestling roll. `armour_class` is without magic or Dexterity."""
    skill = -(-level // library().entry(WRESTLING).figure("level_divisor"))
    by_modifiers = rules.choice("wrestling-abilities") == "modifiers"
    if by_modifiers:
        strength, dexterity = ability_modifier(strength), ability_modifier(dexterity)
    bonus = skill + strength + dexterity + armour_class
    text = (
        f"{skill} for level {level}, Strength {signed(strength)}, Dexterity {signed(dexterity)}, "
        f"armour class {signed(armour_class)}: {signed(bonus)}"
    )
    return Worked(bonus, (Reason(text, WRESTLING),), ("wrestling-abilities",) if by_modifiers else ())


def monster_wrestling_bonus(hit_dice: HitDice | str, worn_armour_class: int | None = None) -> Worked[int]:
    """Return what a monster adds to a wrestling roll.

    `worn_armour_class` is for a giant or humanoid in armour. Hide and scales count as no armour.
    """
    figure = library().entry(WRESTLING).figure
    hit_dice = HitDice.parse(hit_dice)
    skill = figure("per_die") // 2 if hit_dice.half else hit_dice.dice * figure("per_die")
    extra = figure("unarmoured") if worn_armour_class is None else worn_armour_class
    armour = "no armour" if worn_armour_class is None else "armour class"
    text = f"{skill} for {hit_dice} hit dice, {armour} {signed(extra)}: {signed(skill + extra)}"
    return Worked(skill + extra, (Reason(text, WRESTLING),))
