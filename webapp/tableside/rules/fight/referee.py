"""The one way to act on a fight. Every action is a function of a `Scene`; playing it gives a new `Fight`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec

from tableside.content.library import Library
from tableside.dice import Roller
from tableside.rules.fight import rounds
from tableside.rules.fight.party import with_party, written_back
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Fight, Line, Topic
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce

P = ParamSpec("P")


@dataclass(frozen=True)
class Outcome:
    fight: Fight
    lines: tuple[Line, ...]
    events: tuple[tuple[Topic, str], ...] = ()


@dataclass(frozen=True)
class Referee:
    """Plays actions on a fight, with its dice and the rules in force.

    `entries` is where monsters and spells are looked up: the packs, unless a library with pack `my` is given.
    """

    dice: Roller = field(default_factory=Roller)
    rules: RulesInForce = DEFAULT_RULES
    entries: Library | None = None

    def scene(self, fight: Fight) -> Scene:
        return Scene(fight, self.dice, self.rules, self.entries)

    def play(
        self, fight: Fight, action: Callable[Concatenate[Scene, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> Outcome:
        """Run an action on the fight, then go on to whatever next needs the referee.

        A refused action changes nothing.
        """
        scene = self.scene(fight)
        action(scene, *args, **kwargs)
        if scene.fight.party is not fight.party:
            # Newcomers and changed figures count at once, for targets and for whose turn it is.
            _agree_with_party(scene)
        rounds.settle(scene)
        return Outcome(with_party(scene.frozen(), written_back(scene)), tuple(scene.lines), tuple(scene.events))


def _agree_with_party(scene: Scene) -> None:
    scene.fight = with_party(scene.frozen(), written_back(scene))
    scene.combatants = {each.id: each for each in scene.fight.combatants}
