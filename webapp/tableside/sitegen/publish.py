"""Puts a finished site in its folder. A build that fails changes nothing, and files that are not ours are kept."""

import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from tableside.sitegen.cache import BuildError, cache_folder, fingerprint, locked

T = TypeVar("T")
MARKER = ".tableside.json"
_STAGING = ".tableside-building-"
_PACKAGE = Path(__file__).parents[1]
_KEPT_BY_HOSTS = {"CNAME", "_headers", "_redirects"}
# A site has one of these. The second is how earlier releases named theirs.
_OUR_BUNDLES = ("runtime/roll-*.bundle", "runtime/tableside-*")
# Earlier releases kept this in `site/.gitignore`, where it made git ignore every copy of the site too.
_OLD_IGNORE = [b"*", b"!.gitignore"]


@dataclass(frozen=True)
class Built:
    """What a site's folder records about the build that wrote it."""

    names: list[str]
    """The files and folders at its top that the build wrote, and so may replace."""
    program: str
    """The fingerprint of the code and the packs."""
    tables: str | None
    """The fingerprint of what makes it a group's edition, if it is one."""
    format: int = 1


def publish(out: Path, tables: Path | None, write: Callable[[Path], T], options: str = "") -> T:
    """Have `write` make a site in an empty folder, swap it in for the one in `out`, and return what `write` did.

    The folder itself stays, since it may be a mount, a link, a git work tree or someone's working directory.
    """
    with locked(cache_folder() / "sites" / f"{fingerprint(str(out.resolve()))}.lock"):
        replaceable = _replaceable(out)
        program, own = program_fingerprint(), tables_fingerprint(tables, out, options)
        created = not out.exists()
        out.mkdir(parents=True, exist_ok=True)
        for abandoned in out.glob(f"{_STAGING}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        try:
            with tempfile.TemporaryDirectory(prefix=_STAGING, dir=out) as staging:
                new, old = Path(staging, "new"), Path(staging, "old")
                new.mkdir()
                old.mkdir()
                result = write(new)
                names = sorted(path.name for path in new.iterdir())
                (new / MARKER).write_text(json.dumps(asdict(Built(names, program, own)), indent=1), "utf-8")
                _swap(out, new, old, {*replaceable, *names, MARKER, *_old_ignore(out)})
                return result
        finally:
            if created and not any(out.iterdir()):
                out.rmdir()


def built(out: Path) -> Built | None:
    """The record of the site in `out`, or None if there is no whole site there."""
    record = _record(out)
    return record if record and all((out / name).exists() for name in record.names) else None


def program_fingerprint() -> str:
    # A checkout keeps the packs and the manual beside the source root; the wheel has them inside the package.
    packs = [] if (_PACKAGE / "packs").is_dir() else [_PACKAGE.parents[1] / name for name in ("tables", "docs")]
    return fingerprint(*(part for folder in (_PACKAGE, *packs) for part in _contents(folder)))


def tables_fingerprint(tables: Path | None, out: Path, options: str = "") -> str | None:
    if tables is None:
        return fingerprint(options) if options else None
    if tables.is_file():
        return fingerprint(options, tables)
    if not tables.is_dir():
        raise BuildError(f"{tables} is not a folder or a file. Give a backup, or the folder of your pages or tables.")
    if out.resolve().is_relative_to(tables.resolve()):
        raise BuildError(f"The site would be written among your tables. Choose an --out that is outside {tables}.")
    return fingerprint(options, *_contents(tables))


def _contents(folder: Path) -> Iterator[str | Path]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            yield from (name.as_posix(), path)


def _old_ignore(out: Path) -> list[str]:
    """Return `.gitignore` in a list if `out` has the one that an earlier release wrote, and not a user's own."""
    file = out / ".gitignore"
    return [file.name] if file.is_file() and file.read_bytes().split() == _OLD_IGNORE else []


def _record(out: Path) -> Built | None:
    try:
        fields = json.loads((out / MARKER).read_bytes())
        return Built([str(name) for name in fields["names"]], fields["program"], fields["tables"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _replaceable(out: Path) -> set[str]:
    """The names in `out` that an earlier build wrote. A folder that holds something else is refused."""
    if not out.exists():
        return set()
    if not out.is_dir():
        raise BuildError(f"{out} is a file. --out takes a folder.")
    present = {path.name for path in out.iterdir()}
    if record := _record(out):
        return present.intersection(record.names)
    others = sorted(name for name in present - _KEPT_BY_HOSTS if not name.startswith("."))
    # Copying a site often leaves its hidden files behind, the record among them.
    if others and not any(any(out.glob(bundle)) for bundle in _OUR_BUNDLES):
        raise BuildError(
            f"{out} holds {others[0]}, and is not a Tableside site, so it was left alone. "
            "Choose a new or empty folder with --out."
        )
    return set()


def _swap(out: Path, new: Path, old: Path, names: set[str]) -> None:
    """Move `names` from `out` to `old`, and from `new` to `out`. If a rename fails, the earlier ones are undone."""
    done: list[tuple[Path, Path]] = []
    try:
        for name in sorted(names):
            for source, target in ((out / name, old / name), (new / name, out / name)):
                if source.exists() or source.is_symlink():
                    source.rename(target)
                    done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise
