"""The monster browser."""

from __future__ import annotations

from markupsafe import Markup
from panel.viewable import Viewable

from tableside.content.entries import Monster
from tableside.render.browsing import monster_summary
from tableside.ui import widgets
from tableside.ui.session import Session
from tableside.ui.state.browser import Listed
from tableside.ui.state.monsters import MonstersState
from tableside.ui.views.browser import BrowserView


class MonstersView(BrowserView[Monster]):
    hint = "A name, or any word"

    def __init__(self, session: Session, _argument: str = "") -> None:
        super().__init__(session, MonstersState(session))

    def filters(self, game: Viewable) -> tuple[list[Viewable], list[Viewable]]:
        return [game], [widgets.select_for(self.state.param[name]) for name in ("hd", "ac", "special")]

    def summary(self, row: Listed[Monster], setting: None) -> Markup:
        return monster_summary(row.entry, self.session.library, row.routine)


VIEW = MonstersView
