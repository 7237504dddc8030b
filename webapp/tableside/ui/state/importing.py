"""What is in the import box, and how it reads. The page needs no Panel, so this is no param class."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tableside.campaign.own_imports import Arrival, OnClash
from tableside.content.editing.fields import MAX_TITLE
from tableside.content.library import Library
from tableside.errors import TablesideError
from tableside.exchange import ExchangeError, read_many
from tableside.exchange.drafts import Doubt


@dataclass
class ImportBox:
    """The pasted text and the files to import, and the entries that were read from them, its `arrivals`.

    `problem` says why the box cannot be read. `opened` has how many rows were asked for, by arrival. `reading` counts
    the times that the box was read, so that a tap on an earlier preview can be told apart. `turned` has the ids of the
    doubts that the user wants read the other way, and `encodings` their choice by file. `read_with` is the library in
    which names were looked up.
    """

    paste: str = ""
    files: list[tuple[str, bytes]] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    warnings: tuple[str, ...] = ()
    format: str = ""
    problem: str = ""
    on_clash: OnClash = OnClash.KEEP_BOTH
    opened: dict[int, int] = field(default_factory=dict)
    reading: int = 0
    doubts: tuple[Doubt, ...] = ()
    turned: frozenset[str] = frozenset()
    encodings: dict[str, str] = field(default_factory=dict)
    read_with: Library | None = None

    def set_paste(self, text: str, library: Library) -> None:
        if text != self.paste:
            self.paste = text
            # A doubt is known by its line, which may now hold something else. A file's has the file's name too.
            self.turned = frozenset(each for each in self.turned if ":" in each)
            self.read(library)

    def turn(self, doubt: str, library: Library, *, turned: bool) -> None:
        """Choose whether one doubtful passage is read the other way, and read the box again."""
        self.turned = self.turned | {doubt} if turned else self.turned - {doubt}
        doubts = self.doubts
        self.read(library)
        if self.problem:
            # The choice stays in view, so that it can be taken back.
            self.doubts = tuple(replace(each, turned=each.id in self.turned) for each in doubts)

    def set_encoding(self, name: str, encoding: str, library: Library) -> None:
        self.encodings = {**self.encodings, name: encoding}
        self.read(library)

    @property
    def plain_warnings(self) -> list[str]:
        """The warnings to list, less those that are already shown as a choice between two readings."""
        shown = tuple(f"It can also be read as {each.other}." for each in self.doubts)
        return [each for each in self.warnings if not each.endswith(shown)]

    def add_file(self, name: str, data: bytes, library: Library) -> None:
        """Add a file and read the box again. One that cannot be read is refused, and the others stay as they were."""
        if (name, data) in self.files:
            return
        before = vars(self).copy()
        self.files = [*self.files, (name, data)]
        self.read(library)
        if self.problem and not before["problem"]:
            problem = self.problem
            vars(self).update(before)
            raise ExchangeError(problem)

    @staticmethod
    def identity(name: str, data: bytes) -> str:
        """Return a key for a file, from its name and its bytes, since two files may share a name."""
        return str(hash((name, data)))

    def remove_file(self, identity: str, library: Library) -> None:
        self.files = [each for each in self.files if self.identity(*each) != identity]
        self.encodings = {name: self.encodings[name] for name, _ in self.files if name in self.encodings}
        self.read(library)

    def read(self, library: Library) -> None:
        """Read the paste and the files into `arrivals`. They are read as one, so that tables can call each other."""
        sources: list[tuple[str, bytes | str]] = [("", self.paste)] if self.paste.strip() else []
        chosen = {each.entry.id: each for each in self.arrivals}
        self.arrivals, self.warnings, self.problem, self.opened, self.doubts = [], (), "", {}, ()
        self.reading, self.read_with = self.reading + 1, library
        # Leave to replace was given for the tables that were shown, and not for these.
        self.on_clash = OnClash.KEEP_BOTH
        if not sources and not self.files:
            return
        try:
            found = read_many([*sources, *self.files], library=library, encoding=self.encodings, readings=self.turned)
        except TablesideError as error:
            self.problem = str(error)
            return
        self.warnings, self.format, self.doubts = found.warnings, found.format, found.doubts
        self.arrivals = [replace(chosen.get(each.id, Arrival(each, each.title)), entry=each) for each in found.entries]

    def name(self, at: int, title: str) -> None:
        """Set the title under which an arrival is saved. An empty title gives back the one that was read."""
        arrival = self.arrivals[at]
        self.arrivals[at] = replace(arrival, title=" ".join(title.split())[:MAX_TITLE] or arrival.entry.title)

    def want(self, at: int, *, wanted: bool) -> None:
        self.arrivals[at] = replace(self.arrivals[at], wanted=wanted)

    def clear(self) -> None:
        self.paste, self.files, self.turned, self.encodings = "", [], frozenset(), {}
        self.read(Library())
