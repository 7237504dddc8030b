"""The page `edit/`. Each keystroke is saved, in the entry or as a draft. Only a change of layout redraws the fields."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tableside.campaign import own_changes
from tableside.campaign._awaited import connect
from tableside.campaign.own_entries import OWN_ENTRY, check_readable
from tableside.content._own import own_id
from tableside.content.editing import fields, paths, rows
from tableside.content.editing.links import Links
from tableside.content.entries import ContentError, Entry
from tableside.content.tables import Table
from tableside.errors import TablesideError
from tableside.exchange import _row_calls
from tableside.render.addresses import address
from tableside.render.engine import render
from tableside.rules._armour import scale_of
from tableside.ui import editor_page
from tableside.ui.actions import action
from tableside.ui.editor_page import PAGE
from tableside.ui.session import Args, Session
from tableside.ui.state.editing import Editor

NEW_ROWS = "new_rows"
_IN_A_CLOSED_ROW = ("rows.roll", "rows.chance", "rows.cells.text")


@action
def show(session: Session, args: Args) -> None:
    editor = session.kept(Editor)
    entry = session.store.get(OWN_ENTRY, args["hash"]) if args["hash"] else None
    if entry is None:
        session.fill("editor", render("editing/new.html", absent=args["hash"][:80]), fresh=bool(editor.slug))
        editor.open("")
    elif entry.designed:
        session.go(f"designer/#{entry.slug}", replace=True)
    else:
        fresh = editor.slug != entry.slug
        editor.open(entry.slug)
        editor_page.redraw(session, entry, fresh=fresh)


@action
def find_table(session: Session, args: Args) -> None:
    editor = session.kept(Editor)
    editor.table_query = args["value"]
    editor_page.redraw(session, editor.entry(session.store, args["slug"]))


@action
def set_field(session: Session, args: Args) -> None:
    """Save a field that was left, or a choice that was made, and report it if it cannot be read."""
    if fault := _take(session, args, left=True):
        # Raising it would take back the draft.
        session.effect("refuse", text=fault)


@action
def type_field(session: Session, args: Args) -> None:
    """Save a field after a keystroke.

    Half-written text may be unreadable, and is reported only when the field is left.
    """
    _take(session, args, left=False)


def _take(session: Session, args: Args, *, left: bool) -> str:
    editor, slug, path = session.kept(Editor), args["slug"], args["path"]
    entry = editor.entry(session.store, slug)
    if (path == NEW_ROWS or not path.isidentifier()) and args["layout"] != str(editor.layout):
        return ""
    if path == NEW_ROWS:
        fault = ""
        editor.save(session.store, entry, path, args["value"] if args["value"].strip() else None, typed=True)
    else:
        try:
            fields.shown(entry, path, Links(session.library))
        except ContentError as error:
            return str(error)  # A part that has gone has no field to show a draft in.
        fault = _enter(session, slug, path, args["value"], left=left)
    entry = editor.entry(session.store, slug)
    if "redraws" in args:
        editor_page.redraw(session, entry)
    elif slug == editor.slug:
        editor_page.follow(session, entry, path, refills="refills" in args)
    return fault


def _enter(session: Session, slug: str, path: str, typed: str, *, left: bool) -> str:
    """Save a field's text in the entry, and return an empty string.

    If the text cannot be read, keep it as a draft beside the old value, and return the reason.
    """
    editor, store, fault = session.kept(Editor), session.store, ""
    start = editor.start(store, slug, path)
    try:
        entry = _changed(session, start, path, typed)
        check_readable(entry, start)
    except TablesideError as error:
        entry, fault = start, str(error)
    editor.save(store, entry, path, typed if fault else None, typed=path != NEW_ROWS)
    if left and not fault:
        editor.leave()
        if path == "title":
            connect(store, [entry])
    return fault


def _changed(session: Session, entry: Entry, path: str, typed: str) -> Entry:
    """Return the entry with the field at `path` set to `typed`. New rows first fill any blank ones at a table's end."""
    links = Links(session.library)
    if path == NEW_ROWS and isinstance(entry, Table):
        after: Entry = rows.filled(
            entry, [fields.cell_text(line, links) for line in typed.splitlines() if line.strip()]
        )
    else:
        after = fields.changed(entry, path, editor_page.stored(scale_of(session.rules), path, typed), links)
    if isinstance(entry, Table) and isinstance(after, Table):
        return _row_calls.with_skips(entry, _row_calls.as_typed(entry, after, session.library))
    return after


@action
def done(session: Session, args: Args) -> None:
    """Add any new rows and go to the entry's page, unless a field cannot be read."""
    editor, slug = session.kept(Editor), args["slug"]
    editor.entry(session.store, slug)
    # New rows come last, so that none are added behind a field that still shows them.
    for path, typed in sorted(editor.drafts(session.store, slug).items(), key=lambda draft: draft[0] == NEW_ROWS):
        if fault := _enter(session, slug, path, typed, left=True):
            _point_to(session, slug, path, fault)
            return
    editor.layout += 1  # A key that is still on its way must not bring the new rows back.
    session.go(address(own_id(slug)))


def _point_to(session: Session, slug: str, path: str, text: str) -> None:
    """Focus the field whose draft blocks an action, and show `text` with a button to discard the draft."""
    editor = session.kept(Editor)
    if path.startswith("rows."):
        at = int(path.split(".")[1])
        is_detail = paths.pattern(path) not in _IN_A_CLOSED_ROW
        view = "", at // PAGE, at if is_detail else editor.open_row
        if view != (editor.query, editor.page, editor.open_row):
            editor.query, editor.page, editor.open_row = view
            editor_page.redraw(session, editor.entry(session.store, slug))
    session.effect("focus", name=path)
    session.toast(text, button="Discard this draft", act="editing.discard", slug=slug, path=path)


@action
def discard(session: Session, args: Args) -> None:
    editor = session.kept(Editor)
    entry = editor.entry(session.store, args["slug"])
    editor.save(session.store, entry, args["path"])
    editor_page.redraw(session, entry)


def _edit(session: Session, args: Args, change: Callable[[Entry], Entry], moves: tuple[str, ...] = ()) -> None:
    """Make a change that may move the parts of the entry. A second tap on the old layout is ignored.

    The change is not made while there is a draft whose path starts with one of `moves`, since that draft would end up
    in another part's field.
    """
    editor, slug = session.kept(Editor), args["slug"]
    if args["layout"] != str(editor.layout):
        return
    if path := next((each for each in editor.drafts(session.store, slug) if each.startswith(moves)), ""):
        _point_to(session, slug, path, "This field cannot be read yet. Mend it first, or discard what was typed.")
        return
    entry = change(editor.entry(session.store, slug))
    editor.save(session.store, entry)
    editor_page.redraw(session, entry)


@action
def add_item(session: Session, args: Args) -> None:
    _edit(session, args, lambda entry: fields.with_item(entry, args["path"], args.get("value", "")))


@action
def remove_item(session: Session, args: Args) -> None:
    _edit(session, args, lambda entry: paths.without(entry, args["path"]), (args["path"].rpartition(".")[0],))


@action
def reshape(session: Session, args: Args) -> None:
    """Change a table's rows or columns as `how` says."""
    editor, at = session.kept(Editor), int(args.get("at", 0))

    def reshaped(table: Entry) -> Table:
        assert isinstance(table, Table)
        changes: dict[str, Callable[[], Table]] = {
            "number": partial(rows.numbered, table),
            "spread": partial(rows.spread, table),
            "up": partial(rows.swapped, table, at, at - 1),
            "down": partial(rows.swapped, table, at, at + 1),
            "insert": partial(rows.with_row_below, table, at),
            "delete": partial(rows.without_row, table, at),
            "add-column": partial(rows.with_column, table),
            "delete-column": partial(rows.without_column, table, at),
        }
        changed = changes[args["how"]]()
        editor.open_row = {"up": at - 1, "down": at + 1}.get(args["how"])
        if editor.open_row is not None and not editor.query:
            editor.page = max(editor.open_row, 0) // PAGE
        return _row_calls.with_skips(table, changed)

    moves = {"number": (), "spread": (), "add-column": (), "delete-column": ("rows", "columns")}
    _edit(session, args, reshaped, moves.get(args["how"], ("rows",)))


@action
def add_rows(session: Session, args: Args) -> None:
    """Add a row to the table for each typed line, or one blank row if nothing was typed."""
    editor, typed = session.kept(Editor), args[NEW_ROWS]
    before = editor.entry(session.store, args["slug"])
    assert isinstance(before, Table)
    table = _changed(session, before, NEW_ROWS, typed) if typed.strip() else rows.with_rows(before, [""])
    assert isinstance(table, Table)
    editor.save(session.store, table, NEW_ROWS)
    editor.query, editor.page = "", len(table.rows) // PAGE
    editor_page.redraw(session, table)
    session.set_fields(new_rows="")
    session.effect("focus", name=NEW_ROWS if typed.strip() else f"rows.{len(table.rows) - 1}.cells.0.text")


@action
def look(session: Session, args: Args) -> None:
    """Turn the page, find rows, or open a row's details. The entry does not change."""
    editor = session.kept(Editor)
    if "row" in args:
        editor.open_row = None if editor.open_row == int(args["row"]) else int(args["row"])
    elif "page" in args:
        editor.page = int(args["page"])
    else:
        editor.query, editor.page = args["value"], 0
    editor_page.redraw(session, editor.entry(session.store, args["slug"]))


@action
def step(session: Session, args: Args) -> None:
    editor = session.kept(Editor)
    editor.step(session.store, args["slug"], back=args["way"] == "back")
    editor_page.redraw(session, editor.entry(session.store, args["slug"]))


@action
def create(session: Session, args: Args) -> None:
    title = " ".join(args["title"].split())
    if not 0 < len(title) <= fields.MAX_TITLE:
        session.effect("focus", name="title")
        raise ContentError(f"Give it a title first, of up to {fields.MAX_TITLE} characters. It can be changed later.")
    session.go(f"edit/#{own_changes.create(session.store, args['kind'], title).slug}", replace=True)
