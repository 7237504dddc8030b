"""Calling for morale checks, and what combatants do when their morale breaks."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from tableside.rules.becmi import morale
from tableside.rules.becmi.morale import Moment
from tableside.rules.fight import harm, manoeuvres
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask
from tableside.rules.fight.toggles import MOVES, Toggle
from tableside.rules.in_force import RuleError
from tableside.rules.words import listed


class Rout(StrEnum):
    RETREAT = "retreat"
    WITHDRAW = "withdraw"
    SURRENDER = "surrender"


def groups(combatants: Sequence[Combatant]) -> list[list[Combatant]]:
    """Group the combatants that check morale together: monsters by kind and side, and each retainer alone."""
    found: dict[tuple[Side, str], list[Combatant]] = {}
    for each in combatants:
        found.setdefault((each.side, each.id if each.is_character else each.statistics.name), []).append(each)
    return list(found.values())


def _moments(scene: Scene, group: Sequence[Combatant]) -> frozenset[Moment]:
    first = group[0]
    if len(group) > 1:
        return morale.group_moments(len(group), sum(not each.standing for each in group), any_death=scene.fight.blooded)
    if first.full_hit_points is None:
        return frozenset()
    left = first.full_hit_points - first.wounds - first.subdual
    return morale.lone_moments(left, first.full_hit_points, retainer=first.is_character)


def call_for_morale(scene: Scene, side: Side | None) -> None:
    """Prompt a morale check for each group on this side that has a new reason for one.

    Each reason is checked once, and all that have come since the last check share one roll.
    """
    for group in groups(scene.side(side)):
        steady = [each for each in group if each.standing and State.BROKEN not in each.states]
        rating = steady[0].statistics.morale if steady else None
        if not steady or (rating is None and steady[0].is_character):
            continue
        certain = None if rating is None else morale.without_rolling(rating)
        reached = {Moment.PACIFIST} if certain is False else _moments(scene, group)
        tested = frozenset().union(*(each.tested for each in group))
        due = [moment for moment in Moment if moment in reached and moment not in tested]
        if due and not certain:
            for each in steady:
                scene.update(each.id, tested=tested | {moment.value for moment in due})
            scene.ask(Ask.MORALE, *(each.id for each in steady), why=listed([moment.label for moment in due]))


def check_morale(scene: Scene, *who: str) -> None:
    """Prompt a morale check at the referee's call, as when a retainer is ordered into danger."""
    for group in groups([scene[each] for each in who]):
        if group[0].is_character and group[0].statistics.morale is None:
            raise RuleError(f"{group[0].name} is a player's character. Only monsters and retainers check morale.")
        scene.ask(Ask.MORALE, *(each.id for each in group), why="the referee's call")
    scene.say(f"Morale is called for: {scene.names(who)}.")


def rout(scene: Scene, who: Sequence[str], how: Rout) -> None:
    """Make combatants whose morale has broken run, back away or surrender. Running gives free attacks."""
    one = len(who) == 1
    words = {Rout.RETREAT: "run", Rout.WITHDRAW: "back", Rout.SURRENDER: "surrender"}[how] + "s" * one
    scene.say(f"{scene.names(who)} {words}{'' if how is Rout.SURRENDER else ' away'}.", rule=morale.RULE)
    for each in who:
        if how is Rout.SURRENDER:
            harm.afflict(scene, each, State.SURRENDERED)
            continue
        move = Toggle.RETREAT if how is Rout.RETREAT else Toggle.WITHDRAW
        mover = scene.update(each, toggles=scene[each].toggles - MOVES | {move})
        if how is Rout.RETREAT:
            manoeuvres.provoke(scene, mover, move)
        harm.afflict(scene, each, State.FLED if how is Rout.RETREAT else State.BROKEN)
