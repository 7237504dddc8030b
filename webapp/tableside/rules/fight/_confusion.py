"""What the confused do each round."""

from __future__ import annotations

from tableside.content import spans
from tableside.content._effects import Saving
from tableside.content.library import library
from tableside.rules.fight import _limits, perils
from tableside.rules.fight._powers import SPELL, hit_dice_of
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.notation import D20

_SPELL, _TABLE = "odnd/confusion", "basics/confusion-behaviour"


def stir_all(scene: Scene) -> None:
    for each in scene:
        if State.CONFUSED in each.states and each.able:
            stir(scene, each.id)


def stir(scene: Scene, who: str) -> None:
    """Roll what a confused combatant does in this round. One with enough hit dice first gets a save."""
    victim, table, working = scene[who], library().table(_TABLE), []
    hit_dice = hit_dice_of(victim)
    needed = perils._save_against(scene, victim, Saving("spells"), SPELL).value
    if (
        hit_dice
        and needed is not None
        and _limits.compared(hit_dice, library().entry(_SPELL).phrase("saves_from")) >= 0
    ):
        working.append(f"Save against spells {(face := scene.dice.die(D20))}, needing {needed}")
        if face >= needed:
            scene.say(f"{victim.name} shakes off the confusion for this round.", working, rule=_SPELL)
            return
    roll = scene.dice.roll(table.dice)
    caster = scene.combatants.get(next(each.source for each in victim.conditions if each.state is State.CONFUSED))
    sides = {"attacks_casters_side": caster.side if caster else victim.side.other, "attacks_own_side": victim.side}
    side = next((side for name, side in sides.items() if spans.covers(table.phrase(name), roll.total)), None)
    within = [each for each in scene.side(side) if side and each.id != who and each.standing and each.within_reach]
    if within:
        target = next((each for each in within if each.id == victim.target), within[0])
        scene.update(who, target=target.id, insists=False)
    else:
        scene.update(who, acted=True)
    does = f"turns on {target.name}" if within else "does nothing"
    scene.say(f"{victim.name}, confused, {does}.", [*working, roll], rule=_TABLE)
