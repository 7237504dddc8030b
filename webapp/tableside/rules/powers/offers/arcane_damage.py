"""The kinds of arcane damage, and entanglement, which takes the same modifiers."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from tableside.content.formula import evaluate
from tableside.content.markup import signed
from tableside.rules.inputs import Choice, Flag, Number, Ratio, Text
from tableside.rules.powers import book
from tableside.rules.powers.bodies import BASIC, DERIVED
from tableside.rules.powers.offers.offer import Group, offer, scale
from tableside.rules.powers.offers.quote import Quote
from tableside.rules.words import counted, mixed

Dice = Annotated[int, Number("Dice", 1, 99)]
Plus = Annotated[int, Number("Plus", 0, 3)]
_AMOUNTS = {"1": "1 point", "1d3": "1d3", **{f"{dice}d6": f"{dice}d6" for dice in range(1, 21)}}
Amount = Annotated[str, Choice("Amount", _AMOUNTS, {"d3": "1d3", "d6": "1d6"})]
USUAL_DICE = 3


@offer("arcane-damage", Group.ATTACK, label="Arcane Attack", repeats=True)
def arcane_attack(quote: Quote) -> None:
    """Add nothing to the quote: an arcane attack's price and effects all come from its parts."""


def by_the_die(quote: Quote, dice: Dice = USUAL_DICE, plus: Plus = 0) -> None:
    quote.dice, quote.damage = dice, f"{dice}d6+{plus}" if plus else f"{dice}d6"
    quote.pay(quote.price(times=dice + plus * book.ratio("arcane-damage", "point")), quote.damage)
    quote.say(*book.summary(quote.slug))


def _restate(quote: Quote, label: str, value: str) -> None:
    """Replace the quote's note under `label`, where an option changes the rule's usual fact."""
    quote.notes[:] = [note for note in quote.notes if not note.startswith(f"{label}:")]
    quote.say(f"{label}: {value}")


_SOLVENTS = {"water": "Water", "alcohol": "Alcohol", "oil": "Oil", "insoluble": "Nothing"}


def acid(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    longer: Annotated[int, Number("Steps longer", 0, 20)] = 0,
    solvent: Annotated[str, Choice("Washed off by", _SOLVENTS)] = "water",
) -> None:
    by_the_die(quote, dice, plus)
    quote.power("Lasts longer", longer * quote.ratio("longer"))
    _restate(quote, "Burns out", f"One die every {quote.whole('rounds') + longer * quote.whole('more_rounds')} rounds")
    quote.say(f"Washed off by {_SOLVENTS[solvent].lower()}")
    if solvent != "water":
        quote.power(f"Washed off by {_SOLVENTS[solvent].lower()}", quote.ratio(solvent))


def amnesia(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    in_combat: Annotated[bool, Flag("Rewrites in combat")] = False,
) -> None:
    by_the_die(quote, dice, plus)
    if in_combat:
        quote.power("Rewrites in combat", quote.ratio("in_combat"))
        quote.say("Can rewrite memories in combat")


def like_blinding(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    recovery: Annotated[str, scale("Recovers each", "blinding")] = "round",
) -> None:
    by_the_die(quote, dice, plus)
    steps = book.listed("blinding", "scale")
    quote.power("Slower recovery", steps.index(recovery) * book.ratio("blinding", "slower"), slug="blinding")
    points = book.entry("blinding").phrase("recovery")
    _restate(quote, "Recovers", "Only by magic" if recovery == steps[-1] else f"{points} points each {recovery}")


_DRAIN_SAVES = {
    "none": "None",
    "save-halves": "Poison or stress halves",
    "save-negates": "Poison or stress negates",
    "magic-halves": "Magic halves",
    "magic-negates": "Magic negates",
}
_NOTICING = {
    "usual": "As usual",
    "subtle": "Only on a perception save",
    "unnoticed": "Only by its effects",
    "noticeable": "Can be, though usually not",
}
Statistic = Annotated[str, Choice("Statistic", (*BASIC, *DERIVED, "speed"))]


def _statistic_price(quote: Quote, statistic: str, times: Fraction | int) -> Fraction | None:
    if statistic == "speed":
        return book.ratio("drain-statistic", "speed") * times
    return quote.statistic_price(statistic, times)


def _amount(quote: Quote, amount: str) -> Fraction:
    """Set the damage, and return it in dice: 1d3 is half a die, and a single point is none."""
    dice = Fraction(0) if amount == "1" else Fraction(1, 2) if amount == "1d3" else Fraction(amount.removesuffix("d6"))
    quote.dice, quote.damage = max(int(dice), 1), amount
    return dice


def drain_statistic(
    quote: Quote,
    statistic: Statistic = "strength",
    amount: Amount = "1d6",
    slower: Annotated[int, Number("Doublings of recovery time", 0, 20)] = 0,
    destroys: Annotated[bool, Flag("Destroys the points")] = False,
    feeds: Annotated[bool, Flag("Feeds on them")] = False,
    save: Annotated[str, Choice("Save", _DRAIN_SAVES)] = "none",
    noticed: Annotated[str, Choice("Noticed", _NOTICING)] = "usual",
) -> None:
    multiple = evaluate(book.entry(quote.slug).phrase("multiple"), dice=_amount(quote, amount))
    multiple += quote.dice if destroys else 0
    times = quote.whole("feeding") if feeds else 1
    quote.pay(_statistic_price(quote, statistic, multiple * times), f"{amount} {statistic}")
    quote.pay(slower * quote.whole("slower") * times, "slower recovery" if slower else "")
    quote.details += ["destroyed"] * destroys + ["feeds"] * feeds
    wait = counted(quote.whole("minutes") * 2**slower, "minute")
    if destroys:
        rest = _statistic_price(quote, statistic, quote.whole("rest"))
        cure = "need rest" if rest is None else f"need {mixed(rest)} DP of rest each"
        heals = statistic in ("stamina", "hitpoints")
        quote.say(f"Destroys points of {statistic}, which {'heal as usual' if heals else cure}")
    else:
        quote.say(f"Drains {statistic}; a point returns after each {wait.removeprefix('1 ')}")
    quote.say("The drainer gains what it takes" if feeds else "")
    if save != "none":
        quote.cost(f"{_DRAIN_SAVES[save]} it", quote.ratio(save.replace("-", "_")))
        quote.say(f"Save: {_DRAIN_SAVES[save]}")
    if noticed != "usual":
        (quote.cost if noticed == "noticeable" else quote.power)(noticed.capitalize(), quote.ratio(noticed))
        quote.say(f"Noticed: {_NOTICING[noticed]}")


Lasts = Annotated[str, Text("Lasts", "1 minute")]
DurationValue = Annotated[Fraction | None, Ratio("Your cost advantage for that", 0, 99)]
EndedBy = Annotated[str, Text("Ended early by")]


def with_duration(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    lasts: Lasts = "",
    value: DurationValue = None,
    ended_by: EndedBy = "",
) -> None:
    by_the_die(quote, dice, plus)
    if lasts or value is not None:
        worth = quote.price("durations", slug="arcane-damage") if value is None else value
        quote.cost("Duration (your figure)", worth, slug="arcane-damage")
        most = book.whole("arcane-damage", "ending_needed")
        if worth is not None and worth > most and not ended_by:
            text = f"a duration worth more than +{most} must name a way to end it early."
            quote.forbid("duration-ending", text, slug="arcane-damage")
    quote.say(f"Lasts {lasts}" if lasts else "", f"Ended by {ended_by}" if ended_by else "")


def hellfire(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    pain_lasts: Annotated[str, Text("The pain lasts", "1 round")] = "",
    value: DurationValue = None,
    ended_by: EndedBy = "",
) -> None:
    with_duration(quote, dice, plus, pain_lasts, value, ended_by)
    if pain_lasts:
        quote.notes.remove(f"Lasts {pain_lasts}")
        _restate(quote, "Also", f"{quote.ratio('pain')} of the total is a pain attack for {pain_lasts}")


def healing(
    quote: Quote,
    statistic: Statistic = "hitpoints",
    amount: Amount = "1d6",
    destroyed: Annotated[bool, Flag("Restores destroyed points")] = False,
) -> None:
    dice = _amount(quote, amount)
    multiple = dice * quote.whole("die") if dice >= 1 else quote.whole("d3" if dice else "one_point")
    quote.pay(_statistic_price(quote, statistic, multiple), f"{amount} {statistic}")
    quote.say(f"Restores {statistic}" + (", even if destroyed" if destroyed else ""))
    if destroyed:
        quote.power("Restores destroyed points", quote.ratio("destroyed"))


def _accumulate(quote: Quote, fading: str) -> None:
    if fading != "no":
        rule = quote.slug if "cumulative" in book.entry(quote.slug).figures else "petrifaction"
        steps = book.listed(rule, "scale").index(fading)
        quote.power("Cumulative", book.ratio(rule, "cumulative") + steps * book.ratio(rule, "slower_fading"), slug=rule)
        quote.say(f"Hits add up, and fade by a point each {fading}")


Cumulative = Annotated[str, Choice("Hits add up, fading by the", lambda: ("no", *book.listed("petrifaction", "scale")))]
UndoneBy = Annotated[str, Text("Undone by", "its death")]


def petrifaction(
    quote: Quote, dice: Dice = USUAL_DICE, plus: Plus = 0, cumulative: Cumulative = "no", undone_by: UndoneBy = ""
) -> None:
    by_the_die(quote, dice, plus)
    _accumulate(quote, cumulative)
    quote.say(f"Undone by {undone_by}" if undone_by else "")


def vaporization(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    cumulative: Cumulative = "no",
    lasts: Lasts = "",
    value: DurationValue = None,
    ended_by: EndedBy = "",
) -> None:
    """Price a vaporization attack. The text makes it a kind of petrifaction, so its hits can add up in the same way."""
    with_duration(quote, dice, plus, lasts, value, ended_by)
    _accumulate(quote, cumulative)


_POISON_SAVES = {"negates": "Poison, to negate", "halves": "Poison, to halve", "none": "None"}


def poison(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    faster: Annotated[int, Number("Steps faster", 0, 20)] = 0,
    save: Annotated[str, Choice("Save", _POISON_SAVES)] = "negates",
) -> None:
    by_the_die(quote, dice, plus)
    if faster:
        quote.power("Faster", faster * quote.ratio("faster"))
        _restate(quote, "Acts", f"{counted(faster - 1, 'die', 'dice')} a round" if faster > 1 else "1 die a minute")
    if save != "negates":
        halves = save == "halves"
        quote.power("A save only halves" if halves else "No save", quote.ratio("save_halves" if halves else "no_save"))
        _restate(quote, "Save", _POISON_SAVES[save])


def push(
    quote: Quote,
    units: Annotated[int, Number("Units", 1, 99)] = 1,
    no_save: Annotated[bool, Flag("No save to halve it")] = False,
) -> None:
    quote.pay(units * quote.whole("cost"), counted(units, "unit"))
    quote.say(f"Pushes {units * quote.whole('inches')}″" + ("" if no_save else ", halved by an agility save"))
    if no_save:
        quote.power("No save", quote.ratio("no_save"))


def rot(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    harder: Annotated[int, Number("Points on the save", 0, 99)] = 0,
) -> None:
    by_the_die(quote, dice, plus)
    if harder:
        quote.pay(harder, "harder save")
        quote.say(f"The save is at a further {signed(harder * quote.whole('harder'))}")


def sleep(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    unconsciousness_save: Annotated[bool, Flag("An unconsciousness save instead")] = False,
) -> None:
    by_the_die(quote, dice, plus)
    if unconsciousness_save:
        quote.cost("Unconsciousness save", quote.ratio("unconsciousness_save"))
        quote.notes[:] = [note.replace("Magic", "Unconsciousness") for note in quote.notes]


def slow_paralysis(
    quote: Quote,
    steps: Annotated[int, Number("Steps (1, 1d3, 1d3+1…)", 1, 99)] = 2,
    recovery: Annotated[str, scale("A point returns each", "slow-paralysis")] = "round",
    spared: Annotated[int, Number("Speeds spared", 0, 9)] = 0,
) -> None:
    dice, pip = divmod(steps, 2)
    quote.dice = max(dice, 1)
    quote.damage = f"{dice}{book.entry(quote.slug).phrase('die')}{'+1' * pip}" if dice else "1"
    quote.pay(steps * quote.whole("cost"), quote.damage)
    quote.power("Slower recovery", book.listed(quote.slug, "scale").index(recovery) * quote.ratio("slower"))
    quote.cost("Speeds spared", spared * quote.ratio("spared_speed"))
    quote.say("Comes off the victim's speeds", *book.summary(quote.slug))
    _restate(quote, "Recovers", f"One point of speed each {recovery}")


def transformation(
    quote: Quote,
    dice: Dice = USUAL_DICE,
    plus: Plus = 0,
    cumulative: Cumulative = "no",
    any_kingdom: Annotated[bool, Flag("Animal, plant or mineral")] = False,
    gradual: Annotated[bool, Flag("Works slowly")] = False,
    undone_by: UndoneBy = "",
) -> None:
    petrifaction(quote, dice, plus, cumulative, undone_by)
    if any_kingdom:
        quote.power("Animal, plant or mineral", quote.ratio("any_kingdom"))
    if gradual:
        quote.cost("Works slowly", quote.ratio("gradual"))
        quote.say("Works slowly")


def entanglement(quote: Quote, dice: Dice = USUAL_DICE, defence: Annotated[int, Number("Defence", 0, 99)] = 0) -> None:
    quote.dice, quote.damage = dice, f"{dice}d6"
    quote.pay(dice * quote.whole("cost") + defence * quote.whole("armour"), f"{dice}d6, defence {defence}")
    quote.say(f"The roll is the entangle's hitpoints; its defence is {defence}", *book.summary(quote.slug))


_KINDS: dict[str, Callable[..., None]] = {
    "fire": by_the_die,
    "acid": acid,
    "amnesia": amnesia,
    "bane-fire": by_the_die,
    "blinding": like_blinding,
    "clumsiness": like_blinding,
    "cold": by_the_die,
    "confusion": like_blinding,
    "deafening": like_blinding,
    "drain-statistic": drain_statistic,
    "entanglement": entanglement,
    "fear": with_duration,
    "healing": healing,
    "hellfire": hellfire,
    "life-force": by_the_die,
    "lightning": by_the_die,
    "pain": with_duration,
    "petrifaction": petrifaction,
    "poison": poison,
    "push": push,
    "rot": rot,
    "sleep": sleep,
    "slow-paralysis": slow_paralysis,
    "sunfire": by_the_die,
    "transformation": transformation,
    "vaporization": vaporization,
}
for _slug, _function in _KINDS.items():
    offer(_slug, Group.DAMAGE, repeats=_function in (drain_statistic, healing))(_function)
