"""Who attacks whom. Anyone with no target is given the enemy that has the fewest attackers, if it can be seen."""

from __future__ import annotations

from collections import Counter
from heapq import heapify, heapreplace

from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.toggles import FOR_ONE_TARGET
from tableside.rules.in_force import RuleError


def has_standing_target(scene: Scene, attacker: Combatant) -> bool:
    """Whether the attacker has a target to strike. One that is already beaten counts only if the attacker insists."""
    target = scene.combatants.get(attacker.target)
    return target is not None and target.within_reach and (target.standing or attacker.insists)


def retarget(scene: Scene) -> None:
    """Give a new target to everyone who can act and has none standing."""
    everyone = scene.combatants
    lost = [each for each in everyone.values() if each.able and not has_standing_target(scene, each)]
    if not lost:
        return
    crowds = Counter(each.target for each in everyone.values() if each.able)
    for side in Side:
        enemies = [
            (crowds[each.id] + len(everyone) * (State.INVISIBLE in each.states), place, each.id)
            for place, each in enumerate(everyone.values())
            if each.side is not side and each.standing and each.within_reach
        ]
        heapify(enemies)
        for attacker in lost:
            if attacker.side is side and enemies:
                crowd, place, enemy = enemies[0]
                heapreplace(enemies, (crowd + 1, place, enemy))
                scene.update(attacker.id, target=enemy, insists=False, toggles=attacker.toggles - FOR_ONE_TARGET)
            elif attacker.side is side and attacker.target and attacker.target not in everyone:
                scene.update(attacker.id, target="")


def target_of(scene: Scene, who: str) -> Combatant:
    """Return whom this combatant attacks, or refuse if nobody. One who is pinned or swallowed must fight its captor."""
    attacker = scene[who]
    for state in (State.SWALLOWED, State.PINNED):
        if (grip := attacker.condition(state)) and grip.source in scene.combatants:
            return scene[grip.source]
    target = scene.combatants.get(attacker.target)
    if target is None or target.dead:
        raise RuleError(f"{attacker.name} has nobody to attack. Choose a target.")
    return target


def set_target(scene: Scene, target: str, *attackers: str) -> None:
    """Turn these attackers on a target. A change of target loses flank, rear and backstab."""
    victim = scene[target]
    attackers = tuple(each for each in attackers if each != target)
    if not attackers or not victim.within_reach:
        raise RuleError(f"{victim.name} cannot be that target: choose someone else who is within reach.")
    for who in attackers:
        toggles = scene[who].toggles - (FOR_ONE_TARGET if scene[who].target != target else frozenset())
        scene.update(who, target=target, insists=not victim.standing, toggles=toggles)
    scene.say(f"{scene.names(attackers)} {'turns' if len(attackers) == 1 else 'turn'} on {victim.name}.")
