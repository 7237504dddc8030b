"""The estimate of a fight's danger, worked out in slices between requests."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic

import param

from tableside.campaign.settings import CHOICES
from tableside.dice import Roller
from tableside.rules.fight import danger
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.state import Fight
from tableside.ui.session import Session

# A roll waits for one slice of the estimate at most. Its progress is redrawn far less often.
_SLICE_SECONDS = 0.015
_REDRAW_SECONDS = 0.3


class Weighing(param.Parameterized):
    """The base of a page's state that estimates how dangerous a fight is."""

    tally = param.Parameter(None, doc="The estimate of danger so far")
    weighing = param.Parameter(None, doc="The estimate that is running")
    as_of = param.Integer(0, doc="The round that the estimate starts from")

    def __init__(self, session: Session) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.session = session
        session.store.watch(CHOICES, self.forget_danger)

    @property
    def referee(self) -> Referee:
        return self.session.referee()

    def weigh(self, fight: Fight) -> None:
        """Start estimating a fight's danger in the background, with dice of its own and not the session's."""
        tallies = danger.estimate(fight, self.session.referee(Roller()))
        self.param.update(weighing=tallies, tally=danger.Danger(), as_of=fight.round)
        self.session.spawn(self._weigh(tallies))

    def forget_danger(self) -> None:
        self.param.update(weighing=None, tally=None)

    def _weigh(self, tallies: Iterator[danger.Danger]) -> Iterator[None]:
        drawn = paused = monotonic()
        tally = self.tally
        try:
            for tally in tallies:
                if self.weighing is not tallies:
                    return
                if monotonic() - drawn >= _REDRAW_SECONDS:
                    self.tally, drawn = tally, monotonic()
                if monotonic() - paused >= _SLICE_SECONDS:
                    yield
                    paused = monotonic()
        finally:
            if self.weighing is tallies:
                self.param.update(tally=tally, weighing=None)
