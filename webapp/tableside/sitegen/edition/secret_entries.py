"""Holds back secret entries, the secret parts of the others, and all that would name what is held back."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tableside.content import markup, texts
from tableside.content._edition import OWN_PACKS
from tableside.content.entries import _LISTS_OF_IDS, Entry
from tableside.content.tables import Cell, FollowUp, Row, Table
from tableside.sitegen.edition.account import Account
from tableside.sitegen.edition.marks import ASK, MAY_BE_MARKED, YES, is_secret, secret_parts, secret_tag
from tableside.sitegen.edition.sifting import sift

_LINK = rf"\\.|\[\[(?P<id>{markup.ID})(?:\|.*?)?\]\]"
_OWN_ID = re.compile(rf"(?<![\w/-])(?:{'|'.join(OWN_PACKS)})/{markup.SLUG}")


def public_entries(entries: Sequence[Entry], account: Account, pages: Collection[str] = ()) -> list[Entry]:
    """Return the entries that may be published, without their secret parts, and tell `account` what is held back.

    `pages` has the ids of what else is published. A link to any other entry of the referee's is taken out.
    """
    kept = []
    for entry in entries:
        parts: list[str] = []
        sifted = None if _is_secret(entry) else _sifted(entry, parts)
        if sifted is None:
            account.hold(entry.title, "it is marked secret")
        # A design is one text, which holds its notes again.
        elif (parts and entry.designed) or re.search("%%|<!--", repr(texts.map_texts(sifted, lambda _: ""))):
            account.hold(entry.title, "it has a secret or a comment that cannot be taken out")
        else:
            kept.append(sifted)
            for part in dict.fromkeys(parts):
                account.hold(entry.title, part)
    return _without_loose_ends(kept, pages, {entry.id: entry.title for entry in entries}, account)


def _is_secret(entry: Entry) -> bool:
    labels = (entry.title, entry.section, *entry.aliases, *getattr(entry, "tags", ()))
    values = {**entry.figures, **entry.facts}.items()
    return (
        any(map(is_secret, labels))
        or any(is_secret(label) and str(value).strip().lower() in YES for label, value in values)
        or any(label.lower() in ("tag", "tags") and any(map(is_secret, str(text).split(","))) for label, text in values)
        or bool(secret_tag("\n".join([entry.text, *entry.facts.values()])))
    )


def _sifted(entry: Entry, parts: list[str]) -> Entry | None:
    """Return an entry without its secret parts, and name those in `parts`. None if nothing would be left."""

    def public(text: str) -> str:
        left, held = sift(text)
        parts.extend(what for _, what in held)
        return re.sub(r"\n{3,}", "\n\n", left).strip() if held else text

    if not MAY_BE_MARKED.search(repr(entry)):
        return entry
    parts += (f"the fact “{label}”" for label in entry.facts if is_secret(label))
    facts = {label: text for label, text in entry.facts.items() if not is_secret(label)}
    entry = replace(entry, facts=facts, figures={k: v for k, v in entry.figures.items() if not is_secret(k)})
    if isinstance(entry, Table):
        columns, marked = secret_parts(entry.columns, [[cell.text for cell in row.cells] for row in entry.rows])
        parts += (f"the column “{entry.columns[at]}”" for at in sorted(columns))
        parts += (f"row {at + 1}" for at in sorted(marked))
        kept = [at for at in range(len(entry.columns)) if at not in columns]
        if not kept:
            return None
        asks = (Cell(ASK), *[Cell("")] * (len(kept) - 1))
        rows = (
            Row(asks, row.low, row.high, chance=row.chance)
            if at in marked
            else replace(row, cells=tuple(row.cells[column] for column in kept))
            for at, row in enumerate(entry.rows)
        )
        entry = replace(entry, columns=tuple(entry.columns[at] for at in kept), rows=tuple(rows))
    return texts.map_texts(entry, public)


def _without_loose_ends(
    entries: list[Entry], pages: Collection[str], titles: Mapping[str, str], account: Account
) -> list[Entry]:
    public = {*pages, *(entry.id for entry in entries)}

    def is_gone(entry_id: str) -> bool:
        return entry_id.partition("/")[0] in OWN_PACKS and entry_id not in public

    kept = []
    for entry in entries:
        if gone := set(filter(is_gone, _ids_in(entry))):
            entry = _unlinked(entry, is_gone, [titles[each] for each in sorted(gone) if each in titles])
            if any(map(is_gone, _ids_in(entry))):
                account.hold(entry.title, "it cannot be parted from an entry that is not published")
                continue
            account.hold(entry.title, "its links to entries that are not published")
        kept.append(entry)
    return kept if len(kept) == len(entries) else _without_loose_ends(kept, pages, titles, account)


def _ids_in(entry: Entry) -> Iterator[str]:
    """Yield the ids that an entry refers to, and any of the referee's ids in its free-form fields, such as a design."""
    yield from texts.references(entry)
    yield from _OWN_ID.findall(repr((entry.figures, getattr(entry, "part_of", ""), getattr(entry, "modifier", ""))))


def _unlinked(entry: Entry, is_gone: Callable[[str], bool], titles: Sequence[str]) -> Entry:
    """Return an entry without its links, follow-ups and effects that lead to entries for which `is_gone` is true.

    `titles` are those entries' titles, which are taken out of its words too.
    """
    names = "|".join(re.escape(title.partition(" (")[0]) for title in titles) or "(?!)"
    named = re.compile(rf"{_LINK}|\b(?P<title>{names})(?!\w)", re.IGNORECASE)

    def unnamed(text: str) -> str:
        return named.sub(lambda found: ASK if found["title"] or is_gone(found["id"] or "") else found[0], text)

    def called(follow_ups: tuple[FollowUp, ...]) -> tuple[FollowUp, ...]:
        return tuple(each for each in follow_ups if not is_gone(each.table))

    def cell(old: Cell, row: Row) -> Cell:
        """Return a cell without its follow-ups on those entries. If it loses any, it says to ask the referee."""
        lost = called(old.then) != old.then or (old is row.cells[-1] and called(row.then) != row.then)
        text = f"{old.text} {ASK}" if lost and ASK not in old.text else old.text
        return replace(old, text=text.strip(), then=called(old.then))

    entry = texts.map_texts(entry, unnamed)
    changed: dict[str, Any] = {
        key: tuple(each for each in getattr(entry, key) if not is_gone(each)) for key in _LISTS_OF_IDS
    }
    changed["effects"] = tuple(each for each in entry.effects if not any(map(is_gone, _OWN_ID.findall(repr(each)))))
    if isinstance(entry, Table):
        changed["rows"] = tuple(
            replace(row, cells=tuple(cell(each, row) for each in row.cells), then=called(row.then))
            for row in entry.rows
        )
    return replace(entry, **changed)
