"""Traps on doors and chests, and what each does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tableside.rules.maze import charts, combat, loot, moving
from tableside.rules.maze.attacks import Attack, strike
from tableside.rules.maze.state import Action, Creature, Game, Phase, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.maze.wounds import poison, wound
from tableside.rules.words import _several, listed


def set_off(turn: Turn, victim: Creature) -> None:
    """Roll on the Trap table, and apply each trap that comes up."""
    table = charts.table("trap")
    rows = [table.rows[step.row] for step in turn.draw("trap").steps if step.row is not None]
    traps = [row.key for row in rows if not row.then]
    named = listed(_several(trap.lower(), times) for trap, times in Counter(traps).items())
    turn.say(f"{victim.called} sets off the trap: {named}!", Tone.BAD)
    for trap in traps:
        if trap == "Explosion":
            for member in turn.game.standing:
                wound(turn, member, turn.figure("trap", "explosion", trap), f"The blast catches {member.called}")
        elif not turn.game.creature(victim.id).able:
            continue
        elif trap == "Flaming Oil":
            wound(turn, victim, turn.figure("trap", "oil", trap), f"The oil burns {victim.called}")
        elif trap == "Poison Gas":
            poison(turn, victim, f"{victim.called} breathes the gas")
        elif wounds := strike(turn, trap, Attack(table.phrase("arrow_column"))).wounds:
            wound(turn, victim, wounds, f"The arrow hits {victim.called}")
            if trap == "Poison Arrow":
                poison(turn, victim, "Its tip is poisoned")
        else:
            turn.say("The arrow flies wide.")


def openings(game: Game) -> Iterator[Action]:
    if game.phase is Phase.EXPLORING:
        yield from (Action("open", what=str(number)) for number in range(1, len(game.here.chests) + 1))


def open_chest(turn: Turn, action: Action) -> None:
    """Check a chest for a trap, and empty it if it has none.

    It is moved to the front of the place's chests, which is where the actions on a trap look for it.
    """
    others = list(turn.game.here.chests)
    chest = others.pop(int(action.what) - 1)
    trapped = chest.trapped or turn.check(charts.CHEST_TRAPPED)
    turn.set_place(turn.game.at, chests=(replace(chest, trapped=trapped), *others))
    if trapped:
        turn.set(phase=Phase.TRAP, trapped_way=None)
        turn.say("The chest is trapped.", Tone.BAD)
    else:
        _empty_chest(turn)


def _empty_chest(turn: Turn) -> None:
    chest, *others = turn.game.here.chests
    turn.set_place(turn.game.at, chests=tuple(others))
    loot.take_treasure(turn, [chest.treasure], "The chest holds")


def disarmings(game: Game) -> Iterator[Action]:
    if game.phase is Phase.TRAP:
        yield from (Action("disarm", member.id) for member in game.characters if member.detrap)


def disarm(turn: Turn, action: Action) -> None:
    thief = turn.game.creature(action.who)
    if turn.passes("disarming", thief.detrap, f"{thief.name} disarms"):
        reward = charts.rule("disarming").figure("experience")
        combat.earn(turn, thief, reward)
        turn.say(f"{thief.name} disarms it, for {reward} experience.", Tone.GOOD)
    else:
        set_off(turn, thief)
    get_past(turn)


def springings(game: Game) -> Iterator[Action]:
    if game.phase is Phase.TRAP:
        yield from (Action("spring", member.id) for member in game.standing)


def spring(turn: Turn, action: Action) -> None:
    set_off(turn, turn.game.creature(action.who))
    get_past(turn)


def get_past(turn: Turn) -> None:
    """The trap is spent or disarmed: go on through the door, or into the chest."""
    way = turn.game.trapped_way
    turn.set(phase=Phase.EXPLORING, trapped_way=None)
    if not turn.game.characters:
        return
    if way:
        moving.pass_through(turn, way)
    else:
        _empty_chest(turn)


def backings(game: Game) -> Iterator[Action]:
    if game.phase is Phase.TRAP:
        yield Action("back")


def back_away(turn: Turn, action: Action) -> None:
    turn.say(f"The party leaves the {'door' if turn.game.trapped_way else 'chest'} shut.")
    turn.set(phase=Phase.EXPLORING, trapped_way=None)
