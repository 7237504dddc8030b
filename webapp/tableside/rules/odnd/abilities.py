"""What the ability scores do."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import HIGHEST_SCORE, Abilities
from tableside.rules.odnd.lookup import chances
from tableside.rules.working import Reason, Worked


@dataclass(frozen=True)
class StrengthEffects:
    """What a Strength score gives. `doors` and `held_doors` are chances in six."""

    to_hit: int
    damage: int
    load: int
    doors: int
    held_doors: int = 0


def rolls_percentile(strength: int, *, fighter: bool) -> bool:
    """Whether this character has a percentile roll to go with their Strength."""
    return fighter and strength == library().table("odnd/strength").figure("exceptional")


@per_library
def strength_effects(strength: int, percentile: int | None = None, *, fighter: bool) -> Worked[StrengthEffects]:
    """Return what a Strength score gives.

    Only fighters have the bonuses to hit and damage, and percentile strength. Everyone has the penalties.
    """
    exceptional = percentile if rolls_percentile(strength, fighter=fighter) else None
    table = library().table("odnd/percentile-strength" if exceptional else "odnd/strength")
    key = exceptional or strength
    effects = StrengthEffects(
        table.whole(key, "To hit"),
        table.whole(key, "Damage"),
        table.whole(key, "Load"),
        chances(table, key, "Opens doors on d6"),
        chances(table, key, "Opens held doors on d6") if exceptional else 0,
    )
    score = f"{strength}/{exceptional % 100:02}" if exceptional else strength
    text = f"Strength {score}: {signed(effects.to_hit)} to hit, {signed(effects.damage)} damage"
    reasons = [Reason.from_row(text, table, key)]
    if not fighter and max(effects.to_hit, effects.damage) > 0:
        effects = replace(effects, to_hit=0, damage=0)
        reasons.append(Reason("Only fighters get those bonuses", "odnd/fighter"))
    return Worked(effects, tuple(reasons))


@dataclass(frozen=True)
class SpellLimits:
    """What Intelligence lets a magic-user learn.

    `least` and `most` count the spells of each level; `most` is None where there is no limit.
    """

    top_level: int
    chance: int
    least: int
    most: int | None


@per_library
def spell_limits(intelligence: int) -> Worked[SpellLimits]:
    """What a magic-user of this Intelligence can learn."""
    table = library().table("odnd/intelligence")
    most = table.cell(intelligence, "Most per level").number
    limits = SpellLimits(
        table.whole(intelligence, "Top spell level"),
        table.whole(intelligence, "Chance to know"),
        table.whole(intelligence, "Least per level"),
        None if most is None else int(most),
    )
    text = (
        f"Intelligence {intelligence}: {limits.chance}% to know a spell, {limits.least} to {limits.most or 'all'} "
        f"of each level, up to level {limits.top_level}"
    )
    return Worked(limits, (Reason.from_row(text, table, intelligence),))


@dataclass(frozen=True)
class ConstitutionEffects:
    per_die: int
    resurrection: int
    spell_survival: int


@per_library
def constitution_effects(constitution: int) -> Worked[ConstitutionEffects]:
    """The change to each hit die, and the percent chances to survive."""
    table = library().table("odnd/constitution")
    effects = ConstitutionEffects(
        table.whole(constitution, "Hit points per die"),
        table.whole(constitution, "Survives resurrection"),
        table.whole(constitution, "Survives spells"),
    )
    text = (
        f"Constitution {constitution}: {signed(effects.per_die)} a hit die, survives resurrection "
        f"{effects.resurrection}% and spells {effects.spell_survival}%"
    )
    return Worked(effects, (Reason.from_row(text, table, constitution),))


def parry(dexterity: int, *, fighter: bool) -> Worked[int]:
    """Return the penalty, as a positive number, that a fighter's Dexterity puts on foes' rolls to hit."""
    over = library().entry("odnd/dexterity").figure("parry_over")
    points = max(0, dexterity - over) if fighter else 0
    if points:
        text = f"Dexterity {dexterity} is {points} over {over}: foes are −{points} to hit"
    else:
        text = f"Only a fighter with Dexterity over {over} is harder to hit"
    return Worked(points, (Reason(text, "odnd/dexterity"),))


def most_trades(abilities: Abilities) -> int:
    """How many times a thief can trade Intelligence and Wisdom for Dexterity."""
    figure = library().entry("odnd/dexterity").figure
    return max(
        0,
        min(
            (abilities.intelligence - figure("average")) // figure("trade_intelligence"),
            (abilities.wisdom - figure("average")) // figure("trade_wisdom"),
            (HIGHEST_SCORE - abilities.dexterity) // figure("trade_gain"),
        ),
    )


def trade_for_dexterity(abilities: Abilities, times: int) -> Worked[Abilities]:
    """A thief's scores after so many trades. More than `most_trades` are refused."""
    figure = library().entry("odnd/dexterity").figure
    limit = f"Intelligence and Wisdom stay at {figure('average')} or more, and Dexterity at {HIGHEST_SCORE} or less"
    if not 0 <= times <= most_trades(abilities):
        raise RuleError(f"These scores allow {most_trades(abilities)} trades, not {times}: {limit}.")
    intelligence, wisdom, gain = (times * figure(f"trade_{name}") for name in ("intelligence", "wisdom", "gain"))
    traded = replace(
        abilities,
        intelligence=abilities.intelligence - intelligence,
        wisdom=abilities.wisdom - wisdom,
        dexterity=abilities.dexterity + gain,
    )
    text = f"{intelligence} Intelligence and {wisdom} Wisdom buy {gain} Dexterity"
    return Worked(traded, (Reason(text, "odnd/dexterity"), Reason(limit, "odnd/dexterity")))


def average_score() -> int:
    return library().entry("odnd/dexterity").figure("average")


def percentile_of(typed: int | None) -> int | None:
    """Return a typed percentile roll with 0 read as 100, since the dice show 100 as 00."""
    return 100 if typed == 0 else typed
