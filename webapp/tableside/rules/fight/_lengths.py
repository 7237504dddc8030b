"""The lengths of time that effects give, such as `2d4 turns`, in rounds."""

from __future__ import annotations

from collections.abc import Callable

from tableside.content._effect_reading import LENGTH
from tableside.rules.becmi.clock import Unit

DAYS_A_WEEK = 7


def unit_of(length: str) -> str:
    """Empty for a length with no end."""
    return found[2] if (found := LENGTH.fullmatch(length)) else ""


def rounds_in(length: str, roll: Callable[[str], int]) -> int | None:
    """At least 1, or None for a length with no end. `roll` gives the total of its dice."""
    if not (found := LENGTH.fullmatch(length)):
        return None
    unit = Unit.DAY.rounds * DAYS_A_WEEK if found[2] == "week" else Unit(found[2]).rounds
    return max(1, roll(found[1]) * unit)
