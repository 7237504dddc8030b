"""Finds the tables in a grid of cells, among its titles, notes and blank rows. `layouts` then reads each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from tableside.exchange.drafts import BLANK, Draft, Report, Words, join, quoted, words
from tableside.exchange.readers import _shapes, headings, keys, layouts, pasted
from tableside.exchange.readers._doubts import chosen
from tableside.exchange.readers._pieces import pieces
from tableside.exchange.readers.headings import Role
from tableside.exchange.readers.layouts import Block, Line
from tableside.exchange.readers.reflow import unwrapped
from tableside.exchange.readers.sections import is_title

__all__ = ["Line", "read_sheet"]
_SEARCHED = 40
_USUAL_HEADINGS = "weather loot monster creature rumour rumor trinket colour color trait quirk occupation location"


def read_sheet(lines: list[Line], report: Report, *, title: str = "", lead: str = "", mark: str = "") -> list[Draft]:
    """Return the tables in a grid. `title` and `lead` are the words above it, and `mark` is what parted its cells."""
    rows = _filled(lines)
    if not rows:
        return []
    if max(row.filled for row in rows) == 1 and not (rows[0].heading and len(rows[0].cells) > 1):
        return _one_column(rows, report, title, lead)
    drafts: list[Draft] = []
    usual: list[Line] = []
    for piece in pieces(rows, title, lead):
        if found := _shapes.read(piece, report):
            drafts += [*_usual(usual, report, title, lead, mark), *found]
            usual, title, lead = [], "", ""
            for _ in found:
                report.count_table()
        else:
            usual += piece.lines
    return drafts + _usual(usual, report, title, lead, mark)


def _usual(rows: list[Line], report: Report, title: str, lead: str, mark: str) -> list[Draft]:
    """Read rows as tables of the usual shape, which have one column of rolls or none."""
    if not rows:
        return []
    _open_first_row(rows)
    key = _key_column(rows)
    blocks = list(_unkeyed(rows) if key is None else _keyed(rows, key, mark, report))
    drafts: list[Draft] = []
    for block in blocks:
        if not drafts:
            block.lead = f"{title} {lead}"
            if title and title not in block.above:
                block.above.insert(0, title)
        for draft in layouts.read(block, mark, report):
            report.count_table()
            drafts.append(draft)
    return drafts


def _filled(lines: list[Line]) -> list[Line]:
    rows, blank = [], False
    for line in lines:
        is_rule = all(len(cell.plain) > 2 and not cell.plain.strip("-=_:+ ") for cell in line.cells if cell)
        if line.filled and not is_rule:
            line.after_blank, blank = blank, False
            rows.append(line)
        else:
            blank = blank or not line.filled
    return rows


def _one_column(rows: list[Line], report: Report, title: str, lead: str) -> list[Draft]:
    texts = [join(row.cells).plain for row in rows]
    starts = [keys.spans_in(found.key) for found in map(keys.leading, texts[1:]) if found]
    is_numbered = 2 * len(starts) >= len(rows) and keys.tile(starts)
    faces = headings.faces(headings.dice_in(f"{title} {lead}"))
    if is_numbered or (faces == len(rows) and not headings.dice_in(texts[0])):
        is_headed = False
    elif rows[0].heading or len(rows) == 1:
        is_headed = True
    elif len(rows) < 3 or any(row.after_blank for row in rows[1:]) or headings.is_header(texts[0]):
        is_headed = False
    else:
        is_headed = _heads_list(rows[0].place, texts, title, report) or faces == len(rows) - 1
    if is_headed:
        report.count_table()
        return layouts.read(Block(rows[0], rows[1:], None, [title] if title else [], lead), "", report)
    lines: list[tuple[int | str, Words]] = []
    for row in rows:
        lines += [(row.place, BLANK)] * row.after_blank + [(row.place, join(row.cells))]
    return pasted.read(lines, report, title=title, counted=True)


def _heads_list(place: str, texts: list[str], title: str, report: Report) -> bool:
    """Whether the first of a column's cells, which nothing marks as a heading, is one."""
    around = re.findall(r"[^\W\d_]+", f"{title} {report.name} {_USUAL_HEADINGS}".casefold())
    if headings.role(texts[0]) is Role.RESULT or texts[0].casefold().rstrip("s") in (
        each.rstrip("s") for each in around
    ):
        return True
    if not is_title(texts[0]) or texts[0].count(" ") > 2 or texts[0].endswith(":") or re.search(r"\d", texts[0]):
        return False
    is_likely = texts[0].isupper() and not texts[1].isupper()
    is_likely = is_likely or (texts[0].endswith("s") and 4 * sum(text.endswith("s") for text in texts[1:]) < len(texts))
    first = quoted(texts[0])
    return chosen(
        report, place, ("heading", f"a list headed {first}"), ("row", f"a list that starts with {first}"), is_likely
    )


def _open_first_row(rows: list[Line]) -> None:
    """Under the headings `Low` and `High`, fill in the missing low end of the first row as `N or less`."""
    for header, row in pairwise(rows[:_SEARCHED]):
        for at, (left, right) in enumerate(pairwise(map(headings.role, header.texts))):
            if (left, right) == (Role.LOW, Role.HIGH) and not row.text(at) and keys.spans_in(row.text(at + 1)):
                row.cells[at] = words(f"{row.text(at + 1)} or less")


def _key_column(rows: list[Line]) -> int | None:
    """The column of rolls: one that is headed so and holds them, else the first if it is mostly numbers."""
    wide = [row for row in rows if row.filled > 1] or rows
    first = min(next(at for at, cell in enumerate(row.cells) if cell) for row in wide)
    for number, row in enumerate(wide[:_SEARCHED]):
        if keys.is_key(row.text(first)) and not row.heading:
            break
        below = wide[number + 1 : number + _SEARCHED]
        # Further down a sheet, `1d6` is a cell like any other.
        may_head = row.heading or row.after_blank or all(above.filled < row.filled for above in wide[:number])
        for at, cell in enumerate(row.cells):
            if headings.role(cell.plain) in (Role.ROLL, Role.LOW) and below and keys.is_key(below[0].text(at)):
                column = [keys.spans_in(each.text(at)) for each in below]
                fits = headings.only_dice(cell.plain) or keys.tile(column)
                if at == first or (fits and may_head and not headings._may_count(cell.plain)):
                    return at
    named = [row.text(first) for row in wide if row.text(first) and not row.heading]
    if 2 * sum(map(keys.is_key, named)) >= max(len(named), 1):
        return first
    last = max(at for at, cell in enumerate(wide[0].cells) if cell)
    column = [keys.spans_in(row.text(last)) for row in wide]
    has_ranges = any(low != high for cell in column for low, high in cell)
    return last if all(column) and has_ranges and keys.tile(column) else None


def _is_header(row: Line, key: int) -> bool:
    return row.heading or (not keys.is_key(row.text(key)) and headings.role(row.text(key)) is Role.ROLL)


def _is_row(row: Line, key: int, following: Line | None) -> bool:
    if not keys.is_key(row.text(key)):
        return False
    if not row.heading:
        return True
    # Markdown has no table without a header, so the first row is often put there.
    ours, theirs = keys.spans_in(row.text(key)), keys.spans_in(following.text(key)) if following else []
    return bool(ours and theirs and keys.follows(ours[-1], theirs[0]))


def _keyed(rows: list[Line], key: int, mark: str, report: Report) -> Iterator[Block]:
    block: Block | None = None
    between: list[Line] = []
    for at, row in enumerate(rows):
        following = rows[at + 1] if at + 1 < len(rows) else None
        is_title_line = block is None and row.filled == 1 and following and _is_header(following, key)
        if is_title_line or not _is_row(row, key, following):
            between.append(row)
            continue
        if block is None or _starts_anew(block, between, row, key):
            if block:
                cut = next((n for n, line in enumerate(between) if not _is_wrapped(line, key, mark)), len(between))
                _settle(block, between[:cut], key, mark, report)
                between = between[cut:]
                yield block
            *others, above = _apart(between)
            yield from (found for lines in others for found in _unkeyed(lines))
            block = _opened(above, key, row, report)
        else:
            _settle(block, between, key, mark, report)
        block.rows.append(row)
        between = []
    if block is None:
        yield from _unkeyed(rows)
        return
    cut = next((at for at, line in enumerate(between) if line.after_blank), len(between))
    if sum(line.filled > 1 for line in between[cut:]) < 3:
        cut = len(between)
    _settle(block, between[:cut], key, mark, report, last=True)
    yield block
    yield from _unkeyed(between[cut:])


def _apart(lines: list[Line]) -> list[list[Line]]:
    """Set a look-up table that stands above a rolled one apart from the latter's title and header."""
    cut = max((at for at, line in enumerate(lines) if line.after_blank), default=0)
    if cut and lines[cut - 1].filled == 1 and lines[cut - 1].after_blank:
        cut -= 1
    widths = [line.filled for line in lines[:cut] if line.filled > 1]
    is_table = len(widths) > 2 and not any(line.text(0).endswith(":") for line in lines[:cut])
    return [lines[:cut], lines[cut:]] if is_table else [lines]


def _starts_anew(block: Block, between: list[Line], row: Line, key: int) -> bool:
    if not between and not row.after_blank:
        return False
    first, last, this = (keys.spans_in(line.text(key)) for line in (block.rows[0], block.rows[-1], row))
    headers = [line for line in between if _is_header(line, key) and line.filled > 1]
    if last and this and keys.follows(last[-1], this[0]):
        return False
    if headers and not (block.header and headers[-1].texts == block.header.texts):
        return True
    if not (first and this):
        return row.text(key) == block.rows[0].text(key)
    start = keys.order(this[0])
    downwards = last and keys.order(last[0]) < keys.order(first[0])
    return not downwards and start <= keys.order(first[0]) and this != last and row.text(key).strip("0") != ""


def _opened(above: list[Line], key: int | None, first: Line, report: Report) -> Block:
    wide = [at for at, line in enumerate(above) if line.filled > 1 or (line.heading and at == len(above) - 1)]
    named = [at for at in wide if key is not None and headings.role(above[at].text(key)) is not Role.OTHER]
    at = (named or wide or [-1])[-1]
    if at < 0 and above and key is not None and not above[-1].text(key) and first.filled == 2:
        at = len(above) - 1  # a header with nothing over the rolls
    elif at >= 0 and not named and above[at].text(0).endswith(":"):
        at = -1
    header = above[at] if at >= 0 else None
    over, under = (above[:at], above[at + 1 :]) if header else (above, [])
    block = Block(
        header, [], key, [join(line.cells).plain for line in over], notes=[join(line.cells) for line in under]
    )
    for line, text in zip(under, block.notes, strict=True):
        report.warn(line.place, f"{quoted(text.plain)} has no roll, and was kept as a note under the table.")
    return block


def _is_wrapped(line: Line, key: int, mark: str) -> bool:
    if line.after_blank or line.heading:
        return False
    if not line.text(key):
        return True
    return line.filled == 1 and mark in ("\t", "|", ",", ";") and line.text(key)[0].islower() and not _is_dice(line)


def _is_dice(line: Line) -> bool:
    return headings.starts_with_dice(join(line.cells).plain)


def _settle(block: Block, lines: list[Line], key: int, mark: str, report: Report, *, last: bool = False) -> None:
    """Deal with lines under a row that have no roll: join wrapped ones, drop repeated headers, keep others as notes."""
    if not lines:
        return
    above = block.rows[-1]
    pieces = [[cell] for cell in above.cells]
    for line in lines:
        text = join(line.cells)
        if block.header and line.texts == block.header.texts:
            continue
        pasted_wrap = mark == "\t" and len(line.cells) == 1 and not line.after_blank and text.plain[0] not in "*†"
        if _is_wrapped(line, key, mark) or pasted_wrap:
            cells = line.cells
            if line.text(key):
                end = max(key + 1, max(at for at, cell in enumerate(above.cells) if cell))
                cells = [BLANK] * end + [text]
            pieces += [[] for _ in cells[len(pieces) :]]
            for column, cell in zip(pieces, cells, strict=False):
                column.append(cell)
            block.wrapped.append(line.place)
        else:
            block.notes.append(text)
            if line.filled > 1 or not last:
                report.warn(line.place, f"{quoted(text.plain)} has no roll, and was kept as a note under the table.")
    above.cells = [unwrapped(column) for column in pieces]


def _unkeyed(rows: list[Line]) -> Iterator[Block]:
    """Tables with no column of rolls. A title after a blank row starts another."""
    block: Block | None = None
    above: list[str] = []
    for at, row in enumerate(rows):
        heads_more = row.filled == 1 and any(line.filled > 1 for line in rows[at + 1 : at + 6])
        heads_next = row.filled == 1 and row.after_blank and at + 2 < len(rows) and rows[at + 1].filled > 1
        if not row.heading and ((block is None and heads_more) or (heads_next and is_title(join(row.cells).plain))):
            if block:
                yield block
            block = None
            above.append(join(row.cells).plain)
        elif block is None:
            block, above = Block(row, [], None, above), []
        else:
            block.rows.append(row)
    if block:
        yield block
