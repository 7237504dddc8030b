"""The bar on every page of play: the campaign's name, its clock, and its one Undo and Redo."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tableside.campaign import campaigns, history
from tableside.campaign import fight as saved
from tableside.campaign.campaigns import CAMPAIGNS
from tableside.campaign.settings import CHOICES
from tableside.campaign.store import CURRENT
from tableside.render.engine import render
from tableside.rules._armour import scale_of
from tableside.rules.becmi.clock import Unit, day_and_time, written_moment
from tableside.rules.fight import clock
from tableside.rules.fight.state import Ask, Line
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Number
from tableside.ui.actions import action
from tableside.ui.session import Args, Session

_SHOWN_LINES = 12


class _Bar:
    """Keeps the campaign's bar up to date: once shown, it is redrawn after any request that changes what it says."""

    def __init__(self) -> None:
        self.stale = False
        self.following = False

    def follow(self, session: Session) -> None:
        self.mark_stale()
        if not self.following:
            self.following = True
            for record in (CAMPAIGNS, history.HISTORY, saved.FIGHT, CHOICES):
                session.store.watch(record, self.mark_stale)
            session.redraws.append(lambda: self.redraw(session))

    def mark_stale(self) -> None:
        self.stale = True

    def redraw(self, session: Session) -> None:
        if self.stale:
            self.stale, store = False, session.store
            campaign, scale = store.get(CURRENT), scale_of(session.rules)
            html = render(
                "campaign/bar.html",
                name=store.get(CAMPAIGNS).get(campaign) or campaigns.campaigns(store)[campaign],
                time=written_moment(saved.game_time(store)),
                undo=scale.text(history.next_undo(store)),
                redo=scale.text(history.next_redo(store)),
            )
            session.effect("campaign-bar", html=html)


@action
def show(session: Session, _args: Args) -> None:
    session.kept(_Bar).follow(session)


@action
def undo(session: Session, _args: Args) -> None:
    history.undo(session.store)


@action
def redo(session: Session, _args: Args) -> None:
    history.redo(session.store)


@action
def open_clock(session: Session, _args: Args) -> None:
    _show_clock(session)


@action
def pass_time(session: Session, args: Args) -> None:
    number = Number("The time", 1, 9_999).read(args["number"])
    _show_clock(
        session, saved.play(session.store, session.referee(), clock.pass_time, number, Unit(args["unit"])).lines
    )


@action
def set_clock(session: Session, args: Args) -> None:
    day = Number("The day", 1, clock.LAST_DAY).read(args["day"])
    if not (time := re.fullmatch(r"(\d\d?):(\d\d)", args["time"].strip())):
        raise RuleError("Give the time of day as hours and minutes, such as 14:30.")
    saved.play(session.store, session.referee(), clock.set_clock, day, int(time[1]), int(time[2]))
    session.dialog()


def _show_clock(session: Session, lines: Sequence[Line] = ()) -> None:
    fight = session.store.get(saved.FIGHT).fight
    day, hour, minute = day_and_time(fight.moment)
    html = render(
        "campaign/clock.html",
        day=day,
        time=f"{hour:02}:{minute:02}",
        units={unit.value: f"{unit}s" for unit in Unit},
        lines=lines[:_SHOWN_LINES],
        more=len(lines) - _SHOWN_LINES,
        waiting=sum(each.ask is not Ask.REMINDER for each in fight.prompts),
    )
    session.dialog(written_moment(fight.moment), html)
