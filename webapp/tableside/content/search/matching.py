"""The words of a query, each with the terms that it may mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tableside.content.search._thesaurus import akin, plainly
from tableside.content.search.inverted import INITIALS, Index
from tableside.content.search.words import SLIGHT, joinings, spellings, term

# Only so much of a query is read.
MAX_CHARACTERS = 200
MAX_WORDS = 12
# How surely two words mean the one word that they make together, or that they start.
JOINED, JOINED_START = 0.95, 0.8
_AKIN = 0.78
_SHORTEST_TYPO = 4
_TWO_TYPOS = 7

Meanings = dict[str, float]


@dataclass(frozen=True)
class Word:
    """One word of a query. `meanings` has, for each index, the codes that it may mean and how surely, up to 1."""

    text: str
    meanings: list[Meanings]

    @property
    def slight(self) -> bool:
        return self.text in SLIGHT

    def allow(self, indexes: Sequence[Index], a_term: str, sureness: float) -> None:
        for index, meanings in zip(indexes, self.meanings, strict=True):
            _keep(meanings, index.code(a_term), sureness)


def read_query(query: str, indexes: Sequence[Index]) -> list[Word]:
    """Split a query into words, and find the terms that each may mean.

    The last word may be unfinished. So may any other that is unknown, and failing that it may be mistyped.
    """
    texts = spellings(plainly(query[:MAX_CHARACTERS]))[:MAX_WORDS]
    if len(texts) > 2 and all(len(text) == 1 and text.isalpha() for text in texts):
        texts = ["".join(texts)]
    words: list[Word] = []
    for at, text in enumerate(texts):
        words += _read_word(text, indexes, last=at == len(texts) - 1)
    for first, second in pairwise(words):
        for joined in joinings(first.text, second.text):
            for word in (first, second):
                word.allow(indexes, term(joined), JOINED)
    if len(words) > 1 and (start := words[-2].text + words[-1].text).isalpha():
        for at, index in enumerate(indexes):
            for _, code in index.starting(start):
                for word in words[-2:]:
                    _keep(word.meanings[at], code, JOINED_START)
    return words


def _read_word(text: str, indexes: Sequence[Index], *, last: bool) -> list[Word]:
    word = Word(text, [{} for _ in indexes])
    word.allow(indexes, term(text), 1)
    known = any(word.meanings)
    if last or not known or (len(text) > 2 and not word.slight):
        # "prot evil" and "mag mis" are how people shorten names.
        _complete(word, indexes, 1 if last or not known else 0.7)
    if not word.slight:
        word.allow(indexes, INITIALS + text, 1)
    for other in akin(term(text)):
        word.allow(indexes, other, _AKIN)
    if not known and len(text) >= _SHORTEST_TYPO - (not any(word.meanings)) and text.isalpha():
        _correct(word, indexes, 0.75 if any(word.meanings) else 1, unfinished=last and not any(word.meanings))
    return [word] if any(word.meanings) else _split(text, indexes) or [word]


def _keep(meanings: Meanings, code: str, sureness: float) -> None:
    if code and meanings.get(code, 0) < sureness:
        meanings[code] = sureness


def _complete(word: Word, indexes: Sequence[Index], sureness: float) -> None:
    for index, meanings in zip(indexes, word.meanings, strict=True):
        for whole, code in index.starting(word.text):
            # 12 is not the start of 120, though 9.8 is the start of 9.82.
            if not (word.text.isdigit() and whole.isdigit()):
                _keep(meanings, code, sureness * (0.55 + 0.3 * len(word.text) / len(whole)))


def _correct(word: Word, indexes: Sequence[Index], sureness: float, *, unfinished: bool) -> None:
    text = word.text
    for index, meanings in zip(indexes, word.meanings, strict=True):
        near = list(_near(text, index, unfinished=unfinished and len(text) >= _SHORTEST_TYPO))
        nearest = max((likeness for _, likeness in near), default=1)
        for code, likeness in near:
            # A far-fetched reading counts for still less beside a likelier one.
            _keep(meanings, code, sureness * likeness * likeness / nearest)
    for letter in ("", *"abcdefghijklmnopqrstuvwxyz"):
        word.allow(indexes, term(letter + text[1:]), sureness * 0.65)
        word.allow(indexes, term(letter + text), sureness * 0.65)
    word.allow(indexes, term(text[1] + text[0] + text[2:]), sureness * 0.8)


def _near(text: str, index: Index, *, unfinished: bool) -> Iterator[tuple[str, float]]:
    """Yield the code and likeness of each term with the same first letter that is one or two typing slips away."""
    slips, letters, size = (2 if len(text) >= _TWO_TYPOS else 1), set(text), len(text)
    sound, singular = _sound(text), text.removesuffix("s")
    skeleton = sound.translate(_ONE_VOWEL) if size > _SHORTEST_TYPO else ""
    for other, code in index.starting(text[0]):
        if len(other) < size - 3 or len(letters.difference(other)) > 3:
            continue
        if len(other) <= size + 2 and len(letters.symmetric_difference(other)) <= 2 * slips + 2:
            if _within(text, other, 1) or (singular != text and _within(singular, other, 1)):
                yield code, 0.85 if letters == set(other) or len(other) > size else 0.78
            elif sound == _sound(other) or sorted(text) == sorted(other):
                yield code, 0.72
            elif skeleton == _sound(other).translate(_ONE_VOWEL) or (slips == 2 and _within(text, other, 2)):
                yield code, 0.62
        if unfinished and len(other) > size and (_within(text, other[:size], 1) or _within(text, other[: size + 1], 1)):
            yield code, 0.5


_ALIKE = str.maketrans("ykz", "ics")
_ONE_VOWEL = str.maketrans("eiou", "aaaa")


def _sound(text: str) -> str:
    """Return a key that is equal for spellings that differ only in doubled letters, or in letters that sound alike."""
    text = text.replace("ph", "f").translate(_ALIKE)
    return "".join(letter for letter, following in pairwise(f"{text} ") if letter != following)


def _within(one: str, other: str, slips: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped turn one into the other."""
    if abs(len(one) - len(other)) > slips:
        return False
    at, shorter = 0, min(len(one), len(other))
    while at < shorter and one[at] == other[at]:
        at += 1
    if at == shorter:
        return True
    one, other = one[at:], other[at:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[1::-1] == other[:2]:
        rests.append((one[2:], other[2:]))
    return any(a == b if slips == 1 else _within(a, b, slips - 1) for a, b in rests)


def _split(text: str, indexes: Sequence[Index]) -> list[Word]:
    """Split a text such as "ac5" into two known words that were run together. Empty if it cannot be."""
    for at in sorted(range(2, len(text)), key=lambda at: abs(2 * at - len(text))):
        halves = [Word(half, [{} for _ in indexes]) for half in (text[:at].strip("./"), text[at:].strip("./"))]
        at_a_break = text[at] in "./" or text[at - 1].isdigit() != text[at].isdigit()
        if all(half.text for half in halves) and (at_a_break or (text.isalpha() and 2 < at < len(text) - 2)):
            for half in halves:
                half.allow(indexes, term(half.text), 0.9)
            if all(any(half.meanings) for half in halves):
                return halves
    return []
