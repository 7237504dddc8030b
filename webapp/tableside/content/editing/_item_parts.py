"""`paths.get` and `paths.put` for a magic item, which also take `users.cleric` and `figures.bonus`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tableside.content._item_facts import LABELS, with_worded, without_worded
from tableside.content.describing import _USERS
from tableside.content.editing import paths
from tableside.content.entries import Item


def get(item: Item, path: str) -> Any:
    key, _, name = path.partition(".")
    if key == "users":
        return name in item.users
    return item.figures.get(name) if key == "figures" else paths.get(without_worded(item), path)


def put(item: Item, path: str, value: object) -> Item:
    """Return the item with one part replaced. New charges or users also replace the fact that words them."""
    key, _, name = path.partition(".")
    if key == "users":
        path, value = key, tuple(user for user in _USERS if (value if user == name else user in item.users))
    elif key == "figures":
        others = {each: figure for each, figure in item.figures.items() if each != name}
        path, value = key, {**item.figures, name: value} if value else others
    facts = {label: text for label, text in without_worded(item).facts.items() if label != LABELS.get(key)}
    return with_worded(paths.put(replace(item, facts=facts), path, value))
