"""Time passing: what hurts or heals each round, and what ends or falls due."""

from __future__ import annotations

from dataclasses import replace

from tableside.rules.becmi.clock import Unit, written_moment, written_time
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight import _defences, _regeneration, _resolving, harm, perils, prompts
from tableside.rules.fight._powers import Power
from tableside.rules.fight._throws import Throws
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import GRIPS, HARMFUL, RULES, Condition, State
from tableside.rules.fight.party import _days, _name_on_sheet
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask
from tableside.rules.fight.toggles import FOR_ONE_ROUND
from tableside.rules.party.character import Character, check_range

MAX_DAYS = 3_650
LAST_DAY = 999_999
# A long wait plays out poison and the like for this many rounds, which is past any likely end to them.
_PLAYED_ROUNDS = 100
_FALLS_DUE = {State.DISEASED: Ask.DISEASE, State.GHOUL_DISEASE: Ask.GHOUL_DISEASE, State.TURNED: Ask.RETURN}
_REMINDS = frozenset({State.SPELL, State.OTHER, State.PARALYSED, State.ASLEEP, State.CHARMED, State.PETRIFIED})


def end_round(scene: Scene) -> None:
    """Let conditions do their round's work, move the clock on, and ready everyone for the next initiative."""
    _tick(scene)
    _advance(scene, 1)
    for each in scene:
        scene.update(each.id, acted=False, last_blow=False, initiative=None, toggles=each.toggles - FOR_ONE_ROUND)
        if State.CONFUSED in each.states:
            scene.update(each.id, target="")
    scene.change(steps=(), round=scene.fight.round + 1)
    fall_due(scene)


def pass_time(scene: Scene, number: int, unit: Unit = Unit.ROUND) -> None:
    """Move the clock on by `number` units, rolling any saves against poison on the way.

    A round in progress is the first of the rounds that pass.
    """
    rounds = _rounds_in(number, unit)
    scene.say(f"Time passes: {written_time(rounds)}.")
    _elapse(scene, rounds)


def _rounds_in(number: int, unit: Unit) -> int:
    return check_range(f"The number of {unit}s", number, 1, MAX_DAYS * Unit.DAY.rounds // unit.rounds) * unit.rounds


def _elapse(scene: Scene, rounds: int) -> None:
    end = scene.fight.clock + rounds
    if scene.fight.steps:
        end_round(scene)
    for _ in range(_PLAYED_ROUNDS):
        if scene.fight.clock == end or not any(map(_ticking, scene)):
            break
        for prompt in list(scene.prompts.values()):
            if prompt.peril is Peril.POISON and prompt.who[0] in scene.combatants:
                victim = scene[prompt.who[0]]
                if victim.statistics.saves and not victim.dead:
                    prompts.answer(scene, prompt.id)
        _tick(scene)
        _advance(scene, 1)
        fall_due(scene)
    _advance(scene, end - scene.fight.clock)
    fall_due(scene)


def set_clock(scene: Scene, day: int, hour: int, minute: int = 0) -> None:
    """Change what the calendar reads. No time passes, so every condition has as long to run as it had."""
    moment = (
        (check_range("The day", day, 1, LAST_DAY) - 1) * Unit.DAY.rounds
        + check_range("The hour", hour, 0, 23) * Unit.HOUR.rounds
        + check_range("The minute", minute, 0, 59) * Unit.MINUTE.rounds
    )
    scene.change(epoch=moment - scene.fight.clock)
    scene.say(f"The clock is set to {written_moment(moment)}.")


def _advance(scene: Scene, rounds: int) -> None:
    clock = scene.fight.clock
    midnights = (clock + rounds) // Unit.DAY.rounds - clock // Unit.DAY.rounds
    scene.change(clock=clock + rounds)
    for character in scene.fight.party:
        if any(each.days for each in character.conditions):
            _count_days(scene, character, midnights)


def _count_days(scene: Scene, character: Character, midnights: int) -> None:
    """Count a sheet's conditions down: each by its exact time, or by whole days if it is not yet on the clock."""
    present = scene.combatants.get(character.id)
    held = present.conditions if present else scene.fight.away.get(character.id, ())
    exact = {_name_on_sheet(each): _days(each, scene.fight.clock) for each in held}
    counted = []
    for was, roughly in zip(character.conditions, character.after_days(midnights).conditions, strict=True):
        now = replace(was, days=exact.get(was.name, roughly.days))
        due = was.days and now.days == 0
        # One who is present is asked about a disease, which says more than a reminder would.
        if due and not (present and was.entry in (RULES[state] for state in _FALLS_DUE)):
            _remind(scene, f"{character.name}: {was.name} {'ends' if was.ends else 'falls due'}.")
        if not (due and was.ends):
            counted.append(now)
    if tuple(counted) != character.conditions:
        scene.change_character(character.id, lambda one: replace(one, conditions=tuple(counted)))


def _ticking(combatant: Combatant) -> bool:
    if combatant.dead:
        return bool(combatant._lying)
    heals = _regeneration.closing(combatant) > 0
    return bool(heals and _regeneration.lent_points(combatant)) or any(
        each.state is State.POISONED or (each.amount and (each.state in HARMFUL or heals))
        for each in combatant.conditions
    )


def _tick(scene: Scene) -> None:
    """Apply one round of poison, continuing damage and regeneration.

    A condition first works in the round after the one that brought it.
    """
    for combatant in scene:
        who = combatant.id
        for each in combatant.conditions:
            if scene[who].dead:
                break
            if each.state is State.POISONED:
                _poison_again(scene, who)
            elif not each.amount or each.since >= scene.fight.clock:
                continue
            elif each.state in HARMFUL:
                _hurt(scene, who, each)
            elif _regeneration.closing(scene[who]):
                _regenerate(scene, who, max(0, scene.roll(each.amount)))
        if combatant.wounds > 0 and not scene[who].dead:
            _regenerate(scene, who, _regeneration.lent_points(scene[who]))


def _hurt(scene: Scene, who: str, condition: Condition) -> None:
    roll = scene.dice.roll(condition.amount)
    tags = {condition.state.value}.union(*(each.types for each in condition.effects))
    halving = _defences.halving(scene[who], tags)
    dealt = _defences.halved(max(0, roll.total)) if halving else max(0, roll.total)
    harm.wound(scene, who, dealt, tags=tags)
    text = f"{scene[who].name} takes {dealt} damage ({condition.label}). {harm.how_fares(scene[who])}"
    scene.say(text, [roll, *[f"Takes {halving}"] * bool(halving)], rule=RULES.get(condition.state, condition.entry))


def _regenerate(scene: Scene, who: str, points: int) -> None:
    if points and (healed := harm.heal(scene, who, min(points, _regeneration.closing(scene[who])))):
        scene.say(f"{scene[who].name} regenerates {healed}. {harm.how_fares(scene[who])}")


def _poison_again(scene: Scene, who: str) -> None:
    """Call for the next round's save against poison, unless one is already waiting."""
    if not any(each.peril is Peril.POISON and each.who == (who,) for each in scene.prompts.values()):
        perils.threaten(scene, who, Peril.POISON, why="the poison still at work")


def fall_due(scene: Scene) -> None:
    """End the conditions whose time is up, and those that needed someone who is now out of the fight."""
    clock = scene.fight.clock
    ended: dict[tuple[State, str, str], list[tuple[str, Condition]]] = {}
    for combatant in [each for each in scene.combatants.values() if each.conditions]:
        for each in combatant.conditions:
            if combatant.id not in scene.combatants:
                break
            if each.state is State.OTHER and combatant.is_character:
                continue  # It is counted down on their sheet.
            if each.until is not None and each.until <= clock:
                harm.drop(scene, combatant.id, each)
                if _expire(scene, combatant, each):
                    # One spell on several is told once.
                    key = each.state, each.name, each.entry or combatant.id
                    ended.setdefault(key, []).append((combatant.id, each))
            elif each.source and _released(scene, each):
                harm.drop(scene, combatant.id, each)
                if not combatant.dead and each.state not in scene[combatant.id].states:
                    scene.say(f"{combatant.name} is no longer {each.label}.", rule=RULES[each.state])
    for group in ended.values():
        _tell_of_end(scene, [who for who, _ in group if who in scene.combatants], group[0][1])


def _released(scene: Scene, condition: Condition) -> bool:
    holder = scene.combatants.get(condition.source)
    if condition.state is State.CHARMED:
        return holder is not None and holder.dead
    if condition.state is State.SWALLOWED:
        return holder is None or holder.dead
    return condition.state in GRIPS and (holder is None or not holder.standing)


def _expire(scene: Scene, combatant: Combatant, condition: Condition) -> bool:
    """Apply whatever follows when a condition runs out. Returns True if the caller has only to log that it ended."""
    who = combatant.id
    if condition.state is State.RISING and combatant.dead:
        _remind(scene, f"{combatant.name} gets up again, with {_regeneration.rise(scene, who, condition)} hp.")
    elif condition.state is State.SUMMONED:
        del scene.combatants[who]
        scene.say(f"{combatant.name} is gone, as its summons ends.", rule=condition.entry)
    elif combatant.dead or condition.state is State.RISING:
        pass
    elif condition.state is State.PENDING:
        scene.say(f"{combatant.name}: {condition.name}.", rule=condition.entry)
        power = Power(condition.effects[0].use, condition.effects, entry=condition.entry)
        _resolving.resolve(scene, who, power, (), Throws(scene))
    elif condition.state in _FALLS_DUE:
        if condition.state is State.TURNED:
            harm.afflict(scene, who, State.TURNED)
        scene.ask(_FALLS_DUE[condition.state], who)
    else:
        return True
    return False


def _tell_of_end(scene: Scene, who: list[str], condition: Condition) -> None:
    if not who:
        return
    names = scene.names(who)
    if not condition.name:
        text = f"{names} {'is' if len(who) == 1 else 'are'} no longer {condition.label}."
    else:
        text = f"{names}'s {condition.name} ends." if len(who) == 1 else f"{condition.name} ends for {names}."
    if condition.state in _REMINDS:
        _remind(scene, text)
    else:
        scene.say(text)


def _remind(scene: Scene, text: str) -> None:
    scene.say(text)
    scene.ask(Ask.REMINDER, why=text)
