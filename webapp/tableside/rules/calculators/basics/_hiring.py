"""Charisma, hiring offers, wages and shares."""

from __future__ import annotations

from typing import Annotated

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.basics import _hiring as hiring
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.inputs import Choice, Flag, Number
from tableside.rules.notation import with_modifier
from tableside.rules.odnd.classes import RACE_ALIASES
from tableside.rules.words import counted, decimal
from tableside.rules.working import Answer, Reason, ToRoll, _as_value

_FIGURES = {"reactions": "Reaction modifier", "retainers": "Most retainers", "loyalty": "Retainers' loyalty"}
_FIGURE_ALIASES = {"hirelings": "retainers", "henchmen": "retainers", "morale": "loyalty", "retainer morale": "loyalty"}


@calculator(
    "charisma",
    title="What Charisma Gives",
    rule="basics/charisma-effects",
    also=("odnd/charisma",),
    opens={"becmi/retainer-morale": {"figure": "loyalty"}, "basics/retainers": {"figure": "retainers"}},
)
def charisma(
    charisma: Annotated[int, fields.CHARISMA] = 13,
    figure: Annotated[str, Choice("Figure wanted", _FIGURES, _FIGURE_ALIASES)] = "reactions",
    chaotic: Annotated[bool, Flag("Chaotic employer")] = False,
) -> Answer:
    """The reaction modifier, the most retainers and their loyalty, for a Charisma score."""
    found = {
        "reactions": hiring.reaction_modifier(charisma),
        "retainers": hiring.most_retainers(charisma),
        "loyalty": hiring.retainer_loyalty(charisma, chaotic=chaotic),
    }
    shown = {key: signed(each.value) if key == "reactions" else str(each.value) for key, each in found.items()}
    facts = tuple((_FIGURES[key], text) for key, text in shown.items() if key != figure)
    return Answer(found[figure].value, f"{_FIGURES[figure]}: {shown[figure]}", found[figure].reasons, facts)


@calculator("hiring-offer", title="Roll for a Hiring Offer", rule="basics/hiring-offer", also=("basics/retainers",))
def hiring_offer(
    charisma: Annotated[int, fields.CHARISMA] = 10,
    offer: Annotated[int, Number("Offer, from mean to generous", -2, 2)] = 0,
    reputation: Annotated[int, Number("Reputation, if it is bad", -2, 0)] = 0,
    ill_will: Annotated[bool, Flag("Ill will from an earlier applicant")] = False,
    roll: Annotated[int | None, Number("Roll of the dice, if made", 2, 12)] = None,
) -> Answer:
    """What is added to the roll for an applicant's answer. Give the roll for the answer itself."""
    table, own = library().table("basics/hiring-offer"), hiring.reaction_modifier(charisma)
    others = {"The offer": offer, "Reputation": reputation, "Ill will": table.figure("ill_will") if ill_will else 0}
    modifier = own.value + sum(others.values())
    working = (*own.reasons, *(Reason(f"{name}: {signed(by)}", table.id) for name, by in others.items() if by))
    dice = with_modifier(table.dice, modifier)
    if roll is None:
        return Answer(dice, f"Roll {dice} on the table", working, rolls=(ToRoll("The applicant's answer", dice),))
    total = roll + modifier
    answer = table.row(total).cells[0]
    return Answer(answer.plain, answer.text, (*working, Reason.from_row(f"The roll comes to {total}", table, total)))


def _hirelings() -> dict[str, str]:
    tables = map(library().table, ("basics/wages", "basics/specialists"))
    return {row.key.lower(): row.key for table in tables for row in table.rows}


_HIRELING_ALIASES = {
    **{f"{kind} infantry": f"{kind} footman" for kind in ("light", "heavy")},
    **{f"{kind} cavalry": f"{kind} horseman" for kind in ("light", "medium", "heavy")},
    "armorer": "armourer",
    "smith": "blacksmith",
    "captain": "ship's captain",
    "rower": "oarsman",
}
_RACE_ALIASES = {name: race for name, race in RACE_ALIASES.items() if race in ("human", "dwarf", "elf")}


@calculator(
    "wages",
    title="Wages to Pay",
    rule="basics/wages",
    opens={"basics/specialists": {"hireling": "armourer"}},
    aliases=("mercenary cost", "specialist cost"),
)
def wages(
    hireling: Annotated[str, Choice("Hireling", _hirelings, _HIRELING_ALIASES)] = "light footman",
    race: Annotated[str | None, Choice("Race", hiring.mercenary_races, _RACE_ALIASES)] = None,
    number: Annotated[int, Number("Number hired", 1, 100_000)] = 1,
    months: Annotated[int, Number("Months", 1, 1200)] = 1,
    wartime: Annotated[bool, Flag("Wartime")] = False,
) -> Answer:
    """What mercenaries or specialists cost to keep."""
    each = hiring.monthly_wage(hireling, race, wartime=wartime)
    total, working = each.value * number * months, each.reasons
    if total != each.value:
        working += (Reason(f"{number:,} hired for {counted(months, 'month')}: {decimal(total)} gp"),)
    return Answer(round(_as_value(total), 2), f"{decimal(total)} gp for {counted(months, 'month')}", working)


@calculator("treasure-shares", title="Shares of Treasure", rule="basics/dividing-treasure", aliases=("split gold",))
def treasure_shares(
    gold: Annotated[int, Number("Gold pieces", 0, 999_999_999)] = 900,
    characters: Annotated[int, Number("Characters on a full share", 1, 1000)] = 4,
    retainers: Annotated[int, Number("Retainers on a half share", 0, 1000)] = 0,
) -> Answer:
    """What a full share and a retainer's share come to."""
    part = library().entry("basics/retainers").ratio("least_share")
    shares = characters + retainers * part
    full = gold / shares
    working = Reason(f"{gold:,} gp ÷ {decimal(shares)} shares = {decimal(full)} gp", "basics/dividing-treasure")
    facts = (("Each retainer", f"{decimal(full * part)} gp"),) if retainers else ()
    return Answer(round(_as_value(full), 2), f"{decimal(full)} gp for a full share", (working,), facts)
