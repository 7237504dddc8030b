"""A fight at one moment. Field names are the stored format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tableside.content._effects import Effect
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import Condition
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import Party

MAX_COMBATANTS = 1_000
# Eight in the morning, in rounds. It is left out of what is stored, so it can never change.
_FIRST_MORNING = 2_880


class Phase(StrEnum):
    INITIATIVE = "initiative"
    MORALE = "morale"
    MOVEMENT = "movement"
    MISSILES = "missiles"
    SPELLS = "spells"
    MELEE = "melee"
    TWO_HANDED = "two-handed"

    @property
    def label(self) -> str:
        return "Two-handed weapons" if self is Phase.TWO_HANDED else self.capitalize()


@dataclass(frozen=True)
class Step:
    """One phase of the round, for one side or for both."""

    phase: Phase
    side: Side | None = None


class Ask(StrEnum):
    SAVE = "save"
    MORALE = "morale"
    ROUT = "rout"
    FREE_ATTACK = "free-attack"
    FOOTING = "footing"
    RETURN = "return"
    DISEASE = "disease"
    GHOUL_DISEASE = "ghoul-disease"
    REMINDER = "reminder"


@dataclass(frozen=True)
class Prompt:
    """A roll or decision that waits for the referee. It concerns `who`, and is caused by `source`.

    `why` finishes its sentence. `amount` is what is at stake: damage, levels or rounds. A save is against either
    a `peril` or `effects`.
    """

    id: int
    ask: Ask
    who: tuple[str, ...]
    source: str = ""
    why: str = ""
    peril: Peril | None = None
    amount: int = 0
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Line:
    """A line of the log, in plain text. `options` names the optional rules that changed it; `rule` is its entry."""

    text: str
    working: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    rule: str = ""


class Topic(StrEnum):
    """What a line of the journal is about. The values are stored, so they never change."""

    NOTE = "note"
    FIGHT = "fight"
    DEATH = "death"
    TREASURE = "treasure"
    EXPERIENCE = "experience"
    LEVEL = "level"
    ROLL = "roll"
    REST = "rest"


@dataclass(frozen=True)
class Fight:
    """The whole state of a fight, with the party and the campaign's clock.

    `steps` is what is left of the round, from the present phase on; with none, initiative is next.

    `clock` counts rounds across fights, and `number` the fights. `blooded` is set by the first death. A fight is `over`
    once experience is awarded. `party` is where the characters' own figures live: see `party.with_party`.

    The clock is the whole campaign's, and runs between fights too. `epoch` is what the calendar read when it stood at
    0, in rounds from the midnight that began day 1. `away` holds the conditions of characters who are away, by id.
    """

    combatants: tuple[Combatant, ...] = ()
    number: int = 1
    round: int = 1
    steps: tuple[Step, ...] = ()
    clock: int = 0
    prompts: tuple[Prompt, ...] = ()
    last_id: int = 0
    blooded: bool = False
    over: bool = False
    party: Party = field(default_factory=Party)
    epoch: int = _FIRST_MORNING
    away: Mapping[str, tuple[Condition, ...]] = field(default_factory=dict)

    @property
    def moment(self) -> int:
        """The day and time, in rounds from the midnight that began day 1."""
        return self.epoch + self.clock

    @property
    def step(self) -> Step:
        return self.steps[0] if self.steps else Step(Phase.INITIATIVE)

    def side(self, side: Side) -> list[Combatant]:
        return [each for each in self.combatants if each.side is side]

    def named(self, name: str) -> Combatant:
        """Return the combatant with this name or id. Refused if there is none."""
        for each in self.combatants:
            if name in (each.name, each.id):
                return each
        raise RuleError(f"Nobody in the fight is called {name[:60]!r}.")
