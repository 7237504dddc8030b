"""Numbers as adventures write them, turned into digits and dice."""

from __future__ import annotations

import re

from tableside.rules.fight.typed import _NUMBER_WORDS

_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate((*_NUMBER_WORDS, *_TEENS), 1)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_WORD = "|".join((*_VALUES, *_TIMES))
SPELT = re.compile(
    rf"\b(?:half a dozen|a (?:pair|couple) of|(?:a (?=dozen|hun|thou))?(?:{_WORD})(?:[ -](?:{_WORD})){{0,4}})\b",
    re.I | re.A,
)
DICE = r"(?:\d{0,4}d\d{1,4}|\(\d{0,4}d\d{1,4}[-+]\d{1,4}\))(?: ?[-+x×*] ?\d{1,9}){0,3}"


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


def tidied(text: str) -> str:
    """With `1,200` as 1200, `2 to 8` as 2-8, and `1d4+1 × 100` as the old books mean it, with the sum first."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"(?<![\w+])(\d{1,4}) (?:to|or|-) (?=\d{1,4}\b)", r"\1-", text)
    return re.sub(r"(?i)\b(\d{0,4}d\d{1,4}) ?([-+]) ?(\d{1,4})(?= ?[x×*] ?\d)", r"(\1\2\3)", text)
