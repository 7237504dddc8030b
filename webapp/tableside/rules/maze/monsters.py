"""The monsters' half of a round, with the specials of the advanced game."""

from __future__ import annotations

from tableside.content import markup
from tableside.rules.maze import charts
from tableside.rules.maze.attacks import attack_of, in_front, strike
from tableside.rules.maze.state import Condition, Creature, Game, Note, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.maze.wounds import heal, resists, wound
from tableside.rules.words import listed


def special(game: Game, monster: Creature) -> str:
    """Return the chart's name for a monster's special ability. Empty if it has none, and always in the basic game."""
    return charts.species(monster.species).special if game.advanced else ""


def _figure(name: str) -> int:
    return charts.rule("specials").figure(name)


def open_fight(turn: Turn) -> None:
    """Apply what happens before the first round: a monster's stench sickens the characters who fail to resist."""
    if any(special(turn.game, foe) == "Stench" for foe in turn.game.foes):
        sick = [turn.change(each, sickened=True).name for each in turn.game.characters if not resists(turn, each)]
        if sick:
            turn.say(f"The stench sickens {listed(sick)}: {markup.signed(_figure('stench'))} on attacks.", Tone.BAD)
        else:
            turn.say("Everyone stomachs the stench.")


def monsters_act(turn: Turn) -> None:
    """Play the monsters' half of a round: each casts, charms or attacks, and then any that regenerate do so."""
    missed: list[str] = []
    notes: list[Note] = []
    for foe in turn.game.foes:
        if turn.game.characters and not _casts(turn, foe) and not _charms(turn, foe) and _misses(turn, foe):
            missed.append(foe.called)
            notes += turn.take_notes()
    tell_misses(turn, missed, notes)
    if turn.game.meeting.round % _figure("every") == 0:
        for foe in turn.game.foes:
            if foe.hurt and special(turn.game, foe) == "Regen":
                regained = turn.figure("specials", "regain", "Regeneration")
                heal(turn, foe, regained, f"{foe.called} knits together", spent_too=False)


def tell_misses(turn: Turn, names: list[str], notes: list[Note]) -> None:
    if names := list(dict.fromkeys(names)):
        turn.notes += notes
        turn.say(f"{listed(names)} {'miss' if len(names) > 1 else 'misses'}.")


def _casts(turn: Turn, foe: Creature) -> bool:
    if special(turn.game, foe) != "Magic":
        return False
    spell = charts.spells()[charts.slug_of(charts.rule("specials").phrase("spell"))]
    if foe.left <= spell.cost:
        return False
    turn.change(foe, spent=foe.spent + spell.cost)
    victim = turn.pick(list(turn.game.standing), "specials")
    how = f"{foe.called} casts {spell.name} at {victim.called}"
    if resists(turn, victim):
        turn.say(f"{how}, who resists.")
    else:
        wound(turn, victim, turn.figure(spell.slug, "wounds", spell.name), how)
    return True


def _charms(turn: Turn, foe: Creature) -> bool:
    if special(turn.game, foe) != "Charm" or turn.game.meeting.round > _figure("charm_rounds"):
        return False
    victim = turn.pick(list(turn.game.characters), "specials")
    if resists(turn, victim):
        turn.say(f"{foe.called} catches the eye of {victim.called}, who looks away.")
    else:
        turn.change(victim, condition=Condition.CHARMED)
        turn.say(f"{foe.called} catches the eye of {victim.called}, who stands spellbound.", Tone.BAD)
    return True


def _misses(turn: Turn, foe: Creature) -> bool:
    """Make a foe's attack, if it has one, and return whether it missed. The caller tells of all misses together."""
    attack, front = attack_of(turn.game, foe), in_front(turn.game, turn.game.standing)
    if not attack or not front:
        return False
    victim = turn.pick(front, "combat")
    blow = strike(turn, foe.name, attack)
    if blow.wounds:
        wound(turn, victim, blow.wounds, f"{foe.called} {verb(attack.weapon)} {victim.called}")
    if turn.game.creature(victim.id).able:
        if blow.wounds and special(turn.game, foe) == "Firebreath":
            if resists(turn, victim):
                turn.say(f"{victim.called} ducks its fiery breath.")
            else:
                wound(turn, victim, turn.figure("specials", "fire", "Firebreath"), f"Its breath burns {victim.called}")
        elif blow.die == _figure("gaze") and special(turn.game, foe) == "Flesh/Stone":
            if resists(turn, victim):
                turn.say(f"{victim.called} avoids her gaze.")
            else:
                turn.change(victim, condition=Condition.STONE, fell=turn.game.at)
                turn.say(f"{victim.called} meets her gaze and turns to stone.", Tone.BAD)
    return not blow.wounds


def verb(weapon: str) -> str:
    verbs = {"Sword": "slashes", "Hammer": "batters", "Axe": "hews", "Bow": "shoots", "Dagger": "stabs"}
    return verbs.get(weapon, "hits")
