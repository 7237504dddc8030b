"""How a magic-user fills a spellbook, by the house rules. Each result's first reason says what happened."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from typing import Any

from tableside.content import markup
from tableside.content.entries import Spell
from tableside.content.library import Library, library
from tableside.dice import Roller
from tableside.rules.house import scribing
from tableside.rules.house.scribing import COPYING, SCROLLS
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.abilities import SpellLimits, spell_limits
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party.advancement import award_xp
from tableside.rules.party.books import slots, spell_list
from tableside.rules.party.character import MAX_ITEMS, Character, check_range
from tableside.rules.party.equipment import paying
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

MAGIC_USER = CharacterClass.MAGIC_USER
_RULE = "house/learning-spells"


class Standing(StrEnum):
    """Where a magic-user stands with one spell."""

    KNOWN = "in the book"
    TO_COPY = "understood, and not yet copied"
    OPEN = "open to a roll"
    FAILED = "not understood, and must wait until the next level"
    FULL = "past the most for its level"
    TOO_HIGH = "beyond this Intelligence"


def with_book(character: Character, **changes: Any) -> Character:
    return replace(character, spellbook=replace(character.spellbook, **changes))


def named(spell: Spell) -> str:
    """A link to the spell, as markup."""
    return markup.link(spell.id, spell.title)


def limits_of(character: Character) -> Worked[SpellLimits]:
    """The limits that Intelligence puts on learning spells. Refused for all but a magic-user with known scores."""
    if not character.level_in(MAGIC_USER):
        raise RuleError(f"{character.name} is no magic-user, and keeps no spellbook.")
    if character.abilities is None:
        raise RuleError(
            f"The roll to know a spell needs {character.name}'s Intelligence. Enter it, or write the spell in."
        )
    return spell_limits(character.abilities.intelligence)


def of_level(level: int, entries: Library | None = None) -> list[Spell]:
    """The magic-user's list for one spell level."""
    return [each for each in spell_list(MAGIC_USER, entries) if each.level == level]


def understood(character: Character, level: int, entries: Library | None = None) -> int:
    """How many spells of a level count towards the maximum: those in the book, and those waiting to be copied."""
    book, entries = character.spellbook, entries or library()
    spells = map(entries.get, (*book.known, *book.to_copy))
    return sum(isinstance(each, Spell) and each.level == level for each in spells)


def standing(character: Character, spell: Spell, entries: Library | None = None) -> Standing:
    """Whether the magic-user knows a spell, may roll for it, or is barred from it. Only `OPEN` allows a roll."""
    book, level = character.spellbook, spell.level or 0
    if spell.id in book.known:
        return Standing.KNOWN
    if spell.id in book.to_copy:
        return Standing.TO_COPY
    if character.abilities:
        limits = spell_limits(character.abilities.intelligence).value
        if level > limits.top_level:
            return Standing.TOO_HIGH
        if limits.most is not None and understood(character, level, entries) >= limits.most:
            return Standing.FULL
    return Standing.FAILED if book.failed.get(spell.id, 0) >= character.level_in(MAGIC_USER) else Standing.OPEN


def owed(character: Character, level: int, entries: Library | None = None) -> int:
    """How many spells a magic-user is short of the minimum, at a spell level that they can cast.

    These need no copying.
    """
    if character.abilities is None or not 1 <= level <= len(slots(character, MAGIC_USER)):
        return 0
    least = min(limits_of(character).value.least, len(of_level(level, entries)))
    return max(0, least - understood(character, level, entries))


def _magic_users(spell: Spell) -> int:
    if spell.caster != MAGIC_USER or not spell.level:
        raise RuleError(f"{spell.title} is not a magic-user's spell with a level, so it cannot go in a spellbook.")
    return spell.level


def _try(character: Character, spell: Spell, *, free: bool, dice: Roller) -> Character:
    book = character.spellbook
    if not dice.roll(f"d%<={limits_of(character).value.chance} # {spell.title[:100]}").passed:
        return with_book(character, failed={**book.failed, spell.id: character.level_in(MAGIC_USER)})
    if free:
        return write_in(character, spell).value
    failed = {each: level for each, level in book.failed.items() if each != spell.id}
    return with_book(character, to_copy=(*book.to_copy, spell.id), failed=failed)


def roll_to_know(
    character: Character, spell: Spell, *, dice: Roller, entries: Library | None = None
) -> Worked[Character]:
    """Roll for whether a magic-user understands a spell.

    While the book is short of the minimum for that level, a success goes straight in. After that it must be copied.
    """
    limits, level = limits_of(character), _magic_users(spell)
    if (before := standing(character, spell, entries)) is not Standing.OPEN:
        raise RuleError(f"{character.name} cannot roll for {spell.title}: it is {before}.")
    after = _try(character, spell, free=owed(character, level, entries) > 0, dice=dice)
    return Worked(after, (Reason(f"{named(spell)} is {standing(after, spell, entries)}", _RULE), *limits.reasons))


def roll_down_list(
    character: Character, level: int, *, dice: Roller, entries: Library | None = None
) -> Worked[Character]:
    """Roll for each spell of a level until the minimum number are known, starting again if the list runs out."""
    limits, spells = limits_of(character), of_level(level, entries)
    if not owed(character, level, entries):
        raise RuleError(f"{character.name} is owed no spells of level {level}. Any more must be found and copied.")
    before = character.spellbook.known
    untried = [each for each in spells if standing(character, each, entries) is Standing.OPEN]
    while owed(character, level, entries):
        untried = untried or [each for each in spells if standing(character, each, entries) is Standing.FAILED]
        character = _try(character, untried.pop(0), free=True, dice=dice)
    learnt = ", ".join(named(each) for each in spells if each.id in character.spellbook.known and each.id not in before)
    return Worked(character, (Reason(f"Learns {learnt}", _RULE), *limits.reasons))


def write_in(character: Character, spell: Spell) -> Worked[Character]:
    """The referee puts a spell in the book, with no roll, cost or limit."""
    _magic_users(spell)
    book = strike_out(character, spell.id).spellbook
    return Worked(
        with_book(character, known=(*book.known, spell.id), to_copy=book.to_copy, failed=book.failed),
        (Reason(f"{named(spell)} is in the book", _RULE),),
    )


def strike_out(character: Character, spell_id: str) -> Character:
    """Take a spell out of the book, and forget any roll for it. What is memorised stays until the next rest."""
    book = character.spellbook
    return with_book(
        character,
        known=tuple(each for each in book.known if each != spell_id),
        to_copy=tuple(each for each in book.to_copy if each != spell_id),
        failed={each: level for each, level in book.failed.items() if each != spell_id},
    )


def copy_spell(character: Character, spell: Spell, *, dice: Roller) -> Worked[Character]:
    """Write an understood spell into the book, buying a pot of ink if the last is dry."""
    if spell.id not in character.spellbook.to_copy:
        raise RuleError(f"{character.name} must pass the roll to know {spell.title} before copying it.")
    rule, hours, ink = library().entry(COPYING), scribing.copying_hours(_magic_users(spell)), character.spellbook.ink
    bought = ""
    if ink <= 0:
        price = dice.roll(f"{rule.phrase('ink_cost')} # Price of ink").total
        character, bought = paying(character, price, "A pot of ink"), f", with a new pot of ink for {price} gp"
        ink = dice.roll(f"{rule.phrase('ink_spells')} # Spells in the pot").total
    done = Reason(f"Copies {named(spell)} in {counted(hours.value, 'hour')}{bought}", COPYING)
    left = Reason(f"Ink is left for {counted(ink - 1, 'spell')}", COPYING)
    return Worked(with_book(write_in(character, spell).value, ink=ink - 1), (done, *hours.reasons, left))


def make_scroll(character: Character, spell: Spell) -> Worked[Character]:
    """Make a scroll of a spell in the book. The magic-user pays its cost in gold, and earns that as experience."""
    if spell.id not in character.spellbook.known:
        raise RuleError(f"{character.name} can make a scroll only of a spell in the book, and {spell.title} is not.")
    check_range("The number of scrolls", len(character.spellbook.scrolls) + 1, 0, MAX_ITEMS)
    cost = scribing.scroll_cost(_magic_users(spell))
    earned = award_xp(paying(character, cost.value.gold, f"A scroll of {spell.title}"), cost.value.xp)
    text = f"Makes a scroll of {named(spell)} in {counted(cost.value.weeks, 'week')}, for {cost.value.gold:,} gp"
    after = with_book(earned.value, scrolls=(*character.spellbook.scrolls, spell.id))
    return Worked(after, (Reason(text, SCROLLS), *cost.reasons, *earned.reasons))
