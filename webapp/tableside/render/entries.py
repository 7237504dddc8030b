"""An entry as HTML: the same on its page, on the referee's screen and in an embed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from tableside.campaign.settings import _first_rules
from tableside.content import markup
from tableside.content._edition import OWN_PACKS
from tableside.content._effect_words import entry_in_words
from tableside.content.describing import _CATEGORIES, SPELL_FIELDS, STATISTICS, _facts_with_group
from tableside.content.entries import CalculatorEntry, Entry, Item, Mark, Monster, Spell
from tableside.content.library import Library
from tableside.content.scaling import shown_at_level
from tableside.content.tables import Table
from tableside.content.texts import _signs
from tableside.dice.roll import minus
from tableside.render import _armour
from tableside.render.engine import render
from tableside.render.relations import Incoming
from tableside.render.tables import table_html
from tableside.rules._armour import scale_of
from tableside.rules._table_shapes import can_be_replaced

_FIELDS = {"spell": {name: SPELL_FIELDS[name] for name in ("range", "duration")}, "monster": STATISTICS}
# The keys of released `missing` marks that their entries no longer have. A referee may have a figure stored under each.
_ONCE_MISSING = {
    **{f"odnd/{metal}-dragon": "statistics" for metal in ("brass", "copper", "bronze", "silver")},
    **{f"odnd/monster-summoning-{numeral}": "list" for numeral in ("i", "ii", "iii", "iv", "v", "vi")},
    "odnd/limited-wish": "wishes",
    "odnd/wish": "ring",
    "odnd/wisdom": "bonus",
    "becmi/retainer-morale": "charisma",
}


def entry_html(
    entry: Entry,
    library: Library,
    *,
    incoming: Incoming | None = None,
    level: int = 1,
    kept: Mapping[str, str] | None = None,
    note: Markup | None = None,
) -> Markup:
    """Render an entry, with its calculators and its links to related entries.

    `level` is that of its heading: 1 on its own page, and more where it stands within another. A card on the screen
    keeps what is typed on it, and `kept` has that by field. A `note` stands above a table's rows.
    """
    from tableside.render.calculators import calculator_html

    incoming = incoming or Incoming()
    own_form = calculator_html(entry, library, kept=kept) if isinstance(entry, CalculatorEntry) else None
    page = library._pages.get(entry.id)
    shown = [found for found in map(library.get, entry.shows if level == 1 and not page else ()) if found]
    varying = _varying(entry)
    if kept is None and can_be_replaced(entry):
        note = render("versions/slot.html", entry=entry)
    html = render(
        "entry/entry.html",
        armour=_armour,
        facts=_facts_with_group(entry),
        entry=entry,
        level=level,
        pack=library.packs.get(entry.pack),
        kind=kind_of(entry),
        statistics=[(name, label, "by kind" if name in varying else text) for name, label, text in statistics(entry)],
        varying=varying,
        applied=entry_in_words(entry, library),
        whole_marks=unplaced_marks(entry),
        version=note or "",
        grid=table_html(entry) if isinstance(entry, Table) else None,
        caster_level=_opening_level(entry, kept or {}) if isinstance(entry, Spell) and entry.scales else None,
        kept=kept,
        scales_html=scales_html,
        own_form=own_form,
        page=page,
        table_html=table_html,
        group_figure=partial(_group_figure, entry),
        once_missing=_ONCE_MISSING.get(entry.id),
        designed=_designed(entry),
        calculators=[(each, calculator_html(each, library, entry.id)) for each in incoming.calculators],
        shown=[entry_html(replace(each, see=()), library, level=level + 1) for each in shown],
        changed_by=[library.entry(each) for each in dict.fromkeys(incoming.changed_by)],
        related=_related(entry, library, incoming),
        library=library,
    )
    return html if entry.pack in OWN_PACKS else _armour.all_marked(html)


def _group_figure(entry: Entry, mark: Mark) -> str:
    """The edition's figure for a `missing` mark, as it would be typed."""
    rules = _first_rules()
    figure = rules.own_figure(entry.id, mark.key) or ""
    return scale_of(rules).text(figure) if isinstance(entry, Monster) else figure


def _designed(entry: Entry) -> Markup | None:
    """The stat block of a monster made in the designer, which stands in for its facts and text."""
    if not entry.designed:
        return None
    from tableside.render.stat_blocks import entry_block_html

    return entry_block_html(entry)


def kind_of(entry: Entry) -> str:
    """What an entry is, in a few words: "Magic-user spell, level 2"."""
    if isinstance(entry, Spell):
        return f"{entry.caster} spell".strip().capitalize() + ("" if entry.level is None else f", level {entry.level}")
    if isinstance(entry, Item):
        return _CATEGORIES[entry.category][0].capitalize() + ", cursed" * entry.cursed
    if entry.kind == "rule" and entry.pack in OWN_PACKS:
        return "House rule" if entry.changes else "Note"
    return entry.kind.capitalize()


def statistics(entry: Entry) -> list[tuple[str, str, str]]:
    """Return a spell's or a monster's fixed figures, each as field name, label and markup.

    An absent figure is included only if it has a mark.
    """
    marked = {name for mark in entry.marks for name in mark.on}
    found = []
    for name, label in _FIELDS.get(entry.kind, {}).items():
        value = getattr(entry, name)
        if value not in (None, "") or name in marked:
            found.append((name, label, "not given" if value in (None, "") else minus(value)))
    return found


def _varying(entry: Entry) -> set[str]:
    """The statistics in which a monster's sizes or colours differ, so that no one figure speaks for it."""
    if not isinstance(entry, Monster):
        return set()

    def figures(name: str) -> set[object]:
        return {getattr(entry if getattr(each, name) in (None, "") else each, name) for each in entry.routines}

    return {name for name in _FIELDS["monster"] if len(figures(name)) > 1}


def at_a_glance(entry: Entry) -> str:
    """Return an entry's main figures as one line of plain text, which may spare a reader from opening its page."""
    if _varying(entry):
        return ""
    if isinstance(entry, Spell):
        figures = {"Range": entry.range, "Lasts": entry.duration}
    elif isinstance(entry, Monster):
        figures = {"HD": entry.hd, "AC": "" if entry.ac is None else minus(entry.ac), "Move": entry.move}
    elif isinstance(entry, Item):
        figures = {f"{label}:": text for label, text in list(entry.facts.items())[:2] if label != "Used by"}
    else:
        return ""
    return " · ".join(f"{label} {markup.plain(value)}" for label, value in figures.items() if value)


def _opening_level(spell: Spell, kept: Mapping[str, str]) -> int:
    """The caster's level that was kept, or else the lowest that can cast the spell."""
    from tableside.rules.basics.levels import _lowest_level_for

    return int(kept.get("level") or _lowest_level_for(spell))


def scales_html(spell: Spell, level: int) -> Markup:
    """A spell's figures at a caster level."""
    return render("entry/scales.html", spell=spell, level=level, scaled=shown_at_level(spell, level))


def unplaced_marks(entry: Entry) -> list[Mark]:
    """Return the marks whose signs have no place in the entry's text, facts or figures."""
    placed = _signs(entry) if entry.marks else set()
    seen = {*entry.facts, *_FIELDS.get(entry.kind, {}), "routines"}
    return [mark for mark in entry.marks if mark.key not in placed and not seen.intersection(mark.on)]


def _related(entry: Entry, library: Library, incoming: Incoming) -> dict[str, list[Entry]]:
    part_of = [entry.part_of] if isinstance(entry, Table) and entry.part_of else []
    groups = {
        "Changes": entry.changes,
        "In other games": (*entry.differs, *incoming.differs),
        "See also": (*part_of, *incoming.shown_in, *entry.see),
    }
    listed, found = {entry.id, *entry.shows, *incoming.changed_by}, {}
    for heading, ids in groups.items():
        if entries := [other for each in dict.fromkeys(ids) if each not in listed and (other := library.get(each))]:
            found[heading] = entries
            listed.update(ids)
    return found
