"""Torches, oil, food and ammunition: knowing them by their names on a sheet, counting them and using them up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import StrEnum

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.rules.becmi.clock import _DAYS_A_WEEK
from tableside.rules.party.character import Character, Item
from tableside.rules.party.equipment import with_item
from tableside.rules.words import capital, counted


class Supply(StrEnum):
    """A kind of supply that is counted. Each value is its name in the singular."""

    TORCH = "torch"
    OIL = "flask of oil"
    RATION = "day of rations"
    ARROW = "arrow"
    BOLT = "crossbow bolt"

    def counted(self, number: int) -> str:
        """Write a number of this supply, such as `6 torches` or `1 flask of oil`."""
        return counted(number, self.value, _PLURALS.get(self, ""))


_PLURALS = {Supply.TORCH: "torches", Supply.OIL: "flasks of oil", Supply.RATION: "days of rations"}
_NAMES = {
    Supply.TORCH: "(bundles? of )?torch(es)?",
    Supply.OIL: "(flasks? (of )?)?(lamp |lantern )?oil( flasks?)?",
    Supply.RATION: "((days?|weeks?)'?s? (of )?)?(iron |standard )?rations?( iron| standard)?( days?| weeks?)?",
    Supply.ARROW: "(quivers? (of |with )?)?arrows?",
    Supply.BOLT: "(cases? of )?(crossbow )?(bolts?|quarrels?)",
}


@per_library
def supply_in(name: str) -> tuple[Supply, int] | None:
    """The supply that an item of this name is, and how many it holds: `Torches (6)` is six torches.

    None for anything else, including magic or silver arrows.
    """
    name = markup.fold(name)
    words = " ".join(re.sub(r"\(.*?\)|[x×]? ?\d+( ?[x×] )?|,", " ", name).split())
    kind = next((each for each, pattern in _NAMES.items() if re.fullmatch(pattern, words)), None)
    if kind is None or re.search(r"[+-]\d|silver|magic", name):
        return None
    number = int(found[0]) if (found := re.search(r"\d{1,3}", name)) else 1
    return (kind, number * (_DAYS_A_WEEK if "week" in name else 1)) if number else None


def _held(character: Character, supply: Supply) -> list[tuple[int, Item]]:
    found = ((supply_in(each.name), each) for each in character.gear.items if not each.true_name)
    return [(what[1], item) for what, item in found if what and what[0] is supply]


def stock_of(characters: Iterable[Character], supply: Supply) -> int:
    """How many of a supply these characters have between them."""
    return sum(each * item.count for character in characters for each, item in _held(character, supply))


def using_one(character: Character, supply: Supply) -> Character:
    """Use up one of a supply, which the character must have. A bundle is opened only when no loose one is left."""
    each, item = min(_held(character, supply), key=lambda held: held[0])
    loose = capital(supply.replace("rations", "iron rations") if "iron" in item.name.lower() else supply)
    return with_item(with_item(character, item.name, -1), loose, each - 1)


def ammunition_for(weapon: str) -> Supply | None:
    """What a weapon of this name shoots, if that is counted."""
    found = re.search(r"(cross ?)?bow\b", weapon.lower())
    return None if found is None else Supply.BOLT if found[1] else Supply.ARROW
