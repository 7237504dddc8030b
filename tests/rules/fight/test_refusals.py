"""The dead do nothing and a finished fight pays nothing, unless the referee overrides it."""

import pytest

from tableside.rules.fight import attacks, awards, corrections, magic, manoeuvres, prompts, rounds, turning, wrestling
from tableside.rules.fight.party import with_party
from tableside.rules.fight.toggles import Toggle
from tableside.rules.in_force import RuleError
from tableside.rules.party.advancement import total_xp

DEEDS = {
    "a blow": (attacks.attack, (), {"damage": [1]}, "strike", "Brom hits Skeleton 1 for 1"),
    "a miss": (attacks.miss, (), {}, "strike", "Brom misses Skeleton 1"),
    "a hold": (wrestling.wrestle, ("Skeleton 1",), {"rolls": [20, 1], "dice": (2,)}, "wrestle", "Brom outwrestles"),
    "a spell": (magic.cast, ("Zap",), {}, "cast", "Brom casts Zap"),
    "a turning": (turning.turn_undead, (), {"roll": 2}, "turn undead", "Brom fails to turn"),
}


@pytest.fixture
def cleric(game):
    game.hero(as_="cleric", hp=4)
    game.add("skeleton hp 5")
    return game


@pytest.mark.parametrize(("action", "args", "given", "deed", "said"), DEEDS.values(), ids=DEEDS)
def test_the_dead_act_only_by_override(cleric, action, args, given, deed, said):
    cleric.do(corrections.damage, "4", "Brom")
    with pytest.raises(RuleError, match=f"Brom is dead, and cannot {deed}"):
        cleric.do(action, "Brom", *args, **given)
    cleric.do(action, "Brom", *args, **given, override=True)
    assert said in cleric.said


@pytest.mark.parametrize(("action", "args", "given", "deed", "said"), DEEDS.values(), ids=DEEDS)
def test_one_who_falls_in_a_tied_round_acts_once(cleric, action, args, given, deed, said):
    cleric.do(rounds.roll_initiative, party=3, foes=3)
    cleric.do(attacks.attack, "Skeleton 1", damage=[4])
    assert cleric["Brom"].dead
    cleric.do(action, "Brom", *args, **given)
    assert said in cleric.said
    with pytest.raises(RuleError, match=f"Brom is dead, and cannot {deed}"):
        cleric.do(action, "Brom", *args, **given)


def test_a_free_attack_is_refused_to_one_who_has_died_on_the_partys_page(cleric):
    cleric.do(rounds.roll_initiative, party=1, foes=6)
    cleric.do(manoeuvres.toggle, Toggle.RETREAT, "Skeleton 1")
    (prompt,) = cleric.fight.prompts
    cleric.fight = with_party(cleric.fight, cleric.fight.party.with_character(cleric.sheet("Brom").with_hit_points(0)))
    with pytest.raises(RuleError, match="Brom is dead"):
        cleric.do(prompts.answer, prompt.id, damage=1)
    cleric.do(prompts.answer, prompt.id, damage=1, override=True)
    assert cleric["Skeleton 1"].hit_points == 4


def test_a_finished_fight_is_awarded_again_only_by_override(cleric):
    cleric.do(awards.award_experience, monsters=10, gold=100)
    with pytest.raises(RuleError, match="already over"):
        cleric.do(awards.award_experience, monsters=10, gold=100)
    cleric.do(awards.award_experience, gold=5, override=True)
    cleric.add("orc")
    cleric.do(awards.award_experience, monsters=1)
    assert (total_xp(cleric.sheet("Brom")), cleric.sheet("Brom").gear.gold) == (116, 105)
