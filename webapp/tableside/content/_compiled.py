"""Data that the build works out for the browser. It is stored in parts, so that an update fetches only a few."""

from __future__ import annotations

import pickle
import pkgutil
import zlib
from collections.abc import Iterable
from typing import Any, TypeVar

T = TypeVar("T")
_AVERAGE_RUN = 100


def runs(items: Iterable[tuple[str, T]], average: int = _AVERAGE_RUN) -> list[dict[str, T]]:
    """Cut keyed items into runs of neighbours, which compress well together. A run has `average` items, on average.

    The keys alone decide where a run ends, so adding or changing an item leaves every other run as it was.
    """
    found: list[dict[str, T]] = [{}]
    for key, item in items:
        if found[-1] and zlib.crc32(key.encode()) % average == 0:
            found.append({})
        found[-1][key] = item
    return found


def in_parts(path: str, head: object, items: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """Return the files that `read_parts` reads, by their path in the package: `path`, and one for each run of items."""
    parts = {
        path.replace(".", f"-{zlib.crc32(next(iter(run), '').encode()):08x}."): pickle.dumps(list(run.values()), 5)
        for run in runs(items)
    }
    return {path: pickle.dumps((head, list(parts)), 5), **parts}


def read(path: str) -> bytes | None:
    """Return a compiled file, by its path in the package. None outside the browser, where nothing is compiled."""
    try:
        # This asks the package's loader, which in the browser unpacks the file only now.
        return pkgutil.get_data("tableside", path)
    except FileNotFoundError:
        return None


def read_parts(path: str) -> tuple[Any, list[bytes]] | None:
    """Return the head and the items that `in_parts` stored, or None where nothing is compiled."""
    if (compiled := read(path)) is None:
        return None
    head, parts = pickle.loads(compiled)
    return head, [item for part in parts for item in pickle.loads(read(part) or b"")]
