"""The index of some of a collection's entries. It is never rewritten: an entry that changes is struck out of it."""

from __future__ import annotations

import json
import sys
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Generator
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import compress

from tableside.content.search.building import _array
from tableside.content.search.inverted import FIELD, ITEM, Index
from tableside.content.search.words import term

_BYTES_IN_A_STEP = 100_000


@dataclass(frozen=True, eq=False)
class Piece(Index):
    """An index of some entries.

    `stamps` has each document's id, in order, with a stamp of the text that was indexed.
    """

    stamps: dict[str, str]
    _struck: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, index: Index, stamps: dict[str, str]) -> Piece:
        return cls(**{each.name: getattr(index, each.name) for each in fields(Index)}, stamps=stamps)

    def to_text(self) -> Generator[None, None, str]:
        """Serialise the piece for keeping between visits, yielding between steps. Strike-outs are not saved."""
        values = [getattr(self, each.name) for each in fields(Index)]
        parts = [value.encode() if isinstance(value, str) else value for value in values]
        head = json.dumps([self.stamps, list(map(len, parts))]).encode()
        data, packer, packed = b"".join((head, b"\n", *parts)), zlib.compressobj(1), bytearray()
        for at in range(0, len(data), _BYTES_IN_A_STEP):
            packed += packer.compress(data[at : at + _BYTES_IN_A_STEP])
            yield
        return b2a_base64(packed + packer.flush(), newline=False).decode()

    @classmethod
    def from_text(cls, text: str) -> Piece | None:
        """Read what `to_text` wrote. None if it is damaged, which zlib's checksum shows."""
        try:
            head, _, body = zlib.decompress(a2b_base64(text)).partition(b"\n")
            (stamps, sizes), values, at = json.loads(head), {}, 0
            for each, size in zip(fields(Index), sizes, strict=True):
                part, at = body[at : at + size], at + size
                values[each.name] = part.decode() if each.type == "str" else part
            return cls(**values, stamps=stamps)  # type: ignore[arg-type]
        except (zlib.error, ValueError, TypeError):
            return None

    @cached_property
    def name(self) -> str:
        """A name made from the stamps, and so the same in every tab that indexes the same texts."""
        stamps = json.dumps(self.stamps).encode()
        return f"{zlib.crc32(stamps):x}-{zlib.adler32(stamps):x}"

    def strike_out(self, entry_id: str) -> None:
        self._struck.add(list(self.stamps).index(entry_id))

    @property
    def ids(self) -> list[str]:
        """The ids of the entries that are not struck out."""
        return [entry_id for number, entry_id in enumerate(self.stamps) if number not in self._struck]

    def __len__(self) -> int:
        return len(self.stamps) - len(self._struck)

    # Pieces have most of their words in common, and so share one copy of each.
    @cached_property
    def _terms(self) -> list[str]:
        return list(map(sys.intern, self.terms.splitlines()))

    @cached_property
    def _spellings(self) -> list[str]:
        return list(map(sys.intern, self.spellings.splitlines()))

    def prepare(self) -> None:
        """Do now the work that the first search would otherwise wait for."""
        _ = self._terms, self._spellings

    def posted(self, code: str) -> tuple[memoryview, bytes]:
        numbers, weights = super().posted(code)
        if not self._struck or self._struck.isdisjoint(numbers):
            return numbers, weights
        kept = [number not in self._struck for number in numbers]
        return memoryview(_array(compress(numbers, kept))).cast("I"), bytes(compress(weights, kept))

    def code(self, wanted: str) -> str:
        code = super().code(wanted)
        return "" if code and self._struck and self._is_gone(code) else code

    def starting(self, prefix: str) -> list[tuple[str, str]]:
        found = super().starting(prefix)
        return [each for each in found if not self._is_gone(each[1])] if self._struck else found

    def _is_gone(self, code: str) -> bool:
        """Whether only struck-out entries have this term.

        A typo that has been put right must not stay a known word, which search would not correct.
        """
        numbers = super().posted(code)[0]
        return bool(numbers) and self._struck.issuperset(numbers)

    @cached_property
    def _coded(self) -> list[str]:
        """Each document's names and lines, as one string of codes.

        The postings would not do: they include the words of `contents.setting`, and omit the `SLIGHT` words of its
        lines.
        """
        parts = self.documents.decode("utf-8", "surrogatepass").split(FIELD)
        return ["".join(names.split(ITEM)[1::3]) + lines for names, lines in zip(parts[1::3], parts[2::3], strict=True)]

    def having(self, words: list[str]) -> list[str]:
        """The ids of the entries that have every one of these spellings, in any form or as the start of a word."""
        numbers = [number for number in range(len(self.stamps)) if number not in self._struck]
        for word in words:
            started = [] if word.isdecimal() else Index.starting(self, word)
            codes = {Index.code(self, term(word)), *(code for _, code in started)} - {""}
            if not codes:
                return []
            numbers = [number for number in numbers if any(map(self._coded[number].__contains__, codes))]
        ids = list(self.stamps)
        return [ids[number] for number in numbers]
