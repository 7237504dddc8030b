"""Reads words that call another table: which one, how often, and with what chance. Import and the editor use this."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from tableside.content.tables import Gate, _behind
from tableside.exchange._rolling_again import COUNT, NUMBER, again_in, times_in
from tableside.exchange.drafts import _can_roll

T = TypeVar("T")
_NEAR = 120
_MOST_WORDS = 8
_ROLLS = rf"(?P<rolls>{NUMBER})(?: more)? rolls?"
ROLL = rf"(?<!not )(?<!n['’]t )(?<!never )\b(?:(?:re-?)?roll(?:ing)?(?: again)?(?: {COUNT})?|{_ROLLS}) on (?:the )?"
_MENTION = re.compile(rf"(?:{ROLL}|\b(?:see|go to) (?:the )?)(?=(?P<name>[^.,;:()\[\]]{{1,80}}+))", re.IGNORECASE)
_ROLL_BEFORE = re.compile(rf"{ROLL}$", re.IGNORECASE)
_COUNT_BEFORE = re.compile(
    rf"(?:(?:^|[.,;:] |\b(?:roll|rolling|again|and|then) ){COUNT}|\b{_ROLLS}) on (?:the )?$", re.IGNORECASE
)
_CHANCE = r"(?<![\w.,/–-])(?:(?P<percent>\d{1,3}) ?%|(?P<chances>\d{1,3})[ -]in[ -](?P<sides>[1-9]\d{0,2}))"
# "50% chance of X", "50% chance to roll on X", "50% chance of loot: roll on X" and "50%: roll on X".
_CHANCE_BEFORE = re.compile(
    rf"{_CHANCE}(?: chance(?: of [^.,;:()]{{1,40}}(?=(?::| \(| [-–—]) ?roll))?|(?=:? (?:to )?roll))"
    rf"(?:[,:]| \(| [-–—])? ?(?:(?:of|to|for|that you) )?(?:(?:an?|the) )?(?:{ROLL})?$",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"(?: table)?(?:,? \(?{COUNT}\)?)?(?:,? \(?{_CHANCE}(?: chance|(?=\))))?(?=$|[.,;:!)]| and\b)", re.IGNORECASE
)
_AGAIN = re.compile(r"\b(?:re-?)?roll", re.IGNORECASE)


def mentions(text: str, find: Callable[[str], T | None]) -> Iterator[tuple[int, int, T]]:
    """Yield (start, end, result of `find`) for each table that is named by plain words such as `roll on Gems`."""
    done = 0
    for found in _MENTION.finditer(text):
        said, start = found["name"].rstrip().split(" "), found.start("name")
        names = (" ".join(said[:count]) for count in range(min(len(said), _MOST_WORDS), 0, -1))
        for name in filter(None, names if start >= done else ()):
            if target := find(name) or find(f"{name} table"):
                done = start + len(name)
                yield start, done, target
                break


def says_to_roll(before: str) -> bool:
    """Whether the words before a name make it a call, even if no table has that name yet."""
    return bool(_ROLL_BEFORE.search(before[-_NEAR:]))


def times_of(between: Sequence[str]) -> Iterator[str]:
    """Yield a follow-up's `times` for each link in a cell, given the words before, between and after the links."""
    for at, before in enumerate(each[-_NEAR:] for each in between[:-1]):
        # A chance that runs on into the next link is that link's.
        after = _AFTER.match(between[at + 1] + "[" * (at + 2 < len(between)))
        if ahead := _COUNT_BEFORE.search(before):
            count = ahead["count"] or ahead["rolls"]
        else:
            count = after["count"] if after and says_to_roll(before) else None
        yield _with_chance(count, _CHANCE_BEFORE.search(before) or after)


def times_again(text: str) -> str:
    """Return a follow-up's `times` if a cell asks for more rolls on its own table, or else an empty string."""
    if not (again := again_in(text)):
        return ""
    roll = _AGAIN.search(text)
    return _with_chance(again.times, _CHANCE_BEFORE.search(text[: roll.start() if roll else 0][-_NEAR:]))


def _with_chance(count: str | None, chance: re.Match[str] | None) -> str:
    times = times_in(count) if _can_roll(times_in(count)) else "1"
    if not chance or not (chance["percent"] or chance["chances"]):
        return times
    gate = Gate(int(chance["percent"] or chance["chances"]), int(chance["sides"] or 100))
    return _behind(gate, times) if gate.chances < gate.sides else times
