"""The table type and its parts. The packs' tables and the user's are the same type."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise
from math import inf

from tableside.content import markup, spans
from tableside.content.entries import ContentError, Entry

EACH = "each"


@dataclass(frozen=True)
class FollowUp:
    """A roll on another table.

    `times` is a number, dice, or "each" for the quantity that its cell rolled. `plus` names a value that the
    referee supplies, such as "hits taken", to be added with the modifier. With `in_place`, the result takes the
    place of the cell's link to that table.
    """

    table: str
    times: str = "1"
    modifier: int = 0
    plus: str = ""
    in_place: bool = False


@dataclass(frozen=True)
class Gate:
    """A chance, such as 2 in 6, which is passed by a roll of `chances` or less on a die of `sides`."""

    chances: int
    sides: int

    def __str__(self) -> str:
        return f"{self.chances}%" if self.sides == 100 else f"{self.chances} in {self.sides}"


def _behind(gate: Gate, times: str) -> str:
    """Return a follow-up's `times` as dice that come to `times` if the gate is passed, and otherwise to 0.

    It relies on a test of a die being worth 1 or 0.
    """
    return f"1d{gate.sides}<={gate.chances}" if times == "1" else f"1d{gate.sides}cs<={gate.chances}*({times})"


def _gate_of(times: str) -> tuple[Gate | None, str]:
    """Split what `_behind` wrote into its gate and its `times`. Any other text comes back as it is, with no gate."""
    found = re.fullmatch(r"1d([1-9]\d{0,2})(?:<=(\d{1,3})|cs<=(\d{1,3})\*\(([^()]+)\))", times)
    return (Gate(int(found[2] or found[3]), int(found[1])), found[4] or "1") if found else (None, times)


@dataclass(frozen=True)
class Cell:
    text: str
    gate: Gate | None = None
    then: tuple[FollowUp, ...] = ()

    @property
    def plain(self) -> str:
        """The cell as it reads, with no markup."""
        text = markup.plain(self.text)
        return f"{self.gate}: {text}" if self.gate else text

    @property
    def number(self) -> Fraction | None:
        """The cell's figure, if it is one number: `+2`, `−3`, `55%`, `1,200`, `7.5`, `3/4`."""
        return markup.as_number(markup.plain(self.text))


@dataclass(frozen=True)
class Row:
    """One row of a table. `low` and `high` bound the rolls that give it; None is an open end, or a table with no dice.

    `chance` is a percentage, in a table of chances. `entry` and `title` are set if the row is also an entry by itself.
    """

    cells: tuple[Cell, ...]
    low: int | None = None
    high: int | None = None
    then: tuple[FollowUp, ...] = ()
    chance: int | None = None
    says: str = ""
    entry: str = ""
    title: str = ""

    def covers(self, roll: int) -> bool:
        return (self.low is None or self.low <= roll) and (self.high is None or roll <= self.high)

    @property
    def key(self) -> str:
        """The first cell as it reads, by which a look-up finds the row."""
        return self.cells[0].plain

    def follow_ups(self) -> Iterator[FollowUp]:
        for cell in self.cells:
            yield from cell.then
        yield from self.then


@dataclass(frozen=True, kw_only=True)
class Table(Entry):
    """An entry with rows. `dice` is empty in a look-up table or a table of chances. `across` is a grid's second die.

    With `several`, a roll gives every row that covers it; otherwise the earliest wins.
    """

    kind = "table"

    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ("Result",)
    dice: str = ""
    across: str = ""
    modifier: str = ""
    says: str = ""
    nothing: str = ""
    several: bool = False
    sums: bool = False
    part_of: str = ""

    @cached_property
    def of_chances(self) -> bool:
        return not self.dice and any(row.chance is not None for row in self.rows)

    @cached_property
    def rolls_by_row(self) -> bool:
        """Whether it is a look-up table whose rows hold rolls of their own, as treasure types do."""
        # Treasure type A holds nothing at all, and is drawn like the other types.
        empty_part = bool(self.part_of) and not any(cell.text.strip("–— ") for cell in self.rows[0].cells[1:])
        return not self.dice and not self.of_chances and (empty_part or any(map(_holds_a_roll, self.rows)))

    @property
    def rollable(self) -> bool:
        """Whether it can be drawn from without naming a row."""
        return bool(self.dice) or self.of_chances or (self.rolls_by_row and len(self.rows) == 1)

    @property
    def asks(self) -> tuple[str, ...]:
        """The names of the values that its follow-ups add, such as "hits taken"."""
        return tuple(dict.fromkeys(each.plus for row in self.rows for each in row.follow_ups() if each.plus))

    def label(self, row: Row) -> str:
        """What heads a row: its rolls, or its chance."""
        if row.chance is not None:
            return f"{row.chance}%"
        return spans.label(row.low, row.high, percentile=self.dice.lower() in ("d%", "1d%", "d100", "1d100"))

    def rows_for(self, roll: int) -> list[int]:
        """The indices of the rows that a roll gives: none in a gap."""
        if self._lows is not None:
            nearest = bisect_right(self._lows, roll) - 1
            return [nearest] if nearest >= 0 and self.rows[nearest].covers(roll) else []
        found = (index for index, row in enumerate(self.rows) if row.covers(roll))
        return list(found if self.several else islice(found, 1))

    @cached_property
    def _lows(self) -> list[float] | None:
        """Where each row starts, if the rows are in order and apart, so that a long table can be bisected."""
        apart = all(a.high is not None and b.low is not None and a.high < b.low for a, b in pairwise(self.rows))
        return [-inf if row.low is None else row.low for row in self.rows] if apart else None

    @cached_property
    def ends(self) -> tuple[int, int]:
        """The least and the greatest roll that the rows name."""
        named = [end for row in self.rows for end in (row.low, row.high) if end is not None] or [0]
        return min(named), max(named)

    def index(self, key: int | str) -> int:
        """Find a row by a roll, by its first cell (any case), or by a number within a first cell like `7-9`."""
        if self.dice and isinstance(key, int):
            found = self.rows_for(key)
        else:
            wanted = markup.fold(str(key))
            found = [index for index, row in enumerate(self.rows) if markup.fold(row.key) == wanted]
            if not found and isinstance(key, int):
                found = [index for index, row in enumerate(self.rows) if spans.covers(row.key, key)]
        if not found:
            raise ContentError(f"{self.title} has no row for {key}.")
        return found[0]

    def row(self, key: int | str) -> Row:
        return self.rows[self.index(key)]

    def column(self, name: str) -> int:
        for index, column in enumerate(self.columns):
            if markup.fold(markup.plain(column)) == markup.fold(name):
                return index
        raise ContentError(f"{self.title} has no column {name!r}. It has: {', '.join(self.columns)}.")

    def cell(self, key: int | str, column: str) -> Cell:
        return self.row(key).cells[self.column(column)]

    def fraction(self, key: int | str, column: str) -> Fraction:
        """The number in a cell. A cell with no number is an error, never a zero."""
        cell = self.cell(key, column)
        if cell.number is None:
            raise ContentError(f"{self.title} gives no figure for {key}, {column}: it reads {cell.plain!r}.")
        return cell.number

    def whole(self, key: int | str, column: str) -> int:
        """The whole number in a cell."""
        number = self.fraction(key, column)
        if number.denominator != 1:
            raise ContentError(f"{self.title} gives {number} for {key}, {column}, which is not a whole number.")
        return number.numerator

    def keys(self) -> tuple[str, ...]:
        return tuple(row.key for row in self.rows)


def _holds_a_roll(row: Row) -> bool:
    return bool(row.then) or any(cell.gate or cell.then or markup.has_quantity(cell.text) for cell in row.cells)
