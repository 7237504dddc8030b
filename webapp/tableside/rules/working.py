"""How a rule shows its working."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, TypeVar

from tableside.content import markup
from tableside.content._in_play import version_of
from tableside.content._own import is_own
from tableside.content.tables import Table
from tableside.dice import parse


@dataclass(frozen=True)
class Reason:
    """One line of working, as markup. `entry` is the rule or table that it rests on, and `row` the row's index."""

    text: str
    entry: str = ""
    row: int | None = None

    @classmethod
    def from_row(cls, text: str, table: Table, key: int | str) -> Reason:
        """A reason that links to the row that `table.row(key)` finds."""
        return cls(text, table.id, table.index(key))

    def __str__(self) -> str:
        return _citing(markup.plain(self.text), self.entry)


def _as_value(number: Fraction) -> int | float:
    """Return a fraction as an answer's value: an int if it is whole, and otherwise a float."""
    return number.numerator if number.denominator == 1 else float(number)


def _citing(text: str, table_id: str) -> str:
    """Return a line of plain text, with the name of its table if the campaign has its own version of that."""
    version = version_of(table_id)
    return f"{text} ({version.title})" if version else text


def _of_versions(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    """Return the reasons that rest on a table of which the campaign has its own version."""
    return tuple(each for each in reasons if version_of(each.entry))


def _version_row(reasons: Iterable[Reason]) -> str:
    """Return the first row of a referee's version that these rest on, as `my/slug/3`, or else an empty string."""
    for each in reasons:
        if each.row is not None and is_own(each.entry) and version_of(each.entry):
            return f"{each.entry}/{each.row}"
    return ""


T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Worked(Generic[T_co]):
    """A rule's result with its reasons. `options` holds the ids of the switches that changed it."""

    value: T_co
    reasons: tuple[Reason, ...] = ()
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class ToRoll:
    """A roll that an answer calls for: a check such as `2d6<=8`, or plain dice such as damage.

    A total under `least` counts as that. A `label` such as `Holds` names the outcome whose chance is shown, and would
    mislead above a failure, so such a check has a `_heading` for the log.
    """

    label: str
    dice: str
    least: int | None = None
    _heading: str = field(default="", compare=False, repr=False)

    @property
    def chance(self) -> Fraction | None:
        """The exact chance that a check passes; None for plain dice."""
        from tableside.dice.odds import odds

        return odds(self.dice).at_least(1) if parse(self.dice).is_comparison else None


Value = int | float | str | bool | Fraction | None


@dataclass(frozen=True)
class Answer:
    """What a calculator returns. `value` is for programs (None where a figure is missing); `text` is the headline.

    `facts` are further figures under their labels. `text` and `facts` are markup. `options` holds the ids of the
    switches that changed the answer.
    """

    value: Value
    text: str
    working: tuple[Reason, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    rolls: tuple[ToRoll, ...] = ()
    options: tuple[str, ...] = ()
