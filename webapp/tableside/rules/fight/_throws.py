"""Numbers that were thrown at the table: for the dice of an effect or a failed save, and for the blows of an attack."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tableside.dice import parse
from tableside.rules.fight.combatant import Blow
from tableside.rules.fight.scene import Scene
from tableside.rules.in_force import RuleError


@dataclass(frozen=True)
class Throw:
    """One roll that an effect calls for. `who` is the target that it is for, if any. `needs` says what it must show."""

    key: str
    label: str
    dice: str
    who: str = ""
    needs: str = ""


class Throws:
    """The rolls of one action, each under a key so that a number thrown at the table can take its place.

    A key is rolled once, however often it is asked for. A target's key ends in its id: `save m3`.

    In a `rehearsal` nothing is rolled. Each die falls so that the effect goes on, and `asked` then lists them all.
    """

    def __init__(self, scene: Scene, typed: Mapping[str, int] | None = None, *, rehearsal: bool = False) -> None:
        self._scene, self._typed, self._rehearsal = scene, typed or {}, rehearsal
        self._totals: dict[str, int] = {}
        self.asked: dict[str, Throw] = {}
        self.working: list[str] = []

    def total(self, what: str, label: str, dice: str, who: str = "", needs: str = "", *, high: bool = False) -> int:
        """Return the total for a roll: the number that was typed for it, or else one from our dice.

        A rehearsal takes the highest total if `high` is set, and otherwise the lowest. A roll that is for no one target
        is added to `working`.
        """
        key = f"{what} {who}" if who else what
        if key in self._totals:
            return self._totals[key]
        expression = parse(dice)
        least, most = expression.minimum, expression.maximum
        if least is not None and least == most:
            return least
        self.asked[key] = Throw(key, label, dice, who, needs)
        if self._rehearsal:
            total = (most if high else least) or 1
        elif key in self._typed:
            try:
                total = self._scene.roll(dice, self._typed[key])
            except RuleError as error:
                raise RuleError(f"{label}{f' of {self._scene[who].name}' if who else ''}: {error}") from None
            self.working += [f"{label}, {dice}: {total}, as entered"] * (not who)
        elif who and dice == f"1d{most}":
            # A crowd's saves need no working of their own.
            total = self._scene.dice.die(most or 1)
        else:
            roll = self._scene.dice.roll(expression)
            total = roll.total
            self.working += [] if who else [f"{label}, {roll}"]
        self._totals[key] = total
        return total

    def unused(self) -> list[str]:
        """A line of working for each number that was given and never asked for."""
        lines = []
        for key in self._typed.keys() - self.asked.keys():
            what, _, who = key.partition(" ")
            whose = f"{self._scene[who].name}'s " if who in self._scene.combatants else ""
            lines.append(not_needed(self._typed[key], f"{whose}{what}"))
        return sorted(lines)


def not_needed(typed: object, what: str) -> str:
    return f"Not needed: the {typed} entered for {what}"


class ForBlows:
    """Hands out the typed `rolls` and `damage` of `attacks.attack`, each number once. `place` is a blow's index."""

    def __init__(self, blows: Sequence[Blow], rolls: Sequence[int | None], damage: Sequence[int | None]) -> None:
        self._blows, self._given = blows, {"roll": rolls, "damage": damage}
        self._left = {
            what: {place: each for place, each in enumerate(numbers) if each is not None}
            for what, numbers in self._given.items()
        }
        self.only_damage = bool(self._left["damage"]) and not self._left["roll"]

    def _by_blow(self, what: str) -> bool:
        return len(self._given[what]) == len(self._blows)

    def _take(self, what: str, place: int) -> int | None:
        left = self._left[what]
        return left.pop(place if self._by_blow(what) else min(left, default=place), None)

    def roll(self, place: int) -> int | None:
        return self._take("roll", place)

    def damage(self, place: int) -> int | None:
        return self._take("damage", place)

    def is_hit(self, place: int) -> bool:
        """Whether the blow was given damage in place of a roll."""
        rolls, damage = self._given.values()
        if self.only_damage:
            return damage[place] is not None
        return self._by_blow("roll") and self._by_blow("damage") and rolls[place] is None and damage[place] is not None

    def unused(self) -> list[str]:
        """A line of working for each number that is left. A damage of 0 is how people write a miss."""
        return [
            not_needed(number, f"the {self._blows[place].name}'s {what}" if self._by_blow(what) else f"the {what}")
            for what, left in self._left.items()
            for place, number in left.items()
            if number
        ]
