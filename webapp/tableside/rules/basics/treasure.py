"""Rolling a hoard: by its type, by the dungeon's level, or for some monsters."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tableside.content import _hoards, markup
from tableside.content.draw import Draw, Step, draw
from tableside.content.entries import Monster
from tableside.content.library import library
from tableside.content.tables import Table
from tableside.dice import Roller
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Number

_TYPES = "basics/treasure-types"
_MONSTERS = Number("The number of monsters", 1, 1000)
_TIMES = Number("The figure treasure_times", 1, 10)
_GOLD = Number("The figure extra_gp", 1, 1_000_000_000)
_ITEM = re.compile(rf"\[\[({markup.ID})\|(.*?)\]\](?:: (.*)| \((.*)\))?")


@dataclass(frozen=True)
class FoundItem:
    """A magic item or a map. `entry` is its id, and `particulars` is markup for its charges, kind, spells or will."""

    entry: str
    title: str
    particulars: str = ""


@dataclass(frozen=True)
class Hoard:
    """A rolled treasure.

    `coins` is by kind, such as "sp". `gems` and `jewellery` hold each one's worth in gp, and `gp` is the worth of all
    three. `markup` describes the hoard, and `steps` is its working.
    """

    gp: Fraction
    coins: Mapping[str, int]
    gems: tuple[int, ...]
    jewellery: tuple[int, ...]
    items: tuple[FoundItem, ...]
    markup: str
    steps: tuple[Step, ...]


def roll_hoard(letter: str, *, dice: Roller) -> Hoard:
    """Roll a treasure of one type. `letter` is from A to V, in upper or lower case."""
    return _hoard([draw(_type(letter), library=library(), dice=dice)])


def roll_level_hoard(level: int, *, dice: Roller) -> Hoard:
    """The treasure of an empty or trapped room on this level of a dungeon."""
    return _hoard([draw(library().table("basics/treasure-by-level"), library=library(), dice=dice, result=level)])


def roll_monster_hoard(monster: Monster, number: int, *, lair: bool = False, dice: Roller) -> Hoard:
    """Roll the treasure that `number` monsters carry. In their `lair`, add their hoard and any extra gold."""
    number = _MONSTERS.read(number)
    times = _TIMES.read(monster.figures.get("treasure_times", 1))
    rolls = {letter: times * (number if _is("each", letter) else 1) for letter in _carried(monster)}
    if lair:
        rolls = dict.fromkeys(_kept(monster), times) | rolls
    tables = [table for letter, count in rolls.items() for table in [_type(letter)] * count]
    draws = [draw(table, library=library(), dice=dice) for table in tables]
    if lair and monster.figures.get("extra_gp"):
        gold = f"{_GOLD.read(monster.figures['extra_gp']):,} gp"
        step = Step(0, monster.id, monster.title, "", f"{gold} more in the lair")
        draws.insert(0, Draw(monster.id, None, gold, (step,), _finds=(_hoards.Find("", gold),)))
    return _hoard(draws)


def _letters(monster: Monster, figure: str) -> list[str]:
    return list(filter(None, monster.listed(figure))) if figure in monster.figures else []


def _carried(monster: Monster) -> list[str]:
    """Return the letters of the treasure types that the monster carries wherever it is met."""
    return [letter for letter in _letters(monster, "treasure") if _is("each", letter) or _is("group", letter)]


def _kept(monster: Monster) -> list[str]:
    """Return the letters of the treasure types that are found only in the monster's lair."""
    carried = _carried(monster)
    return [each for each in _letters(monster, "treasure") if each not in carried] + _letters(monster, "lair_treasure")


def _is(kind: str, letter: str) -> bool:
    return letter.upper() in library().table(_TYPES).listed(kind)


def _type(letter: str) -> Table:
    letters = library().table(_TYPES).keys()
    if letter.strip().upper() not in letters:
        raise RuleError(f"A treasure type is one letter from {letters[0]} to {letters[-1]}, not {letter[:30]!r}.")
    return library().table(f"basics/treasure-{letter.strip().lower()}")


def _hoard(draws: Sequence[Draw]) -> Hoard:
    finds = [find for each in draws for find in each._finds]
    found = _hoards.sort_finds(finds, library().table("basics/coins"))
    gems, jewellery = (
        tuple(found.valuables.get(library().table(table).phrase(_hoards.PART), ()))
        for table in ("basics/gems", "basics/jewellery")
    )
    steps = tuple(step for each in draws for step in each.steps)
    words = found.worded(in_lines=True) or "No treasure"
    return Hoard(found.worth, found.coins, gems, jewellery, tuple(map(_item, found.things)), words, steps)


def _item(text: str) -> FoundItem:
    parts = _ITEM.fullmatch(text)
    assert parts, text
    return FoundItem(parts[1], parts[2], parts[3] or parts[4] or "")
