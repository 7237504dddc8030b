"""Translates our dice for Obsidian's Dice Roller, Foundry and Roll20, but only where the odds stay the same."""

from __future__ import annotations

from enum import Enum
from functools import lru_cache

from tableside.dice import DiceError, parse
from tableside.dice.bounds import landmarks
from tableside.dice.tree import (
    Brackets,
    Chain,
    Condition,
    Dice,
    DigitDice,
    Labelled,
    Negative,
    Node,
    Number,
    Selection,
    Shape,
    _Handful,
    _Pool,
    _Rounded,
)
from tableside.exchange.writers.runs import Export


class Tool(Enum):
    OBSIDIAN = "Dice Roller"
    FOUNDRY = "Foundry"
    ROLL20 = "Roll20"


class _NoNotationError(Exception):
    """The tool has no way to write this."""


def translated(dice: str, tool: Tool, export: Export) -> str:
    """As `notation`, and tells the user of dice that look different, or that the tool cannot roll."""
    formula = notation(dice, tool)
    if not formula:
        export._say(f"{tool.value} cannot roll {dice}, so that is written as plain words.")
    elif formula != parse(dice).notation.replace("×", "*"):
        export._say(f"{dice} is written as {formula}, which has the same odds in {tool.value}.")
    return formula


@lru_cache(maxsize=256)
def notation(dice: str, tool: Tool) -> str:
    """Return the dice in the tool's notation, or an empty string if the tool cannot roll them."""
    try:
        return _written(parse(dice).tree, tool)
    except (DiceError, _NoNotationError):
        return ""


def _need(is_possible: object) -> None:
    if not is_possible:
        raise _NoNotationError


def _written(node: Node, tool: Tool) -> str:
    match node:
        case Number(value):
            return str(value)
        case Dice():
            return f"{node.number}{_dice(node, tool)}" if node.number else "0"
        case DigitDice(digits):
            return "+".join(f"1d6*{10**power}".removesuffix("*1") for power in reversed(range(digits)))
        case Negative(inner):  # Dice Roller has no minus of one operand
            return f"(0-{_operand(inner, tool)})"
        case Brackets(inner):
            return f"({_written(inner, tool)})"
        case Labelled(inner, _):
            return _operand(inner, tool)
        case _Rounded(inner, _):  # the division inside it has the function's name for its sign
            return _written(inner, tool) if _is_division(inner) else f"({_written(inner, tool)})"
        case Chain(first, rest):
            is_sum = rest[0][0] in "+-"
            text = _written(first, tool) if is_sum else _operand(first, tool)
            for sign, each in rest:
                if sign in "+-×":
                    text += sign.replace("×", "*") + _operand(each, tool)
                else:  # the other tools keep the fraction
                    _need(tool is not Tool.OBSIDIAN)
                    text = f"{'floor' if sign == '/' else sign}({text}/{_operand(each, tool)})"
            return text
        case _Pool(members, selections):
            _need(tool is not Tool.OBSIDIAN and len(members) > 1)
            inside = ",".join(_written(each, tool) for each in members)
            return f"{{{inside}}}{_selected(selections, len(members), tool)}"
        case _Handful(number, most):
            _need(tool is not Tool.OBSIDIAN)
            return _written(number, tool) + _dice(most, tool, is_counted=False)
    raise _NoNotationError


def _is_division(node: Node) -> bool:
    return isinstance(node, Chain) and node.rest[-1][0] not in "+-×"


def _operand(node: Node, tool: Tool) -> str:
    """Write a node as one operand. Dice such as d66 become a sum in other tools, so they get brackets."""
    return f"({_written(node, tool)})" if isinstance(node, DigitDice) else _written(node, tool)


def _dice(dice: Dice, tool: Tool, *, is_counted: bool = True) -> str:
    """Write all that follows the number of dice: the sides, then any rerolls, explosions and other options.

    Dice that both reroll and explode are refused, since the tools differ on whether an added die is rerolled.
    """
    _need(not (dice.reroll and dice.explode))
    _need(dice.shape is Shape.NUMBERED or (tool is not Tool.OBSIDIAN and dice == Dice(dice.number, *dice[1:3])))
    clamps = "".join(f"{name}{end}" for name, end in (("min", dice.floor), ("max", dice.ceiling)) if end is not None)
    _need(not (clamps or dice.counts) or tool is Tool.FOUNDRY)
    _need(not (clamps and dice.counts) and "-" not in clamps and (tool is Tool.ROLL20 or not dice._judges_sums))
    text = f"d{'F' if dice.shape is Shape.FUDGE else dice.sides}"
    if dice.reroll:
        once, always = {Tool.OBSIDIAN: ("r", "ri"), Tool.FOUNDRY: ("r", "rr"), Tool.ROLL20: ("ro", "r")}[tool]
        text += (once if dice.reroll_once else always) + _condition(dice.reroll, tool)
    if dice.explode:
        _need(tool is not Tool.OBSIDIAN or not dice.selections)
        text += {Tool.OBSIDIAN: "!i", Tool.FOUNDRY: "x", Tool.ROLL20: "!" * (1 + dice.compound)}[tool]
        # Foundry reads a run of letters as one option, so its `x` always has a number.
        text += "" if dice.explode == ("=", dice.sides) and tool is not Tool.FOUNDRY else _condition(dice.explode, tool)
    text += clamps + _selected(dice.selections, dice.number if is_counted and not dice.explode else None, tool)
    if dice.success:
        text += f"cs{_condition(dice.success, tool)}"
    if dice.failure:
        _need(not dice.success or not any(dice.success.holds(f) and dice.failure.holds(f) for f in landmarks(dice)))
        text += ("df" if dice.success else "cf") + _condition(dice.failure, tool)
    return text


def _selected(selections: tuple[Selection, ...], size: int | None, tool: Tool) -> str:
    """Write the options that keep or drop dice, or refuse those that the tool cannot roll.

    Only Foundry keeps or drops twice. None of the tools can be trusted to keep none of `size` dice, or all.
    """
    _need(len(selections) < 2 or tool is Tool.FOUNDRY)
    _need(all(each.number and (size is None or each.number < size) for each in selections))
    return "".join(map(str, selections))


def _condition(condition: Condition, tool: Tool) -> str:
    sign, target = condition
    _need(sign != "≠" and target >= 0)
    if tool is not Tool.ROLL20:
        return f"{sign}{target}"
    # Roll20's signs include their number.
    return str(target) if sign == "=" else f"{sign[0]}{target + {'<': -1, '>': 1}.get(sign, 0)}"
