"""A browser's first rows as plain HTML, which stands in for its view until Panel has loaded."""

from markupsafe import Markup

from tableside.content._armour import turned
from tableside.content._edition import edition
from tableside.content.library import Library
from tableside.dice.roll import minus
from tableside.render.browsing import Line, printed_html
from tableside.render.engine import render
from tableside.render.listings import FIRST_ROWS, LISTINGS
from tableside.rules._armour import rewritten

_BOTH = '<span class="descending">{}</span><span class="ascending">{}</span>'


def stand_in_html(view: str, library: Library) -> Markup:
    """Draw the list that this view first shows to a new visitor. Each row is a link, and the fields are disabled."""
    listing = LISTINGS[view]
    every_row = listing.in_order((row for entry in library.all(listing.kind) for row in listing.rows(entry)), library)
    rows = [row for row in every_row if row.entry.pack not in edition().hidden]
    lines = [
        Line(
            row.key,
            row.entry,
            listing.heading(row.entry, library),
            listing.summary(row, library),
            printed_html(row.entry, library),
        ).with_armour(_on_both_scales)
        for row in rows[:FIRST_ROWS]
    ]
    return render(
        "browse/stand_in.html",
        view=view,
        groups=listing.fields,
        kind=listing.kind.kind,
        lines=lines,
        total=len(rows),
        hidden=len(every_row) - len(rows),
    )


def _on_both_scales(html: Markup) -> Markup:
    """Write each armour class twice, since the visitor's scale is not known yet. browse.css shows one of the two."""
    return rewritten(html, lambda written, figure: _BOTH.format(written, minus(turned(figure))))
