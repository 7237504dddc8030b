"""The creatures within one monster entry: each giant, each colour of dragon."""

from __future__ import annotations

from dataclasses import replace

from tableside.content._appearing import kind_figures
from tableside.content.entries import Monster, Routine


def routine_title(monster: Monster, routine: Routine) -> str:
    """Return the title of a monster that uses this routine.

    A routine that names a creature (Frost Giant) stands alone. Any other (Biting) follows its monster's title.
    """
    if any(name in routine.name for name in monster.title.split("/")):
        return routine.name
    return f"{monster.title}, {routine.name.lower()}" if routine.name else monster.title


def variants(monster: Monster) -> list[tuple[int, Monster]]:
    """Return a monster for each routine, with that routine's index.

    Unless there are several routines and some have their own hit dice or armour class, it is just the monster itself.
    """
    if len(monster.routines) < 2 or not any(each.hd or each.ac is not None for each in monster.routines):
        return [(0, monster)]
    return [(at, _variant(monster, routine)) for at, routine in enumerate(monster.routines)]


def _variant(monster: Monster, routine: Routine) -> Monster:
    return replace(
        monster,
        title=routine_title(monster, routine),
        aliases=(),
        hd=routine.hd or monster.hd,
        ac=monster.ac if routine.ac is None else routine.ac,
        move=routine.move or monster.move,
        morale=routine.morale or monster.morale,
        save_as=routine.save_as or monster.save_as,
        figures=kind_figures(monster.figures, routine.name),
        routines=(Routine(routine.attacks, defences=routine.defences),),
    )
