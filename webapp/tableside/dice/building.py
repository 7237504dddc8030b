"""Building a roll by taps: one more die, or a modifier, on whatever has been written so far."""

from collections import Counter

from tableside.dice import ranges
from tableside.dice.expression import Expression, parse
from tableside.dice.tree import Chain, Comparison, Dice, Node, Number, Shape

_Term = tuple[str, Node]


def with_die(text: str, sides: int) -> Expression:
    """Add one die to a roll.

    It joins the last added dice with as many sides, if there are any: `2d6+1` becomes `3d6+1`, and `4d6kh3` `5d6kh3`.
    """
    if not text.strip():
        return parse(f"1d{sides}")
    expression = parse(text)
    terms = _terms(expression)
    for at, (sign, node) in reversed(list(enumerate(terms))):
        if sign == "+" and isinstance(node, Dice) and node.shape is Shape.NUMBERED and node.sides == sides:
            terms[at] = sign, node._replace(number=node.number + 1)
            break
    else:
        before_modifier = len(terms) - (len(terms) > 1 and isinstance(terms[-1][1], Number))
        terms.insert(before_modifier, ("+", Dice(1, sides)))
    return _rebuilt(expression, terms)


def with_modifier(text: str, modifier: int) -> Expression:
    """Add a modifier to a roll. In a test such as `1d20>=15`, it goes to the dice and not to the target."""
    expression = parse(text)
    if not modifier:
        return expression
    return _rebuilt(expression, [*_terms(expression), ("+" if modifier > 0 else "-", Number(abs(modifier)))])


def dice_counts(expression: Expression) -> Counter[int]:
    """How many dice of each size are added."""
    counts: Counter[int] = Counter()
    for sign, node in _terms(expression):
        if sign == "+" and isinstance(node, Dice) and node.shape is Shape.NUMBERED:
            counts[node.sides] += node.number
    return counts


def _terms(expression: Expression) -> list[_Term]:
    return ranges._terms(expression.tree.left if isinstance(expression.tree, Comparison) else expression.tree)


def _rebuilt(expression: Expression, terms: list[_Term]) -> Expression:
    """Return the expression with these terms as its sum. It is parsed again, since the parser enforces the limits."""
    total: Node = Chain(terms[0][1], tuple(terms[1:]))
    if isinstance(expression.tree, Comparison):
        total = expression.tree._replace(left=total)
    return parse(f"{total} # {expression.label}" if expression.label else str(total))
