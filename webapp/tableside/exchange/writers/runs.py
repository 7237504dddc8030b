"""An entry's text as runs that every format can write, with its gates and follow-ups put into words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from tableside.content import markup
from tableside.content.entries import Entry
from tableside.content.library import Library
from tableside.content.tables import EACH, Cell, FollowUp, Row, Table, _gate_of
from tableside.exchange._calls import times_again
from tableside.exchange._rolling_again import again_in
from tableside.exchange._row_calls import said
from tableside.exchange.linking import Names, Target

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_TIMES = {"1": "", "2": " twice", EACH: " for each"}


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style.

    `call` is the follow-up that its words name. `dice` says that the other tool is to roll them. `address` says that
    they are a web address, which never comes from a user's entry. `_marked` says that they are dice which the format
    must mark, or import would not take them for a quantity.
    """

    text: str
    bold: bool = False
    dice: bool = False
    call: FollowUp | None = None
    address: bool = False
    _marked: bool = False


Runs = Sequence[Run]


def plain(runs: Runs) -> str:
    return "".join(run.text for run in runs)


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()


@dataclass
class Export:
    """What is being written, and what the format has had to leave out so far."""

    entries: Sequence[Entry]
    library: Library
    stem: str
    _left_out: dict[str, dict[str, None]] = field(default_factory=dict)
    site: str = ""

    def __post_init__(self) -> None:
        self.included = {entry.id: entry for entry in self.entries}

    @cached_property
    def _names(self) -> Names:
        """The tables that a link could lead to, if this were imported."""
        names = Names(Library())
        for each in self.entries:
            if isinstance(each, Table):
                names.add(Target(each.id, one_line(each.title), bool(each.dice) or each.of_chances), "", "", ())
        return names

    def leave_out(self, entry: Entry, what: str) -> None:
        self._left_out.setdefault(what, {})[entry.title] = None

    def _leave_to_toml(self, entry: Entry) -> None:
        """Report that an exported entry loses what matters only within Tableside. One sentence covers all of that."""
        if entry.id in self.included:
            self.leave_out(entry, "Only TOML keeps links, other names, tags and the figures that Tableside works with.")

    def _say(self, what: str) -> None:
        """Report something about the export as a whole, and not about one entry."""
        self._left_out.setdefault(what, {})

    @property
    def left_out(self) -> tuple[str, ...]:
        def which(titles: list[str]) -> str:
            more = f" and {len(titles) - 3:,} more" if len(titles) > 3 else ""
            return f"{', '.join(titles[:3])}{more}: " if titles and len(self.entries) > 1 else ""

        return tuple(which(list(titles)) + what for what, titles in self._left_out.items())

    def title_of(self, entry_id: str) -> str:
        entry = self.included.get(entry_id) or self.library.get(entry_id)
        return one_line(entry.title) if entry else entry_id.partition("/")[2].replace("-", " ")


@dataclass
class Reading:
    """Turns one entry's markup into runs. A format that `rolls` makes follow-ups itself, so needs no words for them."""

    entry: Entry
    export: Export
    rolls: bool = False
    signs: Mapping[str, str] = field(default_factory=dict)

    def text(self, text: str) -> list[Run]:
        return tidied(self._runs(text, []))

    def cells(self, row: Row) -> list[list[Run]]:
        """Return the runs of each cell in a row. The row's own follow-ups go with its last cell."""
        last = len(row.cells) - 1
        return [self._cell(cell, row.then if at == last else ()) for at, cell in enumerate(row.cells)]

    def joined(self, table: Table, row: Row) -> list[Run]:
        """A row as one cell, for tools whose tables have one column."""
        cells = self.cells(row)
        if len(cells) == 1:
            return cells[0]
        self.export.leave_out(table, "The columns are joined into one.")
        runs: list[Run] = []
        for at, (heading, cell) in enumerate(zip(table.columns, cells, strict=True)):
            named = heading and (at or markup.as_number(plain(cell)) is not None)
            runs += [Run("; "), *(self.text(f"{heading}: ") if named else ()), Run(" "), *cell] if cell else []
        return tidied(runs[1:])

    def _cell(self, cell: Cell, more: tuple[FollowUp, ...]) -> list[Run]:
        waiting = [*cell.then, *more]
        runs = [Run(f"{cell.gate}: ")] if cell.gate else []
        if cell.gate:
            self.export.leave_out(self.entry, "A cell's own chance is written out, to be rolled by hand.")
        for follow_up in waiting:
            self._report(follow_up)
        again = again_in(cell.plain) if waiting else None
        worded = said(cell.text, self.entry, lambda _: True) if waiting and isinstance(self.entry, Table) else []
        if again and not self.rolls:  # the cell's own words say it
            waiting = [each for each in waiting if each != FollowUp(self.entry.id, times_again(cell.plain))]
        elif again and again.skips:
            self.export.leave_out(self.entry, "A row that rolls again does not skip the rows that it says to skip.")
        runs += self._runs(cell.text, waiting, worded)
        for at, follow_up in enumerate(waiting):
            before = plain(runs).rstrip()
            runs.append(Run("; " if at else "" if not before else " " if before[-1] in ".:!?" else ": "))
            runs += self._in_words(follow_up)
        return tidied(runs)

    def _report(self, follow_up: FollowUp) -> None:
        if follow_up.table not in self.export.included:
            title = self.export.title_of(follow_up.table)
            self.export.leave_out(self.entry, f"It rolls on {title}, which is named but not included.")
        elif not self._is_rolled(follow_up):
            which = "with a modifier, or for each of a quantity, " if self.rolls else ""
            self.export.leave_out(self.entry, f"Follow-up rolls {which}are written out, to be rolled by hand.")

    def _is_rolled(self, follow_up: FollowUp) -> bool:
        simple = not (follow_up.modifier or follow_up.plus or follow_up.times == EACH or _gate_of(follow_up.times)[0])
        return self.rolls and simple and follow_up.table in self.export.included

    def _in_words(self, follow_up: FollowUp) -> list[Run]:
        title = self.export.title_of(follow_up.table)
        if self._is_rolled(follow_up):
            return [Run(title, dice=True, call=follow_up)]
        linked = follow_up.table in self.export.included and not self.rolls
        added = " ".join(filter(None, (markup.signed(follow_up.modifier) * bool(follow_up.modifier), follow_up.plus)))
        return [
            Run(f"roll{_TIMES.get(follow_up.times, f' {follow_up.times} times')} on "),
            Run(title, call=follow_up if linked else None),
            Run(f", adding {added}" if added else ""),
        ]

    def _runs(self, text: str, waiting: list[FollowUp], worded: Sequence[FollowUp] = ()) -> Iterator[Run]:
        """Yield the runs of some markup.

        A link to a table that the cell rolls on stands for that follow-up, which is taken out of `waiting`.
        """
        for token in markup.tokens(text):
            if token.kind == "strong":
                yield from (replace(run, bold=True) for run in self._runs(token.text, waiting, worded))
            elif token.kind == "sign":
                yield Run(self.signs.get(token.target, ""))
            elif token.kind == "link" and (call := self._named(token.target, waiting, worded)):
                waiting.remove(call)
                linked = call if call.table in self.export.included else None
                yield Run(token.text, dice=self._is_rolled(call), call=linked)
            else:
                if token.kind == "link":
                    self.export._leave_to_toml(self.entry)
                yield Run(token.text, dice=token.kind == "quantity")

    def _named(self, target: str, waiting: list[FollowUp], worded: Sequence[FollowUp]) -> FollowUp | None:
        """Return the follow-up in `waiting` that a link to `target` stands for, or None if it needs more words.

        `worded` are the calls that the cell's own words make, which need no more.
        """
        found = next((follow_up for follow_up in waiting if follow_up.table == target), None)
        is_bare = found and found == FollowUp(target, in_place=found.in_place)
        return found if found and (is_bare or found in worded or self._is_rolled(found)) else None


def tidied(runs: Iterable[Run]) -> list[Run]:
    """Return the runs trimmed and on one line, with neighbours of the same style joined.

    They are joined so that a format's escapes see `[` and `[` side by side.
    """
    found: list[Run] = []
    filled = [run for run in runs if run.text]
    for _, group in groupby(filled, lambda run: id(run) if run.dice or run.call else run.bold):
        first, *rest = group
        found.append(replace(first, text=_UNPRINTABLE.sub(" ", plain([first, *rest]))))
    if found:
        found[0] = replace(found[0], text=found[0].text.lstrip())
        found[-1] = replace(found[-1], text=found[-1].text.rstrip())
    return [run for run in found if run.text]
