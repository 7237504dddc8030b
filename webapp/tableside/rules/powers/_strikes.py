"""Rolling one of a designed monster's attacks."""

from __future__ import annotations

from dataclasses import dataclass

from tableside.content import markup
from tableside.dice import Roll, Roller
from tableside.rules.powers import book
from tableside.rules.powers.stat_block import Strike
from tableside.rules.working import Reason, Worked


@dataclass(frozen=True)
class RolledStrike:
    """`damage` pairs each type of damage with its roll. `effects` are what the last digit of `to_hit` sets off."""

    to_hit: Roll
    damage: tuple[tuple[str, Roll], ...]
    effects: tuple[str, ...]


def roll_strike(strike: Strike, *, dice: Roller) -> Worked[RolledStrike]:
    """Roll to hit, then each type of damage. The text has no combat rules, so the referee judges whether it hits."""
    rule = book.entry("natural-weapons")
    to_hit = dice.roll(rule.phrase("attack"))
    damage = tuple((harm.type, dice.roll(harm.dice)) for harm in strike.harms)
    effects = tuple(strike.set_off_by(to_hit.total))
    dealt = " and ".join(f"{roll.total} {kind}" for kind, roll in damage)
    reasons = (
        Reason(markup.escape(f"Rolls {to_hit.total} to hit" + (f", for {dealt}" if dealt else "")), rule.id),
        *(Reason(markup.escape(effect), book.rule_id("enhanced-attack-type")) for effect in effects),
    )
    return Worked(RolledStrike(to_hit, damage, effects), reasons)
