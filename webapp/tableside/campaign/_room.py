"""The limit on a whole collection, which keeps every backup small enough to be restored."""

from __future__ import annotations

from collections.abc import Mapping

from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.store import Store, record_name
from tableside.errors import TablesideError

_MOST_ENTRIES = 25_000
# Only entries are refused, so that play never stops. A backup may be 100 MB larger, which is the room for that.
_MOST_BYTES = 300_000_000
_WIDEST_CHARACTER = 4


class _FullError(TablesideError):
    """The collection has reached its limit."""


class _Room:
    """Remembers the size of each text in a backup, so that a large collection is measured only once."""

    def __init__(self) -> None:
        self._sizes: dict[str, tuple[str, int]] = {}

    def check(self, store: Store, was: Mapping[str, str | None]) -> None:
        """Refuse a change that has made the entries grow past a limit. `was` has the texts that it replaced."""
        entries = [key for key in was if record_name(key) == OWN_ENTRY.name]
        if sum(len(store.texts.get(key, "")) - len(was[key] or "") for key in entries) <= 0:
            return
        advice = "Nothing was changed. Take a backup, and then delete some entries."
        if any(was[key] is None for key in entries) and len(store.items(OWN_ENTRY)) > _MOST_ENTRIES:
            raise _FullError(f"A device keeps at most {_MOST_ENTRIES:,} entries of your own. {advice}")
        if sum(map(len, store.texts.values())) * _WIDEST_CHARACTER > _MOST_BYTES and self._size(store) > _MOST_BYTES:
            raise _FullError(
                f"That would take your data past {_MOST_BYTES // 10**6} MB, the most that is kept. {advice}"
            )

    def _size(self, store: Store) -> int:
        def measured(key: str, text: str) -> tuple[str, int]:
            if (known := self._sizes.get(key)) and known[0] is text:
                return known
            return text, len(key) + len(text.encode(errors="replace")) + text.count('"') + text.count("\\")

        self._sizes = {key: measured(key, text) for key, text in store.texts.items() if key != "before-restore"}
        return sum(size for _, size in self._sizes.values())
