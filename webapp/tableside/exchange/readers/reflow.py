"""Lines of running text, put back in order where copying from a page has scrambled its columns."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from tableside.content.spans import Span
from tableside.exchange.drafts import BLANK, Part, Words, join, words
from tableside.exchange.readers import dates, headings, keys

_BULLET = re.compile(r"(?:[-*+–—•·▪◦‣●○■□➢►](?: \[[ x]\])? |[•▪◦‣●])")
_INNER_NUMBER = re.compile(r"(?<=[ ,;])(?<![-–—] )\(?\d|(?<=[a-z)])\d(?=\d{0,2}\. [A-Z])")
_MOST_INNER = 2000
_LETTERED = re.compile(r"[dD](?=(\d{1,4})(?:[-–](\d{1,4}))?[.:)]? )")
_SLASHED = re.compile(r"(\d{1,3})/(?:\d{1,3}/){0,8}(\d{1,3})([.:)]?)(?: |$)")
_STOP = re.compile(r"[.!?…][\"”’')\]*†]{0,3}$")
_EITHER_HALF = "the table is folded, and this line could belong to either half. Check those rows."
_PAIRED = "these rolls were copied apart from their wrapped results, and were paired with them in order. Check them."
_KEEPS_HYPHEN = re.compile(
    r"(?:\b(?:self|half|well|ill|non|one|two|three|four|five|six|ten|magic|foot|long|short|high|low|man)|-\w+|\d)-$",
    re.IGNORECASE,
)


@dataclass(eq=False, slots=True)
class Text:
    """A line. If it starts with a number, that is its `key`, and `body` is the rest.

    `_printed` is the line with its spacing, where that is known. `_unsure` is a warning that its place in the order
    is a guess. `_is_prose` says that it has been judged to be no row.
    """

    place: str
    words: Words
    after_blank: bool = False
    bullet: str = ""
    key: str = ""
    marked: bool = False
    spans: list[Span] = field(default_factory=list)
    body: Words = BLANK
    _printed: str = ""
    _underlined: bool = False
    _unsure: str = ""
    _is_prose: bool = False

    @property
    def plain(self) -> str:
        return self.words.plain

    @property
    def runs_on(self) -> bool:
        """Whether its words start as the middle of a sentence does."""
        return self.body.plain[:1].islower()

    @property
    def _stops(self) -> bool:
        """Whether it ends as a sentence does."""
        return not self.words.plain[-1:].isalnum() and bool(_STOP.search(self.words.plain[-5:]))

    @property
    def _indent(self) -> int:
        return len(self._printed) - len(self._printed.lstrip())


def texts(lines: Sequence[tuple[int | str, Words]]) -> list[Text]:
    return _texts((place, content, "") for place, content in lines)


def _texts(lines: Iterable[tuple[int | str, Words, str]]) -> list[Text]:
    found: list[Text] = []
    blank, count = False, 0
    for place, content, printed in lines:
        if not content.plain.strip("-=_*–— ") and len(content.plain) != 1:
            if content and found and not blank and abs(len(content.plain) - len(found[-1].plain)) < 3:
                found[-1]._underlined = True
            blank = blank or not content
            continue
        bullet = _BULLET.match(content.plain) if isinstance(content.parts[0], str) else None
        content = _from(content, bullet.end() if bullet else 0)
        lettered = _LETTERED.match(content.plain) if content and isinstance(content.parts[0], str) else None
        if lettered and int(lettered[1]) in (1, count + 1):  # `d1.`, `d2.` number the rows, and name no dice
            content, count = _from(content, 1), int(lettered[2] or lettered[1])
        elif lettered:
            count = 0
        text = _text(place if isinstance(place, str) else f"line {place}", content)
        text.after_blank, text.bullet, text._printed, blank = blank, bullet[0][0] if bullet else "", printed, False
        if text.words:
            found.append(text)
    return found


def _from(content: Words, start: int) -> Words:
    return words(str(content.parts[0])[start:], *content.parts[1:]) if start else content


def _text(place: str, content: Words) -> Text:
    lead = keys.leading(content.parts[0]) if content and isinstance(content.parts[0], str) else None
    slashed = _SLASHED.match(content.plain) if content and isinstance(content.parts[0], str) else None
    if slashed and int(slashed[2]) - int(slashed[1]) == slashed[0].count("/"):
        lead = keys.Leading(f"{slashed[1]}-{slashed[2]}", slashed.end(), bool(slashed[3]))
    if not lead:
        return Text(place, content)
    spans: list[Span] = keys.spans_in(lead.key) or [dates.ranges_in(lead.key)[0]]
    return Text(place, content, key=lead.key, marked=lead.marked, spans=spans, body=_from(content, lead.end))


def unwrapped(lines: Sequence[Words]) -> Words:
    """Several lines as one, mending words that were broken between them."""
    if len(lines) == 1:
        return lines[0]
    parts: list[Part] = []
    for line in filter(None, lines):
        end = parts[-1] if parts and isinstance(parts[-1], str) else ""
        if not (end.endswith("-") and end[-2:-1].isalnum()):
            parts.append(" ")
        elif line.plain[:1].islower() and not _KEEPS_HYPHEN.search(end[-40:]):
            parts[-1] = end[:-1]
        parts += line.parts
    return words(*parts)


def in_reading_order(lines: list[Text]) -> list[Text]:
    return _unfolded(_run_in(_paired(lines)))


def _paired(lines: list[Text]) -> list[Text]:
    """Put each roll with its result, where a viewer copied several rolls and then their results, or a result first."""
    groups = [list(group) for _, group in groupby(lines, lambda line: bool(line.spans) and not line.body)]
    for at in range(len(groups) - 1):
        rolls, below = groups[at : at + 2]
        if not rolls or not rolls[0].spans or rolls[0].body:
            continue
        if at and groups[at - 1] and headings.only_dice(groups[at - 1][-1].plain) and _has_heading(rolls, below):
            groups[at - 1].append(below.pop(0))
        results, span = _results(below), 2
        later = groups[at + 2 : at + 4]
        if len(results) > len(rolls) and len(later) == 2 and not results[len(rolls)][0].after_blank:
            more = [] if any(headings.is_header(line.plain) for line in later[1][:2]) else _results(later[1])
            if len(results) + len(more) == len(rolls) + len(later[0]):
                rolls, results, span = rolls + later[0], results + more, 4 if more else 3
        if len(rolls) < 2 or len(results) < len(rolls) or not keys.tile([line.spans for line in rolls]):
            continue
        extra = results[len(rolls) :]
        is_headed = len(extra) == 1 and not (extra[0][0].after_blank or extra[0][0].spans)
        if is_headed or not extra or extra[0][0].after_blank or extra[0][0].spans:
            heading = results.pop(0) if is_headed else []
            pairs = zip(rolls, results, strict=False)
            rows = [_with_body(key, unwrapped([line.words for line in text])) for key, text in pairs]
            rows[0]._unsure = _PAIRED if any(len(result) > 1 for result in results[: len(rolls)]) else ""
            rest = [line for result in results[len(rolls) :] for line in result]
            groups[at : at + span] = [heading + rows + rest, *([] for _ in range(span - 1))]
    return [line for group in groups for line in group]


def _with_body(line: Text, body: Words) -> Text:
    roll = words(line.plain.removesuffix(line.body.plain))
    return replace(line, words=join((roll, body)), body=body, _printed="")


def _has_heading(rolls: list[Text], below: list[Text]) -> bool:
    """Whether the results start with their column's heading, which was left behind by the dice."""
    if len(below) < 2 or below[0].plain.count(" ") > 1 or below[0]._stops or not below[1].plain[0].isupper():
        return False
    is_extra = len(rolls) > 1 and len(_results(below[1:])) == len(rolls)
    return below[0].after_blank and not below[1].after_blank and (is_extra or any(line._stops for line in below[:6]))


def _results(lines: list[Text]) -> list[list[Text]]:
    """Group lines by result. A line continues the one above if it starts in lower case, or that is unfinished."""
    stops = any(line._stops for line in lines[:6])
    results: list[list[Text]] = []
    for line in lines:
        is_small = line.plain[0].islower() and not lines[0].plain[0].islower()
        if results and not line.after_blank and (is_small or (stops and not results[-1][-1]._stops)):
            results[-1].append(line)
        else:
            results.append([line])
    return results


def _inner(line: Text) -> Iterator[tuple[int, keys.Leading]]:
    if len(line.body.parts) == 1:
        for count, found in enumerate(_INNER_NUMBER.finditer(line.body.plain)):
            lead = keys.leading(line.body.plain[found.start() : found.start() + 60]) if count < _MOST_INNER else None
            if lead and keys.spans_in(lead.key):
                yield found.start(), lead


def _split(line: Text, starts: list[int]) -> list[Text]:
    body = line.body.plain
    pieces = [body[start:stop].rstrip(" ,;") for start, stop in zip([0, *starts], [*starts, None], strict=True)]
    return [
        _with_body(line, words(pieces[0])),
        *(_text(line.place, words(piece)) for piece in pieces[1:]),
    ]


def _run_in(lines: list[Text]) -> list[Text]:
    """Split a table on one line into rows: `1 Rat, 2-3 Bat, 4 Cat`, perhaps after its title and a colon."""
    if len(lines) > 3 or not lines or any(line.spans for line in lines[:-1]):
        return lines
    above, line = lines[:-1], lines[-1]
    if not line.spans:
        head, _, rest = line.plain.partition(": ")
        above, line = [*above, Text(line.place, words(head))], _text(line.place, words(rest))
    starts, last = [], line.spans
    for start, lead in _inner(line):
        if keys.follows(last[-1], (spans := keys.spans_in(lead.key))[0]):
            starts.append(start)
            last = spans
    return [*above, *_split(line, starts)] if starts else lines


def _unfolded(lines: list[Text]) -> list[Text]:
    """Reorder the rows of a table printed in halves, which copies as `1 Rat 4 Owl`, `2 Bat 5 Elk`, `3 Cat 6 Fox`."""
    chains: list[list[int]] = []
    for at, line in enumerate(lines):
        if line.spans and chains and keys.follows(lines[chains[-1][-1]].spans[-1], line.spans[0]):
            chains[-1].append(at)
        elif line.spans and not (chains and line.runs_on and not lines[chains[-1][-1]].runs_on):
            chains.append([at])
    found: list[Text] = []
    done = 0
    for chain in chains:
        end = chain[-1] + 1
        while (
            end < len(lines) and lines[end].plain[0].islower() and not (lines[end].after_blank or _is_die(lines[end]))
        ):
            end += 1
        rest = [lines[start:stop] for start, stop in zip(chain, [*chain[1:], end], strict=True)]
        found += lines[done : chain[0]]
        for _ in range(5):
            if not (halves := _halves(rest)):
                break
            found += (line for row in halves[0] for line in row)
            rest = halves[1]
        found += (line for row in rest for line in row)
        done = end
    return found + lines[done:]


def _is_die(line: Text) -> bool:
    return line.plain[0] == "d" and line.plain[1:2].isdecimal()


def _halves(rows: list[list[Text]]) -> tuple[list[list[Text]], list[list[Text]]] | None:
    """The rows of the left half and of the right, if each line holds one of both."""
    left, right = [], []
    last = rows[-1][0].spans
    for line, *_ in rows:
        start = next((at for at, lead in _inner(line) if keys.follows(last[-1], keys.spans_in(lead.key)[0])), None)
        if start is None:
            break
        first, second = _split(line, [start])
        left.append([first])
        right.append([second])
        last = second.spans
    if len(right) < max(2, len(rows) - 1) or not all(row[0].spans and row[0].body for row in right):
        return None
    width = max(len(row[0].body.plain) for row in left)
    for row, ours, theirs in zip(rows, left, right, strict=False):
        for line in row[1:]:
            _share(line, ours, theirs, width)
    return left + rows[len(left) :], right


def _share(line: Text, left: list[Text], right: list[Text], width: int) -> None:
    """Give a wrapped line to the half whose sentence is unfinished. If both are, it may hold a line of each."""
    ends = [half[-1].body.plain or half[-1].plain for half in (left, right)]
    stopped = [bool(_STOP.search(end[-5:])) for end in ends]
    if stopped[0] != stopped[1]:
        (right if stopped[0] else left).append(line)
        return
    cut = line.plain.find(". ") + 1 or (line.plain.rfind(" ", 0, width + 1) if len(line.plain) > 1.2 * width else 0)
    if cut > 0:
        left.append(Text(line.place, words(line.plain[:cut]), _unsure=_EITHER_HALF))
        right.append(Text(line.place, words(line.plain[cut:]), _unsure=_EITHER_HALF))
    else:
        (left if len(ends[0]) >= len(ends[1]) else right).append(replace(line, _unsure=_EITHER_HALF))
