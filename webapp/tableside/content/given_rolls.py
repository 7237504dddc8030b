"""What the referee gives in place of a draw's rolls: the numbers on real dice, or a row by name."""

from __future__ import annotations

import re

from tableside.content import spans
from tableside.content.entries import ContentError
from tableside.content.tables import Table
from tableside.dice import parse


def named_row(table: Table, result: int | str | None) -> int:
    """Return the index of the row of a look-up table that `result` names. A table of one row needs no result."""
    if result is None:
        if len(table.rows) == 1:
            return 0
        keys = ", ".join(table.keys()[:12]) + (", …" if len(table.rows) > 12 else "")
        raise ContentError(f"{table.title} is a look-up table with no dice. Give a row as the result: {keys}.")
    return table.index(int(result) if re.fullmatch(r"-?\d{1,9}", str(result)) else result)


def _numbers(table: Table, result: int | str, count: int) -> list[int]:
    words = re.split(r"[\s,;/]+", str(result).strip().replace("−", "-"))
    if count == 2 and len(words) == 1 and re.fullmatch(r"\d\d", words[0]):
        words = list(words[0])
    if len(words) > count or not all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words):
        wanted = "two numbers, such as 3 5" if count == 2 else "one number"
        raise ContentError(f"{table.title} needs {wanted} for its dice, not {str(result)[:30]!r}.")
    return [_face(table, word, dice) for word, dice in zip(words, (table.dice or "d%", table.across), strict=False)]


def _face(table: Table, word: str, dice: str) -> int:
    """Read a typed die as a number. Real dice show 10 as 0 and 100 as 00, unless the table has a row for 0."""
    if word.strip("0") or any(row.low == 0 for row in table.rows):
        return int(word)
    top = 10 ** len(word)
    return top if parse(dice).maximum == top and parse(dice).minimum == 1 else 0


def physical_dice(table: Table, result: int | str | None) -> tuple[int | None, int | None]:
    """Read `result` as the numbers on real dice: one for the row, and in a grid one for the column.

    A number is refused if the dice cannot give it, unless it is the row's and the table has a row for it.
    """
    if result is None:
        return None, None
    numbers = _numbers(table, result, 2 if table.across else 1)
    for at, (number, dice) in enumerate(zip(numbers, (table.dice, table.across), strict=False)):
        if not _can_give(dice, number) and (at or not table.rows_for(number)):
            raise ContentError(f"{dice} cannot give {number}. {table.title} takes {_totals(dice)}.")
    return numbers[0], numbers[1] if len(numbers) > 1 else None


def _bare(dice: str) -> str:
    """Return the dice that a referee throws for an expression: `3d6` for `3d6×5`.

    An expression with further dice or with options is returned whole.
    """
    found = re.fullmatch(r"\(?(\d*d(?:\d++|%))[-+−×*x/\d\s),]*", dice)
    return found[1] if found else dice


def _total_of(table: Table, typed: str, dice: str) -> int:
    """Read and check the total typed for real dice in one of a draw's later rolls."""
    word = typed.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?\d{1,9}", word):
        raise ContentError(f"Type the total of your {dice} as one number" + (f", not {word[:30]!r}." if word else "."))
    if not _can_give(dice, number := _face(table, word, dice)):
        raise ContentError(f"{dice} cannot give {number}. Type its total, which is {_totals(dice)}.")
    return number


def _totals(dice: str) -> str:
    return spans.label(parse(dice).minimum, parse(dice).maximum)


def _can_give(dice: str, number: int) -> bool:
    low, high = parse(dice).minimum, parse(dice).maximum
    return (low is None or low <= number) and (high is None or number <= high)


def percentile(table: Table, result: int | str | None) -> int | None:
    """Read `result` as the one d% roll that every row of a table of chances is tested against."""
    if result is None:
        return None
    number = _numbers(table, result, 1)[0]
    if not 1 <= number <= 100:
        raise ContentError(f"d% cannot give {number}. {table.title} takes 1–100.")
    return number
