"""Ranking: the postings give a shortlist, and each entry on it is then judged by its names and its best line."""

from __future__ import annotations

import heapq
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from tableside.content.search.inverted import NAMED, Document, Index, Name
from tableside.content.search.matching import JOINED, JOINED_START, Meanings, Word, read_query
from tableside.content.search.passages import Passage, passage
from tableside.content.search.words import spellings

_SHORTLIST = 40
_SLIGHT_SHARE = 0.12
# In a table of thousands of rows, the passage is chosen among this many that have the query's rarest word.
_MOST_LINES = 200
# A hit that lacks some of the words, and scores less than this share of the best one, is noise.
_WORTH_SHOWING = 0.08
# What the score is multiplied by for an entry of a game that stands apart, and while that game is being played.
_BEHIND, _IN_USE = 0.5, 1.2
_JUST_UNDER = 0.99
# One spell, monster or item keeps this share of its score in a question that does not name it.
_PARTICULAR, _UNNAMED = ("spell", "monster", "item"), 0.7


@dataclass(frozen=True)
class Hit:
    """One result of a search. `passage` is the matching text in pieces, each with whether it matched."""

    id: str
    title: str
    kind: str
    pack: str
    passage: Passage


class _Sought(NamedTuple):
    """A word of the query in one index, with its share of the whole query."""

    share: float
    meanings: Meanings
    slight: bool


class _Judged(NamedTuple):
    score: float
    document: Document
    sought: list[_Sought]
    name: Name | None
    line: int

    @property
    def pack(self) -> str:
        return self.document.id.partition("/")[0]

    @property
    def in_name(self) -> set[int]:
        """The places in the query of the words that its best name has."""
        return _words_in(self.name.coded, self.sought) if self.name else set()

    @property
    def has(self) -> set[int]:
        """The places in the query of the words that the entry has in any name or line."""
        names = (name.coded for name in self.document.names)
        return _words_in("".join((*names, *self.document.coded_lines)), self.sought)

    @property
    def all_in_name(self) -> bool:
        return _has_every_word(self.name.coded if self.name else "", self.sought)


def search(
    query: str, indexes: Sequence[Index], *, limit: int = 20, packs: Collection[str] | None = None, in_use: str = ""
) -> list[Hit]:
    """The best entries of all the indexes, best first. `packs` keeps only the entries of those packs.

    A game that stands apart from the others leads only if the query names it, it is the pack `in_use`, or the others
    lack the thing.
    """
    words = read_query(query, indexes)
    found = [[_documents(index, word, word.meanings[at]) for word in words] for at, index in enumerate(indexes)]
    shares = _shares(words, found, sum(map(len, indexes)))
    sought = [
        [_Sought(share, word.meanings[at], word.slight) for share, word in zip(shares, words, strict=True)]
        for at in range(len(indexes))
    ]
    behind = _behind(words, indexes) - {in_use}
    favour = {**dict.fromkeys(behind, _BEHIND), in_use: _IN_USE}
    rough = [
        (-score * favour.get(index.pack_of[number], 1), -at, number)
        for at, index in enumerate(indexes)
        for number, score in _rough_scores(sought[at], found[at]).items()
        if packs is None or index.pack_of[number] in packs
    ]
    typed = [word.text for word in words]
    shortlist = sorted(heapq.nsmallest(max(2 * limit, _SHORTLIST), rough), key=lambda each: each[1:])
    judged = [_judge(indexes[-at], number, -score, sought[-at], typed) for score, at, number in shortlist]
    judged = _with_a_fair_lead(judged, behind)
    least = max((each.score for each in judged), default=0) * _WORTH_SHOWING
    kept = [
        each
        for each, (_, at, number) in zip(judged, shortlist, strict=True)
        if each.score >= least or all(word.slight or number in had for word, had in zip(words, found[-at], strict=True))
    ]
    return [_hit(each) for each in sorted(kept, key=lambda each: -each.score)[: max(limit, 0)]]


def _behind(words: list[Word], indexes: Sequence[Index]) -> set[str]:
    """The packs that stand apart, less those that the query names."""
    typed = {word.text for word in words}
    apart = (line.split(" ", 1) for index in indexes for line in index.apart.splitlines())
    return {pack for pack, name in apart if pack not in typed and not typed.issuperset(spellings(name))}


def _with_a_fair_lead(judged: list[_Judged], behind: set[str]) -> list[_Judged]:
    """Rescore the entries of the packs in `behind`, whose scores have been reduced.

    Such an entry gets its full score back if its name matches the query in a way that the other packs' entries do not.
    Otherwise it is kept below the best of those.
    """
    ours = [each for each in judged if each.pack not in behind]
    if not ours or len(ours) == len(judged):
        return judged
    best, named = max(each.score for each in ours), any(each.all_in_name for each in ours)
    known = {at for each in ours for at in each.has}

    def score(each: _Judged) -> float:
        alone = (each.all_in_name and not named) or not known.issuperset(each.in_name)
        return each.score / _BEHIND if alone else min(each.score, best * _JUST_UNDER)

    return [each._replace(score=score(each)) if each.pack in behind else each for each in judged]


def _documents(index: Index, word: Word, meanings: Meanings) -> dict[int, float]:
    """The documents that have a word, with its weight in each. A letter or two is completed only from names."""
    weights: dict[int, float] = {}
    for code, sureness in meanings.items():
        least = NAMED if sureness < 0.9 and len(word.text) < 3 else 0
        for number, weight in zip(*index.posted(code), strict=True):
            if weight < least:
                break
            if weights.get(number, 0) < weight * sureness:
                weights[number] = weight * sureness
    return weights


def _shares(words: list[Word], found: list[list[dict[int, float]]], entries: int) -> list[float]:
    """Return each word's share of the query's weight. Rare words count for more.

    A word that no entry has counts as a common one, so the others still decide.
    """
    counts = [sum(len(each[at]) for each in found) for at in range(len(words))]
    rarities = [
        (_SLIGHT_SHARE if word.slight else 1) * (1 + math.log(1 + entries / count) if count else 1)
        for word, count in zip(words, counts, strict=True)
    ]
    return [rarity / sum(rarities) for rarity in rarities]


def _rough_scores(sought: list[_Sought], found: list[dict[int, float]]) -> dict[int, float]:
    """Score each document from its postings alone: up to 1, and much less if it lacks some of the words."""
    only_slight = all(word.slight for word in sought)
    scores: dict[int, float] = {}
    covered: dict[int, float] = {}
    for word, weights in sorted(zip(sought, found, strict=True), key=lambda pair: pair[0].slight):
        optional, share = word.slight and not only_slight, word.share
        for number, weight in weights.items():
            if number in scores:
                scores[number] += share * weight
                covered[number] += 0 if optional else share
            elif not optional:
                scores[number], covered[number] = share * weight, share
    whole = sum(word.share for word in sought if only_slight or not word.slight)
    return {number: score / 255 * (covered[number] / whole) ** 2 for number, score in scores.items()}


def _judge(index: Index, number: int, rough: float, sought: list[_Sought], typed: list[str]) -> _Judged:
    document = index.document(number)
    by_name, name = 0.0, None
    for each in document.names:
        if (fit := _name_fit(each, sought, index.slight_codes)) > by_name:
            by_name, name = fit, each
    by_line, line = _best_line(document, sought)
    as_typed = by_name > 0.7 and spellings(document.title) == typed
    score = rough * (1 + 2.5 * by_name + 0.6 * by_line * (1 - by_name) + 0.6 * as_typed)
    # Between equals: the game that comes first, and a rule before its calculator, which is on the rule's page.
    score *= (1 - 0.012 * min(index.pack_order[index.pack_of[number]], 6)) * (
        0.93 if document.kind == "calculator" else 1
    )
    # "What armour can a thief wear" is not about Armour +1.
    if (
        document.kind in _PARTICULAR
        and len(sought) > 1
        and not any(_is_said(each, sought, index) for each in document.names)
    ):
        score *= _UNNAMED
    if name and by_line > 0.5 > _covered(name.coded, sought) + 0.01:
        name = None
    return _Judged(score, document, sought, name, line)


def _is_said(name: Name, sought: list[_Sought], index: Index) -> bool:
    """Whether the query has all of the name, or the name all of the query."""
    whole = all(code in index.slight_codes or any(code in word.meanings for word in sought) for code in name.coded)
    return whole or _has_every_word(name.coded, sought)


def _has_every_word(coded: str, sought: list[_Sought]) -> bool:
    return len(_words_in(coded, sought)) == sum(not word.slight for word in sought)


def _words_in(coded: str, sought: list[_Sought]) -> set[int]:
    return {at for at, word in enumerate(sought) if not word.slight and not word.meanings.keys().isdisjoint(coded)}


def _covered(coded: str, sought: list[_Sought]) -> float:
    return sum(word.share for word in sought if not word.meanings.keys().isdisjoint(coded))


def _name_fit(name: Name, sought: list[_Sought], slight: frozenset[str]) -> float:
    """Score how well a name fits the query.

    A title that is the query scores 1. It is less if either has words that the other lacks, or in another order.
    """
    of_query, places = 0.0, []
    for word in sought:
        best, place = 0.0, 0
        for at, code in enumerate(name.coded):
            sureness = word.meanings.get(code, 0)
            if sureness > best and (at not in places or sureness in (JOINED, JOINED_START)):
                best, place = sureness, at
        if best:
            of_query += word.share * best
            places.append(place)
    if not places:
        return 0
    unmatched = sum(0.2 if code in slight else 1 for at, code in enumerate(name.coded) if at not in places)
    of_name = len(set(places)) / (len(set(places)) + unmatched)
    order = (1 if places == sorted(places) else 0.9) * (1 if 0 in places else 0.9)
    return name.weight * of_query * (0.2 + 0.8 * math.pow(of_name, 1.5)) * order


def _best_line(document: Document, sought: list[_Sought]) -> tuple[float, int]:
    """Return the score, up to 1, and the index of the line with most of the query. Adjacent words score higher."""
    present = set("".join(document.coded_lines))
    words = [(word.share, codes) for word in sought if (codes := word.meanings.keys() & present)]
    if all(word.slight or present.isdisjoint(word.meanings) for word in sought):
        return 0, 0
    best, best_at, most = 0.0, 0, sum(share for share, _ in words)
    rarest = max(words, key=lambda word: word[0])[1]
    lines: Iterable[tuple[int, str]] = enumerate(document.coded_lines)
    if len(document.coded_lines) > _MOST_LINES:
        lines = islice(((at, coded) for at, coded in lines if not rarest.isdisjoint(coded)), _MOST_LINES)
    for at, coded in lines:
        held = [(share, codes) for share, codes in words if not codes.isdisjoint(coded)]
        fit = sum(share for share, _ in held)
        if fit > best and len(held) > 1:
            pairs = zip(held, held[1:], strict=False)  # noqa: RUF007
            together = sum(any(a + b in coded for a in one for b in other) for (_, one), (_, other) in pairs)
            fit *= 0.6 + 0.4 * together / (len(held) - 1)
        elif len(sought) > 1:
            fit *= 0.6
        if fit > best:
            best, best_at = fit, at
            if best >= most:
                break
    return best, best_at


def _hit(judged: _Judged) -> Hit:
    """Make the `Hit` for an entry, and choose its passage.

    That shows the alias that matched, else the line that did. If a name has the whole query, it shows the first line.
    """
    document, name, line = judged.document, judged.name, judged.line
    sought = [word for word in judged.sought if not word.slight] or judged.sought
    codes = {code for word in sought for code in word.meanings}
    by_name = _covered(name.coded, sought) if name else 0
    alias = ""
    if name and by_name >= _covered(document.coded_lines[line], sought):
        alias = name.shown
        if by_name >= sum(word.share for word in sought):
            line = 0
    marked = passage(document.lines[line], [code in codes for code in document.coded_lines[line]])
    if alias:
        label, _, text = alias.partition(" ")
        marked = ((f"{label} ", False), (text, True), *(((" · ", False), *marked) if marked else ()))
    return Hit(document.id, document.title, document.kind, judged.pack, marked)
