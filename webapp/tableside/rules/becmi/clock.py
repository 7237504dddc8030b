"""Rounds, minutes, turns and days. A length of time is a number of rounds."""

from __future__ import annotations

from enum import StrEnum

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.words import counted

_SECONDS_A_MINUTE = _MINUTES_AN_HOUR = 60
_DAYS_A_WEEK = 7


class Unit(StrEnum):
    ROUND = "round"
    MINUTE = "minute"
    TURN = "turn"
    HOUR = "hour"
    DAY = "day"

    @property
    def rounds(self) -> int:
        return _lengths()[self]


@per_library
def _lengths() -> dict[Unit, int]:
    figure = library().entry("becmi/round").figure
    minute, turn = _SECONDS_A_MINUTE // figure("seconds"), figure("rounds_a_turn")
    return {
        Unit.ROUND: 1,
        Unit.MINUTE: minute,
        Unit.TURN: turn,
        Unit.HOUR: minute * _MINUTES_AN_HOUR,
        Unit.DAY: turn * figure("turns_a_day"),
    }


def written_time(rounds: int) -> str:
    """Write a length of time exactly, such as `1 day, 2 turns, 5 rounds`."""
    parts = []
    for unit in (Unit.DAY, Unit.TURN, Unit.ROUND):
        number, rounds = divmod(rounds, unit.rounds)
        if number:
            parts.append(counted(number, unit))
    return ", ".join(parts) or counted(0, Unit.ROUND)


def time_left(rounds: int) -> str:
    """Write a length of time in days, turns or rounds, whichever is the largest that fits.

    It is rounded up, so that 3 days do not become 2 after one round.
    """
    unit = next((each for each in (Unit.DAY, Unit.TURN) if rounds >= each.rounds), Unit.ROUND)
    return counted(-(-rounds // unit.rounds), unit)


def day_and_time(moment: int) -> tuple[int, int, int]:
    """The day, hour and minute, so many rounds after the midnight that began day 1."""
    days, rounds = divmod(moment, Unit.DAY.rounds)
    return days + 1, *divmod(rounds // Unit.MINUTE.rounds, _MINUTES_AN_HOUR)


def written_moment(moment: int) -> str:
    """Write a moment, in rounds since day 1 began, as a day and time such as `Day 3, 14:20`."""
    return "Day {:,}, {:02}:{:02}".format(*day_and_time(moment))
