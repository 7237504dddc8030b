"""Checks on effects whose fields are each valid: names that refer to nothing, and fields that need another field."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tableside.content import _effects as words
from tableside.content._effects import Effect, Saving
from tableside.content.entries import Entry, Monster, Spell
from tableside.content.library import Library
from tableside.content.texts import _SUMMONED


def effect_faults(entry: Entry, library: Library) -> Iterator[str]:
    """Yield a clause for each fault in the entry's effects. It names the effect by its number, as "effect 2"."""
    for number, effect in enumerate(entry.effects, 1):
        yield from (f"effect {number} {fault}" for fault in _faults(effect, entry, library))


def _faults(effect: Effect, entry: Entry, library: Library) -> Iterator[str]:
    routines = entry.routines if isinstance(entry, Monster) else ()
    if effect.on not in ("", *words.MOMENTS, *(blow.name for each in routines for blow in each.attacks)):
        yield f"waits for a hit with {effect.on!r}, and there is no attack of that name"
    if effect.routine and effect.routine not in (each.name for each in routines):
        yield f"belongs to {effect.routine!r}, and there is no size or kind of that name"
    if effect.spell and not (isinstance(spell := library.get(effect.spell), Spell) and spell.id != entry.id):
        yield f"works as {effect.spell!r}, which is no other spell's id"
    for summoned in _SUMMONED.findall(effect.summons):
        if summoned not in library:
            yield f"summons {summoned}, which is not there"
    if effect.save != Saving() and not effect.save.against:
        yield "does not say what its save is against"
    if effect.save.passed == words.HALF and not effect.damage:
        yield "allows a save for half, and has no damage"
    if effect.versus and not effect.modifiers.given:
        yield "says whom its modifiers count against, and has none"
    if effect.on == words.ALWAYS and not (effect.changes_rolls or effect.type or effect.note):
        yield "works all the time, and has no modifier or defence"
    if effect.on == words.ALWAYS and not all(re.fullmatch(r"[+-]?\d+", e) for e in effect.modifiers.given.values()):
        yield "works all the time, so its modifiers must be plain numbers"
