"""What a mapping of JSON or YAML says about its tables: their title, dice and headers, and notes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tableside.exchange.drafts import Draft, Words, words
from tableside.exchange.limits import MAX_TITLE
from tableside.exchange.readers import headings
from tableside.exchange.readers._data_rows import Head, folded
from tableside.exchange.readers._generators import Tally
from tableside.exchange.readers._values import is_nested, text_in
from tableside.exchange.readers.json_text import listed, mapping, string

# A key with its place before it and its value after it.
Pair = tuple[str, str, Any]

_TITLES = ("name", "title", "table", "tablename", "caption", "label")
_DICE = {"die", "dice", "roll", "formula", "lookup", "sides", "dietype", "dicetype", "dicestring", "diceroll"}
_HEADERS = {"headers", "header", "headings", "columns", "cols", "collabels", "columnlabels", "fields"}
_BLOCKS = {"metadata", "meta", "info", "settings", "config"}
_REMARKS = {"description", "desc", "note", "notes", "summary"}
_CREDITS = {"tags", "keywords", "aliases", "author", "authors", "source", "sources", "license", "licence", "credits"}
WEIGHTS = {"weights", "frequencies", "frequency"}
# Keys that say where the rows are, and so make no title.
ROWS = {"rows", "results", "result", "entries", "items", "table", "values", "options", "list", "rolls", "outcomes"}
HOLDERS = {*ROWS, "tables", "subtables", "data", "contents", "lists"}
OWN_FIELD = "is a program's own field, and was left out."


@dataclass
class Settings:
    """A mapping's keys, sorted: settings go in `head`, keys that hold tables in `held`, and notes in `others`."""

    head: Head
    held: list[Pair] = field(default_factory=list)
    others: list[Pair] = field(default_factory=list)
    has_title: bool = False

    def notes(self, drafts: list[Draft]) -> list[tuple[str, Words]]:
        """Return the notes, each with its place: first any setting that the tables did not use, then `others`."""
        head, columns = self.head, {column for draft in drafts for column in draft.columns}
        headers = [each for each in head.headers if each not in columns and headings.role(each) is headings.Role.OTHER]
        unused = {
            "title": self.has_title and not any(head.short in draft.title for draft in drafts) and head.title,
            "dice": not any(draft.dice == head.dice for draft in drafts) and head.dice,
            "headers": list(filter(None, headers)),
        }
        pairs = [(head.place, key, said) for key, said in unused.items() if said]
        return [(place, remark(key, value)) for place, key, value in pairs + self.others]


def read(pairs: list[Pair], outer: Head, tally: Tally) -> Settings:
    found = Settings(head := replace(outer))
    # Beside rows, a list of `tags` or `columns` is about them. Among other lists, it is one more.
    is_table = sum(is_nested(value) for _, _, value in pairs) > 1 and any(map(_marks_a_table, pairs))
    for pair, in_block in _opened(pairs):
        place, key, value = pair
        name, said = folded(key), "" if is_nested(value) else words(text_in(value)).plain
        if name in _TITLES and said and not found.has_title:
            head.title, head.short, found.has_title = said, said[:MAX_TITLE], True
        elif name in _DICE and (dice := f"1d{said}" if said.isdecimal() else headings.dice_in(said)):
            head.dice = headings.formula_in(said) or dice
            if len(said.strip("$ ").replace(" ", "")) > len(head.dice) + 1:
                tally.add(place, said, "says more than its dice, and only they are rolled.")
                found.others.append(pair)
        elif name in _HEADERS and is_nested(value) and (in_block or is_table):
            head.headers = [_heading(each) for each in listed(value) or value.values()]
        elif key.startswith(("_", "$")):
            tally.add(place, key, OWN_FIELD)
        elif not is_nested(value) or (in_block and name not in WEIGHTS) or (is_table and name in _CREDITS | _REMARKS):
            found.others.append(pair)
        else:
            found.held.append(pair)
    return found


def remark(key: str, value: object) -> Words:
    return words(text_in(value if folded(key) in _REMARKS else {key: value}))


def _marks_a_table(pair: Pair) -> bool:
    _, key, value = pair
    if is_nested(value):
        return folded(key) in HOLDERS or any(map(listed, listed(value)))
    return folded(key) in _TITLES or folded(key) in _DICE


def _opened(pairs: list[Pair]) -> Iterator[tuple[Pair, bool]]:
    """Yield each pair and whether it is from a block such as `metadata`. Such a block is replaced by its own pairs."""
    for place, key, value in pairs:
        if folded(key) in _BLOCKS and isinstance(value, dict):
            yield from (((place, string(name), inner), True) for name, inner in value.items())
        else:
            yield (place, key, value), False


def _heading(value: object) -> str:
    names = (inner for key, inner in mapping(value).items() if folded(key) in _TITLES)
    return words(text_in(next(names, value))).plain
