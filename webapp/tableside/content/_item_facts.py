"""The facts "Charges" and "Used by", made from an item's fields. They are added when it is read, and never saved."""

from __future__ import annotations

from dataclasses import replace

from tableside.content.describing import _USERS
from tableside.content.entries import Item

LABELS = {"charges": "Charges", "users": "Used by"}


def _worded(item: Item) -> dict[str, str]:
    *others, last = [_USERS[user] for user in item.users] or ["anyone"]
    users = " and ".join(filter(None, (", ".join(others), last))).capitalize()
    return {LABELS[key]: text for key, text in (("charges", item.charges), ("users", users)) if text}


def with_worded(item: Item) -> Item:
    """Return the item with the facts "Charges" and "Used by" after its own, unless it already has them."""
    added = {label: text for label, text in _worded(item).items() if label not in item.facts}
    return replace(item, facts={**item.facts, **added})


def without_worded(item: Item) -> Item:
    worded = _worded(item)
    return replace(item, facts={label: text for label, text in item.facts.items() if text != worded.get(label)})
