"""A design's itemised bill, and the rules that it breaks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tableside.content.markup import signed
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.powers import book
from tableside.rules.powers.attacks import PricedAttack, exclusions, priced_attacks
from tableside.rules.powers.bodies import BASIC, DERIVED, STARTED, Physique, starting_statistic
from tableside.rules.powers.costs import Breach, Line, OwnFigure, Prices, real_cost, summed
from tableside.rules.powers.design import Design
from tableside.rules.powers.offers import Group, Quote
from tableside.rules.powers.quoting import Quoted, physique_of, quoted, repeated, setting
from tableside.rules.words import counted, mixed


@dataclass(frozen=True)
class Bill:
    """A design with everything in it priced.

    `broken` holds every rule that the design breaks, overruled or not. The last four fields feed the stat block.
    """

    design: Design
    lines: tuple[Line, ...]
    broken: tuple[Breach, ...]
    prices: Prices
    physique: Physique
    weapons: tuple[Quoted, ...]
    attacks: tuple[PricedAttack, ...]
    traits: tuple[Quoted, ...]

    @property
    def total(self) -> int:
        """The sum of the lines that have a price."""
        return sum(line.real for line in self.lines if line.real is not None)

    @property
    def unpriced(self) -> list[Line]:
        return [line for line in self.lines if line.real is None]

    @property
    def figures(self) -> list[OwnFigure]:
        """Each figure that is asked of the referee, given or not."""
        return list(dict.fromkeys(figure for line in self.lines for figure in line.figures))

    @property
    def self_contained(self) -> Design:
        """The design with the referee's figures that its price depends on, so that it costs the same anywhere.

        It carries no other figures, and overrules only the rules that it really breaks.
        """
        starts = (self.prices.figure("monster-creation", name) for name in STARTED)
        prices = {figure.key: figure.value for figure in (*self.figures, *starts) if figure.value is not None}
        return replace(self.design, prices=prices, overrule=frozenset(breach.id for breach in self.overruled))

    @property
    def breaches(self) -> list[Breach]:
        return [breach for breach in self.broken if breach.id not in self.design.overrule]

    @property
    def overruled(self) -> list[Breach]:
        return [breach for breach in self.broken if breach.id in self.design.overrule]

    @property
    def summary(self) -> str:
        """The total in words, such as "70 points", or "at least 70, with 3 lines unpriced"."""
        if not self.unpriced:
            return counted(self.total, "point")
        refunds = " before refunds" if any(line.refund for line in self.unpriced) else ""
        return f"at least {mixed(self.total)}{refunds}, with {counted(len(self.unpriced), 'line')} unpriced"

    @property
    def left(self) -> int | None:
        return None if self.design.budget is None else self.design.budget - self.total

    @property
    def budget_summary(self) -> str:
        if self.left is None:
            return ""
        if self.left < 0:
            return f"{'at least ' if self.unpriced else ''}{-self.left:,} over the budget of {self.design.budget:,}"
        return f"{'at most ' if self.unpriced else ''}{self.left:,} left of {self.design.budget:,}"


def bill_for(design: Design, rules: RulesInForce = DEFAULT_RULES) -> Bill:
    """Price every purchase. A broken rule or a missing price is recorded in the bill, and never raised."""
    physique, prices = physique_of(design), Prices(rules, design.prices)
    modifiers, weapons, attacks, powers = (
        [quoted(purchase, physique, prices) for purchase in purchases]
        for purchases in (design.modifiers, design.weapons, design.attacks, design.powers)
    )
    priced, premiums = priced_attacks(attacks)
    lines = [
        _body_line(design, physique, prices),
        *_statistic_lines(design, physique, prices),
        *_sourced(Group.MODIFIER, map(_lines, modifiers)),
        *_sourced(Group.WEAPON, _weapon_lines(weapons, physique)),
        *_sourced(Group.ATTACK, ((*each.lines, *_part_lines(each.attack)) for each in priced)),
        *premiums,
        *_pair_colours(_sourced(Group.POWER, map(_lines, powers)), design),
    ]
    broken = (
        *repeated((*design.modifiers, *design.powers)),
        *(breach for each in (*modifiers, *weapons, *attacks, *powers) for breach in each.breaches()),
        *(breach for attack in attacks for breach in exclusions(attack, design)),
        *_whole_design_breaches(design, lines),
    )
    unique = tuple({breach.id: breach for breach in broken}.values())
    return Bill(design, tuple(lines), unique, prices, physique, tuple(weapons), tuple(priced), (*modifiers, *powers))


def _sourced(group: Group, purchases: Iterable[Iterable[Line]]) -> list[Line]:
    return [replace(line, source=(group.value, index)) for index, lines in enumerate(purchases) for line in lines]


def _body_line(design: Design, physique: Physique, prices: Prices) -> Line:
    quote = Quote(design.body, book.entry(design.body).title, physique, prices)
    if physique.structural:
        quote.pay(0, "a structural body pays for none")
    elif design.shell:
        quote.pay(quote.price("cost_with_shell"), "with a shell")
    else:
        quote.pay(quote.price())
    return quote.line()


def _statistic_lines(design: Design, physique: Physique, prices: Prices) -> Iterator[Line]:
    for name in (*BASIC, *DERIVED):
        change = physique.statistic(name) - starting_statistic() if name in BASIC else design.added.get(name, 0)
        if change:
            title = f"{name.capitalize()} {physique.statistic(name)}" if name in BASIC else name.capitalize()
            quote = Quote("statistics", title, physique, prices)
            quote.pay(quote.statistic_price(name, abs(change)), signed(change))
            if name == "hitpoints" and change > 0:
                quote.cost("Increased Size", physique.discount, slug="increased-size")
            yield replace(quote.line(), refund=change < 0)


def _with_own_advantages(bought: Quoted, quote: Quote) -> Quote:
    for part in bought.parts_in(Group.ADVANTAGE):
        quote.join(part.quote)
    return quote


def _lines(bought: Quoted) -> Iterator[Line]:
    if bought.purchase.kind != "own-disadvantage":
        yield _with_own_advantages(bought, bought.quote).line()
    yield from bought.quote.refunds


def _part_lines(host: Quoted) -> Iterator[Line]:
    for part in host.parts_in(Group.ENHANCEMENT, Group.EFFECT):
        yield part.quote.line(f"{host.quote.title}: {part.quote.title}")


def _weapon_lines(weapons: Sequence[Quoted], physique: Physique) -> Iterator[list[Line]]:
    """Yield each natural weapon's lines of the bill.

    Of the weapons that belong to the body, those that would cost most are free, whatever the order of choosing.
    """
    quotes = [_with_own_advantages(weapon, weapon.quote) for weapon in weapons]
    own = [quote for quote in quotes if quote.slug in book.listed(physique.body, "weapons")]
    own.sort(key=lambda quote: -real_cost(1, summed(quote.powers), summed(quote.costs)))
    free = own[: book.whole("monster-creation", "free_weapons")]
    for weapon, quote in zip(weapons, quotes, strict=True):
        if any(quote is each for each in free):
            quote.pay(0, "free with the body")
        else:
            quote.pay(quote.price(slug="natural-weapons"), "added weapon")
        yield [quote.line(), *_part_lines(weapon)]


def _pair_colours(lines: list[Line], design: Design) -> list[Line]:
    """Return the lines with the cheaper of chameleon and chromospeech at half price, if both have one source."""
    pair = [book.rule_id("chameleon"), book.rule_id("chromospeech")]
    paired = [line for line in lines if line.rule in pair]
    unrelated = any(each.kind == "chameleon" and setting(each, "own-source") for each in design.powers)
    if unrelated or len({line.rule for line in paired}) < len(pair):
        return lines
    cheaper = min(paired, key=lambda line: line.exact or Fraction(0))
    halved = replace(cheaper, share=book.ratio("chameleon", "paired"), note="Half price, as the cheaper of a pair")
    return [halved if line is cheaper else line for line in lines]


def _whole_design_breaches(design: Design, lines: list[Line]) -> Iterator[Breach]:
    if design.has("increased-size") and design.has("decreased-size"):
        yield Breach("size-both-ways", book.rule_id("size"), "a creature is either above size 0 or below it.")
    for modifier, lacked in (("non-corporeal", ("hitpoints",)), ("spirit", STARTED)):
        always = any(each.kind == modifier and not setting(each, "switchable") for each in design.modifiers)
        if always and any(design.added.get(name) for name in lacked):
            yield Breach(f"{modifier}-hitpoints", book.rule_id(modifier), f"it has no {' or '.join(lacked)}.")
    prices = [line.real for line in lines]
    # While a line has no price, the main form may yet turn out dear enough.
    if None not in prices:
        total = sum(filter(None, prices))
        if any(each.kind == "alternate-form" and setting(each, "points") >= total for each in design.powers):
            text = f"it must be cheaper than the main form, which costs {total}."
            yield Breach("alternate-form-cost", book.rule_id("alternate-form"), text)
