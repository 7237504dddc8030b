"""Parses JSON leniently: one document or one on each line, with raw tabs, comments and trailing commas."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Any

from tableside.exchange.decoding import tidy
from tableside.exchange.drafts import Report, quoted
from tableside.exchange.limits import MAX_CELLS, MAX_NESTING, MAX_ROWS, ExchangeError, _roughly_at_most, at_most

Object = dict[str, Any]

_STRING = r'"(?:[^"\\]++|\\.|(?!))*+"'
_COMMENT = r"//[^\r\n]*+|/\*.*?\*/"
_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}}]|{_COMMENT}|,(?=\s*+[\]}}])|(?P<unclosed>"|/\*)', re.DOTALL)
_SIGN = re.compile(rf"{_COMMENT}|(?P<kept>{_STRING}|[^\s,])", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x1f]")
_BETWEEN = re.compile(r"[\s,\x1a\x00]*+")
# jsonc takes over 100 bytes of memory for each character of the string that it is passing.
_MAX_STRING = 1_000_000


@dataclass
class Parsed:
    values: list[Any] = field(default_factory=list)
    # The object is held too, so that no other can take its id.
    lines: dict[int, tuple[int, Object]] = field(default_factory=dict)

    def place(self, item: object) -> str:
        """The line on which an object opens."""
        return f"line {self.lines[id(item)][0] if id(item) in self.lines else 1}"


class _Documents(json.JSONDecoder):
    """Gives a list of the documents in a text, where the usual decoder takes only one."""

    def decode(self, s: str, *_: object, **__: object) -> list[Any]:
        values, at = [], 0
        while (gap := _BETWEEN.match(s, at)) and gap.end() < len(s):
            value, at = self.raw_decode(s, gap.end())
            values.append(value)
            at_most(len(values), MAX_CELLS, "values")
        return values


def parse(text: str, report: Report) -> Parsed:
    _roughly_at_most(text.count('"range"'), MAX_ROWS, "rows")
    text, closing_order, is_plain = _scan(text, report)
    parsed = Parsed()
    lines = iter(closing_order)

    def note_line(pairs: list[tuple[str, Any]]) -> Object:
        item = dict(pairs)
        parsed.lines[id(item)] = (next(lines, 1), item)
        if len(item) < len(pairs):
            twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
            report.warn(parsed.place(item), f"the key {quoted(twice)} is given twice, and only its last value is read.")
        return item

    loads = json.loads
    if not is_plain:
        import jsonc

        loads = jsonc.loads
    try:
        parsed.values = loads(text, cls=_Documents, strict=False, object_pairs_hook=note_line)
    except json.JSONDecodeError as error:
        fault = error if is_plain else _as_written(error, text)
        cause = f"{fault.msg.removesuffix(' at').lower()} at column {fault.colno}"
        raise ExchangeError(f"the JSON breaks on line {fault.lineno}: {cause}. Export the file again.") from None
    except ValueError:
        raise ExchangeError("the JSON holds a number that is too long to read.") from None
    return parsed


def _scan(text: str, report: Report) -> tuple[str, list[int], bool]:
    """Check the depth before a parser recurses, and warn of what is not JSON.

    Returns the text to parse, each object's line in the order that they close, and whether `json` can read it.
    """
    opened: list[int] = []
    closing_order: list[int] = []
    line, counted, brackets, longest, is_plain = 1, 0, 0, 0, True
    for found in _TOKEN.finditer(text):
        token = found[0]
        if token[0] == '"' and len(token) > 1:
            longest = max(longest, len(token))
            if not _CONTROL.search(token):
                continue
        line += text.count("\n", counted, found.start())
        counted = found.start()
        if found["unclosed"]:
            # jsonc would search the rest again from each later opening. An open quote stays, and is refused.
            text = text[: found.end() if token == '"' else found.start()]
            report.warn(f"line {line}", "a comment is never closed, so the rest of the file was passed over.")
            break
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
            is_plain = False
    if not is_plain:
        at_most(longest, _MAX_STRING, "characters in one string of JSON that has comments or spare commas")
    return text, closing_order, is_plain


def _as_written(error: json.JSONDecodeError, text: str) -> json.JSONDecodeError:
    """The same error at its place in `text`. jsonc drops line ends with the comments, so what it keeps is counted."""
    before = sum(1 for _ in takewhile(lambda sign: sign.end() <= error.pos, _SIGN.finditer(error.doc)))
    places = (sign.start() for sign in _SIGN.finditer(text) if sign["kept"])
    return json.JSONDecodeError(error.msg, text, next(islice(places, before, None), len(text)))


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
