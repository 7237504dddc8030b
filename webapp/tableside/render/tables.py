"""A table as HTML, with each row's chance."""

from __future__ import annotations

from fractions import Fraction

from markupsafe import Markup

from tableside.content import markup
from tableside.content._edition import OWN_PACKS
from tableside.content.chances import column_chances, row_chances
from tableside.content.tables import Row, Table
from tableside.render import _armour
from tableside.render.engine import render
from tableside.render.text import percent

FIRST_ROWS = 500
# A table with more columns than this scrolls within its own frame.
_NARROW = 2
_SHORT_CELL = 9
_LONGEST_NAME = 40
_CHANCE = Markup("{} <small>{}</small>")


def table_html(table: Table, *, limit: int | None = FIRST_ROWS) -> Markup:
    rows, ours = table.rows[:limit], table.pack not in OWN_PACKS
    return render(
        "entry/grid.html",
        table=table,
        rows=rows,
        place=_place,
        chances=[chance_cell(chance) for chance in (row_chances(table) or [])[:limit]],
        column_chances=[chance_cell(chance) for chance in column_chances(table) or []],
        armour=[_armour.marked if ours and _armour.is_heading(each) else None for each in table.columns],
        wide=len(table.columns) > _NARROW,
        short=[all(len(row.cells[at].plain) <= _SHORT_CELL for row in rows) for at in range(len(table.columns))],
    )


def _place(table: Table, row: Row, column: int) -> str:
    """Return the label under which a cell's dice are logged, such as `Spear, Man-sized`.

    It is the column's heading, after the row's name if the rows have names.
    """
    if not column or table.across:
        return ""
    is_named = len(table.rows) > 1 and len(row.key) <= _LONGEST_NAME
    return ", ".join(filter(None, (row.key * is_named, markup.plain(table.columns[column]))))


def chance_cell(chance: Fraction) -> Markup:
    """The percentage, and the exact fraction where the percentage is rounded."""
    exact = (chance * 1000).denominator == 1 or chance.denominator > 1_000_000
    return _CHANCE.format(percent(chance), "" if exact else chance)
