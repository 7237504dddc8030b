"""Tables that stand side by side, and one table folded into several parts."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING

from tableside.exchange.readers import headings, keys
from tableside.exchange.readers.headings import Role

if TYPE_CHECKING:
    from tableside.exchange.readers.layouts import Block, Line


def side_by_side(block: Block, used: list[int]) -> list[tuple[Block, list[int]]]:
    """Split a block into its tables, each with the columns that it uses, and join the parts of a folded table.

    Books fold a long table into two halves, and sheets put short ones next to each other.
    """
    if block.key is None or block.key != used[0] or len(block.rows) < 2:
        return [(block, used)]
    folds = _folds(block, used)
    starts = folds or [0]
    for at, column in enumerate([] if folds else used[2:-1], 2):
        filled = [text for text in block.column(column) if text]
        if at - starts[-1] < 2 or not filled or not all(map(keys.is_key, filled)):
            continue
        heading, last = block.heading(column), keys.spans_in(block.rows[-1].text(used[starts[-1]]))
        first = keys.spans_in(filled[0])
        runs_on = last and first and keys.follows(last[-1], first[0]) and keys.tile(list(map(keys.spans_in, filled)))
        repeats = heading == block.heading(block.key) and headings.role(heading) is Role.ROLL
        if repeats or headings.only_dice(heading) or (runs_on and not heading):
            starts.append(at)
    if len(starts) == 1:
        return [(block, used)]
    parts: list[tuple[Block, list[int]]] = []
    for start, stop in zip(starts, [*starts[1:], len(used)], strict=True):
        columns = used[start:stop]
        rows = [row._only(columns) for row in block.rows if any(map(row.text, columns))]
        header = block.header and block.header._only(columns)
        if parts and (folds or (len(columns) == len(parts[-1][1]) and _runs_on(parts[-1][0].rows, rows))):
            parts[-1][0].rows += rows
        else:
            beside = replace(block, header=header, rows=rows, key=0)
            parts.append((replace(beside, above=[], notes=[]) if parts else beside, list(range(len(columns)))))
    if folds:
        top, *rest = parts[0][0].rows
        # A die's 0 is its last face, unless the table starts below it.
        zero = inf if keys.order(keys.spans_in(top.text(0))[0]) > 0 else 0
        parts[0][0].rows[1:] = sorted(rest, key=lambda row: keys.order(keys.spans_in(row.text(0))[0]) or zero)
    return parts


def _folds(block: Block, used: list[int]) -> list[int]:
    """Where each part of a folded table starts, if the later parts' headings are blank or the first's again.

    Its rolls may run down each part or across them all.
    """
    for width in (width for width in range(2, min(len(used) // 2, 8) + 1) if len(used) % width == 0):
        if any(block.heading(at) not in ("", block.heading(used[n % width])) for n, at in enumerate(used)):
            continue
        parts = [used[start : start + width] for start in range(0, len(used), width)]
        rolls = [keys.spans_in(row.text(part[0])) for part in parts for row in block.rows if any(map(row.text, part))]
        if all(rolls):
            ranges = sorted((span for cell in rolls for span in cell), key=keys.order)
            if sum(not keys.follows(*pair) for pair in pairwise(ranges)) <= len(ranges) // 10:
                return list(range(0, len(used), width))
    return []


def _runs_on(left: list[Line], right: list[Line]) -> bool:
    first, other = keys.spans_in(left[0].text(0)), keys.spans_in(right[0].text(0))
    return bool(first and other and keys.order(other[0]) > keys.order(first[0]))
