"""The table browser."""

from __future__ import annotations

from tableside.content.sieve import Sieve
from tableside.content.tables import Table
from tableside.render.browsing import Matches
from tableside.render.listings import Listed
from tableside.ui.session import Session
from tableside.ui.state.tables import TablesState
from tableside.ui.views.browser import BrowserView


class TablesView(BrowserView[Table]):
    def __init__(self, session: Session, _argument: str = "") -> None:
        super().__init__(session, TablesState(session))

    def setting(self, row: Listed[Table], sieve: Sieve) -> Matches:
        return Matches.of(row.entry, row.words.rows(sieve), sieve) if sieve.finds_cells else Matches()


VIEW = TablesView
