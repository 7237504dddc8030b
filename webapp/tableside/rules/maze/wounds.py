"""Wounds, poison, healing and magic resistance."""

from __future__ import annotations

from tableside.rules.maze.state import Condition, Creature, Game, Kind, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.words import counted


def resistance(game: Game, creature: Creature) -> int:
    """Magic resistance, with that of any rings."""
    return creature.resistance + sum(item.bonus for item in game.held_by(creature.id) if item.kind is Kind.RING)


def resists(turn: Turn, creature: Creature) -> bool:
    """Roll a creature's magic resistance, and return whether it resists."""
    return turn.passes("magic-resistance", resistance(turn.game, creature), f"{creature.name} resists")


def in_party(game: Game, creature: Creature) -> bool:
    return any(member.id == creature.id for member in game.party)


def wound(turn: Turn, victim: Creature, wounds: int, how: str) -> None:
    """Deal wounds, less any that Mage Armour stops, and tell of it in a sentence that starts with `how`."""
    victim = turn.game.creature(victim.id)
    warded = min(victim.ward, wounds)
    victim = turn.change(victim, ward=victim.ward - warded, hurt=victim.hurt + min(wounds - warded, victim.left))
    stopped = f", {warded} stopped by Mage Armour" if warded else ""
    _tell(turn, victim, f"{how}: {counted(wounds, 'wound')}{stopped}")


def poison(turn: Turn, victim: Creature, how: str) -> None:
    """Roll and deal poison wounds, which Neutralise Poison can restore. Its medallion prevents them."""
    victim = turn.game.creature(victim.id)
    if not victim.able:
        return
    if turn.game.wearing(victim, "Neutralise Poison"):
        turn.say(f"{how}, but the medallion draws the poison.", Tone.GOOD)
        return
    wounds = turn.figure("poison", "wounds", "Poison")
    victim = turn.change(victim, poisoned=victim.poisoned + min(wounds, victim.left))
    _tell(turn, victim, f"{how}: {counted(wounds, 'wound')}")


def _tell(turn: Turn, victim: Creature, what: str) -> None:
    ours = in_party(turn.game, victim)
    if victim.left:
        turn.say(f"{what} ({victim.left} left).", Tone.BAD if ours else Tone.PLAIN)
        return
    turn.change(victim, condition=Condition.DEAD, fell=turn.game.at)
    turn.say(f"{what}. {victim.name if victim.calling else 'It'} dies.", Tone.BAD if ours else Tone.GOOD)


def heal(turn: Turn, patient: Creature, points: int, how: str, *, spent_too: bool) -> None:
    """Restore up to `points` wound points: those lost to wounds first, and then those lost to poison.

    With `spent_too`, points spent on spells come last. The Heal spell cannot restore those.
    """
    patient = turn.game.creature(patient.id)
    hurt = min(points, patient.hurt)
    poisoned = min(points - hurt, patient.poisoned)
    spent = min(points - hurt - poisoned, patient.spent) if spent_too else 0
    patient = turn.change(
        patient, hurt=patient.hurt - hurt, poisoned=patient.poisoned - poisoned, spent=patient.spent - spent
    )
    if regained := hurt + poisoned + spent:
        turn.say(f"{how}: {counted(regained, 'wound point')} back ({patient.left} of {patient.most}).", Tone.GOOD)
    else:
        turn.say(f"{how}, with no wound to heal.")


def strengthen(turn: Turn, creature: Creature, bonus: int, how: str) -> None:
    """Give a bonus on attacks until the end of the next fight. Bonuses do not add up: the better one holds."""
    best = max(bonus, turn.game.creature(creature.id).strength)
    turn.change(creature, strength=best)
    turn.say(f"{how}: +{best} on attacks until the end of the next fight.", Tone.GOOD)
