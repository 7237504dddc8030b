"""Reads what is typed into the fields of a character's sheet, and of the form for rolling one up."""

from __future__ import annotations

from dataclasses import replace

from tableside.dice import Roller
from tableside.rules.fight.clock import MAX_DAYS
from tableside.rules.fight.downtime import MAX_DAYS_OF_REST
from tableside.rules.inputs import Flag, Number
from tableside.rules.odnd.abilities import percentile_of
from tableside.rules.odnd.armour import MAX_PLUS, Armour
from tableside.rules.odnd.classes import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    Abilities,
    Ability,
    Alignment,
    CharacterClass,
    Race,
)
from tableside.rules.party import character as model
from tableside.rules.party import editing, figures
from tableside.rules.party.character import Character
from tableside.rules.party.creation import Draft
from tableside.rules.party.equipment import with_gear
from tableside.rules.party.typed_line import HIT_POINTS, LEVEL

MORALE = Number("Morale", model.LOWEST_MORALE, model.HIGHEST_MORALE)
XP = Number("Experience", 0, model.MAX_XP)
GOLD = Number("Gold", 0, model.MAX_GOLD)
DAYS = Number("Days", 1, MAX_DAYS)
DAYS_OF_REST = Number("The days of rest", 0, MAX_DAYS_OF_REST)


def _classes(text: str) -> tuple[CharacterClass, ...]:
    return tuple(CharacterClass(each) for each in text.split("/") if each)


def _score(ability: str, text: str) -> int:
    return Number(Ability(ability).label, LOWEST_SCORE, HIGHEST_SCORE).read(text)


def _percentile(scores: Abilities, text: str) -> Abilities:
    typed = Number("Percentile strength", 0, 100).read_optional(text)
    return replace(scores, percentile=percentile_of(typed))


def edited(character: Character, field: str, text: str, *, dice: Roller) -> Character:
    """Return the character with one field of the sheet set from typed text.

    A field that belongs to a class, a score or a figure is named like `level:thief`.
    """
    match field.split(":"):
        case ["name"]:
            return replace(character, name=" ".join(text.split()))
        case ["race"]:
            return replace(character, race=Race(text))
        case ["alignment"]:
            return replace(character, alignment=Alignment(text))
        case ["classes"]:
            return editing.with_classes(character, _classes(text))
        case ["level", held]:
            return editing.with_level(character, CharacterClass(held), LEVEL.read(text), dice=dice)
        case ["xp", held]:
            return editing.with_xp(character, CharacterClass(held), XP.read(text))
        case ["xp"]:
            return replace(character, xp=XP.read(text))
        case ["xp-bonus"]:
            bonus = Number("The experience bonus", -model.MAX_FIGURE, model.MAX_FIGURE).read_optional(text)
            return editing.with_xp_bonus(character, bonus)
        case ["score", ability]:
            return editing.with_score(character, Ability(ability), _score(ability, text))
        case ["percentile"]:
            return replace(character, abilities=_percentile(character.abilities or Abilities(), text))
        case ["hit-points"]:
            return character.with_hit_points(
                Number("Hit points", -model.MAX_HIT_POINTS, model.MAX_HIT_POINTS).read(text)
            )
        case ["full-hit-points"]:
            return editing.with_full_hit_points(character, HIT_POINTS.read(text))
        case ["morale"]:
            morale = MORALE.read_optional(text)
            return replace(character, morale=morale, employer=character.employer if morale else "")
        case ["away"]:
            return replace(character, away=Flag("Away").read(text))
        case ["figure", key]:
            figure = figures.FIGURES[key]
            return figures.overriding(character, key, Number(figure.label, figure.low, figure.high).read_optional(text))
        case ["armour"]:
            return with_gear(character, armour=Armour(text))
        case ["shield"]:
            return with_gear(character, shield=Flag("Shield").read(text))
        case ["plus", "armour" | "shield" as part]:
            plus = Number(f"The {part}'s plus", -MAX_PLUS, MAX_PLUS).read_optional(text)
            return with_gear(character, **{f"{part}_plus": plus or 0})
        case ["gold" | "banked" as where]:
            return with_gear(character, **{where: GOLD.read_optional(text) or 0})
    raise KeyError(field)


def redrafted(draft: Draft, field: str, text: str) -> Draft:
    """Return the character being rolled up, with one field of its form set from typed text."""
    match field.split(":"):
        case ["name"]:
            return replace(draft, name=text)
        case ["race"]:
            return draft.with_race(Race(text))
        case ["classes"]:
            return draft.with_classes(_classes(text))
        case ["alignment"]:
            return replace(draft, alignment=Alignment(text))
        case ["level"]:
            return replace(draft, level=LEVEL.read(text))
        case ["kit"]:
            return replace(draft, kit=Flag("Kit").read(text))
        case ["score", ability]:
            return replace(draft, abilities=draft.abilities.with_score(Ability(ability), _score(ability, text)))
        case ["percentile"]:
            return replace(draft, abilities=_percentile(draft.abilities, text))
    raise KeyError(field)
