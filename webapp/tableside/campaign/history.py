"""A campaign's undo history. It covers the records that are `undoable`, and every action on them is a step::

    with change(store, "Brom: hit points"):
        store.put(PARTY, hurt)

A step holds, for each key that it changed, the stored text from before the action or, once it has been undone, the text
from after it. So undo and redo both swap that text with the present one, and are exact.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from tableside.campaign import journal
from tableside.campaign.codec import from_data, to_data
from tableside.campaign.journal import Note
from tableside.campaign.records import Record, _write_json
from tableside.campaign.store import Store, record_name
from tableside.errors import TablesideError

KEPT_STEPS = 1_000
KEPT_CHARACTERS = 2_000_000
ALWAYS_KEPT_STEPS = 10
_LONGEST_LABEL = 160
# The record whose characters have typed notes, which no step takes back.
_PARTY = "party"
_Texts = dict[str, str | None]


class HistoryError(TablesideError):
    """A step cannot be undone or redone."""


@dataclass(frozen=True)
class _Span:
    """Which steps the history has. Steps `first` to `done` are in effect, and the rest, up to `last`, are undone.

    A fight may have been stored with turns from before there were steps. Those turns can be undone until a step is
    `dropped` for room, and redone until something new is done, which sets `begun`.
    """

    first: int = 1
    done: int = 0
    last: int = 0
    dropped: bool = False
    begun: bool = False


@dataclass(frozen=True)
class _Step:
    """One undoable action. `other` has, by key, the texts that undoing or redoing it puts back.

    `sums` are checksums of what it left in those keys. `wrote` has the numbers of the journal notes that it added, and
    `held` keeps those notes while it is undone.
    """

    label: str
    other: Mapping[str, str | None]
    sums: Mapping[str, int]
    wrote: tuple[int, ...] = ()
    held: tuple[Note, ...] = ()


def _load_step(data: Any) -> _Step:
    step: _Step = from_data(_Step, {**data, "held": []})
    if step.other.keys() != step.sums.keys():
        raise ValueError("its texts and their checksums differ")
    return replace(step, held=journal._load_notes(data.get("held", ())))


HISTORY = Record[_Span]("history", "the undo history", 1, _Span, lambda d: from_data(_Span, d), per_campaign=True)
STEPS = Record[_Step | None](
    "history-step", "a step of the undo history", 1, lambda: None, _load_step, to_data, per_campaign=True
)


@contextmanager
def change(store: Store, label: str) -> Iterator[None]:
    """Make one step of all that is written inside, journal notes included. `label` says what Undo would take back.

    A change inside another joins it. If an error leaves the outermost, all that it wrote is put back. One that leaves
    the state as it was makes no step. After any other, what was undone can no longer be redone.
    """
    if store._before is not None:
        yield
        return
    latest_note = journal._last_number(store)
    with _recording(store) as before:
        try:
            yield
            wrote = range(latest_note + 1, journal._last_number(store) + 1)
            if step := _step_of(store, label, before, tuple(wrote)):
                _push(store, step)
        except BaseException:
            journal.take_out(store, range(latest_note + 1, journal._last_number(store) + 1))
            raise


@contextmanager
def _recording(store: Store) -> Iterator[_Texts]:
    """Gives the earlier text of each undoable key that is written inside, and puts those back after an error."""
    before = store._before = _Texts()
    try:
        yield before
    except BaseException:
        store.replace({key: text for key, text in before.items() if store.texts.get(key) != text})
        raise
    finally:
        store._before = None


def _step_of(store: Store, label: str, before: _Texts, wrote: tuple[int, ...] = ()) -> _Step | None:
    left = {key: _compared(key, store.texts.get(key)) for key in before}
    other = {key: text for key, text in before.items() if _compared(key, text) != left[key]}
    if not other and not wrote:
        return None
    label = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
    return _Step(label, other, {key: _checksum(left[key]) for key in other}, wrote)


def _push(store: Store, step: _Step) -> None:
    span = store.get(HISTORY)
    # With no span, any steps are left from one that could not be read.
    for item in store.items(STEPS) if span == _Span() else map(str, range(span.done + 1, span.last + 1)):
        store.delete(STEPS, item)
    first, done = span.first, span.done + 1
    store.put(STEPS, step, str(done))
    size = store.size(STEPS)
    while done - first >= KEPT_STEPS or (done - first >= ALWAYS_KEPT_STEPS and size > KEPT_CHARACTERS):
        size -= len(store.texts.get(store.key(STEPS, str(first)), ""))
        store.replace({store.key(STEPS, str(first)): None})
        first += 1
    store.put(HISTORY, _Span(first, done, done, span.dropped or first > span.first, begun=True))


def _compared(key: str, text: str | None) -> str:
    """Reduce a stored text to what the history compares: its data, without version, typed notes or varying escapes."""
    if text is None:
        return ""
    if record_name(key) == _PARTY and '"notes":' in text:
        text = json.dumps(_with_notes(text, None), separators=(",", ":"))
    elif not text.isascii():
        text = json.dumps(json.loads(text), separators=(",", ":"))
    return text.partition('"data":')[2]


def _checksum(compared: str) -> int:
    return crc32(compared.encode(errors="replace"))


def _with_notes(party: str, present: str | None) -> object:
    """A party's JSON with the notes that its characters have in `present`; or, with None, with no notes at all.

    It works on the stored form, so that a step keeps the format's version that it was made with.
    """
    stored = json.loads(party)
    now = {each["id"]: each for each in json.loads(present)["data"].get("characters", ())} if present else {}
    for each in stored["data"].get("characters", ()):
        if present is None or each["id"] in now:
            each.pop("notes", None)
            if notes := now.get(each["id"], {}).get("notes"):
                each["notes"] = notes
    return stored


def next_undo(store: Store) -> str:
    """The label of what `undo` would take back. Empty if there is nothing."""
    return _label(store, backwards=True)


def next_redo(store: Store) -> str:
    """The label of what `redo` would do again. Empty if there is nothing."""
    return _label(store, backwards=False)


def undo(store: Store) -> str:
    """Take back the latest step, and return its label. Refused if what it left has since been written over."""
    return _move(store, backwards=True)


def redo(store: Store) -> str:
    """Do again the step that was last undone, and return its label."""
    return _move(store, backwards=False)


def _next_step(store: Store, *, backwards: bool) -> _Step | None:
    span = store.get(HISTORY)
    number = span.done + (not backwards)
    return store.get(STEPS, str(number)) if span.first <= number <= span.last else None


def _label(store: Store, *, backwards: bool) -> str:
    # The fight's module makes its changes through this one.
    from tableside.campaign import fight

    if step := _next_step(store, backwards=backwards):
        return step.label
    span = store.get(HISTORY)
    if backwards:
        turn = None if span.dropped or span.done >= span.first else fight.next_undo(store)
    else:
        turn = None if span.begun or span.done < span.last else fight.next_redo(store)
    return fight._label_of(turn.lines) if turn else ""


def _move(store: Store, *, backwards: bool) -> str:
    label, span = _label(store, backwards=backwards), store.get(HISTORY)
    if not label:
        raise HistoryError(f"There is nothing to {'undo' if backwards else 'redo'}.")
    if step := _next_step(store, backwards=backwards):
        step = _swapped(store, step, backwards=backwards)
    else:
        step = _from_stored_turn(store, label, backwards=backwards)
    number = span.done + (not backwards)
    store.put(STEPS, step, str(number))
    store.put(
        HISTORY, replace(span, first=min(span.first, number), done=number - backwards, last=max(span.last, number))
    )
    return label


def _swapped(store: Store, step: _Step, *, backwards: bool) -> _Step:
    """Undo or redo a step, and return the step that reverses that. Refused if its keys have been changed since."""
    present = {key: store.texts.get(key) for key in step.other}
    if any(_checksum(_compared(key, text)) != step.sums[key] for key, text in present.items()):
        raise HistoryError(
            f"“{step.label}” cannot be {'undone' if backwards else 'redone'}, because a script or an older Tableside "
            "has changed the campaign since. Nothing was changed. Correct it by hand."
        )
    texts = {
        key: _write_json(_with_notes(text, now))
        if record_name(key) == _PARTY and text and (now := present[key])
        else text
        for key, text in step.other.items()
    }
    held = journal.take_out(store, step.wrote) if backwards else ()
    journal.put_back(store, step.held)
    store.replace(texts)
    sums = {key: _checksum(_compared(key, text)) for key, text in texts.items()}
    return replace(step, other=present, sums=sums, held=held)


def _from_stored_turn(store: Store, label: str, *, backwards: bool) -> _Step | None:
    """Undo or redo one of the fight's turns that no step covers, and make a step of that."""
    from tableside.campaign import fight

    with _recording(store) as before:
        (fight.undo if backwards else fight.redo)(store)
    return _step_of(store, label, before)
