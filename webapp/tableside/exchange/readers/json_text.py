"""JSON as tools and hands write it: one document or one a line, with raw tabs, comments and trailing commas."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from tableside.exchange.decoding import tidy
from tableside.exchange.drafts import Report
from tableside.exchange.limits import MAX_CELLS, MAX_NESTING, MAX_ROWS, ExchangeError, _roughly_at_most, at_most

Object = dict[str, Any]

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.|(?!))*+"?|[\[\]{}]|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])', re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x1f]")
_BETWEEN = re.compile(r"[\s,\x1a\x00]*+")


@dataclass
class Parsed:
    values: list[Any] = field(default_factory=list)
    # The object is held too, so that no other can take its id.
    lines: dict[int, tuple[int, Object]] = field(default_factory=dict)

    def place(self, item: object) -> str:
        """The line on which an object opens."""
        return f"line {self.lines[id(item)][0] if id(item) in self.lines else 1}"


def parse(text: str, report: Report) -> Parsed:
    _roughly_at_most(text.count('"range"'), MAX_ROWS, "rows")
    text, closing_order = _scan(text, report)
    parsed = Parsed()
    lines = iter(closing_order)

    def note_line(item: Object) -> Object:
        parsed.lines[id(item)] = (next(lines, 1), item)
        return item

    decoder = json.JSONDecoder(strict=False, object_hook=note_line)
    at = 0
    try:
        while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            parsed.values.append(value)
            at_most(len(parsed.values), MAX_CELLS, "values")
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise ExchangeError(f"the JSON breaks on line {error.lineno}: {cause}. Export the file again.") from None
    except ValueError:
        raise ExchangeError("the JSON holds a number that is too long to read.") from None
    return parsed


def _scan(text: str, report: Report) -> tuple[str, list[int]]:
    """Check the depth before the parser recurses, blank out what it would refuse, and find each object's line."""
    opened: list[int] = []
    closing_order: list[int] = []
    kept: list[str] = []
    line, counted, copied, brackets = 1, 0, 0, 0
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token[0] == '"' and not _CONTROL.search(token):
            continue
        line += text.count("\n", counted, found.start())
        counted = found.start()
        if token in "[{":
            opened.append(line)
            brackets += 1
            at_most(len(opened), MAX_NESTING, "levels of nesting")
            at_most(brackets, MAX_CELLS, "lists and objects")
        elif token in "]}":
            start = opened.pop() if opened else line
            if token == "}":
                closing_order.append(start)
        elif token[0] == '"':
            what = "tab" if "\t" in token else "line break or control character"
            report.warn(f"line {line}", f"a raw {what} inside a string is not valid JSON, and was read as a space.")
        else:
            what = "comma before a closing bracket" if token == "," else "comment"
            report.warn(f"line {line}", f"a {what} is not valid JSON, and was passed over.")
            kept += [text[copied : found.start()], "\n" * token.count("\n")]
            copied = found.end()
    return "".join([*kept, text[copied:]]), closing_order


def string(value: object) -> str:
    """A value as text. Lists and objects have none."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tidy(str(value)) if isinstance(value, str | int | float) else ""


def whole(value: object) -> int | None:
    """A value as a whole number, which some exports write as a string."""
    text = string(value).strip()
    return int(text) if re.fullmatch(r"[-+]?\d{1,9}", text) else None


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def mapping(value: object) -> Object:
    return value if isinstance(value, dict) else {}
