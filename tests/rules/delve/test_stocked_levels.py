"""Proportions are allowed four standard deviations."""

from fractions import Fraction
from math import sqrt

import pytest

from tableside.dice import Roller
from tableside.rules.delve import aftermath, levels, marching, pile, prepared, stocking, town, travel, turns
from tableside.rules.delve.state import Contents, Loot, Room
from tableside.rules.fight import corrections
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.state import Fight
from tableside.rules.in_force import RuleError

# The first level's monsters, by a word of each name, with the fewest and the most that appear.
FIRST_LEVEL = {
    "Acolyte": (1, 8), "Bandit": (1, 8), "Beetle": (1, 8), "Dwarf": (1, 6), "Gnome": (1, 6), "Goblin": (2, 8),
    "Slime": (1, 4), "Hobbit": (3, 18), "Bee": (1, 10), "Kobold": (4, 16), "Lizard": (1, 3), "Orc": (2, 8),
    "Shrew": (1, 10), "Skeleton": (3, 12), "Cobra": (1, 6), "Spider": (1, 4), "Sprite": (3, 18), "Stirge": (1, 10),
    "Trader": (1, 8), "Wolf": (2, 12),
}  # fmt: skip


def near(outcomes, chance):
    return abs(sum(outcomes) - len(outcomes) * chance) <= 4 * sqrt(len(outcomes) * chance * (1 - chance))


@pytest.fixture(scope="module")
def rooms():
    scene = Referee(Roller(7)).scene(Fight())
    return [stocking.roll_room(scene, 1) for _ in range(3000)]


def room(game, number=1):
    return game.trip.room(game.trip.plans.place.key(number))


@pytest.fixture
def lair(game):
    """Three rooms. The first has orcs of 5, 6 and 4 hit points, who guard 300 gp."""
    game.hero()
    game.do(levels.stock, 1, 3, dice=(1, 6) * 3)
    game.do(levels.write, 1, monsters="3 orcs", treasure="300 gp", note="Smells", dice=(5, 6, 4))
    return game


@pytest.mark.parametrize(
    ("kind", "sixths", "rich"), [("empty", 2, 1), ("monster", 2, 3), ("special", 1, 0), ("trap", 1, 2)]
)
def test_rooms_and_their_treasure_come_in_the_books_proportions(rooms, kind, sixths, rich):
    assert near([each.kind == kind for each in rooms], sixths / 6)
    # Of the monsters, only those who always carry coins show every success of the roll.
    sure = ("Goblin", "Kobold", "Sprite")
    alike = [each for each in rooms if each.kind == kind and all(group.name in sure for group in each.groups)]
    assert len(alike) > 100
    assert near([bool(each.treasure) for each in alike], rich / 6)
    assert {bool(each.feature) for each in alike} == {kind in ("special", "trap")}


def test_the_first_levels_monsters_are_equally_likely_and_have_hit_points(rooms):
    groups = [group for each in rooms for group in each.groups]
    for word, (fewest, most) in FIRST_LEVEL.items():
        assert near([word in each.name.split() for each in groups], 1 / 20), word
        assert all(fewest <= each.count <= most for each in groups if word in each.name.split()), word
    assert all(len(each.hit_points) == each.count and min(each.hit_points) > 0 for each in groups)


@pytest.mark.parametrize(
    ("depth", "silver", "gold", "gems"),
    [(1, (100, 600), 0.5, 0.05), (3, (100, 1200), 0.5, 0.1), (4, (1000, 6000), 1, 0.2), (12, (5000, 30000), 1, 0.4)],
)
def test_unguarded_treasure_follows_the_level(game, depth, silver, gold, gems):
    game.do(levels.stock, depth, 500, table=game.table("Mist", "Dust"), dice=None)
    hoards = [each.treasure for each in game.trip.rooms.values() if each.treasure]
    amounts = [dict(each.coins)["sp"] for each in hoards]
    assert (min(amounts), max(amounts)) == silver
    assert near(["gp" in dict(each.coins) for each in hoards], gold)
    assert near([any(one.name == "Gem" for one in each.valuables) for each in hoards], gems)


def test_a_won_room_gives_its_treasure_once_and_remembers(lair):
    lair.do(levels.fight, 1, dice=(6, 6, 1, 1, 1, 1))
    assert [each.hit_points for each in lair.foes] == [5, 6, 4]
    lair.slay()
    assert aftermath.offer(lair.trip) == aftermath.Offer(room=True)
    lair.do(aftermath.take_spoils)
    assert (lair.loot, lair.trip.pile.xp) == (Loot((("gp", 300),)), 30)
    assert sorted(room(lair).past) == ["Killed: Orc ×3", "Taken: 300 gp"]
    for action in (levels.take_treasure, levels.fight):
        with pytest.raises(RuleError, match="is left in room 1"):
            lair.do(action, 1)


def test_survivors_stay_in_their_room_with_their_wounds_and_guard_its_treasure(lair):
    lair.do(levels.fight, 1, dice=(6, 6, 1, 1, 1, 1))
    lair.slay(lair.foes[0].id)
    lair.act(corrections.damage, "4", lair.foes[1].id)
    lair.do(turns.next_turn, override=True, dice=(6,))
    with pytest.raises(RuleError, match="guarded"):
        lair.do(levels.take_treasure, 1)
    lair.do(levels.fight, 1, dice=(6, 6, 1, 1, 1, 1))
    assert ([each.hit_points for each in lair.foes], room(lair).past) == ([2, 4], ("Killed: Orc",))


def clear_out(game):
    game.do(levels.fight, 1, dice=(6, 6, 1, 1, 1, 1))
    game.slay()
    game.do(aftermath.finish_fight)


def test_restocking_rolls_only_cleared_rooms_and_keeps_notes_and_treasure_left_behind(lair):
    clear_out(lair)
    lair.do(levels.restock, dice=(3, 12, 1, 1, 2, 3, 6))
    assert (room(lair).groups[0].hit_points, room(lair).note, room(lair).past) == ((2, 3), "Smells", ())
    assert (room(lair).treasure, aftermath.offer(lair.trip)) == (Loot((("gp", 300),)), aftermath.Offer())


def test_the_last_fight_does_not_win_the_treasure_of_a_room_that_was_rolled_again(lair):
    clear_out(lair)
    lair.do(levels.reroll, 1, dice=None)
    while not (room(lair).groups and room(lair).treasure):
        lair.do(levels.reroll, 1, dice=None)
    assert not aftermath.offer(lair.trip)


def test_a_locked_room_is_never_rolled_again(lair):
    clear_out(lair)
    lair.do(levels.lock, 1)
    before = room(lair)
    for action, *args in ((levels.reroll, 1), (levels.restock,)):
        with pytest.raises(RuleError, match="locked"):
            lair.do(action, *args)
    lair.do(levels.restock, everything=True, dice=(5, 1, 5, 1))
    assert (room(lair), room(lair, 2).kind, room(lair, 3).kind) == (before, Contents.SPECIAL, Contents.SPECIAL)


@pytest.mark.parametrize(("action", "args"), [(levels.reroll, (1,)), (levels.delete, ()), (levels.fight, (1,))])
def test_a_room_in_a_fight_is_not_rerolled_deleted_or_joined_twice(lair, action, args):
    lair.do(levels.fight, 1, dice=None)
    with pytest.raises(RuleError, match="room 1"):
        lair.do(action, *args)


def test_a_fight_changes_its_own_room_though_another_level_is_shown(lair):
    first = lair.trip.plans.here
    lair.do(levels.fight, 1, dice=None)
    lair.do(levels.stock, 2, 1, dice=(1, 6))
    lair.slay()
    lair.do(aftermath.take_spoils)
    assert room(lair) == Room()
    lair.do(levels.go_to, first)
    assert (room(lair).groups, room(lair).treasure) == ((), Loot())


@pytest.mark.parametrize(
    ("action", "args", "keys"),
    [
        (levels.stock, (1, 501), {}),
        (levels.stock, (1, 10**9), {}),
        (levels.stock, (0, 5), {}),
        (levels.adjust, (), {"chance": 7}),
        (levels.adjust, (), {"every": 0}),
        (levels.write, (1,), {"note": "x" * 2001}),
        (levels.write, (4,), {"note": "x"}),
        (levels.go_to, (9,), {}),
        (pile.add, ("1 gp, " * 400,), {}),
        (marching.set_mules, (-1,), {}),
        (town.buy, ("Torches (6)", 0), {}),
        (town.agree, ("c1", Fraction(-1)), {}),
        (town.set_monsters_xp, (Fraction(-1, 2),), {}),
        (travel.plan, (), {"terrain": "Moon"}),
        (travel.plan, (), {"rate": 0}),
    ],
)
def test_what_is_out_of_range_is_refused_before_any_die_is_rolled(lair, action, args, keys):
    with pytest.raises(RuleError):
        lair.do(action, *args, **keys)


@pytest.mark.parametrize(
    ("action", "args", "most"),
    [(levels.stock, (1, 0), 200), (prepared.save, ("orc hp 3",), 100), (pile.add, ("wand of cold 3 charges",), 200)],
)
def test_a_campaign_holds_only_so_many_levels_saved_encounters_and_items(game, action, args, most):
    for _ in range(most):
        game.do(action, *args)
    with pytest.raises(RuleError, match=str(most)):
        game.do(action, *args)


def test_stocking_the_place_that_the_party_is_in_keeps_its_wanderers_and_names_stay_apart(game):
    game.do(levels.adjust, chance=3)
    for _ in range(2):
        game.do(levels.stock, 1, 1, dice=(1, 6))
    assert [(each.name, each.chance) for each in game.trip.plans.places] == [("Level 1", 3), ("Level 1 (2)", None)]


def test_the_monsters_of_a_room_with_no_treasure_offer_their_own(lair):
    lair.do(levels.write, 2, monsters="2 goblins", dice=None)
    lair.do(levels.fight, 2, dice=None)
    lair.slay()
    assert aftermath.offer(lair.trip) == aftermath.Offer(carried=True, lair=True)
