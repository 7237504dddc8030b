"""The rust monster's effect on weapons, armour and shields."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tableside.content._effects import STRUCK, Effect
from tableside.content.library import library
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.toggles import UNARMED
from tableside.rules.odnd.armour import Armour
from tableside.rules.party.character import Gear
from tableside.rules.party.equipment import with_gear

_RULE = "odnd/rust-monster"
_WOODEN = ("club", "staff", "torch")
_METAL = tuple(each for each in Armour if each not in (Armour.NONE, Armour.LEATHER))


def rust(scene: Scene, who: str, effect: Effect, roll: Callable[[], int]) -> str:
    """Ruin the weapon that struck, or else armour and then a shield. Returns a clause for the log.

    A magic piece loses a plus instead, unless `roll`, a d100, saves it.
    """
    victim, character = scene[who], scene.fight.party.get(who)
    struck = effect.on == STRUCK
    if character is None or (not character.gear.weapons if struck else "armour-class" in character.overrides):
        return (
            f"{'any metal weapon' if struck else 'any metal armour'} rusts, which no sheet lists: correct its figures"
        )
    gear = character.gear
    if struck:
        name, plus = str(gear.weapons[0]), gear.weapons[0].plus
        metal = victim.toggles.isdisjoint(UNARMED) and not any(each in name.lower() for each in _WOODEN)
    elif gear.armour in _METAL:
        name, plus, metal = gear.armour.label, gear.armour_plus, True
    else:
        name, plus, metal = "Shield", gear.shield_plus, gear.shield
    if not metal:
        return "no metal to rust"
    if plus > 0 and roll() <= plus * library().entry(_RULE).figure("escapes"):
        return f"{name} escapes the rust"
    changed = _weapon_rusted(gear) if struck else _armour_rusted(gear)
    scene.change_character(who, lambda each: with_gear(each, **changed))
    return f"{name} {'loses a plus' if plus > 0 else 'crumbles to rust'}"


def _weapon_rusted(gear: Gear) -> dict[str, object]:
    weapon, *others = gear.weapons
    return {"weapons": (*([replace(weapon, plus=weapon.plus - 1)] if weapon.plus > 0 else []), *others)}


def _armour_rusted(gear: Gear) -> dict[str, object]:
    if gear.armour in _METAL:
        return (
            {"armour_plus": gear.armour_plus - 1} if gear.armour_plus > 0 else {"armour": Armour.NONE, "armour_plus": 0}
        )
    return {"shield_plus": gear.shield_plus - 1} if gear.shield_plus > 0 else {"shield": False, "shield_plus": 0}
