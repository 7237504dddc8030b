"""Spell cards. Each spell is drawn as one card of any length, which shell/cards.js then continues on further ones."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from urllib.parse import quote

from markupsafe import Markup

from tableside.content import spans
from tableside.content._edition import OWN_PACKS
from tableside.content.entries import Spell
from tableside.content.library import Library
from tableside.content.scaling import shown_at_level
from tableside.render.engine import render
from tableside.render.entries import kind_of, statistics, unplaced_marks
from tableside.rules._armour import scale_of
from tableside.rules.basics.levels import _lowest_level_for
from tableside.rules.in_force import RulesInForce

TOP_LEVEL = 20


def cards_address(ids: Sequence[str], level: int | None = None) -> str:
    return f"cards/#{','.join(map(quote, ids))}" + (f"&level={level}" if level else "")


def card_html(spell: Spell, level: int | None, library: Library, rules: RulesInForce) -> Markup:
    """Render a spell's card, with the tables that the spell shows.

    Its figures are those at the caster's `level`, or with no level those at each level up to `TOP_LEVEL`.
    """
    shown = [found for found in map(library.get, spell.shows) if found]
    # Notes that read alike are given once.
    notes = {
        (mark.kind, mark.printed, mark.source, mark.note): (mark, rules.own_figure(entry.id, mark.key))
        for entry in (spell, *shown)
        for mark in entry.marks
    }
    html = render(
        "cards/card.html",
        spell=spell,
        kind=kind_of(spell),
        game=library.pack_of(spell.id).name,
        scaled=_scaled(spell, level),
        shown=shown,
        notes=notes.values(),
        statistics=statistics,
        unplaced_marks=unplaced_marks,
    )
    return html if spell.pack in OWN_PACKS else scale_of(rules).text(html)


def _scaled(spell: Spell, level: int | None) -> dict[str, str]:
    """Return the figures that depend on the caster's level, as markup by label.

    With no level, each lists them all, as in `5–6: 1 missile; 7: 2 missiles`.
    """
    levels = [level] if level else range(min(_lowest_level_for(spell), TOP_LEVEL), TOP_LEVEL + 1)
    figures: dict[str, dict[int, list[str]]] = {}
    for each in levels if spell.scales else ():
        for scaled in shown_at_level(spell, each):
            figures.setdefault(scaled.label, {}).setdefault(each, []).append(scaled.text)
    if level:
        return {f"{label} at level {level}": "; ".join(texts[level]) for label, texts in figures.items()}
    # Our own spells state such a figure's rule under the same label, in far less room.
    stated = () if spell.pack in OWN_PACKS else (*spell.facts, *(label for _, label, _ in statistics(spell)))
    found = {}
    for label, texts in ((label, texts) for label, texts in figures.items() if label not in stated):
        alike = [(list(group), text) for text, group in groupby(levels, texts.get) if text]
        steps = (f"**{spans.label(run[0], run[-1])}:** {', '.join(text)}" for run, text in alike)
        found[f"{label}, at each level"] = "; ".join(steps)
    return found
