"""Tables keyed by level or hit dice have a row for every creature, even one such as 1+1 that falls between two."""

from itertools import product

import pytest

from tableside.content import spans
from tableside.content.library import library
from tableside.rules.becmi.special_attacks import poison_dose, swoop_carries
from tableside.rules.calculator import calculator_named
from tableside.rules.odnd.experience import monster_xp
from tableside.rules.odnd.hit_dice import HitDice

CHARM_BROKEN_FROM = {1: 5, 2: 10, 5: 20, 8: 40, 11: 80}
XP_FROM = {1: 10, 2: 20, 3: 35, 4: 75, 5: 175, 6: 275, 7: 450, 8: 650}
XP_FROM |= {9: 900, 11: 1100, 13: 1350, 14: 1650, 17: 2000, 21: 2500}
XP_WITH_PLUS_ONE = {1: 15, 2: 25, 3: 50, 4: 125, 5: 225, 6: 350, 7: 525, 8: 750}


def band(figures, dice):
    """The figure for these hit dice, from a table keyed by the lowest hit dice of each row."""
    return figures[max(low for low in figures if low <= dice)]


@pytest.mark.parametrize(
    ("table_id", "column", "numbers"),
    [
        ("odnd/charm-monster-checks", "Hit dice", range(37)),
        ("odnd/charm-person-checks", "Intelligence", range(26)),
        ("odnd/holy-word-effects", "Level", range(13)),
        ("odnd/speak-with-dead-limits", "Cleric level", range(1, 37)),
        ("becmi/poison-by-level", "Level", range(37)),
        ("becmi/poison-by-level", "Hit dice", range(37)),
        ("basics/turn-undead", "Cleric level", range(1, 37)),
    ],
)
def test_each_whole_number_is_in_exactly_one_row(table_id, column, numbers):
    table = library().table(table_id)
    bands = [row.cells[table.column(column)].plain for row in table.rows]
    assert [number for number in numbers if sum(spans.covers(band, number) for band in bands) != 1] == []


def test_the_first_rows_are_open_as_printed():
    """Lines 1333 and 1723. "1 or less" would leave out 1+1 hit dice."""
    assert library().table("odnd/charm-monster-checks").keys()[0] == "Under 2"
    assert library().table("odnd/holy-word-effects").keys()[0] == "Under 5"


@pytest.mark.parametrize(
    ("hd", "chance", "ruled"),
    [("1-1", 5, False), ("1+1", 5, False), ("2", 10, False), ("4+1", 10, True), ("7+2", 20, True), ("10+1", 40, True)],
)
def test_charm_monster_says_when_its_row_is_our_ruling(hd, chance, ruled):
    """Lines 1333-1337."""
    answer = calculator_named("charm-monster").run({"hd": hd})
    assert (answer.value, any("ruling" in reason.text for reason in answer.working)) == (chance, ruled)


@pytest.mark.parametrize(("hd", "bonus"), [("1/2", 1), ("1-1", 1), ("1+1", 2), ("3+1", 2), ("9+2", 3), ("16+1", 6)])
def test_poison_counts_whole_hit_dice(hd, bonus):
    """BECMI, lines 199-205."""
    assert poison_dose(HitDice.parse(hd)).value.save_bonus == bonus


@pytest.mark.parametrize(("hd", "size"), [("2+2", None), ("3+1", "halfling"), ("5+3", "halfling"), ("11+1", "man")])
def test_a_swoop_counts_whole_hit_dice(hd, size):
    """BECMI, lines 247-250."""
    assert swoop_carries(hd).value == size


def test_any_hit_dice_have_a_chance_to_break_a_charm_and_are_worth_experience():
    """Lines 387-413 and 1333-1337. By our rulings, +5 steps up as +2 does, and only 1-1 is changed by its minus."""

    def worth(dice, plus):
        if plus == "+1" and dice in XP_WITH_PLUS_ONE:
            return XP_WITH_PLUS_ONE[dice]
        return 7.5 if (dice, plus) == (1, "-1") else band(XP_FROM, dice + (plus not in ("-1", "", "+1")))

    expected = {"1 hp": (5, 5), "1/2": (5, 5)}
    for dice, plus in product(range(1, 46), ("-1", "", "+1", "+2", "+3", "+5")):
        expected[f"{dice}{plus}"] = band(CHARM_BROKEN_FROM, dice), worth(dice, plus)
    charm = calculator_named("charm-monster")
    assert {hd: (charm.run({"hd": hd}).value, monster_xp(hd).value) for hd in expected} == expected
