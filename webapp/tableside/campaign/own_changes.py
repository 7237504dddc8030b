"""Making, renaming, copying and deleting the entries of pack `my`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tableside.campaign._awaited import connect
from tableside.campaign._collection import collection
from tableside.campaign.own_entries import _DRAFTS, _SPENT, OWN_ENTRY, _spent_ids, check_readable, save_entry
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.content import markup, texts
from tableside.content._item_facts import with_worded
from tableside.content._own import own_id
from tableside.content.editing.rows import numbered
from tableside.content.entries import Attack, ContentError, Entry, Item, Monster, Routine, Rule, Spell, Trick
from tableside.content.tables import Cell, Row, Table
from tableside.exchange.ids import Slugs, with_ids

KEPT_DELETED = 20
_FIRST_ROWS = 4
DELETED = Record[Entry | None](
    "deleted-entry", "a deleted entry", 2, lambda: None, OWN_ENTRY.load, OWN_ENTRY.dump, OWN_ENTRY.migrations
)


def free_ids(store: Store) -> Slugs:
    """Return a source of ids for new entries. It never gives the id of an existing entry or of a deleted one."""
    return Slugs((*map(own_id, store.items(OWN_ENTRY)), *_spent_ids(store)))


def _add(store: Store, entries: Sequence[Entry]) -> None:
    """Save new or replacing entries, and connect the links that were waiting for their titles."""
    new = {entry.id for entry in entries if store.key(OWN_ENTRY, entry.slug) not in store.texts}
    for entry in entries:
        save_entry(store, entry)
    connect(store, entries, new)


def create(store: Store, kind: str, title: str) -> Entry:
    """A new table, spell, monster, item or rule. Its id comes from this first title, and never changes."""
    entry_id = free_ids(store).claim(markup.slugify(title))
    entry = {
        "table": numbered(Table(id=entry_id, title=title, rows=(Row((Cell(""),)),) * _FIRST_ROWS)),
        "spell": Spell(id=entry_id, title=title, caster="magic-user", level=1),
        "monster": Monster(id=entry_id, title=title, routines=(Routine((Attack("attack", damage="1d6"),)),)),
        "item": with_worded(Item(id=entry_id, title=title)),
        "rule": Rule(id=entry_id, title=title),
    }[kind]
    _add(store, [entry])
    return entry


def copy(store: Store, original: Entry) -> Entry:
    """Save and return a copy of an entry for the user to change.

    The copy drops what ties the original to its book, such as marks and switches. A copy of a pack's entry links to it.
    """
    if not isinstance(original, Table | Spell | Monster | Item | Rule | Trick):
        raise ContentError(f"A {original.kind} cannot be copied. Copy the rule or table that it reads.")
    entry = texts.map_texts(original, lambda text: re.sub(r"(\\.)|\[\^[\w-]+\]", r"\1", text))
    entry = replace(entry, number="", lines="", marks=(), switches=(), changes=(), differs=())
    if isinstance(entry, Table):
        entry = replace(entry, part_of="", rows=tuple(replace(row, entry="") for row in entry.rows))
    [made] = with_ids([entry], {original.id: free_ids(store).claim(markup.slugify(original.title))})
    if original._is_own:
        made = replace(made, title=f"{made.title} (copy)")
    else:
        made = replace(made, section="", see=(original.id, *made.see))
    _add(store, [made])
    return made


def callers(store: Store, entry_id: str) -> list[Entry]:
    """The user's other entries that link to this one or roll on it."""
    return list(_callers(store, entry_id))


def _callers(store: Store, entry_id: str, followed_by: str = "[^a-z0-9-]") -> Iterator[Entry]:
    """Yield the user's other entries that refer to this one, reading each only when it is reached.

    `followed_by` is a pattern for what comes after the id in their stored text.
    """
    # Most entries are passed over by their stored text, which is far quicker to search.
    named = re.compile(re.escape(entry_id) + followed_by)
    for saved in collection(store).entries.values():
        if saved.id != entry_id and entry_id in saved.text and named.search(saved.text):
            entry = saved.read()
            if entry and entry_id in texts.references(entry):
                yield entry


def save_edit(store: Store, entry: Entry) -> None:
    """Save an edited entry. If its title has changed, links that showed the old title now show the new one.

    Links are by id, so none breaks. Links that were waiting for an entry of the new title now lead to this one.
    """
    before = store.get(OWN_ENTRY, entry.slug)
    _save_typed(store, entry)
    if not before or before.title != entry.title:
        connect(store, [entry])


def _save_typed(store: Store, entry: Entry) -> None:
    """As `save_edit`, but connect no waiting links, since the title may still be half typed."""
    before = store.get(OWN_ENTRY, entry.slug)
    check_readable(entry, before)
    save_entry(store, entry)
    if before and before.title != entry.title:
        old = re.compile(re.escape(markup.link(entry.id, before.title)), re.IGNORECASE)
        relabelled = partial(old.sub, lambda _: markup.link(entry.id, entry.title))
        for caller in _callers(store, entry.id, followed_by=r"\|"):
            save_entry(store, texts.map_texts(caller, relabelled))


def delete(store: Store, entry: Entry) -> str:
    """Move an entry among the deleted ones, and give the item that `put_back` takes."""
    store.put(_SPENT, tuple(sorted({entry.id, *_spent_ids(store)})))
    store.delete(OWN_ENTRY, entry.slug)
    item = keep_deleted(store, entry)
    _drop_lost_drafts(store)
    return item


def _forget_deleted(store: Store) -> None:
    store.put(_SPENT, tuple(sorted(_spent_ids(store))))
    store.replace(dict.fromkeys(store.key(DELETED, item) for item in store.items(DELETED)))
    _drop_lost_drafts(store)


def _drop_lost_drafts(store: Store) -> None:
    """Delete the drafts whose entries neither exist nor can be put back."""
    lost = [slug for slug in store.items(_DRAFTS) if store.key(OWN_ENTRY, slug) not in store.texts]
    for slug in {*lost} - {entry.slug for entry in deleted(store).values()} if lost else ():
        store.delete(_DRAFTS, slug)


def keep_deleted(store: Store, entry: Entry) -> str:
    return store.append(DELETED, entry, keep=KEPT_DELETED)


def deleted(store: Store) -> dict[str, Entry]:
    """The deleted entries, the latest first, by the item that `put_back` takes."""
    return {item: entry for item in reversed(store.items(DELETED)) if (entry := store.get(DELETED, item))}


def put_back(store: Store, item: str) -> Entry:
    """Bring back a deleted entry, and return it. If an entry that replaced it has its id, it gets another id."""
    entry = store.get(DELETED, item)
    if entry is None:
        raise ContentError("That entry is no longer among the deleted ones.")
    if store.key(OWN_ENTRY, entry.slug) in store.texts:
        [entry] = with_ids([entry], {entry.id: free_ids(store).claim(entry.slug)})
    _add(store, [entry])
    store.delete(DELETED, item)
    return entry
