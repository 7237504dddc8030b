"""The order of a round: initiative, whose turn it is, and moving on past phases with nothing in them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.becmi.abilities import ability_modifier
from tableside.rules.fight import (
    _blows,
    _confusion,
    attacks,
    clock,
    harm,
    magic,
    manoeuvres,
    morale,
    prompts,
    targets,
    turning,
)
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Phase, Step
from tableside.rules.fight.to_hit import figure
from tableside.rules.fight.toggles import Toggle
from tableside.rules.in_force import RuleError
from tableside.rules.words import listed

PHASES = (Phase.MORALE, Phase.MOVEMENT, Phase.MISSILES, Phase.SPELLS, Phase.MELEE)
ATTACK_PHASES = (Phase.MISSILES, Phase.MELEE, Phase.TWO_HANDED)
_NO_ATTACK = frozenset({Toggle.RAN, Toggle.RETREAT})


def roll_initiative(
    scene: Scene, *, party: int | None = None, foes: int | None = None, individual: Mapping[str, int] | None = None
) -> None:
    """Start a round. Dice thrown at the table are `party` and `foes` for the sides, or else `individual` by id."""
    if scene.fight.steps:
        raise RuleError(f"Round {scene.fight.round} is under way. Finish it first, or undo.")
    if not scene.side(Side.FOES):
        raise RuleError("There is nobody to fight. Add monsters first, such as 5 ghouls.")
    house = scene.rules.house_round
    rule = "house/round" if house else "becmi/initiative"
    die = library().entry(rule).phrase("initiative" if house else "die")
    options = ["round"] * house
    if scene.rules.on("individual-initiative"):
        order: tuple[Side | None, ...] = (None,)
        working = _roll_each(scene, die, individual or {})
        scene.say("Everyone rolls initiative.", working, [*options, "individual-initiative"], rule)
    else:
        rolls = {Side.PARTY: scene.roll(die, party), Side.FOES: scene.roll(die, foes)}
        for each in scene:
            scene.update(each.id, initiative=rolls[each.side])
        first = max(Side, key=rolls.__getitem__)
        order = (first, first.other)
        verdict = "The party goes first" if first is Side.PARTY else "The monsters go first"
        if rolls[first] == rolls[first.other]:
            verdict = "Both sides act at once, so whoever falls still strikes"
        scene.say(f"Initiative: party {rolls[Side.PARTY]}, monsters {rolls[Side.FOES]}. {verdict}.", (), options, rule)
    scene.change(steps=(*(Step(phase, side) for side in order for phase in PHASES), Step(Phase.TWO_HANDED)))
    _confusion.stir_all(scene)
    _begin(scene)


def _roll_each(scene: Scene, die: str, typed: Mapping[str, int]) -> list[str]:
    working = []
    for each in scene:
        if each.standing:
            modifier = ability_modifier(each.statistics.dexterity)
            modifier += figure("becmi/head-hit", "concussed") if State.CONCUSSED in each.states else 0
            roll = scene.roll(die, typed.get(each.id))
            scene.update(each.id, initiative=roll + modifier)
            working.append(f"{each.name} {roll}{signed(modifier) if modifier else ''}")
    return [listed(working, most=30)]


def queue(scene: Scene) -> list[Combatant]:
    """Those who have yet to act in the present phase, in order."""
    step = scene.fight.step
    phase = step.phase
    ready = [each for each in scene.side(step.side) if not each.acted and each.able]
    if phase is Phase.MOVEMENT:
        ready = [each for each in ready if not each.placed]
    elif phase is Phase.SPELLS:
        undead = {each.side for each in scene.combatants.values() if each.standing and "undead" in each.statistics.tags}
        ready = [e for e in ready if magic.may_cast(scene, e) or (e.side.other in undead and turning.may_turn(e))]
    elif phase in ATTACK_PHASES:
        # On a tie the dead still strike back, but they leave the other side nobody to attack.
        slain = {side for side in Side if (members := scene.side(side)) and all(each.dead for each in members)}
        ready = [each for each in ready if each.side.other not in slain and _attack_phase(scene, each) is phase]
    else:
        return []
    by_score = step.side is None
    if scene.rules.house_round:
        usual = figure("house/round", "unknown_dexterity")
        ready.sort(key=lambda each: -(each.statistics.dexterity or usual))
    if by_score:
        ready.sort(key=lambda each: -(each.initiative or 0))
    return ready


def _attack_phase(scene: Scene, combatant: Combatant) -> Phase | None:
    if combatant.arms is None or not combatant.toggles.isdisjoint(_NO_ATTACK) or _blows.sits_out(scene, combatant):
        return None
    if combatant.shoots:
        # One who takes up a bow once the missiles are past still gets a turn.
        late = not any(s.phase is Phase.MISSILES and s.side in (None, combatant.side) for s in scene.fight.steps)
        return Phase.MELEE if late else Phase.MISSILES
    return Phase.TWO_HANDED if harm.strikes_last(scene, combatant) else Phase.MELEE


def monsters_up(waiting: list[Combatant]) -> list[Combatant]:
    """The monsters at the head of a queue, which the referee rolls for at one go."""
    return list(takewhile(lambda each: not each.is_character, waiting))


def roll_attacks(scene: Scene, *, everyone: bool = False) -> None:
    """Roll for the monsters who are next or, with `everyone`, for all who are left in this phase."""
    if scene.fight.step.phase not in ATTACK_PHASES:
        raise RuleError("Nobody is due to attack in this phase.")
    waiting = queue(scene)
    attacks.attack_in_turn(scene, [each.id for each in (waiting if everyone else monsters_up(waiting))])


def next_phase(scene: Scene) -> None:
    """Move on to the next phase, even if some have yet to act in this one."""
    step = scene.fight.step
    if not scene.fight.steps:
        raise RuleError("Roll initiative to start the round.")
    side = f"{step.side.label}: " if step.side else ""
    scene.say(f"{side}{step.phase.label.lower() if side else step.phase.label} done.")
    if step.phase in ATTACK_PHASES:
        for each in queue(scene):
            scene.update(each.id, acted=True, last_blow=False)
    _leave(scene)


def _leave(scene: Scene) -> None:
    step, *rest = scene.fight.steps
    if step.phase is Phase.MOVEMENT:
        for each in scene.side(step.side):
            if not each.placed:
                scene.update(each.id, placed=True)
    if rest:
        scene.change(steps=tuple(rest))
        _begin(scene)
    else:
        clock.end_round(scene)


def _begin(scene: Scene) -> None:
    step = scene.fight.step
    if step.phase is Phase.MORALE:
        morale.call_for_morale(scene, step.side)
    elif step.phase is Phase.MOVEMENT:
        for each in scene.side(step.side):
            for move in manoeuvres.PROVOKES if each.toggles and each.able else ():
                if move in each.toggles:
                    manoeuvres.provoke(scene, each, move)


def beaten(scene: Scene) -> set[Side]:
    """The sides that have members, and none of them left to fight."""
    everyone = scene.combatants.values()
    fighting = {e.side for e in everyone if e.last_blow or (e.standing and State.BROKEN not in e.states)}
    return {each.side for each in everyone} - fighting


def blocked(scene: Scene) -> bool:
    """Whether a prompt must be answered before the round goes on. A reminder need not be."""
    return any(each.ask is not Ask.REMINDER for each in scene.prompts.values())


def settle(scene: Scene) -> None:
    """After any action: clear up, and go on to the next thing that needs the referee."""
    clock.fall_due(scene)
    prompts.forget_needless(scene)
    targets.retarget(scene)
    while scene.fight.steps and not blocked(scene):
        if beaten(scene):
            clock.end_round(scene)
        elif queue(scene):
            return
        else:
            _leave(scene)
        targets.retarget(scene)
