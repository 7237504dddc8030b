"""The Share dialog of a character (`id`), of their spellbook (`book` too), and of the whole party (no `id`)."""

from __future__ import annotations

from functools import partial
from urllib.parse import quote

from tableside.campaign import _sheet_links
from tableside.campaign._sheet_links import Parcel
from tableside.campaign.party import PARTY
from tableside.exchange import ExchangeError
from tableside.exchange._documents import MARKUPS, export_document
from tableside.exchange.exporting import Exported
from tableside.render import party_sheets, qr_codes
from tableside.render.engine import render
from tableside.render.sharing import Sharing
from tableside.rules.party import _items
from tableside.ui.actions import action, share
from tableside.ui.session import Args, Session

# Room for one character with a few spells, and for a result.
_FRAME_HEIGHT = 1000


def parcel_of(session: Session, args: Args) -> Parcel:
    book, notes = args.get("book") == "on", args.get("notes") == "on"
    return _sheet_links.parcel_of(session.store, args["id"], session.rules, session.library, book=book, notes=notes)


def _sharing(session: Session, parcel: Parcel) -> Sharing:
    data = _sheet_links.send(session.store, parcel)
    frame = f"{session.root}embed/shared/?title={quote(parcel.title, safe='')}#{data}"
    return Sharing(f"{session.root}sheet/#{data}", frame, parcel.title, _FRAME_HEIGHT)


@action
def open(session: Session, args: Args) -> None:
    """Open the Share dialog, or redraw it when the notes are put in or left out."""
    subject = {name: args.get(name, "") for name in ("id", "book", "notes")}
    parcel = parcel_of(session, subject)
    whole = [session.store.get(PARTY).character(each.sheet.id) for each in parcel.carried]
    sharing, problem = None, ""
    try:
        sharing = _sharing(session, parcel)
    except ExchangeError as error:
        problem = str(error)
    html = render(
        "sheet/share.html",
        subject=subject,
        has_notes=any(each.notes.strip() for each in whole),
        unidentified=[item.name for each in whole for item in _items.all_of(each) if item.true_name],
        entries=parcel.entries,
        sharing=sharing,
        problem=problem,
        longest=qr_codes.LONGEST_LINK,
        as_text=share.as_text(session, {**subject, "writer": "sheet_share"}, MARKUPS),
    )
    if party_sheets.differs_by_the_book(parcel):
        html = render("versions/by_the_book.html") + html
    session.dialog(f"Share {parcel.title if subject['id'] else 'the party'}", html)


def exported(session: Session, args: Args) -> Exported:
    parcel = parcel_of(session, args)
    lay_out = partial(party_sheets.lay_out, parcel)
    return export_document(parcel.title, lay_out, args["format"], library=parcel.library, site=session.root)


@action
def show_code(session: Session, args: Args) -> None:
    session.fill("code", qr_codes.qr_html(args["link"]))


@action
def copy(session: Session, args: Args) -> None:
    """Copy the link or the frame exactly as the dialog shows it, even if another tab has changed the sheet since."""
    is_link = args["what"] == "link"
    message = "The link is copied." if is_link else "The frame is copied. Paste it into the page’s source."
    session.copy(args[args["what"]], message)
