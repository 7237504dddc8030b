"""The user's cache of downloads and build products, safe for several builds at once.

`build.py` imports this module before anything is installed, so it uses only the standard library.
"""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tableside.errors import TablesideError

_COMPLETE = ".complete"


class BuildError(TablesideError):
    """The site, or a tool that it needs, could not be made."""


def progress(message: str) -> None:
    """Say what a long step is doing, on stderr so that `--json` output stays clean."""
    print(f"{message} ...", file=sys.stderr, flush=True)


def cache_folder() -> Path:
    """Return the cache's folder: `TABLESIDE_CACHE` if it is set, or else the platform's usual place."""
    if chosen := os.environ.get("TABLESIDE_CACHE"):
        return Path(chosen).expanduser().absolute()
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "tableside" / "cache"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "tableside"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tableside"


def fingerprint(*parts: bytes | str | Path) -> str:
    """Return a short hash of these parts. A path stands for the bytes of its file."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part.encode() if isinstance(part, str) else part
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:12]


def cached(name: str, key: str, make: Callable[[Path], object], *, needs: str = ".") -> Path:
    """The folder that `make` filled for this key, made now unless a finished one that holds `needs` is there.

    A folder is filled in place, since virtual environments cannot be moved, and counts only once it is stamped.
    """
    folder = cache_folder() / f"{name}-{key}"

    def finished() -> bool:
        return (folder / _COMPLETE).exists() and (folder / needs).exists()

    if finished():
        return folder
    with locked(folder.with_name(f"{folder.name}.lock")):
        if not finished():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            try:
                make(folder)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            (folder / _COMPLETE).touch()
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock against other processes. The system frees it if this one is killed."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("ab")
    except OSError as error:
        raise BuildError(
            f"Cannot write to {path.parent}: {error.strerror}. Set TABLESIDE_CACHE to a folder that you can write to."
        ) from error
    with file:
        if not _take(file):
            progress(f"Waiting for another build ({path.stem})")
            while not _take(file):
                time.sleep(0.2)
        yield


def _take(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
