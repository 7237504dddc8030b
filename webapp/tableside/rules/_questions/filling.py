"""Filling in one form from a question. A word or a number fills one field, and what is in doubt fills none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from tableside.rules._questions.phrasebook import Form, Phrasebook
from tableside.rules._questions.tokens import Phrase, Token

_LONGEST_NAME = 5
# With more, trying each way to place them would be slow. They are all left unused.
_MOST_NUMBERS = 6
_ARTICLES = ("a", "an", "the")
_AIMED_AT = ("against", "at", "on", "hit", "attack", "strik", "shoot")


@dataclass(frozen=True)
class Filled:
    """A form with the `values`, by key, that a question gave it.

    `unused` holds the words and numbers that the form had no use for. `used` counts the others, and `given` counts
    those that filled a field. `foreign` is true if an unused one is neither a number nor the name of a monster or of
    any calculator's option. `numbers` are the keys whose values were typed as figures.
    """

    form: Form
    values: dict[str, str]
    unused: tuple[str, ...]
    used: int
    given: int
    foreign: bool
    numbers: frozenset[str]

    @property
    def missing(self) -> tuple[str, ...]:
        """The keys that an answer needs and the question does not give."""
        return tuple(key for key in self.form.needs if key not in self.values)


class _Piece(NamedTuple):
    """A name, a word or a number of the question. `before` is the term before it, other than an article."""

    name: Phrase
    tokens: Sequence[Token]
    before: str

    @property
    def is_number(self) -> bool:
        return len(self.tokens) == 1 and self.tokens[0].number


class _Place(NamedTuple):
    """A field that a number may fill, and the index of the piece that says so."""

    key: str
    cue: int | None = None


def fill(form: Form, question: Sequence[Token], book: Phrasebook) -> Filled:
    """What the question puts into the form."""
    pieces = list(_pieces(question, form, book))
    chosen = {at: values for at in range(len(pieces)) if (values := _chosen(at, pieces, form, book))}
    claims = Counter(key for key, _ in {pair for values in chosen.values() for pair in values.items()})
    chosen = {at: values for at, values in chosen.items() if all(claims[key] == 1 for key in values)}
    values = {key: value for each in chosen.values() for key, value in each.items()}
    numbers = [at for at, piece in enumerate(pieces) if piece.is_number and at not in chosen]
    placed = _placed(numbers, pieces, form, book, values)
    values |= {key: pieces[at].name[0].removeprefix("+") for at, key in placed.items()}

    def idle(piece: _Piece) -> bool:
        """Whether the piece only says what is asked, or names a field that was filled."""
        if piece.is_number or piece.name in form.options:
            return False
        named = (*form.cues.get(piece.name, ()), *form.leads.get(piece.name, ()))
        return any(key in values for key in named) or all(w in form.words or w in book.fillers for w in piece.name)

    unused = [piece for at, piece in enumerate(pieces) if at not in chosen and at not in placed and not idle(piece)]
    typed = (" ".join(dict.fromkeys(token.text for token in piece.tokens)) for piece in unused)
    foreign = not all(piece.is_number or piece.name in book.names for piece in unused)
    used, given = len(pieces) - len(unused), len(chosen) + len(placed)
    return Filled(form, values, tuple(dict.fromkeys(typed)), used, given, foreign, frozenset(placed.values()))


def _pieces(question: Sequence[Token], form: Form, book: Phrasebook) -> Iterator[_Piece]:
    """Split the question into names, words and numbers, taking the longest known name at each point."""
    places = [at for at, token in enumerate(question) if not token.slight]
    while places:
        for length in range(min(_LONGEST_NAME, len(places)), 0, -1):
            tokens = [question[at] for at in places[:length]]
            name = tuple(token.term for token in tokens)
            # Where armour is a field, "plate and shield" is two names and not one armour class.
            whole = name in book.names and not ("armour" in book.monsters.get(name, ()) and not form.monster)
            if length == 1 or whole or any(name in names for names in (form.options, form.cues, form.leads)):
                break
        earlier = (token.term for token in reversed(question[: places[0]]) if token.text not in _ARTICLES)
        yield _Piece(name, tokens, next(earlier, ""))
        del places[:length]


def _chosen(at: int, pieces: list[_Piece], form: Form, book: Phrasebook) -> dict[str, str]:
    """The values that a piece gives by itself: an option, or a monster's figures."""
    piece = pieces[at]
    if piece.name in form.options:
        return dict(form.options[piece.name]) if len(form.options[piece.name]) == 1 else {}
    figures = book.monsters.get(piece.name, {})
    if not all(figure in figures for figure in form.monster.values()):
        return {}
    # In "fighter hit by ogre" the ogre is not the target, and in "hit the ogre" it is not the attacker.
    if form.role and (piece.before in _AIMED_AT) != (form.role == "target"):
        return {}
    return {key: figures[figure] for key, figure in form.monster.items()}


def _placed(
    numbers: list[int], pieces: list[_Piece], form: Form, book: Phrasebook, taken: dict[str, str]
) -> dict[int, str]:
    """Assign the numbers to fields, and return each field's key by the index of its number.

    The best assignment has the most numbers explained by a word beside them, then the most placed, then the fewest
    needed fields left empty.
    """
    if len(numbers) > _MOST_NUMBERS:
        return {}
    ways: dict[tuple[int, int, int], list[dict[int, str]]] = {}
    offers = [[p for p in _places(at, pieces, form, book) if p.key not in taken] for at in numbers]
    for way in product(*([*places, None] for places in offers)):
        places = {at: place for at, place in zip(numbers, way, strict=True) if place}
        keys = {place.key for place in places.values()}
        cues = [place.cue for place in places.values() if place.cue is not None]
        if len(keys) == len(places) and len(set(cues)) == len(cues):
            merit = (len(cues), len(places), len(keys.intersection(form.needs)))
            ways.setdefault(merit, []).append({at: place.key for at, place in places.items()})
    first, *equals = ways[max(ways)]
    placed = {at: key for at, key in first.items() if all(way.get(at) == key for way in equals)}
    # A number with no word to explain it has a place only if it is the last one, and one field is left to fill.
    left = [at for at in numbers if at not in placed]
    open_keys = [key for key in form.needs if key in form.numbers and key not in taken and key not in placed.values()]
    if len(left) == len(open_keys) == 1 and _is_bare(left[0], pieces, form, book):
        placed[left[0]] = open_keys[0]
    return placed


def _places(at: int, pieces: list[_Piece], form: Form, book: Phrasebook) -> Iterator[_Place]:
    token = pieces[at].tokens[0]
    if token.field:
        yield from [_Place(token.field, at)] if token.field in form.numbers else ()
        return
    if form.against and pieces[at].before in ("against", "from"):
        yield _Place(form.against, at)
        return
    for beside in (at - 1, at + 1):
        name = pieces[beside].name if 0 <= beside < len(pieces) else ()
        keys = list(form.cues.get(name, ()))
        if beside < at or token.ordinal:
            keys += (key for key in form.leads.get(name, ()) if not token.signed or key in form.signed)
        if beside > at and form.counts and not token.ordinal and (name in book.monsters or name in form.options):
            keys.append(form.counts)
        yield from (_Place(key, beside) for key in keys if _fits(token, key, form))
    if token.signed and len(form.signed) == 1:
        yield from map(_Place, form.signed)


def _fits(token: Token, key: str, form: Form) -> bool:
    """Whether a number's sign suits the field: a modifier must have a sign, and no other field takes a plus."""
    return token.signed if key in form.signed else not token.term.startswith("+")


def _is_bare(at: int, pieces: list[_Piece], form: Form, book: Phrasebook) -> bool:
    """Whether a number stands alone, with nothing beside it to say what it is.

    False for a bonus, a count such as "3 ghouls", someone else's level ("fighter 5") or a field's second figure.
    """
    token, following = pieces[at].tokens[0], pieces[at + 1 : at + 2]
    counts = any(each.tokens[-1].plural or each.name in book.monsters for each in following)
    before = pieces[at - 1].name if at else ()
    led = before in book.names and dict(form.options.get(before, ())).keys() <= {"class"}
    return not (token.signed or token.field or led or before in form.cues) and (token.ordinal or not counts)
