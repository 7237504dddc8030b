"""The geometry of the crawl's map. One square of the maze is seven squares of graph paper."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from tableside.rules.maze.choices import Choice, describe
from tableside.rules.maze.game import legal_actions
from tableside.rules.maze.moving import destination
from tableside.rules.maze.places import COMPASS, ENTRANCE, Exit, Place, Spot, Way
from tableside.rules.maze.state import Condition, Game

SQUARE = 140
VIEW = 560
_HALF = SQUARE // 2
_CLOSEST = 420
_TRAP_DOOR = 23
# The radius of a target. It is 44 px across on the smallest map that crawl.css allows.
REACH = 37
# Outlines about a square's centre. All are wound the same way, so that overlapping ones add up.
_ROOMS = (
    "m-50-50h100v100h-100z",
    "m-50-50h100v100h-100z",
    "m-30-50h60l20 20v60l-20 20h-60l-20-20v-60z",
    "m0-53a53 53 0 0 1 0 106a53 53 0 0 1 0-106z",
    "m-30-50h60v20h20v60h-20v20h-60v-20h-20v-60h20z",
    "m-50 50v-50a50 50 0 0 1 100 0v50z",
    "m-50-50h100v100h-100z",
)
_PILLARED = len(_ROOMS) - 1
_ARMS = {
    Way.NORTH: "m-10-70h20v80h-20z",
    Way.EAST: "m-10-10h80v20h-80z",
    Way.SOUTH: "m-10-10h20v80h-20z",
    Way.WEST: "m-70-10h80v20h-80z",
}
_LANDING = "m-30-30h60v60h-60z"
_STAIRWELL = "m-20 20h40v70h-40z"


class Room(NamedTuple):
    """A square of the map to draw.

    `cellar` is the room under its trap door, and `fallen` counts the characters who lie in either.
    """

    x: int
    y: int
    place: Place
    cellar: Place | None
    pillared: bool
    fallen: int


class Door(NamedTuple):
    x: int
    y: int
    angle: int
    exit: Exit


class Target(NamedTuple):
    """Something to tap. An exit has the `angle` of its arrow; a whole square has None."""

    x: int
    y: int
    angle: int | None
    choice: Choice
    near: bool


@dataclass(frozen=True)
class Plan:
    """Everything that the map's template draws.

    `camera` is a CSS transform, so that the page can glide from one view to the next. `zoom` is how much targets are
    enlarged, to keep their size on a map that has been shrunk to fit.
    """

    floor: str
    rooms: list[Room]
    doors: list[Door]
    targets: list[Target]
    party: tuple[int, int]
    camera: str
    cropped: bool
    zoom: float


def plan(game: Game, *, whole: bool = False) -> Plan:
    floor, rooms, doors = [f"M0 0{_LANDING}M0 0{_STAIRWELL}"], [], {}
    for spot, place in game.places.items():
        if spot.depth:
            continue
        x, y, below = spot.x * SQUARE, spot.y * SQUARE, spot.step(Way.DOWN)
        shape = (game.seed + spot.x * 3 + spot.y * 5 + spot.x * spot.y) % len(_ROOMS)
        outlines = [_ROOMS[shape]] if place.number else []
        for way in COMPASS:
            if way in place.exits:
                outlines.append(_ARMS[way])
                if place.exits[way] is not Exit.PASSAGE or spot.step(way) not in game.places:
                    doors[_edge(spot, way, _HALF)] = Door(*_edge(spot, way, _HALF), _angle(way), place.exits[way])
        floor += (f"M{x} {y}{outline}" for outline in outlines)
        lost = (each for each in game.party if each.calling and each.condition in (Condition.DEAD, Condition.STONE))
        fallen = sum(each.fell in (spot, below) for each in lost)
        rooms.append(Room(x, y, place, game.places.get(below), bool(place.number) and shape == _PILLARED, fallen))
    (x, y), span, cropped = _frame(game, whole=whole)
    camera = f"translate({VIEW // 2}px,{VIEW // 2}px) scale({VIEW / span:.3f}) translate({-x}px,{-y}px)"
    targets = [each for each in _targets(game) if max(abs(each.x - x), abs(each.y - y)) < span / 2 - 20]
    zoom = max(span / VIEW, 1)
    if zoom > 1:
        targets = _spaced(targets, 2 * REACH * zoom, game)
    party = game.at.x * SQUARE + _TRAP_DOOR * game.at.depth, game.at.y * SQUARE - _TRAP_DOOR * game.at.depth
    return Plan("".join(floor), rooms, list(doors.values()), targets, party, camera, cropped, zoom)


def _spaced(targets: list[Target], gap: float, game: Game) -> list[Target]:
    """Return as many targets as fit `gap` apart, preferring exits to squares, and the nearest to the party.

    The rest can be tapped in the close view.
    """
    party = game.at.x * SQUARE, game.at.y * SQUARE
    kept: list[Target] = []
    for target in sorted(targets, key=lambda each: (each.angle is None, dist((each.x, each.y), party))):
        if all(dist((target.x, target.y), (other.x, other.y)) >= gap for other in kept):
            kept.append(target)
    return kept


def _angle(way: Way) -> int:
    return COMPASS.index(way) * 90


def _edge(spot: Spot, way: Way, distance: int) -> tuple[int, int]:
    step = ENTRANCE.step(way)
    return spot.x * SQUARE + step.x * distance, spot.y * SQUARE + step.y * distance


def _frame(game: Game, *, whole: bool) -> tuple[tuple[int, int], int, bool]:
    """The centre and the width of what is shown, and whether a close view would leave something out."""
    reach = SQUARE + 10
    ends = [
        (min(each) * SQUARE - reach, max(each) * SQUARE + reach) for each in list(zip(*game.places, strict=True))[:2]
    ]
    needed = max(high - low for low, high in ends)
    if game.foes:
        # The monsters' cards cover the lower half.
        return (game.at.x * SQUARE, game.at.y * SQUARE + _CLOSEST // 5), _CLOSEST, False
    span = max(needed if whole else min(needed, VIEW), _CLOSEST)
    x, y = (
        (low + high) // 2 if high - low <= span else min(max(at * SQUARE, low + span // 2), high - span // 2)
        for (low, high), at in zip(ends, game.at, strict=False)
    )
    return (x, y), span, needed > VIEW


def _targets(game: Game) -> list[Target]:
    """Return what can be tapped on the map, with squares first so that the exits' arrows lie above them.

    A cellar has no target: it is reached from the list of choices.
    """
    squares, exits = [], []
    for action in legal_actions(game, "go"):
        spot = destination(action)
        if action.target:
            way = Way(action.target)
            x, y = _edge(spot, way, _HALF + (0 if spot.step(way) in game.places else 31))
            exits.append(Target(x, y, _angle(way), describe(game, action), spot[:2] == game.at[:2]))
        elif not spot.depth:
            squares.append(Target(spot.x * SQUARE, spot.y * SQUARE, None, describe(game, action), near=False))
    squares += [Target(0, SQUARE - 30, None, describe(game, each), near=False) for each in legal_actions(game, "leave")]
    return squares + exits[::-1]
