"""Back in town: dividing the treasure, paying retainers, experience, and buying supplies."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor

from tableside.content.library import library
from tableside.rules.becmi.clock import Unit
from tableside.rules.delve import _fatigue, _loot, aftermath, marching
from tableside.rules.delve.state import MAX_MULES, Delve, Loot, Terms
from tableside.rules.delve.trip import Trip
from tableside.rules.fight.state import Topic
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.odnd.experience import share_xp
from tableside.rules.party import _items, _supplies, advancement, equipment
from tableside.rules.party.character import MAX_GOLD, MAX_XP, Character, check_range
from tableside.rules.party.equipment import with_gear
from tableside.rules.words import _several, counted, decimal, listed, mixed

_RULE = "basics/awarding-xp"
_RETAINERS = "basics/retainers"
MAX_BOUGHT = 200
_MOST_NAMES = 8
MAX_SHARE = 100


def terms_of(trip: Trip, character: Character) -> Terms:
    """A character's share and fee, as agreed.

    With no agreement, a player's character has a full share, and a retainer the book's least.
    """
    rule = library().entry(_RETAINERS)
    usual = Terms(rule.ratio("least_share"), rule.figure("fee")) if character.is_retainer else Terms(Fraction(1))
    return trip.delve.terms.get(character.id, usual)


def agree(trip: Trip, who: str, share: Fraction, fee: int = 0) -> None:
    """Set a character's share of the treasure, and a retainer's fee in gold pieces a day."""
    name = trip.party.character(who).name
    if not 0 <= share <= MAX_SHARE:
        raise RuleError(f"A share must be from 0 to {MAX_SHARE}, not {mixed(share)}.")
    kept = {each: terms for each, terms in trip.delve.terms.items() if trip.party.get(each)}
    trip.change(terms=kept | {who: Terms(share, check_range("A fee", fee, 0, MAX_GOLD))})
    trip.scene.say(
        f"{name} gets {mixed(share)} share{'s' * (share > 1 or not share)}{f', and {fee:,} gp a day' * bool(fee)}."
    )


def set_monsters_xp(trip: Trip, xp: Fraction) -> None:
    """Correct the experience for monsters that waits to be shared."""
    check_range("The monsters' experience", floor(xp), 0, MAX_XP)
    trip.pile = replace(trip.pile, xp=xp)
    trip.scene.say(f"The monsters' experience is set to {decimal(xp)}.")


@dataclass(frozen=True)
class Payment:
    """What one character gets. `fees` is a retainer's pay, or with a minus what an employer pays."""

    character: Character
    gold: int
    fees: int
    xp: int


@dataclass(frozen=True)
class Reckoning:
    """How treasure and experience will be divided in town.

    `worth` is what was brought home and earns experience. `left` is the gold that does not divide.

    `xp_each` is one character's experience, before their own bonus or a retainer's halving.
    """

    worth: Fraction
    xp_each: int
    payments: tuple[Payment, ...]
    left: Fraction
    working: tuple[str, ...]


def reckon(trip: Trip) -> Reckoning:
    """Work out what `come_home` would pay to each character who is present and standing, without changing anything."""
    pile, sharers = trip.pile, trip.party.standing
    terms = {each.id: terms_of(trip, each) for each in sharers}
    shares = sum(each.share for each in terms.values())
    if not shares:
        raise RuleError("Nobody is present and standing with a share of the treasure. Add the party on the Party page.")
    worth, sold = _loot.worth_of(pile.loot), _loot.worth_of(Loot(valuables=pile.loot.valuables))
    working = [f"Coins: {_loot.written(Loot(pile.loot.coins))}, worth {decimal(worth - sold)} gp"] * bool(
        pile.loot.coins
    )
    working += [f"Gems, jewellery and goods sell for {decimal(sold)} gp"] * bool(sold)
    working += [f"{decimal(pile.kitty)} gp more is divided, and earns no experience"] * bool(pile.kitty)
    total = worth + pile.kitty
    working += [f"{decimal(total)} gp ÷ {counted(shares, 'share')} = {decimal(total / shares)} gp a share"] * bool(
        total
    )
    gold = {who: int(total * each.share / shares) for who, each in terms.items()}
    fees = _fees(trip, terms, gold, working)
    share = share_xp(pile.xp, int(worth), len(sharers), rules=trip.scene.rules)
    working += map(str, share.reasons)
    payments = []
    for each in sharers:
        earned = advancement.award_xp(each, share.value.total)
        gained = advancement.total_xp(earned.value) - advancement.total_xp(each)
        working += (f"{each.name}: {why}" for why in earned.reasons if share.value.total)
        payments.append(Payment(each, gold[each.id], fees[each.id], gained))
    return Reckoning(worth, share.value.total, tuple(payments), total - sum(gold.values()), tuple(working))


def _fees(trip: Trip, terms: dict[str, Terms], gold: dict[str, int], working: list[str]) -> dict[str, int]:
    """Return the retainers' fees by character id: positive for a retainer, and negative for the employer who pays.

    A fee is due for every day or part of one since the party set out. An employer pays as much as they can.
    """
    began, fees = trip.delve.began, dict.fromkeys(terms, 0)
    days = 0 if began is None else max(1, -((began - trip.clock) // Unit.DAY.rounds))
    for each in trip.party.standing:
        if not each.is_retainer or not (due := terms[each.id].fee * days):
            continue
        owed = f"{each.name} is owed {due:,} gp for {counted(days, 'day')}"
        if each.employer not in terms:
            working.append(f"{owed}, but has no employer here to pay it")
            continue
        employer = trip.party.character(each.employer)
        paid = min(due, _means(employer) + gold[employer.id] + fees[employer.id])
        fees[each.id] += paid
        fees[employer.id] -= paid
        working.append(f"{owed}, and {employer.name} {'pays it' if paid == due else f'can pay only {paid:,}'}")
    return fees


def _means(character: Character) -> int:
    return character.gear.gold + character.gear.banked


def _paid(character: Character, change: int) -> Character:
    """Return the character with `change` added to their purse. What it lacks comes out of the gold left in town."""
    purse = character.gear.gold + change
    return with_gear(character, gold=max(0, purse), banked=character.gear.banked + min(0, purse))


def come_home(trip: Trip, *, override: bool = False) -> None:
    """Sell the valuables, divide the gold, pay the retainers and give experience. Items stay in the pile.

    The pile is left with nothing that earns experience, so nothing can earn it twice.
    """
    aftermath._leave_fight(trip, override=override)
    pile, delve, scene = trip.pile, trip.delve, trip.scene
    found = reckon(trip)
    if delve.began is None and not any(each.gold or each.xp for each in found.payments) and not found.worth:
        raise RuleError("The party is in town already, and nothing new has been brought home.")
    for each in found.payments:
        trip._put(advancement.award_xp(_paid(each.character, each.gold + each.fees), found.xp_each).value)
    trip.pile = replace(pile, loot=Loot(items=pile.loot.items), kitty=found.left, xp=Fraction(0))
    journey = replace(delve.journey, miles=Fraction(0))
    trip.delve = Delve(journey=journey, mules=delve.mules, terms=delve.terms, ill_will=delve.ill_will, log=delve.log)
    _fatigue.slept(trip, whole_day=False)
    paid = [f"{e.character.name} gets {e.gold + e.fees:,} gp and {e.xp:,} XP" for e in found.payments]
    left = [f"{decimal(found.left)} gp does not divide, and stays in the pile"] * bool(found.left)
    text = f"Back in town with {decimal(found.worth)} gp of treasure"
    scene.say(f"{text}, and {decimal(pile.xp)} XP for monsters.", [*found.working, *paid, *left], rule=_RULE)
    shared = [f"{each.character.name} {each.gold:,}" for each in found.payments if each.gold]
    trip._record(Topic.TREASURE, f"{text}." + f" The shares, in gp: {listed(shared, _MOST_NAMES)}." * bool(shared))
    if risen := [each.name for each in trip.party.standing if advancement.level_gains(each)]:
        scene.say(f"{listed(risen, _MOST_NAMES)} {'has' if len(risen) == 1 else 'have'} earned a level.")


def sell(trip: Trip, name: str, price: int) -> None:
    """Sell one of an item in the pile. Its price is divided with the rest, and earns no experience."""
    item, loot = _items.named(trip.pile.loot.items, name), trip.pile.loot
    kitty = check_range(
        "The gold in the pile", int(trip.pile.kitty) + check_range("The price", price, 0, MAX_GOLD), 0, MAX_GOLD
    )
    items = _items.without(loot.items, name)
    trip.pile = replace(trip.pile, loot=replace(loot, items=items), kitty=kitty + trip.pile.kitty % 1)
    trip.scene.say(text := f"{item.name} is sold for {price:,} gp.")
    trip._record(Topic.TREASURE, text)


def bank(trip: Trip, *, withdraw: bool = False) -> None:
    """Everyone present leaves their purse in town, where it weighs nothing; or takes all that they left there."""
    moved = sum(each.gear.banked if withdraw else each.gear.gold for each in trip.party.present)
    if not moved:
        raise RuleError("Nobody has left gold in town." if withdraw else "Every purse is empty.")
    for each in trip.party.present:
        trip._put(with_gear(each, gold=_means(each) * withdraw, banked=_means(each) * (not withdraw)))
    trip.scene.say(f"The party {'takes out' if withdraw else 'leaves'} {moved:,} gp{' in town' * (not withdraw)}.")


def for_sale() -> dict[str, int]:
    """The price of each supply that can be bought for the whole party, and of a mule, by name."""
    prices = {name: each.price for name, each in equipment.wares().items() if _supplies.supply_in(name)}
    return prices | {marching._MULE: library().table("basics/mounts").whole(marching._MULE, "Cost (gp)")}


def buy(trip: Trip, ware: str, number: int = 1, *, override: bool = False) -> None:
    """Buy one of `for_sale`. The players' characters share the cost, and each goes to whoever has fewest.

    Arrows go to those who can shoot them. With `override`, the party pays what it has.
    """
    if ware not in for_sale():
        raise RuleError(f"{ware[:60]!r} is not among the supplies. Buy it on a character's sheet.")
    price = for_sale()[ware] * check_range("The number bought", number, 1, MAX_BOUGHT)
    if not trip.party.standing:
        raise RuleError("Nobody is present to buy it. Add the party on the Party page.")
    payers = [each for each in trip.party.standing if not each.is_retainer] or list(trip.party.standing)
    costs = [0] * len(payers)
    marching._deal(costs, price, [_means(each) for each in payers])
    if sum(costs) < price and not override:
        raise _OverridableError(f"That costs {price:,} gp, and the party has {sum(costs):,} gp.")
    for each, cost in zip(payers, costs, strict=True):
        trip._put(_paid(each, -cost))
    if found := _supplies.supply_in(ware):
        takers = f" for {listed(dict.fromkeys(_hand_out(trip, ware, found[0]) for _ in range(number)), _MOST_NAMES)}"
    else:
        trip.change(mules=check_range("The number of mules", trip.delve.mules + number, 0, MAX_MULES))
        takers = ""
    working = [f"{each.name} pays {cost:,} gp" for each, cost in zip(payers, costs, strict=True) if cost]
    trip.scene.say(f"Bought{takers}: {_several(ware, number)}, at {sum(costs):,} gp.", working)


def _hand_out(trip: Trip, ware: str, supply: _supplies.Supply) -> str:
    """Give one ware to whoever has fewest, keeping ammunition for those who can shoot it. Returns the taker's name."""
    standing = trip.party.standing
    archers = [c for c in standing if any(_supplies.ammunition_for(each.name) is supply for each in c.gear.weapons)]
    taker = min(archers or standing, key=lambda each: _supplies.stock_of([each], supply))
    trip._put(equipment.with_item(taker, ware))
    return taker.name
