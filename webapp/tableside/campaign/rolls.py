"""Each campaign's log of rolls, and saved favourite rolls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.content import markup
from tableside.content.draw import Draw
from tableside.dice import Roll

KEPT_LINES = 100
KEPT_STEPS = 300
_LISTED_TOTALS = 12


@dataclass(frozen=True)
class Die:
    text: str
    dropped: bool = False


@dataclass(frozen=True)
class Thrown:
    """One expression as it fell. `working` is pieces of text and groups of dice; `typed` is set if it was reread."""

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
        typed = roll.expression.source.partition("#")[0].strip() if roll.expression.reinterpreted else ""
        return cls(roll.expression.notation, working, roll.result, label, typed)


@dataclass(frozen=True)
class LogStep:
    """`text` is markup; `entry` and `row` are what it links to."""

    text: str
    title: str = ""
    working: str = ""
    depth: int = 0
    entry: str = ""
    row: int | None = None


@dataclass(frozen=True)
class LogLine:
    """`result` is markup. `entry` is the id of what was rolled on or for."""

    result: str
    title: str = ""
    entry: str = ""
    thrown: tuple[Thrown, ...] = ()
    steps: tuple[LogStep, ...] = ()

    @classmethod
    def of_roll(cls, roll: Roll, title: str = "", entry: str = "") -> LogLine:
        return cls(roll.result, roll.expression.label or title, entry, (Thrown.of(roll),))

    @classmethod
    def of_rolls(cls, rolls: Sequence[Roll], title: str = "", entry: str = "") -> LogLine:
        """Like rolls, such as a volley of missiles, with their sum or their number of successes."""
        if len(rolls) == 1:
            return cls.of_roll(rolls[0], title, entry)
        total = sum(roll.total for roll in rolls)
        each = f": {', '.join(roll.result for roll in rolls)}" if len(rolls) <= _LISTED_TOTALS else ""
        result = f"{total} in all{each}" if rolls[0].passed is None else f"{total} of {len(rolls)} succeed"
        return cls(result, rolls[0].expression.label or title, entry, tuple(map(Thrown.of, rolls)))

    @classmethod
    def of_draw(cls, draw: Draw) -> LogLine:
        steps = [LogStep(s.text, s.title, s.working, s.depth, s.table, s.row) for s in draw.steps[:KEPT_STEPS]]
        if len(draw.steps) > KEPT_STEPS:
            steps.append(LogStep(markup.escape(f"and {len(draw.steps) - KEPT_STEPS:,} more steps")))
        return cls(draw.markup, draw.steps[0].title, draw.table, steps=tuple(steps))


@dataclass(frozen=True)
class Favourite:
    dice: str
    label: str = ""
    times: int = 1


# Each line is an item of its own, numbered in order, so that a roll writes one line and not the whole log.
ROLLS = Record[LogLine | None](
    "roll", "a logged roll", 1, lambda: None, lambda data: from_data(LogLine, data), per_campaign=True
)
FAVOURITES = Record[tuple[Favourite, ...]](
    "favourites", "your favourite rolls", 1, tuple, lambda data: from_data(tuple[Favourite, ...], data)
)


def logged(store: Store) -> list[LogLine]:
    """The log, oldest first."""
    return list(_by_item(store).values())


def _by_item(store: Store) -> dict[str, LogLine]:
    return {item: line for item in store.items(ROLLS) if (line := store.get(ROLLS, item))}


def add_to_log(store: Store, line: LogLine) -> str:
    """Returns the line's item of `ROLLS`."""
    return store.append(ROLLS, line, keep=KEPT_LINES)
