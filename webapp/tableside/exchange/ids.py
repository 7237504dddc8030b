"""Hands out unused ids in pack `my`, and moves entries to other ids along with their links."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tableside.content import markup, texts
from tableside.content._effects import Effect
from tableside.content._own import own_id
from tableside.content.entries import _LISTS_OF_IDS, Entry
from tableside.content.tables import FollowUp, Row, Table

_LINK = re.compile(rf"\\.|\[\[({markup.ID})(?=\||\]\])")


class Slugs:
    """Hands out ids, each once: `my/gems`, then `my/gems-2`."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._next: dict[str, int] = {}

    def claim(self, slug: str) -> str:
        entry_id = own_id(slug)
        # Our TOML has `format` at the top of a file, so no entry can have that key.
        while entry_id in self._taken or entry_id == own_id("format"):
            self._next[slug] = self._next.get(slug, 1) + 1
            entry_id = own_id(f"{slug[:110]}-{self._next[slug]}")
        self._taken.add(entry_id)
        return entry_id


def with_ids(entries: Iterable[Entry], moved: Mapping[str, str]) -> list[Entry]:
    """The entries with each id in `moved` replaced by its value, in their ids, links, follow-ups and effects."""

    def new(entry_id: str) -> str:
        return moved.get(entry_id, entry_id)

    def relinked(text: str) -> str:
        return _LINK.sub(lambda found: f"[[{new(found[1])}" if found[1] else found[0], text) if "[[" in text else text

    def called(follow_ups: tuple[FollowUp, ...]) -> tuple[FollowUp, ...]:
        return tuple(replace(follow_up, table=new(follow_up.table)) for follow_up in follow_ups)

    def moved_row(row: Row) -> Row:
        cells = tuple(replace(cell, then=called(cell.then)) if cell.then else cell for cell in row.cells)
        return replace(row, cells=cells, then=called(row.then), entry=new(row.entry))

    def moved_effect(effect: Effect) -> Effect:
        summons = texts._SUMMONED.sub(lambda found: new(found[0]), effect.summons)
        return replace(effect, spell=new(effect.spell), summons=summons)

    found = []
    for entry in entries:
        changed: dict[str, Any] = {key: tuple(map(new, getattr(entry, key))) for key in _LISTS_OF_IDS}
        changed["effects"] = tuple(map(moved_effect, entry.effects))
        if isinstance(entry, Table):
            changed |= {"rows": tuple(map(moved_row, entry.rows)), "part_of": new(entry.part_of)}
        found.append(texts.map_texts(replace(entry, id=new(entry.id), **changed), relinked))
    return found
