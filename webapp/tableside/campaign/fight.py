"""The fight of each campaign, with its clock and its log.

Every action is a `Turn`, saved as an item of its own. A turn holds what is needed to reverse it, and only for the
combatants that it changed: their state before the action or, once it has been undone, their state after.

The site's Undo is `history.undo`, which covers the whole campaign. `undo` and `redo` here are for programs: they swap
one turn, keep what has been done to the party since, and leave the journal as it is.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Concatenate, ParamSpec

from tableside.campaign import _chronicle, history
from tableside.campaign.codec import from_data, to_data
from tableside.campaign.party import PARTY, _put
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.rules.fight.combatant import Combatant, Statistics
from tableside.rules.fight.party import _wielding, with_party
from tableside.rules.fight.referee import Outcome, Referee
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Fight, Line, Topic
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import MAX_GOLD, MAX_HIT_POINTS, MAX_XP, Character, Party

P = ParamSpec("P")
KEPT_TURNS = 1_000
# One action among hundreds of combatants saves as much as a whole small fight does, so size is bounded too.
KEPT_CHARACTERS = 2_000_000
ALWAYS_KEPT_TURNS = 10
_REMEMBERED = 5_000


@dataclass(frozen=True)
class Saved:
    """The fight as it is stored, without the party, which has its own record.

    Turns `first` to `done` are in effect. Those after, up to `last`, have been undone.
    """

    fight: Fight = field(default_factory=Fight)
    first: int = 1
    done: int = 0
    last: int = 0


@dataclass(frozen=True)
class SheetChange:
    """What a turn did to a character: only their hit points, or else the whole sheet `before` and `after`."""

    id: str
    hit_points: int = 0
    before: Character | None = None
    after: Character | None = None


@dataclass(frozen=True)
class Turn:
    """One action of a fight: its lines in the log, and what is needed to undo or redo it.

    `number` is the fight's, and `round` is 0 outside a round. `other` is the fight that undoing or redoing leads to,
    with only the combatants that differ. `absent` has the ids of the combatants that doing so removes.
    """

    number: int
    round: int
    lines: tuple[Line, ...]
    other: Fight
    absent: tuple[str, ...] = ()
    sheets: tuple[SheetChange, ...] = ()


# Combatants and statistics are immutable, and an action changes few, so their stored forms are kept by identity.
_stored: dict[int, tuple[object, Any]] = {}
_COMBATANT_FIELDS = [(each.name, each.default) for each in fields(Combatant) if each.name != "statistics"]


def _stored_form(value: Combatant | Statistics) -> Any:
    if id(value) not in _stored:
        if len(_stored) > _REMEMBERED:
            _stored.clear()
        if isinstance(value, Statistics):
            data = to_data(value)
        else:
            data = {key: to_data(item) for key, usual in _COMBATANT_FIELDS if (item := getattr(value, key)) != usual}
        _stored[id(value)] = value, data
    return _stored[id(value)][1]


def _dump_fight(fight: Fight) -> Any:
    """Return a fight's stored form.

    Each combatant is a pair: an index into a shared list of statistics, and its fields.
    """
    places: dict[int, int] = {}
    shared: list[Statistics] = []
    combatants = []
    for each in fight.combatants:
        if id(each.statistics) not in places:
            if each.statistics not in shared:
                shared.append(each.statistics)
            places[id(each.statistics)] = shared.index(each.statistics)
        combatants.append([places[id(each.statistics)], _stored_form(each)])
    head = to_data(replace(fight, combatants=(), party=Party()))
    return {**head, "statistics": list(map(_stored_form, shared)), "combatants": combatants}


def _load_fight(data: Any) -> Fight:
    shared = from_data(tuple[Statistics, ...], data["statistics"])
    combatants = tuple(
        from_data(Combatant, {**own, "statistics": {"name": ""}}).but(statistics=shared[place])
        for place, own in data["combatants"]
    )
    head: Fight = from_data(Fight, {key: data[key] for key in data.keys() - {"statistics", "combatants"}})
    return replace(head, combatants=combatants)


def _dump_saved(saved: Saved) -> Any:
    return {"fight": _dump_fight(saved.fight), "first": saved.first, "done": saved.done, "last": saved.last}


def _load_saved(data: Any) -> Saved:
    return Saved(_load_fight(data["fight"]), *(from_data(int, data[key]) for key in ("first", "done", "last")))


def _dump_turn(turn: Turn | None) -> Any:
    return turn and {**to_data(replace(turn, other=Fight())), "other": _dump_fight(turn.other)}


def _load_turn(data: Any) -> Turn:
    turn: Turn = from_data(Turn, {**data, "other": {}})
    return replace(turn, other=_load_fight(data["other"]))


# Version 2 adds the calendar's `epoch`, the conditions of those `away`, `keeps_order` and the condition "other".
# Version 3 adds the conditions of surprise and fatigue. Version 4 adds effects and defences, with their conditions.
_MIGRATIONS = dict.fromkeys((1, 2, 3), lambda data: data)
FIGHT = Record[Saved](
    "fight", "the fight", 4, Saved, _load_saved, _dump_saved, _MIGRATIONS, per_campaign=True, undoable=True
)
# A turn holds whole sheets too. Its version 3 goes with the party's, and each later one with the party's of that
# number and the fight's of one less.
TURNS = Record[Turn | None](
    "fight-turn",
    "a turn of the fight",
    5,
    lambda: None,
    _load_turn,
    _dump_turn,
    {**_MIGRATIONS, 4: lambda data: data},
    per_campaign=True,
    undoable=True,
)


def _item(number: int) -> str:
    return f"{number:09}"


def current_fight(store: Store) -> Fight:
    return with_party(store.get(FIGHT).fight, store.get(PARTY))


def game_time(store: Store) -> int:
    """The campaign's day and time, as `Fight.moment` gives it."""
    return store.get(FIGHT).fight.moment


def _has_last_blow(store: Store, who: str) -> bool:
    """Whether a character has fallen in a tied round, and has yet to strike back."""
    return any(each.id == who and each.last_blow for each in store.get(FIGHT).fight.combatants)


def _has_drawn(combatant: Combatant) -> bool:
    """Whether a character has a change of weapon that only the fight records, and not their sheet.

    Version 1 stored such a change in the fight alone, and a migration cannot reach the party.
    """
    return combatant.is_character and combatant.using > 0 and not combatant.keeps_order


def _with_drawn_weapons(store: Store, party: Party) -> Party:
    if any(map(_has_drawn, store.get(FIGHT).fight.combatants)):
        for each in current_fight(store).combatants:
            if _has_drawn(each) and each.arms:
                party = party.with_character(_wielding(party.character(each.id), each.arms))
    return party


def _forget_drawn_weapons(store: Store) -> None:
    """Clear the changes of weapon that `_has_drawn` finds. Call it once the party has been saved with them."""
    saved = store.get(FIGHT)
    if any(map(_has_drawn, saved.fight.combatants)):
        combatants = tuple(each.but(using=0) if _has_drawn(each) else each for each in saved.fight.combatants)
        store.put(FIGHT, replace(saved, fight=replace(saved.fight, combatants=combatants)))


def play(
    store: Store,
    referee: Referee,
    action: Callable[Concatenate[Scene, P], object],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Outcome:
    """Play an action on the saved fight, and save what comes of it as one step of the history."""
    before = current_fight(store)
    outcome = referee.play(before, action, *args, **kwargs)
    if (outcome.fight.over and not before.over) or any(topic is Topic.REST for topic, _ in outcome.events):
        # The delve's module builds on this one.
        from tableside.campaign import delve

        return delve._follow(store, referee, before, outcome)
    if outcome.lines or outcome.fight != before:
        _keep(store, before, outcome)
    return outcome


def _keep(store: Store, before: Fight, outcome: Outcome) -> None:
    after = outcome.fight
    events = (*_chronicle._of_fight(before, after), *outcome.events, *_chronicle._of_party(before.party, after.party))
    # Noting a reminder is the one tap that adds nothing to the log.
    gone = [] if outcome.lines else [f"Noted: {each.why}" for each in before.prompts if each not in after.prompts]
    with history.change(store, _label_of(outcome.lines, *gone[:1])):
        _save_turn(store, before, outcome)
        _chronicle._write(store, after.moment, events)


def _label_of(lines: Sequence[Line], otherwise: str = "") -> str:
    return (lines[0].text if lines else otherwise or "A change to the fight").removesuffix(".")


def _save_turn(store: Store, before: Fight, outcome: Outcome) -> None:
    saved, after = store.get(FIGHT), outcome.fight
    other, absent = _difference(before, after)
    in_round = before.round if before.steps or after.steps or after.round > before.round else 0
    turn = Turn(after.number, in_round, outcome.lines, other, absent, _sheet_changes(before.party, after.party))
    done, first = saved.done + 1, saved.first
    for undone in range(done + 1, saved.last + 1):
        store.delete(TURNS, _item(undone))
    while first < done and (done - first >= KEPT_TURNS or _is_old(store.get(TURNS, _item(first)), after.number)):
        store.delete(TURNS, _item(first))
        first += 1
    store.put(TURNS, turn, _item(done))
    while done - first >= ALWAYS_KEPT_TURNS and store.size(TURNS) > KEPT_CHARACTERS:
        store.delete(TURNS, _item(first))
        first += 1
    _save(store, after, first, done, done)


def _is_old(turn: Turn | None, number: int) -> bool:
    """Whether a turn can be dropped, being missing or from before the previous fight.

    The previous fight is kept so that starting the fight `number` can be undone.
    """
    return turn is None or turn.number < number - 1


def _save(store: Store, fight: Fight, first: int, done: int, last: int) -> None:
    if fight.party is not store.get(PARTY):
        _put(store, fight.party)
    store.put(FIGHT, Saved(replace(fight, party=Party()), first, done, last))


def _difference(other: Fight, present: Fight) -> tuple[Fight, tuple[str, ...]]:
    now = {each.id: each for each in present.combatants}
    changed = tuple(each for each in other.combatants if now.pop(each.id, None) is not each)
    return replace(other, combatants=changed, party=Party()), tuple(now)


def _sheet_changes(before: Party, after: Party) -> tuple[SheetChange, ...]:
    changes = []
    for now in after if after is not before else ():
        was = before.get(now.id)
        if was is not None and was.with_hit_points(now.hit_points) == now:
            if was.hit_points != now.hit_points:
                changes.append(SheetChange(now.id, now.hit_points - was.hit_points))
        else:
            changes.append(SheetChange(now.id, 0, was, now))
    return tuple(changes)


def next_undo(store: Store) -> Turn | None:
    saved = store.get(FIGHT)
    return store.get(TURNS, _item(saved.done)) if saved.done >= saved.first else None


def next_redo(store: Store) -> Turn | None:
    saved = store.get(FIGHT)
    return store.get(TURNS, _item(saved.done + 1)) if saved.done < saved.last else None


def undo(store: Store) -> Turn:
    if (turn := next_undo(store)) is None:
        raise RuleError("There is nothing to undo.")
    with history.change(store, f"Taking back: {_label_of(turn.lines)}"):
        return _swap(store, turn, backwards=True)


def redo(store: Store) -> Turn:
    if (turn := next_redo(store)) is None:
        raise RuleError("There is nothing to redo.")
    with history.change(store, _label_of(turn.lines)):
        return _swap(store, turn, backwards=False)


def _swap(store: Store, turn: Turn, *, backwards: bool) -> Turn:
    saved, present = store.get(FIGHT), current_fight(store)
    combatants = {each.id: each for each in (*present.combatants, *turn.other.combatants)}
    for each in turn.absent:
        combatants.pop(each, None)
    # Monsters are in the order of their ids, and the party then puts the characters in its own.
    ordered = tuple(sorted(combatants.values(), key=lambda each: (len(each.id), each.id)))
    party = _changed_party(present.party, turn.sheets, backwards=backwards)
    other = with_party(replace(turn.other, combatants=ordered), party)
    swapped, absent = _difference(present, other)
    store.put(TURNS, replace(turn, other=swapped, absent=absent), _item(saved.done + (not backwards)))
    _save(store, other, saved.first, saved.done + (-1 if backwards else 1), saved.last)
    return turn


def _changed_party(party: Party, changes: Sequence[SheetChange], *, backwards: bool) -> Party:
    """Undo or redo a turn's changes to the party. Changes made since on the party's page are kept."""
    for change in reversed(changes) if backwards else changes:
        was, to_be = (change.after, change.before) if backwards else (change.before, change.after)
        present = party.get(change.id)
        if was is None and to_be is not None:
            party = party if present else Party((*party, to_be), max(party.last_number, int(to_be.id[1:])))
        elif present is None:
            continue
        elif was is None:
            party = party.with_character(
                present.with_hit_points(present.hit_points + change.hit_points * (-1) ** backwards)
            )
        elif to_be is None:
            party = party.without(change.id)
        else:
            party = party.with_character(_merged(present, was, to_be))
    return party


def _merged(present: Character, was: Character, to_be: Character) -> Character:
    changes: dict[str, Any] = {
        each.name: getattr(to_be, each.name)
        for each in fields(Character)
        if getattr(present, each.name) == getattr(was, each.name)
    }
    limits: Mapping[str, tuple[int, int]] = {"hit_points": (-MAX_HIT_POINTS, MAX_HIT_POINTS), "xp": (0, MAX_XP)}
    for name, (low, high) in limits.items():
        changes[name] = max(low, min(high, getattr(present, name) + getattr(to_be, name) - getattr(was, name)))
    if "gear" not in changes:
        gold = present.gear.gold + to_be.gear.gold - was.gear.gold
        changes["gear"] = replace(present.gear, gold=max(0, min(MAX_GOLD, gold)))
    if "classes" not in changes:
        gained = {a.character_class: b.xp - a.xp for a, b in zip(was.classes, to_be.classes, strict=False)}
        changes["classes"] = tuple(
            replace(each, xp=max(0, min(MAX_XP, each.xp + gained.get(each.character_class, 0))))
            for each in present.classes
        )
    return replace(present, **changes)


def log_is_cut(store: Store) -> bool:
    """Whether the present fight's earliest turns have been dropped from its log for lack of room."""
    saved = store.get(FIGHT)
    oldest = store.get(TURNS, _item(saved.first))
    return saved.first > 1 and oldest is not None and oldest.number == saved.fight.number


def turns(store: Store) -> Iterator[Turn]:
    """The log of the present fight, newest first."""
    saved = store.get(FIGHT)
    for number in range(saved.done, saved.first - 1, -1):
        turn = store.get(TURNS, _item(number))
        if turn is not None and turn.number != saved.fight.number:
            return
        if turn is not None:
            yield turn
