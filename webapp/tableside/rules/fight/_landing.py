"""What an effect does to a target that it has reached: damage or healing, and then what lasts."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import partial

from tableside.content._effect_words import effect_in_words
from tableside.content._effects import AGAIN, ALL, DAMAGE_TYPES, DEAD, HALF, LATER, PERMANENT, SELF, THE_FIGHT, Effect
from tableside.content.library import library
from tableside.content.markup import signed
from tableside.dice.roll import minus
from tableside.rules.becmi.clock import Unit, time_left
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight import _boons, _confusion, _defences, _lengths, _rust, harm, perils
from tableside.rules.fight._powers import Power
from tableside.rules.fight._throws import Throws
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import IDLE, Condition, State
from tableside.rules.fight.party import LASTING
from tableside.rules.fight.scene import Scene
from tableside.rules.odnd.abilities import constitution_effects
from tableside.rules.words import listed
from tableside.rules.working import Worked

_BEYOND_DISPELLING = frozenset({"petrification", "curse", "disease"})


@dataclass
class Casting:
    """The working state of one use of a power while it is resolved. `place` is the index of the current effect.

    By each target's id: what `befell` it, the `working` of its dice, why it was `spared`, whether it was `struck` by a
    roll to hit, and the prompt that is `waiting` for its save. `saves` caches the rolls needed. Summoned
    creatures that are `dismissed` leave the fight once the log has named them.
    """

    scene: Scene
    user: str
    power: Power
    throws: Throws
    targets: list[str]
    place: int = 0
    befell: dict[str, list[str]] = field(default_factory=dict)
    working: dict[str, list[str]] = field(default_factory=dict)
    spared: dict[str, str] = field(default_factory=dict)
    struck: dict[str, bool] = field(default_factory=dict)
    waiting: dict[str, int] = field(default_factory=dict)
    given: dict[tuple[str, State], Condition] = field(default_factory=dict)
    dismissed: set[str] = field(default_factory=set)
    saves: dict[tuple[int, int, tuple[Condition, ...]], Worked[int | None]] = field(default_factory=dict)
    _tags: dict[tuple[int, str], frozenset[str]] = field(default_factory=dict)

    @property
    def origin(self) -> str:
        """The user and the power in words, such as `Cobra 1's spit`."""
        user = self.scene.combatants.get(self.user)
        return f"{user.name}'s {self.power.name}" if user else self.power.name

    def roll(self, what: str, label: str, dice: str, who: str = "", needs: str = "", *, high: bool = False) -> int:
        """Return the total of a roll for the current effect.

        After the first effect, the roll's key ends in the effect's number: `lasts-2`.
        """
        return self.throws.total(f"{what}-{self.place + 1}" if self.place else what, label, dice, who, needs, high=high)

    def rounds(self, what: str, length: str) -> int | None:
        unit = f"{_lengths.unit_of(length).capitalize()}s"
        return _lengths.rounds_in(length, partial(self.roll, what, unit))

    def is_friend(self, target: Combatant) -> bool:
        return self.user in self.scene.combatants and self.scene[self.user].side is target.side

    def tags_for(self, effect: Effect, target: Combatant) -> frozenset[str]:
        """The tags of the current effect and its user, as this target's defences see them.

        They are cached, so that a crowd of one kind works them out once.
        """
        key = self.place, target.statistics.trait("alignment")
        if key not in self._tags:
            user = self.scene.combatants.get(self.user)
            self._tags[key] = self.power.tags_of(effect) | (_boons.seen_by(target, user) if user else _boons.NO_TAGS)
        return self._tags[key]

    def say(self, who: str, clause: str) -> None:
        if clause not in (said := self.befell.setdefault(who, [])):
            said.append(clause)

    def note(self, who: str, line: str) -> None:
        if line not in (noted := self.working.setdefault(who, [])):
            noted.append(line)

    def tell(self) -> None:
        """Log a line for each target, or one for all that fared alike."""
        alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
        for who in dict.fromkeys((*self.targets, *self.befell, *self.spared)):
            spared = who in self.spared and who not in self.waiting and f"not affected ({self.spared[who]})"
            if text := "; ".join(self.befell.get(who, ())) or spared:
                alike.setdefault((text, tuple(self.working.get(who, ()))), []).append(who)
        for (text, working), group in alike.items():
            self.scene.say(f"{self.scene.names(group)}: {text}.", working)
        for who in self.befell:
            if (who, State.CONFUSED) in self.given and self.scene.fight.steps and not self.scene[who].acted:
                _confusion.stir(self.scene, who)
            elif who in self.dismissed:
                del self.scene.combatants[who]


def land(
    casting: Casting, effect: Effect, who: str, *, times: int = 1, saved: bool = False, quietly: bool = False
) -> None:
    """Apply one effect to one target. `times` is the number of missiles that strike it.

    `saved` says that the target made its save, and `quietly` keeps that out of the log.
    """
    if saved:
        if not quietly:
            casting.say(who, "saves")
        if effect.save.passed == HALF:
            _wound(casting, effect, who, times, saved=True)
        elif effect.save.passed:
            _last(casting, Effect(condition=effect.save.passed, lasts=effect.lasts), who)
        return
    if effect.after:
        _put_off(casting, effect, who)
        return
    needless = effect.cures and DEAD not in effect.cures and not cured_by(effect, casting.scene[who])
    if effect.survival and not needless and not _survives(casting, effect, who):
        return
    if effect.cures:
        _cure(casting, effect, who)
    if effect.damage:
        _wound(casting, effect, who, times)
    if effect.heal:
        points = casting.scene[who].wounds if effect.heal == ALL else casting.roll("heal", "Healing", effect.heal)
        healed = harm._mend(casting.scene, who, points)
        casting.say(who, f"healed of {healed}, {_left(casting.scene[who])}")
    if effect.drains and not casting.scene[who].dead:
        casting.say(who, perils._drain(casting.scene, who, casting.user, effect.drains).removesuffix("."))
    if effect.kills:
        harm.kill(casting.scene, who, source=casting.user)
        casting.say(who, "killed")
    if effect.special == "dispel":
        _dispel(casting, who)
    elif effect.special:
        casting.say(who, _rust.rust(casting.scene, who, effect, partial(casting.roll, "rust", "Rust", "1d100", who)))
    if not casting.scene[who].dead:
        _last(casting, effect, who)
    if effect.says:
        casting.say(who, effect.says)


def _left(combatant: Combatant) -> str:
    if combatant.dead:
        return harm._rising(combatant) or "killed"
    return (
        f"{combatant.wounds} lost in all" if combatant.hit_points is None else f"{minus(combatant.hit_points)} hp left"
    )


def _wound(casting: Casting, effect: Effect, who: str, times: int, *, saved: bool = False) -> None:
    target = casting.scene[who]
    tags, dice = casting.tags_for(effect, target), effect.damage
    if effect.missiles:
        dice = _times(dice, times)
        dealt = casting.roll("damage", "Damage", dice, who)
        casting.note(who, f"Missiles ×{times}, {dice}: {dealt}")
    else:
        dealt = casting.roll("damage", "Damage", dice)
    for label, each_die in _boons.bonuses(target, "taken_a_die", tags).items():
        if count := sum(int(each or 1) for each in re.findall(r"(\d*)d\d", dice)):
            dealt = max(count, dealt + count * each_die)
            casting.note(who, f"{label}, {signed(each_die)} a die: {dealt}")
    dealt = _defences.halved(dealt) if saved else max(0, dealt)
    if halving := _defences.halving(target, tags):
        dealt = _defences.halved(dealt)
        casting.note(who, f"Takes {halving}")
    harm.wound(casting.scene, who, dealt, source=casting.user, tags=tags)
    kind = "".join(f"{each} " for each in effect.type.split() if each in DAMAGE_TYPES)
    casting.say(who, f"{dealt} {kind}damage, {_left(casting.scene[who])}")


def _times(dice: str, times: int) -> str:
    """The dice of so many missiles: three of `1d6+1` are `3d6+3`."""
    if found := re.fullmatch(r"(\d*)(d\d+)([+-]\d+)?", dice):
        return f"{int(found[1] or 1) * times}{found[2]}" + (f"{int(found[3]) * times:+}" if found[3] else "")
    return "+".join([f"({dice})"] * times)


def _survives(casting: Casting, effect: Effect, who: str) -> bool:
    if (scores := casting.scene[who].statistics.abilities) is None:
        casting.note(who, "No roll to survive, since Constitution is not known")
        return True
    chances = constitution_effects(scores.constitution).value
    chance = chances.spell_survival if effect.survival == "spell" else chances.resurrection
    roll = casting.throws.total("survival", "Survival", "1d100", who, f"{chance} or less")
    casting.note(who, f"Survival, {chance}%: rolls {roll}")
    if roll > chance:
        harm.kill(casting.scene, who)
        casting.say(who, "does not survive")
    return roll <= chance


def _types(condition: Condition) -> frozenset[str]:
    state = State.DISEASED if condition.state is State.GHOUL_DISEASE else condition.state
    return Effect(condition=state.value).types.union([state.value], *(each.types for each in condition.effects))


def _cures(effect: Effect) -> frozenset[str]:
    """The conditions that an effect cures, with their types: a cure for a condition cures its whole type too."""
    return frozenset(effect.cures).union(*(Effect(condition=each).types for each in effect.cures))


def cured_by(effect: Effect, patient: Combatant) -> list[Condition]:
    return [each for each in patient.conditions if _cures(effect) & _types(each)]


def _cure(casting: Casting, effect: Effect, who: str) -> None:
    scene, patient = casting.scene, casting.scene[who]
    cured, ended = _cures(effect), cured_by(effect, patient)
    for each in ended:
        harm.drop(scene, who, each)
    if "poison" in cured:
        due = [key for key, each in scene.prompts.items() if each.peril is Peril.POISON and each.who == (who,)]
        scene.prompts = {key: each for key, each in scene.prompts.items() if key not in due}
    if DEAD in cured:
        scene.update(who, wounds=(patient.full_hit_points or 1) - 1, last_blow=False)
        harm.lift(scene, who, State.RISING, State.POISONED, State.ACID, State.HURTING)
        casting.say(who, "alive again")
    elif ended:
        casting.say(who, f"cured ({listed(dict.fromkeys(each.label for each in ended))})")
    else:
        casting.spared[who] = "nothing to cure"


def _dispel(casting: Casting, who: str) -> None:
    """End the spells on a target. One from a caster of higher level has a chance to hold."""
    scene, each_level = casting.scene, library().entry("odnd/dispel-magic").figure("fails")
    casting.spared[who] = "no spell on it"
    for each in scene[who].conditions:
        by_hand = each.state is State.SPELL and not each.entry
        if not (each.level or by_hand) or _types(each) & _BEYOND_DISPELLING:
            continue
        if (holds := each_level * (each.level - casting.power.level)) > 0:
            roll = casting.throws.total("dispel", "Dispel", "1d100", who, f"over {holds}", high=True)
            casting.note(who, f"{each.label.capitalize()}, of level {each.level}, holds on {holds}%: rolls {roll}")
            if roll <= holds:
                casting.say(who, f"not dispelled ({each.label})")
                continue
        harm.drop(scene, who, each)
        casting.say(who, f"dispelled ({each.label})")
        if each.state is State.SUMMONED:
            casting.dismissed.add(who)


def _put_off(casting: Casting, effect: Effect, who: str) -> None:
    rounds = casting.rounds("after", effect.after)
    bare = Effect(targets=SELF)
    gates = ("targets", "after", "save", "chance", "attack", "on", "note", "pool", "single_from", "missiles")
    later = replace(effect, use=casting.power.name, **{name: getattr(bare, name) for name in gates})
    give(casting, who, State.PENDING, rounds, f"{casting.power.name} strikes", later)
    casting.say(who, f"in {time_left(rounds or 1)}, {effect_in_words(later).partition(': ')[2]}")


def _only_marks(effect: Effect) -> bool:
    """Whether the effect does nothing that is tracked, beyond leaving its name on the target as a condition."""
    instant = effect.damage or effect.heal or effect.drains or effect.kills or effect.cures or effect.special
    return not instant and (effect.lasts == PERMANENT or not (effect.says or effect.on in (AGAIN, LATER)))


def _last(casting: Casting, effect: Effect, who: str) -> None:
    if not (effect.condition or effect.each_round or effect.changes_rolls or _only_marks(effect)):
        return
    scene = casting.scene
    state = State(effect.condition) if effect.condition else State.HURTING if effect.each_round else State.SPELL
    rounds = casting.rounds("lasts", effect.lasts)
    until = rounds
    if rounds and state in IDLE and _lengths.unit_of(effect.lasts) == Unit.ROUND:
        until = harm.own_rounds(scene, who, rounds)
    rolled = {name: str(casting.roll(name, name.capitalize(), text)) for name, text in effect.modifiers.given.items()}
    kept = Effect(
        type=effect.type,
        lasts=THE_FIGHT * (effect.lasts == THE_FIGHT),
        modifiers=replace(effect.modifiers, **rolled),
        **{name: getattr(effect, name) for name in ("versus", "defences", "forbids", "ends", "stacks")},
    )
    name = "" if effect.condition else casting.power.name
    give(casting, who, state, until, name, kept, amount=effect.each_round)
    casting.say(who, (name or state.label) + harm.lasting(rounds))
    if kept.modifiers.given.keys() & {"strength", "strength_is"}:
        _weaken(casting, who)


def _weaken(casting: Casting, who: str) -> None:
    score, _ = _boons.strength(casting.scene[who])
    casting.note(who, "Strength is not known, so no roll changes" if score is None else f"Strength is now {score}")
    if score is not None and score <= 0:
        harm.kill(casting.scene, who, source=casting.user)
        casting.say(who, "dies, with no Strength left")


def give(
    casting: Casting, who: str, state: State, rounds: int | None, name: str, kept: Effect, *, amount: str = ""
) -> None:
    """Give a target a condition from this use of a power.

    It replaces one from an earlier use of the same entry, unless it stacks, and merges with one from this use.
    """
    scene, power, clock = casting.scene, casting.power, casting.scene.fight.clock
    earlier = casting.given.get((who, state))
    effects = (*(earlier.effects if earlier else ()), *[kept] * (kept != Effect()))
    until = None if rounds is None else clock + rounds
    # The weakness after being raised gets no level, so that it cannot be dispelled.
    level = power.level * ("spell" in power.tags and all(DEAD not in each.cures for each in power.effects))
    new = Condition(state, clock, until, casting.user, amount, name, power.entry, level, effects)

    def replaced(old: Condition) -> bool:
        same = (old.state, old.name) == (state, name) and (old.entry == power.entry or state in LASTING)
        return old is earlier or (same and not kept.stacks)

    casting.given[who, state] = new
    harm._take_on(scene, who, new, replaced)
