"""The party's common pile: putting loot in, taking it out, and handing items round."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from tableside.content.entries import Item as ItemEntry
from tableside.rules.delve import _loot
from tableside.rules.delve._typed_loot import read_loot
from tableside.rules.delve.state import Loot
from tableside.rules.delve.trip import Trip
from tableside.rules.fight.state import Topic
from tableside.rules.in_force import RuleError
from tableside.rules.party import _items, _load, equipment
from tableside.rules.party.character import Item
from tableside.rules.words import capital, decimal

_MOST_WORKING = 60


def _keep(trip: Trip, loot: Loot) -> None:
    trip.pile = replace(trip.pile, loot=loot)


def _keep_items(trip: Trip, items: tuple[Item, ...]) -> None:
    _keep(trip, replace(trip.pile.loot, items=items))


def _gain(trip: Trip, loot: Loot, where: str = "", working: Iterable[str] = (), *, hidden: bool | None = None) -> Loot:
    """Put loot in the pile, and say so. Returns it as it went in.

    `hidden` says whether its items are unidentified. With None, the known magic items are and the rest are not.
    """
    items = (_unidentified(trip, e) if hidden or (hidden is None and e.entry) else e for e in loot.items)
    loot = replace(loot, items=tuple(items))
    _keep(trip, _loot.joined(trip.pile.loot, loot))
    worth = _loot.worth_of(loot)
    is_plain = len(loot.coins) + len(loot.valuables) == 1 and (dict(loot.coins).get("gp") or loot.valuables)
    total = "" if is_plain or not worth else f", worth {decimal(worth)} gp{' without the items' * bool(loot.items)}"
    text = f"The party takes {_loot.written(loot)}{where}{total}."
    trip.scene.say(text, list(working)[:_MOST_WORKING])
    trip._record(Topic.TREASURE, text)
    return loot


def _unidentified(trip: Trip, item: Item) -> Item:
    """Return the item as unidentified, named for its looks with a number to tell it from others: `Potion #3`."""
    entry = trip.scene.entries.get(item.entry)
    if isinstance(entry, ItemEntry) and entry.category == "map":
        return item
    look = (
        re.split(r",| of | ?[+−-]\d", re.sub(r"(?i)^(?:cursed |magic |[+−-]\d )+", "", item.name))[0].strip() or "Item"
    )
    if look == "Armour" and _load.weight_named(item.note):
        look = capital(item.note)
    elif look == item.name:
        look = look.split()[-1]
    trip.pile = replace(trip.pile, labelled=trip.pile.labelled + 1)
    return replace(item, name=f"{capital(look)[:40]} #{trip.pile.labelled}", true_name=item.name)


def add(trip: Trip, line: str, *, hidden: bool = False) -> None:
    """Put typed loot in the pile: `300 gp, 2 gems 50, potion of healing`. `hidden` leaves its items unidentified."""
    _gain(trip, read_loot(line, trip.scene.dice), hidden=hidden)


def take_out(trip: Trip, line: str) -> None:
    """Spend, drop or lose part of the pile, typed as for `add`. It earns no experience."""
    drop(trip, read_loot(line, trip.scene.dice))


def drop(trip: Trip, loot: Loot) -> None:
    """Take loot out of the pile, as `take_out` does for a typed line."""
    _keep(trip, _loot.less(trip.pile.loot, loot))
    plain = replace(loot, items=tuple(Item(each.name, each.count) for each in loot.items))
    trip.scene.say(f"Out of the pile: {_loot.written(plain)}.")


def give(trip: Trip, name: str, who: str) -> None:
    """Hand one of an item to a character. Arrows and the like go all together."""
    item, taker = _items.named(trip.pile.loot.items, name), trip.party.character(who)
    number = (
        item.count
        if re.match(r"(?i)[^+]*\b(arrow|bolt|quarrel|stone)s\b(?! of)|torches", item.true_name or item.name)
        else 1
    )
    _keep_items(trip, _items.without(trip.pile.loot.items, name, number))
    trip._put(_items.receiving(taker, replace(item, count=number)))
    trip.scene.say(f"{taker.name} takes {item.name}.")


def take_back(trip: Trip, name: str, who: str, *, weapon: bool = False) -> None:
    """Move an item from a character's sheet to the pile, or with `weapon` one of their weapons."""
    owner = trip.party.character(who)
    if weapon:
        place = equipment._place_of(owner, name)
        item = owner.gear.weapons[place].item or Item(name)
        trip._put(equipment.without_weapon(owner, place))
    else:
        item = _items.named(owner.gear.items, name)
        trip._put(equipment.with_gear(owner, items=_items.without(owner.gear.items, name, item.count)))
    _keep_items(trip, _items.adding(trip.pile.loot.items, replace(item, effects=())))
    trip.scene.say(f"{owner.name} puts {item.name} in the pile.")


def _swap(trip: Trip, old: Item, new: Item) -> None:
    _keep_items(trip, _items.adding(_items.without(trip.pile.loot.items, old.name, old.count), new))


def identify(trip: Trip, name: str) -> None:
    """Give an item in the pile its true name."""
    item = _items.named(trip.pile.loot.items, name)
    _swap(trip, item, _items.identified(item))
    trip.scene.say(f"{item.name} is identified as {item.true_name}.", rule=item.entry)


def hide(trip: Trip, name: str) -> None:
    """Make the true name of an item in the pile a secret."""
    item = _items.named(trip.pile.loot.items, name)
    if item.true_name:
        raise RuleError(f"{item.name} is not identified yet.")
    hidden = _unidentified(trip, replace(item, entry=""))
    _swap(trip, item, replace(hidden, entry=item.entry))
    trip.scene.say(f"{hidden.name} is not identified.")


def change_charges(trip: Trip, name: str, change: int) -> None:
    """Use a charge of an item in the pile with a `change` of −1, or give it one back."""
    _keep_items(trip, _items.with_charges(trip.pile.loot.items, name, change))
    trip.scene.say(f"{name} {'uses' if change < 0 else 'gains'} a charge.")
