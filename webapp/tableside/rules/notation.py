"""Dice notation for the rolls that the rules call for."""

from __future__ import annotations

import re

D20 = 20


def with_modifier(dice: str, modifier: int) -> str:
    """Return the notation for dice with a modifier, such as `1d6+2`; the dice alone if the modifier is 0."""
    return f"{dice}{modifier:+}" if modifier else dice


def at_least_one(dice: str, modifier: int) -> str:
    """Return the notation for dice with a modifier, where a single die with a penalty must still give 1.

    The die's minimum is raised before the penalty is taken off, as in `1d6min3-2`.
    """
    one_die = re.fullmatch(r"1d(\d+)", dice)
    if modifier >= 0 or not one_die:
        return with_modifier(dice, modifier)
    return f"{dice}min{1 - modifier}{modifier}" if -modifier < int(one_die[1]) else "1"
