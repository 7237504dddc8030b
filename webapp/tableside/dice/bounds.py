"""The least and greatest totals of a tree, found without listing the totals between."""

from tableside.dice.tree import (
    ARITHMETIC,
    COMPARISONS,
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

# Stands for "no bound". Unlike a float's infinity, it multiplies by zero and divides like any integer.
ENDLESS = 10**90
_AS_GOOD_AS_ENDLESS = 10**45

Bounds = tuple[int, int]


def bounds(node: Node) -> Bounds:
    match node:
        case Number(value):
            return value, value
        case Dice():
            return _dice_bounds(node)
        case DigitDice():
            return bounds(node.as_sum())
        case Negative(inner):
            low, high = bounds(inner)
            return -high, -low
        case Brackets(inner) | Labelled(inner, _) | _Rounded(inner, _):
            return bounds(inner)
        case _Pool(members, _):
            lows, highs = (sorted(ends) for ends in zip(*map(bounds, members), strict=True))
            return _saturate(sum(lows[at] for at in node.kept)), _saturate(sum(highs[at] for at in node.kept))
        case _Handful(number, _):
            ends = [end for each in bounds(number) for end in bounds(node.of(each))]
            return min(ends), max(ends)
        case Chain(first, rest):
            so_far = bounds(first)
            for sign, operand in rest:
                so_far = combine(so_far, sign, bounds(operand))
            return so_far
        case Comparison(left, sign, right):
            low, high = combine(bounds(left), "-", bounds(right))
            verdicts = [int(COMPARISONS[sign](gap, 0)) for gap in (low, high, max(low, min(high, 0)))]
            return min(verdicts), max(verdicts)


def combine(left: Bounds, sign: str, right: Bounds) -> Bounds:
    """Return the bounds of `left sign right`. A divisor's bounds must not include zero."""
    corners = [ARITHMETIC[sign](a, b) for a in left for b in right]
    return _saturate(min(corners)), _saturate(max(corners))


def landmarks(dice: Dice) -> list[int]:
    """A few faces that between them show all that the die can do, even if it has a million sides."""
    conditions = (dice.reroll, dice.explode, dice.success, dice.failure)
    edges = [dice.faces[0], dice.faces[-1], *(each.target for each in conditions if each is not None)]
    nearby = {edge + step for edge in edges for step in (-1, 0, 1)}
    return sorted(face for face in nearby if face in dice.faces and dice.can_stand(face))


def _saturate(value: int) -> int:
    if abs(value) < _AS_GOOD_AS_ENDLESS:
        return value
    return ENDLESS if value > 0 else -ENDLESS


def _dice_bounds(dice: Dice) -> Bounds:
    if dice._judges_sums:
        least = _dice_bounds(dice._bare()._replace(number=1))[0]
        near = [each.target + step for each in (dice.success, dice.failure) if each for step in (-1, 0, 1)]
        scores = [dice.score(dice.clamp(max(least, value))) for value in (least, *near, ENDLESS)]
        return combine((min(scores), max(scores)), "×", (len(dice.kept(dice.number)),) * 2)
    faces = landmarks(dice)
    last = [dice.score(dice.clamp(face)) for face in faces if not dice.explodes(face)]
    extra = [dice.score(dice.clamp(face)) for face in faces if dice.explodes(face)]
    if not extra or not dice.number:
        kept = len(dice.kept(dice.number))
        return kept * min(last), kept * max(last)
    if not dice.selections:
        low = -ENDLESS if min(extra) < 0 else dice.number * min(last)
        return low, ENDLESS if max(extra) > 0 else dice.number * max(last)
    # Past this many explosions the kept dice either stay the same or grow for ever.
    settled = dice.number + sum(selection.number for selection in dice.selections)
    lows = [_kept_total(dice, min(last), min(extra), explosions) for explosions in range(settled + 1)]
    highs = [_kept_total(dice, max(last), max(extra), explosions) for explosions in range(settled + 2)]
    return min(lows), ENDLESS if highs[-1] > highs[-2] else max(highs)


def _kept_total(dice: Dice, last: int, extra: int, explosions: int) -> int:
    """The total when every die that exploded shows `extra`, and every other shows `last`."""
    kept = dice.kept(dice.number + explosions)
    (lower, lower_dice), (higher, _) = sorted([(last, dice.number), (extra, explosions)])
    lower_kept = len(range(kept.start, min(kept.stop, lower_dice)))
    return lower * lower_kept + higher * (len(kept) - lower_kept)
