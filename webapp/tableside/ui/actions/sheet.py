"""Sheets in a link: `sheet/#DATA`, or a frame. `sheet/#of=ID` is a member of the party, or with no id all."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from functools import partial
from zlib import crc32

from tableside.campaign import _sheet_links, _sheet_versions, campaigns
from tableside.campaign._sheet_intake import Intake
from tableside.campaign._sheet_links import Parcel
from tableside.campaign.party import PARTY
from tableside.campaign.store import CURRENT
from tableside.content._edition import edition
from tableside.content._in_play import by_the_book
from tableside.errors import TablesideError
from tableside.render.engine import render
from tableside.render.party_sheets import WholeSheet, differs_by_the_book, holding, parcel_html, rolls_html
from tableside.rules.fight.party import conditions_of
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Number
from tableside.rules.party.character import MAX_FIGURE
from tableside.rules.party.typed_dice import TypedDice
from tableside.rules.words import listed
from tableside.ui import sheet_rolls
from tableside.ui.actions import action, refusal, whole
from tableside.ui.actions.visit import show_log, show_looks
from tableside.ui.session import Args, Session

_OWN = "of="
_MODIFIER = Number("The modifier", -MAX_FIGURE, MAX_FIGURE)


def _tables(args: Args) -> AbstractContextManager[None]:
    """A link carries no versions of tables, so its sheets are by the book, whatever the reader's campaign uses."""
    return nullcontext() if args["hash"].startswith(_OWN) else by_the_book()


def _parcel(session: Session, args: Args) -> Parcel:
    if not args["hash"].startswith(_OWN):
        return _sheet_links.unpack(args["hash"])
    who, notes = args["hash"].removeprefix(_OWN), args.get("notes") == "on"
    return _sheet_links.parcel_of(session.store, who, session.rules, session.library, notes=notes)


@action
def show(session: Session, args: Args) -> None:
    try:
        parcel = _parcel(session, args)
    except TablesideError:
        session.fill("offer")
        session.fill("sheets")
        raise
    session.effect("title", text=f"{parcel.title} · {edition().site_name}")
    if args["hash"].startswith(_OWN):
        members = [session.store.get(PARTY).character(each.sheet.id) for each in parcel.carried]
        notes = args.get("notes") == "on" if any(each.notes.strip() for each in members) else None
        session.fill("offer", render("sheet/printing.html", who=args["hash"].removeprefix(_OWN), notes=notes))
    else:
        _offer(session, parcel)
    with _tables(args):
        html = parcel_html(parcel)
    differs = not args["hash"].startswith(_OWN) and differs_by_the_book(parcel)
    session.fill("sheets", render("versions/by_the_book.html") + html if differs else html)


def show_in_frame(session: Session, data: str) -> None:
    html = render("sheet/framed.html", sheets=parcel_html(_sheet_links.unpack(data)), data=data)
    session.fill("shared", html, fresh=True)


@action
def roll(session: Session, args: Args) -> None:
    refusal.attempt(session, partial(_roll, session), args)


def _roll(session: Session, args: Args) -> None:
    with _tables(args):
        parcel, weapon = _parcel(session, args), int(args["weapon"])
        sheet, modifier = WholeSheet(parcel, args["id"]), whole(args, "modifier", _MODIFIER, 0)
        checked = sheet_rolls.roll(
            holding(sheet.character, weapon),
            args["key"],
            parcel.rules,
            conditions_of(parcel.fight, args["id"]),
            modifier=modifier,
            override="override" in args,
            dice=TypedDice(rest=session.dice),
        )
        session.fill(
            f"rolls-{args['id']}", rolls_html(sheet, {(weapon, args["key"]): checked.log(session, parcel.rules)})
        )


@action
def paste(session: Session, args: Args) -> None:
    data = _sheet_links.found_in(args["link"])
    _sheet_links.unpack(data)
    session.go(f"sheet/#{data}")


def _stamp(session: Session, intake: Intake) -> str:
    """Return a checksum of the offer to take in a link's sheets. It changes whenever that offer would."""
    concerned = [each.here and each.here.id for each in intake.arrivals]
    return str(crc32(ascii((session.store.get(CURRENT), concerned, intake.choices)).encode()))


def _offer(session: Session, parcel: Parcel) -> None:
    store, intake = session.store, Intake(session.store, parcel, session.library)
    is_known = any(each.here for each in intake.arrivals)
    html = render(
        "sheet/offer.html",
        intake=intake,
        is_known=is_known,
        stamp=_stamp(session, intake),
        campaign=campaigns.campaigns(store)[store.get(CURRENT)],
        is_in_use=bool(store.get(PARTY)),
        homes={} if is_known else _sheet_versions.other_homes(store, [each.clock for each in parcel.carried]),
    )
    session.fill("offer", html)


@action
def take(session: Session, args: Args) -> None:
    """Keep the link's sheets or take in their changes: in this campaign, or with `apart` in a new one."""
    store, parcel = session.store, _sheet_links.unpack(args["hash"])
    intake = Intake(store, parcel, session.library)
    if args["offer"] != _stamp(session, intake):
        _offer(session, parcel)
        raise RuleError("The party has changed since this was shown, so nothing was done. Look again, and then tap.")
    if "apart" in args:
        name = campaigns._free_name(f"{parcel.carried[0].sheet.name[:40]}’s campaign", campaigns.campaigns(store))
        campaigns.start_campaign(store, name)
        intake, args = Intake(store, parcel, session.library), {**args, "rules": "on"}
    if not (concerned := intake.carry_out(args)):
        raise RuleError("Nobody is ticked, so nothing was kept.")
    session.go(f"party/#{concerned[0].id}" if len(concerned) == 1 else "party/", replace=True)
    # The campaign or its rules may be new. A whole redraw would have this page read the party's address as a link.
    show_looks(session)
    show_log(session)
    session.toast(f"Saved to the party: {listed((each.name for each in concerned), 4)}.")
