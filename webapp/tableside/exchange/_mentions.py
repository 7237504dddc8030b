"""The monsters and spells of one file, and the marks that stand for them in its tables and its note."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tableside.content import markup, texts
from tableside.content._group import without_group
from tableside.content.entries import Entry, Monster
from tableside.exchange.drafts import _MARK, Report
from tableside.exchange.limits import MAX_TITLE

_FIRST_MARK = 0xF0000


@dataclass
class Found:
    """A monster or a spell as it was found: an entry with no id yet, and the `doubts` to warn of.

    `name` and `printed` are its name and its whole wording in the file. They are put back where its mark stands.
    """

    entry: Entry
    doubts: list[str]
    name: str = ""
    printed: str = ""


@dataclass
class Finds:
    """The monsters and spells found in one file.

    `entries` holds each one once. `mentions` has an item for each mark: an index into `entries`, and what was found.
    """

    report: Report
    ascending: bool = False
    entries: list[Entry] = field(default_factory=list)
    mentions: list[tuple[int, Found]] = field(default_factory=list)
    groups_differ: bool = False
    _by_title: dict[tuple[str, str], list[int]] = field(default_factory=dict)

    def settle_scale(self, place: str) -> None:
        """Decide whether the file's armour classes ascend.

        `place` is where one is too high to be descending, or is empty if none is. Given a place, they are read as
        ascending unless the user has chosen otherwise.
        """
        usual, other = "ascending armour classes, in which 10 is no armour", "descending ones, as they are written"
        self.ascending = bool(place) and not self.report._prefers("descending", place, usual=usual, other=other)

    def add(self, found: Found, place: str) -> str:
        """Record a monster or a spell, and return the mark that stands for it in the text.

        A monster that is printed twice is one entry. If the two groups differ, the entry has neither group's figures.
        """
        entry = replace(found.entry, title=found.entry.title[:MAX_TITLE].strip() or f"Unnamed {found.entry.kind}")
        for doubt in found.doubts:
            self.report.warn(place, f"{entry.title}: {doubt}")
        namesakes = self._by_title.setdefault((entry.kind, markup.fold(entry.title)), [])
        at = next((n for n in namesakes[-20:] if _kind(self.entries[n]) == _kind(entry)), len(self.entries))
        if at == len(self.entries):
            if namesakes:
                entry = replace(entry, title=f"{entry.title} ({len(namesakes) + 1})")
                self.report.warn(place, f"another {entry.kind} above has this name, so this one is {entry.title}.")
            namesakes.append(at)
            self.entries.append(entry)
        elif isinstance(first := self.entries[at], Monster) and first.figures != entry.figures:
            self.entries[at], self.groups_differ = without_group(first), True
        self.mentions.append((at, found))
        return chr(_FIRST_MARK + len(self.mentions) - 1)

    def restored(self, entry: Entry, made: Sequence[Entry]) -> Entry:
        """An entry with its marks turned into links to `made`, which are `entries` with their ids."""

        def restore(text: str) -> str:
            pieces, done = [], 0
            for mark in _MARK.finditer(text):
                if (number := ord(mark[0]) - _FIRST_MARK) < len(self.mentions):
                    at, found = self.mentions[number]
                    pieces.append(_MARK.sub("", _linked(text[done : mark.start()], found, made[at])))
                    done = mark.end()
            return "".join([*pieces, text[done:]])

        if not self.mentions:
            return entry
        title = markup.plain(restore(markup.escape(entry.title)))[:MAX_TITLE].strip() or "Untitled"
        return texts.map_texts(replace(entry, title=title), restore)


def _kind(entry: Entry) -> Entry:
    alone = without_group(entry) if isinstance(entry, Monster) else entry
    return replace(alone, title="")


def _linked(before: str, found: Found, entry: Entry) -> str:
    """Return the text `before` a mark, followed by the words that the mark stood for, with the name as a link."""
    ahead, name, rest = found.printed.partition(found.name) if found.name else ("", "", "")
    if not name:
        before = before if found.printed else f"{before}{markup._capital(entry.kind)}: "
        return before + markup.link(entry.id, entry.title) + (found.printed and f": {markup.escape(found.printed)}")
    before = before if ahead else before.removesuffix(markup.escape(name))
    return before + markup.escape(ahead, before_markup=True) + markup.link(entry.id, name) + markup.escape(rest)
