"""Counting turns, and the tiredness that comes of going without rest."""

from __future__ import annotations

from dataclasses import replace

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import harm
from tableside.rules.fight.conditions import RULES, State
from tableside.rules.fight.to_hit import _penalty


def turns_to_rest(trip: Trip) -> int:
    """The turns that the party may still go. At 0 the next must be a rest, and below that it is overdue."""
    hour = library().entry("basics/dungeon-turn").figure("turns_an_hour")
    return hour - library().entry(RULES[State.UNRESTED]).figure("rest_turns") - trip.delve.since_rest


def count_turns(trip: Trip, turns: int, *, resting: bool = False) -> None:
    """Count turns that have passed, and call for a rest or apply the penalty for going without."""
    delve, could_go = trip.delve, turns_to_rest(trip)
    trip.change(
        turn=delve.turn + turns,
        since_check=delve.since_check + turns,
        since_rest=0 if resting else delve.since_rest + turns,
        resting=delve.resting + turns if resting else 0,
    )
    if resting:
        recovered = trip.delve.resting >= library().entry(RULES[State.EXHAUSTED]).figure("rest_turns")
        refresh(trip, State.UNRESTED, *[State.EXHAUSTED] * recovered)
    elif turns_to_rest(trip) == 0:
        trip.scene.say("A rest is due.")
    elif turns_to_rest(trip) < 0:
        tire(trip, State.UNRESTED, "No rest this hour" * (could_go >= 0))


def tire(trip: Trip, state: State, why: str) -> None:
    """Give everyone standing a condition of fatigue.

    `why` starts its line in the log; if it is empty, there is none.
    """
    for each in trip.party.standing:
        if state not in trip.scene[each.id].states:
            harm.afflict(trip.scene, each.id, state)
    if why:
        trip.scene.say(f"{why}: {signed(_penalty(state))} to hit and to damage.", rule=RULES[state])


def refresh(trip: Trip, *states: State) -> None:
    """End these conditions for everyone, present or away."""
    for each in trip.scene:
        harm.lift(trip.scene, each.id, *states)
    away = {who: tuple(c for c in held if c.state not in states) for who, held in trip.scene.fight.away.items()}
    trip.scene.change(away=away)


def slept(trip: Trip, *, whole_day: bool) -> None:
    """Clear the fatigue that a night's sleep cures, and with `whole_day` the weariness of travel too."""
    refresh(trip, State.UNRESTED, State.EXHAUSTED, *[State.TRAVEL_WEARY] * whole_day)
    trip.change(since_rest=0, since_check=0, noisy=False)
    if whole_day:
        trip.change(journey=replace(trip.delve.journey, days=0, must_rest=False))
