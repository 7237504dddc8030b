"""The exact odds behind each choice."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tableside.content import markup
from tableside.content.chances import column_chances, row_chances
from tableside.dice.odds import odds
from tableside.rules.maze import charts


class Harm(NamedTuple):
    """The chance that an attack wounds at all, and its mean wounds."""

    chance: Fraction
    mean: Fraction


@cache
def wound_chances(weapon: str, modifier: int) -> dict[int, Fraction]:
    """The chance of each number of wounds, 0 included."""
    found: dict[int, Fraction] = defaultdict(Fraction)
    for face, chance in odds(charts.table("combat-results").dice).chances.items():
        found[charts.wounds(weapon, face + modifier)] += chance
    return dict(sorted(found.items()))


@cache
def harm(weapon: str, modifier: int) -> Harm:
    spread = wound_chances(weapon, modifier)
    return Harm(1 - spread.get(0, Fraction(0)), sum((wounds * p for wounds, p in spread.items()), Fraction(0)))


@cache
def of_rows(slug: str, modifier: int = 0) -> dict[str, Fraction]:
    """The chance of each row of a rolled table, by its first cell."""
    table = charts.table(slug)
    return dict(zip(table.keys(), row_chances(table, modifier) or (), strict=True))


@cache
def of_check(check: str) -> Fraction:
    """The chance that a row of the Exploration table comes up."""
    return Fraction(charts.gate(check).chances, charts.gate(check).sides)


def of_wanderers(steps: int) -> Fraction:
    """Return the chance of meeting wandering monsters at least once in a walk of `steps` squares."""
    return 1 - (1 - of_check(charts.WANDERERS)) ** steps


@cache
def of_resisting(resistance: int) -> Fraction:
    return odds(charts.rule("magic-resistance").phrase("die")).at_most(resistance)


@cache
def of_disarming(detrap: int) -> Fraction:
    return odds(charts.rule("disarming").phrase("die")).at_most(detrap)


@cache
def mean(dice: str) -> Fraction:
    return odds(dice).mean


@cache
def mean_gem() -> Fraction:
    return sum((int(value) * chance for value, chance in of_rows("gems").items()), Fraction(0))


def _mean_amount(text: str) -> Fraction:
    """The mean of the quantity that a cell starts with; 1 where it names a thing with no number."""
    if dice := next(markup.quantities(text), ""):
        return mean(dice)
    return markup.as_number(markup.plain(text).partition(" ")[0]) or Fraction(1)


@cache
def mean_treasure(treasure: str, column: str) -> Fraction:
    """The mean number of bezants, gems or magic items in one treasure of a type."""
    table = charts.table(treasure)
    cell = table.rows[0].cells[table.column(column)]
    if cell.plain == "–":
        return Fraction(0)
    return _mean_amount(cell.text) * (Fraction(cell.gate.chances, cell.gate.sides) if cell.gate else 1)


def mean_worth(treasure: str) -> Fraction:
    """Return the mean worth of a treasure type in bezants, with its gems sold."""
    return mean_treasure(treasure, "Bezants") + mean_treasure(treasure, "Gems") * mean_gem()


def mean_monsters(slug: str) -> Fraction:
    """The mean number of monsters in one roll on a monster table."""
    table = charts.table(slug)
    return sum(
        (
            down * across * _mean_amount(cell.text)
            for row, down in zip(table.rows, row_chances(table) or (), strict=True)
            for cell, across in zip(row.cells, column_chances(table) or (), strict=True)
        ),
        Fraction(0),
    )
