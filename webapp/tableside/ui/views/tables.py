"""The table browser."""

from __future__ import annotations

from markupsafe import Markup
from panel.viewable import Viewable

from tableside.content.sieve import Sieve
from tableside.content.tables import Table
from tableside.render.browsing import Matches, table_summary
from tableside.ui import widgets
from tableside.ui.session import Session
from tableside.ui.state.browser import Listed
from tableside.ui.state.tables import TablesState
from tableside.ui.views.browser import BrowserView


class TablesView(BrowserView[Table]):
    hint = "A title, or any cell"

    def __init__(self, session: Session, _argument: str = "") -> None:
        super().__init__(session, TablesState(session))

    def filters(self, game: Viewable) -> tuple[list[Viewable], list[Viewable]]:
        return [], [game, widgets.select_for(self.state.param.use)]

    def setting(self, row: Listed[Table], sieve: Sieve) -> Matches:
        return Matches.of(row.entry, row.words.rows(sieve), sieve) if sieve.finds_cells else Matches()

    def summary(self, row: Listed[Table], setting: Matches) -> Markup:
        return table_summary(row.entry, self.session.library, setting)


VIEW = TablesView
