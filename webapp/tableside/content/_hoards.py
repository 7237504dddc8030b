"""Tables whose results add up to a hoard: how it is sorted, valued and worded. docs/packs.md explains the figures."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tableside.content import markup
from tableside.content.entries import ContentError
from tableside.content.tables import Table

HOARD = "hoard_coins"
PART = "hoard_part"
_GOLD = "gp"
_MONEY = re.compile(r"(\d[\d,]{0,18}) (\w+)")


class Find(NamedTuple):
    """One thing in a hoard, as markup. `part` is its table's `hoard_part`, such as "gem, gems"."""

    part: str
    text: str


@dataclass
class Contents:
    """A hoard, sorted into coins, valuables and other things.

    `valuables` lists the worth of each gem or the like, under its `hoard_part`. `things` is markup.
    """

    coins: dict[str, int] = field(default_factory=dict)
    valuables: dict[str, list[int]] = field(default_factory=dict)
    things: list[str] = field(default_factory=list)
    worth: Fraction = Fraction(0)

    def worded(self, *, in_lines: bool) -> str:
        """Describe the hoard as markup: its worth, and then its parts. Empty if it holds nothing."""
        coins = ", ".join(f"{count:,} {kind}" for kind, count in self.coins.items())
        parts = [*filter(None, [coins]), *(_tallied(*each) for each in self.valuables.items()), *self.things]
        worth = f"{float(self.worth):,.2f}".rstrip("0").rstrip(".") + f" {_GOLD}"
        if len(parts) < 2 and not self.valuables:
            return f"{coins}, worth {worth}" if coins not in ("", worth) else "".join(parts)
        items = f"{len(self.things):,} item{'s' * (len(self.things) > 1)}"
        heading = f"Worth {worth}{f', and {items}' * bool(self.things)}" if self.worth else items
        return "\n• ".join([heading, *parts]) if in_lines else f"{heading}: {'; '.join(parts)}"


def sort_finds(finds: Iterable[Find], coins: Table) -> Contents:
    """Sort and value a hoard's finds. `coins` has a row for each kind of coin, with its worth in the column "gp"."""
    kinds = _kinds_of_coin(coins)
    contents, purse = Contents(), Counter[str]()
    for part, text in finds:
        money = _MONEY.fullmatch(text)
        if money and part and money[2] == _GOLD:
            contents.valuables.setdefault(part, []).append(int(money[1].replace(",", "")))
        elif money and money[2] in kinds:
            purse[money[2]] += int(money[1].replace(",", ""))
        else:
            contents.things.append(text)
    contents.coins = {kind: purse[kind] for kind in kinds if purse[kind]}
    contents.worth += sum(count * coins.fraction(kind, _GOLD) for kind, count in contents.coins.items())
    contents.worth += sum(map(sum, contents.valuables.values()))
    return contents


def _kinds_of_coin(coins: Table) -> tuple[str, ...]:
    try:
        coins.column(_GOLD)
    except ContentError:
        raise ContentError(
            f"The figure {HOARD} must name a table of coins with a column “{_GOLD}”, such as basics/coins. "
            f"{coins.title} has no such column."
        ) from None
    return coins.keys()


def _tallied(part: str, values: list[int]) -> str:
    """Count valuables of one kind by their worth: `21 gems (12 of 10 gp, 9 of 50 gp)`."""
    names = part.split(", ")
    if markup.as_number(part) is not None:
        raise ContentError(f"The figure {PART} must be a name and its plural, such as “gem, gems”, not {part}.")
    if len(values) == 1:
        return f"1 {names[0]} of {values[0]:,} {_GOLD}"
    counts = ", ".join(f"{count:,} of {value:,} {_GOLD}" for value, count in sorted(Counter(values).items()))
    return f"{len(values):,} {names[-1]} ({counts})"
