"""Lists of items, on a sheet or in the party's pile: adding, identifying, and counting charges."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import count

from tableside.content import markup
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.armour import Armour
from tableside.rules.odnd.weapons import known_weapon
from tableside.rules.party.character import MAX_ITEMS, MAX_NAME, Character, Item, check_range
from tableside.rules.party.equipment import Shelf, wares, with_gear, with_weapon

Items = tuple[Item, ...]
# What a sword's particulars say when there is nothing to remember.
_PLAIN = ("", "not sentient")


def named(items: Items, name: str) -> Item:
    found = next((each for each in items if markup.fold(each.name) == markup.fold(name)), None)
    if found is None:
        raise RuleError(f"{name[:MAX_NAME]} is no longer there.")
    return found


def adding(items: Items, item: Item) -> Items:
    """Like things are counted together. Any other whose name is taken gets a number: `Wand of Cold (2)`."""
    held = {markup.fold(each.name): each for each in items}
    like = held.get(markup.fold(item.name))
    if like and item.charges is None and replace(item, name=like.name, count=like.count) == like:
        return _swapping(items, like, replace(like, count=like.count + item.count))
    check_range("The number of different items", len(items) + 1, 0, MAX_ITEMS)
    names = (f"{item.name[: MAX_NAME - 6]} ({number})" if number > 1 else item.name for number in count(1))
    return (*items, replace(item, name=next(each for each in names if markup.fold(each) not in held)))


def without(items: Items, name: str, number: int = 1) -> Items:
    item = named(items, name)
    if number > item.count:
        raise RuleError(f"There {'is' if item.count == 1 else 'are'} only {item.count} of {item.name}, not {number}.")
    return _swapping(items, item, replace(item, count=item.count - number) if number < item.count else None)


def _swapping(items: Items, old: Item, new: Item | None) -> Items:
    return tuple(filter(None, (new if each is old else each for each in items)))


def identified(item: Item) -> Item:
    if not item.true_name:
        raise RuleError(f"{item.name} is already identified.")
    return replace(item, name=item.true_name, true_name="")


def with_charges(items: Items, name: str, change: int) -> Items:
    item = named(items, name)
    if (item.charges or 0) + change < 0:
        raise RuleError(f"{item.name} has no charges left.")
    return _swapping(items, item, replace(item, charges=(item.charges or 0) + change))


def receiving(character: Character, item: Item) -> Character:
    """A weapon that is no more than its name and plus joins their weapons, so that a fight can use it."""
    bare = re.sub(r" ?[+−-]\d$", "", item.name)
    weapon = (known_weapon(bare) or (bare in wares() and wares()[bare].shelf is Shelf.WEAPONS)) and not re.search(
        "(?i)arrow|quarrel|stone", bare
    )
    if weapon and item.count == 1 and not item.true_name and item.charges is None and item.note in _PLAIN:
        return with_weapon(character, item.name)
    return with_gear(character, items=adding(character.gear.items, item))


def identifying(character: Character, name: str) -> Character:
    item = named(character.gear.items, name)
    return receiving(with_gear(character, items=without(character.gear.items, name, item.count)), identified(item))


def worn_as(item: Item) -> tuple[Armour | None, int] | None:
    """The armour that an identified item is, with None for a shield, and its plus. None if it is neither."""
    found = re.fullmatch(r"(?:cursed )?([a-z ]+?)(?: ([+-]\d))?(?: \(\d+\))?", markup.fold(item.name))
    if found is None or item.true_name:
        return None
    kind = (item.note if found[1] == "armour" else found[1]).removesuffix(" armour").replace(" ", "")
    kinds = {"shield": None} | {each.label.lower().replace(" ", ""): each for each in Armour if each is not Armour.NONE}
    return (kinds[kind], int(found[2] or 0)) if kind in kinds else None


def wearing(character: Character, name: str) -> Character:
    """With that armour or shield put on. What it replaces is carried."""
    gear = character.gear
    if (worn := worn_as(named(gear.items, name))) is None:
        raise RuleError(f"{name[:MAX_NAME]} is no armour or shield that the sheet knows.")
    (armour, plus), items = worn, without(gear.items, name)
    had, old_plus = (
        (gear.armour.label * (gear.armour is not Armour.NONE), gear.armour_plus)
        if armour
        else ("Shield" * gear.shield, gear.shield_plus)
    )
    if had:
        items = adding(items, Item(f"{had} {old_plus:+}" if old_plus else had))
    if armour:
        return with_gear(character, items=items, armour=armour, armour_plus=plus)
    return with_gear(character, items=items, shield=True, shield_plus=plus)
