"""The powers that stand alone, and the referee's own powers and advantages."""

from fractions import Fraction
from typing import Annotated

from tableside.content.entries import Provenance
from tableside.content.markup import signed
from tableside.rules.inputs import Choice, Flag, Number, Ratio, Text
from tableside.rules.powers import book
from tableside.rules.powers.offers.offer import Group, offer, scale
from tableside.rules.powers.offers.quote import Quote
from tableside.rules.words import counted

_USES = {
    "fixed": "One fixed use",
    "any-consumable": "Any consumable",
    "any-ability": "Any ability",
    "unused": "Nothing",
}
Use = Annotated[str, Choice("Points go to", _USES)]
Fading = Annotated[str, scale("A point fades each", "magic-absorption")]
SaveSteps = Annotated[int, Number("Points spent on the save", 0, 99)]
Limit = Annotated[bool, Flag("Fails against silver")]


def armour_types() -> list[str]:
    marks = book.entry("added-armour").marks
    return [*(mark.key for mark in marks if mark.kind is Provenance.MISSING), "drain"]


ArmourType = Annotated[str, Choice("Against", armour_types)]


def _absorb(quote: Quote, use: str, fading: str, save_points: int) -> int:
    """Price the options that magic absorption and damage absorption share, and return the bonus to the save."""
    shared = "magic-absorption"
    steps = book.listed(shared, "scale").index(fading)
    quote.pay(steps * book.whole(shared, "slower_fading"), f"fades by the {fading}" if steps else "")
    bonus = save_points * book.whole(shared, "save_step")
    quote.pay(save_points, f"save +{bonus}" if bonus else "")
    if use == "unused":
        quote.cost("Put to no use", book.ratio(shared, "unused"), slug=shared)
    elif use != "fixed":
        quote.power(_USES[use], book.ratio(shared, use.replace("-", "_")), slug=shared)
    quote.say(
        "It gains nothing by it" if use == "unused" else f"Points go to {_USES[use].lower()}; one fades each {fading}"
    )
    return bonus


@offer("magic-absorption", Group.POWER)
def magic_absorption(
    quote: Quote,
    times: Annotated[int, Number("Times bought", 1, 20)] = 1,
    use: Use = "fixed",
    fading: Fading = "round",
    save_points: SaveSteps = 0,
    radius: Annotated[int, Number("Radius in inches", 0, 99)] = 0,
    from_items: Annotated[bool, Flag("Drains items by touch")] = False,
) -> None:
    quote.pay(times * quote.whole("cost"), f"×{times}" if times > 1 else "")
    bonus = _absorb(quote, use, fading, save_points)
    gain = counted(times * quote.whole("gain"), "design point")
    save = f"Magic save{f' at +{bonus}' if bonus else ''}, {signed(quote.whole('per_mana'))} a mana"
    quote.notes.insert(0, f"{save}, to absorb a spell for {gain} a mana")
    if radius:
        reach = max(radius, quote.whole("radius"))
        quote.pay(quote.whole("at_radius") + (reach - quote.whole("radius")) * quote.whole("per_inch"), f"{reach}″")
        quote.say(f"Reaches {reach}″")
    if from_items:
        quote.pay(quote.whole("from_items"), "drains items")
        quote.say("Drains magic items by touch")


@offer("damage-absorption", Group.POWER, repeats=True)
def damage_absorption(
    quote: Quote,
    types: Annotated[int, Number("Types of damage", 1, 6)] = 1,
    narrow: Annotated[bool, Flag("Lightning alone")] = False,
    use: Use = "fixed",
    fading: Fading = "round",
    save_points: SaveSteps = 0,
    limit_points: Annotated[int, Number("Points spent on the limit", 0, 99)] = 0,
) -> None:
    quote.pay(quote.whole("cost") + (types - 1) * quote.whole("further_type"), counted(types, "type"))
    save = quote.whole("save") + _absorb(quote, use, fading, save_points)
    limit = absorption_limit(int(quote.base or 0), limit_points)
    quote.pay(limit_points, f"limit {limit}" if limit_points else "")
    absorbed = "lightning" if narrow else f"{counted(types, 'type')} of damage"
    gain = f"a design point for each {quote.whole('damage_a_point')}"
    quote.notes.insert(0, f"Shock save at {signed(save)} to absorb {absorbed}, for {gain}; boosts up to {limit}")
    if narrow:
        quote.cost("Lightning alone", quote.ratio("narrow"))


def absorption_limit(spent: int, on_limit: int) -> int:
    """The most design points that absorbed damage can add as a boost."""
    return spent * book.whole("damage-absorption", "cap") + on_limit * book.whole("damage-absorption", "cap_step")


@offer("added-armour", Group.POWER, repeats=True)
def added_armour(
    quote: Quote,
    against: ArmourType = "impact",
    points: Annotated[int, Number("Points", 1, 99)] = 1,
    internal: Annotated[bool, Flag("Only inside it")] = False,
) -> None:
    quote.pay(quote.price(against, points), f"{points} against {against}")
    quote.cost("Increased Size", quote.physique.discount, slug="increased-size")
    if internal:
        quote.cost("Only inside it", book.ratio("engulfing", "internal_armour"), slug="engulfing")
    quote.say(f"{points} against {against}" + (", only from inside it" if internal else ", counted in its armour"))


_CHANGES = {
    "at-will": "At will",
    "irreversible": "Irreversible",
    "mana-nearby": "Needs mana spent nearby",
    "lava-and-glacier": "Needs lava, then a glacier",
    "moon": "Ruled by the moon",
}


@offer("alternate-form", Group.POWER, repeats=True)
def alternate_form(
    quote: Quote,
    points: Annotated[int, Number("Points in the form", 1, 9999)] = 25,
    change: Annotated[str, Choice("The change", _CHANGES)] = "at-will",
    free_switching: Annotated[bool, Flag("To and from any form")] = False,
) -> None:
    quote.pay(Fraction(points, quote.whole("buys")), f"{points} points")
    quote.say(f"A form of {counted(points, 'point')}, with delay {signed(quote.whole('delay'))}", _CHANGES[change])
    if change != "at-will":
        quote.cost(_CHANGES[change], quote.ratio(change.replace("-", "_")))
    if free_switching:
        quote.power("To and from any form", quote.ratio("free_switching"))


@offer("blessed", Group.POWER)
def blessed(quote: Quote) -> None:
    quote.pay(quote.price())
    quote.say("Holds essence, and uses celestial skills only unawares")


@offer("breathes-alternate-medium", Group.POWER, repeats=True)
def breathes_alternate_medium(quote: Quote, medium: Annotated[str, Text("Medium", "water")] = "water") -> None:
    quote.pay(quote.price(), medium)
    quote.say(medium)


@offer("celestial", Group.POWER)
def celestial(quote: Quote) -> None:
    quote.pay(quote.price())
    quote.say("Holds essence for miracles", f"Regains {quote.whole('essence_a_day')} a day")


_CAMOUFLAGE = {"one-background": "One background", "adapting": "Adapts in 1d3 rounds", "instant": "Adapts at once"}
_SPEECH = {"innate": "Inborn signals", "language": "A full language"}


@offer("chameleon", Group.POWER)
def chameleon(
    quote: Quote,
    grade: Annotated[str, Choice("Grade", _CAMOUFLAGE)] = "one-background",
    own_source: Annotated[bool, Flag("Unrelated to its chromospeech")] = False,
) -> None:
    quote.pay(quote.whole(grade.replace("-", "_")), _CAMOUFLAGE[grade].lower())
    quote.say(_CAMOUFLAGE[grade], "Invisible while still", f"+{quote.whole('elusiveness')} elusiveness avoiding combat")


@offer("chromospeech", Group.POWER)
def chromospeech(quote: Quote, grade: Annotated[str, Choice("Grade", _SPEECH)] = "innate") -> None:
    quote.pay(quote.whole(grade), _SPEECH[grade].lower())
    quote.say(f"{_SPEECH[grade]}, in patterns of colour")


def divisors() -> dict[str, str]:
    first, step, immune = (book.whole("damage-reduction", name) for name in ("first_divisor", "step", "immune"))
    return {
        str(divisor): "Immune" if divisor == immune else f"÷{divisor}" for divisor in range(first, immune + 1, step)
    }


def armour_equivalent(divisor: int) -> int:
    """The points of armour that cost as much as this divisor."""
    rule = book.entry("damage-reduction")
    steps = (divisor - rule.figure("first_divisor")) // rule.figure("step")
    return rule.figure("first_points") + steps * rule.figure("step_points")


@offer("damage-reduction", Group.POWER, label="Damage Reduction", repeats=True)
def damage_reduction(
    quote: Quote,
    against: ArmourType = "impact",
    divisor: Annotated[str, Choice("Divisor", divisors)] = "2",
    silver: Limit = False,
    bodiless: Annotated[bool, Flag("From being non-corporeal")] = False,
    structure: Annotated[bool, Flag("For a structure's spread hitpoints")] = False,
) -> None:
    effect = f"{divisors()[divisor]} against {against}"
    quote.pay(quote.price(against, armour_equivalent(int(divisor)), slug="added-armour"), effect)
    quote.say(effect + (", except from silver" if silver else ""))
    quote.cost("Increased Size", quote.physique.discount, slug="increased-size")
    if silver:
        quote.cost("Fails against silver", quote.ratio("silver"))
    for claimed, earned, slug in (
        (bodiless, quote.physique.non_corporeal, "non-corporeal"),
        (structure, quote.physique.structural, "structural-body"),
    ):
        if claimed:
            quote.cost(book.entry(slug).title, book.ratio(slug, "reduction"), slug=slug)
            if not earned:
                quote.forbid(f"needs-{slug}", "only a creature with this modifier gets its discount.", slug=slug)


def _senses() -> list[str]:
    return [row.key.lower() for row in book.table("darkness-senses").rows]


@offer("darkness", Group.POWER, label="Darkness", repeats=True)
def darkness(
    quote: Quote,
    sense: Annotated[str, Choice("Sense", _senses)] = "visual",
    radius: Annotated[int, Number("Radius (2 fills 7 hexes)", 1, 99)] = 1,
    rounds: Annotated[int, Number("Further rounds", 0, 99)] = 0,
    fields: Annotated[int, Number("Further fields at once", 0, 99)] = 0,
    moves: Annotated[bool, Flag("Moves with it")] = False,
    placed: Annotated[bool, Flag("Placed on a hex")] = False,
    sticky: Annotated[bool, Flag("Sticks to a target")] = False,
    infrared: Annotated[bool, Flag("Infrared alone")] = False,
) -> None:
    quote.pay(book.table("darkness-senses").whole(sense, "Cost"), sense)
    # The rows of the options' table, in its order, with the number of times that each is bought.
    bought = (radius == 2, radius == 3, radius >= 4, max(radius - 4, 0), moves, placed, sticky, fields, rounds)
    table = book.table("darkness-options")
    for row, times in zip(table.rows, bought, strict=True):
        if times:
            quote.pay(times * table.whole(row.key, "Cost"), row.key.lower() + (f" ×{times}" if times > 1 else ""))
    quote.say(", ".join(quote.details))
    if infrared:
        quote.cost("Infrared alone", quote.ratio("infrared"))
        quote.say("Infrared alone")


@offer("does-not-bleed", Group.POWER)
def does_not_bleed(quote: Quote) -> None:
    quote.pay(quote.whole("cost"))
    quote.say("Never makes a bleeding save")


Effect = Annotated[str, Text("What it does")]


@offer("own-power", Group.POWER, rule="monster-powers", label="Your own power", repeats=True)
def own_power(
    quote: Quote, cost: Annotated[Fraction, Ratio("Base cost", 0, 9999)] = Fraction(10), effect: Effect = ""
) -> None:
    quote.pay(cost, "your own")
    quote.say(effect)


@offer(
    "own-disadvantage",
    Group.POWER,
    rule="monster-powers",
    label="Your own disadvantage",
    repeats=True,
    takes_parts=False,
)
def own_disadvantage(
    quote: Quote, points: Annotated[int, Number("Points back", 0, 9999)] = 5, effect: Effect = ""
) -> None:
    quote.refund(quote.title, points)
    quote.notes.clear()
    quote.say(effect)


@offer("own-advantage", Group.ADVANTAGE, rule="real-cost", label="Your own advantage", repeats=True)
def own_advantage(
    quote: Quote,
    power: Annotated[Fraction, Ratio("Power advantage", 0, 99)] = Fraction(0),
    cost: Annotated[Fraction, Ratio("Cost advantage", 0, 99)] = Fraction(0),
) -> None:
    quote.power(quote.title, power)
    quote.cost(quote.title, cost)
    quote.say(quote.title)
