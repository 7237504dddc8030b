"""What the browsers share: a row of filters over a list whose rows open in place."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, ClassVar, Generic
from weakref import WeakKeyDictionary

from markupsafe import Markup
from panel.viewable import Viewable

from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.records import Record
from tableside.campaign.settings import CHOICES
from tableside.content.sieve import Sieve
from tableside.render.browsing import Line, list_html, printed_html
from tableside.render.listings import E, Field, Listed
from tableside.rules._armour import Scale, scale_of
from tableside.rules.words import counted
from tableside.ui import widgets
from tableside.ui.session import Args, Session
from tableside.ui.state.browser import BrowserState, Found
from tableside.ui.views.base import View

_PREPARED_AT_ONCE = 4
_TAGS = re.compile("<[^>]*>")


class BrowserView(View, Generic[E]):
    records: ClassVar[tuple[Record[Any], ...]] = (OWN_ENTRY, PREFERENCES, CHOICES)

    def __init__(self, session: Session, state: BrowserState[E]) -> None:
        super().__init__(session)
        self.state = state
        self.list = widgets.html(classes="listing")
        self._drawn: WeakKeyDictionary[Listed[E], tuple[Hashable, Markup]] = WeakKeyDictionary()
        self._printed: WeakKeyDictionary[Listed[E], Markup] = WeakKeyDictionary()
        self.follow(state)

    def widget(self, field: Field) -> Viewable:
        """Make the widget for one of the fields above the list."""
        parameter = self.state.param[field.name]
        if field.is_menu:
            return widgets.select_for(parameter, classes=field.classes)
        return widgets.text_for(parameter, hint=field.blank, classes=field.classes)

    def setting(self, row: Listed[E], sieve: Sieve) -> Hashable:
        """Return all that a row's summary depends on, other than its entry. It is redrawn only when this changes."""
        return None

    def caster_level(self, entries: Sequence[E]) -> int | None:
        """Return the caster level at which to export these entries, if they are spells and a level is chosen."""
        return None

    def note(self) -> Markup | str:
        """Return any HTML to show above the list."""
        return ""

    def build(self) -> Viewable:
        first, below = ([self.widget(field) for field in group] for group in self.state.listing.fields)
        first[0].param.watch(lambda _event: self.state.open_first(), "enter_pressed")
        self.session.spawn(self._prepare())
        groups = widgets.row(*first, classes="filters first"), widgets.row(*below, classes="filters")
        return widgets.stack(widgets.row(*groups, classes="filter-groups"), self.list)

    def _prepare(self) -> Iterator[None]:
        for count, row in enumerate(self.state.prepared(), 1):
            if row not in self._drawn:
                self._summary(row, Sieve(""))
            if count % _PREPARED_AT_ONCE == 0:
                yield

    def _summary(self, row: Listed[E], sieve: Sieve) -> Markup:
        setting = self.setting(row, sieve)
        if row not in self._drawn or self._drawn[row][0] != setting:
            self._drawn[row] = setting, self.state.listing.summary(row, self.session.library, setting)
        if row not in self._printed:
            self._printed[row] = printed_html(row.entry, self.session.library)
        return self._drawn[row][1]

    def _line(self, found: Found[E], sieve: Sieve, scale: Scale) -> Line:
        """Build one row of the list, quoting the passage that matched unless the summary shows the typed words."""
        row, summary = found.row, self._summary(found.row, sieve)
        unexplained = found.in_text and not sieve.finds(_TAGS.sub(" ", summary))
        passage = row.words.line(sieve) if unexplained else ""
        picked = row.key in self.state.picked if self.state.picking else None
        opened = row.key in self.state.opened
        line = Line(row.key, row.entry, found.heading, summary, self._printed[row], passage, opened, picked)
        return line.with_armour(scale.text)

    def refresh(self) -> None:
        state, sieve = self.state, Sieve(self.state.text)
        state.update_choices()
        found, scale = state.found(), scale_of(self.session.rules)
        lines = [self._line(each, sieve, scale) for each in found[: state.limit]]
        self.list.object = list_html(
            lines,
            self.session.library,
            kind=state.kind.kind,
            total=len(found),
            filtered=state.filtered,
            hidden=state.hidden,
            note=self.note(),
            picked=len(state.picked_rows()) if state.picking else None,
        )

    def on_toggle(self, args: Args) -> None:
        self.state.toggle(args["row"])

    def on_more(self, _args: Args) -> None:
        self.state.show_more()

    def on_clear(self, _args: Args) -> None:
        self.state.clear()

    def on_picking(self, args: Args) -> None:
        self.state.param.update(picking=args["to"] == "on", picked=frozenset())

    def on_pick(self, args: Args) -> None:
        self.state.pick([args["row"]], wanted=args["value"] == "on")

    def on_pick_all(self, _args: Args) -> None:
        self.state.pick((each.row.key for each in self.state.found()), wanted=True)

    def on_export(self, _args: Args) -> None:
        from tableside.ui.actions import share

        entries = self.state.selection()
        name = counted(len(entries), self.state.kind.kind)
        share.open_selection(self.session, [each.id for each in entries], name, self.caster_level(entries))

    def on_share(self, args: Args) -> None:
        from tableside.ui.actions import share

        level = self.caster_level([self.session.library.of(self.state.kind, args["entry"])])
        share.open(self.session, {"entry": args["entry"], "level": str(level or "")})
