"""Natural weapons by size."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from tableside.content.library import library
from tableside.content.tables import Table
from tableside.rules.in_force import RuleError
from tableside.rules.powers import book

EDGED = "Edged damage"


@dataclass(frozen=True)
class Blow:
    """A natural weapon's figures at one size. `printed` is the table's damage, before `bonus` is added."""

    delay: int
    printed: str
    bonus: int
    length: int
    type: str

    @property
    def damage(self) -> str:
        return with_bonus(self.printed, self.bonus)


@cache
def natural_weapons() -> dict[str, str]:
    """The weapons' names, by slug."""
    tables = library().all(Table, pack=book.PACK)
    return {table.slug: table.title.removesuffix(" by Size") for table in tables if "Delay" in table.columns}


@cache
def weapon_sizes(weapon: str) -> range:
    """The sizes that its table has rows for."""
    table = book.table(weapon)
    sizes = [table.whole(key, "Size") for key in table.keys()]  # noqa: SIM118 (a table is no dictionary)
    return range(min(sizes), max(sizes) + 1)


@cache
def blow(weapon: str, size: int, *, bonus: int = 0, edged: bool = False) -> Blow:
    """A weapon's row for a size in `weapon_sizes`. Only a tentacle can be `edged`."""
    table = book.table(weapon)
    if edged and EDGED not in table.columns:
        raise RuleError(f"Only a tentacle can be edged, and this is a {natural_weapons()[weapon].lower()}.")
    printed = table.cell(size, EDGED if edged else "Damage").plain
    harm = "edge" if edged else table.phrase("type")
    return Blow(table.whole(size, "Delay"), printed, bonus, table.whole(size, "Length"), harm)


def with_bonus(damage: str, bonus: int) -> str:
    """Add to dice such as `2d6+1`, and turn every four of the plus into a d6."""
    dice, _, plus = damage.partition("+")
    more, pips = divmod(int(plus or 0) + bonus, book.whole("natural-weapons", "pips"))
    if more:
        dice = f"{int(dice.removesuffix('d6')) + more}d6" if dice.endswith("d6") else f"{more}d6+{dice}"
    return f"{dice}+{pips}" if pips else dice
