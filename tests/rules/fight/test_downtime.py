"""One character and one clock: rest, scribing, conditions, the weapon in hand and the purse."""

from dataclasses import replace

import pytest

from tableside.content.library import library
from tableside.rules.becmi.clock import Unit, written_moment
from tableside.rules.fight import awards, clock, corrections, downtime, magic, manoeuvres, muster, prompts
from tableside.rules.fight.conditions import State
from tableside.rules.fight.party import conditions_of, with_party
from tableside.rules.in_force import RuleError
from tableside.rules.party import advancement, equipment, learning
from tableside.rules.party.character import MAX_GOLD, Condition, Memorised

WEB = library().spell("odnd/web")


def on_sheet(game, change, who="c1"):
    party = game.fight.party
    game.fight = with_party(game.fight, party.with_character(change(party.character(who))))


def held(game, who="c1"):
    return [each.label for each in conditions_of(game.fight, who)]


def now(game):
    return written_moment(game.fight.moment)


def test_a_night_ends_conditions_and_spells_and_heals_nobody(game):
    game.hero(as_="magic-user", level=3)
    on_sheet(game, lambda who: learning.with_book(who, known=(WEB.id,), memorised=(Memorised(WEB.id),)))
    game.add("ghoul")
    game.do(magic.cast, "Brom", WEB.id)
    game.do(corrections.damage, "5", "Brom")
    game.do(corrections.give_condition, State.PARALYSED, "Brom", length="8", unit=Unit.TURN)
    game.do(awards.end_fight)
    assert held(game) == ["Web", "paralysed"]
    game.do(downtime.rest)
    assert (held(game), now(game), game["Brom"].hit_points, game.asks) == ([], "Day 1, 16:00", 15, [])
    assert game.sheet("Brom").spellbook.memorised == (Memorised(WEB.id),)


def test_each_full_day_heals_1d3_up_to_full_and_only_the_living_flesh(game):
    for name in ("Brom", "Ash", "Dead", "Stone", "Well"):
        game.hero(name)
    for name, damage in {"Brom": "10", "Ash": "2", "Dead": "20", "Stone": "5"}.items():
        game.do(corrections.damage, damage, name)
    game.do(downtime.afflict, "Stone", "Petrified")
    game.do(downtime.rest, 3, dice=(1, 3, 2, 3, 3, 3))
    assert ([each.hit_points for each in game.fight.party], now(game)) == ([16, 20, 0, 15, 20], "Day 4, 08:00")


def test_ghoul_disease_falls_due_over_nights_of_rest(game):
    game.hero()
    game.do(downtime.afflict, "Brom", "ghoul disease", 1)
    for _ in range(2):
        game.do(downtime.rest)
    assert (held(game), game.asks) == (["ghoul disease"], [])
    game.do(downtime.rest)
    game.do(prompts.answer_all)
    assert game.sheet("Brom").is_down


def test_copying_takes_an_hour_a_level_and_a_scroll_a_week_a_level(game):
    game.hero(as_="magic-user", level=3)
    on_sheet(game, lambda who: equipment.with_gear(learning.with_book(who, to_copy=(WEB.id,), ink=1), gold=200))
    game.do(downtime.copy_spell, "Brom", WEB)
    assert now(game) == "Day 1, 10:00"
    game.do(downtime.make_scroll, "Brom", WEB)
    assert (now(game), game.sheet("Brom").gear.gold, game.sheet("Brom").spellbook.scrolls) == (
        "Day 15, 10:00",
        0,
        (WEB.id,),
    )


def test_setting_the_clock_passes_no_time(game):
    game.hero()
    game.do(corrections.give_condition, State.ASLEEP, "Brom", length="2", unit=Unit.HOUR)
    game.do(clock.pass_time, 1, Unit.HOUR)
    game.do(clock.set_clock, 40, 23, 30)
    assert (held(game), now(game)) == (["asleep"], "Day 40, 23:30")
    game.do(clock.pass_time, 1, Unit.HOUR)
    assert (held(game), now(game)) == ([], "Day 41, 00:30")


@pytest.mark.parametrize("when", [(0, 8, 0), (1, 24, 0), (1, 8, 60)])
def test_an_impossible_time_is_refused(game, when):
    with pytest.raises(RuleError, match="must be from"):
        game.do(clock.set_clock, *when)


@pytest.mark.parametrize("away", [False, True])
@pytest.mark.parametrize("name", ["Cursed", "blind"])
def test_a_condition_lasts_exactly_its_days_whenever_it_began(game, name, away):
    game.hero()
    on_sheet(game, lambda who: replace(who, away=away))
    game.do(clock.pass_time, 23, Unit.HOUR)
    game.do(downtime.afflict, "c1", name, 2)
    game.do(clock.pass_time, 47, Unit.HOUR)
    assert (held(game), len(game.fight.combatants)) == ([name], not away)
    game.do(clock.pass_time, 1, Unit.HOUR)
    assert (held(game), game.fight.party.character("c1").conditions) == ([], ())


def test_a_condition_from_the_sheet_works_in_a_fight_and_ends_from_either_side(game):
    game.hero()
    game.do(downtime.afflict, "Brom", " Paralysed ")
    game.do(downtime.afflict, "Brom", "Cursed")
    assert (game["Brom"].able, game.sheet("Brom").conditions) == (False, (Condition("Cursed", ends=True),))
    game.do(corrections.end_condition, "Brom", State.OTHER, "Cursed")
    game.do(downtime.cure, "Brom", State.PARALYSED)
    assert (held(game), game.sheet("Brom").conditions) == ([], ())


def test_leaving_a_fight_cures_only_what_a_fight_alone_holds(game):
    game.hero()
    for state in (State.PARALYSED, State.PRONE, State.BLIND):
        game.do(corrections.give_condition, state, "Brom")
    game.do(muster.remove, "Brom")
    game.do(downtime.cure, "c1", State.BLIND)
    on_sheet(game, lambda who: replace(who, away=False))
    assert (held(game), game.fight.away) == (["paralysed"], {})


def test_a_disease_that_falls_due_while_away_is_asked_about_on_return(game):
    game.hero()
    game.do(downtime.afflict, "Brom", "Disease", 1)
    game.do(muster.remove, "Brom")
    game.do(clock.pass_time, 3, Unit.DAY)
    assert "Brom: Disease falls due." in game.said
    on_sheet(game, lambda who: replace(who, away=False))
    game.do(clock.pass_time, 1)
    assert "disease" in game.asks


def test_the_sheet_and_the_fight_hold_the_same_weapon(game):
    def both():
        return game.sheet("Brom").gear.weapons[0].name, game["Brom"].arms.name

    game.hero(weapon="Sword")
    on_sheet(game, lambda who: equipment.with_weapon(equipment.with_weapon(who, "dagger"), "mace"))
    # An index means the same weapon from one change to the next.
    for index, name in ((1, "Dagger"), (0, "Sword"), (2, "Mace")):
        game.do(manoeuvres.take_up, "Brom", index)
        assert both() == (name, name)
    game.do(awards.end_fight)
    on_sheet(game, lambda who: equipment.wielding(who, 2))
    assert both() == ("Dagger", "Dagger")
    on_sheet(game, lambda who: equipment.without_weapon(who, 0))
    assert both() == ("Mace", "Mace")


def test_treasure_is_paid_to_those_who_stand_and_the_remainder_is_named(game):
    for name in ("Brom", "Ash", "Pip", "Dead"):
        game.hero(name)
    game.do(corrections.damage, "20", "Dead")
    shared = advancement.share_out(game.fight.party, 0, 14_000)
    game.do(awards.award_experience, gold=14_000)
    said = "14,000 gp is shared: 4,666 each to Brom, Ash and Pip, with 2 gp left over"
    for party in (shared.value, game.fight.party):
        assert [each.gear.gold for each in party] == [4666, 4666, 4666, 0]
    assert (str(shared.reasons[1]), said in game.said) == (said, True)


def test_a_purse_that_would_overflow_refuses_the_award(game):
    game.hero()
    on_sheet(game, lambda who: equipment.with_gear(who, gold=MAX_GOLD))
    with pytest.raises(RuleError, match="would overfill Brom's"):
        game.do(awards.award_experience, gold=1)
