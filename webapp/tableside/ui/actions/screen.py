"""The referee's screen: pinning, arranging, and showing what is pinned."""

from zlib import crc32

from tableside.campaign import screen
from tableside.campaign.screen import SCREEN, Pin
from tableside.dice import parse
from tableside.render.engine import render
from tableside.render.entries import entry_html
from tableside.rules.inputs import Text
from tableside.ui.actions import action, whole
from tableside.ui.actions.dice import TIMES
from tableside.ui.session import Args, Session


def _pin(args: Args) -> Pin:
    return Pin(args.get("entry", ""), args.get("dice", ""), args.get("label", ""), whole(args, "times", TIMES, 1))


@action
def show(session: Session, _args: Args) -> None:
    pins, library = session.store.get(SCREEN), session.library
    drawn = [(entry, entry_html(entry, library, level=2)) for pin in pins if (entry := library.get(pin.entry))]
    # The stamp spares a card that has not changed, and so keeps what was typed or rolled on it.
    cards = [(entry, html, crc32(html.encode(errors="replace"))) for entry, html in drawn]
    session.fill("screen", render("screen/cards.html", rolls=[pin for pin in pins if pin.dice], cards=cards))


@action
def toggle(session: Session, args: Args) -> None:
    """Pin an entry from its page, or unpin it if its button was drawn as `pinned`."""
    chosen = Pin(args["entry"])
    was_pinned = args.get("pinned") == "on"
    (screen.unpin if was_pinned else screen.pin)(session.store, chosen)
    session.fill("pin", render("entry/pin.html", pinned=not was_pinned))
    session.toast("Taken off your screen." if was_pinned else "Pinned to your screen.")


@action
def pin(session: Session, args: Args) -> None:
    """Pin a roll: its `dice`, under a `label`, so many `times` over."""
    expression = parse(args["dice"])
    label = Text("The label").read(args.get("label", "")) or expression.label
    screen.pin(session.store, Pin(dice=expression.notation, label=label, times=whole(args, "times", TIMES, 1)))
    if "arranging" in args:
        session.effect("refresh")
    else:
        session.toast("Pinned to your screen.")


@action
def arrange(session: Session, _args: Args) -> None:
    session.dialog("Arrange", render("screen/arrange.html"))


@action
def move(session: Session, args: Args) -> None:
    """Move a pin to the `place` that it was dragged to, or `by` a step."""
    pins, moved = session.store.get(SCREEN), _pin(args)
    if moved in pins:
        screen.move(session.store, moved, pins.index(moved) + int(args["by"]) if "by" in args else int(args["place"]))
    session.effect("refresh")


@action
def remove(session: Session, args: Args) -> None:
    session.offer_undo("Taken off your screen.")
    screen.unpin(session.store, _pin(args))
    session.effect("refresh")


@action
def reset(session: Session, _args: Args) -> None:
    session.offer_undo("The default screen is back.")
    session.store.delete(SCREEN)
    session.effect("refresh")


@action
def list_pins(session: Session, _args: Args) -> None:
    session.fill("pins", render("screen/pins.html", pins=session.store.get(SCREEN), library=session.library))
