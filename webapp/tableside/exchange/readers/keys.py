"""The rolls that head a table's rows, as people and spreadsheets write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tableside.content.spans import Span, read_span
from tableside.exchange.drafts import Report, quoted
from tableside.exchange.readers import dates

_LONGEST = 200
_DASHES = str.maketrans(dict.fromkeys("−–—‒‐‑―﹣", "-"))
_DRESSING = re.compile(r"^['#(\[ ]++|(?<=\d)[.,]0++(?<!000)(?!\d)|(?<=\d) ?%|(?<=\d)[,'’](?=\d{3}(?!\d))(?<!\d{3}.)")
_WORDED = re.compile(r" ?(?:\bthrough\b|\bthru\b|\bbis\b|\bà\b|(?<=\d) a (?=\d)) ?")
_LIST_MARK = re.compile(r" ?(?:[,;] ?(?:or |and |& )?|&| or | and ) ?(?=[-+]?\d)")
_PLAIN = re.compile(r"(\d{1,9})[-–](\d{1,9})")
_ZERO_END = re.compile(r"(\d{1,6}) ?(?:-{1,2}|to) ?(0{1,4})")
_N = r"[-+]?\d{1,9}(?:,\d{3}(?!\d)|(?!))?+"
_RANGE = rf"{_N}(?: ?(?:--?|to|through|thru|\.\.\.?|…|~) ?{_N}(?![d\d]))?"
_LEADING = re.compile(
    rf"[(\[#]?(?P<key>(?:up to|under|below|less than|over|above|more than|[<>]=?|[≤≥]) ?{_N}"
    rf"|{_N} ?(?:or|and|&) (?:less|lower|under|below|fewer|more|higher|over|above|up|greater|better)\b"
    rf"|{_N}\+(?!\d)|{_RANGE}(?:(?:, ?| & | or ){_RANGE}(?![^ ,.:)])){{0,20}})%?"
    r"(?:(?P<mark> ?\.{2,}+ ?|(?: \.|(?!)){2,}+ ?|[.:)\]]++(?: |$|(?!\d))| ?[-=|:]>? |-(?=[^\W\d]))| |$)",
    re.IGNORECASE,
)
_LEADING_DATE = re.compile(r"(\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d)(?: |$)")


class Leading(NamedTuple):
    """A roll at the start of a line. The row's text starts at `end`. `marked` says that punctuation sets it off."""

    key: str
    end: int
    marked: bool


def spans_in(text: str) -> list[Span]:
    """The rolls that a cell names: one range, or several for a list such as `1, 3, 5-6`. Empty if it names none."""
    if text.isdecimal() and len(text) < 10:
        return [(100, 100) if text == "00" else (int(text), int(text))]
    if (plain := _PLAIN.fullmatch(text)) and int(plain[1]) <= int(plain[2]):
        return [(int(plain[1]), int(plain[2]))]
    if len(text) > _LONGEST or not any(map(str.isdecimal, text[:16])):
        return []
    text = _WORDED.sub("-", _DRESSING.sub("", text.translate(_DASHES).lower())).rstrip(".:)]*† ")
    found: list[Span] = []
    for piece in _LIST_MARK.split(text):
        span = _span(piece)
        if span is None:
            return []
        if found and span[0] is not None and found[-1][1] == span[0] - 1:
            span = (found.pop()[0], span[1])
        found.append(span)
    return found


def _span(text: str) -> Span | None:
    if (ends := _ZERO_END.fullmatch(text)) and int(ends[1]):
        return int(ends[1]), 10 ** max(len(ends[2]), len(str(int(ends[1]))))
    span = read_span(text, double_zero=100 if text == "00" else 0)
    if span is None and (ends := re.fullmatch(r"(\d{1,9}) ?- ?(\d{1,9})", text)):
        return int(ends[2]), int(ends[1])  # a table that runs downwards
    return span


def is_key(text: str) -> bool:
    return bool(spans_in(text) or dates.ranges_in(text))


def leading(line: str) -> Leading | None:
    """The roll that a line of running text starts with."""
    if (date := _LEADING_DATE.match(line)) and dates.ranges_in(date[1]):
        return Leading(date[1], date.end(), False)
    found = _LEADING.match(line[:_LONGEST].translate(_DASHES))
    if not found or not spans_in(found["key"]):
        return None
    return Leading(found["key"], found.end(), bool(found["mark"]))


def are_lists(lines: Sequence[str]) -> bool:
    """Whether the commas in these lines only part the numbers of rolls, as in `1,3 Odd`."""
    starts = [(found, line) for line in lines if (found := leading(line))]
    return any("," in found.key and line[found.end :] for found, line in starts) and len(starts) > len(lines) / 2


def follows(earlier: Span, later: Span) -> bool:
    """Whether one range starts where the other stops, on plain dice or on dice read as digits (16, then 21)."""
    high, low = earlier[1], later[0]
    if high is None or low is None:
        return False
    if low == high + 1:
        return True
    carried = re.fullmatch(r"(\d*?)([1-7])(4+|6+|8+)", str(high)) if high > 10 else None
    return bool(carried and str(low) == f"{carried[1]}{int(carried[2]) + 1}{'1' * len(carried[3])}")


def tile(column: Sequence[list[Span]]) -> bool:
    """Whether ranges mostly lie end to end, as a die's do and a column of prices does not."""
    ranges = sorted((span for cell in column for span in cell), key=order)
    if len(ranges) < 2:
        return bool(ranges) and ranges[0][0] == 1
    pairs = list(pairwise(ranges))
    if sum(follows(*pair) for pair in pairs) >= len(pairs) / 2:
        return True
    rising = all(order(first) < order(second) and (first[1] or 0) <= order(second) for first, second in pairs)
    return rising and ranges[0][0] in (None, 0, 1, 2, 3) and any(low != high for low, high in ranges)


def order(span: Span) -> float:
    return float("-inf") if span[0] is None else span[0]


def read_column(texts: Sequence[str], places: Sequence[str], report: Report) -> list[list[Span]]:
    """Each cell's rolls, with the doubts settled that only its neighbours can settle: zeros and dates."""
    column = [spans_in(text) for text in texts]
    small = sum(bool(cell) and (cell[0][0] or 0) < dates.FIRST_SERIAL for cell in column)
    serials = len(column) <= 100 and (small > 0 or not tile(column))
    before: Span = (None, 0)
    dated = []
    for at, text in enumerate(texts):
        if not column[at] or (serials and len(text) == 5):
            if choices := dates.ranges_in(text):
                column[at] = [next((span for span in choices if follows(before, span)), choices[0])]
                dated.append(at)
        elif not text.strip("0.:) "):
            following = column[at + 1] if at + 1 < len(column) else []
            column[at] = [_zero(text.count("0"), before if at else None, following)]
        if column[at]:
            before = column[at][-1]
    if dated:
        low, high = column[dated[0]][0]
        more = f", and {len(dated) - 1:,} more in the same way" if len(dated) > 1 else ""
        report.warn(
            places[dated[0]],
            f"{quoted(texts[dated[0]])} is a range that a spreadsheet made into a date. "
            f"It was read as {low}-{high}{more}.",
        )
    return column


def _zero(digits: int, before: Span | None, following: list[Span]) -> Span:
    """Return the roll that a 0 or 00 means: the die's highest face, unless the table counts up from it."""
    if before and before[1] in (9, 99, 999, 9999) and 10**digits <= before[1] + 1:
        return before[1] + 1, before[1] + 1
    counts_up = following and following[0][0] == 1 and (before is None or (before[1] or 0) < 0)
    face = 0 if digits == 1 or counts_up else 10 ** min(digits, 4)
    return face, face
