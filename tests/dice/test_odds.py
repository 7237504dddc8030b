"""Odds, bounds and outcomes against brute force."""

import gc
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tableside
from tableside.dice import DiceError, Roller, TooCostly, parse, scripted
from tableside.dice.mean import quick_mean
from tableside.dice.odds import odds
from tableside.dice.outcomes import outcomes


class Unscripted(Exception):
    pass


class Replay(Roller):
    def __init__(self, faces):
        self.faces = iter(faces)

    def _face(self, low, high):
        face = next(self.faces, None)
        if face is None:
            raise Unscripted(range(low, high + 1))
        return face


def every_roll(text, most_throws=99):
    """Rolls the expression in every way that its dice can fall."""
    chances = Counter()
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            chances[Replay(faces).roll(text).total] += chance
        except Unscripted as wanted:
            (die,) = wanted.args
            if len(faces) < most_throws:
                pending += [((*faces, face), chance / len(die)) for face in die]
    return dict(chances)


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("3d6", [6] * 3, lambda *faces: sum(faces)),
        ("4d6dl1", [6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("3d8dl1dh1", [8] * 3, lambda *faces: sorted(faces)[1]),
        ("1d6*1d4-1d8/3", [6, 4, 8], lambda a, b, c: a * b - c // 3),
        ("(1d6-4)/2", [6], lambda a: (a - 4) // 2),
        ("1d6ro<3", [6, 6], lambda a, b: b if a < 3 else a),
        ("2d6r<3", [4, 4], lambda a, b: a + b + 4),
        ("2d8min3max6", [8, 8], lambda *faces: sum(min(max(face, 3), 6) for face in faces)),
        ("3d6cs>4cf1", [6] * 3, lambda *faces: sum(face > 4 for face in faces) - faces.count(1)),
        ("d66", [6, 6], lambda a, b: 10 * a + b),
        ("2dF", [3, 3], lambda a, b: a + b - 4),
        ("2d6>1d12", [6, 6, 12], lambda a, b, c: int(a + b > c)),
        ("0d6+1", [], lambda: 1),
    ],
)
def test_against_an_independent_enumeration(text, dice, total):
    counts = Counter(total(*faces) for faces in product(*(range(1, sides + 1) for sides in dice)))
    assert odds(text).chances == {value: Fraction(count, counts.total()) for value, count in counts.items()}


TERMS = st.tuples(
    st.sampled_from(["2d3", "2d4", "2dF", "3d2"]),
    st.sampled_from(["", "", "ro1", "ro>1"]),
    st.sampled_from(["", "", "min2", "max2", "max0"]),
    st.sampled_from(["", "kh1", "kl1", "dl1", "dh1"]),
    st.sampled_from(["", "", "cs>=2", "cf2", "cs2cf1"]),
).map("".join)
FORMS = st.sampled_from(["{}", "-{}", "{}×1d3", "1d4-{}", "({}-3)/1d2", "({})>=2", "({})=2", "({}×2)≠3"])


@settings(derandomize=True, max_examples=120, deadline=None)
@given(FORMS, TERMS)
def test_odds_agree_with_every_possible_roll(form, term):
    text = form.format(term)
    expected = every_roll(text)
    mean = sum(total * chance for total, chance in expected.items())
    found = odds(text)
    assert (found.chances, found.mean, found.exact) == (expected, mean, True)
    assert (found.minimum, found.maximum) == (min(expected), max(expected))
    assert outcomes(text) == sorted(expected)
    # Keeping, dividing and comparing need the whole distribution.
    assert quick_mean(text) == (None if re.search(r"[kd][hl]|[/≠]|\)>?=", text) else mean)


@pytest.mark.parametrize("text", ["1d6!", "2d4!+1", "1d6!>4", "1d4!1", "2d4!kh2", "2d4!dl1", "2d4!1kl1", "2d4!cs>2"])
def test_exploding_dice_agree_with_every_short_roll(text):
    expected = every_roll(text, most_throws=8)
    unexplored = 1 - sum(expected.values())
    found = odds(text)
    assert unexplored < Fraction(1, 1000)
    assert (found.exact, found.minimum, sum(found.chances.values())) == (False, min(expected), 1)
    assert sum(abs(chance - expected.get(total, 0)) for total, chance in found.chances.items()) < unexplored + 1e-5


def test_an_exploding_die_has_an_exact_mean():
    # m = 7/2 + m/6
    assert (odds("1d6!").mean, odds("1d6!").mean_is_exact) == (Fraction(21, 5), True)
    assert not odds("2d6!kh2").mean_is_exact


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("-1d6!", None, -1), ("4d6!kh3", 3, 18), ("2d6!dl1", 1, None), ("1d6!×0", 0, 0), ("10/1d6!", 0, 10)],
)
def test_bounds_of_exploding_dice(text, low, high):
    assert (parse(text).minimum, parse(text).maximum) == (low, high)


def test_cumulative_chances():
    found = odds("2d6")
    assert (found.at_least(8), found.at_most(5)) == (Fraction(15, 36), Fraction(10, 36))
    assert (found.between(6, 8), found.between(None, None)) == (Fraction(16, 36), 1)
    assert found.between(9, 3) == found.at_least(13) == found.at_most(1) == 0


@pytest.mark.parametrize(
    ("text", "dice", "kept"),
    [
        ("100d100", 100, 100),
        ("1000d6", 1000, 1000),
        ("1d1000000", 1, 1),
        ("2d1000kh1", 2, 1),
        ("500d20kh250", 500, 250),
        ("1d100!>1", 1, 1),
        ("9d9!>1k1", 9, 1),
    ],
)
def test_costly_odds_are_refused_but_the_dice_still_roll(text, dice, kept):
    with pytest.raises(TooCostly, match="can still be rolled"):
        odds(text)
    assert scripted(*[1] * dice).roll(text).total == kept


def test_a_mean_needs_no_distribution():
    assert quick_mean("100d100+1d6×10") == 5085


def test_outcomes_skip_the_totals_that_cannot_come_up():
    assert outcomes("1d6×10") == [10, 20, 30, 40, 50, 60]
    assert outcomes("d66") == [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    assert outcomes("2d3r2") == [2, 4, 6]
    assert outcomes("100d100") == list(range(100, 10001))


@pytest.mark.parametrize("text", ["1d6!", "1d1000000", "1d5000×1d5000"])
def test_too_many_outcomes_are_refused(text):
    with pytest.raises(DiceError, match="totals"):
        outcomes(text)


def test_icepool_is_not_imported_until_odds_are_asked_for():
    script = "import sys, tableside.dice.odds as o; print('icepool' in sys.modules, o.odds('d6').mean)"
    root = Path(tableside.__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True, check=True)
    assert done.stdout == "False 7/2\n"


def test_the_working_for_kept_dice_is_not_held_for_ever():
    odds("4d6kh3")
    gc.collect()
    before = sys.getallocatedblocks()
    for sides in range(41, 45):
        odds(f"6d{sides}kh4")
    odds("300d8kl1")
    gc.collect()
    # Each answer has under 200 totals. The working behind them is tens of thousands of objects.
    assert sys.getallocatedblocks() - before < 5_000


def test_cutting_off_explosions_makes_no_impossible_total():
    totals = sorted(odds("1d6!").totals)
    assert totals == [total for total in range(1, max(*totals, 12) + 1) if total % 6]
    # Every die ends on a face under 6, so there are always four successes, and the divisor is never zero.
    assert odds("8/(4d6!cs<6)").chances == {2: 1}
