"""A campaign's levels and their rooms: preparing them, and playing through them. Rooms are numbered from 1."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tableside.content import markup
from tableside.rules.delve import _loot, aftermath, encounters, foes
from tableside.rules.delve._typed_loot import read_loot
from tableside.rules.delve.state import MAX_ROOMS, MAX_TEXT, Contents, Loot, Place, Room
from tableside.rules.delve.stocking import roll_room
from tableside.rules.delve.trip import Trip
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.party.character import MAX_NAME, check_range
from tableside.rules.words import counted

MAX_TURNS_BETWEEN = 144


def _keep(trip: Trip, place: Place) -> None:
    trip.plans = replace(trip.plans, places=tuple(place if each.id == place.id else each for each in trip.plans.places))


def _replace_room(trip: Trip, key: str, room: Room) -> None:
    """Store a room, and drop it from the last fight's spoils, since that fight did not win its new contents."""
    trip.rooms[key] = room
    spoils = trip.delve.spoils
    trip.change(spoils=replace(spoils, rooms=tuple(each for each in spoils.rooms if each != key)))


def _rolled(trip: Trip, place: Place) -> Room:
    return roll_room(trip.scene, place.depth, place.table and encounters._table_here(trip))


def stock(trip: Trip, depth: int, rooms: int, name: str = "", table: str = "") -> None:
    """Add a level with so many rolled rooms, and go to it. Its monsters may come from a `table` of the referee's.

    If the party's place is at that depth and has no rooms yet, this takes over from it, with its name and wanderers.
    """
    check_range("The number of rooms", rooms, 0, MAX_ROOMS)
    plans, here = trip.plans, trip.plans.place
    if table:
        encounters._rollable(trip.scene, table)
    takes_over = here == Place() or (rooms and not here.rooms and here.depth == depth)
    base = here if takes_over else Place()
    others = tuple(each for each in plans.places if not (takes_over and each is here))
    name = " ".join(name.split()) or (base.name if base.name != Place().name else f"Level {depth}")
    if same := sum(each.name == name or each.name.startswith(f"{name} (") for each in others):
        name = f"{name[: MAX_NAME - 6]} ({same + 1})"
    place = replace(base, id=plans.last_id + 1, name=name, depth=depth, rooms=rooms, table=table or base.table)
    trip.plans = replace(plans, places=(*others, place), here=place.id, last_id=place.id)
    for number in range(1, rooms + 1):
        trip.rooms[place.key(number)] = _rolled(trip, place)
    trip.scene.say(f"{place.name} is stocked, with {counted(rooms, 'room')}.", rule="basics/stocking")


def go_to(trip: Trip, place: int) -> None:
    """Put the party on the level with this id."""
    trip.plans = replace(trip.plans, here=place)
    if trip.plans.place.id != place:
        raise RuleError("That level has been deleted.")
    trip.scene.say(f"The party is in {trip.plans.place.name}.")


def adjust(trip: Trip, /, **changes: Any) -> None:
    """Change this level's `name` or `depth`, or the `chance`, `every` or `table` of its wanderers."""
    place = replace(trip.plans.place, **changes)
    check_range("The chance of wanderers", place.chance or 0, 0, 6)
    check_range("The turns between checks", 1 if place.every is None else place.every, 1, MAX_TURNS_BETWEEN)
    if changes.get("table"):
        encounters._rollable(trip.scene, place.table)
    _keep(trip, place)
    trip.scene.say(f"{place.name} is changed.")


def delete(trip: Trip) -> None:
    """Remove this level, with its rooms."""
    place = trip.plans.place
    for number in range(1, place.rooms + 1):
        _check_quiet(trip, number)
        trip.rooms[place.key(number)] = None
    others = tuple(each for each in trip.plans.places if each.id != place.id) or (Place(),)
    trip.plans = replace(trip.plans, places=others, here=others[-1].id)
    trip.scene.say(f"{place.name} is deleted.")


def add_room(trip: Trip) -> None:
    """Roll one more room at the end of this level."""
    _keep(trip, place := replace(trip.plans.place, rooms=trip.plans.place.rooms + 1))
    trip.rooms[place.key(place.rooms)] = _rolled(trip, place)
    trip.scene.say(f"Room {place.rooms} is added.")


def _is_busy(trip: Trip, key: str) -> bool:
    met = trip.delve.encounter
    return any(each.room == key for each in trip.delve.engaged) or (met is not None and met.room == key)


def _check_quiet(trip: Trip, number: int) -> None:
    if _is_busy(trip, trip.plans.place.key(number)):
        raise RuleError(f"The party is facing the monsters of room {number}. Finish that first.")


def reroll(trip: Trip, number: int) -> None:
    """Roll one room afresh. Its note stays."""
    place = trip.plans.place
    room = trip.room(place.key(number))
    if room.locked:
        raise RuleError(f"Room {number} is locked. Unlock it first.")
    _check_quiet(trip, number)
    _replace_room(trip, place.key(number), replace(_rolled(trip, place), note=room.note))
    trip.scene.say(f"Room {number} is rolled again.")


def restock(trip: Trip, *, everything: bool = False) -> None:
    """Roll afresh the rooms that the party has cleared out, or `everything`. Locked rooms and all notes stay."""
    place, rolled = trip.plans.place, 0
    for key in map(place.key, range(1, place.rooms + 1)):
        room = trip.find_room(key) or Room()
        cleared = room.past and not room.groups
        if (everything or cleared) and not room.locked and not _is_busy(trip, key):
            fresh = _rolled(trip, place)
            # Treasure that the party left behind is still there.
            kept = Room() if everything else room
            _replace_room(
                trip, key, replace(fresh, note=room.note, treasure=_loot.joined(kept.treasure, fresh.treasure))
            )
            rolled += 1
    if not rolled:
        raise RuleError("Every room is locked." if everything else "The party has cleared no room that is not locked.")
    trip.scene.say(f"{counted(rolled, 'room')} of {place.name} {'is' if rolled == 1 else 'are'} rolled again.")


def lock(trip: Trip, number: int, locked: bool = True) -> None:
    """Lock or unlock a room. A locked room is never rolled again."""
    key = trip.plans.place.key(number)
    trip.rooms[key] = replace(trip.room(key), locked=locked)
    trip.scene.say(f"Room {number} is {'locked' if locked else 'unlocked'}.")


def write(
    trip: Trip,
    number: int,
    *,
    kind: Contents | None = None,
    monsters: str | None = None,
    feature: str | None = None,
    treasure: str | None = None,
    note: str | None = None,
) -> None:
    """Type over parts of a room. `monsters` and `treasure` are lines as the fight and the pile take them, or empty."""
    key, scene = trip.plans.place.key(number), trip.scene
    room = trip.room(key)
    for text in (feature, note):
        check_range("The length of that text", len(text or ""), 0, MAX_TEXT)
    if monsters is not None:
        _check_quiet(trip, number)
        typed = foes._read_typed(scene, monsters) if monsters.strip() else ()
        # Those who are typed as they were keep their hit points.
        known = {(each.name, each.count, each.figures): each for each in room.groups}
        groups = tuple(known.get((e.name, e.count, e.figures)) or foes._with_hit_points(scene, e) for e in typed)
        was_peopled = room.kind is Contents.MONSTER
        room = replace(
            room, groups=groups, kind=Contents.MONSTER if groups else Contents.EMPTY if was_peopled else room.kind
        )
    if treasure is not None:
        loot = read_loot(treasure, scene.dice) if treasure.strip() else Loot()
        # A line has no place for an item's particulars, such as a scroll's spells, so those are kept by its name.
        had = {each.name: each for each in room.treasure.items}
        items = (replace(had[e.name], count=e.count, charges=e.charges) if e.name in had else e for e in loot.items)
        room = replace(room, treasure=replace(loot, items=tuple(items)))
    if feature is not None:
        room = replace(room, feature=markup.escape(feature.strip()))
    _replace_room(trip, key, replace(room, kind=kind or room.kind, note=room.note if note is None else note.strip()))
    scene.say(" ".join((f"Room {number} is changed.", *foes._unknown(scene, room.groups if monsters else ()))))


def meet(trip: Trip, number: int) -> None:
    """Roll surprise, distance and reaction for the monsters of a room."""
    key = trip.plans.place.key(number)
    if any(each.room == key for each in trip.delve.engaged) and aftermath.is_fighting(trip):
        raise RuleError(f"The monsters of room {number} are in the fight already.")
    aftermath._close_decided_fight(trip)
    if not (groups := trip.room(key).groups):
        raise RuleError(f"No monster is left in room {number}.")
    encounters._meet_groups(trip, groups, key)


def fight(trip: Trip, number: int) -> None:
    """Start the fight with a room's monsters, first rolling the encounter as `meet` does if that has not been done."""
    key, met = trip.plans.place.key(number), trip.delve.encounter
    if met is None or met.room != key:
        meet(trip, number)
    encounters.fight(trip)


def take_treasure(trip: Trip, number: int, *, override: bool = False) -> None:
    """Put a room's treasure in the pile. While monsters guard it, that needs `override`."""
    key = trip.plans.place.key(number)
    aftermath._close_decided_fight(trip)
    room = trip.room(key)
    if not room.treasure:
        raise RuleError(f"No treasure is left in room {number}.")
    if room.groups and not override:
        raise _OverridableError(f"The treasure of room {number} is guarded by {foes.described(room.groups)}.")
    aftermath._empty_room(trip, key)
