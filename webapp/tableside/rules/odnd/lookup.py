"""Helpers that find rows and read cells in the character tables."""

from __future__ import annotations

import re

from tableside.content import markup, spans
from tableside.content.entries import ContentError
from tableside.content.library import library
from tableside.content.tables import Table
from tableside.rules.odnd.classes import CharacterClass, check_level


def class_row(
    table_id: str, character_class: CharacterClass, level: int, *, thieves_as: CharacterClass
) -> tuple[Table, int]:
    """The table and row for a class and level, where each row starts with a class and a band of levels.

    A thief has a table of their own, and past its end reads the rows of `thieves_as`.
    """
    check_level(level)
    if character_class is CharacterClass.THIEF:
        own, character_class = library().table("odnd/thief-levels"), thieves_as
        if level <= len(own.rows):
            return own, own.index(level)
    table = library().table(table_id)
    for index, row in enumerate(table.rows):
        if markup.fold(row.key) == character_class.base and spans.covers(row.cells[1].plain, level):
            return table, index
    raise ContentError(f"{table.title} has no row for a {character_class} of level {level}.")


def whole_at(table: Table, index: int, column: str) -> int:
    """Return the whole number in a column of the row at `index`, for a row that its first cell does not identify."""
    cell = table.rows[index].cells[table.column(column)]
    if cell.number is None or cell.number.denominator != 1:
        raise ContentError(f"{table.title} gives no whole number under {column}: it reads {cell.plain!r}.")
    return cell.number.numerator


def chances(table: Table, key: int | str, column: str) -> int:
    """The chances in six that a cell such as `1-3` gives. A cell with no figure, such as `No`, gives none."""
    faces = re.findall(r"\d+", table.cell(key, column).plain)
    return int(faces[-1]) if faces else 0
