"""How dangerous a fight is, found by playing it many times with the tracker's own rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from tableside.rules.fight import _tactics, bestiary, prompts, rounds
from tableside.rules.fight.combatant import Side
from tableside.rules.fight.conditions import AWAY
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Fight, Phase
from tableside.rules.in_force import RuleError

TRIALS = 400
MAX_ROUNDS = 50
TACTICS = (
    "From the fight as it stands, everyone attacks and spreads out over the enemy, changing weapon if theirs can do no "
    "harm. Clerics turn undead. Characters cast their highest memorised spell that harms or summons, then heal anyone "
    f"under half their hit points, then cast what lasts. An area catches up to {_tactics.IN_AN_AREA} enemies and no "
    "friend. A breath or like power is used first, and then half the time while it lasts. A gaze or song tries each "
    "enemy once, and an aura hurts its attackers every round. Defences count, and monsters that nothing can harm never "
    "run. Nobody uses scrolls, potions or wands, and monsters cast no spells. Monsters and retainers run when their "
    "morale breaks; characters fight to the end. If the party loses, those left helpless count as dead. "
    f"A fight that lasts {MAX_ROUNDS} more rounds is not won."
)
# The 97.5th percentile of the normal distribution: margins hold 19 times in 20.
_Z = 1.96
_ATTACKS_A_STEP = 10


@dataclass(frozen=True)
class Danger:
    """The tally of the simulated fights so far. `deaths` counts those on the party's side."""

    trials: int = 0
    wins: int = 0
    deaths: int = 0
    deaths_squared: int = 0
    rounds: int = 0

    @property
    def chance(self) -> float:
        return self.wins / self.trials

    @property
    def chance_margin(self) -> float:
        """The 95% margin of error on `chance`.

        It reaches the farther end of Wilson's interval, which stays honest when every trial goes the same way.
        """
        n, p = self.trials, self.chance
        centre = (p + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        return abs(centre - p) + _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)

    @property
    def expected_deaths(self) -> float:
        return self.deaths / self.trials

    @property
    def deaths_margin(self) -> float:
        n = self.trials
        variance = (self.deaths_squared - self.deaths**2 / n) / max(1, n - 1)
        return _Z * sqrt(variance / n) if variance > 0 else _Z**2 / (n + _Z**2)


def estimate(fight: Fight, referee: Referee, trials: int = TRIALS) -> Iterator[Danger]:
    """Simulate the fight `trials` times.

    The tally is yielded after every few attacks, so that the caller can pause or stop at any moment.
    """
    for side in Side:
        if not any(each.standing for each in fight.side(side)):
            raise RuleError("Both sides need someone standing before the danger can be weighed.")
    for each in fight.combatants:
        if each.standing and (bestiary.lacking(each.statistics) or each.full_hit_points is None):
            raise RuleError(f"{each.name} lacks hit dice, hit points or an armour class. Enter them first.")
    return _tallies(fight, referee, trials)


def _tallies(fight: Fight, referee: Referee, trials: int) -> Iterator[Danger]:
    tally, fight = Danger(), _tactics.emboldened(referee.scene(fight))
    living = [each.id for each in fight.side(Side.PARTY) if not each.dead]
    for _ in range(trials):
        scene = referee.scene(fight)
        for _ in _play_out(scene, fight.round + MAX_ROUNDS):
            yield tally
        beaten = rounds.beaten(scene)
        ends = (scene[who] for who in living if who in scene.combatants)
        deaths = sum(each.dead or (Side.PARTY in beaten and each.states.isdisjoint(AWAY)) for each in ends)
        tally = Danger(
            tally.trials + 1,
            tally.wins + (beaten == {Side.FOES}),
            tally.deaths + deaths,
            tally.deaths_squared + deaths**2,
            tally.rounds + scene.fight.round - fight.round,
        )
        yield tally


def _play_out(scene: Scene, last_round: int) -> Iterator[None]:
    tactics = _tactics.Tactics(scene)
    while True:
        rounds.settle(scene)
        scene.lines.clear()
        if scene.prompts:
            waiting = list(scene.prompts)
            prompts.answer_all(scene)
            for each in waiting:
                # Those with no figure to roll against are let off.
                scene.prompts.pop(each, None)
        elif rounds.beaten(scene) or scene.fight.round >= last_round:
            return
        elif not scene.fight.steps and tactics.stalled(last_round - scene.fight.round):
            scene.change(round=last_round)
        elif not scene.fight.steps:
            rounds.roll_initiative(scene)
        elif scene.fight.step.phase in rounds.ATTACK_PHASES:
            queue = [each.id for each in rounds.queue(scene)]
            for start in range(0, len(queue), _ATTACKS_A_STEP):
                tactics.attack(queue[start : start + _ATTACKS_A_STEP])
                yield
        elif scene.fight.step.phase is Phase.SPELLS:
            for caster in rounds.queue(scene):
                tactics.cast(caster.id)
                yield
            rounds.next_phase(scene)
        else:
            rounds.next_phase(scene)
        yield
