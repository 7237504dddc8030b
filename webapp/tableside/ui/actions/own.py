"""The page of pack `my`: its contents, or the one entry that the address names."""

from dataclasses import dataclass
from itertools import islice

from tableside.campaign import own_changes
from tableside.campaign._uses import uses
from tableside.campaign._versions import versions
from tableside.campaign.own_entries import _DRAFTS, OWN_ENTRY
from tableside.content._edition import edition
from tableside.content._own import OWN, own_id
from tableside.content.entries import Entry
from tableside.render.addresses import OWN_CONTENTS, address
from tableside.render.contents import own_pages, regrouped
from tableside.render.engine import render
from tableside.render.entries import entry_html
from tableside.render.versions import own_note_html
from tableside.ui.actions import action
from tableside.ui.session import Args, Session

# Counting an entry's callers reads each of them.
_MOST_COUNTED = 20


@dataclass
class _Contents:
    """The page of the contents that was last chosen."""

    page: int = 0


@action
def show(session: Session, args: Args) -> None:
    """Show the entry whose slug is the address's `hash`, with a row marked if it ends like `/3`, or the contents."""
    library = session.library
    slug, _, row = args["hash"].partition("/")
    if entry := library.get(own_id(slug)):
        draft = render("own/draft.html", entry=entry, drafts=session.store.get(_DRAFTS, entry.slug))
        note = own_note_html(entry, versions(session.store, library), library, row)
        session.fill("own", draft + render("entry/tools.html", entry=entry) + entry_html(entry, library, note=note))
    else:
        pages = own_pages(library) or [[]]
        page = min(session.kept(_Contents).page, len(pages) - 1)
        html = render(
            "own/contents.html",
            absent=slug[:80],
            pages=pages,
            page=page,
            sections=regrouped(pages[page]),
            deleted=own_changes.deleted(session.store),
        )
        session.fill("own", html)
    session.effect("title", text=f"{entry.title if entry else library.packs[OWN].title} · {edition().site_name}")


@action
def mark_row(session: Session, args: Args) -> None:
    session.highlight([args["row"]])


@action
def turn(session: Session, args: Args) -> None:
    session.kept(_Contents).page = int(args["value"])
    show(session, args)


@action
def copy(session: Session, args: Args) -> None:
    """Copy an entry to pack `my`, and open the copy in the editor."""
    made = own_changes.copy(session.store, session.library.entry(args["entry"]))
    session.go(f"edit/#{made.slug}")
    session.toast("This copy is yours to change. The original stays as it is.")


@action
def delete(session: Session, args: Args) -> None:
    if entry := session.store.get(OWN_ENTRY, args["slug"]):
        delete_and_tell(session, entry)
    session.go(OWN_CONTENTS, replace=True)


def delete_and_tell(session: Session, entry: Entry) -> None:
    """Delete an entry, and say where it was used and how many entries link to it, with an Undo.

    Those places keep its id, so they have it again if it is put back.
    """
    callers = len(list(islice(own_changes._callers(session.store, entry.id), _MOST_COUNTED + 1)))
    count = f"More than {_MOST_COUNTED}" if callers > _MOST_COUNTED else callers
    linked = f" {count} of your entries still link{'s' * (callers == 1)} to it." if callers else ""
    used = f" It was {'; '.join(found)}." if (found := uses(session.store, entry.id)) else ""
    item = own_changes.delete(session.store, entry)
    session.toast(f"Deleted {entry.title}.{used}{linked}", button="Undo", act="own.put_back", item=item)


@action
def put_back(session: Session, args: Args) -> None:
    session.go(address(own_changes.put_back(session.store, args["item"]).id))


@action
def forget_deleted(session: Session, _args: Args) -> None:
    session.offer_undo("The deleted entries are gone for good.")
    own_changes._forget_deleted(session.store)
    session.effect("refresh")
