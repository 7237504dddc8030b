"""The calculators for dungeon tricks that depend on a number, such as the dungeon's level."""

from __future__ import annotations

import re
from typing import Annotated

from tableside.content.library import library
from tableside.rules.calculator import calculator
from tableside.rules.inputs import Choice, Number
from tableside.rules.working import Answer, Reason, ToRoll


@calculator(
    "exploding-bubbles",
    title="An Exploding Bubble's Damage",
    rule="odnd/exploding-bubbles",
    about="The dice for a level of the dungeon.",
)
def exploding_bubbles(level: Annotated[int, Number("Dungeon level", 1, 100)] = 1) -> Answer:
    trick = library().entry("odnd/exploding-bubbles")
    most = trick.figure("most_dice")
    dice = f"{min(level, most)}d{trick.figure('sides')}"
    why = Reason(f"One die a level by our ruling, and {most} at most", trick.id)
    return Answer(dice, f"{dice} damage", (why,), rolls=(ToRoll("Exploding bubble", dice),))


def _repertoires() -> list[str]:
    return re.findall(r"\d+", library().entry("odnd/acting-statues").phrase("repertoires"))


@calculator(
    "acting-statue",
    title="A Trick Statue's Repertoire",
    rule="odnd/acting-statues",
    about="The die and the actions for a statue that has only some of them.",
)
def acting_statue(actions: Annotated[str, Choice("Actions", _repertoires)] = "4") -> Answer:
    table, dice = library().table("odnd/statue-actions"), f"1d{actions}"
    return Answer(
        dice,
        f"Roll {dice}",
        (Reason(f"The first {actions} actions", table.id),),
        tuple((table.label(row), row.cells[0].text) for row in table.rows[: int(actions)]),
        (ToRoll("Statue's action", dice),),
    )
