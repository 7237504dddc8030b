"""A sheet cut at its blank rows into pieces that may each be one table, for the readers of unusual shapes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise

from tableside.content.spans import Span
from tableside.exchange.drafts import Draft, Report, join
from tableside.exchange.readers import headings, keys, layouts
from tableside.exchange.readers.layouts import Block, Line


@dataclass
class Piece:
    """A part of a sheet that may be one table. Only the first piece has the `title` and `lead` from above the sheet."""

    lines: list[Line]
    title: str = ""
    lead: str = ""

    def __post_init__(self) -> None:
        wide = [at for at, line in enumerate(self.lines) if _is_wide(line)]
        start, stop = (wide[0], wide[-1] + 1) if wide else (0, 0)
        self.above = list(filter(None, (self.title, *(join(line.cells).plain for line in self.lines[:start]))))
        self.body, self.below = self.lines[start:stop], self.lines[stop:]

    def with_body(self, body: list[Line]) -> Piece:
        piece = copy(self)
        piece.body = body
        return piece

    @property
    def dice(self) -> str:
        """The dice that the words above it name."""
        return headings.dice_in(" ".join(self.above[-2:])) or headings.dice_in(self.lead)

    def read(self, header: Line | None, rows: list[Line], key: int | None, report: Report) -> list[Draft]:
        """The table that these lines make, with this piece's title and notes."""
        notes = [join(line.cells) for line in self.below]
        return layouts.read(Block(header, rows, key, self.above, self.lead, notes), "", report)


def pieces(rows: list[Line], title: str, lead: str) -> Iterator[Piece]:
    """Cut a sheet into pieces at each blank row that a title or a header follows."""
    start = wide = 0
    for at, row in enumerate(rows):
        if row.after_blank and wide > 1 and _is_head(row):
            yield Piece(rows[start:at], title, lead)
            start, wide, title, lead = at, 0, "", ""
        wide += _is_wide(row)
    yield Piece(rows[start:], title, lead)


def _is_wide(line: Line) -> bool:
    """Whether a line has several cells, unlike a title or a note. A line such as `Author:, Sam` does not count."""
    return line.filled > 1 and (keys.is_key(line.text(0)) or not line.text(0).endswith(":"))


def _is_head(row: Line) -> bool:
    """Whether a row starts a table: a title, a header, or the first line of rolls of a table on its side."""
    starts = keys.spans_in(row.text(1))
    if headings.only_dice(row.text(0)):
        return not starts or keys.order(starts[0]) <= 3
    return not any(map(keys.is_key, row.texts))


def is_blank(text: str) -> bool:
    return not text.strip("-–—−. ") or text.lower() == "n/a"


def rolls_in(texts: Sequence[str]) -> list[Span]:
    """Return the ranges in these cells, if every one is a roll or blank. Otherwise the list is empty."""
    filled = [text for text in texts if not is_blank(text)]
    if not all(map(keys.is_key, filled)):
        return []
    return [span for cell in keys.read_column(filled, [""] * len(filled), Report()) for span in cell]


def rising_rolls(texts: Sequence[str]) -> list[Span]:
    """As `rolls_in`, but empty unless the ranges run up a die's faces, with at most the odd misprint."""
    rolls = rolls_in(texts)
    breaks = sum(not keys.follows(*pair) for pair in pairwise(rolls))
    rises = all(keys.order(earlier) < keys.order(later) for earlier, later in pairwise(rolls))
    return rolls if rises and breaks <= len(rolls) // 4 else []


def has_ranges(rolls: Sequence[Span]) -> bool:
    return any(low != high for low, high in rolls)


def groups_by(rows: list[Line], column: int) -> list[list[Line]]:
    """Group neighbouring rows by their cell in `column`, which each row repeats or only the group's first row has."""
    groups: list[list[Line]] = []
    for row in rows:
        if not groups or not (is_blank(row.text(column)) or row.text(column) == groups[-1][0].text(column)):
            groups.append([])
        groups[-1].append(row)
    return groups
