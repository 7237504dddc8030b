"""Recognising Tableside's own files, wherever they are dropped or chosen. shell/opening.js sends each to its place."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass

from tableside.campaign import backup
from tableside.campaign.store import SET_ASIDE
from tableside.errors import TablesideError
from tableside.exchange.limits import MAX_BYTES
from tableside.ui.actions import Upload, action
from tableside.ui.session import Args, Session

_HEAD = 100_000
_SMALL_FILE = 1_000_000
_CRAWL = re.compile(r'"company"\s*+:\s*+\{[^{}\[\]]*+\[\s*+\{[^{}]*?"calling"\s*+:')
_SET_ASIDE = re.compile(rf'\s*+\{{\s*+"{SET_ASIDE}')
_SECTION = re.compile(r"^[ \t]*+\[", re.MULTILINE)
_BODY = re.compile(r"""^[ \t]*+body *+= *+["']""", re.MULTILINE)
_DESIGN_KEY = re.compile(r"^(?:format|name) *+=", re.MULTILINE)
_TITLE = re.compile(r"^title *+=", re.MULTILINE)
_MARKUPS = ("md", "wiki", "txt", "html", "csv")


class MisplacedError(TablesideError):
    """One of our own files cannot be read where it was given."""


@dataclass(frozen=True)
class Place:
    """The action that reads a kind of file, and the most bytes that it takes.

    `address` is the page that then shows it. With none, the action goes there itself.
    """

    title: str
    act: str
    most: int
    address: str = ""


BACKUP = Place("Settings", "backup.choose", backup.MAX_BYTES, "settings/#backup")
CRAWL = Place("DeathMaze", "crawl.open_file", _SMALL_FILE)
DESIGN = Place("the monster designer", "designs.open_file", _SMALL_FILE)
IMPORT = Place("Import", "importing.add_file", MAX_BYTES, "import/")
_WAYS_IN = {
    BACKUP: "a backup. Bring it in as a file with “Restore a backup”, in Settings",
    CRAWL: "a saved crawl. Bring it in as a file with “Open a saved game”, in DeathMaze",
    DESIGN: "a monster’s design. Bring it in as a file, in the monster designer",
}


def place_of(name: str, data: bytes) -> Place | None:
    """Return where a file that Tableside saves is read, or None for any other file.

    Only the file's start is examined, so that a damaged one still reaches its own reader.
    """
    text = data[:_HEAD].decode(json.detect_encoding(data), errors="replace")
    suffix, top = name.rpartition(".")[2].lower(), _SECTION.split(text, maxsplit=1)[0]
    if backup.looks_like_a_backup(text[:200].encode()):
        return BACKUP
    if _CRAWL.search(text):
        return CRAWL
    if _BODY.search(top) and (suffix == "toml" or _DESIGN_KEY.search(top)):
        return DESIGN
    if _SET_ASIDE.match(text):
        raise MisplacedError(f"{name} holds saved data that Tableside could not read. Open it in a text editor.")
    exported = (suffix == "toml" and _TITLE.search(text)) or (suffix == "json" and '"results"' in text)
    return IMPORT if exported or suffix in _MARKUPS else None


def check_importable(name: str, data: bytes) -> None:
    """Refuse a backup, a saved crawl or a design, which the importer would turn into junk tables."""
    if (found := place_of(name, data)) in _WAYS_IN:
        raise MisplacedError(f"{name} is {_WAYS_IN[found]}.")


@action
def place(session: Session, args: Args) -> None:
    """Tell the page which action should read a file, judging by the file's start.

    Nothing is sent if that is already the action of the `field` that it was given to. A file that is not ours stays
    with its field, or goes to the importer if it was dropped outside one.
    """
    found = place_of(args["filename"], session.kept(Upload).content) or (None if args["field"] else IMPORT)
    if found and found.act != args["field"]:
        session.effect("file-place", **asdict(found))
