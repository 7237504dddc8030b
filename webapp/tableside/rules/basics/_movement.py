"""How far characters and their mounts move, in a dungeon and overland."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.odnd.armour import Armour
from tableside.rules.odnd.lookup import chances
from tableside.rules.words import decimal, mixed
from tableside.rules.working import Reason, Worked


@dataclass(frozen=True)
class Pace:
    """Feet moved in a turn of exploring, and in a round. Both are 0 for someone who cannot move."""

    turn: int
    round: int


def pace_by_load(coins: int, allowance: int = 0) -> Worked[Pace]:
    """The pace under a load. `allowance`, for Strength, shifts every limit, and a load at a limit is within it."""
    table = library().table("basics/load")
    shifted = (Reason(f"Strength changes every limit by {signed(allowance)} coins", "odnd/strength"),) * bool(allowance)
    limits = {row.key: table.whole(row.key, "Most coins carried") + allowance for row in table.rows}
    for key, limit in limits.items():
        if coins <= limit:
            pace = Pace(table.whole(key, "Feet a turn"), table.whole(key, "Feet a round"))
            text = f"A load of {coins:,} is within the limit of {limit:,} coins: {pace.turn} feet a turn"
            return Worked(pace, (*shifted, Reason.from_row(text, table, key)))
    text = f"A load of {coins:,} is over the last limit, of {max(limits.values()):,} coins"
    return Worked(Pace(0, 0), (*shifted, Reason(text, table.id)))


def pace_by_armour(armour: Armour, *, treasure: bool = False) -> Worked[Pace]:
    """Return the pace under the simpler rule, which goes by armour and treasure and counts no weights."""
    table, heading = library().table("basics/movement-by-armour"), "With treasure, feet" if treasure else "Feet"
    pace = Pace(table.whole(armour.label, f"{heading} a turn"), table.whole(armour.label, f"{heading} a round"))
    text = f"{armour.label}, {'with' if treasure else 'without'} treasure: {pace.turn} feet a turn"
    return Worked(pace, (Reason.from_row(text, table, armour.label),))


def mount_rate(animal: str, coins: int = 0) -> Worked[int]:
    """The feet a turn of an animal in the table of mounts; 0 if it cannot carry the load."""
    table = library().table("basics/mounts")
    rate, light = table.whole(animal, "Feet a turn"), table.whole(animal, "Carries (coins)")
    most = table.whole(animal, "Carries at half speed (coins)")
    if coins <= light:
        text = f"{rate} feet a turn with up to {light:,} coins"
    elif coins <= most:
        rate = int(rate * table.ratio("laden"))
        text = f"slowed to {rate} feet a turn by more than {light:,} coins"
    else:
        rate, text = 0, f"cannot carry more than {most:,} coins"
    return Worked(rate, (Reason.from_row(f"{table.row(animal).key}: {text}", table, animal),))


def miles_a_day(rate: int, terrain: str, *, forced: bool = False) -> Worked[Fraction]:
    """A day's miles at a movement rate, over a terrain of the table."""
    rule, table = library().entry("basics/travel"), library().table("basics/terrain")
    miles = Fraction(rate, rule.figure("divisor"))
    reasons = [Reason(f"Movement rate {rate} ÷ {rule.figure('divisor')}: {decimal(miles)} miles", rule.id)]
    if (share := table.fraction(terrain, "Multiply the miles by")) != 1:
        miles *= share
        text = f"{table.row(terrain).key}, × {mixed(share)}: {decimal(miles)} miles"
        reasons.append(Reason.from_row(text, table, terrain))
    if forced:
        miles *= Fraction(100 + rule.figure("forced"), 100)
        reasons.append(Reason(f"A forced march adds {rule.figure('forced')}%: {decimal(miles)} miles", rule.id))
    return Worked(miles, tuple(reasons))


def lost_chance(terrain: str) -> Worked[int]:
    """The chances in six of getting lost on a day's travel."""
    table = library().table("basics/terrain")
    chance = chances(table, terrain, "Lost on d6")
    text = f"{table.row(terrain).key}: " + (f"lost {chance} in 6" if chance else "the party cannot get lost")
    return Worked(chance, (Reason.from_row(text, table, terrain),))
