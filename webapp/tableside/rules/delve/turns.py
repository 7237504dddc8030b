"""The dungeon turn: time, the hourly rest, and the check for wandering monsters."""

from __future__ import annotations

from tableside.content.library import library
from tableside.rules.becmi.clock import Unit
from tableside.rules.delve import _fatigue, aftermath, encounters, light
from tableside.rules.delve.state import Place, Spoils
from tableside.rules.delve.trip import Trip

_WANDERERS = "basics/wandering-monsters"


def wandering(place: Place) -> tuple[int, int]:
    """The chances in 6 of wanderers there, and the turns from one check to the next."""
    rule = library().entry(_WANDERERS)
    return rule.figure("chance") if place.chance is None else place.chance, place.every or rule.figure("every_turns")


def next_turn(trip: Trip, *, outdoors: bool = False, override: bool = False) -> None:
    """Pass ten minutes of exploring. `outdoors` there is no check for wanderers, since that is made by the day.

    A fight that is still going on needs `override`.
    """
    _spend_turn(trip, resting=False, outdoors=outdoors, override=override)


def rest(trip: Trip, *, outdoors: bool = False, override: bool = False) -> None:
    """Pass ten minutes at rest. Lights burn, and wanderers come as usual."""
    _spend_turn(trip, resting=True, outdoors=outdoors, override=override)


def move_on(trip: Trip, *, override: bool = False) -> None:
    """End an encounter that came to no fight. Like a fight, it takes the rest of its turn."""
    aftermath._leave_fight(trip, override=override)
    met = encounters._present(trip)
    trip.change(encounter=None)
    trip.scene.say("The encounter is over.")
    aftermath._round_up(trip, met.run)


def _spend_turn(trip: Trip, *, resting: bool, outdoors: bool, override: bool) -> None:
    aftermath._leave_fight(trip, override=override)
    trip.change(spoils=Spoils())
    if (met := trip.delve.encounter) and met.fleeing:
        # A chase is over once the party has time for anything else.
        trip.change(encounter=None)
    trip.scene.say(f"Turn {trip.delve.turn + 1:,}.{' The party rests.' * resting}", rule="basics/dungeon-turn")
    light._burn(trip, Unit.TURN.rounds)
    _fatigue.count_turns(trip, 1, resting=resting)
    if not outdoors:
        _check_for_wanderers(trip)
    trip.change(noisy=False)


def _check_for_wanderers(trip: Trip) -> None:
    chance, every = wandering(trip.plans.place)
    if not chance or trip.delve.since_check < every:
        return
    trip.change(since_check=0)
    roll = trip.scene.roll("1d6")
    working = [f"Wanderers come {chance} in 6: rolled {roll}"]
    trip.scene.say("Wanderers!" if roll <= chance else "No wanderers.", working, rule=_WANDERERS)
    if roll <= chance:
        encounters.meet(trip)
