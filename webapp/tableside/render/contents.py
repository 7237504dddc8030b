"""The pages that list entries: a game's contents, the calculators, and all corrections."""

from __future__ import annotations

import re
from collections.abc import Iterable

from markupsafe import Markup

from tableside.content.describing import _CATEGORIES
from tableside.content.entries import CalculatorEntry, Entry, Item, Provenance, Spell
from tableside.content.library import MY, Library
from tableside.render.engine import render

_BY_KIND = {
    "table": "Tables",
    "spell": "Spells",
    "monster": "Monsters",
    "item": "Magic items",
    "rule": "Notes",
    "trick": "Tricks",
}
# A longer list is looked through by name, not read in order.
_SORTED_PAST = 20
OWN_PAGE = 300


def contents_html(pack_id: str, library: Library) -> Markup:
    return render("contents.html", pack=library.packs[pack_id], sections=sections_of(pack_id, library))


def sections_of(pack_id: str, library: Library) -> dict[str, dict[str, list[Entry]]]:
    """The outlines of a pack's entries, by section and then by heading."""
    order = library.packs[pack_id].sections or _BY_KIND.values()
    sections: dict[str, list[Entry]] = {section: [] for section in order}
    for entry in library._outlines(Entry, pack=pack_id):
        sections.setdefault(entry.section or _BY_KIND.get(entry.kind, "Other"), []).append(entry)
    return {section: _grouped(entries) for section, entries in sections.items() if entries}


def own_pages(library: Library) -> list[list[tuple[str, str, Entry]]]:
    """The user's entries in order, each with its section and heading, cut into pages."""
    listed = [
        (section, heading, entry)
        for section, groups in sections_of(MY.id, library).items()
        for heading, entries in groups.items()
        for entry in sorted(entries, key=lambda entry: entry.title.lower())
    ]
    return [listed[at : at + OWN_PAGE] for at in range(0, len(listed), OWN_PAGE)]


def regrouped(page: Iterable[tuple[str, str, Entry]]) -> dict[str, dict[str, list[Entry]]]:
    """Group one page of `own_pages` by section and heading, as `sections_of` does."""
    sections: dict[str, dict[str, list[Entry]]] = {}
    for section, heading, entry in page:
        sections.setdefault(section, {}).setdefault(heading, []).append(entry)
    return sections


def _grouped(entries: list[Entry]) -> dict[str, list[Entry]]:
    """Group entries by heading: spells by class and level, and items by category. The rest come first, under ""."""
    spells = [entry for entry in entries if isinstance(entry, Spell) and entry.caster and entry.level]
    items = [entry for entry in entries if isinstance(entry, Item)]
    listed = {entry.id for entry in (*spells, *items)}
    others = [entry for entry in entries if entry.id not in listed]
    groups = {"": _by_title(others) if len(others) > _SORTED_PAST else others} if others else {}
    for spell in sorted(spells, key=lambda spell: (spell.caster, spell.level)):
        groups.setdefault(f"{spell.caster.capitalize()}, level {spell.level}", []).append(spell)
    for category, (_, heading) in _CATEGORIES.items():
        if alike := [item for item in items if item.category == category]:
            groups[heading] = list(alike)
    return groups


def _by_title(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: re.sub("^(an?|the) ", "", entry.title.casefold()))


def calculators_by_game(library: Library) -> dict[str, dict[str, list[Entry]]]:
    """Return the calculators by pack id, and then by the section that their rule is in."""
    found = {
        pack.id: {section: list[CalculatorEntry]() for section in pack.sections} for pack in library.packs.values()
    }
    for each in library.all(CalculatorEntry):
        found[each.pack].setdefault(library.entry(each.rule).section, []).append(each)
    return {
        pack: {section: _by_title(entries) for section, entries in sections.items() if entries}
        for pack, sections in found.items()
        if any(sections.values())
    }


def departures(library: Library, kind: Provenance) -> dict[str, list[Entry]]:
    """The entries that have a mark of this kind, by game. A row that is also an entry is left to its table."""
    found: dict[str, list[Entry]] = {}
    for entry in library:
        if any(mark.kind is kind for mark in entry.marks) and not getattr(entry, "part_of", ""):
            found.setdefault(entry.pack, []).append(entry)
    return found
