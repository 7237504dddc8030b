"""A backup is one JSON file with every stored text, exactly as stored, and a checksum of them.

shell/backup-file.js writes the same file in the browser, where that must not depend on Python starting.
"""

from __future__ import annotations

import importlib
import json
import re
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tableside.campaign._merging import _changes, _Merge
from tableside.campaign._room import _MOST_RESTORED
from tableside.campaign.codec import from_data
from tableside.campaign.own_entries import _START, OWN_ENTRY
from tableside.campaign.own_imports import OnClash
from tableside.campaign.records import Record, TooNewError, UnreadableError, _write_json, read_json
from tableside.campaign.store import SET_ASIDE, Store, record_name, set_aside_in

FORMAT = "tableside-backup"
VERSION = 1
MAX_BYTES = _MOST_RESTORED
_UNCHANGED = "Nothing was changed."
COMPILED = "compiled/campaign-modules.txt"


@dataclass(frozen=True)
class Backup:
    """The stored texts of a device, by key. `made` is the local date and time, such as "2026-03-14 20:05"."""

    made: str
    texts: Mapping[str, str]

    def dumps(self) -> str:
        head = {"format": FORMAT, "version": VERSION, "made": self.made, "checksum": self.checksum}
        return _write_json({**head, "texts": dict(sorted(self.texts.items()))}, indent=1) + "\n"

    @property
    def checksum(self) -> str:
        """The CRC-32 of `json.dumps([made, sorted(texts.items())])`, taken a text at a time."""
        found = zlib.crc32(f"[{json.dumps(self.made)}, [".encode())
        for at, pair in enumerate(sorted(self.texts.items())):
            found = zlib.crc32(f"{', ' if at else ''}{json.dumps(pair)}".encode(), found)
        return f"{zlib.crc32(b']]', found):08x}"

    @property
    def counts(self) -> Counter[str]:
        """How many texts it has of each record, by name."""
        return Counter(map(record_name, self.texts))


@dataclass(frozen=True)
class OtherSide:
    """What `swap_back` returns to: the texts from before the last restore or, once that is `undone`, from after it.

    `shared` has the keys of the entries that the restore left alone. They stay as they are, and are not held twice.
    """

    texts: Mapping[str, str]
    undone: bool = False
    shared: frozenset[str] = frozenset()


# Version 2 adds `shared`.
BEFORE_RESTORE = Record[OtherSide | None](
    "before-restore",
    "your data from before a restore",
    2,
    lambda: None,
    lambda data: from_data(OtherSide, data),
    migrations={1: lambda data: data},
)


def module_names() -> list[str]:
    """The modules of `campaign`. The browser has no folder of them to look through, so the build lists them."""
    folder = Path(__file__).parent
    if (compiled := folder.parent / COMPILED).exists():
        return compiled.read_text().split()
    return sorted(path.stem for path in folder.glob("[!_]*.py"))


@cache
def records() -> dict[str, Record[Any]]:
    """Every record, by name."""
    modules = [importlib.import_module(f"tableside.campaign.{name}") for name in module_names()]
    return {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Record)}


def make_backup(store: Store, made: str) -> Backup:
    return Backup(made, _present(store))


def _present(store: Store) -> dict[str, str]:
    """Return the stored texts, less the copy that undoes a restore, or each backup would hold the one before it."""
    return {key: text for key, text in store.texts.items() if key != BEFORE_RESTORE.name}


def looks_like_a_backup(data: bytes) -> bool:
    return re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), data[:200]) is not None


def read_backup(data: bytes, name: str) -> Backup:
    """Read and check a backup file. `name` is the file's name, for messages.

    Raises `UnreadableError` with the reason, or its subclass `TooNewError`.
    """
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"{name} is over {MAX_BYTES // 10**6} MB, the most that a backup may be. {_UNCHANGED}")
    found = _parsed(data, name)
    version, made, texts = found.get("version"), found.get("made"), found.get("texts")
    if type(version) is not int or version < 1:
        raise _damaged(name, "it has no version")
    if version > VERSION:
        raise _too_new(name, f"backup format {version}, and this one reads up to {VERSION}")
    if not (isinstance(made, str) and isinstance(texts, dict) and all(isinstance(t, str) for t in texts.values())):
        raise _damaged(name, "a part of it is missing or of the wrong kind")
    backup = Backup(made, texts)
    if found.get("checksum") != backup.checksum:
        raise _damaged(name, "its contents do not match its checksum, so it was changed after it was made")
    return Backup(made[:40], _checked(texts, name))


def _parsed(data: bytes, name: str) -> dict[str, object]:
    if not data.strip():
        raise _damaged(name, "it is empty")
    try:
        found = read_json(data.decode(json.detect_encoding(data)))
    except ValueError as error:
        if looks_like_a_backup(data):
            place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise _damaged(name, f"it is cut short or garbled{place}") from None
        found = None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise UnreadableError(f"{name} is not a Tableside backup. A file of tables goes in by Import. {_UNCHANGED}")
    return found


def _checked(texts: Mapping[str, str], name: str) -> dict[str, str]:
    """Return a backup's texts with the unreadable ones set aside. Raises `TooNewError` for any from a later release.

    The checksum has passed, so an unreadable text was already so on the device, which would also set it aside.
    """
    kept = {key: text for key, text in texts.items() if key != BEFORE_RESTORE.name}
    for key, text in list(kept.items()):
        # Reading thousands of entries would take minutes. A damaged one is set aside when it is first used.
        if key.startswith(SET_ASIDE) or _starts_as_entry(key, text):
            continue
        record = records().get(record_name(key))
        if record is None:
            raise _too_new(name, f"it holds {record_name(key)[:40]!r}, which this one does not know")
        try:
            value = record.loads(text)
            if record is OWN_ENTRY and key != f"{OWN_ENTRY.name}/{value.slug}":
                raise UnreadableError(key)
        except TooNewError:
            raise _too_new(name, f"it holds {record.title} in a later format") from None
        except UnreadableError:
            set_aside_in(kept, key, kept.pop(key))
    return kept


def _starts_as_entry(key: str, text: str) -> bool:
    """Whether a text starts as that of the entry under this key would."""
    slug = key.removeprefix(f"{OWN_ENTRY.name}/")
    return (found := _START.match(text)) is not None and text.startswith(f'{slug}","entry":', found.end())


def _damaged(name: str, cause: str) -> UnreadableError:
    return UnreadableError(f"{name} is damaged: {cause}. {_UNCHANGED} Try another copy of the backup.")


def _too_new(name: str, cause: str) -> TooNewError:
    return TooNewError(f"{name} is from a newer Tableside ({cause}). {_UNCHANGED} Update this one, and try again.")


def after_restoring(store: Store, backup: Backup, choices: Mapping[str, OnClash] | None = None) -> dict[str, str]:
    """Return the texts that a restore would leave: the backup's, with all that only this device has.

    Where both have a campaign or an entry and they differ, the backup's replaces one with the same title, and is kept
    beside one with another. `choices` says otherwise, by the backup's id for it: `@main`, or `entry/inn`.
    """
    return _Merge(_present(store), backup.texts, choices or {}).texts


def replaced_by(store: Store, backup: Backup) -> list[str]:
    """The keys whose present texts a restore would change or remove."""
    after = after_restoring(store, backup)
    return [key for key, text in _present(store).items() if after.get(key) != text and not key.startswith(SET_ASIDE)]


def restore(store: Store, backup: Backup, choices: Mapping[str, OnClash] | None = None) -> set[str]:
    """Restore a backup, and return the names of the records that changed.

    `swap_back` undoes it, even on a later visit.
    """
    after = after_restoring(store, backup, choices)
    entries = (key for key in store.texts if record_name(key) == OWN_ENTRY.name)
    return _become(store, after, frozenset(key for key in entries if after.get(key) == store.texts[key]), undone=False)


def swap_back(store: Store) -> set[str]:
    """Undo the last restore. Doing so again redoes it, so that nothing made since is lost."""
    other = store.get(BEFORE_RESTORE)
    if other is None:
        raise UnreadableError("There is no restore to undo.")
    return _become(store, other.texts, other.shared, undone=not other.undone)


def _become(store: Store, texts: Mapping[str, str], shared: frozenset[str], *, undone: bool) -> set[str]:
    before = {key: text for key, text in _present(store).items() if key not in shared}
    changes = _changes(before, {key: text for key, text in texts.items() if key not in shared})
    if changes or undone:
        store.replace({**changes, BEFORE_RESTORE.name: BEFORE_RESTORE.dumps(OtherSide(before, undone, shared))})
    return set(map(record_name, changes))


def set_aside(store: Store) -> dict[str, str]:
    """The stored texts that could not be read, by key."""
    return {key: text for key, text in sorted(store.texts.items()) if key.startswith(SET_ASIDE)}
