import re
from fractions import Fraction
from pathlib import Path

import pytest

from tableside.campaign.rolls import FAVOURITES, Favourite, logged
from tableside.dice import TooCostly, scripted
from tableside.errors import TablesideError
from tableside.ui.actions.saved import undo
from tableside.ui.offers import Offers
from tableside.ui.session import Session
from tableside.ui.state.dice import DiceState


def tray(*faces, **fields):
    state = DiceState(Session(dice=scripted(*faces)))
    state.param.update(**fields)
    return state


def test_tapped_dice_roll_into_the_log_with_their_modifier_and_label():
    state = tray(5, 3, 8, label="Sword")
    for sides in (6, 8, 6):
        state.add_die(sides)
    state.adjust(-1)
    state.roll()
    (line,) = logged(state.session.store)
    assert (line.title, line.thrown[0].notation, line.result) == ("Sword", "2d6+1d8-1", "15")


def test_a_repeat_shows_each_throw():
    state = tray(1, 2, 6, dice="d6", times="3")
    state.roll()
    assert state.last.result == "9 in all: 1, 2, 6"


def test_each_tap_and_an_emptying_can_be_taken_back():
    state = tray()
    state.add_die(6)
    state.add_die(6)
    state.adjust(1)
    state.clear()
    state.undo()
    assert state.built == Favourite("2d6+1")
    state.undo()
    state.undo()
    assert state.built == Favourite("1d6")


def test_back_takes_off_the_die_and_leaves_what_was_typed_after_it():
    state = tray()
    state.add_die(6)
    state.add_die(8)
    state.param.update(label="Volley", times="3", modifier="2")
    state.undo()
    assert state.built == Favourite("1d6+2", "Volley", 3)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "nothing to roll"),
        ({"dice": "2d"}, "▸"),
        ({"dice": "d6", "times": "101"}, "from 1 to 100"),
        ({"dice": "d6", "modifier": "1.5"}, "whole number"),
    ],
)
def test_a_faulty_roll_is_refused_and_logs_nothing(fields, message):
    state = tray(**fields)
    with pytest.raises(TablesideError, match=message):
        state.roll()
    assert not logged(state.session.store)


def test_odds_follow_the_modifier():
    state = tray(dice="2d6", modifier="1")
    chart = state.chart()
    assert state.total_on(chart) == 8
    # 9 or more with +1 is 8 or more on the dice: 5 + 4 + 3 + 2 + 1 ways.
    assert chart.bar(9, 9)[2:] == (Fraction(5, 36), Fraction(15, 36), Fraction(26, 36))


def test_a_test_is_charted_at_its_target_and_steps_skip_impossible_totals():
    state = tray(dice="1d6x10>=50")
    assert state.total_on(state.chart()) == 50
    steps = []
    for by in (1, 1, -1):
        state.step_target(by)
        steps.append(state.target)
    assert steps == [60, 60, 50]


def test_costly_odds_are_refused_and_the_dice_still_roll():
    state = tray(*[7] * 100, dice="100d100")
    with pytest.raises(TooCostly):
        state.chart()
    state.roll()
    assert state.last.result == "700"


def test_favourites_are_saved_replaced_by_label_loaded_and_removed():
    state = tray(dice="3d6", label="Abilities", times="6")
    state.save()
    state.save()
    state.dice = "4d6kh3"
    state.save()
    saved = Favourite("4d6kh3", "Abilities", 6)
    assert state.favourites == (saved,)
    state.clear()
    state.load(saved)
    assert state.built == saved
    with state.session.store._all_or_nothing() as was:
        state.remove(saved)
    state.session.kept(Offers).settle(state.session.store, was)
    assert state.favourites == ()
    undo(state.session, {"change": re.search(r'data-change="(\d+)"', state.session.effects[-1]["html"])[1]})
    assert state.favourites == (saved,)


def test_version_1_of_the_favourites_still_loads():
    text = (Path(__file__).parents[2] / "campaign/formats/favourites-1.json").read_text()
    assert FAVOURITES.loads(text) == (Favourite("1d8+1", "Sword"), Favourite("3d6", "Abilities", 6))
