"""The index: a few long strings and arrays, so that loading it makes almost no objects."""

from __future__ import annotations

import pickle
from bisect import bisect_left
from dataclasses import astuple, dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

from tableside.content.search.words import SLIGHT, term

# A term's code is one character, so a coded text is searched by the string methods. Lower characters separate.
FIRST_CODE = 32
# Starts the term for a name's initials, which no typed word can be a prefix of.
INITIALS = "^"
FIELD, ITEM = "\x01", "\x02"
# A posting weighs at most 255. One of at least NAMED comes from a name.
NAMED = 100


class Name(NamedTuple):
    """A coded title, alias or number, or another way to write one. `shown` is empty for the title's forms."""

    weight: float
    coded: str
    shown: str


class Document(NamedTuple):
    """What the index keeps of an entry. The nth code of a coded line is the nth word of that line."""

    id: str
    title: str
    kind: str
    names: list[Name]
    coded_lines: list[str]
    lines: list[str]


@dataclass(frozen=True)
class Index:
    """An inverted index, from each term to the documents that have it.

    `terms`, `spellings` and `packs` are lines of text. `weights` has one byte for each posting, `documents` is what
    `packed` writes, and the other bytes are arrays of 32-bit numbers.

    Term n has the code `chr(FIRST_CODE + n)`, and its postings run from `starts[n]` to `starts[n + 1]`, heaviest first.
    """

    terms: str
    spellings: str
    spelling_terms: bytes
    starts: bytes
    postings: bytes
    weights: bytes
    packs: str
    document_starts: bytes
    documents: bytes
    apart: str = field(default="", kw_only=True)
    """A line for each pack that stands apart: its id, a space and its name."""

    def dumps(self) -> bytes:
        """The compiled form that the site ships. It is a build product, never a file from a user."""
        return pickle.dumps(astuple(self), 5)

    @classmethod
    def loads(cls, data: bytes) -> Index:
        return cls(**{each.name: value for each, value in zip(fields(cls), pickle.loads(data), strict=False)})

    def __len__(self) -> int:
        return len(self.document_starts) // 4 - 1

    @cached_property
    def _terms(self) -> list[str]:
        return self.terms.splitlines()

    @cached_property
    def _spellings(self) -> list[str]:
        return self.spellings.splitlines()

    @cached_property
    def pack_of(self) -> list[str]:
        """Each document's pack."""
        return self.packs.splitlines()

    @cached_property
    def pack_order(self) -> dict[str, int]:
        return {pack: at for at, pack in enumerate(dict.fromkeys(self.pack_of))}

    @cached_property
    def slight_codes(self) -> frozenset[str]:
        return frozenset(filter(None, (self.code(term(word)) for word in SLIGHT)))

    def code(self, wanted: str) -> str:
        """The term's code, or nothing if no entry has it."""
        at = bisect_left(self._terms, wanted)
        return chr(FIRST_CODE + at) if self._terms[at : at + 1] == [wanted] else ""

    def starting(self, prefix: str) -> list[tuple[str, str]]:
        """The spellings that start with `prefix`, each with its term's code."""
        low = bisect_left(self._spellings, prefix)
        high = bisect_left(self._spellings, prefix + "\U0010ffff", low)
        codes = map(chr, memoryview(self.spelling_terms).cast("I")[low:high])
        return list(zip(self._spellings[low:high], codes, strict=True))

    def posted(self, code: str) -> tuple[memoryview, bytes]:
        """The documents that have a term, and its weight in each."""
        at = ord(code) - FIRST_CODE
        start, end = memoryview(self.starts).cast("I")[at : at + 2]
        return memoryview(self.postings).cast("I")[start:end], self.weights[start:end]

    def document(self, number: int) -> Document:
        start, end = memoryview(self.document_starts).cast("I")[number : number + 2]
        head, names, coded, lines = self.documents[start:end].decode("utf-8", "surrogatepass").split(FIELD)
        entry_id, title, kind = head.split(ITEM)
        parts = names.split(ITEM)
        named = [Name(int(parts[at]) / 100, parts[at + 1], parts[at + 2]) for at in range(0, len(parts) - 2, 3)]
        return Document(entry_id, title, kind, named, coded.split(ITEM), lines.split(ITEM))


def packed(document: Document) -> bytes:
    """Serialise a document in the form that `Index.document` reads."""
    names = (part for name in document.names for part in (str(round(name.weight * 100)), name.coded, name.shown))
    fields = (document[:3], names, document.coded_lines, document.lines)
    return FIELD.join(map(ITEM.join, fields)).encode("utf-8", "surrogatepass")
