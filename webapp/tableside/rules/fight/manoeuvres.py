"""Toggles, and the free attacks that a move gives away."""

from __future__ import annotations

from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.party import _wielding
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Phase
from tableside.rules.fight.toggles import CALLS, Toggle, switched
from tableside.rules.in_force import RuleError

# Why a free attack is given. Each finishes "a free attack on Ghoul 1, who ...".
PROVOKES = {Toggle.CHARGE: "charges", Toggle.RETREAT: "retreats", Toggle.PASSING: "passes close by"}


def toggle(scene: Scene, which: Toggle, *who: str) -> None:
    """Switch a toggle off if all of `who` have it, and otherwise on for all of them."""
    on = not all(which in scene[each].toggles for each in who)
    if on and which in CALLS and not scene.rules.on("called-hits"):
        raise RuleError("Called hits are switched off. Switch them on in Settings.")
    for each in who:
        before = scene[each].toggles
        if (which in before) != on:
            mover = scene.update(each, toggles=switched(before, which))
            _take_back(scene, each, {PROVOKES.get(gone) for gone in before - mover.toggles})
            if on and which in PROVOKES and _has_moved(scene, mover):
                provoke(scene, mover, which)
    notes = []
    if on and which is Toggle.CHARGE and not scene.rules.on("house-charge") and any(scene[x].is_character for x in who):
        notes.append("In BECMI only a monster's charge does more damage. The house charge is switched off.")
    scene.say(f"{scene.names(who)}: {'' if on else 'no longer '}{which.label}.", notes)


def _take_back(scene: Scene, mover: str, reasons: set[str | None]) -> None:
    for prompt in list(scene.prompts.values()) if reasons - {None} else ():
        if prompt.ask is Ask.FREE_ATTACK and prompt.source == mover and prompt.why in reasons:
            del scene.prompts[prompt.id]


def _has_moved(scene: Scene, mover: Combatant) -> bool:
    """Whether the mover's movement phase has come in this round. A move that is declared earlier waits for it."""
    steps = scene.fight.steps
    return bool(steps) and not any(s.phase is Phase.MOVEMENT and s.side in (None, mover.side) for s in steps[1:])


def free_attack_option(scene: Scene, why: str) -> str | None:
    """The switch that gives this free attack: empty if both games give it, and None if nothing in force does."""
    if why == PROVOKES[Toggle.RETREAT]:
        return ""
    switches = ("house-free-attacks", "house-charge") if why == PROVOKES[Toggle.CHARGE] else ("house-free-attacks",)
    return next((each for each in switches if scene.rules.on(each)), None)


def provoke(scene: Scene, mover: Combatant, move: Toggle) -> None:
    """Offer the free attacks that a move gives away.

    A charge is met by its target. Any other move is struck at by those who are fighting the mover.
    """
    if free_attack_option(scene, PROVOKES[move]) is None:
        return
    strikers = [] if move is Toggle.CHARGE else [e for e in scene.side(mover.side.other) if e.target == mover.id]
    if not strikers and move is not Toggle.RETREAT and mover.target in scene.combatants:
        strikers = [scene[mover.target]]
    for striker in strikers:
        if striker.able and not striker.shoots and striker.arms:
            scene.ask(Ask.FREE_ATTACK, striker.id, source=mover.id, why=PROVOKES[move])


def take_up(scene: Scene, who: str, using: int) -> None:
    """Change to the weapon or routine at index `using`.

    A character's sheet follows. During a house round, their weapon counts as just drawn.
    """
    combatant = scene[who]
    if not 0 <= using < len(combatant.statistics.arms):
        raise RuleError(f"{combatant.name} has no such weapon.")
    drawn = combatant.is_character and scene.fight.steps and scene.rules.house_round
    scene.update(who, using=using, toggles=combatant.toggles | {Toggle.DRAWN} if drawn else combatant.toggles)
    arms = combatant.statistics.arms[using]
    if combatant.is_character:
        scene.update(who, keeps_order=True)
        scene.change_character(who, lambda character: _wielding(character, arms))
    scene.say(f"{combatant.name} changes to: {arms.name}.")
