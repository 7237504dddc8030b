"""The spell browser. `spells/#caster=<character id>` opens one party caster's book."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import unquote

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from tableside.campaign.party import PARTY
from tableside.content.entries import Spell
from tableside.content.sieve import Sieve
from tableside.render.browsing import Casting
from tableside.render.cards import cards_address
from tableside.render.engine import render
from tableside.render.listings import Field, Listed
from tableside.rules.fight._plans import Source
from tableside.ui.actions import casting
from tableside.ui.session import Args, Session
from tableside.ui.state.spells import SpellsState
from tableside.ui.views.browser import BrowserView


class SpellsView(BrowserView[Spell]):
    records = (*BrowserView.records, PARTY)
    state: SpellsState

    def __init__(self, session: Session, _argument: str = "") -> None:
        super().__init__(session, SpellsState(session))

    def widget(self, field: Field) -> Viewable:
        widget, book = super().widget(field), self.state.param.book
        if field.name == "caster_level":
            widget.param.update(placeholder=pn.bind(lambda chosen: "Theirs" if chosen else field.blank, book))
        elif field.name == "book":
            widget.param.update(visible=pn.bind(lambda options: len(options) > 1, widget.param.options))
        return widget

    def setting(self, row: Listed[Spell], sieve: Sieve) -> Casting:
        return Casting(self.state.level_for(row.entry) if row.entry.scales else 0, *self.state.memorised(row.entry))

    def caster_level(self, entries: Sequence[Spell]) -> int | None:
        """Return the typed level, or else the chosen caster's, unless they cast these spells at two levels."""
        state = self.state
        levels = {state.level_for(each) for each in entries if each.scales} if state.book else ()
        return state.typed_level or (min(levels) if len(levels) == 1 else None)

    def note(self) -> Markup:
        state = self.state
        return render("browse/book.html", problem=state.problem, character=state.character, books=state.books)

    def on_open(self, args: Args) -> None:
        name, _, character_id = args["hash"].partition("=")
        if name == "caster":
            self.state.open_book(unquote(character_id))

    def on_cards(self, _args: Args) -> None:
        spells = self.state.selection()
        self.session.go(cards_address([each.id for each in spells], self.caster_level(spells)))

    def on_cast(self, args: Args) -> None:
        if not casting.opens_for_sheet(self.session, self.state.book, Source.SPELL, args["entry"]):
            self.state.cast(args["entry"], override="override" in args)


VIEW = SpellsView
