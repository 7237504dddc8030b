"""The effects that a blow sets off: the attacker's own on its target, and the target's on whoever strikes it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tableside.content._effects import HIT, STRUCK, Effect
from tableside.rules.fight import _boons, _powers, _resolving, _using
from tableside.rules.fight._powers import Power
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
    """Saves are left as prompts. `name` is for effects that have none of their own."""
    for use, group in _by_use(effects):
        owner = scene[user]
        if group[0].is_action:
            if _using.uses_left(owner, use, group[0].uses) == 0:
                scene.say(f"{owner.name} has no {use} left.")
                continue
            scene.update(user, used=(*owner.used, use))
        level, at, throws = _powers.level_of(owner), len(scene.lines), Throws(scene)
        worked = _powers.worked(group, scene.entries, level, owner.hit_points)
        power = Power(use or name, worked, entry=owner.statistics.entry, level=level)
        _resolving.resolve(scene, user, power, [target], throws, ask_saves=True)
        if len(scene.lines) > at:
            first, notes = scene.lines[at], (each.note.removesuffix(".") for each in worked if each.note)
            working = (f"From {owner.name}'s {power.name}", *throws.working, *first.working, *notes)
            scene.lines[at] = Line(first.text, working, rule=power.entry)


def _by_use(effects: Iterable[Effect]) -> Iterable[tuple[str, list[Effect]]]:
    uses: dict[str, list[Effect]] = {}
    for each in effects:
        uses.setdefault(each.use, []).append(each)
    return uses.items()
