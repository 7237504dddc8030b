"""The tables and rules of the pack `maze`, read once and cached. Every figure that the game uses comes from here."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cache

from tableside.content import markup
from tableside.content.entries import Entry, Monster, Spell
from tableside.content.library import library
from tableside.content.tables import Gate, Table

# The rows of the Exploration table.
ROOM_TRAPPED = "Room trapped"
WANDERERS = "Wandering monster"
ROOM_MONSTER = "Room monster"
CHEST_TRAPPED = "Treasure type I or J trapped"


@cache
def rule(slug: str) -> Entry:
    return library().entry(f"maze/{slug}")


@cache
def table(slug: str) -> Table:
    return library().table(f"maze/{slug}")


@cache
def table_alone(slug: str) -> Table:
    """A table without its follow-ups, for when the player has a choice to make before they are rolled."""
    whole = table(slug)
    rows = (replace(row, then=(), cells=tuple(replace(cell, then=()) for cell in row.cells)) for row in whole.rows)
    return replace(whole, rows=tuple(rows))


@cache
def gate(check: str) -> Gate:
    """The chance in one row of the Exploration table."""
    return next(cell.gate for cell in table("exploration").row(check).cells if cell.gate)


def slug_of(entry_id: str) -> str:
    return entry_id.partition("/")[2]


def _listed(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


@dataclass(frozen=True)
class Species:
    """A kind of monster, with its figures from the charts.

    `skill` is dice for the Evil Hero, who rolls his. `special` is as the chart names it, or empty.
    """

    id: str
    name: str
    wounds: str
    least_wounds: int
    bonus: int
    skill: str
    weapons: tuple[str, ...]
    negotiation: int
    resistance: int
    treasures: tuple[str, ...]
    special: str
    person: bool

    def treasure(self, *, wandering: bool) -> str:
        """The slug of its treasure type."""
        return self.treasures[-1 if wandering else 0]


@cache
def all_species() -> dict[str, Species]:
    return {monster.id: _read_species(monster) for monster in library().all(Monster, pack="maze")}


def species(entry_id: str) -> Species:
    return all_species()[entry_id]


def _read_species(monster: Monster) -> Species:
    chart, arms = table("monster-characteristics"), table("monster-weapons")
    armed = arms.cell(monster.title, "Weapon").plain if monster.title in set(arms.keys()) else ""
    skill = re.match(r"\+(\S+) ", armed)
    return Species(
        id=monster.id,
        name=monster.title,
        wounds=monster.phrase("wounds"),
        least_wounds=int(monster.figures.get("least_wounds", 0)),
        bonus=0 if armed else monster.figure("bonus"),
        skill=skill[1] if skill else "",
        weapons=_listed(armed[skill.end() if skill else 0 :]) if armed else (),
        negotiation=chart.whole(monster.title, "Negotiation"),
        resistance=chart.whole(monster.title, "Magic Resistance"),
        treasures=tuple(map(slug_of, markup.links(chart.cell(monster.title, "Treasure").text))),
        special=chart.cell(monster.title, "Special").plain.strip("–"),
        person="person" in monster.tags,
    )


def letter(treasure: str) -> str:
    """A treasure type's letter, from its slug."""
    return table(treasure).rows[0].key


def in_a_chest(treasure: str) -> bool:
    """Whether this type is one that the Exploration table checks for a trap."""
    return letter(treasure) in table("exploration").row(CHEST_TRAPPED).key.split()


@dataclass(frozen=True)
class Calling:
    """A class of character, as it starts."""

    name: str
    wounds: int
    resistance: int
    detrap: int
    spells: int
    weapons: tuple[str, ...]


@cache
def callings() -> dict[str, Calling]:
    """Return the character classes, by name in lower case."""
    chart, found = table("classes"), {}
    for name in (row.key for row in chart.rows):
        figures = (chart.whole(name, column) for column in ("Wound points", "Magic resistance", "Detrap", "Spells"))
        wounds, resistance, detrap, spells = figures
        allowed = chart.cell(name, "Weapons").plain
        arms = weapons() if allowed == "Any" else _listed(allowed)
        found[name.lower()] = Calling(name, wounds, resistance, detrap, spells, arms)
    return found


@dataclass(frozen=True)
class Magic:
    """A spell's line in the summary."""

    slug: str
    name: str
    cost: int
    in_combat: bool
    effect: str


@cache
def spells() -> dict[str, Magic]:
    summary = table("spell-summary")
    return {
        spell.slug: Magic(
            spell.slug,
            spell.title,
            summary.whole(spell.title, "Cost"),
            summary.cell(spell.title, "Cast").plain.startswith("In combat"),
            markup.plain(spell.facts["Effect"]),
        )
        for spell in library().all(Spell, pack="maze")
    }


@cache
def effect(kind: str, name: str) -> str:
    """What a row of the potion, spice, medallion, ring or trap table does, in words."""
    return table(kind).cell(name, "Effect").plain


@cache
def spell_in(kind: str, name: str) -> str:
    """The slug of the spell that an item's effect links to, or an empty text."""
    linked = map(slug_of, markup.links(table(kind).cell(name, "Effect").text))
    return next((slug for slug in linked if slug in spells()), "")


@cache
def weapons() -> tuple[str, ...]:
    return table("weapon").keys()


@cache
def missiles() -> tuple[str, ...]:
    return rule("combat").listed("missiles")


def unarmed() -> str:
    return rule("combat").phrase("unarmed")


@cache
def column(weapon: str) -> int:
    """A weapon's column of the Combat Results table."""
    return next(at for at, heading in enumerate(table("combat-results").columns) if weapon in _listed(heading))


@cache
def wounds(weapon: str, total: int) -> int:
    """Read the Combat Results table, for the die with its modifiers."""
    return int(table("combat-results").row(total).cells[column(weapon)].plain)


def experience_each(wound_points: int, survivors: int) -> int:
    """One survivor's share for the beaten monsters' wound points, rounded down."""
    return wound_points * rule("experience").figure("per_wound") // survivors
