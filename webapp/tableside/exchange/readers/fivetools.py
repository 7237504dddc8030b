"""The tables of 5etools homebrew."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tableside.exchange.drafts import BLANK, Draft, Link, Part, Report, Words, quoted, words
from tableside.exchange.limits import MAX_COLUMNS, MAX_NESTING, at_most
from tableside.exchange.readers.json_text import Object, Parsed, listed, mapping, string, whole
from tableside.exchange.readers.sheets import Line, read_sheet

_BRACE = re.compile(r"\{@(\w++) ?|\}")
_STYLES = frozenset({"b", "bold", "i", "italic", "u", "underline", "s", "strike", "note", "sup", "sub", "code"})
_FIRST_PART = frozenset({"filter", "link", "5etools", "book", "adventure", "footnote", "color", "highlight", "help"})
_DICE = frozenset({"dice", "damage", "autodice"})
# What the site puts before the figure.
_PREFIXES = {"dc": "DC ", "h": "Hit: ", "recharge": "Recharge "}
_NOT_THEIRS = {"headers", "header", "columns", "die", "dice", "roll"}
_TEXTS = (
    *("entry", "entries", "items", "rows", "row", "text", "title", "tables", "blocks", "images"),
    *("headerEntries", "attackEntries", "hitEntries", "footerEntries", "by"),
)
_ABILITIES = {
    "abilityDc": "save DC = 8 + proficiency bonus + ",
    "abilityAttackMod": "attack modifier = proficiency bonus + ",
}


def is_table(item: Object) -> bool:
    if isinstance(item.get("rows"), list):
        if "colLabels" in item or "colLabelRows" in item:
            return True
        are_cells = all("row" in row for row in item["rows"] if isinstance(row, dict))
        return are_cells and not item.keys() & _NOT_THEIRS and (item.get("type") == "table" or "source" in item)
    rows = [mapping(row).keys() for row in listed(item.get("table"))]
    is_ranged = (
        bool(rows) and "min" in rows[0] and all(row <= {"min", "max", "result", "resultAttitude"} for row in rows)
    )
    return is_ranged and not item.keys() & _NOT_THEIRS


def read(table: Object, inherited: str, parsed: Parsed, report: Report) -> list[Draft]:
    """Return the drafts of one table. `inherited`, the name of whatever holds it, is its title if it has none."""
    place = parsed.place(table)
    name = string(table.get("name"))
    title = _words(table.get("caption")).plain or name or inherited
    if "rows" in table:
        labels = listed(table.get("colLabels")) or listed(next(reversed(listed(table.get("colLabelRows"))), None))
        rows = [listed(mapping(row).get("row") or row) or [row] for row in listed(table["rows"])]
    else:
        labels = [table.get("diceExpression") or f"d{whole(table.get('diceType')) or 100}", "Result"]
        rows = [[{"roll": row}, mapping(row).get("result")] for row in listed(table["table"])]
    lines = [Line(place, _cells(labels), heading=True)]
    for number, row in enumerate(rows, 1):
        at_most(max(len(row), len(labels)), MAX_COLUMNS, "columns")
        report.count_row(len(row))
        lines.append(Line(f"{place}, row {number}", _cells(row)))
        for cell, text in (
            (cell, _words(cell)) for cell in row if mapping(cell).get("type") not in (None, "cell", "hr")
        ):
            if not text:
                report.warn(
                    place, f"a cell of the type {quoted(string(cell['type']))} has no text, and was left empty."
                )
    drafts = read_sheet(lines, report, title=title)
    for draft in drafts[:1]:
        draft.names += [name] if name else []
        draft.notes += [_words(note) for key in ("intro", "footnotes", "outro") for note in listed(table.get(key))]
    return drafts


def _cells(row: list[object]) -> list[Words]:
    """Return a row's cells. One with a `width` is followed by blanks, so that it spans that many columns."""
    cells: list[Words] = []
    for cell in row:
        cells += [_words(cell), *[BLANK] * (min(whole(mapping(cell).get("width")) or 1, MAX_COLUMNS) - 1)]
        at_most(len(cells), MAX_COLUMNS, "columns")
    return cells


def _words(entry: object) -> Words:
    return words(*_entry(entry))


def _entry(entry: object) -> Iterator[Part]:
    if isinstance(entry, list):
        for inner in entry:
            yield from _entry(inner)
            yield " "
    elif not isinstance(entry, dict):
        yield from _tagged(string(entry))
    elif roll := mapping(entry.get("roll")):
        low, high = (whole(roll.get("exact", roll.get(end))) for end in ("min", "max"))
        if high == 0 and (roll.get("pad") or (low or 0) > 0):  # the site prints this as 00
            low, high = low or 100, 100
        yield f"{high} or less" if low is None else f"{low}+" if high is None else f"{low} to {high}"
    elif typed := _typed(entry):
        yield typed
    else:
        texts = [entry[key] for key in _TEXTS if entry.get(key) not in (None, "", [])]
        if name := string(entry.get("name") or entry.get("caption") or mapping(entry.get("data")).get("name")):
            yield from _tagged(f"{name}: " if texts else name)
        if entry.get("type") in ("inline", "inlineBlock"):
            yield from (part for inner in listed(entry.get("entries")) for part in _entry(inner))
        else:
            yield from _entry(texts)


def _typed(entry: Object) -> str:
    """The text of an entry that holds figures or a reference in place of words. Empty for any other."""
    kind, value = string(entry.get("type")), whole(entry.get("value"))
    if kind == "bonus" and value is not None:
        return f"{value:+}"
    if kind == "bonusSpeed" and value is not None:
        return f"{value:+} ft." if value else "—"
    if kind == "dice":
        dice = [die for die in map(mapping, listed(entry.get("toRoll")) or [entry]) if "faces" in die]
        terms = ((whole(die.get("number")) or 1, string(die["faces"]), whole(die.get("modifier")) or 0) for die in dice)
        return "+".join(f"{count}d{faces}{plus:+}".removesuffix("+0") for count, faces, plus in terms)
    if kind.startswith("ability"):
        abilities = " or ".join(string(name).title() for name in listed(entry.get("attributes")))
        said = f"{_ABILITIES.get(kind, '')}{abilities} modifier" if abilities else ""
        return " ".join(filter(None, (string(entry.get("name")), string(entry.get("text")), said)))
    if kind.startswith("ref"):
        return next((string(inner) for key, inner in entry.items() if key.lower() == kind[3:].lower()), "").split("|")[
            0
        ]
    return ""


def _tagged(text: str) -> list[Part]:
    """Read `{@creature orc|MM|orcs}` and its kin, which nest."""
    stack: list[tuple[str, list[Part]]] = [("", [])]
    done = 0
    for found in _BRACE.finditer(text):
        stack[-1][1].append(text[done : found.start()])
        done = found.end()
        if found[1]:
            stack.append((found[1], []))
            at_most(len(stack), MAX_NESTING, "levels of nesting")
        elif len(stack) > 1:
            tag, inside = stack.pop()
            stack[-1][1].extend(inside if tag in _STYLES else [_tag(tag, words(*inside).plain.split("|"))])
        else:
            stack[-1][1].append("}")
    return [*(part for _, parts in stack for part in parts), text[done:]]


def _tag(tag: str, fields: list[str]) -> Part:
    first, second, third = [*fields, "", ""][:3]
    if tag == "table":
        return Link((first, first.rpartition("; ")[2]), third or first, to_table=True)
    if tag in _DICE:
        return second or first
    if tag == "chance":
        return second or f"{first}%"
    if tag in ("hit", "d20"):
        return second or (first if first.startswith(("+", "-")) else f"+{first}")
    return _PREFIXES.get(tag, "") + (first if tag in _FIRST_PART else third or first)
