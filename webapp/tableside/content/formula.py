"""Arithmetic written in the packs, worked in exact fractions."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

from tableside.content.entries import ContentError

MAX_LENGTH = 300
_LARGEST = 10**100
_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction | int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
}
_FUNCTIONS: dict[str, Callable[..., Fraction | int]] = {"min": min, "max": max, "floor": math.floor, "ceil": math.ceil}


def evaluate(formula: str, /, **values: int | Fraction) -> Fraction:
    """Work out `+ - * / //`, `min`, `max`, `floor` and `ceil`. `(Ag>14)` is the amount by which Ag passes 14, or 0."""
    try:
        value = _value(_tree(formula), values)
    except ZeroDivisionError:
        raise ContentError(f"The formula {formula!r} divides by zero.") from None
    except KeyError as unknown:
        raise ContentError(f"The formula {formula!r} uses {unknown}, which has no value here.") from None
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise ContentError(f"{formula!r} is no formula. Use numbers, + - * / //, min, max, floor and ceil.") from None
    if max(abs(value.numerator), value.denominator) > _LARGEST:
        raise ContentError(f"The formula {formula[:30]!r} comes to a number with too many digits.")
    return value


def fill(text: str, /, **values: int | Fraction) -> str:
    """Replace each formula in braces by its value. `{s}` is left for the markup."""
    return re.sub(r"\{(?!s\})([^{}]+)\}", lambda match: shown(evaluate(match[1], **values)), text)


def shown(number: Fraction) -> str:
    """A whole number, a short decimal where one is exact, or else a fraction."""
    if number.denominator == 1:
        return f"{number.numerator:,}" if abs(number) >= 10_000 else str(number.numerator)
    return f"{float(number):.2f}".rstrip("0") if 100 % number.denominator == 0 else str(number)


@lru_cache(maxsize=512)
def _tree(formula: str) -> ast.expr:
    if len(formula) > MAX_LENGTH:
        raise ContentError(f"A formula may have {MAX_LENGTH} characters, and {formula[:30]!r}… has {len(formula)}.")
    return ast.parse(formula.replace("−", "-").replace("×", "*").strip(), mode="eval").body


def _value(node: ast.expr, values: Mapping[str, int | Fraction]) -> Fraction:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Fraction(str(number))
        case ast.Name(id=name):
            return Fraction(values[name])
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return -_value(operand, values) if isinstance(sign, ast.USub) else _value(operand, values)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return Fraction(_OPERATORS[type(op)](_value(left, values), _value(right, values)))
        case ast.Compare(left=left, ops=[ast.Gt()], comparators=[threshold]):
            return max(Fraction(0), _value(left, values) - _value(threshold, values))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS:
            return Fraction(_FUNCTIONS[name](*(_value(argument, values) for argument in arguments)))
    raise ValueError(ast.dump(node))
