"""Draws the page `edit/`, whole or in the parts that follow from one field. `actions/editing.py` makes the changes."""

from __future__ import annotations

from functools import partial
from itertools import islice

from markupsafe import escape

from tableside.campaign import own_changes
from tableside.campaign._uses import uses
from tableside.campaign._versions import warnings_about
from tableside.content import markup
from tableside.content._effect_words import effect_in_words
from tableside.content._item_facts import LABELS
from tableside.content._own import OWN
from tableside.content.describing import _CATEGORIES, _USERS
from tableside.content.editing import _effect_form, advice, fields, paths, rows
from tableside.content.editing.links import Links
from tableside.content.entries import Entry, Item
from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.render.engine import render
from tableside.render.entries import kind_of
from tableside.rules._armour import Scale, scale_of
from tableside.rules.inputs import Number
from tableside.ui.session import Session
from tableside.ui.state.editing import Editor

PAGE = 25
_SHOWN_ADVICE = 6
_SHOWN_CALLERS = 20
OFFERED_TABLES = 200
_ARMOUR_CLASS = Number("Armour class", *fields._ARMOUR_CLASSES)
_ARMOUR_PATHS = ("ac", "routines.ac", "effects.modifiers.ac", "effects.modifiers.ac_is")


def redraw(session: Session, entry: Entry, *, fresh: bool = False) -> None:
    editor, library = session.kept(Editor), session.library
    editor.layout += 1
    found = rows.matching(entry, editor.query) if isinstance(entry, Table) else ()
    editor.page = max(min(editor.page, (len(found) - 1) // PAGE), 0)
    html = render(
        "editing/editor.html",
        **_status(session, entry),
        **(_item_choices(library) if isinstance(entry, Item) else {}),
        in_words=lambda effect, library: scale_of(session.rules).text(effect_in_words(effect, library)),
        kind=kind_of(entry),
        found=len(found),
        first=editor.page * PAGE,
        listed=found[editor.page * PAGE :][:PAGE],
        page_size=PAGE,
        **(_offered(session) if editor.open_row is not None else {}),
        callers=list(islice(own_changes._callers(session.store, entry.id), _SHOWN_CALLERS)),
        uses=uses(session.store, entry.id),
    )
    session.fill("editor", html, fresh=fresh)


def _item_choices(library: Library) -> dict[str, object]:
    return {
        "categories": {category: category.capitalize() for category in _CATEGORIES},
        "users": _USERS,
        "weapons": {"": "No weapon", **{row.key: row.key for row in library.table("basics/weapons").rows}},
    }


def _shown(entry: Entry, drafts: dict[str, str], links: Links, scale: Scale, path: str) -> str:
    """Return the text for the field at `path`: its draft, or else its value with any armour on the group's scale."""
    if path in drafts:
        return drafts[path]
    text, pattern = fields.shown(entry, path, links), paths.pattern(path)
    if pattern in _ARMOUR_PATHS:
        return scale.entered(text)
    return scale.text(text) if pattern == "effects.summons" else text


def stored(scale: Scale, path: str, typed: str) -> str:
    """Return typed text as it is to be stored, with any armour class in it turned to the descending scale."""
    if (pattern := paths.pattern(path)) in _ARMOUR_PATHS:
        return scale.stored(_ARMOUR_CLASS, typed)
    return scale.line(_ARMOUR_CLASS, typed) if pattern == "effects.summons" else typed


def _status(session: Session, entry: Entry) -> dict[str, object]:
    editor, scale = session.kept(Editor), scale_of(session.rules)
    drafts = editor.drafts(session.store, entry.slug)
    return {
        "entry": entry,
        "editor": editor,
        "shown": partial(_shown, entry, drafts, Links(session.library), scale),
        "drafts": drafts,
        "library": session.library,
        "scale": scale,
        "is_armour": lambda path: paths.pattern(path) in _ARMOUR_PATHS,
        "form": _effect_form,
        "history": editor.history(entry.slug),
        "misfits": list(islice(advice.misfits(entry), _SHOWN_ADVICE)) if isinstance(entry, Table) else [],
        "loose_ends": [
            *warnings_about(session.store, entry, session.library),
            *islice(advice.loose_ends(entry, session.library), _SHOWN_ADVICE),
        ],
    }


def _offered(session: Session) -> dict[str, object]:
    """Return the template's values for the menu of tables that a row can roll on: by game, the user's own first."""
    library, query = session.library, session.kept(Editor).table_query
    by_pack = {
        pack: sorted(
            (table for table in library._outlines(Table, pack=pack) if table.rollable),
            key=lambda table: table.title.casefold(),
        )
        for pack in dict.fromkeys((OWN, *session.games))
    }
    if too_many := len(by_pack[OWN]) > OFFERED_TABLES:
        words = markup.fold(query).split()
        named = (table for table in by_pack[OWN] if all(word in markup.fold(table.title) for word in words))
        by_pack[OWN] = list(islice(named, OFFERED_TABLES))
    rollable = {library.packs[pack].name: tables for pack, tables in by_pack.items() if tables}
    return {"rollable": rollable, "most_offered": too_many and OFFERED_TABLES, "table_query": query}


def follow(session: Session, entry: Entry, path: str, *, refills: bool) -> None:
    """Redraw only the parts that depend on the field at `path`, since other fields may hold text not yet saved."""
    status = _status(session, entry)
    session.fill("bar", render("editing/bar.html", **status))
    session.fill("advice", render("editing/advice.html", **status))
    if isinstance(entry, Table) and paths.pattern(path) == "rows.cells.text":
        at = int(path.split(".")[1])
        offered = _offered(session) if session.kept(Editor).open_row == at else {}
        session.fill(f"rows.{at}.more", render("editing/row_more.html", **status, **offered, index=at))
    for at, effect in enumerate(entry.effects):
        card = f"effects.{at}"
        if path.startswith(f"{card}.") or (refills and path.startswith("routines.")):
            words = scale_of(session.rules).text(effect_in_words(effect, session.library))
            session.fill(f"{card}.words", escape(words))
            if refills:
                session.fill(f"{card}.head", render("editing/effect_head.html", **status, effect=effect, card=card))
    if isinstance(entry, Item) and path.partition(".")[0] in LABELS:
        drafts = session.kept(Editor).drafts(session.store, entry.slug)
        session.set_fields(facts=drafts.get("facts", fields.shown(entry, "facts", Links(session.library))))
