"""The referee's screen: what is pinned to it, in order, and what is typed on its cards."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record, UnreadableError
from tableside.campaign.store import Store, record_name


@dataclass(frozen=True)
class Pin:
    """An entry by its id, or a saved roll."""

    entry: str = ""
    dice: str = ""
    label: str = ""
    times: int = 1


DEFAULT_SCREEN = (
    Pin(dice="1d6", label="Initiative"),
    Pin("basics/reaction"),
    Pin("becmi/calc-morale"),
    Pin("odnd/calc-thief-skill"),
    Pin("basics/monster-attack-rolls"),
    Pin("basics/turn-undead"),
)
SCREEN = Record[tuple[Pin, ...]](
    "screen", "your screen", 1, lambda: DEFAULT_SCREEN, lambda data: from_data(tuple[Pin, ...], data), per_campaign=True
)
# By entry id, each field's text. An armour class descends.
_Fields = dict[str, dict[str, str]]
_PINNED_FIELDS = Record[_Fields](
    "pinned-fields", "what is typed on your screen", 1, dict, lambda data: from_data(_Fields, data), per_campaign=True
)


def pin(store: Store, new: Pin) -> None:
    """Pin something to the screen. It goes first, where it will be seen."""
    store.put(SCREEN, tuple(dict.fromkeys((new, *store.get(SCREEN)))))


def unpin(store: Store, old: Pin) -> None:
    store.put(SCREEN, tuple(each for each in store.get(SCREEN) if each != old))


def move(store: Store, moved: Pin, place: int) -> None:
    others = [each for each in store.get(SCREEN) if each != moved]
    others.insert(max(place, 0), moved)
    store.put(SCREEN, tuple(others))


def _repin(store: Store, old: Pin, new: Pin) -> None:
    """Put one pin in the place of another, on every campaign's screen that has it."""
    for key in [key for key in store.texts if record_name(key) == SCREEN.name]:
        with suppress(UnreadableError):
            if old in (pins := SCREEN.loads(store.texts[key])):
                store.replace({key: SCREEN.dumps(tuple(dict.fromkeys(new if each == old else each for each in pins)))})


def _keep_fields(store: Store, entry: str, fields: Mapping[str, str]) -> None:
    """Keep what is typed on an entry's card, and forget the cards that are no longer pinned."""
    pinned = {each.entry for each in store.get(SCREEN)}
    kept = {each: typed for each, typed in store.get(_PINNED_FIELDS).items() if each in pinned}
    store.put(_PINNED_FIELDS, kept | {entry: dict(fields)})
