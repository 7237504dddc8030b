"""The text between a page's headings and tables: lists to roll on, and paragraphs that must not become such lists."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from tableside.exchange.drafts import BLANK, Link, Report, Words, join, words
from tableside.exchange.readers import headings, keys, pasted
from tableside.exchange.readers._doubts import chosen
from tableside.exchange.readers.sections import Section, is_title

_BULLET = re.compile(r"[-*+•] ")
_LABELLED = re.compile(r"[^:.]{1,30}: ")
_ROLLED = re.compile(r"\b(?:tables?|random|rumou?rs|encounters|events|hooks|omens|roll)\b", re.IGNORECASE)
_DIE_SIZES = (6, 8, 10, 12, 20, 30, 36, 50, 100)
_SHORT = 45


@dataclass(slots=True)
class Typed:
    """A line of a passage that is not blank. `nested` says that it is indented under the list item above."""

    number: int
    words: Words
    after_blank: bool = False
    nested: bool = False
    mark: str = field(default="", init=False)

    @property
    def plain(self) -> str:
        return self.words.plain


@dataclass
class Passage:
    """A stretch of text between headings and tables, which `read` adds to its section as lists and prose.

    `name` is what links call its last list. `in_tables` says that its page has tables made of cells.
    """

    lines: list[Typed]
    section: Section
    report: Report
    name: str = ""
    in_tables: bool = False
    is_whole_section: bool = False

    def read(self) -> None:
        self.lines = [line for line in self.lines if line.plain]  # a picture is a link with no words
        _mark_items(self.lines)
        if self._fills_its_dice():
            self._add([], self.lines, self.name)
            return
        groups = _groups(self.lines)
        lead: list[Typed] = []
        for group in groups:
            name = self.name if group is groups[-1] else ""
            if self._is_table(group, lead, bool(name), alone=len(groups) == 1):
                # The words just above go with it only if they name its dice.
                if not (lead and (headings.dice_in(_joined(lead).plain) or headings.is_header(lead[-1].plain))):
                    self._keep(lead)
                    lead = []
                self._add(lead, group, name)
                lead = []
            else:
                self._keep(lead)
                lead = group
                if group[0].mark:
                    self._keep(lead)
                    lead = []
        self._keep(lead)

    def _fills_its_dice(self) -> bool:
        """Whether it has a plain line for each face of the dice in its heading."""
        faces = headings.faces(headings.dice_in(self.section.title))
        return 0 < len(self.lines) == faces and not any(line.mark for line in self.lines)

    def _is_table(self, group: list[Typed], lead: list[Typed], named: bool, *, alone: bool) -> bool:
        # Whether a wrapped line that starts with a number is a row is for the reader of running text to say.
        items = [line for line in group if not line.nested and (line.mark or keys.leading(line.plain))]
        items = items if group[0].mark and items else group
        said = _joined(lead).plain if lead else ""
        dice = headings.dice_in(said)
        if len(items) < 2:
            return bool(group[0].mark) and _is_range(group[0]) and (alone or bool(dice))
        is_headed = headings.is_header(said) or (
            bool(dice) and bool(_ROLLED.search(said)) and (len(said) <= _SHORT or items[0].mark == "1")
        )
        is_announced = named or is_headed or bool(headings.dice_in(self.section.title))
        if not group[0].mark:
            return self._is_bare_list(group, dice, alone=alone)
        if self.report._is_ours and not (named or headings.is_header(said)):
            return False
        if is_announced or headings.faces(dice) == len(items) or (_is_range(items[0]) or _is_range(items[-1])):
            return True
        if items[0].mark == "1" and any(map(_is_range, items)):
            return True
        if all(_is_contents(item) or _LABELLED.match(item.plain) for item in items) and self.in_tables:
            return False
        if group[0] is self.lines[0] and not alone and all(_LABELLED.match(item.plain) for item in items):
            return self._chosen(group, bool(_ROLLED.search(self.section.title)))  # an entry's facts, above its text
        texts = [item.plain for item in items]
        is_wordy = sum(len(line.plain) for line in group) > 60 * len(items)
        is_wordy = is_wordy or 2 * sum(text[-1] in ".!?" and text.count(" ") > 2 for text in texts) > len(texts)
        is_likely = bool(_ROLLED.search(self.section.title))
        if self.in_tables and not is_likely and not (alone and self.is_whole_section):
            return False
        if not is_wordy and not self.in_tables and not all(map(_is_contents, items)):
            return True
        is_plain = not any(_LABELLED.match(text) or ". " in text[5:] for text in texts)
        is_likely = is_likely or (is_plain and alone and (len(items) in _DIE_SIZES or not is_wordy))
        return self._chosen(group, is_likely and not all(map(_is_contents, items)))

    def _is_bare_list(self, group: list[Typed], dice: str, *, alone: bool) -> bool:
        """Whether lines with no bullets are a list, and not a wrapped paragraph or a sentence to a line."""
        texts = [line.plain for line in group]
        if headings.faces(dice) == len(texts) or headings.only_dice(texts[0]):
            return True
        if headings.is_header(texts[0]) and headings.faces(headings.dice_in(texts[0])) == len(texts) - 1:
            return True
        if self.in_tables or len(texts) < 3 - alone or any(map(_LABELLED.match, texts)):
            return False
        if all(map(_is_short, group[group[0].plain.endswith(":") :])):
            return True
        is_wrapped = any(earlier[-1] not in ".!?" and later[0].islower() for earlier, later in pairwise(texts))
        return not is_wrapped and len(texts) > 2 and self._chosen(group, bool(_ROLLED.search(self.section.title)))

    def _chosen(self, group: list[Typed], is_likely: bool) -> bool:
        return chosen(
            self.report, f"line {group[0].number}", ("list", "a table to roll on"), ("text", "text"), is_likely
        )

    def _keep(self, group: list[Typed]) -> None:
        """Keep each paragraph or item as prose in the section. A short line that stands over others stays apart."""
        paragraphs: list[list[Typed]] = []
        for line in group:
            if not paragraphs or line.mark or line.after_blank or _ends_a_line(paragraphs[-1][-1], line):
                paragraphs.append([])
            paragraphs[-1].append(line)
        for lines in paragraphs:
            text = _joined(lines)
            self.section.prose(f"line {lines[0].number}", _remarked(text, "-") if lines[0].mark == "-" else text)

    def _add(self, lead: list[Typed], group: list[Typed], name: str) -> None:
        lines = [(lead[0].number, _joined(lead))] if lead else []
        items = [line for line in group if line.mark and not line.nested]
        # Markdown counts a list whose items are all written `1.`, so they are bullets.
        are_ones = len(items) > 1 and all(item.plain.startswith("1. ") for item in items)
        are_sentences = not items and group[0].plain[-1] in ".!?"
        rows: list[list[Typed]] = []
        for line in group:
            if rows and line.nested:
                rows[-1].append(line)
            else:
                rows.append([line])
        if all(row[0].mark == "-" and len(row) > 2 and row[1].mark and is_title(row[0].plain[2:]) for row in rows):
            self._keep(lead)
            for top, *inner in rows:
                found = pasted.read([(line.number, line.words) for line in inner], self.report, title=top.plain[2:])
                self.section.add(found, name)
            return
        for top, *inner in rows:
            text = join(
                [top.words, *(_remarked(line.words, "•") if line.mark == "-" else line.words for line in inner)]
            )
            if are_ones and top.mark:
                text = _remarked(text, "•")
            elif are_sentences:
                text = words("• ", *text.parts)
            lines += [(top.number, BLANK)] * (top.after_blank and not items) + [(top.number, text)]
        if wrapped := [f"line {line.number}" for row in rows for line in row[1:]]:
            self.report.joined(wrapped)
        kept = len(self.report._loose)
        if found := pasted.read(lines, self.report, title=self.section.title):
            self.section.add(found, name)
        elif len(self.report._loose) == kept:
            self._keep(lead)
            self._keep(group)


def _mark_items(lines: list[Typed]) -> None:
    """Mark bullets with `-` and numbered lines with `1`. A number that only starts a sentence is no mark."""
    numbered = []
    for at, line in enumerate(lines):
        if _BULLET.match(line.plain) and isinstance(line.words.parts[0], str):
            line.mark = "-"
        elif lead := keys.leading(line.plain):
            numbered.append((line, keys.spans_in(lead.key)))
            is_headed = at > 0 and headings.is_header(lines[at - 1].plain)
            if lead.marked or lead.end == len(line.plain) or is_headed or (len(lines) == 1 and _is_range(line)):
                line.mark = "1"
    for at, (earlier, low) in enumerate(numbered):
        for later, high in numbered[at + 1 : at + 4]:
            adjoin = not (low and high) or keys.follows(low[-1], high[0]) or keys.follows(high[-1], low[0])
            if adjoin or (not later.after_blank and _is_range(earlier) and _is_range(later)):
                earlier.mark = later.mark = "1"
                break


def _groups(lines: list[Typed]) -> list[list[Typed]]:
    """Split lines into groups, each of which is a list or a run of text."""
    groups: list[list[Typed]] = []
    for line, following in zip_longest(lines, lines[1:]):
        if groups and (_carries_on_list if groups[-1][0].mark else _carries_on_text)(groups[-1], line, following):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _carries_on_list(group: list[Typed], line: Typed, following: Typed | None) -> bool:
    if line.nested or (group[-1].mark and keys.is_key(group[-1].plain)):
        return True
    if line.after_blank:
        starts_again = line.plain.startswith("1. ") and not group[-1].plain.startswith("1. ")
        return line.mark == group[0].mark and not starts_again
    heads_more = not line.mark and line.plain.endswith(":") and bool(following and following.mark)
    return not heads_more


def _carries_on_text(group: list[Typed], line: Typed, following: Typed | None) -> bool:
    """Whether a line belongs to the run of text above it.

    Short lines do so even after a blank, since together they may be one list, or several named ones.
    """
    if line.mark or not line.after_blank:
        return not line.mark
    heads_more = following and (following.mark or not (following.after_blank or _is_short(following)))
    return not heads_more and all(map(_is_short, (group[0], group[-1], line)))


def _is_short(line: Typed) -> bool:
    return len(line.plain) <= _SHORT and line.plain[-1] not in ".,;:!?"


def _ends_a_line(earlier: Typed, later: Typed) -> bool:
    """Whether a break is meant, as between a stat block's lines, and is not just where a paragraph was wrapped."""
    return not (earlier.mark or later.plain[0].islower()) and (_is_short(earlier) or bool(_LABELLED.match(later.plain)))


def _is_range(line: Typed) -> bool:
    lead = keys.leading(line.plain)
    return bool(lead) and any(low != high for low, high in keys.spans_in(lead.key if lead else ""))


def _is_contents(item: Typed) -> bool:
    """Whether it is only a link, as the lines of a page's contents are."""
    return len(item.words.parts) == 2 and isinstance(link := item.words.parts[1], Link) and not link.to_table


def _joined(lines: list[Typed]) -> Words:
    return join(line.words for line in lines)


def _remarked(item: Words, bullet: str) -> Words:
    return words(bullet, str(item.parts[0])[str(item.parts[0]).index(" ") :], *item.parts[1:])
