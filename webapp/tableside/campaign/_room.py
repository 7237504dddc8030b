"""The limit on a whole collection, which keeps every backup small enough to be restored."""

from __future__ import annotations

from collections.abc import Mapping

from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.store import Store, record_name
from tableside.errors import TablesideError

_MOST_ENTRIES = 25_000
# Only entries are refused, so that play never stops. A backup may be larger, which is the room for that.
_MOST_BYTES, _MOST_RESTORED = 300_000_000, 400_000_000
_BEFORE_RESTORE = "before-restore"
_WIDEST_CHARACTER = 4


class _FullError(TablesideError):
    """The collection has reached its limit."""


class _Room:
    """Enforces the limits.

    It remembers the size of each text in a backup, so a large collection is measured only once.
    """

    def __init__(self) -> None:
        self._sizes: dict[str, tuple[str, int]] = {}

    def check(self, store: Store, was: Mapping[str, str | None]) -> None:
        """Refuse a change that has made the entries grow past a limit. `was` has the texts that it replaced."""
        entries = [key for key in was if record_name(key) == OWN_ENTRY.name]
        if sum(len(store.texts.get(key, "")) - len(was[key] or "") for key in entries) <= 0:
            return
        # A restore may use the room that is kept for play, since the backup may have.
        restoring = _BEFORE_RESTORE in was
        most = _MOST_RESTORED if restoring else _MOST_BYTES
        advice = "Nothing was changed. Take a backup, and then delete some entries."
        is_new = not restoring and any(was[key] is None for key in entries)
        if is_new and len(store.items(OWN_ENTRY)) > _MOST_ENTRIES:
            raise _FullError(f"A device keeps at most {_MOST_ENTRIES:,} entries of your own. {advice}")
        if sum(map(len, store.texts.values())) * _WIDEST_CHARACTER > most and self._size(store) > most:
            raise _FullError(f"That would take your data past {most // 10**6} MB, the most that is kept. {advice}")

    def _size(self, store: Store) -> int:
        def measured(key: str, text: str) -> tuple[str, int]:
            if (known := self._sizes.get(key)) and known[0] is text:
                return known
            return text, len(key) + len(text.encode(errors="replace")) + text.count('"') + text.count("\\")

        self._sizes = {key: measured(key, text) for key, text in store.texts.items() if key != _BEFORE_RESTORE}
        return sum(size for _, size in self._sizes.values())
