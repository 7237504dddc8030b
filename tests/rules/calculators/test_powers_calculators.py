"""Realm of the Powers. Each worked figure of the text is listed with its line."""

from fractions import Fraction

import pytest

from tableside.rules.calculator import calculator_named, calculators
from tableside.rules.in_force import DEFAULT_RULES, RuleError
from tableside.rules.inputs import Choice, Flag, Number
from tests.rules.calculators.counting import counted_chance


def ask(call, rules=DEFAULT_RULES):
    name, *pairs = call.split()
    return calculator_named(name).run(dict(pair.split("=") for pair in pairs), rules)


@pytest.mark.parametrize(
    ("line", "call", "value"),
    [
        (117, "compressible-cost levels=1", 8),
        (779, "compressible-cost levels=5", 40),
        (932, "drain-statistic-cost statistic=strength amount=2d6", 12),
        (934, "drain-statistic-cost statistic=speed amount=1", 10),
        (934, "drain-statistic-cost statistic=speed amount=d3", 15),
        (934, "drain-statistic-cost statistic=speed amount=d6", 20),
        (950, "healing-cost statistic=stamina amount=d6", 5),
        (950, "healing-cost statistic=hitpoints amount=d6", 15),
        (950, "healing-cost statistic=strength amount=d6", 10),
        (950, "healing-cost statistic=health amount=1", 20),
        (950, "healing-cost statistic=health amount=1 destroyed=yes", 50),
        (950, "power-cost base=20 power=3/2 cost=0", 50),
        (1079, "arcane-attack-cost kind=fire dice=8", 40),
        (1079, "arcane-attack-cost kind=cold dice=8", 48),
        (1079, "arcane-attack-cost kind=lightning dice=8", 64),
        (1079, "chaos-cluster costs=40,48,64 control=weighted", 6),
        (1079, "chaos-cluster costs=40,48,64 control=even", 8),
        (1079, "chaos-cluster costs=40,48,64 control=stress-save", 16),
        (1133, "slow-damage damage=31 armour=12 duration=12", 19),
        (1213, "engulfing-cost digits=1", 30),
        (1213, "engulfing-cost digits=3", 40),
    ],
)
def test_worked_figures(line, call, value):
    assert ask(call).value == value


def test_worked_figures_that_are_words():
    assert ask("size-and-density size=6").text.startswith("20 to 28 ft")  # 775
    assert "1/32" in dict(ask("compressible-cost levels=5").facts)["Effect"]  # 779
    assert dict(ask("absorb-magic mana=3").facts)["Restores"].startswith("1 hitpoint")  # 860
    assert "50 DP" in dict(ask("drain-statistic-cost statistic=health destroys=yes").facts)["Effect"]  # 932
    slows = [ask(f"slow-paralysis-cost steps={steps}") for steps in (1, 2, 3)]  # 992
    assert [(each.value, each.working[0].text.split()[-1]) for each in slows] == [(5, "1"), (10, "1d3"), (15, "1d3+1")]
    assert dict(ask("chaos-cluster costs=40,48,64").facts)["On d100"] == "01–41, 42–75, 76–00"  # 1079
    assert "ending in 6, 7, 8" in dict(ask("engulfing-cost digits=3").facts)["Effect"]  # 1213


def test_the_gnome_example_contradicts_its_own_rule_and_the_rule_wins():
    """Line 1229 prints +3/2 for a gnome engulfing a man. Its rule gives +1, and +3/2 only at size −2."""
    assert ask("engulf-size size=-1 victim-size=0").value == 1
    assert ask("engulf-size size=-2 victim-size=0").value == Fraction(3, 2)


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("power-cost base=20 cost=5/2", 6),
        ("power-cost base=5 cost=1", 3),
        ("body-figures body=humanoid agility=15", 5),
        ("skating agility=15 wind=light torn-webs=1", 3),  # 12 1/3 / 4
        ("hit-location body=humanoid roll=17 damage=6", 12),
        ("hit-location body=quadruped roll=10 damage=5", 7),
        ("natural-weapon weapon=bite size=3", "3d6+3"),
        ("natural-weapon weapon=long-tentacle size=0", "3d6+2"),
        ("natural-weapon weapon=long-tentacle size=0 edged=yes", "2d6+3"),
        ("natural-weapon weapon=fist strength=18", "4d6"),
        ("size-and-density size=-2 density=1", Fraction(1, 2)),
        ("non-corporeal-recovery health=10 days=2", 6),
        ("dispersed-form-cost keeps-powers=yes doublings=2 focus=yes", 27),
        ("magic-absorption-cost radius=5 fading=hour save-points=2 from-items=yes", 116),
        ("magic-absorption-cost use=any-ability", 120),
        ("damage-absorption-cost", 20),
        ("damage-absorption-cost narrow=yes", 11),
        ("damage-absorption-cost types=3 limit-points=2", 42),
        ("alternate-form-cost points=70 change=irreversible", 4),
        ("darkness-cost sense=visual infrared=yes", 13),
        ("darkness-cost sense=audio radius=6 rounds=2 fields=1 moves=yes", 48),
        ("drain-statistic-cost amount=2d6 destroys=yes feeds=yes", 32),
        ("poison-cost dice=4 faster=2 save=none", 30),
        ("entanglement-cost dice=3 defence=2", 21),
        ("arcane-attack-cost kind=lightning dice=2 plus=1", 18),
        ("arcane-attack-cost kind=acid", None),
        ("damage-reduction-cost", None),
        ("area-effect points=40 shape=radius-at-range", 4),
        ("area-effect points=42 shape=cone-30 doublings=1", 16),
        ("battery base=40 size=3", 20),
        ("battery base=40 size=1 recharge=1minute full-power=yes", 27),
        ("combined-damage costs=24,15,40", 51),
        ("absorb-magic mana=6 times=2", 12),
        ("absorb-damage damage=24", 4),
        ("battery-absorb incoming=6 held=20 capacity=24", 4),
        ("reduced-damage damage=21 armour=4 divisor=4", 4),
        ("reduced-damage damage=999 divisor=10", 0),
        ("essence now=2 most=4 days=3", 4),
        ("special-effect effect=critical bought=9", 5),
        ("special-effect effect=unconsciousness bought=3", 3),
        ("break-free victim=13 victim-size=1", "4d6"),
        ("entangled made-by=30", "partly"),
        ("entangled made-by=31", "free"),
        ("entangled made-by=-1", "caught"),
        ("arcane-contest total=10 statistic=10", None),
        ("arcane-contest kind=petrifaction total=25 statistic=14", -11),
        ("amnesia-effect total=10 intelligence=10", 0),
        ("amnesia-effect total=30 intelligence=10", 3),
        ("arcane-save kind=sleep damage=14 excited=yes", 16),
        ("arcane-save kind=rot damage=7 harder=2", -13),
        ("arcane-save kind=soft-damage damage=14 stamina=9", -5),
        ("dulled-save total=21 recovered=4", -17),
        ("acid-burn dice=4 rounds=6 wiped=1 washed=1", "1d6+2"),
        ("brittle-metal dice=6", None),
        ("brittle-metal dice=12", "2d6+1"),
        ("hellfire-burst permanent=2 recharging=3 charged=4", 23),
        ("arcane-defence kind=lightning damage=28 armour=4 worn=metal", 28),
        ("arcane-defence kind=sunfire damage=28 armour=8", 24),
        ("push-distance units=5 mass=1 saved=yes", 2),
        ("slowed-speed total=9 speed=-3", -12),
    ],
)
def test_rules(call, value):
    assert ask(call).value == value


def test_the_edges_of_fear_and_pain():
    results = [dict(ask(f"arcane-contest kind={kind} failed-by=30").facts)["Result"] for kind in ("fear", "pain")]
    assert results == ["Flees or cowers", "Writhes on the spot"]


def test_checks_give_exact_chances():
    assert ask("hit-location body=quadruped roll=20 damage=6").rolls[0].chance == Fraction(29, 100)
    assert ask("hit-location body=humanoid roll=17 damage=5").rolls[0].chance == Fraction(35, 100)
    assert [roll.chance for roll in ask("break-free victim=4 attacker=4").rolls] == [Fraction(15, 36), Fraction(9, 36)]


def test_the_referees_figure_prices_what_the_text_does_not():
    rules = DEFAULT_RULES.with_figure("powers/added-armour", "edge", "2")
    assert ask("damage-reduction-cost against=edge divisor=4 silver=yes size=2", rules).value == 15


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("natural-weapon size=7", "from -4 to 6"),
        ("natural-weapon edged=yes", "Only a tentacle"),
        ("area-effect shape=one-hex doublings=1", "cannot be doubled"),
        ("chaos-cluster costs=40", "from 2 to 20"),
        ("chaos-cluster control=surroundings premium=1", "1/10 to 1/2"),
        ("power-cost cost=-1", "from 0 to 99"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(RuleError, match=words):
        ask(call)


@pytest.mark.parametrize("name", [name for name, each in calculators().items() if each.entry.pack == "powers"])
def test_each_end_of_each_field_gives_an_answer_or_a_refusal(name):
    answered = 0
    for parameter in calculator_named(name).parameters:
        match field := parameter.field:
            case Choice():
                values = list(field.labels())
            case Flag():
                values = [True]
            case Number():
                values = [field.low, field.high]
            case _:
                values = ["0", "1", "0, 0"]
        for value in values:
            try:
                answer = calculator_named(name).run({parameter.key: value})
            except RuleError:
                continue
            assert answer.text and answer.working
            assert [roll.chance for roll in answer.rolls] == [counted_chance(roll.dice) for roll in answer.rolls]
            answered += 1
    assert answered


@pytest.mark.parametrize("call", ["battery-absorb held=25 capacity=24", "essence now=25 most=24"])
def test_a_reserve_cannot_be_over_full(call):
    with pytest.raises(RuleError, match="from 0 to 24"):
        ask(call)


def test_options_that_change_what_follows():
    assert "17 hitpoints" in dict(ask("engulfing-cost constitution=17").facts)["Effect"]  # 1231
    assert dict(ask("slowed-speed total=13 recovery=hour").facts)["Paralysed for"] == "2 hours"  # 992
    assert ask("battery base=40 size=3 absorbs=as-well").value == 16  # 1044: 40 / (1 + 1 + 1/2)
    assert dict(ask("size-and-density size=-2").facts)["Or knocked back"] == "2″ further"  # 783
