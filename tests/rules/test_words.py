from fractions import Fraction

import pytest

from tableside.rules.words import counted, decimal, listed, mixed, percent


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (mixed(Fraction(-3, 2)), "−1 1/2"),
        (mixed(Fraction(3, 4)), "3/4"),
        (decimal(1_700), "1,700"),
        (decimal(100, 0), "100"),
        (decimal(0, 0), "0"),
        (decimal(Fraction(15, 2)), "7.5"),
        (percent(Fraction(1, 1_000)), "1%"),
        (percent(Fraction(999, 1_000)), "99%"),
        (counted(1, "die", "dice"), "1 die"),
        (counted(0, "die", "dice"), "0 dice"),
        (counted(1_200, "round"), "1,200 rounds"),
        (listed([]), ""),
        (listed("ABC", most=3), "A, B and C"),
        (listed("ABCD", most=3), "A, B and 2 more"),
    ],
)
def test_words(written, expected):
    assert written == expected
