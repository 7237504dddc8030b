"""Rolling on a table."""

import re
from dataclasses import replace

from tableside.campaign.rolls import ROLLS, LogLine
from tableside.content import draw as drawing
from tableside.content._edition import OWN_PACKS
from tableside.content._in_play import in_play
from tableside.content.chances import row_chances
from tableside.content.tables import Table
from tableside.render._armour import logged
from tableside.render.engine import render
from tableside.render.tables import FIRST_ROWS, chance_cell, table_html
from tableside.rules._armour import scale_of
from tableside.rules.inputs import Number
from tableside.ui.actions import Place, action, whole
from tableside.ui.actions.dice import TIMES
from tableside.ui.actions.visit import show_log
from tableside.ui.session import Args, Session

MODIFIER = Number("The modifier", -9999, 9999)
_ASKED = ("table", "row", "result", "modifier")
_NAMES_SOMEONE = re.compile(r"(?:\d|One) \[\[|Level \d")


@action
def draw(session: Session, args: Args) -> None:
    """Roll on a table, or look up a typed `result` or a `row`, and log and show what comes up.

    If the campaign has its own version of the table, that is rolled on.

    After a typed result or a row, a field is offered for the first further dice that were rolled. Filling it draws
    again, with the `later` totals so far and that `next` one, and replaces the log's `item`.
    """
    library, dice = in_play(session.library), session.dice
    shown, table = session.library.table(args["table"]), library.table(args["table"])
    result = shown.rows[int(args["row"])].key if "row" in args else args.get("result", "").strip() or None
    modifier = whole(args, "modifier", MODIFIER, 0)
    values = {
        name: Number(name.capitalize(), MODIFIER.low, MODIFIER.high).read(args[f"plus {name}"])
        for name in table.asks
        if args.get(f"plus {name}", "").strip()
    }
    times = whole(args, "times", TIMES, 1)
    later = [*args["later"].split(), args["next"].strip()] if "next" in args else []
    draws = drawing._draw_times(
        table, times, library=library, dice=dice, result=result, modifier=modifier, values=values, later=later
    )
    lines = [replace(LogLine.of_draw(each), foes=_foes(session, table, each.markup)) for each in draws]
    if "row" in args and (title := shown.rows[int(args["row"])].title):
        lines = [replace(line, title=title) for line in lines]
    if later:
        _withdraw(session, args["item"], table)
    items = [session.log(line) for line in lines]
    html = render("log.html", lines=[logged(each, scale_of(session.rules)) for each in lines])
    if result is not None and times == 1 and draws[0]._first_rolled:
        asked = {name: text for name, text in args.items() if name in _ASKED or name.startswith("plus ")}
        asked |= {"later": " ".join(later), "item": items[0]}
        html += render("entry/next_die.html", dice=draws[0]._first_rolled, asked=asked)
    # The rows are marked first, since the new result may take the tapped button away.
    if table.id == shown.id:
        session.highlight(_key(table, step) for each in draws for step in each.steps if step.depth == 0)
    session.fill("drawn", html, fresh=not later)


def _withdraw(session: Session, item: str, table: Table) -> None:
    """Take an earlier draw out of the log, unless the log was cleared and its place has gone to another roll."""
    if (line := session.store.get(ROLLS, item)) and line.entry == table.id:
        session.store.delete(ROLLS, item)
        show_log(session)


def _foes(session: Session, table: Table, result: str) -> str:
    """Markup for whoever in the result could join a fight. Our own tables link to every monster that they name."""
    library = session.library
    may_name = table.pack not in library.packs or table.pack in OWN_PACKS or _NAMES_SOMEONE.search(result)
    if (
        not may_name
        or session.kept(Place).embedded
        or (table.pack in library.packs and library.packs[table.pack].apart)
    ):
        return ""
    from tableside.rules.delve import _naming

    return _naming.written(_naming.named_in(result, library))


def _key(table: Table, step: drawing.Step) -> str:
    return f"{step.row}-{step.column}" if table.across else str(step.row)


@action
def chances(session: Session, args: Args) -> None:
    """Update each row's chance as the modifier is typed."""
    table = session.library.table(args["table"])
    if args.get("modifier", "").strip() not in ("+", "-", "−"):
        found = row_chances(table, whole(args, "modifier", MODIFIER, 0)) or []
        for index, chance in enumerate(found[:FIRST_ROWS]):
            session.fill(f"chance-{index}", chance_cell(chance))


@action
def all_rows(session: Session, args: Args) -> None:
    session.fill("table", table_html(session.library.table(args["table"]), limit=None))
