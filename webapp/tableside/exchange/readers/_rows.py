"""Gives each row of a run the lines that are its own, and sets the page's other lines apart."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from tableside.exchange.readers import _prose
from tableside.exchange.readers._printed import PAGE_NUMBER, is_footer, is_in_capitals
from tableside.exchange.readers._runs import HEAD_LINES, Run, is_indented
from tableside.exchange.readers.reflow import Text

_CONTINUED = re.compile(r"[ ,(–—-]*\bcont(?:inued|['’]?d|\.)\.?\)?$", re.IGNORECASE)
_MOST_ABOVE = 12


@dataclass
class Gathered:
    """A run's lines, sorted: each row's own in `rows`, strays among them in `asides`, the rest `above` or `below`."""

    rows: list[list[Text]]
    asides: list[Text]
    above: list[Text]
    below: list[Text]


def gather(run: Run, above: list[Text], below: list[Text]) -> Gathered:
    asides = [line for line in above[-4:] if run.header and line.after_blank and PAGE_NUMBER.fullmatch(line.plain)]
    above = [line for line in above if line not in asides]
    page = _Page(run, above)
    gaps = []
    for row, following in pairwise(run.rows):
        apart = page.asides(row.start, row.rest, following.start)
        asides += (line for line in row.rest if line in apart)
        gaps.append([line for line in row.rest if line not in apart])
    starts = [row.start for row in run.rows]
    lifts = _lifts(starts, gaps, page.loose_above, has_stops=page.stops) if any(gaps) else [0] * len(starts)
    rows = []
    for start, before, after, lift, lost in zip(
        starts, [above, *gaps], [*gaps, []], lifts, [*lifts[1:], 0], strict=True
    ):
        rows.append([*before[len(before) - lift :], start, *after[: len(after) - lost]])
    taken = 0
    while taken < len(below) and page.goes_on(rows[-1], below[taken], owed=taken < lifts[-1]):
        rows[-1].append(below[taken])
        taken += 1
    return Gathered(rows, asides, above[: len(above) - lifts[0]], below[taken:])


class _Page:
    """The layout of a run: how wide its lines are, whether they wrap, and what stands over it."""

    def __init__(self, run: Run, above: list[Text]) -> None:
        self.last = run.rows[-1].start
        self.heads = {line.plain.lower() for line in above[-HEAD_LINES:] if not line._stops}
        self.header = run.header
        self.width = max(len(_said(line)) for line in run.lines)
        self.wraps = any(line.plain[0].islower() or _prose.dangles(line) for row in run.rows for line in row.rest)
        stopped = [any(line._stops for line in (row.start, *row.rest[-3:])) for row in run.rows[:-1]]
        self.stops = 2 * sum(stopped) > len(stopped)
        self.cells = min((len(row.rest) for row in run.rows[:-1] if not row.start.body), default=0)
        self.chunks = min((len(_prose.chunks(row.rest)) for row in run.rows[:-1] if not row.start.body), default=0)
        self.may_be_centred = any(row.start.runs_on or not row.start.body for row in run.rows)
        near = above[-_MOST_ABOVE:]
        self.loose_above = near[near.index(run.header) + 1 :] if run.header in near and run.header else near

    def _is_broken(self, above: Text, line: Text) -> bool:
        """Whether the line above ended only because there was no more room on it."""
        if line.after_blank or (above._stops and not (self.wraps and line._stops)):
            return False
        is_full = _prose.is_full(len(_said(above)), line, self.width) and (self.wraps or self.width > 25)
        return _prose.dangles(above) or (is_full and len(line.plain) <= 1.25 * self.width)

    def asides(self, start: Text, lines: list[Text], following: Text) -> set[Text]:
        """Page numbers, running heads, repeated headers and subheadings among a row's lines."""
        own = 0 if start.body else max(self.cells, 1)
        if own and self.chunks > 1:
            own = sum(map(len, _prose.chunks(lines)[: self.chunks]))
        found = {line for at, line in enumerate(lines) if self._is_furniture(line, is_result=at < own)}
        if self.header and any(line.plain == self.header.plain for line in lines):
            found |= {line for line in lines[own:] if line.plain.lower() in self.heads}
        for at, line in enumerate(lines):
            above, after = lines[at - 1] if at else start, lines[at + 1] if at + 1 < len(lines) else following
            is_beside = above in found or after in found
            if at < own or line.bullet or (is_indented(line, start) and not (line.after_blank or is_beside)):
                continue
            leads_on = _said(after).lstrip("(“")[:1].islower() or (
                after is following and not after.body and bool(self.last.body)
            )
            is_stray = above._stops or line.after_blank
            if line.plain.isdecimal():
                is_aside = is_beside or is_stray or leads_on or not _prose.dangles(above)
            elif line._stops or _prose.dangles(line) or len(line.plain) > 80:
                is_aside = False
            elif is_in_capitals(line.plain):
                is_apart = is_stray or above in found or not self._is_broken(above, line)
                is_aside = is_apart and (is_beside or line.after_blank or not leads_on)
            else:
                is_last = after is following and bool(after.body) and not (leads_on or self.may_be_centred)
                is_aside = (is_stray and after in found) or (self.stops and above._stops and is_last)
            if is_aside:
                found.add(line)
        return found

    def _is_furniture(self, line: Text, *, is_result: bool) -> bool:
        if is_footer(line.plain):
            return not is_result
        if self.header and line.plain.split()[0] == self.header.plain.split()[0] and _prose.is_header(line.plain):
            return line.plain == self.header.plain or not line.plain[0].isdecimal()
        if PAGE_NUMBER.fullmatch(line.plain):
            return not line.plain.isdecimal()
        is_repeated = _CONTINUED.search(line.plain[-20:]) or line.plain.lower() in self.heads
        return bool(is_repeated) and not is_result and len(line.plain) < 60 and is_in_capitals(line.plain)

    def goes_on(self, row: list[Text], line: Text, *, owed: bool) -> bool:
        """Whether a line under the last row is part of it.

        `owed` says that the row's roll is centred, and so far has more lines above it than below.
        """
        above = row[-1]
        if above is self.last and not above.body:
            return not self.wraps or len(line.plain) < 1.5 * self.width
        if line.plain[0] in "*†‡" or line.bullet == "*" or is_footer(line.plain):
            return False
        if _prose.is_header(line.plain) and not _prose.dangles(above):
            return False
        if self.chunks > 1 and not self.last.body:  # a cell to each paragraph
            return not line.after_blank or len(_prose.chunks(row[1 : 2 * _MOST_ABOVE])) < self.chunks
        if line.plain[0].islower() or (is_indented(line, self.last) and not (line.after_blank and above._stops)):
            return True
        if line.after_blank:
            return False
        if owed or (not self.last.body and len(row) <= self.cells):
            return True
        is_unfinished = self.stops and not above._stops and len(line.plain) <= 1.25 * self.width + 10
        return is_unfinished or self._is_broken(above, line)


def _said(line: Text) -> str:
    return line.body.plain if line.spans else line.plain


def _lifts(starts: list[Text], gaps: list[list[Text]], above: list[Text], *, has_stops: bool) -> list[int]:
    """How many of each row's lines stand above its roll.

    A centred roll has as many above it as below. That reading is taken if fewer rows then start in mid-sentence.
    """

    def faults(at: int, lift: int) -> int:
        """Count the signs that row `at` starts in the wrong place, if `lift` of its lines stand above its roll."""
        before = gaps[at - 1] if at else above
        if not lift and not starts[at].body and at < len(gaps) and not gaps[at]:
            return 2
        below = gaps[at][0].plain if at < len(gaps) and gaps[at] else ""
        first = before[-lift].plain if lift else starts[at].body.plain or below
        if not at:
            return first[:1].islower()
        end = before[-lift - 1] if lift < len(before) else starts[at - 1]
        return first[:1].islower() + (_prose.dangles(end) or (has_stops and not end._stops))

    best, least = [0] * len(starts), 3.0 * sum(faults(at, 0) for at in range(len(starts)))
    for first in range(min(len(above), len(gaps[0]), _MOST_ABOVE) + 1) if least else ():
        lifts, cost = [first], 3.0 * faults(0, first) + 0.5
        for at, gap in enumerate(gaps, 1):
            even = len(gap) - lifts[-1]
            choices = range(min(len(gap) - (not starts[at - 1].body and bool(gap)), _MOST_ABOVE) + 1)
            added, lift = min((3 * faults(at, lift) + 2 * min(abs(lift - even), 2), lift) for lift in choices)
            lifts.append(lift)
            cost += added
        if cost < least:
            best, least = lifts, cost
    return best
