"""A roller that takes numbers thrown at the table, so that any rule with a `Roller` can ask for each in turn."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence

from tableside.dice import Expression, Roll, Roller, parse, scripted
from tableside.dice.parser import parse_tree
from tableside.rules.party.character import check_range

_DICE = re.compile(r"(\d*)d(\d+|%)")


class NumberWanted(Exception):
    """The rule needs a roll that has not been typed yet. Run it again with one number more."""

    def __init__(self, label: str, dice: str, low: int, high: int) -> None:
        super().__init__(f"{label}: {dice}")
        self.label, self.dice, self.low, self.high = label, dice, low, high


class TypedDice(Roller):
    """A roller that uses `numbers` as the totals of its dice, before modifiers.

    When they run out, `rest` rolls, or if there is none, `NumberWanted` is raised.

    Each expression must have one term of dice. `rolls` keeps all that were made.
    """

    def __init__(self, numbers: Sequence[int] = (), rest: Roller | None = None) -> None:
        super().__init__()
        self._numbers, self._rest = deque(numbers), rest
        self.rolls: list[Roll] = []

    def roll(self, expression: str | Expression) -> Roll:
        self.rolls.append(self._roll(parse(expression)))
        return self.rolls[-1]

    def die(self, sides: int) -> int:
        return self.roll(f"1d{sides}").total

    def _roll(self, expression: Expression) -> Roll:
        term = _DICE.search(expression.notation)
        if term is None or (self._rest and not self._numbers):
            return (self._rest or scripted()).roll(expression)
        count, sides = int(term[1] or 1), 100 if term[2] == "%" else int(term[2])
        if not self._numbers:
            raise NumberWanted(expression.label, term[0], count, count * sides)
        typed = self._numbers.popleft()
        number = check_range(f"A roll of {term[0]}", 100 if (typed, sides) == (0, 100) else typed, count, count * sides)
        if count == 1:
            return scripted(number).roll(expression)
        # Only the sum was given, so no faces are made up for the working.
        # The tree is parsed directly, so that a sum of 3 in `3-5+1` is not read as the start of a range.
        tree, _ = parse_tree(expression.notation.replace(term[0], str(number), 1))
        summed = scripted().roll(Expression(tree, source=expression.source))
        return summed._replace(expression=expression)
