"""The page `import/`. Nothing is saved until `save`."""

from functools import partial

from tableside.campaign import own_imports
from tableside.campaign._room import _Room
from tableside.campaign.own_imports import OnClash
from tableside.content import markup
from tableside.content.describing import _facts_with_specials, routine_text
from tableside.content.entries import Entry, Rule
from tableside.content.library import Library
from tableside.exchange import ExchangeError
from tableside.exchange.decoding import _ENCODINGS
from tableside.render.addresses import OWN_CONTENTS, address
from tableside.render.engine import render
from tableside.render.entries import kind_of, statistics
from tableside.rules._armour import scale_of
from tableside.ui.actions import Upload, action
from tableside.ui.actions.files import MisplacedError, check_importable
from tableside.ui.session import Args, Session
from tableside.ui.state.importing import ImportBox

FIRST_ROWS = 30
MORE_ROWS = 500
# Of many tables, only so many show their rows unasked.
FIRST_TABLES = 5


@action
def show(session: Session, _args: Args) -> None:
    """Show the import box as it was left. It is read again if entries have changed, so that its names follow them."""
    box = session.kept(ImportBox)
    if box.paste:
        session.set_fields(paste=box.paste)
    if box.arrivals and box.read_with is not session.library:
        box.read(session.library)
    _preview(session, box)


def _preview(session: Session, box: ImportBox) -> None:
    clashes = own_imports.clashes(session.store, box.arrivals)
    clashing = [each for each in box.arrivals if each.wanted and each.entry.id in clashes]
    tables = [at for at, each in enumerate(box.arrivals) if each.entry.kind == "table"][:FIRST_TABLES]
    html = render(
        "importing/preview.html",
        box=box,
        clashing=clashing,
        count=sum(each.wanted for each in box.arrivals) - len(clashing) * (box.on_clash is OnClash.KEEP_MINE),
        shown=[box.opened.get(at, FIRST_ROWS * (at in tables)) for at in range(len(box.arrivals))],
        titles={each.entry.id: each.title for each in box.arrivals},
        library=session.library,
        kind_of=kind_of,
        statistics=statistics,
        routine_text=routine_text,
        facts_of=_facts_with_specials,
        scale=scale_of(session.rules),
        namesake=partial(_namesake, session.library),
        encodings=_ENCODINGS,
    )
    session.fill("preview", html)


def _namesake(library: Library, monster: Entry) -> str:
    """The name of the books' monster that this one would stand in for in a fight, if there is one."""
    from tableside.rules.fight.bestiary import find_kind

    kind = find_kind(monster.title, library)
    return kind.name if kind and not kind.monster._is_own else ""


@action
def paste(session: Session, args: Args) -> None:
    box = session.kept(ImportBox)
    try:
        check_importable("That text", args["value"].encode(errors="replace"))
    except MisplacedError:
        # The preview of what the box held before must not be left to save.
        box.set_paste("", session.library)
        raise
    else:
        box.set_paste(args["value"], session.library)
    finally:
        _preview(session, box)


@action
def add_file(session: Session, args: Args) -> None:
    box = session.kept(ImportBox)
    check_importable(args["filename"], session.kept(Upload).content)
    box.add_file(args["filename"], session.kept(Upload).content, session.library)
    _preview(session, box)


@action
def remove_file(session: Session, args: Args) -> None:
    box = session.kept(ImportBox)
    box.remove_file(args["file"], session.library)
    _preview(session, box)


@action
def change(session: Session, args: Args) -> None:
    """Apply a choice made in the preview. One that was made before the box was last read is ignored."""
    box = session.kept(ImportBox)
    if args["reading"] == str(box.reading):
        at = int(args.get("at", 0))
        match args["what"]:
            case "title":
                box.name(at, args["value"])
            case "wanted":
                box.want(at, wanted=args["value"] == "on")
            case "rows":
                box.opened[at] = int(args["shown"]) + MORE_ROWS
            case "doubt":
                box.turn(box.doubts[at].id, session.library, turned=args["value"] == "other")
            case "encoding":
                box.set_encoding(box.files[at][0], args["value"], session.library)
            case _:
                box.on_clash = OnClash(args["value"])
    _preview(session, box)


@action
def clear(session: Session, _args: Args) -> None:
    box = session.kept(ImportBox)
    box.clear()
    session.set_fields(paste="")
    _preview(session, box)


@action
def save(session: Session, args: Args) -> None:
    box, store = session.kept(ImportBox), session.store
    if args["reading"] != str(box.reading):
        _preview(session, box)
        raise ExchangeError("The box has changed. Look at the new preview, then save.")
    entries = own_imports.settled(store, box.arrivals, box.on_clash)
    if not entries:
        raise ExchangeError("Nothing is ticked, so there is nothing to save.")
    saved = entries[0].title if len(entries) == 1 else f"{len(entries):,} entries"
    session.offer_undo(f"Saved {saved}.")
    own_imports.save_all(store, entries)
    # Every action is checked as it ends, but by then the box would be empty.
    session.kept(_Room).check(store, store._was or {})
    box.clear()
    session.go(_page_of(entries))


def _page_of(entries: list[Entry]) -> str:
    """Return the address to open after saving.

    That is the only entry's page, or the page of an adventure's note that links to the rest, or else the list.
    """
    last = entries[-1]
    notes = [each for each in entries if isinstance(each, Rule)]
    is_page = notes == [last] and not {each.id for each in entries[:50]}.isdisjoint(markup.links(last.text))
    return address(last.id) if is_page or len(entries) == 1 else OWN_CONTENTS
