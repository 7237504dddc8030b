"""Markdown for Obsidian's Dice Roller: a roller, a `dice:` header, a block id, and follow-ups that it rolls."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import lcm
from urllib.parse import quote

from tableside.content import spans
from tableside.content._own import own_slug
from tableside.content.entries import Entry
from tableside.content.tables import Table
from tableside.dice import DiceError, parse
from tableside.dice.odds import odds
from tableside.dice.tree import Chain, Number
from tableside.exchange.writers import rolling
from tableside.exchange.writers._notations import Tool, notation, translated
from tableside.exchange.writers._rereading import check_lookalikes, has_plain_title
from tableside.exchange.writers.documents import Grid, Page, Piece
from tableside.exchange.writers.markups import Markdown
from tableside.exchange.writers.runs import Export, Reading, Run, Runs

_MOST_LISTED = 36


class Obsidian(Markdown):
    def __init__(self, export: Export) -> None:
        super().__init__(export)
        self.blocks = {entry.id: own_slug(entry.id).replace("/", "-") for entry in export.entries}

    def write(self) -> str:
        return self.joined(piece for entry in self.export.entries for piece in self._pieces(entry))

    def _pieces(self, entry: Entry) -> Iterator[Piece]:
        page = Page(entry, self.export)
        if not isinstance(entry, Table) or not entry.dice:
            if isinstance(entry, Table):
                self.export.leave_out(entry, "Dice Roller cannot roll this kind of table, so it is a plain one.")
            return page.pieces()
        table = _from_zero(rolling.one_roll(entry, self.export), self.export)
        table = rolling._for_tool(table, Tool.OBSIDIAN, self.export)
        if table.several:
            self.export.leave_out(table, "Dice Roller gives one row a roll, where this table gives several.")
        check_lookalikes(table, self.export)
        if not has_plain_title(table):
            self.export.leave_out(table, "Imported again, its title may be changed.")
        reading = Reading(table, self.export, rolls=True, signs=page.signs)
        heading = reading.text(table.columns[0]) if len(table.columns) == 1 else [Run("Result")]
        cells = rolling._one_column(table, table.rows, reading, heading)
        rows: list[list[Runs]] = [
            [[Run(spans.label(row.low, row.high).replace("–", "-"))], cell]
            for row, cell in zip(table.rows, cells, strict=True)
        ]
        return page.pieces(Grid([[Run(f"dice: {table.dice}")], heading], rows, self.blocks[entry.id]))

    def piece(self, piece: Piece) -> str:
        if not isinstance(piece, Grid) or not piece.name:
            return super().piece(piece)
        # The plugin reads the header as it is written, so a `*` in the formula takes no escape.
        header = [piece.header[0][0].text.replace("|", ""), self.inline(piece.header[1])]
        grid = self.grid(header, [self.cells(row) for row in piece.rows])
        # Only inline code becomes a roller. Without the blank line, the plugin takes the block id for a row.
        return f"{self._roller(piece.name)}\n\n{grid}\n\n^{piece.name}"

    def _roller(self, block: str, times: str = "1") -> str:
        self.export._say(f"Its rollers need the Dice Roller plugin, and a note named “{self.export.stem}”.")
        return f"`dice: {'' if times == '1' else times}[[{self.export.stem}#^{block}]]`"

    def run(self, run: Run) -> str:
        called = self.export.included.get(run.call.table) if run.call else None
        if run.call and run.dice and isinstance(called, Table):
            if called.dice and (times := translated(run.call.times, Tool.OBSIDIAN, self.export)):
                return self._roller(self.blocks[called.id], times)
            self.export._say(f"The follow-up rolls on {called.title} are written out, to be rolled by hand.")
            return f"roll {self.escape(run.call.times)} times on " * (run.call.times != "1") + super().run(run)
        if run.dice and not run.call and (formula := _formula(run.text, self.export)):
            return f"`dice: {formula}`"
        return super().run(run)

    def _link(self, title: str, label: str) -> str:
        """Write a link to a heading, which Obsidian finds by its words and not by an anchor."""
        return f"[{label}](#{quote(title, safe='')})"


def _from_zero(table: Table, export: Export) -> Table:
    """Raise a table's dice and rows alike if any row is below zero, since Dice Roller reads no minus sign there."""
    if all((row.low or 0) >= 0 for row in table.rows) or not notation(table.dice, Tool.OBSIDIAN):
        return table
    dice = parse(table.dice)
    least = min(row.low or 0 for row in table.rows)
    if dice.minimum is not None:  # an open end was closed far below what the dice can give
        least = max(least, min(0, dice.minimum, *(row.high or 0 for row in table.rows)))
    shift = 1 - least
    rows = [replace(row, low=max(row.low or 0, least) + shift, high=(row.high or 0) + shift) for row in table.rows]
    export.leave_out(table, f"Dice Roller reads no row below zero, so the dice and the rows are raised by {shift}.")
    return replace(table, dice=_plus(dice.notation, shift), rows=tuple(rows))


def _plus(dice: str, more: int) -> str:
    """Add a number to dice, merging it with any number at their end: `1d4-3` plus 3 is `1d4`."""
    if (
        isinstance(tree := parse(dice).tree, Chain)
        and tree.rest[-1][0] in "+-"
        and isinstance(tree.rest[-1][1], Number)
    ):
        dice, more = str(tree._replace(rest=tree.rest[:-1])), more + int(f"{tree.rest[-1][0]}{tree.rest[-1][1]}")
    return f"{dice}{more:+}" if more else dice


def _formula(dice: str, export: Export) -> str:
    """Return a row's dice in Dice Roller's notation, or an empty string if it cannot roll them.

    It cannot round a division within a row, so a small one is written as a die with a list of faces and the same odds.
    """
    with suppress(DiceError):
        if "/" in dice and (least := parse(dice).minimum) is not None and least >= 0:
            chances = odds(dice).chances
            count = lcm(*(chance.denominator for chance in chances.values()))
            if 1 < count <= _MOST_LISTED:
                export._say(f"{dice} is a die with listed faces and the same odds. Imported again, it is not rolled.")
                return (
                    f"1d[{','.join(str(total) for total, each in chances.items() for _ in range(int(each * count)))}]"
                )
    return translated(dice, Tool.OBSIDIAN, export)
