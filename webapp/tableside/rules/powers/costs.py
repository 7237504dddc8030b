"""The cost formula, and the lines of a bill."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate

from tableside.content.entries import Mark, Provenance
from tableside.content.formula import evaluate
from tableside.content.library import library
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Ratio
from tableside.rules.powers import book
from tableside.rules.words import mixed

OWN_FIGURE = Ratio("Your figure", 0, 9999)


def real_cost(base: Fraction | int, power: Fraction | int = 0, cost: Fraction | int = 0) -> Fraction:
    """The exact price, given the sums of the power advantages and of the cost advantages."""
    return evaluate(book.entry("real-cost").phrase("formula"), base=base, power=power, cost=cost)


def nearest(exact: Fraction) -> int:
    """Round to the nearest point. Halves go up."""
    return math.floor(exact + Fraction(1, 2))


def weighted_ranges(costs: Sequence[Fraction | int]) -> list[tuple[int, int]]:
    """The d100 ranges of a chaos cluster's attacks, whose odds are inverse to their costs."""
    weights = [1 / Fraction(cost) for cost in costs] if all(costs) else [Fraction(not cost) for cost in costs]
    highs = [nearest(100 * running / sum(weights)) for running in accumulate(weights)]
    return [(below + 1, high) for below, high in zip([0, *highs], highs, strict=False)]


@dataclass(frozen=True)
class OwnFigure:
    """A figure that the text lacks. `value` is the referee's, or None while they have given none."""

    key: str
    rule: str
    mark: Mark
    value: Fraction | None


@cache
def missing_marks() -> dict[str, tuple[str, Mark]]:
    """Every `missing` mark of the pack with its entry's id, by the key that a design's `[prices]` uses."""
    entries = map(library().entry, library().ids(pack=book.PACK))
    return {
        price_key(entry.slug, mark.key): (entry.id, mark)
        for entry in entries
        for mark in entry.marks
        if mark.kind is Provenance.MISSING
    }


def price_key(slug: str, mark_key: str) -> str:
    return slug if mark_key == "cost" else f"{slug}-{mark_key}"


@dataclass(frozen=True)
class Prices:
    """The referee's figures for what the text lacks. Those `carried` by a design win over those saved in `rules`."""

    rules: RulesInForce = DEFAULT_RULES
    carried: Mapping[str, Fraction] = field(default_factory=dict)

    def figure(self, slug: str, mark_key: str) -> OwnFigure:
        entry, key = book.entry(slug), price_key(slug, mark_key)
        mark = next(mark for mark in entry.marks if mark.key == mark_key)
        if key in self.carried:
            return OwnFigure(key, entry.id, mark, self.carried[key])
        try:
            value = OWN_FIGURE.read(self.rules.own_figure(entry.id, mark_key) or "")
        except RuleError:
            # The field on a rule's page takes any words, and words are no price.
            value = None
        return OwnFigure(key, entry.id, mark, value)


@dataclass(frozen=True)
class Advantage:
    """A power advantage or a cost advantage. `value` is None while it awaits the referee's figure."""

    name: str
    value: Fraction | None
    rule: str

    def __str__(self) -> str:
        return f"{self.name} {'+?' if self.value is None else '+' + mixed(self.value)}"


def summed(advantages: Iterable[Advantage]) -> Fraction:
    """Return the sum of the advantages, leaving out those with no value yet."""
    return sum((each.value for each in advantages if each.value is not None), Fraction(0))


@dataclass(frozen=True)
class Line:
    """One line of a bill. `share` is the part of its real cost that is billed, as `note` explains.

    `figures` are the referee's own that it rests on. While one of them is absent, the line has no price. `source` is
    the list and the index of the purchase that it bills, if any.
    """

    title: str
    rule: str
    base: Fraction | None
    detail: str = ""
    power: tuple[Advantage, ...] = ()
    cost: tuple[Advantage, ...] = ()
    figures: tuple[OwnFigure, ...] = ()
    share: Fraction = Fraction(1)
    note: str = ""
    refund: bool = False
    source: tuple[str, int] | None = None

    @cached_property
    def exact(self) -> Fraction | None:
        if self.base is None or any(figure.value is None for figure in self.figures):
            return None
        price = real_cost(self.base, summed(self.power), summed(self.cost)) * self.share
        return -price if self.refund else price

    @cached_property
    def real(self) -> int | None:
        return None if self.exact is None else nearest(self.exact)


@dataclass(frozen=True)
class Breach:
    """One of the text's exclusions, caps or size limits, broken. A design overrules it by its `id`."""

    id: str
    rule: str
    text: str

    @property
    def title(self) -> str:
        return library().entry(self.rule).title

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"
