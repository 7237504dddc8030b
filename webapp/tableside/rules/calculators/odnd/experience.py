"""Experience from monsters, for retainers and among several classes."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated

from tableside.rules.basics import levels
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Choice, Flag, Number
from tableside.rules.odnd import experience, races
from tableside.rules.odnd.classes import Abilities, Alignment, CharacterClass, Race
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.party import advancement
from tableside.rules.party.character import Character, ClassLevel
from tableside.rules.words import decimal
from tableside.rules.working import Answer, Reason, _as_value

_BONUS = Number("Prime requisite bonus, in %", -100, 100)


def both_ways(monsters: Fraction, gold: int, characters: int) -> tuple[tuple[str, str], ...]:
    """Facts that give each character's share by the book and by the house rule, whichever is in force."""
    ways = {"Each, by the book": "off", "Each, by the house rule": "on"}
    shares = {
        label: experience.share_xp(monsters, gold, characters, rules=DEFAULT_RULES.choosing("house-xp", choice))
        for label, choice in ways.items()
    }
    return tuple((label, f"{share.value.total:,} XP") for label, share in shares.items())


@calculator(
    "monster-xp",
    title="XP for Monsters Slain",
    rule="odnd/monster-xp",
    also=("house/experience",),
    about="What monsters are worth. Give the size of the party for each one's share.",
    aliases=("kill xp", "xp value", "how much xp"),
)
def monster_xp(
    hd: Annotated[str, fields.HIT_DICE] = "1",
    abilities: Annotated[int, Number("Special abilities (an exceptional one counts as two)", 0, 100)] = 0,
    number: Annotated[int, Number("How many monsters", 1, 100_000)] = 1,
    characters: Annotated[int | None, Number("Characters sharing", 1, 1000)] = None,
    *,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    one = experience.monster_xp(hd, abilities or HitDice.parse(hd).stars, rules=rules)
    total, working = one.value * number, one.reasons
    if number > 1:
        working += (Reason(f"{number:,} × {decimal(one.value)} = {decimal(total)} XP"),)
    if characters is None:
        return Answer(_as_value(total), f"{decimal(total)} XP", working, options=one.options)
    share = experience.share_xp(total, 0, characters, rules=rules)
    facts = (("In all", f"{decimal(total)} XP"), *both_ways(total, 0, characters))
    each = share.value.total
    return Answer(each, f"{each:,} XP each", working + share.reasons, facts, options=one.options + share.options)


@calculator(
    "retainer-xp",
    title="A Retainer's Experience",
    rule="odnd/npc-xp",
    about="An award with its bonus, after the cut for a retainer.",
    aliases=("half xp", "xp bonus"),
)
def retainer_xp(
    xp: Annotated[int, fields.XP] = 1000,
    bonus: Annotated[int, _BONUS] = 0,
    retainer: Annotated[bool, Flag("A retainer")] = True,
) -> Answer:
    earned = experience.xp_earned(xp, bonus_percent=bonus, retainer=retainer)
    return Answer(earned.value, f"{earned.value:,} XP", earned.reasons or (Reason("No bonus and no cut apply"),))


def _combinations() -> dict[str, str]:
    names = (races.written_classes(each) for race in Race for each in races.classes_open_to(race) if len(each) > 1)
    return {name.lower(): name for name in names}


_SHORT = {"f/t": "fighter/thief", "f/mu": "fighter/magic-user"}
_SHORT |= {"f/mu/t": "fighter/magic-user/thief", "f/mu/c": "fighter/magic-user/cleric"}


@calculator(
    "multi-class-xp",
    title="Splitting Experience among Classes",
    rule="odnd/multi-class",
    also=("odnd/dwarf", "odnd/elf", "odnd/half-elf"),
    about="Each class's part of a multi-class character's experience, and the levels that it earns.",
    aliases=("multiclass xp", "elf xp", "elf levels"),
)
def multi_class_xp(
    race: Annotated[str, fields.RACE] = "elf",
    classes: Annotated[str, Choice("Classes", _combinations, _SHORT)] = "fighter/magic-user",
    xp: Annotated[int, fields.XP] = 10_000,
    bonus: Annotated[int, _BONUS] = 0,
    strength: Annotated[int, fields.STRENGTH] = 13,
    intelligence: Annotated[int, fields.INTELLIGENCE] = 13,
    wisdom: Annotated[int, fields.WISDOM] = 13,
) -> Answer:
    held, scores = tuple(map(CharacterClass, classes.split("/"))), Abilities(strength, intelligence, wisdom)
    if bars := races.objections(Race(race), held, scores, Alignment.NEUTRAL):
        several = ", ".join(races.written_classes(each) for each in races.classes_open_to(Race(race)) if len(each) > 1)
        raise RuleError(f"{bars[0]}. " + (f"This race may be {several}." if several else "Choose another race."))
    # With no scores on the sheet, the typed bonus is the only one.
    who = Character("", classes, 1, 1, Race(race), classes=tuple(map(ClassLevel, held)), xp_bonus=bonus)
    awarded = advancement.award_xp(who, xp)
    part, working, facts = awarded.value.classes[0].xp, list(awarded.reasons), []
    for each in held:
        earned, limit = levels.level_for_xp(each, part), races.level_limit(Race(race), each, scores)
        capped = limit.value is not None and earned.value >= limit.value
        facts.append((each.label, f"Level {limit.value}, the limit" if capped else f"Level {earned.value}"))
        working += limit.reasons if capped else earned.reasons
    return Answer(part, f"{part:,} XP to each class", tuple(working), tuple(facts))
