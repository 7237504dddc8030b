"""The entries of the reference, other than tables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from fractions import Fraction
from typing import ClassVar

from tableside.content._edition import OWN_PACKS
from tableside.content._effects import NO_DEFENCES, Defences, Effect
from tableside.content._own import is_own
from tableside.content.markup import fraction_of
from tableside.errors import TablesideError

Figure = int | str
# The figure in which a monster made in the designer carries its design.
DESIGN_FILE = "design-file"
# The fields of every entry that list the ids of other entries.
_LISTS_OF_IDS = ("shows", "see", "changes", "differs")


class ContentError(TablesideError):
    """An entry is malformed, absent, or cannot be used as asked."""


class Provenance(StrEnum):
    CORRECTED = "corrected"
    SUPPLIED = "supplied"
    RULING = "ruling"
    MISSING = "missing"


@dataclass(frozen=True)
class Mark:
    """Says that a figure is not as printed. `[^key]` in a text, or a field named in `on`, places its sign."""

    key: str
    kind: Provenance
    note: str
    printed: str = ""
    source: str = ""
    on: tuple[str, ...] = ()
    errata: tuple[str, ...] = ()


@dataclass(frozen=True)
class Switch:
    """An optional rule or an open ruling. The first choice is the default."""

    id: str
    title: str
    choices: Mapping[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.choices))


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What every kind of entry has. docs/packs.md explains each field."""

    kind: ClassVar[str]

    id: str
    title: str
    section: str = ""
    number: str = ""
    aliases: tuple[str, ...] = ()
    lines: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)
    text: str = ""
    figures: Mapping[str, Figure] = field(default_factory=dict)
    marks: tuple[Mark, ...] = ()
    switches: tuple[Switch, ...] = ()
    shows: tuple[str, ...] = ()
    see: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    differs: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def pack(self) -> str:
        return self.id.partition("/")[0]

    @property
    def _is_own(self) -> bool:
        """Whether it is one of the user's own entries."""
        return is_own(self.id)

    @property
    def slug(self) -> str:
        return self.id.partition("/")[2]

    def figure(self, name: str) -> int:
        """A whole number from `figures`."""
        value = self._figure(name)
        if not isinstance(value, int):
            raise ContentError(f"{self.id}: the figure {name!r} is {value!r}, not a whole number.")
        return value

    @property
    def designed(self) -> bool:
        """Whether it was made in the monster designer, which alone may change it."""
        return self.kind == "monster" and DESIGN_FILE in self.figures

    def phrase(self, name: str) -> str:
        """Dice, a fraction, a formula or words from `figures`."""
        return str(self._figure(name))

    def ratio(self, name: str) -> Fraction:
        """A figure as it is printed: `3/4`, `+1 1/2`, `200,000`."""
        return fraction_of(self.phrase(name))

    def listed(self, name: str) -> tuple[str, ...]:
        """A figure that is a list, parted by commas."""
        return tuple(self.phrase(name).split(", "))

    def _figure(self, name: str) -> Figure:
        if name not in self.figures:
            raise ContentError(f"{self.id} has no figure named {name!r}.")
        return self.figures[name]


@dataclass(frozen=True, kw_only=True)
class Rule(Entry):
    kind = "rule"


@dataclass(frozen=True, kw_only=True)
class Trick(Entry):
    kind = "trick"


@dataclass(frozen=True)
class Scale:
    """One figure of a spell that follows the caster's level. `text`, `roll` and `times` hold formulas in L."""

    label: str
    text: str
    roll: str = ""
    times: str = "1"
    from_level: int = 1
    to_level: int | None = None


@dataclass(frozen=True, kw_only=True)
class Spell(Entry):
    kind = "spell"

    caster: str = ""
    level: int | None = None
    range: str = ""
    duration: str = ""
    scales: tuple[Scale, ...] = ()
    lasts: str = ""


@dataclass(frozen=True)
class Attack:
    """`count` identical blows. `damage` is dice, or empty where the blow only has an effect or goes by weapon."""

    name: str
    count: int = 1
    damage: str = ""
    effect: str = ""
    weapon: bool = False


@dataclass(frozen=True)
class Routine:
    """One round's attacks. A monster with several sizes, colours or choices has a named routine for each."""

    attacks: tuple[Attack, ...]
    name: str = ""
    hd: str = ""
    ac: int | None = None
    move: str = ""
    morale: int | None = None
    save_as: str = ""
    defences: Defences = NO_DEFENCES


@dataclass(frozen=True, kw_only=True)
class Monster(Entry):
    kind = "monster"

    hd: str = ""
    ac: int | None = None
    move: str = ""
    morale: int | None = None
    save_as: str = ""
    routines: tuple[Routine, ...] = ()
    specials: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    defences: Defences = NO_DEFENCES

    @property
    def can_fight(self) -> bool:
        """Whether the fight tracker can use it. Another kind of game's monsters keep their figures in `facts`."""
        return not self.designed and bool(self.hd or self.routines or self.pack in OWN_PACKS)


@dataclass(frozen=True, kw_only=True)
class Item(Entry):
    """A magic item. Anyone may use one that names no `users`. `charges` is dice, or empty if it never runs out."""

    kind = "item"

    category: str = "miscellaneous"
    users: tuple[str, ...] = ()
    cursed: bool = False
    charges: str = ""

    def as_note(self) -> Rule:
        """The same facts and text as a plain note."""
        return Rule(**{each.name: getattr(self, each.name) for each in fields(Entry)})


@dataclass(frozen=True, kw_only=True)
class CalculatorEntry(Entry):
    """A calculator's place in lists and search. `module` is where its function is registered."""

    kind = "calculator"

    name: str
    rule: str
    module: str


@dataclass(frozen=True)
class Credit:
    """A work that figures were taken from. `names` are what marks call it, if not by its title."""

    title: str
    by: str = ""
    licence: str = ""
    address: str = ""
    licence_address: str = ""
    names: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Pack:
    """One game. `name` is its short label; `sections` orders its contents page.

    A game that stands `apart` is not played together with the others, so search ranks it behind them.
    """

    id: str
    name: str
    title: str
    about: str = ""
    order: int = 100
    sections: tuple[str, ...] = ()
    credits: tuple[Credit, ...] = ()
    notice: str = ""
    apart: bool = False
