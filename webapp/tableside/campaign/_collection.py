"""The user's own entries as they are stored. None is read until it is asked for."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property
from weakref import WeakValueDictionary
from zlib import crc32

from tableside.campaign.own_entries import _START, OWN_ENTRY
from tableside.campaign.records import UnreadableError, read_json
from tableside.campaign.store import Store
from tableside.content._own import own_id
from tableside.content.entries import Entry
from tableside.content.tables import Table

# These find keys, and never what a user typed, since a quote within a string of JSON is escaped.
_KIND = re.compile(_START.pattern + r'[^"]*","entry":\{"kind":"(\w+)"')
_ROWS, _DICE = ',"rows":[', ',"dice":"'
_MAY_HOLD_A_ROLL = re.compile(r'"(?:chance|gate|then|part_of)":|\{[^"]')


class Saved:
    """The stored text of one of the user's entries, parsed on demand. When the entry changes, it gets a new `Saved`."""

    def __init__(self, collection: Collection, slug: str, text: str) -> None:
        self._collection, self._slug = collection, slug
        self.id, self.text = own_id(slug), text

    def read(self) -> Entry | None:
        """Return the entry, which the store then caches for the visit. None if it cannot be read."""
        store = self._collection.store
        entry = store.get(OWN_ENTRY, self._slug)
        if entry is None and store.key(OWN_ENTRY, self._slug) not in store.texts:
            self._collection.mark_stale()  # It has just been set aside.
        return entry

    def read_once(self) -> Entry | None:
        """As `read`, but the entry is not cached."""
        try:
            return OWN_ENTRY.loads(self.text)
        except UnreadableError:
            return self.read()

    @cached_property
    def kind(self) -> str:
        """The entry's kind, taken from the start of its text where possible. Empty if it cannot be read."""
        if found := _KIND.match(self.text):
            return found[1]
        return entry.kind if (entry := self.read()) else ""

    @cached_property
    def outline(self) -> Entry | None:
        """Enough of the entry to list it.

        A table has no rows, unless they are needed to tell whether it can be rolled.
        """
        head, _, rest = self.text.partition(_ROWS)
        at = rest.rfind(_DICE)
        if self.kind == Table.kind and (at >= 0 or not _MAY_HOLD_A_ROLL.search(rest)):
            with suppress(ValueError, LookupError, TypeError):
                keys = read_json(head + "}}}")["data"]["entry"]
                names = keys["title"], keys.get("section", ""), keys.get("number", ""), *keys.get("aliases", ())
                title, section, number, *aliases = map(str, names)
                dice = rest[at + len(_DICE) :].partition('"')[0] if at >= 0 else ""
                return Table(
                    id=self.id, title=title, section=section, number=number, aliases=tuple(aliases), dice=dice, rows=()
                )
        return self.read()

    @cached_property
    def stamp(self) -> str:
        """The text's length and checksum, which tell it from other versions of the entry, in any visit."""
        return f"{len(self.text):x}-{crc32(self.text.encode('utf-8', 'surrogatepass')):x}"


class Collection:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._entries: dict[str, Saved] = {}
        self._stale = True
        store.watch(OWN_ENTRY, self.mark_stale)

    def mark_stale(self) -> None:
        self._stale = True

    @property
    def entries(self) -> dict[str, Saved]:
        """The saved entries by id. After a change it is a new mapping, which reuses each `Saved` that is unchanged."""
        if self._stale:
            before, self._entries, self._stale = self._entries, {}, False
            texts, prefix = self.store.texts, f"{OWN_ENTRY.name}/"
            for slug in self.store.items(OWN_ENTRY):
                saved, text = before.get(own_id(slug)), texts[prefix + slug]
                if saved is None or saved.text != text:
                    saved = Saved(self, slug, text)
                self._entries[saved.id] = saved
        return self._entries

    def outlines(self) -> list[Entry]:
        return [saved.outline for saved in self.entries.values() if saved.outline]


# A store's watcher keeps its collection alive, and the collection keeps the store's id from being used again.
_BY_STORE: WeakValueDictionary[int, Collection] = WeakValueDictionary()


def collection(store: Store) -> Collection:
    """The store's one collection."""
    return _BY_STORE.get(id(store)) or _BY_STORE.setdefault(id(store), Collection(store))
