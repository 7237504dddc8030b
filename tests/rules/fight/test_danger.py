from collections import deque
from dataclasses import replace

import pytest

from tableside.dice import Roller
from tableside.rules.fight import awards
from tableside.rules.fight.danger import Danger, estimate
from tableside.rules.fight.party import with_party
from tableside.rules.fight.referee import Referee
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import Gear, Memorised, Spellbook, Weapon


def test_a_duel_of_one_blow_matches_its_exact_odds(game):
    game.hero(ac=9, hp=1)
    game.add("skeleton hp 1")
    # Brom hits AC 7 on 12, and the skeleton AC 9 on 9. Either wins initiative 15 times in 36, and 6 are ties.
    ours, theirs = 9 / 20, 12 / 20
    ends = 1 - (1 - ours) * (1 - theirs)
    wins = (15 / 36 * ours + 21 / 36 * ours * (1 - theirs)) / ends
    (danger,) = deque(estimate(game.fight, Referee(Roller(3)), 1000), maxlen=1)
    assert danger.trials == 1000
    assert abs(danger.chance - wins) < danger.chance_margin < 0.035
    assert abs(danger.expected_deaths - (1 - wins)) < danger.deaths_margin < 0.035


def test_a_clean_sweep_still_has_a_margin():
    # Wilson's lower limit for 100 in 100 is 100 / (100 + 1.96²).
    assert Danger(100, 100).chance_margin == pytest.approx(0.037, abs=0.0005)
    assert Danger(100, 100).deaths_margin == pytest.approx(0.037, abs=0.0005)


def test_missing_figures_are_asked_for(game):
    game.hero()
    game.add("thing")
    with pytest.raises(RuleError, match="Thing lacks"):
        estimate(game.fight, Referee())


def chance(game, trials=30):
    *_, tally = estimate(game.fight, Referee(Roller(1), game.rules), trials)
    return tally.chance


def equip(game, name, **changes):
    game.fight = with_party(game.fight, game.fight.party.with_character(replace(game.sheet(name), **changes)))


@pytest.mark.parametrize("foes", ["gargoyle", "3 gargoyles"])
def test_a_party_with_no_magic_cannot_beat_gargoyles(game, foes):
    game.hero("Pip", hp=1)
    game.hero(as_="fighter", level=9, ac=-3, hp=90, weapon="sword")
    game.add(foes)
    assert chance(game, 10) == 0


def test_a_fighter_draws_the_one_weapon_that_can_harm_the_foe(game):
    game.hero(as_="fighter", level=9, ac=-3, hp=90)
    equip(game, "Brom", gear=Gear(weapons=(Weapon("Sword"), Weapon("Dagger", 1))))
    game.add("gargoyle")
    assert chance(game) == 1


def test_casters_cast_and_clerics_turn(game):
    game.hero("Mira", as_="magic-user", ac=-20, hp=4)
    game.add("2 orcs hp 999 morale 12")
    assert chance(game, 3) == 0
    equip(game, "Mira", spellbook=Spellbook(memorised=(Memorised("odnd/sleep"),)))
    assert chance(game) == 1
    game.do(awards.end_fight)
    game.hero("Ann", as_="cleric", level=9, ac=-20)
    game.add("skeleton hp 999")
    assert chance(game) == 1


def test_a_dragon_breathes_on_those_whom_its_claws_cannot_reach(game):
    game.hero(ac=-20, hp=10)
    game.add("red dragon hp 45")
    *_, tally = estimate(game.fight, Referee(Roller(1)), 10)
    assert (tally.deaths, tally.rounds) == (10, 10)
