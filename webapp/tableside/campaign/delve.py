"""The delve of each campaign: its turns, its pile of loot, and its levels.

`play` saves an action of `tableside.rules.delve` as one step of the history. Each room is an item of its own, so that
a step holds only the rooms that it changed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, ParamSpec

from tableside.campaign import _chronicle, fight, history
from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.rules.becmi.clock import Unit
from tableside.rules.delve import _fatigue, aftermath
from tableside.rules.delve.state import Delve, Pile, Plans, Room
from tableside.rules.delve.trip import Trip
from tableside.rules.fight.combatant import Side
from tableside.rules.fight.referee import Outcome, Referee
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Fight, Line

P = ParamSpec("P")
_KEPT_LINES = 8
_KEPT_WORKING = 120
_STATE: dict[str, Any] = {"per_campaign": True, "undoable": True}

DELVE = Record[Delve]("delve", "the delve", 1, Delve, partial(from_data, Delve), **_STATE)
PILE = Record[Pile]("delve-pile", "the party's pile", 1, Pile, partial(from_data, Pile), **_STATE)
PLANS = Record[Plans]("delve-plans", "the list of levels", 1, Plans, partial(from_data, Plans), **_STATE)
ROOMS = Record[Room | None]("delve-room", "a room", 1, lambda: None, partial(from_data, Room), **_STATE)


def _trip(store: Store, scene: Scene) -> Trip:
    return Trip(scene, store.get(DELVE), store.get(PILE), store.get(PLANS), stored=partial(store.get, ROOMS))


def current_trip(store: Store, referee: Referee) -> Trip:
    """The delve as it stands, to read. Changing it saves nothing."""
    return _trip(store, referee.scene(fight.current_fight(store)))


def play(
    store: Store,
    referee: Referee,
    action: Callable[Concatenate[Trip, P], object],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Outcome:
    """Play an action on the saved delve, and save what comes of it as one step of the history."""
    before = fight.current_fight(store)
    outcome, trip = _run(store, referee, before, lambda trip: action(trip, *args, **kwargs))
    _log(trip, outcome.lines)
    with history.change(store, fight._label_of(outcome.lines)):
        if outcome.fight == before:
            _chronicle._write(store, before.moment, outcome.events)
        else:
            # The fight's log is for fights.
            in_fight = before.side(Side.FOES) or outcome.fight.side(Side.FOES)
            fight._keep(store, before, outcome if in_fight else replace(outcome, lines=()))
        _save(store, trip)
    return outcome


def _follow(store: Store, referee: Referee, before: Fight, done: Outcome) -> Outcome:
    """Save the end of a fight or a rest that was played on another page, `done`, with what that means for the delve."""

    def follow_up(trip: Trip) -> None:
        if done.fight.over and not before.over:
            aftermath._settle(trip, before)
        else:
            _fatigue.slept(trip, whole_day=done.fight.clock - before.clock >= Unit.DAY.rounds)

    more, trip = _run(store, referee, done.fight, follow_up)
    if more.lines:
        _log(trip, (*done.lines[-1:], *more.lines))
    outcome = Outcome(more.fight, done.lines + more.lines, done.events + more.events)
    with history.change(store, fight._label_of(outcome.lines)):
        fight._keep(store, before, outcome)
        _save(store, trip)
    return outcome


def _run(store: Store, referee: Referee, start: Fight, action: Callable[[Trip], object]) -> tuple[Outcome, Trip]:
    trip = _trip(store, referee.scene(start))

    def on_scene(scene: Scene) -> None:
        trip.scene = scene
        action(trip)

    return referee.play(start, on_scene), trip


def _log(trip: Trip, lines: Sequence[Line]) -> None:
    """Add one line to the delve's log, made of all the lines of one action."""
    working = [each for line in lines for each in line.working if each]
    if len(working) > _KEPT_WORKING:
        working[_KEPT_WORKING:] = [f"and {len(working) - _KEPT_WORKING:,} more"]
    if lines:
        # An alarm comes last, and would be cut off where there is room for only a short line.
        alarm = next((at for at, each in enumerate(lines) if at > 1 and each.text.endswith("!")), 0)
        text = " ".join(each.text for each in (*lines[alarm:], *lines[:alarm])[:_KEPT_WORKING])
        line = replace(lines[0], text=text, working=tuple(working), options=())
        trip.change(log=(line, *trip.delve.log[: _KEPT_LINES - 1]))


def _save(store: Store, trip: Trip) -> None:
    changed: list[tuple[Record[Any], object]] = [(DELVE, trip.delve), (PILE, trip.pile), (PLANS, trip.plans)]
    for record, value in changed:
        if value != store.get(record):
            store.put(record, value)
    for key, room in trip.rooms.items():
        if room is None:
            store.delete(ROOMS, key)
        else:
            store.put(ROOMS, room, key)
