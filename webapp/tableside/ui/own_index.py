"""The search index of the user's own entries: made in pieces between requests, and kept by the page between visits."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator

from tableside.campaign._collection import Saved, collection
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.store import Store
from tableside.content.library import MY
from tableside.content.search._pieces import Piece
from tableside.content.search.building import _in_steps
from tableside.content.search.words import spellings
from tableside.content.sieve import MAX_QUERY

# In characters of stored text. Every piece adds to a search, but each is loaded and saved in one step.
PIECE = 600_000
AT_ONCE = 150_000
# Each edit leaves a small piece. When there are more than so many, they are merged.
SMALL_PIECES = 8


class OwnIndex:
    """The index of the user's entries, as pieces that are searched together.

    Each entry is either `_waiting` to be indexed, or counts in one piece, its home, and is struck out of any other.
    """

    def __init__(
        self,
        store: Store,
        *,
        spawn: Callable[[Iterator[object]], None],
        keep: Callable[[str, str], None],
        answer_again: Callable[[], None],
    ) -> None:
        """`spawn` runs a job in steps. `keep` has the page keep a piece's text under its name, or drop it if empty.

        `answer_again` is called once all is indexed, if a search was answered before that.
        """
        self._store, self._spawn, self._keep, self._answer_again = store, spawn, keep, answer_again
        self._entries: dict[str, Saved] = {}
        self._waiting: dict[str, Saved] = {}
        self._just_saved: set[str] = set()
        self._homes: dict[str, Piece] = {}
        self._pieces: dict[str, Piece] = {}
        self._job: Generator[None] | None = None
        # How many entries the job may leave waiting.
        self._leaving = 0
        self._paused = self._off = False
        # Whether an answer has been given without some of the entries.
        self._owed = False
        store.watch(OWN_ENTRY, self._after_change)

    def pieces(self) -> list[Piece]:
        """Return the pieces to search. A few waiting entries are indexed at once, and any more by a background job."""
        self._notice_changes()
        if self._off:
            return []
        just_saved = [self._waiting[each] for each in sorted(self._just_saved) if each in self._waiting]
        if few := next((each for each in (list(self._waiting.values()), just_saved) if _size(each) <= AT_ONCE), []):
            for _ in self._index(few):
                pass
        self._just_saved.clear()
        self._owed |= bool(self._waiting)
        if self._waiting or few:
            self._start()
        return list(self._pieces.values())

    def having(self, text: str) -> set[str]:
        """The ids of the indexed entries that have all the words of a browser's filter."""
        words = spellings(text[:MAX_QUERY])
        return {entry_id for piece in self.pieces() for entry_id in piece.having(words)}

    @property
    def unsearched(self) -> str:
        """A notice that the last search left out some of the user's entries, or nothing if it had them all."""
        if self._off and self._entries:
            return "Your own entries are not searched on this visit. They can still be opened and rolled."
        if self._owed and self._waiting:
            return f"Still reading your own entries ({len(self._waiting):,} to go), so more may be found."
        return ""

    def take(self, name: str, text: str) -> None:
        """Use a piece that was kept from an earlier visit, for the entries that have not changed since."""
        piece = Piece.from_text(text)
        if piece is not None and piece.name == name:
            self._adopt(piece)
        elif name not in self._pieces:
            self._keep(name, "")

    def pause(self) -> None:
        self._paused = True
        if self._job:
            self._job.close()
            self._job = None

    def resume(self) -> None:
        self._paused = False
        self._start()

    def turn_off(self) -> None:
        self.pause()
        self._off = True

    def _after_change(self) -> None:
        # The editor saves at every key, so one changed entry is left for the next search.
        self._start(leaving=1)

    def _start(self, leaving: int = 0) -> None:
        self._leaving = leaving
        if not (self._job or self._paused or self._off):
            self._job = self._work()
            self._spawn(self._job)

    def _work(self) -> Generator[None]:
        try:
            while batch := _a_piece_of(self._next_to_index()):
                yield from self._index(batch)
                yield
        finally:
            self._job = None
        if self._owed:
            self._owed = False
            self._answer_again()

    def _next_to_index(self) -> Iterable[Saved]:
        """Return the waiting entries, latest first; or with none, those of the small pieces if these need merging."""
        self._notice_changes()
        if self._waiting:
            return reversed(self._waiting.values()) if len(self._waiting) > self._leaving else ()
        held = ([self._entries[each] for each in piece.ids] for piece in self._pieces.values())
        small = [entries for entries in held if _size(entries) < PIECE // 4]
        return [saved for entries in small for saved in entries] if len(small) > SMALL_PIECES else []

    def _index(self, batch: list[Saved]) -> Iterator[None]:
        entries, stamps = [], {}
        for saved in sorted(batch, key=lambda saved: saved.id):
            if (entry := saved.read_once()) and entry.id == saved.id:
                entries.append(entry)
                stamps[saved.id] = saved.stamp
            elif self._waiting.get(saved.id) is saved:
                del self._waiting[saved.id]
            yield
        for index in _in_steps(entries, {MY.id: MY}):
            yield
            if index is not None and stamps:
                piece = Piece.of(index, stamps)
                text = yield from piece.to_text()
                if self._adopt(piece):
                    self._keep(piece.name, text)

    def _adopt(self, piece: Piece) -> bool:
        """Make a piece the home of each of its entries that has not changed since. Return whether there are any."""
        self._notice_changes()
        for entry_id, stamp in piece.stamps.items():
            if entry_id in self._entries and self._entries[entry_id].stamp == stamp:
                self._strike_out(entry_id, but_keep=piece.name)
                self._homes[entry_id] = piece
            else:
                piece.strike_out(entry_id)
        if piece:
            piece.prepare()
            self._pieces[piece.name] = piece
        else:
            self._keep(piece.name, "")
        return bool(piece)

    def _notice_changes(self) -> None:
        before, entries = self._entries, collection(self._store).entries
        if entries is not before:
            self._entries = entries
            changed = {entry_id: saved for entry_id, saved in entries.items() if before.get(entry_id) is not saved}
            for entry_id in (*changed, *before.keys() - entries.keys()):
                self._strike_out(entry_id)
            self._waiting |= changed
            if _size(changed.values()) <= AT_ONCE:
                self._just_saved.update(changed)

    def _strike_out(self, entry_id: str, but_keep: str = "") -> None:
        """Remove an entry from the index. Drop its piece if that is now empty, unless it is named `but_keep`."""
        self._waiting.pop(entry_id, None)
        if (piece := self._homes.pop(entry_id, None)) is not None:
            piece.strike_out(entry_id)
            if not piece and piece.name != but_keep:
                del self._pieces[piece.name]
                self._keep(piece.name, "")


def _size(entries: Iterable[Saved]) -> int:
    return sum(len(saved.text) for saved in entries)


def _a_piece_of(entries: Iterable[Saved]) -> list[Saved]:
    batch, size = [], 0
    for saved in entries:
        batch.append(saved)
        if (size := size + len(saved.text)) >= PIECE:
            break
    return batch
