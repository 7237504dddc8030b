"""A character's derived figures. Each follows the rules unless the referee has overridden it.

Someone with no class attacks and saves as a 1st-level fighter. Several classes give the best of each figure.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from tableside.content import markup
from tableside.content.markup import signed
from tableside.dice.roll import minus
from tableside.rules.basics import attacks
from tableside.rules.basics._hiring import retainer_loyalty
from tableside.rules.basics.saves import Save, saving_throw
from tableside.rules.becmi.abilities import ability_modifier
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.notation import with_modifier
from tableside.rules.odnd import abilities, thieves, weapons
from tableside.rules.odnd.armour import armour_class_from, shield_worth
from tableside.rules.odnd.classes import Alignment, CharacterClass
from tableside.rules.odnd.thieves import Skill
from tableside.rules.party.character import MAX_FIGURE, MAX_HIT_POINTS, Character, ClassLevel, Weapon, check_range
from tableside.rules.working import Reason, Worked

ANY_WEAPON = Weapon("Weapon")
_NO_CLASS = (ClassLevel(CharacterClass.FIGHTER),)


def _own(character: Character, key: str) -> Worked[int] | None:
    if key not in character.overrides:
        return None
    value = character.overrides[key]
    return Worked(value, (Reason(f"{FIGURES[key].label} {minus(value)}, as entered"),))


def _best(character: Character, figure: Callable[[CharacterClass, int], Worked[int]]) -> Worked[int]:
    found = (figure(each.character_class, each.level) for each in character.classes or _NO_CLASS)
    return min(found, key=lambda worked: worked.value)


def armour_class(character: Character, *, shield: bool = True) -> Worked[int]:
    """The character's descending armour class; with `shield` false, against an attack that ignores their shield.

    An entered armour class includes any shield carried.
    """
    gear = character.gear
    found = _own(character, "armour-class") or armour_class_from(
        gear.armour, plus=gear.armour_plus, shield=gear.shield, shield_plus=gear.shield_plus
    )
    if shield or not gear.shield:
        return found
    bare = found.value + shield_worth(gear.shield_plus)
    return Worked(bare, (*found.reasons, Reason(f"Without the shield: AC {minus(bare)}")))


def armour_type(character: Character, *, shield: bool = True) -> int:
    """The armour class before magic, which is what weapon against armour class reads."""
    gear = character.gear
    magic = gear.armour_plus + (gear.shield_plus if gear.shield and shield else 0)
    return armour_class(character, shield=shield).value + magic


def parry(character: Character) -> Worked[int]:
    """What foes take off their attack rolls, for a fighter's Dexterity."""
    if own := _own(character, "parry"):
        return own
    if character.abilities is None:
        return Worked(0)
    return abilities.parry(character.abilities.dexterity, fighter=character.is_fighter)


def thac0(character: Character) -> Worked[int]:
    return _own(character, "thac0") or _best(character, attacks.thac0)


def strength(character: Character) -> Worked[abilities.StrengthEffects] | None:
    """What the character's Strength does for them; None where the scores are not known."""
    scores = character.abilities
    if scores is None:
        return None
    return abilities.strength_effects(scores.strength, scores.percentile, fighter=character.is_fighter)


def _from_strength(character: Character, key: str, effect: str) -> Worked[int]:
    if own := _own(character, key):
        return own
    found = strength(character)
    value = getattr(found.value, effect) if found else 0
    return Worked(value, found.reasons if found and value else ())


def melee_bonus(character: Character) -> Worked[int]:
    return _from_strength(character, "melee-bonus", "to_hit")


def damage_bonus(character: Character) -> Worked[int]:
    return _from_strength(character, "damage-bonus", "damage")


def missile_bonus(character: Character, rules: RulesInForce = DEFAULT_RULES) -> Worked[int]:
    """BECMI's modifier for Dexterity, while ability modifiers are switched on."""
    if own := _own(character, "missile-bonus"):
        return own
    modifier = ability_modifier(dexterity(character)) if rules.on("ability-modifiers") else 0
    return Worked(modifier, (Reason(f"Dexterity {signed(modifier)}", "becmi/ability-modifiers"),) if modifier else ())


def open_doors(character: Character) -> Worked[int]:
    """The chances in six of forcing a door. Unknown Strength counts as average."""
    found = strength(character) or abilities.strength_effects(abilities.average_score(), fighter=False)
    return _own(character, "open-doors") or Worked(found.value.doors, found.reasons)


def weapon_in_hand(character: Character) -> Weapon:
    """The first of the character's weapons, or if they have none, a nameless one that does the usual damage."""
    return character.gear.weapons[0] if character.gear.weapons else ANY_WEAPON


def _with_magic(bonus: Worked[int], weapon: Weapon) -> Worked[int]:
    if not weapon.plus:
        return bonus
    reason = Reason(f"{markup.escape(str(weapon))}: {signed(weapon.plus)} damage")
    return Worked(bonus.value + weapon.plus, (*bonus.reasons, reason))


def attack_bonus(
    character: Character, weapon: Weapon | None = None, *, rules: RulesInForce = DEFAULT_RULES
) -> Worked[int]:
    """What the d20 gains for Strength or Dexterity, and the weapon's magic. Weapon against armour is not in it."""
    # The fight's rules build on this module.
    from tableside.rules.fight import party, to_hit

    armed = replace(character, gear=replace(character.gear, weapons=(weapon,))) if weapon else character
    aim = to_hit._unaimed(party._alone(armed), rules)
    return Worked(aim._bonus, aim._reasons)


@dataclass(frozen=True)
class Damage:
    """A weapon's damage. `dice` is its own, which a backstab multiplies. `bonus` is for Strength and magic."""

    dice: str
    bonus: int = 0

    def __str__(self) -> str:
        return with_modifier(self.dice, self.bonus)


def damage(
    character: Character,
    weapon: Weapon | None = None,
    *,
    large: bool = False,
    charge: weapons.AgainstCharge | None = None,
    rules: RulesInForce = DEFAULT_RULES,
) -> Worked[Damage]:
    """The damage with this weapon, or else the one in hand. `str(damage(character).value)` is notation to roll."""
    weapon = weapon or weapon_in_hand(character)
    dice = weapons.weapon_damage(weapon.name, large=large, charge=charge, rules=rules)
    bonus = _with_magic(Worked(0) if weapons.is_missile(weapon.name) else damage_bonus(character), weapon)
    return Worked(Damage(dice.value, bonus.value), (*dice.reasons, *bonus.reasons), dice.options)


def dexterity(character: Character) -> int | None:
    """The character's Dexterity, as overridden or else from their scores; None where it is not known."""
    return character.overrides.get("dexterity", character.abilities.dexterity if character.abilities else None)


def save(character: Character, against: Save) -> Worked[int]:
    """The d20 roll to meet or beat."""
    return _own(character, f"save-{against}") or _best(character, partial(saving_throw, save=against))


def turning_level(character: Character) -> Worked[int]:
    """The row of the turning table; 0 for someone who cannot turn undead."""
    return _own(character, "turning-level") or Worked(character.level_in(CharacterClass.CLERIC))


def skill(character: Character, which: Skill) -> Worked[int]:
    """The chance on the skill's die; 0 for someone who is no thief."""
    if own := _own(character, which.value):
        return own
    level = character.level_in(CharacterClass.THIEF)
    return thieves.thief_skill(which, level, character.race) if level else Worked(0)


def backstab_multiplier(character: Character) -> Worked[int]:
    """What a backstab multiplies damage by; 1 for someone who is no thief."""
    level = character.level_in(CharacterClass.THIEF)
    return _own(character, "backstab") or (thieves.backstab_multiplier(level) if level else Worked(1))


def _new_retainers_morale(employer: Character) -> int | None:
    """A new retainer's morale, from the employer's Charisma and alignment; None where the scores are not known."""
    if employer.abilities is None:
        return None
    return retainer_loyalty(employer.abilities.charisma, chaotic=employer.alignment is Alignment.CHAOTIC).value


@dataclass(frozen=True)
class Figure:
    """A figure that can be overridden, with the range allowed."""

    label: str
    of: Callable[[Character], Worked[int]]
    low: int
    high: int


FIGURES: Mapping[str, Figure] = {
    "armour-class": Figure("Armour class", armour_class, -20, 20),
    "thac0": Figure("THAC0", thac0, -20, 40),
    "melee-bonus": Figure("Melee bonus", melee_bonus, -20, 20),
    "missile-bonus": Figure("Missile bonus", missile_bonus, -20, 20),
    "damage-bonus": Figure("Damage bonus", damage_bonus, -20, MAX_FIGURE),
    "parry": Figure("Parry", parry, 0, 20),
    "dexterity": Figure("Dexterity", lambda character: Worked(dexterity(character) or 0), 1, 25),
    **{f"save-{each}": Figure(each.label, partial(save, against=each), 1, 30) for each in Save},
    "open-doors": Figure("Open doors", open_doors, 0, 6),
    "turning-level": Figure("Turning level", turning_level, 0, MAX_FIGURE),
    "backstab": Figure("Backstab multiplier", backstab_multiplier, 1, MAX_FIGURE),
    **{each.value: Figure(each.label, partial(skill, which=each), 0, each.sides) for each in Skill},
}


def overriding(character: Character, key: str, value: int | None) -> Character:
    """Set one figure by hand. None gives it back to the rules."""
    if key not in FIGURES:
        raise RuleError(f"There is no figure {key[:40]!r}. The figures are {', '.join(FIGURES)}.")
    overrides = {name: figure for name, figure in character.overrides.items() if name != key}
    if value is not None:
        overrides[key] = check_range(FIGURES[key].label, value, FIGURES[key].low, FIGURES[key].high)
    return replace(character, overrides=overrides)


def quick_character(name: str, armour_class: int, hit_points: int) -> Character:
    """Make a character from only a name, an armour class and hit points. `Party.adding` gives them an id."""
    check_range("Hit points", hit_points, 1, MAX_HIT_POINTS)
    return overriding(Character("", " ".join(name.split()), hit_points, hit_points), "armour-class", armour_class)
