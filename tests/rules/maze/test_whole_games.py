"""What holds over random legal play, and over many automatic games."""

import re
from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from tableside.content.library import library
from tableside.rules.maze import charts, company, layout
from tableside.rules.maze.choices import describe
from tableside.rules.maze.company import Company, Gear, new_character
from tableside.rules.maze.game import legal_actions, play, replay, start
from tableside.rules.maze.places import ENTRANCE
from tableside.rules.maze.player import play_out
from tableside.rules.maze.state import Condition, Kind, Outcome, Phase


def random_company(chance: Random) -> Company:
    members = []
    for name in company.NAMES[: chance.randint(1, 6)]:
        calling, kind = chance.choice(list(charts.callings().items()))
        spell, second = chance.sample(list(charts.spells()), 2)
        weapons = tuple(chance.choices(kind.weapons, k=2))
        members.append(new_character(name, calling, weapons, *((second, spell) if kind.spells else ("wounds",))))
    kinds = (Kind.POTION, Kind.SPICE, Kind.MEDALLION, Kind.RING)
    gear = [Gear(kind, row.key, known=kind in kinds[1::2]) for kind in kinds for row in charts.table(kind).rows]
    return Company(tuple(members), tuple(chance.sample(gear, 6)))


def told_of(lines) -> int:
    """The bezants that the story says were won."""
    won = (line.text for line in lines if re.match("The (party finds|party cows|chest holds|statue gives)", line.text))
    return sum(int(figure.replace(",", "")) for text in won for figure in re.findall(r"([\d,]+) bezant", text))


def check_step(before, action, after):
    fallen = {member.id for member in before.party if not member.able}
    assert action.who not in fallen
    for member in before.party:
        if member.condition is Condition.DEAD:
            assert after.creature(member.id) == member
            assert not any(line.text.startswith(f"{member.name} ") for line in after.log[len(before.log) :])
    if action.verb == "cast":
        caster = before.creature(action.who)
        assert after.creature(action.who).spent - caster.spent < caster.left
    assert all(each.left > 0 for each in after.standing + after.foes)
    assert after.wealth - before.wealth == told_of(after.log[len(before.log) :])
    assert [item.id for item in after.items[: len(before.items)]] == [item.id for item in before.items]
    assert ENTRANCE in layout.routes(after)
    for spot, place in after.places.items():
        for way, exit in place.exits.items():
            assert spot.step(way) not in after.places or after.places[spot.step(way)].exits[way.back] is exit


@pytest.mark.parametrize("seed", range(110))
def test_random_legal_play(seed):
    """Random play ends a game within 80 actions, so the last ten games are handed to automatic play early."""
    handed_over = seed >= 100
    chance = Random(seed)
    first = game = start(random_company(chance), seed, advanced=bool(seed % 2))
    taken = []
    while game.phase is not Phase.OVER and len(taken) < (5 if handed_over else 80):
        actions = legal_actions(game)
        assert len(set(map(str, actions))) == len(actions) > 0
        verb = chance.choice(
            sorted({each.verb for each in actions} - ({"leave"} if len(taken) < 60 else set())) or ["leave"]
        )
        action = chance.choice([each for each in actions if each.verb == verb])
        choice = describe(game, action)
        assert choice.label and choice.odds
        before, game = game, play(game, action)
        check_step(before, action, game)
        taken.append(str(action))
    assert (game.phase is not Phase.OVER) == handed_over
    for action, after in play_out(game):
        check_step(game, action, after)
        game = after
        taken.append(str(action))
        assert len(taken) < 1_000
    assert game.outcome and not legal_actions(game)
    assert sum(member.share for member in game.party) == (0 if game.outcome is Outcome.DEFEAT else game.wealth)
    assert list(replay(first, taken))[-1] == game
    company.check_company(company.fill_ranks(company.survivors(random_company(Random(seed)), game)))


def test_a_seed_hides_the_same_room_whatever_was_done_before():
    for seed in range(20):
        game = start(company.ready_party(), seed)
        direct, dawdling = play(game, "go 0,0 east"), play(play(game, "swap c1 c2"), "go 0,0 east")
        assert (direct.places, direct.encounter) == (dawdling.places, dawdling.encounter)


@pytest.fixture(scope="module")
def games():
    return [list(play_out(start(company.ready_party(), seed)))[-1][1] for seed in range(150)]


def notes_on(games, slug):
    return [note for game in games for line in game.log for note in line.working if note.entry == f"maze/{slug}"]


def assert_near(hits, trials, chance):
    """Within four standard deviations."""
    assert trials > 100
    assert abs(hits - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


def test_every_table_of_the_sheet_is_reached(games):
    entries = {note.entry for game in games for line in game.log for note in line.working}
    reached = entries | {getattr(library().entry(each), "part_of", "") for each in entries}
    assert {each for each in library().ids(kind="table", pack="maze") if library().entry(each).number} <= reached


def test_games_are_neither_all_won_nor_all_lost(games):
    outcomes = Counter(game.outcome for game in games)
    assert 30 < outcomes[Outcome.VICTORY] < 120 and outcomes[Outcome.DEFEAT] and outcomes[Outcome.RETREAT]


# The number of cells that name each monster, counted on the sheet.
IN_ROOMS = {each.name: 2 for each in charts.all_species().values()} | {"Vampire Bat": 1, "Alligator": 1}
WANDERING = dict.fromkeys(["Ogre", "Goblin", "Hellhound", "Orc", "Skeleton", "Giant Ant"], 2) | dict.fromkeys(
    ["Evil Hero", "Evil Wizard", "Evil Thief", "Giant Spider", "Werewolf", "Troll"], 1
)


@pytest.mark.parametrize(("ending", "cells"), [("waiting inside", IN_ROOMS), ("out of the dark", WANDERING)])
def test_monsters_come_as_often_as_the_charts_say(games, ending, cells):
    pattern = re.compile(rf"\w+ (.+?)s? \w+ {ending}\.")
    met = Counter(found[1] for game in games for line in game.log if (found := pattern.fullmatch(line.text)))
    assert met.keys() == cells.keys()
    for name, count in cells.items():
        assert_near(met[name], met.total(), Fraction(count, sum(cells.values())))


@pytest.mark.parametrize(
    ("check", "sixths"), [("Room trapped", 1), ("Wandering", 1), ("Room monster", 3), ("Treasure", 3)]
)
def test_checks_come_up_as_often_as_the_chart_says(games, check, sixths):
    made = [note.text for note in notes_on(games, "exploration") if note.text.startswith(check)]
    assert_near(sum(text.endswith("yes") for text in made), len(made), Fraction(sixths, 6))


def test_treasure_is_as_rich_as_the_charts_say(games):
    gems = [gem for game in games for gem in game.gems]
    assert abs(sum(gems) / len(gems) - 1301 / 36) < 4 * 31 / sqrt(len(gems))
    chests = [
        line.text
        for game in games
        for line in game.log
        if line.text.startswith("The chest holds") and any(note.entry == "maze/treasure-j" for note in line.working)
    ]
    coins = [int(re.search(r"holds (\d+)", text)[1]) for text in chests]
    assert abs(sum(coins) / len(coins) - 70) < 4 * 35 / sqrt(len(coins))
    assert_near(sum(" gem" in text for text in chests), len(chests), Fraction(2, 6))
    found = Counter(item.kind for game in games for item in game.items)
    from_statues = sum("statue gives up a" in line.text for game in games for line in game.log)
    for kind in Kind:
        assert_near(found[kind] - from_statues * (kind is Kind.POTION), found.total() - from_statues, Fraction(1, 6))
