"""Bringing imported entries into pack `my`, beside those that are there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count

from tableside.campaign._collection import collection
from tableside.campaign.own_changes import _add, free_ids, keep_deleted
from tableside.campaign.own_entries import OWN_ENTRY, check_readable
from tableside.campaign.store import Store
from tableside.content import markup, texts
from tableside.content.entries import Entry
from tableside.exchange.ids import with_ids


class OnClash(StrEnum):
    """What to do with an entry that has the title of one of the user's own."""

    KEEP_BOTH = "keep-both"
    REPLACE = "replace"
    KEEP_MINE = "keep-mine"


@dataclass(frozen=True)
class Arrival:
    """An entry as it was read, with the title that the user has given it and whether they want it."""

    entry: Entry
    title: str
    wanted: bool = True


def clashes(store: Store, arrivals: Sequence[Arrival]) -> dict[str, Entry]:
    """The user's entry of the same kind and title, by the id of each arrival that has one."""
    mine: dict[tuple[str, str], list[Entry]] = {}
    for entry in collection(store).outlines() if arrivals else ():
        mine.setdefault((entry.kind, markup.fold(entry.title)), []).append(entry)
    return {
        each.entry.id: whole
        for each in arrivals
        if (alike := mine.get((each.entry.kind, markup.fold(each.title))))
        and (whole := store.get(OWN_ENTRY, alike.pop(0).slug))
    }


def settled(store: Store, arrivals: Sequence[Arrival], on_clash: OnClash) -> list[Entry]:
    """The entries to save, under their final ids and titles. A link to one that is left out leads to the user's."""
    same, ids = clashes(store, arrivals), free_ids(store)
    titles = {markup.fold(entry.title) for entry in collection(store).outlines()}
    titles |= {markup.fold(each.title) for each in arrivals}
    moved, labels, kept = {}, {}, []
    for each in arrivals:
        entry, title, mine = each.entry, each.title, same.get(each.entry.id)
        wanted = each.wanted and not (mine and on_clash is OnClash.KEEP_MINE)
        if mine and (not wanted or on_clash is OnClash.REPLACE):
            moved[entry.id] = mine.id
        else:
            moved[entry.id] = ids.claim(entry.slug if title == entry.title else markup.slugify(title))
            if mine:
                title = next(name for n in count(2) if markup.fold(name := f"{each.title} {n}") not in titles)
                titles.add(markup.fold(title))
        if title != entry.title:
            labels[markup.link(entry.id, entry.title)] = markup.link(entry.id, title)
        if wanted:
            kept.append(replace(entry, title=title))
    if labels:
        kept = [texts.map_texts(entry, lambda text: _relabelled(text, labels)) for entry in kept]
    for entry in kept:
        check_readable(entry)
    moved = {old: new for old, new in moved.items() if old != new}
    return with_ids(kept, moved) if moved else kept


def _relabelled(text: str, labels: dict[str, str]) -> str:
    for target in set(markup.links(text)) if "[[" in text else ():
        for old in (old for old in labels if old.startswith(f"[[{target}|")):
            text = text.replace(old, labels[old])
    return text


def save_all(store: Store, entries: Sequence[Entry]) -> None:
    """Save imported entries. Any different entry that one replaces is kept among the deleted ones."""
    for entry in entries:
        if (before := store.get(OWN_ENTRY, entry.slug)) and before != entry:
            keep_deleted(store, before)
    _add(store, entries)
