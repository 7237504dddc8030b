"""The modifiers of an arcane attack. Its quote's `host` is the attack, which already holds its damage."""

from fractions import Fraction
from typing import Annotated

from tableside.content.markup import fraction_of, signed
from tableside.rules.inputs import Choice, Flag, Number, Ratio, Text
from tableside.rules.powers import book
from tableside.rules.powers.areas import area_advantage, area_row, shapes
from tableside.rules.powers.offers.offer import Group, offer
from tableside.rules.powers.offers.quote import Quote
from tableside.rules.words import counted

MODIFIER = Group.ARCANE_MODIFIER
# The lost tables gave a value for each degree of a modifier, so one attack may differ from the remembered figure.
Value = Annotated[Fraction | None, Ratio("Your figure for this attack", 0, 99)]
How = Annotated[str, Text("Details")]


def _unprinted(quote: Quote, kind: str, value: Fraction | None, note: str) -> None:
    """Add an advantage whose table is lost, at `value` or else the referee's figure. `kind` is `power` or `cost`."""
    name, worth = (quote.title, quote.price(kind)) if value is None else (f"{quote.title} (your figure)", value)
    (quote.power if kind == "power" else quote.cost)(name, worth)
    quote.say(note)


def _described(quote: Quote, how: How = "", value: Value = None) -> None:
    _unprinted(quote, "cost", value, f"{quote.title}: {how}" if how else quote.title)


def _fixed(quote: Quote) -> None:
    figures = book.entry(quote.slug).figures
    if "power" in figures:
        quote.power(quote.title, quote.ratio("power"))
    else:
        quote.cost(quote.title, quote.ratio("cost"))
    quote.say(_EFFECTS[quote.slug])


_EFFECTS = {
    "aura": "Strikes whatever hits it",
    "hand-to-hand": "Only with a blow that does hits",
    "immunity": "Cannot hurt its owner",
    "ingestion": "Only if its flesh is eaten",
    "no-range": "Hand-to-hand reach",
    "soft-damage": "Takes only stamina",
}
for _slug in _EFFECTS:
    offer(_slug, MODIFIER)(_fixed)
for _slug in ("avoidable", "concentration", "costs-consumables", "final-strike", "limited-uses", "slow-acting"):
    offer(_slug, MODIFIER)(_described)


@offer("added-delay", MODIFIER)
def added_delay(quote: Quote, delay: Annotated[int, Number("Delay", -99, 0)] = -6, value: Value = None) -> None:
    if delay != quote.whole("delay"):
        _unprinted(quote, "power" if delay > quote.whole("delay") else "cost", value, "")


FALLING = {"no": "No", "largest-die": "Its largest die a hex", "smallest-die": "Its smallest die a hex"}


@offer("area-effect", MODIFIER)
def area_effect(
    quote: Quote,
    shape: Annotated[str, Choice("Shape", shapes)] = "cone-60",
    doublings: Annotated[int, Number("Doublings", 0, 20)] = 0,
    choice: Annotated[bool, Flag("Choice of cone or pattern")] = False,
    loses: Annotated[str, Choice("Loses with distance", FALLING)] = "no",
) -> None:
    quote.power(area_row(shape).key, area_advantage(shape))
    quote.power("Doubled area", doublings * area_advantage("doubling"))
    if doublings and shape == "one-hex":
        quote.forbid("one-hex-doubling", "an attack that fills one hex cannot be doubled.")
    if choice:
        row = "choice-of-pattern" if shape == "pattern" else "choice-of-cone"
        quote.power("Choice of shape", area_advantage(row))
        quote.say(area_row(row).key)
        if shape != "pattern" and not shape.startswith("cone"):
            quote.forbid("area-choice", "only a cone or a pattern of hexes can be chosen at each use.")
    if loses != "no":
        quote.cost("Weakens with distance", area_advantage(loses))
        quote.say(area_row(loses).key)


def battery_sizes() -> dict[str, str]:
    return {row.key.lstrip("×"): row.key for row in book.table("battery-size").rows}


def recharge_times() -> tuple[str, ...]:
    return book.table("battery-recharge").keys()


ABSORBING = {"no": "No", "instead": "In place of recharging", "as-well": "As well as recharging"}


@offer("battery", MODIFIER)
def battery(
    quote: Quote,
    size: Annotated[str, Choice("Size", battery_sizes)] = "3",
    recharge: Annotated[str, Choice("Recharges in", recharge_times)] = "1 day",
    absorbs: Annotated[str, Choice("Absorbs attacks", ABSORBING)] = "no",
    save_points: Annotated[int, Number("Points on the absorbing save", 0, 99)] = 0,
    further_types: Annotated[int, Number("Further types absorbed", 0, 20)] = 0,
    converts: Annotated[bool, Flag("Absorbs another type")] = False,
    emits: Annotated[bool, Flag("Emits other types")] = False,
    full_power: Annotated[bool, Flag("Always at full power")] = False,
    overdraw: Annotated[bool, Flag("Can overdraw")] = False,
) -> None:
    quote.cost(f"Battery ×{size}", fraction_of(book.table("battery-size").cell(f"×{size}", "Cost advantage").plain))
    quicker = book.table("battery-recharge").fraction(recharge, "Power advantage")
    quote.power(f"Recharges in {recharge}", quicker)
    held = counted(int(size) * (quote.host.dice if quote.host else 1), "die", "dice")
    quote.say(
        f"Battery of {held}, " + ("refilled only by absorbing" if absorbs == "instead" else f"refilled in {recharge}")
    )
    bonus = save_points * quote.whole("save_step")
    quote.pay(save_points, f"absorbing save +{bonus}" if bonus else "")
    if absorbs != "no":
        quote.say(f"Absorbs on a stress save{f' at +{bonus}' if bonus else ''}, {signed(quote.whole('per_die'))} a die")
    if absorbs == "as-well":
        quote.cost("Absorbs as well", quote.ratio("absorbs"))
    quote.power("Further types absorbed", further_types * quote.ratio("further_type"))
    for chosen, add, name, figure in (
        (converts, quote.power, "Absorbs another type", "converts"),
        (emits, quote.power, "Emits other types", "emits"),
        (full_power, quote.cost, "Always at full power", "full_power"),
        (overdraw, quote.power, "Can overdraw", "overdraw"),
    ):
        if chosen:
            add(name, quote.ratio(figure))
            quote.say(name)


_SEEKING = {"nothing": "Nothing", "kind": "A kind of thing", "one": "One chosen target"}


@offer("bubble", MODIFIER)
def bubble(quote: Quote, seeks: Annotated[str, Choice("Seeks", _SEEKING)] = "nothing") -> None:
    quote.power("Bubble", quote.ratio("power"))
    quote.say(f"A bubble of elusiveness {quote.whole('elusiveness')}, for up to {quote.whole('rounds')} rounds")
    if seeks != "nothing":
        quote.power("Seeking", quote.ratio(f"seeks_{seeks}"))
        quote.say(f"Seeks {_SEEKING[seeks].lower()}")


@offer("builds", MODIFIER)
def builds(quote: Quote, rate: Annotated[int, Number("Dice a round", 1, 99)] = 1, value: Value = None) -> None:
    _unprinted(quote, "cost", value, f"Builds by {counted(rate, 'die', 'dice')} a round, and a use empties it")
    if quote.host and rate > quote.host.dice * quote.ratio("most"):
        quote.forbid("builds-rate", f"it may gain no more than {quote.ratio('most')} of its dice a round.")


CONTROLS = {
    "weighted": "Weighted roll",
    "even": "Even roll",
    "stress-save": "Stress save to choose",
    "surroundings": "Set by surroundings",
}


def cluster_premium(control: str, premium: Fraction | None = None) -> Fraction:
    """The part of the dearest attack that a cluster adds. `premium` is the referee's, for one set by surroundings."""
    if control != "surroundings":
        return book.ratio("chaos-cluster", control.replace("-", "_"))
    return book.ratio("chaos-cluster", "least_trigger") if premium is None else premium


@offer("chaos-cluster", MODIFIER)
def chaos_cluster(
    quote: Quote,
    cluster: Annotated[int, Number("Cluster number", 1, 9)] = 1,
    control: Annotated[str, Choice("Control", CONTROLS)] = "weighted",
    premium: Annotated[Fraction | None, Ratio("Premium, if set by surroundings", 0, 9)] = None,
) -> None:
    """Check that the cluster's premium is within its limits.

    The premium is a line of its own, which `attacks` adds once it knows the cluster's dearest attack.
    """
    least, most = quote.ratio("least_trigger"), quote.ratio("most_trigger")
    if not least <= cluster_premium(control, premium) <= most:
        quote.forbid("cluster-premium", f"the premium for surroundings runs from {least} to {most}.")


@offer("direct-to-hits", MODIFIER)
def direct_to_hits(
    quote: Quote, physical: Annotated[bool, Flag("Ranged, against edge, point or impact")] = False
) -> None:
    quote.power(quote.title, quote.ratio("physical" if physical else "power"))
    quote.say("Skips stamina")


@offer("persistent", MODIFIER, repeats=True)
def persistent(
    quote: Quote, how: How = "", spreads: Annotated[bool, Flag("Spreads by touch")] = False, value: Value = None
) -> None:
    _unprinted(quote, "power", value, f"Persists: {how}" if how else "Persists")
    if spreads:
        quote.power("Spreads by touch", quote.ratio("spreads"))
        quote.say("Spreads by touch")


@offer("separate-attacks", MODIFIER)
def separate_attacks(quote: Quote, launches: Annotated[int, Number("Launches a round", 2, 99)] = 2) -> None:
    quote.pay(launches * quote.whole("each"), f"{launches} launches")
    quote.say(f"Launched {launches} times a round")


_SPECIFIC = {"cost": "Weaker against others", "power": "Stronger against its target"}


@offer("specificity", MODIFIER, repeats=True)
def specificity(
    quote: Quote,
    target: Annotated[str, Text("Target", "elves")] = "",
    advantage: Annotated[str, Choice("It is", _SPECIFIC)] = "cost",
    value: Value = None,
) -> None:
    _unprinted(quote, advantage, value, _SPECIFIC[advantage] + (f" (target: {target})" if target else ""))


@offer("trigger", MODIFIER)
def trigger(
    quote: Quote,
    by: Annotated[str, Text("Set off by", "a sword stroke")] = "",
    unlimited: Annotated[bool, Flag("As often as needed")] = False,
    own_bonus: Annotated[bool, Flag("Uses its own bonus to hit")] = False,
) -> None:
    quote.power("Trigger", quote.ratio("unlimited" if unlimited else "power"))
    quote.say(f"Triggered{f' by {by}' if by else ''}, {'as often as needed' if unlimited else 'once a round'}")
    if own_bonus:
        quote.power("Own bonus to hit", quote.ratio("own_bonus"))


@offer("only-dispersed", MODIFIER, rule="dispersed-form", label="Only While Dispersed")
def only_dispersed(quote: Quote) -> None:
    quote.cost(quote.title, quote.ratio("only_dispersed"))
    quote.say("Only while dispersed, over its own area")


@offer("only-engulfed", MODIFIER, rule="engulfing", label="Only on the Engulfed")
def only_engulfed(quote: Quote) -> None:
    quote.cost(quote.title, quote.ratio("internal_attack"))
    quote.say("Hits an engulfed victim every round")
