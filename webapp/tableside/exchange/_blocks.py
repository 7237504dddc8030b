"""Finds the stat blocks and spells of a page, each with its name and the description that goes with it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from tableside.content._printed import labels, monsters, runs, spells
from tableside.content._printed.names import Named
from tableside.content._printed.runs import Run
from tableside.exchange._bare_text import FOOTNOTE
from tableside.exchange._block_names import EDGES, LOOK_BACK, give_name, is_title, line_start
from tableside.exchange.limits import MAX_ROWS, MAX_TABLES, at_most
from tableside.exchange.readers import headings, keys

# Every block has one of these, and they are far quicker to seek than all the labels.
_MONSTER_WORD = r"\b(?:a\.?c|aac|h\.?d|armou?r\s?class|hit\s?dic?e)(?![^\W\d])"
_SPELL_WORD = r"\b(?:duration\b|dur\b|(?:range|caster)\W{0,4}(?=:))"
_MONSTER_SIGN = re.compile(rf"{_MONSTER_WORD}\W{{0,40}}[\d½¼an]", re.IGNORECASE)
_SPELL_SIGN = re.compile(rf"{_SPELL_WORD}\W{{0,40}}\w", re.IGNORECASE)
_ANY_SIGN = re.compile(f"{_MONSTER_WORD}|{_SPELL_WORD}", re.IGNORECASE)
_MATRIX_HEADER = re.compile(r"(?:AC [-−]?\d++ *+[|,\t] *+){3}")
_BULLET = re.compile(r"[ >]*+[-*•▶►] ?")


@dataclass
class Block:
    """A stat block or a spell: its `run` of figures, and the stretch of the page from `start` to `end` that it fills.

    A block that is `apart` has lines of its own. Any other is inside a sentence or a row, and starts at its name,
    unless the name was `guessed` from the sentence. With `runs_in`, the name opens a paragraph that ends with the
    figures. `above` is text from over the block: a spell's level, or the name that several columns share.
    """

    run: Run
    is_spell: bool
    start: int
    end: int
    named: Named = field(default_factory=lambda: Named(""))
    name_length: int = 0
    apart: bool = False
    guessed: bool = False
    titled: bool = False
    runs_in: bool = False
    above: str = ""
    description: list[str] = field(default_factory=list)


def may_hold(page: str) -> bool:
    """Whether a page may hold a stat block or a spell. This quick test spares most tables the full search."""
    return bool(_ANY_SIGN.search(page))


def find(text: str) -> list[Block]:
    """Return the stat blocks and spells in order. A spell's figures that overlap a monster's belong to the monster."""
    blocks = list(islice(_runs(text, is_spell=False), MAX_TABLES + 1))
    at_most(len(blocks), MAX_TABLES, "monsters and spells")
    starts, maybe = [each.start for each in blocks], list(islice(_runs(text, is_spell=True), MAX_ROWS))
    if any(spells.is_spell(each.run) for each in maybe):
        blocks += [one for one in maybe if not (at := bisect_left(starts, one.end)) or blocks[at - 1].end <= one.start]
    blocks.sort(key=lambda block: block.start)
    for at, block in enumerate(blocks):
        give_name(text, block, blocks[at - 1].end if at else 0)
    # A lone range or duration makes a spell only in a list of spells that each open with their name.
    in_list = any(each.runs_in and spells.is_spell(each.run) for each in blocks)
    blocks = [each for each in blocks if not each.is_spell or spells.is_spell(each.run) or (in_list and each.runs_in)]
    at_most(len(blocks), MAX_TABLES, "monsters and spells")
    for at, block in enumerate(blocks):
        if block.apart:
            _describe(text, block, blocks[at + 1] if at + 1 < len(blocks) else None)
    _give_sections(text, [each for each in blocks if each.is_spell])
    return blocks


def _give_sections(text: str, found: list[Block]) -> None:
    """Add to each spell's `above` the latest headings over it that name a level and a class."""
    level, caster, done = "", "", 0
    for block in found:
        for line in filter(spells.is_level, text[done : block.start].split("\n")):
            level = line if spells.levels_in(line) else ""
            caster = line if spells.CASTER_NAME.search(line) else caster
        block.above, done = f"{block.above} {level} {caster}", block.end


def _runs(text: str, *, is_spell: bool) -> Iterator[Block]:
    sign, known = (_SPELL_SIGN, labels.SPELLS) if is_spell else (_MONSTER_SIGN, labels.MONSTERS)
    done = 0
    while found := sign.search(text, done):
        start, done = max(done, found.start() - LOOK_BACK), found.start() + 1
        for run in runs.find(text, known, start, done):
            done = max(done, run.end)
            is_block = (
                run.has(labels.RANGE, labels.DURATION) or spells.is_spell(run) if is_spell else monsters.is_monster(run)
            )
            is_block = is_block and not _MATRIX_HEADER.search(text, run.start, run.end + 40)
            if is_block and not re.match(FOOTNOTE, text[line_start(text, run.start, 0)]):
                yield _bracketed(text, Block(run, is_spell, run.start, run.end))


def _bracketed(text: str, block: Block) -> Block:
    """Extend a block that opens with a bracket to the closing bracket, and keep the extra words as a remark."""
    opened = text[max(0, block.start - 2) : block.start].strip().endswith(("(", "["))
    if opened and (rest := re.compile(r"(?:[^()\[\]]|\([^()]*+\)){0,300}?[)\]]").match(text, block.end)):
        block.run.remarks += filter(None, [rest[0][:-1].strip(" \t\n:,;.-")])
        block.end = rest.end()
    return block


def _describe(text: str, block: Block, following: Block | None) -> None:
    """Add the lines after a block's figures to its description, up to the next title, table or block."""
    stop = following.start if following else len(text)
    if following and not following.apart:
        stop = max(block.end, text.rfind("\n\n", block.end, stop))
    level = len(text[block.start : block.start + 7]) - len(text[block.start : block.start + 7].lstrip("#"))
    rest, *lines = text[block.end : stop].split("\n")
    block.description += [rest.lstrip(EDGES)] if rest.strip(EDGES) else []
    block.end += len(rest)
    end, previous = block.end, ""
    for line in [] if block.runs_in else lines:
        words = line.strip()
        hashes = len(words) - len(words.lstrip("#"))
        is_own = block.titled or (words.startswith(("▶", "►")) or bool(previous and words))
        if words and not (hashes > level > 0) and (not is_own or _starts_anew(line, previous)):
            break
        block.description.append(words)
        end, previous = end + len(line) + 1, words
        block.end = end if words else block.end


def _starts_anew(line: str, previous: str) -> bool:
    words = line.strip()
    if words.startswith(("#", "|")) or "\t" in words or headings.is_header(words) or spells.is_level(words):
        return True
    if previous and previous[-1] not in ".!?:":
        return False
    key = keys.leading(words)
    return bool(key and (key.marked or not previous)) or (is_title(words) and not _BULLET.match(words))
