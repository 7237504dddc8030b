"""A monster's attacks for one round, rolled before anyone has said whom they are aimed at."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tableside.content.entries import Attack, Monster, Routine
from tableside.dice import Roll, Roller
from tableside.rules.in_force import DEFAULT_RULES
from tableside.rules.odnd.armour import unarmoured

if TYPE_CHECKING:
    from tableside.rules.fight.to_hit import Aim


@dataclass(frozen=True)
class Blow:
    """One rolled attack. `best_armour` is the lowest armour class that it hits; None if the hit dice are unknown."""

    attack: Attack
    to_hit: Roll
    damage: Roll | None
    best_armour: int | None

    @property
    def misses_anyone(self) -> bool:
        return self.best_armour is not None and self.best_armour > unarmoured()


def roll_routine(monster: Monster, routine: Routine, *, dice: Roller) -> list[Blow]:
    """Roll a d20 for each blow of the routine, and its damage whether or not it will hit."""
    aim, blows = _aim(monster, routine), []
    for attack in routine.attacks:
        for _ in range(attack.count):
            to_hit = dice.roll("1d20")
            damage = dice.roll(attack.damage) if attack.damage else None
            best = None if aim.unknown else min(aim._best_hit(to_hit.total), unarmoured() + 1)
            blows.append(Blow(attack, to_hit, damage, best))
    return blows


def _aim(monster: Monster, routine: Routine) -> Aim:
    # Reading an entry should not wait for the fight's rules to load.
    from tableside.rules.fight import bestiary, to_hit
    from tableside.rules.fight.combatant import Combatant, Side, Statistics

    effects = tuple(each for each in monster.effects if each.routine in ("", routine.name))
    ours = Statistics(monster.title, hit_dice=bestiary._readable(routine.hd or monster.hd) or "", effects=effects)
    return to_hit._unaimed(Combatant("", monster.title, Side.FOES, ours), DEFAULT_RULES)
