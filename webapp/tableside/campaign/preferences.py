"""How the site looks to this group, and what they have looked up lately."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from tableside.campaign.codec import from_data, to_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.content._edition import edition

KEPT_RECENT = 12
Theme = Literal["system", "light", "dark"]


@dataclass(frozen=True)
class Preferences:
    """The device's preferences.

    `hidden` holds the ids of the packs that the group does not play. With `real_dice`, sheets ask for each roll.
    """

    theme: Theme = "system"
    hidden: frozenset[str] = frozenset()
    real_dice: bool = False


@dataclass(frozen=True)
class _Stored(Preferences):
    """Preferences as they are saved.

    `hidden` and `shown` hold only where they differ from the edition, so that a later edition's choice takes effect.
    """

    shown: frozenset[str] = frozenset()


def _load(data: Any) -> Preferences:
    stored = from_data(_Stored, data)
    return Preferences(stored.theme, stored.hidden | (frozenset(edition().hidden) - stored.shown), stored.real_dice)


def _dump(preferences: Preferences) -> object:
    theirs = frozenset(edition().hidden)
    hidden, shown = preferences.hidden - theirs, theirs - preferences.hidden
    return to_data(_Stored(preferences.theme, hidden, preferences.real_dice, shown))


# Version 2 adds `shown`, and 3 `real_dice`.
PREFERENCES = Record[Preferences](
    "preferences", "your preferences", 3, lambda: _load({}), _load, _dump, dict.fromkeys((1, 2), lambda data: data)
)
RECENT = Record[tuple[str, ...]]("recent", "your recent entries", 1, tuple, lambda d: from_data(tuple[str, ...], d))


def note_visit(store: Store, entry_id: str) -> None:
    store.put(RECENT, tuple(dict.fromkeys((entry_id, *store.get(RECENT))))[:KEPT_RECENT])
