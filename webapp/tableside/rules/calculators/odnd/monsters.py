"""Monsters' attack routines, printed ranges and hit points."""

from __future__ import annotations

import re
from typing import Annotated

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.describing import _attack
from tableside.content.entries import Monster, Routine
from tableside.content.library import library
from tableside.content.variants import routine_title
from tableside.dice import DiceError, parse
from tableside.dice.roll import minus
from tableside.rules.basics.attacks import monster_needs
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Choice, Flag, Number, Text
from tableside.rules.notation import at_least_one
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.working import Answer, Reason, ToRoll

_RULE = "odnd/monster-attacks"


@per_library
def _routines() -> dict[str, tuple[str, Monster, Routine]]:
    found = {}
    for monster in library().all(Monster, pack="odnd"):
        for routine in monster.routines:
            label = routine_title(monster, routine)
            found[markup.slugify(label)] = label, monster, routine
    return dict(sorted(found.items()))


def _labels() -> dict[str, str]:
    return {key: label for key, (label, _, _) in _routines().items()}


@calculator(
    "monster-attacks",
    title="A Monster's Attacks",
    rule=_RULE,
    about="A monster's routine, with the roll that it needs and its damage.",
    aliases=("hug",),
)
def monster_attacks(
    monster: Annotated[str, Choice("Monster", _labels)] = "troll",
    ac: Annotated[int, Number("Target's armour class", -10, 9)] = 5,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """Return a monster's routine and the roll that it needs. The value is the number of attacks in a round."""
    from tableside.rules.fight.bestiary import _as_played

    label, entry, printed = _routines()[monster]
    routine = _as_played(entry, printed, rules)
    needs = monster_needs(routine.hd or entry.hd, ac)
    working = [Reason(f"{label}'s routine", entry.id), *needs.reasons]
    if routine != printed:
        working.insert(1, Reason("With your own figures, from its page", entry.id))
    facts = [(f"Hits AC {minus(ac)} on", str(needs.value))]
    rolls = [ToRoll("One attack hits", f"1d20>={needs.value}", _heading="Roll to hit")]
    rolls += [ToRoll(f"Damage, {blow.name}", blow.damage) for blow in routine.attacks if blow.damage]
    if "hug" in entry.figures:
        facts.append(("Hug", entry.facts["Hug"]))
        rolls.append(ToRoll("Damage, hug", entry.phrase("hug")))
    count = sum(blow.count for blow in routine.attacks)
    return Answer(count, ", ".join(map(_attack, routine.attacks)), tuple(working), tuple(facts), tuple(rolls))


@calculator(
    "range-dice",
    title="Dice for a Printed Range",
    rule=_RULE,
    about="The dice behind a range such as 3-18.",
)
def range_dice(range_: Annotated[str, Text("Range", "3-18")] = "3-18") -> Answer:
    ends = re.fullmatch(r"(\d{1,6}) ?(?:-|to) ?(\d{1,6})", markup.fold(range_))
    try:
        dice = parse(f"{ends[1]}-{ends[2]}") if ends else None
    except DiceError:
        dice = None
    if dice is None or not dice.reinterpreted:
        raise RuleError(f"A range is a lower number and a higher one, such as 3-18, not {range_[:40]!r}.")
    why = Reason(f"{dice.notation} gives {dice.minimum} to {dice.maximum}", _RULE)
    return Answer(
        dice.notation, dice.notation, (why,), rolls=(ToRoll(f"{dice.minimum}-{dice.maximum}", dice.notation),)
    )


@calculator(
    "monster-hit-points",
    title="Hit Points for a Monster",
    rule="odnd/monster-hit-points",
    about="The dice to roll for a monster's hit dice.",
    aliases=("monster hp", "roll monster hit points"),
)
def monster_hit_points(
    hd: Annotated[str, fields.HIT_DICE] = "4+1",
    old_dragon: Annotated[bool, Flag("A dragon of the two oldest ages")] = False,
) -> Answer:
    rule, hit_dice = library().entry("odnd/monster-hit-points"), HitDice.parse(hd)
    working = [Reason(f"Hit dice {hit_dice}: {hit_dice.hit_points}", rule.id)]
    if old_dragon and hit_dice.dice:
        hit_dice = HitDice(hit_dice.dice, hit_dice.plus + hit_dice.dice * rule.figure("old_dragon"))
        working.append(Reason(f"An old dragon: {rule.figure('old_dragon')} more for each die", rule.id))
    dice = hit_dice.hit_points
    if hit_dice.dice == 1 and hit_dice.plus < 0:
        dice = at_least_one(HitDice(1).hit_points, hit_dice.plus)
    if hit_dice.dice and hit_dice.dice + hit_dice.plus < 1:
        working.append(Reason("A living monster has at least 1 hit point"))
    return Answer(dice, dice, tuple(working), rolls=(ToRoll("Hit points", dice, least=1),))
