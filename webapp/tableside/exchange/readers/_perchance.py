"""Perchance's lists: a name, and its items indented below it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from tableside.exchange.drafts import Draft, Report, words
from tableside.exchange.limits import MAX_NESTING, at_most
from tableside.exchange.readers._generators import (
    ARTICLE,
    JOINED,
    NO_REPEATS,
    NUMBER,
    REMEMBERED,
    REWORDED,
    Generator,
    Item,
    Listing,
    Piece,
    Weight,
    groups,
    quantity,
    split,
)
from tableside.exchange.readers.html import text_of

_NAME = r"(?:[^\W\d]|\$)[\w$]*+"
_SETTING = re.compile(rf"({_NAME}) *+= *+(.*)")
_FUNCTION = re.compile(rf"(?:async )?{_NAME} *+\([^()]*+\) *+=>.*")
_HEAD = re.compile(rf"^({_NAME})[ \t]*+(?://.*+)?\n(?:[ \t]*+(?://.*+)?\n|(?!))*+[ \t]++\S", re.MULTILINE)
_OWN_SIGN = re.compile(
    r"^[ \t]*+//|^[a-z$][\w$]*+ *+=|^(?:output|[a-z]++[A-Z_]\w*+) *+$"
    r"|\^[\d.]++ *+$|\{[^{}|\n]*+\|[^{}\n]*+\}|\{\d++-\d++\}",
    re.MULTILINE,
)
_ODDS = re.compile(rf"(?<!\\)\^ ?({NUMBER})$")
_CALL = re.compile(rf"(?:({_NAME}) *+= *+)?({_NAME}(?:\.{_NAME}(?:\((?:\"[^\"]*+\"|[^()\"]|(?!))*+\))?|(?!))*+)")
_METHOD = re.compile(rf"({_NAME})(?:\(((?:\"[^\"]*+\"|[^()\"]|(?!))*+)\))?")
_REWORDING = re.compile(r"(?:upper|lower|title|sentence)Case|(?:singular|possessive|negative)Form|\w+Tense")
_ALL_JOINED = re.compile(r"""\[this(?:\.selectAll)?\.joinItems\(["']([^"']{0,40})["']\)\]""")
_RANGE = re.compile(r"(-?\d{1,6})-(-?\d{1,6})|([a-z])-([a-z])|([A-Z])-([A-Z])")
_OUTPUT = re.compile(r"\$output *+=")
_LONGEST_PATH = 1000
# Starts an item that is a call to the list below it, whatever signs are in that list's name. No other can hold it.
_BELOW = "\n"
_DICE = re.compile(r"""(\w++ *+= *+)?dice\(["']([^"']*+)["']\)""")


@dataclass(slots=True)
class _Node:
    place: str
    text: str
    children: list[_Node] = field(default_factory=list)

    @property
    def items(self) -> list[_Node]:
        return [node for node in self.children if not (_SETTING.fullmatch(node.text) or _FUNCTION.fullmatch(node.text))]

    @property
    def is_list(self) -> bool:
        return bool(self.items) or any(_OUTPUT.match(node.text) for node in self.children)


def is_perchance(text: str) -> bool:
    """Whether a text is Perchance's lists.

    An outline has the same shape, so there must also be a call, a weight, a choice, a setting or a comment.
    """
    names = set(_HEAD.findall(text))
    if not names and not re.search(r"^\$?output *+=", text, re.MULTILINE):
        return False
    tops = [line for line in map(_uncommented, text.split("\n")) if line[:1].strip()]
    strays = [line for line in tops if not (re.fullmatch(_NAME, line) or _SETTING.match(line) or _FUNCTION.match(line))]
    if names.intersection(re.findall(rf"(?<!\[)\[({_NAME})(?:\.|\](?![(\]]))", text)):
        return 4 * len(strays) <= len(tops) and not any(line.startswith("[") for line in strays)
    return not strays and bool(_OWN_SIGN.search(text))


def _uncommented(line: str) -> str:
    return re.split(r"(?<!\S)//", line, maxsplit=1)[0].rstrip()


def _outline(text: str) -> _Node:
    root = _Node("line 1", "")
    stack = [(-1, root)]
    for number, line in enumerate(map(_uncommented, text.split("\n")), 1):
        if said := line.lstrip():
            indent = len(line[: -len(said)].replace("\t", "  "))
            while indent <= stack[-1][0]:
                stack.pop()
            stack[-1][1].children.append(node := _Node(f"line {number}", said))
            stack.append((indent, node))
            at_most(len(stack) - 1, MAX_NESTING, "levels of nesting")
    return root


def read(text: str, report: Report) -> list[Draft]:
    generator, root = Generator(report, _pieces), _outline(text)
    called = set(re.findall(_NAME, " ".join(re.findall(r"\[([^\[\]\n]*+)", text))))
    title = ""
    for node in root.children:
        setting = _SETTING.fullmatch(node.text)
        if setting and setting[1] == "title" and "title" not in called and not re.search(r"[\[{]", setting[2]):
            title = words(text_of(setting[2])).plain
        elif not _read_node(node, "", called, generator):
            generator.tally.add(node.place, node.text, "is a setting or a name with no items, and was left out.")
    drafts = generator.drafts("output", "$output")
    for draft in drafts[:1] if title else ():
        if draft.title in ("output", "$output"):
            draft.title = title
        else:
            draft.notes.insert(0, words(title))
    return drafts


def _read_node(node: _Node, path: str, called: set[str], generator: Generator) -> bool:
    """Make a list of a name with items, or of a `name = text` that is called or makes calls. False for any other."""
    if _FUNCTION.fullmatch(node.text):
        generator.tally.add(node.place, node.text, "is a function, which is not supported. It was left out.")
        return True
    if setting := _SETTING.fullmatch(node.text):
        is_called = setting[1] in called or (not path and (setting[1] == "output" or re.search(r"[\[{]", setting[2])))
        if is_called:
            generator.add(generator.open(path + setting[1], node.place), _item(node.place, setting[2]))
        for child in node.children:
            generator.tally.add(child.place, child.text, "is indented under a setting, and was left out.")
        return bool(is_called)
    if node.children:
        _read_list(node, path + _weighed(node.text)[1], called, generator)
    return bool(node.children)


def _read_list(node: _Node, name: str, called: set[str], generator: Generator) -> None:
    at_most(len(name), _LONGEST_PATH, "characters in the names of a list and those above it")
    output = next((child for child in node.children if _OUTPUT.match(child.text)), None)
    if node.is_list:
        _add_items(generator.open(name, node.place), node.items, output, generator)
    for child in node.children:
        if child is not output and not _read_node(child, f"{name}.", called, generator) and _SETTING.match(child.text):
            generator.tally.add(child.place, child.text, "is a property that nothing calls, and was kept as text.")
            generator.report._keep_text(child.place, words(f"{name}.{child.text}"))


def _add_items(listing: Listing, items: list[_Node], output: _Node | None, generator: Generator) -> None:
    """Add a list's items to its listing. An `$output` replaces the items, or says how all of them are joined."""
    if output:
        worded = output.text.partition("=")[2].strip()
        joined = None if any(item.is_list for item in items) else _ALL_JOINED.fullmatch(worded)
        if joined or not items:
            said = joined[1].join(item.text for item in items) if joined else worded
            generator.add(listing, _item(output.place, said))
            return
        generator.place = output.place
        listing.draft.notes.append(words(generator.unsupported(output.text, "a list's own wording")))
    for node in items:
        weight, said = _weighed(node.text)
        if "^[" in said:
            generator.tally.add(node.place, said, "has computed odds, which are not supported. It counts as 1.")
        below = Item(node.place, f"{_BELOW}{listing.name}.{said}", weight)
        generator.add(listing, below if node.is_list else _item(node.place, said, weight))


def _weighed(text: str) -> tuple[Weight, str]:
    odds = _ODDS.search(text)
    return (Fraction(odds[1]), text[: odds.start()].rstrip()) if odds else (1, text)


def _item(place: str, text: str, weight: Weight = 1) -> Item:
    return Item(place, re.sub(r"^\\s|\\s$", " ", text_of(text).strip().replace("\n", " ")), weight)


def _pieces(text: str, generator: Generator) -> Iterator[Piece]:
    if text.startswith(_BELOW):
        yield from generator.call(text[1:])
        return
    for bracket, source in groups(text):
        if bracket == "[":
            yield from _call(source, generator)
        elif bracket:
            yield _braced(source, generator)
        else:
            yield re.sub(r"\\(.)", lambda found: " " if found[1] in "stn" else found[1], source)


def _braced(source: str, generator: Generator) -> Piece:
    inside = source[1:-1]
    if inside in ("a", "A", "s"):
        generator.warn(source, ARTICLE)
        return "(s)" if inside == "s" else f"{inside}(n)"
    if ends := _RANGE.fullmatch(inside):
        if ends[1]:
            return quantity(_between(ends[1], ends[2])) or generator.unsupported(source, "a range too wide for a die")
        return generator.choice(source, ((1, chr(code)) for code in range(ord(inside[0]), ord(inside[2]) + 1)))
    if len(options := split(inside)) > 1:
        if "^[" in inside:
            return generator.unsupported(source, "a choice with computed odds")
        return generator.choice(source, map(_weighed, options))
    return generator.unsupported(source, "an import" if inside.startswith("import:") else "an expression")


def _between(first: str, last: str) -> str:
    """A die that gives each whole number from one to the other."""
    low, high = sorted((int(first), int(last)))
    return f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")


def _call(source: str, generator: Generator) -> list[Piece]:
    inside = source[1:-1].strip()
    if (dice := _DICE.fullmatch(inside)) and (rolled := quantity(dice[2])):
        if dice[1]:
            generator.warn(source, REMEMBERED)
        return [rolled]
    call = _CALL.fullmatch(inside)
    steps = _METHOD.findall(call[2]) if call else []
    names = [name for name, _ in steps[:MAX_NESTING]]
    depth = next((count for count in range(len(names), 0, -1) if generator.find(".".join(names[:count]))), 0)
    causes, times, plural = [REMEMBERED] if call and call[1] else [], "1", ""
    for method, arguments in steps[depth:]:
        counts = re.fullmatch(r" *(\d{1,4}) *(?:, *(\d{1,4}) *)?", arguments)
        if method in ("selectMany", "selectUnique") and counts:
            times = _between(counts[1], counts[2]) if counts[2] else counts[1]
            causes += [JOINED] if method == "selectMany" else [JOINED, NO_REPEATS]
        elif method == "pluralForm":
            causes, plural = [*causes, ARTICLE], "(s)"
        elif method == "consumableList" or _REWORDING.fullmatch(method):
            causes.append(NO_REPEATS if method == "consumableList" else REWORDED)
        elif method not in ("selectOne", "evaluateItem") and (method != "joinItems" or times == "1"):
            depth = 0
    if not depth:
        return [generator.unsupported(source, "a variable, a missing list or JavaScript")]
    for cause in dict.fromkeys(causes):
        generator.warn(source, cause)
    return [*generator.call(".".join(names[:depth]), inside if causes else "", times), plural]
