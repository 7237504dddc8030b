"""What the house rules charge a magic-user for copying spells and making scrolls."""

from __future__ import annotations

from dataclasses import dataclass

from tableside.content.library import library
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

COPYING = "house/copying-spells"
SCROLLS = "house/scrolls"


def copying_hours(spell_level: int, spells: int = 1) -> Worked[int]:
    """The time to write so many spells of one level into a book."""
    each = library().entry(COPYING).figure("hours")
    hours = each * spell_level * spells
    text = f"{counted(spell_level * spells, 'spell level')} × {counted(each, 'hour')} = {counted(hours, 'hour')}"
    return Worked(hours, (Reason(text, COPYING),))


@dataclass(frozen=True)
class ScrollCost:
    gold: int
    weeks: int
    xp: int


def scroll_cost(spell_level: int, scrolls: int = 1) -> Worked[ScrollCost]:
    """Return the gold and weeks that making scrolls of one spell level takes. The gold also earns experience."""
    rule, levels = library().entry(SCROLLS), spell_level * scrolls
    gold, weeks = levels * rule.figure("gp"), levels * rule.figure("weeks")
    cost = ScrollCost(gold, weeks, gold * library().entry("house/experience").figure("per_gp"))
    reasons = (
        Reason(f"{counted(levels, 'spell level')} × {rule.figure('gp')} gp = {gold:,} gp", SCROLLS),
        Reason(
            f"{counted(levels, 'spell level')} × {counted(rule.figure('weeks'), 'week')} = {counted(weeks, 'week')}",
            SCROLLS,
        ),
        Reason(f"The gold spent counts as {cost.xp:,} XP", SCROLLS),
    )
    return Worked(cost, reasons)
