"""The effects that a blow sets off: the attacker's own on its target, and the target's on whoever strikes it."""

from __future__ import annotations

from collections.abc import Sequence

from tableside.content._effects import HIT, STRUCK, Effect
from tableside.rules.fight import _boons, _powers, _resolving
from tableside.rules.fight._throws import Throws
from tableside.rules.fight.combatant import Blow, Combatant
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Line

BREATH = "Breath"


def of_blow(attacker: Combatant, blow: Blow) -> list[Effect]:
    effects = (*attacker.statistics.effects, *_boons.wielded(attacker))
    if blow.effect == BREATH.lower():
        return _powers.uses_of(effects).get(BREATH, [])
    return [each for each in effects if each.on in (HIT, blow.name)]


def needs_no_roll(attacker: Combatant, blow: Blow) -> bool:
    return any(each.attack == "none" or each.is_action for each in of_blow(attacker, blow))


def of_being_struck(attacker: Combatant, target: Combatant) -> list[Effect]:
    return [] if attacker.shoots else [each for each in target.statistics.effects if each.on == STRUCK]


def set_off(scene: Scene, user: str, target: str, effects: Sequence[Effect], name: str) -> None:
    """Resolve the effects that a blow has triggered, leaving saves as prompts.

    `name` labels effects that have no name.
    """
    for use, group in _powers.uses_of(effects, [each.on for each in effects]).items():
        owner = scene[user]
        if _powers.uses_left(owner, group[0]) == 0:
            scene.say(f"{owner.name} has no use of its {use or name} left.")
            continue
        _powers.spend_use(scene, user, group[0])
        level, at, throws = _powers.level_of(owner), len(scene.lines), Throws(scene)
        worked = _powers.worked(group, scene.entries, level, owner.hit_points)
        power = _powers.natural(use or name, worked, owner.statistics.entry, level)
        _resolving.resolve(scene, user, power, [target], throws, ask_saves=True)
        if len(scene.lines) > at:
            first, notes = scene.lines[at], (each.note.removesuffix(".") for each in worked if each.note)
            working = (f"From {owner.name}'s {power.name}", *throws.working, *first.working, *notes)
            scene.lines[at] = Line(first.text, working, rule=power.entry)
