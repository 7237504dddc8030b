"""The working copy of a delve that one action changes. Every action of this package is a function of a `Trip`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from tableside.rules.becmi.clock import Unit
from tableside.rules.delve.state import Delve, Pile, Plans, Room
from tableside.rules.fight import downtime
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Topic
from tableside.rules.in_force import RuleError
from tableside.rules.party import _supplies
from tableside.rules.party.character import Character, Gear, Party


@dataclass
class Trip:
    """A mutable delve for one action to work on. Its `scene` has the party, the clock, the dice and the log's lines.

    `rooms` holds those that the action has changed, by key, with None for one that is removed. Any other is asked of
    `stored`, so that an action reads only the rooms that it needs.
    """

    scene: Scene
    delve: Delve = field(default_factory=Delve)
    pile: Pile = field(default_factory=Pile)
    plans: Plans = field(default_factory=Plans)
    rooms: dict[str, Room | None] = field(default_factory=dict)
    stored: Callable[[str], Room | None] = lambda _key: None

    @property
    def party(self) -> Party:
        return self.scene.fight.party

    @property
    def clock(self) -> int:
        return self.scene.fight.clock

    def change(self, **changes: Any) -> None:
        """Set fields of the `delve`."""
        self.delve = replace(self.delve, **changes)

    def find_room(self, key: str) -> Room | None:
        return self.rooms[key] if key in self.rooms else self.stored(key)

    def room(self, key: str) -> Room:
        """As `find_room`, but a room that is not there is refused."""
        if (found := self.find_room(key)) is None:
            raise RuleError("That room is no longer there.")
        return found

    def _put(self, character: Character) -> None:
        self.scene.change(party=self.party.with_character(character))

    def _set_out(self) -> None:
        if self.delve.began is None:
            self.change(began=self.clock)

    def _wait(self, rounds: int) -> None:
        """Let time pass. Only what ends or falls due meanwhile gets a line."""
        self._set_out()
        downtime._wait_silently(self.scene, rounds, Unit.ROUND)

    def _holders(self) -> list[Character]:
        """Everyone who can hold supplies: the standing characters, and then the pile as a character with no id."""
        return [*self.party.standing, Character("", "The party", 1, 1, gear=Gear(items=self.pile.loot.items))]

    def _stock(self, supply: _supplies.Supply) -> int:
        return _supplies.stock_of(self._holders(), supply)

    def _use(self, supply: _supplies.Supply, first: str = "") -> Character | None:
        """Use up one of a supply, and return its owner; None if nobody has any.

        The character `first` is tried first, and then the `_holders` in order.
        """
        order = sorted(self._holders(), key=lambda each: not first or each.id != first)
        owner = next((each for each in order if _supplies.stock_of([each], supply)), None)
        if owner and owner.id:
            self._put(_supplies.using_one(owner, supply))
        elif owner:
            items = _supplies.using_one(owner, supply).gear.items
            self.pile = replace(self.pile, loot=replace(self.pile.loot, items=items))
        return owner

    def _record(self, topic: Topic, text: str) -> None:
        """Write a line in the journal."""
        self.scene.events.append((topic, text))
