"""Inspiration Pad Pro's generators: `Table: Name`, its commands, then an item on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from tableside.content.checks import coverage_of
from tableside.dice.expression import _parse_notation
from tableside.exchange.drafts import Draft, DraftRow, Report, words
from tableside.exchange.readers import delimited, headings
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
    groups,
    quantity,
    split,
)
from tableside.exchange.readers.html import text_of

_UNSUPPORTED = {
    "set": "a variable",
    "define": "a variable",
    "prompt": "a prompt",
    "shuffle": "a shuffle",
    "use": "an include of another file",
    "maxreps": "a setting for the output",
    "formatting": "a setting for the output",
}
_COMMAND = re.compile(
    rf"(table|endtable|type|roll|default|title|header|footer|{'|'.join(_UNSUPPORTED)}) *+:(.*)|endtable", re.IGNORECASE
)
_TABLE = re.compile(r"^[ \t]*+table *+: *+\S", re.IGNORECASE | re.MULTILINE)
_OWN_SIGN = re.compile(
    r"\[[@!|][^\[\]\n]{1,200}+[\[\]](?!\()|\{!?\d++d\d|^(?:endtable|; |type *+: *+(?:lookup|dictionary))",
    re.IGNORECASE | re.MULTILINE,
)
_AS_PRINTED = re.compile(r"[-*•|(]|\d++(?![-\d. ]*+:)|.*\t")
_KEY = re.compile(rf"(?:(-?\d{{1,9}}) *+[-–] *+(-?\d{{1,9}})|(-\d{{1,9}})|({NUMBER})) *+:(.*)")
_CALL = re.compile(r"[@!] *+(?:(\w++) *+(==?) *+)?(?:(\d{1,4} |\d*+d\d++(?:[-+]\d++)? |\{[^{}]*+\}) *+)?(.*)")
_ESCAPES = {"n": " ", "t": " ", "_": " ", "z": "", "a": "a(n)"}


@dataclass
class _Table:
    listing: Listing
    lines: list[Item] = field(default_factory=list)
    commands: dict[str, Item] = field(default_factory=dict)


def is_ipt(text: str, *, expected: bool) -> bool:
    """Whether a text is an Inspiration Pad generator. `expected` says that the file's name ends in `.ipt`.

    A text with no calls may be any table under a `Table:` caption, so it must not look like a printed table or a sheet.
    """
    if not _TABLE.search(text):
        return False
    if expected:
        return True
    lines = list(_lines(text))
    if not lines or not _COMMAND.fullmatch(lines[0][1]):
        return False
    if _OWN_SIGN.search(text):
        return True
    items = [line for _, line in lines if not _COMMAND.fullmatch(line)]
    written = ["", *text.split("\n")]
    parted = sum(not written[number - 1].strip() and not _COMMAND.fullmatch(line) for number, line in lines)
    tables = len(_TABLE.findall(text))
    if not items or parted > tables // 2 or headings.is_header(items[0]):
        return False
    is_numbered = _count_up([line.partition(":")[0] for line in items]) and len(items) == len(lines) - 1
    is_printed = 2 * sum(bool(_AS_PRINTED.match(line)) for line in items) >= len(items)
    is_sheet = (tables == 1 or ", " not in text) and delimited.separator("\n".join(items), expected=False)
    return not (is_numbered or is_printed or is_sheet)


def _count_up(keys: list[str]) -> bool:
    return len(keys) > 2 and all(key == str(number) for number, key in enumerate(keys, 1))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number and without comments. A line that ends in `&` is joined to the next."""
    run: list[str] = []
    for number, line in enumerate(f"{text}\n".split("\n"), 1):
        line = re.split(r"(?<!\S)//", line, maxsplit=1)[0].rstrip()
        if line.endswith("&") and (run or not line.lstrip().startswith((";", "#"))):
            run.append(line[:-1])
            continue
        whole = "".join([*run, line]).strip()
        if whole and not whole.startswith((";", "#")):
            yield number - len(run), whole
        run = []


def read(text: str, report: Report) -> list[Draft]:
    generator = Generator(report, _pieces, cased=False)
    tables: list[_Table] = []
    table = None
    preface = []
    for number, line in _lines(text):
        generator.place = place = f"line {number}"
        found = _COMMAND.fullmatch(line)
        command, value = ((found[1] or found[0]).lower(), (found[2] or "").strip()) if found else ("", line)
        if command == "table":
            tables.append(table := _Table(generator.open(value, place)))
        elif command == "endtable":
            table = None
        elif command in ("title", "header", "footer"):
            preface.append(words(text_of(value)))
        elif command in _UNSUPPORTED or table is None:
            note = words(generator.unsupported(line, _UNSUPPORTED.get(command, "a line outside any table")))
            (table.listing.draft.notes if table else preface).append(note)
        elif command and command not in table.commands and (command != "type" or not table.lines):
            table.commands[command] = Item(place, value)
        else:
            table.lines.append(Item(place, line))
    for table in tables:
        _add_items(table, generator)
    drafts = generator.drafts()
    for draft in drafts[:1]:
        draft.notes[:0] = preface
    return drafts


def _add_items(table: _Table, generator: Generator) -> None:
    """Add a table's lines to its list. A number before a colon is a weight, unless the table has dice or ranges."""
    listing, draft, commands = table.listing, table.listing.draft, dict(table.commands)
    kind = commands["type"].text.lower() if "type" in commands else ""
    keyed = [(line, _KEY.fullmatch(line.text)) for line in table.lines]
    is_rolled = kind == "lookup" or "roll" in commands or any(key and not key[4] for _, key in keyed)
    if not is_rolled and kind != "dictionary" and _count_up([key[4] if key else "" for _, key in keyed]):
        usual, other = "weights, as Inspiration Pad reads them", "the rolls of one die"
        is_rolled = generator.report._prefers("rolls", draft.place, usual=usual, other=other)
    if kind == "dictionary":
        draft.rolled, draft.columns, listing.weighted = False, ["Key", "Result"], False
        for line in table.lines:
            name, _, text = line.text.partition(":")
            draft.rows.append(DraftRow(line.place, [words(name)]))
            generator.add(listing, _item(line.place, text))
    elif is_rolled and any(key for _, key in keyed):
        _add_ranges(listing, keyed, commands.pop("roll", None), generator)
        if "default" in commands and _add_default(listing, commands["default"], generator):
            del commands["default"]
    else:
        for line, key in keyed:
            generator.add(listing, _item(line.place, key[5], Fraction(key[4])) if key else _item(line.place, line.text))
    for name, command in commands.items():
        if name != "type" or kind not in ("lookup", "dictionary", "weighted"):
            line_text = f"{name.title()}: {command.text}"
            generator.tally.add(command.place, line_text, "cannot be applied to its table, and was kept as a note.")
            draft.notes.append(words(line_text))


def _item(place: str, text: str, weight: Fraction | int = 1) -> Item:
    return Item(place, re.sub(r"^\\_|\\_$", " ", text_of(text).strip()), weight)


def _add_ranges(
    listing: Listing, keyed: list[tuple[Item, re.Match[str] | None]], roll: Item | None, generator: Generator
) -> None:
    draft, listing.weighted = listing.draft, False
    if roll:
        dice = quantity(roll.text.removeprefix("{").removesuffix("}"))
        draft.dice, draft.sure_of_dice = dice.dice if dice else roll.text, True
    for line, key in keyed:
        ends = [end for end in key.groups()[:4] if end] if key else []
        if key and all(end.lstrip("-").isdecimal() for end in ends):
            numbers = [100 if end == "00" and at else int(end) for at, end in enumerate(ends, bool(draft.rows))]
            draft.rows.append(DraftRow(line.place, [], min(numbers), max(numbers)))
            generator.add(listing, _item(line.place, key[5]))
        else:
            generator.tally.add(line.place, line.text, "has no roll, and was kept as a note under the table.")
            draft.notes.append(words(line.text))


def _add_default(listing: Listing, default: Item, generator: Generator) -> bool:
    """Give the default a row for each run of rolls that has none. False if the dice's reach is not known."""
    rows = listing.draft.rows
    dice = _parse_notation(listing.draft.dice) if quantity(listing.draft.dice) else None
    if dice is None or dice.minimum is None or dice.maximum is None or dice.maximum - dice.minimum > 10**9:
        return False
    gaps = coverage_of(range(dice.minimum, dice.maximum + 1), [(row.low, row.high) for row in rows]).gaps
    # A long default in thousands of gaps would make far more text than the file has.
    if not 0 < len(gaps) <= 20:
        return False
    for low, high in gaps:
        rows.append(DraftRow(default.place, [], low, high))
        generator.add(listing, _item(default.place, default.text))
    ordered = sorted(zip(rows, listing.items, strict=True), key=lambda pair: pair[0].low or 0)
    rows[:], listing.items = (row for row, _ in ordered), [item for _, item in ordered]
    return True


def _pieces(text: str, generator: Generator) -> Iterator[Piece]:
    for bracket, source in groups(text):
        if bracket == "[":
            yield from _bracketed(source, generator)
        elif bracket:
            yield quantity(source[1:-1].lstrip("!")) or generator.unsupported(source, "a variable or a calculation")
        else:
            if "\\a" in source:
                generator.warn("\\a", ARTICLE)
            yield re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), source)


def _bracketed(source: str, generator: Generator) -> Iterator[Piece]:
    inside, *filters = split(source[1:-1], ">>")
    filters = [each.strip().lower() for each in filters]
    call = _CALL.fullmatch(f"@{inside}" if generator.find(inside.strip()) else inside.strip())
    if inside.startswith("|"):
        options = split(inside.rstrip() if filters else inside)[1:]
        yield generator.choice(source, ((1, option) for option in options))
    elif call and call[2] != "==" and (name := call[4].partition(" with ")[0].strip()):
        count = (call[3] or "").strip()
        if count and generator.find(f"{count} {name}"):
            count, name = "", f"{count} {name}"
        count = count.strip("{!}") or "1"
        dice = quantity(count)
        if re.search(r"[\[{]", name):
            yield generator.unsupported(source, "a call to a computed name")
            return
        causes = {
            REMEMBERED: call[1],
            NO_REPEATS: inside.startswith("!"),
            JOINED: count != "1" and "implode" not in filters,
            "passes values to a table, which is not supported. The table is still rolled.": " with " in call[4],
            "has a computed number of rolls, which is not supported. It is rolled once.": not (
                dice or count.isdecimal()
            ),
        }
        for cause in filter(causes.get, causes):
            generator.warn(source, cause)
        is_plain = not (filters or count != "1" or any(causes.values()))
        times = dice.dice if dice else count if count.isdecimal() else "1"
        yield from generator.call(name, "" if is_plain else source[1:-1].lstrip("@"), times)
    else:
        is_condition = re.match(r"(?:when|do|else|end)\b", inside, re.IGNORECASE)
        kind = (
            "a condition" if is_condition else "a pick by key" if inside[:1] == "#" else "a variable or an expression"
        )
        yield generator.unsupported(source, kind)
        return
    if any(not each.startswith("implode") for each in filters):
        generator.warn(source, REWORDED)
