"""Labels, chances, chat commands, rounding, groups, rolled numbers and compounding."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, floor

import pytest

from tableside.dice import DiceError, TooCostly, parse, scripted
from tableside.dice.expression import _parse_notation
from tableside.dice.mean import quick_mean
from tableside.dice.odds import odds
from tableside.dice.outcomes import outcomes
from tableside.rules.party.typed_dice import TypedDice

WORDED = {
    "1d6 x 1,000 gp": "1d6×1000 # gp",
    "3d6x10gp": "3d6×10 # gp",
    "1d4×10' deep": "1d4×10 # feet deep",
    "1d6+1 days": "1d6+1 # days",
    "(1d4) dragons": "(1d4) # dragons",
    "2-8 goblins": "2d4 # goblins",
    "4d6 kh3 Strength": "4d6kh3 # Strength",
    "2d6 rats # cellar": "2d6 # rats, cellar",
    "2 in 6": "1d6<=2",
    "1–2 in 6 chance of rain": "1d6<=2 # chance of rain",
    "/roll 2d6 # a": "2d6 # a",
    "!r d20": "1d20",
    "[[2-12]] rats": "2d6 # rats",
    "[[/r 1d6 # fire]]": "1d6 # fire",
    "[[1d4]]d6": "(1d4)d6",
}
LABELS = ["xorn", "XP", "rocs", "rods", "krakens", "rounds", "minutes", "drow", "kämpfer", "half-orcs", "keep watch"]


@pytest.mark.parametrize(("typed", "reading"), [*WORDED.items(), *((f"2d4 {x}", f"2d4 # {x}") for x in LABELS)])
def test_words_are_read_by_parse_and_are_not_notation(typed, reading):
    assert (str(parse(typed)), parse(typed).source) == (reading, typed)
    assert parse(reading) == parse(typed)
    with pytest.raises(DiceError):
        _parse_notation(typed)


@pytest.mark.parametrize(
    ("typed", "reading"),
    {"2-12 + 2": "2d6+2", "1-6-1": "1d6-1", "1-6+1-4": "1d6+1d4", "1-6×10+5": "1d6×10+5", "12-2+1": "12-2+1"}.items(),
)
def test_a_range_takes_a_modifier(typed, reading):
    assert str(parse(typed)) == reading


@pytest.mark.parametrize(
    "text",
    [
        *["2d6 plus 3", "2d6 + fire", "4d6 drop lowest", "4d6 keep 3", "4d6 keep three", "4d6 keep high", "2d6kx"],
        *["1d6 rats + 2", "1d6 rats and 1d4 bats", "1d6/2 round up", "1d20+5 adv", "1d20+5 kh", "1d6 gp × level"],
        *["1d6 - fire", "1d6 hundred gp", "1d6!p", "2d6 dF", "10 foot pole", "7-in-6", "0-in-0", "2-in-6+1", "/r"],
        *["ceil(1d6/2×3)", "ceil(9-1d6/2)", "round(1d6/2+1d6/2)", "{2d20}kh1", "{1d6,100}kh1", "{1d6, 1d8}kh3"],
        *["(1d4-2)d6", "(1d6!)d6", "(1d1000)d6+1d6", "1-6+1000d6", "1d1!!", "{" * 21 + "1" + "}" * 21],
    ],
)
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(DiceError) as raised:
        parse(text)
    assert raised.value.text == text


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("ceil((1d8-4)/3)", [8], lambda a: ceil(Fraction(a - 4, 3))),
        ("round((1d12-6)/1d4+1)", [12, 4], lambda a, b: floor(Fraction(a - 6, b) + Fraction(3, 2))),
        ("ceil(floor(1d20/3)/2)/2", [20], lambda a: ceil(a // 3 / 2) // 2),
        ("{1d6, 1d8+1}kl1", [6, 8], lambda a, b: min(a, b + 1)),
        ("{1d4, 1d4, 1d6×2, 3}dl1dh1", [4, 4, 6], lambda a, b, c: sum(sorted([a, b, 2 * c, 3])[1:3])),
        ("12/{1d4-3, 2}kh1", [4], lambda a: 12 // max(a - 3, 2)),
        ("({1d4-3, 0}kh1)d4", [4, 4], lambda a, b: b * (a == 4)),
        ("{1d4, -1d6}", [4, 6], lambda a, b: a - b),
        ("(1d4-1)d4", [4, 4, 4, 4], lambda number, *faces: sum(faces[: number - 1])),
        ("(1d3)d4kh2", [3, 4, 4, 4], lambda number, *faces: sum(sorted(faces[:number])[-2:])),
    ],
)
def test_odds_bounds_and_rolls_agree_with_an_enumeration(text, dice, total):
    counts = Counter()
    for faces in product(*(range(1, sides + 1) for sides in dice)):
        counts[total(*faces)] += 1
        assert scripted(*faces).roll(text).total == total(*faces)
    assert odds(text).chances == {value: Fraction(count, counts.total()) for value, count in counts.items()}
    assert (parse(text).minimum, parse(text).maximum, outcomes(text)) == (min(counts), max(counts), sorted(counts))
    mean = Fraction(sum(counts.elements()), counts.total())
    assert quick_mean(text) == (mean if text in ("{1d4, -1d6}", "(1d4-1)d4") else None)
    assert parse(str(parse(text))).tree == parse(text).tree


def test_a_compounded_die_is_kept_or_counted_whole():
    # One d6 reaches 8 by a 6 and then 2 or more.
    reaches = Fraction(1, 6) * Fraction(5, 6)
    assert odds("2d6!!kh1").at_least(8) == pytest.approx(1 - (1 - reaches) ** 2, abs=1e-5)
    assert odds("3d6!!cs>=8").mean == pytest.approx(3 * reaches, abs=1e-5)
    assert (odds("2d6!!").mean, parse("4d6!!kh2").maximum, parse("2d6!!max9").maximum) == (Fraction(42, 5), None, 18)


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("2-8 goblins", (1, 2), "goblins, 2-8 read as 2d4: [1, 2] = 3"),
        ("2-in-6", (2,), "2-in-6 read as 1d6<=2: [2] = 2 ≤ 2, success"),
        ("2d6!!kh1", (6, 2, 5), "2d6!!kh1: [8!, ~5~] = 8"),
        ("ceil(1d6/2)", (3,), "ceil(1d6/2): ceil([3] ÷ 2) = 2"),
        ("{1d6, 1d8+1}kh1", (3, 4), "{1d6, 1d8+1}kh1: {[~3~], [4] + 1 = 5}kh1 = 5"),
        ("(1d4)d6", (2, 5, 6), "(1d4)d6: ([2]) → 2d6 [5, 6] = 11"),
    ],
)
def test_working(text, faces, working):
    assert str(scripted(*faces).roll(text)) == working


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("(1d900)d100", [2, 40, 7], 47),
        ("{" + ", ".join(f"3d6+{n}" for n in range(20)) + "}dl1", [2] * 60, sum(6 + n for n in range(1, 20))),
        ("99d9!!k50", [2] * 99, 100),
    ],
)
def test_costly_odds_are_refused_but_the_dice_still_roll(text, faces, total):
    with pytest.raises(TooCostly):
        odds(text)
    assert scripted(*faces).roll(text).total == total


def test_a_typed_sum_is_not_the_start_of_a_range():
    assert TypedDice([3]).roll("3d6-5+1").total == -1
