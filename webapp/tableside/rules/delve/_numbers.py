"""Numbers as adventures write them, turned into digits and dice."""

from __future__ import annotations

import re

DICE = r"(?:\d{0,4}d\d{1,4}|\(\d{0,4}d\d{1,4}[-+]\d{1,4}\))(?: ?[-+x×*] ?\d{1,9}){0,3}"


def tidied(text: str) -> str:
    """Normalise the numbers in a text: `1,200` to `1200`, `2 to 8` to `2-8`, and `1d4+1 × 100` to `(1d4+1) × 100`.

    The last is how the old books mean it.
    """
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"(?<![\w+])(\d{1,4}) (?:to|or|-) (?=\d{1,4}\b)", r"\1-", text)
    return re.sub(r"(?i)\b(\d{0,4}d\d{1,4}) ?([-+]) ?(\d{1,4})(?= ?[x×*] ?\d)", r"(\1\2\3)", text)
