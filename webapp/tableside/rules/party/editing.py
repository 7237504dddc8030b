"""Correcting a character by hand. The referee may break a rule here, and `warnings` then says so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tableside.content.library import Library
from tableside.dice import Roller
from tableside.rules.basics.levels import level_for_xp, xp_for_level
from tableside.rules.in_force import RuleError
from tableside.rules.odnd import races, thieves
from tableside.rules.odnd.abilities import spell_limits
from tableside.rules.odnd.armour import Armour
from tableside.rules.odnd.classes import Abilities, Ability, CharacterClass, check_level
from tableside.rules.odnd.hit_points import hit_point_dice
from tableside.rules.party import learning
from tableside.rules.party.advancement import carrying_hit_points, gain_level, top_level
from tableside.rules.party.character import MAX_XP, Character, ClassLevel, Party
from tableside.rules.working import Reason


def with_classes(character: Character, classes: Sequence[CharacterClass]) -> Character:
    """Return the character with these classes in place of their own.

    A class that stays keeps its progress, as a fallen paladin does. The new classes share the dropped ones' experience.

    Hit points stay, and the levels that gave them are not offered again: a class that takes the place of one other has
    its level and hit dice, and any other new class the level that its experience has earned.
    """
    had = {each.character_class.base: each for each in character.classes}
    new = [each for each in classes if each.base not in had]
    kept = {each.base for each in classes}
    dropped = [each for base, each in had.items() if base not in kept]
    loose = character.xp + sum(each.xp for each in dropped)
    rolls = max((each.hit_rolls for each in dropped), key=len, default=())

    def taken_up(each: CharacterClass) -> ClassLevel:
        if len(new) == len(dropped) == 1:
            return replace(dropped[0], character_class=each, xp=min(MAX_XP, loose))
        xp = min(MAX_XP, loose // len(new))
        level = min(level_for_xp(each, xp).value, top_level(character, each))
        return ClassLevel(each, level, xp, rolls[:level])

    held = (taken_up(each) if each in new else replace(had[each.base], character_class=each) for each in classes)
    return replace(character, classes=tuple(held), xp=0 if new else loose)


def with_level(character: Character, character_class: CharacterClass, level: int, *, dice: Roller) -> Character:
    """Set the level in one class. Hit dice are rolled or taken away to suit, unless hit points were only ever typed."""
    held = character.held(character_class)
    if check_level(level) == held.level:
        return character
    if held.hit_rolls and level > held.level:
        for _ in range(level - held.level):
            character = gain_level(character, character_class, dice=dice, override=True).value
        return character
    least = xp_for_level(character_class, level).value
    rolls = held.hit_rolls[: hit_point_dice(character_class, level).value.count]
    after = character.holding(
        ClassLevel(character_class, level, max(held.xp, least) if level > held.level else least, rolls)
    )
    return carrying_hit_points(character, after) if held.hit_rolls else after


def with_xp(character: Character, character_class: CharacterClass, xp: int) -> Character:
    """Set the experience in one class. The level stays as it is."""
    return character.holding(replace(character.held(character_class), xp=xp))


def with_xp_bonus(character: Character, percent: int | None) -> Character:
    """Set the experience bonus by hand, even to 0. None gives it back to the prime requisite."""
    return replace(character, xp_bonus=percent or 0, no_xp_bonus=percent == 0)


def with_score(character: Character, ability: Ability, score: int) -> Character:
    """Set one ability score.

    The first score given to a quick character leaves the others average. Constitution moves rolled hit points.
    """
    after = replace(character, abilities=(character.abilities or Abilities()).with_score(ability, score))
    return carrying_hit_points(character, after)


def with_full_hit_points(character: Character, hit_points: int) -> Character:
    """Set full hit points. Someone unhurt stays unhurt, and nobody is left above their full figure."""
    unhurt = character.hit_points >= character.max_hit_points
    return replace(
        character, max_hit_points=hit_points, hit_points=hit_points if unhurt else min(character.hit_points, hit_points)
    )


def healed(character: Character, points: int) -> Character:
    """Return the character healed by `points`, up to full hit points. Negative points wound."""
    return character.with_hit_points(
        min(character.hit_points + points, max(character.hit_points, character.max_hit_points))
    )


def hired(party: Party, retainer_id: str, employer_id: str) -> Party:
    """Return the party with a retainer's employer set. An empty `employer_id` leaves them with none."""
    retainer = party.character(retainer_id)
    if employer_id and not retainer.is_retainer:
        raise RuleError(f"Give {retainer.name} a morale rating first: that is what makes a retainer.")
    chain, above = [retainer_id], employer_id
    while above and above not in chain:
        chain.append(above)
        above = party.character(above).employer
    if above:
        raise RuleError(f"{retainer.name} cannot be employed by themselves, or by their own retainer.")
    return party.with_character(replace(retainer, employer=employer_id))


def warnings(character: Character, entries: Library | None = None) -> tuple[Reason, ...]:
    """Where the character departs from the book."""
    classes = [each.character_class for each in character.classes]
    found = list(races.objections(character.race, classes, character.abilities, character.alignment))
    for each in character.classes:
        if each.level > top_level(character, each.character_class):
            found += races.level_limit(character.race, each.character_class, character.abilities).reasons
    gear = character.gear
    if CharacterClass.THIEF in classes and (gear.shield or gear.armour in (Armour.CHAIN, Armour.PLATE)):
        found.append(thieves.LEATHER_ONLY)
    if classes == [CharacterClass.THIEF] and any(w.plus > 0 and not thieves.is_blade(w.name) for w in gear.weapons):
        found.append(thieves.MAGIC_BLADES_ONLY)
    if character.abilities and CharacterClass.MAGIC_USER in classes:
        limits = spell_limits(character.abilities.intelligence).value
        for level in range(1, limits.top_level + 1):
            if limits.most and learning.understood(character, level, entries) > limits.most:
                found.append(
                    Reason(f"The book may hold only {limits.most} spells of level {level}", "odnd/intelligence")
                )
    return tuple(found)
