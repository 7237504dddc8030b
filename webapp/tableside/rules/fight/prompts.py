"""Answering what waits for the referee: by our dice, by a number from the table, or by a plain yes or no."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.dice import Roller
from tableside.rules.becmi import called_hits, turned
from tableside.rules.becmi import morale as becmi_morale
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight import _blows, _boons, _powers, _resolving, attacks, harm, manoeuvres, morale, perils
from tableside.rules.fight._throws import Throw, Throws
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Line, Prompt
from tableside.rules.fight.to_hit import figure
from tableside.rules.in_force import RuleError
from tableside.rules.working import _version_row

_PACIFIST = becmi_morale.Moment.PACIFIST.label


@dataclass(frozen=True)
class Question:
    """A prompt in words. It is passed by `dice` at `needed` or more, or with `under` at that or less.

    With no `needed` the referee must say, unless it is `certain`. `yes` and `no` name the two outcomes.
    """

    text: str
    yes: str
    no: str = ""
    rule: str = ""
    dice: str = ""
    needed: int | None = None
    under: bool = False
    certain: bool | None = None
    working: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def terms(self) -> str:
        return "" if self.needed is None else f"{self.needed} or {'less' if self.under else 'more'} on {self.dice}"

    @property
    def rollable(self) -> bool:
        return self.needed is not None or self.certain is not None


def question(scene: Scene, prompt: Prompt, modifier: int = 0) -> Question:
    """Put a prompt into words, with the roll that decides it. `modifier` is the referee's, for morale."""
    if prompt.ask is Ask.REMINDER:
        return Question(prompt.why, "Noted", certain=True)
    first = scene[prompt.who[0]]
    name = scene.names(prompt.who)
    match prompt.ask:
        case Ask.SAVE:
            return _save_question(scene, prompt)
        case Ask.MORALE:
            rating = first.statistics.morale
            rule = becmi_morale.RETAINER_RULE if first.is_character else becmi_morale.RULE
            certain = None if rating is None else becmi_morale.without_rolling(rating)
            needed = None if rating is None or certain is not None else becmi_morale.holds_on(rating, modifier)
            bonuses = _boons.bonuses(first, "morale")
            needed = None if needed is None else needed + sum(bonuses.values())
            dice = library().entry(becmi_morale.RULE).phrase("dice")
            working: tuple[str, ...] = (
                f"Morale {rating or 'not known'}" + (f", {modifier:+} by the referee" if modifier else ""),
            )
            working += tuple(f"{label} {signed(bonus)}" for label, bonus in bonuses.items())
            return Question(
                f"Morale for {name}: {prompt.why}", "Holds", "Breaks", rule, dice, needed, True, certain, working
            )
        case Ask.ROUT:
            return Question(f"{name} will fight no more", "Retreat", rule=becmi_morale.RULE, certain=True)
        case Ask.FREE_ATTACK:
            mover = scene[prompt.source]
            aim = attacks.aim_in(scene, first, mover)
            text = f"{name} has a free attack on {mover.name}, who {prompt.why}"
            option = manoeuvres.free_attack_option(scene, prompt.why)
            rule = "house/attacks-of-opportunity" if option else "becmi/retreat"
            certain, options = None if aim.unknown else True, (option,) if option else ()
            return Question(text, "Attack", "Miss", rule, "1d20", None, False, certain, (aim.working,), options)
        case Ask.FOOTING:
            dexterity = first.statistics.dexterity or figure("house/round", "unknown_dexterity")
            stays = called_hits.stays_standing_on(dexterity, scene.rules)
            dazed = figure("becmi/head-hit", "concussed") if State.CONCUSSED in first.states else 0
            working = (*map(str, stays.reasons), *([f"Concussed {dazed}"] if dazed else []))
            dice = library().entry(called_hits.RULE).phrase("leg_die")
            text = f"{name}, {prompt.why}, may fall"
            needed = stays.value + dazed
            return Question(text, "Stands", "Falls", called_hits.RULE, dice, needed, True, None, working, stays.options)
        case Ask.RETURN:
            returns = turned.returning_rolls(scene.rules)
            sign, needed = returns.value
            dice = library().entry(turned.RETURN_RULE).phrase("dice")
            text = f"{name}, which was turned, may come back"
            return Question(
                text, "Returns", "Gone", turned.RETURN_RULE, dice, needed, sign == "<=", options=returns.options
            )
        case Ask.DISEASE:
            needed = figure("becmi/disease", "chance") + 1
            return Question(
                f"{name}'s disease comes to its crisis", "Recovers", "Dies", "becmi/disease", "1d100", needed
            )
        case _:
            text = f"{name}'s ghoul disease has run its course"
            return Question(text, "Was cured", "Dies", "house/ghoul", certain=False, options=("house-ghoul",))


def _save_question(scene: Scene, prompt: Prompt) -> Question:
    victim, source = scene[prompt.who[0]], scene.combatants.get(prompt.source)
    tags = _boons.seen_by(victim, source) if source else _boons.NO_TAGS
    if prompt.effects:
        first = prompt.effects[0]
        save = perils._save_against(
            scene, victim, first.save, tags | _powers.natural("", prompt.effects).tags_of(first)
        )
        against, rule = first.save.against, (source and source.statistics.entry) or "basics/saving-throws"
    else:
        peril = prompt.peril or Peril.POISON
        save, against, rule = perils._save_needed(scene, victim, peril, tags), peril.value, peril.rule
    text = f"{victim.name} must save against {against}" + (f", from {prompt.why}" if prompt.why else "")
    working = (*map(str, save.reasons), *(each.note for each in prompt.effects if each.note))
    rule = _version_row(save.reasons) or rule
    return Question(text, "Saved", "Failed", rule, "1d20", save.value, False, None, working, save.options)


def _at_stake(scene: Scene, prompt: Prompt) -> list[Throw]:
    """The dice that failing this save would call for. They are found by failing it in a copy of the scene."""
    if prompt.ask is not Ask.SAVE:
        return []
    copy = Scene(scene.frozen(), Roller(0), scene.rules, scene.entries)
    throws = Throws(copy, rehearsal=True)
    if prompt.effects:
        _resolving.conclude(copy, prompt, throws, passed=False)
    else:
        perils._suffer(copy, prompt, throws)
    return list(throws.asked.values())


def answer(
    scene: Scene,
    prompt_id: int,
    *,
    roll: int | None = None,
    passed: bool | None = None,
    modifier: int = 0,
    damage: int | None = None,
    rout: morale.Rout = morale.Rout.RETREAT,
    override: bool = False,
    totals: Mapping[str, int] | None = None,
) -> None:
    """Answer a prompt and apply the outcome. Our dice decide, unless a `roll` or `passed` is given.

    `modifier` is for a morale check, `damage` for a free attack, and `rout` for those whose morale has broken.

    `totals` are dice thrown at the table for what a failed save does, such as `{"turns": 5}` for paralysis.
    A free attack by one who has died since it was offered needs `override`.
    """
    if prompt_id not in scene.prompts:
        raise RuleError("That has been answered already.")
    prompt = scene.prompts.pop(prompt_id)
    asked = question(scene, prompt, modifier)
    if prompt.ask is Ask.ROUT:
        morale.rout(scene, prompt.who, rout)
    elif prompt.ask is Ask.FREE_ATTACK:
        _free_attack(scene, prompt, asked, roll, passed, damage, override)
    elif prompt.ask is not Ask.REMINDER:
        working, throws = list(asked.working), Throws(scene, totals)
        if passed is None and asked.needed is not None:
            total = scene.roll(asked.dice, roll)
            passed = total <= asked.needed if asked.under else total >= asked.needed
            working.insert(0, f"Rolls {total}, needing {asked.terms}")
        elif passed is None and (passed := asked.certain) is None:
            raise RuleError(
                f"{scene.names(prompt.who)} has no figure to roll against. Choose {asked.yes} or {asked.no}."
            )
        text, at = _outcome(scene, prompt, passed, throws), len(scene.lines)
        changed = prompt.peril is Peril.POISON and not passed and scene.rules.choice("poison-repeats") == "once"
        options = (*asked.options, *["poison-repeats"] * (changed and "poison" not in asked.options))
        checked = prompt.ask is Ask.MORALE and prompt.why != _PACIFIST
        heading = f"Morale {'holds' if passed else 'fails'}: " * checked
        scene.say(f"{heading}{scene.names(prompt.who)} {text}", [*working, *throws.working], options, asked.rule)
        if prompt.effects:
            _resolving.conclude(scene, prompt, throws, passed=passed)
        if unused := throws.unused():
            scene.lines[at] = replace(scene.lines[at], working=(*scene.lines[at].working, *unused))


def _free_attack(
    scene: Scene,
    prompt: Prompt,
    asked: Question,
    roll: int | None,
    passed: bool | None,
    damage: int | None,
    override: bool,
) -> None:
    at = len(scene.lines)
    if passed is False:
        scene.say(f"With a free attack, {scene[prompt.who[0]].name} misses {scene[prompt.source].name}.")
    else:
        rolls, dealt = [] if roll is None else [roll], [] if damage is None else [damage]
        attacks.attack(scene, prompt.who[0], rolls=rolls, damage=dealt, free_against=prompt.source, override=override)
    line = scene.lines[at]
    options = dict.fromkeys((*map(scene.option_name, asked.options), *line.options))
    scene.lines[at] = Line(line.text, line.working, tuple(options), asked.rule)


def _outcome(scene: Scene, prompt: Prompt, passed: bool, throws: Throws) -> str:
    who, s = prompt.who[0], "s" * (len(prompt.who) == 1)
    match prompt.ask, passed:
        case Ask.SAVE, _ if prompt.effects:
            return f"{'saves' if passed else 'fails to save'} against {prompt.why}."
        case Ask.SAVE, True:
            return perils.escape(scene, prompt)
        case Ask.SAVE, False:
            return perils._suffer(scene, prompt, throws)
        case Ask.MORALE, True if prompt.why == _PACIFIST:
            return f"fight{s} after all, whatever the morale rating says."
        case Ask.MORALE, False if prompt.why == _PACIFIST:
            scene.ask(Ask.ROUT, *prompt.who)
            return f"will not fight, with a morale of {scene[who].statistics.morale}."
        case Ask.MORALE, True:
            return f"fight{s} on ({prompt.why})."
        case Ask.MORALE, False:
            scene.ask(Ask.ROUT, *prompt.who)
            return f"break{s} ({prompt.why}){', dropping everything' * scene[who].is_character}."
        case Ask.FOOTING, True:
            return "stays standing."
        case Ask.FOOTING, False:
            harm.afflict(scene, who, State.PRONE, prompt.amount)
            return "falls prone."
        case Ask.RETURN, _:
            harm.lift(scene, who, State.TURNED)
            if not passed:
                harm.afflict(scene, who, State.FLED)
            return "comes back." if passed else "is gone for good."
        case _, True:
            return "recovers from the disease."
        case _:
            harm.kill(scene, who)
            return f"dies of the disease{', and rises as a ghoul' * (prompt.ask is Ask.GHOUL_DISEASE)}."


def answer_all(scene: Scene) -> None:
    """Roll for every prompt that is waiting now. Any that those rolls raise are left for the referee to see."""
    _answer_each(scene, answer)


def _answer_each(scene: Scene, answering: Callable[[Scene, int], object]) -> None:
    for prompt_id in list(scene.prompts):
        prompt = _still_due(scene, scene.prompts[prompt_id])
        if prompt is None:
            del scene.prompts[prompt_id]
        elif question(scene, prompt).rollable:
            scene.prompts[prompt_id] = prompt
            answering(scene, prompt_id)


def forget_needless(scene: Scene) -> None:
    """Drop the prompts that events have overtaken, such as a second save for one who is already paralysed."""
    scene.prompts = {key: due for key, prompt in scene.prompts.items() if (due := _still_due(scene, prompt))}


def _still_due(scene: Scene, prompt: Prompt) -> Prompt | None:
    if prompt.ask is Ask.REMINDER:
        return prompt
    everyone = scene.combatants
    living = [everyone[each] for each in prompt.who if each in everyone and not everyone[each].dead]
    if prompt.ask in (Ask.MORALE, Ask.ROUT):
        who = tuple(each.id for each in living if each.standing)
        return None if not who else prompt if who == prompt.who else Prompt(prompt.id, prompt.ask, who, why=prompt.why)
    if not living or (prompt.peril and perils.SUFFERED.get(prompt.peril) in living[0].states):
        return None
    if prompt.ask is Ask.FREE_ATTACK:
        return (
            prompt
            if _blows.may_strike(living[0]) and prompt.source in everyone and not everyone[prompt.source].dead
            else None
        )
    return None if prompt.ask is Ask.RETURN and State.TURNED not in living[0].states else prompt
