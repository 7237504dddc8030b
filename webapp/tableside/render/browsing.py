"""The lists of the spell, monster, item and table browsers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from tableside.content import markup
from tableside.content._edition import OWN_PACKS
from tableside.content.entries import CalculatorEntry, Entry, Item, Monster, Spell
from tableside.content.library import Library
from tableside.content.scaling import shown_at_level
from tableside.content.sieve import Sieve
from tableside.content.tables import Table
from tableside.dice.phrases import find_phrases
from tableside.render.engine import render
from tableside.render.entries import entry_html, statistics, unplaced_marks
from tableside.render.text import SIGNS

_MATCHING_ROWS = 5


class Line(NamedTuple):
    """One row of a list. `passage` is plain text that shows why it is there. `picked` is None unless it has a box."""

    key: str
    entry: Entry
    heading: str
    summary: Markup
    printed: Markup
    passage: str = ""
    opened: bool = False
    picked: bool | None = None

    def with_armour(self, rewrite: Callable[[Any], Any]) -> Line:
        """Return the line with `rewrite` applied to the parts in which every armour class is known to descend.

        A referee's own words may be on either scale, so of their entries that is only a monster's summary.
        """
        if self.entry.pack in OWN_PACKS:
            return self._replace(summary=rewrite(self.summary)) if self.entry.kind == "monster" else self
        summary, printed, passage = map(rewrite, (self.summary, self.printed, self.passage))
        return self._replace(summary=summary, printed=printed, passage=passage)


class Casting(NamedTuple):
    """The caster's level, and how many of a spell they have memorised."""

    level: int
    ready: int = 0
    spent: int = 0


class Matches(NamedTuple):
    """The first matching rows of a table, each with its matching columns, and how many `more` there are."""

    rows: tuple[tuple[int, tuple[int, ...]], ...] = ()
    more: int = 0

    @classmethod
    def of(cls, table: Table, found: Sequence[int], sieve: Sieve) -> Matches:
        rows = tuple(
            (at, tuple(column for column, cell in enumerate(table.rows[at].cells) if sieve.finds(cell.plain)))
            for at in found[:_MATCHING_ROWS]
        )
        return cls(rows, len(found) - len(rows))


def list_html(lines: Sequence[Line], library: Library, **about: object) -> Markup:
    bodies = {line.key: _body(line.entry, library) for line in lines if line.opened}
    # The page leaves a row alone while its stamp holds, and so keeps what was rolled or typed in it.
    stamps = [hash((line.summary, line.printed, line.passage, bodies.get(line.key), line.picked)) for line in lines]
    return render("browse/list.html", lines=lines, bodies=bodies, stamps=stamps, **about)


def printed_html(entry: Entry, library: Library) -> Markup:
    """Draw what printing adds to a closed row: a spell's or an item's rules, and a note of what is left out."""
    figures = [(label, text, _signs(entry, name)) for name, label, text in statistics(entry)]
    figures += [(label, text, _signs(entry, label)) for label, text in entry.facts.items()]
    shown = [found.title for found in map(library.get, entry.shows) if found]
    return render("browse/printed.html", entry=entry, figures=figures, shown=shown, signs=_signs(entry, "text"))


def _body(entry: Entry, library: Library) -> Markup:
    """Draw an opened row: the whole entry, less the rolls that its summary already offers."""
    if isinstance(entry, Spell):
        entry = replace(entry, scales=())
    elif isinstance(entry, Monster):
        entry = replace(entry, routines=())
    shown = [replace(found, see=()) for found in map(library.get, entry.shows) if found]
    return render(
        "browse/body.html",
        entry=entry,
        whole=entry_html(entry, library, level=3),
        shown=[entry_html(each, library, level=4) for each in shown],
        calculators=[each for each in library.all(CalculatorEntry) if entry.id in each.see],
    )


def _signs(entry: Entry, *fields: str) -> str:
    """Return the provenance signs for these fields and facts, and for marks within their text."""
    within = {key for name in fields for key in markup.signs(entry.facts.get(name) or str(getattr(entry, name, "")))}
    marks = (mark for mark in entry.marks if mark.key in within or set(fields) & set(mark.on))
    return "".join(dict.fromkeys(SIGNS[mark.kind] for mark in marks))


def _whole_signs(entry: Entry) -> str:
    return "".join(dict.fromkeys(SIGNS[mark.kind] for mark in unplaced_marks(entry)))


def spell_summary(spell: Spell, library: Library, casting: Casting) -> Markup:
    scaled = shown_at_level(spell, casting.level) if spell.scales else []
    replaced = {each.label for each in scaled}
    reach = [(label, text, _signs(spell, name)) for name, label, text in statistics(spell) if label not in replaced]
    facts = [(label, text, _signs(spell, label)) for label, text in spell.facts.items() if label not in replaced]
    # Where a roll scales, its dice alone ("1d6 a level") would mislead.
    rolls = [] if any(each.roll for each in scaled) else _rolls({**spell.facts, "Duration": spell.duration})
    blocks = markup.blocks(spell.text)
    return render(
        "browse/spell.html",
        entry=spell,
        game=library.pack_of(spell.id).name,
        figures=[*reach, *(fact for fact in facts if fact[0] != "Reversed")],
        gist=markup.plain(blocks[0].items[0]) if blocks else "",
        gist_signs=_signs(spell, "text"),
        casting=casting,
        scaled=[(each, _signs(spell, "scales", each.label, each.label.lower())) for each in scaled],
        rolls=rolls,
    )


def _rolls(facts: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return the label and the dice of each fact that holds exactly one roll."""
    found = []
    for label, text in facts.items():
        plain = markup.plain(text)
        if len(phrases := find_phrases(plain)) == 1 and label != "Reversed":
            found.append((label, plain[slice(*phrases[0])]))
    return found


def monster_summary(monster: Monster, library: Library, first_routine: int) -> Markup:
    """Draw a monster's closed row. `first_routine` is the index that its first routine has in its entry."""
    short = {"hd": "HD", "ac": "AC", "move": "Move", "morale": "Morale"}
    figures = [(short[name], text, _signs(monster, name)) for name, _, text in statistics(monster) if name in short]
    if not monster.routines:
        figures += [(label, text, _signs(monster, label)) for label, text in monster.facts.items()]
    return render(
        "browse/monster.html",
        entry=monster,
        game=library.pack_of(monster.id).name,
        figures=figures,
        signs=_whole_signs(monster),
        first=first_routine,
    )


def item_summary(item: Item, library: Library) -> Markup:
    """Draw an item's closed row. If it shows a table to roll on, as a map does, that roll replaces its dice buttons."""
    tables = [each for each in map(library.get, item.shows) if isinstance(each, Table) and each.rollable]
    blocks = markup.blocks(item.text)
    return render(
        "browse/item.html",
        entry=item,
        figures=[(label, text, _signs(item, label)) for label, text in item.facts.items() if label != "Used by"],
        gist=markup.plain(blocks[0].items[0]) if blocks else "",
        signs=_whole_signs(item),
        tables=tables,
        rolls=[] if tables else _rolls(item.facts),
    )


def table_summary(table: Table, library: Library, matches: Matches) -> Markup:
    game = library.pack_of(table.id).name
    return render("browse/table.html", entry=table, game=game, signs=_whole_signs(table), matches=matches)
