"""The browsers' text filter. Search ranks the best few entries; this keeps every one that has the words."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from tableside.content import markup
from tableside.content.entries import Entry, Monster, Spell
from tableside.content.search.contents import lines
from tableside.content.search.words import spellings, term
from tableside.content.tables import Table

MAX_QUERY = 200
IN_THE_TEXT = 4
_MARKS = re.compile(r"['’ʼ]|(?<=\d),(?=\d{3})")
_GAPS = re.compile(r"[^\w./\n]+|_|(?<!\d)[./]|[./](?!\d)")


def _spaced(text: str) -> str:
    """The words in lower case, each with a space before it, so that `in` finds the start of a word."""
    text = _MARKS.sub("", text.casefold())
    if not text.isascii():
        import unicodedata

        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return " " + _GAPS.sub(" ", text).replace("\n", " \n ") + " "


class Sieve:
    """The words typed in a filter.

    Each matches any word that it starts, or its singular. A number matches only itself.
    """

    def __init__(self, query: str) -> None:
        words = spellings(query[:MAX_QUERY])
        self.joined = "".join(words)
        self._forms = [self._forms_of(word) for word in words]

    @staticmethod
    def _forms_of(word: str) -> tuple[str, ...]:
        if word.isdecimal():
            return (f" {word} ",)
        stem = term(word)
        # A stem is a whole word, less perhaps its silent e. As a mere start, "hits" would find "hither".
        return f" {word}", f" {stem} ", f" {stem}e ", f" {stem}s "

    def __bool__(self) -> bool:
        return bool(self._forms)

    @property
    def finds_cells(self) -> bool:
        """Whether the query is long enough to show the rows that match.

        One letter starts a word in almost every row.
        """
        return len(self.joined) > 1 or self.joined.isdecimal()

    def passes(self, spaced: str) -> bool:
        for forms in self._forms:
            for form in forms:
                if form in spaced:
                    break
            else:
                return False
        return True

    def finds(self, text: str) -> bool:
        """Whether a plain text has any of the words."""
        return self.touches(_spaced(text))

    def touches(self, spaced: str) -> bool:
        return any(form in spaced for forms in self._forms for form in forms)


@dataclass(frozen=True)
class EntryWords:
    """An entry's words, prepared once so that filtering is quick at each keystroke."""

    entry: Entry

    @cached_property
    def _names(self) -> list[str]:
        routines = self.entry.routines if isinstance(self.entry, Monster) else ()
        names = (self.entry.title, *self.entry.aliases, *(each.name for each in routines), self.entry.number)
        return [_spaced(name) for name in names if name] or [""]

    @cached_property
    def _joined(self) -> list[str]:
        return [name.replace(" ", "") for name in self._names]

    @cached_property
    def _lines(self) -> list[str]:
        return lines(self.entry)

    @cached_property
    def _whole(self) -> str:
        entry, kinds = self.entry, list[str]()
        if isinstance(entry, Monster):
            kinds = [*entry.specials, *entry.tags]
        elif isinstance(entry, Spell):
            kinds = [entry.caster]
        return "".join(self._names) + _spaced("\n".join((*self._lines, *kinds)))

    @cached_property
    def _rows(self) -> list[str]:
        rows = self.entry.rows if isinstance(self.entry, Table) else ()
        plain = (" ".join(markup.plain(cell.text) for cell in row.cells).replace("\n", " ") for row in rows)
        return _spaced("\n".join(plain)).split("\n")

    def rank(self, sieve: Sieve) -> int | None:
        """Rank how the entry matches, or return None if it does not.

        0 is a whole name, 1 the start of the title, 2 a name's words, 3 a part of a name, and `IN_THE_TEXT` the rest.
        """
        if sieve.joined in self._joined:
            return 0
        if self._joined[0].startswith(sieve.joined):
            return 1
        if any(map(sieve.passes, self._names)):
            return 2
        if len(sieve.joined) > 3 and any(sieve.joined in name for name in self._joined):
            return 3
        return IN_THE_TEXT if sieve.passes(self._whole) else None

    def rows(self, sieve: Sieve) -> list[int]:
        """The indices of a table's rows that have all the words, or else of those that have any."""
        whole = [at for at, row in enumerate(self._rows) if sieve.passes(row)]
        if whole or any(map(sieve.passes, self._names)):
            return whole
        return [at for at, row in enumerate(self._rows) if sieve.touches(row)]

    def line(self, sieve: Sieve) -> str:
        """The line that best shows why the entry passed."""
        spaced = [(line, _spaced(line)) for line in self._lines]
        found = (line for test in (sieve.passes, sieve.touches) for line, words in spaced if test(words))
        return next(found, "")

    def prepare(self) -> None:
        """Do now the work that the first keystroke would otherwise wait for."""
        _ = self._joined, self._whole
