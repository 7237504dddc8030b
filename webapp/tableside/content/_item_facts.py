"""The facts that put an item's keys into words. They are added as it is read, and are never written."""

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
    """Its own facts, then its charges and users in words, unless it words those itself."""
    added = {label: text for label, text in _worded(item).items() if label not in item.facts}
    return replace(item, facts={**item.facts, **added})


def without_worded(item: Item) -> Item:
    worded = _worded(item)
    return replace(item, facts={label: text for label, text in item.facts.items() if text != worded.get(label)})
