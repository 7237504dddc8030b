"""The rows of the referee's versions of tables that the working of an attack names."""

from __future__ import annotations

from tableside.content._in_play import source
from tableside.rules.basics.attacks import monster_needs
from tableside.rules.fight import _blows
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.to_hit import Aim
from tableside.rules.party import figures
from tableside.rules.working import Reason, _of_versions


def of_versions(scene: Scene, attacker: Combatant, target: Combatant, aim: Aim) -> tuple[Reason, ...]:
    """The rows of any versions that an attack's roll to hit or its damage comes from."""
    if source.get().current is None:
        return ()
    ours, reasons = attacker.statistics, list(aim._reasons)
    if attacker.is_character:
        sheet = scene.fight.party.character(attacker.id)
        reasons[:0] = figures.thac0(sheet).reasons
        if not attacker.shoots:
            reasons += (*figures.melee_bonus(sheet).reasons, *figures.damage_bonus(sheet).reasons)
    elif ours.thac0 is None and ours.hit_dice:
        reasons[:0] = monster_needs(ours.hit_dice, aim.armour_class).reasons
    if scene.rules.on(_blows._VARIABLE) and any(e.armed and not e.damage for e in _blows.blows_of(scene, attacker)):
        reasons += _blows._weapon_damage(attacker, target).reasons
    return _of_versions(dict.fromkeys(reasons))
