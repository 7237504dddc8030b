"""A question as words and numbers."""

from __future__ import annotations

import re
from typing import NamedTuple

from tableside.content.search.words import SHORT_FORMS, SLIGHT, spelling, term

Phrase = tuple[str, ...]

_TOKEN = re.compile(
    r"""(?P<strength>18\ ?[/(]\ ?(?P<percentile>\d{2,3})\b%?\)?)
    | (?P<whole>thac0|\d*d(?:\d+|%)|2h\b)
    | (?P<number>(?:(?:(?<![\w-])|(?<=\bac))[+-]|\+)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.?\d+|[½¼¾])(?:[+/-]\d+)?\**)
      (?P<suffix>(?:st|nd|rd|th|k)\b|['’"”])?
    | (?P<initial>\b[cflmt](?=\d))
    | (?P<word>[^\W\d_]+(?:['’][^\W\d_]+)?)
    | (?P<sign>[×*/=<>^])""",
    re.VERBOSE,
)
_INITIALS = {"c": "cleric", "f": "fighter", "l": "level", "m": "mu", "t": "thief"}
_UNITS = {"'": "feet", "’": "feet", '"': "inches", "”": "inches"}
_JOINED = {**SHORT_FORMS, ("m", "u"): "mu"}
# A slash parts the words of "fighter/thief". The other signs are sums, which no calculator takes.
_SILENT = "/="


class Token(NamedTuple):
    """A word or a number of a question.

    `term` is a word's search term, or a number's digits. `field` is the key of the only field that can take it.
    """

    text: str
    term: str
    number: bool = False
    ordinal: bool = False
    field: str = ""

    @property
    def slight(self) -> bool:
        return spelling(self.text) in SLIGHT

    @property
    def signed(self) -> bool:
        return self.number and self.term[0] in "+-"

    @property
    def plural(self) -> bool:
        return not self.number and self.text.endswith(("s", "men")) and not self.text.endswith(("ss", "us", "'s"))


def tokens(text: str) -> list[Token]:
    """The text's words and numbers in order, with short forms such as `f5`, `ac2` and `18/76` taken apart."""
    found: list[Token] = []
    for match in _TOKEN.finditer(text.casefold().replace("−", "-").replace("–", "-")):
        for token in _read(match):
            if found and (joined := _JOINED.get((found[-1].term, token.term))):
                found[-1] = Token(f"{found[-1].text} {token.text}", term(joined))
            else:
                found.append(token)
    return found


def phrase(text: str) -> Phrase:
    """The terms by which a name is recognised."""
    return tuple(token.term for token in tokens(text) if not token.slight)


def _read(match: re.Match[str]) -> list[Token]:
    text = match[0]
    if match["strength"]:
        percentile = Token(text, match["percentile"], number=True, field="percentile")
        return [Token(text, "18", number=True, field="strength"), percentile]
    if digits := match["number"]:
        suffix, digits = match["suffix"] or "", digits.replace(",", "")
        if suffix in _UNITS:
            return [Token(text, digits, number=True), Token(text, term(_UNITS[suffix]))]
        if suffix == "k":
            return [Token(text, f"{digits}000", number=True) if digits.isdecimal() else Token(text, text)]
        return [Token(text, digits, number=True, ordinal=bool(suffix))]
    if match["initial"]:
        return [Token(text, term(_INITIALS[text]))]
    if not match["word"]:
        return [] if text in _SILENT else [Token(text, text)]
    word = term(spelling(text))
    return [Token(text, word, number=word.isdecimal(), ordinal=text.endswith(("st", "rd", "th")))]
