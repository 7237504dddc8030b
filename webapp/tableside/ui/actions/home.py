"""The home page's pinned and recent entries."""

from collections.abc import Iterable

from tableside.campaign.preferences import RECENT, note_visit
from tableside.campaign.screen import SCREEN, Pin
from tableside.content.entries import Entry
from tableside.render.engine import render
from tableside.ui.actions import action
from tableside.ui.session import Args, Session


@action
def show(session: Session, _args: Args) -> None:
    def entries(ids: Iterable[str]) -> list[Entry]:
        return [entry for entry in map(session.library.get, ids) if entry]

    pinned = entries(pin.entry for pin in session.store.get(SCREEN))
    session.fill("shortcuts", render("shortcuts.html", pinned=pinned, recent=entries(session.store.get(RECENT))))


@action
def visited(session: Session, args: Args) -> None:
    """Add an entry whose page has opened to the recent ones, and show its pin button."""
    note_visit(session.store, args["entry"])
    session.fill("pin", render("entry/pin.html", pinned=Pin(args["entry"]) in session.store.get(SCREEN)))
