"""The magic item browser."""

from __future__ import annotations

from tableside.content.entries import Item
from tableside.ui.session import Session
from tableside.ui.state.items import ItemsState
from tableside.ui.views.browser import BrowserView


class ItemsView(BrowserView[Item]):
    def __init__(self, session: Session, _argument: str = "") -> None:
        super().__init__(session, ItemsState(session))


VIEW = ItemsView
