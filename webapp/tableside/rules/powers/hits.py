"""Where a blow lands, and what it does there."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from tableside.content import markup, spans
from tableside.content.checks import coverage
from tableside.content.draw import Draw, Step, draw
from tableside.content.library import library
from tableside.content.markup import fraction_of
from tableside.content.tables import Cell, FollowUp, Row, Table
from tableside.dice import Roller
from tableside.rules.powers import book
from tableside.rules.powers.bodies import bodies
from tableside.rules.powers.design import HitRow
from tableside.rules.words import counted, mixed

HITS_TAKEN = "hits taken"
# The effects are read from their words, so that a row that a referee has rewritten works as a printed one does.
_MAIMING = re.compile(r"d100 under (\d{1,3}) ?[×x] ?hits", re.IGNORECASE)
_SAVE = re.compile(r"([a-z]+) save(?: at [−-](\d{1,3}) for each point)?", re.IGNORECASE)
_FOLLOW_UPS = {"lost eye": "lost-eye", "lost finger": "lost-fingers"}


def hit_tables() -> dict[str, str]:
    """The body of each printed hit table, by the table's slug."""
    return {table: body for body in bodies() for table in book.listed(body, "hit_tables")}


@dataclass(frozen=True)
class Hit:
    """Where a blow landed, and what it does there.

    `hits` is None if the damage is not known. `maimed_under` is the figure that a d100 must stay below to maim. `saves`
    are those that the row calls for, each with its modifier.
    """

    row: int
    location: str
    multiplier: Fraction
    effect: str
    hits: int | None
    saves: Mapping[str, int]
    maimed_under: int | None


def hit_on(table: Table, roll: int, damage: int | None, modifiers: Mapping[str, int]) -> Hit:
    """Read a roll, for `damage` past armour, on a creature with these save modifiers."""
    index = table.index(roll)
    location, times, effect = (cell.plain for cell in table.rows[index].cells)
    multiplier = fraction_of(times)
    hits = None if damage is None else math.floor(damage * multiplier)
    saves = {}
    for name, per_point in _SAVE.findall(effect):
        saves[name.lower()] = modifiers.get(name.lower(), 0) - int(per_point or 0) * (hits or 0)
    if "agility" in saves and "agility save or fall" in effect.lower():
        saves["agility"] += modifiers.get("knockdown", 0)
    maiming = _MAIMING.search(effect)
    under = int(maiming[1]) * hits if maiming and hits is not None else None
    return Hit(index, location, multiplier, effect, hits, saves, under)


def roll_hit(
    table: Table, *, dice: Roller, damage: int | None, modifiers: Mapping[str, int], result: int | None = None
) -> tuple[Hit | None, Draw]:
    """Roll a location and all that follows from it. The hit is None if the roll falls in a gap."""
    thrown = dice.roll(table.dice) if result is None else None
    roll = thrown.total if thrown else result or 0
    hit = hit_on(table, roll, damage, modifiers) if table.rows_for(roll) else None
    values = {HITS_TAKEN: hit.hits} if hit and hit.hits is not None else {}
    drawn = draw(table, library=library(), dice=dice, result=roll, values=values)
    steps = [replace(drawn.steps[0], working=str(thrown)), *drawn.steps[1:]] if thrown else list(drawn.steps)
    if hit is None:
        return None, replace(drawn, steps=tuple(steps))
    sentences = [drawn.markup.rstrip(".")]
    if hit.maimed_under is not None:
        test = dice.roll(f"1d100<{hit.maimed_under}")
        verdict = "It is maimed" if test.passed else "It is not maimed"
        steps.append(Step(1, table.id, "Maiming", str(test), verdict))
        sentences.append(verdict)
    if modified := [f"{save} {markup.signed(modifier)}" for save, modifier in hit.saves.items() if modifier]:
        sentences.append(f"Saves: {', '.join(modified)}")
    if hit.hits is not None:
        sentences.append(f"**{counted(hit.hits, 'hit')} taken**")
    return hit, replace(drawn, markup=". ".join(sentences) + ".", steps=tuple(steps))


def copied_rows(table: Table) -> tuple[HitRow, ...]:
    """A printed table's rows, for a design to adjust."""
    return tuple(
        HitRow(row.low or 1, row.high or 100, row.key, fraction_of(row.cells[1].plain), row.cells[2].plain)
        for row in table.rows
    )


def adjusted_table(rows: Iterable[HitRow], *, entry_id: str, title: str) -> Table:
    """A design's own rows as a table that rolls like a printed one."""
    model = book.table("humanoid-hits")
    built = tuple(map(_row, rows))
    return Table(id=entry_id, title=title, dice=model.dice, columns=model.columns, says=model.says, rows=built)


def _row(row: HitRow) -> Row:
    times = "×" + re.sub(r" ?\b1/2$", "½", mixed(row.damage)).replace(",", "")
    cells = (Cell(markup.escape(row.location)), Cell(times), Cell(markup.escape(row.effect)))
    called = (slug for words, slug in _FOLLOW_UPS.items() if words in row.effect.lower())
    return Row(cells, row.low, row.high, tuple(FollowUp(book.rule_id(slug), plus=HITS_TAKEN) for slug in called))


def hit_table_faults(rows: tuple[HitRow, ...]) -> list[str]:
    """The gaps and overlaps of a design's own rows, in words."""
    if not rows:
        return []
    found = coverage("1d100", [(row.low, row.high) for row in rows])
    gaps = [f"No row covers {spans.label(low, high, percentile=True)}." for low, high in found.gaps]
    return gaps + [
        f"{rows[first].location} and {rows[second].location} overlap on {spans.label(low, high, percentile=True)}. "
        "The earlier row wins."
        for low, high, first, second in found.overlaps
    ]
