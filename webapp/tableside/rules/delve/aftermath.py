"""What a fight leaves: the time that it took, the monsters that are still in their rooms, and the spoils."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor

from tableside.rules.basics import treasure
from tableside.rules.becmi.clock import Unit
from tableside.rules.delve import _fatigue, _loot, foes, light, pile
from tableside.rules.delve.state import Engaged, Group, Loot, Spoils
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import awards, bestiary, rounds
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import State
from tableside.rules.fight.state import Fight
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.party.character import MAX_XP, Item, check_range
from tableside.rules.words import decimal
from tableside.rules.working import Reason, Worked

_KEPT_PAST = 10
_TAKEN = "Taken: "


@dataclass(frozen=True)
class Offer:
    """Which spoils there are to take: what the monsters `carried`, their `lair`'s hoard, and a `room`'s treasure."""

    carried: bool = False
    lair: bool = False
    room: bool = False

    def __bool__(self) -> bool:
        return self.carried or self.lair or self.room


def is_fighting(trip: Trip) -> bool:
    """Whether a fight has begun, and neither side is beaten."""
    fight = trip.scene.fight
    begun = fight.steps or fight.round > 1 or trip.delve.engaged
    return bool(begun and trip.scene.side(Side.FOES)) and not rounds.beaten(trip.scene)


def _is_gone(foe: Combatant | None) -> bool:
    return foe is None or awards._overcome(foe) or not foe.standing or State.BROKEN in foe.states


def _has_own_treasure(trip: Trip, engaged: Engaged) -> bool:
    """Whether a group's room has, or had, treasure that takes the place of any that would be rolled for the group."""
    room = trip.find_room(engaged.room) if engaged.room else None
    return room is not None and (
        bool(room.treasure) or engaged.group.adventurer or any(e.startswith(_TAKEN) for e in room.past)
    )


def _spoils_of(trip: Trip, fight: Fight) -> Spoils:
    """Work out a fight's spoils: the rooms cleared, and the other monsters overcome. A beaten party has none."""
    ours = fight.side(Side.PARTY)
    if ours and not any(each.standing for each in ours):
        return Spoils()
    present = {each.id: each for each in fight.side(Side.FOES) if not each.is_character}
    engaged = {who: each for each in trip.delve.engaged for who in each.ids}
    held = {each.room for who, each in engaged.items() if not _is_gone(present.get(who))}
    rooms = tuple(dict.fromkeys(each.room for each in trip.delve.engaged if each.room and each.room not in held))
    beaten: Counter[Group] = Counter()
    items: list[Item] = []
    for each in filter(awards._overcome, present.values()):
        if each.id not in engaged:
            kind = bestiary.find_kind(each.statistics.name, trip.scene.entries)
            routine = kind.routine if kind and kind.monster.id == each.statistics.entry else 0
            is_adventurer = each.statistics.thac0 is not None
            beaten[Group(each.statistics.name, 1, each.statistics.entry, routine, adventurer=is_adventurer)] += 1
        elif not _has_own_treasure(trip, engaged[each.id]):
            beaten[replace(engaged[each.id].group, count=1, hit_points=(), items=())] += 1
        items += engaged[each.id].group.items if each.id in engaged else ()
    return Spoils(tuple(replace(group, count=count) for group, count in beaten.items()), rooms, tuple(items))


def _spoils(trip: Trip) -> Spoils:
    return _spoils_of(trip, trip.scene.frozen()) if trip.scene.side(Side.FOES) else trip.delve.spoils


def _won_rooms(trip: Trip, spoils: Spoils) -> list[str]:
    return [key for key in spoils.rooms if (room := trip.find_room(key)) and room.treasure]


def offer(trip: Trip) -> Offer:
    """Which spoils can be taken: the present fight's if its monsters are still on the field, or else the last's."""
    spoils = _spoils(trip)
    monsters = [monster for each in spoils.groups if (monster := foes._monster(trip.scene, each))]
    return Offer(
        any(map(treasure._carried, monsters)) or any(each.adventurer for each in spoils.groups) or bool(spoils.items),
        any(treasure._kept(each) or each.figures.get("extra_gp") for each in monsters),
        bool(_won_rooms(trip, spoils)),
    )


def _settle(trip: Trip, fight: Fight) -> None:
    """Follow up a fight that has just ended. `fight` is as it stood before its monsters left the field."""
    trip.change(spoils=_spoils_of(trip, fight))
    present = {each.id: each for each in fight.combatants}
    for key in dict.fromkeys(each.room for each in trip.delve.engaged):
        if key and trip.find_room(key):
            _remember(trip, key, present)
    trip.change(engaged=())
    if trip.delve.began is not None:
        _lose_deserters(trip, fight)
    trip.scene.prompts = {key: each for key, each in trip.scene.prompts.items() if each.why != light._NO_LIGHT}
    fought = fight.round > 1 or fight.steps or any(each.wounds or _is_gone(each) for each in fight.side(Side.FOES))
    if fought and trip.delve.began is not None:
        _round_up(trip, fight.round - 1)


def _lose_deserters(trip: Trip, fight: Fight) -> None:
    """Mark the retainers who fled as away, since shares are given in town, long after the fight's record is gone."""
    for each in map(trip.party.character, awards._deserters(fight)):
        if not each.away:
            trip._put(replace(each, away=True))
            trip.scene.say(f"{each.name} fled, and has no share in town unless you untick Away today on their sheet.")


def _remember(trip: Trip, key: str, present: dict[str, Combatant]) -> None:
    """Update a room after its fight.

    Monsters still standing stay there with their wounds, and the rest join its `past`.
    """
    stay: list[Group] = []
    fates: dict[str, list[Group]] = {}
    for each in (each for each in trip.delve.engaged if each.room == key):
        if left := [present[who] for who in each.ids if not _is_gone(present.get(who))]:
            stay.append(
                replace(each.group, count=len(left), hit_points=tuple(filter(None, (e.hit_points for e in left))))
            )
        for foe in map(present.get, each.ids):
            if _is_gone(foe):
                fate = "Killed" if foe and foe.dead else "Overcome" if foe and awards._overcome(foe) else "Gone"
                fates.setdefault(fate, []).append(replace(each.group, count=1))
    room = trip.room(key)
    past = (*room.past, *(f"{fate}: {foes.described(groups)}" for fate, groups in fates.items()))
    trip.rooms[key] = replace(room, groups=tuple(stay), past=past[-_KEPT_PAST:])


def _round_up(trip: Trip, played: int = 0) -> None:
    """Pass the rest of the turn in which `played` rounds have just gone by. An encounter takes at least one turn."""
    trip._set_out()
    turn = Unit.TURN.rounds
    into = (trip.clock - (trip.delve.began or 0)) % turn
    turns = max(1, light._turns(played))
    trip.scene.say(f"That took turn {trip.delve.turn + turns:,}.", rule="basics/encounters")
    if into or not played:
        light._burn(trip, turn - into)
    _fatigue.count_turns(trip, turns)
    trip.change(noisy=False)


def finish_fight(trip: Trip, *, routed: bool = False, monsters: Fraction | None = None, gold: int = 0) -> None:
    """End the fight, and keep the monsters' experience for town.

    With `routed`, those who were driven off count. `monsters` overrides what they are worth, and `gold` joins the pile.
    The fight's card offers their worth without the routed, so that figure in `monsters` overrides nothing.
    """
    scene = trip.scene
    if not scene.side(Side.FOES):
        raise RuleError("No fight is going on.")
    fight, worth = scene.frozen(), awards.monsters_worth(scene, routed=routed)
    if monsters is not None and monsters != awards.monsters_worth(scene).value:
        check_range("The monsters' experience", floor(monsters), 0, MAX_XP)
        worth = Worked(monsters, (Reason("As entered"),))
    if gold:
        pile._gain(trip, Loot((("gp", gold),)))
    awards.end_fight(scene)
    if worth.value:
        trip.pile = replace(trip.pile, xp=trip.pile.xp + worth.value)
        scene.say(f"Its {decimal(worth.value)} XP are kept for town.", worth.reasons, rule="basics/awarding-xp")
    _lose_deserters(trip, fight)
    _settle(trip, fight)


def _leave_fight(trip: Trip, *, override: bool) -> None:
    """Before the party goes on: end a fight that is decided. One that is not needs `override`, and is broken off."""
    fighting = is_fighting(trip)
    if fighting and not override:
        raise _OverridableError("A fight is still going on. Finish it on the Fight page first, or break it off.")
    if fighting or (trip.scene.side(Side.FOES) and rounds.beaten(trip.scene)):
        finish_fight(trip)
    elif trip.delve.engaged:
        _settle(trip, trip.scene.frozen())


def _close_decided_fight(trip: Trip) -> None:
    """End a fight that is decided, as `_leave_fight` does, but leave alone one that is still going on."""
    if not is_fighting(trip):
        _leave_fight(trip, override=False)


def take_spoils(
    trip: Trip, *, lair: bool = False, routed: bool = False, monsters: Fraction | None = None, gold: int = 0
) -> None:
    """Put a fight's treasure in the pile, and end it as `finish_fight` does if it has not been ended.

    That is what the beaten carried and what lies in their room. With `lair`, it is their hoard as well.
    """
    spoils, scene = _spoils(trip), trip.scene
    if not offer(trip):
        raise RuleError("There are no spoils to take. Type any other loot under Loot.")
    hoards = foes._hoards(scene, spoils.groups, lair=lair)
    carried = _loot.gathered(items=spoils.items)
    loot = _loot.joined(*map(_loot.of_hoard, hoards), carried)
    # Deeper steps would name the magic items.
    working = [str(step) for each in hoards for step in each.steps if step.depth == 0]
    if loot:
        pile._gain(trip, loot, "", working)
    found = _won_rooms(trip, spoils)
    if not loot and not found:
        scene.say("The dice give no treasure.", working)
    for key in found:
        _empty_room(trip, key)
    if scene.side(Side.FOES):
        finish_fight(trip, routed=routed, monsters=monsters, gold=gold)
    trip.change(spoils=Spoils())


def _empty_room(trip: Trip, key: str) -> None:
    room = trip.room(key)
    taken = pile._gain(trip, room.treasure, f" from room {key.partition('-')[2]}")
    past = (*room.past, _TAKEN + _loot.written(taken))
    trip.rooms[key] = replace(room, treasure=Loot(), past=past[-_KEPT_PAST:])
