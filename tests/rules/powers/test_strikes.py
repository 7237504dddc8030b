"""A designed monster's attacks. Line numbers are those of Realm of the Powers."""

import pytest

from tableside.dice import scripted
from tableside.rules.powers._strikes import roll_strike
from tableside.rules.powers.bill import bill_for
from tableside.rules.powers.design_reading import read_design
from tableside.rules.powers.stat_block import stat_block

BITE = 'weapons = ["bite"]'
ENGULFING_BITE = 'weapons = [{ kind = "bite", with = [{ kind = "engulfing", digits = 3 }] }]'
FIRE_AND_COLD = 'attacks = [{ damage = [{ kind = "fire", dice = 2 }, { kind = "cold", dice = 1 }] }]'


def roll(design, *faces):
    """Roll the design's only attack, which must use every face."""
    (strike,) = stat_block(bill_for(read_design(f'body = "humanoid"\n{design}'))).strikes
    dice = scripted(*faces)
    rolled = roll_strike(strike, dice=dice)
    assert not dice.remaining
    return rolled


def damage(rolled):
    return [(kind, each.total) for kind, each in rolled.value.damage]


@pytest.mark.parametrize(("strength", "faces", "points"), [(14, (2, 5), 8), (16, (2, 5), 10), (17, (2, 5, 6), 13)])
def test_a_bite_does_its_tables_damage_and_a_point_for_each_of_strength_over_14(strength, faces, points):
    """Lines 626, 629 and 635: 2d6+1 at size 0, and +4 becomes another die."""
    rolled = roll(f"{BITE}\n[statistics]\nstrength = {strength}", 42, *faces)
    assert (rolled.value.to_hit.total, damage(rolled)) == (42, [("point or edge", points)])


@pytest.mark.parametrize(
    ("to_hit", "effects"),
    [
        (8, ()),
        (91, ()),
        (9, ("CET, if it hits",)),
        (99, ("CET, if it hits",)),
        (10, ("Critical (hit or miss)",)),
        (100, ("Critical (hit or miss)",)),
    ],
)
def test_a_natural_weapon_is_a_cet_on_a_last_digit_of_9_and_a_critical_on_0(to_hit, effects):
    """Line 1213."""
    assert roll(BITE, to_hit, 1, 1).value.effects == effects


def test_three_bought_digits_engulf_on_6_7_and_8():
    """Line 1213."""
    assert [face for face in range(41, 51) if "Engulfs" in roll(ENGULFING_BITE, face, 1, 1).value.effects] == [
        46,
        47,
        48,
    ]


@pytest.mark.parametrize("to_hit", [29, 30])
def test_an_arcane_attack_rolls_each_type_of_damage_and_sets_nothing_off(to_hit):
    """Line 1213."""
    rolled = roll(FIRE_AND_COLD, to_hit, 3, 4, 6)
    assert (damage(rolled), rolled.value.effects) == ([("fire", 7), ("cold", 6)], ())
    assert [str(reason) for reason in rolled.reasons] == [f"Rolls {to_hit} to hit, for 7 fire and 6 cold"]


def test_an_attack_with_no_dice_of_damage_only_rolls_to_hit():
    """Line 980: a push only moves its victim."""
    rolled = roll('attacks = [{ damage = ["push"] }]', 42)
    assert (damage(rolled), [str(reason) for reason in rolled.reasons]) == ([], ["Rolls 42 to hit"])


def test_each_reason_names_its_rule():
    assert [(str(reason), reason.entry) for reason in roll(ENGULFING_BITE, 57, 2, 5).reasons] == [
        ("Rolls 57 to hit, for 8 point or edge", "powers/natural-weapons"),
        ("Engulfs", "powers/enhanced-attack-type"),
    ]
