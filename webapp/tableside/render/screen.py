"""The referee's screen as HTML."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from zlib import crc32

from markupsafe import Markup

from tableside.campaign.screen import Pin
from tableside.content._in_play import in_play
from tableside.content.entries import Entry
from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.render.engine import render
from tableside.render.entries import entry_html

# A table with more columns than this takes the screen's whole width.
_NARROW = 3


@dataclass(frozen=True)
class _Card:
    """A pinned entry's card. A redraw skips it while its `stamp` is the same, and so keeps what was rolled on it."""

    entry: Entry
    html: Markup
    stamp: int


def screen_html(
    pins: Sequence[Pin], fields: Mapping[str, Mapping[str, str]], library: Library, campaign: str
) -> Markup:
    """Render the pins in their order. Neighbours of the same shape are put together in one band.

    `fields` holds what was typed on each card, by entry id.
    """

    def card(entry: Entry) -> _Card:
        untouched = entry_html(entry, library, level=2, kept={})
        html = entry_html(entry, library, level=2, kept=fields[entry.id]) if entry.id in fields else untouched
        return _Card(entry, html, crc32(f"{campaign} {untouched}".encode(errors="replace")))

    # A table's card shows the version that is in force, once, even if the book's is pinned as well.
    library = in_play(library)
    found = (pin if pin.dice else library.get(pin.entry) for pin in pins)
    once = {each if isinstance(each, Pin) else each.id: each for each in found if each}
    shown = [each if isinstance(each, Pin) else card(each) for each in once.values()]
    return render("screen/cards.html", bands=[(shape, list(alike)) for shape, alike in groupby(shown, _shape)])


def _shape(shown: Pin | _Card) -> str:
    if isinstance(shown, Pin):
        return "rolls"
    return "across" if isinstance(shown.entry, Table) and len(shown.entry.columns) > _NARROW else "narrow"
