"""Wounds and conditions: the changes that every attack, save and spell comes down to."""

from __future__ import annotations

from collections.abc import Callable, Set
from dataclasses import replace

from tableside.dice.roll import minus
from tableside.rules.becmi.clock import time_left
from tableside.rules.fight import _regeneration
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import Condition, State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Phase
from tableside.rules.party.character import MAX_HIT_POINTS


def wound(
    scene: Scene, who: str, damage: int, *, source: str = "", subdue: bool = False, tags: Set[str] = frozenset()
) -> None:
    """Deal damage to a combatant, without logging it. `source` lets one who falls in a tied round strike back.

    `tags` are the damage's types, which decide whether it can regenerate. No other defence is applied here.
    """
    before = scene[who]
    if subdue:
        after = before.but(subdual=before.subdual + damage)
    else:
        after = before.but(wounds=min(before.wounds + damage, (before.full_hit_points or 0) + MAX_HIT_POINTS))
        after = _regeneration.wounded(scene, before, after, tags)
    scene.combatants[who] = after
    _fell(scene, before, after, source)


def kill(scene: Scene, who: str, *, source: str = "") -> None:
    """Kill a combatant outright, whether or not its hit points are known. It will not regenerate and rise."""
    victim = scene[who]
    if victim.full_hit_points is None:
        victim = scene.update(who, full_hit_points=max(1, victim.wounds))
    after = scene.update(who, wounds=victim.wounds + max(0, victim.hit_points or 0))
    lift(scene, who, State.RISING)
    _fell(scene, victim, after, source)


def heal(scene: Scene, who: str, points: int) -> int:
    """Heal wounds first, and then subdual damage. Returns how many of the points were used."""
    patient = scene[who]
    wounds = max(0, min(points, patient.wounds))
    subdual = min(points - wounds, patient.subdual)
    scene.update(who, wounds=patient.wounds - wounds, subdual=patient.subdual - subdual)
    if patient.burns > patient.wounds - wounds:
        scene.update(who, burns=max(0, patient.wounds - wounds))
    return wounds + subdual


def _mend(scene: Scene, who: str, points: int) -> int:
    """Heal as `heal` does, and restore any part that a called hit numbed or ruined. It is for magic and the referee."""
    lift(scene, who, State.WEAPON_ARM, State.SHIELD_ARM, State.LEG, State.CONCUSSED)
    healed = heal(scene, who, max(0, points))
    if not scene[who].dead:
        lift(scene, who, State.RISING)
    return healed


def afflict(
    scene: Scene,
    who: str,
    state: State,
    rounds: int | None = None,
    *,
    source: str = "",
    amount: str = "",
    name: str = "",
) -> None:
    """Give a combatant a condition for `rounds`, or with no end. It replaces one of the same state and name."""
    clock = scene.fight.clock
    condition = Condition(state, clock, None if rounds is None else clock + rounds, source, amount, name)
    _take_on(scene, who, condition, lambda old: (old.state, old.name) == (state, name))


def _grip(victim: Combatant, holder: str) -> Condition | None:
    """The hold that this creature has on the victim, if it has one."""
    return next((each for each in victim.conditions if each.state is State.HELD and each.source == holder), None)


def _take_hold(scene: Scene, who: str, holder: str) -> None:
    """Add one limb to the holder's grip on the victim. Other creatures keep their own grips."""
    old = _grip(scene[who], holder)
    new = replace(old, limbs=old.limbs + 1) if old else Condition(State.HELD, scene.fight.clock, source=holder)
    _take_on(scene, who, new, lambda each: each is old)


def _take_on(scene: Scene, who: str, condition: Condition, replaces: Callable[[Condition], bool]) -> None:
    before = scene[who]
    others = (each for each in before.conditions if not replaces(each))
    _fell(scene, before, scene.update(who, conditions=(*others, condition)), condition.source)


def lift(scene: Scene, who: str, *states: State) -> None:
    """End every condition of these states."""
    if not scene[who].states.isdisjoint(states):
        scene.update(who, conditions=tuple(each for each in scene[who].conditions if each.state not in states))


def drop(scene: Scene, who: str, condition: Condition) -> None:
    """End this one condition, and no other of its state."""
    scene.update(who, conditions=tuple(each for each in scene[who].conditions if each is not condition))


def own_rounds(scene: Scene, who: str, rounds: int) -> int:
    """Return the clock rounds that cover `rounds` of the victim's turns: one more if its turn in this round is past."""
    victim, steps = scene[who], scene.fight.steps
    to_come = any(step.phase is Phase.MELEE and step.side in (None, victim.side) for step in steps)
    return rounds + bool(steps and (victim.acted or not to_come))


def _fell(scene: Scene, before: Combatant, after: Combatant, source: str) -> None:
    if after.dead and not scene.fight.blooded:
        scene.change(blooded=True)
    if before.able and not after.able and not after.acted and source in scene.combatants and scene.fight.steps:
        striker = scene[source]
        tied = striker.initiative == after.initiative and striker.initiative is not None
        if tied and striker.side is not after.side and strikes_last(scene, striker) == strikes_last(scene, after):
            still_to_act = any(
                step.side in (None, after.side) and step.phase is not Phase.TWO_HANDED for step in scene.fight.steps
            )
            scene.update(after.id, last_blow=still_to_act or strikes_last(scene, after))


def strikes_last(scene: Scene, combatant: Combatant) -> bool:
    """Whether it strikes last for a two-handed weapon. Nobody does in the house round, which goes by Dexterity."""
    return combatant.two_handed and not scene.rules.house_round


def how_fares(combatant: Combatant) -> str:
    """A sentence for the log about the combatant's health, such as `Orc 1 has 3 hp.`"""
    if rising := _rising(combatant):
        return f"{combatant.name} is {rising}."
    if combatant.dead:
        return f"{combatant.name} is killed{', but strikes back in the same instant' if combatant.last_blow else ''}."
    if combatant.subdued:
        return f"{combatant.name} is beaten unconscious."
    if combatant.hit_points is None:
        return f"{combatant.name} has taken {combatant.wounds + combatant.subdual} in all."
    subdual = f" and {combatant.subdual} subdual damage" if combatant.subdual else ""
    return f"{combatant.name} has {minus(combatant.hit_points)} hp{subdual}."


def _rising(combatant: Combatant) -> str:
    """A phrase such as `down, and rises in 7 rounds`, counted from the fall. Empty for one that will not rise."""
    lying = combatant._lying
    return f"down, and rises in {time_left((lying.until or 0) - lying.since)}" if lying else ""


def lasting(rounds: int | None) -> str:
    """A duration to end a sentence with, such as " for 3 rounds". Empty for no set end."""
    return "" if rounds is None else f" for {time_left(rounds)}"
