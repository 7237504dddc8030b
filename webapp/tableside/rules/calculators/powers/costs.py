"""Realm of the Powers: what things cost. Most of these are the designer's own offers, taken one at a time."""

import inspect
from fractions import Fraction
from typing import Annotated, Any

from tableside.content import spans
from tableside.content.markup import escape
from tableside.rules.calculator import calculator
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Choice, Flag, Number, Ratio, Text
from tableside.rules.powers import book
from tableside.rules.powers.areas import area_advantage, area_row, area_size, is_ranged, shapes
from tableside.rules.powers.bodies import Physique
from tableside.rules.powers.costs import Line, Prices, nearest, real_cost, summed, weighted_ranges
from tableside.rules.powers.offers import OFFERS, Group, Quote, offers_in
from tableside.rules.powers.offers.arcane_damage import by_the_die
from tableside.rules.powers.offers.arcane_modifiers import (
    ABSORBING,
    CONTROLS,
    FALLING,
    battery_sizes,
    cluster_premium,
    recharge_times,
)
from tableside.rules.words import counted, mixed
from tableside.rules.working import Answer, Reason, ToRoll

Base = Annotated[Fraction, Ratio("Base cost", 0, 99_999)]
Power = Annotated[Fraction, Ratio("Power advantages", 0, 99)]
Cost = Annotated[Fraction, Ratio("Cost advantages", 0, 99)]
Dice = Annotated[int, Number("Dice", 1, 99)]
Size = Annotated[int, Number("Size", -20, 20)]
Costs = Annotated[str, Text("The cost of each", "40, 48, 64")]
NONE = Fraction(0)
# What the dice give, where that is not damage.
_ROLLED = {
    "drain-statistic": "Drained",
    "entanglement": "Its hitpoints",
    "healing": "Restored",
    "slow-paralysis": "Speed lost",
}


def _formula(base: Fraction, power: Fraction, cost: Fraction) -> Reason:
    exact = real_cost(base, power, cost)
    text = f"{mixed(base)} × (1 + {mixed(power)}) ÷ (1 + {mixed(cost)}) = {mixed(exact)}"
    return Reason(text + ("" if exact.denominator == 1 else f", rounded to {nearest(exact)}"), "powers/real-cost")


@calculator("power-cost", title="Real Cost of a Power", rule="powers/real-cost", aliases=("power cost", "advantages"))
def power_cost(base: Base = Fraction(20), power: Power = NONE, cost: Cost = NONE) -> Answer:
    """The price after the sums of its power advantages and its cost advantages."""
    points = nearest(real_cost(base, power, cost))
    return Answer(points, counted(points, "point"), (_formula(base, power, cost),))


def _answer(quote: Quote, power: Fraction = NONE, cost: Fraction = NONE) -> Answer:
    """Return a quote's price as an answer, with any further advantages. A broken rule is refused.

    Where the text lacks a figure the referee's own is used, and without one there is no price.
    """
    if quote.breaches:
        raise RuleError(str(quote.breaches[0]))
    quote.power("Other power advantages", power, slug="real-cost")
    quote.cost("Other cost advantages", cost, slug="real-cost")
    line = quote.line()
    facts = (("Effect", escape(". ".join(quote.notes))),) if quote.notes else ()
    rolls = (ToRoll(_ROLLED.get(quote.slug, "Damage"), quote.damage),) if "d" in quote.damage else ()
    headline = "No price: the text lacks a figure" if line.real is None else counted(line.real, "point")
    return Answer(line.real, headline, _working(line), facts, rolls)


def _working(line: Line) -> tuple[Reason, ...]:
    base = "not known" if line.base is None else mixed(line.base)
    working = [Reason(escape(f"Base cost {base}" + (f": {line.detail}" if line.detail else "")), line.rule)]
    for figure in line.figures:
        given = "Give yours on the rule's page" if figure.value is None else f"Yours is {mixed(figure.value)}"
        working.append(Reason(f"Missing: {figure.mark.note} {given}", figure.rule))
    working += (Reason(f"Power advantage: {each}", each.rule) for each in line.power)
    working += (Reason(f"Cost advantage: {each}", each.rule) for each in line.cost)
    if line.base is not None and line.real is not None:
        working.append(_formula(line.base, summed(line.power), summed(line.cost)))
    return tuple(working)


def _quote(kind: str, rules: RulesInForce, size: int = 0, constitution: int | None = None) -> Quote:
    """Return a blank quote for an offer, on a humanoid body.

    Discounts for being non-corporeal or structural are taken on trust, as there is no design to check them by.
    """
    statistics = {} if constitution is None else {"constitution": constitution}
    physique = Physique("humanoid", statistics, size=size, non_corporeal=True, structural=True)
    return Quote(OFFERS[kind].rule, OFFERS[kind].title, physique, Prices(rules))


def _register_offer(kind: str, title: str, *, sized: bool = False) -> None:
    """Register a calculator that prices an offer. It has the offer's own fields, and two for further advantages."""
    offer = OFFERS[kind]

    def priced(
        *,
        size: Size = 0,
        constitution: Annotated[int, Number("Constitution", 1, 99)] = 10,
        power: Power = NONE,
        cost: Cost = NONE,
        rules: RulesInForce = DEFAULT_RULES,
        **options: Any,
    ) -> Answer:
        quote = _quote(kind, rules, size, constitution)
        offer.function(quote, **options)
        return _answer(quote, power, cost)

    _, *own = inspect.signature(offer.function, eval_str=True).parameters.values()
    size, constitution, *others, _ = inspect.signature(priced, eval_str=True).parameters.values()
    body = [size] * sized + [constitution] * (kind == "engulfing")
    priced.__signature__ = inspect.Signature([*own, *body, *others])  # type: ignore[attr-defined]
    about = "Its price with these options, and what it then does."
    calculator(f"{kind}-cost", title=title, rule=book.rule_id(offer.rule), about=about)(priced)


for _kind, _title in {
    "compressible": "Compressible: Cost and Gap",
    "magic-absorption": "Cost of Magic Absorption",
    "damage-absorption": "Cost of Damage Absorption",
    "alternate-form": "Cost of an Alternate Form",
    "darkness": "Cost of a Darkness Field",
    "drain-statistic": "Drain: Cost and Recovery",
    "healing": "Cost of a Healing Attack",
    "poison": "Cost of a Poison Attack",
    "slow-paralysis": "Cost of a Slowing Attack",
    "entanglement": "Cost of an Entanglement",
}.items():
    _register_offer(_kind, _title)
for _kind, _title in {
    "dispersed-form": "Dispersed Form: Cost and Area",
    "added-armour": "Cost of Added Armour",
    "damage-reduction": "Cost of Damage Reduction",
    "engulfing": "Cost of an Engulfing Attack",
}.items():
    _register_offer(_kind, _title, sized=True)


def _priced_by_the_die() -> dict[str, str]:
    return {offer.kind: offer.title for offer in offers_in(Group.DAMAGE) if "plus" in offer.options}


@calculator(
    "arcane-attack-cost",
    title="Cost of an Arcane Attack",
    rule="powers/arcane-damage",
    opens={book.rule_id(kind): {"kind": kind} for kind in ("fire", "cold", "lightning")},
)
def arcane_attack_cost(
    kind: Annotated[str, Choice("Kind", _priced_by_the_die)] = "fire",
    dice: Dice = 8,
    plus: Annotated[int, Number("Plus", 0, 3)] = 0,
    power: Power = NONE,
    cost: Cost = NONE,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """The price of so many dice and points of one kind of damage."""
    quote = _quote(kind, rules)
    by_the_die(quote, dice, plus)
    return _answer(quote, power, cost)


@calculator("area-effect", title="Area Effect: Size and Cost", rule="powers/area-effect", aliases=("cone length",))
def area_effect(
    points: Annotated[Fraction, Ratio("Points, without the area", 1, 99_999)] = Fraction(40),
    shape: Annotated[str, Choice("Shape", shapes)] = "cone-60",
    doublings: Annotated[int, Number("Doublings", 0, 20)] = 0,
    choice: Annotated[bool, Flag("Choice of cone or pattern")] = False,
    loses: Annotated[str, Choice("Loses with distance", FALLING)] = "no",
) -> Answer:
    """How far an attack of so many points reaches, and the advantages that its area takes."""
    quote = _quote("area-effect", DEFAULT_RULES)
    quote.pay(points)
    OFFERS["area-effect"].function(quote, shape, doublings, choice, loses)
    priced, row = _answer(quote), area_row(shape)
    size, words = area_size(shape, points, doublings)
    why = f"{row.key}: {row.cells[2].plain}, for +{mixed(area_advantage(shape))}"
    facts = (
        ("Power advantage", f"+{mixed(summed(quote.powers))}"),
        ("Cost advantage", f"+{mixed(summed(quote.costs))}"),
        ("Real cost, with no other advantage", priced.text),
        ("Range", "Ranged" if is_ranged(shape) else "None"),
    )
    return Answer(size, words, (Reason.from_row(why, book.table("area-effect"), row.key), *priced.working[1:]), facts)


@calculator(
    "battery",
    title="Battery: Cost and Reserve",
    rule="powers/battery",
    also=("powers/battery-size", "powers/battery-recharge"),
)
def battery(
    base: Base = Fraction(40),
    dice: Dice = 8,
    size: Annotated[str, Choice("Size", battery_sizes)] = "3",
    recharge: Annotated[str, Choice("Recharges in", recharge_times)] = "1 day",
    absorbs: Annotated[str, Choice("Absorbs attacks", ABSORBING)] = "no",
    full_power: Annotated[bool, Flag("Always at full power")] = False,
    overdraw: Annotated[bool, Flag("Can overdraw")] = False,
    power: Power = NONE,
    cost: Cost = NONE,
) -> Answer:
    """The price of an attack that draws on a battery, and the dice that the battery holds."""
    quote = _quote("battery", DEFAULT_RULES)
    quote.host = _quote("arcane-damage", DEFAULT_RULES)
    quote.host.dice = dice
    quote.pay(base)
    OFFERS["battery"].function(quote, size, recharge, absorbs, full_power=full_power, overdraw=overdraw)
    return _answer(quote, power, cost)


def _costs(text: str) -> list[Fraction]:
    costs = [Ratio("Each cost", 0, 99_999).read(word) for word in text.replace(",", " ").split()]
    if not 2 <= len(costs) <= 20:
        raise RuleError(f"Give from 2 to 20 costs, such as 40, 48, 64. This has {len(costs)}.")
    return costs


@calculator("chaos-cluster", title="Cost of a Chaos Cluster", rule="powers/chaos-cluster")
def chaos_cluster(
    costs: Costs = "40, 48, 64",
    control: Annotated[str, Choice("Control", CONTROLS)] = "weighted",
    premium: Annotated[Fraction | None, Ratio("Premium, if set by surroundings", 0, 9)] = None,
) -> Answer:
    """The premium on the dearest attack, and the roll that picks one."""
    quote = _quote("chaos-cluster", DEFAULT_RULES)
    OFFERS["chaos-cluster"].function(quote, control=control, premium=premium)
    if quote.breaches:
        raise RuleError(str(quote.breaches[0]))
    each, part = _costs(costs), cluster_premium(control, premium)
    added = nearest(max(each) * part)
    facts = [("Total", counted(nearest(max(each)) + added, "point"))]
    if control == "weighted":
        ranges = (
            spans.label(low, high, percentile=True) if low <= high else "never" for low, high in weighted_ranges(each)
        )
        facts.append(("On d100", ", ".join(ranges)))
    dice = {"weighted": "1d100", "surroundings": ""}.get(control, f"1d{len(each)}")
    working = Reason(f"{part} of {mixed(max(each))}, to the nearest point", quote.rule)
    return Answer(added, f"Premium {added}", (working,), tuple(facts), (ToRoll("Which attack", dice),) if dice else ())


@calculator("combined-damage", title="Cost of Combined Damage", rule="powers/combined")
def combined_damage(costs: Costs = "15, 24", power: Power = NONE, cost: Cost = NONE) -> Answer:
    """The price of one attack that blends several kinds of damage."""
    step = book.ratio("combined", "step")
    lines = [(base, power, cost + place * step) for place, base in enumerate(sorted(_costs(costs)))]
    total = sum(nearest(real_cost(*line)) for line in lines)
    return Answer(total, counted(total, "point"), tuple(_formula(*line) for line in lines))
