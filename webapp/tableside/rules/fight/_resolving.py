"""Working out a power: whom it reaches, and who escapes it. `_landing` does the rest."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tableside.content._effects import GROUPS, HALF, SELF, Effect
from tableside.rules.fight import _boons, _defences, _landing, _limits, _summoning, perils, to_hit
from tableside.rules.fight._landing import Casting
from tableside.rules.fight._powers import Power, hit_dice_of, natural
from tableside.rules.fight._throws import Throws
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Prompt
from tableside.rules.in_force import RuleError
from tableside.rules.notation import D20


def resolve(
    scene: Scene, user: str, power: Power, targets: Sequence[str], throws: Throws, *, ask_saves: bool = False
) -> None:
    """Apply a power to its targets, and log what it did to each. With `ask_saves`, saves are left as prompts."""
    casting = Casting(scene, user, power, throws, list(targets))
    reach = _Reach(casting)
    for place, effect in enumerate(power.effects):
        casting.place = place
        if effect.summons:
            _summoning.summon(casting, effect)
            continue
        for who, times in reach.of(effect).items():
            if not _gets_through(casting, effect, scene[who]):
                continue
            passed = _saved(casting, effect, scene[who], ask=ask_saves) if effect.save.against else False
            if passed is not None:
                _landing.land(casting, effect, who, times=times, saved=passed)
    casting.tell()


def conclude(scene: Scene, prompt: Prompt, throws: Throws, *, passed: bool) -> None:
    """Apply the effects that were waiting for this save."""
    (who,), power = prompt.who, natural(prompt.effects[0].use, prompt.effects)
    casting = Casting(scene, prompt.source, power, throws, [who])
    for place, effect in enumerate(power.effects):
        casting.place = place
        _landing.land(casting, effect, who, saved=passed, quietly=True)
    at = len(scene.lines)
    casting.tell()
    if len(scene.lines) > at:
        scene.lines[at] = replace(scene.lines[at], working=(*casting.throws.working, *scene.lines[at].working))


class _Reach:
    """Decides which targets each effect reaches. The effects of one use share a pool of hit dice or of creatures."""

    def __init__(self, casting: Casting) -> None:
        self._casting = casting
        self._taken: dict[str, int] = {}

    def of(self, effect: Effect) -> dict[str, int]:
        """The ids of the targets that an effect reaches, each with the number of times that it strikes them."""
        casting = self._casting
        scene, open_to = casting.scene, []
        for who in [casting.user] if effect.targets == SELF else casting.targets:
            if who not in scene.combatants:
                continue
            if why := casting.power.missing(effect, scene[who]):
                casting.spared[who] = why
            else:
                open_to.append(who)
        if not open_to or effect.targets == SELF:
            return dict.fromkeys(open_to, 1)
        if effect.missiles:
            each, more = divmod(casting.roll("missiles", "Missiles", effect.missiles, high=True), len(open_to))
            return {who: count for at, who in enumerate(open_to) if (count := each + (at < more))}
        return dict.fromkeys(self._within(effect, open_to), 1)

    def _within(self, effect: Effect, open_to: list[str]) -> list[str]:
        casting = self._casting
        hit_dice = {who: hit_dice_of(casting.scene[who]) for who in open_to}
        weaker = [who for who in open_to if not _limits.only_alone(effect, hit_dice[who])]
        for who in set(open_to) - set(weaker or open_to[:1]):
            casting.spared[who] = f"at {hit_dice[who]} hit dice, it can only be the one victim"
        if not weaker:
            return open_to[:1]
        if effect.pool:
            most = casting.throws.total("pool", "Hit dice affected", effect.pool, high=True)
            costs = {who: _limits.share_of_pool(hit_dice[who]) for who in weaker}
            weaker.sort(key=costs.__getitem__)
            why = f"the {most} hit dice are used up"
        elif effect.targets not in GROUPS and len(casting.targets) > 1:
            most = casting.throws.total("targets", "Creatures affected", effect.targets, high=True)
            costs, why = dict.fromkeys(weaker, 1), f"it reaches only {most}"
        else:
            return weaker
        left = most - sum(self._taken.values())
        for who in weaker:
            if who not in self._taken and costs[who] <= left:
                self._taken[who], left = costs[who], left - costs[who]
            elif who not in self._taken:
                casting.spared[who] = why
        return [who for who in weaker if who in self._taken]


def _gets_through(casting: Casting, effect: Effect, target: Combatant) -> bool:
    """Roll magic resistance, the roll to hit and the effect's own chance, and return whether it gets past them all."""
    who, resistance = target.id, _defences.magic_resistance(target)
    if resistance and "spell" in casting.power.tags and not casting.is_friend(target):
        roll = casting.throws.total("resistance", "Resistance", "1d100", who, f"{resistance} or less", high=True)
        casting.note(who, f"Magic resistance {resistance}%: rolls {roll}")
        if roll <= resistance:
            casting.spared[who] = "it resists the magic"
            return False
    if effect.attack in ("melee", "missile") and not _hits(casting, effect, target):
        return False
    if effect.chance:
        mark, sides = map(int, [*re.findall(r"\d+", effect.chance), "100"][:2])
        high = "+" in effect.chance
        roll = casting.roll("chance", "Chance", f"1d{sides}", who, f"{mark} or {'more' if high else 'less'}", high=high)
        casting.note(who, f"Chance, {effect.chance}: rolls {roll}")
        if roll < mark if high else roll > mark:
            casting.spared[who] = "by chance"
            return False
    return True


def _hits(casting: Casting, effect: Effect, target: Combatant) -> bool:
    scene, who = casting.scene, target.id
    if who not in casting.struck:
        aim = to_hit._unarmed_aim(scene[casting.user], target, scene.rules, missile=effect.attack == "missile")
        aim.add("magic", casting.power.plus, "becmi/melee")
        if aim.unknown:
            raise RuleError(f"{aim.unknown}. Enter it first.")
        if image := _boons.lose_image(scene, who):
            casting.struck[who] = False
            casting.note(who, image.removesuffix("."))
        elif aim.certain or aim.impossible:
            casting.struck[who] = not aim.impossible
            casting.note(who, aim.working)
        else:
            roll = casting.throws.total("hit", "To hit", f"1d{D20}", who, f"{aim.needed} or more", high=True)
            casting.struck[who] = roll >= aim.needed
            casting.note(who, f"{aim.working}. Rolls {roll}")
    if not casting.struck[who]:
        casting.spared[who] = "a miss"
    return casting.struck[who]


def _saved(casting: Casting, effect: Effect, target: Combatant, *, ask: bool) -> bool | None:
    """Roll the target's save against an effect, and return whether it passed; None if it is left as a prompt."""
    scene, who, save = casting.scene, target.id, effect.save
    if save.unwilling and casting.is_friend(target):
        return False
    tags = casting.tags_for(effect, target)
    if _defences.always_saves(target, tags):
        casting.note(who, "Saves against this without rolling")
        return True
    if save.alone:
        save = replace(save, modifier=save.modifier + save.alone * (len(casting.targets) == 1), alone=0)
    alike = casting.place, id(target.statistics), target.conditions
    if (needed := casting.saves.get(alike)) is None:
        needed = casting.saves[alike] = perils._save_against(scene, target, save, tags)
    if ask or needed.value is None:
        damage = effect.damage and str(casting.roll("damage", "Damage", effect.damage)) if not ask else effect.damage
        _leave_to_referee(casting, replace(effect, use=casting.power.name, save=save, damage=damage), who)
        return None
    roll = casting.throws.total("save", "Save", f"1d{D20}", who, f"{needed.value} or more")
    passed = roll >= needed.value
    verdict = "fails" if not passed else "half" if save.passed == HALF else "saves"
    is_plain = len(needed.reasons) == 1 and not needed.reasons[0].entry
    why = "" if is_plain else f" ({', '.join(map(str, needed.reasons))})"
    casting.note(who, f"Save against {save.against} {roll}, needing {needed.value}{why}: {verdict}")
    return passed


def _leave_to_referee(casting: Casting, effect: Effect, who: str) -> None:
    scene = casting.scene
    if who not in casting.waiting:
        scene.ask(Ask.SAVE, who, source=casting.user, why=casting.origin)
        casting.waiting[who] = max(scene.prompts)
    prompt = scene.prompts[casting.waiting[who]]
    scene.prompts[prompt.id] = replace(prompt, effects=(*prompt.effects, effect))
