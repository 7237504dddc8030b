"""The engine of effects, apart from any one spell's figures. Expected values are from the entries' sources."""

from dataclasses import replace
from random import Random

import pytest

from tableside.campaign.fight import FIGHT, Saved
from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.dice import Roller
from tableside.errors import TablesideError
from tableside.rules.becmi.clock import Unit
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.calculator import calculator_named
from tableside.rules.fight import (
    _blows,
    _plans,
    _using,
    attacks,
    awards,
    clock,
    corrections,
    magic,
    manoeuvres,
    morale,
    muster,
    prompts,
    rounds,
    targets,
)
from tableside.rules.fight.conditions import State
from tableside.rules.fight.party import with_party
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.toggles import Toggle
from tableside.rules.in_force import RuleError
from tableside.rules.party import equipment
from tableside.rules.party.character import Item, Memorised, Party, Spellbook


def change(game, name, how):
    game.fight = with_party(game.fight, game.fight.party.with_character(how(game.sheet(name))))


def mira(game, *spells, level=5, as_="magic-user", scrolls=()):
    game.hero("Mira", as_=as_, level=level)
    book = Spellbook(memorised=tuple(Memorised(f"odnd/{each}") for each in spells), scrolls=scrolls)
    change(game, "Mira", lambda each: replace(each, spellbook=book))


def cast(game, spell, *names, **options):
    game.do(magic.cast, "Mira", spell, targets=[game[each].id for each in names], **options)


def armed(game, weapon):
    game.hero("Brom", as_="fighter")
    change(game, "Brom", lambda each: equipment.with_weapon(each, weapon))


def test_a_call_without_targets_only_starts_the_clock_as_released(game):
    mira(game, "sleep")
    game.add("orc")
    for _ in range(2):
        game.do(magic.cast, "Mira", "Sleep")
        assert game.lines[0].text == "Mira casts Sleep for 6 turns."
    assert [each.label for each in game["Mira"].conditions] == ["Sleep"]
    assert not game["Orc 1"].conditions


def test_a_spent_spell_needs_an_override(game):
    mira(game, "sleep")
    game.add("2 orcs")
    cast(game, "Sleep", "Orc 1", dice=(1, 1))
    with pytest.raises(RuleError, match="already cast Sleep"):
        cast(game, "Sleep", "Orc 2")
    cast(game, "Sleep", "Orc 2", dice=(1, 1), override=True)
    assert State.ASLEEP in game["Orc 2"].states


def test_sleep_takes_the_weakest_first_and_says_why_the_rest_are_awake(game):
    mira(game)
    game.add("gnoll, 2 orcs, ogre, troll, ghoul")
    cast(game, "Sleep", "Gnoll 1", "Orc 1", "Orc 2", "Ogre 1", "Troll 1", "Ghoul 1", dice=(1, 2))
    assert [each.name for each in game.fight.combatants if State.ASLEEP in each.states] == ["Orc 1", "Orc 2"]
    for reason in ("the 3 hit dice are used up", "only be the one victim", "6+3 hit dice is more than 4+1", "undead"):
        assert reason in game.said


@pytest.mark.parametrize("hit_dice", ["1/2", "1-1", "1", "2+1", "3", "4-1", "4", "4+1", "4+2", "5"])
@pytest.mark.parametrize("rolled", [2, 7, 16])
def test_the_sleep_calculator_and_the_spell_agree(game, hit_dice, rolled):
    mira(game)
    game.add(f"20 things hd {hit_dice} ac 9 hp 3")
    cast(game, "Sleep", *(f"Thing {n + 1}" for n in range(20)), rolls={"pool": rolled})
    answer = calculator_named("sleep").run({"hd": hit_dice, "rolled": rolled}).value
    assert sum(State.ASLEEP in each.states for each in game.fight.combatants) == (answer != "unaffected" and answer)


def test_every_die_can_be_typed_and_one_that_is_not_needed_is_named(game):
    mira(game)
    game.add("2 orcs hp 30, fire giant")
    one, two, giant = (game[each].id for each in ("Orc 1", "Orc 2", "Fire Giant 1"))
    rolls = {"damage": 21, f"save {one}": 20, f"save {two}": 1, f"save {giant}": 9}
    cast(game, "Fire Ball", "Orc 1", "Orc 2", "Fire Giant 1", rolls=rolls)
    assert [game[each].wounds for each in (one, two, giant)] == [10, 21, 0]
    assert "Not needed: the 9 entered for Fire Giant 1's save" in game.said
    with pytest.raises(RuleError, match="Damage: 5d6 gives 5 to 30, not 31"):
        cast(game, "Fire Ball", "Orc 1", rolls={"damage": 31}, dice=(1,))


def test_a_target_with_no_saves_is_left_to_the_referee(game):
    mira(game)
    game.add("thing")
    cast(game, "Fire Ball", "Thing", rolls={"damage": 21})
    game.do(prompts.answer, game.fight.prompts[0].id, passed=True)
    assert game["Thing"].wounds == 10


@pytest.mark.parametrize(
    ("spell", "names", "options", "cause"),
    [
        ("Charm Person", ("Orc 1", "Orc 2"), {}, "takes one target, not 2"),
        ("Shield", ("Orc 1",), {}, "no target other than its user"),
        ("Sleep", ("Orc 1",), {"use": "Backwards"}, "no use called 'Backwards'"),
        ("Sleep", ("Orc 1",), {"scroll": True}, "has no scroll of Sleep"),
        ("Sleep", ("Orc 1",), {"level": 101}, "level must be from 1 to 100"),
    ],
)
def test_a_casting_that_makes_no_sense_is_refused(game, spell, names, options, cause):
    mira(game)
    game.add("2 orcs")
    with pytest.raises(RuleError, match=cause):
        cast(game, spell, *names, **options)


@pytest.mark.parametrize(("spell", "turns"), [("Detect Invisible", 6), ("Hold Person", 11)])
def test_a_spell_with_no_effects_or_no_target_is_the_referees_and_counts_its_time(game, spell, turns):
    mira(game)
    cast(game, spell)
    assert "referee decides" in game.said
    assert game["Mira"].conditions[0].until == turns * Unit.TURN.rounds


def test_scrolls_are_used_up_whether_in_the_book_or_carried(game):
    mira(game, scrolls=("odnd/shield-spell",))
    found = Item("Scroll of 2 Spells", entry="basics/spell-scroll-2", note="magic-user: Darkness, 5' Radius; Haste")
    change(game, "Mira", lambda each: equipment.with_gear(each, items=(found, Item("Scroll of fly"))))
    labels = ["Shield", "Darkness, 5' Radius", "Haste", "Fly"]
    for spell, dice in (("shield-spell", ()), ("darkness", ()), ("haste", ()), ("fly", (1,))):
        offered = _using.offers(game.scene, game["Mira"]).values()
        assert sorted(offered) == sorted(f"Scroll of {each}" for each in labels)
        cast(game, f"odnd/{spell}", "Mira", scroll=True, dice=dice)
        labels.pop(0)
    assert not game.sheet("Mira").gear.items and not game.sheet("Mira").spellbook.scrolls


def test_bless_is_named_in_the_roll_to_hit_the_damage_and_morale(game):
    mira(game, as_="cleric")
    game.hero("Bob", morale=7, weapon="sword")
    game.add("thing hd 1 ac 9 hp 20")
    cast(game, "Bless", "Bob")
    game.do(attacks.attack, "Bob", dice=(11, 4))
    assert "Bless +1" in game.said and "for 5 (1d8+1 for Bless" in game.said
    game.do(morale.check_morale, "Bob")
    game.do(prompts.answer, game.fight.prompts[0].id, roll=8)
    assert "fights on" in game.said and "Bless +1" in game.said


def test_editing_a_spell_does_not_change_a_running_fight(game):
    mira(game, as_="cleric")
    game.add("orc")
    cast(game, "Bless", "Mira")
    edited = library().extended([replace(library().spell("odnd/bless"), effects=())])
    assert "Bless +1" in attacks.aim_in(Referee(entries=edited).scene(game.fight), game["Mira"], game["Orc 1"]).working


def test_rewording_entries_changes_no_rule(game):
    mira(game)
    reworded = replace(library().spell("odnd/detect-invisible"), duration="A good while", text="", facts={})
    referee = Referee(Roller(1), entries=library().extended([reworded]))
    assert "for 6 turns" in referee.play(game.fight, magic.cast, "c1", reworded.id).lines[0].text


def test_protection_from_evil_counts_against_another_alignment_and_bars_the_enchanted_until_it_is_broken(game):
    mira(game)
    game.add("wolf, orc, gargoyle hp 20")
    cast(game, "Protection from Evil")
    aims = {name: attacks.aim_in(game.scene, game[name], game["Mira"]).working for name in ("Wolf 1", "Orc 1")}
    assert ["Protection from Evil −1" in each for each in aims.values()] == [False, True]
    game.do(attacks.attack, "Gargoyle 1", damage=[3])
    assert game["Mira"].wounds == 0
    game.do(targets.set_target, "Gargoyle 1", "Mira")
    game.do(attacks.miss, "Mira")
    game.do(attacks.attack, "Gargoyle 1", damage=[3])
    assert game["Mira"].wounds == 3
    assert "Protection from Evil −1" in attacks.aim_in(game.scene, game["Orc 1"], game["Mira"]).working


def test_images_take_blows_until_they_are_gone(game):
    mira(game)
    game.add("troll")
    cast(game, "Mirror Image", dice=(2,))
    game.do(attacks.attack, "Troll 1", dice=(20, 5))
    assert game["Mira"].wounds == 5 and not game["Mira"].conditions


def test_haste_doubles_blows_and_slow_halves_them(game):
    mira(game)
    game.add("orc, troll")
    cast(game, "Haste", "Mira")
    cast(game, "Slow", "Orc 1", "Troll 1", dice=(1, 1))

    def blows(name):
        return 0 if _blows.sits_out(game.scene, game[name]) else len(attacks.blows_of(game.scene, game[name]))

    assert [blows(each) for each in ("Mira", "Orc 1", "Troll 1")] == [2, 1, 2]
    game.do(clock.pass_time, 1)
    assert [blows(each) for each in ("Mira", "Orc 1", "Troll 1")] == [2, 0, 1]


def test_the_confused_roll_each_round_and_only_the_strong_save(game):
    mira(game)
    game.add("2 orcs, ogre")
    cast(game, "Confusion", "Orc 1", "Orc 2", "Ogre 1", dice=(1, 1, 1))
    game.do(rounds.roll_initiative, party=1, foes=6, dice=(5, 4, 3, 3, 20))
    assert (game["Orc 1"].target, game["Orc 2"].acted) == (game["Orc 2"].id, True)
    assert "Ogre 1 shakes off the confusion" in game.said


def test_the_summoned_wait_a_round_serve_six_and_go(game):
    mira(game)
    game.add("ogre")
    game.do(rounds.roll_initiative, party=6, foes=1)
    cast(game, "Monster Summoning I", rolls={"table": 5, "number": 1}, dice=(4,))
    assert game["Orc 1"].acted and game["Orc 1"].side is game["Mira"].side
    game.do(clock.pass_time, 6)
    assert game["Orc 1"].standing
    game.do(clock.pass_time, 1)
    assert "Orc 1 is gone" in game.said and len(game.fight.combatants) == 2


def test_a_spell_on_several_ends_with_one_reminder(game):
    mira(game, as_="cleric")
    game.hero("Brom")
    cast(game, "Bless", "Mira", "Brom")
    game.do(clock.pass_time, 6, Unit.TURN)
    assert [each.why for each in game.fight.prompts] == ["Bless ends for Mira and Brom."]


@pytest.mark.parametrize(
    ("weapon", "wight", "wraith", "gargoyle", "stone_golem"),
    [("Sword", 0, 0, 0, 0), ("Silvered sword", 6, 3, 0, 0), ("Sword +1", 6, 6, 6, 0), ("Sword +2", 6, 6, 6, 6)],
)
def test_what_a_weapon_can_harm(game, weapon, wight, wraith, gargoyle, stone_golem):
    armed(game, weapon)
    game.add("wight hp 9, wraith hp 9, gargoyle hp 9, stone golem")
    for name, wounds in {
        "Wight 1": wight,
        "Wraith 1": wraith,
        "Gargoyle 1": gargoyle,
        "Stone Golem 1": stone_golem,
    }.items():
        game.do(targets.set_target, name, "Brom")
        game.do(attacks.attack, "Brom", damage=[6])
        assert game[name].wounds == wounds
        assert ("does no harm: it is harmed only by" in game.said) == (not wounds)


def test_the_referee_can_override_a_defence_or_call_a_weapon_silver(game):
    armed(game, "Sword")
    game.add("wight hp 20")
    game.do(attacks.attack, "Brom", damage=[2], override=True)
    game.do(manoeuvres.toggle, Toggle.SILVER, "Brom")
    game.do(attacks.attack, "Brom", damage=[3])
    game.do(corrections.damage, "4", "Wight 1")
    assert game["Wight 1"].wounds == 9


def test_a_troll_heals_after_three_rounds_but_not_its_burns(game):
    game.add("troll hp 30")
    game.do(corrections.damage, "4", "Troll 1")
    game.do(corrections.damage, "5", "Troll 1", of_type="fire")
    game.do(clock.pass_time, 3)
    assert game["Troll 1"].wounds == 9
    game.do(clock.pass_time, 1)
    assert game["Troll 1"].wounds == 6
    game.do(clock.pass_time, 1, Unit.TURN)
    assert game["Troll 1"].wounds == 5


@pytest.mark.parametrize(("then", "hit_points"), [("", 15), ("fire", -1), ("cold", 15)])
def test_a_troll_rises_unless_it_is_burned(game, then, hit_points):
    armed(game, "Sword")
    game.add("troll hp 30")
    game.do(attacks.attack, "Brom", damage=[30], dice=(2, 3))
    assert "Troll 1 is down, and rises in 5 rounds" in game.said
    if then:
        game.do(corrections.damage, "1", "Troll 1", of_type=then)
    game.do(clock.pass_time, 5)
    assert game["Troll 1"].hit_points == hit_points


def test_a_drained_monsters_saves_follow_its_hit_dice(game):
    game.add("Big hd 4 ac 9 hp 20, Small hd 3 ac 9 hp 20")
    # Swords & Wizardry's fighters of levels 4 and 3.
    assert (game["Big"].statistics.saves, game["Small"].statistics.saves) == (
        (10, 11, 12, 13, 14),
        (12, 13, 14, 15, 16),
    )
    game.do(corrections.call_for_save, Peril.ENERGY_DRAIN, "Big")
    game.do(prompts.answer, game.fight.prompts[0].id, passed=False)
    assert game["Big"].statistics.saves == game["Small"].statistics.saves


def test_a_stench_ends_with_the_fight_and_a_spell_does_not(game):
    mira(game)
    game.add("troglodyte")
    cast(game, "Shield")
    game.do(_using.perform, _plans.Intent(game["Troglodyte 1"].id, _plans.Source.POWER, "Stench"), ["c1"], dice=(1,))
    assert len(game["Mira"].conditions) == 2
    game.do(awards.end_fight)
    assert [each.label for each in game["Mira"].conditions] == ["Shield"]


@pytest.mark.parametrize("seed", range(12))
def test_any_magic_on_anyone_is_applied_or_refused_and_the_fight_can_be_saved(game, seed):
    random, referee = Random(seed), Referee(Roller(seed))
    entries = [each for each in library() if each.effects]
    spells, monsters, things = (
        [each for each in entries if (each.kind if each.kind in ("spell", "monster") else "") == kind]
        for kind in ("spell", "monster", "")
    )
    mira(game, level=12)
    game.hero("Brom", as_="fighter", hp=60, strength=12, constitution=12)
    carried = tuple(Item(each.title, 3, each.id) for each in random.sample(things, 12))
    change(game, "Brom", lambda each: equipment.with_gear(each, items=carried))
    game.add("troll, 3 orcs, thing")
    fight, done = game.fight, 0
    for monster in random.sample(monsters, 5):
        fight = referee.play(fight, muster.add_monster, monster.id).fight
    for _ in range(60):
        scene = referee.scene(fight)
        user, spell = random.choice(fight.combatants), random.choice(spells)
        assert isinstance(spell, Spell)
        intents = [*_using.offers(scene, user), *dict(_using.running(scene, user))]
        intents.append(_plans.Intent(user.id, _plans.Source.SPELL, spell.id, random.choice(spell.effects).use))
        at = [each.id for each in random.sample(fight.combatants, random.choice((0, 1, 1, 2)))]
        actions = [(_using.perform, random.choice(intents), at)] * 4
        actions += [(attacks.attack, user.id), (prompts.answer_all,), (clock.pass_time, 2), (rounds.roll_initiative,)]
        try:
            fight, done = referee.play(fight, *random.choice(actions)).fight, done + 1
        except TablesideError:
            continue
    saved = Saved(replace(fight, party=Party()))
    assert done > 10 and FIGHT.loads(FIGHT.dumps(saved)) == saved
