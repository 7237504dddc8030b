"""A monster design: the referee's choices, and nothing that can be worked out from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

Setting = int | str | bool | Fraction


@dataclass(frozen=True)
class Purchase:
    """Something bought. `kind` names its offer, and `options` holds the settings that are not at their defaults.

    `parts` are what it is bought with: an attack's damage and modifiers, a weapon's enhancements, own advantages.
    """

    kind: str
    options: Mapping[str, Setting] = field(default_factory=dict, hash=False)
    parts: tuple[Purchase, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class HitRow:
    """A row of a hit table that was adjusted for one creature. `damage` is the multiplier."""

    low: int
    high: int
    location: str
    damage: Fraction = Fraction(1)
    effect: str = ""


@dataclass(frozen=True, kw_only=True)
class Design:
    """A monster as the referee chose it. docs/designer.md explains each field, under its key in a design's file."""

    name: str = "New monster"
    body: str = "humanoid"
    shell: bool = False
    lacks: frozenset[str] = frozenset()
    budget: int | None = None
    notes: str = ""
    statistics: Mapping[str, int] = field(default_factory=dict)
    added: Mapping[str, int] = field(default_factory=dict)
    modifiers: tuple[Purchase, ...] = ()
    weapons: tuple[Purchase, ...] = ()
    attacks: tuple[Purchase, ...] = ()
    powers: tuple[Purchase, ...] = ()
    hit_table: str = ""
    hits: tuple[HitRow, ...] = ()
    prices: Mapping[str, Fraction] = field(default_factory=dict)
    overrule: frozenset[str] = frozenset()

    def has(self, modifier: str) -> bool:
        return any(each.kind == modifier for each in self.modifiers)
