"""Chat commands for Roll20's TableExport script, with inline rolls for RecursiveTable."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from tableside.content.chances import row_chances
from tableside.content.tables import Row, Table
from tableside.dice import parse
from tableside.exchange.limits import ExchangeError
from tableside.exchange.writers import _licences, rolling
from tableside.exchange.writers._notations import Tool, translated
from tableside.exchange.writers._rereading import check_unprinted, shares_out
from tableside.exchange.writers.runs import Export, Reading, Run, one_line

# Chat expands `@{…}`, `?{…}`, `[[…]]` and `#macro`, and the script splits its arguments at two hyphens.
_SIGNS = re.compile(r"[&<>\[\]{}#`]|-(?=-)|(?<=-)-|^[-–—]|\*(?=\S)|!(?=import)")


def write(tables: Sequence[Table], export: Export) -> str:
    export._say("Roll20 needs the TableExport script to run these commands.")
    export._say("The script appends rows to any table of the same name, so delete an old one first.")
    _licences.leave_out(tables, export)
    names: dict[str, str] = {}
    taken: dict[str, int] = {}
    for table in tables:
        pack = [] if table._is_own else [table.pack]
        name = "-".join(["Tableside", *pack, *re.findall(r"[^\W_]+", re.sub("['’]", "", table.title))])
        taken[name] = taken.get(name, 0) + 1
        names[table.id] = name if taken[name] == 1 else f"{name}_{taken[name]}"
    return "\n".join(line for table in tables for line in _commands(table, names, export)) + "\n"


def _commands(entry: Table, names: dict[str, str], export: Export) -> Iterator[str]:
    table = rolling.one_roll(entry, export)
    if entry.text or entry.facts or entry.marks or entry.modifier:
        export.leave_out(entry, "Its notes are left out.")
    check_unprinted(entry, export)
    if table.several:
        export.leave_out(entry, "Roll20 gives one row a roll, where this table gives several.")
    reading = Reading(table, export, rolls=True)
    # The script reads two arguments. The third is for our own import, since a name cannot hold every title.
    yield f"!import-table --{names[table.id]} --show --{_escaped(one_line(entry.title))}"
    weights = _weights(table, export)
    cells = rolling._one_column(table, (row for row, _ in weights), reading)
    for (_, weight), runs in zip(weights, cells, strict=True):
        if any(run.dice or run.call for run in runs):
            export.leave_out(entry, "Rolls within rows are made only by the RecursiveTable script.")
        text = "".join(_run(run, names, export) for run in runs)
        yield f"!import-table-item --{names[table.id]} --{text} --{weight} --"


def _weights(table: Table, export: Export) -> list[tuple[Row, int]]:
    """Return each row that can be rolled, with a weight that gives it the same chance. Roll20's tables have no dice."""
    dice = parse(table.dice)
    rows = rolling.without_overlaps(table)
    if re.fullmatch(r"1d\d+(?:[-+]\d+)?", table.dice):
        low, high = dice.minimum or 0, dice.maximum or 0
        faces = high - low + 1
        chances = [Fraction(max(min(row.high or 0, high) - max(row.low or 0, low) + 1, 0), faces) for row in rows]
    else:
        found = row_chances(Table(id=table.id, title=table.title, dice=table.dice, rows=tuple(rows)))
        if found is None:
            raise ExchangeError(f"The odds of {table.dice} take too long to work out as Roll20's weights.")
        chances, faces = found, lcm(*(chance.denominator for chance in found))
    if not (table.dice == f"1d{dice.maximum}" and shares_out(table)):
        export.leave_out(table, "The dice are left out, and each row has a weight that gives it the same chance.")
    if faces > rolling._MOST_FACES:
        faces = rolling._MOST_FACES
        export.leave_out(table, f"The weights are rounded to parts in {rolling._MOST_FACES:,}.")
    if not any(chances):
        raise ExchangeError(f"{table.dice} can give no row of {table.title}, so it has no weights for Roll20.")
    if sum(chances) < 1:
        export.leave_out(table, "The rolls that give no row are left out, so every row is a little more likely.")
    if not all(chances) or len(rows) < len(table.rows):
        export.leave_out(table, "Rows that a plain roll cannot give are left out.")
    return [(row, max(round(chance * faces), 1)) for row, chance in zip(rows, chances, strict=True) if chance]


def _run(run: Run, names: dict[str, str], export: Export) -> str:
    formula = translated(run.call.times if run.call else run.text, Tool.ROLL20, export) if run.dice else ""
    if not formula:
        return _escaped(f"roll {run.call.times} times on {run.text}" if run.dice and run.call else run.text)
    if run.call:
        formula = f"{formula if formula.isdecimal() else f'[[{formula}]]'}t[{names[run.call.table]}]"
    # TableExport's own escapes keep chat from making the roll as the command is pasted.
    return f"[[{formula}]]".replace("[", "<%%91%%>").replace("]", "<%%93%%>")


def _escaped(text: str) -> str:
    return _SIGNS.sub(lambda found: f"&#{ord(found[0])};", text)
