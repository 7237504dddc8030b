"""A table as a reader found it: its dice not yet checked, and its links not yet followed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm

from tableside.content import markup
from tableside.content.spans import Span
from tableside.dice import DiceError
from tableside.dice.expression import _parse_notation
from tableside.dice.outcomes import outcomes
from tableside.exchange.limits import (
    MAX_CELL_LENGTH,
    MAX_CELLS,
    MAX_ROWS,
    MAX_TABLES,
    MAX_WARNINGS,
    _roughly_at_most,
    at_most,
)


@dataclass(frozen=True, slots=True)
class Link:
    """A mention of something that may be a table. `targets` are the names it may go by, the surest first.

    `to_table` says that the file calls it a table, so that its absence is worth a warning. With `in_place`, the
    result stands where the link does, as in "Half <race> and half <race>".
    """

    targets: tuple[str, ...]
    label: str
    to_table: bool = False
    in_place: bool = False
    times: str = "1"
    # The title that stood between `[[` and `]]`, which means what it does in the editor.
    _name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Quantity:
    """Dice that the other tool rolls when the row is drawn."""

    dice: str

    @property
    def _fits_a_row(self) -> bool:
        """Whether our markup can hold these dice, and they can be rolled."""
        return list(markup.quantities(f"{{{self.dice}}}")) == [self.dice] and _can_roll(self.dice)


def _can_roll(dice: str) -> bool:
    try:
        _parse_notation(dice)
    except DiceError:
        return False
    return True


Part = str | Link | Quantity


@dataclass(frozen=True, slots=True)
class Words:
    """A cell's content, free of its format's markup. Make one with `words`."""

    parts: tuple[Part, ...] = ()
    plain: str = ""

    def __bool__(self) -> bool:
        return bool(self.parts)


BLANK = Words()
# Where a stat block was cut out, one character of a private plane stands for it, which no reader takes for a figure.
_MARK = re.compile("[\U000f0000-\U000f0fff]")
_SPACES = re.compile(r"\s+")


def words(*parts: Part) -> Words:
    """Join parts, with each run of white space as one space and none at the ends."""
    if len(parts) == 1 and isinstance(parts[0], str):
        plain = " ".join(parts[0].split())
        _roughly_at_most(len(plain), MAX_CELL_LENGTH, "characters in one cell")
        return Words((plain,), plain) if plain else BLANK
    joined: list[Part] = []
    run: list[str] = []
    for part in parts:
        if isinstance(part, str):
            run.append(part)
        else:
            joined += [_SPACES.sub(" ", "".join(run)), part]
            run = []
    joined.append(_SPACES.sub(" ", "".join(run)).rstrip())
    joined[0] = str(joined[0]).lstrip()
    kept = tuple(part for part in joined if part != "")
    plain = "".join(part if isinstance(part, str) else _reading(part) for part in kept)
    _roughly_at_most(len(plain), MAX_CELL_LENGTH, "characters in one cell")
    return Words(kept, plain)


def _reading(part: Link | Quantity) -> str:
    return part.label if isinstance(part, Link) else part.dice


def join(pieces: Iterable[Words], between: str = " ") -> Words:
    parts = [part for piece in pieces if piece for part in (between, *piece.parts)]
    return words(*parts[1:])


@dataclass(slots=True)
class DraftRow:
    place: str
    cells: list[Words]
    low: int | None = None
    high: int | None = None
    chance: int | None = None


@dataclass
class Draft:
    """A table as a reader found it.

    `rolled` is false in a look-up table and a table of chances. `names` are what links may call it. With
    `sure_of_dice`, the dice are what the other tool rolls, and are kept even if the rows do not fit them. `modified`
    says that the header adds something to the roll, so rows past the dice's reach are meant.
    """

    place: str
    title: str = ""
    dice: str = ""
    across: str = ""
    columns: list[str] = field(default_factory=list)
    rows: list[DraftRow] = field(default_factory=list)
    notes: list[Words] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    rolled: bool = True
    several: bool = False
    sure_of_dice: bool = False
    modified: bool = False

    def set_rolls(self, column: list[list[Span]]) -> None:
        """Give each row its rolls. One with a list of them, such as `1, 3`, becomes a row for each."""
        pairs = zip(self.rows, column, strict=True)
        self.rows = [replace(row, low=low, high=high) for row, spans in pairs for low, high in spans]
        at_most(len(self.rows), MAX_ROWS, "rows")
        if any(len(spans) > 1 for spans in column):
            self.rows.sort(key=lambda row: (row.low is not None, row.low))

    def weigh(self, weights: Iterable[int]) -> None:
        """Give each row as many faces of one die as its weight."""
        total = 0
        for row, weight in zip(self.rows, weights, strict=True):
            row.low, row.high = total + 1, total + weight
            total += weight
        self.dice, self.rolled, self.sure_of_dice = f"1d{total}", True, True

    def set_chances(self, chances: Sequence[Fraction | int], report: Report, *, each: bool = False) -> None:
        """Give each row its percentage. Unless `each` is to be tested alone, ones that make 100 share a roll."""
        if share_a_roll(chances) and not each:
            are_whole = all(chance.denominator == 1 for chance in chances)
            sides = 100 if are_whole else lcm(*(Fraction(chance, 100).denominator for chance in chances))
            self.weigh(int(chance * sides / Fraction(100)) for chance in chances)
            advice = "To test each row alone, head their column “Chance each”."
            report.warn(self.place, f"the chances add up to 100%, so they share one roll of {self.dice}. {advice}")
            return
        self.rolled = False
        for row, chance in zip(self.rows, chances, strict=True):
            row.chance = int(chance)

    def number(self) -> None:
        """Make every row equally likely."""
        self.weigh([1] * len(self.rows))

    def list_on(self, dice: str, report: Report) -> None:
        """Give the rows of a list the totals of these dice, one each, or else make them equally likely."""
        self.number()
        if not dice or dice == self.dice:
            return
        try:
            totals = outcomes(_parse_notation(dice)) if len(self.rows) <= 1000 and not re.search(r"\d{4}", dice) else []
        except DiceError:
            totals = []
        if len(totals) == len(self.rows):
            self.dice = dice
            self.set_rolls([[(total, total)] for total in totals])
        else:
            report.warn(self.place, f"{dice} does not fit a list of {len(self.rows):,}, so {self.dice} is rolled.")


@dataclass(frozen=True)
class Doubt:
    """A place that can be read in two ways, which `usual` and `other` describe.

    The usual reading is taken unless `id` is among the import's `readings`. `turned` says that it was.
    """

    id: str
    place: str
    usual: str
    other: str
    turned: bool = False


@dataclass(frozen=True, slots=True)
class _Loose:
    """A paragraph or a heading that belongs to no table."""

    place: str
    words: Words
    heading: bool = False


@dataclass
class Report:
    """One file's warnings, and the count of what it holds, so that a reader stops once it is far past a limit.

    It also carries what the user chose for the file: `_encoding`, which is empty for a guess, and `_readings`.
    """

    name: str = ""
    _warnings: dict[str, None] = field(default_factory=dict)
    _unshown: int = 0
    _rows: int = 0
    _cells: int = 0
    _tables: int = 0
    _encoding: str = ""
    _readings: Collection[str] = ()
    # Stat blocks or spells were taken out of the text, so what is left is a page, and no bare list.
    _is_page: bool = False
    # We wrote the page, and we write no table as a list.
    _is_ours: bool = False
    _doubts: dict[str, Doubt] = field(default_factory=dict)
    _loose: list[_Loose] = field(default_factory=list)

    def _prefers(self, kind: str, place: str, *, usual: str, other: str, quietly: bool = False) -> bool:
        """Offer a second reading of a place, and return whether the user has asked for it.

        `kind` names that reading in a word, such as "list". `usual` and `other` each finish the sentence
        "This was read as", and label the choices in the preview. With `quietly`, the usual one needs no warning.
        """
        usual, other = _MARK.sub("", usual), _MARK.sub("", other)
        where = "-".join(re.findall(r"\d+", place))
        doubt_id = f"{self.name}:{kind}@{where}".removeprefix(":")
        turned = kind in self._readings or doubt_id in self._readings
        if len(self._doubts) < MAX_WARNINGS:
            self._doubts[doubt_id] = Doubt(doubt_id, f"{self.name}, {place}".removeprefix(", "), usual, other, turned)
        if not (turned or quietly):
            self.warn(place, f"this was read as {usual}. It can also be read as {other}.")
        return turned

    def _unsay(self, place: str, words: str) -> None:
        """Remove the warnings about a place that contain `words`."""
        about = f"{place}: ".lower()
        self._warnings = {each: None for each in self._warnings if not (about in each.lower() and words in each)}

    def _keep_text(self, place: str, text: Words, *, heading: bool = False) -> None:
        """Keep a paragraph or a heading that belongs to no table. A file's loose text becomes one note."""
        self._loose.append(_Loose(place, text, heading))

    def warn(self, place: str, cause: str) -> None:
        cause = _MARK.sub("", cause)
        if len(self._warnings) < MAX_WARNINGS:
            self._warnings[
                f"{self.name}, {place}: {cause}" if self.name else f"{place[:1].upper()}{place[1:]}: {cause}"
            ] = None
        else:
            self._unshown += 1

    def joined(self, places: list[str]) -> None:
        """Warn, once for a table, that the lines at these places were taken as wrapped and joined to their rows."""
        more = f" {len(places):,} lines were joined in all, the last being {places[-1]}." if len(places) > 1 else ""
        self.warn(places[0], f"this line has no roll of its own, and was joined to the row above.{more}")

    @property
    def warnings(self) -> list[str]:
        more = [f"{self.name or 'The text'} has {self._unshown:,} more warnings."] if self._unshown else []
        return [*self._warnings, *more]

    def count_row(self, cells: int = 1) -> None:
        self._rows += 1
        self._cells += cells
        _roughly_at_most(self._rows, MAX_ROWS, "rows")
        _roughly_at_most(self._cells, MAX_CELLS, "cells")

    def count_table(self) -> None:
        self._tables += 1
        _roughly_at_most(self._tables, MAX_TABLES, "tables")


def share_a_roll(percentages: Sequence[Fraction | int]) -> bool:
    return len(percentages) > 1 and all(percentages) and sum(percentages) == 100


def quoted(text: str) -> str:
    """Return the user's text in quotation marks for a message, cut to 40 characters."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39].rstrip()}…”"
