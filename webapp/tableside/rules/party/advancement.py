"""Experience and levels. An award only flags a level: gaining it is a step of its own, since it rolls a hit die."""

from __future__ import annotations

from dataclasses import replace

from tableside.content import markup
from tableside.dice import Roller
from tableside.rules.basics._prime_requisite import prime_requisite, xp_change
from tableside.rules.basics.levels import level_for_xp, xp_for_level
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.odnd.classes import MAX_LEVEL, CharacterClass, Race
from tableside.rules.odnd.experience import share_xp, xp_earned
from tableside.rules.odnd.hit_points import hit_point_dice
from tableside.rules.odnd.races import level_limit
from tableside.rules.party.character import MAX_XP, Character, ClassLevel, Party, _check_alive, check_range
from tableside.rules.party.treasure import pay_out
from tableside.rules.working import Reason, Worked


def total_xp(character: Character) -> int:
    """The character's experience in all their classes, plus any that no class holds."""
    return character.xp + sum(each.xp for each in character.classes)


def _xp_bonus(character: Character, character_class: CharacterClass | None) -> Worked[int]:
    """The percentage added to one class's experience: the referee's own, or else its prime requisite's."""
    if (entered := character.entered_xp_bonus) is not None:
        found = Worked(entered, (Reason(f"Experience bonus {markup.signed(entered)}%, as entered"),))
    elif character_class and character.abilities:
        ability = prime_requisite(character_class)
        found = xp_change(character.abilities[ability], ability.label)
    else:
        return Worked(0)
    if found.value > 0 and character.race is Race.DWARF and len(character.classes) > 1:
        return Worked(0, (Reason("A dwarf fighter/thief gets no bonus", "odnd/multi-class"),))
    return found if found.value or entered is not None else Worked(0)


def _earned(character: Character, character_class: CharacterClass | None, share: int) -> Worked[int]:
    """What one class gains from a share: its part, after its bonus and a retainer's cut."""
    bonus, classes = _xp_bonus(character, character_class), len(character.classes)
    earned = xp_earned(share, bonus_percent=bonus.value, retainer=character.is_retainer)
    if character_class is None or classes == 1:
        return Worked(earned.value, (*bonus.reasons, *earned.reasons))
    part = earned.value // classes
    split = Reason(f"{earned.value:,} ÷ {classes} classes: {part:,} as a {character_class}", "odnd/multi-class")
    return Worked(part, (*bonus.reasons, *earned.reasons, split))


def award_xp(character: Character, share: int) -> Worked[Character]:
    """Give a character their share, as `odnd.experience.share_xp` works it out.

    This adds their bonus, makes a retainer's cut and splits it among their classes, so the caller does none of those.
    """
    check_range("An award of experience", share, 0, MAX_XP)
    if not character.classes:
        earned = _earned(character, None, share)
        return Worked(replace(character, xp=min(MAX_XP, character.xp + earned.value)), earned.reasons)
    reasons: list[Reason] = []
    for each in character.classes:
        earned = _earned(character, each.character_class, share)
        character = character.holding(replace(each, xp=min(MAX_XP, each.xp + earned.value)))
        reasons += earned.reasons
    # Classes with the same bonus share their working.
    return Worked(character, tuple(dict.fromkeys(reasons)))


def share_out(party: Party, monsters: int, gold: int, rules: RulesInForce = DEFAULT_RULES) -> Worked[Party]:
    """Share experience and gold among those who are standing, as a fight does.

    The first reason gives each one's experience. If there is gold, the second says how it was paid.
    """
    share = share_xp(monsters, gold, len(party.standing), rules=rules)
    paid = pay_out(party, gold) if gold else Worked(party)
    party, reasons = paid.value, [Reason(f"{share.value.total:,} XP each"), *paid.reasons, *share.reasons]
    for each in party.standing:
        earned = award_xp(each, share.value.total)
        party = party.with_character(earned.value)
        reasons += [replace(why, text=f"{markup.escape(each.name)}: {why.text}") for why in earned.reasons]
    reasons += [
        Reason(f"{markup.escape(each.name)} is down, and has no share") for each in party.present if each.is_down
    ]
    return Worked(party, tuple(reasons), share.options)


def top_level(character: Character, character_class: CharacterClass) -> int:
    """The highest level that the character's race allows in a class.

    A class that the referee allowed against the book has no racial limit.
    """
    return level_limit(character.race, character_class, character.abilities).value or MAX_LEVEL


def next_level_at(character: Character, held: ClassLevel) -> int | None:
    """The experience for the next level; None at the race's limit."""
    if held.level >= top_level(character, held.character_class):
        return None
    return xp_for_level(held.character_class, held.level + 1).value


def level_gains(character: Character) -> tuple[ClassLevel, ...]:
    """Each class in which a level is earned and not yet taken, at the level that has been earned."""
    earned = (
        (each, min(level_for_xp(each.character_class, each.xp).value, top_level(character, each.character_class)))
        for each in character.classes
    )
    return tuple(replace(each, level=level) for each, level in earned if level > each.level)


def _check_due(character: Character, character_class: CharacterClass, level: int) -> None:
    """Refuse unless `level` is the character's next in this class, and they have earned it."""
    earned = any(each.character_class is character_class for each in level_gains(character))
    if not earned or level != character.held(character_class).level + 1:
        now = character.level_in(character_class)
        raise RuleError(f"{character.name} is a level {now} {character_class}, and is not due level {level}.")


def rolled_hit_points(character: Character) -> int:
    """What the hit dice on record come to. Several classes are averaged."""
    constitution = character.abilities.constitution if character.abilities else None
    totals = [
        hit_point_dice(each.character_class, each.level, constitution).value.total(each.hit_rolls)
        for each in character.classes
    ]
    return sum(totals) // len(totals) if totals else 0


def carrying_hit_points(before: Character, after: Character) -> Character:
    """Return `after` with its hit points moved by as much as its hit dice's total differs from `before`.

    Wounds and figures that were entered by hand are thus kept.
    """
    change = max(rolled_hit_points(after) - rolled_hit_points(before), 1 - after.max_hit_points)
    return replace(after, max_hit_points=after.max_hit_points + change, hit_points=after.hit_points + change)


def gain_level(
    character: Character, character_class: CharacterClass, *, dice: Roller, override: bool = False
) -> Worked[Character]:
    """Go up one level, earned or not, with its hit die. Experience is raised to the level's least.

    The dead need `override`.
    """
    held = character.held(character_class)
    _check_alive(character, "gain a level", override=override)
    level = held.level + 1
    due = hit_point_dice(character_class, level).value
    faces = (dice.roll(f"1d{due.sides} # {character_class.label}'s hit die").total,) if level <= due.count else ()
    least = xp_for_level(character_class, level).value
    risen = ClassLevel(character_class, level, max(held.xp, least), (*held.hit_rolls, *faces))
    after = carrying_hit_points(character, character.holding(risen))
    gained = after.max_hit_points - character.max_hit_points
    how = f"d{due.sides} shows {faces[0]}" if faces else "no more hit dice"
    reasons = [
        Reason(f"{character_class.label} level {level}: {how}, and hit points rise by {gained}", "odnd/hit-dice")
    ]
    if len(character.classes) > 1:
        reasons.append(Reason("Hit points are the average of the classes", "odnd/multi-class"))
    return Worked(after, tuple(reasons))
