"""What a campaign keeps of its delve. Field names and enums' values are the stored format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from tableside.rules.fight.combatant import Side
from tableside.rules.fight.state import MAX_COMBATANTS, Line
from tableside.rules.party.character import MAX_GOLD, MAX_ITEMS, Item, _check_name, check_range

MAX_DEPTH = 99
MAX_ROOMS = 500
MAX_PLACES = 200
MAX_SAVED = 100
MAX_MULES = 200
MAX_TEXT = 2_000
_MAX_VALUABLES = 1_000


class Lamp(StrEnum):
    TORCH = "torch"
    LANTERN = "lantern"


@dataclass(frozen=True)
class Light:
    """A torch or lantern, which burns `until` that round of the clock. One put out early keeps the rounds `left`."""

    kind: Lamp
    until: int
    bearer: str = ""
    left: int = 0


@dataclass(frozen=True)
class Valuable:
    """Gems, jewellery or goods of one name and `worth`, which is in gold pieces for each."""

    name: str
    worth: Fraction
    count: int = 1

    def __post_init__(self) -> None:
        _check_name("A valuable", self.name)
        check_range(f"The worth of {self.name}", int(self.worth * self.count), 0, MAX_GOLD)


@dataclass(frozen=True)
class Loot:
    """Coins, valuables and items. `coins` pairs each kind, such as "sp", with its number."""

    coins: tuple[tuple[str, int], ...] = ()
    valuables: tuple[Valuable, ...] = ()
    items: tuple[Item, ...] = ()

    def __post_init__(self) -> None:
        for kind, number in self.coins:
            check_range(f"The number of {kind}", number, 1, MAX_GOLD)
        check_range("The number of different valuables", len(self.valuables), 0, _MAX_VALUABLES)
        check_range("The number of different items", len(self.items), 0, MAX_ITEMS)

    def __bool__(self) -> bool:
        return bool(self.coins or self.valuables or self.items)


@dataclass(frozen=True)
class Pile:
    """What the party holds in common, and the monsters' `xp` that waits for town.

    `kitty` is gold that earns no experience: what an earlier division left over, and the price of items that were
    sold. `labelled` counts the unidentified items that have been given a number.
    """

    loot: Loot = Loot()
    kitty: Fraction = Fraction(0)
    xp: Fraction = Fraction(0)
    labelled: int = 0


@dataclass(frozen=True)
class Group:
    """A number of creatures of one kind.

    `entry` and `routine` pick a monster, and `figures` are the referee's own, such as `hd 3 ac 5`.

    `dice` is what their number was rolled on. `hit_points` is empty until they are rolled. An `adventurer` is named
    for their level, race and class, and may carry magic `items`.
    """

    name: str
    count: int = 1
    entry: str = ""
    routine: int = 0
    dice: str = ""
    figures: str = ""
    hit_points: tuple[int, ...] = ()
    adventurer: bool = False
    items: tuple[Item, ...] = ()

    def __post_init__(self) -> None:
        check_range(f"The number of {self.name}", self.count, 1, MAX_COMBATANTS)


@dataclass(frozen=True)
class Encounter:
    """A meeting with monsters, before any fight.

    `text` is the result of `table`, as markup. `distance` is in feet, or outdoors in yards.

    `reaction` is the total of its roll. `working` says how each part came about. `fleeing` is the side that is being
    chased, and has `run` so many rounds. `room` is the key of the room that the monsters belong to.
    They were met in the clock's round `since`.
    """

    groups: tuple[Group, ...] = ()
    text: str = ""
    table: str = ""
    outdoors: bool = False
    surprised: frozenset[Side] = frozenset()
    distance: int = 0
    reaction: int = 0
    working: Mapping[str, str] = field(default_factory=dict)
    fleeing: Side | None = None
    run: int = 0
    room: str = ""
    since: int = 0


@dataclass(frozen=True)
class Engaged:
    """A group that has joined the fight, with its combatants' ids and the key of its `room`, if it has one."""

    group: Group
    ids: tuple[str, ...]
    room: str = ""


@dataclass(frozen=True)
class Spoils:
    """What a won fight has yet to give: the treasure of its `groups`, that of its `rooms`, and the `items` carried."""

    groups: tuple[Group, ...] = ()
    rooms: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Journey:
    """How the party travels, and how far it has come. With no `rate`, it goes at the pace that its load allows.

    `days` counts those travelled since the last day of rest, and `must_rest` is set by a forced march.
    """

    terrain: str = "Clear"
    rate: int | None = None
    road: bool = False
    guided: bool = False
    forced: bool = False
    foraging: bool = False
    miles: Fraction = Fraction(0)
    days: int = 0
    must_rest: bool = False


@dataclass(frozen=True)
class Terms:
    """What was agreed with one of the party: their `share` of treasure, and a retainer's `fee` in gp a day."""

    share: Fraction
    fee: int = 0


@dataclass(frozen=True)
class Delve:
    """The state of the party's present expedition.

    `began` is the clock's round at which the party left town; it is None while they are there.

    `turn` counts the turns since. `since_rest` and `since_check` count those since the last rest and the last check
    for wanderers, and `resting` the turns of rest in a row. `noisy` is set by a failed try at a door. `laden` is the
    referee's call under the simpler rule for load. `terms` is by character, and `ill_will` counts the applicants who
    took offence. `log` has a line for each of the latest actions, newest first.
    """

    began: int | None = None
    turn: int = 0
    since_rest: int = 0
    since_check: int = 0
    resting: int = 0
    noisy: bool = False
    lights: tuple[Light, ...] = ()
    encounter: Encounter | None = None
    engaged: tuple[Engaged, ...] = ()
    spoils: Spoils = Spoils()
    journey: Journey = Journey()
    mules: int = 0
    laden: bool = False
    terms: Mapping[str, Terms] = field(default_factory=dict)
    ill_will: int = 0
    log: tuple[Line, ...] = ()


class Contents(StrEnum):
    EMPTY = "empty"
    MONSTER = "monster"
    SPECIAL = "special"
    TRAP = "trap"


@dataclass(frozen=True)
class Room:
    """One stocked room.

    `feature` is its trap, trick or description, as markup. `past` says who was beaten there, and what was taken.
    """

    kind: Contents = Contents.EMPTY
    groups: tuple[Group, ...] = ()
    feature: str = ""
    treasure: Loot = Loot()
    note: str = ""
    locked: bool = False
    past: tuple[str, ...] = ()


@dataclass(frozen=True)
class Place:
    """A level of a dungeon, with so many stocked `rooms`.

    Wanderers come `chance` times in 6, checked `every` so many turns, from `table`. Where those are not set, the
    book's figures and its table for this `depth` are used.
    """

    id: int = 1
    name: str = "The dungeon"
    depth: int = 1
    rooms: int = 0
    chance: int | None = None
    every: int | None = None
    table: str = ""

    def __post_init__(self) -> None:
        _check_name("A level", self.name)
        check_range("The dungeon level", self.depth, 1, MAX_DEPTH)
        check_range("The number of rooms", self.rooms, 0, MAX_ROOMS)

    def key(self, room: int) -> str:
        """The key under which a room of this level is stored. Rooms are numbered from 1."""
        return f"{self.id}-{room}"


@dataclass(frozen=True)
class Prepared:
    """An encounter that is saved for later."""

    id: int
    name: str
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class Plans:
    """The campaign's places and saved encounters. `here` is the id of the place that the party is in."""

    places: tuple[Place, ...] = (Place(),)
    here: int = 1
    saved: tuple[Prepared, ...] = ()
    last_id: int = 1

    def __post_init__(self) -> None:
        check_range("The number of levels", len(self.places), 1, MAX_PLACES)
        check_range("The number of saved encounters", len(self.saved), 0, MAX_SAVED)

    @property
    def place(self) -> Place:
        return next((each for each in self.places if each.id == self.here), self.places[0])
