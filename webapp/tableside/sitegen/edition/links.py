"""Finds the file that a link names, as MkDocs or Obsidian would."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import unquote

from tableside.sitegen.edition.marks import is_secret_path

ELSEWHERE = re.compile(r"[a-z][a-z+.-]+:(?! )|//", re.IGNORECASE)
_LINK = re.compile(
    r"!?(?:\[\[(?P<wiki>[^\[\]\n]++)\]\]"
    r"|\[(?P<label>(?:[^\[\]]|\[[^\[\]]*+\]){0,500}+)\]"
    r"(?:\( *<?(?P<address>(?:[^()<>\n\"]|\([^()]*+\))*+)>?(?: *\"[^\"]*+\")? *\)|\[(?P<name>[^\[\]]*+)\]|(?!:)))"
)
_DEFINITION = re.compile(r"^ *\[([^\[\]^]+)\]: *<?([^<>\n\"]+)", re.MULTILINE)


class Target(NamedTuple):
    """Where a link leads. `file` is empty if it names none. `anchor` is in the form that `key` returns."""

    file: str
    anchor: str
    secret: bool


def key(heading: str) -> str:
    """Reduce a heading or an anchor to its lower-case letters and digits, so that every tool's spelling matches."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def anchors(text: str) -> set[str]:
    """The keys of a page's headings and block ids."""
    found = re.findall(r"^[ >]*#+ *([^{\n]+)|^(.+)\n(?:=+|-+)$|\^([\w-]+) *$|\{:? *#([\w-]+)", text, re.MULTILINE)
    return {key("".join(each)) for each in found}


def wiki_parts(inside: str) -> tuple[str, str]:
    """The address and the label of a link in double brackets."""
    target, _, label = inside.replace("\\|", "|").partition("|")
    note, _, anchor = re.sub(r"#?\^", "#", target).partition("#")
    return f"{note.strip()}#{anchor}", label.strip() or anchor.rpartition("#")[2].strip() or note.strip()


def relinked(text: str, change: Callable[[str, str], str | None]) -> str:
    """The text with each link replaced by what `change` makes of its address and label, unless that is None."""
    defined = {name.casefold(): address.strip() for name, address in _DEFINITION.findall(text)}

    def one(link: re.Match[str]) -> str:
        if link["wiki"]:
            return change(*wiki_parts(link["wiki"])) or link[0]
        address = link["address"] or defined.get((link["name"] or link["label"]).casefold())
        if changed := address and change(address.strip(), link["label"]):
            return changed
        return link[0].replace(link["label"], _LINK.sub(one, link["label"]), 1)

    return _LINK.sub(one, text)


class Files:
    """Every file of the folder, by its path. `secret` and `secret_anchors` are filled in as they are read."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = {path.casefold(): path for path in paths}
        self._named: defaultdict[str, list[str]] = defaultdict(list)
        self.secret: set[str] = set()
        self.secret_anchors: dict[str, set[str]] = {}
        for path in self._paths.values():
            self.call(path, [posixpath.basename(path), posixpath.splitext(posixpath.basename(path))[0]])

    def call(self, path: str, names: Iterable[str]) -> None:
        """Let links name a file by these too."""
        for name in names:
            self._named[key(name)].append(path)

    def find(self, address: str, page: str) -> Target:
        if ELSEWHERE.match(address):
            return Target("", "", False)
        path, _, fragment = unquote(address).partition("#")
        file, anchor = self._file(path.replace("\\", "/"), page) if path else page, key(fragment.rpartition("#")[2])
        if not file:
            return Target("", "", is_secret_path(path))
        hidden = self.secret_anchors.get(file, set())
        return Target(file, anchor, file in self.secret or any(key(each) in hidden for each in fragment.split("#")))

    def _file(self, path: str, page: str) -> str:
        bare = path.casefold().strip("/").removesuffix(".html")
        # A built MkDocs page is a folder, and some links are written from there.
        for start in (posixpath.dirname(page), "", posixpath.splitext(page)[0])[path.startswith("/") :]:
            for ending in ("", ".md", ".markdown", "/index.md", "/readme.md"):
                if found := self._paths.get(posixpath.normpath(posixpath.join(start.casefold(), bare) + ending)):
                    return found
        named = self._named.get(key(posixpath.basename(bare)) or "/", [])
        named = [each for each in named if bare in each.casefold()] or named
        return min(named, key=lambda each: (each not in self.secret, len(each)), default="")
