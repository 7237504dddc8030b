"""What each browser lists: its rows, their order and headings, and its filters' labels and places.

The build and the Panel views both draw from these, so a page's first list is the one that its widgets take over.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from tableside.content.describing import _CATEGORIES, _a
from tableside.content.entries import Entry, Item, Monster, Spell
from tableside.content.library import MY, Library
from tableside.content.sieve import EntryWords
from tableside.content.tables import Table
from tableside.content.variants import variants
from tableside.render.browsing import Casting, Matches, item_summary, monster_summary, spell_summary, table_summary
from tableside.rules.basics.levels import _lowest_level_for
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party.books import CASTERS

E = TypeVar("E", bound=Entry)
SortKey = tuple[int | str, ...]
FIRST_ROWS = 30


@dataclass(frozen=True, eq=False)
class Listed(Generic[E]):
    """One row. A monster's variants share an id, so `routine` tells them apart."""

    entry: E
    words: EntryWords
    routine: int = 0

    @property
    def key(self) -> str:
        return f"{self.entry.id}/{self.routine}"


class Field(NamedTuple):
    """A field above a list. `name` is that of its parameter, and `blank` is what it shows while it is empty."""

    name: str
    label: str
    blank: str = "Any"
    is_menu: bool = True
    classes: str = ""


_GAME = Field("game", "Game")


class Listing(ABC, Generic[E]):
    """The fields in `beside` stay beside the text filter. Those in `below` move down together when room is short."""

    kind: type[E]
    hint: ClassVar[str] = "A name, or any word"
    beside: ClassVar[tuple[Field, ...]] = ()
    below: ClassVar[tuple[Field, ...]] = ()

    @property
    def fields(self) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
        """The two groups of fields. The first starts with the text filter."""
        text = Field("text", f"Find {_a(self.kind.kind)}", self.hint, is_menu=False, classes="find")
        return (text, *self.beside), self.below

    def rows(self, entry: E) -> list[Listed[E]]:
        return [Listed(entry, EntryWords(entry))]

    def in_order(self, rows: Iterable[Listed[E]], library: Library) -> list[Listed[E]]:
        return sorted(rows, key=lambda row: (self.order(row.entry, library), row.routine))

    @abstractmethod
    def order(self, entry: E, library: Library) -> SortKey:
        """Return the key by which a row's entry is sorted."""

    @abstractmethod
    def heading(self, entry: E, library: Library) -> str:
        """Return the heading under which a row's entry stands in the unfiltered list."""

    @abstractmethod
    def summary(self, row: Listed[E], library: Library, setting: Any = None) -> Markup:
        """Draw a closed row. `setting` is what the filters change in it, or None for the row as it first is."""


class SpellListing(Listing[Spell]):
    kind = Spell
    beside = (
        Field("caster_level", "Caster level", "Lowest", is_menu=False, classes="number"),
        Field("book", "Spellbook", "All spells", classes="book"),
    )
    below = (Field("caster", "Class"), Field("level", "Spell level"), _GAME)

    def order(self, entry: Spell, library: Library) -> SortKey:
        caster = CASTERS.index(CharacterClass(entry.caster)) if entry.caster in CASTERS else len(CASTERS)
        return caster, entry.caster, entry.level or 0, entry.title.casefold()

    def heading(self, entry: Spell, library: Library) -> str:
        if entry.level is None:
            return f"{library.pack_of(entry.id).name}: {entry.caster or 'other'} spells"
        return f"{entry.caster.capitalize() or 'Any caster'}, level {entry.level}"

    def summary(self, row: Listed[Spell], library: Library, setting: Casting | None = None) -> Markup:
        return spell_summary(row.entry, library, setting or Casting(_lowest_level_for(row.entry)))


class MonsterListing(Listing[Monster]):
    kind = Monster
    beside = (_GAME,)
    below = (Field("hd", "Hit dice"), Field("ac", "Armour class"), Field("special", "Special attack"))

    def rows(self, entry: Monster) -> list[Listed[Monster]]:
        return [Listed(variant, EntryWords(variant), at) for at, variant in variants(entry)]

    def order(self, entry: Monster, library: Library) -> SortKey:
        return (_filed_under(entry).casefold(),)

    def heading(self, entry: Monster, library: Library) -> str:
        return _filed_under(entry)[:1].upper()

    def summary(self, row: Listed[Monster], library: Library, setting: None = None) -> Markup:
        return monster_summary(row.entry, library, row.routine)


def _filed_under(monster: Monster) -> str:
    """Return the name by which a monster is sorted: its title, except that a 7-Headed Hydra is among the hydras."""
    return monster.title.rpartition(" ")[2] if monster.title[:1].isdigit() else monster.title


class ItemListing(Listing[Item]):
    kind = Item
    beside = (_GAME,)
    below = (Field("category", "Category"), Field("user", "Usable by"), Field("trait", "Curse or charges"))

    def order(self, entry: Item, library: Library) -> SortKey:
        return list(_CATEGORIES).index(entry.category), entry.cursed

    def heading(self, entry: Item, library: Library) -> str:
        return _CATEGORIES[entry.category][1]

    def summary(self, row: Listed[Item], library: Library, setting: None = None) -> Markup:
        return item_summary(row.entry, library)


class TableListing(Listing[Table]):
    kind = Table
    hint = "A title, or any cell"
    below = (_GAME, Field("use", "Kind"))

    def order(self, entry: Table, library: Library) -> SortKey:
        """Put the user's own tables first, then each game's as on its contents page."""
        pack = library.pack_of(entry.id)
        section = pack.sections.index(entry.section) if entry.section in pack.sections else len(pack.sections)
        return pack.id != MY.id, pack.order, pack.id, section, entry.section

    def heading(self, entry: Table, library: Library) -> str:
        return " · ".join(filter(None, (library.pack_of(entry.id).name, entry.section)))

    def summary(self, row: Listed[Table], library: Library, setting: Matches | None = None) -> Markup:
        return table_summary(row.entry, library, setting or Matches())


# By the name of each browser's page and view.
LISTINGS: dict[str, Listing[Any]] = {
    "spells": SpellListing(),
    "monsters": MonsterListing(),
    "items": ItemListing(),
    "tables": TableListing(),
}
