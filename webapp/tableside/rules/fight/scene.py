"""The working copy of a fight that one action changes. The `Fight` that it was made from is never touched."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from tableside.content._in_play import in_play
from tableside.content.library import Library, library
from tableside.dice import Roller, parse
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.state import Ask, Fight, Line, Prompt, Topic
from tableside.rules.in_force import RuleError, RulesInForce
from tableside.rules.party.character import Character
from tableside.rules.words import listed

MOST_NAMES = 6
_RUN = 3
KEPT_REMINDERS = 50


class Scene:
    """A mutable fight for one action to work on, with its dice, its rules and the lines that it logs.

    `fight` holds all but the combatants and prompts, which change too often to copy each time.

    `events` are sentences for the journal, about what cannot be told by comparing the fight before and after.
    """

    def __init__(self, fight: Fight, dice: Roller, rules: RulesInForce, entries: Library | None = None) -> None:
        self.fight = fight
        self.dice = dice
        self.rules = rules
        self.entries = in_play(entries or library())
        self.combatants = {each.id: each for each in fight.combatants}
        self.prompts = {each.id: each for each in fight.prompts}
        self.lines: list[Line] = []
        self.events: list[tuple[Topic, str]] = []
        self._last_id = fight.last_id

    def frozen(self) -> Fight:
        combatants, prompts = tuple(self.combatants.values()), tuple(self.prompts.values())
        return replace(self.fight, combatants=combatants, prompts=prompts, last_id=self._last_id)

    def __getitem__(self, who: str) -> Combatant:
        if who not in self.combatants:
            raise RuleError("That combatant is no longer in the fight.")
        return self.combatants[who]

    def __iter__(self) -> Iterator[Combatant]:
        return iter(list(self.combatants.values()))

    def side(self, side: Side | None) -> list[Combatant]:
        return [each for each in self.combatants.values() if side is None or each.side is side]

    def change(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)

    def update(self, who: str, **changes: object) -> Combatant:
        changed = self.combatants[who] = self[who].but(**changes)
        return changed

    def change_character(self, who: str, change: Callable[[Character], Character]) -> None:
        party = self.fight.party
        self.change(party=party.with_character(change(party.character(who))))

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def ask(
        self, ask: Ask, *who: str, source: str = "", why: str = "", peril: Peril | None = None, amount: int = 0
    ) -> None:
        prompt = Prompt(self.new_id(), ask, who, source, why, peril, amount)
        self.prompts[prompt.id] = prompt
        if ask is Ask.REMINDER:
            # Reminders need no answer and so pile up. The oldest can go, since each is in the log too.
            for old in [each.id for each in self.prompts.values() if each.ask is ask][:-KEPT_REMINDERS]:
                del self.prompts[old]

    def say(self, text: str, working: Iterable[object] = (), options: Iterable[str] = (), rule: str = "") -> None:
        """Add a line to the log. `options` are the ids of the switches that affected it."""
        named = tuple(map(self.option_name, dict.fromkeys(options)))
        self.lines.append(Line(text, tuple(map(str, working)), named, rule))

    def option_name(self, switch: str) -> str:
        """A switch's name for the log. For one that is on, the explanation after the colon in its title is cut."""
        described = self.rules.describe(switch)
        return described.partition(":")[0] if self.rules.on(switch) else described

    def roll(self, dice: str, typed: int | None = None) -> int:
        """The total of these dice, or the number that was thrown at the table."""
        if typed is None:
            return self.dice.roll(dice).total
        expression = parse(dice)
        if not (expression.minimum or 0) <= typed <= (expression.maximum or typed):
            raise RuleError(f"{dice} gives {expression.minimum} to {expression.maximum}, not {typed}.")
        return typed

    def names(self, who: Iterable[str]) -> str:
        """List these combatants' names in a phrase. Three or more in a numbered run are `Orc 1 to 5`."""
        names = [self[each].name for each in who]
        kind, _, first = names[0].rpartition(" ") if len(names) >= _RUN else ("", "", "")
        if first.isdecimal() and all(name == f"{kind} {n}" for n, name in enumerate(names, int(first))):
            return f"{names[0]} to {names[-1].rpartition(' ')[2]}"
        return listed(names, MOST_NAMES)
