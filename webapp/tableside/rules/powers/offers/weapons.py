"""Natural weapons, their enhancements, and the enhanced attack types that arcane attacks may have too."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from tableside.rules.inputs import Flag, Number
from tableside.rules.powers import book
from tableside.rules.powers.offers.offer import Group, offer
from tableside.rules.powers.offers.quote import Quote
from tableside.rules.powers.weapons import EDGED, blow, natural_weapons, weapon_sizes
from tableside.rules.words import counted, mixed

Digits = Annotated[int, Number("Last digits", 1, 10)]


def _wield(quote: Quote, *, edged: bool = False, resized: int = 0) -> None:
    size, sizes = quote.physique.size + resized, weapon_sizes(quote.slug)
    if size not in sizes:
        reach = f"{mixed(sizes[0])} to {sizes[-1]}"
        quote.forbid("weapon-size", f"the tables run from size {reach} only.", slug="natural-weapons")
        size = min(max(size, sizes[0]), sizes[-1])
        quote.say(f"As size {mixed(size)}, where the table ends")
    quote.blow = blow(quote.slug, size, bonus=quote.physique.damage, edged=edged)


def _plain(quote: Quote) -> None:
    _wield(quote)


def _tentacle(quote: Quote, edged: Annotated[bool, Flag("Edged")] = False) -> None:
    _wield(quote, edged=edged)


def _pseudopod(
    quote: Quote,
    edged: Annotated[bool, Flag("Edged")] = False,
    resized: Annotated[int, Number("Size change, for a pseudopod", -4, 4)] = 0,
) -> None:
    if abs(resized) > int(book.entry(quote.physique.body).figures.get("pseudopod", 0)):
        most = book.whole("blootch", "pseudopod")
        quote.forbid("pseudopod-size", f"only a blootch may strike at another size, by {most} level.", slug="blootch")
    _wield(quote, edged=edged, resized=resized)


for _weapon in natural_weapons():
    _register = offer(_weapon, Group.WEAPON, repeats=True)
    if _weapon in book.listed("blootch", "weapons"):
        _register(_pseudopod)
    elif EDGED in book.table(_weapon).columns:
        _register(_tentacle)
    else:
        _register(_plain)


@offer("enhanced-natural-weapon", Group.ENHANCEMENT)
def enhanced_natural_weapon(
    quote: Quote,
    length: Annotated[int, Number("Added length", 0, 99)] = 2,
    speed: Annotated[int, Number("Steps faster", 0, 20)] = 0,
) -> None:
    assert quote.host and quote.host.blow, "an enhancement is a part of a weapon"
    quote.pay(Fraction(length, quote.whole("length_a_point")), f"length +{length}" if length else "")
    quote.pay(speed * quote.whole("speed"), f"speed +{speed}" if speed else "")
    plain = quote.host.blow
    quote.host.blow = replace(plain, length=plain.length + length, delay=plain.delay + speed)
    if plain.delay + speed > quote.whole("fastest"):
        quote.forbid("weapon-speed", f"a natural weapon's delay may be no better than {quote.whole('fastest')}.")


@offer("added-damage", Group.ENHANCEMENT, rule="arcane-damage", label="Added Damage")
def added_damage(quote: Quote, points: Annotated[int, Number("Points (4 make a die)", 1, 99)] = 4) -> None:
    assert quote.host and quote.host.blow, "an enhancement is a part of a weapon"
    quote.pay(quote.price("added", points * quote.ratio("point")), f"+{points}")
    plain = quote.host.blow
    quote.host.blow = replace(plain, bonus=plain.bonus + points)


def _buy_digits(quote: Quote, digits: int, effect: str, *, has_one: bool = False, times: int = 1) -> None:
    """Pay for `digits` last digits of the attack roll to set off `effect`, and choose which they are.

    The first costs the premium, unless the attack already `has_one` for this effect.
    """
    if not has_one:
        quote.pay(quote.price("premium", times))
    further = digits - (not has_one)
    quote.pay(quote.price("digit", further * times) if further else 0, counted(digits, "digit"))
    host = quote.host or quote
    # Digits are handed out downwards from below the two that a natural weapon starts with, as in the text's example.
    highest = book.whole("enhanced-attack-type", "cet_digit") - 1
    taken = [(highest - len(host.specials) - step) % 10 for step in range(digits)]
    host.specials += ((digit, effect) for digit in taken)
    quote.say(f"{effect} on a roll ending in {', '.join(map(str, sorted(taken)))}")


@offer("enhanced-critical", Group.EFFECT)
def enhanced_critical(
    quote: Quote,
    digits: Annotated[int, Number("Added critical digits", 0, 10)] = 1,
    cet_digits: Annotated[int, Number("Added CET digits", 0, 10)] = 0,
    hits_only: Annotated[bool, Flag("Critical on hits only")] = False,
) -> None:
    natural = bool(quote.host and quote.host.blow)
    if digits:
        effect, times = ("Critical hit", quote.whole("hits_only")) if hits_only else ("Critical (hit or miss)", 1)
        _buy_digits(quote, digits, effect, has_one=natural, times=times)
    if cet_digits:
        _buy_digits(quote, cet_digits, "CET", has_one=natural)
    if max(digits, cet_digits) + natural > quote.whole("most_digits"):
        quote.forbid("critical-digits", f"the chance may be no more than {quote.whole('most_digits')} in 10.")


@offer("immobilization", Group.EFFECT)
def immobilization(
    quote: Quote, digits: Digits = 1, either_statistic: Annotated[bool, Flag("Strength or Agility frees")] = False
) -> None:
    _buy_digits(quote, digits, "Immobilizes")
    if either_statistic:
        quote.cost("Strength or Agility frees", quote.ratio("either_statistic"))


@offer("unconsciousness-attack", Group.EFFECT)
def unconsciousness_attack(quote: Quote, digits: Digits = 1) -> None:
    _buy_digits(quote, digits, "Forces an unconsciousness save")
    if digits > quote.whole("most_digits"):
        quote.forbid("unconsciousness-digits", f"the chance may be no more than {quote.whole('most_digits')} in 10.")


@offer("engulfing", Group.EFFECT)
def engulfing(
    quote: Quote,
    digits: Digits = 1,
    larger: Annotated[int, Number("Sizes beyond the usual", 0, 20)] = 0,
    escapes: Annotated[int, Number("Further ways out", 0, 20)] = 0,
) -> None:
    _buy_digits(quote, digits, "Engulfs")
    quote.power("Larger victims", larger * quote.ratio("size_step"))
    quote.cost("Further ways out", escapes * quote.ratio("further_escape"))
    largest, hitpoints = quote.physique.size - 1 + larger, quote.physique.statistic("constitution")
    quote.say(f"Victims up to size {mixed(largest)} break out by doing it {hitpoints} hitpoints")
