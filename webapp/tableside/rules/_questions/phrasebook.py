"""What each calculator can be asked, as plain data, so that a question imports only the calculator that answers it."""

from __future__ import annotations

import pickle
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from tableside.content import _compiled
from tableside.rules._questions.tokens import Phrase

COMPILED = "compiled/phrasebook.pickle"
# A field that starts at one of these says that nothing of its kind applies, so a question need not mention it.
NOTHING = (None, "", 0, "no", "none", "nobody", "neither")


class Form(NamedTuple):
    """One question that the calculator with the id `entry` answers. `topics.toml` explains the keys that it shares.

    `options` gives the field and value that a phrase chooses. `cues` gives the fields that a number beside a phrase
    may fill, and `leads` those that only a number after it may fill, as the 5 of `fighter 5` does.
    """

    entry: str
    asks: tuple[Phrase, ...]
    words: Collection[str]
    options: Mapping[Phrase, tuple[tuple[str, str], ...]]
    cues: Mapping[Phrase, tuple[str, ...]]
    leads: Mapping[Phrase, tuple[str, ...]]
    numbers: Collection[str]
    signed: Collection[str]
    needs: tuple[str, ...]
    fixed: Mapping[str, str]
    monster: Mapping[str, str]
    role: str
    counts: str
    against: str
    switched: Mapping[str, str]
    unless: str
    fact: str
    roll: str


class Phrasebook(NamedTuple):
    """All that is needed to read a question.

    `forms` are in order of precedence. `monsters` gives the figures of each monster, and suit of armour, by name.

    `names` are those of all options and monsters. The words of a name are never read apart, so "short sword" is no
    sword. `spellings` gives the term of each word that a mistyped one may stand for.
    """

    forms: tuple[Form, ...]
    monsters: Mapping[Phrase, Mapping[str, str]]
    names: Collection[Phrase]
    fillers: Collection[str]
    spellings: Mapping[str, str]

    def dumps(self) -> bytes:
        """The compiled form that the site ships. It is a build product, never a file from a user.

        It holds no sets, whose order would differ from one build to the next.
        """
        return pickle.dumps(self, 5)


@cache
def phrasebook() -> Phrasebook:
    """Return the phrasebook: the site's compiled copy in the browser, and elsewhere one made from the calculators."""
    if compiled := _compiled.read(COMPILED):
        book: Phrasebook = pickle.loads(compiled)
        return book
    from tableside.rules._questions.compiling import compile_phrasebook

    return compile_phrasebook()
