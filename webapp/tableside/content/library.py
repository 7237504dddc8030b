"""All the entries, by id."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Protocol, TypeVar

from tableside.content import _compiled, _in_play
from tableside.content._own import OWN
from tableside.content.describing import _a
from tableside.content.entries import ContentError, Entry, Monster, Pack, Spell, Switch
from tableside.content.tables import Table

E = TypeVar("E", bound=Entry)
MY = Pack(id=OWN, name="Mine", title="Your own entries", about="Your tables, spells, monsters, items and notes.")
COMPILED = "compiled/library.pickle"


class _Unread(Protocol):
    """An entry that is read when it is asked for, and may then turn out to be unreadable."""

    @property
    def kind(self) -> str: ...

    @property
    def outline(self) -> Entry | None: ...

    def read(self) -> Entry | None: ...


class Library:
    """Entries in the packs' order. A compiled library unpickles each entry when it is first asked for."""

    def __init__(self, packs: Iterable[Pack] = (), entries: Iterable[Entry] = ()) -> None:
        self.packs: dict[str, Pack] = {pack.id: pack for pack in (*packs, MY)}
        self.switches: dict[str, tuple[Switch, str]] = {}
        self._entries: dict[str, Entry | bytes | _Unread] = {}
        self._kinds: dict[str, str] = {}
        self._pages: Mapping[str, tuple[str, ...]] = {}
        """The pages of a group's edition, by entry id: pieces of HTML, with the id of a table between each two."""
        self._spent: Callable[[], Collection[str]] = tuple
        """Gives the ids of the user's deleted entries, which no other entry will have."""
        self._add(entries)

    def _add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._entries[entry.id], self._kinds[entry.id] = entry, entry.kind
            # The rules read only the packs' switches.
            for switch in () if entry._is_own else entry.switches:
                self.switches.setdefault(switch.id, (switch, entry.id))

    def extended(self, entries: Iterable[Entry]) -> Library:
        """A new library with these entries as well. One with a known id takes its place."""
        wider = Library(self.packs.values())
        wider.switches, wider._entries, wider._kinds = dict(self.switches), dict(self._entries), dict(self._kinds)
        wider._pages, wider._spent = self._pages, self._spent
        wider._add(entries)
        return wider

    def _with_unread(self, entries: Mapping[str, _Unread]) -> Library:
        wider = self.extended(())
        wider._entries.update(entries)
        wider._kinds.update({entry_id: each.kind for entry_id, each in entries.items()})
        return wider

    def __contains__(self, entry_id: object) -> bool:
        return entry_id in self._entries

    def __iter__(self) -> Iterator[Entry]:
        return filter(None, map(self.get, self._entries))

    def __len__(self) -> int:
        return len(self._entries)

    def ids(self, *, kind: str | None = None, pack: str | None = None) -> list[str]:
        return [
            entry_id
            for entry_id, its_kind in self._kinds.items()
            if kind in (None, its_kind) and (pack is None or entry_id.startswith(f"{pack}/"))
        ]

    def all(self, kind: type[E], *, pack: str | None = None) -> list[E]:
        """Every entry of one kind: `library.all(Spell, pack="odnd")`."""
        return [entry for entry in map(self.get, self.ids(kind=kind.kind, pack=pack)) if isinstance(entry, kind)]

    def _outlines(self, kind: type[E], *, pack: str | None = None) -> list[E]:
        """As `all`, but quicker, for listing: the user's tables may have only names, section and dice, and no rows.

        `Entry` stands for every kind.
        """
        found = map(self._outline, self.ids(kind=getattr(kind, "kind", None), pack=pack))
        return [entry for entry in found if isinstance(entry, kind)]

    def _outline(self, entry_id: str) -> Entry | None:
        found = self._entries[entry_id]
        return self.get(entry_id) if isinstance(found, Entry | bytes) else found.outline

    def get(self, entry_id: str) -> Entry | None:
        found = self._entries.get(entry_id)
        if isinstance(found, bytes):
            entry: Entry = pickle.loads(found)
            found = self._entries[entry_id] = entry
        return found if found is None or isinstance(found, Entry) else found.read()

    def entry(self, entry_id: str) -> Entry:
        found = self.get(entry_id)
        if found is None:
            from difflib import get_close_matches

            others = [known for known in self._entries if known != entry_id]
            same_slug = [known for known in others if known.partition("/")[2] == entry_id.rpartition("/")[2]]
            near = same_slug or get_close_matches(entry_id[:200], others, n=3, cutoff=0.7)
            raise ContentError(f"There is no entry {entry_id!r}." + (f" Try {' or '.join(near)}." if near else ""))
        return found

    def of(self, kind: type[E], entry_id: str) -> E:
        found = self.entry(entry_id)
        if not isinstance(found, kind):
            raise ContentError(f"{entry_id} is {_a(found.kind)}, not {_a(kind.kind)}.")
        return found

    def table(self, entry_id: str) -> Table:
        return self.of(Table, entry_id)

    def spell(self, entry_id: str) -> Spell:
        return self.of(Spell, entry_id)

    def monster(self, entry_id: str) -> Monster:
        return self.of(Monster, entry_id)

    def pack_of(self, entry_id: str) -> Pack:
        return self.packs[entry_id.partition("/")[0]]

    def dumps(self) -> bytes:
        """Serialise the library for `loads`. It is a pickle, so never load one that came from a user."""
        entries: Mapping[str, bytes] = {entry.id: pickle.dumps(entry, 5) for entry in self}
        return pickle.dumps((self.packs, self.switches, entries, self._kinds, self._pages), 5)

    @classmethod
    def loads(cls, data: bytes) -> Library:
        loaded = cls()
        loaded.packs, loaded.switches, loaded._entries, loaded._kinds, loaded._pages = pickle.loads(data)
        return loaded

    def _in_parts(self) -> dict[str, bytes]:
        """Return the files in which the site ships the library, which `library` reads."""
        head = (self.packs, self.switches, self._kinds, self._pages)
        return _compiled.in_parts(COMPILED, head, ((each, pickle.dumps(self.entry(each), 5)) for each in self._kinds))


def library() -> Library:
    """The packs that ship with Tableside.

    While the site plays a campaign that has its own versions of some tables, those stand in for the books'.
    """
    current = _in_play.source.get().current
    return _books() if current is None else current.library


@cache
def _books() -> Library:
    """The packs alone, whatever is in play: compiled in the browser, read from their TOML files elsewhere."""
    if compiled := _compiled.read_parts(COMPILED):
        loaded = Library()
        (loaded.packs, loaded.switches, loaded._kinds, loaded._pages), entries = compiled
        loaded._entries = dict(zip(loaded._kinds, entries, strict=True))
        return loaded
    from tableside.content.packs import load_packs, packs_folder

    return Library(*load_packs(packs_folder()))
