"""What a toast's Undo would put back, for the changes that are no part of a campaign's history."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from tableside.campaign.store import Store, record_name
from tableside.errors import TablesideError

_Texts = Mapping[str, str | None]


class OfferError(TablesideError):
    """A toast's Undo can no longer be carried out, because of what has been done since."""


class Offers:
    """The change that the toast's Undo would take back. Only one toast shows at a time, so only the latest is kept."""

    def __init__(self) -> None:
        self._number = 0
        self._unsettled: list[str] | None = None
        self._before: _Texts = {}
        self._after: _Texts | None = None

    def make(self, keys: Iterable[str]) -> str:
        """Start an offer, and return its number for `take_back`. It stands once the action ends and `settle` runs.

        A later change to any of `keys` also cancels it.
        """
        self._unsettled = list(keys)
        return str(self._number + 1)

    def settle(self, store: Store, was: _Texts) -> None:
        """Complete the offer that this action made, if any. `was` has the earlier text of each key that it wrote."""
        if self._unsettled is not None:
            self._after = {key: store.texts.get(key) for key in (*was, *self._unsettled)}
            self._number, self._before, self._unsettled = self._number + 1, was, None

    def drop_unsettled(self) -> None:
        self._unsettled = None

    def take_back(self, store: Store, number: str) -> set[str]:
        """Undo an offered change, and return the names of the records restored. Refuse if later work would be lost."""
        if number != str(self._number) or self._after is None:
            raise OfferError("That can no longer be undone from here.")
        if any(store.texts.get(key) != text for key, text in self._after.items()):
            raise OfferError("That was not undone, because it would discard what has been done since.")
        store.replace(self._before)
        self._after = None
        return set(map(record_name, self._before))
