"""A cleric turning undead."""

from __future__ import annotations

from tableside.content.library import library
from tableside.rules.basics.turning import TurnEffect, TurnTarget, turning_target
from tableside.rules.becmi import turned
from tableside.rules.fight import harm
from tableside.rules.fight._throws import Throws, not_needed
from tableside.rules.fight.combatant import Combatant, Statistics, _check_alive
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import MAX_COMBATANTS
from tableside.rules.fight.typed import read_amount
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import check_range
from tableside.rules.working import Worked, _version_row


def may_turn(cleric: Combatant) -> bool:
    return cleric.statistics.turning_level > 0 and State.CANNOT_TURN not in cleric.states


def undead_facing(scene: Scene, cleric: Combatant) -> list[Combatant]:
    """The undead that a turning would work on: all of the kind that the cleric targets, or else of the first kind."""
    undead = [e for e in scene.side(cleric.side.other) if e.standing and "undead" in e.statistics.tags]
    chosen = next((each for each in undead if each.id == cleric.target), undead[0] if undead else None)
    return [each for each in undead if chosen and each.statistics.name == chosen.statistics.name]


def needed_against(cleric: Combatant, undead: Statistics) -> Worked[TurnTarget]:
    """What the cleric needs to turn this kind of undead.

    Any special attack puts it in the harder of the columns that fit its hit dice.
    """
    return turning_target(cleric.statistics.turning_level, undead.hit_dice, special=bool(undead.specials))


def turn_undead(
    scene: Scene,
    who: str,
    *,
    roll: int | None = None,
    number: int | None = None,
    rounds: int | None = None,
    override: bool = False,
) -> None:
    """Have a cleric try to turn the undead that they face.

    `roll`, `number` and `rounds` are dice thrown at the table: to turn them, for how many, and for how long.

    The dead need `override`.
    """
    cleric = scene[who]
    _check_alive(cleric, "turn undead", override=override)
    if not may_turn(cleric):
        why = "has already failed in this encounter" if cleric.statistics.turning_level else "is not a cleric"
        raise RuleError(f"{cleric.name} cannot turn undead: {cleric.name} {why}.")
    undead = undead_facing(scene, cleric)
    if not undead or not undead[0].statistics.hit_dice:
        raise RuleError(f"{cleric.name} faces no undead whose hit dice are known.")
    kind = undead[0].statistics
    target = needed_against(cleric, kind)
    working, rule = list(map(str, target.reasons)), _version_row(target.reasons) or "becmi/turning"
    works = target.value.effect is not TurnEffect.NONE
    if target.value.needed is not None:
        total = scene.roll(library().entry("becmi/turning").phrase("dice"), roll)
        works = target.value.met_by(total)
        working.append(f"Rolls {total}")
    elif roll is not None:
        working.append(not_needed(roll, "the roll"))
    throws = Throws(scene, {} if rounds is None else {"rounds": rounds})
    scene.update(who, acted=True, last_blow=False)
    if not works:
        harm.afflict(scene, who, State.CANNOT_TURN)
        text = f"{cleric.name} fails to turn the undead, and cannot try again in this encounter."
        working += [] if number is None else [not_needed(number, "the number turned")]
        scene.say(text, [*working, *throws.unused()], rule=rule)
        return
    count = turned.creatures_turned(_number(scene, kind.name, number, working), kind.hit_dice, scene.rules)
    chosen = [each.id for each in undead[: count.value]]
    destroys = target.value.effect is TurnEffect.DESTROYED
    away = library().entry(turned.RETURN_RULE).phrase("rounds")
    rounds = throws.total("rounds", "Rounds", away) if chosen and not destroys else None
    for each in chosen:
        if destroys:
            harm.kill(scene, each)
        else:
            harm.afflict(scene, each, State.TURNED, rounds)
    text = f"{cleric.name} {'destroys' if destroys else 'turns'} {scene.names(chosen) or 'none'}{harm.lasting(rounds)}."
    scene.say(text, [*working, *count.reasons, *throws.working, *throws.unused()], count.options, rule)


def _number(scene: Scene, undead: str, typed: int | None, working: list[str]) -> int:
    if typed is not None:
        return check_range("The number turned", typed, 0, MAX_COMBATANTS)
    dice = turned.number_turned_dice(undead).value or scene.rules.own_figure("becmi/number-turned", "others")
    if not dice:
        raise RuleError(f"The table does not say how many are turned of the {undead}'s kind. Enter the number.")
    roll = scene.dice.roll(read_amount(dice, "Your figure for the number turned"))
    working.append(f"Number turned, {roll}")
    return max(0, roll.total)
