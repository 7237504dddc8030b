"""The editor's state for one visit. The page needs no Panel, so this is no param class."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tableside.campaign import own_changes
from tableside.campaign.own_entries import _DRAFTS, OWN_ENTRY
from tableside.campaign.store import Store
from tableside.content.entries import ContentError, Entry
from tableside.ui.state.history import History


class Version(NamedTuple):
    """An entry at one point of its editing. `drafts` has, by field path, typed text that is not part of the entry."""

    entry: Entry
    drafts: dict[str, str]


class _Visited(NamedTuple):
    """The field that keys are going into, with the entry as it was before the first of them and after the last."""

    path: str
    start: Entry
    last: Entry


@dataclass
class Editor:
    """What the editor remembers between requests: the open entry, the rows shown, and each entry's undo history.

    `layout` counts the changes that move rows or items, after which a path from the page names another part. `typing`
    is the entry and the field of the last edit, while more keys may join that edit. `query` finds rows, and
    `table_query` narrows the user's tables in a row's lists when they are too many to offer.
    """

    slug: str = ""
    layout: int = 0
    page: int = 0
    query: str = ""
    table_query: str = ""
    open_row: int | None = None
    histories: dict[str, History[Version]] = field(default_factory=dict)
    typing: tuple[str, str] | None = None
    _visited: _Visited | None = None

    def open(self, slug: str) -> None:
        if slug != self.slug:
            self.slug, self.page, self.query, self.open_row = slug, 0, "", None
            self.leave()

    def history(self, slug: str) -> History[Version]:
        return self.histories.setdefault(slug, History())

    def entry(self, store: Store, slug: str) -> Entry:
        found = store.get(OWN_ENTRY, slug)
        if found is None:
            raise ContentError("This entry has been deleted. It can be put back from the list of your entries.")
        if found.designed:
            raise ContentError(f"{found.title} is worked out from its design. Change it in the monster designer.")
        return found

    def drafts(self, store: Store, slug: str) -> dict[str, str]:
        return store.get(_DRAFTS, slug)

    def start(self, store: Store, slug: str, path: str) -> Entry:
        """Return the entry as it was before the present run of keys in a field.

        Each key's text is applied to that entry, so that half-typed text leaves no trace.
        """
        present, visited = self.entry(store, slug), self._visited
        return visited.start if visited and visited.path == path and visited.last is present else present

    def leave(self) -> None:
        self._visited = None

    def save(
        self, store: Store, entry: Entry, path: str = "", draft: str | None = None, *, typed: bool = False
    ) -> None:
        """Save an edit, and any `draft` of the field at `path`. Keys `typed` there are undone together."""
        slug = entry.slug
        start, before = self.start(store, slug, path), self._version(store, slug)
        drafts = {key: text for key, text in {**before.drafts, path: draft}.items() if text is not None}
        if (after := Version(entry, drafts)) != before:
            self._become(store, after)
            if not typed or self.typing != (slug, path):
                self.history(slug).record(before)
            self.typing = (slug, path) if typed else None
        self._visited = _Visited(path, start, self.entry(store, slug)) if typed else None

    def step(self, store: Store, slug: str, *, back: bool) -> None:
        """Undo the entry's last edit if `back`, or else redo one."""
        history, present = self.history(slug), self._version(store, slug)

        def become(version: Version) -> Version:
            self._become(store, version)
            return present

        if (history.undo if back else history.redo)(become):
            self.typing = self.open_row = self._visited = None

    def _version(self, store: Store, slug: str) -> Version:
        return Version(self.entry(store, slug), self.drafts(store, slug))

    def _become(self, store: Store, version: Version) -> None:
        entry, drafts = version
        if entry != self.entry(store, entry.slug):
            own_changes._save_typed(store, entry)
        if drafts:
            store.put(_DRAFTS, drafts, entry.slug)
        elif self.drafts(store, entry.slug):
            store.delete(_DRAFTS, entry.slug)
