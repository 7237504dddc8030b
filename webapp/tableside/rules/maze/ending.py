"""The end of an expedition: the division of treasure, and the verdict."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

from tableside.rules.maze import charts
from tableside.rules.maze.state import Game, Outcome, Phase, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.words import counted, listed


class Standing(NamedTuple):
    """How the party would be judged if it walked out now.

    Victory takes `needed` characters who reach both goals. `experience` and `bezants` are the least that any of the
    best `needed` characters has, so both must reach their goals.
    """

    needed: int
    alive: int
    qualified: int
    experience: int
    bezants: int
    experience_goal: int
    bezants_goal: int

    @property
    def won(self) -> bool:
        return self.qualified >= self.needed

    @property
    def hopeless(self) -> bool:
        return self.alive < self.needed


def shares(game: Game) -> dict[str, int]:
    """Return each survivor's equal share of the treasure, by id. Odd coins go to the first in the marching order."""
    survivors = game.characters
    each, odd = divmod(game.wealth, len(survivors) or 1)
    return {member.id: each + (odd if place == 0 else 0) for place, member in enumerate(survivors)}


def standing(game: Game) -> Standing:
    rule, share = charts.rule("victory"), shares(game)
    needed = ceil(game.set_out * rule.ratio("survivors"))
    experience, bezants = rule.figure("experience"), rule.figure("bezants")
    survivors = game.characters

    def last_needed(figures: list[int]) -> int:
        return min(sorted(figures, reverse=True)[:needed], default=0)

    return Standing(
        needed,
        len(survivors),
        sum(member.earned >= experience and share[member.id] >= bezants for member in survivors),
        last_needed([member.earned for member in survivors]),
        last_needed(list(share.values())),
        experience,
        bezants,
    )


def walk_out(turn: Turn) -> None:
    """Divide the treasure, and end the game in victory or retreat."""
    game, result, share = turn.game, standing(turn.game), shares(turn.game)
    turn.say(f"Up the stairs to daylight: {listed(member.name for member in game.characters)}.", Tone.HEADING)
    turn.note(f"{counted(game.bezants, 'bezant')}, and {sum(game.gems):,} for {counted(len(game.gems), 'gem')}", "gems")
    for member in game.characters:
        turn.change(member, share=share[member.id], bezants=member.bezants + share[member.id])
        turn.note(f"{member.name}: {counted(share[member.id], 'bezant')}, {member.earned} experience", "victory")
    turn.say(f"The treasure comes to {counted(game.wealth, 'bezant')}: {min(share.values()):,} a share.")
    goal = f"{result.experience_goal} experience and {result.bezants_goal} bezants"
    turn.note(f"{result.qualified} got out with {goal}, and {result.needed} had to", "victory")
    if result.won:
        turn.say("Victory! The maze is beaten.", Tone.GOOD)
    else:
        turn.say(f"A retreat: victory needed {result.needed} to get out with {goal}.")
    turn.set(phase=Phase.OVER, outcome=Outcome.VICTORY if result.won else Outcome.RETREAT)


def perish(turn: Turn) -> None:
    """End the game in defeat."""
    turn.say("Defeat. No one is left to tell of it, and the maze keeps its treasure.", Tone.BAD)
    turn.set(phase=Phase.OVER, outcome=Outcome.DEFEAT, trapped_way=None)
