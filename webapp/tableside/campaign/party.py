"""The party of each campaign.

Read it with `current_party(store)`, and follow it with `store.watch(PARTY, changed)`. To write back, always start
from the stored character, so that what was changed on the party's page or in another tab is kept::

    change_character(store, character_id, lambda character: character.with_hit_points(3))
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tableside.campaign import _bin, _chronicle, history
from tableside.campaign.codec import from_data, to_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.rules.party.character import Character, Party
from tableside.rules.party.figures import overriding


def _load(data: object) -> Party:
    return _checked(from_data(Party, data))


def _checked(party: Party) -> Party:
    for character in party:
        for key, value in character.overrides.items():
            overriding(character, key, value)  # Refuses a figure that no sheet could show.
    return party


# Characters are immutable, and a change touches few, so the stored forms of those last saved are kept by identity.
_stored: dict[int, tuple[Character, Any]] = {}


def _dump(party: Party) -> Any:
    forms = {id(each): _stored.get(id(each)) or (each, to_data(each)) for each in party}
    _stored.clear()
    _stored.update(forms)
    characters = {"characters": [data for _, data in forms.values()]} if forms else {}
    return characters | to_data(replace(party, characters=()))


# Version 2 adds a condition's `ends`; 3 a character's `no_xp_bonus`; 4 `banked` gold and magic items' fields;
# and 5 a weapon's `item` and an item's `effects`.
_MIGRATIONS = dict.fromkeys((1, 2, 3, 4), lambda data: data)
PARTY = Record[Party]("party", "the party", 5, Party, _load, _dump, _MIGRATIONS, per_campaign=True, undoable=True)
_REMOVED = Record[_bin._Binned | None](
    "removed", "a removed character", 1, lambda: None, _bin._load, per_campaign=True, undoable=True
)


@dataclass(frozen=True)
class _Version:
    """A sheet as it travelled in a link. See `_sheet_versions` for its `clock`."""

    clock: Mapping[str, int]
    sheet: Character


def _load_versions(data: object) -> tuple[_Version, ...]:
    versions: tuple[_Version, ...] = from_data(tuple[_Version, ...], data)
    return versions


# By character's id. These hold whole sheets too, so a new version of the party needs one of each, and of the link.
_SENT = Record[tuple[_Version, ...]]("party-sent", "a shared sheet", 1, tuple, _load_versions, per_campaign=True)
_TAKEN = Record[tuple[_Version, ...]](
    "party-taken", "a sheet that was taken in", 1, tuple, _load_versions, per_campaign=True, undoable=True
)


def _put(store: Store, party: Party) -> None:
    """Store the party, and forget the sheets that were sent under any newcomer's id.

    Undo frees ids but cannot recall links, so an earlier holder's link would otherwise be taken for the newcomer's.
    """
    for newcomer in {each.id for each in party} - {each.id for each in store.get(PARTY)}:
        if store.get(_SENT, newcomer):
            store.delete(_SENT, newcomer)
    store.put(PARTY, party)


def save_party(store: Store, label: str, party: Party) -> None:
    """Save a change to `current_party` as one step of the history, with its deaths, levels and XP in the journal."""
    # The fight's module builds on this one.
    from tableside.campaign import fight

    with history.change(store, label):
        _chronicle._write(store, fight.game_time(store), _chronicle._of_party(store.get(PARTY), party))
        _put(store, party)
        fight._forget_drawn_weapons(store)


def current_party(store: Store) -> Party:
    """As `store.get(PARTY)`, but with any weapon in hand that only a fight stored in version 1 knows of."""
    from tableside.campaign import fight

    return fight._with_drawn_weapons(store, store.get(PARTY))


def change_character(store: Store, character_id: str, change: Callable[[Character], Character]) -> None:
    """Apply `change` to a character, as one step of the history. Nothing happens if they have left the party."""
    party = current_party(store)
    if character := party.get(character_id):
        save_party(store, f"A change to {character.name}", party.with_character(change(character)))


def _remove(store: Store, character_id: str) -> None:
    """Move a character from the party to the campaign's bin, as one step of the history."""
    party = current_party(store)
    who = party.character(character_id)
    with history.change(store, f"Remove {who.name}"):
        save_party(store, "", party.without(who.id))
        _bin._keep(store, _REMOVED, _bin._Binned(who.name, {PARTY.name: PARTY.dumps(Party((who,)))}))


def _bring_back(store: Store, item: str) -> None:
    """Return a character from the bin to the party, as one step of the history.

    They come last in the order, under a new id, and keep their employer if that character is in the party.
    """
    binned, party = store.get(_REMOVED, item), current_party(store)
    with history.change(store, f"Bring back {binned.name if binned else ''}"):
        for who in PARTY.loads(_bin._take(store, _REMOVED, item).texts.get(PARTY.name, "")):
            party = party.adding(replace(who, employer=who.employer if party.get(who.employer) else ""))
            save_party(store, "", party)
            for record in (_SENT, _TAKEN):
                if versions := store.get(record, who.id):
                    store.put(record, versions, party.characters[-1].id)
