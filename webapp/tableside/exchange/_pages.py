"""Reads a page that mixes prose, tables, monsters and spells.

The monsters and spells are taken out first, so that their commas and figures cannot mislead the readers of tables.
One that is inside a sentence or a row leaves its name and a mark there, which `_mentions` turns back into its words.
"""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.content import markup
from tableside.content._printed import monsters, names, spells
from tableside.content._printed.labels import AC, HD
from tableside.content._printed.runs import Run
from tableside.exchange import _blocks
from tableside.exchange._bare_text import BareText
from tableside.exchange._block_names import LOOK_BACK
from tableside.exchange._blocks import Block
from tableside.exchange._mentions import Finds, Found
from tableside.exchange._text_formats import read_text
from tableside.exchange.assembly import Source
from tableside.exchange.drafts import _MARK, Report, quoted, words
from tableside.exchange.limits import _check_lines
from tableside.exchange.readers.reflow import unwrapped

_CELL_GAP = re.compile(r" *+[\t|][\t| ]*+| {2,}+")
_ITEM = re.compile(r"[-*•▶►] ?(?=\D)")
_DESCRIPTION = re.compile(r"(?:explanation/)?description: ?", re.IGNORECASE)


def read_page(text: str, suffix: str, report: Report) -> Source:
    report._is_ours = ", as given in Tableside." in text
    # Our export to Roll20 joins a matrix's columns into what looks like a stat block.
    if not _blocks.may_hold(text) or text.startswith("!import-table --Tableside-"):
        return read_text(text, suffix, report)
    _check_lines(text)
    bare, finds = BareText(_MARK.sub("\ufffd", text)), Finds(report)
    blocks = _blocks.find(bare.text)
    ascending = next((bare.place(each.start) for each in blocks if monsters.is_ascending(each.run)), "")
    finds.settle_scale(ascending)
    changes = []
    apart: list[tuple[str, str]] = []
    for block in blocks:
        place = bare.place(block.start)
        before = bare.text[max(0, block.start - LOOK_BACK) : block.start].rpartition("\n")[2]
        if before.count('"') % 2 and ',"' in before and bare.text[block.end - 1] == '"':
            block.end -= 1  # it closes a cell of CSV
        printed = "" if block.titled else " ".join(bare.text[block.start : block.end].split())
        marks = [finds.add(each, place) for each in _read(block, finds, printed)]
        if block.apart:
            apart += ((place, mark) for mark in marks)
            changes.append((block.start, block.end, ""))
        else:
            changes.append((block.start + block.name_length, block.end, marks[0]))
    report._is_page = bool(apart)
    source = read_text(bare.replaced(changes) if changes else text, suffix, report)
    for place, mark in apart:
        report._keep_text(place, words(mark))
    source._finds = finds
    return source


def _read(block: Block, finds: Finds, printed: str) -> list[Found]:
    text, name = _description(block.description), block.named.name
    if block.description and printed:
        printed = printed.partition(" ▶")[0].partition(" ►")[0]
    if block.is_spell:
        doubts = [] if name else ["this spell has no name above it. Give it a title."]
        spell = spells.spell(block.run, name or "Unnamed spell", block.above, doubts)
        return [Found(replace(spell, text=text), doubts, name, printed)]
    found = []
    for run, named in _columns(block):
        doubts = [] if named.name else ["this monster has no name before it. Give it a title."]
        if block.guessed and name:
            doubts.append(f"the name {quoted(name)} was taken from the sentence before the figures. Check it.")
        entry = monsters.monster(
            run, named if name else named._replace(name="Unnamed monster"), doubts, ascending=finds.ascending
        )
        found.append(Found(replace(entry, text=text), doubts, name, printed))
    return found


def _columns(block: Block) -> list[tuple[Run, names.Named]]:
    """Return the figures and the name of each monster in a block.

    There is usually one, but books print the kinds of a monster side by side, each in a column under its name.
    """
    run = block.run
    count = len(_CELL_GAP.split(run.get(AC)))
    if not block.apart or count < 2 or count != len(_CELL_GAP.split(run.get(HD))):
        return [(run, block.named._replace(name=" ".join(block.named.name.replace("|", " ").split())))]
    heads = _CELL_GAP.split(block.named.name)[-count:]
    if len(heads) < count:
        heads = [f"{heads[0]} ({n})" for n in range(1, count + 1)]
    elif block.above.strip():
        heads = [f"{head} {names.titled(names.Named(block.above.strip()))}" for head in heads]
    found = []
    for at, head in enumerate(heads):
        cells = ((each, _CELL_GAP.split(each.value)) for each in run.fields)
        fields = [each._replace(value=values[at]) if len(values) == count else each for each, values in cells]
        found.append((replace(run, fields=fields), names.Named(head)))
    return found


def _description(lines: list[str]) -> str:
    """Lines as our markup: paragraphs unwrapped, with bullets and headings kept."""
    pieces: list[tuple[str, list[str]]] = []
    is_open = False
    for line in (
        _DESCRIPTION.sub("", each.strip(), 1) if _DESCRIPTION.match(each.strip()) else each.strip() for each in lines
    ):
        if heading := re.match(r"#{1,6} ", line):
            pieces.append(("## ", [line[heading.end() :]]))
        elif item := _ITEM.match(line):
            pieces.append(("- ", [line[item.end() :]]))
        elif line and is_open:
            pieces[-1][1].append(line)
        elif line:
            pieces.append(("", [line]))
        is_open = bool(line) and not heading
    return "\n\n".join(sign + markup.escape(unwrapped(list(map(words, each))).plain) for sign, each in pieces)
