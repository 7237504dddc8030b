"""Turns a draft's words into our markup, and its links into follow-up rolls."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from tableside.content import markup
from tableside.content._own import OWN, is_own
from tableside.content.draw import _BY_COLUMN
from tableside.content.editing.links import Links, _awaited, _loosely
from tableside.content.library import Library
from tableside.content.tables import Cell, FollowUp, Table
from tableside.exchange import _calls
from tableside.exchange._rolling_again import again_in, each_column
from tableside.exchange._row_dice import with_quantities
from tableside.exchange.drafts import Draft, Link, Part, Quantity, Report, Words, _can_roll, quoted

_BRACKETED = re.compile(r"\[\[([^\[\]|]{1,250}+)(?:\|([^\[\]]{1,300}+))?\]\]")
# Other tools put commands, dice and labelled links between the same brackets. Those are text unless they name an entry.
_NO_TITLE = re.compile(r"[/@#]|\d*[dD][\d%]|[\W\d]*$")
_DIE = re.compile(r"[dD][\d%]")
_SIGNS = re.compile(r"[\\\[{*]")


@dataclass
class Target:
    """An entry that links can name. `draft` is absent for one that is already made."""

    id: str
    title: str
    rollable: bool
    draft: Draft | None = None


class Names:
    """Finds what a link means: a table of its own file, then of the other files, then one that is already known."""

    def __init__(self, known: Library) -> None:
        self._known = known
        self._names: dict[tuple[str | None, str], Target] = {}
        # The files' monsters and spells, by title.
        self._others: dict[str, Target] = {}
        # None where no entry will be added later, and a title means only what the files hold.
        self._links: Links | None = Links(known)

    def add(self, target: Target, file: str, stem: str, names: Iterable[str]) -> None:
        for name in filter(None, map(_loosely, (*names, target.title, target.id))):
            for key in ((file, name), (None, name), (None, f"{_loosely(stem)}#{name}")):
                self._names.setdefault(key, target)

    def add_file(self, stem: str, first: Target) -> None:
        self._names.setdefault((None, _loosely(stem)), first)

    def add_own_entries(self) -> None:
        """Let links find the user's saved tables by their present titles.

        Their slugs are not added as names, since those come from the titles that they first had.
        """
        tables = self._known._outlines(Table, pack=OWN)
        for spelt in str, markup.slugify:
            for table in tables:
                target = Target(table.id, table.title, table.rollable)
                self._names.setdefault((None, _loosely(spelt(table.title))), target)

    def find(self, names: Iterable[str], file: str) -> Target | None:
        for name in names:
            if found := self._names.get((file, _loosely(name))) or self._names.get((None, _loosely(name))):
                return found
            if entry := self._known.get(name):
                return Target(entry.id, entry.title, isinstance(entry, Table) and entry.rollable)
        return None

    def _table(self, name: str, file: str) -> Target | None:
        return found if (found := self.find((name,), file)) and found.rollable else None

    def _of(self, link: Link, file: str) -> Target | None:
        found = self.find(link.targets, file)
        if found or not (link._name and self._links):
            return found
        return self._others.get(_loosely(link._name)) or self.find((self._links._target(link._name),), file)


@dataclass
class Linker:
    """Writes the cells of one table."""

    names: Names
    table: Target
    file: str
    report: Report
    # The format has links of its own, so brackets that are left in its text were escaped.
    _has_links: bool = False

    def cell(self, content: Words, place: str) -> Cell:
        return self._cell(content, place, self._headings.get(id(content), ""))

    def _cell(self, content: Words, place: str, heading: str) -> Cell:
        parts = self._bracketed(content.parts) if "[[" in content.plain else content.parts
        linked = [self.names._of(part, self.file) for part in parts if isinstance(part, Link)]
        called = {self.table.id, *(each.id for each in linked if each)}
        said = (self._mentions(part, place, called) if isinstance(part, str) else (part,) for part in parts)
        parts = tuple(chain.from_iterable(said))
        if self.table.rollable and _DIE.search(content.plain):
            parts = with_quantities(parts, heading, self.table.title)
        then: list[FollowUp] = []
        if len(parts) == 1 and isinstance(parts[0], str):
            text = markup.escape(content.plain)
        else:
            text = "".join(self._markup(part, place, then) for part in _counted(parts))
        again = again_in(content.plain) if self.table.rollable else None
        if again and all(follow_up.table != self.table.id for follow_up in then):
            but = f" Only rolls can be skipped, so {quoted(again.unread)} is left to you." if again.unread else ""
            self.report.warn(place, f"{quoted(content.plain)} was read as a follow-up roll on this table.{but}")
            then.append(FollowUp(self.table.id, _calls.times_again(content.plain)))
        return Cell(text, then=tuple(then))

    def note(self, content: Words, place: str) -> str:
        parts = self._bracketed(content.parts)
        if all(isinstance(part, str) for part in parts):
            return markup.escape(content.plain)
        return "".join(self._markup(part, place, []) for part in parts)

    def _figures(self) -> dict[str, int | str]:
        """The figures that make a draw do as the table's words say: skip some rows, or roll for each column."""
        draft = self.table.draft
        if not draft or not draft.rolled:
            return {}
        figures: dict[str, int | str] = {}
        has_columns = not draft.across and any(len(row.cells) > 1 for row in draft.rows)
        for row in draft.rows:
            for again in filter(None, (again_in(cell.plain) for cell in row.cells)):
                figures |= again.figures(row.low, row.high, has_columns=has_columns)
        sentences = (each for text in (draft.title, *(note.plain for note in draft.notes)) for each in text.split(". "))
        if has_columns and (said := next(filter(each_column, sentences), "")):
            if not re.search(r"(?i)\b(?:or|not|may|can)\b|n['’]t\b", said):
                self.report.warn(draft.place, f"each column is rolled separately, since it says {quoted(said)}.")
                figures[_BY_COLUMN] = 1
            elif self.report._prefers("columns", draft.place, usual="one roll a row", other="a roll for each column"):
                figures[_BY_COLUMN] = 1
        return figures

    @cached_property
    def _headings(self) -> dict[int, str]:
        """The heading over each of the draft's cells, by the cell's identity. A grid's headings are only rolls."""
        draft = self.table.draft
        if not draft or draft.across:
            return {}
        return {id(cell): name for row in draft.rows for cell, name in zip(row.cells, draft.columns, strict=False)}

    def _bracketed(self, parts: tuple[Part, ...]) -> tuple[Part, ...]:
        """Make links of names written as in the editor, in any format: `[[Gems]]` or `[[maze/gems|some gems]]`."""
        linked: list[Part] = []
        for part in parts:
            done = 0
            for found in _BRACKETED.finditer(part) if isinstance(part, str) else ():
                before = found.string[done : found.start()]
                if link := self._link(found[1].strip(), found[2], before):
                    linked += [before, link]
                    done = found.end()
            linked.append(part[done:] if isinstance(part, str) else part)
        return tuple(linked)

    def _link(self, name: str, label: str | None, before: str) -> Link | None:
        if re.fullmatch(markup.ID, name, re.IGNORECASE) and (target := self.names.find((name,), self.file)):
            return Link((target.id,), label or target.title)
        if self._has_links:
            return None
        link = Link((name,), label or name, _name=name)
        is_meant = self.names._links and (_calls.says_to_roll(before) or not (label or _NO_TITLE.match(name)))
        return link if is_meant or self.names._of(link, self.file) else None

    def _mentions(self, text: str, place: str, called: set[str]) -> tuple[Part, ...]:
        """Make links of plain words such as `roll on Gems`, except for tables that the cell has already `called`."""
        parts: list[Part] = []
        done = 0
        for start, end, target in _calls.mentions(text, lambda name: self.names._table(name, self.file)):
            if target.id not in called:
                parts += [text[done:start], Link((target.id,), text[start:end])]
                done = end
                self.report.warn(place, f"{quoted(text[start:end])} was read as a follow-up roll on that table.")
        return (*parts, text[done:])

    def _markup(self, part: Part, place: str, then: list[FollowUp]) -> str:
        if isinstance(part, str):
            return _SIGNS.sub(r"\\\g<0>", part)
        if isinstance(part, Quantity):
            return f"{{{part.dice}}}" if part._fits_a_row else self._markup(part.dice, place, then)
        target, links = self.names._of(part, self.file), self.names._links
        awaited = links._target(part._name) if links and part._name and target is None else ""
        if target is None and not part.to_table:
            return markup.link(awaited, part.label) if awaited else self._markup(part.label, place, then)
        times = part.times
        if not _can_roll(times):
            self.report.warn(place, f"the number of rolls, {quoted(times)}, cannot be read, and counts as one.")
            times = "1"
        if target is None:
            self.report.warn(
                place, f"the link to {quoted(part.label)} leads to a table that is not there. Import it too."
            )
            awaited = awaited or _awaited(part.label, self.names._known)
            then += [] if awaited == self.table.id else [FollowUp(awaited, times)]
            return markup.link(awaited, part.label)
        if target.rollable:
            if part._name and not is_own(target.id) and target.id not in part.targets:
                game = self.names._known.pack_of(target.id).name
                self.report.warn(
                    place, f"no table of yours is called {quoted(part._name)}, so that of {game} is rolled."
                )
            then.append(FollowUp(target.id, times, in_place=part.in_place))
        unlabelled = part.label == target.id or (part.in_place and part.label in part.targets)
        return markup.link(target.id, target.title if unlabelled else part.label)


def _counted(parts: tuple[Part, ...]) -> Iterator[Part]:
    """Yield the parts, with each link set from the words around it: whether it is rolled, how often, at what chance."""
    between = [""]
    for part in parts:
        if isinstance(part, Link):
            between.append("")
        else:
            between[-1] += part if isinstance(part, str) else part.dice
    said = zip(between, _calls.times_of(between), strict=False)
    for part in parts:
        if isinstance(part, Link):
            before, times = next(said)
            to_table = part.to_table or (bool(part._name) and _calls.says_to_roll(before))
            yield replace(part, to_table=to_table, times=times if part.times == "1" else part.times)
        else:
            yield part
