"""The lasting effects that a combatant has, from its nature, its gear and its conditions, and what they add up to."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import lru_cache

from tableside.content._effects import ALWAYS, Effect, fitting
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.toggles import UNARMED
from tableside.rules.in_force import _OverridableError
from tableside.rules.odnd import abilities
from tableside.rules.odnd.classes import HIGHEST_SCORE, CharacterClass

NO_TAGS: frozenset[str] = frozenset()
_LOWEST_SCORE = 3


def held(combatant: Combatant) -> Iterator[tuple[str, Effect]]:
    """Yield each lasting effect on the combatant, with its label for the working. A weapon's are in `wielded`."""
    for effect in combatant.statistics.effects:
        if effect.on == ALWAYS:
            yield effect.use or combatant.statistics.name, effect
    for condition in combatant.conditions:
        if condition.state is not State.PENDING:
            yield from ((condition.label, effect) for effect in condition.effects)


def wielded(combatant: Combatant) -> tuple[Effect, ...]:
    """The effects of the weapon that it is striking with."""
    arms = combatant.arms
    return arms.effects if arms and combatant.toggles.isdisjoint(UNARMED) else ()


def tags_of(combatant: Combatant) -> frozenset[str]:
    """The tags that say what kind of creature it is, such as `undead`, `person` or `caster`."""
    ours = combatant.statistics
    regenerates = State.REGENERATING in combatant.states
    return _tags(ours.tags, ours.entry, ours.level is not None, "spells" in ours.specials, regenerates, combatant.dead)


@lru_cache(maxsize=512)
def _tags(tags: tuple[str, ...], entry: str, *flags: bool) -> frozenset[str]:
    applying = (name for name, flag in zip(("person", "caster", "regenerating", "dead"), flags, strict=True) if flag)
    fighter = [CharacterClass.FIGHTER.value] * (CharacterClass.PALADIN in tags)
    return frozenset((*map(str.lower, tags), entry.partition("/")[2], *applying, *fighter))


def seen_by(combatant: Combatant, other: Combatant) -> frozenset[str]:
    """The tags of `other`, for the `versus` of this combatant's modifiers."""
    ours, theirs = combatant.statistics.trait("alignment").lower(), other.statistics.trait("alignment").lower()
    return tags_of(other) if ours and ours == theirs else tags_of(other) | {"other-alignment"}


def _value(effect: Effect, name: str, tags: Set[str]) -> int | None:
    value = effect.modifiers.given.get(name, "")
    # Dice in a standing effect of the user's own are a fault that the editor points out.
    counts = value.lstrip("+-").isdecimal() and (not effect.versus or fitting(effect.versus, tags))
    return int(value) if counts else None


def bonuses(combatant: Combatant, name: str, tags: Set[str] = NO_TAGS) -> dict[str, int]:
    """Return the combatant's bonuses to `name`, a field of `Modifiers`, by the label of each one's source.

    Under one label, a later bonus replaces an earlier one unless its effect stacks.
    """
    found: dict[str, int] = {}
    if combatant.conditions or combatant.statistics.effects:
        for label, effect in held(combatant):
            if (value := _value(effect, name, tags)) is not None:
                found[label] = value + found.get(label, 0) * effect.stacks
    return found


def weapon_plus(combatant: Combatant, name: str, tags: Set[str]) -> int:
    """What its weapon adds to `to_hit` or `damage`: its plus, or the best figure that it has against this foe."""
    if combatant.arms is None or not combatant.toggles.isdisjoint(UNARMED):
        return 0
    special = (_value(each, name, tags) for each in combatant.arms.effects if each.on == ALWAYS)
    return max((each for each in special if each is not None), default=combatant.arms.plus)


def armour_class(combatant: Combatant, base: int, tags: Set[str] = NO_TAGS) -> tuple[int, list[str]]:
    """Return the armour class `base` after the combatant's effects, and the labels of the effects that changed it."""
    now, causes = base, []
    for name in ("ac_is", "ac", "ac_bonus") if combatant.conditions or combatant.statistics.effects else ():
        for label, value in bonuses(combatant, name, tags).items():
            was, now = now, value if name == "ac_is" else min(now, value) if name == "ac" else now - value
            causes += [label] * (now != was)
    return now, causes


def armour_class_now(combatant: Combatant) -> int | None:
    """The armour class with lasting effects applied, against an attack of no particular kind; None if unknown."""
    base = combatant.statistics.armour_class
    return None if base is None else armour_class(combatant, base)[0]


def strength(combatant: Combatant) -> tuple[int | None, str]:
    """Its Strength now, and the names of what has changed it. None where the score is not known."""
    fixed, added = bonuses(combatant, "strength_is"), bonuses(combatant, "strength")
    scores = combatant.statistics.abilities
    base = min(fixed.values()) if fixed else scores.strength if scores else None
    return None if base is None else base + sum(added.values()), " and ".join(fixed | added)


def strength_shift(combatant: Combatant, name: str) -> dict[str, int]:
    """What a changed Strength adds to `to_hit` or `damage` in melee, over what the sheet's figures give."""
    score, cause = strength(combatant) if combatant.statistics.level is not None else (None, "")
    if score is None or not cause:
        return {}
    scores, fighter = combatant.statistics.abilities, CharacterClass.FIGHTER in tags_of(combatant)
    score = max(_LOWEST_SCORE, min(HIGHEST_SCORE, score))
    percentile = scores.percentile if scores and scores.strength == score else None
    usual = (scores.strength, scores.percentile) if scores else (abilities.average_score(), None)
    now, was = (abilities.strength_effects(*each, fighter=fighter).value for each in ((score, percentile), usual))
    shift: int = getattr(now, name) - getattr(was, name)
    return {cause: shift} if shift else {}


def forbidding(combatant: Combatant, deed: str) -> str:
    """The name of whatever stops its every `attack` or `spell`. Empty if nothing does."""
    return next((label for label, effect in held(combatant) if deed in effect.forbids), "")


def check_free(combatant: Combatant, deed: str, *, override: bool) -> None:
    if (cause := forbidding(combatant, deed)) and not override:
        raise _OverridableError(f"{combatant.name} cannot {'cast' if deed == 'spell' else deed}: {cause}.")


def after_acting(scene: Scene, who: str, tags: Set[str]) -> None:
    """End the combatant's effects that an act with these tags breaks, as an attack breaks invisibility.

    A condition ends with the last of its effects.
    """
    for condition in scene[who].conditions:
        kept = tuple(each for each in condition.effects if not fitting(each.ends, tags))
        if kept != condition.effects:
            left = [replace(condition, effects=kept)] * bool(kept)
            scene.update(who, conditions=(*(each for each in scene[who].conditions if each is not condition), *left))
            name = scene[who].name
            text = f"{name}'s {condition.name} ends" if condition.name else f"{name} is no longer {condition.label}"
            scene.say(f"{text}{' in part' * bool(kept)}.", rule=condition.entry)


def lose_image(scene: Scene, who: str) -> str:
    """Remove one of the combatant's mirror images to take a blow.

    Returns a sentence for the log, or "" if it has none.
    """
    for condition in scene[who].conditions:
        for effect in condition.effects:
            if (left := int(effect.modifiers.images or 0) - 1) >= 0:
                fewer = replace(effect, modifiers=replace(effect.modifiers, images=str(left)))
                kept = tuple(fewer if each is effect else each for each in condition.effects)
                others = (each for each in scene[who].conditions if each is not condition)
                scene.update(who, conditions=(*others, *[replace(condition, effects=kept)] * bool(left)))
                return f"An image vanishes, leaving {left or 'none'}."
    return ""
