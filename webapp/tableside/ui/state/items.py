"""The magic item browser's filters."""

from __future__ import annotations

from collections.abc import Callable

from tableside.content.describing import _CATEGORIES, _USERS
from tableside.content.entries import Item
from tableside.render.listings import ItemListing, Listed
from tableside.ui.session import Session
from tableside.ui.state.browser import BrowserState, menu

_TRAITS: dict[str, tuple[str, Callable[[Item], bool]]] = {
    "": ("Any", lambda _item: True),
    "cursed": ("Cursed", lambda item: item.cursed),
    "uncursed": ("Not cursed", lambda item: not item.cursed),
    "charged": ("Has charges", lambda item: bool(item.charges)),
}


class ItemsState(BrowserState[Item]):
    """The items' filters. Choosing a class as `user` keeps its own items and those that anyone can use."""

    filters = (*BrowserState.filters, "category", "user", "trait")

    category = menu()
    user = menu()
    trait = menu()

    def __init__(self, session: Session) -> None:
        super().__init__(session, ItemListing())

    def _narrow(self, rows: list[Listed[Item]]) -> list[Listed[Item]]:
        _, has_trait = _TRAITS[self.trait]
        return [
            row
            for row in rows
            if self.category in ("", row.entry.category)
            and self.user in ("", *(row.entry.users or _USERS))
            and has_trait(row.entry)
        ]

    def options(self) -> dict[str, dict[str, str]]:
        return {
            **super().options(),
            "category": {"": "Any", **{category: category.capitalize() for category in _CATEGORIES}},
            "user": {"": "Any", **{user: user.capitalize() for user in _USERS}},
            "trait": {trait: label for trait, (label, _) in _TRAITS.items()},
        }
