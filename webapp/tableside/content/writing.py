"""Entries as the mappings of our TOML format. `reading` is the inverse."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from tableside.content import spans
from tableside.content._effects import NO_DEFENCES, Defences
from tableside.content._item_facts import without_worded
from tableside.content.entries import Entry, Item, Monster, Spell
from tableside.content.reading import FORMAT
from tableside.content.tables import FollowUp, Gate, Row


def write_file(entries: Iterable[Entry]) -> dict[str, Any]:
    """A whole file's mapping."""
    entries = list(entries)
    version = FORMAT if any(map(_needs_format_2, entries)) else 1
    return {"format": version, **{entry.slug: write_entry(entry) for entry in entries}}


def _needs_format_2(entry: Entry) -> bool:
    """Whether the entry uses anything that format 1 lacks. Format 1 is preferred, since an older Tableside reads it."""
    if isinstance(entry, Monster) and {entry.defences, *(each.defences for each in entry.routines)} != {NO_DEFENCES}:
        return True
    return bool(entry.effects or isinstance(entry, Item) or (isinstance(entry, Spell) and entry.lasts))


def write_entry(entry: Entry) -> dict[str, Any]:
    """An entry's keys, less its id and whatever is at its default. It holds only JSON's types."""
    body = _set_fields(without_worded(entry) if isinstance(entry, Item) else entry)
    del body["id"]
    return {"kind": entry.kind, **body}


def _set_fields(record: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for field in fields(record):
        value = getattr(record, field.name)
        if value != (field.default if field.default_factory is MISSING else field.default_factory()):
            found |= _set_fields(value) if isinstance(value, Defences) else {field.name.rstrip("_"): _value(value)}
    return found


def _value(value: object) -> Any:
    match value:
        case Row():
            return _row(value)
        case FollowUp() if value == FollowUp(value.table):
            return value.table
        case Gate() | str():
            return str(value)
        case tuple():
            return [_value(item) for item in value]
        case Mapping():
            return dict(value)
    return _set_fields(value) if is_dataclass(value) else value


def _row(row: Row) -> dict[str, Any]:
    """Return a row's keys. It avoids the slower `_set_fields`, since the editor writes every row at each keystroke."""
    body: dict[str, Any] = {}
    if row.low is not None or row.high is not None:
        label = str(row.low) if row.low == row.high else spans.label(row.low, row.high)
        body["roll"] = label.replace("–", "-").replace("−", "-")
    cells = [_value(cell) if cell.gate or cell.then else cell.text for cell in row.cells]
    body |= {"text": cells[0]} if len(cells) == 1 and isinstance(cells[0], str) else {"cells": cells}
    if row.then:
        body["then"] = _value(row.then)
    if row.chance is not None:
        body["chance"] = row.chance
    if row.says or row.title or row.entry:
        named = {"says": row.says, "title": row.title, "id": row.entry.partition("/")[2]}
        body |= {key: value for key, value in named.items() if value}
    return body
