"""A monster's figures `group` and `hp`: how many of it an adventure has in one place, and their hit points."""

from __future__ import annotations

from dataclasses import replace

from tableside.content.entries import Monster

LABELS = {"group": "Group", "hp": "Hit points"}
MOST_IN_GROUP = 1000


def hit_points(monster: Monster) -> list[int]:
    """The figure `hp` as a list: empty, one for all, or one for each of its group."""
    listed = str(monster.figures.get("hp", "")).split(", ")
    return [int(each) for each in listed] if all(each.isdecimal() and len(each) < 7 for each in listed) else []


def without_group(monster: Monster) -> Monster:
    """Return the monster without its figures `group` and `hp`."""
    return replace(monster, figures={k: v for k, v in monster.figures.items() if k not in LABELS})
