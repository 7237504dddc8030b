"""Lays out the maze a square at a time, and finds the ways through it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tableside.rules.maze import charts
from tableside.rules.maze.places import COMPASS, ENTRANCE, Exit, Feature, Place, Spot, Way
from tableside.rules.maze.state import Game
from tableside.rules.maze.turn import Stream, Turn

STAIRS = ENTRANCE.step(Way.SOUTH)
FIRST_PLACE = Place(0, {Way.NORTH: Exit.PASSAGE, Way.EAST: Exit.SHUT, Way.WEST: Exit.SHUT})
Route = tuple[Way, ...]


def routes(game: Game) -> dict[Spot, Route]:
    """The shortest way to each place that the party can reach without opening a door, nearest first."""
    found: dict[Spot, Route] = {game.at: ()}
    queue = [game.at]
    for spot in queue:
        for way, exit in game.places[spot].exits.items():
            if exit in (Exit.OPEN, Exit.PASSAGE) and (beyond := spot.step(way)) in game.places and beyond not in found:
                found[beyond] = (*found[spot], way)
                queue.append(beyond)
    return found


def untried_exits(game: Game, spot: Spot) -> Iterator[Way]:
    """A place's doors that are still shut, and its passages into the unknown."""
    for way, exit in game.places[spot].exits.items():
        if exit in (Exit.SHUT, Exit.TRAPPED) or (exit is Exit.PASSAGE and spot.step(way) not in game.places):
            yield way


def set_exit(turn: Turn, spot: Spot, way: Way, exit: Exit) -> None:
    """Set the state of an exit, in the places on both sides of it."""
    for side, facing in ((spot, way), (spot.step(way), way.back)):
        if side in turn.game.places:
            turn.set_place(side, exits={**turn.game.places[side].exits, facing: exit})


def passage_leads_to(game: Game, spot: Spot) -> bool:
    return Exit.PASSAGE in _ways_in(game.places, spot).values()


def lay(turn: Turn, spot: Spot) -> None:
    """Lay out the new square that the party is about to enter."""
    game, figure = turn.game, charts.rule("map").figure
    turn.use_dice_of(Stream.TILE, spot)

    def die() -> int:
        return turn.dice.roll(charts.rule("map").phrase("die")).total

    # Every die is thrown whether it is needed or not, so that a square looks the same from whichever side it is found.
    kind, furnishing, sides = die(), die(), {way: (die(), die()) for way in COMPASS}
    room = not passage_leads_to(game, spot) and (not game.here.number or kind <= figure("room"))
    free = [way for way in COMPASS if spot.step(way) not in game.places and spot.step(way) != STAIRS]
    free.sort(key=lambda way: sides[way][0])
    opened = sum(sides[way][0] <= figure("exit") for way in free)
    wanted = figure("fewest_exits") - len(_unexplored(game.places) - {spot})
    exits = _ways_in(game.places, spot)
    for way in free[: max(opened, wanted, not room)]:
        exits[way] = Exit.SHUT if room or sides[way][1] <= figure("door") else Exit.PASSAGE
    feature = next((each for each in Feature if room and figure(each.name.lower()) == furnishing), None)
    place = Place(game.rooms + 1 if room else 0, {way: exits[way] for way in COMPASS if way in exits}, feature)
    turn.set(places={**game.places, spot: place})
    thrown = ", ".join(f"{way} {sides[way][0]} and {sides[way][1]}" for way in COMPASS if way in free)
    turn.note(f"Layout: room {kind}, feature {furnishing}" + (f"; exits {thrown}" if thrown else ""), "map")
    turn.use_own_dice()


def _ways_in(places: Mapping[Spot, Place], spot: Spot) -> dict[Way, Exit]:
    neighbours = ((way, places.get(spot.step(way))) for way in COMPASS)
    return {way: place.exits[way.back] for way, place in neighbours if place and way.back in place.exits}


def _unexplored(places: Mapping[Spot, Place]) -> set[Spot]:
    ahead = {spot.step(way) for spot, place in places.items() if not place.sealed for way in place.exits}
    return ahead - places.keys()
