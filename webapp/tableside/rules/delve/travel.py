"""A day overland: the miles, getting lost, encounters, food and the day of rest."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from tableside.content.library import library
from tableside.rules.basics._movement import lost_chance, miles_a_day, pace_by_load
from tableside.rules.becmi.clock import Unit
from tableside.rules.delve import _fatigue, aftermath, encounters, marching
from tableside.rules.delve.state import Spoils
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import downtime
from tableside.rules.fight.conditions import State
from tableside.rules.fight.state import Line, Topic
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Choice
from tableside.rules.odnd.lookup import chances
from tableside.rules.party import _supplies
from tableside.rules.party._supplies import Supply
from tableside.rules.party.character import check_range
from tableside.rules.party.equipment import with_item
from tableside.rules.words import counted, decimal, listed
from tableside.rules.working import Worked, _citing

MAX_RATE = 999
_RULE, _TERRAIN, _FORAGING, _ROAD = "basics/travel", "basics/terrain", "basics/foraging", "Road"


def terrains() -> tuple[str, ...]:
    """The rows of the table of terrain. A road is not among them, since it crosses one of these."""
    return tuple(each for each in library().table(_TERRAIN).keys() if each != _ROAD)  # noqa: SIM118


def plan(trip: Trip, /, **changes: Any) -> None:
    """Set fields of the `Journey`, such as `terrain="Forest"` or `forced=True`."""
    if "terrain" in changes:
        changes["terrain"] = Choice("The terrain", terrains()).read(changes["terrain"])
    if changes.get("rate") is not None:
        check_range("The movement rate", changes["rate"], 1, MAX_RATE)
    journey = replace(trip.delve.journey, **changes)
    trip.change(journey=journey)
    how = {
        "by road": journey.road,
        "by forced march": journey.forced,
        "guided": journey.guided,
        "foraging": journey.foraging,
    }
    trip.scene.say(f"The way ahead: {', '.join([journey.terrain.lower(), *filter(how.get, how)])}.")


def rate_of(trip: Trip) -> int | None:
    """The movement rate that was entered, or else the party's pace. None if there is neither."""
    return trip.delve.journey.rate or marching.march(trip).pace


def day_ahead(trip: Trip) -> Worked[Fraction]:
    """The miles that a day would cover. With no party, they are those of someone who carries nothing."""
    journey, rate = trip.delve.journey, rate_of(trip)
    rate = pace_by_load(0).value.turn if rate is None else rate
    return miles_a_day(
        rate, _ROAD if journey.road and journey.terrain != "Air" else journey.terrain, forced=journey.forced
    )


def days_to_rest(trip: Trip) -> int:
    """The days that the party may still travel. At 0 or less, the next must be a day of rest."""
    journey = trip.delve.journey
    return 0 if journey.must_rest else library().entry(_RULE).figure("rest_after") - journey.days


def travel_a_day(trip: Trip, *, override: bool = False) -> None:
    """Travel for a whole day, with its night's sleep. A fight that is still going on needs `override`."""
    aftermath._leave_fight(trip, override=override)
    miles, overdue, scene = day_ahead(trip), days_to_rest(trip) <= 0, trip.scene
    if not miles.value:
        raise RuleError("The party carries too much to move. Drop some of it, or enter a movement rate.")
    journey = trip.delve.journey
    text = f"The party travels {decimal(miles.value, 1)} miles ({journey.terrain.lower()}{', by road' * journey.road})."
    scene.say(text, miles.reasons, rule=_RULE)
    trip._record(Topic.NOTE, text)
    _check_course(trip)
    trip.change(
        journey=replace(
            journey,
            miles=journey.miles + miles.value,
            days=journey.days + 1,
            must_rest=journey.forced or journey.must_rest,
        )
    )
    _pass_the_day(trip, forage=journey.foraging)
    if overdue:
        _fatigue.tire(trip, State.TRAVEL_WEARY, "No day of rest")
    elif days_to_rest(trip) <= 0:
        scene.say("Tomorrow must be a day of rest.")
    _check_for_encounter(trip)


def rest_a_day(trip: Trip, *, override: bool = False) -> None:
    """Spend a day in camp, which heals as any full day of rest does.

    The party still eats, and may have an encounter.
    """
    aftermath._leave_fight(trip, override=override)
    trip._set_out()
    if trip.party.present:
        downtime._rest(trip.scene, days=1, who="", wait=downtime._wait_silently)
    else:
        trip.scene.say("The party rests for 1 day.")
        trip._wait(Unit.DAY.rounds)
    _fatigue.slept(trip, whole_day=True)
    trip.change(spoils=Spoils(), encounter=None)
    _eat(trip)
    _check_for_encounter(trip)


def hunt_a_day(trip: Trip, *, override: bool = False) -> None:
    """Spend a day hunting, which is neither travel nor rest. Any game that is found has still to be caught."""
    aftermath._leave_fight(trip, override=override)
    chance, roll = library().entry(_FORAGING).figure("hunt"), trip.scene.roll("1d6")
    found = "animals that are fit to eat, which have still to be caught" if roll <= chance else "no game"
    trip.scene.say(f"A day's hunting finds {found}.", [f"Game is found {chance} in 6: rolled {roll}"], rule=_FORAGING)
    _pass_the_day(trip, forage=False)
    _check_for_encounter(trip)


def _check_course(trip: Trip) -> None:
    journey = trip.delve.journey
    if not journey.road and not journey.guided and (chance := lost_chance(journey.terrain).value):
        roll = trip.scene.roll("1d6")
        text = "It is lost, and does not know it." if roll <= chance else "It keeps its course."
        trip.scene.say(text, [_citing(f"Lost {chance} in 6: rolled {roll}", _TERRAIN)], rule="basics/getting-lost")


def _pass_the_day(trip: Trip, *, forage: bool) -> None:
    trip.change(spoils=Spoils(), encounter=None)
    trip._wait(Unit.DAY.rounds)
    _fatigue.slept(trip, whole_day=False)
    told = len(trip.scene.lines)
    for each in trip.party.standing:
        if downtime._can_recover(trip.scene, each.id):
            downtime._memorise_again(trip.scene, each.id)
    if trip.scene.lines[told:]:
        trip.scene.lines[told:] = [Line("Spells are memorised again.")]
    _eat(trip, _forage(trip) if forage else 0)


def _forage(trip: Trip) -> int:
    """Roll for a day's foraging, and return how many people it feeds."""
    rule, roll = library().entry(_FORAGING), trip.scene.roll("1d6")
    fed = trip.scene.roll(rule.phrase("feeds")) if roll <= rule.figure("forage") else 0
    text = f"Foraging finds food for {fed}." if fed else "Foraging finds nothing."
    trip.scene.say(text, [f"Food is found {rule.figure('forage')} in 6: rolled {roll}"], rule=_FORAGING)
    return fed


def _eat(trip: Trip, foraged: int = 0) -> None:
    """Use up a day's rations for each character: their own, or else someone else's.

    Food that was `foraged` is eaten first, and any left over is kept as rations.
    """
    if not trip.party.standing:
        return
    eaters = sorted(trip.party.standing, key=lambda each: _supplies.stock_of([each], Supply.RATION))
    if foraged > len(eaters):
        trip._put(with_item(eaters[0], Supply.RATION.capitalize(), foraged - len(eaters)))
    # Those with food of their own eat before any is shared.
    hungry = [each.name for each in reversed(eaters[foraged:]) if not trip._use(Supply.RATION, each.id)]
    left = trip._stock(Supply.RATION)
    if hungry:
        trip.scene.say(f"No sheet lists food for {listed(sorted(hungry), 6)}.", rule="basics/starvation")
    else:
        trip.scene.say(f"Everyone eats, and there is food for {counted(left // len(eaters), 'more day')}.")


def _encounter_chance(terrain: str) -> int:
    return chances(library().table(_TERRAIN), terrain, "Encounter on d6")


def _check_for_encounter(trip: Trip) -> None:
    chance = _encounter_chance(trip.delve.journey.terrain)
    roll = trip.scene.roll("1d6")
    text = "An encounter!" if roll <= chance else "No encounter."
    working = _citing(f"Encounters come {chance} in 6: rolled {roll}", _TERRAIN)
    trip.scene.say(text, [working], rule="basics/wandering-monsters")
    if roll <= chance:
        encounters.meet(trip, outdoors=True)
