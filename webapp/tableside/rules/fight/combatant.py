"""One creature in a fight. Field names are the stored format."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from tableside.content._effects import Defences, Effect
from tableside.rules.basics.saves import Save
from tableside.rules.fight.conditions import AWAY, IDLE, OUT, Condition, State
from tableside.rules.fight.toggles import UNARMED, Toggle
from tableside.rules.in_force import _OverridableError
from tableside.rules.odnd.classes import Abilities


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"

    @property
    def other(self) -> Side:
        return Side.FOES if self is Side.PARTY else Side.PARTY

    @property
    def label(self) -> str:
        return "Party" if self is Side.PARTY else "Monsters"


@dataclass(frozen=True)
class Blow:
    """One attack within a routine, such as a claw or a bite.

    `damage` is dice. With none, a blow that is `armed` does the weapon's damage, and any other only its effect.
    """

    name: str
    damage: str = ""
    effect: str = ""
    armed: bool = False


@dataclass(frozen=True)
class Arms:
    """One way to attack for a round: a monster's routine, or a character's weapon with their bonuses.

    `tags` are `silver` or `magic`, and `effects` are a magic weapon's own.
    """

    name: str
    blows: tuple[Blow, ...]
    weapon: str = ""
    missile: bool = False
    two_handed: bool = False
    plus: int = 0
    tags: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Statistics:
    """The stat block that creatures of one kind share. None is a figure that nobody has given.

    A character has a `level` and a `thac0` where a monster has `hit_dice`. `shield` and `magic` are the points of
    armour class that those give. `saves` are in the order of `Save`. `traits` are the figures on a monster's entry.
    `effects` are a monster's powers, or those of what a character wears.
    """

    name: str
    entry: str = ""
    armour_class: int | None = None
    shield: int = 0
    magic: int = 0
    parry: int = 0
    hit_dice: str = ""
    level: int | None = None
    thac0: int | None = None
    saves: tuple[int, ...] = ()
    save_as: str = ""
    morale: int | None = None
    xp: Fraction | None = None
    arms: tuple[Arms, ...] = ()
    melee_bonus: int = 0
    missile_bonus: int | None = None
    damage_bonus: int = 0
    backstab: int = 1
    turning_level: int = 0
    abilities: Abilities | None = None
    dexterity: int | None = None
    size: str = "man"
    move: str = ""
    tags: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    traits: tuple[tuple[str, str], ...] = ()
    effects: tuple[Effect, ...] = ()
    defences: tuple[Defences, ...] = ()

    def trait(self, name: str) -> str:
        return next((value for key, value in self.traits if key == name), "")

    def save(self, against: Save) -> int:
        """The d20 roll to meet or beat, for a creature that has `saves`."""
        return self.saves[list(Save).index(against)]

    @property
    def can_roll_to_hit(self) -> bool:
        return self.thac0 is not None or bool(self.hit_dice)


@dataclass(frozen=True)
class Combatant:
    """One creature's state in a fight. A character keeps their party id, and any other id is `m` and a number.

    `full_hit_points` is None until it is known; `wounds` are counted meanwhile. `using` is an index into the arms.
    `placed` is set once it has had a movement phase. `insists` keeps a target that is already beaten. `last_blow` lets
    one who fell in a tied round strike back. `tested` holds the morale moments that have been checked. A character's
    arms are in the order of their sheet until they change weapon in a fight; from then on `keeps_order` is set, so that
    an index goes on meaning the same weapon. `burns` are the wounds that cannot regenerate, and `used` names each use
    so far of a power that has a limit.
    """

    id: str
    name: str
    side: Side
    statistics: Statistics
    full_hit_points: int | None = None
    wounds: int = 0
    subdual: int = 0
    is_character: bool = False
    using: int = 0
    target: str = ""
    insists: bool = False
    toggles: frozenset[Toggle] = frozenset()
    conditions: tuple[Condition, ...] = ()
    initiative: int | None = None
    placed: bool = False
    acted: bool = False
    last_blow: bool = False
    tested: frozenset[str] = frozenset()
    keeps_order: bool = False
    burns: int = 0
    used: tuple[str, ...] = ()

    @property
    def hit_points(self) -> int | None:
        return None if self.full_hit_points is None else self.full_hit_points - self.wounds

    @property
    def dead(self) -> bool:
        return self.full_hit_points is not None and self.wounds >= self.full_hit_points

    @property
    def _lying(self) -> Condition | None:
        """The condition that says when a fallen creature gets up again; None if it is alive or will not rise."""
        return self.condition(State.RISING) if self.dead else None

    @property
    def subdued(self) -> bool:
        return (
            self.subdual > 0 and self.full_hit_points is not None and self.subdual + self.wounds >= self.full_hit_points
        )

    @cached_property
    def states(self) -> frozenset[State]:
        return frozenset(each.state for each in self.conditions)

    @cached_property
    def standing(self) -> bool:
        """Whether it is still in the fight, if only as a target."""
        return not (self.dead or self.subdued) and self.states.isdisjoint(OUT)

    @property
    def able(self) -> bool:
        """Whether it can act. One who has just fallen in a tied round still can."""
        return self.last_blow or (self.standing and self.states.isdisjoint(IDLE))

    @property
    def within_reach(self) -> bool:
        """Whether it can be struck, even if it cannot strike back."""
        return not self.dead and self.states.isdisjoint(AWAY) and State.SWALLOWED not in self.states

    @property
    def arms(self) -> Arms | None:
        listed = self.statistics.arms
        return listed[min(self.using, len(listed) - 1)] if listed else None

    @property
    def shoots(self) -> bool:
        if Toggle.SHOOT in self.toggles:
            return True
        return self.arms is not None and self.arms.missile and self.toggles.isdisjoint(UNARMED)

    @property
    def wrestles(self) -> bool:
        """Whether it is wrestling, by choice or because it is pinned."""
        return Toggle.WRESTLE in self.toggles or State.PINNED in self.states

    @property
    def two_handed(self) -> bool:
        if Toggle.TWO_HANDED in self.toggles:
            return True
        return self.arms is not None and self.arms.two_handed and self.toggles.isdisjoint(UNARMED) and not self.shoots

    def condition(self, state: State) -> Condition | None:
        return next((each for each in self.conditions if each.state is state), None)

    def but(self, **changes: object) -> Combatant:
        """Return a copy with these fields changed.

        `dataclasses.replace` is five times slower, and a round of a large fight makes thousands of copies.
        """
        changed = object.__new__(Combatant)
        changed.__dict__.update(self.__dict__, **changes)
        changed.__dict__.pop("standing", None)
        if "conditions" in changes:
            changed.__dict__.pop("states", None)
        return changed


def _check_alive(who: Combatant, deed: str, *, override: bool) -> None:
    """Refuse an action by a dead combatant, unless it has just fallen in a tied round or `override` is set.

    `deed` names the action in the message, as "cast" does.
    """
    if who.dead and not who.last_blow and not override:
        raise _OverridableError(f"{who.name} is dead, and cannot {deed}.")
