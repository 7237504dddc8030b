"""Wounds that close by themselves, and creatures that get up again."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from tableside.content._effects import Regeneration, fitting
from tableside.rules.fight import _defences, _lengths
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import Condition, State
from tableside.rules.fight.scene import Scene


def terms_of(combatant: Combatant) -> Regeneration | None:
    return next((each.regeneration for each in _defences.defences_of(combatant) if each.regeneration.points), None)


def lent_points(combatant: Combatant) -> int:
    """The hit points that a ring or a spell regenerates each round.

    A monster's own rate does not count here: that is a condition, which the referee can end.
    """
    terms = terms_of(combatant)
    return terms.points if terms and all(terms != each.regeneration for each in combatant.statistics.defences) else 0


def closing(combatant: Combatant) -> int:
    """The hit points of damage that can still regenerate."""
    return max(0, combatant.wounds - combatant.burns)


def wounded(scene: Scene, before: Combatant, after: Combatant, tags: Set[str]) -> Combatant:
    """Return `after`, a newly wounded combatant, with its regeneration brought up to date.

    That counts the damage that cannot regenerate, and sets when it starts to heal or gets up again.
    """
    if (terms := terms_of(after)) is None or after.wounds <= before.wounds:
        return after
    clock, conditions = scene.fight.clock, after.conditions
    if fitting(terms.except_, tags):
        burns = min(before.burns, before.wounds) + after.wounds - before.wounds
        return after.but(burns=burns, conditions=tuple(each for each in conditions if each.state is not State.RISING))
    if terms.after and not closing(before):
        # A condition first works in the round after its `since`.
        since = clock + (_lengths.rounds_in(terms.after, scene.roll) or 0) - 1
        conditions = tuple(replace(e, since=since) if e.state is State.REGENERATING else e for e in conditions)
    rises = terms.rises and State.REGENERATING in after.states and after.burns < (after.full_hit_points or 0)
    if rises and after.dead and not before.dead and (rounds := _lengths.rounds_in(terms.rises, scene.roll)):
        conditions = (*conditions, Condition(State.RISING, clock, clock + rounds))
    return after.but(conditions=conditions)


def rise(scene: Scene, who: str, lay: Condition) -> int:
    """Bring a fallen creature back up with what has regenerated since it fell. Returns its hit points."""
    risen, terms = scene[who], terms_of(scene[who])
    full = risen.full_hit_points or 1
    regained = ((lay.until or 0) - lay.since) * (terms.points if terms else 1)
    points = max(1, min(regained, full - risen.burns))
    scene.update(who, wounds=full - points)
    return points
