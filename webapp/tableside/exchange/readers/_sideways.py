"""Tables printed on their side, with the rolls along a line."""

from __future__ import annotations

import re

from tableside.exchange.drafts import BLANK, Draft, Report, words
from tableside.exchange.limits import MAX_COLUMNS
from tableside.exchange.readers import _roll_columns, headings, keys
from tableside.exchange.readers._doubts import LOOK_UP, chosen
from tableside.exchange.readers._pieces import Piece, has_ranges, is_blank, rising_rolls, rolls_in
from tableside.exchange.readers.headings import Role
from tableside.exchange.readers.layouts import Line


def _turned(lines: list[Line], start: int) -> list[Line]:
    width = max(at for line in lines for at, cell in enumerate(line.cells) if cell) + 1
    return [Line(lines[0].place, [line._cell(at) for line in lines]) for at in range(start, width)]


def read(piece: Piece, report: Report) -> list[Draft]:
    """Read a table whose rolls run along a line, with the results below or above them. Empty for any other shape."""
    body = piece.body
    if len(body) > MAX_COLUMNS:
        return []
    if not rolls_in(body[0].texts[1:]):
        rolled = (rising_rolls(line.texts[1:]) for line in body[1:])
        if not all(len(rolls) > 1 and has_ranges(rolls) for rolls in rolled):
            return []
        if len(body) > 2:  # a line of rolls for each terrain
            return _roll_columns.read(piece.with_body(_turned(body, 0)), report)
        body = body[::-1]
    start = 0 if keys.is_key(body[0].text(0)) else 1
    bands = _bands(body, start)
    if len(set(map(len, bands))) > 1 or not _are_rolls(bands, start, piece.dice, report):
        return []
    labels = [line._cell(0) if start else BLANK for line in bands[0]]
    if headings.role(labels[0].plain) is not Role.ROLL:
        labels[:2] = [words("Roll"), labels[1] or labels[0]]
    rows = [row for band in bands for row in _turned(band, start) if row.filled]
    return piece.read(Line(body[0].place, labels), rows, 0, report)


def _bands(body: list[Line], start: int) -> list[list[Line]]:
    """Split a wrapped sideways table into bands. Each starts with a line of rolls that carries on from the last."""
    bands, rolls = [[body[0]]], rolls_in(body[0].texts[start:])
    for line in body[1:]:
        more = rising_rolls(line.texts[start:]) if rolls and len(bands[-1]) > 1 else []
        if more and keys.follows(rolls[-1], more[0]):
            bands.append([line])
            rolls = more
        else:
            bands[-1].append(line)
    return bands


def _are_rolls(bands: list[list[Line]], start: int, dice: str, report: Report) -> bool:
    """Whether the numbers along the bands' tops are rolls, and not levels or armour classes to look up."""
    top, results = bands[0][0], [line for band in bands for line in band[1:]]
    corner = top.text(0) if start else ""
    texts = [row.text(0) for band in bands for row in _turned(band, start) if row.filled]
    keyed = any(keys.is_key(line.text(0)) for line in results)
    if len(texts) < 2 or not all(map(keys.is_key, texts)) or (start and keyed):
        return False
    if headings.dice_in(corner) or re.search(r"(?i)\b(?:roll|die|dice)\b", corner):
        return headings.role(corner) is Role.ROLL
    rolls = rising_rolls(texts)
    if not rolls or headings.role(corner) in (Role.FIGURE, Role.LOW):
        return False
    if headings.faces(dice) == (rolls[-1][1] or 0) - (rolls[0][0] or 0) + 1:
        return True
    if keyed or all(is_blank(text) or keys.is_key(text) for line in results for text in line.texts[start:]):
        return False
    like_a_die = has_ranges(rolls) and keys.order(rolls[0]) <= 3
    if like_a_die and (dice or not start):
        return True
    is_likely = not start or (like_a_die and (not corner or len(results) == len(bands)))
    return chosen(report, top.place, ("sideways", "a table with its rolls along the top"), LOOK_UP, is_likely)
