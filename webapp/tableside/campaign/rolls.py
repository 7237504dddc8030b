"""Each campaign's log of rolls, and saved favourite rolls."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.content import markup
from tableside.content.draw import Draw
from tableside.dice import Roll
from tableside.rules.words import counted

KEPT_LINES = 100
KEPT_STEPS = 100
_KEPT_THROWS = 100
_KEPT_DICE = 200
# For a line's throws, and again for its steps.
_KEPT_CHARACTERS = 10_000
_LONGEST_RESULT = 5_000
_LONGEST_STEP = 1_000
_KEPT_ENDING = 100
_LISTED_TOTALS = 12
_MORE_STEPS = re.compile(r"and ([\d,]{1,12}) more steps")
# A group of dice in a stored working. Nothing else there is a list of objects within a list.
_STORED_DICE = re.compile(r'(?<=[\[,])\[\{"text":[^\]]*\]')


@dataclass(frozen=True)
class Die:
    text: str
    dropped: bool = False


@dataclass(frozen=True)
class Thrown:
    """One roll as the log keeps it.

    `working` is pieces of text and groups of dice. `typed` is what was typed, if that was read as other dice: `2-12`.
    """

    notation: str
    working: tuple[str | tuple[Die, ...], ...]
    result: str
    label: str = ""
    typed: str = ""

    @classmethod
    def of(cls, roll: Roll, label: str = "") -> Thrown:
        working = tuple(
            part if isinstance(part, str) else tuple(Die(face.text, face.dropped) for face in part.faces)
            for part in roll.parts
        )
        typed = roll.expression._written if roll.expression.reinterpreted else ""
        return cls(roll.expression.notation, working, roll.result, label, typed)


@dataclass(frozen=True)
class LogStep:
    """One step of a logged result's working. `text` is markup; `entry` and `row` are what it links to."""

    text: str
    title: str = ""
    working: str = ""
    depth: int = 0
    entry: str = ""
    row: int | None = None


@dataclass(frozen=True)
class LogLine:
    """One line of the log of rolls.

    `result` is markup. `entry` is the id of what was rolled on or for. `foes` is markup for any monsters in it.

    A line keeps only so many dice, throws, steps and characters, and says what it leaves out. Totals stay exact.
    """

    result: str
    title: str = ""
    entry: str = ""
    thrown: tuple[Thrown, ...] = ()
    steps: tuple[LogStep, ...] = ()
    foes: str = ""

    def __post_init__(self) -> None:
        # A line is made again whenever it is read, so each of these leaves alone what it has already cut.
        object.__setattr__(self, "result", _cut_markup(self.result, _LONGEST_RESULT))
        object.__setattr__(self, "thrown", tuple(_kept_throws(self.thrown)))
        object.__setattr__(self, "steps", tuple(_kept_steps(self.steps)))

    @classmethod
    def of_roll(cls, roll: Roll, title: str = "", entry: str = "") -> LogLine:
        return cls(roll.result, roll.expression.label or title, entry, (Thrown.of(roll),))

    @classmethod
    def of_rolls(cls, rolls: Sequence[Roll], title: str = "", entry: str = "") -> LogLine:
        """Make one line of repeated rolls, such as a volley of missiles, with their sum or number of successes."""
        if len(rolls) == 1:
            return cls.of_roll(rolls[0], title, entry)
        total = sum(roll.total for roll in rolls)
        each = f": {', '.join(roll.result for roll in rolls)}" if len(rolls) <= _LISTED_TOTALS else ""
        result = f"{total} in all{each}" if rolls[0].passed is None else f"{total} of {len(rolls)} succeed"
        return cls(result, rolls[0].expression.label or title, entry, tuple(map(Thrown.of, rolls)))

    @classmethod
    def of_draw(cls, draw: Draw) -> LogLine:
        steps = (LogStep(s.text, s.title, s.working, s.depth, s.table, s.row) for s in draw.steps)
        title, (first, _, rest) = draw.steps[0].title, draw.markup.partition(": ")
        # A result may name its table, so as to read alone. Here the title is beside it already.
        result = markup._capital(rest) if rest and first.casefold() == title.casefold() else draw.markup
        return cls(result, title, draw.table, steps=tuple(steps))


def _cut(text: str, most: int) -> str:
    """Shorten a text that is over `most` long by cutting out its middle, since a working ends with its total."""
    if len(text) <= most:
        return text
    start = text[: most - 2 * _KEPT_ENDING]
    return f"{start}… [{len(text) - len(start) - _KEPT_ENDING:,} characters not shown] …{text[-_KEPT_ENDING:]}"


def _cut_markup(text: str, most: int) -> str:
    """Shorten markup that is over twice `most` long.

    It is made plain first, so that no link is cut in two. Escaping may then double its length, hence the margin.
    """
    return text if len(text) <= 2 * most else markup.escape(_cut(markup.plain(text), most))


def _not_shown(dice: int) -> str:
    return f"[{counted(dice, 'die', 'dice')} not shown]"


def _kept_throws(thrown: Sequence[Thrown]) -> Iterator[Thrown]:
    room, dice = _KEPT_CHARACTERS, 0
    for at, throw in enumerate(thrown):
        if (room < 0 or at == _KEPT_THROWS) and (left := len(thrown) - at) > 1:
            yield Thrown(throw.notation, (f"[{left:,} more rolls not shown]",), "")
            return
        working = throw.working
        dice += sum(len(part) for part in working if not isinstance(part, str))
        if dice > _KEPT_DICE:
            working = ("".join(part if isinstance(part, str) else _not_shown(len(part)) for part in working),)
        room -= len(throw.notation) + sum(map(len, working))
        yield throw if working is throw.working else replace(throw, working=working)


def _kept_steps(steps: Sequence[LogStep]) -> Iterator[LogStep]:
    room = _KEPT_CHARACTERS
    for at, step in enumerate(steps):
        if (room < 0 or at == KEPT_STEPS) and (left := len(steps) - at) > 1:
            # An earlier release kept more steps, and then counted the rest in the same words.
            if more := _MORE_STEPS.fullmatch(steps[-1].text):
                left += int(more[1].replace(",", "") or 0) - 1
            yield LogStep(f"and {left:,} more steps")
            return
        text, working = _cut_markup(step.text, _LONGEST_STEP), _cut(step.working, _LONGEST_STEP)
        room -= len(step.title) + len(text) + len(working)
        yield step if (text, working) == (step.text, step.working) else replace(step, text=text, working=working)


class _LogRecord(Record[LogLine | None]):
    def loads(self, text: str) -> LogLine | None:
        # An earlier release stored every die. Decoding 100,000 only to leave them out would take seconds for each line.
        if sum(group.count("{") for group in _STORED_DICE.findall(text)) > _KEPT_DICE:
            text = _STORED_DICE.sub(lambda group: json.dumps(_not_shown(group[0].count("{"))), text)
        return super().loads(text)


@dataclass(frozen=True)
class Favourite:
    dice: str
    label: str = ""
    times: int = 1


# Each line is an item of its own, numbered in order, so that a roll writes one line and not the whole log.
# Version 2 adds `foes`.
ROLLS = _LogRecord(
    "roll",
    "a logged roll",
    2,
    lambda: None,
    lambda data: from_data(LogLine, data),
    migrations={1: lambda data: data},
    per_campaign=True,
)
FAVOURITES = Record[tuple[Favourite, ...]](
    "favourites", "your favourite rolls", 1, tuple, lambda data: from_data(tuple[Favourite, ...], data)
)


def logged(store: Store) -> list[LogLine]:
    """The log, oldest first."""
    return list(_by_item(store).values())


def _by_item(store: Store) -> dict[str, LogLine]:
    lines = {item: line for item in store.items(ROLLS) if (line := store.get(ROLLS, item))}
    for item, line in lines.items():
        # One that an earlier release stored whole is saved as it is kept now, so that it slows only one start.
        if len(store.texts[store.key(ROLLS, item)]) > _KEPT_CHARACTERS:
            store.put(ROLLS, line, item)
    return lines


def add_to_log(store: Store, line: LogLine) -> str:
    """Add a line to the log, dropping the oldest beyond `KEPT_LINES`. Returns the line's item of `ROLLS`."""
    return store.append(ROLLS, line, keep=KEPT_LINES)
