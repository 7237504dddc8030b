"""The delve's page: which part is shown, and what is being weighed. The delve itself is in the store."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

import param

from tableside.campaign import delve as saved
from tableside.campaign.party import PARTY
from tableside.campaign.store import CURRENT
from tableside.render.delve import TABS
from tableside.rules.delve import foes, prepared
from tableside.rules.delve.state import Group
from tableside.rules.delve.trip import Trip
from tableside.ui.session import Session
from tableside.ui.state.danger import Weighing

P = ParamSpec("P")


class DelveState(Weighing):
    tab = param.String(next(iter(TABS)))
    opened = param.String("", doc="The key of the room that is being edited")
    stocking = param.Boolean(False, doc="The form for another level is shown")
    against = param.Parameter((), doc="The groups that the estimate of danger is for")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.store.watch(CURRENT, self._start_afresh)
        # The estimate is for the party as it was.
        session.store.watch(PARTY, self.forget_danger)

    def _start_afresh(self) -> None:
        self.param.update(opened="", stocking=False)

    @property
    def outdoors(self) -> bool:
        return bool(self.tab == "travel")

    def trip(self) -> Trip:
        """Return the delve as it stands, for reading only. Change it through `play`."""
        return saved.current_trip(self.session.store, self.referee)

    def play(self, action: Callable[Concatenate[Trip, P], object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        saved.play(self.session.store, self.referee, action, *args, **kwargs)

    def weigh_against(self, groups: Sequence[Group]) -> None:
        """Start the estimate for today's party against these monsters."""
        self.weigh(prepared.rehearsal(self.trip().scene.fight, groups, self.session.rules, self.session.library))
        self.against = tuple(groups)

    def can_weigh(self, groups: Sequence[Group]) -> bool:
        trip = self.trip()
        return bool(trip.party.standing) and not foes._lack_figures(trip.scene, groups)
