"""Rolling on a table."""

from dataclasses import replace

from tableside.campaign.rolls import LogLine
from tableside.content import draw as drawing
from tableside.content.chances import row_chances
from tableside.content.tables import Table
from tableside.render.engine import render
from tableside.render.tables import FIRST_ROWS, chance_cell, table_html
from tableside.rules.inputs import Number
from tableside.ui.actions import action, whole
from tableside.ui.actions.dice import TIMES
from tableside.ui.session import Args, Session

MODIFIER = Number("The modifier", -9999, 9999)


@action
def draw(session: Session, args: Args) -> None:
    table = session.library.table(args["table"])
    result = table.rows[int(args["row"])].key if "row" in args else args.get("result", "").strip() or None
    modifier = whole(args, "modifier", MODIFIER, 0)
    values = {
        name: Number(name.capitalize(), MODIFIER.low, MODIFIER.high).read(args[f"plus {name}"])
        for name in table.asks
        if args.get(f"plus {name}", "").strip()
    }
    times = whole(args, "times", TIMES, 1)
    draws = drawing._draw_times(
        table, times, library=session.library, dice=session.dice, result=result, modifier=modifier, values=values
    )
    lines = [LogLine.of_draw(each) for each in draws]
    if "row" in args and (title := table.rows[int(args["row"])].title):
        lines = [replace(line, title=title) for line in lines]
    for line in lines:
        session.log(line)
    session.fill("drawn", render("log.html", lines=lines), fresh=True)
    session.highlight(_key(table, step) for each in draws for step in each.steps if step.depth == 0)


def _key(table: Table, step: drawing.Step) -> str:
    return f"{step.row}-{step.column}" if table.across else str(step.row)


@action
def chances(session: Session, args: Args) -> None:
    """The rows' chances follow the modifier as it is typed."""
    table = session.library.table(args["table"])
    if args.get("modifier", "").strip() not in ("+", "-", "−"):
        found = row_chances(table, whole(args, "modifier", MODIFIER, 0)) or []
        for index, chance in enumerate(found[:FIRST_ROWS]):
            session.fill(f"chance-{index}", chance_cell(chance))


@action
def all_rows(session: Session, args: Args) -> None:
    session.fill("table", table_html(session.library.table(args["table"]), limit=None))
