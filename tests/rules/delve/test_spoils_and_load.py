"""Figures: a kobold carries 3d8 cp and a goblin 2d6 ep. An ogre's lair has 1,000 gp more than its type."""

from itertools import product
from random import Random

import pytest

from tableside.content.entries import Item as ItemEntry
from tableside.content.library import library
from tableside.rules.delve import aftermath, encounters, levels, light, marching, pile
from tableside.rules.delve.aftermath import Offer
from tableside.rules.delve.state import Group, Loot, Room
from tableside.rules.fight import corrections
from tableside.rules.fight.conditions import State
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.armour import Armour
from tableside.rules.party import _items
from tableside.rules.party.character import Gear, Item, Weapon

LIMITS = {400: 120, 600: 90, 800: 60, 1600: 30}
ALLOWANCES = {3: -100, 6: -50, 9: 0, 10: 50, 15: 100, 16: 150, 17: 300, 18: 500}


@pytest.mark.parametrize(
    ("line", "offer"), [("2 goblins", Offer(True, True)), ("2 orcs", Offer(lair=True)), ("2 skeletons", Offer())]
)
def test_a_won_fight_offers_only_the_treasure_that_its_monsters_have(game, line, offer):
    game.attack(line)
    assert not aftermath.offer(game.trip)
    game.slay()
    assert aftermath.offer(game.trip) == offer


def test_only_the_fallen_give_treasure_and_experience_and_only_once(game):
    game.hero()
    game.attack("3 goblins hd 1")
    game.act(corrections.give_condition, State.FLED, game.foes[2].id)
    game.slay(game.foes[0].id, game.foes[1].id)
    game.do(aftermath.take_spoils, dice=(100, 1, 2, 100, 3, 6))
    assert (game.loot, game.trip.pile.xp, game.sheet().xp) == (Loot((("ep", 12),)), 20, 0)
    assert (list(game.foes), game.delve.turn) == ([], 1)
    with pytest.raises(RuleError, match="no spoils"):
        game.do(aftermath.take_spoils)


def test_a_lair_gives_its_hoard_with_what_was_carried(game):
    """Type J is 25% of 1d4 × 1,000 cp and 10% of 1d3 × 1,000 sp."""
    game.attack("kobold")
    game.slay()
    game.do(aftermath.take_spoils, lair=True, dice=(25, 3, 11, 100, 1, 2, 8))
    assert game.loot == Loot((("cp", 3011),))


def test_a_beaten_party_gets_no_spoils(game):
    game.hero()
    game.attack("2 goblins")
    game.slay(game.foes[0].id, "c1")
    assert not aftermath.offer(game.trip)


@pytest.mark.parametrize("in_a_room", [False, True])
def test_adventurers_give_their_items_unidentified_and_types_u_and_v_only_once(game, in_a_room):
    """U and V have 13 chances between them. In a room, they were rolled when it was stocked."""
    wand = Item("Wand of Cold", entry="basics/wand-of-cold", charges=7)
    band = (Group("Level 2 human fighter", adventurer=True, hit_points=(9,), items=(wand,)),)
    game.do(levels.stock, 1, 1, dice=(1, 6))
    game.trip.rooms[game.trip.plans.place.key(1)] = Room(groups=band)
    game.do(levels.meet, 1, dice=None) if in_a_room else game.do(encounters._meet_groups, band, dice=None)
    game.do(encounters.fight)
    game.slay()
    game.do(aftermath.take_spoils, dice=[] if in_a_room else [100] * 13)
    assert [(each.name, each.true_name, each.charges) for each in game.loot.items] == [("Wand #1", "Wand of Cold", 7)]


def test_a_rolled_hoard_never_says_the_true_names_of_its_items(game):
    game.attack("troglodyte")
    game.slay()
    won, found = game.trip, 0
    for _ in range(60):
        game.trip = won
        game.do(aftermath.take_spoils, lair=True, dice=None)
        secrets = [each.true_name for each in game.loot.items if "map" not in each.entry]
        found += len(secrets)
        assert [each for each in secrets if not each or each in game.said] == []
    assert found > 20


def test_no_magic_item_is_given_away_by_its_label(game):
    empty, leaks = game.trip, []
    entries = library().all(ItemEntry)
    assert len(entries) > 100
    for entry in entries:
        game.trip = empty
        game.do(pile._gain, Loot(items=(Item(entry.title, entry=entry.id),)))
        if entry.category != "map" and (entry.title in game.said or "curse" in game.said.lower() or "+" in game.said):
            leaks.append(game.said)
    assert leaks == []


def test_an_unidentified_wand_keeps_its_secret_and_its_charges_as_it_changes_hands(game):
    game.hero()
    game.do(pile.add, "wand of cold 2 charges", hidden=True)
    for action, *args in (
        (pile.change_charges, -1),
        (pile.give, "c1"),
        (pile.take_back, "c1"),
        (pile.change_charges, -1),
    ):
        assert "cold" not in game.said.lower()
        game.do(action, "Wand #1", *args)
    with pytest.raises(RuleError, match="Wand #1 has no charges"):
        game.do(pile.change_charges, "Wand #1", -1)
    game.do(pile.identify, "Wand #1")
    assert [(each.name, each.true_name, each.charges) for each in game.loot.items] == [("Wand of Cold", "", 0)]


@pytest.mark.parametrize(
    ("name", "given"), [("Potion of Healing", 1), ("Arrows +1", 3), ("Scroll of Protection from Elementals", 1)]
)
def test_items_are_handed_out_singly_but_for_ammunition(game, name, given):
    game.hero()
    game.do(pile._gain, Loot(items=(Item(name, 3),)))
    game.do(pile.give, name, "c1")
    assert (game.sheet().gear.items, sum(each.count for each in game.loot.items)) == ((Item(name, given),), 3 - given)


@pytest.mark.parametrize(
    ("hidden", "name", "weapons"), [(False, "Sword +1", (Weapon("Sword", 1),)), (True, "Sword #1", ())]
)
def test_a_sword_joins_the_weapons_only_if_its_plus_is_known(game, hidden, name, weapons):
    game.hero()
    game.do(pile.add, "sword +1", hidden=hidden)
    game.do(pile.give, name, "c1")
    assert (game.sheet().gear.weapons, game.loot) == (weapons, Loot())


def test_no_more_can_be_taken_out_of_the_pile_than_is_in_it(game):
    game.do(pile.add, "300 gp, 2 gems 50, iron key")
    for line in ("301 gp", "1 sp", "3 gems 50", "1 gem 10", "rope"):
        with pytest.raises(RuleError):
            game.do(pile.take_out, line)
    game.do(pile.take_out, "100 gp, 2 gems 50, iron key")
    assert game.loot == Loot((("gp", 200),))


@pytest.mark.parametrize(("strength", "allowance"), [(None, 0), *ALLOWANCES.items()])
def test_a_load_at_each_limit_is_within_it_and_one_coin_more_is_not(game, strength, allowance):
    for limit, over in product(LIMITS, (0, 1)):
        game.hero(as_="fighter", scores=strength and {"strength": strength}, gold=limit + allowance + over)
    assert [each.pace.value.turn for each in marching.march(game.trip).burdens] == [120, 90, 90, 60, 60, 30, 30, 0]


@pytest.mark.parametrize(
    ("gear", "load"),
    [
        ({"armour": Armour.PLATE, "shield": True, "weapons": (Weapon("Sword", 1), Weapon("Dagger"))}, 670),
        ({"armour": Armour.CHAIN, "weapons": (Weapon("Two-handed sword"),), "gold": 7, "banked": 900}, 557),
        ({"armour": Armour.LEATHER, "weapons": (Weapon("Long bow"),), "items": (Item("Arrows (quiver of 20)"),)}, 230),
        ({"items": (Item("Rope"), Item("Backpack"), Item("Torches (6)"))}, 80),
        ({"items": (Item("Potion of Healing", 2), Item("Staff #1", true_name="Staff of Healing"))}, 60),
    ],
)
def test_a_load_is_armour_weapons_purse_and_treasure_with_eighty_for_other_gear(game, gear, load):
    game.hero(**gear)
    game.do(light.light)
    assert marching.march(game.trip).burdens[0].load == load


def test_the_pile_weighs_one_for_each_coin_or_gem_and_ten_for_jewellery_or_a_potion(game):
    game.do(pile.add, "100 cp, 20 pp, 3 gems 500, necklace 700, potion of healing")
    assert marching.march(game.trip).pile == 143


@pytest.mark.parametrize(
    ("armour", "paces"), [("none", [120, 90]), ("leather", [90, 60]), ("chain", [60, 30]), ("plate", [60, 30])]
)
def test_the_simpler_rule_goes_by_armour_and_weighs_only_treasure(game, armour, paces):
    game.rules = game.rules.choosing("encumbrance", "armour")
    game.hero(armour=Armour(armour), shield=True, gold=1600)
    for laden, pace in zip((False, True), paces, strict=True):
        game.do(marching.set_laden, laden)
        assert marching.march(game.trip).pace == pace
    game.do(pile.add, "1 cp")
    assert marching.march(game.trip).pace == 0


@pytest.mark.parametrize(("coins", "pace"), [(2400, 120), (2401, 90), (2601, 60), (4800, 60), (4801, 30), (5601, 0)])
def test_a_mule_carries_two_thousand_coins_or_twice_that_at_half_speed(game, coins, pace):
    game.hero()
    game.do(marching.set_mules, 1)
    game.do(pile.add, f"{coins} sp")
    assert marching.march(game.trip).pace == pace


@pytest.mark.parametrize("seed", range(40))
def test_no_other_spread_of_the_pile_is_faster(game, seed):
    """Every figure is a multiple of 50, so trying each way to deal out lots of 50 tries all that matter."""

    def pace(load, limits):
        return next((feet for most, feet in limits.items() if load <= most), 0)

    random = Random(seed)
    mules, purses = random.randrange(2), [random.randrange(0, 900, 50) for _ in range(2)]
    weight, scores = random.randrange(50, 2000 + 4000 * mules, 50), random.sample(list(ALLOWANCES), 2)
    for purse, score in zip(purses, scores, strict=True):
        game.hero(as_="fighter", scores={"strength": score}, gold=purse)
    game.do(marching.set_mules, mules)
    game.do(pile.add, f"{weight} gp")
    one, two = (purse - ALLOWANCES[score] for purse, score in zip(purses, scores, strict=True))
    best = max(
        min(
            pace(one + a, LIMITS),
            pace(two + b, LIMITS),
            pace(weight - a - b, {2000: 120, 4000: 60} if mules else {0: 120}),
        )
        for a in range(0, weight + 1, 50)
        for b in range(0, weight - a + 1, 50)
    )
    march = marching.march(game.trip)
    assert (march.pace, march.on_mules + sum(each.share for each in march.burdens)) == (best, weight)


@pytest.mark.parametrize(
    ("line", "label"), [("cursed sword -1", "Sword #1"), ("+2 flail", "Flail #1"), ("plate mail +1", "Plate mail #1")]
)
def test_a_typed_item_is_not_given_away_by_its_label(game, line, label):
    game.do(pile.add, line, hidden=True)
    assert [each.name for each in game.loot.items] == [label]


def test_found_armour_is_put_on_and_what_it_replaces_can_go_to_the_pile_with_a_weapon(game):
    found = Item("Armour +2", note="chainmail"), Item("Cursed Shield −2")
    game.hero(armour=Armour.PLATE, weapons=(Weapon("Sword", 1),), items=found)
    for each in found:
        game.do(lambda trip, name: trip._put(_items.wearing(trip.party.character("c1"), name)), each.name)
    game.do(pile.take_back, "Plate mail", "c1")
    game.do(pile.take_back, "Sword +1", "c1", weapon=True)
    assert game.sheet().gear == Gear(Armour.CHAIN, 2, True, -2)
    assert marching.march(game.trip).pile == 560
