"""Each campaign's journal: one sentence a note, kept for good in pages of a hundred.

A note holds names and never ids, since an undo frees ids. Its number is never used again, and says which page it is on.
"""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import Store
from tableside.errors import TablesideError
from tableside.rules.fight.state import Topic

MAX_TEXT = 2_000
_PAGE = 100
# A longer pause than this parts two evenings, so one that runs past midnight stays whole.
_BREAK_SECONDS = 6 * 60 * 60
_LAST_SECOND = 32_503_680_000  # The year 3000: a later time could not be shown as a date everywhere.
_TOPICS = {each.value: each for each in Topic}


class JournalError(TablesideError):
    """A note cannot be written or changed as asked."""


class Note(NamedTuple):
    """One line of the journal.

    `written` is the real time, in seconds since 1970, and `moment` the game's, as `Fight.moment` gives it.
    """

    number: int
    written: int
    moment: int
    topic: Topic
    text: str
    secret: bool = False


def _load_notes(data: Any) -> tuple[Note, ...]:
    """Read notes, each stored as a list. The codec would take ten times as long over a journal of years."""
    notes = []
    for number, written, moment, topic, text, secret in data:
        kinds = type(number), type(written), type(moment), type(text), type(secret)
        if kinds != (int, int, int, str, bool) or not 0 <= written <= _LAST_SECOND:
            raise ValueError(f"note {number!r:.20} has a part of the wrong kind")
        notes.append(Note(number, written, moment, _TOPICS[topic], text, secret))
    return tuple(notes)


# The number of the latest note.
JOURNAL = Record[int]("journal", "the journal", 1, int, lambda data: from_data(int, data), per_campaign=True)
PAGES = Record[tuple[Note, ...]](
    "journal-page", "a page of the journal", 1, tuple, _load_notes, list, per_campaign=True
)


def _page_of(number: int) -> str:
    return f"{number // _PAGE:07}"


def _last_number(store: Store) -> int:
    """Return the latest note's number. If the stored count has been lost, it is taken from the pages."""
    return store.get(JOURNAL) or next((each.number for each in notes(store)), 0)


def _checked(text: str) -> str:
    text = " ".join(text.split())
    if not text:
        raise JournalError("A line of the journal needs some text. Type it first.")
    if len(text) > MAX_TEXT:
        raise JournalError(f"A line holds at most {MAX_TEXT:,} characters, not {len(text):,}. Split it in two.")
    return text


def _clipped(text: str) -> str:
    """Cut a line that Tableside writes itself to `MAX_TEXT`, so that its length never makes an action fail."""
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"


def add_note(store: Store, text: str, moment: int, topic: Topic = Topic.NOTE, *, secret: bool = False) -> Note:
    """Add a note to the journal. Inside `history.change`, it is undone with that step; otherwise Undo leaves it."""
    note = Note(_last_number(store) + 1, int(time.time()), moment, topic, _checked(text), secret)
    put_back(store, [note])
    store.put(JOURNAL, note.number)
    return note


def edit_note(store: Store, number: int, *, text: str | None = None, secret: bool | None = None) -> None:
    """Change a note's text, its secrecy, or both. An argument that is None leaves that part as it is."""
    note = next((each for each in store.get(PAGES, _page_of(number)) if each.number == number), None)
    if note is None:
        raise JournalError("That line is no longer in the journal: it was deleted, or its step was undone.")
    text = note.text if text is None else _checked(text)
    put_back(store, [note._replace(text=text, secret=note.secret if secret is None else secret)])


def take_out(store: Store, numbers: Iterable[int]) -> tuple[Note, ...]:
    """Delete those of these notes that are still there, and return them."""
    wanted, taken = set(numbers), list[Note]()
    for item in sorted(set(map(_page_of, wanted))):
        page = store.get(PAGES, item)
        taken += (each for each in page if each.number in wanted)
        if rest := tuple(each for each in page if each.number not in wanted):
            store.put(PAGES, rest, item)
        else:
            store.delete(PAGES, item)
    return tuple(taken)


def put_back(store: Store, taken: Iterable[Note]) -> None:
    """Store each note on its page, in order, replacing any note with the same number."""
    for note in taken:
        others = (each for each in store.get(PAGES, _page_of(note.number)) if each.number != note.number)
        store.put(PAGES, tuple(sorted((*others, note))), _page_of(note.number))


def notes(store: Store) -> Iterator[Note]:
    """Yield the journal's notes, newest first. A page is read only when it is reached."""
    for item in reversed(store.items(PAGES)):
        yield from reversed(store.get(PAGES, item))


def evenings(store: Store) -> Iterator[list[Note]]:
    """The notes of each evening of play. Both the evenings and their notes come newest first."""
    evening: list[Note] = []
    for note in notes(store):
        if evening and abs(evening[-1].written - note.written) > _BREAK_SECONDS:
            yield evening
            evening = []
        evening.append(note)
    if evening:
        yield evening
