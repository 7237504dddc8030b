"""Armour class from its parts, and when a shield counts."""

from __future__ import annotations

from enum import StrEnum

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.dice.roll import minus
from tableside.rules.working import Reason, Worked

MAX_PLUS = 5
_RULE = "odnd/magic-armour"


class Armour(StrEnum):
    NONE = "none"
    LEATHER = "leather"
    CHAIN = "chain"
    PLATE = "plate"

    @property
    def label(self) -> str:
        """Its name in the price list."""
        return {"none": "No armour", "leather": "Leather", "chain": "Chainmail", "plate": "Plate mail"}[self.value]


class Facing(StrEnum):
    """Where an attacker stands, as the defender sees it."""

    FRONT = "front"
    LEFT_FRONT = "left-front"
    LEFT_FLANK = "left-flank"
    RIGHT_FRONT = "right-front"
    RIGHT_FLANK = "right-flank"
    REAR = "rear"


def unarmoured() -> int:
    """Return the armour class of someone in no armour."""
    return library().entry(_RULE).figure("unarmoured")


def shield_worth(plus: int = 0) -> int:
    """The points of armour class that a shield gives."""
    return library().entry(_RULE).figure("shield") + plus


@per_library
def armour_class_from(armour: Armour, *, plus: int = 0, shield: bool = False, shield_plus: int = 0) -> Worked[int]:
    """Return the armour class that armour and a shield give.

    With no armour, `plus` stands for a ring or cloak of protection.
    """
    if armour is Armour.NONE:
        armour_class = unarmoured()
        reasons = [Reason(f"No armour: AC {armour_class}", _RULE)]
    else:
        prices = library().table("basics/armour")
        armour_class = prices.whole(armour.label, "AC")
        reasons = [Reason.from_row(f"{armour.label}: AC {armour_class}", prices, armour.label)]
    if plus:
        armour_class -= plus
        reasons.append(Reason(f"Enchanted {markup.signed(plus)}: AC {minus(armour_class)}", _RULE))
    if shield:
        armour_class -= shield_worth(shield_plus)
        reasons.append(Reason(f"Shield{f' {shield_plus:+}' if shield_plus else ''}: AC {minus(armour_class)}", _RULE))
    return Worked(armour_class, tuple(reasons))


def shield_counts(facing: Facing, attackers: int) -> Worked[bool]:
    """Return whether a shield counts against an attack from `facing`.

    It does not on the right or at the rear, once there are enough `attackers`.
    """
    rule = library().entry("odnd/facing")
    crowd = rule.figure("attackers")
    if facing not in (Facing.RIGHT_FRONT, Facing.RIGHT_FLANK, Facing.REAR):
        return Worked(True, (Reason("The shield covers the front and the left", rule.id),))
    if attackers < crowd:
        return Worked(True, (Reason(f"The shield covers every side against fewer than {crowd} foes", rule.id),))
    return Worked(False, (Reason(f"Against {crowd} or more, the shield does not cover the right or rear", rule.id),))
