"""Walking the maze, opening its doors, and leaving it."""

from __future__ import annotations

from collections.abc import Iterator

from tableside.rules.maze import charts, ending, layout, meeting
from tableside.rules.maze.places import COMPASS, ENTRANCE, Exit, Place, Spot, Way
from tableside.rules.maze.state import Action, Game, Phase, Tone
from tableside.rules.maze.turn import Stream, Turn
from tableside.rules.words import counted, listed, one


def goings(game: Game) -> Iterator[Action]:
    """Yield the legal `go` actions: to each place in reach, and on through each of its untried exits."""
    if game.phase is Phase.EXPLORING:
        for spot in layout.routes(game):
            if spot != game.at:
                yield Action("go", what=str(spot))
            yield from (Action("go", what=str(spot), target=way) for way in layout.untried_exits(game, spot))


def destination(action: Action) -> Spot:
    return Spot(*map(int, action.what.split(",")))


def go(turn: Turn, action: Action) -> None:
    if _walk(turn, destination(action)) and action.target:
        _try_exit(turn, Way(action.target))


def leavings(game: Game) -> Iterator[Action]:
    if game.phase is Phase.EXPLORING:
        yield Action("leave")


def leave(turn: Turn, action: Action) -> None:
    if _walk(turn, ENTRANCE):
        ending.walk_out(turn)


def _walk(turn: Turn, goal: Spot) -> bool:
    """Walk the party to `goal`, and return whether it met no wandering monsters. If it does, it stops there."""
    route, met = layout.routes(turn.game)[goal], False
    for steps, way in enumerate(route, 1):
        turn.set(at=turn.game.at.step(way))
        met = turn.check(charts.WANDERERS)
        if met or steps == len(route):
            where = "the stairs" if turn.game.at == ENTRANCE else turn.game.here.name
            turn.say(f"The party goes back {counted(steps, 'square')} to {where}.", Tone.HEADING if met else Tone.PLAIN)
        if met:
            meeting.roll_monsters(turn, wandering=True)
            break
    return not met


def _try_exit(turn: Turn, way: Way) -> None:
    exit = turn.game.here.exits[way]
    if exit is Exit.SHUT:
        # A door is one door from either side.
        side, facing = min((turn.game.at, way), (turn.game.at.step(way), way.back))
        turn.use_dice_of(Stream.DOOR, side, COMPASS.index(facing))
        exit = Exit.TRAPPED if turn.check(charts.ROOM_TRAPPED) else exit
        turn.use_own_dice()
    if exit is Exit.TRAPPED:
        layout.set_exit(turn, turn.game.at, way, exit)
        turn.set(phase=Phase.TRAP, trapped_way=way)
        turn.say(f"The {way} door is trapped.", Tone.BAD)
    else:
        pass_through(turn, way)


def pass_through(turn: Turn, way: Way) -> None:
    """Go through an exit that nothing now bars, and see what is there."""
    start, spot = turn.game.at, turn.game.at.step(way)
    if turn.game.here.exits.get(way) is not Exit.PASSAGE:
        layout.set_exit(turn, start, way, Exit.OPEN)
    new = spot not in turn.game.places
    if new and way is Way.DOWN:
        turn.set(places={**turn.game.places, spot: Place(turn.game.rooms + 1, {Way.UP: Exit.OPEN})})
    elif new:
        layout.lay(turn, spot)
    turn.set(at=spot)
    lair = new and bool(turn.game.here.number)
    if new:
        turn.use_dice_of(Stream.LAIR, spot)
    met = turn.check(charts.ROOM_MONSTER if lair else charts.WANDERERS)
    turn.say(_arrival(turn.game.here, way) if new else f"The door opens on {turn.game.here.name}.", Tone.HEADING)
    if met:
        meeting.roll_monsters(turn, wandering=not lair, door=way.back if lair else None)
    turn.use_own_dice()


def _arrival(place: Place, way: Way) -> str:
    onward = [each.value for each in place.exits if each is not way.back]
    feature = f", with {one(place.feature.replace('-', ' '))}" if place.feature else ""
    exits = f"{'Ways lead' if len(onward) > 1 else 'A way leads'} {listed(onward)}" if onward else "It is a dead end"
    return f"{way} to {place.name}{feature}. {exits}."
