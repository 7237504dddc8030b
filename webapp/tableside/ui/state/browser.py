"""What the browsers share: the text and game filters, and which rows are open or picked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import ClassVar, Generic, NamedTuple

import param

from tableside.content.entries import ContentError
from tableside.content.library import Library
from tableside.content.sieve import IN_THE_TEXT, Sieve
from tableside.render.listings import FIRST_ROWS, E, Listed, Listing
from tableside.ui.session import Session

MORE_ROWS = 300
_NEAREST = 5


class Found(NamedTuple, Generic[E]):
    """A row that the filters let through, with its heading. `in_text` says that its text matched, and not its name."""

    row: Listed[E]
    heading: str
    in_text: bool = False


def menu() -> param.Selector[str]:
    """Declare a filter that is one of several choices. `BrowserState.update_choices` gives it those."""
    return param.Selector(objects={"Any": ""})


class BrowserState(param.Parameterized, Generic[E]):
    """A browser's filters, and the rows that they find.

    Every filter is a string, and empty when it lets everything through. A subclass adds its own to `filters`.
    """

    filters: ClassVar[tuple[str, ...]] = ("text", "game")

    text = param.String()
    game = menu()
    opened = param.ClassSelector(class_=frozenset, default=frozenset())
    limit = param.Integer(default=FIRST_ROWS)
    picking = param.Boolean()
    picked = param.ClassSelector(class_=frozenset, default=frozenset(), doc="Rows' keys. They outlast the filters")

    def __init__(self, session: Session, listing: Listing[E]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.session, self.listing, self.kind = session, listing, listing.kind
        self._library: Library | None = None
        self._by_id: dict[str, tuple[E, list[Listed[E]]]] = {}
        self._rows: list[Listed[E]] = []
        self._played: list[Listed[E]] = []
        self._games: list[str] | None = None
        for field in chain(*listing.fields):
            self.param[field.name].label = field.label
        self.update_choices()
        self.param.watch(self._start_again, list(self.filters))

    def _start_again(self, *_events: object) -> None:
        self.limit = FIRST_ROWS

    def _heading(self, row: Listed[E]) -> str:
        return self.listing.heading(row.entry, self.session.library)

    def _narrow(self, rows: list[Listed[E]]) -> list[Listed[E]]:
        """The rows that pass a subclass's own filters."""
        return rows

    def _ranks(self, rows: list[Listed[E]], sieve: Sieve) -> dict[Listed[E], int]:
        """Return the rows that have the typed words, each with its rank. The lowest rank is the best match."""
        return {row: rank for row in rows if (rank := row.words.rank(sieve)) is not None}

    @property
    def every_row(self) -> list[Listed[E]]:
        """All rows in order, hidden games included. When the library changes, unchanged entries keep theirs."""
        if (library := self.session.library) is not self._library:
            known, self._by_id, self._library, self._games = self._by_id, {}, library, None
            for entry in library._outlines(self.kind):
                same = entry.id in known and known[entry.id][0] is entry
                self._by_id[entry.id] = known[entry.id] if same else (entry, self.listing.rows(entry))
            self._rows = self.listing.in_order((row for _, rows in self._by_id.values() for row in rows), library)
        return self._rows

    @property
    def played(self) -> list[Listed[E]]:
        """The rows of the games that the group has not hidden."""
        rows, games = self.every_row, self.session.games
        if games != self._games:
            self._games, self._played = games, [row for row in rows if row.entry.pack in games]
        return self._played

    @property
    def hidden(self) -> int:
        return len(self.every_row) - len(self.played)

    @property
    def filtered(self) -> bool:
        return any(getattr(self, name) for name in self.filters)

    def options(self) -> dict[str, dict[str, str]]:
        """Return each menu's choices by its parameter's name, as a mapping from value to label."""
        present, packs = {row.entry.pack for row in self.played}, self.session.library.packs
        return {"game": {"": "Any", **{pack: packs[pack].name for pack in packs if pack in present}}}

    def update_choices(self) -> None:
        """Give each menu its present choices, and empty a filter whose choice is gone, as when its game is hidden."""
        for name, labels in self.options().items():
            choices = {label: value for value, label in labels.items()}
            if getattr(self, name) not in choices.values():
                setattr(self, name, "")
            if self.param[name].names != choices:
                self.param[name].objects = choices

    def found(self) -> list[Found[E]]:
        """Return the rows that pass the filters: under their headings, or if text is typed, name matches first."""
        game = self.game
        rows = self._narrow([row for row in self.played if not game or row.entry.pack == game])
        if not (sieve := Sieve(self.text)):
            return [Found(row, self._heading(row)) for row in rows]
        ranks = self._ranks(rows, sieve)
        if not ranks:
            return [Found(row, "Nothing has those words. The nearest:") for row in self._nearest(rows)]
        return [
            Found(row, "In the text", True) if ranks[row] == IN_THE_TEXT else Found(row, "")
            for row in sorted(ranks, key=ranks.__getitem__)
        ]

    def _nearest(self, rows: list[Listed[E]]) -> Iterable[Listed[E]]:
        """Return the few rows that the site's search finds for the text. Unlike the filter, it forgives typos."""
        packs = {row.entry.pack for row in rows}
        hits = self.session.search(self.text, limit=2 * _NEAREST, packs=packs)
        ids = [hit.id for hit in hits if hit.kind == self.kind.kind][:_NEAREST]
        return sorted((row for row in rows if row.entry.id in ids), key=lambda row: ids.index(row.entry.id))

    def toggle(self, key: str) -> None:
        self.opened = self.opened ^ {key}

    def pick(self, keys: Iterable[str], *, wanted: bool) -> None:
        self.picked = self.picked.union(keys) if wanted else self.picked.difference(keys)

    def picked_rows(self) -> list[Listed[E]]:
        return [row for row in self.played if row.key in self.picked] if self.picking else []

    def selection(self) -> list[E]:
        """Return the entries to export: the picked ones while picking, or else all that are found. Refuse if none."""
        rows = self.picked_rows() if self.picking else [each.row for each in self.found()]
        if not rows:
            raise ContentError("Tick some rows first." if self.picking else "The list is empty. Clear its filters.")
        return list({row.entry.id: row.entry for row in rows}.values())

    def open_first(self) -> None:
        self.opened = self.opened | {found.row.key for found in self.found()[:1]}

    def show_more(self) -> None:
        self.limit += MORE_ROWS

    def clear(self) -> None:
        self.param.update(dict.fromkeys(self.filters, ""))

    def prepared(self) -> Iterator[Listed[E]]:
        """Prepare each row's words for filtering and yield the row, so that the first key typed has less to do."""
        for row in self.played:
            row.words.prepare()
            yield row
