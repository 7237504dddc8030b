"""The steps of a round: initiative, morale, turned undead, and time."""

from typing import Annotated

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.dice import parse
from tableside.rules.becmi import morale as becmi_morale
from tableside.rules.becmi import turned
from tableside.rules.becmi.abilities import ability_modifier
from tableside.rules.becmi.clock import Unit, written_time
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Choice, Flag, Number
from tableside.rules.words import counted
from tableside.rules.working import Answer, Reason, ToRoll


@calculator("initiative", title="Who Acts First", rule="becmi/initiative", also=("house/round", "becmi/round"))
def initiative(
    roll: Annotated[int, Number("Your d6", 1, 6)] = 4,
    enemy_roll: Annotated[int, Number("The enemy's d6", 1, 6)] = 3,
    dexterity: Annotated[int, fields.score("Your Dexterity")] = 10,
    enemy_dexterity: Annotated[int, fields.score("The enemy's Dexterity")] = 10,
    two_handed: Annotated[str, Choice("Two-handed weapon", ("neither", "you", "enemy", "both"))] = "neither",
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """Which of two fighters strikes first. Dexterity counts only with individual initiative."""
    rule, house = "becmi/initiative", rules.house_round
    working, options = [], []
    if rules.on("individual-initiative"):
        ours, theirs = ability_modifier(dexterity), ability_modifier(enemy_dexterity)
        working.append(Reason(f"Dexterity: you {signed(ours)}, the enemy {signed(theirs)}", "becmi/ability-modifiers"))
        roll, enemy_roll = roll + ours, enemy_roll + theirs
        options.append("individual-initiative")
    working.append(Reason(f"{roll} against {enemy_roll}", rule))
    lead = roll - enemy_roll
    if not lead and house and rules.on("individual-initiative"):
        lead = dexterity - enemy_dexterity
        working.append(Reason(f"Dexterity breaks the tie: {dexterity} against {enemy_dexterity}", "house/round"))
        options.append("round")
    if two_handed in ("you", "enemy") and house:
        working.append(Reason("The house round does not delay a two-handed weapon", "house/round"))
        options.append("round")
    elif two_handed in ("you", "enemy"):
        working.append(Reason("A two-handed weapon strikes last, whatever the dice", rule))
        lead = 1 if two_handed == "enemy" else -1
    value, text = (
        ("you", "You act first")
        if lead > 0
        else ("enemy", "The enemy acts first")
        if lead
        else ("tie", "Both act at once")
    )
    return Answer(value, text, tuple(working), options=tuple(dict.fromkeys(options)))


@calculator("morale", title="Morale Check", rule="becmi/morale", also=("becmi/retainer-morale",))
def morale(
    rating: Annotated[int, Number("Morale rating", 2, 12)] = 8,
    modifier: Annotated[int, Number("Modifier", -2, 2)] = 0,
) -> Answer:
    """The roll on which monsters or retainers fight on, and its chance."""
    rule = library().entry(becmi_morale.RULE)
    certain = becmi_morale.without_rolling(rating)
    if certain is not None:
        text = "Fights to the death" if certain else "Never fights"
        return Answer(certain, text, (Reason(f"A rating of {rating} is not rolled for", rule.id),))
    needed = becmi_morale.holds_on(rating, modifier)
    working = Reason(f"Rating {rating}" + (f", {signed(modifier)}: {needed}" if modifier else ""), rule.id)
    holds = ToRoll("Holds", f"{rule.phrase('dice')}<={needed}", _heading="Morale check")
    text = f"Holds on {needed} or less"
    if modifier and holds.chance in (0, 1):
        text = "Cannot fail this check" if holds.chance else "Cannot pass this check"
    return Answer(needed, text, (working,), rolls=(holds,))


@calculator(
    "morale-due",
    title="When to Check Morale",
    rule="becmi/morale",
    opens={"becmi/retainer-morale": {"who": "retainer"}},
)
def morale_due(
    who: Annotated[
        str, Choice("Who", {"group": "A group of monsters", "lone": "A lone monster", "retainer": "A retainer"})
    ] = "group",
    full: Annotated[int, Number("Size of the group, or full hit points", 1, 9999)] = 6,
    left: Annotated[int, Number("Still fighting, or hit points left", 1, 9999)] = 3,
    death: Annotated[bool, Flag("Someone on either side has died")] = True,
) -> Answer:
    """Which moments for a check have been reached. Each is checked once."""
    if left > full:
        raise RuleError(f"What is left must be from 1 to {full:,}, not {left:,}.")
    if who == "group":
        reached = becmi_morale.group_moments(full, full - left, any_death=death)
    else:
        reached = becmi_morale.lone_moments(left, full, retainer=who == "retainer")
    moments = [moment.label for moment in becmi_morale.Moment if moment in reached]
    working = [Reason(f"{left} of {full} left", becmi_morale.RETAINER_RULE if who == "retainer" else becmi_morale.RULE)]
    if who == "retainer":
        working.append(Reason("Check too when ordered into danger", becmi_morale.RETAINER_RULE))
    return Answer(len(moments), f"Check for: {', '.join(moments)}" if moments else "No check yet", tuple(working))


def _undead() -> tuple[str, ...]:
    return tuple(each.lower() for each in library().table("becmi/number-turned").keys())  # noqa: SIM118


@calculator(
    "number-turned", title="Number Turned, and Their Return", rule="becmi/number-turned", also=("becmi/undead-return",)
)
def number_turned(
    undead: Annotated[str, Choice("Undead", _undead)] = "ghoul",
    roll: Annotated[int | None, Number("The roll for their number, if made", 1, 12)] = None,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """How many are turned, when they may come back, and each one's chance of doing so."""
    dice, returns = turned.number_turned_dice(undead), turned.returning_rolls(rules)
    rule, thrown = library().entry(turned.RETURN_RULE), parse(dice.value or "0")
    rolls = (
        ToRoll("Number turned", thrown.notation),
        ToRoll("Rounds away", rule.phrase("rounds")),
        ToRoll(
            "One returns",
            rule.phrase("dice") + "".join(map(str, returns.value)),
            _heading="Roll for the turned to return",
        ),
    )
    in_dice = rules.choice("turning-count") == "hit-dice"
    working, options = (*dice.reasons, *returns.reasons), (*returns.options, *["turning-count"] * in_dice)
    if roll is None:
        return Answer(
            thrown.notation, f"{thrown} {'hit dice' if in_dice else 'creatures'}", working, (), rolls, options
        )
    roll = Number(f"A roll of {thrown}", thrown.minimum or 0, thrown.maximum or 0).read(roll)
    count = turned.creatures_turned(roll, library().monster(f"odnd/{undead}").hd, rules)
    return Answer(count.value, f"{count.value} turned", (*working, *count.reasons), (), rolls[1:], options)


@calculator("time", title="Rounds, Turns and Days", rule="becmi/round", aliases=("how long is a turn",))
def time(
    number: Annotated[int, Number("Number", 1, 9999)] = 7,
    unit: Annotated[str, Choice("Of", {u.value: f"{u.capitalize()}s" for u in Unit})] = "minute",
) -> Answer:
    """A length of time in rounds, turns and days."""
    rounds = number * Unit(unit).rounds
    working = (Reason(f"One {unit} is {counted(Unit(unit).rounds, 'round')}", "becmi/round"),)
    return Answer(rounds, counted(rounds, "round"), working, (("That is", written_time(rounds)),))
