"""A paladin's powers, and the limits on what one may keep."""

from __future__ import annotations

from dataclasses import dataclass

from tableside.content.library import library
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.odnd.classes import check_level
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

_RULE = "odnd/paladin"
_ROUNDING = "paladin-diseases"


@dataclass(frozen=True)
class PaladinPowers:
    """Once a day, a paladin `heals` hit points or cures `diseases`."""

    heals: int
    diseases: int
    dispels_evil: bool


def paladin_powers(level: int, *, rules: RulesInForce = DEFAULT_RULES) -> Worked[PaladinPowers]:
    """Return a paladin's powers at a level.

    One disease is cured for each span of levels, and a switch decides whether a span that is only begun counts.
    """
    figure = library().entry(_RULE).figure
    span = figure("levels_per_disease")
    full, part = divmod(check_level(level), span)
    rounded_up = bool(part) and rules.choice(_ROUNDING) == "started"
    powers = PaladinPowers(level * figure("heals"), full + rounded_up, level >= figure("dispel_level"))
    reasons = (
        Reason(f"{level} × {figure('heals')} = {powers.heals} hit points", _RULE),
        Reason(f"One disease for each {span} levels{' or part' if rounded_up else ''}: {powers.diseases}", _RULE),
        Reason(f"Dispels and detects evil from level {figure('dispel_level')}", _RULE),
    )
    return Worked(powers, reasons, (_ROUNDING,) if rounded_up else ())


def paladin_excesses(
    *, items: int = 0, weapons: int = 0, stronghold: int = 0, guards: int = 0, years_since_horse: int | None = None
) -> Worked[tuple[str, ...]]:
    """Return a sentence for each of a paladin's limits that is exceeded.

    `items` leaves out the armour and shield in use; spare magic weapons count as items.
    """
    rule = library().entry(_RULE)
    spare = max(0, weapons - rule.figure("weapons"))
    held = (
        ("Magic items", items + spare, rule.figure("items")),
        ("Stronghold in gp", stronghold, int(rule.ratio("stronghold"))),
        ("Guards", guards, rule.figure("guards")),
    )
    reasons = [Reason(f"Magic weapons past {rule.figure('weapons')} count as items: {spare}", _RULE)] if spare else []
    reasons += [Reason(f"{name}: {has:,}, of {most:,} allowed", _RULE) for name, has, most in held]
    over = [f"{name}: {has - most:,} too many" for name, has, most in held if has > most]
    if years_since_horse is not None:
        wait = rule.figure("horse_years") - years_since_horse
        reasons.append(Reason(f"A second horse comes no sooner than {rule.figure('horse_years')} years on", _RULE))
        over += [f"No new horse for {counted(wait, 'more year')}"] if wait > 0 else []
    return Worked(tuple(over), tuple(reasons))
