"""The keys that only a table has, from the mappings of our TOML format."""

from __future__ import annotations

import re
from typing import Any

from tableside.content import markup, spans
from tableside.content.entries import ContentError
from tableside.content.fields import Fields
from tableside.content.tables import EACH, Cell, FollowUp, Gate, Row
from tableside.dice import DiceError
from tableside.dice.expression import _parse_notation


def table_fields(fields: Fields, entry_id: str) -> dict[str, Any]:
    dice, across = checked_dice(fields, "dice"), checked_dice(fields, "across")
    columns = fields.texts("columns") or ("Result",)
    pack = entry_id.partition("/")[0]
    rows = tuple(
        (dice and len(columns) == 1 and _plain_row(item))
        or _row(item, f"{fields.place}, row {number}", pack, len(columns), rolled=bool(dice))
        for number, item in enumerate(fields.items("rows"), 1)
    )
    if not rows:
        fields.fail("a table needs at least one row")
    if across and not (dice and all(map(spans.read_span, columns))):
        fields.fail("a grid needs dice for its rows, and a range such as 1-2 as each column's heading")
    return {
        "dice": dice,
        "across": across,
        "columns": columns,
        "rows": rows,
        **{key: fields.text(key) for key in ("modifier", "says", "nothing", "part_of")},
        **{key: fields.flag(key) for key in ("several", "sums")},
    }


def checked_dice(fields: Fields, key: str) -> str:
    text = fields.text(key).strip()
    if text:
        _check_dice(text, key, fields)
    return text


def _check_dice(text: str, what: str, fields: Fields) -> None:
    try:
        _parse_notation(text)
    except DiceError as error:
        fields.fail(f"{what} {text!r} cannot be rolled: {error.reason.rstrip('.')}")


def _plain_row(item: object) -> Row | None:
    """Read the commonest row, a roll and a text, by a quick path. None for any other row.

    Speed matters here because a user's long tables are read at every visit.
    """
    if type(item) is dict and len(item) == 2 and type(item.get("roll")) is str and type(item.get("text")) is str:
        span = spans.read_span(item["roll"])
        return span and Row((Cell(item["text"]),), *span)
    return None


def _row(item: object, place: str, pack: str, width: int, *, rolled: bool) -> Row:
    fields = Fields({"cells": item} if isinstance(item, list | tuple) else item, place)
    if "gate" in fields:
        fields.fail('a gate belongs to a cell: write cells = [{ gate = "2 in 6", text = "…" }]')
    given = fields.items("cells") or fields.items("text")
    if len(given) > width:
        fields.fail(f"it has {len(given)} cells, and the table has {width} columns")
    cells = tuple(_cell(cell, fields) for cell in given) + (Cell(""),) * (width - len(given))
    roll = fields.text("roll", required=rolled)
    if roll and not rolled:
        fields.fail("it has a roll, but the table has no dice")
    span = spans.read_span(roll) if roll else (None, None)
    if span is None:
        fields.fail(f"the roll {roll!r} is no range. Write it like 3, 4-5, 96-00, 5 or less, or 9+")
    chance = fields.whole("chance")
    if chance is not None and (rolled or not 0 <= chance <= 100):
        fields.fail("a chance is a percentage from 0 to 100, in a table with no dice")
    slug = fields.text("id").rpartition("/")[2]
    if slug and not re.fullmatch(markup.SLUG, slug):
        fields.fail("an id may hold only small letters, digits and hyphens")
    entry = f"{pack}/{slug}" if slug else ""
    row = Row(cells, *span, _follow_ups(fields), chance, fields.text("says"), entry, fields.text("title"))
    fields.finish()
    return row


def _cell(item: object, row: Fields) -> Cell:
    if not isinstance(item, dict):
        return Cell(row.as_text(item, "a cell"))
    fields = Fields(item, row.place)
    cell = Cell(fields.text("text"), _gate(fields), _follow_ups(fields))
    fields.finish()
    return cell


def _gate(fields: Fields) -> Gate | None:
    text = fields.text("gate").strip()
    try:
        return read_gate(text) if text else None
    except ContentError as error:
        fields.fail(f"the gate {str(error).rstrip('.')}")


def read_gate(text: str) -> Gate:
    match = re.fullmatch(r"(\d{1,4}) ?(?:%|in ?([1-9]\d{0,3}))", text)
    if not match or int(match[1]) > int(match[2] or 100):
        raise ContentError(f'{text[:30]!r} is no chance. Write it like "2 in 6" or "25%".')
    return Gate(int(match[1]), int(match[2] or 100))


def _follow_ups(owner: Fields) -> tuple[FollowUp, ...]:
    found = []
    for item in owner.items("then"):
        fields = Fields({"table": item} if isinstance(item, str) else item, f"{owner.place}, then")
        table, times = fields.text("table", required=True), fields.text("times", "1")
        if not re.fullmatch(markup.ID, table):
            fields.fail(f"{table!r} is no id. An id looks like maze/gems")
        if times not in (EACH, "1"):
            _check_dice(times, "times", fields)
        modifier = fields.whole("modifier") or 0
        found.append(FollowUp(table, times, modifier, fields.text("plus"), fields.flag("in_place")))
        fields.finish()
    return tuple(found)
