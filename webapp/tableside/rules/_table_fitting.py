"""Checks that the rules can read a referee's version of a table, and makes the table that stands in for the book's."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from tableside.content import markup, spans
from tableside.content.draw import _BY_COLUMN, _SKIPS
from tableside.content.tables import Cell, Row, Table
from tableside.dice import DiceError, parse
from tableside.rules._table_shapes import SHAPES, Shape

# Wider than any level, score or roll that a table is asked about.
_NUMBERS = range(-20, 121)
# A number may be this many times the greatest in the book's column.
_MOST_TIMES = 10
# The figures that belong to one row, and so come from the version.
_OF_A_ROW = (f"{_SKIPS}_", f"{_BY_COLUMN}_")
# The forms of cell in which a version may have other numbers than the book has.
_FORMS = {
    "faces of a d6 from 1, such as 1-3": r"1-[1-6]",
    "a die, such as d8": r"d(?:[2-9]|1\d|20)",
    "dice, such as 1d8 or 1d6+1": r"[1-9]\d?d(?:[2-9]|[1-9]\d)(?:\+\d\d?)?",
    "a modifier for each range, such as +1/0/-1": r"[+-]?\d\d?/[+-]?\d\d?/[+-]?\d\d?",
    "a worth, such as 50 gp or {3d6×100} gp": r"(?:[1-9]\d{0,2}(?:,?\d{3})?|\{[1-9]d[1-9]\d?(?:×[1-9]\d{0,3})?\}) gp",
}


def standing_in(book: Table, own: Table) -> Table:
    """Return a version that has no `misfit`, as the rules read it. The figures outside the rows stay the book's."""
    figures = {name: each for name, each in book.figures.items() if not name.startswith(_OF_A_ROW)}
    columns = tuple(map(markup.plain, book.columns)) if book.id in SHAPES else own.columns
    return replace(own, figures={**figures, **own.figures}, columns=columns)


def misfit(book: Table, own: Table) -> str:
    """Return a sentence on the first thing that keeps `own` from standing in for `book`, or else an empty string."""
    return next(_misfits(book, own), "")


def _misfits(book: Table, own: Table) -> Iterator[str]:
    """Each check relies on those before it, so only the first misfit may be asked for."""
    for name, figure in own.figures.items():
        if not name.startswith(_OF_A_ROW) and book.figures.get(name, figure) != figure:
            yield f"Only the rows may differ from the book’s, so its figure “{name}” must be {book.figures[name]}."
    if book.id not in SHAPES:
        if not own.rollable:
            yield "It cannot be rolled on. Give it dice."
        return
    shape = SHAPES[book.id]
    yield from _dice(book, own, shape)
    yield from _columns(book, own)
    yield from _bands(book, own, shape.keys) if shape.banded else _keys(book, own, shape)
    for at, heading in enumerate(map(markup.plain, book.columns)):
        if at >= shape.keys and heading not in (*shape.words, *shape.unread):
            yield from _cells(book, own, shape, at)
    yield from _progression(book, own)


def _columns(book: Table, own: Table) -> Iterator[str]:
    wanted, given = (list(map(markup.plain, each.columns)) for each in (book, own))
    if len(wanted) == len(given) == 1:
        return
    for number, (one, other) in enumerate(zip_longest(wanted, given), 1):
        if one is None:
            yield f"It has a column “{other}”, which the book’s lacks. Remove it."
        elif other is None:
            yield f"It lacks the column “{one}”."
        elif markup.fold(one) != markup.fold(other):
            yield f"Column {number} must be headed “{one}”, not “{other}”."


def _dice(book: Table, own: Table, shape: Shape) -> Iterator[str]:
    if own.across or own.several or own.of_chances or (own.dice and not book.dice):
        yield f"It must {'give one row for each roll' if book.dice else 'have no dice or chances'}, as the book’s does."
    if not book.dice:
        return
    try:
        dice = parse(own.dice)
    except DiceError:
        yield f"It needs dice, such as {book.dice}."
        return
    low, high, usual = dice.minimum, dice.maximum, parse(book.dice)
    if not shape.any_dice and (low, high) != (usual.minimum, usual.maximum):
        yield f"Its dice must be {book.dice}, not {own.dice}."
    if low is None or high is None or low not in _NUMBERS or high not in _NUMBERS:
        yield f"Its dice must give no more than {_NUMBERS[-1]}, and {own.dice} may."
        return
    rolls = range(low, high + 1) if shape.any_dice else filter(book.rows_for, _NUMBERS)
    for roll in sorted(rolls, key=lambda roll: max(low - roll, roll - high, 0)):
        if not own.rows_for(roll):
            modified = ", which a modifier can give. Write its end rows as “2 or less” and “12 or more”"
            yield f"It has no row for a roll of {roll}{modified * (not low <= roll <= high)}."


def _name(table: Table, row: Row, keys: int) -> str:
    return ", ".join(cell.plain for cell in row.cells[:keys]) or table.label(row) or row.key


def _keys(book: Table, own: Table, shape: Shape) -> Iterator[str]:
    if not shape.keys:
        if not book.dice and len(own.rows) != len(book.rows):
            yield f"It must have as many rows as the book’s, which has {len(book.rows)}."
        return
    wanted, given = ([_name(each, row, shape.keys) for row in each.rows] for each in (book, own))
    yield from (f"It lacks the row “{name}”." for name in wanted if name not in given)
    yield from (f"It has two rows “{name}”." for name, n in Counter(map(markup.fold, given)).items() if n > 1)
    if shape.grows:
        yield from ("One of its rows has no name." for name in given if not name.strip())
        return
    yield from (f"It has a row “{name}”, which the book’s lacks. Remove it." for name in given if name not in wanted)
    for one, other in zip(wanted, given, strict=True):
        if one != other:
            yield f"Its rows must be in the book’s order, with “{one}” before “{other}”."


def _bands(book: Table, own: Table, keys: int) -> Iterator[str]:
    """Each number that the book's ranges hold must be in just one of the version's."""
    heading = markup.plain(book.columns[keys - 1])
    for row in own.rows:
        if spans.read_span(band := row.cells[keys - 1].plain) is None:
            yield f"Under {heading}, “{band}” must be a number or a range, such as 4-6 or 13+."
    wanted, given = _covered(book, keys), _covered(own, keys)
    yield from (f"It has a row “{name}”, which the book’s lacks. Remove it." for name in given if name not in wanted)
    for name, numbers in wanted.items():
        # From the middle outwards, so that the number that is named is one that comes up in play.
        for number in sorted(numbers, key=lambda each: abs(each - 1)):
            if (rows := given[name][number]) != 1:
                where = f"{name}, " * bool(name) + f"{heading} {number}"
                yield f"It has {'more than one row' if rows else 'no row'} for {where}."


def _covered(table: Table, keys: int) -> defaultdict[str, Counter[int]]:
    """Count the rows whose range holds each number, under the name that comes before the range, if any does."""
    found = defaultdict[str, Counter[int]](Counter)
    for row in table.rows:
        *names, band = (cell.plain for cell in row.cells[:keys])
        low, high = spans.read_span(band) or (0, -1)
        found[", ".join(names)].update(n for n in _NUMBERS if Row((), low, high).covers(n))
    return found


def _cells(book: Table, own: Table, shape: Shape, at: int) -> Iterator[str]:
    usual = [row.cells[at] for row in book.rows]
    same_row = {_name(book, row, shape.keys): row.cells[at] for row in book.rows}
    for row in own.rows:
        cell, name = row.cells[at], _name(own, row, shape.keys)
        was = same_row.get(name)
        # Faces of a die, such as 1-3, are as good as the number 1.
        must_count = was and was.number is not None and not shape.gaps
        alike = [each for each in usual if each.number is not None or _form(each)] if must_count else usual
        if wanted := _unlike(cell, alike):
            yield f"In the row “{name}”, {markup.plain(book.columns[at])} reads “{cell.plain}”. It must be {wanted}."


def _form(cell: Cell) -> str:
    text = re.sub(r"\[\^[\w-]+\]", "", cell.text).replace("−", "-").replace("–", "-")
    return next((name for name, form in _FORMS.items() if re.fullmatch(form, text) and not cell.gate), "")


def _unlike(cell: Cell, usual: Sequence[Cell]) -> str:
    """Say what a cell should hold, unless it holds the same kind of thing as one of the `usual` ones."""
    numbers = [each.number for each in usual if each.number is not None]
    forms = dict.fromkeys(filter(None, map(_form, usual)))
    words = [each for each in usual if each.number is None and not _form(each)]
    quoted = (f"“{each.plain}”{' with the book’s follow-up roll' * bool(each.then)}" for each in words)
    wanted = [*forms, *dict.fromkeys(each.replace("“”", "empty") for each in quoted)]
    if numbers:
        high = 6 if any("d6" in each for each in forms) else _MOST_TIMES * max(1, *(abs(int(each)) for each in numbers))
        is_signed = min(numbers) < 0 or any(each.plain.startswith("+") for each in usual)
        is_whole = all(each.denominator == 1 for each in numbers)
        low = -high if is_signed else 0 if 0 in numbers else 1 if is_whole else min(numbers) / _MOST_TIMES
        number = None if cell.gate else cell.number
        if number is not None and low <= number <= high and (number.denominator == 1 or not is_whole):
            return ""
        wanted.insert(0, f"a {'whole ' * is_whole}number from {low} to {high:,}")
    if _form(cell) in forms or any(_same_words(cell, each) for each in words):
        return ""
    return ", or ".join(wanted)


def _same_words(cell: Cell, usual: Cell) -> bool:
    """Whether two cells read the same and lead to the same tables, whatever their chances. Any dash is as good."""
    one, other = (re.sub("^[-–]$", "—", markup.plain(each.text)) for each in (cell, usual))
    return (one, cell.then, bool(cell.gate)) == (other, usual.then, bool(usual.gate))


def _progression(book: Table, own: Table) -> Iterator[str]:
    """The checks that span cells: experience rises from nothing, and no spell level is skipped."""
    if book.id.endswith("-levels"):
        needed = [own.whole(key, "XP") for key in own.keys()]  # noqa: SIM118
        if needed[0]:
            yield "Level 1 must need 0 XP."
        for level, (before, xp) in enumerate(pairwise(needed), 2):
            if xp <= before:
                yield f"Level {level} must need more XP than level {level - 1}."
    if book.id.endswith("-slots"):
        for row in own.rows:
            if any(one.number is None and other.number for one, other in pairwise(row.cells[1:])):
                yield f"In the row “{row.key}”, a spell level has spells though the one before it has none."
