"""Which of the books' tables a referee may replace, and what the rules need of each one's replacement.

A table that is only rolled on can be replaced by any that can be rolled. One whose cells the rules read has a `Shape`.
"""

from __future__ import annotations

from typing import NamedTuple

from tableside.content.entries import Entry
from tableside.content.tables import Table


class Shape(NamedTuple):
    """How far a version may differ from the book's table. It always has the book's columns.

    The first `keys` columns name a row, and the version has the book's rows in their order, unless the last of them is
    `banded`: then its ranges may be divided differently. Rows may be added if it `grows`. A table with dice has the
    book's dice, unless `any_dice` will do.

    Any other cell holds the kind of thing that the book has in its column, unless the rules only quote that column's
    `words` or leave it `unread`. A dash or words may replace a number only if the table has `gaps`.

    `note` is markup that tells the referee which of its figures the rules take from another table.
    """

    keys: int = 1
    banded: bool = False
    grows: bool = False
    any_dice: bool = False
    words: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    gaps: bool = False
    note: str = ""


_PACKS = ("odnd", "basics", "becmi", "house")
_BANDED = Shape(banded=True)
_THIEVES = "A thief’s figures come from [[odnd/thief-levels|the thief’s own table]], as far as it goes."
_LEVELS = Shape(words=("Title",))
_SUMMONS = Shape(keys=0, any_dice=True, words=("Result",))
SHAPES = {
    "basics/ammunition": Shape(grows=True, gaps=True),
    "basics/armour": Shape(),
    "basics/attack-rolls": Shape(
        keys=2, banded=True, unread=tuple(f"AC {each}" for each in range(9, 1, -1)), note=_THIEVES
    ),
    "basics/charisma-effects": _BANDED,
    "basics/cleric-levels": _LEVELS,
    "basics/cleric-slots": Shape(gaps=True),
    "basics/coins": Shape(unread=("Metal", "cp", "sp", "ep", "pp")),
    "basics/fighter-levels": _LEVELS,
    "basics/gear": Shape(grows=True, unread=("Notes",)),
    "basics/gems": Shape(keys=0, any_dice=True),
    "basics/hiring-offer": Shape(),
    "basics/jewellery": Shape(keys=0),
    "basics/load": Shape(),
    "basics/magic-user-levels": _LEVELS,
    "basics/magic-user-slots": Shape(gaps=True),
    "basics/monster-attack-rolls": Shape(note="An attack with no target is reckoned from the column AC 0."),
    "basics/mounts": Shape(unread=("Miles a day",)),
    "basics/movement-by-armour": Shape(),
    "basics/prime-requisite": _BANDED,
    "basics/race-level-limits": Shape(keys=2),
    "basics/reaction": Shape(keys=0, words=("Result",)),
    "basics/room-contents": Shape(keys=0, any_dice=True),
    "basics/saving-throws": Shape(keys=2, banded=True, note=_THIEVES),
    "basics/specialists": Shape(unread=("Work",)),
    **{f"basics/summoning-{numeral}": _SUMMONS for numeral in ("i", "ii", "iii", "iv", "v", "vi", "vii")},
    "basics/terrain": Shape(),
    "basics/treasure-weights": Shape(),
    "basics/turn-undead": Shape(gaps=True),
    "basics/wages": Shape(unread=("AC", "Morale")),
    "basics/weapons": Shape(
        grows=True,
        unread=("Range (feet)", "Notes"),
        note="Damage comes from [[odnd/weapon-damage|Greyhawk’s table]] if that has the weapon.",
    ),
    "basics/wilderness-evasion": Shape(keys=2, banded=True),
    "becmi/ability-modifiers": _BANDED,
    "becmi/cover": Shape(gaps=True),
    "becmi/number-turned": Shape(),
    "becmi/poison-by-level": Shape(keys=2, unread=("Also",)),
    "becmi/roll-needed": Shape(),
    "odnd/alignment": Shape(),
    "odnd/charm-monster-checks": _BANDED,
    "odnd/charm-person-checks": Shape(banded=True, words=("Saves again every",)),
    "odnd/constitution": _BANDED,
    "odnd/hit-dice": Shape(),
    "odnd/intelligence": Shape(banded=True, gaps=True),
    "odnd/level-limits": Shape(keys=3),
    "odnd/missiles-vs-ac": Shape(),
    "odnd/monster-xp": Shape(),
    "odnd/percentile-strength": Shape(keys=0, gaps=True),
    "odnd/prone-opponents": Shape(),
    "odnd/strength": _BANDED,
    "odnd/thief-levels": Shape(words=("Title",), unread=("Hit dice",)),
    "odnd/thief-race-bonuses": Shape(),
    "odnd/thief-skills": Shape(),
    "odnd/weapon-damage": Shape(words=("Room needed",)),
    "odnd/weapon-vs-ac": Shape(),
}
# The rules name these too, but take their meaning from elsewhere, so that changing the rows would not change the game.
FIXED = frozenset(
    {
        "basics/confusion-behaviour",
        "basics/dungeon-encounters",
        "basics/flying",
        "basics/starting-kits",
        "basics/treasure-by-level",
        "basics/treasure-types",
        "basics/wilderness-encounters",
        "becmi/head-hit",
        "becmi/swoop-carrying",
        "odnd/facing",
        "odnd/holy-word-effects",
        "odnd/magic-armour",
        "odnd/race-classes",
        "odnd/statue-actions",
        "odnd/symbols",
    }
)


def can_be_replaced(entry: Entry | None) -> bool:
    """Whether a version of this entry would take effect.

    The solo crawl replays its saved actions, and a design's cost must be the same for everyone, so the tables of
    DeathMaze and of the designer are always the book's.
    """
    if not isinstance(entry, Table) or entry.pack not in _PACKS or entry.id in FIXED or entry.part_of:
        return False
    return entry.id in SHAPES or entry.rollable
