"""A whole entry as plain text, with its marks as lettered notes."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from tableside.commands.output import aligned
from tableside.content import markup
from tableside.content.chances import row_chances
from tableside.content.describing import SPELL_FIELDS, STATISTICS, _facts_with_specials, provenance_text, routine_text
from tableside.content.entries import CalculatorEntry, Entry, Mark, Monster, Spell
from tableside.content.library import Library
from tableside.content.scaling import at_level
from tableside.content.tables import EACH, Cell, FollowUp, Table
from tableside.rules.calculator import calculator_for

WIDTH = 100


def entry_text(entry: Entry, library: Library, level: int | None = None) -> str:
    """Return a whole entry as plain text. For a spell, `level` is the caster's."""
    return "\n\n".join(filter(None, _Page(entry, library, level).parts()))


class _Page:
    def __init__(self, entry: Entry, library: Library, level: int | None) -> None:
        self.entry, self.library, self.level = entry, library, level
        # Letters, because a number after a figure would read as part of it.
        self.signs = {mark.key: f"[{chr(ord('a') + at % 26) * (at // 26 + 1)}]" for at, mark in enumerate(entry.marks)}

    def parts(self) -> Iterator[str]:
        entry = self.entry
        place = (self.library.pack_of(entry.id).name, entry.kind, entry.number, entry.id)
        yield f"{entry.title}\n{' · '.join(filter(None, place))}"
        yield "\n".join(_wrapped(f"{label}: {value}", "  ") for label, value in self.facts() if value)
        if isinstance(entry, Table):
            yield self.grid(entry)
        for block in markup.blocks(entry.text):
            markers = [f"{n}. " if block.kind == "steps" else "- " for n in range(1, len(block.items) + 1)]
            if block.kind in ("steps", "bullets"):
                items = zip(markers, map(self.read, block.items), strict=True)
                yield "\n".join(_wrapped(marker + item, " " * len(marker)) for marker, item in items)
            else:
                yield _wrapped(self.read(block.items[0]), "")
        for switch in entry.switches:
            choices = " | ".join(f"{key} ({label})" for key, label in switch.choices.items())
            yield _wrapped(f"Switch {switch.id}, {switch.title}: {choices}. The first is the default.", "  ")
        yield "\n".join(_wrapped(f"{self.signs[mark.key]} {self.note(mark)}", "    ") for mark in entry.marks)
        yield "\n".join(_wrapped(f"{label}: {', '.join(ids)}", "  ") for label, ids in self.related() if ids)
        for shown in entry.shows:
            yield "\n\n".join(filter(None, _Page(self.library.entry(shown), self.library, None).parts()))

    def read(self, text: str) -> str:
        def piece(token: markup.Token) -> str:
            if token.kind == "sign":
                return self.signs.get(token.target, "")
            return self.read(token.text) if token.kind == "strong" else token.text

        return "".join(map(piece, markup.tokens(text)))

    def field(self, name: str, value: object) -> str:
        """A field's value with the signs of the marks that are on it. A missing one shows as such."""
        signs = "".join(self.signs[mark.key] for mark in self.entry.marks if name in mark.on)
        text = "" if value is None else self.read(str(value))
        return f"{text or 'not given'}{signs}" if signs else text

    def facts(self) -> Iterator[tuple[str, str]]:
        entry = self.entry
        if isinstance(entry, Spell):
            yield from ((label, self.field(name, getattr(entry, name))) for name, label in SPELL_FIELDS.items())
            yield from self.scales(entry)
        elif isinstance(entry, Monster):
            for name, label in STATISTICS.items():
                varies = any(getattr(routine, name) not in (None, "") for routine in entry.routines)
                value = getattr(entry, name)
                if varies:
                    value = "see below" if value in (None, "") else f"{value}, unless another is given below"
                yield label, self.field(name, value)
            yield from ((each.name or "Attacks", self.field("routines", routine_text(each))) for each in entry.routines)
            if "Special" not in entry.facts:
                yield "Special", self.field("specials", ", ".join(entry.specials))
        elif isinstance(entry, CalculatorEntry):
            keys = (f"{each.key}={_typed(each.default)}" for each in calculator_for(entry).parameters)
            yield "Command", " ".join(("tableside calc", entry.name, *keys))
        elif isinstance(entry, Table):
            yield "Roll", f"{entry.dice} for the row, and {entry.across} for the column" if entry.across else ""
            yield "Modifier", self.read(entry.modifier)
        yield from ((label, self.field(label, value)) for label, value in _facts_with_specials(entry).items())

    def scales(self, spell: Spell) -> Iterator[tuple[str, str]]:
        if self.level is not None:
            for each in at_level(spell, self.level):
                yield f"{each.label} at level {self.level}", self.read(each.text)
        elif spell.scales:
            labels = ", ".join(dict.fromkeys(scale.label for scale in spell.scales))
            yield "By caster level", f"{labels} (add --level N)"

    def grid(self, table: Table) -> str:
        columns = list(map(self.read, table.columns))
        rows = [[self.cell(cell) for cell in row.cells] for row in table.rows]
        for cells, row in zip(rows, table.rows, strict=True):
            cells[-1] += self.follow_ups(row.then)
        if not table.dice and not table.of_chances:
            return aligned([columns, *rows])
        heads = [[table.label(row)] for row in table.rows]
        chances = None if table.across else row_chances(table)
        for head, chance in zip(heads, chances or (), strict=False):
            head.append(f"{float(chance):.1%}")
        heading = [table.dice or "Chance", *(["Chance"] if chances else [])]
        return aligned([heading + columns, *(head + cells for head, cells in zip(heads, rows, strict=True))])

    def cell(self, cell: Cell) -> str:
        return (f"{cell.gate}: " if cell.gate else "") + self.read(cell.text) + self.follow_ups(cell.then)

    def follow_ups(self, follow_ups: tuple[FollowUp, ...]) -> str:
        def one(each: FollowUp) -> str:
            times = {"1": "", EACH: " for each"}.get(each.times, f" × {each.times}")
            added = (f" {markup.signed(each.modifier)}" if each.modifier else "") + (each.plus and f" + {each.plus}")
            return f" → {each.table}{added}{times}"

        return "".join(map(one, follow_ups))

    def note(self, mark: Mark) -> str:
        return f"{provenance_text(mark)} {self.read(mark.note)}".rstrip()

    def related(self) -> Iterator[tuple[str, list[str]]]:
        entry, everything = self.entry, list(self.library)
        yield "Also called", list(entry.aliases)
        yield "Part of", [entry.part_of] if isinstance(entry, Table) and entry.part_of else []
        yield "Changes", list(entry.changes)
        yield "Changed by", [other.id for other in everything if entry.id in other.changes]
        others = (other.id for other in everything if entry.id in other.differs)
        yield "In other games", list(dict.fromkeys((*entry.differs, *others)))
        yield "Calculators", [each.name for each in self.library.all(CalculatorEntry) if entry.id in each.see]
        yield "See", list(entry.see)


def _typed(default: object) -> str:
    text = "" if default is None else ("yes" if default else "no") if isinstance(default, bool) else str(default)
    return f'"{text}"' if " " in text else text


def _wrapped(text: str, indent: str) -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)
