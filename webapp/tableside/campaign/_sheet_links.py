"""Characters that travel inside a link: `s`, and then a `Parcel`, packed as `exchange.share_links` packs entries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from tableside.campaign import _sheet_versions
from tableside.campaign.codec import from_data, to_data
from tableside.campaign.fight import current_fight
from tableside.campaign.party import _checked, current_party
from tableside.campaign.store import Store
from tableside.content import markup
from tableside.content.entries import Entry
from tableside.content.library import MY, Library, _books
from tableside.content.writing import write_entry
from tableside.errors import TablesideError
from tableside.exchange import share_links
from tableside.exchange.exporting import with_called
from tableside.exchange.limits import ExchangeError
from tableside.rules.fight import _carried
from tableside.rules.fight.conditions import Condition
from tableside.rules.fight.party import conditions_of, with_party
from tableside.rules.fight.state import Fight
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.party import _items, books
from tableside.rules.party._changes import veiled
from tableside.rules.party.character import MAX_NOTES, Character, Party
from tableside.rules.party.checks import checks_of

VERSION = 1
PREFIX = "s"
MOST_VALUES = 100_000
LONGEST_LIST = 500
# In the whole link, since each weapon's rolls are worked out to be shown.
MOST_WEAPONS = 1_000
_LARGEST_NUMBER = 10**10


@dataclass(frozen=True)
class Carried:
    """One character in a link. `held` are all their conditions, timed as if the game's clock stood at 0."""

    sheet: Character
    clock: Mapping[str, int] = field(default_factory=dict)
    held: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Parcel:
    """What a link holds: sheets, with the choices of rules and the sender's own entries that they use.

    With `book`, the link opens at the character's spells.
    """

    carried: tuple[Carried, ...]
    choices: Mapping[str, str] = field(default_factory=dict)
    book: bool = False
    entries: tuple[Entry, ...] = ()

    @property
    def title(self) -> str:
        name = self.carried[0].sheet.name
        return "The party" if len(self.carried) > 1 else f"{name}’s spells" if self.book else name

    @property
    def rules(self) -> RulesInForce:
        return RulesInForce(self.choices)

    @cached_property
    def library(self) -> Library:
        """The packs with the link's entries. It has none of the reader's own entries, whose ids may be the same."""
        return _books().extended(self.entries)

    @cached_property
    def fight(self) -> Fight:
        """A fight with just these characters and their conditions, since a sheet reads conditions from a fight."""
        held = {each.sheet.id: each.held for each in self.carried}
        return with_party(Fight(away=held), Party(tuple(each.sheet for each in self.carried)))


def parcel_of(
    store: Store, who: str, rules: RulesInForce, entries: Library, *, book: bool = False, notes: bool = False
) -> Parcel:
    """Make a parcel of the character `who`, or of the whole party if that is empty, without the referee's secrets."""
    party, fight = current_party(store), current_fight(store)
    chosen = {each.id: each for each in ([party.character(who)] if who else party)}
    if not chosen:
        raise ExchangeError("Nobody is in the party yet. Add someone first.")
    carried = tuple(
        Carried(
            replace(veiled(each), notes=each.notes * notes, employer=each.employer * (each.employer in chosen)),
            held=tuple(
                replace(held, since=0, until=None if held.until is None else held.until - fight.clock, source="")
                for held in conditions_of(fight, each.id)
            ),
        )
        for each in chosen.values()
    )
    used = (entries.get(entry) for each in carried for entry in ids_used(each.sheet, entries))
    own = {one.id: one for each in used if each and each._is_own for one in with_called(each, entries, pack=MY.id)}
    choices = {key: rules.choice(key) for key in _books().switches if rules.choice(key) != DEFAULT_RULES.choice(key)}
    return Parcel(carried, choices, book, tuple(own.values()))


def ids_used(who: Character, entries: Library) -> Iterator[str]:
    """Yield the ids of the entries for a character's spells and items, some more than once."""
    book = who.spellbook
    yield from (*book.known, *book.to_copy, *book.failed, *book.scrolls, *(each.spell for each in book.memorised))
    yield from (spell for each in books.books_of(who, entries) for spell in each.spells)
    for item in _items.all_of(who):
        yield from (each.id for each in (_carried.entry_of(item, entries), *_carried.spells_on(item, entries)) if each)


def send(store: Store, parcel: Parcel) -> str:
    """Return the part of a link that follows `#`, and remember its sheets, so as to know them when they come back."""
    versions = (_sheet_versions.send(store, each.sheet.id, each.sheet) for each in parcel.carried)
    carried = tuple(replace(each, clock=sent.clock) for each, sent in zip(parcel.carried, versions, strict=True))
    body = to_data(replace(parcel, carried=carried, entries=()))
    bodies = {entry.slug: write_entry(entry) for entry in parcel.entries}
    data = share_links._packed(VERSION, body | ({"entries": bodies} if bodies else {}))
    if not data or _too_much(body) or share_links._too_much(bodies) or _weapons(parcel) > MOST_WEAPONS:
        raise ExchangeError(f"{parcel.title} is too large to travel in a link. Use the text, or a backup.")
    return PREFIX + data


def found_in(text: str) -> str:
    """The part after `#` of a sheet's link or frame, in a pasted message."""
    found = re.search(rf"(?:^\s*|#)({PREFIX}\d+\.[\w-]+)", text, re.ASCII)
    if not found:
        raise ExchangeError("That is no link to a sheet. Tap Share on the sheet, then Copy link, and paste all of it.")
    return found[1]


@lru_cache(maxsize=1)
def unpack(data: str) -> Parcel:
    """Read the parcel in the part of a link after `#`.

    Raises `ExchangeError` for anything that `send` would not write.
    """
    if not data.startswith(PREFIX):
        raise ExchangeError("This link holds no sheet. Ask for it again, and copy all of it.")
    body = share_links._unpacked(data.removeprefix(PREFIX), VERSION)
    bodies = body.pop("entries", {})
    if _too_much(body):
        raise ExchangeError("This link holds more characters, spells, items or text than the limit.")
    if not isinstance(bodies, dict):
        raise ExchangeError(share_links._DAMAGED)
    entries = tuple(share_links._entries(bodies))
    try:
        parcel: Parcel = replace(from_data(Parcel, body), entries=entries)
        _check(parcel)
    except (ValueError, TypeError, LookupError, TablesideError) as error:
        raise ExchangeError(f"This link’s sheet cannot be read: {str(error).rstrip('.')}. Ask for it again.") from None
    return parcel


def _check(parcel: Parcel) -> None:
    if not parcel.carried or not all(each.clock and min(each.clock.values()) > 0 for each in parcel.carried):
        raise ValueError("it does not say whose it is")
    for switch, choice in parcel.choices.items():
        if switch not in _books().switches or parcel.rules.choice(switch) != choice:
            raise ValueError(f"it plays by a rule that this site lacks, {switch[:40]!r}")
    if _weapons(parcel) > MOST_WEAPONS:
        raise ValueError(f"it has more than {MOST_WEAPONS:,} weapons")
    _checked(Party(tuple(each.sheet for each in parcel.carried)))
    for each in parcel.carried:
        who = each.sheet
        names = [markup.fold(item.name) for item in who.gear.items]
        if not re.fullmatch(r"\w{1,20}", who.id) or len(set(names)) < len(names) or veiled(who).gear != who.gear:
            raise ValueError(f"{who.name} is not as Tableside writes a character")
        # The copies of effects on items and conditions are text, which only the rules can try.
        checks_of(who, parcel.rules, each.held)


def _weapons(parcel: Parcel) -> int:
    return sum(len(each.sheet.gear.weapons) for each in parcel.carried)


def _too_much(body: object) -> bool:
    waiting = [body]
    for each in waiting:
        if isinstance(each, dict | list):
            if len(each) > LONGEST_LIST or len(waiting) > MOST_VALUES:
                return True
            waiting += (*each, *each.values()) if isinstance(each, dict) else each
        elif (isinstance(each, str) and len(each) > MAX_NOTES) or (
            isinstance(each, int) and abs(each) > _LARGEST_NUMBER
        ):
            return True
    return False
