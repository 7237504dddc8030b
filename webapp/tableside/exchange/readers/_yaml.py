"""Parses YAML into the values that JSON gives. They are built from PyYAML's events, so no tag can make an object."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from tableside.exchange.drafts import Report
from tableside.exchange.limits import MAX_BYTES, MAX_CELLS, MAX_NESTING, ExchangeError, at_most
from tableside.exchange.readers._generators import Tally
from tableside.exchange.readers._values import Items, Keys, Lined, Text

if TYPE_CHECKING:
    import yaml

MAX_CHARACTERS = 1_000_000
_SAMPLE = 20_000
_LINE = re.compile(r"( *+)((?:- ++|-$|(?!))*+)(?:((?:[^:]|:(?=\S)|(?!)){1,80}+):(?: ++|$))?(.*)")
_DIVIDER = re.compile(r"^(?:---|\.\.\.)(?: .*+)?$", re.MULTILINE)
# An object as JavaScript writes it, which is how Tracery's grammars are often shared.
_SCRIPT_OBJECT = re.compile(r"""\s*+\{\s*+(?:'[^'\n]*+' *+:|\w++ *+: )\s*+[\['"]""")
_SMALL_KEY = re.compile(r"[a-z_$][\w-]*+")
_SIGNS = re.compile(r"""^[-*&!|>%@`\[{"'?#]|: | #|:$""")
_LITERALS = {"true": True, "false": False, "null": None, "~": None}


class _Repeat(Text):
    """A key that its mapping already has. It equals no other, so both are kept."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


@dataclass(slots=True)
class _Node:
    """A value that is being built. `count`, `length` and `height` measure it with its aliases written out."""

    value: Any
    anchor: str | None = None
    count: int = 1
    length: int = 0
    height: int = 0
    key: Text | None = None


class _Line(NamedTuple):
    indent: str
    dash: str
    key: str
    value: str


def is_yaml(text: str) -> bool:
    """Whether a text should be read as YAML.

    Lists, outlines and stat blocks are often valid YAML too, so the text must also be written as data is.
    """
    if _SCRIPT_OBJECT.match(text):
        return True
    start = text[:_SAMPLE].rpartition("\n")[0] if len(text) > _SAMPLE else text
    documents = list(filter(None, map(_lines, _DIVIDER.split(start))))
    lines = [line for document in documents for line in document]
    if not (lines and (lines[0].dash or lines[0].key)):
        return False
    if not all(line.indent or line.dash or line.key or line.value in ("]", "}") for line in lines):
        return False
    if text.lstrip().startswith("---") and len(documents) > 1:
        front_matter, body = ({line.key for line in document} - {""} for document in documents[:2])
        if not front_matter & body:
            return False
    return _is_data(lines, has_headings="\n#" in f"\n{start}")


def _lines(text: str) -> list[_Line]:
    filled = (line.rstrip() for line in text.split("\n") if line.strip() and not line.lstrip().startswith(("#", "%")))
    return [_Line(*found.groups("")) for found in map(_LINE.match, filled) if found]


def _is_data(lines: list[_Line], *, has_headings: bool) -> bool:
    """Whether the lines are written as data is, and not as an outline or a stat block.

    The signs are quotes or brackets round most values, records with one first field, and keys in small letters.
    """
    names = [line.key for line in lines if line.key and not line.key[0].isdecimal()]
    small = [bool(_SMALL_KEY.fullmatch(name)) for name in names]
    has_small_keys = bool(small) and (small[0] or 2 * sum(small) > len(small))
    values = [line.value for line in lines if line.value]
    enclosed = [value for value in values if value[0] + value[-1] in ("[]", "{}", '""', "''") and value[:2] != "[["]
    flows = [value for value in enclosed if value[0] in "[{" and ("," in value or ":" in value)]
    records, opened = [], []
    for line, below in pairwise(lines):
        if line.dash and line.key and below.key and not below.dash and below.indent > line.indent:
            records.append(line.key)
        if line.key and not line.value and (below.dash or below.indent > line.indent):
            opened.append(below)
    if names and 2 * len(enclosed) > len(values) and (opened or records or len(flows) == len(values)):
        return True
    if len(records) > len(set(records)):
        return True
    if not has_small_keys:
        return False
    if records or flows or any(line.key and not line.dash for line in opened):
        return True
    if any(line.key and line.value and not line.dash for line in lines):
        return bool(opened)
    # Only names over bullets. YAML must not take emphasis, a heading or a deeper bullet for something else.
    is_plain = all(line.dash and not _SIGNS.search(line.value) for line in lines if line.value)
    return is_plain and len(opened) > 1 and not has_headings and len({line.indent for line in lines if line.dash}) == 1


def parse(text: str, report: Report) -> Lined:
    at_most(len(text), MAX_CHARACTERS, "characters of YAML")
    import yaml

    parsed, tally = Lined(), Tally()
    anchors: dict[str | None, _Node] = {}
    stack = [_Node(parsed.values)]
    count = length = 0
    for event in _events(text):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if (tag := getattr(event, "tag", None)) and not re.fullmatch(r"!|tag:yaml.org,2002:\w+", tag):
            tally.add(f"line {line}", tag, "is a tag, which is not supported. What follows it was read as it stands.")
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append(_Node(Keys() if isinstance(event, yaml.MappingStartEvent) else Items(), event.anchor))
            stack[-1].value.line = line
            at_most(len(stack) - 1, MAX_NESTING, "levels of nesting")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            node = _merged(stack.pop())
        elif isinstance(event, yaml.ScalarEvent):
            node = _scalar(event, stack[-1].key, line, tally)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                cause = f"*{event.anchor} names no anchor that is finished above it. If it is text, put it in quotes."
                raise ExchangeError(f"the YAML breaks on line {line}: {cause}")
            node = anchors[event.anchor]
            count, length = count + node.count, length + node.length
            at_most(count, MAX_CELLS, "values in the YAML's aliases")
            at_most(length, MAX_BYTES, "characters in the YAML's aliases")
            at_most(len(stack) - 1 + node.height, MAX_NESTING, "levels of nesting")
        else:
            continue
        anchors[node.anchor] = node
        _put(node, stack[-1], line, tally)
    tally.warn(report)
    return parsed


def _events(text: str) -> Iterator[yaml.Event]:
    import yaml

    try:
        yield from yaml.parse(text, Loader=yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line, start = (mark.line + 1 if mark else 0 for mark in (error.problem_mark, error.context_mark))
        since = f", in what starts on line {start}" if start not in (0, line) else ""
        advice = "Indent with spaces, and put quotes round text that has a colon or starts with a sign."
        raise ExchangeError(f"the YAML breaks on line {line}{since}: {error.problem}. {advice}") from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise ExchangeError("the YAML has a character or a number that cannot be read. Save it again.") from None


def _scalar(event: yaml.ScalarEvent, key: Text | None, line: int, tally: Tally) -> _Node:
    """Return a scalar as text, except for a named field's bare `true`, `false` or `null`, as in Foundry's documents."""
    if event.style is None and key and not key[0].isdecimal() and event.value in _LITERALS:
        return _Node(_LITERALS[event.value], event.anchor)
    if event.style is None and " - " in event.value and event.end_mark and event.end_mark.line >= line:
        tally.add(f"line {line}", event.value, "runs over several lines, which make one text. Check the indents.")
    text = Text(event.value)
    text.line = line
    return _Node(text, event.anchor, length=len(text))


def _put(node: _Node, holder: _Node, line: int, tally: Tally) -> None:
    holder.count, holder.length = holder.count + node.count, holder.length + node.length
    holder.height = max(holder.height, node.height)
    if isinstance(holder.value, list):
        holder.value.append(node.value)
    elif holder.key is not None:
        holder.value[holder.key], holder.key = node.value, None
    elif not isinstance(node.value, Text):
        raise ExchangeError(f"the YAML has brackets in place of a key on line {line}. Put such text in quotes.")
    elif node.value in holder.value:
        tally.add(f"line {line}", node.value, "is a key that is given twice. Both were kept.")
        holder.key = _Repeat(node.value)
        holder.key.line = line
    else:
        holder.key = node.value


def _merged(node: _Node) -> _Node:
    """A finished list or mapping, with the keys that `<<` brings in."""
    node.height += 1
    if isinstance(node.value, dict) and "<<" in node.value:
        others = node.value["<<"] if isinstance(node.value["<<"], list) else [node.value["<<"]]
        if all(isinstance(other, dict) for other in others):
            del node.value["<<"]
            for other in others:
                node.value.update({key: value for key, value in other.items() if key not in node.value})
    return node
