"""The referee's own versions of the books' tables, which a campaign uses in their place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.settings import _VERSIONS, CHOICES
from tableside.campaign.store import Store
from tableside.content._in_play import InPlay, Source, source
from tableside.content.entries import ContentError, Entry
from tableside.content.library import Library, _books
from tableside.content.tables import Table
from tableside.rules._table_shapes import can_be_replaced


@dataclass(frozen=True)
class Version:
    """A choice of the referee's table `own_id` in place of `book`. `own` is None if it has been deleted."""

    book: Table
    own_id: str
    own: Entry | None

    @cached_property
    def fault(self) -> str:
        """A sentence on why the version cannot be used, or else an empty string."""
        # Imported here, since the first roll does not wait for it.
        from tableside.rules._table_fitting import misfit

        if not can_be_replaced(self.book):
            return "The rules always use the book’s table."
        if not isinstance(self.own, Table):
            return "It has been deleted."
        return misfit(self.book, self.own)

    @cached_property
    def table(self) -> Table:
        """What the rules read, under a title that says whose it is."""
        from tableside.rules._table_fitting import standing_in

        if self.fault or not isinstance(self.own, Table):
            return replace(self.book, title=f"{self.book.title}, the book’s, as your version cannot be used")
        return replace(standing_in(self.book, self.own), title=f"{self.own.title}, your version")

    @property
    def warning(self) -> str:
        return (
            f"Your version of {self.book.title} cannot be used, so the book’s applies. {self.fault} "
            "Put that right, or go back to the book’s in Settings."
        )


def versions(store: Store, entries: Library) -> list[Version]:
    """The campaign's versions. `entries` is the library with the user's own."""
    chosen = ((_books().get(book), own) for book, own in store.get(_VERSIONS).items())
    return [Version(book, own, entries.get(own)) for book, own in chosen if isinstance(book, Table)]


def choose(store: Store, book: Table, own: Table) -> None:
    """Have the campaign use `own` in place of `book`. A table that the rules could not read is refused."""
    if fault := Version(book, own.id, own).fault:
        raise ContentError(f"{own.title} cannot stand in for the book’s {book.title}. {fault}")
    store.put(_VERSIONS, {**store.get(_VERSIONS), book.id: own.id})


def go_back(store: Store, book_id: str) -> None:
    """Have the campaign use the book's table again. The referee's stays among their entries."""
    store.put(_VERSIONS, {book: own for book, own in store.get(_VERSIONS).items() if book != book_id})


def warnings_about(store: Store, entry: Entry, entries: Library) -> Iterator[str]:
    """Yield the editor's warning for each of the books' tables that this entry should stand in for, but cannot."""
    for each in versions(store, entries):
        if each.own_id == entry.id and each.fault:
            yield f"{each.fault} Until that is put right, the book’s {each.book.title} applies."


@dataclass
class _StandIn:
    """A version in a library. It is checked when it is first read, and warns then if it cannot be used."""

    kind: ClassVar[str] = Table.kind
    version: Version
    warnings: list[str]

    @cached_property
    def outline(self) -> Table:
        if self.version.fault:
            self.warnings.append(self.version.warning)
        return self.version.table

    def read(self) -> Table:
        if current := source.get().current:
            current.read.add(self.outline.id)
        return self.outline


@dataclass
class _Own:
    """A version under its own id, by which lines of working name it."""

    kind: ClassVar[str] = Table.kind
    version: Version

    @property
    def outline(self) -> Entry | None:
        return self.version.own

    def read(self) -> Entry | None:
        return self.version.own if self.version.fault else self.version.table


class Versions(Source):
    """Keeps the campaign's versions in play through edits, restores, other tabs' changes and changes of campaign.

    `entries` gives the library with the user's own entries.
    """

    def __init__(self, store: Store, entries: Callable[[], Library]) -> None:
        self._store, self._entries = store, entries
        store.watch(_VERSIONS, self._changed)
        store.watch(OWN_ENTRY, self._edited)

    @cached_property
    def current(self) -> InPlay | None:  # type: ignore[override]
        if not self._store.get(_VERSIONS):
            return None
        base = self._entries()
        chosen = versions(self._store, base)
        stand_ins = {each.book.id: _StandIn(each, self._store.warnings) for each in chosen}
        own = {each.own_id: _Own(each) for each in chosen if isinstance(each.own, Table)}
        return InPlay(base, base._with_unread({**stand_ins, **own}), {*stand_ins, *own})

    def _edited(self) -> None:
        if vars(self).get("current"):
            self._changed()

    def _changed(self) -> None:
        vars(self).pop("current", None)
        # Whatever follows the rules in force is redrawn.
        self._store._tell({CHOICES.name})
