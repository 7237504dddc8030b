"""What the text generators have in common: named lists of weighted items, which call each other and roll dice."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm

from tableside.dice.limits import MAX_SIDES
from tableside.exchange.drafts import Draft, DraftRow, Link, Part, Quantity, Report, quoted, words
from tableside.exchange.limits import MAX_BYTES, MAX_CELL_LENGTH, MAX_NESTING, MAX_TABLES, _roughly_at_most, at_most

Weight = Fraction | int
NUMBER = r"\d{1,9}(?:\.\d{1,18}|/[1-9]\d{0,8})?|\.\d{1,18}"
NO_REPEATS = "draws without repeats, which is not supported. Here a row can come up again."
JOINED = "joins its results in a way that is not supported. Here semicolons part them."
REWORDED = "changes the wording of a result, which is not supported. The result is given as it stands."
ARTICLE = "chooses “a” or “an”, or makes a plural, which is not supported. It reads “a(n)” or “(s)”."
REMEMBERED = "keeps its result in a variable, which is not supported. It is still rolled."
_SIGN = re.compile(r"\\.|[\[\]{}]")
_CLOSING = {"[": "]", "{": "}"}
_MOST_VARIANTS = 16


@dataclass
class Tally:
    """Warns once of each kind of thing, at its first place, with how often it occurs."""

    first: dict[str, tuple[str, str]] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, place: str, text: str, cause: str) -> None:
        """`cause` is the rest of a sentence that starts with the quoted text."""
        self.first.setdefault(cause, (place, text))
        self.counts[cause] += 1

    def warn(self, report: Report) -> None:
        for cause, (place, text) in self.first.items():
            more = f" The file has {self.counts[cause]:,} like it." if self.counts[cause] > 1 else ""
            report.warn(place, f"{quoted(words(text[:100]).plain)} {cause}{more}")


def weigh(draft: Draft, weights: Sequence[Weight], report: Report) -> None:
    """As `Draft.weigh`, for weights that may be fractions, or nothing, or too large for one die."""
    never = [row for row, weight in zip(draft.rows, weights, strict=True) if not weight]
    if never:
        draft.notes += [cell for row in never for cell in row.cells]
        more = f", as were {len(never) - 1:,} more" if len(never) > 1 else ""
        report.warn(never[0].place, f"this row has a weight of 0, and was kept as a note{more}.")
        draft.rows = [row for row, weight in zip(draft.rows, weights, strict=True) if weight]
        weights = list(filter(None, weights))
    scale = 1
    for weight in weights:
        scale = min(lcm(scale, weight.denominator), 10**30)
    faces = [int(weight * scale) for weight in weights]
    if (total := sum(faces)) > MAX_SIDES:
        faces = [max(1, each * (MAX_SIDES - len(faces)) // total) for each in faces]
        report.warn(draft.place, f"the weights were rounded, since the largest die has {MAX_SIDES:,} sides.")
    draft.weigh(faces)


def quantity(dice: str) -> Quantity | None:
    """The dice, if a row can roll them."""
    found = Quantity(re.sub(r"(?<!\d)d", "1d", dice.lower().replace(" ", "")))
    return found if found._fits_a_row else None


def groups(text: str, opening: str = "[{") -> Iterator[tuple[str, str]]:
    """Cut a text at its outermost brackets. Each piece comes with its opening bracket, or "" if it has none."""
    start = depth = 0
    for found in _SIGN.finditer(text):
        if not depth and found[0] in opening:
            yield "", text[start : found.start()]
            start, depth = found.start(), 1
        elif depth:
            depth += (found[0] == text[start]) - (found[0] == _CLOSING[text[start]])
            if not depth:
                yield text[start], text[start : found.end()]
                start = found.end()
    yield "", text[start:]


def split(text: str, mark: str = r"\|") -> list[str]:
    """Split a text at a pattern, except within brackets or after a backslash."""
    found: list[list[str]] = [[]]
    for bracket, piece in groups(text):
        first, *others = [piece] if bracket else re.split(rf"(?<!\\){mark}", piece)
        found[-1].append(first)
        found += ([other] for other in others)
    return ["".join(pieces) for pieces in found]


@dataclass(frozen=True, slots=True)
class Item:
    place: str
    text: str
    weight: Weight = 1


@dataclass
class Listing:
    """One named list of a generator, with its items and the draft that they will fill.

    Unless it is `weighted`, the draft has its own rolls or is not rolled, and already has a row for each item.
    """

    name: str
    draft: Draft
    items: list[Item] = field(default_factory=list)
    weighted: bool = True
    spaces: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Choice:
    """Options that are written within an item, each with its weight."""

    source: str
    options: tuple[tuple[Weight, tuple[Part, ...]], ...]


Piece = Part | Choice


class Generator:
    """Collects one file's lists and makes drafts of them.

    `syntax` parses an item's text, and calls the methods here for the calls and choices that it finds.
    """

    def __init__(self, report: Report, syntax: Callable[[str, Generator], Iterable[Piece]], *, cased: bool = True):
        self.report, self.tally, self.place = report, Tally(), "line 1"
        self.lists: list[Listing] = []
        self._syntax, self._cased = syntax, cased
        self._depth = self._written = 0
        self._named: dict[str, Listing] = {}
        self._choices: dict[Choice, Draft] = {}

    def open(self, name: str, place: str) -> Listing:
        self.report.count_table()
        if self.find(name):
            self.tally.add(place, name, "names an earlier list too. Both were kept, and calls go to the later.")
        # Links find titles whatever their case, so each list also has a name that no other shares.
        listing = Listing(name, Draft(place, words(name).plain, names=[f"{name} <{len(self.lists)}>"]))
        self.lists.append(listing)
        self._named[name if self._cased else name.casefold()] = listing
        return listing

    def add(self, listing: Listing, item: Item) -> None:
        self.report.count_row()
        _roughly_at_most(len(item.text), MAX_CELL_LENGTH, "characters in one cell")
        listing.items.append(item)

    def find(self, name: str) -> Listing | None:
        return self._named.get(name if self._cased else name.casefold())

    def warn(self, text: str, cause: str) -> None:
        self.tally.add(self.place, text, cause)

    def unsupported(self, text: str, kind: str) -> str:
        """Name a construct in a warning, and return it to stand as text."""
        self.warn(text, f"is {kind}, which is not supported. It was kept as text.")
        return text

    def call(self, name: str, label: str = "", times: str = "1") -> list[Part]:
        """Return the parts for a roll on the list `name`. A `label` shows what the call says besides the name."""
        listing = self.find(name)
        targets = (*listing.draft.names, name) if listing else (name,)
        link = Link(targets, label if label and listing else name, to_table=True, in_place=True, times=times)
        return [listing.spaces[0], link, listing.spaces[1]] if listing else [link]

    def choice(self, source: str, options: Iterable[tuple[Weight, str]]) -> Piece:
        self._depth += 1
        at_most(self._depth, MAX_NESTING, "levels of nesting")
        read = [(weight, self._variants(text)) for weight, text in options if weight]
        self._depth -= 1
        found = tuple((weight * share, parts) for weight, variants in read for share, parts in variants)
        return Choice(source, found) if found else self.unsupported(source, "a choice with no options")

    def drafts(self, *entry_names: str) -> list[Draft]:
        """Read every item and return the drafts. The first of `entry_names` that exists leads, as the start list."""
        for listing in self.lists:
            self._look_at_ends(listing)
        for listing in self.lists:
            self._fill(listing)
        self.tally.warn(self.report)
        entry = next(filter(None, map(self.find, entry_names)), None)
        ordered = sorted(self.lists, key=lambda listing: listing is not entry)
        return [*(listing.draft for listing in ordered), *self._choices.values()]

    def _look_at_ends(self, listing: Listing) -> None:
        """Record whether any item of a list starts or ends with a space.

        A row cannot keep such a space, so it is put beside each call to the list.
        """
        filled = [item for item in listing.items if item.text.strip()]
        ends = [(item.text[0] == " ", item.text[-1] == " ") for item in filled]
        listing.spaces = (" " * any(end[0] for end in ends), " " * any(end[1] for end in ends))
        if len(set(ends)) > 1:
            item = next(item for item, end in zip(filled, ends, strict=True) if any(end))
            self.tally.add(item.place, item.text, "has a space at one end, which its whole list now has.")

    def _fill(self, listing: Listing) -> None:
        weights: list[Weight] = []
        for at, item in enumerate(listing.items):
            self.place = item.place
            if not listing.weighted:
                listing.draft.rows[at].cells.append(words(*self._variants(item.text, most=1)[0][1]))
                continue
            for number, (share, parts) in enumerate(self._variants(item.text)):
                if number:
                    self.report.count_row()
                listing.draft.rows.append(DraftRow(item.place, [words(*parts)]))
                weights.append(item.weight * share)
        if listing.weighted:
            weigh(listing.draft, weights, self.report)

    def _variants(self, text: str, most: int = _MOST_VARIANTS) -> list[tuple[Weight, tuple[Part, ...]]]:
        """Return the rows that an item's text makes, each with its share of the item's weight.

        A choice is a call to a table of its own. But a row cannot be blank or end in a space, so for a choice such
        as `{very |}tall` the text is written out once with each option.
        """
        variants: list[tuple[Weight, list[Part]]] = [(1, [])]
        for piece in self._syntax(text, self):
            if isinstance(piece, Choice) and len(piece.options) == 1:
                for _, parts in variants:
                    parts += piece.options[0][1]
                continue
            if isinstance(piece, Choice) and _is_ragged(piece):
                if len(variants) * len(piece.options) <= most:
                    total = sum(weight for weight, _ in piece.options)
                    variants = [
                        (share * Fraction(weight, total), [*parts, *option])
                        for share, parts in variants
                        for weight, option in piece.options
                    ]
                    continue
                piece = self.unsupported(piece.source, "a choice with a blank option or a space at an option's end")
            part = self._table_for(piece) if isinstance(piece, Choice) else piece
            for _, parts in variants if part else ():
                parts.append(part)
        self._written += len(text) * len(variants)
        _roughly_at_most(self._written, MAX_BYTES, "characters once the choices are written out")
        return [(share, tuple(parts)) for share, parts in variants]

    def _table_for(self, choice: Choice) -> Part:
        if choice not in self._choices:
            if len(self.lists) + len(self._choices) >= MAX_TABLES:
                return self.unsupported(choice.source, f"a choice past the limit of {MAX_TABLES:,} tables")
            rows = [DraftRow(self.place, [words(*parts)]) for _, parts in choice.options]
            for _ in rows:
                self.report.count_row()
            title = " / ".join(row.cells[0].plain for row in rows)
            title = title if len(title) <= 60 else f"{title[:59].rstrip()}…"
            self._choices[choice] = Draft(self.place, title, rows=rows, names=[f"{title} <{len(self._choices)}>"])
            weigh(self._choices[choice], [weight for weight, _ in choice.options], self.report)
        draft = self._choices[choice]
        return Link(tuple(draft.names), draft.title, to_table=True, in_place=True)


def _is_ragged(choice: Choice) -> bool:
    ends = ((parts[0], parts[-1]) if parts else (" ", " ") for _, parts in choice.options)
    return any(str(first)[0].isspace() or str(last)[-1].isspace() for first, last in ends)
