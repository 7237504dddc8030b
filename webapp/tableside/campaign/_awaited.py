"""Connects links and calls that were written before the entry that they name, once an entry has that title."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from tableside.campaign._collection import collection
from tableside.campaign.own_entries import _spent_ids, save_entry
from tableside.campaign.store import Store
from tableside.content import markup
from tableside.content._own import own_id
from tableside.content.editing.links import _awaited_ids, _loosely
from tableside.content.entries import Entry
from tableside.content.library import _books
from tableside.content.tables import Table
from tableside.exchange.ids import with_ids

_OWN_ID = re.compile(own_id(markup.SLUG))


def connect(store: Store, entries: Sequence[Entry], new: Collection[str] = ()) -> None:
    """Point the links and calls that were waiting for these entries' titles at the entries.

    `entries` are saved, and have just got their titles. `new` has the ids of those that were not there before.
    """
    # Most visits never need the importer's reading of words.
    from tableside.exchange import _calls, _row_calls

    saved, spent = collection(store).entries, _spent_ids(store)
    moved: dict[str, str] = {}
    for entry in entries:
        for awaited in _awaited_ids(entry.title):
            if awaited not in spent and (awaited not in saved or (awaited == entry.id and awaited in new)):
                moved.setdefault(awaited, entry.id)
    tables = {_loosely(each.title): each.id for each in reversed(entries) if isinstance(each, Table) and each.rollable}

    def find(name: str) -> str | None:
        return tables.get(_loosely(name))

    rollable = _row_calls.rollable_in(_books()._with_unread(saved))
    arrived, elsewhere = {each.id for each in entries}, {old: to for old, to in moved.items() if old != to}
    for each in saved.values():
        # What came with them has been read with them in view, so its words are not read again.
        awaits = (elsewhere if each.id in arrived else moved).keys()
        is_caller = each.kind == Table.kind and each.id not in arrived
        # Most entries are passed over by their stored text, in which a quote ends a cell.
        if awaits.isdisjoint(_OWN_ID.findall(each.text)) and not (
            is_caller and tables and any(_calls.mentions(each.text.replace('"', "."), find))
        ):
            continue
        if (waiting := each.read()) is None:
            continue
        if is_caller and isinstance(waiting, Table):
            save_entry(store, _row_calls.with_arrivals(waiting, moved, find, rollable))
        else:
            save_entry(store, with_ids([waiting], moved)[0])
