"""Finds what a stat block or a spell is called: in a title above it, or in the words that lead up to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from tableside.content._printed import labels, names, spells
from tableside.content._printed.names import Named
from tableside.exchange.readers import headings, keys

if TYPE_CHECKING:
    from tableside.exchange._blocks import Block

LOOK_BACK = 1500
_SENTENCE = re.compile(r"(?<![A-Z])(?<!\bNo)[.!?][\"”)]?\s+|\n[ \t]*+\n|[|\t]| {3,}+|: +")
EDGES = ' \t\n:,;.-–—(|"[>•*'
_NAMED = re.compile(r"^(?:name|monster|spell) ?[:=,] ?(?=\w)", re.IGNORECASE)
# A line between a title and its figures that says what kind of thing it is.
_SUBTITLE = re.compile(
    r"\(?(?:(?:arcane|divine|clerical|druidic|phantasmal) )?(?:abjuration|alteration|conjuration|divination|enchantment"
    r"|evocation|illusion|invocation|necroman\w+|transmutation)\b\S*$|(?:tiny|small|medium|large|huge)\b.*, ",
    re.IGNORECASE,
)
_RUN_IN = re.compile(r"\s*+(?:[-•] )?([^\n:.]{2,50}): ++(?=\S+ \S+ \S)")


def line_start(text: str, at: int, least: int) -> int:
    least = max(least, at - LOOK_BACK)
    return max(least, text.rfind("\n", least, at) + 1)


def _lines_above(text: str, at: int, least: int) -> Iterator[tuple[int, str]]:
    """The lines over the one that starts at `at`, nearest first, each with its start."""
    least = max(least, at - LOOK_BACK)
    while at > least:
        end, at = at - 1, line_start(text, at - 1, least)
        yield at, text[at:end]


def give_name(text: str, block: Block, least: int) -> None:
    """Name the block, and move its start to take in the name. The name is not sought before the index `least`."""
    if block.is_spell and _run_in(text, block, least):
        return
    start = line_start(text, block.start, least)
    lead = text[start : block.start]
    above = next((line.strip() for _, line in _lines_above(text, start, least)), "")
    wraps = "(" in lead or above.endswith("(") or (above.endswith(":") and not is_title(above[:-1]))
    in_row = _is_row(text, start, least)
    if in_row or wraps or any(map(str.isalpha, lead)):
        _lead(text, block, start, least, in_row=in_row)
    else:
        _title(text, block, start, least)


def _run_in(text: str, block: Block, least: int) -> bool:
    """Name a spell that is one paragraph, as in `Sleep: It sends orcs to sleep. Range: 24".` Return whether it is."""
    least = max(least, block.start - LOOK_BACK)
    start = max([least, *(gap.end() for gap in re.compile(r"\n[ \t]*+\n").finditer(text, least, block.start))])
    found = _RUN_IN.match(text, start, block.start)
    if not found or not is_title(found[1]) or spells.is_level(found[1]) or labels.named(found[1], labels.SPELLS):
        return False
    block.named, block.description = Named(found[1]), text[found.end() : block.start].split("\n")
    block.start, block.apart, block.titled, block.runs_in = found.start(1), True, True, True
    return True


def is_title(line: str) -> bool:
    """Whether a line is a heading, or a few words that are not a sentence."""
    if re.match(r"#{1,6} \S", line):
        return True
    line = re.split(r" *[\t|]|  ", line.strip(' \t|"'))[0]
    if _NAMED.match(line):
        return True
    if len(line) > 80 or not line[:1].isalnum() or line[0].islower() or line[-1] in ".,;!?":
        return False
    bare = re.sub(r" ?\([^()]*\)$", "", line)
    return names.is_name(bare) or (len(bare.split()) < 8 and (bare.isupper() or bare.istitle()))


def _title(text: str, block: Block, start: int, least: int) -> None:
    """Name a block that starts a line after the nearest title above. The lines between become its description."""
    block.apart, block.start = True, start
    lines = [(at, line.strip()) for at, line in _lines_above(text, start, least)]
    for number, (at, line) in enumerate(lines):
        earlier = lines[number + 1][1] if number + 1 < len(lines) else ""
        if block.is_spell and spells.is_level(line) and not line.startswith("#"):
            block.above = line
        elif not line.strip("| ") or (_SUBTITLE.match(line) and is_title(earlier)):
            continue
        elif block.is_spell and ("\t" in line or _RUN_IN.match(line)) and not _NAMED.match(line):
            break
        elif is_title(line.removesuffix(":")) and not (earlier and earlier[-1] == "," and not line.startswith("#")):
            name = re.sub(r"^#+ |[ #:*]+$", "", _NAMED.sub("", line.strip(" |,")))
            between = (each for _, each in reversed(lines[:number]) if each != block.above and each.strip("| "))
            block.named, block.start, block.description = _counted(name, block), at, [*between, ""]
            block.titled = True
            over = next(((at, each) for at, each in lines[number + 1 : number + 3] if each), None)
            if not block.is_spell and re.search(r"[\t|]|  ", name) and over and is_title(over[1]):
                block.start, block.above = over[0], over[1].lstrip("# ")
            return
        elif not block.is_spell and not any(each for _, each in lines[:number]) and not _is_headed(lines):
            break
    _lead(text, block, start, least, in_row=False)


def _is_headed(lines: list[tuple[int, str]]) -> bool:
    return any(is_title(line) for _, line in lines)


def _counted(name: str, block: Block) -> Named:
    return Named(name) if block.is_spell else names.in_title(re.sub(r"^\d{1,3}[a-z]?[.)] +", "", name))


def _is_row(text: str, start: int, least: int) -> bool:
    """Whether the number that heads a line is a roll or a room's, and not how many monsters there are."""
    lines = text[max(0, start - 4 * LOOK_BACK) : start].split("\n")[::-1]
    line, *below = text[start : start + LOOK_BACK].split("\n")
    if line.lstrip().startswith("|") and not labels.named(re.split(r"[|:]", line.strip("| "))[0], labels.MONSTERS):
        return True
    found = keys.leading(line.strip())
    if not found:
        return any(map(headings.is_header, lines[1:2])) and not least
    if found.marked or re.match(r"\s*+\S++(?:\t| {2}|,)", line):
        return True
    before, after = (
        [lead.key for each in some[:40] if (lead := keys.leading(each.strip()))] for some in (lines, below)
    )
    column = [keys.spans_in(key) for key in (*before[1::-1], found.key, *after[:2])]
    headed = any(headings.is_header(each.strip()) for each in lines[:60])
    return all(column) and keys.tile(column) and len(column) > (1 if headed else 2)


def _lead(text: str, block: Block, line: int, least: int, *, in_row: bool) -> None:
    """Name a block after the last of the words that lead up to its figures."""
    first = block.run.start
    start = line
    if in_row and (key := keys.leading(text[line:first].replace(",", " ", 1).replace("\t", " ").lstrip())):
        start = first - len(text[line:first].lstrip()) + key.end
    elif not in_row and not (names.is_name(text[line:first].strip(EDGES)) and not text[line].islower()):
        start = max(least, first - 300)
    cuts = [start, *(found.end() for found in _SENTENCE.finditer(text, start, first)), first]
    clauses = [(at, text[at:end]) for at, end in pairwise(cuts) if any(map(str.isalpha, text[at:end]))]
    block.apart, block.start = False, first
    if in_row and len(clauses) > 1:
        clauses = [each for each in clauses if names.is_name(each[1].strip(EDGES))][:1] or clauses
    if not clauses:
        block.apart, block.start = not in_row, line if not in_row else first
        return
    at, clause = clauses[-1]
    if "\n" in clause.strip() and names.is_name(clause.strip().rpartition("\n")[2].strip(EDGES)):
        over, _, last = clause.rstrip().rpartition("\n")
        if is_title(over.rpartition("\n")[2]) or over.endswith(")"):
            at, clause = at + len(over) + 1, last
    words = " ".join(clause.split()).lstrip(EDGES).rstrip(EDGES.replace("(", "")).removesuffix("(").rstrip(EDGES)
    words = re.sub(r"^(?:and|or|plus|with) ", "", words)
    if block.is_spell:
        _opening(text, block, line, least)
    elif names.is_name(words):
        block.named = names.counted(words)
    else:
        block.named = names.in_sentence(words) or Named("")
        block.guessed = not words.endswith(block.named.name)
    spelt = list(re.finditer(r"\s+".join(map(re.escape, block.named.name.split())), text[at:first]))
    if block.apart or block.guessed or not (block.named.name and spelt):
        return
    block.start, block.name_length = at + spelt[-1].start(), len(spelt[-1][0])
    opens = line_start(text, block.start, 0)
    alone = text[opens:first].strip(EDGES + "#").rstrip(EDGES) == text[at:first].strip(EDGES + "#").rstrip(EDGES)
    ends = not text[block.end : block.end + 200].partition("\n")[0].strip(EDGES)
    if alone and ends and names.is_name(words) and not in_row and opens >= least and _is_closed(text, opens):
        block.apart, block.start = True, opens


def _is_closed(text: str, line: int) -> bool:
    """Whether the line above is finished, so that this one is no wrapped part of its sentence."""
    above = next((each.strip() for _, each in _lines_above(text, line, 0)), "")
    return (
        not text[line].islower() or not above or above[-1] in ".:;)" or bool(re.search(r"\d\W*$|\b(?:AC|HD)\b", above))
    )


def _opening(text: str, block: Block, line: int, least: int) -> None:
    """Name a spell after the words that open its line or its paragraph: `Sleep: It sends orcs to sleep. Range 24".`"""
    paragraph = max(least, block.run.start - LOOK_BACK, text.rfind("\n\n", least, block.run.start) + 2)
    for start in (line, *(at for at, _ in _lines_above(text, line, max(least, paragraph - 2)))):
        said = text[start : block.run.start].strip().lstrip("-•#* ")
        name, rest = (re.split(r"[:.] |\n| [-–—] |\t|$", said, maxsplit=1))[:2]
        name = re.sub(r"^\d{1,2}[.)] ", "", name.rstrip(EDGES.replace("(", "")).removesuffix("(").strip())
        if is_title(name) and not spells.is_level(name):
            block.named, block.apart, block.titled, block.start = Named(name), True, True, start
            block.above, block.description = (rest, []) if spells.is_level(rest) else ("", [*rest.split("\n"), ""])
            return
