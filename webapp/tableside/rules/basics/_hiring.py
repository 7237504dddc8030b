"""What Charisma does for an employer, and what hirelings cost."""

from __future__ import annotations

from fractions import Fraction

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.in_force import RuleError
from tableside.rules.words import decimal, listed
from tableside.rules.working import Reason, Worked


def _by_charisma(charisma: int, column: str) -> Worked[int]:
    table = library().table("basics/charisma-effects")
    text = f"Charisma {charisma}: {column.lower()} {table.cell(charisma, column).plain}"
    return Worked(table.whole(charisma, column), (Reason.from_row(text, table, charisma),))


def reaction_modifier(charisma: int) -> Worked[int]:
    """Return what this Charisma adds to reaction and hiring rolls."""
    return _by_charisma(charisma, "Reaction modifier")


def most_retainers(charisma: int) -> Worked[int]:
    """Return how many retainers will serve an employer of this Charisma at one time."""
    return _by_charisma(charisma, "Most retainers")


def retainer_loyalty(charisma: int, *, chaotic: bool = False) -> Worked[int]:
    """The morale rating that an employer's new retainer starts with."""
    found = _by_charisma(charisma, "Retainers' loyalty")
    if not chaotic:
        return found
    change = library().entry("odnd/loyalty").figure("chaotic_employer")
    reason = Reason(f"A chaotic employer: {signed(change)}", "odnd/loyalty")
    return Worked(found.value + change, (*found.reasons, reason))


def mercenary_races() -> tuple[str, ...]:
    """The races that have a column of wages, in lower case."""
    table = library().table("basics/wages")
    return tuple(each.lower() for each in table.columns[table.column("Human") :])


def monthly_wage(hireling: str, race: str | None = None, *, wartime: bool = False) -> Worked[Fraction]:
    """Return one mercenary's or specialist's wage, in gold pieces a month.

    With no `race`, mercenaries are of the first race in the table that has troops of that kind.
    """
    specialists, table = library().table("basics/specialists"), library().table("basics/wages")
    if any(row.key.lower() == hireling.lower() for row in specialists.rows):
        wage = specialists.fraction(hireling, "Gold pieces a month")
        text = f"{specialists.row(hireling).key}: {decimal(wage)} gp a month, whatever the race, in peace or war"
        return Worked(wage, (Reason.from_row(text, specialists, hireling),))
    races = [each for each in mercenary_races() if table.cell(hireling, each).number is not None]
    race = race or races[0]
    if race not in races:
        raise RuleError(f"No {race} {hireling} is for hire. The table has wages only for {listed(races)} ones.")
    wage = table.fraction(hireling, race)
    reasons = [Reason.from_row(f"{race.capitalize()} {hireling}: {decimal(wage)} gp a month", table, hireling)]
    if wartime:
        wage *= table.figure("wartime")
        reasons.append(Reason(f"In wartime, × {table.figure('wartime')}: {decimal(wage)} gp", table.id))
    return Worked(wage, tuple(reasons))
