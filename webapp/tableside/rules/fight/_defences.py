"""What a creature's defences do to a blow or an effect. Both are described by tags, such as `fire` or `silver`."""

from __future__ import annotations

from collections.abc import Set

from tableside.content._effect_words import named
from tableside.content._effects import ALWAYS, DAMAGE_TYPES, NO_DEFENCES, Defences, fitting
from tableside.rules.fight import _boons
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.toggles import UNARMED, Toggle

_UNDEAD = Defences(immune=("poison", "disease", "charm", "hold", "sleep"))


def defences_of(combatant: Combatant) -> list[Defences]:
    """The combatant's own defences, and those that its lasting effects give it."""
    ours = combatant.statistics
    lent = (effect.defences for _, effect in _boons.held(combatant)) if combatant.conditions or ours.effects else ()
    return [*ours.defences, *[_UNDEAD] * ("undead" in ours.tags), *(each for each in lent if each != NO_DEFENCES)]


def pluses(plus: int) -> set[str]:
    """The tags of a weapon with this plus."""
    return {f"+{each}" for each in range(1, plus + 1)}


def means_of(attacker: Combatant) -> frozenset[str]:
    """The tags that describe the attacker's blows, such as `melee` or `silver`, but not the attacker itself."""
    arms = attacker.arms if attacker.toggles.isdisjoint(UNARMED) else None
    tags = {"attack", "weapon", "missile" if attacker.shoots else "melee", *(arms.tags if arms else ())}
    if arms and (arms.plus or arms.effects):
        tags.update(["magic"], pluses(arms.plus))
        tags.update(*(each.types for each in arms.effects if each.on == ALWAYS))
    tags.update(each.value for each in (Toggle.SILVER, Toggle.MAGIC) if each in attacker.toggles)
    return frozenset(tags if "magic" in tags else tags | {"ordinary"})


def blow_tags(attacker: Combatant, target: Combatant) -> frozenset[str]:
    """The tags of a blow and of its attacker, against which the target's defences and modifiers are matched."""
    means = means_of(attacker)
    # A flaming sword still cuts what fire cannot burn.
    if (types := means.intersection(DAMAGE_TYPES)) and barring(target, types, damage=False):
        means -= types
    return means | _boons.seen_by(target, attacker)


def barring(target: Combatant, tags: Set[str], *, damage: bool) -> str:
    """Why an attack with these tags does nothing to the target, such as `immune to fire`. Empty if it works."""
    for each in defences_of(target):
        if immune := fitting(each.immune, tags):
            return f"immune to {named([immune])}"
        if damage and each.harmed_only_by and not fitting(each.harmed_only_by, tags):
            return f"harmed only by {named(each.harmed_only_by)}"
    return ""


def against_blows(attacker: Combatant, target: Combatant) -> str:
    """Why this attacker's blows cannot wound the target. Empty if they can."""
    return barring(target, blow_tags(attacker, target), damage=True) if defences_of(target) else ""


def halving(target: Combatant, tags: Set[str]) -> str:
    """Why the damage is halved, such as `half damage from fire`. Empty if it is not."""
    halved = next(filter(None, (fitting(each.half_damage, tags) for each in defences_of(target))), "")
    return halved and f"half damage from {named([halved])}"


def halved(damage: int) -> int:
    """Halve damage, rounding down, but never from 1 to 0."""
    return max(damage // 2, min(damage, 1))


def always_saves(target: Combatant, tags: Set[str]) -> bool:
    return any(fitting(each.always_saves, tags) for each in defences_of(target))


def magic_resistance(target: Combatant) -> int:
    return max((each.magic_resistance for each in defences_of(target)), default=0)
