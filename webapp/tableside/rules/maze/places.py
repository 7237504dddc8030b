"""The squares of the maze, and the ways between them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Way(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    DOWN = "down"
    UP = "up"

    @property
    def back(self) -> Way:
        return _BACK[self]


COMPASS = (Way.NORTH, Way.EAST, Way.SOUTH, Way.WEST)
_BACK = dict(zip(Way, (Way.SOUTH, Way.WEST, Way.NORTH, Way.EAST, Way.UP, Way.DOWN), strict=True))
_STEPS = dict(zip(Way, ((0, -1, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)), strict=True))


class Spot(NamedTuple):
    """A square of the map. `depth` is 1 in the room under a trap door."""

    x: int
    y: int
    depth: int = 0

    @cache  # noqa: B019 (a spot is three small numbers, and a maze has few)
    def step(self, way: Way) -> Spot:
        x, y, depth = _STEPS[way]
        return Spot(self.x + x, self.y + y, self.depth + depth)

    def __str__(self) -> str:
        return ",".join(map(str, self if self.depth else self[:2]))


ENTRANCE = Spot(0, 0)


class Exit(StrEnum):
    PASSAGE = "passage"
    SHUT = "shut"
    TRAPPED = "trapped"
    OPEN = "open"
    SEALED = "sealed"


class Feature(StrEnum):
    """Each value is the slug of the feature's table."""

    FOUNTAIN = "fountain"
    STATUE = "statue"
    TRAP_DOOR = "trap-door"


@dataclass(frozen=True)
class Chest:
    """A chest that has not been emptied.

    `treasure` is the slug of its treasure type. `trapped` is true once a trap has been seen on it.
    """

    treasure: str
    trapped: bool = False


@dataclass(frozen=True)
class Place:
    """A room or a corridor. Rooms are numbered as they are found, and a corridor's `number` is 0.

    `beaten` names the last monsters that were beaten here.
    """

    number: int
    exits: Mapping[Way, Exit]
    feature: Feature | None = None
    tried: bool = False
    chests: tuple[Chest, ...] = ()
    beaten: str = ""
    sealed: bool = False

    @property
    def name(self) -> str:
        return f"room {self.number}" if self.number else "a corridor"
