"""Lists of items, on a sheet or in the party's pile: adding, identifying, wearing, and counting charges."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import count

from tableside.content import markup
from tableside.content.entries import Entry
from tableside.content.library import _books
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.armour import Armour
from tableside.rules.odnd.weapons import known_weapon
from tableside.rules.party._supplies import ammunition_for
from tableside.rules.party.character import MAX_ITEMS, MAX_NAME, Character, Gear, Item, Weapon, check_range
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
    """Return the list with an item added.

    It stacks with an identical one that has no charges. Any other whose name is taken gets a number:
    `Wand of Cold (2)`.
    """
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


def all_of(character: Character) -> Items:
    """All of a character's items, including the magic weapons that they wield."""
    return (*(each.item for each in character.gear.weapons if each.item), *character.gear.items)


def changing(character: Character, old: Item, new: Item | None) -> Character:
    """Return the character with `old`, one of `all_of` their items, replaced by `new`, or removed if that is None."""
    kept = (each for each in character.gear.weapons if new or each.item is not old)
    weapons = tuple(replace(each, item=new) if each.item is old else each for each in kept)
    return with_gear(character, weapons=weapons, items=_swapping(character.gear.items, old, new))


def using_one(character: Character, item: Item) -> Character:
    return changing(character, item, replace(item, count=item.count - 1) if item.count > 1 else None)


def identified(item: Item) -> Item:
    if not item.true_name:
        raise RuleError(f"{item.name} is already identified.")
    return replace(item, name=item.true_name, true_name="")


def with_charges(items: Items, name: str, change: int) -> Items:
    item = named(items, name)
    if (item.charges or 0) + change < 0:
        raise RuleError(f"{item.name} has no charges left.")
    return _swapping(items, item, replace(item, charges=(item.charges or 0) + change))


def charging(character: Character, name: str, change: int) -> Character:
    item = named(all_of(character), name)
    return changing(character, item, *with_charges((item,), name, change))


def receiving(character: Character, item: Item) -> Character:
    """Give a character an item.

    A weapon that is only a name and a plus joins their weapons, so that a fight can use it.
    """
    bare = re.sub(r" ?[+−-]\d$", "", item.name)
    weapon = (known_weapon(bare) or (bare in wares() and wares()[bare].shelf is Shelf.WEAPONS)) and not re.search(
        "(?i)arrow|quarrel|stone", bare
    )
    if weapon and item.count == 1 and not item.true_name and item.charges is None and item.note in _PLAIN:
        return with_weapon(character, item.name)
    return with_gear(character, items=adding(character.gear.items, item))


def identifying(character: Character, name: str) -> Character:
    item = named(all_of(character), name)
    if item.effects or item not in character.gear.items:
        return changing(character, item, identified(item))
    return receiving(changing(character, item, None), identified(item))


def way_to_use(entry: Entry | None) -> str:
    """The verb that puts an item to work: `Wield`, `Load` or `Wear`. Empty for an item that needs none of those."""
    if entry is None or ("weapon" not in entry.figures and all(each.is_action for each in entry.effects)):
        return ""
    return "Wield" if "weapon" in entry.figures else "Load" if "ammunition" in entry.figures else "Wear"


def _in_use(item: Item, entry: Entry) -> Item:
    effects = tuple(replace(each, use=item.name) for each in entry.effects if not each.is_action)
    return replace(item, entry=entry.id, effects=effects)


def plus_of(entry: Entry) -> int:
    """A magic weapon's plus, or 0."""
    return bonus if isinstance(bonus := entry.figures.get("bonus"), int) else 0


def as_weapon(item: Item, entry: Entry) -> Weapon:
    """Make a `Weapon` from one of an item whose entry has the figure `weapon`."""
    return Weapon(entry.phrase("weapon"), plus_of(entry), replace(_in_use(item, entry), count=1))


def taking_up(character: Character, item: Item, entry: Entry) -> Character:
    """Return the character with a magic item worn, or in hand as their weapon."""
    if "weapon" not in entry.figures:
        return changing(character, item, _in_use(item, entry))
    character = using_one(character, item)
    return with_gear(character, weapons=(as_weapon(item, entry), *character.gear.weapons))


def putting_away(character: Character, name: str) -> Character:
    """Return the character with a worn or wielded item put back among what they only carry."""
    item = named(all_of(character), name)
    character = changing(character, item, None)
    return with_gear(character, items=adding(character.gear.items, replace(item, effects=())))


def ammunition_kind(item: Item) -> str:
    """The kind of ammunition that a loaded magic item is, such as `arrow`. Empty for any other item."""
    entry = _books().get(item.entry) if item.effects else None
    return str(entry.figures.get("ammunition", "")) if entry else ""


def loaded(gear: Gear, weapon: str) -> Item | None:
    """The magic missiles that a weapon of this name is shooting."""
    return next((each for each in gear.items if ammunition_kind(each) == ammunition_for(weapon)), None)


def worn_as(item: Item) -> tuple[Armour | None, int] | None:
    """Read an identified item as armour, and return its kind and plus; None if it is neither armour nor a shield.

    A shield's kind is None.
    """
    found = re.fullmatch(r"(?:cursed )?([a-z ]+?)(?: ([+-]\d))?(?: \(\d+\))?", markup.fold(item.name))
    if found is None or item.true_name:
        return None
    kind = (item.note if found[1] == "armour" else found[1]).removesuffix(" armour").replace(" ", "")
    kinds = {"shield": None} | {each.label.lower().replace(" ", ""): each for each in Armour if each is not Armour.NONE}
    return (kinds[kind], int(found[2] or 0)) if kind in kinds else None


def wearing(character: Character, name: str) -> Character:
    """Return the character with this armour or shield put on. What it replaces is carried."""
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
