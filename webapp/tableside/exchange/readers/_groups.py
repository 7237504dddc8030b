"""Splits lines that have no rolls into groups, each with its heading. A group may be a list or prose."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import groupby

from tableside.exchange.drafts import Report, quoted, words
from tableside.exchange.readers import _prose, headings
from tableside.exchange.readers._prose import Paragraph
from tableside.exchange.readers.reflow import Text

_KIND = re.compile(
    r"^(?:random|list of|table)\b|\b(?:name|item|result|entry|text|description|outcome|effect|encounter|event|table"
    r"|list|type|kind|weather|trinket|rumou?r|loot|treasure|monster|creature|npc|occupation|profession|job|trait|quirk"
    r"|colou?r|location|place|title|surname|hook|quest|motive|motivation|smell|sound|terrain|race|class|feature|omen"
    r"|value|option|thing|adjective|noun|verb|word|personality|appearance|reaction|complication|hireling"
    r"|weapon|armou?r|potion|spell|trap|hazard|plant|herb|gem|animal|food|drink|mood|goal|secret|flaw"
    r"|mutation|curse|book|trade|career|background|detail|find|prompt|idea|building|landmark|mishap|gift)(?:e?s)?$",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"[^isu'’]s$")
_ARTICLE = re.compile(r"(?:an?|the) ", re.IGNORECASE)
_COUNTED = re.compile(r"\d+ ")
_TRAITS = (re.compile(r"^[a-z]"), re.compile(r"^(?:(?:an?|the) |\d)", re.IGNORECASE), re.compile(r"[\d.)]$"))
_RUN_IN = re.compile(r"([^:,.]{1,40}:) ((?:[^:,.]{1,40}+, ){2,}+[^:,.]{1,40}+)\.?")


@dataclass
class Group:
    above: list[Text] = field(default_factory=list)
    items: list[Paragraph] = field(default_factory=list)


def names_dice(line: Text) -> bool:
    return bool(headings.dice_in(line.plain)) and not line._stops and len(line.plain) < 80


def find(lines: list[Text], report: Report, *, is_sheet: bool, is_titled: bool) -> list[Group]:
    if run_in := _run_in(lines, report):
        return run_in
    groups: list[Group] = []
    for kind, found in groupby(_items(lines), lambda item: item[0].bullet):
        items = list(found)
        if kind:
            above = _take_head(groups)
            if above or not _are_bullets(groups):
                groups.append(Group(above))
            groups[-1].items += items
        else:
            groups += _plain(items)
    if not is_titled or len(groups) > 1 or any(item[0].after_blank for group in groups for item in group.items[1:]):
        groups = [part for group in groups for part in _named(group, report, is_sheet=is_sheet)]
    return [group for group in groups if group.above or group.items]


def _are_bullets(groups: list[Group]) -> bool:
    return bool(groups and groups[-1].items and groups[-1].items[0][0].bullet)


def _items(lines: list[Text]) -> list[Paragraph]:
    """Split lines into paragraphs, joining a line with no bullet to the bulleted item straight above it."""
    if sum(bool(line.bullet) for line in lines) < 2:
        return _prose.paragraphs(lines)
    items: list[Paragraph] = []
    found = _prose.paragraphs(lines)
    for item, after in zip(found, [*found[1:], None], strict=True):
        line, last = item[0], items[-1] if items else []
        heads_more = after and after[0].bullet and (item[-1].plain.endswith(":") or names_dice(line))
        is_apart = line.bullet or line.after_blank or heads_more
        is_inside = after and after[0].bullet and not (last and last[-1]._stops and _prose.is_heading(item))
        if last and last[0].bullet and not is_apart and (is_inside or line._indent > last[0]._indent):
            last += item
        else:
            items.append(item)
    return items


def _take_head(groups: list[Group]) -> list[Text]:
    """Take the title and the note of a bulleted list from the end of the text above it."""
    if not groups or _are_bullets(groups):
        return []
    last = groups[-1]
    found = [*_prose.paragraphs(last.above), *last.items]
    cut = _prose.head_start(found, first=len(groups) == 1)
    if cut < len(found) - len(last.items):
        last.above = [line for item in found[:cut] for line in item]
    del last.items[max(len(last.items) - len(found) + cut, 0) :]
    return [line for item in found[cut:] for line in item]


def _run_in(lines: list[Text], report: Report) -> list[Group]:
    """Return a group for each line, if all are lists such as `Smiths: Farrier, Cutler, Armourer`. Otherwise none."""
    found = [each for line in lines[:2000] if not line.bullet and (each := _RUN_IN.fullmatch(line.plain))]
    if not lines or len(found) < len(lines) or any(each[2].count(" ") > 4 * each[2].count(",") for each in found):
        return []
    usual, other = "a list on each line", "one list of lines"
    if len(lines) > 1 and report._prefers("rows", lines[0].place, usual=usual, other=other):
        return []
    return [
        Group([Text(line.place, words(each[1]))], [[Text(line.place, words(item))] for item in each[2].split(", ")])
        for line, each in zip(lines, found, strict=True)
    ]


def _plain(items: list[Paragraph]) -> list[Group]:
    """Start a group at each line that is plainly a heading, and where prose gives way to short lines."""
    chunks: list[list[Paragraph]] = []
    for item in items:
        if item[0].after_blank or not chunks:
            chunks.append([])
        chunks[-1].append(item)
    capitals = sum(item[0].plain.isupper() for item in items) < len(items) / 2
    colons = sum(item[0].plain.endswith(":") for item in items) <= len(items) / 2
    groups = [Group()]
    for chunk, following in zip(chunks, [*chunks[1:], []], strict=True):
        if _turns(groups[-1], chunk):
            groups.append(Group())
        for at, item in enumerate(chunk):
            line, last = item[0], groups[-1]
            below = chunk[at + 1 : at + 22] or following[:21]
            is_marked = line._underlined or line.plain.startswith("# ") or (colons and item[-1].plain.endswith(":"))
            is_marked = is_marked or _heads_outline(item, below)
            is_loud = capitals and line.plain.isupper() and len(line.plain) > 3 and not line._stops
            is_loud = is_loud and (not at or chunk[0][0].plain.isupper() or chunk[at - 1][-1]._stops)
            is_over = _prose.is_heading(item) and (
                (len(chunk) == 1 and (len(following) > 1 or (item is items[0] and len(chunks) == 2)))
                or (bool(below) and _prose.sentences(below[0]) > 1 and (not at or chunk[at - 1][-1]._stops))
            )
            is_near = (at < 2 and not last.above and len(last.items) == at) or not last.items or not at
            is_dice = len(item) == 1 and bool(below) and _names_list(line, below, len(chunk) - at - 1, near=is_near)
            is_dice = is_dice and bool(last.items or not any(map(names_dice, last.above)))
            if not (is_marked or is_loud or is_over or is_dice) or (not below and last.items):
                last.items.append(item)
            elif is_dice and len(last.items) == 1 and not last.above and _prose.is_heading(last.items[0]):
                last.above = [*last.items.pop(), line]
            elif last.items or len(last.above) > 2:
                groups.append(Group(list(item)))
            else:
                last.above += item
    return groups


def _heads_outline(item: Paragraph, below: list[Paragraph]) -> bool:
    """Whether an item is a short name with its own items indented below it."""
    line = item[0]
    is_name = len(item) == 1 and len(line.plain) < 40 and not line._stops
    return is_name and len(below) > 1 and all(each[0]._indent > line._indent for each in below[:2])


def _turns(group: Group, chunk: list[Paragraph]) -> bool:
    """Whether a list gives way to prose here, or prose to a list. Never while its die has faces left to fill."""
    faces = max((headings.faces(headings.dice_in(line.plain)) for line in group.above), default=0)
    if not group.items or len(group.items) < faces:
        return False
    is_prose = _prose.is_prose(chunk)
    differs = is_prose != _prose.is_prose(group.items[-3:])
    return (differs and len(chunk) > 2) or (
        is_prose and len(group.items) > 2 and (differs or len(group.items) == faces)
    )


def _names_list(line: Text, below: list[Paragraph], count: int, *, near: bool) -> bool:
    """Whether a line with dice heads the list below. `d6 Weather` does, but `1d6 goblins` is one of its items."""
    dice = headings.dice_in(line.plain)
    if not dice or len(line.plain) > 80:
        return False
    is_bare = line.plain[0] in "dD" and headings.is_header(line.plain)
    if not near:
        return is_bare and line.plain[:1] == "d" and line.plain.partition(" ")[2][:1].isupper() and count > 3
    if any(headings.dice_in(item[0].plain) for item in below) and not is_bare:
        fits = line.plain.endswith(f"{dice.removeprefix('1')})") and headings.faces(dice) == count
        return fits or (headings.only_dice(line.plain) and not headings.only_dice(below[0][0].plain))
    is_after = not count and line.plain.endswith(")")
    is_bare = is_bare and not headings.starts_with_dice(below[0][0].plain)
    return headings.faces(dice) == count or is_bare or is_after or headings.only_dice(line.plain)


def _named(group: Group, report: Report, *, is_sheet: bool) -> list[Group]:
    """Return a group as one list or several, each headed by its first line if that seems to be an unmarked heading."""
    if len(group.items) < 3 or group.items[0][0].bullet:
        return [group]
    lines = _prose.as_lines(group.items)
    chunks, place = _prose.chunks(lines), lines[0].place
    if len(chunks) > 1 and all(len(chunk) > 2 and _may_name(chunk) for chunk in chunks[bool(group.above) :]):
        usual = "several lists, each named by its first line"
        if not _prose.is_prose(group.items) and report._prefers("one-list", place, usual=usual, other="one list"):
            return [group]
        parts: list[Group] = []
        at = 0
        for chunk in chunks:
            items, at = group.items[at : at + len(chunk)], at + len(chunk)
            parts.append(Group(group.above, items) if group.above and not parts else Group(items[0], items[1:]))
        return parts
    first, named = lines[0].plain, [Group([*group.above, *group.items[0]], group.items[1:])]
    is_under_title = (
        is_sheet and (lines[0].after_blank or _KIND.search(first[-40:])) and not any(map(names_dice, group.above))
    )
    if (group.above and not is_under_title) or not _may_name(lines):
        return [group]
    title, row = f"a list with the heading {quoted(first)}", f"a list whose first row is {quoted(first)}"
    if _prose.is_prose(group.items):
        return named if not lines[0]._stops else [group]
    if _is_unlike(first, [line.plain for line in lines[1:200]], report.name):
        return [group] if report._prefers("row", place, usual=title, other=row) else named
    is_plural = _PLURAL.search(first) and not any(_PLURAL.search(line.plain) for line in lines[1:200])
    return named if (is_sheet or is_plural) and report._prefers("heading", place, usual=row, other=title) else [group]


def _may_name(lines: list[Text]) -> bool:
    """Whether the first line could be the list's heading.

    It could not if every line has the same initial, as in one part of an alphabetical list.
    """
    first = lines[0].plain
    is_sorted = all(line.plain[0] == first[0] for line in lines) and not _KIND.search(first[-40:])
    return len(first) < 50 and first.count(" ") < 7 and not (lines[0]._stops or first[-1] == "," or is_sorted)


def _is_unlike(first: str, rest: list[str], filename: str) -> bool:
    """Whether a first line differs from the rest as a heading does."""
    stem = re.split(r"[/\\]", filename)[-1].rpartition(".")[0]
    if len(stem) > 2 and re.sub(r"[\W_]|s$", "", stem.lower()) == re.sub(r"[\W_]|s$", "", first.lower()):
        return True
    if _KIND.search(first.replace("_", " ")) and not _ARTICLE.match(first):
        return 4 * sum(bool(_KIND.search(text[-40:])) for text in rest) <= len(rest)
    if first.count(" ") > 1 and _COUNTED.match(first) and not any(text[0].isdecimal() for text in rest):
        return first.split()[0] == str(len(rest)) or first.split()[1].lower() in ("things", "random", "ways")
    if len(rest) > 2 and all(text.count(" ") > first.count(" ") + 1 for text in rest):
        return True
    traits = _TRAITS if len(rest) > 2 else _TRAITS[1:]
    return any(not trait.search(first) and all(map(trait.search, rest)) for trait in traits)
