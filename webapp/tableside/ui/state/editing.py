"""The editor's state for one visit. The page needs no Panel, so this is no param class."""

from __future__ import annotations

from dataclasses import dataclass, field

from tableside.campaign.own_changes import save_edit
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.store import Store
from tableside.content.entries import ContentError, Entry
from tableside.ui.state.history import History


@dataclass
class Editor:
    """`layout` counts the changes that move rows or items, after which a path from the page names another part.

    `typing` is the entry and the field of the last edit, while it may go on. `query` finds rows, and `table_query`
    narrows the user's tables in a row's lists when they are too many to offer.
    """

    slug: str = ""
    layout: int = 0
    page: int = 0
    query: str = ""
    table_query: str = ""
    open_row: int | None = None
    histories: dict[str, History[Entry]] = field(default_factory=dict)
    typing: tuple[str, str] | None = None

    def open(self, slug: str) -> None:
        if slug != self.slug:
            self.slug, self.page, self.query, self.open_row = slug, 0, "", None

    def history(self, slug: str) -> History[Entry]:
        return self.histories.setdefault(slug, History())

    def entry(self, store: Store, slug: str) -> Entry:
        found = store.get(OWN_ENTRY, slug)
        if found is None:
            raise ContentError("This entry has been deleted. It can be put back from the list of your entries.")
        if found.designed:
            raise ContentError(f"{found.title} is worked out from its design. Change it in the monster designer.")
        return found

    def save(self, store: Store, entry: Entry, typing: str = "") -> None:
        """Save an edit. The keys typed in one field, one after another, are undone together."""
        before = self.entry(store, entry.slug)
        if entry != before:
            save_edit(store, entry)
            if self.typing != (entry.slug, typing):
                self.history(entry.slug).record(before)
            self.typing = (entry.slug, typing) if typing else None

    def step(self, store: Store, slug: str, *, back: bool) -> None:
        """Undo or redo."""
        history, present = self.history(slug), self.entry(store, slug)

        def become(version: Entry) -> Entry:
            save_edit(store, version)
            return present

        if (history.undo if back else history.redo)(become):
            self.typing = self.open_row = None

    def forget(self, slug: str) -> None:
        """A new entry may take a deleted one's id, and Undo would then turn it into the old one."""
        self.histories.pop(slug, None)
        self.typing = None
