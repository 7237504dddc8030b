"""The end of a fight, and its experience."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import reduce

from tableside.rules.fight import _versions
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import _TAKEN_OUT, BEATEN, State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Fight, Topic
from tableside.rules.fight.toggles import STYLES, Toggle
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.odnd.experience import share_xp
from tableside.rules.party import advancement
from tableside.rules.party.character import MAX_GOLD, MAX_XP, Character, Party, check_range
from tableside.rules.party.treasure import pay_out
from tableside.rules.words import decimal
from tableside.rules.working import Reason, Worked


def _overcome(combatant: Combatant) -> bool:
    return combatant.dead or combatant.subdued or not combatant.states.isdisjoint(BEATEN)


def monsters_worth(scene: Scene, *, routed: bool = False) -> Worked[Fraction]:
    """Add up the experience for the monsters that were killed, subdued or otherwise overcome.

    With `routed`, those driven off count too. The working also says what the rest would be worth.
    """

    def counts(each: Combatant) -> bool:
        return _overcome(each) or (routed and (not each.standing or State.BROKEN in each.states))

    foes = [each for each in scene.side(Side.FOES) if not each.is_character]
    total, reasons = Fraction(0), []
    for (name, xp), count in Counter((e.statistics.name, _versions.xp(scene, e)) for e in foes if counts(e)).items():
        total += (xp or 0) * count
        worth = "no figure without hit dice" if xp is None else f"{count} × {decimal(xp)} = {decimal(xp * count)} XP"
        reasons.append(Reason(f"{name}: {worth}", "odnd/monster-xp"))
    if others := [each for each in foes if not counts(each)]:
        worth = decimal(sum(_versions.xp(scene, each) or 0 for each in others))
        reasons.append(
            Reason(f"Not counted, as not overcome: {scene.names(each.id for each in others)}, worth {worth} XP")
        )
    return Worked(total, tuple(reasons))


def _deserters(fight: Fight) -> list[str]:
    """The ids of the living retainers who have run or backed away."""
    return [
        each.id
        for each in fight.combatants
        if each.is_character and each.statistics.morale is not None and not each.dead
        if any(held.state in (State.FLED, State.BROKEN) and held.name != _TAKEN_OUT for held in each.conditions)
    ]


def _sharers(scene: Scene) -> tuple[Character, ...]:
    """The characters who share the award: the living, except deserters and those who were taken out of the fight."""
    out = {each.id for each in scene if any(held.name == _TAKEN_OUT for held in each.conditions)}
    out.update(_deserters(scene.frozen()))
    return tuple(each for each in scene.fight.party.standing if each.id not in out)


def award_experience(
    scene: Scene, *, gold: int = 0, monsters: int | Fraction | None = None, routed: bool = False, override: bool = False
) -> None:
    """Share experience and gold among the living, flag the levels gained, and end the fight.

    A retainer who fled has no share. `monsters` overrides what they are worth, with any that are `routed`. A fight
    that is already over needs `override`.
    """
    if scene.fight.over and not override:
        raise _OverridableError("This fight is already over, and is not awarded again.")
    check_range("Gold", gold, 0, MAX_GOLD)
    worth = monsters_worth(scene, routed=routed)
    if monsters is not None and monsters != worth.value:
        check_range("The monsters' experience", int(monsters), 0, MAX_XP - gold)
        worth = Worked(Fraction(monsters), (Reason(f"Monsters: {decimal(monsters)} XP, as entered"),))
    living = _sharers(scene)
    if not living:
        raise RuleError("No character is left to earn experience. End the fight without it.")
    share = share_xp(worth.value, gold, len(living), rules=scene.rules)
    text = f"Experience: {share.value.total:,} XP each for {scene.names(each.id for each in living)}."
    if left := [each.id for each in scene.fight.party.standing if each not in living]:
        text += f" {scene.names(left)} left the fight, and {'has' if len(left) == 1 else 'have'} no share."
    working = [*(each.text for each in worth.reasons), *share.reasons]
    scene.say(text, working, share.options, "house/experience" if share.options else "odnd/monster-xp")
    if gold:
        paid = pay_out(Party(living), gold)
        scene.change(party=reduce(Party.with_character, paid.value, scene.fight.party))
        scene.say(f"{paid.reasons[0]}.")
        scene.events.append((Topic.TREASURE, f"{paid.reasons[0]}."))
    for each in living:
        before = scene.fight.party.character(each.id)
        after = advancement.award_xp(before, share.value.total)
        scene.change(party=scene.fight.party.with_character(after.value))
        total = advancement.total_xp(after.value)
        scene.say(f"{each.name} gains {total - advancement.total_xp(before):,} XP, and has {total:,}.", after.reasons)
        for gain in advancement.level_gains(after.value):
            news = f"{each.name} has earned level {gain.level} as a {gain.character_class}. Take it on the Party page."
            scene.say(news)
            scene.ask(Ask.REMINDER, why=news)
    end_fight(scene)


def end_fight(scene: Scene) -> None:
    """End the fight and remove the monsters. Characters keep their wounds, and the conditions that outlast a fight."""
    for each in scene:
        if not each.is_character:
            del scene.combatants[each.id]
            continue
        conditions = tuple(held for held in each.conditions if not held._ends_with_fight)
        scene.combatants[each.id] = Combatant(
            each.id,
            each.name,
            Side.PARTY,
            each.statistics,
            each.full_hit_points,
            each.wounds,
            is_character=True,
            using=each.using,
            toggles=each.toggles & {*STYLES, Toggle.SILVER, Toggle.MAGIC},
            conditions=conditions,
            keeps_order=each.keeps_order,
        )
    scene.change(round=1, steps=(), blooded=False, over=True)
    scene.say("The fight is over.")
