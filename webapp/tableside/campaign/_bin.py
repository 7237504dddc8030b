"""What has been deleted, and can be brought back for 30 days. Campaigns, characters and the crawl have a bin each.

An item is named by the time of its deletion, in milliseconds. So no two share a name, even once the first is gone.
"""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.errors import TablesideError

_KEPT_DAYS = 30
_DAY = 24 * 60 * 60 * 1000


class _BinError(TablesideError):
    """What was asked for is not in the bin."""


@dataclass(frozen=True)
class _Binned:
    """One deleted thing.

    `texts` are in the stored form of their own records, and so are read through their migrations.
    """

    name: str
    texts: Mapping[str, str]
    id: str = ""


_Bin = Record[_Binned | None]


def _load(data: object) -> _Binned:
    binned: _Binned = from_data(_Binned, data)
    return binned


def _now() -> int:
    return int(time.time() * 1000)


def _days_left(item: str) -> int:
    return _KEPT_DAYS - max(_now() - int(item), 0) // _DAY if item.isdecimal() else 0


def _empty_old(store: Store, record: _Bin) -> None:
    for item in store.items(record):
        if _days_left(item) <= 0:
            store.delete(record, item)


def _keep(store: Store, record: _Bin, binned: _Binned) -> None:
    _empty_old(store, record)
    latest = max(map(int, store.items(record)), default=0)
    store.put(record, binned, str(max(_now(), latest + 1)))


def _listed(store: Store, record: _Bin) -> list[tuple[str, str, int]]:
    """Each item with its name and the days that it has left, the latest first."""
    items = (item for item in reversed(store.items(record)) if _days_left(item) > 0)
    return [(item, binned.name, _days_left(item)) for item in items if (binned := store.get(record, item))]


def _take(store: Store, record: _Bin, item: str) -> _Binned:
    if (binned := store.get(record, item)) is None:
        raise _BinError("That has already been brought back, or deleted for good.")
    store.delete(record, item)
    return binned
