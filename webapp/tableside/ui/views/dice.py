"""The dice tray."""

from __future__ import annotations

from collections.abc import Iterator

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from tableside.campaign.rolls import FAVOURITES, Favourite
from tableside.dice import TooCostly
from tableside.errors import TablesideError
from tableside.render.engine import render
from tableside.ui import widgets
from tableside.ui.session import Args, Session
from tableside.ui.state.dice import DiceState
from tableside.ui.views.base import View


class DiceView(View):
    records = (FAVOURITES,)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        self.state = DiceState(session)
        self.dice = widgets.html(pn.bind(self._dice, self.state.param.dice))
        self.throw, self.odds, self.favourites = (widgets.html() for _ in range(3))
        self.follow(self.state)
        self._has_odds = False

    def build(self) -> Viewable:
        state = self.state
        notation = widgets.text_for(state.param.dice, hint="Tap or type", classes="grow")
        label = widgets.text_for(state.param.label, hint="Long sword", classes="grow")
        modifier = widgets.text_for(state.param.modifier, hint="+0", classes="number signed")
        times = widgets.text_for(state.param.times, hint="1", classes="number")
        for field in (notation, label, modifier, times):
            field.param.watch(lambda _event: state.roll(), "enter_pressed")
        less = widgets.button("−1", lambda: state.adjust(-1), classes="repeats")
        more = widgets.button("+1", lambda: state.adjust(1), classes="repeats")
        tray = widgets.stack(
            self.dice,
            widgets.row(notation, less, modifier, more, classes="tray-fields"),
            widgets.row(label, times, classes="tray-fields"),
            self.throw,
            self.favourites,
        )
        return widgets.columns(tray, self.odds)

    def refresh(self) -> None:
        state = self.state
        try:
            built, problem = state.built, ""
        except TablesideError as error:
            built, problem = None, str(error) if state.dice.strip() else ""
        self.throw.object = render("dice/throw.html", built=built, problem=problem, last=state.last, undo=state.earlier)
        self.favourites.object = render("dice/favourites.html", favourites=state.favourites)
        self.odds.object = self._odds(built)

    def _dice(self, _notation: str) -> Markup:
        return render("dice/dice.html", counts=self.state.counts)

    def _odds(self, built: Favourite | None) -> Markup:
        if built is None:
            return render("dice/no_odds.html", costly=None)
        if not self._has_odds:
            self.session.spawn(self._load_odds())
            return render("dice/no_odds.html", costly=None, loading=True)
        from tableside.render.odds_chart import odds_html

        state = self.state
        try:
            chart = state.chart()
            return odds_html(state.expression, chart, state.total_on(chart), state.reading, typed=state.target)
        except TooCostly:
            return render("dice/no_odds.html", costly=state.expression)

    def _load_odds(self) -> Iterator[None]:
        """Put off the first odds until after this request, so that the first tap does not wait for icepool to load."""
        yield
        self._has_odds = True
        self.mark_stale()

    def on_add(self, args: Args) -> None:
        self.state.add_die(int(args["sides"]))

    def on_undo(self, _args: Args) -> None:
        self.state.undo()

    def on_clear(self, _args: Args) -> None:
        self.state.clear()

    def on_roll(self, _args: Args) -> None:
        self.state.roll()

    def on_save(self, _args: Args) -> None:
        self.state.save()

    def on_roll_favourite(self, args: Args) -> None:
        self.state.roll(_favourite(args))

    def on_load(self, args: Args) -> None:
        self.state.load(_favourite(args))

    def on_remove(self, args: Args) -> None:
        self.state.remove(_favourite(args))

    def on_target(self, args: Args) -> None:
        self.state.aim(args["target"])

    def on_step(self, args: Args) -> None:
        self.state.step_target(int(args["by"]))

    def on_read(self, args: Args) -> None:
        self.state.reading = args["reading"]


def _favourite(args: Args) -> Favourite:
    return Favourite(args["dice"], args["label"], int(args["times"]))


VIEW = DiceView
