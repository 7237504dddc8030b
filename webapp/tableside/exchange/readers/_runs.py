"""Finds the runs of numbered lines in running text, and tells a table's rows from other numbered text."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from tableside.exchange.drafts import Report
from tableside.exchange.readers import _prose, headings, keys
from tableside.exchange.readers.reflow import Text

_LOOK_AHEAD = 6
HEAD_LINES = 9
_DIE_SIZES = (6, 8, 10, 12, 20, 30, 50, 100)
_LABEL = re.compile(r"([A-Z][^.:!?(—–]{1,40}?)(?:[.:—–]| [-(]|$)")
_PLACE = re.compile(
    r"(?:room|hall|hallway|chamber|entrance|entry|corridor|passage|cave|cavern|crypt|tomb|cells?|stairs?|kitchen|lair"
    r"|barracks|shrine|chapel|library|vault|cellar|gate|gatehouse|tower|quarters|armou?ry|pantry|courtyard|post)\b",
    re.IGNORECASE,
)
_STEPS = re.compile(r"\b(?:sequence|steps|procedure|order of|how to|instructions|contents|rules)\b", re.IGNORECASE)
_ROLLED = re.compile(r"\b(?:roll|random|table|rumou?rs|encounters|wandering)\b", re.IGNORECASE)


@dataclass
class Row:
    start: Text
    rest: list[Text] = field(default_factory=list)


@dataclass
class Run:
    """One table's rows, and every line between them and the run before. The last row has only its first line."""

    above: list[Text]
    rows: list[Row] = field(default_factory=list)
    lows: set[int | None] = field(default_factory=set)
    highs: set[int | None] = field(default_factory=set)

    @cached_property
    def header(self) -> Text | None:
        return _header(self.above)

    @cached_property
    def highest(self) -> int | None:
        return headings.highest(" ".join(line.plain for line in ([self.header] if self.header else self.above[-2:])))

    @property
    def lines(self) -> list[Text]:
        return [line for row in self.rows for line in (row.start, *row.rest)]


def _header(above: list[Text]) -> Text | None:
    """Return the table's header from among the lines above its first roll, or None.

    Headings on lines of their own, a note, or the top of a centred row may stand between the header and that roll.
    """
    for back, line in enumerate(reversed(above[-HEAD_LINES:]), 1):
        wraps = back < len(above) and _prose.dangles(above[-back - 1])
        if _prose.is_header(line.plain) and not (wraps or _prose.dangles(line)):
            return line if back < 3 or line.plain[0] in "dD" or headings.only_dice(line.plain) else None
        if line._is_prose or (back > 2 and line._stops and above[1 - back].after_blank):
            break
    return None


def find(texts: list[Text], report: Report, title: str, *, in_page: bool) -> tuple[list[Run], list[Text]]:
    """The runs that are tables, and the lines after the last. `in_page` says that there is prose elsewhere."""
    runs, after = _numbered(texts)
    gaps = [*(run.above for run in runs), after]
    in_page = in_page or (bool(runs) and _prose.is_page([each for gap in gaps for each in _prose.paragraphs(gap)]))
    tables: list[Run] = []
    passed: list[Text] = []
    for run, below in zip(runs, gaps[1:], strict=True):
        is_alone = len(runs) == 1
        passed += run.above
        if _is_rolled(run, alone=is_alone and not below) and not _is_text(run, below, report, title, in_page=in_page):
            run.above, passed = passed, []
            tables.append(run)
        else:
            passed += run.lines
    return tables, passed + after


def _numbered(texts: list[Text]) -> tuple[list[Run], list[Text]]:
    numbered = [text for text in texts if text.spans]
    runs: list[Run] = []
    between: list[Text] = []
    seen = 0
    for text in texts:
        seen += bool(text.spans)
        ahead = numbered[seen : seen + _LOOK_AHEAD] if text.spans else []
        if not text.spans or (runs and _is_wrapped(runs[-1], text, between, ahead)):
            between.append(text)
            continue
        if not runs or _has_ended(runs[-1], text, between, ahead):
            if not _is_first_row(text, between, ahead):
                between.append(text)
                continue
            runs.append(Run(between))
        elif _starts_anew(runs[-1], text, between, ahead):
            runs.append(Run(between))
        elif _is_next_row(runs[-1], text, between, ahead):
            runs[-1].rows[-1].rest = between
        else:
            between.append(text)
            continue
        runs[-1].rows.append(Row(text))
        runs[-1].lows.add(text.spans[0][0])
        runs[-1].highs.add(text.spans[-1][1])
        between = []
    return runs, between


def _is_rolled(run: Run, *, alone: bool) -> bool:
    """False if the numbers that start lines are no rolls, as in a list of `10 gold pieces` and `3 rats`."""
    column = [row.start.spans for row in run.rows]
    low, high = column[0][0]
    if len(column) == 1:
        return low in (1, None) and low != high and (bool(run.header) or (alone and not run.above and low == 1))
    if run.header and run.header.plain[0].isdecimal() and not headings.only_dice(run.header.plain):
        return keys.tile(column) or column[-1][-1][1] == run.highest  # it may be an item, such as `1d6 Orcs`
    if run.header or (run.highest and column[-1][-1][1] == run.highest):
        return True
    rises = all(keys.order(one[0]) <= keys.order(other[0]) for one, other in pairwise(column))
    return keys.tile(column) or (
        all(row.start.marked for row in run.rows) and (rises or not any(row.rest for row in run.rows))
    )


def _is_text(run: Run, below: list[Text], report: Report, title: str, *, in_page: bool) -> bool:
    """Whether these are an adventure's rooms or a rule's steps. The user is offered the other reading."""
    starts = [row.start for row in run.rows]
    said = " ".join([title, *(line.plain for line in run.above[-2:])])
    named = len(starts) in map(headings.faces, headings.all_dice_in(said)) or headings.dice_in(title)
    if named or run.header:
        return False
    rows = [[row.start, *row.rest] for row in run.rows[:-1]] + [[starts[-1], *below[:2]]]
    size = sum(map(_prose.length, rows)) / len(rows)
    if size < 400 and any(low != high for start in starts for low, high in start.spans):
        return False
    labels = [label for row in rows if (label := _label(row))]
    are_rooms = len(labels) > len(rows) / 2 and (
        size > 160 or 3 * sum(label.isupper() or bool(_PLACE.search(label)) for label in labels) > len(labels)
    )
    nearest = " ".join([title, *(line.plain for line in run.above[-1:])])
    invites = bool(_ROLLED.search(nearest)) and (len(nearest) < 60 or nearest.endswith(":") or size < 160)
    is_wordy = starts[0].marked and sum(start.body.plain.count(" ") for start in starts) > 3 * len(starts)
    are_steps = starts[0].marked and bool(
        _STEPS.search(nearest) or (len(rows) not in _DIE_SIZES and _prose.are_rulings(rows))
    )
    is_part = in_page and ((is_wordy and len(starts) not in _DIE_SIZES) or starts[0].spans[0][0] not in (0, 1, 2))
    table, text = "a table to roll on", "numbered text, since no dice are named"
    if (are_rooms and not (invites and len(nearest) < 60)) or (not invites and (are_steps or is_part or size > 400)):
        is_text = not report._prefers("list", starts[0].place, usual=text, other=table)
    else:
        is_open = not invites and ((in_page and is_wordy) or (len(labels) == len(rows) and size > 60))
        is_text = is_open and report._prefers("text", starts[0].place, usual=table, other="numbered text")
    for line in run.lines if is_text else ():
        line._is_prose = True
    return is_text


def _label(row: list[Text]) -> str:
    """The name that a room's description starts with."""
    found = _LABEL.match(row[0].body.plain)
    if not found or found[1].count(" ") > 4:
        return ""
    described = " ".join([row[0].body.plain[found.end() :], *(line.plain for line in row[1:3])])
    is_set_off = bool(found[0] != found[1] or (row[1:] and row[1].plain[0].isupper() and len(row[1].plain) > 30))
    return found[1] if is_set_off and described.count(" ") > (1 if found[1].isupper() else 3) else ""


def _adjoin(first: Text, second: Text) -> bool:
    if second.key.strip("0") == "" and first.spans[-1][1] in (9, 99, 999):
        return True
    return keys.follows(first.spans[-1], second.spans[0]) or keys.follows(second.spans[-1], first.spans[0])


def is_indented(line: Text, start: Text) -> bool:
    """Whether a line stands under the result of the row that `start` begins, and not under its roll."""
    return bool(start._printed) and line._indent > start._indent + len(start.key)


def _is_wrapped(run: Run, text: Text, between: list[Text], ahead: list[Text]) -> bool:
    """Whether the line above is so plainly unfinished that this is its end, as in `A patrol of` `2-12 Orcs.`"""
    last = run.rows[-1].start
    above = between[-1] if between else last
    if text._indent > last._indent + 1 and last._printed and text.body and not text.after_blank:
        is_inner = above.plain.endswith(":") or (between and above.spans and abs(above._indent - text._indent) < 2)
        if is_inner and (between or text.spans[0][0] == 1):
            return True  # a table within the row
    if text.after_blank or not text.body or above._stops or (between and _prose.is_header(above.plain)):
        return False
    stops = len(run.rows) > 1 and (run.rows[-2].rest or [run.rows[-2].start])[-1]._stops and not between
    if not (_prose.dangles(above) or (is_indented(text, last) and not text.marked) or (stops and text._stops)):
        return False
    has_rival = any(keys.follows(last.spans[-1], other.spans[0]) for other in ahead[:2])
    leads = bool(ahead) and keys.follows(text.spans[-1], ahead[0].spans[0])
    if _adjoin(last, text) and not (keys.order(text.spans[0]) < keys.order(last.spans[0]) and has_rival):
        is_past = run.highest is not None and (text.spans[-1][1] or 0) > run.highest and _prose.dangles(above)
        return (has_rival and not leads) or is_past
    if _prose.dangles(above):
        return has_rival or not leads
    return has_rival and not any(_adjoin(text, other) for other in ahead[:1])


def _has_ended(run: Run, text: Text, between: list[Text], ahead: list[Text]) -> bool:
    """Whether the page has gone on to something else since the run's last row."""
    first, last = run.rows[0].start, run.rows[-1].start
    is_full = last.spans[-1][1] == run.highest or (last.key == "00" and len(run.rows) > 1)
    is_room = text.marked and bool(_label([text])) and not _label([last]) and (is_full or not last.marked)
    if is_room and (text.after_blank or between or is_full):
        return True
    if text.after_blank and text.marked and not last.marked and not keys.follows(last.spans[-1], text.spans[0]):
        return len(run.rows) > 1
    if not between or (_adjoin(last, text) and keys.order(text.spans[0]) != keys.order(first.spans[0])):
        return False
    is_long = len(between) > 1 and any(line._stops for line in between[-HEAD_LINES:])
    resumes = any(keys.follows(last.spans[-1], other.spans[0]) for other in ahead[:2])
    if len(run.rows) == 1 and not run.header:
        return keys.order(text.spans[0]) <= keys.order(last.spans[0]) and not text.runs_on
    return is_long and not resumes and (is_full or text.spans[0][0] in run.lows or last.marked != text.marked)


def _is_first_row(text: Text, above: list[Text], ahead: list[Text]) -> bool:
    """Whether a numbered line starts a table, and is not a title (`100 Trinkets`), a page number or part of prose."""
    if above and _prose.dangles(above[-1]) and not (text.after_blank or text.marked or _header(above)):
        return False
    if not ahead:
        return True
    low, next_low = keys.order(text.spans[0]), keys.order(ahead[0].spans[0])
    if text.key == "00" or _adjoin(text, ahead[0]):
        return not (next_low < low and len(ahead) > 1 and keys.follows(ahead[0].spans[-1], ahead[1].spans[0]))
    headed = bool(above) and bool(_prose.is_header(above[-1].plain) or headings.highest(above[-1].plain))
    return headed or low <= 1 or any(keys.follows(text.spans[-1], other.spans[0]) for other in ahead)


def _starts_anew(run: Run, text: Text, between: list[Text], ahead: list[Text]) -> bool:
    first, last = run.rows[0].start, run.rows[-1].start
    if keys.follows(last.spans[-1], text.spans[0]) or (not text.key.strip("0") and _adjoin(last, text)):
        return False
    header = next((line for line in between[-2:] if _prose.is_header(line.plain)), None)
    if header and not text.runs_on:
        is_repeated = run.header and header.plain == run.header.plain and text.spans[0][0] not in run.lows
        is_back = keys.order(text.spans[0]) <= keys.order(last.spans[0])
        return not is_repeated and (is_back or len(run.rows) > 1)
    if len(run.rows) < 2 or keys.order(text.spans[0]) > max(keys.order(first.spans[0]), 1):
        return False
    if keys.order(last.spans[0]) < keys.order(first.spans[0]) and _adjoin(last, text):
        return False  # the table runs downwards
    leads = any(keys.follows(text.spans[-1], other.spans[0]) for other in ahead[:2])
    resumes = bool(ahead) and keys.follows(last.spans[-1], ahead[0].spans[0])
    return leads and not resumes and (first.runs_on or not text.runs_on or bool(_header(between)))


def _is_next_row(run: Run, text: Text, between: list[Text], ahead: list[Text]) -> bool:
    """Tell a row from a wrapped line that happens to start with a number."""
    last = run.rows[-1].start
    if not last.body and not between and text.body and not run.rows[0].start.body:
        return False  # the result of a roll that stands on a line of its own
    unlike = (text.runs_on and not last.runs_on and not text.marked) or (last.marked and not text.marked)
    unlike = unlike or bool(text.body) != bool(last.body)
    if not unlike and keys.follows(last.spans[-1], text.spans[0]):
        return True
    rivals = [other for other in ahead if keys.follows(last.spans[-1], other.spans[0])]
    low = text.spans[0][0]
    if low in run.lows and ahead and ahead[0] in rivals and low != last.spans[0][0]:
        return False  # a page number, or the number of monsters
    if low and low not in run.lows and low - 1 in run.highs and not (text.runs_on or _adjoin(last, text)):
        return True  # the halves of a folded table take turns
    if _adjoin(last, text):
        return not (unlike and ahead and ahead[0] in rivals and not keys.follows(text.spans[-1], ahead[0].spans[0]))
    if any(_adjoin(text, other) for other in ahead[:1]) and not (unlike and rivals):
        return True
    if unlike:
        is_range = text.spans[0][0] != text.spans[0][1]
        return is_range and not rivals and keys.order(text.spans[0]) >= (last.spans[-1][1] or 0)
    touches = keys.order(text.spans[0]) <= (last.spans[-1][1] or 0) and not text.runs_on
    if rivals:
        is_wide = (text.spans[-1][1] or 0) > (rivals[0].spans[-1][1] or 0)
        return (touches and not is_wide) or len(text.spans) > 1 or any(_adjoin(other, text) for other in ahead)
    return not (last.spans[-1][1] == run.highest and text.spans[0][0] == text.spans[0][1] and not text.marked)
