"""Imports files and pasted text as entries of pack `my`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tableside.content.entries import Entry
from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.exchange import _rosters
from tableside.exchange.assembly import Source, assemble
from tableside.exchange.detection import read_source
from tableside.exchange.drafts import Doubt, Report
from tableside.exchange.limits import MAX_BYTES, MAX_FILES, ExchangeError, at_most

SUFFIXES = (
    *(".txt", ".csv", ".tsv", ".md", ".markdown", ".html", ".htm", ".wiki", ".mediawiki"),
    *(".json", ".jsonc", ".db", ".toml", ".yaml", ".yml", ".ipt"),
)
_NAMES = {
    "text": "plain text",
    "csv": "CSV",
    "tsv": "tab-separated cells",
    "markdown": "Markdown",
    "html": "HTML",
    "mediawiki": "MediaWiki",
    "dokuwiki": "DokuWiki",
    "foundry": "Foundry JSON",
    "5etools": "5etools homebrew",
    "json": "JSON",
    "roll20": "Roll20 commands",
    "toml": "Tableside TOML",
    "yaml": "YAML",
    "ipt": "Inspiration Pad Pro",
    "perchance": "Perchance lists",
    "tracery": "Tracery",
    "hex-describe": "Hex Describe",
}
_NO_TABLE = (
    "no table was found. Give a row on each line, such as “1-2 Rats”, a list with an item on each, or a stat block."
)


@dataclass(frozen=True)
class Imported:
    """What was read. Nothing has been saved.

    `entries` are in the files' order, with distinct ids in pack `my` made from their titles. Each file
    gives its tables, then its monsters and spells, then a note of its other text; our TOML may hold any kind.
    `warnings` are plain sentences that name the file, the line and the cause. `format` is a name to show, such as
    "Foundry JSON". `doubts` are the places that can be read in another way.
    """

    entries: tuple[Entry, ...]
    warnings: tuple[str, ...]
    format: str
    doubts: tuple[Doubt, ...] = ()

    @property
    def tables(self) -> list[Table]:
        return [entry for entry in self.entries if isinstance(entry, Table)]


def read_tables(
    data: bytes | str,
    filename: str = "",
    *,
    library: Library | None = None,
    encoding: str = "",
    readings: Collection[str] = (),
) -> Imported:
    """Read a paste or a file in any format. Give a file as bytes, so that its encoding can be worked out.

    Links lead to the tables of the same file, then to `library`: to its own entries by title, and to any by id.
    An id may be one that `library` already has: ask the user, and use `with_ids` to keep both.
    `encoding` overrules the guess. `readings` has the ids of the `Imported.doubts` to be read the other way.
    Raises a `TablesideError` if nothing is found, the file is broken, or it is past a limit.
    """
    return read_many([(filename, data)], library=library, encoding=encoding, readings=readings)


def read_many(
    files: Iterable[tuple[str, bytes | str]],
    *,
    library: Library | None = None,
    encoding: str | Mapping[str, str] = "",
    readings: Collection[str] = (),
) -> Imported:
    """Read several (name, content) pairs as `read_tables` does, with links between them as follow-up rolls.

    `encoding` is for all the files, or for each by its name. A file that holds nothing is a warning, unless all are so.
    """
    sources: list[Source] = []
    for name, data in files:
        at_most(len(sources) + 1, MAX_FILES, "files")
        with _naming(name):
            chosen = encoding if isinstance(encoding, str) else encoding.get(name, "")
            sources.append(_source(data, Report(name, _encoding=chosen, _readings=frozenset(readings))))
    if not all(source._is_only_text for source in sources):
        for source in sources:
            _pass_over_text(source)
    found = [source for source in sources if not source._is_empty]
    with _naming(sources[0].report.name if len(sources) == 1 else ""):
        if not found:
            raise ExchangeError(_NO_TABLE)
        entries = assemble(found, library or Library())
    for source in sources:
        if source._is_empty:
            source.report.warn("line 1", "no table was found, so the file was passed over.")
    warnings = tuple(warning for source in sources for warning in source.report.warnings)
    doubts = tuple(doubt for source in sources for doubt in source.report._doubts.values())
    formats = ", ".join(dict.fromkeys(_NAMES[source.format] for source in found))
    return Imported(tuple(entries), warnings, formats, doubts)


def read_files(
    paths: Iterable[Path | str], *, library: Library | None = None, encoding: str = "", readings: Collection[str] = ()
) -> Imported:
    """Read files and folders as `read_many` does. A folder gives, at any depth, its files that end in `SUFFIXES`.

    Hidden files are passed over, and any other file is named in a warning.
    """
    files: list[tuple[str, Path]] = []
    others: list[str] = []
    for path in map(Path, paths):
        if not path.exists():
            raise ExchangeError(f"{path}: there is no such file or folder.")
        if not path.is_dir():
            files.append((path.name, path))
        for inner in sorted(path.rglob("*")):
            name = inner.relative_to(path)
            if inner.is_file() and not any(part.startswith((".", "~$")) for part in name.parts):
                if inner.suffix.lower() in SUFFIXES:
                    files.append((name.as_posix(), inner))
                else:
                    others.append(f"{name.as_posix()}: this kind of file is not read, so it was passed over.")
    found = read_many(
        ((name, _start_of(path)) for name, path in files), library=library, encoding=encoding, readings=readings
    )
    return Imported(found.entries, (*found.warnings, *others), found.format, found.doubts)


def _source(data: bytes | str, report: Report) -> Source:
    """Read one file, and turn any sheet of monsters or spells in it into entries."""
    source = read_source(data, report)
    source.drafts = _rosters.read(source.drafts, source._finds)
    return source


def _pass_over_text(source: Source) -> None:
    """Drop a file of prose among files of tables, such as a folder's readme, unless the user asks for it as a note."""
    if source._is_only_text and not source._is_empty:
        usual, other = "a file with no table, to be passed over", "a note"
        if not source.report._prefers("note", "line 1", usual=usual, other=other, quietly=True):
            source.report._loose.clear()


def _start_of(path: Path) -> bytes:
    """Enough of a file to read it, or to know that it is too long."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except ExchangeError as error:
        cause = str(error)
        raise ExchangeError(f"{name}: {cause}" if name else cause[:1].upper() + cause[1:]) from None
