"""One action in progress: the dice, the game as it changes, and the story of it."""

from __future__ import annotations

from enum import IntEnum
from functools import cache
from typing import Any, TypeVar

from tableside.content.draw import Draw, Step, draw
from tableside.content.library import library
from tableside.dice import Roller, scripted
from tableside.rules.maze import charts
from tableside.rules.maze.places import Spot
from tableside.rules.maze.state import Creature, Game, Item, Line, Note, Tone
from tableside.rules.words import capital

T = TypeVar("T")


class Stream(IntEnum):
    """What a sequence of dice is for.

    All but MOVE are seeded by the square, so one seed hides the same things there from every player.
    """

    MOVE = 0
    TILE = 1
    LAIR = 2
    DOOR = 3
    FEATURE = 4


def _roller(seed: int, stream: Stream, *numbers: int) -> Roller:
    # An integer seeds the generator alike on every version and word size, which a tuple's hash would not.
    key = seed % 2**64 * 256 + stream
    for number in numbers:
        key = key * 2**32 + number % 2**32
    return Roller(key)


def note_of(step: Step) -> Note:
    # Looking up a treasure type would read "Treasure Type J: Type J".
    says_no_more = not step.working and step.title.endswith(step.text)
    return Note(step.title if says_no_more else str(step), step.table, step.row, step.depth)


@cache
def _read_check(check: str, face: int) -> tuple[bool, Note]:
    """Return whether a face of the die finds anything on an Exploration check, and the note for the log.

    It is cached, since every step of a walk makes one of these few draws.
    """
    drawn = draw(charts.table_alone("exploration"), library=library(), dice=scripted(face), result=check)
    gate = drawn.steps[-1]
    working = gate.working[gate.working.index(str(charts.gate(check))) :]
    found = gate.amount != 0
    return found, Note(f"{check}? {working} → {'yes' if found else 'no'}", drawn.table, drawn.rows[0])


def _changed(value: T, **changes: Any) -> T:
    """Return a copy of a dataclass with some fields changed.

    `dataclasses.replace` takes several times as long, and a game makes a thousand of these copies.
    """
    if not changes.keys() <= value.__dict__.keys():
        raise TypeError(f"{type(value).__name__} has no {', '.join(changes.keys() - value.__dict__.keys())}")
    copy = object.__new__(type(value))
    copy.__dict__.update(value.__dict__, **changes)
    return copy


class Turn:
    """One action being played: it holds the changing game, the dice, and the new lines of the log.

    Rolls are noted as they are made, and the next line passed to `say` takes those notes as its working.
    """

    def __init__(self, game: Game, dice: Roller | None = None) -> None:
        self.game = game
        self.notes: list[Note] = []
        self._given = dice
        self._lines: list[Line] = []
        self.dice = self._own = dice or _roller(game.seed, Stream.MOVE, game.moves)

    def finish(self) -> Game:
        return _changed(self.game, moves=self.game.moves + 1, log=(*self.game.log, *self._lines))

    def use_dice_of(self, stream: Stream, spot: Spot, side: int = 0) -> None:
        self.dice = self._given or _roller(self.game.seed, stream, *spot, side)

    def use_own_dice(self) -> None:
        self.dice = self._own

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self._lines.append(Line(capital(text), self.take_notes(), tone))

    def take_notes(self) -> tuple[Note, ...]:
        notes, self.notes = tuple(self.notes), []
        return notes

    def note(self, text: str, slug: str, row: int | None = None) -> None:
        self.notes.append(Note(capital(text), f"maze/{slug}", row))

    def roll(self, dice: str, label: str, slug: str) -> int:
        roll = self.dice.roll(dice)
        self.note(f"{label}: {roll}", slug)
        return roll.total

    def figure(self, slug: str, name: str, label: str) -> int:
        """An entry's figure, rolled if it is dice."""
        figure = charts.rule(slug).figures[name]
        if isinstance(figure, str):
            return self.roll(figure, label, slug)
        self.note(f"{label}: {figure}", slug)
        return figure

    def passes(self, slug: str, target: int, label: str) -> bool:
        """Roll a rule's die, and return whether it is at or under `target`."""
        return bool(self.roll(f"{charts.rule(slug).phrase('die')}<={target}", label, slug))

    def draw(self, slug: str, *, alone: bool = False, modifier: int = 0, noted: bool = True) -> Draw:
        table = charts.table_alone(slug) if alone else charts.table(slug)
        drawn = draw(table, library=library(), dice=self.dice, modifier=modifier)
        if noted:
            self.notes += map(note_of, drawn.steps)
        return drawn

    def result(self, slug: str, *, modifier: int = 0) -> str:
        """Roll on a table, without its follow-ups, and return the first cell of the row that comes up."""
        return charts.table(slug).rows[self.draw(slug, alone=True, modifier=modifier).rows[0]].key

    def check(self, check: str) -> bool:
        """Roll one check of the Exploration table, and return whether it finds a trap or monsters."""
        found, note = _read_check(check, self.dice.die(charts.gate(check).sides))
        self.notes.append(note)
        return found

    def pick(self, creatures: list[Creature], slug: str) -> Creature:
        """Return one of the creatures at random, to be a victim."""
        return creatures[self.roll(f"1d{len(creatures)}", "Victim", slug) - 1 if len(creatures) > 1 else 0]

    def new_id(self, prefix: str) -> str:
        self.set(serial=self.game.serial + 1)
        return f"{prefix}{self.game.serial}"

    def set(self, **changes: Any) -> None:
        self.game = _changed(self.game, **changes)

    def set_meeting(self, **changes: Any) -> None:
        self.set(encounter=_changed(self.game.meeting, **changes))

    def set_place(self, spot: Spot, **changes: Any) -> None:
        self.set(places={**self.game.places, spot: _changed(self.game.places[spot], **changes)})

    def change(self, creature: Creature, **changes: Any) -> Creature:
        """Change fields of a creature, and return it. It is looked up by id, so an out-of-date copy may be passed."""
        changed = _changed(self.game.creature(creature.id), **changes)
        if any(member.id == creature.id for member in self.game.party):
            self.set(party=tuple([changed if each.id == changed.id else each for each in self.game.party]))
        else:
            self.set_meeting(
                foes=tuple([changed if each.id == changed.id else each for each in self.game.meeting.foes])
            )
        return changed

    def change_item(self, item: Item, **changes: Any) -> Item:
        changed = _changed(self.game.item(item.id), **changes)
        self.set(items=tuple(changed if each.id == item.id else each for each in self.game.items))
        return changed
