"""Buying and carrying equipment."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.armour import Armour
from tableside.rules.party.character import Character, Item, Weapon
from tableside.rules.words import capital
from tableside.rules.working import Reason, Worked

_SHIELD = "Shield"
_ARMOURS = {each.label: each for each in Armour}


class Shelf(StrEnum):
    """A kind of ware. Each value names the table that has its prices."""

    WEAPONS = "weapons"
    ARMOUR = "armour"
    AMMUNITION = "ammunition"
    GEAR = "gear"


@dataclass(frozen=True)
class Ware:
    name: str
    price: int
    shelf: Shelf


@per_library
def wares() -> dict[str, Ware]:
    """Everything with a price, by name."""
    found = {}
    for shelf in Shelf:
        table = library().table(f"basics/{shelf}")
        for row in table.rows:
            cost = row.cells[table.column("Cost (gp)")]
            if cost.number is not None or cost.plain == "Free":
                found[row.key] = Ware(row.key, int(cost.number or 0), shelf)
    return found


def with_gear(character: Character, **changes: Any) -> Character:
    return replace(character, gear=replace(character.gear, **changes))


def paying(character: Character, price: int, what: str) -> Character:
    """Take `price` from the character's purse, or refuse if they have too little. `what` names the purchase."""
    if price > character.gear.gold:
        raise RuleError(
            f"{what} costs {price:,} gp, and {character.name} has {character.gear.gold:,}. Add gold under Gear."
        )
    return with_gear(character, gold=character.gear.gold - price)


def with_weapon(character: Character, written: str) -> Character:
    """Add a weapon as a referee writes it: `sword`, `Sword +1` or `+2 mace`."""
    text = " ".join(written.replace("−", "-").split())
    plus = re.search(r"^[+-]\d{1,3}(?= )|(?:(?<= )-|\+)\d{1,3}$", text)
    name = (text[: plus.start()] + text[plus.end() :] if plus else text).strip()
    weapon = Weapon(capital(name), int(plus[0]) if plus else 0)
    return with_gear(character, weapons=(*character.gear.weapons, weapon))


def _place_of(character: Character, weapon: str) -> int:
    """The index of the weapon with this name and plus.

    Of several it is the last, so that the one in hand stays there.
    """
    places = {str(each): at for at, each in enumerate(character.gear.weapons)}
    if weapon not in places:
        raise RuleError(f"{character.name} no longer has that weapon.")
    return places[weapon]


def wielding(character: Character, index: int) -> Character:
    """Return the character with the weapon at `index` in hand, which puts it first."""
    rest = without_weapon(character, index).gear.weapons
    return with_gear(character, weapons=(character.gear.weapons[index], *rest))


def without_weapon(character: Character, index: int) -> Character:
    weapons = character.gear.weapons
    if not 0 <= index < len(weapons):
        raise RuleError(f"{character.name} no longer has that weapon.")
    return with_gear(character, weapons=(*weapons[:index], *weapons[index + 1 :]))


def with_item(character: Character, name: str, count: int = 1) -> Character:
    """Add `count` of an item to a character, stacked with any of the same name. A negative `count` uses some up."""
    name, items = " ".join(name.split()), list(character.gear.items)
    at = next((n for n, each in enumerate(items) if markup.fold(each.name) == markup.fold(name)), len(items))
    held = items[at] if at < len(items) else None
    total = count + (held.count if held else 0)
    items[at : at + 1] = [replace(held, count=total) if held else Item(name, total)] if total > 0 else []
    return with_gear(character, items=tuple(items))


def buy(character: Character, name: str) -> Worked[Character]:
    """Buy one ware by name, from the character's purse. Armour is put on at once, in place of what was worn."""
    if name not in wares():
        raise RuleError(f"The price lists have no {name[:60]!r}. Add it by name instead.")
    ware = wares()[name]
    character = paying(character, ware.price, name)
    if ware.shelf is Shelf.WEAPONS:
        character = with_weapon(character, name)
    elif name == _SHIELD:
        character = with_gear(character, shield=True, shield_plus=0)
    elif name in _ARMOURS:
        character = with_gear(character, armour=_ARMOURS[name], armour_plus=0)
    else:
        character = with_item(character, name)
    text = f"Buys {name.lower()} for {ware.price:,} gp, and has {character.gear.gold:,} left"
    return Worked(character, (Reason.from_row(text, library().table(f"basics/{ware.shelf}"), name),))


def buy_kit(character: Character) -> Worked[Character]:
    """Buy the suggested kit for as long as the gold lasts. Of several classes, the table's earliest row is used."""
    table = library().table("basics/starting-kits")
    held = {each.character_class.base.label for each in character.classes}
    index = next((n for n, row in enumerate(table.rows) if row.key in held), None)
    if index is None:
        raise RuleError(f"{character.name} needs a class before a kit can be chosen.")
    gold, bought = character.gear.gold, []
    for wanted in "; ".join(cell.plain for cell in table.rows[index].cells[1:]).split("; "):
        choices = (wares()[name] for name in wanted.split(" or ") if name != "—")
        if ware := next((each for each in choices if each.price <= character.gear.gold), None):
            character = buy(character, ware.name).value
            bought.append(ware.name.lower())
    text = f"Spends {gold - character.gear.gold:,} gp: {', '.join(bought) or 'nothing'}"
    return Worked(character, (Reason(text, table.id, index),))
