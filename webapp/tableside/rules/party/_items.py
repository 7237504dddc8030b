"""Lists of items, on a sheet or in the party's pile: adding, identifying, and counting charges."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import count

from tableside.content import markup
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.weapons import known_weapon
from tableside.rules.party.character import MAX_ITEMS, MAX_NAME, Character, Item, check_range
from tableside.rules.party.equipment import with_gear, with_weapon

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
    weapon = known_weapon(bare) and not re.search("(?i)arrow|quarrel|stone", bare)
    if weapon and item.count == 1 and not item.true_name and item.charges is None and item.note in _PLAIN:
        return with_weapon(character, item.name)
    return with_gear(character, items=adding(character.gear.items, item))


def identifying(character: Character, name: str) -> Character:
    item = named(character.gear.items, name)
    return receiving(with_gear(character, items=without(character.gear.items, name, item.count)), identified(item))
