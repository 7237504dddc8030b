"""Rolling and logging a character's checks, for the party's page and for a sheet in a link."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tableside.campaign.rolls import LogLine, LogStep, Thrown
from tableside.content import markup
from tableside.content._in_play import in_play
from tableside.dice import Roll
from tableside.render.party import Rolled
from tableside.rules._armour import Scale, scale_of
from tableside.rules.fight.conditions import Condition
from tableside.rules.in_force import RulesInForce
from tableside.rules.party import checks
from tableside.rules.party.character import Character
from tableside.rules.party.typed_dice import TypedDice
from tableside.rules.working import Worked
from tableside.ui.session import Session

SHOWN_THROWS = 12


class Checked(NamedTuple):
    """A check that has been rolled, and is yet to be logged."""

    label: str
    entry: str
    found: Worked[checks.Outcome]
    rolls: Sequence[Roll]

    def log(self, session: Session, rules: RulesInForce) -> Rolled:
        """Add the check to the roll log, and return the result that its button then shows."""
        line = line_of(session, rules, self.label, self.found.value.text, self.rolls, self.found, self.entry)
        if scale_of(rules) != scale_of(session.rules):
            # The log follows this device's scale, and the sheet its sender's.
            line = replace(line, result=Scale(ascends=True).both(line.result))
        session.log(line)
        return Rolled.of(self.found.value, self.rolls)


def roll(
    who: Character,
    key: str,
    rules: RulesInForce,
    held: tuple[Condition, ...],
    *,
    modifier: int,
    override: bool,
    dice: TypedDice,
) -> Checked:
    """Roll the check named `key` for a character who has the conditions `held`. Nothing is logged yet."""
    check, before = checks.check_named(who, key, rules, held), len(dice.rolls)
    checks._check_able(who, check, override=override)
    label = f"{who.name}: {check.label}"
    found = checks.roll_check(check, modifier=modifier, label=label, dice=dice)
    return Checked(label, check.entry, found, dice.rolls[before:])


def line_of(
    session: Session,
    rules: RulesInForce,
    title: str,
    result: str,
    rolls: Sequence[Roll],
    found: Worked[Any],
    entry: str,
) -> LogLine:
    """Build a line for the roll log from a rule's result, its dice, its reasons and the optional rules that it used."""

    def source(entry_id: str) -> str:
        return known.title if (known := in_play(session.library).get(entry_id)) else ""

    steps = [LogStep(each.text, source(each.entry), entry=each.entry, row=each.row) for each in found.reasons]
    steps += [LogStep(f"Rule in force: {rules.describe(each)}") for each in found.options]
    thrown = [Thrown.of(roll, roll.expression.label if len(rolls) > 1 else "") for roll in rolls]
    if len(rolls) > SHOWN_THROWS:
        thrown, steps = [], steps + [LogStep(markup.escape(str(roll))) for roll in rolls]
    return LogLine(result, title, entry, tuple(thrown), tuple(steps))
