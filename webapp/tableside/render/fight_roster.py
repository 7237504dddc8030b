"""The list of combatants, in blocks. A block whose rows read the same is neither rendered nor sent again."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from tableside.render.engine import render
from tableside.rules._armour import scale_of
from tableside.rules.becmi.clock import time_left
from tableside.rules.fight import _boons
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import Condition, State
from tableside.rules.fight.scene import Scene

BLOCK = 25


class Row(NamedTuple):
    id: str
    name: str
    hit_points: int | None
    full_hit_points: int | None
    wounds: int
    armour_class: int | None
    target: str
    initiative: int | None
    troubles: tuple[str, ...]
    toggles: tuple[str, ...]
    standing: bool
    reachable: bool
    selected: bool
    up: bool


class Block(NamedTuple):
    """Up to `BLOCK` rows of one side. Only a side's first block has a `heading`, and says how many are `standing`."""

    rows: tuple[Row, ...]
    heading: str = ""
    standing: str = ""


def left_of(condition: Condition, clock: int) -> str:
    """Return how long a condition has left to run, in words. Empty if it has no set end."""
    if condition.until is None:
        return ""
    return time_left(condition.until - clock) if condition.until > clock else "due now"


def _named(condition: Condition) -> str:
    images = "".join(each.modifiers.images for each in condition.effects)
    return f"{condition.label} ×{images}" if images else condition.label


def shown(combatant: Combatant) -> list[Condition]:
    """Return the combatant's conditions to list. Being held by several creatures is listed once."""
    first = combatant.condition(State.HELD)
    return [each for each in combatant.conditions if each.state is not State.HELD or each is first]


def _troubles(combatant: Combatant, clock: int) -> tuple[str, ...]:
    if lying := combatant._lying:
        return (f"down, rises in {left_of(lying, clock)}",)
    if combatant.dead:
        return ("dead, striking back" if combatant.last_blow else "dead",)
    if not combatant.conditions and not combatant.subdual:
        return ()
    timed = (_named(e) if e.until is None else f"{_named(e)}, {left_of(e, clock)}" for e in shown(combatant))
    subdual = "unconscious" if combatant.subdued else f"{combatant.subdual} subdual"
    return (*timed, subdual) if combatant.subdual else tuple(timed)


def blocks(scene: Scene, selected: Collection[str], up: str) -> Iterator[Block]:
    everyone, clock, scores = scene.combatants, scene.fight.clock, scene.rules.on("individual-initiative")
    scale = scale_of(scene.rules)
    for side in Side:
        rows = [
            Row(
                each.id,
                each.name,
                each.hit_points,
                each.full_hit_points,
                each.wounds,
                scale.figure(_boons.armour_class_now(each)),
                target.name if each.standing and (target := everyone.get(each.target)) and target.within_reach else "",
                each.initiative if scores else None,
                _troubles(each, clock),
                tuple(sorted(toggle.label for toggle in each.toggles)) if each.toggles else (),
                each.standing,
                each.within_reach,
                each.id in selected,
                each.id == up,
            )
            for each in scene.side(side)
        ]
        for start in range(0, len(rows), BLOCK):
            shown = tuple(rows[start : start + BLOCK])
            standing = "" if start else f"{sum(row.standing for row in rows)} of {len(rows)} standing"
            yield Block(shown, "" if start else side.label, standing)


def block_html(block: Block) -> Markup:
    return render("fight/block.html", block=block, rows=map(_row_html, block.rows))


@lru_cache(maxsize=2048)
def _row_html(row: Row) -> Markup:
    return render("fight/row.html", row=row, stamp=hash(row))
