"""Text that keeps the spacing of its page, as `pdftotext -layout` gives it: page ends, columns and cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tableside.content.spans import Span
from tableside.exchange.drafts import Report, quoted
from tableside.exchange.readers import _prose, headings, keys

Line = tuple[int, str]

PAGE_NUMBER = re.compile(r"(?:page |p\. ?|[-–—~] ?)?\d{1,3}(?: of \d{1,3}| ?[-–—~])?", re.IGNORECASE)
GAP = re.compile(r"(?<=\S)(?:(?<![a-z][.!?:])  ++|   ++)(?=\S)")  # two spaces after a sentence are only typing
_FOOTER = re.compile(r"(?:\S+ ){2,9}(?:[|•·–—-] )?(?:[Pp]age )?\d{1,3}|\d{1,3} [|•·] .+")
_IMPRINT = re.compile(
    r"©|\(Order #\d+\)|^(?:Copyright|https?://|www\.|(?:Chapter|CHAPTER|Appendix|APPENDIX) \w+(?:$|:| [-–—|]))"
)
_OPEN = re.compile(r"^ +|  +| (?=\d+(?:[-–]\d*)?(?: |$))")
_ROLL_CELL = re.compile(r"(?:^|  )[\dd%–-]+$")
_WIDEST = 300
_MOST_COLUMNS = 5


def is_in_capitals(text: str) -> bool:
    """Whether every word that matters starts with a capital, as in a book's title."""
    said = [word for word in text.split() if word[0].isalpha()]
    return bool(said) and said[0][0].isupper() and all(word[0].isupper() or len(word) < 4 for word in said)


def is_footer(text: str) -> bool:
    """Whether a line looks like a page's footer: a title with a page number, or small print."""
    if len(text) > 100:
        return False
    is_titled = _FOOTER.fullmatch(text) and is_in_capitals(text) and not re.search(r"\b[a-z]+ \d+$", text[-8:])
    return bool(is_titled or _IMPRINT.search(text))


def in_reading_order(lines: Sequence[str], report: Report) -> list[Line]:
    """The lines with their numbers, without the pages' heads and feet, and with a left column before a right."""
    return [line for page in _pages(lines, report) for line in _columns(page, report, _MOST_COLUMNS)]


def _pages(lines: Sequence[str], report: Report) -> list[list[Line]]:
    """Split the lines into pages, and drop the page numbers and running heads with a warning.

    A page number stands alone, with more blank lines beside it than most lines have. A running head comes after it.
    """
    filled = [at for at, line in enumerate(lines) if line.strip()]
    spaces = [2, *(after - at - 1 for at, after in pairwise(filled)), len(lines) - filled[-1] - 1] if filled else []
    if len(filled) < 12 or 4 * sum(space > 1 for space in spaces) > len(filled):
        return [list(enumerate(lines, 1))]
    said = [" ".join(lines[at].split()) for at in filled]
    forms = [re.sub(r"\d+", "0", text) if len(text) < 100 else text for text in said]
    closing = forms[-1] if is_footer(said[-1]) and spaces[-2] else ""
    feet = [
        n
        for n in range(5, len(filled))
        if spaces[n] and spaces[n + 1] and max(spaces[n : n + 2]) > 1
        if forms[n] == closing or PAGE_NUMBER.fullmatch(said[n])
        if not (said[n].isdecimal() and spaces[n] > 1 and lines[filled[n]][0] != " " and n + 1 < len(filled))
    ]
    tops = [n for n in (0, *(foot + 1 for foot in feet)) if n + 1 < len(filled) and spaces[n + 1]]
    tops = [
        n for n in tops if _prose.is_title(said[n]) and not headings.is_header(said[n]) and not keys.leading(said[n])
    ]
    counts = Counter(said[n] for n in tops)
    heads = [n for n in tops if counts[said[n]] > 1 and (n or not headings.is_header(said[1]))]
    gone = {filled[n] for n in (*feet, *heads)}
    if gone:
        first = min((*feet, *heads))
        more = f" So were {len(gone) - 1:,} more such lines." if len(gone) > 1 else ""
        cause = f"{quoted(said[first])} was taken for the head or foot of a page, and left out."
        report.warn(f"line {filled[first] + 1}", cause + more)
    ends = [0, *(filled[n] for n in feet), len(lines)]
    return [[(at + 1, lines[at]) for at in range(*page) if at not in gone] for page in pairwise(ends)]


def _open_columns(text: str) -> int:
    """The places at which a line could be cut in two, as the bits of a number."""
    if len(text) > _WIDEST or "\t" in text:
        return 0
    return sum((1 << found.end()) - (1 << found.start()) for found in _OPEN.finditer(text)) | -(1 << len(text))


def _columns(lines: list[Line], report: Report, most: int) -> list[Line]:
    """Return a page's lines with each left column before its right one, for up to `most` columns.

    Each wide space is followed up and down the page, and the lines are cut along it if it parts two columns.
    """
    if most < 2 or not any(GAP.search(text, 10) for _, text in lines):
        return lines
    masks = [_open_columns(text.rstrip()) for _, text in lines]
    found: list[Line] = []
    tried: dict[int, int] = {}
    done = 0
    for at, (number, text) in enumerate(lines):
        for gap in GAP.finditer(text, 10) if at >= done and masks[at] else ():
            if tried.get(gap.end(), 0) > at or _ROLL_CELL.search(text, max(gap.start() - 12, 0), gap.start()):
                continue
            gutter, start, end = (1 << gap.end()) - (1 << gap.start()), at, at + 1
            while end < len(lines) and gutter & masks[end] and end - at < _WIDEST:
                gutter, end = gutter & masks[end], end + 1
            while start > max(done, at - _WIDEST) and gutter & masks[start - 1]:
                gutter, start = gutter & masks[start - 1], start - 1
            gutter = gutter & gutter >> 1 or gutter  # a single space is the last resort
            cut, tried[gap.end()] = (gutter & -gutter).bit_length(), end
            left, right = ([(n, line[part]) for n, line in lines[start:end]] for part in (slice(cut), slice(cut, None)))
            if count := _side_by_side([line for _, line in left], [line for _, line in right]):
                if not all(keys.leading(line.strip()) for _, line in right[at - start + 1 : count] if line.strip()):
                    report.warn(f"line {number}", "the text here is in two columns, and the left one was read first.")
                found += [
                    *lines[done:start],
                    *_closed(left[:count]),
                    *_columns(_closed(right[:count]), report, most - 1),
                ]
                done = start + count
                break
    return found + lines[done:]


def _closed(column: list[Line]) -> list[Line]:
    """Return a column without the blank lines in mid-sentence, which only made room for the other column's lines."""
    said = ["", *(text.strip() for _, text in column), ""]
    return [
        line
        for line, before, text, after in zip(column, said, said[1:], said[2:], strict=False)
        if text
        or not (re.match(r"(?!d[\d%])[a-z]", after) or (len(before) > 25 and before[-1].islower() and " " in after))
    ]


def _rolls(lines: list[str]) -> list[tuple[int, Span]]:
    leads = ((at, keys.leading(" ".join(line.split()))) for at, line in enumerate(lines))
    return [(at, spans[0]) for at, lead in leads if lead and (spans := keys.spans_in(lead.key))]


def _side_by_side(left: list[str], right: list[str]) -> int:
    """How many of these lines are two columns of a page or two halves of a table, and not a table's own columns."""
    ours, theirs = _rolls(left), _rolls(right)
    if not all(any(map(str.isalpha, "".join(side))) for side in (left, right)):
        return 0
    in_order = sum(keys.follows(one, other) for (_, one), (_, other) in pairwise(theirs))
    has_text = sum(sum(map(str.isalpha, line)) > 2 for line in right) > len(theirs) / 2
    if has_text and theirs and in_order >= (len(theirs) - 1) / 3:
        top = [" ".join(line.split()) for line in right[: theirs[0][0]] if line.strip()]
        may_resume = (in_order or top) and not any(map(_prose.is_title, top[1:2]))
        for (at, span), (_, after) in pairwise([*ours, (0, (None, None))]):
            if may_resume and keys.follows(span, theirs[0][1]) and not keys.follows(span, after):
                return _foot_of_fold(left, at)
        if any(headings.is_header(line) and (not line[0].isdecimal() or in_order > 1) for line in top[-3:]):
            return len(left)
    margin = min(len(line) - len(line.lstrip()) for line in left if line.strip())
    keyed = {at for at, _ in ours}
    flush = [line for at, line in enumerate(left) if line[margin : margin + 2].strip() and at not in keyed]
    beside = [line for at, line in enumerate(right) if at not in keyed and left[at][margin : margin + 2].strip()]
    has_rolls = has_text and in_order > 1
    is_table = any(headings.is_header(" ".join(line.split())) and GAP.search(line) for line in left[:3])
    is_spread = sum(map(bool, map(str.strip, beside))) > 1 and (_is_wrapped(right) or has_rolls)
    has_prose = _is_wrapped(flush) or (_is_wrapped(beside) and bool(ours) and not is_table)
    return len(left) if is_spread and has_prose else 0


def _is_wrapped(lines: list[str]) -> bool:
    return sum(line.lstrip()[:1].islower() and len(line.split()) > 3 for line in lines) > 1


def _foot_of_fold(left: list[str], last: int) -> int:
    """Where the left half ends, whose last roll is on line `last`: at the next line that is not under its result."""
    margin = len(left[last]) - len(left[last].lstrip())
    starts = (at for at in range(last + 1, len(left)) if left[at][: margin + 1].strip() and not left[at].islower())
    return next(starts, len(left))
