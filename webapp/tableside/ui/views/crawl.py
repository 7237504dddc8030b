"""The solo crawl: the camp, where the party is made, and then the board."""

from __future__ import annotations

from dataclasses import replace

from panel.viewable import Viewable
from panel.widgets import Select

from tableside.campaign import _bin, crawl
from tableside.campaign.crawl import COMPANY, EXPEDITION
from tableside.render.crawl import board_html, briefing_html, camp_html, story_html
from tableside.rules.maze import company, story
from tableside.rules.maze.state import CrawlError
from tableside.ui import widgets
from tableside.ui.actions.crawl import download
from tableside.ui.session import Args, Session
from tableside.ui.state.crawl import CrawlState, RecruitState
from tableside.ui.views.base import View

_LABELS = {
    "calling": "Class",
    "first_weapon": "Weapon",
    "second_weapon": "Second weapon",
    "spell": "Spell",
    "gift": "Gift",
}
_MORE_CHAPTERS = 10


class CrawlView(View):
    records = (COMPANY, EXPEDITION, crawl._DISMISSED)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        self.state = CrawlState(session.store)
        self.recruit = RecruitState()  # type: ignore[no-untyped-call]
        self.follow(self.state)
        self.follow(self.recruit)

    def build(self) -> Viewable:
        self.briefing, self.roster, self.board, self.story = (widgets.html() for _ in range(4))
        self.seed = widgets.number("Maze number", hint="Any")
        self.advanced = widgets.check("Advanced game: monsters use their specials", classes="grow")
        self.enter = widgets.button("Enter the maze", self._set_out, primary=True)
        self.called = widgets.text("Name")
        self.selects = {name: widgets.select(_LABELS[name], found) for name, found in self.recruit.options().items()}
        self.seed.link(self.state, value_input="seed")
        self.advanced.link(self.state, value="advanced")
        self.called.link(self.recruit, value_input="called")
        for name, select in self.selects.items():
            select.link(self.recruit, value=name)
        self.form = widgets.fields(self.called, *self.selects.values(), widgets.button("Add to the party", self._add))
        self.camp = widgets.stack(
            self.briefing, widgets.row(self.enter, self.seed, self.advanced), self.roster, self.form
        )
        return widgets.stack(self.board, self.story, self.camp)

    def step(self) -> str:
        """Return a value that changes with each action in the maze, and with each advance bought in camp."""
        if expedition := self.state.expedition:
            return f"{expedition.game.seed}-{len(expedition.actions)}"
        return str(sum(each.experience for each in self.state.company.members))

    def refresh(self) -> None:
        state = self.state
        self.camp.visible = state.expedition is None
        self.board.visible = self.story.visible = state.expedition is not None
        if state.expedition is None:
            self._refresh_camp()
            return
        self.board.object = board_html(
            state.game,
            before=state.before,
            chosen=state.chosen,
            whole_map=state.whole_map,
            advised=state.advised,
            invitation=state.invitation,
            step=self.step(),
        )
        self.story.object = story_html(state.game, state.chapters)

    def _refresh_camp(self) -> None:
        party = self.state.company
        self.briefing.object = briefing_html(party)
        self.roster.object = camp_html(party, _bin._listed(self.session.store, crawl._DISMISSED), self.step())
        self.enter.label = "Enter the maze" if party.members else "Enter with a ready party"
        self.advanced.value = self.state.advanced
        self.form.visible = len(party.members) < company.most_members()
        for field, text in ((self.seed, self.state.seed), (self.called, self.recruit.called)):
            if field.value_input != text:
                field.param.update(value=text, value_input=text)
        for name, options in self.recruit.options().items():
            _show(self.selects[name], options, getattr(self.recruit, name))

    def _offer_undo(self, text: str) -> None:
        self.session.offer_undo(text, [self.session.store.key(COMPANY), self.session.store.key(EXPEDITION)])

    def _set_out(self) -> None:
        self.state.set_out()
        # A seed left in the address would be offered again on the next visit.
        self.session.go("crawl/", replace=True)

    def _add(self) -> None:
        self.state.muster(self.recruit.join(self.state.company))

    def on_open(self, args: Args) -> None:
        self.state.follow_link(args["hash"])

    def on_fill(self, args: Args) -> None:
        self.state.muster(company.fill_ranks(self.state.company))

    def _place(self, args: Args) -> int:
        names = [each.name for each in self.state.company.members]
        if args["name"] not in names:
            raise CrawlError(f"{args['name']} is no longer in the party.")
        return names.index(args["name"])

    def on_move(self, args: Args) -> None:
        place = self._place(args)
        self.state.muster(company.change_places(self.state.company, place, place + int(args["by"])))

    def on_dismiss(self, args: Args) -> None:
        party, place = self.state.company, self._place(args)
        self.state.muster(company.dismiss(party, place))
        # Their gear has stayed in the pack.
        crawl._keep_dismissed(self.session.store, company.Company((replace(party.members[place], gear=()),)))
        self._offer_undo(f"{args['name']} is dismissed.")

    def on_disband(self, args: Args) -> None:
        if (party := self.state.company).members:
            self.state.muster(company.Company())
            crawl._keep_dismissed(self.session.store, party)
            self._offer_undo("The party is disbanded.")

    def on_bring_back(self, args: Args) -> None:
        self.state.muster(crawl._rejoined(self.session.store, args["item"]))

    def on_advance(self, args: Args) -> None:
        self.state.muster(company.advance(self.state.company, self._place(args), args["gain"]))
        self._offer_undo(f"{args['name']} advances.")

    def on_play(self, args: Args) -> None:
        self.state.play(args["action"])

    def on_undo(self, args: Args) -> None:
        self.state.undo()

    def on_choose(self, args: Args) -> None:
        self.state.choose(args["who"])

    def on_zoom(self, args: Args) -> None:
        self.state.whole_map = not self.state.whole_map

    def on_advise(self, args: Args) -> None:
        self.state.advised = True

    def on_earlier(self, args: Args) -> None:
        self.state.chapters += _MORE_CHAPTERS

    def on_finish(self, args: Args) -> None:
        self._offer_undo("Played to the end.")
        self.state.play_out()

    def on_camp(self, args: Args) -> None:
        self._offer_undo("Back in camp.")
        self.state.make_camp()

    def on_abandon(self, args: Args) -> None:
        self._offer_undo("The expedition is given up, and the party is as it went in.")
        self.state.make_camp()

    def on_retry(self, args: Args) -> None:
        self._offer_undo("Back at the stairs.")
        self.state.retry()

    def on_accept(self, args: Args) -> None:
        self._offer_undo("A new maze.")
        self._set_out()

    def on_decline(self, args: Args) -> None:
        self.state.param.update(invitation=None, seed="")
        self.session.go("crawl/", replace=True)

    def on_copy(self, args: Args) -> None:
        self.session.copy(story.markdown(self.state.game), "The story is copied.")

    def on_share(self, args: Args) -> None:
        self.session.copy(self.session.root + self.state.link, "A link to this maze is copied.")

    def on_download(self, args: Args) -> None:
        download(self.session, args)


def _show(select: Select, options: dict[str, str], value: str) -> None:
    select.param.update(
        options={label: each for each, label in options.items()}, value=value, disabled=len(options) < 2
    )


VIEW = CrawlView
