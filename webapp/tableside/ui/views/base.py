"""The base class of the Panel views."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import param
from panel.viewable import Viewable

from tableside.campaign.records import Record
from tableside.ui.session import Args, Session


class View(ABC):
    """One tool's widgets. It is built once a visit, and `refresh` then redraws it at most once for each request.

    It is refreshed after one of its `on_` methods has run, when one of its `records` changes, and when a state that it
    `follow`s changes. While its page is not shown, that waits.
    """

    records: ClassVar[tuple[Record[Any], ...]] = ()

    def __init__(self, session: Session, argument: str = "") -> None:
        self.session = session
        self.argument = argument
        self.stale = True
        for record in self.records:
            session.store.watch(record, self.mark_stale)

    @abstractmethod
    def build(self) -> Viewable:
        """Make the widgets."""

    @abstractmethod
    def refresh(self) -> None:
        """Show the state. It never rolls or saves, so that a redraw changes nothing."""

    def on_open(self, args: Args) -> None:  # noqa: B027
        """React to the view's page being opened, or to a change of the address's `args["hash"]`."""

    def step(self) -> str:
        """Return the value that a control's `data-step` must have for its tap to count.

        A view changes it when its controls come to act on something else, so that a late tap is refused.
        """
        return ""

    def mark_stale(self, *_events: object) -> None:
        self.stale = True

    def follow(self, state: param.Parameterized) -> None:
        """Refresh whenever one of this state's parameters changes."""
        state.param.watch(self.mark_stale, [name for name in state.param if name != "name"])
