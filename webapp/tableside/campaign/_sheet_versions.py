"""Recognises the character in a link's sheet, and finds the last version that it shares with their sheet here.

A sheet that travels has a vector clock: for each campaign that has sent it, a random mark and how many versions were
sent. Two sheets are one character if their clocks share a mark, whatever their names and ids. A version is an
ancestor of any whose clock has reached its own.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from tableside.campaign import campaigns
from tableside.campaign.party import _SENT, _TAKEN, PARTY, _Version
from tableside.campaign.store import CURRENT, Store, record_name
from tableside.rules.party.character import Character

Clock = Mapping[str, int]
KEPT_VERSIONS = 12


def _held(store: Store, who: str) -> tuple[_Version, ...]:
    return (*store.get(_SENT, who), *store.get(_TAKEN, who))


def _joined(clocks: Iterable[Clock]) -> dict[str, int]:
    joined: dict[str, int] = {}
    for clock in clocks:
        joined |= {mark: max(count, joined.get(mark, 0)) for mark, count in clock.items()}
    return joined


def _reaches(later: Clock, earlier: Clock) -> bool:
    return all(later.get(mark, 0) >= count for mark, count in earlier.items())


def send(store: Store, who: str, sheet: Character) -> _Version:
    """Record a sheet that is being sent, and return it with its clock.

    This is not a step of the history, since Undo cannot take a link back.
    """
    sent, clock = store.get(_SENT, who), _joined(each.clock for each in _held(store, who))
    if sent and sent[-1] == _Version(clock, sheet):
        return sent[-1]
    # The sender's own mark comes first in its clock.
    mark = next(iter(sent[-1].clock), "") if sent else os.urandom(6).hex()
    count = clock.pop(mark, 0) + 1
    version = _Version({mark: count, **clock}, sheet)
    store.put(_SENT, (*sent, version)[-KEPT_VERSIONS:], who)
    return version


def take(store: Store, who: str, version: _Version) -> None:
    """Remember a link's sheet, within the step of the history that takes it in."""
    if is_new(store, who, version.clock):
        store.put(_TAKEN, (*store.get(_TAKEN, who), version)[-KEPT_VERSIONS:], who)


def is_new(store: Store, who: str, clock: Clock) -> bool:
    """Whether a link's sheet is new here: not sent from here, not already taken in, and not older than one that was."""
    sent = store.get(_SENT, who)
    # What was sent may name a link whose taking in has since been undone, so only its own mark counts.
    own = [dict(list(each.clock.items())[:1]) for each in sent]
    seen = _joined((*own, *(each.clock for each in store.get(_TAKEN, who))))
    return not _reaches(seen, clock) and all(each.clock != clock for each in sent)


def ancestor(store: Store, who: str, clock: Clock) -> Character | None:
    """The latest version that a link's sheet grew from, if it is still kept."""
    earlier = (each for each in _held(store, who) if _reaches(clock, each.clock))
    latest = max(earlier, key=lambda each: sum(each.clock.values()), default=None)
    return latest.sheet if latest else None


def recognised(store: Store, clocks: Iterable[Clock]) -> list[Character | None]:
    """For each clock, the member of the party that it belongs to. Nobody is given twice."""
    members = {mark: who for who in store.get(PARTY) for each in _held(store, who.id) for mark in each.clock}
    found: list[Character | None] = []
    for clock in clocks:
        found.append(next((members[mark] for mark in clock if mark in members and members[mark] not in found), None))
    return found


def other_homes(store: Store, clocks: list[Clock]) -> dict[str, str]:
    """The names, by id, of the other campaigns that have any of these characters."""
    linked = {campaigns._campaign_of(key) for key in store.texts if record_name(key) in (_SENT.name, _TAKEN.name)}
    return {
        each: campaigns.campaigns(store)[each]
        for each in sorted(linked - {store.get(CURRENT)})
        if any(recognised(Store(store.texts | {CURRENT.name: CURRENT.dumps(each)}), clocks))
    }
