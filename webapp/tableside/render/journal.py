"""The journal by evening: what a search finds in it, and its page."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from tableside.campaign import journal
from tableside.campaign.journal import Note
from tableside.campaign.store import Store
from tableside.content.sieve import Sieve, _spaced
from tableside.render.engine import render
from tableside.rules.becmi.clock import written_moment


class Evening(NamedTuple):
    """One evening of play. `first` is the note that began it, and `notes` are those to show, newest first."""

    first: Note
    notes: Sequence[Note]

    @property
    def date(self) -> str:
        """`Friday 6 March 2026`, by the device's own time zone."""
        began = time.localtime(self.first.written)
        return time.strftime(f"%A {began.tm_mday} %B %Y", began)


def found_evenings(store: Store, query: str, words: dict[Note, str]) -> Iterator[Evening]:
    """The evenings with notes that have all the words of `query`, newest first. `words` is a cache."""
    typed, sieve = query.strip().casefold(), Sieve(query)
    # The sieve finds the starts of words. Signs are no words, and some scripts put no spaces between theirs.
    anywhere = not (has_words := bool(sieve)) or not typed.isascii()

    def passes(note: Note) -> bool:
        if anywhere and typed in note.text.casefold():
            return True
        if note not in words:
            words[note] = _spaced(f"{note.text} {note.topic}{' secret' * note.secret}")
        return has_words and sieve.passes(words[note])

    for notes in journal.evenings(store):
        if passed := list(filter(passes, notes)) if typed else notes:
            yield Evening(notes[-1], passed)


def journal_html(evenings: Iterable[Evening], limit: int, editing: Collection[int], *, searching: bool) -> Markup:
    """Render the journal's first `limit` notes, by evening. `evenings` is read only as far as needed."""
    shown = []
    for evening in evenings:
        if limit > 0:
            shown.append(evening._replace(notes=evening.notes[:limit]))
        if (limit := limit - len(evening.notes)) < 0:
            break
    return render(
        "journal/evenings.html",
        evenings=shown,
        more=limit < 0,
        editing=editing,
        searching=searching,
        written_moment=written_moment,
    )
