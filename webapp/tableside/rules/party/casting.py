"""Memorising spells into slots, casting them, and resting. Each result's first reason says what happened."""

from __future__ import annotations

from collections import Counter

from tableside.content.entries import Spell
from tableside.content.library import Library, library
from tableside.rules.house.scribing import SCROLLS
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party.books import CASTERS, books_of, slots
from tableside.rules.party.character import Character, Memorised, _check_alive
from tableside.rules.party.learning import named, with_book
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

_RULE = "house/memorising"


def free_slots(character: Character, caster: CharacterClass, level: int, entries: Library | None = None) -> int:
    """How many slots of this spell level are empty. A slot whose spell was cast is not free until after a rest."""
    allowed, entries = slots(character, caster), entries or library()
    spells = (entries.get(each.spell) for each in character.spellbook.memorised)
    filled = sum(isinstance(each, Spell) and (each.caster, each.level) == (caster, level) for each in spells)
    return max(0, allowed[level - 1] - filled) if 1 <= level <= len(allowed) else 0


def memorise(character: Character, spell: Spell, entries: Library | None = None) -> Worked[Character]:
    """Put one of the character's spells in a free slot. The same spell may fill several slots."""
    if not any(spell.id in book.spells for book in books_of(character, entries)):
        raise RuleError(f"{character.name} cannot memorise {spell.title}: it is not among their spells.")
    if not free_slots(character, CharacterClass(spell.caster), spell.level or 0, entries):
        raise RuleError(f"{character.name} has no free slot of level {spell.level}. Give up a spell, or rest first.")
    memorised = (*character.spellbook.memorised, Memorised(spell.id))
    return Worked(with_book(character, memorised=memorised), (Reason(f"Memorises {named(spell)}", _RULE),))


def _instead_of_ready(character: Character, spell: Spell, *instead: Memorised) -> Character:
    memorised = character.spellbook.memorised
    if Memorised(spell.id) not in memorised:
        raise RuleError(f"{character.name} does not have {spell.title} memorised.")
    at = memorised.index(Memorised(spell.id))
    return with_book(character, memorised=(*memorised[:at], *instead, *memorised[at + 1 :]))


def cast(character: Character, spell: Spell, *, override: bool = False) -> Worked[Character]:
    """Mark a memorised spell as cast.

    Its slot stays taken until a rest. A spell that is not ready is refused. The dead need `override`.
    """
    after = _instead_of_ready(character, spell, Memorised(spell.id, cast=True))
    _check_alive(character, "cast", override=override)
    return Worked(after, (Reason(f"Casts {named(spell)}", _RULE),))


def give_up(character: Character, spell: Spell) -> Worked[Character]:
    """Free the slot of a spell that has not been cast."""
    return Worked(_instead_of_ready(character, spell), (Reason(f"Gives up {named(spell)}", _RULE),))


def rest(character: Character, entries: Library | None = None) -> Worked[Character]:
    """Memorise the same spells again, but for any that are no longer in the book or no longer have a slot."""
    entries = entries or library()
    open_to = {spell for book in books_of(character, entries) for spell in book.spells}
    room = Counter({(str(c), n): count for c in CASTERS for n, count in enumerate(slots(character, c), 1)})
    kept, regained = [], 0
    for each in character.spellbook.memorised:
        spell = entries.spell(each.spell) if each.spell in open_to else None
        if spell and room[slot := (spell.caster, spell.level or 0)] > 0:
            room[slot] -= 1
            kept.append(Memorised(each.spell))
            regained += each.cast
    text = f"Rests, and memorises {counted(regained, 'spell')} again"
    return Worked(with_book(character, memorised=tuple(kept)), (Reason(text, _RULE),))


def read_scroll(character: Character, spell: Spell, *, override: bool = False) -> Worked[Character]:
    """Use up one of the character's scrolls of this spell. The dead need `override`."""
    scrolls = list(character.spellbook.scrolls)
    if spell.id not in scrolls:
        raise RuleError(f"{character.name} has no scroll of {spell.title}.")
    _check_alive(character, "read a scroll", override=override)
    scrolls.remove(spell.id)
    return Worked(with_book(character, scrolls=tuple(scrolls)), (Reason(f"Reads a scroll of {named(spell)}", SCROLLS),))
