"""Converting an effect's duration, such as `2d4 turns`, to rounds."""

from __future__ import annotations

from collections.abc import Callable

from tableside.content._effect_reading import LENGTH
from tableside.rules.becmi.clock import _DAYS_A_WEEK, Unit


def unit_of(length: str) -> str:
    """The unit of a duration, such as `turn`. Empty for a duration with no end."""
    return found[2] if (found := LENGTH.fullmatch(length)) else ""


def rounds_in(length: str, roll: Callable[[str], int]) -> int | None:
    """Return a duration in rounds, at least 1, or None if it has no end. `roll` gives the total of its dice."""
    if not (found := LENGTH.fullmatch(length)):
        return None
    unit = Unit.DAY.rounds * _DAYS_A_WEEK if found[2] == "week" else Unit(found[2]).rounds
    return max(1, roll(found[1]) * unit)
