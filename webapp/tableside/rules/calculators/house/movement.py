"""Moving and charging, by the house rules and by BECMI."""

from typing import Annotated

from tableside.content.library import library
from tableside.rules.calculator import calculator
from tableside.rules.house.movement import Allowed, after_moving, is_charge
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Flag, Number
from tableside.rules.working import Answer

Rate = Annotated[int, Number("Movement rate, in feet a round", 1, 1000)]
Distance = Annotated[int, Number("Distance moved, in feet", 0, 3000)]


def _in_words(found: Allowed) -> tuple[str, str]:
    allowed = " or ".join(["attack"] * found.attack + ["cast"] * found.spell)
    return allowed or "nothing", f"May {allowed}" if allowed else "No spell, and no attack but a charge"


def _other_rule(house: bool) -> str:
    """Return the label for the answer by the rule that is not in force.

    These calculators are on both games' pages, so each also answers for the other game.
    """
    return "By BECMI" if house else "By the house rule"


@calculator("combat-move", title="What a Move Allows", rule="house/movement", also=("becmi/movement", "becmi/retreat"))
def combat_move(
    rate: Rate = 40,
    distance: Distance = 20,
    magic_user: Annotated[bool, Flag("A magic-user")] = False,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """Whether someone who has moved so far can still attack or cast, and how far they can withdraw or run."""
    house = rules.house_round
    run = rate * library().entry("becmi/movement").figure("run")
    if distance > (most := rate if house else run):
        raise RuleError(f"At a rate of {rate}, the distance must be from 0 to {most:,}, not {distance:,}.")
    found = after_moving(distance, rate, magic_user=magic_user, rules=rules)
    allowed, text = _in_words(found.value)
    other_rules = rules.choosing("round", "becmi" if house else "house")
    _, otherwise = _in_words(after_moving(distance, rate, magic_user=magic_user, rules=other_rules).value)
    back = rate * library().entry("house/retreat" if house else "becmi/retreat").ratio("share")
    facts = [
        (_other_rule(house), otherwise if house or distance <= rate else "Too far to move"),
        ("Fighting withdrawal", f"{float(back):g} ft"),
        ("Full retreat", f"{rate} ft") if house else ("Run", f"{run} ft"),
    ]
    return Answer(allowed, text, found.reasons, tuple(facts), options=found.options)


@calculator(
    "charge", title="Is It a Charge?", rule="house/charge", also=("becmi/charge", "house/attacks-of-opportunity")
)
def charge(
    distance: Distance = 30,
    rate: Rate = 40,
    monster: Annotated[bool, Flag("The attacker is a monster")] = True,
    straight: Annotated[bool, Flag("In a straight line")] = True,
    outdoors: Annotated[bool, Flag("Outdoors")] = False,
    damage: Annotated[int, Number("Damage rolled", 0, 999)] = 5,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """Whether a move is a charge, the damage that it does, and whether the defender strikes free."""
    found = is_charge(distance, rate, monster=monster, straight=straight, outdoors=outdoors, rules=rules)
    house = rules.on("house-charge")
    other_rules = rules.choosing("house-charge", "off" if house else "on")
    other = is_charge(distance, rate, monster=monster, straight=straight, outdoors=outdoors, rules=other_rules)
    otherwise = (_other_rule(house), "A charge" if other.value else "Not a charge")
    if not found.value:
        return Answer(damage, f"Not a charge: {damage} damage", found.reasons, (otherwise,), options=found.options)
    dealt = damage * library().entry(found.reasons[0].entry).figure("multiplier")
    free = tuple(each for each in ("house-charge", "house-free-attacks") if rules.on(each))[:1]
    facts = (("Defender's free attack", "Yes" if free else "No"), otherwise)
    return Answer(dealt, f"A charge: {dealt} damage", found.reasons, facts, options=found.options or free)
