"""Exporting what a campaign records. `record` is `journal`, `level`, `rolls` or `fight`."""

from __future__ import annotations

from dataclasses import replace

from tableside.campaign import campaigns, delve, fight, rolls
from tableside.campaign.store import CURRENT
from tableside.exchange import ExchangeError
from tableside.exchange._documents import MARKUPS, export_document
from tableside.exchange.exporting import Exported
from tableside.render import records
from tableside.render.engine import render
from tableside.render.journal import found_evenings
from tableside.rules._armour import scale_of
from tableside.rules.delve.state import Room
from tableside.ui.actions import action
from tableside.ui.actions.share import as_text
from tableside.ui.session import Args, Session

_NAMES = {"journal": "the journal", "level": "this level", "rolls": "the log of rolls", "fight": "the fight’s log"}


@action
def open(session: Session, args: Args) -> None:
    """Open the dialog that exports a `record`.

    The journal may have a `query`, and the number of one `evening`'s first note. A level has its `place`'s id.
    """
    subject = {name: args[name] for name in ("record", "query", "evening", "place") if name in args}
    text = as_text(session, {"writer": "records", **subject}, MARKUPS, render("share/reader.html"))
    name = "this evening" if "evening" in args else _NAMES[args["record"]]
    session.dialog(f"Export {name}", render("share/export.html", as_text=text))


def exported(session: Session, args: Args) -> Exported:
    """Write a record in the chosen format.

    It is the players' copy unless the `reader` is the referee, so that a hurried tap gives nothing away.
    """
    document = _document(session, args, players=args.get("reader") != "referee")
    written = export_document(document.title, lambda _: document.laid_out(), args["format"], library=session.library)
    return replace(written, left_out=(*document.left_out, *written.left_out))


def _document(session: Session, args: Args, *, players: bool) -> records.Document:
    store, scale = session.store, scale_of(session.rules)
    match args["record"]:
        case "journal":
            return _journal(session, args, players=players)
        case "level":
            place = next((each for each in store.get(delve.PLANS).places if str(each.id) == args["place"]), None)
            if place is None:
                raise ExchangeError("That level has been deleted.")
            rooms = [store.get(delve.ROOMS, place.key(number)) or Room() for number in range(1, place.rooms + 1)]
            return records.level(place, rooms, scale, players=players)
        case "rolls":
            return records.rolls(rolls.logged(store), session.library, scale, players=players)
        case _:
            return records.fight(fight.turns(store), scale, cut=fight.log_is_cut(store), players=players)


def _journal(session: Session, args: Args, *, players: bool) -> records.Document:
    store, query = session.store, args.get("query", "").strip()
    found = [e for e in found_evenings(store, query, {}) if args.get("evening") in (None, str(e.first.number))]
    title = campaigns.campaigns(store)[store.get(CURRENT)]
    if "evening" in args and found:
        title += f", {found[0].date}"
    document = records.journal(title, found, players=players)
    unfound = [f"The lines that your search for “{query}” does not find."] * bool(query)
    return document._replace(left_out=(*document.left_out, *unfound))
