"""The parts of the delve's page that its tabs choose between."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from markupsafe import Markup

from tableside.render.delve import line_of, tables_of
from tableside.render.engine import render
from tableside.rules._armour import Scale, scale_of
from tableside.rules.basics._movement import lost_chance
from tableside.rules.delve import _loot, exploring, foes, hiring, marching, town, travel, turns
from tableside.rules.delve.state import Contents, Group, Loot, Place, Room
from tableside.rules.delve.trip import Trip
from tableside.rules.in_force import RuleError
from tableside.rules.party import _load, _supplies, advancement
from tableside.rules.words import decimal, mixed

T = TypeVar("T")
_ROOMS_A_BLOCK = 20
_WORDS = {"decimal": decimal, "mixed": mixed, "loot": _loot}


@dataclass(frozen=True)
class Page:
    """The state that the delve's tabs are drawn from.

    `danger` is the estimate of a fight `against` some monsters. `drawn` changes when a field must be reset.
    """

    trip: Trip
    tab: str
    opened: str
    against: tuple[Group, ...]
    danger: Markup
    drawn: int

    def danger_for(self, groups: Sequence[Group]) -> Markup:
        return self.danger if tuple(groups) == self.against else Markup()


class Tabs:
    """Draws a tab as blocks, each for a pane. It keeps what it drew, so that a turn redraws only what it changed."""

    def __init__(self) -> None:
        self._kept: dict[object, tuple[object, Any]] = {}

    def _keep(self, name: object, needs: object, make: Callable[[], T]) -> T:
        if name not in self._kept or self._kept[name][0] != needs:
            self._kept[name] = needs, make()
        made: T = self._kept[name][1]
        return made

    def _march(self, trip: Trip) -> marching.March:
        needs = trip.party, trip.pile, trip.delve.mules, trip.delve.laden, trip.scene.rules, trip.scene.entries
        return self._keep("march", needs, lambda: marching.march(trip))

    def pace(self, trip: Trip) -> int | None:
        return self._march(trip).pace

    def blocks(self, page: Page) -> list[Markup]:
        if page.tab == "rooms":
            return self._rooms(page)
        trip, delve, march = page.trip, page.trip.delve, self._march(page.trip)
        draw, needs = {
            "explore": (_explore, trip.plans.place),
            "loot": (_pile, trip.pile),
            "saved": (_saved, (trip.plans.saved, page.against, page.danger)),
            "travel": (_travel, (delve.journey, trip.pile)),
            "town": (_town, (trip.pile, delve.terms, delve.ill_will, delve.began, trip.clock, delve.log[:1])),
        }[page.tab]
        common = march, trip.party, delve.mules, delve.laden, trip.scene.rules, trip.scene.entries, page.drawn
        return [self._keep(page.tab, (needs, common), lambda: draw(page, march))]

    def _rooms(self, page: Page) -> list[Markup]:
        trip, place = page.trip, page.trip.plans.place
        needs, scale = (trip.plans, page.drawn), scale_of(trip.scene.rules)
        blocks = [self._keep("level", needs, lambda: render("delve/level.html", plans=trip.plans, drawn=page.drawn))]
        for first in range(1, place.rooms + 1, _ROOMS_A_BLOCK):
            numbers = range(first, min(first + _ROOMS_A_BLOCK, place.rooms + 1))
            rooms = {place.key(each): trip.find_room(place.key(each)) or Room() for each in numbers}
            opened = (
                (page.opened, page.danger_for(rooms[page.opened].groups)) if page.opened in rooms else ("", Markup())
            )
            blocks.append(self._keep(first, (rooms, opened, scale), lambda: _block(rooms, *opened, scale)))  # noqa: B023
        return [*blocks, self._keep("foot", place, lambda: render("delve/level_tools.html", place=place))]


def _block(rooms: dict[str, Room], opened: str, danger: Markup, scale: Scale) -> Markup:
    return render(
        "delve/rooms.html",
        rooms=rooms,
        opened=opened,
        danger=danger,
        kinds={each.value: each.capitalize() for each in Contents},
        line_of=line_of,
        scale=scale,
        typed=_typed,
        **_WORDS,
    )


def _typed(loot: Loot) -> str:
    """Write loot as it would be typed."""
    coins = (f"{number} {kind}" for kind, number in loot.coins)
    valuables = (f"{each.count} {each.name} worth {decimal(each.worth).replace(',', '')} gp" for each in loot.valuables)
    items = (f"{e.count} {e.name}" + f" {e.charges} charges" * (e.charges is not None) for e in loot.items)
    return ", ".join((*coins, *valuables, *items))


def _explore(page: Page, march: marching.March) -> Markup:
    trip = page.trip
    chance, every = turns.wandering(Place())
    return render(
        "delve/explore.html",
        march=march,
        tasks=list(exploring.Task),
        chances_of=exploring.chances_of,
        mules=trip.delve.mules,
        laden=trip.delve.laden,
        by_armour=_load.by_armour(trip.scene.rules),
        place=trip.plans.place,
        usual={"chance": chance, "every": every},
        tables=tables_of(trip.scene.entries),
        drawn=page.drawn,
    )


def _pile(page: Page, march: marching.March) -> Markup:
    trip = page.trip
    return render(
        "delve/loot.html", pile=trip.pile, march=march, takers=trip.party.standing, drawn=page.drawn, **_WORDS
    )


def _saved(page: Page, _march: marching.March) -> Markup:
    scale = scale_of(page.trip.scene.rules)
    return render("delve/saved.html", saved=page.trip.plans.saved, page=page, described=foes.described, scale=scale)


def _travel(page: Page, march: marching.March) -> Markup:
    trip, journey = page.trip, page.trip.delve.journey
    return render(
        "delve/travel.html",
        journey=journey,
        terrains=travel.terrains(),
        pace=march.pace,
        ahead=travel.day_ahead(trip),
        lost=0 if journey.road or journey.guided else lost_chance(journey.terrain).value,
        encounter=travel._encounter_chance(journey.terrain),
        to_rest=travel.days_to_rest(trip),
        food=trip._stock(_supplies.Supply.RATION),
        eaters=len(trip.party.standing),
        drawn=page.drawn,
        **_WORDS,
    )


def _town(page: Page, _march: marching.March) -> Markup:
    trip = page.trip
    try:
        reckoning = town.reckon(trip)
    except RuleError:
        reckoning = None
    present = trip.party.standing
    just_home = [each for each in trip.delve.log[:1] if each.rule == town._RULE]
    return render(
        "delve/town.html",
        scale=scale_of(trip.scene.rules),
        trip=trip,
        working=just_home[0].working if just_home else reckoning.working if reckoning else (),
        paid={each.character.id: each for each in reckoning.payments} if reckoning else {},
        terms={each.id: town.terms_of(trip, each) for each in present},
        risen=[each for each in present if advancement.level_gains(each)],
        wares={name: f"{name}, {price} gp" for name, price in town.for_sale().items()},
        employers={
            c.id: "{}, {} of {}".format(c.name, *hiring.retainers(trip, c)) for c in present if not c.is_retainer
        },
        drawn=page.drawn,
        **_WORDS,
    )
