"""The chances of noticing things in a dungeon, the damage of a fall, and the healing of a rest."""

from __future__ import annotations

from tableside.content.library import library
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.abilities import StrengthEffects, percentile_of, rolls_percentile, strength_effects
from tableside.rules.odnd.classes import Race
from tableside.rules.odnd.thieves import Skill, thief_skill
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

LISTENING, SECRET_DOORS, TRAPS = "basics/listening", "basics/secret-doors", "basics/traps"


def chance_by_race(rule_id: str, race: Race) -> Worked[int]:
    """Return a race's chances in six under `rule_id`, which is `LISTENING`, `SECRET_DOORS` or `TRAPS`."""
    rule = library().entry(rule_id)
    chance = rule.figure("keen" if race in rule.listed("keen_races") else "chance")
    return Worked(chance, (Reason(f"{race.label}: {chance} in 6", rule.id),))


def listening_chance(race: Race, thief_level: int = 0) -> Worked[int]:
    """Return the chances in six of hearing a noise. A thief's own chance is never worse than their race's."""
    return thief_skill(Skill.HEAR_NOISE, thief_level, race) if thief_level else chance_by_race(LISTENING, race)


def typed_strength(strength: int, percentile: int | None) -> Worked[StrengthEffects]:
    """Return the effects of a fighter's Strength. A percentile roll is refused unless the score is 18."""
    if percentile is not None and not rolls_percentile(strength, fighter=True):
        raise RuleError(
            "Only a fighter with Strength 18 has a percentile roll. Give that Strength, or leave the roll out."
        )
    return strength_effects(strength, percentile_of(percentile), fighter=True)


def falling_damage(feet: int) -> Worked[str]:
    """The dice of damage, or "0" for a fall that is too short to hurt."""
    rule = library().entry("basics/falling")
    each, step = rule.phrase("damage"), rule.figure("feet")
    dice = _repeated(each, feet // step)
    return Worked(dice, (Reason(f"{each} for every full {step} feet of {feet:,}: {dice}", rule.id),))


def natural_healing(days: int) -> Worked[str]:
    """The dice of hit points that so many full days of rest give back, or "0" for none."""
    rule = library().entry("basics/healing")
    each = rule.phrase("heals")
    dice = _repeated(each, days)
    return Worked(dice, (Reason(f"{each} a day for {counted(days, 'full day')}: {dice}", rule.id),))


def _repeated(dice: str, times: int) -> str:
    number, _, sides = dice.partition("d")
    return f"{int(number) * times}d{sides}" if times else "0"
