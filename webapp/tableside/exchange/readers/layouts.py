"""What one table's columns mean: rolls, bounds, weights, chances, or figures to look up."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tableside.content.spans import Span
from tableside.exchange.drafts import BLANK, Draft, DraftRow, Report, Words, join, quoted, share_a_roll, words
from tableside.exchange.readers import _folds, _grids, dates, headings, keys
from tableside.exchange.readers._doubts import LOOK_UP, chosen
from tableside.exchange.readers.headings import Role
from tableside.exchange.readers.sections import is_title

_FIGURE = re.compile(r"[-+−–—\d.,/%* ]*")
_CHANCE = re.compile(r"(\d{1,3}(?:[.,]\d{1,4})?) ?%?|(\d{1,3})[ -]in[ -]([1-9]\d{0,2})")
_MONTH_AND_DAY = re.compile(r"\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d")
_EACH = re.compile(r"\beach\b|per row", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    """A row of a grid. `spaced` holds the cells that began with a space, as the text after a comma does."""

    place: str
    cells: list[Words]
    heading: bool = False
    spaced: Collection[int] = ()
    after_blank: bool = False

    def text(self, column: int) -> str:
        return self.cells[column].plain if column < len(self.cells) else ""

    def _cell(self, column: int) -> Words:
        return self.cells[column] if column < len(self.cells) else BLANK

    def _only(self, columns: list[int]) -> Line:
        return replace(self, cells=list(map(self._cell, columns)))

    @property
    def texts(self) -> list[str]:
        return [cell.plain for cell in self.cells]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.parts)


@dataclass
class Block:
    """The lines of one table. `key` is its column of numbers, and `above` the lines over its header."""

    header: Line | None
    rows: list[Line]
    key: int | None
    above: list[str]
    lead: str = ""
    notes: list[Words] = field(default_factory=list)
    wrapped: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return (self.header or self.rows[0]).place

    def heading(self, column: int) -> str:
        return self.header.text(column) if self.header else ""

    def column(self, column: int) -> list[str]:
        return [row.text(column) for row in self.rows]

    def used(self) -> list[int]:
        """The columns that hold anything."""
        lines = [self.header, *self.rows] if self.header else self.rows
        return sorted({at for line in lines for at, cell in enumerate(line.cells) if cell.parts})


def read(block: Block, mark: str, report: Report) -> list[Draft]:
    if block.header and not block.rows:
        report.warn(block.place, f"{quoted(join(block.header.cells).plain)} has no rows under it, and was left out.")
        return []
    if block.wrapped:
        report.joined(block.wrapped)
    if mark in (",", ";"):
        _rejoin_prose(block, mark, report)
    used = block.used()
    return [_table(part, columns, report) for part, columns in _folds.side_by_side(block, used)]


def _rejoin_prose(block: Block, mark: str, report: Report) -> None:
    """Rejoin cells that were split at the punctuation of prose. In a typed CSV, `1,Rope, wet` has one result."""
    first = (block.key or 0) + 1
    width = len(block.header.cells) if block.header else min(len(row.cells) for row in block.rows)
    width = max(width, first + 1)
    for row in block.rows:
        if row.spaced and first not in row.spaced and (not block.header or len(row.cells) > width):
            cells: list[Words] = []
            for at, cell in enumerate(row.cells):
                cells.append(join((cells.pop(), cell), f"{mark} ") if at > first and at in row.spaced else cell)
            row.cells = cells
        elif any(row.cells[width:]) and (block.header or width in row.spaced):
            between = f"{mark} " if width in row.spaced else mark
            row.cells[width - 1 :] = [join(row.cells[width - 1 :], between)]
            report.warn(row.place, "this row has more cells than the table has columns, so the last were joined.")


def _table(block: Block, used: list[int], report: Report) -> Draft:
    title = next((line for line in block.above if is_title(line) or headings.starts_with_dice(line)), "")
    title = title or next((line for line in block.above if len(line) < 80), "")
    draft = Draft(block.place, title.lstrip("# ").rstrip(":"))
    draft.notes = [words(line) for line in block.above if line != title] + block.notes
    if len(used) == 1:
        _fill(draft, block, used)
        draft.columns = [headings.without_dice(draft.columns[0])]
        above = headings.dice_in(f"{draft.title} {block.lead}")
        fits = headings.faces(above) == len(block.rows)
        draft.list_on(headings.dice_in(block.heading(used[0])) or above * fits, report)
    elif not (
        _by_chance(draft, block, used, report) or _by_roll(draft, block, used, report) or _by_weight(draft, block, used)
    ):
        _to_look_up(draft, block, used, report)
    return draft


def _fill(draft: Draft, block: Block, columns: list[int]) -> None:
    draft.columns = [block.heading(at) for at in columns]
    draft.rows = [DraftRow(row.place, list(map(row._cell, columns))) for row in block.rows]


def _by_chance(draft: Draft, block: Block, used: list[int], report: Report) -> bool:
    if block.key is not None and headings.role(block.heading(block.key)) in (Role.ROLL, Role.LOW, Role.FIGURE):
        return False
    for at in used:
        texts, heading = block.column(at), block.heading(at)
        unheaded = not block.header and at == used[0] and all(text.endswith("%") for text in texts)
        chances = _percentages(texts) if unheaded or headings.role(heading) is Role.CHANCE else []
        counts_up = len(chances) > 2 and chances == list(range(1, len(chances) + 1)) and "%" not in texts[0]
        each, are_whole = bool(_EACH.search(heading)), all(chance.denominator == 1 for chance in chances)
        if not chances or counts_up or not (are_whole or (share_a_roll(chances) and not each)):
            continue
        _fill(draft, block, [other for other in used if other != at])
        draft.set_chances(chances, report, each=each)
        return True
    return False


def _percentages(texts: list[str]) -> list[Fraction]:
    """Return cells such as `25`, `12.5%`, `1 in 6` or a spreadsheet's `0.25` as percentages. Empty unless all are."""
    found = [each for each in map(_CHANCE.fullmatch, texts) if each]
    chances = [
        Fraction(each[1].replace(",", ".")) if each[1] else Fraction(100 * int(each[2]), int(each[3])) for each in found
    ]
    if len(found) < len(texts) or max(chances) > 100:
        return []
    are_shares = max(chances) <= 1 and any(0 < chance < 1 for chance in chances) and "%" not in "".join(texts)
    return [100 * chance for chance in chances] if are_shares else chances


def _by_weight(draft: Draft, block: Block, used: list[int]) -> bool:
    """Fill the draft from a column of weights, and return whether there is one.

    The table must have just two columns. Among more, a weight is how heavy the thing is.
    """
    for at in used if len(used) == 2 else ():
        texts = block.column(at)
        if headings.role(block.heading(at)) is Role.WEIGHT and all(re.fullmatch(r"[1-9]\d{0,4}", t) for t in texts):
            _fill(draft, block, [other for other in used if other != at])
            draft.weigh(map(int, texts))
            return True
    return False


def _by_roll(draft: Draft, block: Block, used: list[int], report: Report) -> bool:
    if block.key is None:
        return False
    corner = block.heading(block.key)
    role = headings.role(corner)
    results = [at for at in used if at != block.key]
    texts = block.column(block.key)
    if bounds := _high_column(block, block.key, results):
        texts = _ranges(texts, block.column(bounds[-1]))
        corner = f"{corner} {block.heading(bounds[-1])}"
        results, role = [at for at in results if at not in bounds], Role.ROLL
    lead = " ".join([*block.above[-2:], block.lead])
    named = headings.all_dice_in(corner) or headings.all_dice_in(lead)[:1]
    in_figures = len(results) > 1 and all(_FIGURE.fullmatch(text) for at in results for text in block.column(at))
    across = [block.heading(at) for at in results]
    may_be_grid = not in_figures or len(named) == 2 or "d66" in named
    grid = _grids.grid_dice(corner, lead, texts, across, block.place, report) if may_be_grid else []
    is_matrix = in_figures or (len(results) > 1 and all(map(keys.is_key, across)))
    if not grid and (role in (Role.FIGURE, Role.WEIGHT) or (role is not Role.ROLL and is_matrix)):
        return False
    places = [row.place for row in block.rows]
    is_tops = role is Role.HIGH and texts[-1] in ("100", "00")
    is_sure = named or is_tops or (role is Role.ROLL and not headings._may_count(corner))
    if not is_sure:
        rolls = keys.read_column(texts, places, Report())
        if not keys.tile(rolls):
            return False
        is_closed = all(None not in span for cell in rolls for span in cell)
        rolled = ("rolled", f"a table to roll on, with its rolls under {quoted(corner)}")
        if corner and role is Role.OTHER and not grid and not chosen(report, block.place, rolled, LOOK_UP, is_closed):
            return False
    _fill(draft, block, results)
    _warn_of_dates(draft, report)
    draft.set_rolls(keys.read_column(texts, places, report))
    draft.dice = named[0] if named else "1d100" if "%" in corner else ""
    draft.sure_of_dice = corner.lower().startswith("dice:")
    draft.modified = headings._adds_modifier(corner)
    if (
        not grid
        and headings.dice_in(corner)
        and not (draft.title or bounds or draft.modified or headings.only_dice(corner))
    ):
        draft.title = headings.without_dice(corner)
    if grid:
        draft.dice, draft.across = grid
        draft.columns = [_written(keys.spans_in(heading)[0]) for heading in across]
    else:
        draft.dice = headings.formula_in(corner) or draft.dice
    return True


def _warn_of_dates(draft: Draft, report: Report) -> None:
    """Warn of the first result such as `8-Feb`. It may be a real date or 2-8 goblins, so it is left as it is."""
    for row in draft.rows:
        for cell in row.cells:
            if _MONTH_AND_DAY.fullmatch(cell.plain) and (ranges := dates.ranges_in(cell.plain)):
                cause = f"{quoted(cell.plain)} may be {ranges[0][0]}-{ranges[0][1]}, made into a date by a spreadsheet."
                report.warn(row.place, f"{cause} It and any others like it are left as they are.")
                return


def _written(span: Span) -> str:
    low, high = span
    return f"{high} or less" if low is None else f"{low}+" if high is None else _between(str(low), str(high))


def _ranges(lows: list[str], highs: list[str]) -> list[str]:
    """Join a column of low ends and a column of high ends into ranges.

    A row with no high end is a single roll. But if only the last row lacks one, and other single rolls give both ends,
    the last row is open-ended.
    """
    found = [_between(low, high) for low, high in zip(lows, highs, strict=True)]
    written_out = any(low == high or low.endswith("less") for low, high in zip(lows, highs, strict=True))
    if written_out and not highs[-1] and all(highs[:-1]) and found[-1].isdecimal():
        found[-1] += "+"
    return found


def _between(low: str, high: str) -> str:
    if not high or high == low or low.endswith(("less", "+")):
        return low
    return f"{low}+" if high == "+" else f"{low}{' to ' if low[:1] in '-−' else '-'}{high}"


def _high_column(block: Block, key: int, results: list[int]) -> list[int]:
    """Return the index of the column of high ends, after that of any column of dashes before it. Empty if none."""
    named = [at for at in results if headings.role(block.heading(at)) is Role.HIGH]
    if named and len(results) > 1 and headings.role(block.heading(key)) in (Role.LOW, Role.ROLL):
        columns = named[:1]
    else:
        dashes = set(block.column(results[0])) <= {"", "-", "–", "—", "to"}
        columns = results[: 1 + dashes]
        if (
            len(results) <= len(columns)
            or columns[0] < key
            or block.heading(columns[-1]) not in ("", block.heading(key))
        ):
            return []
    ranges = [keys.spans_in(_between(*ends)) for ends in zip(block.column(key), block.column(columns[-1]), strict=True)]
    if not all(ranges) or not any(block.column(columns[-1])):
        return []
    rest = [text for at in results if at not in columns for text in block.column(at)]
    return columns if named or (keys.tile(ranges) and not all(map(_FIGURE.fullmatch, rest))) else []


def _to_look_up(draft: Draft, block: Block, used: list[int], report: Report) -> None:
    _fill(draft, block, used)
    draft.rolled = False
    if block.key is not None:
        advice = "To roll on it, head that column with its dice, such as d6."
        cause = "the first column holds figures, not rolls, so this is kept as a look-up table."
        report.warn(block.place, f"{cause} {advice}")
    elif block.header and not block.header.heading:
        report.warn(block.place, "no column holds rolls, so this is a look-up table, with this line as its headings.")
