"""Makes entries of a folder's pages and tables, with the links between them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from tableside.content import markup
from tableside.content._edition import PACK
from tableside.content._own import OWN, own_id
from tableside.content.entries import ContentError, Entry, Rule
from tableside.content.library import Library
from tableside.content.tables import Table
from tableside.exchange import Slugs, importing, with_ids
from tableside.exchange.assembly import _as_title, assemble
from tableside.exchange.drafts import Report
from tableside.render.addresses import address
from tableside.sitegen.cache import BuildError
from tableside.sitegen.edition.account import Account
from tableside.sitegen.edition.links import ELSEWHERE, Files, relinked
from tableside.sitegen.edition.marks import ASK
from tableside.sitegen.edition.page import Page
from tableside.sitegen.edition.page_html import Lead, Writer
from tableside.sitegen.edition.secret_entries import public_entries
from tableside.sitegen.hashed import address_of

# An SVG may hold scripts, and text that is not seen.
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")
MAX_PICTURE = 10_000_000


@dataclass
class Content:
    """What a group publishes. `pages` is as in `Library._pages`. `pictures` has the file for each address."""

    entries: list[Entry] = field(default_factory=list)
    pages: dict[str, tuple[str, ...]] = field(default_factory=dict)
    pictures: dict[str, Path] = field(default_factory=dict)


def in_pack(entries: Sequence[Entry], others: Mapping[str, str] = {}) -> list[Entry]:
    """Return the entries moved from `my` to the edition's pack, so that `my` stays free for what each visitor adds.

    `others` maps any further ids that move to their new ones.
    """
    return with_ids(entries, {entry.id: f"{PACK}/{entry.slug}" for entry in entries} | dict(others))


class Binder:
    def __init__(self, folder: Path, files: Files, pages: Sequence[Page], ours: Library, account: Account) -> None:
        self.folder, self.files, self.ours, self.account = folder, files, ours, account
        self.pages = {page.path: page for page in pages}
        self.content = Content()
        # Until the tables have their ids, a page has one that stands in for its own.
        self.ids = {path: f"page/{number}" for number, path in enumerate(self.pages)}
        self.tables: dict[str, list[str]] = {}
        """The ids of each page's tables, by the page's path."""
        self.public: dict[str, Entry] = {}

    def bind(self, table_files: Sequence[tuple[str, bytes | str]], encoding: str) -> Content:
        found = self._read(table_files, encoding)
        stand_ins, taken = self.ids, {entry.id for entry in found}
        slugs = Slugs(taken)
        for at, page in self._places():
            self.tables.setdefault(page.path, []).append(f"{PACK}/{found[at].slug}")
            title, text = (page.title, found[at].text) if page.is_one_table else (found[at].title, "")
            found[at] = replace(found[at], title=title, text=text)
        whole = [page for page in self.pages.values() if not page.is_one_table]
        self.ids = {path: tables[0] for path, tables in self.tables.items()}
        for page in whole:
            slug = markup.slugify(page.name)
            self.ids[page.path] = slugs.claim(slug + "-page" * (own_id(slug) in taken)).replace(OWN, PACK, 1)
        moved = in_pack(found, {stand_ins[path]: entry_id for path, entry_id in self.ids.items()})
        public = public_entries(moved, self.account, {self.ids[page.path] for page in whole})
        self.public = {entry.id: entry for entry in public}
        self.content.entries = [*map(self._entry, whole), *public]
        return self.content

    def _places(self) -> list[tuple[int, Page]]:
        """Return each page's tables as (index among the entries, page). Pages are read first, so theirs lead."""
        return list(enumerate(page for page in self.pages.values() for _ in page.places))

    def _read(self, table_files: Sequence[tuple[str, bytes | str]], encoding: str) -> list[Entry]:
        for page in self.pages.values():
            with importing._naming(page.path):
                page.read_tables(page.text)
        # Only now is it known which links in their rows lead to tables, and which to pages.
        texts = {path: relinked(page.text, partial(self._row_link, path)) for path, page in self.pages.items()}
        for path, page in self.pages.items():
            if page.places:
                page.read_tables(texts[path])
        sources = [page.source for page in self.pages.values() if page.places]
        for name, data in table_files:
            with importing._naming(name):
                sources.append(importing._source(data, Report(name, _encoding=encoding)))
            if sources[-1]._is_empty:
                self.account.hold(name, "no table was found in it")
        stand_ins = (Rule(id=self.ids[path], title=page.title) for path, page in self.pages.items())
        found = assemble(sources, self.ours.extended(stand_ins), _closed=True)
        self.account.warnings += (warning for source in sources for warning in source.report.warnings)
        return found

    def _row_link(self, path: str, href: str, label: str) -> str | None:
        """Rewrite a link to a page as one to that page's id, which the reader of tables can follow.

        Return None for any other link. The reader follows links to tables by itself.
        """
        target = self.files.find(href, path)
        page = self.pages.get(target.file)
        if page is None or page.is_one_table or page.table_called(target.anchor) is not None:
            return None
        return f"[[{self.ids[target.file]}\\|{re.sub(r'[][|]', ' ', label)}]]" if "\n" not in label else None

    def _entry(self, page: Page) -> Rule:
        tables: defaultdict[int, list[Table]] = defaultdict(list)
        for at, entry_id in zip(page.places, self.tables.get(page.path, ()), strict=True):
            tables[at] += [table] if isinstance(table := self.public.get(entry_id), Table) else []
        writer = Writer(page, partial(self._follow, page), breaks=(self.folder / ".obsidian").is_dir())
        self.content.pages[self.ids[page.path]] = writer.pieces(tables)
        if writer.has_html:
            self.account.warn(page.path, "links and tables in HTML are shown as their words. Write them in Markdown.")
        return Rule(
            id=self.ids[page.path],
            title=page.title,
            section=_as_title("".join(PurePosixPath(page.path).parent.parts[:1])) or "Pages",
            aliases=tuple(filter(None, page.front.get("aliases", ()))),
            text=writer.text.strip(),
            shows=tuple(table.id for each in tables.values() for table in each),
            changes=self._changes(page),
        )

    def _changes(self, page: Page) -> tuple[str, ...]:
        named = [each.strip("[] ") for value in page.front.get("changes", ()) for each in value.split(",")]
        try:
            return tuple(self.ours.entry(entry_id).id for entry_id in named if entry_id)
        except ContentError as error:
            raise BuildError(f"{page.path}, changes: {error}") from None

    def _follow(self, page: Page, href: str) -> Lead:
        if ELSEWHERE.match(href):
            return Lead(href if re.match("https?:|mailto:", href, re.IGNORECASE) else "")
        target = self.files.find(href, page.path)
        if target.secret:
            return Lead(words=ASK)
        if (entry := self.ours.get(named := href.removesuffix("#"))) is not None:
            return Lead(address(entry.id), entry.id, title=entry.title)
        if other := self.pages.get(target.file):
            return self._to_page(other, target.anchor)
        if target.file.lower().endswith(PICTURES):
            return self._picture(target.file)
        stem = f"{PACK}/{markup.slugify(PurePosixPath(target.file or named).stem)}"
        if stem in self.public:
            return Lead(address(stem), stem)
        self.account.warn(page.path, f"“{named}” is not published, so the link to it is plain text.")
        return Lead()

    def _to_page(self, page: Page, anchor: str) -> Lead:
        entry_id = self.ids[page.path]
        place = next((f"#{slug}" for slug, keys in page.headings.values() if anchor in keys), "")
        if page.is_one_table or (not place and page.table_called(anchor) is not None):
            entry_id = self.tables[page.path][page.table_called(anchor) or 0]
            return Lead(address(entry_id), entry_id) if entry_id in self.public else Lead(words=ASK)
        return Lead(address(entry_id) + place, entry_id)

    def _picture(self, name: str) -> Lead:
        file = self.folder / name
        if file.stat().st_size > MAX_PICTURE:
            raise BuildError(f"{name} is over {MAX_PICTURE // 10**6} MB, the most for a picture. Make it smaller.")
        found = address_of(f"picture{file.suffix.lower()}", file.read_bytes())
        self.content.pictures[found] = file
        return Lead(found, is_picture=True)
