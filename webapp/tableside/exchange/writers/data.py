"""CSV, our TOML, and the JSON of `tableside convert`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tableside.content import markup
from tableside.content._group import MOST_IN_GROUP, hit_points
from tableside.content.describing import _a, routine_text
from tableside.content.entries import Entry, Monster, Rule, Spell
from tableside.content.tables import Table
from tableside.content.writing import write_file
from tableside.exchange.ids import Slugs, with_ids
from tableside.exchange.writers import _licences
from tableside.exchange.writers._rereading import check_unprinted
from tableside.exchange.writers.documents import grid_of
from tableside.exchange.writers.runs import Export, Reading, Run, Runs, one_line, plain

_FORMULA = re.compile(r"'*[-=+@]")
# A line that starts with a bracket may be taken for HTML or BBCode.
_NEEDS_QUOTES = re.compile(r'[",;|\t]|^[<\[]')


def write_csv(tables: Sequence[Table], export: Export) -> str:
    """Return the tables as CSV. Ranges have an en dash, which no spreadsheet takes for a date."""
    _licences.leave_out(tables, export)
    blocks = []
    for table in tables:
        grid = grid_of(table, Reading(table, export), as_printed=False, _linked=False)
        lines = [[_cell(cell) for cell in row] for row in (grid.header, *grid.rows)]
        if table.text or table.facts or table.marks or table.modifier:
            export.leave_out(table, "Its notes are left out.")
        check_unprinted(table, export)
        if table.several:
            export.leave_out(table, "That a roll gives every row that covers it is left out.")
        if any(_FORMULA.match(cell) for line in lines for cell in line):
            export.leave_out(table, "A cell that starts with =, +, - or @ has ' before it, so that it is no formula.")
        if not lines[0][-1] or len(lines[0]) == 1:
            export.leave_out(table, "Imported again, its title and its header may be taken for rows.")
        title = [_cell([Run(one_line(table.title))]), *[""] * (len(lines[0]) - 1)]
        blocks.append("".join(",".join(map(_field, line)) + "\n" for line in (title, *lines)))
    return "\n".join(blocks)


def _cell(runs: Runs) -> str:
    """Return a cell's text, with braces around marked quantities. Braces that are only text get a backslash."""
    return "".join(f"{{{run.text}}}" if run._marked else re.sub(markup._QUANTITY, r"\\\g<0>", run.text) for run in runs)


def _field(text: str) -> str:
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def write_toml(export: Export) -> str:
    """Return the entries as our TOML. Those of any pack are written as the user's own, with the links among them."""
    import tomli_w

    # A row that is also an entry is made again from its table.
    rows = {row.entry for entry in export.entries if isinstance(entry, Table) for row in entry.rows if row.entry}
    entries = [entry for entry in export.entries if entry.id not in rows]
    slugs = Slugs()
    moved = {old: slugs.claim(old.partition("/")[2]) for old in (*(entry.id for entry in entries), *sorted(rows))}
    text = tomli_w.dumps(write_file(with_ids(entries, moved)))
    if licensed := _licences.notice(export.entries, export):
        text = f"# {plain(licensed)}\n{text}"
    # Editors and our reader take these for line ends.
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _entries_data(entries: Sequence[Entry], warnings: Sequence[str]) -> dict[str, object]:
    others = [each for each in entries if not isinstance(each, Table | Monster | Spell | Rule)]
    return {
        "tables": [table_data(each) for each in entries if isinstance(each, Table)],
        "monsters": [_monster_data(each) for each in entries if isinstance(each, Monster)],
        "spells": [_spell_data(each) for each in entries if isinstance(each, Spell)],
        "notes": [_entry_data(each) for each in entries if isinstance(each, Rule)],
        "warnings": [*warnings, *(f"{each.title} is {_a(each.kind)}, and is left out." for each in others)],
    }


def _entry_data(entry: Entry, **figures: object) -> dict[str, object]:
    licences = {credit.licence: credit.licence_address for credit in _licences.licensed_works([entry])}
    facts = {label: markup.plain(text) for label, text in entry.facts.items()}
    rest = {"facts": facts, "text": markup.plain(entry.text), **({"licences": licences} if licences else {})}
    return {"id": entry.id, "title": entry.title, **figures, **rest}


def _monster_data(monster: Monster) -> dict[str, object]:
    """Return a monster as JSON data.

    `count` is a number or dice, `hp` has a figure for each creature, and `damage` has dice for each blow.
    """
    count, points = monster.figures.get("group", 1), hit_points(monster)
    blows = monster.routines[0].attacks if monster.routines else ()
    return _entry_data(
        monster,
        count=count,
        ac=monster.ac,
        hd=monster.hd.rstrip("*") or None,
        hp=points * min(count, MOST_IN_GROUP) if len(points) == 1 and isinstance(count, int) else points,
        morale=monster.morale,
        damage=[blow.damage for blow in blows for _ in range(blow.count) if blow.damage],
        move=markup.plain(monster.move),
        save_as=monster.save_as,
        attacks=[markup.plain(routine_text(each)) for each in monster.routines],
        specials=list(monster.specials),
    )


def _spell_data(spell: Spell) -> dict[str, object]:
    reach, duration = markup.plain(spell.range), markup.plain(spell.duration)
    return _entry_data(spell, caster=spell.caster, level=spell.level, range=reach, duration=duration)


def table_data(table: Table) -> dict[str, object]:
    rows = [
        {
            "low": row.low,
            "high": row.high,
            "text": "; ".join(filter(None, cells := [cell.plain for cell in row.cells])),
            "cells": cells,
            **({} if row.chance is None else {"chance": row.chance}),
            **({"then": [{"table": each.table, "times": each.times} for each in calls]} if calls else {}),
        }
        for row in table.rows
        for calls in [list(row.follow_ups())]
    ]
    licences = {credit.licence: credit.licence_address for credit in _licences.licensed_works([table])}
    return {
        "id": table.id,
        "title": table.title,
        "dice": table.dice or None,
        **({"across": table.across} if table.across else {}),
        **({"several": True} if table.several else {}),
        "columns": [markup.plain(column) for column in table.columns],
        "rows": rows,
        **({"notes": markup.plain(table.text)} if table.text else {}),
        **({"licences": licences} if licences else {}),
    }
