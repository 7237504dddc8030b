"""Checks on entries that load without error: gaps, overlaps, dead links, unresolved markup and stray TOML."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass

from tableside.content import markup, spans, texts
from tableside.content._effect_checks import effect_faults
from tableside.content.entries import DESIGN_FILE, ContentError, Entry, Provenance, Spell
from tableside.content.library import Library
from tableside.content.scaling import at_level
from tableside.content.tables import Table
from tableside.dice import DiceError
from tableside.dice.expression import _parse_notation
from tableside.dice.outcomes import outcomes

# A line that is `[table]` or `[[table.list]]`, or that sets a key to a string, a list, a table, a number or a truth.
_TOML_LINE = re.compile(
    r"""^[ \t]*(\[\[?[\w.-]+\]\]?|(?:[\w.-]+|"[^"\n]+") *= *(?:["'\[{].*|[+-]?\d+|true|false))[ \t]*(?:#.*)?$""",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Coverage:
    """How a table's rows fit its dice. Rows are given by index."""

    gaps: tuple[tuple[int, int], ...]
    overlaps: tuple[tuple[int, int, int, int], ...]  # low, high, the earlier row, the later row
    unreachable: tuple[int, ...]


def coverage(dice: str, ranges: Sequence[spans.Span]) -> Coverage:
    """Compare rows' ranges with the totals that the dice can give. The time grows with rows plus totals."""
    return coverage_of(outcomes(_parse_notation(dice)), ranges)


def coverage_of(totals: Sequence[int], ranges: Sequence[spans.Span]) -> Coverage:
    """Compare rows' ranges with a sorted list of totals."""
    reached, unreachable = [], []
    for index, (low, high) in enumerate(ranges):
        start = 0 if low is None else bisect_left(totals, low)
        stop = len(totals) if high is None else bisect_right(totals, high)
        if start < stop:
            reached.append((start, stop, index))
        else:
            unreachable.append(index)
    gaps, overlaps = [], []
    covered, holder = 0, 0
    for start, stop, index in sorted(reached):
        if start > covered:
            gaps.append((totals[covered], totals[start - 1]))
        elif start < covered:
            overlaps.append((totals[start], totals[min(stop, covered) - 1], min(holder, index), max(holder, index)))
        if stop > covered:
            covered, holder = stop, index
    if covered < len(totals):
        gaps.append((totals[covered], totals[-1]))
    return Coverage(tuple(gaps), tuple(overlaps), tuple(unreachable))


def table_faults(table: Table) -> Iterator[str]:
    """Gaps and overlaps, in words."""
    axes = [("row", table.dice, [(row.low, row.high) for row in table.rows])] if table.dice else []
    if table.across:
        axes.append(("column", table.across, [spans.read_span(column) or (None, None) for column in table.columns]))
    for name, dice, ranges in axes:
        try:
            found = coverage(dice, ranges)
        except DiceError as error:
            yield f"its {name}s cannot be checked against {dice}: {error.reason.rstrip('.')}"
            continue
        for low, high in found.gaps:
            yield f"no {name} covers {spans.label(low, high)}"
        for low, high, first, second in () if table.several else found.overlaps:
            yield f"{name}s {first + 1} and {second + 1} overlap on {spans.label(low, high)}"


def dead_links(entry: Entry, known: Container[str]) -> list[str]:
    """The ids that an entry names and that are not there."""
    return [target for target in dict.fromkeys(texts.references(entry)) if target not in known]


def faults(library: Library) -> Iterator[str]:
    """Yield a sentence for each fault in the library's entries. Our own packs must have none."""
    for entry in library:
        for fault in _entry_faults(entry, library):
            yield f"{entry.id}: {fault}."


def _entry_faults(entry: Entry, library: Library) -> Iterator[str]:
    yield from (f"it links to {target}, which is not there" for target in dead_links(entry, library))
    if entry.kind != "calculator" and entry.section not in library.pack_of(entry.id).sections:
        yield f"its section {entry.section!r} is not among those of pack.toml"
    for target in (*entry.shows, *texts.calls(entry)):
        if target in library and not isinstance(library.entry(target), Table):
            yield f"{target} is not a table"
    for target in texts.calls(entry):
        if isinstance(called := library.get(target), Table) and not called.rollable:
            yield f"it rolls on {target}, which has no dice"
    for switch in entry.switches:
        if library.switches[switch.id][1] != entry.id:
            yield f"the switch {switch.id} is also declared by {library.switches[switch.id][1]}"
    yield from _markup_faults(entry)
    yield from effect_faults(entry, library)
    yield from _swallowed_toml(entry)
    if isinstance(entry, Table):
        yield from table_faults(entry)
    try:
        if isinstance(entry, Spell):
            for level in (1, 9, 18, 30):
                at_level(entry, level)
        for text in texts.texts(entry):
            for dice in markup.quantities(text):
                _parse_notation(dice)
    except (ContentError, DiceError) as error:
        yield str(error).rstrip(".")


def _markup_faults(entry: Entry) -> Iterator[str]:
    keys = [mark.key for mark in entry.marks]
    if len(set(keys)) < len(keys):
        yield "two of its marks have one key"
    for mark in entry.marks:
        for name in mark.on:
            if name not in entry.facts and not hasattr(entry, name) and mark.kind is not Provenance.MISSING:
                yield f"the mark {mark.key} is on {name!r}, which is neither a field nor a fact"
    yield from (f"a figure is left unresolved in the label {label!r}" for label in entry.facts if "$" in label)
    for text in texts.texts(entry):
        yield from (f"[^{key}] names no mark" for key in markup.signs(text) if key not in keys)
        if loose := re.search(r"\$\+?[A-Za-z_]\w*|\[\[|\[\^", markup.plain(text)):
            yield f"{loose[0]} is left unresolved in {text[:60]!r}"


def _swallowed_toml(entry: Entry) -> Iterator[str]:
    """Report each key or heading of TOML that was typed inside a text's quotes. Loading does not catch these."""
    for field in fields(entry):
        for text in _strings(getattr(entry, field.name)):
            for line in _TOML_LINE.findall(text):
                yield f"a line of TOML, {line[:60]!r}, is inside its {field.name}. Move it out of the quotes"


def _strings(value: object) -> Iterator[str]:
    """Every string within a value, except a designed monster's file, which is meant to be TOML."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _strings(tuple(item for key, item in value.items() if key != DESIGN_FILE))
    elif isinstance(value, tuple):
        for item in value:
            yield from _strings(item)
    elif is_dataclass(value):
        yield from _strings(tuple(getattr(value, field.name) for field in fields(value)))
