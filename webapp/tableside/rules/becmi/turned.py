"""How many undead a successful turning sends away, and whether they come back."""

from __future__ import annotations

from tableside.content import markup
from tableside.content.library import library
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.working import Reason, Worked

RETURN_RULE = "becmi/undead-return"


def number_turned_dice(undead: str) -> Worked[str | None]:
    """Return the dice for how many of this undead are turned, or None if the table does not list it."""
    table = library().table("becmi/number-turned")
    if markup.fold(undead) not in map(markup.fold, table.keys()):
        return Worked(None, (Reason("The table gives no number for this undead", table.id),))
    dice = table.cell(undead, "Turned").plain
    return Worked(dice, (Reason.from_row(f"{table.row(undead).key}: {dice}", table, undead),))


def creatures_turned(roll: int, hit_dice: HitDice | str, rules: RulesInForce = DEFAULT_RULES) -> Worked[int]:
    """Return how many creatures a roll turns.

    That is the roll itself, unless the switch `turning-count` makes the roll a total of hit dice.
    """
    if rules.choice("turning-count") == "creatures":
        return Worked(roll)
    each = HitDice.parse(hit_dice).level
    reason = Reason(f"{roll} hit dice at {each} each, with none partly turned: {roll // each}", "becmi/turning")
    return Worked(roll // each, (reason,), ("turning-count",))


def returning_rolls(rules: RulesInForce = DEFAULT_RULES) -> Worked[tuple[str, int]]:
    """The comparison that a turned creature's reaction roll must pass for it to come back, such as (">=", 8)."""
    high = library().entry(RETURN_RULE).figure("returns_on")
    if rules.choice("undead-return") == "returns":
        return Worked((">=", high), (Reason(f"Each returns on {high} or more", RETURN_RULE),))
    return Worked(("<=", high - 1), (Reason(f"Each stays away on {high} or more", RETURN_RULE),), ("undead-return",))
