"""Where the campaigns use one of the user's entries, in words."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from tableside.campaign.campaigns import _campaign_of, campaigns
from tableside.campaign.party import PARTY
from tableside.campaign.records import UnreadableError
from tableside.campaign.settings import _VERSIONS
from tableside.campaign.store import Store, record_name
from tableside.content.library import _books
from tableside.rules.party.character import Character
from tableside.rules.words import counted, listed

_MOST_NAMED = 4
_PLACES = {
    "screen": "pinned to the Screen",
    "fight": "in the fight",
    "delve-pile": "in the party’s pile",
    **dict.fromkeys(("delve", "delve-plans", "delve-room"), "in the delve"),
}


def uses(store: Store, entry_id: str) -> list[str]:
    """List where the campaigns use an entry, as phrases that follow "It is", such as "in the fight".

    If there are several campaigns, each phrase names its campaign.
    """
    names, found = campaigns(store), dict[str, None]()
    for key, text in store.texts.items():
        record = record_name(key)
        if (record in (PARTY.name, _VERSIONS.name) or record in _PLACES) and f'"{entry_id}"' in text:
            where = f" ({names[_campaign_of(key)]})" if len(names) > 1 and _campaign_of(key) else ""
            look = {PARTY.name: _on_sheets, _VERSIONS.name: _as_a_version}.get(record)
            for use in look(text, entry_id) if look else (_PLACES[record],):
                found[use + where] = None
    return list(found)


def _as_a_version(text: str, entry_id: str) -> Iterator[str]:
    with suppress(UnreadableError):
        replaced = (_books().get(book) for book, own in _VERSIONS.loads(text).items() if own == entry_id)
        yield from (f"used in place of the book’s {book.title}" for book in replaced if book)


def _on_sheets(text: str, entry_id: str) -> Iterator[str]:
    try:
        party = PARTY.loads(text)
    except UnreadableError:
        return
    holders: dict[str, list[str]] = {}
    for who in party:
        for how, name in _held(who, entry_id):
            holders.setdefault(how, []).append(name)
    yield from (f"{how} {listed(names, _MOST_NAMED)}" for how, names in holders.items())


def _held(who: Character, entry_id: str) -> Iterator[tuple[str, str]]:
    book = who.spellbook
    if slots := sum(each.spell == entry_id for each in book.memorised):
        yield "memorised by", f"{who.name} in {counted(slots, 'slot')}"
    if entry_id in (*book.known, *book.to_copy):
        yield "in the spellbook of", who.name
    if entry_id in book.scrolls:
        yield "on a scroll of", who.name
    if any(each and each.entry == entry_id for each in (*who.gear.items, *(each.item for each in who.gear.weapons))):
        yield "carried by", who.name
