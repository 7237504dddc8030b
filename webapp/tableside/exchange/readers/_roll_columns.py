"""Tables with several columns of rolls: other dice for the same results, or a second roll within the first."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from tableside.content.spans import Span
from tableside.exchange.drafts import BLANK, Draft, Link, Report, Words, join, quoted, words
from tableside.exchange.limits import MAX_CELLS, at_most
from tableside.exchange.readers import headings, keys
from tableside.exchange.readers._pieces import Piece, groups_by, has_ranges, is_blank, rising_rolls, rolls_in
from tableside.exchange.readers.headings import Role
from tableside.exchange.readers.layouts import Line

_DIE_SIZES = (2, 3, 4, 6, 8, 10, 12, 20, 100, 1000)


def read(piece: Piece, report: Report) -> list[Draft]:
    header, *rows = piece.body
    if max(len(header.cells), len(rows[0].cells)) < 3:
        return []
    if not any(map(keys.is_key, rows[0].texts)):  # a heading that spans the columns' own
        piece = piece.with_body(rows)
        piece.above = [*piece.above, join(header.cells).plain]
    return _read(piece, report)


def _read(piece: Piece, report: Report) -> list[Draft]:
    header, *rows = piece.body
    used = sorted({at for line in piece.body for at, cell in enumerate(line.cells) if cell})
    rows = [row for row in rows if row.texts != header.texts]
    asides = [row for row in rows if row.filled == 1 and not any(map(keys.is_key, row.texts))]
    rows = [row for row in rows if row.filled > 1 or any(map(keys.is_key, row.texts))]
    numeric = [at for at in used if all(is_blank(row.text(at)) or keys.is_key(row.text(at)) for row in rows)]
    if len(numeric) < 2 or len(numeric) == len(used) or len(rows) < 2:
        return []
    named = [at for at in numeric if _names_dice(header.text(at))]
    drafts = _nested(piece, rows, used, named, report) or _alternatives(piece, rows, used, named, numeric, report)
    if (
        not drafts
        and len(named) > 1
        and named[0] == used[0]
        and rows[-1].text(named[-1])
        and not rows[-1].text(used[0])
    ):
        drafts = piece.read(header, rows, used[0], report)  # side by side, with the longer on the right
    for line in asides if drafts else ():
        _set_aside(line, drafts[0], report)
    return drafts


def _names_dice(heading: str) -> bool:
    return headings.role(heading) is Role.ROLL and not headings._may_count(heading)


def _is_figure(heading: str) -> bool:
    """Whether a heading stands over figures and not rolls. `Level` and `#` do, but `Level 2` may head rolls."""
    return headings._may_count(heading) or (heading.isalpha() and headings.role(heading) is Role.FIGURE)


def _set_aside(line: Line, draft: Draft, report: Report) -> None:
    draft.notes.append(text := join(line.cells))
    report.warn(line.place, f"{quoted(text.plain)} has no roll, and was kept as a note under the table.")


def _alternatives(
    piece: Piece, rows: list[Line], used: list[int], named: list[int], numeric: list[int], report: Report
) -> list[Draft]:
    """A table for each column of rolls, as for Basic and Expert, or for each terrain."""
    header = piece.body[0]
    rolls = {at: found for at in numeric if (found := rising_rolls([row.text(at) for row in rows]))}
    columns = [at for at in named if keys.tile([[span] for span in rolls_in([row.text(at) for row in rows])])]
    whole = [
        at for at in rolls if not named and _fills_a_die(rolls[at], piece.dice) and not _is_figure(header.text(at))
    ]
    if len(whole) > 1 and any(has_ranges(rolls[at]) for at in whole):
        # A column with a misprint belongs with its neighbours.
        columns = [at for at in numeric if whole[0] <= at <= whole[-1] or (at in rolls and has_ranges(rolls[at]))]
    if len(columns) < 2:
        return []
    are_apart = used.index(columns[-1]) - used.index(columns[0]) >= len(columns)
    if are_apart and not (columns[-1] == used[-1] and _fills_a_die(rolls.get(used[-1], [(0, 0)]), "")):
        return []  # each has results of its own, so they are tables side by side
    if keys.is_key(header.text(used[0])) and not (header.heading or piece.dice):
        return []
    each = "a table for each column of rolls"
    if named or piece.dice or all(rolls[at][-1][1] == 100 for at in whole):
        report.warn(header.place, f"this was read as {each}.")
    elif report._prefers("look-up", header.place, usual=each, other="a look-up table"):
        return piece.read(replace(header, heading=True), rows, None, report)
    results = [at for at in used if at not in columns]
    at_most(len(columns) * len(results) * len(rows), MAX_CELLS, "cells")
    chosen = {at: [row for row in rows if not is_blank(row.text(at))] for at in columns}
    drafts: list[Draft] = []
    for at in sorted(columns, key=lambda at: -len(chosen[at])) if named else columns:
        if not chosen[at]:
            continue
        label, dice = headings.without_dice(header.text(at)), headings.dice_in(header.text(at))
        top = Line(header.place, [words(dice or "Roll"), *header._only(results).cells])
        for draft in piece.read(top, [row._only([at, *results]) for row in chosen[at]], 0, report):
            title = ("" if headings.only_dice(draft.title) else draft.title) or header.text(results[0])
            draft.names += [] if drafts else [title]
            draft.title = f"{title} ({label or dice})" if title and (label or dice) else title or label
            drafts.append(draft)
    for row in rows:
        if all(is_blank(row.text(at)) for at in columns):
            _set_aside(row, drafts[0], report)
    return drafts


def _fills_a_die(rolls: list[Span], dice: str) -> bool:
    low, high = rolls[0][0] or 0, rolls[-1][1] or 0
    return high - low + 1 == headings.faces(dice) or (low == 1 and high in _DIE_SIZES)


def _nested(piece: Piece, rows: list[Line], used: list[int], named: list[int], report: Report) -> list[Draft]:
    """Read a table in which the first die picks a group of rows, and the second picks a row of that group.

    The result is a grid, or a table with a follow-up table for each group. It is empty for any other shape.
    """
    if len(named) != 2 or named[0] != used[0] or is_blank(rows[0].text(named[0])):
        return []
    (first, second), header = named, piece.body[0]
    groups = groups_by(rows, first)
    inner = [rising_rolls([row.text(second) for row in group]) for group in groups]
    starts = {rolls[0][0] for rolls in inner if rolls}
    if len(groups) < 2 or len(starts) != 1 or max(map(len, groups)) < 2:
        return []
    if any(len(group) > 1 and len(rolls) < len(group) for group, rolls in zip(groups, inner, strict=True)):
        return []
    outer, results = [at for at in used if first < at < second], [at for at in used if at > second]
    if not results:
        return []
    if not outer and len(results) == 1 and all(rolls == inner[0] for rolls in inner):
        tops = (rolls_in([groups[-1][0].text(first)])[-1][1], inner[0][-1][1])
        dice = [headings.dice_in(header.text(at)) or f"d{top or 6}" for at, top in zip(named, tops, strict=True)]
        top = Line(header.place, [words("/".join(dice)), *(row.cells[second] for row in groups[0])])
        grid = [
            Line(group[0].place, [group[0].cells[first], *(row._cell(results[0]) for row in group)]) for group in groups
        ]
        drafts = piece.read(top, grid, 0, report)
        drafts[0].title = drafts[0].title or header.text(results[0])
        return drafts
    parts: list[Draft] = []
    main = []
    for group, rolls in zip(groups, inner, strict=True):
        cells = [_all_of(group, at) for at in outer]
        if len(group) > 1 or rolls:
            lines = [row._only([second, *results]) for row in (header, *group)]
            part = Piece([]).read(lines[0], lines[1:], 0, report)[0]
            name = piece.title or header.text(results[0]) or "Roll"
            part.title = f"{name} ({join(cells).plain or group[0].text(first)})"
            # Two groups may have one title, so the link needs a name that nothing else has.
            part.names = [f"part {id(part)}"]
            parts.append(part)
            cells.append(words(Link(tuple(part.names), part.title, in_place=True)))
        else:
            cells.append(join(group[0]._only(results).cells, "; "))
        main.append(Line(group[0].place, [group[0].cells[first], *cells]))
    report.warn(header.place, "the second column of rolls starts again in each group, so each is a follow-up table.")
    return [*piece.read(header._only([first, *outer, results[0]]), main, 0, report), *parts]


def _all_of(group: list[Line], column: int) -> Words:
    """Return the text of a merged cell, which comes as one text with blanks below it, or as that text in every row."""
    cells = [row._cell(column) for row in group]
    return join(cell for above, cell in pairwise([BLANK, *cells]) if cell != above)
