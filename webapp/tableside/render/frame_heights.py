"""How tall an entry's frame should be, before a browser has measured it."""

from __future__ import annotations

from math import ceil

from tableside.content import markup
from tableside.content._effect_words import entry_in_words
from tableside.content._own import OWN
from tableside.content.entries import CalculatorEntry, Entry, Monster, Spell
from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.exchange.exporting import with_called

# In pixels, for a frame on a phone, about 370 wide.
_LINE, _CHARACTERS_IN_A_LINE = 24, 42


def estimated_height(entry: Entry, library: Library, *, hidden: bool = False) -> int:
    """Estimate the height in pixels of an entry's frame. It errs on the tall side, to avoid a scroll bar."""
    if hidden and isinstance(entry, Table) and entry.rollable:
        return 350 + 30 * bool(entry.modifier)
    shown = [each for each in map(library.get, entry.shows) if each]
    own = 60 + 44 * any(with_called(entry, library, pack=OWN)[1:]) if entry._is_own else 0
    log = 0 if isinstance(entry, Table) and entry.rollable else 72
    applied = [11 + _lines(text, 0.7) for _, text in entry_in_words(entry, library)]
    own += sum(applied) if entry._is_own else 48 * bool(applied)
    return 130 + own + log + sum(map(_height, (entry, *shown)))


def _lines(text: str, share: float = 1) -> int:
    return _LINE * max(1, ceil(len(markup.plain(text)) / (_CHARACTERS_IN_A_LINE * share)))


def _height(entry: Entry) -> int:
    height = 55 + 48 * bool(entry.marks) + 110 * len(entry.switches)
    height += sum(11 + _lines(value, 0.7) for value in entry.facts.values())
    height += sum(8 + _lines(item) for block in markup.blocks(entry.text) for item in block.items)
    height += sum(130 + _lines(mark.note) for mark in entry.marks if mark.kind == "missing")
    if isinstance(entry, Table):
        share = 0.75 / len(entry.columns)
        rows = 45 + sum(11 + max(_lines(cell.text, share) for cell in row.cells) for row in entry.rows[:40])
        height += (min(rows, 512) if len(entry.columns) > 2 else rows) + 220 * (entry.rollable or entry.rolls_by_row)
    elif isinstance(entry, Spell):
        height += 75 + (70 + 44 * len(entry.scales)) * bool(entry.scales)
    elif isinstance(entry, Monster):
        height += 230 + 100 * len(entry.routines) + 200 * ("treasure" in entry.figures)
    elif isinstance(entry, CalculatorEntry):
        height += 600
    return height
