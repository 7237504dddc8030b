"""The state of a game of DeathMaze. All of it is immutable, so undoing is just going back to an earlier state."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tableside.errors import TablesideError
from tableside.rules.maze.places import ENTRANCE, Place, Spot, Way


class CrawlError(TablesideError):
    """A party, an action or a saved game that the rules do not allow."""


class Phase(StrEnum):
    EXPLORING = "exploring"
    TRAP = "trap"
    MEETING = "meeting"
    FIGHT = "fight"
    OVER = "over"


class Outcome(StrEnum):
    VICTORY = "victory"
    RETREAT = "retreat"
    DEFEAT = "defeat"


class Condition(StrEnum):
    WELL = "well"
    DEAD = "dead"
    STONE = "stone"
    CHARMED = "charmed"
    ASLEEP = "asleep"


@dataclass(frozen=True, kw_only=True)
class Creature:
    """A character, or a monster of some `species` (an entry's id).

    Lost wound points are kept by cause, because each cure restores different ones. `earned` and `share` are this
    expedition's experience and bezants; `experience` and `bezants` include earlier ones.
    """

    id: str
    name: str
    wounds: int
    resistance: int
    calling: str = ""
    species: str = ""
    skill: int = 0
    detrap: int = 0
    weapons: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    experience: int = 0
    bezants: int = 0
    earned: int = 0
    share: int = 0
    condition: Condition = Condition.WELL
    fell: Spot | None = None
    hurt: int = 0
    poisoned: int = 0
    spent: int = 0
    armour: int = 0
    ward: int = 0
    strength: int = 0
    attacks: int = 1
    drunk: bool = False
    sickened: bool = False
    charms: tuple[str, ...] = ()

    @property
    def most(self) -> int:
        return self.wounds + self.armour

    @property
    def left(self) -> int:
        return max(0, self.wounds + self.armour - self.hurt - self.poisoned - self.spent)

    @property
    def able(self) -> bool:
        return self.condition is Condition.WELL

    @property
    def called(self) -> str:
        """Its name as a sentence gives it: Brand, Orc 2, the Medusa."""
        return f"the {self.name}" if self.species and not self.name[-1].isdigit() else self.name


class Kind(StrEnum):
    """Each value is the slug of the item's table."""

    WEAPON = "weapon"
    ARMOUR = "armour"
    POTION = "potion"
    SPICE = "spice"
    MEDALLION = "medallion"
    RING = "ring"


class Note(NamedTuple):
    """One step of the working. `entry` and `row` are the rule or table row behind it; `depth` nests a follow-up."""

    text: str
    entry: str = ""
    row: int | None = None
    depth: int = 0


@dataclass(frozen=True, kw_only=True)
class Item:
    """A magic item. `name` is the first cell of its table's row. With no `holder` it is in the party's pack.

    An item that is not `known` keeps the roll that named it in `secret`, for the log to show later.
    """

    id: str
    kind: Kind
    name: str
    bonus: int = 0
    holder: str = ""
    known: bool = True
    secret: tuple[Note, ...] = ()
    drained: bool = False
    gone: bool = False

    @property
    def label(self) -> str:
        if not self.known:
            return f"Unknown {self.kind}"
        if self.kind in (Kind.WEAPON, Kind.ARMOUR):
            return f"{self.name} {self.bonus:+}"
        return self.name if self.kind is Kind.SPICE else f"{self.name} {self.kind}"

    @property
    def called(self) -> str:
        return f"the {self.label if self.known else self.label.lower()}"


class Tone(StrEnum):
    PLAIN = "plain"
    HEADING = "heading"
    ROUND = "round"
    GOOD = "good"
    BAD = "bad"


class Line(NamedTuple):
    """A sentence of the story, and the dice and rows behind it."""

    text: str
    working: tuple[Note, ...] = ()
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Encounter:
    """The monsters that the party faces, and the state of the meeting or fight with them.

    `door` is the way back, if the monsters were found behind a door that could still be sealed. `ranks` gives each
    fighter's rank, from 0, as the round began: no one steps up until it is over.
    """

    foes: tuple[Creature, ...]
    title: str
    wandering: bool = False
    door: Way | None = None
    oratory: bool = False
    round: int = 0
    ranks: Mapping[str, int] = field(default_factory=dict)
    acted: frozenset[str] = frozenset()
    regrouped: bool = False


class Action(NamedTuple):
    """A verb, and as many as it needs of who acts, with what, and on whom. Its text is what a saved game stores."""

    verb: str
    who: str = ""
    what: str = ""
    target: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


@dataclass(frozen=True, kw_only=True)
class Game:
    """The whole state of one expedition.

    `party` is in marching order. In the trap phase, `trapped_way` is the door in question, or None for a chest.
    `set_out` is the number of characters who came in, and `serial` the last number given to a monster or an item.
    """

    seed: int
    advanced: bool
    party: tuple[Creature, ...]
    places: Mapping[Spot, Place]
    at: Spot = ENTRANCE
    phase: Phase = Phase.EXPLORING
    encounter: Encounter | None = None
    trapped_way: Way | None = None
    bezants: int = 0
    gems: tuple[int, ...] = ()
    items: tuple[Item, ...] = ()
    outcome: Outcome | None = None
    expedition: int = 1
    set_out: int = 0
    serial: int = 0
    moves: int = 0
    log: tuple[Line, ...] = ()

    @property
    def here(self) -> Place:
        return self.places[self.at]

    @property
    def meeting(self) -> Encounter:
        if self.encounter is None:
            raise CrawlError("There are no monsters here.")
        return self.encounter

    @property
    def foes(self) -> tuple[Creature, ...]:
        """The monsters that are still in the encounter."""
        return tuple(foe for foe in self.encounter.foes if foe.able) if self.encounter else ()

    @property
    def standing(self) -> tuple[Creature, ...]:
        """Those of the party who can act, charmed monsters included, in marching order."""
        return tuple(member for member in self.party if member.able)

    @property
    def characters(self) -> tuple[Creature, ...]:
        """The characters who can act."""
        return tuple(member for member in self.party if member.able and member.calling)

    @property
    def rooms(self) -> int:
        return sum(1 for place in self.places.values() if place.number)

    @property
    def wealth(self) -> int:
        """The party's undivided treasure, in bezants."""
        return self.bezants + sum(self.gems)

    @property
    def pack(self) -> tuple[Item, ...]:
        return self.held_by("")

    def held_by(self, holder: str) -> tuple[Item, ...]:
        return tuple([item for item in self.items if item.holder == holder and not item.gone])

    def wearing(self, member: Creature, medallion: str) -> bool:
        return any(item.name == medallion and item.kind is Kind.MEDALLION for item in self.held_by(member.id))

    def anyone_wearing(self, medallion: str) -> bool:
        return any(self.wearing(member, medallion) for member in self.characters)

    def creature(self, id: str) -> Creature:
        for creature in self.party + (self.encounter.foes if self.encounter else ()):
            if creature.id == id:
                return creature
        raise CrawlError(f"No one here is {id!r}.")

    def item(self, id: str) -> Item:
        for item in self.items:
            if item.id == id:
                return item
        raise CrawlError(f"The party has no item {id!r}.")
