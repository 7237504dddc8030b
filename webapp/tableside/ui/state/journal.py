"""The journal's page: what is searched for, how much is shown, and which lines are being edited."""

from __future__ import annotations

from collections.abc import Iterator

import param

from tableside.campaign import fight, journal
from tableside.campaign.journal import Note
from tableside.campaign.store import CURRENT
from tableside.render.journal import Evening, found_evenings
from tableside.ui.actions.journal import Deleted
from tableside.ui.session import Session

SHOWN_AT_FIRST = 60


class JournalState(param.Parameterized):
    """What the journal's page shows. The notes themselves are in the store."""

    query = param.String("", allow_refs=True)
    limit = param.Integer(SHOWN_AT_FIRST, doc="The most lines that are shown")
    editing = param.Parameter(frozenset(), doc="The numbers of the notes that are open as fields")

    def __init__(self, session: Session) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.session = session
        self._words: dict[Note, str] = {}
        session.store.watch(CURRENT, self._start_afresh)
        self.param.watch(lambda _event: self.param.update(limit=SHOWN_AT_FIRST), "query")

    def _start_afresh(self) -> None:
        """Close the open notes when the campaign changes, since notes' numbers repeat between campaigns."""
        self._words.clear()
        self.param.update(editing=frozenset(), limit=SHOWN_AT_FIRST)

    def found(self) -> Iterator[Evening]:
        """The evenings with notes that have all the words searched for, newest first."""
        return found_evenings(self.session.store, self.query, self._words)

    def add(self, text: str) -> None:
        store = self.session.store
        journal.add_note(store, text, fight.game_time(store))

    def save(self, number: int, text: str) -> None:
        journal.edit_note(self.session.store, number, text=text)
        self.editing -= {number}

    def delete(self, number: int) -> None:
        store, deleted = self.session.store, self.session.kept(Deleted)
        if taken := journal.take_out(store, [number]):
            deleted.campaign, deleted.notes = store.get(CURRENT), taken
            self.session.toast("The line is deleted.", button="Put it back", act="journal.put_back")
        self.editing -= {number}
