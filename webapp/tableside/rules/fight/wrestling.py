"""A round of wrestling."""

from __future__ import annotations

from collections.abc import Sequence

from tableside.content.library import library
from tableside.rules.becmi import unarmed
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight import harm, perils
from tableside.rules.fight.combatant import Combatant, _check_alive
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.in_force import RuleError, RulesInForce
from tableside.rules.working import Worked


def wrestling_bonus(wrestler: Combatant, rules: RulesInForce) -> Worked[int]:
    """The bonus to a wrestling roll: a character's from level, scores and armour, and a monster's from hit dice.

    It is refused for a combatant that lacks those figures.
    """
    ours = wrestler.statistics
    if ours.level is not None and ours.armour_class is not None:
        usual = library().entry(unarmed.PUNCHING).figure("unknown_score")
        strength = ours.abilities.strength if ours.abilities else usual
        bare = ours.armour_class + ours.magic
        return unarmed.character_wrestling_bonus(ours.level, strength, ours.dexterity or usual, bare, rules)
    if not ours.hit_dice:
        raise RuleError(f"{wrestler.name} has no hit dice yet. Enter them to wrestle.")
    armoured = "person" in ours.tags or ours.name.endswith("Giant")
    return unarmed.monster_wrestling_bonus(ours.hit_dice, ours.armour_class if armoured else None)


def wrestle(
    scene: Scene, who: str, other: str, *, rolls: Sequence[int | None] = (), free: bool = False, override: bool = False
) -> None:
    """Roll one wrestling contest, whose loser must save or be pinned.

    `rolls` are the bare dice of `who` and then `other`. During a pin, one contest takes both their turns.

    The dead need `override`.
    """
    _check_alive(scene[who], "wrestle", override=override)
    rule = library().entry(unarmed.WRESTLING)
    if len(rolls) > 2:
        raise RuleError("Wrestling takes two rolls at most: the attacker's, then the defender's.")
    options: list[str] = []
    working, totals = [], []
    for wrestler, typed in zip((scene[who], scene[other]), (*rolls, None, None), strict=False):
        bonus, roll = wrestling_bonus(wrestler, scene.rules), scene.roll(rule.phrase("die"), typed)
        totals.append(roll + bonus.value)
        working.append(f"{wrestler.name} rolls {roll} for {totals[-1]} ({bonus.reasons[0]})")
        options += bonus.options
    locked = any((pin := scene[a].condition(State.PINNED)) and pin.source == b for a, b in ((who, other), (other, who)))
    for each in () if free else (who, other) if locked else (who,):
        scene.update(each, acted=True, last_blow=False)
    if totals[0] == totals[1]:
        scene.say(f"{scene.names((who, other))} wrestle, and neither gains.", working, options, rule.id)
        return
    winner, loser = (who, other) if totals[0] > totals[1] else (other, who)
    damage = scene.dice.roll(rule.phrase("damage"))
    harm.lift(scene, winner, State.PINNED)
    text = (
        f"{scene[winner].name} outwrestles {scene[loser].name}, who must save or be pinned for {damage.total} damage."
    )
    scene.say(text, [*working, f"Damage, {damage}"], options, rule.id)
    perils.threaten(scene, loser, Peril.PIN, winner, f"{scene[winner].name}'s hold", damage.total)
