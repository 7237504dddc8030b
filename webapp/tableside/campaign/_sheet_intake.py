"""Takes a link's sheets into the campaign: works out what that would change, and then makes the chosen changes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from tableside.campaign import _sheet_versions, history, own_changes
from tableside.campaign._sheet_links import Parcel, ids_used
from tableside.campaign.codec import from_data, to_data
from tableside.campaign.fight import current_fight
from tableside.campaign.own_entries import save_entry
from tableside.campaign.party import _Version, current_party, save_party
from tableside.campaign.settings import CHOICES, rules_in_force
from tableside.campaign.store import Store
from tableside.content import markup
from tableside.content._own import OWN
from tableside.content.entries import Entry
from tableside.content.library import MY, Library
from tableside.exchange.ids import with_ids
from tableside.rules._armour import scale_of
from tableside.rules.fight.party import _name_on_sheet, conditions_of
from tableside.rules.party import _changes
from tableside.rules.party._changes import Difference
from tableside.rules.party.character import Character, _unused_name
from tableside.rules.words import listed

ON, OFF, BOTH = "on", "off", "both"
_ID_FIELDS = ("entry", "spell", "known", "to_copy", "scrolls", "summons")


@dataclass(frozen=True)
class Choice:
    """One change that the link offers. `name` is its form field, and `usual` the default answer, which loses nothing.

    `mine` describes this campaign's own change to the same thing, if it has one. `both` describes the result of making
    both changes, if they can be added up.
    """

    name: str
    text: str
    usual: str
    mine: str = ""
    both: str = ""


@dataclass(frozen=True)
class Arrival:
    """One sheet of the link, with its choices. `here` is the same character in this party, if they are in it.

    `stays` describes the changes made here that the link leaves alone, and `cautions` are warnings to read first.
    """

    version: _Version
    here: Character | None
    choices: tuple[Choice, ...]
    cautions: tuple[str, ...]
    stays: tuple[str, ...] = ()
    differences: tuple[Difference, ...] = ()
    new_notes: str = ""


class Intake:
    """What a parcel would do to the current campaign. `general` are the choices that concern no one character."""

    def __init__(self, store: Store, parcel: Parcel, entries: Library) -> None:
        self._store, self._parcel = store, parcel
        self._party, self._fight, self._rules = current_party(store), current_fight(store), rules_in_force(store)
        known = _sheet_versions.recognised(store, (each.clock for each in parcel.carried))
        pairs = zip(parcel.carried, known, strict=True)
        earlier = (_sheet_versions.ancestor(store, who.id, each.clock) for each, who in pairs if who)
        moved = self._own_ids(entries, {used for each in earlier if each for used in ids_used(each, entries)})
        coming = with_ids(parcel.entries, moved)
        self.new_entries = [each for each in coming if each.id not in entries]
        self._other_entries = {
            f"entry-{each.slug}": (mine, each) for each in coming if (mine := entries.get(each.id)) and mine != each
        }
        self._entries = entries.extended(self.new_entries)
        self.arrivals: list[Arrival] = []
        for carried, who in zip(parcel.carried, known, strict=True):
            version = _Version(carried.clock, from_data(Character, _relinked(to_data(carried.sheet), moved)))
            here = who and self._party.character(who.id)
            arrival = self._returning(version, here) if here else self._newcomer(version)
            ours = {each.label for each in conditions_of(self._fight, here.id)} if here else set()
            if timed := listed(
                each.label for each in carried.held if not _name_on_sheet(each) and each.label not in ours
            ):
                left = f"Left on the sender’s clock, and not copied: {timed}. Add it on the sheet if it still holds."
                arrival = replace(arrival, cautions=(*arrival.cautions, left))
            self.arrivals.append(arrival)
        self.general = [
            *self._rules_choice(),
            *(
                Choice(name, f"Replace your own {mine.kind} {mine.title} with the link’s, which differs", OFF)
                for name, (mine, _) in self._other_entries.items()
            ),
        ]

    @property
    def choices(self) -> list[Choice]:
        return [*(choice for each in self.arrivals for choice in each.choices), *self.general]

    def _own_ids(self, entries: Library, shared: set[str]) -> dict[str, str]:
        """Map each of the link's entries to its id here: that of an entry of the same kind and title, or a new one.

        An entry whose id was `shared` with the sender before keeps it, even if either side has renamed the entry.
        """
        alike: dict[tuple[str, str], list[str]] = {}
        for own in entries._outlines(Entry, pack=MY.id) if self._parcel.entries else ():
            alike.setdefault((own.kind, markup.fold(own.title)), []).append(own.id)
        free, moved = own_changes.free_ids(self._store), {}
        for each in self._parcel.entries:
            ids = alike.get((each.kind, markup.fold(each.title)), [])
            if ids:
                moved[each.id] = ids.pop(ids.index(each.id) if each.id in ids else 0)
        renamed = {each for each in shared - {*moved.values()} if each in entries}
        rest = (each for each in self._parcel.entries if each.id not in moved)
        return moved | {each.id: each.id if each.id in renamed else free.claim(each.slug) for each in rest}

    @property
    def _other_rules(self) -> dict[str, str]:
        """The link's choices of rules that differ from this campaign's, by switch."""
        theirs = {each: self._parcel.rules.choice(each) for each in self._entries.switches}
        return {switch: choice for switch, choice in theirs.items() if self._rules.choice(switch) != choice}

    def _rules_choice(self) -> list[Choice]:
        theirs, differing = self._parcel.rules, self._other_rules
        text = f"Play this campaign by the link’s rules: {'; '.join(map(theirs.describe, differing))}"
        is_fresh = not self._party and not self._store.get(CHOICES)
        return [Choice("rules", text, ON if is_fresh else OFF)] if differing else []

    def _newcomer(self, version: _Version) -> Arrival:
        name = version.sheet.name
        twin = any(markup.fold(each.name) == markup.fold(name) for each in self._party)
        caution = f"The {name} who is already here is not the one in this link, and stays unchanged."
        if (here := _unused_name(name, (each.name for each in self._party))) != name:
            caution += f" This one will be called {here}."
        return Arrival(version, None, (Choice(f"add-{version.sheet.id}", f"Add {name}", ON),), (caution,) * twin)

    def _returning(self, version: _Version, here: Character) -> Arrival:
        is_new = _sheet_versions.is_new(self._store, here.id, version.clock)
        was = _sheet_versions.ancestor(self._store, here.id, version.clock) if is_new else None
        fight, prefix = self._fight, f"take-{version.sheet.id}"
        fighting = bool(fight.steps or fight.round > 1) and not fight.over and not here.away
        choices, stays = [], []
        found: list[Difference] = []
        for each in _changes.differences(was or here, here, version.sheet):
            if each.theirs == each.was:
                stays.append(self._words(each, each.was, each.mine))
                continue
            clashes = each.mine != each.was
            usual = ON if was and not clashes and not (fighting and each.counts_in_a_fight) else OFF
            mine = self._words(each, each.was, each.mine) if clashes else ""
            both = "" if each.both is None else self._words(each, each.was, each.both)
            choices.append(
                Choice(f"{prefix}-{len(found)}", self._words(each, each.was, each.theirs), usual, mine, both)
            )
            found.append(each)
        cautions = []
        if found and not was:
            why = "grew from a sheet that is too old to be remembered" if is_new else "is no newer than your sheet"
            cautions.append(f"This link {why}, so it may undo later changes. Tick only what you want.")
        if fighting and found:
            cautions.append(
                f"{here.name} is in round {fight.round} of a fight, where a change counts at once. "
                "Hit points, conditions and the weapon in hand stay as they are unless you choose otherwise."
            )
        read = {*here.notes.splitlines(), *(was.notes.splitlines() if was else ())}
        notes = "\n".join(line for line in version.sheet.notes.splitlines() if line.strip() and line not in read)
        if notes:
            choices.append(Choice(f"{prefix}-notes", f"Add to the notes: {notes}", ON if was else OFF))
        return Arrival(version, here, tuple(choices), tuple(cautions), tuple(stays), tuple(found), notes)

    def _words(self, difference: Difference, old: object, new: object) -> str:
        return _changes.in_words(difference.key, old, new, self._entries, scale_of(self._rules))

    def carry_out(self, answers: Mapping[str, str]) -> list[Character]:
        """Make the changes that `answers` choose, by their names, as one step. Returns the characters concerned."""
        store, party = self._store, self._party
        chosen = {each.name: answers.get(each.name, each.usual) for each in self.choices}
        taken: dict[str, _Version] = {}
        for each in self.arrivals:
            if each.here:
                who = _taken_in(each, each.here, chosen)
                if who.name != each.here.name:
                    who = replace(who, name=_unused_name(who.name, (one.name for one in party if one.id != who.id)))
                party = party.with_character(who)
                taken[each.here.id] = each.version
            elif chosen[each.choices[0].name] == ON:
                party = party.adding(each.version.sheet)
                taken[party.characters[-1].id] = each.version
        ids = {version.sheet.id: who for who, version in taken.items()}
        for newcomer in party.characters[len(self._party) :]:
            party = party.with_character(replace(newcomer, employer=ids.get(newcomer.employer, "")))
        concerned = [party.character(who) for who in taken]
        with history.change(store, f"Take in {listed((each.name for each in concerned), 4)} from a link"):
            if party != self._party:
                save_party(store, "", party)
            for character_id, version in taken.items():
                _sheet_versions.take(store, character_id, version)
        if concerned and self.new_entries:
            own_changes._add(store, self.new_entries)
        for mine, theirs in (pair for name, pair in self._other_entries.items() if chosen[name] == ON):
            own_changes.keep_deleted(store, mine)
            save_entry(store, theirs)
        if chosen.get("rules") == ON:
            store.put(CHOICES, {**store.get(CHOICES), **self._other_rules})
        return concerned


def _taken_in(arrival: Arrival, here: Character, chosen: Mapping[str, str]) -> Character:
    answers = [chosen[each.name] for each in arrival.choices]
    facts = {
        each.key: each.theirs if answer == ON else each.both
        for each, answer in zip(arrival.differences, answers, strict=False)
        if answer == ON or (answer == BOTH and each.both is not None)
    }
    if arrival.new_notes and answers[-1] == ON:
        here = replace(here, notes=f"{here.notes}\n{arrival.new_notes}".strip())
    return _changes.merged(here, facts) if facts else here


def _relinked(data: Any, moved: Mapping[str, str], name: str = "") -> Any:
    """A sheet's stored form with these ids in place of the link's. `name` is that of the field which holds `data`."""
    if isinstance(data, dict):
        return {moved.get(key, key): _relinked(value, moved, key) for key, value in data.items()}
    if isinstance(data, list):
        return [_relinked(each, moved, name) for each in data]
    if name in _ID_FIELDS:
        return re.sub(rf"\b{OWN}/[\w-]+", lambda found: moved.get(found[0], found[0]), data)
    return data
