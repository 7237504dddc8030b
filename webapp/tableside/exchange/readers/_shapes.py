"""Reads tables that are not one column of rolls beside their results. Each reader returns [] for any other shape."""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.exchange.drafts import Draft, Report, join, words
from tableside.exchange.readers import _roll_columns, _sideways, headings, keys
from tableside.exchange.readers._doubts import LOOK_UP, chosen
from tableside.exchange.readers._pieces import Piece, groups_by, rising_rolls, rolls_in
from tableside.exchange.readers.headings import Role
from tableside.exchange.readers.layouts import Line

_HIT_DICE = re.compile(r"\d\d? ?\+ ?\d")
_NAMES_A_LIST = re.compile(
    r"(?:[^\Ws]s|men|male|masculine|feminine|surname|(?:first|last|given|family) name"
    r"|prefix|suffix|adjective|noun|verb)$",
    re.IGNORECASE,
)


def read(piece: Piece, report: Report) -> list[Draft]:
    if len(piece.body) < 2:
        return []
    readers = (
        _sideways.read,
        _roll_columns.read,
        _stacked,
        _tens_by_units,
        _numbered_cells,
        _look_up,
        _one_list,
        _lists,
    )
    return next(filter(None, (reader(piece, report) for reader in readers)), [])


def _stacked(piece: Piece, report: Report) -> list[Draft]:
    """Several tables in one, with the table's name in the first column of each row, and perhaps its dice in another."""
    header, *rows = piece.body
    rolled = [at for at, name in enumerate(header.texts) if at and headings.role(name) in (Role.ROLL, Role.LOW)]
    dice = next((at for at in rolled if all(headings.only_dice(row.text(at)) for row in rows)), None)
    key = next((at for at in rolled if at != dice and not headings._may_count(header.text(at))), None)
    if key is None or not rows[0].text(0) or keys.is_key(rows[0].text(0)):
        return []
    groups = groups_by(rows, 0)
    starts = [rolls_in([row.text(key) for row in group]) for group in groups]
    if 2 * len(groups) > len(rows) or not all(rolls and keys.order(rolls[0]) <= 11 for rolls in starts):
        return []
    if dice is None and (len(groups) < 2 or keys.order(starts[1][0]) > keys.order(starts[0][0])):
        return []
    drafts: list[Draft] = []
    for group in groups:
        columns = [key, *(at for at in range(1, len(header.cells)) if at not in (key, dice))]
        columns = [at for at in columns if any(row.text(at) for row in group)]
        lines = [row._only(columns) for row in (header, *group)]
        lines[0].place = group[0].place
        part = Piece([], lead=piece.lead if dice is None else group[0].text(dice))
        for draft in part.read(lines[0], lines[1:], 0, report):
            draft.title = group[0].text(0)
            drafts.append(draft)
    drafts[0].notes = [*map(words, piece.above), *(join(line.cells) for line in piece.below)]
    return drafts


def _tens_by_units(piece: Piece, report: Report) -> list[Draft]:
    """A d100 table as a square: `00`, `10`, `20` down the side, and the units along the top."""
    top, *below = piece.body
    units = [text for text in top.texts[1:] if text]
    if len(below) != 10 or units not in ([*"0123456789"], [*"123456789", "10"]):
        return []
    if [line.text(0).zfill(2) for line in below] != [f"{tens}0" for tens in range(10)]:
        return []
    if headings.role(top.text(0)) is not Role.ROLL and piece.dice != "1d100":
        return []
    cells = {
        10 * tens + int(unit) or 100: (line.place, line._cell(at))
        for tens, line in enumerate(below)
        for at, unit in enumerate(units, 1)
    }
    rows = [Line(place, [words(str(roll)), cell]) for roll, (place, cell) in sorted(cells.items())]
    return piece.read(Line(top.place, [words("d100")]), rows, 0, report)


def _numbered_cells(piece: Piece, report: Report) -> list[Draft]:
    """A list set in columns, with a roll and its result in each cell: `1. Rat | 3. Owl`."""
    header = None if keys.leading(piece.body[0].text(0)) else piece.body[0]
    rows = []
    for line in (*piece.body[bool(header) :], *piece.below):
        for first, *rest in (cell.parts for cell in line.cells if cell):
            lead = keys.leading(first) if isinstance(first, str) else None
            if not lead or not (result := words(str(first)[lead.end :], *rest)) or not keys.spans_in(lead.key):
                return []
            rows.append(Line(line.place, [words(lead.key), result]))
    rows.sort(key=lambda row: keys.order(keys.spans_in(row.text(0))[0]))
    if len(rows) < 4 or not rising_rolls([row.text(0) for row in rows]) or (header and len({*header.texts} - {""}) > 1):
        return []
    piece.below = []
    return piece.read(header and Line(header.place, [header.cells[0]] * 2), rows, 0, report)


def _look_up(piece: Piece, report: Report) -> list[Draft]:
    """Read a look-up table whose first column mixes numbers with labels such as `1+1` and `Normal man`."""
    header, *rows = piece.body
    if headings.role(header.text(0)) is Role.ROLL:
        return []
    texts = [row.text(0) for row in rows]
    others = [row.text(0) for row in rows if row.filled > 1 and row.text(0) and not keys.is_key(row.text(0))]
    if not others or not any(map(keys.is_key, texts)) or keys.is_key(header.text(0)) or not all(texts):
        return []
    if any(headings.role(text) is Role.ROLL and not _HIT_DICE.search(text) for text in (*header.texts, *others)):
        return []
    if headings.role(header.text(0)) is not Role.FIGURE and not any(map(_HIT_DICE.match, others)):
        return []
    return piece.read(replace(header, heading=True), [row for row in rows if row.texts != header.texts], None, report)


def _one_list(piece: Piece, report: Report) -> list[Draft]:
    """A list set in columns with no rolls or headings, which has a cell for each face of the dice named above it."""
    lines = [*piece.body, *piece.below]
    if lines[0].heading or sum(line.filled for line in lines) != headings.faces(piece.dice):
        return []
    rows = [Line(line.place, [cell]) for line in lines for cell in line.cells if cell]
    if any(keys.is_key(row.text(0)) for row in rows):
        return []
    report.warn(lines[0].place, f"there is a cell for each roll of {piece.dice}, so they were read across as one list.")
    piece.below = []
    return piece.read(None, rows, None, report)


def _lists(piece: Piece, report: Report) -> list[Draft]:
    """Read each column as a list of its own under its heading, where the cells of a row are unrelated."""
    header, *rows = *piece.body, *piece.below
    used = [at for at, cell in enumerate(header.cells) if cell]
    if len(rows) < 2 or keys.is_key(rows[0].text(0)):
        return []
    if any(cell and not header.text(at) for row in rows for at, cell in enumerate(row.cells)):
        return []
    lengths = []
    for at in used:
        texts = [row.text(at) for row in rows]
        lengths.append(sum(map(bool, texts)))
        numbers = sum(bool(re.match(r"[-+−–]?\d(?!\d*d\d)|[-–—]$", text)) for text in texts)
        if lengths[-1] < 2 or not all(texts[: lengths[-1]]) or 2 * numbers >= lengths[-1]:
            return []
    names = [header.text(at) for at in used]
    if not all(map(headings.dice_in, names)):
        if any(keys.is_key(name) or headings.role(name) in (Role.ROLL, Role.FIGURE) for name in names):
            return []
        is_ragged = lengths[0] < max(lengths) or len(set(lengths)) > 2 or min(lengths) < max(lengths) - 1
        fits = headings.faces(piece.dice) == len(rows)
        is_likely = fits or all(map(_NAMES_A_LIST.search, names))
        is_likely = is_likely or (is_ragged and all(headings.role(name) is Role.OTHER for name in names))
        are_words = not any(len(text) > 30 or re.search(r"\d", text) for row in rows for text in row.texts)
        if not (is_likely or (are_words and len(rows) > 2)):
            return []
        if not chosen(report, header.place, ("lists", "a list in each column"), LOOK_UP, is_likely):
            header.heading = True  # it has had its warning
            return []
    drafts = []
    for at, length in zip(used, lengths, strict=True):
        column = [Line(row.place, [row.cells[at]]) for row in (header, *rows[:length])]
        drafts += Piece([], lead=piece.lead).read(column[0], column[1:], None, report)
        drafts[-1].title = drafts[-1].columns[0]
    drafts[0].notes = list(map(words, piece.above))
    return drafts
