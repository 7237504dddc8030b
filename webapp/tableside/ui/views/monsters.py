"""The monster browser."""

from __future__ import annotations

from tableside.content.entries import Monster
from tableside.ui.session import Session
from tableside.ui.state.monsters import MonstersState
from tableside.ui.views.browser import BrowserView


class MonstersView(BrowserView[Monster]):
    def __init__(self, session: Session, _argument: str = "") -> None:
        super().__init__(session, MonstersState(session))


VIEW = MonstersView
