"""Makes entries of pack `my` from what the readers found in one or more files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from tableside.content import markup, texts
from tableside.content.checks import dead_links
from tableside.content.editing.links import _loosely
from tableside.content.entries import Entry
from tableside.content.library import Library
from tableside.content.tables import Cell, Row, Table
from tableside.exchange import _notes, fitting
from tableside.exchange._mentions import Finds
from tableside.exchange.drafts import BLANK, Draft, DraftRow, Link, Report, quoted
from tableside.exchange.ids import Slugs, with_ids
from tableside.exchange.limits import MAX_CELLS, MAX_TITLE, at_most
from tableside.exchange.linking import Linker, Names, Target
from tableside.exchange.readers import headings
from tableside.exchange.writers.documents import anchor

_WIKIS = ("markdown", "mediawiki", "dokuwiki")


@dataclass
class Source:
    """What was read from one file. Our TOML gives `entries`, with the line of each; other formats give `drafts`."""

    report: Report
    format: str
    drafts: list[Draft] = field(default_factory=list)
    entries: list[tuple[str, Entry]] = field(default_factory=list)
    _finds: Finds = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self._finds = Finds(self.report)

    @property
    def _is_only_text(self) -> bool:
        return not (self.drafts or self.entries or self._finds.entries)

    @property
    def _is_empty(self) -> bool:
        has_text = any(each.words and not each.heading for each in self.report._loose)
        return self._is_only_text and not has_text

    @property
    def stem(self) -> str:
        return re.sub(r"\.\w{1,8}$", "", re.split(r"[/\\]", self.report.name)[-1])


class _NewIds(Slugs):
    def __init__(self, known: Library) -> None:
        super().__init__()
        self._known = known

    def titled(self, title: str) -> str:
        """Claim an id for a title, passing over any id that a known entry with a different title has.

        Otherwise links to the one entry could not be told from links to the other.
        """
        while True:
            free = self.claim(markup.slugify(title))
            holder = self._known._outline(free) if free in self._known else None
            if not holder or markup.fold(holder.title) == markup.fold(title):
                return free


def assemble(sources: Sequence[Source], known: Library, *, _closed: bool = False) -> list[Entry]:
    """Return the entries that the sources make, with their ids given and their links followed.

    With `_closed`, no entry will be added later, and a link by title leads only to a table of these sources.
    """
    slugs, names = _NewIds(known), Names(known)
    if _closed:
        names._links = None
    for source in sources:
        _claim_ids(source, slugs, names)
    targets = [[_target(draft, source, slugs) for draft in source.drafts] for source in sources]
    others = [[replace(each, id=slugs.titled(each.title)) for each in source._finds.entries] for source in sources]
    stated = [entry for source in sources for _, entry in source.entries]
    for other in chain(*others):
        names._others.setdefault(_loosely(other.title), Target(other.id, other.title, False))
    for source, found in zip(sources, targets, strict=True):
        for draft, target in zip(source.drafts, found, strict=True):
            names.add(target, source.report.name, source.stem, (*draft.names, anchor(target.title)))
    for source, found in zip(sources, targets, strict=True):
        if found:
            names.add_file(source.stem, found[0])
    names.add_own_entries()
    # A stated id comes from a first title, so it is a name only where no table has it as its title.
    for entry in stated:
        if same := names.find((entry.id,), ""):
            names.add_file(entry.slug, same)
    for source in sources:
        _number_the_called(source, names)
    entries: list[Entry] = []
    for source, found, made in zip(sources, targets, others, strict=True):
        entries += [entry for _, entry in source.entries]
        entries += _made_of(source, found, made, slugs, names)
    everything = known.extended(entries)
    for source in sources:
        for place, entry in source.entries:
            _check(entry, place, everything, source.report)

    def title_of(entry_id: str) -> str | None:
        return entry.title if (entry := everything.get(entry_id)) else None

    written = {entry.id for entry in stated}
    return [
        texts.map_texts(entry, lambda text: markup.label_links(text, title_of)) if entry.id in written else entry
        for entry in entries
    ]


def _made_of(source: Source, targets: list[Target], made: list[Entry], slugs: _NewIds, names: Names) -> list[Entry]:
    """A file's tables, then its monsters and spells, then a note of the text that is part of none of them."""
    linker_of = partial(
        Linker, names, file=source.report.name, report=source.report, _has_links=source.format in _WIKIS
    )
    tables = list(map(_table, source.drafts, map(linker_of, targets)))
    finds = source._finds
    linker = linker_of(Target("", "", False))
    note = _notes.note(source.report, _as_title(source.stem), finds, targets, linker)
    notes = [replace(note, id=slugs.titled(note.title))] if note else []
    return [finds.restored(each, made) for each in (*tables, *made, *notes)]


def _claim_ids(source: Source, slugs: Slugs, names: Names) -> None:
    """Claim the ids that a file states. An entry whose id an earlier file has gets a new one, with a warning."""
    moved = {}
    for place, entry in source.entries:
        if (free := slugs.claim(entry.slug)) != entry.id:
            moved[entry.id] = free
            source.report.warn(place, f"another file has an entry {entry.id}, so this one is {free}.")
    if moved:
        places, entries = zip(*source.entries, strict=True)
        source.entries = list(zip(places, with_ids(entries, moved), strict=True))
    for _, entry in source.entries:
        target = Target(entry.id, entry.title, isinstance(entry, Table) and entry.rollable)
        names.add(target, source.report.name, source.stem, ())


def _as_title(name: str) -> str:
    """Return a file's name as a title: `salt_caves` becomes `Salt caves`."""
    return markup._capital(" ".join(re.split(r"[-_\s]+", name)).strip())


def _target(draft: Draft, source: Source, slugs: _NewIds) -> Target:
    heading = draft.columns[0] if len(draft.columns) == 1 else ""
    if headings.role(heading) is headings.Role.RESULT and (source.stem or heading.lower().startswith("result")):
        heading = ""
    block_id = draft.names[0] if draft.names and source.format == "markdown" else ""
    title = draft.title or heading or _as_title(block_id or source.stem) or "Untitled table"
    if len(title) > MAX_TITLE:
        source.report.warn(draft.place, f"the title was cut to {MAX_TITLE} characters.")
    title = title[:MAX_TITLE].strip()
    rollable = draft.rolled or any(row.chance is not None for row in draft.rows)
    return Target(slugs.titled(title), title, rollable, draft)


def _number_the_called(source: Source, names: Names) -> None:
    """Give a die to each table that has none but is rolled on by another. It gives a row at random, as in Obsidian."""
    for draft in source.drafts:
        for link in (part for row in draft.rows for cell in row.cells for part in cell.parts if isinstance(part, Link)):
            target = names.find(link.targets, source.report.name) if link.in_place else None
            if target and target.draft and not target.rollable:
                target.draft.number()
                target.rollable = True


def _table(draft: Draft, linker: Linker) -> Table:
    if draft.rolled:
        fitting.fit(draft, linker.report)
    width = max(len(draft.columns), *(len(row.cells) for row in draft.rows), 1)
    at_most(width * len(draft.rows), MAX_CELLS, "cells")
    columns = [*draft.columns, *[""] * (width - len(draft.columns))]
    if not any(columns):
        columns = ["Result"] if width == 1 else [""] * width
    empty = [row.place for row in draft.rows if not any(row.cells)]
    if empty:
        more = f", and so are {len(empty) - 1:,} more" if len(empty) > 1 else ""
        linker.report.warn(empty[0], f"this row is empty{more}.")
    return Table(
        id=linker.table.id,
        title=linker.table.title,
        text="\n\n".join(linker.note(note, draft.place) for note in draft.notes if note),
        figures=linker._figures(),
        dice=draft.dice if draft.rolled else "",
        across=draft.across if draft.rolled else "",
        several=draft.several and draft.rolled,
        columns=tuple(map(markup.escape, columns)),
        rows=tuple(_row(row, width, draft.rolled, linker) for row in draft.rows),
    )


def _row(row: DraftRow, width: int, rolled: bool, linker: Linker) -> Row:
    cells = tuple(linker.cell(cell, row.place) if cell else Cell("") for cell in [*row.cells, *[BLANK] * width][:width])
    made = Row(cells, row.low, row.high) if rolled else Row(cells, chance=row.chance)
    if width == 1 and cells[0].then and not any(follow_up.in_place for follow_up in cells[0].then):
        return replace(made, cells=(Cell(cells[0].text),), then=cells[0].then)
    return made


def _check(entry: Entry, place: str, everything: Library, report: Report) -> None:
    for target in dead_links(entry, everything):
        report.warn(place, f"the link to {quoted(target)} leads to an entry that is not there.")
    if isinstance(entry, Table) and entry.dice:
        rows = [DraftRow(f"{place}, row {n}", [], row.low, row.high) for n, row in enumerate(entry.rows, 1)]
        draft = Draft(place, dice=entry.dice, rows=rows, several=entry.several, modified=bool(entry.modifier))
        fitting.check(draft, report)
