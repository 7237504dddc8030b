"""Entries to an index."""

from __future__ import annotations

import struct
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from tableside.content.entries import Entry, Pack
from tableside.content.search import contents
from tableside.content.search.inverted import FIRST_CODE, INITIALS, NAMED, Document, Index, Name, packed
from tableside.content.search.words import SLIGHT, spellings, term

_SETTING = 60
_BODY = 70
_USUAL_LENGTH = 80
_UNINDEXED = "\x03"
# Lines, words or terms.
_IN_A_STEP = 300


class _Read(NamedTuple):
    """An entry with its names, setting and lines split into words, each as `spelling` gives it."""

    entry: Entry
    names: list[tuple[float, list[str], str]]
    setting: list[str]
    lines: list[str]
    words: list[list[str]]


def build_index(entries: Iterable[Entry], packs: Mapping[str, Pack]) -> Index:
    """Index these entries. Of two that match a query equally well, the earlier ranks first."""
    return next(step for step in _in_steps(entries, packs) if step is not None)


def _in_steps(entries: Iterable[Entry], packs: Mapping[str, Pack]) -> Iterator[Index | None]:
    """Build an index in short steps. Yields None after each step, and at last the index."""
    read: list[_Read] = []
    seen: set[str] = set()
    for entry in entries:
        setting = spellings(contents.setting(entry, packs.get(entry.pack)))
        each = _Read(entry, list(contents.names(entry)), setting, contents.lines(entry), [])
        for lines in _runs(each.lines):
            each.words.extend(map(spellings, lines))
            yield None
        seen.update(each.setting, *each.words, *(words for _, words, _ in each.names))
        read.append(each)
    term_of: dict[str, str] = {}
    for words in _runs(sorted(seen)):
        term_of |= {word: word if word.startswith(INITIALS) else term(word) for word in words}
        yield None
    terms = sorted(set(term_of.values()))[: sys.maxunicode - FIRST_CODE]
    codes = {each: chr(code) for code, each in enumerate(terms, FIRST_CODE)}
    code_of = {word: codes.get(each, _UNINDEXED) for word, each in term_of.items()}
    posted: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    documents = []
    for number, each in enumerate(read):
        yield None
        for code, weight in _weights(each, code_of).items():
            posted[code].append((-weight, number))
        documents.append(packed(_document(each, code_of)))
    counts: list[int] = []
    numbers, weights = bytearray(), bytearray()
    for run in _runs(list(codes.values())):
        yield None
        postings = [sorted(posted.pop(code, ())) for code in run]
        counts += map(len, postings)
        numbers += _array(number for each in postings for _, number in each)
        weights.extend(-weight for each in postings for weight, _ in each)
    typed = [word for word, code in code_of.items() if code != _UNINDEXED and not word.startswith(INITIALS)]
    yield Index(
        terms="\n".join(terms),
        spellings="\n".join(typed),
        spelling_terms=_array(ord(code_of[word]) for word in typed),
        starts=_array(accumulate(counts, initial=0)),
        postings=bytes(numbers),
        weights=bytes(weights),
        packs="\n".join(each.entry.pack for each in read),
        document_starts=_array(accumulate(map(len, documents), initial=0)),
        documents=b"".join(documents),
        apart="\n".join(f"{pack.id} {pack.name}" for pack in packs.values() if pack.apart),
    )


def _runs(items: list[str]) -> Iterator[list[str]]:
    return (items[at : at + _IN_A_STEP] for at in range(0, len(items), _IN_A_STEP))


def _weights(read: _Read, code_of: Mapping[str, str]) -> dict[str, int]:
    """Return the weight of each term in an entry, by its code.

    A term weighs most in a short title. In the body, it weighs by how often it occurs for the body's length.
    """
    counts = Counter(code_of[word] for line in read.words for word in line if word not in SLIGHT)
    damping = 0.7 + 0.5 * min(counts.total() / _USUAL_LENGTH, 4)
    weights = {code: 15 + round(_BODY * count / (count + damping + 1)) for code, count in counts.items()}
    placed = [(word, _SETTING) for word in read.setting if word not in SLIGHT]
    for weight, words, _ in read.names:
        placed += ((word, NAMED + round(weight**3 * (70 + 80 / len(words)))) for word in words)
    for word, heavy in placed:
        weights[code_of[word]] = max(weights.get(code_of[word], 0), heavy)
    return weights


def _document(read: _Read, code_of: Mapping[str, str]) -> Document:
    def coded(words: list[str]) -> str:
        return "".join(map(code_of.__getitem__, words))

    names: dict[str, Name] = {}
    for weight, words, shown in sorted(read.names, key=lambda name: -name[0]):
        names.setdefault(coded(words), Name(weight, coded(words), shown))
    entry, lines = read.entry, list(map(coded, read.words))
    return Document(entry.id, contents.one_line(entry.title), entry.kind, list(names.values()), lines, read.lines)


def _array(numbers: Iterable[int]) -> bytes:
    listed = list(numbers)
    return struct.pack(f"{len(listed)}I", *listed)
