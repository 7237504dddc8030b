"""Figures: skeletons move at 60 feet a turn, ogres at 90 and wolves at 180. Someone with no load moves at 120."""

import pytest

from tableside.rules.delve import aftermath, encounters, exploring, levels, light, prepared, pursuit, travel, turns
from tableside.rules.delve.encounters import Part
from tableside.rules.fight import attacks, clock, rounds
from tableside.rules.fight.combatant import Side
from tableside.rules.in_force import RuleError
from tableside.rules.party._supplies import Supply, stock_of
from tableside.rules.party.character import Item


def parts(met):
    return [(each.name, each.count) for each in met.groups], set(met.surprised), met.distance, met.reaction


def test_an_encounter_rolls_monster_number_surprise_distance_and_reaction(game):
    game.do(encounters.meet, dice=(12, 3, 4, 2, 3, 5, 6, 1, 2))
    assert parts(game.met) == ([("Orc", 7)], {Side.PARTY}, 110, 3)


@pytest.mark.parametrize(
    ("part", "dice", "typed", "at", "value"),
    [
        (Part.MONSTERS, (18, 9), "9 stirges", 0, [("Stirge", 9)]),
        (Part.NUMBER, (1, 1), "2", 0, [("Orc", 2)]),
        (Part.PARTY_SURPRISE, (3,), "no", 1, set()),
        (Part.FOES_SURPRISE, (2,), "yes", 1, set(Side)),
        (Part.DISTANCE, (1, 2), "30", 2, 30),
        (Part.REACTION, (6, 6), "12", 3, 12),
    ],
)
def test_one_part_is_rerolled_or_typed_and_the_rest_stay(game, part, dice, typed, at, value):
    for action, args, faces in ((encounters.reroll, (), dice), (encounters.enter, (typed,), ())):
        game.do(encounters.meet, dice=(12, 3, 4, 2, 3, 5, 6, 1, 2))
        expected = list(parts(game.met))
        expected[at] = value
        game.do(action, part, *args, dice=faces)
        assert list(parts(game.met)) == expected


@pytest.mark.parametrize(
    ("depth", "face", "name"),
    [(2, 5, "Ghoul"), (3, 16, "Ogre"), (5, 4, "Cockatrice"), (6, 1, "Basilisk"), (99, 16, "Manticore")],
)
def test_each_depth_has_its_own_wanderers(game, depth, face, name):
    game.do(levels.adjust, depth=depth)
    game.do(encounters.meet, dice=(face, 2, 6, 6, 1, 1, 1, 1))
    assert parts(game.met)[0] == [(name, 2)]


@pytest.mark.parametrize("where", [1, 2, 3, 4, 6, 8, *travel.terrains()])
def test_whatever_the_books_tables_give_can_be_fled_from_and_fought(game, where):
    outdoors = isinstance(where, str)
    game.hero()
    game.do(travel.plan, terrain=where) if outdoors else game.do(levels.adjust, depth=where)
    for _ in range(25):
        game.do(encounters.meet, outdoors=outdoors, dice=None)
        game.do(encounters.enter, Part.FOES_SURPRISE, "no")
        met = game.trip
        game.do(pursuit.flee, dice=None)
        game.trip = met
        fight = prepared.rehearsal(game.fight, game.met.groups)
        assert len(fight.side(Side.FOES)) == sum(each.count for each in game.met.groups) > 0, game.met.text


@pytest.mark.parametrize(("surprise", "dice", "yards"), [((3, 3), (1, 2, 3, 6), 120), ((3, 2), (4,), 40)])
def test_outdoors_the_distance_is_shorter_with_surprise(game, surprise, dice, yards):
    game.do(encounters.meet, outdoors=True, table=game.table("2 orcs", "Mist"), dice=(1, *surprise, *dice, 3, 3))
    assert game.met.distance == yards


def test_a_place_may_have_its_own_table_and_does_without_it_once_it_is_deleted(game):
    packs = game.entries
    game.do(levels.adjust, table=game.table("1d10 Stirges", "A cold wind"))
    game.do(encounters.meet, dice=(1, 7, 6, 6, 1, 1, 1, 1))
    game.do(encounters.reroll, Part.NUMBER, dice=(10,))
    assert parts(game.met)[0] == [("Stirge", 10)]
    game.do(encounters.reroll, Part.MONSTERS, dice=(2,))
    with pytest.raises(RuleError, match="names no monster"):
        game.do(encounters.fight)
    game.entries = packs
    game.do(encounters.meet, dice=(18, 2, 6, 6, 1, 1, 1, 1))
    assert parts(game.met)[0] == [("Stirge", 2)]


@pytest.mark.parametrize(
    ("line", "face", "surprised"), [("2 bugbears", 3, True), ("2 bugbears", 4, False), ("2 bugbears, 2 orcs", 3, False)]
)
def test_stealthy_monsters_surprise_more_often_unless_others_are_with_them(game, line, face, surprised):
    game.meet(line)
    game.do(encounters.reroll, Part.PARTY_SURPRISE, dice=(face,))
    assert (Side.PARTY in game.met.surprised) == surprised


def can_be_surprised(game):
    game.meet("2 orcs")
    game.do(encounters.reroll, Part.FOES_SURPRISE, dice=(1,))
    return Side.FOES in game.met.surprised


def test_a_light_gives_the_party_away(game):
    game.do(light.light)
    assert not can_be_surprised(game)
    game.do(light.put_out)
    assert can_be_surprised(game)


@pytest.mark.parametrize("spent_on", ["walking", "an encounter"])
def test_a_failed_door_gives_the_party_away_for_that_turn_only(game, spent_on):
    game.do(exploring.attempt, exploring.Task.FORCE, dice=(3,))
    assert not can_be_surprised(game)
    game.do(turns.next_turn if spent_on == "walking" else turns.move_on)
    assert can_be_surprised(game)


@pytest.mark.parametrize(
    ("surprised", "acting"),
    [((), set(Side)), (("party",), {Side.FOES}), (("foes",), {Side.PARTY}), (("party", "foes"), set(Side))],
)
def test_a_side_that_alone_is_surprised_loses_the_first_round_only(game, surprised, acting):
    def play_a_round():
        sides, number = set(), game.fight.round
        game.act(rounds.roll_initiative, party=6, foes=1)
        while game.fight.round == number:
            sides |= {each.side for each in rounds.queue(game.trip.scene)}
            game.act(rounds.next_phase)
        return sides

    game.hero(race="dwarf")
    game.attack("2 orcs", surprised=surprised)
    assert [play_a_round(), play_a_round()] == [acting, set(Side)]


def test_surprise_applies_though_the_last_fight_was_won_and_never_closed(game):
    game.hero()
    game.attack("orc")
    game.act(clock.end_round)
    game.slay()
    game.attack("ogre", surprised=("party",))
    assert "surprised" in game.states()


@pytest.mark.parametrize(
    ("charisma", "dice", "reaction"),
    [
        (3, (1, 1), "Attacks"),
        (8, (3, 3), "Hostile"),
        (12, (4, 4), "Uncertain"),
        (13, (4, 4), "Indifferent"),
        (17, (5, 5), "Indifferent"),
        (18, (5, 5), "Eager"),
    ],
)
def test_talk_rolls_the_reaction_with_the_speakers_charisma(game, charisma, dice, reaction):
    game.hero(scores={"charisma": charisma})
    game.meet("2 orcs")
    game.do(encounters.talk, "c1", dice=dice)
    assert encounters.reaction_of(game.met).startswith(reaction)


@pytest.mark.parametrize(
    ("line", "side", "surprised", "gap"),
    [
        ("2 skeletons", Side.PARTY, (), None),
        ("2 wolves", Side.PARTY, (), 70),
        ("2 wolves", Side.PARTY, ("foes",), None),
        ("2 wolves, 2 skeletons", Side.PARTY, (), None),
        ("2 skeletons", Side.PARTY, ("party",), 10),
        ("2 wolves", Side.FOES, (), None),
        ("2 skeletons", Side.FOES, (), 70),
    ],
)
def test_in_a_dungeon_the_faster_or_the_unnoticed_get_away(game, line, side, surprised, gap):
    game.hero()
    game.meet(line, surprised=surprised)
    game.do(pursuit.flee, side)
    assert (game.met and game.met.distance, game.delve.turn) == (gap, int(gap is None))


def test_faster_pursuers_gain_the_difference_each_round_until_they_catch_up(game):
    game.hero()
    game.meet("2 wolves")
    game.do(pursuit.flee)
    game.do(pursuit.run)
    assert (game.met.distance, game.met.fleeing) == (10, Side.PARTY)
    game.do(pursuit.run)
    assert (game.met.distance, game.met.fleeing, game.fight.clock) == (0, None, 2)


def test_thirty_rounds_of_running_cost_two_to_hit_and_to_armour_until_three_turns_of_rest(game):
    game.hero(gold=401)
    game.meet("ogre ac 5")
    game.do(pursuit.flee)
    for _ in range(30):
        assert game.states() == set()
        game.do(pursuit.run)
    game.do(encounters.fight, dice=None)
    scene, brom, ogre = game.trip.scene, game.trip.scene["c1"], game.foes[0]
    assert (attacks.aim_in(scene, brom, ogre).needed, attacks.aim_in(scene, ogre, brom).armour_class) == (16, 7)
    game.slay()
    game.do(aftermath.finish_fight)
    game.walk(2, turns.rest)
    assert game.states() == {"exhausted"}
    game.walk(1, turns.rest)
    assert game.states() == set()


@pytest.mark.parametrize(("face", "stops"), [(3, True), (4, False)])
def test_dropped_food_stops_pursuers_three_times_in_six(game, face, stops):
    game.hero(items=(Item("Rations (iron, 7 days)"),))
    game.meet("2 wolves")
    game.do(pursuit.flee)
    game.do(pursuit.drop_bait, food=True, dice=(face,))
    assert (game.met is None, stock_of([game.sheet()], Supply.RATION)) == (stops, 6)


@pytest.mark.parametrize(
    ("line", "plan", "chance"),
    [
        ("ogre", {}, 50),
        ("3 ogres", {}, 70),
        ("4 ogres", {}, 90),
        ("skeleton", {}, 75),
        ("wolf", {"rate": 90}, 25),
        ("ogre", {"terrain": "Forest"}, 75),
    ],
)
def test_outdoors_evasion_goes_by_numbers_speed_and_woods(game, line, plan, chance):
    game.hero()
    game.do(travel.plan, **plan)
    for face in (chance, chance + 1):
        game.meet(line, outdoors=True)
        game.do(pursuit.flee, dice=(face,))
        assert (game.met is None) == (face == chance)


@pytest.mark.parametrize(("dice", "end"), [((50,), "caught"), ((51, 50), "away"), ((51, 51), "chased")])
def test_a_pursuit_outdoors_goes_day_by_day(game, dice, end):
    game.hero()
    game.meet("wolf", outdoors=True)
    game.do(pursuit.flee, dice=(51,))
    game.do(pursuit.run, dice=dice)
    assert ("away" if not game.met else "chased" if game.met.fleeing else "caught") == end
    assert game.fight.clock // 8640 == 1


def test_a_saved_encounter_keeps_its_hit_points_and_stays_saved_until_it_is_deleted(game):
    game.do(prepared.save, "2 orcs", "Gate", dice=(5, 2))
    [kept] = game.trip.plans.saved
    game.hero()
    rehearsed = prepared.rehearsal(game.fight, kept.groups)
    assert ([each.hit_points for each in rehearsed.combatants], list(game.foes)) == ([20, 5, 2], [])
    game.do(prepared.meet, kept.id, dice=(6, 6, 1, 1, 1, 1))
    game.do(encounters.fight)
    assert ([each.hit_points for each in game.foes], game.trip.plans.saved) == ([5, 2], (kept,))
    game.do(prepared.delete, kept.id)
    with pytest.raises(RuleError, match="no longer saved"):
        game.do(prepared.meet, kept.id)
