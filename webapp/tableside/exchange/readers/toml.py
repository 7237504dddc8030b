"""Our own format, which docs/packs.md describes. It alone holds spells, monsters, items and rules too."""

from __future__ import annotations

import re
import tomllib

from tableside.content._own import own_id
from tableside.content.entries import Entry
from tableside.content.reading import bodies, read_entry, row_entries
from tableside.content.tables import Table
from tableside.content.texts import texts
from tableside.exchange.drafts import Report
from tableside.exchange.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_COLUMNS, MAX_NESTING, ExchangeError, at_most

_HEADER = re.compile(r"""^[ \t]*+\[ *+["']?([\w-]++)["']? *+\]""", re.MULTILINE)
_ASSIGNMENT = re.compile(r"""^[ \t]*+(?:title|rows|dice|kind|format) *+= *+["'\[\d]""", re.MULTILINE)
_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!"")|(?!))*+(?:"{3,5}|\Z)|\'\'\'.*?(?:\'{3,5}|\Z)'
    r'|"(?:[^"\\\n]++|\\.|(?!))*+"?|\'[^\'\n]*+\'?'
    r"|#[^\n]*+|[\[\]{}.=,\n]",
    re.DOTALL,
)


def is_toml(text: str) -> bool:
    return bool(_ASSIGNMENT.search(text) and _HEADER.search(text))


def read(text: str, report: Report) -> list[tuple[str, Entry]]:
    """Each entry, with the line on which it starts."""
    _check_depth(text)
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise ExchangeError(f"the TOML cannot be read: {error}.") from None
    lines, line, counted = {}, 1, 0
    for header in _HEADER.finditer(text):
        line, counted = line + text.count("\n", counted, header.start()), header.start()
        lines[header[1]] = line
    found: dict[str, tuple[str, Entry]] = {}
    for slug, body in bodies(data, report.name or "The text"):
        report.count_table()
        place = f"line {lines.get(slug, 1)}"
        rows, columns = (value if isinstance(value := body.get(key), list) else [] for key in ("rows", "columns"))
        at_most(len(columns), MAX_COLUMNS, "columns")
        for _ in rows:
            report.count_row(len(columns) or 1)
        entry = read_entry(own_id(slug), body, f"{report.name}, {place}" if report.name else place.capitalize())
        if isinstance(entry, Table):
            at_most(max(map(len, texts(entry)[1:])), MAX_CELL_LENGTH, "characters in one cell")
        found[entry.id] = place, entry
    for place, entry in list(found.values()):
        for part in row_entries([entry]):
            report.count_table()
            found.setdefault(part.id, (place, part))
    return list(found.values())


def _check_depth(text: str) -> None:
    """Refuse TOML that nests too deeply. The parser recurses on brackets, and is quadratic on a long dotted key."""
    depth = dots = opened = 0
    for found in _TOKEN.finditer(text):
        sign = text[found.start()]
        if sign in "[{":
            depth, opened = depth + 1, opened + 1
            at_most(opened, MAX_CELLS, "lists and tables")
        elif sign in "]}":
            depth = max(depth - 1, 0)
        elif sign in ".=,\n":
            dots = dots + 1 if sign == "." else 0
        at_most(depth + dots, MAX_NESTING, "levels of nesting")
