"""Exports entries as text in another tool's format."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tableside.content import markup, texts
from tableside.content._own import is_own
from tableside.content.describing import _a
from tableside.content.entries import CalculatorEntry, Entry, Spell
from tableside.content.library import Library
from tableside.content.scaling import shown_at_level
from tableside.content.tables import Table
from tableside.exchange.limits import ExchangeError
from tableside.exchange.writers import data, foundry, html, markups, obsidian, roll20
from tableside.exchange.writers.documents import anchor
from tableside.exchange.writers.runs import Export


@dataclass(frozen=True)
class Format:
    id: str
    name: str
    suffix: str
    media_type: str
    write: Callable[[Export], str]
    tables_only: bool = False

    def holds(self, entry: Entry) -> bool:
        return isinstance(entry, Table) or not (self.tables_only or isinstance(entry, CalculatorEntry))


def _tables(write: Callable[[Sequence[Table], Export], str]) -> Callable[[Export], str]:
    return lambda export: write([entry for entry in export.entries if isinstance(entry, Table)], export)


FORMATS = {
    each.id: each
    for each in (
        Format("markdown", "Markdown", "md", "text/markdown", lambda export: markups.Markdown(export).write()),
        Format("obsidian", "Obsidian", "md", "text/markdown", lambda export: obsidian.Obsidian(export).write()),
        Format("mediawiki", "MediaWiki", "wiki", "text/plain", lambda export: markups.MediaWiki(export).write()),
        Format("dokuwiki", "DokuWiki", "txt", "text/plain", lambda export: markups.DokuWiki(export).write()),
        Format("bbcode", "BBCode", "txt", "text/plain", lambda export: markups.BBCode(export).write()),
        Format("html", "HTML", "html", "text/html", html.write),
        Format("csv", "CSV", "csv", "text/csv", _tables(data.write_csv), tables_only=True),
        Format("foundry", "Foundry JSON", "json", "application/json", _tables(foundry.write), tables_only=True),
        Format("roll20", "Roll20", "txt", "text/plain", _tables(roll20.write), tables_only=True),
        Format("toml", "Tableside TOML", "toml", "application/toml", data.write_toml),
    )
}


@dataclass(frozen=True)
class Exported:
    """The result of an export. `left_out` says, in sentences, what the format could not hold."""

    text: str
    left_out: tuple[str, ...]
    filename: str
    media_type: str

    @property
    def file_text(self) -> str:
        """The text to save. Excel and browsers take a file for UTF-8 only if it starts with a byte-order mark."""
        return f"\ufeff{self.text}" if self.media_type in ("text/csv", "text/html") else self.text


def export(entries: Sequence[Entry], format_id: str, *, library: Library | None = None, site: str = "") -> Exported:
    """Write entries as one text. `library` gives the titles of those that they call and that are not among them.

    `site` is the site's root address, with which a licence's notice links to the Credits page.
    """
    return _export(entries, format_id, library or Library(), site)


def _export(entries: Sequence[Entry], format_id: str, library: Library, site: str, stem: str = "") -> Exported:
    """As `export`. If `stem` is given, it names the file in place of the first entry's name."""
    if format_id not in FORMATS:
        raise ExchangeError(f"There is no format {format_id!r}. The formats are {', '.join(FORMATS)}.")
    chosen = FORMATS[format_id]
    held = [entry for entry in entries if chosen.holds(entry)]
    if not held:
        kind = entries[0].kind if entries else "empty list"
        raise ExchangeError(f"{chosen.name} cannot hold {_a(kind)}." + " Choose Markdown." * (kind != "calculator"))
    # A design has its id before it has a name.
    job = Export(held, library, stem or (anchor(held[0].title) if held[0].designed else held[0].slug), site=site)
    text = chosen.write(job)
    others = (f"{entry.title} is {_a(entry.kind)}, and is left out." for entry in entries if not chosen.holds(entry))
    return Exported(text, (*job.left_out, *others), f"{job.stem}.{chosen.suffix}", chosen.media_type)


def with_called(entry: Entry, library: Library, *, pack: str | None = None) -> list[Entry]:
    """Return the entry, then every table that it shows, links to or rolls on, directly or through other tables.

    The user's own entries that its effects use count too. With `pack`, only that pack's entries are added.
    """
    return _all_with_called([entry], library, pack)


def _all_with_called(entries: Sequence[Entry], library: Library, pack: str | None = None) -> list[Entry]:
    found = {entry.id: entry for entry in entries}
    waiting = list(entries)
    for each in waiting:
        own = (used for used in texts._used_by_effects(each) if is_own(used))
        for called in (*each.shows, *texts.calls(each), *_linked_tables(each, library), *own):
            if called not in found and (table := library.get(called)) and pack in (None, table.pack):
                found[called] = table
                waiting.append(table)
    return waiting


def _linked_tables(entry: Entry, library: Library) -> list[str]:
    # A table's links, or the treasure type of one of our monsters, would lead on through half the book.
    if isinstance(entry, Table) or (entry.kind == "monster" and not entry._is_own):
        return []
    linked = (*(target for text in texts.texts(entry) for target in markup.links(text)), *entry.see)
    return [each for each in linked if isinstance(library.get(each), Table)]


def _at_level(entry: Entry, level: int) -> Entry:
    """A spell with its figures at one caster level among its facts, in place of those for every level."""
    if not (isinstance(entry, Spell) and entry.scales):
        return entry
    figures: dict[str, list[str]] = {}
    for each in shown_at_level(entry, level):
        figures.setdefault(f"{each.label} at level {level}", []).append(each.text)
    facts = {**entry.facts, "Caster’s level": str(level), **{label: "; ".join(e) for label, e in figures.items()}}
    marks = tuple(replace(mark, on=(*mark.on, *figures)) if "scales" in mark.on else mark for mark in entry.marks)
    return replace(entry, facts=facts, marks=marks, scales=())
