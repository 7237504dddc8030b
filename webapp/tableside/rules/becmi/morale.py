"""When morale is checked, and the roll that passes the check."""

from __future__ import annotations

from enum import StrEnum
from fractions import Fraction

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.in_force import RuleError

RULE = "becmi/morale"
RETAINER_RULE = "becmi/retainer-morale"


class Moment(StrEnum):
    """What calls for a check. The values are stored, so they never change."""

    FIRST_HIT = "first-hit"
    WOUNDED = "badly-wounded"
    FIRST_DEATH = "first-death"
    LOSSES = "heavy-losses"
    PACIFIST = "will-not-fight"

    @property
    def label(self) -> str:
        return self.replace("-", " ")


@per_library
def _share(rule: str, name: str) -> Fraction:
    return library().entry(rule).ratio(name)


def lone_moments(hit_points: int, most: int, *, retainer: bool = False) -> frozenset[Moment]:
    """Return the reasons for a morale check that a lone monster or a retainer has, with `hit_points` left of `most`."""
    wounded = hit_points <= most * _share(RETAINER_RULE if retainer else RULE, "wounded")
    reached = {Moment.FIRST_HIT: hit_points < most and not retainer, Moment.WOUNDED: wounded}
    return frozenset(moment for moment, so in reached.items() if so)


def group_moments(size: int, out: int, *, any_death: bool) -> frozenset[Moment]:
    """Return the reasons for a morale check that a group of `size` has.

    `out` counts the dead, the magically asleep, the controlled and the like. `any_death` may be on either side.
    """
    reached = {Moment.FIRST_DEATH: any_death, Moment.LOSSES: out >= size * _share(RULE, "losses")}
    return frozenset(moment for moment, so in reached.items() if so)


def without_rolling(rating: int) -> bool | None:
    """Return whether morale holds, if the rating alone decides it; None if it must be rolled.

    The lowest rating never fights and the highest never breaks, whatever the modifier.
    """
    figure = library().entry(RULE).figure
    if rating <= figure("never_fights"):
        return False
    return True if rating >= figure("never_breaks") else None


def holds_on(rating: int, modifier: int = 0) -> int:
    """Return the highest roll that passes a morale check. A modifier beyond the rule's limit is refused."""
    most = library().entry(RULE).figure("most_modifier")
    if abs(modifier) > most:
        raise RuleError(f"A morale modifier must be from -{most} to {most}, not {modifier}.")
    return rating + modifier
