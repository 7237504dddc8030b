"""Turns a draft's words into our markup, and its links into follow-up rolls."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from tableside.content import markup
from tableside.content.library import Library
from tableside.content.tables import Cell, FollowUp, Table
from tableside.dice import DiceError, parse
from tableside.exchange.drafts import Draft, Link, Part, Quantity, Report, Words, quoted

_COUNTS = {"again": "1", "once": "1", "twice": "2", "two times": "2", "thrice": "3", "three times": "3"}
_COUNT = r"(?P<count>again|once|twice|thrice|(?:two|three|\d|\d?d\d{1,2}) times)"
_AGAIN = re.compile(
    rf"(?:roll {_COUNT}|re-?roll)(?: more| again)?(?: on this table)?(?: and combine(?: the results)?)?[.!]?",
    re.IGNORECASE,
)
_ROLL_ON = re.compile(
    rf"\b(?:roll(?: {_COUNT})? on|see|go to) (?:the )?(?P<name>[^.,;:()\[\]]{{1,80}}+)|\[\[(?P<id>{markup.ID})\]\]",
    re.IGNORECASE,
)
_SO_OFTEN = re.compile(rf"\broll {_COUNT} on (?:the )?$", re.IGNORECASE)
_SIGNS = re.compile(r"[\\\[{*]")


@dataclass
class Target:
    """An entry that links can name. `draft` is absent for one that is already made."""

    id: str
    title: str
    rollable: bool
    draft: Draft | None = None


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


class Names:
    """Finds what a link means: a table of its own file, then of the other files, then one that is already known."""

    def __init__(self, known: Library) -> None:
        self._known = known
        self._names: dict[tuple[str | None, str], Target] = {}

    def add(self, target: Target, file: str, stem: str, names: Iterable[str]) -> None:
        for name in filter(None, map(_folded, (*names, target.title, target.id))):
            for key in ((file, name), (None, name), (None, f"{_folded(stem)}#{name}")):
                self._names.setdefault(key, target)

    def add_file(self, stem: str, first: Target) -> None:
        self._names.setdefault((None, _folded(stem)), first)

    def add_own_entries(self) -> None:
        for table in self._known._outlines(Table, pack="my"):
            for name in (table.title, table.slug):
                self._names.setdefault((None, _folded(name)), Target(table.id, table.title, table.rollable))

    def find(self, names: Iterable[str], file: str) -> Target | None:
        for name in names:
            if found := self._names.get((file, _folded(name))) or self._names.get((None, _folded(name))):
                return found
            if entry := self._known.get(name):
                return Target(entry.id, entry.title, isinstance(entry, Table) and entry.rollable)
        return None


@dataclass
class Linker:
    """Writes the cells of one table."""

    names: Names
    table: Target
    file: str
    report: Report

    def cell(self, content: Words, place: str) -> Cell:
        parts = content.parts
        if len(parts) == 1 and isinstance(parts[0], str):
            if self.table.rollable and (again := _AGAIN.fullmatch(content.plain)):
                self.report.warn(place, f"{quoted(content.plain)} was read as a follow-up roll on this table.")
                return Cell(markup.escape(content.plain), then=(FollowUp(self.table.id, _times(again["count"])),))
            parts = self._mentions(parts[0], place)
            if len(parts) == 1:
                return Cell(markup.escape(content.plain))
        then: list[FollowUp] = []
        text = "".join(self._markup(_counted(*pair), place, then) for pair in pairwise(("", *parts)))
        return Cell(text, then=tuple(then))

    def note(self, content: Words, place: str) -> str:
        if all(isinstance(part, str) for part in content.parts):
            return markup.escape(content.plain)
        return "".join(self._markup(part, place, []) for part in content.parts)

    def _mentions(self, text: str, place: str) -> tuple[Part, ...]:
        """Text with no links of its own may still say `roll on Gems`, or name one of our tables as `[[maze/gems]]`."""
        parts: list[Part] = []
        done = 0
        for found in _ROLL_ON.finditer(text):
            if found["id"] and (target := self.names.find((found["id"],), self.file)):
                parts += [text[done : found.start()], Link((target.id,), target.title)]
                done = found.end()
            said = (found["name"] or "").split(" ")
            for name in (" ".join(said[:count]) for count in range(min(len(said), 8), 0, -1)):
                target = self.names.find((name, f"{name} table"), self.file) if name else None
                if target and target.rollable and target.id != self.table.id:
                    parts += [text[done : found.start("name")], Link((target.id,), name, times=_times(found["count"]))]
                    done = found.start("name") + len(name)
                    self.report.warn(place, f"{quoted(name)} was read as a follow-up roll on that table.")
                    break
        return (*parts, text[done:])

    def _markup(self, part: Part, place: str, then: list[FollowUp]) -> str:
        if isinstance(part, str):
            return _SIGNS.sub(r"\\\g<0>", part)
        if isinstance(part, Quantity):
            braced = f"{{{part.dice}}}"
            is_dice = list(markup.quantities(braced)) == [part.dice] and _rolls(part.dice)
            return braced if is_dice else self._markup(part.dice, place, then)
        target = self.names.find(part.targets, self.file)
        if target is None and not part.to_table:
            return self._markup(part.label, place, then)
        times = part.times
        if not _rolls(times):
            self.report.warn(place, f"the number of rolls, {quoted(times)}, cannot be read, and counts as one.")
            times = "1"
        if target is None:
            self.report.warn(
                place, f"the link to {quoted(part.label)} leads to a table that is not there. Import it too."
            )
            awaited = f"my/{markup.slugify(part.label)}"
            then += [] if awaited == self.table.id else [FollowUp(awaited, times)]
            return markup.link(awaited, part.label)
        if target.rollable:
            then.append(FollowUp(target.id, times, in_place=part.in_place))
        return markup.link(target.id, target.title if part.in_place and part.label in part.targets else part.label)


def _counted(before: Part, part: Part) -> Part:
    """`Roll twice on` before a link says how often."""
    if isinstance(part, Link) and isinstance(before, str) and (said := _SO_OFTEN.search(before[-40:])):
        return replace(part, times=_times(said["count"])) if part.times == "1" else part
    return part


def _times(count: str | None) -> str:
    count = (count or "again").lower()
    return _COUNTS.get(count) or count.removesuffix(" times")


def _rolls(dice: str) -> bool:
    try:
        parse(dice)
    except DiceError:
        return False
    return True
