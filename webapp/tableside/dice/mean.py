"""Exact means by arithmetic alone, which reaches rolls too large to tabulate and dice that explode without end."""

from collections import Counter
from fractions import Fraction

from tableside.dice.expression import Expression, parse
from tableside.dice.tree import (
    Brackets,
    Chain,
    Comparison,
    Dice,
    DigitDice,
    Labelled,
    Negative,
    Node,
    Number,
    _Handful,
    _Pool,
    _Rounded,
)

MOST_FACES_LISTED = 20_000


def quick_mean(expression: str | Expression) -> Fraction | None:
    """The exact mean, or None where it needs the whole distribution: after keeping, dividing or comparing."""
    return _mean(parse(expression).tree)


def face_weights(dice: Dice) -> tuple[Counter[int], Counter[int]]:
    """Count the ways for one die to show each value after rerolls: first without exploding, then exploding."""
    rerolled = {face for face in dice.faces if dice.reroll is not None and dice.reroll.holds(face)}
    last: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face in filter(dice.can_stand, dice.faces):
        ways = len(rerolled) + (0 if face in rerolled else dice.sides) if dice.reroll_once else 1
        (exploding if dice.explodes(face) else last)[dice.clamp(face)] += ways
    return last, exploding


def _mean(node: Node) -> Fraction | None:
    match node:
        case Number(value):
            return Fraction(value)
        case Dice():
            return _dice_mean(node)
        case DigitDice() | _Pool(_, ()):
            return _mean(node.as_sum())
        case Negative(inner):
            mean = _mean(inner)
            return None if mean is None else -mean
        case Brackets(inner) | Labelled(inner, _) | _Rounded(inner, _):
            return _mean(inner)
        case Chain(first, rest):
            mean = _mean(first)
            for sign, operand in rest:
                other = _mean(operand)
                if mean is None or other is None or sign not in ("+", "-", "×"):
                    return None
                # The terms are independent, so the mean of a product is the product of the means.
                mean = mean * other if sign == "×" else mean + other if sign == "+" else mean - other
            return mean
        case _Handful(number, dice):
            how_many, each = _mean(number), _dice_mean(dice._replace(number=1))
            return None if how_many is None or each is None else how_many * each
        case Comparison() | _Pool():
            return None


def _dice_mean(dice: Dice) -> Fraction | None:
    if dice == Dice(dice.number, dice.sides):
        return Fraction(dice.number * (dice.sides + 1), 2)
    if dice.selections or dice._judges_sums or dice.sides > MOST_FACES_LISTED:
        return None
    last, exploding = face_weights(dice)
    scored = sum(dice.score(value) * ways for value, ways in (last + exploding).items())
    # A die is thrown (all ways / ways to stop) times on average, and each throw scores (scored / all ways).
    return Fraction(dice.number * scored, last.total())
