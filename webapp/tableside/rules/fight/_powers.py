"""One use of a spell, an item or a monster's power, with its figures worked out for whoever uses it."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from tableside.content._effect_reading import filled
from tableside.content._effects import AGAIN, SELF, Effect
from tableside.content.entries import Spell
from tableside.content.library import Library
from tableside.content.scaling import MAX_LEVEL
from tableside.rules.fight import _boons, _defences, _limits
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.scene import Scene
from tableside.rules.odnd.hit_dice import HitDice

MAGIC = frozenset({"magic"})
SPELL = MAGIC | {"spell"}
ORDINARY = frozenset({"ordinary"})
_FORMULAS = ("targets", "pool", "missiles", "damage", "heal", "each_round", "lasts", "after", "summons")


@dataclass(frozen=True)
class Power:
    """The effects of one use of a spell, an item or a monster's power, with every formula worked out.

    `name` labels the conditions that it leaves, and `tags` say what kind of thing it is, such as `spell`.

    `plus` is added to a roll to hit, as for a staff's charged blow.
    """

    name: str
    effects: tuple[Effect, ...]
    tags: frozenset[str] = MAGIC
    entry: str = ""
    level: int = 1
    plus: int = 0

    @property
    def aimed(self) -> list[Effect]:
        """The effects that need targets to be chosen."""
        return [each for each in self.effects if each.targets != SELF and not each.summons]

    @property
    def is_hostile(self) -> bool:
        return any(each.is_hostile for each in self.aimed)

    @property
    def needs_targets(self) -> bool:
        """Whether targets must be chosen for it to be applied. A wall or a cloud can be raised with nobody in it."""
        return any(each.on != AGAIN for each in self.aimed)

    def tags_of(self, effect: Effect) -> frozenset[str]:
        """The tags of one of its effects, against which a target's defences are matched."""
        tags = {*self.tags, *effect.types, effect.save.against, effect.attack}
        if "paralysis" in tags and "spell" in tags:
            tags.add("hold")
        return frozenset((tags | MAGIC) - ORDINARY if "holy" in tags else tags)

    def missing(self, effect: Effect, target: Combatant) -> str:
        """Why one of its effects cannot work on this target, whatever the dice say. Empty if it can."""
        revives = "dead" in effect.cures
        if target.dead and not (revives or "dead" in effect.only or (effect.damage and target._lying)):
            return "dead"
        if revives and not target.dead:
            return "not dead"
        return _limits.beyond(effect, _boons.tags_of(target), hit_dice_of(target), target.hit_points) or (
            _defences.barring(target, self.tags_of(effect), damage=bool(effect.damage or effect.each_round))
        )

    def useless_on(self, target: Combatant) -> str:
        """Why none of its effects can work on this target. Empty if one can."""
        reasons = [self.missing(each, target) for each in self.aimed]
        return reasons[-1] if reasons and all(reasons) else ""


def natural(name: str, effects: tuple[Effect, ...], entry: str = "", level: int = 1) -> Power:
    """Build a monster's natural power. It is magical, unless all that it does is plain damage, as a boulder does."""
    plain = all(each.damage and not each.type and each.save.against not in ("breath", "spells") for each in effects)
    return Power(name, effects, ORDINARY | {"weapon"} if plain else MAGIC, entry, level)


def hit_dice_of(combatant: Combatant) -> HitDice | None:
    """The combatant's hit dice, or None if they are not known. A character's level stands for hit dice."""
    ours = combatant.statistics
    return HitDice(ours.level) if ours.level else _parsed(ours.hit_dice) if ours.hit_dice else None


_parsed = lru_cache(maxsize=256)(HitDice.parse)


def level_of(combatant: Combatant) -> int:
    """The level at which it uses magic."""
    own, hit_dice = combatant.statistics.trait("caster_level"), hit_dice_of(combatant)
    return max(1, min(MAX_LEVEL, int(own) if own.isdecimal() else hit_dice.level if hit_dice else 1))


def uses_of(effects: Iterable[Effect], moments: Container[str] = ("", AGAIN)) -> dict[str, list[Effect]]:
    """Group the effects whose `on` is among `moments` by the name of their use, with the usual use first."""
    uses: dict[str, list[Effect]] = {}
    for each in effects:
        if each.on in moments:
            uses.setdefault(each.use, []).append(each)
    return uses


def _counted_as(effect: Effect) -> str:
    """The name under which an effect's uses are counted. All of a monster's breaths share one count."""
    return "breath" if effect.save.against == "breath" else effect.use or effect.on


def uses_left(user: Combatant, effect: Effect) -> int | None:
    """How many more times the user can use this effect; None if there is no limit."""
    return max(0, effect.uses - user.used.count(_counted_as(effect))) if effect.uses else None


def spend_use(scene: Scene, who: str, effect: Effect) -> None:
    if effect.uses:
        scene.update(who, used=(*scene[who].used, _counted_as(effect)))


def worked(
    effects: Iterable[Effect], entries: Library, level: int, hit_points: int | None, lasts: str = ""
) -> tuple[Effect, ...]:
    """Return the effects with their formulas filled in, and each reference to a spell replaced by that spell's effects.

    `lasts` is the duration for effects that give none.
    """
    done: list[Effect] = []
    for each in effects:
        if not each.spell:
            done.append(_filled(replace(each, lasts=each.lasts or lasts), level, max(1, hit_points or 1)))
        elif isinstance(spell := entries.get(each.spell), Spell):
            unknown = Effect(targets=SELF, note=f"It works as {spell.title}. The referee decides what that does.")
            usual = [one for one in next(iter(uses_of(spell.effects).values()), []) if not one.spell] or [unknown]
            theirs = [replace(one, lasts=each.lasts or one.lasts, free=each.free) for one in usual]
            theirs[0] = replace(theirs[0], note=f"{theirs[0].note} {each.note}".strip())
            done += worked(theirs, entries, each.level or level, hit_points, spell.lasts)
    return tuple(done)


@lru_cache(maxsize=256)
def _filled(effect: Effect, level: int, hit_points: int) -> Effect:
    modifiers = {name: filled(text, level, hit_points) for name, text in effect.modifiers.given.items()}
    texts = {name: filled(getattr(effect, name), level, hit_points) for name in _FORMULAS}
    return replace(effect, modifiers=replace(effect.modifiers, **modifiers), **texts)  # type: ignore[arg-type]
