"""The campaign's journal."""

from __future__ import annotations

from panel.viewable import Viewable

from tableside.campaign import campaigns, journal
from tableside.campaign.journal import PAGES, JournalError
from tableside.campaign.store import CURRENT
from tableside.render.engine import render
from tableside.render.journal import journal_html, journal_markdown
from tableside.rules.words import counted
from tableside.ui import widgets
from tableside.ui.session import Args, Session
from tableside.ui.state.journal import JournalState
from tableside.ui.views.base import View

_MORE_AT_A_TIME = 200


class JournalView(View):
    records = (PAGES,)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        self.state = JournalState(session)
        self.follow(self.state)
        self.note = widgets.text("Add a note", hint="The innkeeper lied about the well", classes="grow drafted")
        self.search = widgets.text("Search the journal", hint="A name, or any word", classes="grow")
        self.secrets = widgets.check("Copy secret lines too")
        self.state.param.update(query=self.search.param.value_input, with_secrets=self.secrets.param.value)
        self.evenings = widgets.html()

    def build(self) -> Viewable:
        self.note.param.watch(lambda _event: self.add(), "enter_pressed")
        copy = widgets.html()
        copy.object = render("journal/copy.html")
        return widgets.stack(
            widgets.row(self.note, widgets.button("Add", self.add, primary=True), classes="journal-tools"),
            widgets.row(self.search, self.secrets, copy, classes="journal-tools"),
            self.evenings,
        )

    def add(self) -> None:
        self.state.add(self.note.value_input or "")
        # A search that is left in its field could hide the new line.
        for field in self.note, self.search:
            field.param.update(value="", value_input="")

    def refresh(self) -> None:
        state = self.state
        self.evenings.object = journal_html(state.found(), state.limit, state.editing, searching=bool(state.query))

    def on_more(self, _args: Args) -> None:
        self.state.limit += _MORE_AT_A_TIME

    def on_edit(self, args: Args) -> None:
        self.state.editing |= {int(args["number"])}

    def on_cancel(self, args: Args) -> None:
        self.state.editing -= {int(args["number"])}

    def on_save(self, args: Args) -> None:
        self.state.save(int(args["number"]), args["text"])

    def on_delete(self, args: Args) -> None:
        self.state.delete(int(args["number"]))

    def on_hide(self, args: Args) -> None:
        journal.edit_note(self.session.store, int(args["number"]), secret=args["secret"] == "on")

    def on_copy(self, args: Args) -> None:
        """Copy what the search finds, in one `evening` or in all."""
        state, store = self.state, self.session.store
        found = [each for each in state.found() if args.get("evening") in (None, str(each.first.number))]
        told = [each._replace(notes=[n for n in each.notes if state.with_secrets or not n.secret]) for each in found]
        count, everything = (sum(len(each.notes) for each in some) for some in (told, found))
        if not count:
            raise JournalError(
                "Every line here is secret. Tick “Copy secret lines too”."
                if everything
                else "There are no lines to copy."
            )
        text = journal_markdown(campaigns.campaigns(store)[store.get(CURRENT)], [each for each in told if each.notes])
        left_out = f", without {counted(everything - count, 'secret line')}" if everything > count else ""
        self.session.copy(text, f"Copied {counted(count, 'line')} as Markdown{left_out}.")


VIEW = JournalView
