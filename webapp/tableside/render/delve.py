"""The top of the delve's page: the turn, what is running out, and the encounter."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from tableside.content.library import MY, Library
from tableside.content.tables import Table
from tableside.render.engine import render
from tableside.render.fight_roster import left_of
from tableside.rules._armour import scale_of
from tableside.rules.becmi.clock import time_left
from tableside.rules.delve import _fatigue, aftermath, encounters, foes, light, turns
from tableside.rules.delve.state import Group
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import rounds
from tableside.rules.fight.combatant import Side
from tableside.rules.fight.conditions import _FATIGUES, State
from tableside.rules.fight.state import Ask, Line
from tableside.rules.party import _supplies
from tableside.rules.words import capital, counted, listed

if TYPE_CHECKING:
    from tableside.render.delve_tabs import Page

TABS = {"explore": "Explore", "loot": "Loot", "rooms": "Rooms", "saved": "Saved", "travel": "Travel", "town": "Town"}
_MOST_TIMERS = 30


def head_html(trip: Trip, step: str) -> Markup:
    lights = light.shining(trip)
    return render(
        "delve/head.html",
        met=trip.delve.encounter,
        step=step,
        light=lights[0] if lights else None,
        sight="" if lights else light._who_sees(trip),
        latest=trip.delve.log[0].text if trip.delve.log else "",
    )


def _turn_timers(trip: Trip) -> Iterator[tuple[str, bool]]:
    """When the next rest and the next check fall due, each with whether it is urgent."""
    rest, (chance, every) = _fatigue.turns_to_rest(trip), turns.wandering(trip.plans.place)
    yield f"Rest after {counted(rest, 'more turn')}" if rest > 0 else "Rest overdue" if rest else "Rest due", rest <= 0
    until_check = counted(max(1, every - trip.delve.since_check), "turn")
    yield f"Next check in {until_check}" if chance else "No checks for wanderers", False


def _timers(trip: Trip) -> Iterator[tuple[str, bool]]:
    """The lights, spells, conditions and supplies that are running out, each with whether it is urgent."""
    for each in light.shining(trip)[1:]:
        if "spell" not in each.name:
            yield f"Another {str(each).lower()}", False
    for kept in trip.delve.lights:
        if kept.left:
            yield f"Unlit {kept.kind}, {counted(light._turns(kept.left), 'turn')}", False
    held: dict[tuple[str, str, bool], list[str]] = defaultdict(list)
    for who in trip.scene.side(Side.PARTY):
        for one in () if who.dead else who.conditions:
            if one.until is not None or one.state in (*_FATIGUES, State.POISONED):
                held[capital(one.label), left_of(one, trip.clock), one.state is not State.SPELL].append(who.name)
    for (label, left, urgent), names in held.items():
        everyone = len(names) == len(trip.party.standing) > 1
        yield f"{label}{f', {left}' * bool(left)}: {'everyone' if everyone else listed(names, 3)}", urgent
    for supply in _supplies.Supply:
        if stock := trip._stock(supply):
            yield supply.counted(stock), False


@lru_cache(maxsize=1)
def tables_of(library: Library) -> dict[str, dict[str, str]]:
    """The titles of the tables that an encounter can be rolled on, by heading and id."""
    ours = {"Dungeon": "basics/dungeon-encounters", "Wilderness": "basics/wilderness-encounters"}
    found = {"Your own": {each.id: each.title for each in library._outlines(Table, pack=MY.id) if each.dice}}
    for heading, index in ours.items():
        prefix = "Level " * (heading == "Dungeon")
        found[heading] = {row.then[0].table: prefix + row.key for row in library.table(index).rows}
    return {heading: titles for heading, titles in found.items() if titles}


def line_of(groups: Sequence[Group]) -> str:
    """Write groups of monsters as they would be typed. Empty if any are adventurers, who cannot be typed."""
    typed = (f"{each.count} {each.name} {each.figures.replace(',', '')}".strip() for each in groups)
    return "" if any(each.adventurer for each in groups) else ", ".join(typed)


def now_html(page: Page, step: str, pace: int | None) -> Markup:
    """The buttons under Next turn, what is running out, and whatever waits for the referee."""
    trip, scene, met = page.trip, page.trip.scene, page.trip.delve.encounter
    timers = [*(() if page.tab == "travel" else _turn_timers(trip)), *_timers(trip)]
    on_field = bool(scene.side(Side.FOES))
    return render(
        "delve/now.html",
        trip=trip,
        outdoors=page.tab == "travel",
        pace=pace,
        burning=bool(light._burning(trip)),
        spells=[(who, scene.entries.entry(spell)) for who, spell in light.ready_spells(trip)][:_MOST_TIMERS],
        timers=timers[:_MOST_TIMERS],
        more=len(timers) - _MOST_TIMERS,
        is_new=not trip.party and not trip.delve.log,
        on_field=on_field,
        fighting=aftermath.is_fighting(trip),
        offer=aftermath.offer(trip) if not on_field or rounds.beaten(scene) else None,
        questions=sum(each.ask is not Ask.REMINDER for each in scene.prompts.values()),
        encounter=_encounter_html(page, step) if met else Markup(),
    )


def _encounter_html(page: Page, step: str) -> Markup:
    trip, met = page.trip, encounters._present(page.trip)
    scale = scale_of(trip.scene.rules)
    return render(
        "delve/encounter.html",
        met=met,
        step=step,
        drawn=page.drawn,
        ago=time_left(trip.clock - met.since) if trip.clock > met.since and not met.fleeing else "",
        title=foes.described(met.groups),
        line=scale.text(line_of(met.groups)),
        scale=scale,
        reaction=encounters.reaction_of(met),
        speakers={each.id: each.name for each in trip.party.standing},
        tables=tables_of(trip.scene.entries),
        danger=page.danger_for(met.groups),
    )


@lru_cache(maxsize=len(TABS))
def tabs_html(tab: str) -> Markup:
    return render("delve/tabs.html", tabs=TABS, tab=tab)


@lru_cache(maxsize=32)
def _logged(line: Line) -> Markup:
    return render("delve/logged.html", line=line)


def log_html(log: Sequence[Line]) -> Markup:
    return render("delve/log.html", lines=list(map(_logged, log)))
