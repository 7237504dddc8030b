"""Finds runs of labelled figures in a text, such as `AC 7; HD 2; #AT 1`, on one line or many."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tableside.content._printed import labels
from tableside.content._printed.labels import AC, ATTACKS, DAMAGE, HD, HP, Label

# No value is sought further than this, which keeps the time linear.
_REACH = 500
_DEEPEST = 4
_MOST_FIELDS = 60
_LINE_START = re.compile(r"(?:\A|\n)[ \t|>\"]{0,80}(?P<bullet>[-*•] )? {0,80}\Z")
_AFTER_LABEL = re.compile(r"\.? {0,80}(?P<colon>[:=][ \t|]{0,80}|[\t|][ \t|]{0,80})?")
_CELL_BELOW = re.compile(r"(?:\"?[,;]\"? ?| {0,80}\n{1,2} {0,80})")
_OTHER_LABEL = r"^[ |]{0,80}(?:[-*•] +)?(?P<other>(?-i:[A-Z\d])[\w /'’%(),-]{1,40}): +(?=\S)"
_FIGURE_FIRST = r"(?<![\w/+.-])(?P<figure>\d{1,3}(?:[+-]\d)?) ?(?P<unit>hp|hd|ac)(?= ?(?:[,;).\n]|each|\Z))"
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bNo)(?<!\bvs)(?<!\bdmg)[.!?]\s+(?=[A-Z“])|\n[ \t]*+\n|[▶►]")
_SIGN = re.compile(r"[()\[\],;|\t\n]")
_PARTING = " \t\n,;|.-–"
_BETWEEN_FIELDS = _PARTING + '—*•·>"'
_AND = re.compile(r" (?:and|&) (?=\w)")
_RUNS_ON = re.compile(r"(?:[,+×/]|\bor|\band|\bby) *$")
_MORE_NUMBERS = re.compile(r" ?(?:and )?\d+(?: ?[x×] ?\d+| ?\([x×] ?\d+\))?(?: each| and \d+)? *")
_MORE_BLOWS = re.compile(r" ?(?:\d*d\d[-+\d ]*|\d+[-–]\d[-+\d ]*|[^()]*\([^()]*(?:d\d|\d[-–]\d).*)", re.DOTALL)
_NUMERIC = (AC, labels.AAC, HD, HP, labels.MORALE)
_OWN_FIGURES = re.compile(r"(?:[^\s(\[]++| ?[(\[][^)\]]*+[)\]]| (?=[-+/–\d*]|each\b|hp\b|and \d|or \d|to \d)|(?!))*+")


class Field(NamedTuple):
    """A figure as it is printed. `spelt` is the label's own spelling."""

    label: Label
    value: str
    spelt: str = ""


@dataclass
class Run:
    """One monster's or spell's figures. `remarks` are the words among them that have no label."""

    start: int = 0
    end: int = 0
    fields: list[Field] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def get(self, label: Label) -> str:
        return next((each.value for each in self.fields if each.label == label), "")

    def has(self, *wanted: Label) -> bool:
        return any(each.label in wanted for each in self.fields)


class _Hit(NamedTuple):
    """A label in the text. `alone` says that it heads a line, and `bullet` that the line is an item of a list."""

    label: Label
    start: int
    value_at: int
    colon: bool = False
    alone: bool = False
    bullet: bool = False
    figure: str = ""


@cache
def _pattern(known: tuple[Label, ...]) -> re.Pattern[str]:
    """Compile a pattern for brackets and labels. The group `n3` matches `known[3]`.

    A label that may be the start of a longer one, as `Special` is of `Special attacks`, is tried last.
    """
    first = sorted(range(len(known)), key=lambda at: known[at] in (labels.SPECIAL, ATTACKS, labels.LEVEL))
    spelt = "|".join(
        f"(?P<n{at}>{known[at].spelt})" + r"(?![^\W\d])" * (known[at] != labels.CLASS_LEVEL) for at in first
    )
    figure = f"|{_FIGURE_FIRST}" * (HP in known)
    return re.compile(rf"(?P<sign>[()\[\]])|(?<![\w#/'’])(?:{spelt}){figure}", re.IGNORECASE)


def _hit(text: str, found: re.Match[str], known: tuple[Label, ...]) -> _Hit | None:
    """Return the label for a match of `_pattern`. None where the word is not a label, as in `the attack fails`."""
    if found.lastgroup == "unit":
        label = {"hp": HP, "hd": HD, "ac": AC}[found["unit"].lower()]
        return _Hit(label, found.start(), found.end(), figure=found["figure"])
    if not (found.lastgroup or "").startswith("n"):
        return None
    label = known[int(str(found.lastgroup)[1:])]
    line = _LINE_START.search(text[max(0, found.start() - 170) : found.start()])
    after = _AFTER_LABEL.match(text, found.end())
    at, colon = after.end() if after else found.end(), bool(after and after["colon"])
    if line and (below := _CELL_BELOW.match(text, at)) and not _pattern(known).match(text, below.end()):
        at = below.end()
    elif text.startswith("\n", at) and re.compile(r"\n *+[-+]?\d").match(text, at) and not line:
        at += 1  # the line wraps between a label and its figure
    says_so = colon and (line or ":" in text[found.end() : at] or "=" in text[found.end() : at])
    if says_so or re.compile(label.bare, re.IGNORECASE).match(text, at):
        alone = bool(line) and (colon or len(found[0]) > 5 or "\n" in text[found.end() : at])
        return _Hit(label, found.start(), at, colon, alone, bool(line and line["bullet"]))
    return None


def find(text: str, known: tuple[Label, ...], start: int = 0, stop: int | None = None) -> Iterator[Run]:
    """Each run whose first label is between `start` and `stop`, in order."""
    stop = len(text) if stop is None else min(stop, len(text))
    while start < stop and (found := _pattern(known).search(text, start, stop + 40)) and found.start() < stop:
        start = max(found.end(), found.start() + 1)
        if hit := _hit(text, found, known):
            run = _run_from(text, hit, known)
            start = max(start, run.end)
            yield run


def _run_from(text: str, hit: _Hit, known: tuple[Label, ...]) -> Run:
    run, first = Run(hit.start), hit
    sure = 0, 0, 0
    while True:
        following, stop = _next_label(text, hit, known, by_lines=first.alone)
        between = text[hit.value_at : stop]
        if following and (len(run.fields) >= _MOST_FIELDS or not _goes_on(run, hit, between, following)):
            following = None
        elif following and not first.alone and re.search(r"\n[ \t]*+\n", between):
            following = None  # `Treasure: 20 gp` under a line of figures is the room's
        value, rest = _parted(hit, between.rstrip(_PARTING), followed=bool(following))
        spelt = "" if hit.figure else text[hit.start : hit.value_at].strip(_BETWEEN_FIELDS + ":=")
        run.fields.append(Field(hit.label, hit.figure or _trimmed(value), spelt))
        run.remarks += filter(None, [rest.strip(_BETWEEN_FIELDS) if following else ""])
        run.end = hit.value_at + len(value.rstrip())
        # A last `Name: words` is more likely the start of the description than a figure.
        if hit.label.spelt or hit.bullet:
            sure = len(run.fields), len(run.remarks), run.end
        if not following:
            return Run(run.start, sure[2], run.fields[: sure[0]], run.remarks[: sure[1]])
        hit = following


def _trimmed(value: str) -> str:
    """Strip the separators from the end of a value. Quotation marks (inches) and hit dice's asterisks stay."""
    return re.sub(r"(?:\s+[-–—*•·>]|[\s,;|.]|(?!))++\Z", "", value[:_REACH].strip()).strip()


def _next_label(text: str, hit: _Hit, known: tuple[Label, ...], *, by_lines: bool) -> tuple[_Hit | None, int]:
    """The next label outside brackets, and where the value must stop if there is none."""
    stop, depth = min(len(text), hit.value_at + _REACH), 0
    other = _other_label(text, hit.value_at, stop, known) if by_lines else None
    # The value of a label that is not ours may use our labels as words, so there they need a colon.
    own_line = re.compile(r"[^\n\t|]*").match(text, hit.value_at, stop) if not hit.label.spelt else None
    for found in _pattern(known).finditer(text, hit.value_at, stop):
        if other and found.start() >= other.start:
            break
        if own_line and found.start() < own_line.end() and not text.startswith(":", found.end()):
            continue
        if found["sign"]:
            depth += 1 if found["sign"] in "([" else -1
            if not 0 <= depth < _DEEPEST:
                return None, found.start()
        elif not depth and (found.start() > hit.value_at or hit.figure) and (label := _hit(text, found, known)):
            is_value = label.label == labels.CLASS_LEVEL and hit.label in (labels.LEVEL, labels.CLASS_LEVEL)
            is_value |= label.label == hit.label == ATTACKS and not label.colon  # `Attacks: one attack (1d6)`
            if label.alone or not is_value:
                return label, label.start
    return other, other.start if other else stop


def _other_label(text: str, start: int, stop: int, known: tuple[Label, ...]) -> _Hit | None:
    """Find an unknown label, which is any words before a colon, at the start of the next line.

    This is for stat blocks that give each figure its own line.
    """
    end = text.find("\n", start, stop)
    found = re.compile(_OTHER_LABEL, re.MULTILINE).match(text, end + 1, stop) if end >= 0 else None
    if not found or labels.named(found["other"], known):
        return None
    inner = _pattern(known).match(text, found.end())
    if inner and _hit(text, inner, known):
        return None  # `Rat leader: AC 7` starts another monster
    bullet = bool(text[found.start() : found.start("other")].strip(" |"))
    return _Hit(Label(found["other"], ""), found.start("other"), found.end(), True, True, bullet)


def _pieces(between: str) -> list[tuple[str, str]]:
    """The text cut at each mark outside brackets, as pairs of the mark and the piece after it."""
    pieces, mark, start, depth = [], "", 0, 0
    for found in _SIGN.finditer(between):
        if found[0] in "()[]":
            depth += 1 if found[0] in "([" else -1
        elif depth <= 0:
            pieces.append((mark, between[start : found.start()]))
            mark, start = found[0], found.end()
    return [*pieces, (mark, between[start:])]


def _goes_on(run: Run, hit: _Hit, between: str, following: _Hit) -> bool:
    """Whether the next label is the same creature's, and does not come after another's name."""
    if following.label == hit.label or run.has(following.label):
        return False
    words = between.rstrip(_BETWEEN_FIELDS)
    if _SENTENCE_END.search(words, len(words.partition("\n")[0]) if hit.alone else 0):
        return False
    *earlier, (mark, tail) = _pieces(between)
    if not tail.strip(_BETWEEN_FIELDS):
        # In a typed line, `ogre hp 9, wolf, ac 7` has a second creature and no remark.
        marks = {mark for mark, _ in earlier[1:]}
        is_typed = not hit.alone and marks == {","} and hit.label in _NUMERIC and not run.has(ATTACKS, labels.MOVE)
        return not (is_typed and re.search(r", [a-z]{3,} *,", between))
    opens = following.label in (AC, HD)
    if tail.rstrip().endswith((":", " -", "–", "—")):
        return False
    if not mark:
        return hit.label in (ATTACKS, labels.SPECIAL) or following.colon or not re.search(r" (?:and|&) \w+ ", tail)
    if mark in ",;":
        is_listing = not hit.label.single and hit.label != DAMAGE and following.label != HP
        return not opens and (following.colon or is_listing or bool(_MORE_NUMBERS.fullmatch(tail)))
    return not opens


def _parted(hit: _Hit, between: str, *, followed: bool) -> tuple[str, str]:
    """Split the text after a label into the label's own value and the words that follow it."""
    if hit.figure:
        each = re.match(" ?each|", between)
        return between[: each.end() if each else 0], between[each.end() if each else 0 :]
    pieces = _pieces(between)
    value = pieces[0][1]
    for mark, piece in pieces[1:]:
        if not _belongs(hit, value, mark, piece, followed=followed):
            break
        value += mark + piece
    if not followed and not hit.alone:
        if end := _SENTENCE_END.search(value):
            value = value[: end.start()]
        if hit.label in _NUMERIC and "," not in value and (own := _OWN_FIGURES.match(value)):
            value = own[0]
        elif (hit.label.single or hit.label == DAMAGE) and "(" not in value and (joined := _AND.search(value)):
            value = value[: joined.start()]
    return value, between[len(value) :]


def _belongs(hit: _Hit, value: str, mark: str, piece: str, *, followed: bool) -> bool:
    if mark == "\n":
        return followed or (bool(piece.strip()) and (bool(_RUNS_ON.search(value[-20:])) or not value.strip()))
    if hit.alone and (mark not in ",;" or not followed or not hit.label.single):
        return True
    if mark != ",":
        return False
    if hit.label == HP or hit.label.name == "Experience":
        return bool(_MORE_NUMBERS.fullmatch(piece.rstrip(". "))) or not piece.strip()
    if hit.label.single:
        return hit.alone and not piece.strip()
    if followed or not piece.strip() or hit.label.name.startswith("Special"):
        return True
    return hit.label in (ATTACKS, DAMAGE) and bool(_MORE_BLOWS.fullmatch(piece))
