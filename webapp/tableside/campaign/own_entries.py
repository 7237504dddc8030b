"""The entries of pack `my`. Each is an item under its slug, stored with the keys of our TOML format."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.content._own import own_id
from tableside.content.entries import ContentError, Entry
from tableside.content.tables import Table


def _load(data: Any) -> Entry:
    from tableside.content.reading import read_entry

    return read_entry(own_id(data["slug"]), data["entry"])


def _dump(entry: Entry | None) -> object:
    from tableside.content.writing import write_entry

    return entry and {"slug": entry.slug, "entry": write_entry(entry)}


# Version 2 adds magic items, effects, defences and a spell's `lasts`.
OWN_ENTRY = Record[Entry | None](
    "entry", "one of your entries", 2, lambda: None, _load, _dump, migrations={1: lambda data: data}
)
# How an entry's text starts, up to its slug, in each version whose data needs no change.
_START = re.compile(r'\{"version":[12],"data":\{"slug":"')
# Sheets, pins and links keep a deleted entry's id, and must never find another entry under it.
_SPENT = Record[tuple[str, ...]](
    "spent-ids", "the ids of deleted entries", 1, tuple, lambda data: from_data(tuple[str, ...], data)
)
# By slug: what was typed in the editor and is not part of the entry, by its field's path.
_DRAFTS = Record[dict[str, str]]("entry-draft", "a draft", 1, dict, lambda data: from_data(dict[str, str], data))


def _from_slug(text: str) -> str:
    """An entry's text without its version, so that two can be compared. Any other text comes back whole."""
    return text[found.end() :] if (found := _START.match(text)) else text


def _spent_ids(store: Store) -> frozenset[str]:
    """Return the ids of deleted entries: those in `_SPENT`, and those of the entries that can still be put back.

    The second are needed because an earlier release did not keep `_SPENT`.
    """
    listed = (text for key, text in store.texts.items() if key.startswith("deleted-entry/"))
    slugs = (text[found.end() : text.find('"', found.end())] for text in listed if (found := _START.match(text)))
    return frozenset((*store.get(_SPENT), *map(own_id, slugs)))


def own_entries(store: Store) -> list[Entry]:
    return [entry for slug in store.items(OWN_ENTRY) if (entry := store.get(OWN_ENTRY, slug))]


def save_entry(store: Store, entry: Entry) -> None:
    store.put(OWN_ENTRY, entry, entry.slug)


def check_readable(entry: Entry, before: Entry | None = None) -> None:
    """Refuse an entry that the next visit would set aside. Rows that it shares with `before` are known to read."""
    if isinstance(entry, Table) and isinstance(before, Table):
        known = set(map(id, before.rows))
        entry = replace(entry, rows=tuple(row for row in entry.rows if id(row) not in known) or entry.rows[:1])
    try:
        _load(_dump(entry))
    except ContentError as error:
        raise ContentError(f"{entry.title} cannot be saved like that: {str(error).partition(': ')[2]}") from None
