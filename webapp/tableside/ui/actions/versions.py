"""Choosing one of the user's tables to stand in for one of the books', and going back to the book's."""

from tableside.campaign import _versions, own_changes
from tableside.content import markup
from tableside.content.entries import ContentError
from tableside.content.library import MY
from tableside.content.tables import Table
from tableside.render.engine import render
from tableside.render.versions import book_note_html
from tableside.ui.actions import Place, action
from tableside.ui.actions.visit import redraw
from tableside.ui.session import Args, Session

_MOST_OFFERED = 300


@action
def show(session: Session, args: Args) -> None:
    """Say on one of the books' tables if the campaign uses another in its place."""
    if not session.kept(Place).embedded:
        session.fill("version", book_note_html(args["entry"], _versions.versions(session.store, session.library)))


@action
def open(session: Session, args: Args) -> None:
    """Offer to copy one of the books' tables, or to use one of the user's in its place. The likeliest come first."""
    book = session.library.table(args["entry"])
    words = set(markup.fold(book.title).split())
    own = session.library._outlines(Table, pack=MY.id)
    own.sort(key=lambda each: (-len(words.intersection(markup.fold(each.title).split())), markup.fold(each.title)))
    tables = {each.id: each.title for each in own[:_MOST_OFFERED]}
    html = render("versions/choosing.html", book=book, tables=tables, left_out=len(own) - len(tables))
    session.dialog(f"Your own version of {book.title}", html)


@action
def make(session: Session, args: Args) -> None:
    """Copy one of the books' tables, have the campaign use the copy, and open that in the editor."""
    book = session.library.table(args["entry"])
    made = own_changes.copy(session.store, book)
    _versions.choose(session.store, book, session.library.table(made.id))
    session.dialog()
    session.go(f"edit/#{made.slug}")
    session.toast("This campaign now uses your version, with each change as you make it.")


@action
def use(session: Session, args: Args) -> None:
    """Have the campaign use the user's table `own` in place of the book's."""
    book, own = session.library.table(args["entry"]), session.library.get(args["own"])
    if not isinstance(own, Table):
        raise ContentError("That table has been deleted. Choose another.")
    _versions.choose(session.store, book, own)
    session.offer_undo(f"This campaign now uses your {own.title}.")
    session.dialog()
    redraw(session)


@action
def go_back(session: Session, args: Args) -> None:
    session.offer_undo(f"This campaign uses the book’s {session.library.table(args['entry']).title} again.")
    _versions.go_back(session.store, args["entry"])
    redraw(session)
