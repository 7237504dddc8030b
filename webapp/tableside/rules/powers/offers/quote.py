"""What an offer fills in: its price, its advantages, and what the stat block should say."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from tableside.content.entries import Provenance
from tableside.rules.powers import book
from tableside.rules.powers.bodies import Physique
from tableside.rules.powers.costs import Advantage, Breach, Line, OwnFigure, Prices
from tableside.rules.powers.weapons import Blow
from tableside.rules.words import capital


@dataclass
class Quote:
    """The price, advantages and notes of one purchase, which its offer's function fills in.

    `slug` is the entry whose figures are read. `host` is the quote of what this is a part of.
    """

    slug: str
    title: str
    physique: Physique
    prices: Prices
    host: Quote | None = None

    base: Fraction | None = Fraction(0)
    details: list[str] = field(default_factory=list)
    powers: list[Advantage] = field(default_factory=list)
    costs: list[Advantage] = field(default_factory=list)
    figures: list[OwnFigure] = field(default_factory=list)
    refunds: list[Line] = field(default_factory=list)
    breaches: list[Breach] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Of a weapon or an attack. `specials` are the last digits of the attack roll that were bought, with their effects.
    blow: Blow | None = None
    damage: str = ""
    dice: int = 0
    specials: list[tuple[int, str]] = field(default_factory=list)

    @property
    def rule(self) -> str:
        return book.rule_id(self.slug)

    def whole(self, name: str) -> int:
        return book.whole(self.slug, name)

    def ratio(self, name: str) -> Fraction:
        return book.ratio(self.slug, name)

    def price(self, name: str = "cost", times: Fraction | int = 1, *, slug: str = "") -> Fraction | None:
        """Return the entry's figure called `name`, multiplied by `times`.

        If the text lacks the figure, the referee's own is used, and the result is None until they have given one.
        """
        entry = book.entry(slug or self.slug)
        if not any(mark.key == name and mark.kind is Provenance.MISSING for mark in entry.marks):
            return book.ratio(entry.slug, name) * times
        figure = self.prices.figure(entry.slug, name)
        if figure not in self.figures:
            self.figures.append(figure)
        return None if figure.value is None else figure.value * times

    def statistic_price(self, statistic: str, times: Fraction | int) -> Fraction | None:
        printed = book.table("statistics").cell(statistic, "Price").number
        return self.price(statistic, times, slug="statistics") if printed is None else printed * times

    def pay(self, points: Fraction | int | None, detail: str = "") -> None:
        """Add to the base cost. Paying an unknown amount leaves the base unknown."""
        self.base = None if points is None or self.base is None else self.base + points
        if detail:
            self.details.append(detail)

    def power(self, name: str, value: Fraction | None, *, slug: str = "") -> None:
        """Add a power advantage, unless it is 0."""
        if value != 0:
            self.powers.append(Advantage(name, value, book.rule_id(slug or self.slug)))

    def cost(self, name: str, value: Fraction | None, *, slug: str = "") -> None:
        """Add a cost advantage, unless it is 0."""
        if value != 0:
            self.costs.append(Advantage(name, value, book.rule_id(slug or self.slug)))

    def refund(self, title: str, points: int) -> None:
        """Give points back for a disadvantage, which is a line of its own and takes no advantages."""
        self.refunds.append(Line(title, self.rule, Fraction(points), "disadvantage", refund=True))
        self.say(title)

    def say(self, *notes: str) -> None:
        self.notes += (capital(note) for note in notes if note)

    def forbid(self, breach_id: str, text: str, *, slug: str = "") -> None:
        self.breaches.append(Breach(breach_id, book.rule_id(slug or self.slug), text))

    def join(self, part: Quote) -> None:
        """Take on a part's advantages, and whatever it adds to the base."""
        self.pay(part.base, ", ".join(part.details))
        self.powers += part.powers
        self.costs += part.costs
        self.figures += (figure for figure in part.figures if figure not in self.figures)

    def line(self, title: str = "") -> Line:
        advantages = tuple(self.powers), tuple(self.costs)
        return Line(
            title or self.title, self.rule, self.base, ", ".join(self.details), *advantages, tuple(self.figures)
        )
