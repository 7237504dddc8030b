"""Lines that are no table's rows, as paragraphs and headings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tableside.exchange.drafts import Report, Words, words
from tableside.exchange.readers import headings
from tableside.exchange.readers.reflow import Text, unwrapped

Paragraph = list[Text]

_LONGEST_TITLE = 80
_LONGEST_NOTE = 300
_WIDEST_WRAP = 160
_MOST_LINES = 100  # keeps a paragraph within the length of a cell
_INNER_STOP = re.compile(r"[^\W\d]{3}[.!?][\"”’)]? [A-Z“\"]")
_DANGLES = re.compile(
    r"(?:,|\b(?:a|an|the|of|with|and|or|by|for|from|to|at|than|plus|has|are|is|contains?|containing|holds?|worth))$"
)
_COLUMNS = re.compile(
    r"(?i:(?:die|dice) (?:roll|score)|roll|die|dice) (?!(?i:again|twice|for|on|once)\b)"
    r"([A-Z][^ ]*(?: [A-Z#(][^ ]*){1,7})"
)
_RULING = re.compile(r"\b(?:may|must|can|cannot|if|when|unless|each|per|allowed|roll|use|using)\b", re.IGNORECASE)
_LEADS_IN = re.compile(r"\b(?:roll|table|below)|:$", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[*†‡]|\(?(?:Notes?|NOTES?|N\.?B\.?)[: ]")


def is_title(text: str) -> bool:
    """Whether a text could be a title: short, and neither a sentence nor the tail of one."""
    if not 0 < len(text) <= _LONGEST_TITLE or text[0].islower():
        return False
    return text[-1] not in ".,;!" or text.endswith("...")


def is_header(text: str) -> bool:
    """Whether a line is a table's header, which may name several columns: `Die Roll Monster Number`."""
    return headings.is_header(text) or bool(_COLUMNS.fullmatch(text))


def over_results(header: str) -> str:
    named = None if headings.is_header(header) else _COLUMNS.fullmatch(header)
    return named[1] if named else headings.over_results(header)


def dangles(line: Text) -> bool:
    """Whether a line ends on a word that needs another."""
    return bool(_DANGLES.search(line.plain[-12:]))


def is_full(length: int, following: Text, width: int) -> bool:
    """Whether the next line's first word would not have fitted. Letters differ in width, so this is generous."""
    return length + 1 + len(following.plain[:40].partition(" ")[0]) > 0.85 * width


def is_heading(paragraph: Paragraph) -> bool:
    line = paragraph[0]
    if len(paragraph) > 1 or line.bullet or (line._stops and not line.plain.endswith(("?", ".."))):
        return False
    return is_title(line.plain.lstrip("# ")) and line.plain.count(" ") < 10 and not dangles(line)


def sentences(paragraph: Paragraph) -> int:
    """How many sentences it holds. A few words with a full stop are none."""
    text = " ".join(line.plain for line in paragraph)
    is_cut_off = len(paragraph) > 1 and text.count(" ") > 18
    return len(_INNER_STOP.findall(text)) + (paragraph[-1]._stops or is_cut_off) if text.count(" ") > 2 else 0


def length(paragraph: Paragraph) -> int:
    return sum(len(line.plain) + 1 for line in paragraph)


def is_prose(found: Sequence[Paragraph]) -> bool:
    """Whether most of the words are in sentences, or in lines such as a letter's greeting."""
    written = sum(length(each) for each in found if sentences(each))
    return 2 * written > sum(length(each) for each in found if not each[-1].plain.endswith(","))


def are_rulings(found: Sequence[Paragraph]) -> bool:
    """Whether most of these say what may or must be done, as rules do."""
    return 3 * sum(bool(_RULING.search(each[0].plain)) and length(each) > 40 for each in found) >= 2 * len(found)


def is_page(found: Sequence[Paragraph]) -> bool:
    """Whether there is more prose than a note or two would make."""
    lengths = [length(each) for each in found if sentences(each) and not each[0].bullet]
    return sum(lengths) > _LONGEST_NOTE or len(lengths) > 2


def chunks(lines: Sequence[Text]) -> list[list[Text]]:
    """Split lines into groups at the blank lines between them."""
    starts = [at for at, line in enumerate(lines) if not at or line.after_blank]
    return [list(lines[start:stop]) for start, stop in pairwise([*starts, len(lines)])]


def paragraphs(lines: Sequence[Text]) -> list[Paragraph]:
    found: list[Paragraph] = []
    for chunk in chunks(lines):
        width = _wrapped_at(chunk)
        for line in chunk:
            if found and len(found[-1]) < _MOST_LINES and _goes_on(found[-1], line, width):
                found[-1].append(line)
            else:
                found.append([line])
    return found


def _wrapped_at(chunk: list[Text]) -> int:
    """The width at which sentences were broken, or 0 if each line is whole."""
    width = max(len(line.plain) for line in chunk)
    broken = (
        not line._stops and (dangles(line) or after.plain[0].islower() or len(line.plain) > max(45, 0.8 * width))
        for line, after in pairwise(chunk)
    )
    stops = sum(line._stops or bool(_INNER_STOP.search(line.plain)) for line in chunk)
    is_block = (
        width > 40 and all(len(line.plain) > 0.75 * width for line in chunk[:-1]) and chunk[-1].plain[0].islower()
    )
    return width if width <= _WIDEST_WRAP and (is_block or stops > len(chunk) // 12) and any(broken) else 0


def _goes_on(paragraph: Paragraph, line: Text, width: int) -> bool:
    last = paragraph[-1]
    if line.bullet or last._underlined or last.plain.endswith(":"):
        return False
    if line.plain[0].islower() and headings.is_header(line.plain) and not dangles(last):
        return False
    if line.after_blank:  # a page or a column may end in the middle of a sentence
        is_cut = not last._stops and (len(paragraph) > 1 or len(last.plain) > 45)
        return is_cut and line.plain[0].islower() and bool(width or line._stops)
    if not width:
        return bool(paragraph[0].bullet) and line.plain[0].islower()
    if not last._stops and (line.plain[0].islower() or dangles(last) or (line.runs_on and not line.marked)):
        return len(paragraph) > 1 or len(last.plain) > 0.4 * width or dangles(last)
    opens = line.marked or line._underlined or line._indent > last._indent + 1
    is_full_line = is_full(len(last.plain), line, width)
    if last._stops:
        return is_full_line and not opens and (line._stops or len(line.plain) > 0.6 * width)
    return is_full_line and not (line.marked or last.plain.isupper())


def joined(paragraph: Paragraph) -> Words:
    return unwrapped([line.words for line in paragraph])


def as_lines(found: Sequence[Paragraph]) -> list[Text]:
    """Return each paragraph joined into one line."""
    return [each[0] if len(each) == 1 else replace(each[0], words=joined(each)) for each in found]


def keep(found: Sequence[Paragraph], report: Report) -> None:
    for at, paragraph in enumerate(found, 1):
        line, text = paragraph[0], joined(paragraph)
        heads = is_heading(paragraph) and not line.plain.endswith(":")
        heads = heads and (": " not in line.plain or (at < len(found) and bool(sentences(found[at]))))
        if heads and not (line.plain.isupper() or line._underlined):  # a signature or a short item heads nothing
            heads = at < len(found) and (at == 1 or line.after_blank or found[at - 2][-1]._stops or not line.spans)
            heads = heads and (not is_heading(found[at]) or found[at][0].after_blank)
        report._keep_text(line.place, words("• ", *text.parts) if line.bullet else text, heading=heads)


def head_start(found: Sequence[Paragraph], *, first: bool) -> int:
    """Return the index at which a table's title and note start, among the paragraphs above it.

    `first` says that no table or list comes before these paragraphs.
    """
    at = len(found)
    if at and not is_heading(found[-1]) and not found[-1][0]._is_prose:
        leads_in = _LEADS_IN.search(joined(found[-1]).plain) or headings.dice_in(found[-1][-1].plain)
        is_alone = (at == 1 and first) or (at > 1 and is_heading(found[-2]))
        at -= length(found[-1]) <= _LONGEST_NOTE * (1 + bool(leads_in and is_alone)) and bool(leads_in or is_alone)
    if at and is_heading(found[at - 1]) and not found[at - 1][0]._is_prose:
        at -= 1
    return 0 if first and at < 3 and all(map(is_heading, found[:at])) else at


def foot_end(found: Sequence[Paragraph]) -> int:
    """How many of the paragraphs under a table are its notes: footnotes, or a short one that ends the section."""
    marks = (each[0].bullet == "*" or _FOOTNOTE.match(each[0].plain) for each in found)
    count = next((at for at, marked in enumerate(marks) if not marked), len(found))
    note, after = found[count] if count < len(found) else [], found[count + 1 : count + 2]
    if not note or note[0]._is_prose or length(note) > _LONGEST_NOTE:
        return count
    return count + (
        not after or bool(sentences(note) and is_heading(after[0]) and _LEADS_IN.search(joined(note).plain))
    )
