"""The circumstances that a referee switches on for a combatant: how it moves, attacks and is sheltered."""

from __future__ import annotations

from enum import StrEnum


class Toggle(StrEnum):
    """A circumstance that can be switched on for a combatant. The values are stored, so they never change."""

    MOVED = "half-move"
    RAN = "full-move"
    CHARGE = "charge"
    SWOOP = "swoop"
    WITHDRAW = "withdraw"
    RETREAT = "retreat"
    DODGE = "dodge"
    PASSING = "passes-close"
    SHOOT = "missile"
    TWO_HANDED = "two-handed"
    PUNCH = "punch"
    KICK = "kick"
    WRESTLE = "wrestle"
    SILVER = "silver"
    MAGIC = "magic"
    FLANK = "flank"
    REAR = "rear"
    BACKSTAB = "backstab"
    OFF_HAND = "off-hand"
    DRAWN = "just-drawn"
    UNSKILLED = "unskilled"
    SUBDUE = "subdue"
    TRAMPLE = "trample"
    SURPRISED = "surprised"
    SHORT = "short-range"
    LONG = "long-range"
    QUARTER_COVER = "quarter-cover"
    HALF_COVER = "half-cover"
    MOST_COVER = "three-quarter-cover"
    FULL_COVER = "full-cover"
    HARD_COVER = "hard-cover"
    HEAD = "called-head"
    WEAPON_ARM = "called-weapon-arm"
    SHIELD_ARM = "called-shield-arm"
    LEG = "called-leg"
    TO_DISABLE = "to-disable"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("-", " ")


_LABELS = {
    Toggle.OFF_HAND: "off-hand",
    Toggle.TWO_HANDED: "two-handed",
    Toggle.QUARTER_COVER: "¼ cover",
    Toggle.HALF_COVER: "½ cover",
    Toggle.MOST_COVER: "¾ cover",
}
MOVES = frozenset(
    {Toggle.MOVED, Toggle.RAN, Toggle.CHARGE, Toggle.SWOOP, Toggle.WITHDRAW, Toggle.RETREAT, Toggle.DODGE}
)
UNARMED = frozenset({Toggle.PUNCH, Toggle.KICK, Toggle.WRESTLE})
STYLES = UNARMED | {Toggle.SHOOT, Toggle.TWO_HANDED}
POSITIONS = frozenset({Toggle.FLANK, Toggle.REAR, Toggle.BACKSTAB})
RANGES = frozenset({Toggle.SHORT, Toggle.LONG})
# Each with its row of the cover table.
COVERS = {Toggle.QUARTER_COVER: "1/4", Toggle.HALF_COVER: "1/2", Toggle.MOST_COVER: "3/4", Toggle.FULL_COVER: "full"}
CALLS = frozenset({Toggle.HEAD, Toggle.WEAPON_ARM, Toggle.SHIELD_ARM, Toggle.LEG})

FOR_ONE_ATTACK = CALLS | {Toggle.BACKSTAB, Toggle.OFF_HAND, Toggle.TO_DISABLE}
FOR_ONE_ROUND = FOR_ONE_ATTACK | MOVES | {Toggle.DRAWN, Toggle.SURPRISED, Toggle.TRAMPLE, Toggle.PASSING}
FOR_ONE_TARGET = POSITIONS


def switched(toggles: frozenset[Toggle], toggle: Toggle) -> frozenset[Toggle]:
    """Flip one toggle. Switching it on switches off those that it excludes."""
    if toggle in toggles:
        return toggles - {toggle}
    for group in (MOVES, STYLES, POSITIONS, RANGES, COVERS, CALLS):
        if toggle in group:
            return toggles.difference(group) | {toggle}
    return toggles | {toggle}
