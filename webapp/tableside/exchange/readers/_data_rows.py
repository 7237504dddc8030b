"""Makes one table of the rows that `_data` found: plain items, rows of cells, or records with named fields."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tableside.exchange.drafts import BLANK, Draft, DraftRow, Report, Words, join, quoted, words
from tableside.exchange.limits import MAX_CELLS, MAX_COLUMNS, _roughly_at_most, at_most
from tableside.exchange.readers import headings, keys
from tableside.exchange.readers._generators import NUMBER, weigh
from tableside.exchange.readers.headings import Role
from tableside.exchange.readers.json_text import listed, mapping, string, whole
from tableside.exchange.readers.sheets import Line, read_sheet

Row = tuple[str, list[Words]]
Record = tuple[str, dict[str, Words]]

_ARMOUR = {"ac", "aac", "armorclass", "armourclass"}
_HITS = {"hd", "hitdice", "hp", "hitpoints"}
_OF_GOODS = {"cost", "price", "damage", "gp", "encumbrance"}
_ROLES = {"floor": Role.LOW, "ceiling": Role.HIGH, "value": Role.RESULT, "label": Role.RESULT, "w": Role.WEIGHT}
_WEIGHT = re.compile(rf"({NUMBER})%?")
_STARRED = re.compile(r"(\d{1,6})\* (.+)")
_CHANCE = re.compile(r"(100|\d\d?) ?%[:,]? (?:[-–] |chance (?:of )?)?(.+)|(.+) \(?(100|\d\d?) ?%\)?")


@dataclass
class Head:
    """The title, dice and headers that apply to some rows.

    `short` is the last part of the title. `weighted` says that the rows' figures are weights.
    """

    place: str
    title: str = ""
    short: str = ""
    dice: str = ""
    headers: list[str] = field(default_factory=list)
    weighted: bool = False


def folded(key: object) -> str:
    return re.sub(r"[\s_-]", "", string(key)[:100]).lower()


def _role(key: object) -> Role:
    return _ROLES.get(folded(key)) or headings.role(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", string(key)))


def is_text(key: str) -> bool:
    return _role(key) is Role.RESULT


def weight_of(value: object) -> Fraction | None:
    text = f"{value:.12f}" if isinstance(value, float) else string(value)
    return Fraction(found[1]) if (found := _WEIGHT.fullmatch(text)) else None


def has_statistics(fields: Iterable[object]) -> bool:
    """Whether these are the fields of a monster or a spell, whose figures are no rolls."""
    names = set(map(folded, fields))
    return bool(names & _ARMOUR and names & _HITS) or {"level", "duration"} <= names


def roll_in(key: object, value: object) -> str:
    """A field of rolls that is written `[1, 3]` or `{min: 1, max: 3}`, as text. Empty for any other."""
    if not isinstance(value, list | dict) or _role(key) is not Role.ROLL:
        return ""
    ends = [whole(end) for end in listed(value) or mapping(value).values()]
    return "" if None in ends else (" to " if len(ends) == 2 else ", ").join(map(str, ends))


def is_row(item: object) -> bool:
    """Whether a record is a row, whatever else it holds: it has a roll, a weight or statistics."""
    fields = mapping(item)
    for key, value in fields.items():
        role, text = _role(key), roll_in(key, value) or string(value)
        # A whole number beside a list is more likely the die of that list.
        is_die = text.isdecimal() and folded(key) in ("die", "dice")
        if (role in (Role.ROLL, Role.LOW) and keys.spans_in(text) and not is_die) or (role is Role.WEIGHT and text):
            return True
    return has_statistics(fields)


def look_up(columns: list[str], rows: list[Row], head: Head, report: Report) -> Draft:
    report.count_table()
    at_most(len(columns), MAX_COLUMNS, "columns")
    for _ in rows:
        report.count_row(len(columns))
    return Draft(
        head.place, words(head.title).plain, columns=columns, rows=[DraftRow(*row) for row in rows], rolled=False
    )


def sheet(rows: list[Row], head: Head, report: Report) -> list[Draft]:
    """Rows of cells, read as a spreadsheet's are."""
    for _, cells in rows:
        at_most(max(len(cells), len(head.headers)), MAX_COLUMNS, "columns")
        report.count_row(len(cells))
    lines = [Line(head.place, list(map(words, head.headers)), heading=True), *(Line(*row) for row in rows)]
    drafts = read_sheet(lines, report, title=words(head.title).plain, lead=head.dice)
    for draft in drafts if head.dice else ():
        if not draft.rolled and all(row.chance is None for row in draft.rows):
            draft.list_on(head.dice, report)
    return drafts


def plain(items: list[tuple[str, Words]], head: Head, report: Report) -> list[Draft]:
    """Return a list as a table. A lone item with no title is kept as text.

    The items are equally likely, unless each starts with a roll, each has a chance, or some have a weight as in `2* `.
    """
    if len(items) < 2 and not head.title:
        for place, item in items:
            report._keep_text(place, item)
        return []
    texts = [item.plain if item.parts == (item.plain,) else "" for _, item in items]
    heading = head.headers[-1:] or [""]
    if rolls := _leading_rolls(texts, head, report):
        rows = [
            (place, [words(roll.key), words(item.plain[roll.end :])])
            for (place, item), roll in zip(items, rolls, strict=True)
        ]
        return sheet(rows, replace(head, headers=[head.dice or "Roll", heading[0] or "Result"]), report)
    draft = look_up(heading, [(place, [item]) for place, item in items], head, report)
    chances = [found for found in map(_CHANCE.fullmatch, texts) if found]
    if len(chances) == len(items) > 1:
        for row, found in zip(draft.rows, chances, strict=True):
            row.cells = [words(found[2] or found[3])]
        draft.set_chances([int(found[1] or found[4]) for found in chances], report)
    elif any(starred := list(map(_STARRED.fullmatch, texts))):
        for row, star in zip(draft.rows, starred, strict=True):
            row.cells = [words(star[2])] if star else row.cells
        weigh(draft, [int(star[1]) if star else 1 for star in starred], report)
    else:
        draft.list_on(head.dice or headings.dice_in(head.title), report)
    return [draft]


def _leading_rolls(texts: list[str], head: Head, report: Report) -> list[keys.Leading]:
    rolls = [
        roll for text in texts if (roll := keys.leading(text)) and roll.end < len(text) and "%" not in text[: roll.end]
    ]
    spans = [keys.spans_in(roll.key) for roll in rolls]
    if len(rolls) < max(2, len(texts)) or not all(spans) or not keys.tile(spans):
        return []
    if head.dice or all(roll.marked for roll in rolls):
        return rolls
    if spans[0][0][0] not in (None, 0, 1, 2, 3, 11):
        return []
    is_sure = spans[0][0][0] == 1 and any(low != high for each in spans for low, high in each)
    usual, other = "rows that start with their rolls", "a list whose items start with numbers"
    return rolls if is_sure or not report._prefers("list", head.place, usual=usual, other=other) else []


def read(records: list[Record], head: Head, report: Report) -> list[Draft]:
    """Return the table that records make. Each field is a column, except for those of rolls or weights."""
    columns = list(dict.fromkeys(name for _, cells in records for name in cells))
    at_most(len(columns), MAX_COLUMNS, "columns")
    _roughly_at_most(len(columns) * len(records), MAX_CELLS, "cells")
    roles = {_role(name): name for name in reversed(columns)}
    # A field that is named for its purpose outranks one such as `number`, which may be how many appear.
    roles[Role.ROLL] = next((name for name in columns if folded(name) == "roll"), roles.get(Role.ROLL, ""))
    has_figures = has_statistics(columns)
    if not has_figures or folded(roles[Role.ROLL]) == "roll":
        for fields in ([roles[Role.ROLL]], [roles.get(Role.LOW, ""), roles.get(Role.HIGH, "")]):
            if (
                all(fields)
                and len(columns) > len(fields)
                and (drafts := _by_roll(records, columns, fields, head, report))
            ):
                return drafts
    weight = roles.get(Role.WEIGHT, "")
    if weight and not has_figures and (weights := _weights(records, columns, weight, head, report)):
        columns.remove(weight)
        draft = look_up(_headings(columns), _rows(records, columns), head, report)
        weigh(draft, weights, report)
        return [draft]
    rows = _rows(records, columns)
    if len(columns) == 1 and not weight:
        return plain([(place, cells[0]) for place, cells in rows], replace(head, headers=_headings(columns)), report)
    may_be_rolled = {Role.CHANCE, Role.HIGH} & roles.keys() or all(
        cells and keys.is_key(cells[0].plain) for _, cells in rows
    )
    if may_be_rolled and not (has_figures or weight):
        return sheet(rows, replace(head, headers=columns), report)
    draft = look_up(columns, rows, head, report)
    if head.dice:
        draft.list_on(head.dice, report)
    return [draft]


def _rows(records: list[Record], columns: list[str]) -> list[Row]:
    return [(place, [cells.get(name, BLANK) for name in columns]) for place, cells in records]


def _headings(columns: list[str]) -> list[str]:
    return ["Result"] if len(columns) == 1 and folded(columns[0]) in ("text", "value", "result") else columns


def _by_roll(records: list[Record], columns: list[str], fields: list[str], head: Head, report: Report) -> list[Draft]:
    """Return the table of records whose rolls are in `fields`: one field, or two for a range's ends.

    The list is empty if the figures do not lie end to end as rolls do. Numbers appearing, for example, do not.
    """
    rolls = [" to ".join(dict.fromkeys(cell.plain for cell in cells if cell)) for _, cells in _rows(records, fields)]
    spans = list(filter(None, map(keys.spans_in, rolls)))
    if 2 * len(spans) < len(records) or not (keys.tile(spans) or folded(fields[0]) == "roll"):
        return []
    others = [name for name in columns if name not in fields]
    rows, notes = [], []
    for roll, (place, cells) in zip(rolls, _rows(records, others), strict=True):
        if keys.spans_in(roll):
            rows.append((place, [words(roll), *cells]))
        else:
            notes.append(join([words(roll), *cells], "; "))
            report.warn(place, f"{quoted(notes[-1].plain)} has no roll, and was kept as a note under the table.")
    corner = head.dice or headings.dice_in(fields[0]) or "Roll"
    drafts = sheet(rows, replace(head, headers=[corner, *_headings(others)]), report)
    for draft in drafts[:1]:
        draft.notes += notes
    return drafts


def _weights(records: list[Record], columns: list[str], name: str, head: Head, report: Report) -> list[Fraction]:
    """Return each record's weight as odds, with 1 for a blank. Empty if the field is how heavy the things are."""
    found = [weight_of(cells.get(name, BLANK).plain or "1") for _, cells in records]
    weights = [weight for weight in found if weight is not None]
    if len(weights) < len(found) or len(columns) < 2:
        return []
    if len(columns) == 2:
        return weights
    odds, load = "a table whose weights are the rows' odds", "a look-up table of what things weigh"
    if _OF_GOODS.intersection(map(folded, columns)):
        return weights if report._prefers("weights", head.place, usual=load, other=odds) else []
    return [] if report._prefers("look-up", head.place, usual=odds, other=load) else weights
