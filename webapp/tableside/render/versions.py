"""What pages say about the referee's versions of the books' tables."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from tableside.campaign._versions import Version
from tableside.content.entries import Entry
from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.render.engine import render
from tableside.rules._table_shapes import SHAPES, Shape, can_be_replaced


def book_note_html(book_id: str, versions: Sequence[Version]) -> Markup:
    """The note on one of the books' tables. It is empty unless the campaign has chosen a version of it."""
    chosen = next((each for each in versions if each.book.id == book_id), None)
    return render("versions/on_book.html", version=chosen) if chosen else Markup()


def own_note_html(entry: Entry, versions: Sequence[Version], library: Library, row: str) -> Markup:
    """The note on one of the user's entries: what it stands in for, or an offer to use a copy for its original.

    It also has the table's `row` marked, if that is an index.
    """
    chosen = [each for each in versions if each.own_id == entry.id]
    original = library.get(entry.see[0]) if isinstance(entry, Table) and entry.see and not chosen else None
    return render(
        "versions/on_own.html",
        entry=entry,
        row=row,
        versions=[(each, SHAPES.get(each.book.id, Shape())) for each in chosen],
        original=original if can_be_replaced(original) else None,
    )
