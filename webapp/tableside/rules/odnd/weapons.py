"""Weapons: their modifiers against armour, their range and their damage."""

from __future__ import annotations

import re
from enum import StrEnum
from fractions import Fraction

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.dice.roll import minus
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Choice
from tableside.rules.working import Reason, Worked

SLING = "sling"
WEAPON_ALIASES = {
    **dict.fromkeys(("knife", "silver dagger"), "dagger"),
    **dict.fromkeys(("axe", "hatchet"), "hand axe"),
    **dict.fromkeys(("war hammer", "dwarven hammer"), "hammer"),
    **dict.fromkeys(("long sword", "broad sword", "normal sword"), "sword"),
    "pick": "military pick",
    **dict.fromkeys(("pole arms", "pole axe"), "pole arm"),
    **dict.fromkeys(("2-handed sword", "2h sword", "two-hander", "great sword"), "two-handed sword"),
    **dict.fromkeys(("lance", "mtd. lance"), "mounted lance"),
    **dict.fromkeys(("bow", "arrow"), "short bow"),
    **dict.fromkeys(("crossbow", "lt. crossbow", "quarrel"), "light crossbow"),
    **dict.fromkeys(("hv. crossbow", "hvy. crossbow"), "heavy crossbow"),
    "comp. bow": "composite bow",
    "sling stone": SLING,
}


class Range(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class AgainstCharge(StrEnum):
    """How a spear meets a charge."""

    THRUST = "thrust"
    SET = "set"


@per_library
def melee_weapons() -> tuple[str, ...]:
    return tuple(key.lower() for key in library().table("odnd/weapon-vs-ac").keys())  # noqa: SIM118


@per_library
def missile_weapons() -> tuple[str, ...]:
    return (*(key.lower() for key in library().table("odnd/missiles-vs-ac").keys()), SLING)  # noqa: SIM118


def weapons() -> tuple[str, ...]:
    return (*melee_weapons(), *missile_weapons())


WEAPON = Choice("Weapon", weapons, WEAPON_ALIASES)


@per_library
def known_weapon(name: str) -> str | None:
    """The tables' own name for a weapon, however it is spelled; None for one that they lack, such as a staff."""
    try:
        return WEAPON.read(re.sub(r"(?i)^(silver(ed)?|magic(al)?) ", "", name))
    except RuleError:
        return None


def is_missile(weapon: str) -> bool:
    """Whether a weapon is a missile weapon. False for any name that the tables lack."""
    return known_weapon(weapon) in missile_weapons()


def range_at(weapon: str, inches: int | Fraction) -> Worked[Range | None]:
    """Return whether a distance is short, medium or long range for a missile weapon; None if it is out of range.

    Each is a third of the weapon's whole range.
    """
    weapon = WEAPON.read(weapon)
    table = library().table("odnd/missiles-vs-ac")
    if weapon == SLING or not is_missile(weapon):
        raise RuleError(f"The book gives no range for the {weapon}. Leave the distance out.")
    most = table.whole(weapon, "Range (inches)")
    found = next((each for n, each in enumerate(Range, 1) if inches * len(Range) <= most * n), None)
    text = f'{inches}" of {most}" is ' + (f"{found} range" if found else "out of range")
    return Worked(found, (Reason.from_row(text, table, weapon),))


def weapon_against_armour(
    weapon: str, armour_class: int, at_range: Range = Range.SHORT, *, prone: bool = False
) -> Worked[int]:
    """The modifier to hit, whether or not the `weapon-vs-ac` switch is on. Range matters only to missiles."""
    weapon = WEAPON.read(weapon)
    if weapon == SLING:
        return Worked(0, (Reason("The sling has no row, so we give it no modifier", "odnd/missiles-vs-ac"),))
    table = library().table("odnd/missiles-vs-ac" if is_missile(weapon) else "odnd/weapon-vs-ac")
    classes = [int(name.split()[1]) for name in table.columns if name.startswith("AC ")]
    column = max(min(classes), min(max(classes), armour_class))
    reasons = []
    if column != armour_class:
        reasons.append(Reason(f"AC {minus(armour_class)} reads the nearest column, AC {column}", "odnd/weapon-vs-ac"))
    fallen = library().table("odnd/prone-opponents")
    if prone and weapon in fallen.listed("weapons") and any(row.key == str(column) for row in fallen.rows):
        modifier = fallen.whole(column, "To hit")
        text = f"{weapon.capitalize()} against a prone foe in AC {column}: {modifier:+} (an unconfirmed figure)"
        return Worked(modifier, (*reasons, Reason.from_row(text, fallen, column)))
    figures = [int(figure) for figure in re.findall(r"[+-]?\d+", markup.fold(table.cell(weapon, f"AC {column}").plain))]
    missile = len(figures) > 1
    modifier = figures[list(Range).index(at_range) if missile else 0]
    where = f" at {at_range} range" if missile else ""
    text = f"{weapon.capitalize()} against AC {column}{where}: {markup.signed(modifier)}"
    return Worked(modifier, (*reasons, Reason.from_row(text, table, weapon)))


def variable_damage(weapon: str, *, large: bool = False, charge: AgainstCharge | None = None) -> Worked[str]:
    """Return a weapon's damage dice from the table, whether or not the `variable-damage` switch is on."""
    table = library().table("odnd/weapon-damage")
    known = known_weapon(weapon)
    if known is None:
        prices = library().table("basics/weapons")
        if key := next((row.key for row in prices.rows if markup.fold(row.key) == markup.fold(weapon)), ""):
            dice = prices.cell(key, "Damage").plain
            return Worked(dice, (Reason.from_row(f"{key}, which Greyhawk lacks: {dice}", prices, key),))
    if known is None or known == "arquebus":
        flat = table.phrase("flat")
        return Worked(flat, (Reason(f"The table has no row for this weapon, so we use the usual {flat}", table.id),))
    if known == SLING:
        key = "Sling stone"
    elif is_missile(known):
        key = "Arrow or quarrel"
    else:
        key = f"Spear, {charge} against a charge" if known == "spear" and charge else known.capitalize()
    dice = table.cell(key, "Larger" if large else "Man-sized").plain
    against = "a larger foe (not confirmed as the book's figure)" if large else "a man-sized foe"
    return Worked(dice, (Reason.from_row(f"{key} against {against}: {dice}", table, key),))


def weapon_damage(
    weapon: str, *, large: bool = False, charge: AgainstCharge | None = None, rules: RulesInForce = DEFAULT_RULES
) -> Worked[str]:
    """The damage dice under the rules in force. Any name is allowed: a weapon in neither list does the usual damage."""
    flat = library().table("odnd/weapon-damage").phrase("flat")
    if not rules.on("variable-damage"):
        return Worked(flat, (Reason(f"Without variable damage, every hit does {flat}", "odnd/weapon-damage"),))
    found = variable_damage(weapon, large=large, charge=charge)
    return Worked(found.value, found.reasons, ("variable-damage",) if found.value != flat else ())
