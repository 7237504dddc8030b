"""What a blow at a named part does."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tableside.content.library import library
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

RULE = "becmi/called-hits"


class Injury(StrEnum):
    NONE = "unharmed"
    NUMBED = "numbed"
    USELESS = "useless"


@dataclass(frozen=True)
class CalledHit:
    injury: Injury
    damage: int


def called_hit(
    damage: int, full_hit_points: int, *, to_disable: bool = False, rules: RulesInForce = DEFAULT_RULES
) -> Worked[CalledHit]:
    """Return the injury and the damage of a blow at a named part.

    The rule's percentages are of the target's full hit points, unless the switch `called-hit-share` makes them
    percentages of the damage. Only then does `to_disable`, the attacker's choice of injury, matter.
    """
    figure = library().entry(RULE).figure
    shares = {Injury.USELESS: figure("disables"), Injury.NUMBED: figure("numbs")}
    if rules.choice("called-hit-share") == "damage":
        injury = Injury.USELESS if to_disable else Injury.NUMBED
        dealt = damage * shares[injury] // 100
        reason = Reason(f"The part is {injury}, and the blow deals {shares[injury]}% of {damage}: {dealt}", RULE)
        return Worked(CalledHit(injury, dealt), (reason,), ("called-hit-share",))
    least = {injury: -(-full_hit_points * share // 100) for injury, share in shares.items()}
    injury = next((each for each in least if damage >= least[each]), Injury.NONE)
    text = (
        f"Of {counted(full_hit_points, 'hit point')}, "
        f"{least[Injury.NUMBED]} damage numbs and {least[Injury.USELESS]} disables: "
        + (f"{damage} does neither" if injury is Injury.NONE else f"{damage} leaves the part {injury}")
    )
    return Worked(CalledHit(injury, damage), (Reason(text, RULE),))


def stays_standing_on(dexterity: int, rules: RulesInForce = DEFAULT_RULES) -> Worked[int]:
    """The highest roll that keeps a target on its feet after a hit to the leg."""
    equal = rules.choice("leg-hit") == "at-or-under"
    reason = Reason(f"Stays standing {'at or under' if equal else 'under'} Dexterity {dexterity}", RULE)
    return Worked(dexterity if equal else dexterity - 1, (reason,), ("leg-hit",) if equal else ())
