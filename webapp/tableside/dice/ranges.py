"""Reads a range, as the old books print damage and numbers appearing, as the dice that it stands for."""

from tableside.dice.limits import MAX_SIDES
from tableside.dice.tree import Brackets, Chain, Dice, Labelled, Node, Number

_REAL_DICE = (6, 4, 8, 10, 12, 20, 100, 3)
_HANDFUL = 30


def read_range(node: Node) -> Node | None:
    """The dice for a sum that starts with a range: `2-12`, `2-12[bite]`, `1-6×1000`, `1-6+1` or `1-6+1-4`.

    None for anything else, `12-2+1` included.
    """
    left, terms = _terms(node), list[tuple[str, Node]]()
    while left:
        sign, term = left.pop(0)
        if sign == "+" and left and left[0][0] == "-" and (dice := _between(term, left[0][1])):
            left.pop(0)
            terms += _terms(dice)
        elif terms:
            terms.append((sign, term))
        else:
            return None
    return Chain(terms[0][1], tuple(terms[1:])) if terms[1:] else terms[0][1]


def _terms(node: Node) -> list[tuple[str, Node]]:
    """Split a sum into its terms, each with its sign. Any other node is one added term."""
    return [("+", node.first), *node.rest] if isinstance(node, Chain) and node.rest[0][0] in "+-" else [("+", node)]


def _between(low_end: Node, high_end: Node) -> Node | None:
    match low_end, high_end:
        case Number(low), Number(high) if low < high:
            return _dice_for(low, high)
        case _, Labelled(inner, label) if dice := _between(low_end, inner):
            return Labelled(_whole(dice), label)
        case _, Chain(Number() as end, (("×" | "/", Number() | Labelled(Number())),) as rest):
            dice = _between(low_end, end)
            return dice and Chain(_whole(dice), rest)
    return None


def _dice_for(low: int, high: int) -> Node | None:
    """The likeliest dice whose least total is `low` and whose greatest is `high`."""
    span = high - low
    for scale in (10**power for power in range(6, 0, -1)):
        if low and low % scale == high % scale == 0:
            dice = _plain_dice(low // scale, high // scale)
            if dice is None and scale >= 100 and span // scale < 20:
                dice = _dice_for(low // scale, high // scale)
            if dice is not None:
                return _times(dice, Number(scale))
    if (dice := _plain_dice(low, high)) is not None:
        return dice
    if low > 1:
        for number in range(1, min(low, 4) + 1):
            if span % number == 0 and span // number + 1 in _REAL_DICE:
                return _plus(Dice(number, span // number + 1), low - number)
        if high % low == 0 and low <= 4 and 2 < high // low <= MAX_SIDES:
            return Dice(low, high // low)
    return _plus(Dice(1, span + 1), low - 1) if span < MAX_SIDES else None


def _plain_dice(low: int, high: int) -> Node | None:
    if 1 <= low <= _HANDFUL and high % low == 0 and high // low in _REAL_DICE:
        return Dice(low, high // low)
    return None


def _plus(dice: Dice, bonus: int) -> Node:
    return Chain(dice, (("+" if bonus > 0 else "-", Number(abs(bonus))),)) if bonus else dice


def _whole(node: Node) -> Node:
    return Brackets(node) if isinstance(node, Chain) else node


def _times(dice: Node, factor: Node) -> Node:
    return Chain(_whole(dice), (("×", factor),))
