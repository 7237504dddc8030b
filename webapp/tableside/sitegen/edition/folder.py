"""Sorts a folder's files into pages, files of tables, and what is held back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from tableside.campaign import backup
from tableside.content.library import Library
from tableside.exchange import SUFFIXES, importing, read_many
from tableside.exchange.decoding import decode, tidy
from tableside.exchange.drafts import Report
from tableside.exchange.limits import MAX_FILES, at_most
from tableside.sitegen.edition import front_matter
from tableside.sitegen.edition.account import Account
from tableside.sitegen.edition.binding import Binder, Content, in_pack
from tableside.sitegen.edition.links import Files, anchors, relinked
from tableside.sitegen.edition.marks import ASK, YES, is_secret_path, secret_tag
from tableside.sitegen.edition.page import Page
from tableside.sitegen.edition.secret_entries import public_entries
from tableside.sitegen.edition.sifting import sift

SETTINGS = "edition.toml"
_MARKDOWN = (".md", ".markdown")
_TEXT = (*_MARKDOWN, ".txt", ".html", ".htm")
# A wiki keeps its settings and themes in the other kinds, so those are read only from a folder `tables`.
_ALWAYS_TABLES = (".csv", ".tsv", ".toml", ".ipt")
_SECRET_DATA = re.compile(r"""\b(?:secret|private|gm_?only)["']? *[:=] *true|class=\\?["']secret""", re.IGNORECASE)


@dataclass
class Folder:
    """Reads a group's folder. With `has_pages`, Markdown files are pages; without, they are read only for tables."""

    path: Path
    account: Account
    has_pages: bool
    encoding: str = ""
    leave_out: Sequence[str] = ()
    _texts: dict[str, tuple[front_matter.Front, str]] = field(default_factory=dict)

    def read(self, ours: Library) -> Content:
        found = (path.relative_to(self.path) for path in sorted(self.path.rglob("*")) if path.is_file())
        names = [name.as_posix() for name in found if ".git" not in name.parts and name.as_posix() != SETTINGS]
        files, unread = Files(names), list[str]()
        data: dict[str, bytes | str] = {}
        for name in names:
            if barred := self._barred(name):
                files.secret.add(name)
                self.account.hold(*barred)
            elif not self._is_read(name):
                unread.append(name)
            else:
                with importing._naming(name):
                    at_most(len(data) + 1, MAX_FILES, "files")
                    data[name] = importing._start_of(self.path / name)
                    if why := self._sift(name, data[name], files):
                        files.secret.add(name)
                        self.account.hold(name, why)
                        del data[name]
        pages = []
        for name, (front, text) in self._texts.items():
            data[name] = text = self._without_secret_links(name, text, files)
            if self.has_pages and name.lower().endswith(_MARKDOWN):
                pages.append(Page(name, front, text))
                del data[name]
        self._warn_of_unmarked(pages)
        if self.has_pages:
            content = Binder(self.path, files, pages, ours, self.account).bind(list(data.items()), self.encoding)
        else:
            imported = read_many(data.items(), library=ours, encoding=self.encoding) if data else None
            self.account.warnings += imported.warnings if imported else ()
            content = Content(public_entries(in_pack(imported.entries if imported else ()), self.account))
        shown = set(content.pictures.values())
        for name in unread:
            if self.path / name not in shown:
                self.account.hold(name, "it is not a page, a file of tables, or a picture that a page shows")
        return content

    def _barred(self, name: str) -> tuple[str, str] | None:
        """Return the file or folder whose name alone holds this file back, with the reason, or else None."""
        parts = name.split("/")
        for depth, part in enumerate(parts, 1):
            path = "/".join(parts[:depth])
            place = path + "/" * (depth < len(parts))
            if part.startswith((".", "~$")):
                return place, "it is hidden"
            if is_secret_path(place + "x" * (depth < len(parts))) or part.endswith(".excalidraw.md"):
                return place, "its name marks it as secret, or as a draft"
            if any(fnmatch(path.lower(), each.lower().strip("/")) for each in self.leave_out):
                return place, f"{SETTINGS} leaves it out"
        return None

    def _is_read(self, name: str) -> bool:
        path = PurePosixPath(name.lower())
        is_wanted = not self.has_pages or path.suffix in (*_MARKDOWN, *_ALWAYS_TABLES) or "tables" in path.parent.parts
        return is_wanted and path.suffix in SUFFIXES

    def _sift(self, name: str, data: bytes | str, files: Files) -> str:
        """Keep the public part of a file of text. Returns why the whole file is held back, if it is."""
        report = Report(name, _encoding=self.encoding)
        whole = tidy(decode(data, report))
        is_markdown = name.lower().endswith(_MARKDOWN)
        if f'"{backup.FORMAT}"' in whole and not is_markdown:
            return "it is a backup"
        if not name.lower().endswith(_TEXT):
            return "something in it is marked secret" if _SECRET_DATA.search(whole) else ""
        try:
            front, body = front_matter.split(whole)
        except ValueError as error:
            return f"its front matter cannot be read ({error}), and may mark it as secret"
        files.call(name, [*front.get("title", ()), *front.get("aliases", ())])
        if why := front_matter.why_secret(front, body) or secret_tag(body):
            return f"it is marked “{why}”"
        text, held = sift(body, prose=is_markdown)
        if held and not re.sub(r"\A\s*# .*", "", text).strip():
            return "all of it is secret"
        for line, what in held:
            self.account.hold(f"{name}, line {line}", what)
        files.secret_anchors[name] = anchors(body) - anchors(text)
        self._texts[name] = front, text
        self.account.warnings += report.warnings
        return ""

    def _without_secret_links(self, name: str, text: str, files: Files) -> str:
        left = relinked(text, lambda href, _: ASK if files.find(href, name).secret else None)
        if left != text:
            self.account.hold(name, "its links to what is not published")
        return re.sub(rf"`dice[^`]*{re.escape(ASK)}[^`]*`", ASK, left)

    def _warn_of_unmarked(self, pages: Sequence[Page]) -> None:
        """Warn if only some pages say `publish: true`. Some vaults publish only those, but we publish the rest too."""
        chosen = [page for page in pages if YES.intersection(page.front.get("publish", ()))]
        if chosen and len(chosen) < len(pages):
            cause = "it says “publish: true”, but pages that do not are published too. Mark those “publish: false”."
            self.account.warn(chosen[0].path, cause)
