"""How a draw's result reads. Everything here takes and gives markup."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tableside.content import markup
from tableside.content.tables import Row, Table
from tableside.dice import Roll

NOTHING = "Nothing"
_LEADING = re.compile(r"[+−-]?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?![\w/%–-]|[.,]\d)")
_AMOUNT = re.compile(r"(\d+) ([^\W\d_]+)")
_SHORT_ITEM = 300
_SLOT = re.compile(r"\{(\d{1,3})\}")


def settled(text: str, roll: markup.Rolling | None = None) -> str:
    """Resolve a text's plurals, roll its quantities with `roll`, and drop its marks' signs, which need their entry."""
    pieces, run = [], ""
    for token in markup.tokens(text, roll):
        if token.kind == "link":
            pieces += [markup.escape(run, before_markup=True), markup.link(token.target, token.text)]
            run = ""
        elif token.kind == "strong" and "[[" in token.text:
            pieces += [markup.escape(run, before_markup=True), settled(token.text)]
            run = ""
        else:
            run += markup.plain(token.text) if token.kind == "strong" else token.text
    return "".join(pieces) + markup.escape(run)


def quantity(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def leading_number(text: str) -> int | None:
    """The whole number that a result starts with: 2 in "2 Ogres", and none in "2d6 gems" or "1/2 damage"."""
    found = _LEADING.match(markup.plain(text))
    return int(found[0].replace("−", "-").replace(",", "")) if found else None


def rolled(roll: Roll) -> str:
    """A roll's working. One plain die needs no sum."""
    if roll.passed is None and roll.working == f"[{roll.result}]":
        return str(roll).removesuffix(f"{roll.working} = {roll.result}") + roll.result
    return str(roll)


def row_as_step(table: Table, row: Row, columns: Sequence[int]) -> str:
    """A row as it stands in the table, before anything in it is rolled."""
    if table.dice:
        return settled("; ".join(filter(None, (row.cells[at].text for at in columns))))
    # A key such as J means little without its heading.
    heading = f"{table.columns[0]} " if len(row.key) < 3 and len(row.cells) > 1 else ""
    return settled(heading + row.cells[0].text)


def said(says: str, cells: Sequence[str], then: str = "") -> str:
    """Fill in a table's or row's `says`: `{0}`, `{1}` and so on with the cells, and `{then}` with the follow-ups."""

    def cell(slot: re.Match[str]) -> str:
        return cells[int(slot[1])] if int(slot[1]) < len(cells) else ""

    text = then.join(settled(_SLOT.sub(cell, part)) for part in says.split("{then}"))
    # An empty last cell leaves the stop that came before it.
    return text.removesuffix(" ()").removesuffix(". ").strip(" :;,")


def summed(table: Table, total: int, first: str) -> str:
    """The sum of several rolls on a table, worded as the first of them was."""
    signed = any(row.key.startswith("+") for row in table.rows)
    number = markup.signed(total) if signed else quantity(total)
    return said(table.says, [number]) if table.says else _LEADING.sub(number, first, count=1)


def under_headings(table: Table, cells: Sequence[str]) -> str:
    """Word a row that has no `says`, as its cells with their columns' headings.

    A bare number always takes its heading. Other text takes none in the first column, or in a table that rolls by row,
    where a rolled quantity carries its own noun.
    """
    filled = [(at, text) for at, text in enumerate(cells) if text.strip("–— ")]
    if table.rolls_by_row:
        filled = [(at, text) for at, text in filled if at or len(cells) == 1]
    pieces = []
    for at, text in filled:
        heading = settled(table.columns[at])
        is_number = markup.as_number(markup.plain(text)) is not None
        headed = is_number or (at > 0 and not table.rolls_by_row)
        pieces.append(f"{heading}: {text}" if headed and heading not in ("", "Result") else text)
    return "; ".join(pieces)


def followed(text: str, following: Sequence[str]) -> str:
    """Join a result and the results of its follow-up rolls."""
    more = listed(following)
    if not more or not text:
        return text or more
    if len(following) == 1 and not any(stop in text or stop in more for stop in ";:"):
        return f"{text.rstrip('.')}: {more}"
    return f"{text.rstrip('.:')} ({more})"


def listed(results: Sequence[str]) -> str:
    """Several results in one phrase. Amounts of one thing share their unit: "1, 25 and 50 bezants"."""
    results = [text for text in results if text]
    if len(results) < 2:
        return "".join(results)
    amounts = [found for found in map(_AMOUNT.fullmatch, results) if found]
    if len(amounts) == len(results) and len({found[2].removesuffix("s") for found in amounts}) == 1:
        *others, last = (found[1] for found in amounts)
        return f"{', '.join(others)} and {last} {max((found[2] for found in amounts), key=len)}"
    return "; ".join(map(_as_one_item, results))


def _as_one_item(text: str) -> str:
    """Turn a short result's semicolons outside brackets into commas, so that it reads as one item in a list."""
    depth = 0

    def softened(mark: re.Match[str]) -> str:
        nonlocal depth
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        return ", " if mark[0] == "; " and not depth else mark[0]

    return re.sub(r"[()]|; ", softened, text) if len(text) < _SHORT_ITEM else text
