"""Figures: a turn is 60 rounds, a torch burns for 6 and a lantern for 24, and wanderers come 1 in 6 every second."""

import pytest

from tableside.rules.delve import aftermath, encounters, exploring, levels, light, pile, turns
from tableside.rules.delve.exploring import Task
from tableside.rules.delve.state import Lamp
from tableside.rules.fight import attacks, clock, magic
from tableside.rules.in_force import RuleError
from tableside.rules.party._supplies import Supply, stock_of
from tableside.rules.party.character import Item, Memorised, Spellbook, Weapon

# Six goblins, no surprise, 70 feet, and a reaction of 7.
GOBLINS = (6, 2, 4, 6, 6, 3, 4, 3, 4)


def turns_of_light(game):
    return [each.turns for each in light.shining(game.trip)]


@pytest.mark.parametrize(("kind", "lasts"), [(Lamp.TORCH, 6), (Lamp.LANTERN, 24)])
def test_a_flame_needs_no_party_warns_on_its_last_turn_and_goes_out(game, kind, lasts):
    game.do(light.light, kind)
    game.walk(lasts - 2)
    assert "last turn" not in game.said
    game.walk()
    assert (turns_of_light(game), "last turn" in game.said) == ([1], True)
    game.walk()
    assert (turns_of_light(game), "dark" in game.said) == ([], True)
    assert (game.delve.turn, game.fight.clock) == (lasts, lasts * 60)


@pytest.mark.parametrize(
    ("item", "kind", "left"),
    [
        (Item("Torches (6)", 2), Lamp.TORCH, 11),
        (Item("Torch"), Lamp.TORCH, 0),
        (Item("6 torches"), Lamp.TORCH, 5),
        (Item("Oil (1 flask)", 3), Lamp.LANTERN, 2),
    ],
)
def test_fuel_comes_singly_from_the_foremost_who_has_any(game, item, kind, left):
    game.hero("Ann")
    game.hero("Brom", items=(item,))
    game.hero("Cat", items=(item,))
    game.do(light.light, kind)
    assert stock_of([game.sheet("c2")], Supply.TORCH if kind is Lamp.TORCH else Supply.OIL) == left
    assert (game.sheet("c3").gear.items, light.shining(game.trip)[0].bearer) == ((item,), "Brom")


def test_a_flame_that_is_put_out_keeps_its_time_and_takes_no_more_fuel(game):
    game.hero(items=(Item("Torch", 2),))
    game.do(light.light)
    game.walk(2)
    game.do(light.put_out)
    game.walk(9)
    assert turns_of_light(game) == []
    game.do(light.light)
    assert (turns_of_light(game), game.sheet().gear.items) == ([4], (Item("Torch"),))


def test_time_on_the_clock_alone_burns_light_but_is_no_turn(game):
    game.do(light.light)
    game.act(clock.pass_time, 120)
    assert (turns_of_light(game), game.delve.turn) == ([4], 0)


@pytest.mark.parametrize("in_a_fight", [False, True])
@pytest.mark.parametrize(
    ("as_", "spell", "title", "left"),
    [
        ("magic-user", "odnd/light", "Light", [1]),
        ("cleric", "odnd/light-cleric", "Light", [4]),
        ("magic-user", "odnd/continual-light", "Continual Light", [None]),
    ],
)
def test_a_light_spell_counts_however_it_is_cast(game, in_a_fight, as_, spell, title, left):
    """At level 3, a magic-user's lasts 6 + 3 turns and a cleric's 12."""
    game.hero(as_=as_, level=3, sheet={"spellbook": Spellbook((spell,), memorised=(Memorised(spell),))})
    game.act(magic.cast, "c1", title) if in_a_fight else game.do(light.cast, "c1", spell)
    game.walk(8)
    assert (turns_of_light(game), light.ready_spells(game.trip)) == (left, [])
    game.walk(4)
    assert turns_of_light(game) == [None] * (left == [None])


def test_the_dark_names_those_who_can_still_see_and_blinds_nobody(game):
    for race in ("human", "dwarf", "hobbit", "elf"):
        game.hero(race.title(), race=race)
    game.do(light.light)
    game.walk(6)
    assert "Only Dwarf and Elf can see" in game.said
    assert "blind" not in game.states()


def test_a_sixth_turn_without_rest_costs_one_to_hit_and_to_damage_until_a_rest(game):
    def blow():
        game.attack("ogre ac 5 hp 30")
        needed = attacks.aim_in(game.trip.scene, game.trip.scene["c1"], game.foes[0]).needed
        game.act(attacks.attack, "c1", dice=(19, 4))
        dealt = game.foes[0].wounds
        game.do(aftermath.finish_fight)
        return needed, dealt

    game.hero()
    game.walk(5)
    assert ("rest is due" in game.said, game.states()) == (True, set())
    game.walk()
    assert blow() == (15, 3)
    game.walk(1, turns.rest)
    assert blow() == (14, 4)


def test_a_party_that_rests_each_sixth_turn_never_tires(game):
    game.hero()
    for _ in range(3):
        game.walk(5)
        assert game.states() == set()
        game.walk(1, turns.rest)


@pytest.mark.parametrize("action", [turns.next_turn, turns.rest])
@pytest.mark.parametrize(
    ("settings", "quiet", "face", "come"),
    [
        ({}, 1, 1, True),
        ({}, 1, 2, False),
        ({"chance": 3, "every": 4}, 3, 3, True),
        ({"chance": 3, "every": 1}, 0, 4, False),
    ],
)
def test_wanderers_come_as_often_and_as_likely_as_the_place_says(game, action, settings, quiet, face, come):
    game.do(levels.adjust, **settings)
    for _ in range(2):
        for _ in range(quiet):
            game.do(action)
        game.do(action, dice=(face, *GOBLINS * come))
        assert (game.met is not None) == come


def test_a_place_may_have_no_wanderers_and_its_settings_stay_with_it(game):
    game.do(levels.adjust, chance=0)
    for _ in range(4):
        game.do(turns.next_turn)
    game.do(levels.stock, 2, 0)
    assert turns.wandering(game.trip.plans.place) == (1, 2)
    game.do(levels.go_to, 1)
    assert turns.wandering(game.trip.plans.place) == (0, 2)


@pytest.mark.parametrize(("rounds", "taken"), [(0, 1), (3, 1), (60, 1), (61, 2)])
def test_a_fight_rounds_up_to_whole_turns(game, rounds, taken):
    game.hero()
    game.do(light.light)
    game.attack("2 orcs")
    for _ in range(rounds):
        game.act(clock.end_round)
    game.slay()
    game.do(aftermath.finish_fight)
    assert (game.fight.clock, game.delve.turn, turns_of_light(game)) == (60 * taken, taken, [6 - taken])


def test_a_check_that_falls_due_in_a_fight_waits_for_the_next_turn(game):
    game.walk()
    game.attack("orc")
    game.slay()
    game.do(aftermath.finish_fight)
    game.do(turns.next_turn, dice=(1, *GOBLINS))
    assert (game.delve.turn, game.met.groups[0].name) == (3, "Goblin")


def test_a_turn_in_the_middle_of_a_fight_is_refused_unless_it_is_broken_off(game):
    game.hero()
    game.attack("2 orcs")
    game.act(clock.end_round)
    with pytest.raises(RuleError, match="still going on"):
        game.do(turns.next_turn)
    game.do(turns.next_turn, override=True, dice=(6,))
    assert (list(game.foes), game.delve.turn, game.trip.pile.xp) == ([], 2, 0)


@pytest.mark.parametrize(("action", "taken"), [(turns.move_on, 1), (encounters.dismiss, 0)])
def test_an_encounter_with_no_fight_takes_a_turn_unless_it_is_put_aside(game, action, taken):
    game.meet("2 orcs")
    game.do(action)
    assert (game.met, game.delve.turn, game.fight.clock) == (None, taken, 60 * taken)


@pytest.mark.parametrize(
    ("task", "who", "chances"),
    [
        ("listen", {}, [1]),
        *(("listen", {"race": race}, [2]) for race in ("elf", "dwarf", "hobbit")),
        *(("listen", {"as_": "thief", "level": level}, [chance]) for level, chance in ((1, 2), (3, 3), (7, 4))),
        ("listen", {"as_": "thief", "race": "hobbit"}, [3]),
        ("search", {}, [1, 1]),
        ("search", {"race": "elf"}, [2, 1]),
        ("search", {"race": "dwarf"}, [1, 2]),
        ("force", {}, [2]),
        *(
            ("force", {"as_": "fighter", "scores": {"strength": score}}, [chance])
            for score, chance in ((6, 1), (7, 2), (15, 2), (16, 3), (17, 4), (18, 5))
        ),
        ("force", {"as_": "fighter", "scores": {"strength": 18, "percentile": 76}}, [6]),
        ("spring", {}, [2]),
        ("pick", {"as_": "fighter"}, []),
        ("pick", {"as_": "thief", "level": 4}, [35]),
        ("pick", {"as_": "thief", "race": "hobbit"}, [25]),
        ("disarm", {"as_": "thief"}, [10]),
        ("disarm", {"as_": "thief", "race": "dwarf"}, [25]),
    ],
)
def test_each_character_has_their_own_chances(game, task, who, chances):
    game.hero(**who)
    assert [each.chances for each in exploring.chances_of(game.sheet(), Task(task))] == chances


def test_all_who_can_try_roll_and_only_a_search_takes_a_turn(game):
    game.hero("Ann", race="elf")
    game.hero("Pip", as_="thief")
    game.hero("Gone", sheet={"away": True})
    game.do(exploring.attempt, Task.PICK, dice=(15,))
    assert (game.said.startswith("Pip picks"), game.fight.clock) == (True, 0)
    game.do(exploring.attempt, Task.SEARCH, dice=(2, 2, 2, 1))
    assert game.said.startswith("Ann finds any secret door. Pip finds any room trap.")
    assert (game.delve.turn, game.fight.clock) == (1, 60)
    with pytest.raises(RuleError, match="thief"):
        game.do(exploring.attempt, Task.PICK, "c1")


@pytest.mark.parametrize(
    ("weapon", "action", "dice", "left"),
    [
        ("Long bow", attacks.attack, (1,), (19, 30)),
        ("Short bow", attacks.miss, (), (19, 30)),
        ("Crossbow", attacks.attack, (1,), (20, 29)),
        ("Sword", attacks.attack, (1,), (20, 30)),
        ("Long bow", attacks.hold_back, (), (20, 30)),
    ],
)
def test_each_shot_uses_one_of_its_own_ammunition(game, weapon, action, dice, left):
    game.hero(weapons=(Weapon(weapon),), items=(Item("Arrows (quiver of 20)"), Item("Crossbow bolts (case of 30)")))
    game.attack("orc")
    game.act(action, "c1", dice=dice)
    assert tuple(stock_of([game.sheet()], each) for each in (Supply.ARROW, Supply.BOLT)) == left


def test_the_last_arrow_is_announced_and_magic_ones_are_not_used_unasked(game):
    game.hero(weapons=(Weapon("Long bow"),), items=(Item("Arrow"), Item("Arrows +1", 5)))
    game.attack("orc")
    game.act(attacks.miss, "c1")
    assert "last arrow" in game.said
    game.act(attacks.miss, "c1")
    assert game.sheet().gear.items == (Item("Arrows +1", 5),)


def test_a_torch_comes_from_the_pile_when_no_sheet_has_one(game):
    game.hero()
    game.do(pile.add, "3 torches")
    game.do(light.light)
    assert game.loot.items == (Item("Torches", 2),)
