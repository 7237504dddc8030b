"""Evading and pursuing, in a dungeon and in the wilderness."""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.content.library import library
from tableside.rules.basics import _encounters
from tableside.rules.becmi.clock import Unit
from tableside.rules.delve import _fatigue, aftermath, encounters, foes, light, marching, travel
from tableside.rules.delve.state import Encounter
from tableside.rules.delve.trip import Trip
from tableside.rules.fight.combatant import Side
from tableside.rules.fight.conditions import State
from tableside.rules.in_force import RuleError
from tableside.rules.party._supplies import Supply
from tableside.rules.words import counted

_RULE = "basics/evasion"
_SUBJECTS = {Side.PARTY: "The party", Side.FOES: "The monsters"}


def _does(side: Side, verb: str, rest: str = "") -> str:
    return f"{_SUBJECTS[side]} {verb}{'s' * (side is Side.PARTY)} {rest}".strip()


def _rates(trip: Trip, met: Encounter) -> dict[Side, int]:
    """Each side's movement rate: that of its slowest member, by the fastest way that each has of moving."""
    ours = travel.rate_of(trip) if met.outdoors else marching.march(trip).pace
    if ours is None:
        raise RuleError("The party's pace is not known. Add the characters on the Party page first.")
    theirs = []
    for each in met.groups:
        one = foes._adventurer(each)
        move = foes._statistics(trip.scene, each).move
        rates = [int(rate) for rate in re.findall(r"(?<![(\d])(\d+)'", move)]
        theirs.append(marching._adventurers_rate(one) if one else max(rates, default=None))
    if not theirs or None in theirs:
        raise RuleError("No movement rate is known for these monsters, so the chase is yours to rule on.")
    return {Side.PARTY: ours, Side.FOES: min(each or 0 for each in theirs)}


def _working(rates: dict[Side, int]) -> str:
    return f"Movement rates: party {rates[Side.PARTY]}, monsters {rates[Side.FOES]}"


def _escape(trip: Trip, side: Side, why: str, working: list[str]) -> None:
    met = encounters._present(trip)
    trip.scene.say(f"{_does(side, 'get', 'away')}{why}.", working, rule=_encounters.EVASION if met.outdoors else _RULE)
    trip.change(encounter=None)
    aftermath._round_up(trip, met.run)


def flee(trip: Trip, side: Side = Side.PARTY) -> None:
    """One side tries to get away, and the other gives chase. If it fails, a pursuit begins: see `run`."""
    met = encounters._present(trip)
    if met.surprised == {side.other}:
        return _escape(trip, side, " unnoticed", ["The other side is surprised"])
    rates = _rates(trip, met)
    if met.outdoors:
        gets_away, working = _evades(trip, met, side, rates)
    else:
        gets_away, working = rates[side] > rates[side.other] and met.surprised != {side}, [_working(rates)]
    if gets_away:
        return _escape(trip, side, "", working)
    trip.change(encounter=replace(met, fleeing=side))
    trip.scene.say(f"{_does(side, 'flee')}, and a pursuit begins.", working, rule=_RULE)
    if not met.outdoors and met.surprised == {side}:
        _close(trip, rates[side.other], [f"{_SUBJECTS[side]} cannot run in the round of surprise"])
    if trip.delve.encounter and trip.delve.encounter.fleeing:
        trip.change(encounter=replace(trip.delve.encounter, surprised=frozenset()))
    return None


def _evades(trip: Trip, met: Encounter, side: Side, rates: dict[Side, int]) -> tuple[bool, list[str]]:
    roles = {side: _encounters.Side.FLEEING, side.other: _encounters.Side.PURSUERS}
    numbers = {Side.PARTY: max(1, len(trip.party.standing)), Side.FOES: sum(each.count for each in met.groups)}
    swift = next((roles[each] for each in Side if rates[each] >= 2 * rates[each.other]), _encounters.Side.NEITHER)
    chance = _encounters.evasion_chance(
        numbers[side],
        numbers[side.other],
        twice_as_fast=swift,
        surprised=roles[side] if met.surprised == {side} else _encounters.Side.NEITHER,
        woods=trip.delve.journey.terrain in encounters._WOODS,
    )
    roll = trip.scene.dice.die(_encounters.CERTAIN)
    return roll <= chance.value, [_working(rates), *map(str, chance.reasons), f"Evades {chance.value}%: rolled {roll}"]


def _pursuit(trip: Trip) -> tuple[Encounter, Side]:
    met = encounters._present(trip)
    if met.fleeing is None:
        raise RuleError("Nobody is being pursued.")
    return met, met.fleeing


def run(trip: Trip) -> None:
    """Play one more round of a pursuit in a dungeon, or one more day of it outdoors."""
    met, side = _pursuit(trip)
    rates = _rates(trip, met)
    if met.outdoors:
        return _run_a_day(trip, met, side, rates)
    if rates[side] > rates[side.other]:
        return _escape(trip, side, "", [_working(rates)])
    _close(trip, rates[side.other] - rates[side], [_working(rates)])
    if met.run + 1 == library().entry(_RULE).figure("running_rounds"):
        _fatigue.tire(trip, State.EXHAUSTED, "The party is exhausted")
    return None


def _close(trip: Trip, feet: int, working: list[str]) -> None:
    """Pass one round of a pursuit, in which the pursuers gain `feet`."""
    met, side = _pursuit(trip)
    met = replace(met, distance=max(0, met.distance - feet), run=met.run + 1)
    gap = f"the gap is {met.distance:,} feet" if met.distance else "the pursuers catch up"
    trip.scene.say(f"After {counted(met.run, 'round')}, {gap}.", working, rule=_RULE)
    trip.change(encounter=replace(met, fleeing=side if met.distance else None, surprised=frozenset()))
    light._burn(trip, 1)


def _run_a_day(trip: Trip, met: Encounter, side: Side, rates: dict[Side, int]) -> None:
    trip.scene.say("The pursuit goes on for a day.", rule=_encounters.EVASION)
    trip._wait(Unit.DAY.rounds)
    travel._eat(trip)
    working = []
    if rates[side.other] > rates[side]:
        chance, roll = library().entry(_encounters.EVASION).figure("catch_up"), trip.scene.dice.die(_encounters.CERTAIN)
        working.append(f"Faster pursuers catch up {chance}%: rolled {roll}")
        if roll <= chance:
            trip.change(encounter=replace(met, fleeing=None))
            return trip.scene.say("The pursuers catch up.", working)
    gets_away, more = _evades(trip, met, side, rates)
    if gets_away:
        return _escape(trip, side, "", [*working, *more])
    return trip.scene.say("The pursuers are still on the trail.", [*working, *more])


def drop_bait(trip: Trip, *, food: bool) -> None:
    """The fleeing party drops food, which may stop beasts, or treasure, which may stop the intelligent."""
    if _pursuit(trip)[1] is not Side.PARTY:
        raise RuleError("The party is not the side that flees.")
    owner = trip._use(Supply.RATION) if food else None
    dropped = f"{owner.name} drops a day's rations" if owner else f"The party drops {'food' if food else 'treasure'}"
    chance, roll = library().entry(_RULE).figure("food_stops" if food else "treasure_stops"), trip.scene.roll("1d6")
    trip.scene.say(
        f"{dropped}, and the monsters {'stop for it' if roll <= chance else 'run on'}.",
        [f"They stop {chance} in 6: rolled {roll}"],
        rule=_RULE,
    )
    if not food:
        trip.scene.say("Take it out of the pile under Loot.")
    if roll <= chance:
        _escape(trip, Side.PARTY, "", [])
