"""Torches, lanterns and light spells, and who can see without them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tableside.content.library import library
from tableside.rules.becmi.clock import Unit
from tableside.rules.delve.state import Lamp, Light
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import _spells, harm, magic
from tableside.rules.fight.conditions import State
from tableside.rules.in_force import RuleError
from tableside.rules.party import casting
from tableside.rules.party._supplies import Supply
from tableside.rules.party.character import Character, check_range
from tableside.rules.words import counted, listed

_RULE = "basics/light"
_NO_LIGHT = "The party has no light. If it is dark here, make those with no infravision blind."
_MOST_LIGHTS = 50


@dataclass(frozen=True)
class Shining:
    """A light that is burning. `turns` is what it has left, rounded up; None for one with no end."""

    name: str
    bearer: str
    turns: int | None

    def __str__(self) -> str:
        return self.name if self.turns is None else f"{self.name}, {counted(self.turns, 'turn')}"


def _turns(rounds: int) -> int:
    return -(-rounds // Unit.TURN.rounds)


def _burning(trip: Trip) -> list[Light]:
    return [each for each in trip.delve.lights if each.until > trip.clock]


def shining(trip: Trip) -> list[Shining]:
    """Every flame and light spell, with the one that will last longest first."""
    found = [Shining(each.kind.capitalize(), each.bearer, _turns(each.until - trip.clock)) for each in _burning(trip)]
    spells = {library().entry(each).title for each in _spells.lights()}
    for caster in trip.scene:
        for each in caster.conditions:
            if each.state is State.SPELL and each.name.title() in spells:
                turns = None if each.until is None else _turns(each.until - trip.clock)
                found.append(Shining(each.name.title() + " spell", caster.name, turns))
    return sorted(found, key=lambda each: (each.turns is not None, -(each.turns or 0)))


def sees_in_the_dark(trip: Trip) -> list[Character]:
    """Those who have infravision, by race or by the spell."""
    races, spell = library().entry("basics/infravision").listed("races"), library().entry("odnd/infravision-spell")
    enchanted = {each.id for each in trip.scene if any(held.name == spell.title for held in each.conditions)}
    return [each for each in trip.party.standing if each.race in races or each.id in enchanted]


def _who_sees(trip: Trip) -> str:
    """A sentence that says who can see in the dark. Empty with no party."""
    sighted = [each.name for each in sees_in_the_dark(trip)]
    if not sighted:
        return "Nobody can see." if trip.party.standing else ""
    return (
        "Everyone can still see." if len(sighted) == len(trip.party.standing) else f"Only {listed(sighted, 6)} can see."
    )


def light(trip: Trip, kind: Lamp = Lamp.TORCH) -> None:
    """Relight a torch or lantern that was put out, or else light a new one.

    A new one uses up a torch or a flask of oil, if anyone has one.
    """
    trip._set_out()
    kept = [each for each in trip.delve.lights if each.left or each.until > trip.clock]
    check_range("The number of lights", len(kept) + 1, 1, _MOST_LIGHTS)
    if doused := next((each for each in kept if each.left and each.kind is kind), None):
        kept.remove(doused)
        lit = Light(kind, trip.clock + doused.left, doused.bearer)
        text = f"The {kind} is lit again, with {counted(_turns(doused.left), 'turn')} left."
    else:
        bearer, taken = _fuel(trip, kind)
        lit = Light(kind, trip.clock + library().entry(_RULE).figure(f"{kind}_turns") * Unit.TURN.rounds, bearer)
        text = f"{f'{bearer} lights a {kind}' if bearer else f'A {kind} is lit'}. {taken}".strip()
    trip.change(lights=(*kept, lit))
    trip.scene.say(text, rule=_RULE)


def _fuel(trip: Trip, kind: Lamp) -> tuple[str, str]:
    """Use up a torch or a flask of oil. Returns the name of the light's bearer, and a sentence about the supply."""
    supply = Supply.TORCH if kind is Lamp.TORCH else Supply.OIL
    has_lantern = (c for c in trip.party.standing if any("lantern" in each.name.lower() for each in c.gear.items))
    bearer = next(has_lantern, None) if kind is Lamp.LANTERN else None
    owner = trip._use(supply, bearer.id if bearer else "")
    name = bearer.name if bearer else owner.name if owner and owner.id else ""
    if owner:
        return name, f"The party has {supply.counted(trip._stock(supply))} left."
    return name, f"No sheet lists a {supply}, so none is taken." * bool(trip.party.standing)


def put_out(trip: Trip) -> None:
    """Put out every flame. Each keeps the time that it has left."""
    if not (flames := _burning(trip)):
        raise RuleError("No torch or lantern is burning.")
    doused = [replace(each, until=trip.clock, left=each.until - trip.clock) for each in flames]
    trip.change(lights=(*(each for each in trip.delve.lights if each.left), *doused))
    trip.scene.say(f"The {flames[0].kind} is put out." if len(flames) == 1 else "The lights are put out.", rule=_RULE)


def ready_spells(trip: Trip) -> list[tuple[Character, str]]:
    """Each caster with the id of a light spell that they have memorised."""
    return [
        (each, spell)
        for each in trip.party.standing
        for spell in _spells.lights()
        if any(held.spell == spell and not held.cast for held in each.spellbook.memorised)
    ]


def cast(trip: Trip, who: str, spell: str) -> None:
    """Cast one of `ready_spells`."""
    trip._set_out()
    entry = trip.scene.entries.spell(spell)
    trip._put(casting.cast(trip.party.character(who), entry).value)
    rounds = magic._start(trip.scene, who, entry)
    trip.scene.say(f"{trip.scene[who].name} casts {entry.title}{harm.lasting(rounds)}.", rule=entry.id)


def _burn(trip: Trip, rounds: int) -> None:
    """Let time pass, and say what it does to the light."""
    flames, was_lit = _burning(trip), bool(shining(trip))
    trip._wait(rounds)
    trip.change(lights=tuple(each for each in trip.delve.lights if each.left or each.until > trip.clock))
    if spent := list(dict.fromkeys(each.kind for each in flames if each.until <= trip.clock)):
        trip.scene.say(f"The {listed(spent)} {'goes' if len(spent) == 1 else 'go'} out.")
    lights = shining(trip)
    if lights and lights[0].turns == 1:
        trip.scene.say(f"The {lights[0].name.lower()} is on its last turn.")
    elif was_lit and not lights:
        trip.scene.say(f"It is dark. {_who_sees(trip)}".strip())
