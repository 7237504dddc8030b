"""Finds the tables in JSON or YAML that follows no tool's layout, with the settings that stand beside them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Any

from tableside.exchange.drafts import Draft, Link, Part, Report, Words, words
from tableside.exchange.limits import MAX_TITLE
from tableside.exchange.readers import _data_rows, _data_settings, keys
from tableside.exchange.readers._data_rows import Head, Record, folded
from tableside.exchange.readers._data_settings import HOLDERS, OWN_FIELD, ROWS, WEIGHTS, Pair
from tableside.exchange.readers._generators import Tally, quantity
from tableside.exchange.readers._values import Text, is_nested, place_of, text_in
from tableside.exchange.readers.json_text import Object, Parsed, listed, mapping, string

_MOST_WITHOUT_ROLLS = 100
_MARKED = re.compile(r"(?:\{\{?|\[\[?|<<?|[#^$])([^\[\]{}<>#^$]{1,100}+)(?:\}\}?|\]\]?|>>?|[#^$])(?!\()")
_NO_TABLE = "is in no table, and was kept as text."


def read(values: list[Any], parsed: Parsed, report: Report) -> list[Draft]:
    reader = _Reader(parsed, report)
    values = [value for value in values if value != ""]
    whole = values[0] if len(values) == 1 else values
    drafts = [*reader.tables(whole, Head(parsed.place(whole))), *reader.inner]
    # A game's whole data has hundreds of small lists that are no tables, among the few that state their rolls.
    stated = [draft for draft in drafts if draft.rolled and not draft.sure_of_dice]
    if stated and (rest := len(drafts) - len(stated)) > _MOST_WITHOUT_ROLLS:
        usual = f"only the tables that state their rolls, without {rest:,} other lists"
        drafts = drafts if report._prefers("all", "line 1", usual=usual, other="every list in the file") else stated
    names = {name.casefold() for draft in drafts for name in (draft.title, *draft.names) if name}
    for draft in reader.weighted:
        for row in draft.rows:
            if (name := row.cells[0].plain).casefold() in names and name != draft.title:
                row.cells[0] = words(name, ": ", Link((name,), name, in_place=True))
    for row in (row for draft in drafts for row in draft.rows):
        row.cells = [_with_calls(cell, row.place, names, reader.tally) for cell in row.cells]
    reader.tally.warn(report)
    return drafts


def _with_calls(cell: Words, place: str, names: set[str], tally: Tally) -> Words:
    """Return a cell with its bracketed dice as quantities, and its bracketed names, such as `{{name}}`, as links.

    Each tool has its own brackets, so all are accepted, but a name must be that of a table in the file.
    """
    if cell.parts != (cell.plain,):
        return cell
    parts: list[Part] = []
    done = 0
    for found in _MARKED.finditer(cell.plain):
        name = re.sub(r"^(?:table|roll):", "", found[1].strip()).strip()
        part = Link((name,), name, in_place=True) if name.casefold() in names else quantity(name)
        if isinstance(part, Link):
            tally.add(place, found[0], "was read as a roll on that table.")
        elif not part and found[0].startswith(("{", "$", "^")):
            tally.add(place, found[0], "is neither dice nor a table of this file, and was kept as text.")
        parts += [cell.plain[done : found.start()], part or found[0]]
        done = found.end()
    return words(*parts, cell.plain[done:]) if parts else cell


@dataclass
class _Reader:
    """Walks the parsed data and makes drafts of its tables.

    `inner` collects the tables found within other tables' rows, and `weighted` those under a key such as `frequencies`.
    """

    parsed: Parsed
    report: Report
    tally: Tally = field(default_factory=Tally)
    inner: list[Draft] = field(default_factory=list)
    weighted: list[Draft] = field(default_factory=list)

    def tables(self, value: object, head: Head) -> list[Draft]:
        if isinstance(value, dict):
            return self._mapping(value, head)
        return self._list(listed(value) or [value], head) if value or value == 0 else []

    def _mapping(self, value: Object, head: Head) -> list[Draft]:
        pairs = [(self._key_place(key, inner, head), string(key), inner) for key, inner in value.items()]
        if _is_rolled(value, head):
            return self._rolled(pairs, head)
        rolled = {key: inner for key, inner in value.items() if keys.spans_in(string(key))}
        if len(value) > len(rolled) > 1 and _is_rolled(rolled, head):
            named = [pair for pair in pairs if not keys.spans_in(pair[1])]
            return self._holder([*named, (head.place, "rows", rolled)], head)
        if _data_rows.has_statistics(value):
            return self._records([(head.place, _named(head.title, value))], replace(head, title=""))
        if _are_records(list(value.values())) and not head.weighted and not HOLDERS.intersection(map(folded, value)):
            return self._records([(place, _named(key, inner)) for place, key, inner in pairs], head)
        if not any(map(is_nested, value.values())):
            return self._pairs(pairs, head)
        return self._holder(pairs, head)

    def _holder(self, pairs: list[Pair], outer: Head) -> list[Draft]:
        """Return the tables of a mapping that holds lists. Its other keys are their settings, or else their notes."""
        settings = _data_settings.read(pairs, outer, self.tally)
        head, held = settings.head, settings.held
        if len(held) > 1 and {len(listed(value)) + 1 for _, _, value in held} == {len(head.headers)} - {1, 2}:
            drafts = self._list([[key, *value] for _, key, value in held], head)
        else:
            drafts = [draft for pair in held for draft in self._held(pair, settings)]
        notes = settings.notes(drafts)
        for place, note in () if drafts else notes:
            self.tally.add(place, note.plain, _NO_TABLE)
            self.report._keep_text(place, note)
        for draft in drafts[:1]:
            draft.notes = list(dict.fromkeys([*(note for _, note in notes), *draft.notes]))
            draft.names += [text_in(value) for _, key, value in settings.others if folded(key) == "id"]
        return drafts

    def _held(self, pair: Pair, settings: _data_settings.Settings) -> list[Draft]:
        """Return the tables under one key. They take the settings if there is no other list, or the key is `rows`."""
        (place, key, value), head = pair, settings.head
        is_alone, name = len(settings.held) == 1, folded(key)
        is_main = is_alone or (name in ROWS and (settings.has_title or bool(head.dice or head.headers)))
        own = replace(head, place=place) if is_main else Head(place, weighted=head.weighted)
        own.weighted |= name in WEIGHTS
        if not (is_main and (settings.has_title or name in HOLDERS)) and name not in HOLDERS - ROWS:
            own.title, own.short = f"{head.short}: {key}".removeprefix(": "), key[:MAX_TITLE]
        elif name not in ROWS:
            own.short = ""
        drafts = self.tables(value, own)
        for draft in drafts[:1]:
            draft.names.append(key)
        return drafts

    def _list(self, items: list[Any], head: Head) -> list[Draft]:
        placed = [(self._place(item, head, f"item {number}"), item) for number, item in enumerate(items, 1)]
        if all(isinstance(item, list) for item in items):
            are_pairs = not head.headers and all(len(item) == 2 and _data_rows.weight_of(item[1]) for item in items)
            if are_pairs and not any(keys.is_key(text_in(item[0])) for item in items):
                return self._pairs([(place, text_in(item[0]), item[1]) for place, item in placed], head)
            rows = [(place, [self._cell(cell, place, head) for cell in item]) for place, item in placed]
            return _data_rows.sheet(rows, head, self.report)
        singles = [next(iter(item.items())) for item in items if isinstance(item, dict) and len(item) == 1]
        if len(singles) == len(items) and (len({key for key, _ in singles}) > 1 or len(items) == 1):
            pairs = [(place, string(key), inner) for (place, _), (key, inner) in zip(placed, singles, strict=True)]
            if all(keys.spans_in(key) for _, key, _ in pairs):
                return self._rolled(pairs, head)
            if all(_data_rows.weight_of(inner) is not None for _, _, inner in pairs):
                return self._pairs(pairs, head)
        elif any(map(_data_rows.is_row, items)) or all(isinstance(item, dict) and not _holds(item) for item in items):
            return self._records(placed, head)
        if all(isinstance(item, dict) for item in items) and any(map(_holds, items)):
            return [draft for place, item in placed for draft in self.tables(item, replace(head, place=place))]
        return _data_rows.plain([(place, self._cell(item, place, head)) for place, item in placed], head, self.report)

    def _rolled(self, pairs: list[Pair], head: Head) -> list[Draft]:
        """Return the table of a mapping whose keys are rolls."""
        if any(isinstance(inner, dict) and not _is_table(inner) for _, _, inner in pairs):
            records = [
                (place, {"Roll": key, **(inner if isinstance(inner, dict) and not _is_table(inner) else {"": inner})})
                for place, key, inner in pairs
            ]
            return self._records(records, head)
        rows = [
            (
                place,
                [words(key), *(self._cell(cell, place, head) for cell in (head.headers and listed(inner)) or [inner])],
            )
            for place, key, inner in pairs
        ]
        width = max(len(cells) for _, cells in rows)
        headers = head.headers if len(head.headers) >= width else [head.dice, *(head.headers or ["Result"])]
        return _data_rows.sheet(rows, replace(head, headers=headers), self.report)

    def _pairs(self, pairs: list[Pair], head: Head) -> list[Draft]:
        """Read a flat mapping as results with their weights, or else as a look-up table of names and values.

        A single pair is kept as text, and so is a look-up table of words that has no title, as at the top of a file.
        """
        are_weights = all(_data_rows.weight_of(inner) is not None for _, _, inner in pairs)
        if len(pairs) < 2 or not (are_weights or head.title):
            for place, key, inner in pairs:
                self.tally.add(place, key, _NO_TABLE)
                self.report._keep_text(place, _data_settings.remark(key, inner))
            return []
        usual, other = "results with their weights", "a look-up table of figures"
        if are_weights and (head.weighted or not self.report._prefers("look-up", head.place, usual=usual, other=other)):
            drafts = self._records([(place, {"Result": key, "Weight": inner}) for place, key, inner in pairs], head)
            self.weighted += drafts if head.weighted else []
            return drafts
        rows = [(place, [words(key), words(text_in(inner))]) for place, key, inner in pairs]
        return [_data_rows.look_up(["Name", "Value"], rows, head, self.report)]

    def _records(self, items: list[tuple[str, Any]], head: Head) -> list[Draft]:
        """Return the table that has these records as its rows. A plain item among them goes in the column of text."""
        fields = (string(key) for _, item in items for key in mapping(item))
        main = next((key for key in fields if _data_rows.is_text(key)), "Result")
        records: list[Record] = []
        for place, item in items:
            cells: dict[str, Words] = {}
            for key, value in (item if isinstance(item, dict) else {"": item}).items():
                name = words(string(key)).plain or main
                if name.startswith(("_", "$")):
                    self.tally.add(place, name, OWN_FIELD)
                    continue
                cell = words(roll) if (roll := _data_rows.roll_in(name, value)) else self._cell(value, place, head)
                cells[name] = words(*cells[name].parts, "; ", *cell.parts) if name in cells else cell
            records.append((place, cells))
        return _data_rows.read(records, head, self.report)

    def _cell(self, value: object, place: str, head: Head) -> Words:
        if isinstance(value, dict) and _is_table(value):
            name = f"{head.title[:MAX_TITLE] or 'Table'} {len(self.inner) + 1}"
            found = self.tables(value, Head(place, name, head.short))
            for number, draft in enumerate(found, len(self.inner)):
                draft.names.insert(0, f"{draft.title} <{number}>")
            self.inner += found
            links = [Link((draft.names[0],), draft.title, in_place=True) for draft in found]
            return words(*[part for link in links for part in ("; ", link)][1:])
        if is_nested(value) and (isinstance(value, list) or _holds(value)):
            self.tally.add(place, text_in(value), "is a list within a row, and was written out as text.")
        return words(text_in(value))

    def _key_place(self, key: str, value: object, head: Head) -> str:
        """Return where a key is in the file. JSON does not know a key's line, so its value's place is used."""
        return self._place(key if isinstance(key, Text) else value, head, string(key))

    def _place(self, item: object, head: Head, within: str) -> str:
        return place_of(item, self.parsed, head.place, within)


def _is_rolled(value: Object, head: Head) -> bool:
    """Whether the keys are rolls. Plain numbers over lists, such as spells' levels, are those lists' names."""
    rolls = [keys.spans_in(string(key)) for key in value]
    if not rolls or not all(rolls):
        return False
    has_ranges = any(low != high for spans in rolls for low, high in spans)
    return has_ranges or bool(head.dice or head.headers) or not all(map(listed, value.values()))


def _is_table(value: Object) -> bool:
    is_keyed = len(value) > 1 and all(keys.spans_in(string(key)) for key in value)
    return is_keyed or any(folded(key) in ROWS and is_nested(inner) for key, inner in value.items())


def _holds(item: object) -> bool:
    return any(map(is_nested, mapping(item).values()))


def _are_records(values: list[Any]) -> bool:
    """Whether a mapping's values are its rows: all with statistics, or all flat and with the same fields."""
    if not values or not all(isinstance(value, dict) and value and not _is_table(value) for value in values):
        return False
    alike = len(values) > 1 and all(value.keys() == values[0].keys() and not _holds(value) for value in values)
    return alike or all(map(_data_rows.has_statistics, values))


def _named(name: str, record: Object) -> Object:
    """Return a record with the key that it stands under added as a field."""
    if not name:
        return record
    return {**record, "Key": name} if "name" in map(folded, record) else {"Name": name, **record}
