"""Lists and changes the texts of an entry that hold markup, and finds the ids that an entry refers to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from tableside.content import markup
from tableside.content.entries import Entry, Item, Monster, Spell
from tableside.content.tables import Row, Table

E = TypeVar("E", bound=Entry)
# An id within an effect's `summons`.
_SUMMONED = re.compile(rf"(?<!\S)(?=[a-z]){markup.ID}")


def map_texts(entry: E, change: Callable[[str], str]) -> E:
    """The entry with `change` applied to each text that may hold markup."""
    changed: dict[str, Any] = {
        "text": change(entry.text),
        "facts": {label: change(value) for label, value in entry.facts.items()},
        "marks": tuple(replace(mark, note=change(mark.note)) for mark in entry.marks),
    }
    if isinstance(entry, Table):
        changed["rows"] = tuple(_map_row(row, change) for row in entry.rows)
        changed["columns"] = tuple(map(change, entry.columns))
    elif isinstance(entry, Spell):
        changed["range"], changed["duration"] = change(entry.range), change(entry.duration)
        changed["scales"] = tuple(
            replace(scale, text=change(scale.text), roll=change(scale.roll), times=change(scale.times))
            for scale in entry.scales
        )
    elif isinstance(entry, Monster):
        changed["move"] = change(entry.move)
        changed["routines"] = tuple(
            replace(routine, attacks=tuple(replace(blow, effect=change(blow.effect)) for blow in routine.attacks))
            for routine in entry.routines
        )
    elif isinstance(entry, Item):
        changed["charges"] = change(entry.charges)
    return replace(entry, **changed)


def _map_row(row: Row, change: Callable[[str], str]) -> Row:
    texts = [change(cell.text) for cell in row.cells]
    if all(text == cell.text for text, cell in zip(texts, row.cells, strict=True)):
        return row
    return replace(row, cells=tuple(replace(cell, text=text) for text, cell in zip(texts, row.cells, strict=True)))


def texts(entry: Entry) -> list[str]:
    """Each text of the entry that may hold markup."""
    found: list[str] = []

    def keep(text: str) -> str:
        found.append(text)
        return text

    if isinstance(entry, Table):
        map_texts(replace(entry, rows=()), keep)
        return found + [cell.text for row in entry.rows for cell in row.cells]
    map_texts(entry, keep)
    return found


def _signs(entry: Entry) -> set[str]:
    """The keys of the marks whose signs stand in its texts."""
    return {key for text in texts(entry) if "[^" in text for key in markup.signs(text)}


def calls(entry: Entry) -> Iterator[str]:
    """The ids of the tables that an entry rolls on."""
    if isinstance(entry, Table):
        yield from (follow_up.table for row in entry.rows for follow_up in row.follow_ups())


def _used_by_effects(entry: Entry) -> list[str]:
    """The ids of the spells that its effects work as, and of what they summon."""
    return [each for effect in entry.effects for each in (effect.spell, *_SUMMONED.findall(effect.summons)) if each]


def references(entry: Entry) -> Iterator[str]:
    """Every id that an entry names."""
    yield from (*entry.shows, *entry.see, *entry.changes, *entry.differs)
    yield from calls(entry)
    yield from _used_by_effects(entry)
    for text in texts(entry):
        if "[[" in text:
            yield from markup.links(text)
