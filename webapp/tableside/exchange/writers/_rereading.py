"""What our own import would make of a table's cells, so that an export can mark them or say what they lose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tableside.content import markup
from tableside.content.entries import Entry, Monster, Rule, Spell
from tableside.content.tables import Cell, Row, Table
from tableside.dice import parse
from tableside.exchange.drafts import Link, Part, Quantity, Report, words
from tableside.exchange.limits import ExchangeError
from tableside.exchange.linking import Linker, Target
from tableside.exchange.writers.runs import Export, Run, Runs, one_line, plain

_STAT_BLOCK = re.compile(r"\b(?:AC|HD):? ?[-−]?\d.{0,80}\b(?:AC|HD|hp):? ?[-−]?\d")
_MAY_ROLL = re.compile(r"d[\d%]|roll|see |go to ", re.IGNORECASE)


class Rereading:
    """Runs a table's exported cells through our import, to find what would come back differently.

    A format that `rolls` marks every quantity. One that is not `linked` only names the tables that a row calls.
    """

    def __init__(
        self, table: Table, export: Export, header: Sequence[Runs], *, rolls: bool = False, linked: bool = True
    ) -> None:
        self.table, self.export, self.rolls, self.linked = table, export, rolls, linked
        self.headings = ["" if table.across else plain(each) for each in header]
        target = Target(table.id, table.title, bool(table.dice) or table.of_chances)
        self.linker = Linker(export._names, target, "", Report())

    def checked(self, row: Row, cells: Sequence[Runs]) -> list[Runs]:
        """The row's cells, with their quantities marked where import would not find them by their words."""
        checked, calls = list(cells), Counter[tuple[str, str]]()
        for at, (runs, heading) in enumerate(zip(cells, self.headings, strict=False)):
            if not (any(run.call for run in runs) or _MAY_ROLL.search(plain(runs))):
                continue
            dice = [run.text for run in runs if run.dice and not run.call]
            again = self._read(runs, heading, marked=self.rolls)
            if dice and not self.rolls and list(markup.quantities(again.text)) != dice:
                checked[at] = [replace(run, _marked=run.dice and not run.call) for run in runs]
                again = self._read(runs, heading, marked=True)
            if len(list(markup.quantities(again.text))) > len(dice):
                self.export.leave_out(
                    self.table, "Imported again, it rolls some dice in its rows that it does not now."
                )
            calls.update((each.table, each.times) for each in again.then)
        ours = [each for each in row.follow_ups() if each.table in self.export.included]
        if any(each.modifier or each.plus for each in ours) or calls != Counter((e.table, e.times) for e in ours):
            self.export.leave_out(self.table, "Imported again, some of its follow-up rolls differ. TOML keeps them.")
        return checked

    def _read(self, runs: Runs, heading: str, *, marked: bool) -> Cell:
        try:
            return self.linker._cell(words(*(self._part(run, marked) for run in runs)), "", heading)
        except ExchangeError:  # too long to import
            return Cell("")

    def _part(self, run: Run, marked: bool) -> Part:
        if run.call and self.linked:
            title = self.export.title_of(run.call.table)
            return Link((run.call.table if run.dice else title,), run.text, times=run.call.times if run.dice else "1")
        return Quantity(run.text) if run.dice and marked and not run.call else run.text


def check_entry(entry: Entry, export: Export) -> None:
    """Say what import would not get back from an entry's page, which has only its words."""
    attacks = [attack for each in entry.routines for attack in each.attacks] if isinstance(entry, Monster) else []
    has_list = any(block.kind in ("bullets", "steps") for block in markup.blocks(entry.text))
    if _has_statistics(entry):
        if has_list or ":" in "".join(entry.facts.values()) or any(each.effect[:1].isdecimal() for each in attacks):
            export.leave_out(entry, "Imported again, its facts, attacks and lists may be arranged differently.")
    else:
        if not isinstance(entry, Table | Rule):
            export.leave_out(entry, "Imported again, it is not read as the same kind of entry.")
        elif entry.facts or (isinstance(entry, Table) and entry.modifier):
            export.leave_out(entry, "Imported again, its facts are part of its text.")
        if has_list and entry._is_own:
            export.leave_out(entry, "Imported again, a list in its text may be read as a table.")
    check_unprinted(entry, export)


def check_unprinted(entry: Entry, export: Export) -> None:
    """Say so if an entry has aliases, tags, scales or figures, which only TOML keeps.

    The figures of a user's own entry do not count, since import reads them again from the words that they came from.
    """
    has_more = (isinstance(entry, Monster) and entry.tags) or (isinstance(entry, Spell) and entry.scales)
    if has_more or entry.aliases or (entry.figures and not entry._is_own):
        export._leave_to_toml(entry)


def _has_statistics(entry: Entry) -> bool:
    """Whether an entry has enough statistics for import to recognise it as a monster or a spell."""
    if isinstance(entry, Monster):
        return bool(entry.hd) and (entry.ac is not None or bool(entry.routines))
    return isinstance(entry, Spell) and bool((entry.caster and entry.level) or (entry.range and entry.duration))


def check_shape(table: Table, grid: Sequence[Sequence[Runs]], export: Export) -> None:
    """Say so if import would take these cells for another kind of table."""
    check_lookalikes(table, export)
    title = one_line(table.title)
    is_simple = len(table.columns) == 1 and re.fullmatch(r"\d*d[\d%]+", table.dice)
    if is_simple and shares_out(table) and has_plain_title(table):
        return
    # Most tables are spared loading the readers.
    from tableside.exchange.fitting import fit
    from tableside.exchange.readers.sheets import Line, read_sheet

    try:
        lines = [Line("line 1", [words(plain(cell)) for cell in cells], not at) for at, cells in enumerate(grid)]
        drafts = read_sheet(lines, Report(), title=title)
        if len(drafts) == 1 and drafts[0].rolled:
            fit(drafts[0], Report())
    except ExchangeError as error:
        export.leave_out(table, f"It cannot be imported again: {error}")
        return
    if len(drafts) != 1:
        export.leave_out(table, f"Imported again, it is read as {len(drafts)} tables.")
        return
    (draft,) = drafts
    if draft.title != title:
        export.leave_out(table, "Imported again, its title is changed, or is kept as a note.")
    dice = [parse(each) for each in (draft.dice, draft.across) if each and draft.rolled]
    if dice != [parse(each) for each in (table.dice, table.across) if each]:
        rolled = f"is rolled with {' and '.join(map(str, dice))}" if dice else "has no dice"
        export.leave_out(table, f"Imported again, it {rolled}.")
    elif [(row.low, row.high, row.chance, [cell.plain for cell in row.cells]) for row in draft.rows] != [
        (row.low, row.high, row.chance, line.texts[-len(row.cells) :])
        for row, line in zip(table.rows, lines[1:], strict=True)
    ]:
        export.leave_out(table, "Imported again, some of its rows or columns are read differently.")


def check_lookalikes(table: Table, export: Export) -> None:
    """Say so if the title or a row reads as a stat block or a command, which import looks for before tables."""
    if "!import-table" in table.title:
        export.leave_out(table, "It may not be imported again, since its title reads as a command for Roll20.")
    if re.search(r"[\d:]", table.title):
        from tableside.exchange import _blocks

        if _blocks.find(table.title):
            export.leave_out(table, "Imported again, its title is changed, since it reads as a monster or a spell.")
    if any(_STAT_BLOCK.search(cell.text) for row in table.rows for cell in row.cells):
        export.leave_out(
            table, "Imported again, a stat block in a row is a monster, and may take in the cells near it."
        )


def has_plain_title(table: Table) -> bool:
    """Whether import is sure to read the table's title back unchanged."""
    return len(table.title) < 80 and not table.title.startswith("#") and not table.title.endswith(":")


def shares_out(table: Table) -> bool:
    """Whether a table's rows cover just the totals of its dice, in order and once each."""
    dice = parse(table.dice)
    adjoin = all(a.high is not None and a.high + 1 == b.low for a, b in pairwise(table.rows))
    return adjoin and (table.rows[0].low, table.rows[-1].high) == (dice.minimum, dice.maximum)
