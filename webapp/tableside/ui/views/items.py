"""The magic item browser."""

from __future__ import annotations

from markupsafe import Markup
from panel.viewable import Viewable

from tableside.content.entries import Item
from tableside.render.browsing import item_summary
from tableside.ui import widgets
from tableside.ui.session import Session
from tableside.ui.state.browser import Listed
from tableside.ui.state.items import ItemsState
from tableside.ui.views.browser import BrowserView


class ItemsView(BrowserView[Item]):
    hint = "A name, or any word"

    def __init__(self, session: Session, _argument: str = "") -> None:
        super().__init__(session, ItemsState(session))

    def filters(self, game: Viewable) -> tuple[list[Viewable], list[Viewable]]:
        return [game], [widgets.select_for(self.state.param[name]) for name in ("category", "user", "trait")]

    def summary(self, row: Listed[Item], setting: None) -> Markup:
        return item_summary(row.entry, self.session.library)


VIEW = ItemsView
