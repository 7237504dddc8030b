"""A creature's name and how many there are, as a referee or an adventure words them."""

from __future__ import annotations

import re
from typing import NamedTuple

from tableside.content import markup

_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate((*_ONES, *_TEENS), 1)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_WORD = "|".join((*_VALUES, *_TIMES))
SPELT = re.compile(
    rf"\b(?:half a dozen|a (?:pair|couple) of|(?:a (?=dozen|hun|thou))?(?:{_WORD})(?:[ -](?:{_WORD})){{0,4}})\b",
    re.I | re.A,
)
_COUNT = r"(?:\d*d\d+(?: ?[-+x×*] ?\d+)*|\d+(?:(?:[-–]| to )\d+)?)"
_LEADING = re.compile(rf"({_COUNT})(?: ?[x×:] | |$)|(\d+)[×:]", re.I | re.A)
_TRAILING = re.compile(rf"(?: [x×] ?|×|: ?| [-=] )({_COUNT})$| ?[(\[] ?[x×]? ?({_COUNT}) ?[)\]]$", re.I | re.A)
_ARTICLE = re.compile(r"an? |(?:the|his|her|its|their) (?-i:(?=[a-z\d]))", re.I)
_PLACE = "in|on|at|near|behind|under|beside|around|over|from|into|onto|to|inside|through|across|against|above|below"
_SMALL = re.compile(
    rf"{_PLACE}|an?|the|with|by|and|or|but|is|are|was|were|here|there|who|which|that|will|has|have|each|they|it|if|as",
    re.I,
)
_STARTS_PHRASE = re.compile(rf"\b(?:{SPELT.pattern}|an?|the|his|her|its|their|some|several|{_COUNT})(?= [^\W\d])", re.I)
_MOST_WORDS = 5


class Named(NamedTuple):
    """A creature's name, and how many there are. `number` is a figure, a range or dice, or empty if none is given."""

    name: str
    number: str = ""


def spelt(found: re.Match[str]) -> str:
    """The digits for a match of `SPELT`."""
    text = found[0].lower()
    if text.startswith("half") or text.endswith(" of"):
        return "2" if text.endswith(" of") else "6"
    total = part = 0
    for word in re.split("[ -]", text.removeprefix("a ")):
        part = part + _VALUES[word] if word in _VALUES else (part or 1) * _TIMES[word]
        if word == "thousand":
            total, part = total + part, 0
    return str(total + part)


def counted(text: str) -> Named:
    """Split a name from its number, in `3 orcs`, `a dozen orcs`, `2d4: orcs`, `orcs (3)`, `Orcs: 3` or `orc x3`."""
    if (found := SPELT.match(text)) and text[found.end() :].startswith(" "):
        return Named(text[found.end() :].strip(), spelt(found))
    if found := _LEADING.match(text):
        name, count = text[found.end() :], found[1] or found[2]
    elif found := _TRAILING.search(text):
        name, count = text[: found.start()], found[1] or found[2]
    elif found := _ARTICLE.match(text):
        name, count = counted(text[found.end() :]) if found[0][0] not in "aA" else (text[found.end() :], "1")
    else:
        name, count = text, ""
    return Named(name.strip(), re.sub("–| to ", "-", count))


def in_title(text: str) -> Named:
    """As `counted`, but a title may start with a number that counts nothing, as `Two Headed Dog` does."""
    named = counted(text)
    is_counted = text.startswith(named.name) or singular(named.name) != named.name
    return named if is_counted else Named(text)


def singular(name: str) -> str:
    """Make a plural name singular. In `hounds of the fen`, the plural is the word before `of`."""
    head, of, rest = name.partition(" of ")
    if not head.lower().endswith(("ss", "us")):
        head = re.sub("(?i)(?<=[wn]i)ves$", "fe", head)
        head = re.sub("(?i)(?:(?<=l)|(?<=ar)|(?<=ie))ves$", "f", head)
        head = re.sub("(?i)(?<=[^aeiou])(?<!zomb)(?<![pn]ix)(?<!brown)ies$", "y", re.sub("(?<=.)men$", "man", head))
        head = re.sub("(?i)(?:(?<=[cs]h)|(?<=ss)|(?<=x)|(?<=ro))es$|(?<=\\w)s$", "", head)
    return head + of + rest


def titled(named: Named) -> str:
    """Make an entry's title from a name: singular, starting with a capital, and not all in capitals."""
    is_shouted = named.name.isupper() and named.name != "ESP"
    name = named.name.title().replace("'S", "'s").replace("’S", "’s") if is_shouted else named.name
    return markup._capital(name if named.number in ("", "1") else singular(name))


def is_name(text: str) -> bool:
    """Whether words are only a name with its number, and no part of a sentence."""
    words = counted(text).name.split()
    joined = re.sub(r"(?<=\w )(?:of the|of|the|and|at|in) (?=[A-Z])", "", " ".join(words)).split()
    return 0 < len(joined) <= _MOST_WORDS and not any(map(_SMALL.fullmatch, joined)) and any(map(str.isalpha, text))


def in_sentence(sentence: str) -> Named | None:
    """Guess which creatures a sentence is about, from its last phrase such as `three orcs` that is not a place."""
    for found in reversed(list(_STARTS_PHRASE.finditer(sentence))):
        if re.search(rf"\b(?:{_PLACE}|of) $", sentence[max(0, found.start() - 12) : found.start()], re.I):
            continue
        count = counted(f"{found[0]} name").number
        words: list[str] = []
        for word in re.split(r"[,;:.()]", sentence[found.end() :])[0].split()[:_MOST_WORDS]:
            plural = singular(word) != word
            if _SMALL.fullmatch(word) or (words and count == "1" and plural):
                break
            words.append(word)
            if plural:
                break
        if words:
            return Named(" ".join(words), count)
    return None
