"""Figures: a retainer has half a share, 1 gp a day and half experience. A day is 8,640 rounds, and 24 miles at 120."""

from fractions import Fraction
from random import Random

import pytest

from tableside.rules.delve import hiring, light, pile, town, travel
from tableside.rules.fight import clock
from tableside.rules.in_force import RuleError
from tableside.rules.party._supplies import Supply, stock_of
from tableside.rules.party.character import Item, Weapon

RETAINER = {"morale": 7, "employer": "c1"}


def each_has(game, what):
    return [what(each) for each in game.fight.party]


def purses(game):
    return each_has(game, lambda one: one.gear.gold + one.gear.banked)


def stocks(game, supply):
    return each_has(game, lambda one: stock_of([one], supply))


def test_gold_goes_by_shares_and_experience_evenly_to_those_who_came_home(game):
    """The book's example: 2,750 gp among five and a half shares. With the monsters, 3,000 XP go among six."""
    for sheet in (*[{}] * 5, RETAINER, {"away": True}, {"hit_points": 0}):
        game.hero(sheet=sheet)
    game.do(pile.add, "1000 gp, 100 pp, 500 ep, 4000 sp, 10000 cp, 2 gems 250, potion of healing")
    game.do(town.set_monsters_xp, Fraction(250))
    shown = town.reckon(game.trip).payments
    game.do(town.come_home)
    assert purses(game) == [*[500] * 5, 250, 0, 0] == [*(each.gold for each in shown), 0, 0]
    assert each_has(game, lambda one: one.xp) == [*[500] * 5, 250, 0, 0] == [*(each.xp for each in shown), 0, 0]
    assert (game.loot.coins, game.loot.valuables, len(game.loot.items)) == ((), (), 1)


def test_neither_left_over_gold_nor_a_sold_item_earns_experience(game):
    for _ in range(3):
        game.hero()
    game.do(pile.add, "101 gp, iron key")
    game.do(town.come_home)
    with pytest.raises(RuleError, match="in town already"):
        game.do(town.come_home)
    game.do(town.sell, "Iron key", 28)
    game.do(town.come_home)
    assert (purses(game), each_has(game, lambda one: one.xp), game.trip.pile.kitty) == ([43] * 3, [33] * 3, 0)


@pytest.mark.parametrize(("rounds", "fee", "paid"), [(1, 1, 1), (8640, 1, 1), (8641, 5, 10), (8641, 50, 30)])
def test_an_employer_pays_for_each_day_begun_as_far_as_their_means_go(game, rounds, fee, paid):
    game.hero(gold=4, banked=26)
    game.hero("Hob", sheet=RETAINER)
    game.do(town.agree, "c2", Fraction(1, 2), fee)
    game.act(clock.pass_time, 3 * 8640)
    game.do(light.light)
    game.act(clock.pass_time, rounds)
    game.do(town.come_home)
    assert (purses(game), game.delve.began) == ([30 - paid, paid], None)


@pytest.mark.parametrize("seed", range(15))
def test_coming_home_makes_and_loses_no_gold(game, seed):
    random = Random(seed)
    for number in range(1, random.randint(2, 8)):
        game.hero(gold=random.randrange(9), sheet=RETAINER if number > 1 and random.random() < 0.5 else {})
        game.do(town.agree, f"c{number}", Fraction(random.randint(1, 6), 3), random.randrange(200))
    total = sum(purses(game))
    for _ in range(3):
        game.do(light.light)
        game.do(pile.add, f"{(copper := random.randint(1, 99_999))} cp")
        game.do(town.come_home)
        total += Fraction(copper, 100)
        assert sum(purses(game)) + game.trip.pile.kitty == total


def test_supplies_go_to_whoever_has_fewest_and_the_players_share_the_cost(game):
    game.hero("Ann", gold=2, items=(Item("Torches (6)"),))
    game.hero("Brom", banked=50, weapons=(Weapon("Long bow"),))
    game.hero("Hob", gold=9, sheet=RETAINER)
    game.do(town.buy, "Torches (6)", 2)
    assert (stocks(game, Supply.TORCH), purses(game)) == ([6, 6, 6], [1, 49, 9])
    game.do(town.buy, "Arrows (quiver of 20)", 2)
    game.do(town.buy, "Mule")
    assert (stocks(game, Supply.ARROW), game.delve.mules, purses(game)) == ([0, 40, 0], 1, [0, 10, 9])
    with pytest.raises(RuleError, match="costs 15 gp"):
        game.do(town.buy, "Rations (iron, 7 days)")


@pytest.mark.parametrize(
    ("charisma", "modifier", "dice", "loyalty"),
    [
        (9, 0, (2, 3), None),
        (9, 0, (4, 5), 7),
        (9, 0, (6, 6), 8),
        (9, 0, (3, 3, 4, 4, 5, 6), 7),
        (13, 0, (4, 4), 8),
        (18, 0, (5, 5), 11),
        (3, 2, (4, 5), 4),
        (9, -2, (3, 4), None),
    ],
)
def test_an_offer_is_rolled_with_charisma_and_a_retainer_marches_behind_their_employer(
    game, charisma, modifier, dice, loyalty
):
    game.hero(scores={"charisma": charisma})
    game.hero("Ann")
    game.do(hiring.hire, "c1", "Hob fighter 7 6", modifier=modifier, dice=dice)
    joined = [("Hob", loyalty, "c1")] * bool(loyalty)
    assert each_has(game, lambda one: (one.name, one.morale, one.employer))[1:] == [*joined, ("Ann", None, "")]


def test_ill_will_takes_one_from_later_offers_until_it_is_forgotten(game):
    game.hero()
    game.do(hiring.hire, "c1", "Hob 7 6", dice=(1, 1))
    game.do(hiring.hire, "c1", "Nob 7 6", roll=9)
    assert len(game.fight.party) == 1
    game.do(hiring.forget_ill_will)
    game.do(hiring.hire, "c1", "Nob 7 6", roll=9)
    assert len(game.fight.party) == 2


@pytest.mark.parametrize(("charisma", "most"), [(3, 1), (5, 2), (8, 3), (12, 4), (15, 5), (17, 6), (18, 7)])
def test_charisma_limits_the_living_retainers(game, charisma, most):
    game.hero(scores={"charisma": charisma})
    game.hero("Late", sheet=RETAINER | {"hit_points": 0})
    for number in range(most):
        game.do(hiring.hire, "c1", f"Hob{'b' * number} 7 6", roll=12)
    with pytest.raises(RuleError, match=f"allows {most}"):
        game.do(hiring.hire, "c1", "Nob 7 6")
    game.do(hiring.hire, "c1", "Nob 7 6", roll=12, override=True)
    assert hiring.retainers(game.trip, game.sheet()) == (most + 1, most)


def test_a_retainer_who_rolls_over_their_loyalty_leaves(game):
    for sheet in ({}, RETAINER, RETAINER):
        game.hero(sheet=sheet)
    game.do(hiring.check_loyalty, dice=(3, 4, 4, 4))
    assert each_has(game, lambda one: (one.away, one.employer)) == [(False, ""), (False, "c1"), (True, "")]


@pytest.mark.parametrize(
    ("terrain", "miles", "lost", "met"),
    [
        ("Clear", 24, 1, 1),
        ("Grassland", 24, 1, 1),
        ("Barren", 16, 2, 2),
        ("Hills", 16, 2, 2),
        ("Forest", 16, 2, 2),
        ("Desert", 16, 3, 2),
        ("Mountains", 12, 2, 3),
        ("Jungle", 12, 3, 3),
        ("Swamp", 12, 3, 3),
        ("Air", 48, 1, 2),
        ("Settled", 24, 0, 1),
        ("City", 24, 0, 1),
    ],
)
def test_each_terrain_has_its_miles_and_its_chances(game, monkeypatch, terrain, miles, lost, met):
    """The book gives no chance of getting lost in the air or in settled lands, so those are the reference's rulings."""
    meetings = []
    monkeypatch.setattr(travel.encounters, "meet", lambda _trip, outdoors: meetings.append(outdoors))
    game.do(travel.plan, terrain=terrain)
    for over in (1, 0):
        game.do(travel.travel_a_day, dice=(*[lost + over] * bool(lost), met + over))
        assert ("is lost" in game.said, meetings) == (bool(lost and not over), [True] * (not over))
    assert (game.delve.journey.miles, game.fight.clock) == (2 * miles, 2 * 8640)


@pytest.mark.parametrize(
    ("gold", "plan", "miles"),
    [
        (401, {}, 18),
        (0, {"road": True}, 36),
        (0, {"forced": True}, 36),
        (801, {"rate": 240}, 48),
        (601, {"forced": True, "terrain": "Swamp"}, 9),
    ],
)
def test_the_miles_follow_the_pace(game, gold, plan, miles):
    game.hero(gold=gold)
    game.do(travel.plan, guided=True, **plan)
    game.do(travel.travel_a_day, dice=(6,))
    assert game.delve.journey.miles == miles


@pytest.mark.parametrize(("forced", "days"), [(False, 6), (True, 1)])
def test_going_on_past_the_day_of_rest_wearies_until_one_is_taken(game, forced, days):
    game.hero()
    game.do(travel.plan, guided=True, forced=forced)
    for _ in range(days + 1):
        assert game.states() == set()
        game.do(travel.travel_a_day, dice=(6,))
    game.do(travel.hunt_a_day, dice=(6, 6))
    assert game.states() == {"weary-from-travel"}
    game.do(travel.rest_a_day, dice=None)
    assert (game.states(), travel.days_to_rest(game.trip), game.fight.clock) == (set(), 6, (days + 3) * 8640)


@pytest.mark.parametrize(("forage", "left"), [((2,), 4), ((1, 2), 6), ((1, 3), 7), ((1, 5), 9)])
def test_everyone_eats_what_is_foraged_and_then_shares_the_rations(game, forage, left):
    for items in ((), (Item("Rations (standard, 7 days)"),), ()):
        game.hero(items=items)
    game.do(travel.plan, road=True, foraging=True)
    game.do(travel.travel_a_day, dice=(*forage, 6))
    assert sum(stocks(game, Supply.RATION)) == left


def test_the_owner_of_the_last_ration_eats_it_and_the_hungry_are_named(game):
    game.hero("Ann")
    game.hero("Brom", items=(Item("Rations"),))
    game.do(travel.travel_a_day, dice=(6, 6))
    assert ("food for Ann." in game.said, stocks(game, Supply.RATION)) == (True, [0, 0])


def test_a_party_that_cannot_move_cannot_travel(game):
    game.hero(gold=1601)
    with pytest.raises(RuleError, match="too much"):
        game.do(travel.travel_a_day)
