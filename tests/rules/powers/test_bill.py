from dataclasses import replace

import pytest

from tableside.rules.in_force import DEFAULT_RULES
from tableside.rules.powers.bill import bill_for
from tableside.rules.powers.design_reading import read_design
from tableside.rules.powers.offers import Group, offers_in
from tableside.rules.powers.starting_points import example, examples
from tableside.rules.powers.stat_block import stat_block


def bill(text, body="humanoid", rules=DEFAULT_RULES):
    return bill_for(read_design(f'body = "{body}"\n{text}'), rules)


def attack(damage, *modifiers):
    return f"[[attacks]]\ndamage = [{damage}]\nwith = [{', '.join(modifiers)}]\n"


def prices(priced):
    """The real costs, after the body's."""
    return [line.real for line in priced.lines[1:]]


def test_the_free_start_costs_nothing():
    assert bill('weapons = ["fist", "bite"]\n[statistics]\nagility = 10').summary == "0 points"


def test_a_third_weapon_or_a_borrowed_one_is_unpriced():
    assert prices(bill('weapons = ["horn", "kick", "claw", "bite"]', "quadruped")) == [None, 0, 0, None]


def test_a_missing_price_is_never_a_zero():
    priced = bill('modifiers = ["spirit"]\npowers = ["does-not-bleed"]\n[statistics]\nagility = 12', "birdlike")
    assert priced.summary == "at least 10, with 3 lines unpriced"
    assert [figure.key for figure in priced.figures] == ["birdlike", "statistics-agility", "spirit"]


def test_an_unpriced_refund_is_not_passed_off_as_a_floor():
    priced = bill("[statistics]\nstrength = 7\nagility = 8")
    assert priced.summary == "at least −6 before refunds, with 1 line unpriced"


def test_the_referees_figure_fills_a_gap_and_the_designs_own_wins():
    rules = DEFAULT_RULES.with_figure("powers/increased-size", "cost", "7 1/2")
    large = 'modifiers = [{ kind = "increased-size", levels = 2 }]\n'
    assert prices(bill(large, rules=rules)) == [15]
    assert prices(bill(large + "[prices]\nincreased-size = 4", rules=rules)) == [8]
    assert prices(bill(large, rules=rules.with_figure("powers/increased-size", "cost", "ask Sam"))) == [None]


def test_an_advantage_without_a_value_leaves_its_line_unpriced():
    assert prices(bill(attack('{ kind = "fire", dice = 8 }', '"limited-uses"'))) == [None]
    assert prices(bill(attack('{ kind = "fire", dice = 8 }', '{ kind = "limited-uses", value = 1 }'))) == [20]


@pytest.mark.parametrize(
    ("control", "premium"), [("weighted", 6), ("even", 8), ("stress-save", 16), ("surroundings", 6)]
)
def test_the_shamar(control, premium):
    cluster = f'{{ kind = "chaos-cluster", control = "{control}" }}'
    priced = bill(
        "".join(attack(f'{{ kind = "{kind}", dice = 8 }}', cluster) for kind in ("fire", "cold", "lightning"))
    )
    assert [line.base for line in priced.lines[1:4]] == [40, 48, 64]
    assert prices(priced) == [0, 0, 64, premium]
    if control == "weighted":
        assert [each.chosen[11:16] for each in priced.attacks] == ["01–41", "42–75", "76–00"]


def test_combined_damage_discounts_all_but_the_cheapest():
    kinds = '{ kind = "lightning", dice = 4 }, { kind = "fire", dice = 2 }, { kind = "cold", dice = 3 }'
    assert prices(bill(attack(kinds))) == [10, 12, 16]  # 10, 18 / 1 1/2, 32 / 2
    assert prices(bill(attack('"fire", "acid"'))) == [None, None]


def test_push_earns_no_discount_for_the_attack_that_it_joins():
    assert prices(bill(attack('{ kind = "push", units = 2 }, { kind = "cold", dice = 5 }'))) == [30, 6]


def test_separate_attacks_are_added_before_advantages():
    launches = '{ kind = "separate-attacks", launches = 3 }'
    assert prices(bill(attack('{ kind = "fire", dice = 4 }', launches, '"soft-damage"'))) == [75]


def test_a_negative_area_figure_is_a_cost_advantage():
    area = '{ kind = "area-effect", shape = "radius-at-range", loses = "largest-die" }'
    priced = bill(attack('{ kind = "fire", dice = 6 }', area))
    assert prices(priced) == [40]  # 30 × 2 / 1 1/2
    assert stat_block(priced).strikes[0].reach == "radius at range, 3″ radius, ranged at −2 an inch"


def test_the_cheaper_of_chameleon_and_chromospeech_is_halved():
    assert prices(bill('powers = [{ kind = "chameleon", grade = "adapting" }, "chromospeech"]')) == [15, 5]
    assert prices(bill('powers = [{ kind = "chameleon", own-source = true }, "chromospeech"]')) == [10, 10]


def test_size_discounts_armour_and_hitpoints():
    text = """modifiers = [{ kind = "increased-size", levels = 2 }]
        powers = [{ kind = "added-armour", against = "drain", points = 4 }]
        added = { hitpoints = 5 }"""
    assert prices(bill(text)) == [10, None, 8]
    assert stat_block(bill(text)).facts["Armour"].endswith("drain 4")


def test_own_powers_advantages_and_disadvantages():
    silver = '{ kind = "own-advantage", name = "Not silver", cost = "1/2" }'
    text = f'powers = [{{ kind = "own-power", cost = 30, with = [{silver}] }}, "own-disadvantage"]'
    priced = bill(f"budget = 12\n{text}")
    assert (prices(priced), priced.budget_summary) == ([20, -5], "3 over the budget of 12")


def test_a_structural_body_pays_for_no_body_and_has_no_hit_table():
    priced = bill('modifiers = [{ kind = "structural-body", weak-spot = true }]', "arthropod")
    assert [line.real for line in priced.lines] == [0, None, -20]
    assert stat_block(priced).hit_table is None


def test_a_weapons_figures_follow_size_strength_and_enhancement():
    text = """modifiers = [{ kind = "increased-size", levels = 3 }]
        statistics = { strength = 16 }
        weapons = [{ kind = "bite", with = [{ kind = "enhanced-natural-weapon", length = 4, speed = 1 }] }]"""
    strike = stat_block(bill(text)).strikes[0]
    assert (strike.harms[0].dice, strike.summary) == ("4d6+1", "Delay −1, length 10")
    assert prices(bill(text))[-1] == 3


def weapon(part):
    return f'weapons = [{{ kind = "bite", with = [{part}] }}]'


def sized(kind, levels):
    return f'weapons = ["bite"]\nmodifiers = [{{ kind = "{kind}-size", levels = {levels} }}]'


@pytest.mark.parametrize(
    ("breach", "broken", "allowed"),
    [
        ("weapon-size", sized("increased", 7), sized("increased", 6)),
        ("weapon-size", sized("decreased", 5), sized("decreased", 4)),
        ("size-both-ways", 'modifiers = ["increased-size", "decreased-size"]', ""),
        ("hand-to-hand-no-range", attack('"fire"', '"no-range"', '"hand-to-hand"'), attack('"fire"', '"no-range"')),
        (
            "no-range",
            attack('"fire"', '"no-range"', '"area-effect"'),
            attack('"fire"', '"no-range"', '{ kind = "area-effect", shape = "one-hex" }'),
        ),
        ("immunity-final-strike", attack('"fire"', '"immunity"', '"final-strike"'), attack('"fire"', '"immunity"')),
        ("ingestion-only", attack('"fire"', '"ingestion"', '"trigger"'), attack('"fire"', '"ingestion"')),
        (
            "one-hex-doubling",
            attack('"fire"', '{ kind = "area-effect", shape = "one-hex", doublings = 1 }'),
            attack('"fire"', '{ kind = "area-effect", doublings = 1 }'),
        ),
        ("push-alone", attack('"push"'), attack('"push", "fire"')),
        ("push-units", attack('"fire", { kind = "push", units = 4 }'), attack('"fire", { kind = "push", units = 3 }')),
        ("builds-rate", attack('"fire"', '{ kind = "builds", rate = 2 }'), attack('"fire"', '"builds"')),
        ("aura-twice", attack('"fire"', '"aura"', '"aura"'), attack('"fire"', '"persistent"', '"persistent"')),
        (
            "duration-ending",
            attack('{ kind = "fear", value = "5/4" }'),
            attack('{ kind = "fear", value = "5/4", ended-by = "dawn" }'),
        ),
        (
            "critical-digits",
            weapon('{ kind = "enhanced-critical", digits = 5 }'),
            weapon('{ kind = "enhanced-critical", digits = 4 }'),
        ),
        (
            "unconsciousness-digits",
            weapon('{ kind = "unconsciousness-attack", digits = 9 }'),
            weapon('{ kind = "unconsciousness-attack", digits = 8 }'),
        ),
        (
            "weapon-speed",
            weapon('{ kind = "enhanced-natural-weapon", speed = 2 }'),
            weapon('{ kind = "enhanced-natural-weapon", speed = 1 }'),
        ),
        ("switchable-spirit", 'modifiers = [{ kind = "spirit", switchable = true }]', 'modifiers = ["spirit"]'),
        (
            "non-corporeal-hitpoints",
            'modifiers = ["non-corporeal"]\nadded = { hitpoints = 1 }',
            'modifiers = ["non-corporeal"]\nadded = { stamina = 1 }',
        ),
        (
            "alternate-form-cost",
            'powers = ["does-not-bleed", { kind = "alternate-form", points = 13 }]',
            'powers = ["does-not-bleed", { kind = "alternate-form", points = 11 }]',
        ),
    ],
)
def test_a_rule_is_enforced_and_can_be_overruled(breach, broken, allowed):
    priced = bill(broken)
    assert [each.id for each in priced.breaches] == [breach]
    assert bill(allowed).broken == ()
    overruled = bill_for(replace(priced.design, overrule=frozenset({breach})))
    assert (overruled.breaches, overruled.overruled) == ([], priced.breaches)
    assert stat_block(overruled) == stat_block(priced)


def test_everything_in_the_text_is_on_offer():
    counts = {group: len(offers_in(group)) for group in Group}
    assert (counts[Group.MODIFIER], counts[Group.WEAPON]) == (9, 10)
    assert counts[Group.DAMAGE] == 1 + 24 + 1  # fire, the headed kinds, and entanglement
    assert counts[Group.ARCANE_MODIFIER] == 23 + 2  # and the two that dispersing and engulfing allow
    # Twelve stand alone, beside two of the referee's own. The other four are attacks or go on a weapon.
    assert (counts[Group.POWER], counts[Group.EFFECT]) == (12 + 2, 4)


def test_the_examples_are_lawful_and_varied():
    bills = [bill_for(example(name)) for name in examples()]
    assert len({each.design.body for each in bills}) == len(bills) >= 6
    assert sum(not each.unpriced for each in bills) >= 3
    assert not any(each.broken for each in bills)


def test_vaporization_adds_up_as_petrifaction_does():
    """Lines 970 and 1004: +1/2, and +1/4 for each of two steps. 4 dice at 5 come to 20 × 2."""
    vapour = attack('{ kind = "vaporization", dice = 4, cumulative = "ten minutes" }')
    assert prices(bill(vapour + "[prices]\nvaporization = 5")) == [40]


def test_hellfire_buys_longer_pain_as_a_pain_attack_does():
    """Lines 886 and 954: a cost advantage, whose table is lost, and past +1 it needs a way to end it."""

    def hellfire(options):
        return bill(attack(f'{{ kind = "hellfire", dice = 3, {options} }}') + "[prices]\nhellfire = 10")

    assert prices(hellfire('pain-lasts = "1 hour"')) == [None]
    longer = hellfire('pain-lasts = "1 hour", value = "1/2"')
    assert prices(longer) == [20]
    notes = longer.attacks[0].attack.parts[0].quote.notes
    assert [note for note in notes if "pain" in note] == ["Also: 1/2 of the total is a pain attack for 1 hour"]
    assert [breach.id for breach in hellfire("value = 2").breaches] == ["duration-ending"]
