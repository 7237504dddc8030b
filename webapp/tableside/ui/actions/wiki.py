"""What the hub does for a wiki's page. Each action answers with one effect, `wiki`, which shell/hub.js passes on."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from tableside.campaign.rolls import LogLine
from tableside.content.draw import draw as draw_from
from tableside.content.library import Library
from tableside.render.engine import render
from tableside.ui.actions import action
from tableside.ui.app import App
from tableside.ui.session import Args, Session

if TYPE_CHECKING:
    from tableside.exchange._page_tables import PageTables

_SAMPLE = "<table><tr><th>d2<th>Result\n<tr><td>1<td>2d6 rats\n<tr><td>2<td>Roll on Gems</table>"


@dataclass
class _Frames:
    """An app and session for each of the site's frames on the page, as each would have with a Python of its own."""

    apps: dict[str, App] = field(default_factory=dict)


@action
def roll(session: Session, args: Args) -> None:
    """Roll `dice`, for what `label` names."""
    line = LogLine.of_roll(session.dice.roll(args["dice"]), args["label"])
    session.effect("wiki", html=render("wiki_result.html", line=line, notes=()), rows=[])


@action
def draw(session: Session, args: Args) -> None:
    """Roll on the first of `tables`, a JSON list of the page's HTML. The reply's `rows` are those that came up."""
    page = _read(args["tables"], session.library, tuple(session.games))
    drawn = draw_from(page.first, library=page.library, dice=session.dice)
    steps = [(page.tables[step.table], step.row) for step in drawn.steps if step.table in page.tables]
    rows = [(read.element, read.rows[row]) for read, row in steps if row is not None]
    line = LogLine.of_draw(drawn)
    if line.title == "Untitled table":
        line = replace(line, title="")
    session.effect("wiki", html=render("wiki_result.html", line=line, notes=page.notes), rows=rows)


@lru_cache(maxsize=16)
def _read(tables: str, library: Library, packs: tuple[str, ...]) -> PageTables:
    from tableside.exchange._page_tables import read_page_tables

    return read_page_tables(json.loads(tables), library, packs)


@action
def prepare(session: Session, _args: Args) -> None:
    """Load what reading a table needs, so that the reader's first table does not wait for it."""
    _read(json.dumps([_SAMPLE]), session.library, tuple(session.games))


@action
def for_frame(session: Session, args: Args) -> None:
    """Answer the `request` of one of the site's own frames on the page."""
    apps = session.kept(_Frames).apps
    if args["frame"] not in apps:
        apps[args["frame"]] = App(embedded=True, session=Session(dice=session.dice, root=session.root))
    reply, _ = apps[args["frame"]].answer(args["request"], {}, {})
    session.effect("wiki", effects=json.loads(reply)["effects"])
