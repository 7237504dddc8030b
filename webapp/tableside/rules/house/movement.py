"""Moving in a fight: whether an attack or a spell may follow, and whether the move is a charge."""

from __future__ import annotations

from dataclasses import dataclass

from tableside.content.library import library
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.working import Reason, Worked

_FEET_A_YARD = 3


@dataclass(frozen=True)
class Allowed:
    attack: bool
    spell: bool


def after_moving(
    distance: int, rate: int, *, magic_user: bool = True, rules: RulesInForce = DEFAULT_RULES
) -> Worked[Allowed]:
    """Return whether someone who has moved `distance` may still attack or cast this round, charges aside.

    BECMI forbids spells only to magic-users who move.
    """
    if rules.house_round:
        most = rate * library().entry("house/movement").ratio("share")
        reasons = (f"An attack allows a move of up to {float(most):g}", "A spell allows no move")
        allowed = Allowed(distance <= most, not distance)
        return Worked(allowed, tuple(Reason(text, "house/movement") for text in reasons), ("round",))
    reasons = (f"A move of up to {rate} is no run", "A magic-user who moves cannot cast")
    allowed = Allowed(distance <= rate, distance <= (0 if magic_user else rate))
    return Worked(allowed, tuple(Reason(text, "becmi/movement") for text in reasons))


def is_charge(
    feet: int, rate: int, *, monster: bool, straight: bool, outdoors: bool, rules: RulesInForce = DEFAULT_RULES
) -> Worked[bool]:
    """Return whether a move is a charge.

    By the house rule, a long enough straight line for anyone. By BECMI, a fixed distance for monsters only.
    """
    if rules.on("house-charge"):
        over = rate * library().entry("house/charge").ratio("share")
        reason = Reason(f"A charge is a straight line of over {float(over):g} ft, up to {rate} ft", "house/charge")
        return Worked(straight and over < feet <= rate, (reason,), ("house-charge",))
    least = library().entry("becmi/charge").figure("distance") * (_FEET_A_YARD if outdoors else 1)
    reason = Reason(f"Only a monster charges, after {least} ft or more", "becmi/charge")
    return Worked(monster and feet >= least, (reason,))
