"""The arithmetic of loot: adding and taking away, its worth and weight, and how it reads."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import groupby

from tableside.content import markup
from tableside.content.library import library
from tableside.rules.basics.treasure import Hoard
from tableside.rules.delve import _naming
from tableside.rules.delve.state import Loot, Valuable
from tableside.rules.in_force import RuleError
from tableside.rules.party import _items, _load
from tableside.rules.party.character import Item
from tableside.rules.words import _several, counted, decimal, listed

GEM, JEWELLERY = "Gem", "Jewellery"
COINS = "basics/coins"
GEMS = re.compile(
    r"\b(gem|gemstone|jewel|diamond|rub(y|ie)|emerald|sapphire|pearl|opal|garnet|amethyst|topaz|agate)(e?s)?$", re.I
)
JEWELS = re.compile(
    r"\b(jewell?e?ry|necklace|bracelet|brooch|ring|earring|crown|circlet|torc|tiara|pendant|amulet)(e?s)?$", re.I
)


def coin_worth(kind: str) -> Fraction:
    return library().table(COINS).fraction(kind, "gp")


def gathered(
    coins: Iterable[tuple[str, int]] = (), valuables: Iterable[Valuable] = (), items: Iterable[Item] = ()
) -> Loot:
    """Build a `Loot`, with identical things counted together and the coins in the order of their table."""
    purse, tally = Counter[str](), Counter[tuple[str, Fraction]]()
    for kind, number in coins:
        purse[kind] += number
    for each in valuables:
        tally[each.name, each.worth] += each.count
    return Loot(
        tuple((kind, purse[kind]) for kind in library().table(COINS).keys() if purse[kind]),  # noqa: SIM118
        tuple(Valuable(name, worth, count) for (name, worth), count in sorted(tally.items()) if count),
        reduce(_items.adding, items, tuple[Item, ...]()),
    )


def joined(*loots: Loot) -> Loot:
    return gathered(
        (each for loot in loots for each in loot.coins),
        (each for loot in loots for each in loot.valuables),
        (each for loot in loots for each in loot.items),
    )


def less(loot: Loot, taken: Loot) -> Loot:
    """Return `loot` with `taken` removed. Refused if any of it is not there."""
    purse, items = dict(loot.coins), loot.items
    tally = {(markup.fold(each.name), each.worth): each for each in loot.valuables}
    for kind, number in taken.coins:
        if number > purse.get(kind, 0):
            raise RuleError(f"The pile has {purse.get(kind, 0):,} {kind}, so {number:,} cannot be taken out.")
        purse[kind] -= number
    for each in taken.valuables:
        held = tally.pop(key := (markup.fold(each.name), each.worth), None)
        if held is None or each.count > held.count:
            raise RuleError(f"The pile does not have {written_valuable(each)}.")
        tally[key] = Valuable(held.name, held.worth, held.count - each.count)
    for item in taken.items:
        items = _items.without(items, item.name, item.count)
    return gathered(purse.items(), tally.values(), items)


def of_hoard(hoard: Hoard) -> Loot:
    return gathered(
        hoard.coins.items(),
        [
            *(Valuable(GEM, Fraction(each)) for each in hoard.gems),
            *(Valuable(JEWELLERY, Fraction(each)) for each in hoard.jewellery),
        ],
        (_naming.magic_item(each.entry, each.title, each.particulars) for each in hoard.items),
    )


def worth_of(loot: Loot) -> Fraction:
    """The worth in gold pieces of the coins and valuables. Items do not count."""
    coins = sum((number * coin_worth(kind) for kind, number in loot.coins), Fraction(0))
    return coins + sum(each.worth * each.count for each in loot.valuables)


def weight_of_valuable(valuable: Valuable) -> int | None:
    """The weight in coins of a valuable's whole count; None for goods that no table weighs."""
    kind = GEM if GEMS.search(valuable.name) else JEWELLERY if JEWELS.search(valuable.name) else valuable.name
    each = _load.weight_named(kind)
    return None if each is None else each * valuable.count


def weight_of(loot: Loot) -> int:
    """The loot's weight in coins, leaving out whatever no table gives a weight for."""
    weights = (*map(weight_of_valuable, loot.valuables), *map(_load.weight_of, loot.items))
    return sum(number for _, number in loot.coins) * (_load.weight_named("coin") or 0) + sum(filter(None, weights))


def _so_many(name: str, count: int) -> str:
    if name not in (GEM, JEWELLERY):
        return _several(name, count)
    return counted(count, *library().table("basics/gems" if name == GEM else "basics/jewellery").listed("hoard_part"))


def written_valuable(each: Valuable) -> str:
    """Describe a valuable, such as `2 gems of 50 gp` or `Silver cup ×3 of 20 gp`."""
    return f"{_so_many(each.name, each.count)} of {decimal(each.worth)} gp"


def _written_alike(alike: list[Valuable]) -> str:
    if len(alike) == 1:
        return written_valuable(alike[0])
    worth = worth_of(Loot(valuables=tuple(alike)))
    return f"{_so_many(alike[0].name, sum(each.count for each in alike))} ({decimal(worth)} gp in all)"


def written_item(item: Item) -> str:
    """Describe an item by name, number and charges. An unidentified item's charges are kept secret."""
    charges = f" with {counted(item.charges or 0, 'charge')}" * (item.charges is not None and not item.true_name)
    return _several(item.name, item.count) + charges


def written(loot: Loot, most: int | None = 8) -> str:
    """Describe loot, such as `300 gp, 2 gems of 50 gp and Potion #1`. Past `most` parts, the rest are only counted."""
    coins = (f"{number:,} {kind}" for kind, number in loot.coins)
    valuables = (_written_alike(list(alike)) for _, alike in groupby(loot.valuables, lambda each: each.name))
    return listed((*coins, *valuables, *map(written_item, loot.items)), most) or "nothing"


def described_item(item: Item) -> str:
    """Describe an item with its note as well, for the referee's eyes only."""
    return written_item(item) + f" ({item.note})" * bool(item.note)


def in_full(loot: Loot) -> str:
    """Describe all of the loot, with each item's note."""
    money = Loot(loot.coins, loot.valuables)
    return "; ".join([*[written(money, None)] * bool(money), *map(described_item, loot.items)])
