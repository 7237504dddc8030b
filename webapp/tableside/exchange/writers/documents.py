"""An entry laid out as a page of headings, paragraphs, lists and grids, which each markup then writes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from tableside.content import markup, spans
from tableside.content._effect_words import entry_in_words
from tableside.content.describing import SPELL_FIELDS, STATISTICS, _facts_with_specials, provenance_text, routine_text
from tableside.content.entries import ContentError, Entry, Monster, Spell
from tableside.content.scaling import at_level
from tableside.content.tables import Table
from tableside.dice import parse
from tableside.exchange._bare_text import FOOTNOTE_LETTERS
from tableside.exchange.writers import _licences
from tableside.exchange.writers._rereading import Rereading, check_entry, check_shape
from tableside.exchange.writers.runs import Export, Reading, Run, Runs, one_line, tidied

_TOP_LEVEL = 20


@dataclass(frozen=True)
class Heading:
    """A heading. `anchor` is set on an entry's title, and empty on a heading within the entry."""

    text: str
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    runs: Runs


@dataclass(frozen=True)
class Items:
    """A bulleted or numbered list. `below` holds the bullets that are nested under an item, by its index."""

    items: list[Runs]
    numbered: bool = False
    below: Mapping[int, list[Runs]] = field(default_factory=dict)


@dataclass(frozen=True)
class Grid:
    header: list[Runs]
    rows: list[list[Runs]]
    name: str = ""


Piece = Heading | Paragraph | Items | Grid


def grid_of(table: Table, reading: Reading, *, as_printed: bool = True, _linked: bool = True) -> Grid:
    """Lay out a table as a grid, with its column of rolls.

    `as_printed` writes a hundred as 00. `_linked` is false for a format with no links, such as CSV.
    """
    header: list[Runs] = [reading.text(column) for column in table.columns]
    rereading = Rereading(table, reading.export, header, linked=_linked)
    rows = [rereading.checked(row, reading.cells(row)) for row in table.rows]
    if table.dice or table.of_chances:
        # Over a column of rolls, `2-12` would be taken for one of them.
        dice = [str(parse(each)) if parse(each).reinterpreted else each for each in (table.dice, table.across) if each]
        corner = f"{dice[0]} down, {dice[1]} across" if table.across else dice[0] if dice else "Chance each"
        header.insert(0, [Run(one_line(corner))])
        as_printed = as_printed and all((row.low or 0) > 0 for row in table.rows)
        for cells, row in zip(rows, table.rows, strict=True):
            label = table.label(row) if as_printed or not table.dice else spans.label(row.low, row.high)
            cells.insert(0, [Run(label or "100%")])
    if table.says or table.sums or any(row.says for row in table.rows):
        reading.export.leave_out(table, "The wording that Tableside gives a rolled result is left out.")
    if table.several and _linked:
        reading.export.leave_out(table, "Imported again, a roll gives only the first row that covers it.")
    check_shape(table, [header, *rows], reading.export)
    return Grid(header, rows)


class Page:
    def __init__(self, entry: Entry, export: Export) -> None:
        self.entry, self.export = entry, export
        self.signs = {mark.key: FOOTNOTE_LETTERS[at % 25] * (at // 25 + 1) for at, mark in enumerate(entry.marks)}
        self.reading = Reading(entry, export, signs=self.signs)

    def pieces(self, grid: Grid | None = None) -> Iterator[Piece]:
        """Yield the pieces of the entry's page, in order. If `grid` is given, it replaces a table's usual grid."""
        entry = self.entry
        yield Heading(one_line(entry.title), anchor(entry.title))
        if facts := self.facts():
            yield Items(facts)
        if isinstance(entry, Table):
            yield grid or grid_of(entry, self.reading)
        yield from self.body()
        if isinstance(entry, Spell) and entry.scales:
            yield self._by_level(entry)
        yield from map(Paragraph, self.footnotes())

    def body(self) -> Iterator[Heading | Paragraph | Items]:
        for block in markup.blocks(self.entry.text):
            items: list[Runs] = [self.reading.text(item) for item in block.items]
            if block.kind == "heading":
                yield Heading(one_line(markup.plain(block.items[0])))
            else:
                yield Paragraph(items[0]) if block.kind == "paragraph" else Items(items, block.kind == "steps")

    def facts(self) -> list[Runs]:
        found: list[Runs] = []
        for label, name, value in self._facts():
            signs = "".join(self.signs[mark.key] for mark in self.entry.marks if name in mark.on)
            runs = self.reading.text("" if value is None else str(value))
            if runs or signs:
                found.append(tidied([Run(f"{label}:", bold=True), Run(" "), *(runs or [Run("not given")]), Run(signs)]))
        return found

    def _facts(self) -> Iterator[tuple[str, str, object]]:
        entry = self.entry
        if isinstance(entry, Spell):
            yield from ((label, name, getattr(entry, name)) for name, label in SPELL_FIELDS.items())
        elif isinstance(entry, Monster):
            for name, label in STATISTICS.items():
                if getattr(entry, name) not in (None, "") or not any(getattr(each, name) for each in entry.routines):
                    yield label, name, getattr(entry, name)
            yield from ((each.name or "Attacks", "routines", routine_text(each)) for each in entry.routines)
            if "Special" not in entry.facts:
                yield "Special", "specials", ", ".join(entry.specials)
        elif isinstance(entry, Table):
            yield "Modifier", "modifier", entry.modifier
            yield "Overlaps", "several", "a roll gives every row that covers it" * entry.several
        yield from ((label, label, value) for label, value in _facts_with_specials(entry).items())

    def _by_level(self, spell: Spell) -> Grid:
        labels = list(dict.fromkeys(scale.label for scale in spell.scales))

        def figures(level: int) -> list[str]:
            try:
                scaled = at_level(spell, level)
            except ContentError as error:
                self.export.leave_out(spell, f"Some of its figures are left out. {error}")
                scaled = []
            return ["; ".join(each.text for each in scaled if each.label == label) for label in labels]

        rows: list[list[Runs]] = []
        for cells, group in groupby(range(1, _TOP_LEVEL + 1), figures):
            levels = list(group)
            rows.append([[Run(spans.label(levels[0], levels[-1]))], *map(self.reading.text, cells)])
        self.export.leave_out(spell, f"The figures for casters above level {_TOP_LEVEL} are left out.")
        return Grid([tidied([Run(label)]) for label in ("Caster level", *labels)], rows)

    def footnotes(self) -> Iterator[Runs]:
        """Yield the footnotes: what is not as printed, the game that the entry is from, and its figures' licences."""
        for mark in self.entry.marks:
            yield tidied([Run(f"{self.signs[mark.key]} {provenance_text(mark)} "), *self.reading.text(mark.note)])
        if self.entry.switches:
            self.export.leave_out(self.entry, "Its optional-rule switches are left out.")
        if entry_in_words(self.entry, self.export.library):
            self.export.leave_out(self.entry, "Its effects and defences for the fight tracker are left out.")
        if self.entry.id in self.export.included:
            check_entry(self.entry, self.export)
        if not self.entry._is_own and (pack := self.export.library.packs.get(self.entry.pack)):
            yield [Run(f"From {pack.title}, as given in Tableside.")]
        if licensed := _licences.notice([self.entry], self.export):
            yield licensed


def anchor(title: str) -> str:
    """A heading's name in a link, as GitHub and most Markdown tools make it."""
    kept = (letter for letter in one_line(title).lower() if letter.isalnum() or letter in " -_")
    return "".join(kept).replace(" ", "-") or "entry"
