"""Every page of the site: its title and its body, and the file that a frame makes of those."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path

from tableside.campaign.campaigns import CAMPAIGNS
from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.screen import DEFAULT_SCREEN
from tableside.campaign.settings import _first_rules
from tableside.campaign.store import FIRST_CAMPAIGN
from tableside.content._edition import edition
from tableside.content.entries import Provenance
from tableside.content.library import MY, Library
from tableside.render.addresses import address
from tableside.render.contents import calculators_by_game, contents_html, departures, sections_of
from tableside.render.engine import TEMPLATES, environment, render
from tableside.render.entries import entry_html
from tableside.render.relations import incoming
from tableside.sitegen.manual import manual_pages
from tableside.sitegen.stand_ins import stand_in_html

Page = tuple[str, ...]
"""A title, then the pieces of a body. An entry's last piece is also the body of its embed."""


def pages(library: Library, notices: Mapping[str, str]) -> dict[str, Page]:
    """Return every page of the site, by address."""
    pinned = [entry for pin in DEFAULT_SCREEN if (entry := library.get(pin.entry))]
    home = render("home.html", library=library, shortcuts=render("shortcuts.html", pinned=pinned, recent=[]))
    found: dict[str, Page] = {"": (f"{edition().site_name}: a referee’s reference", _compact(home))}
    for path, (title, *pieces) in (*_from_templates(library, notices), *_from_packs(library), *manual_pages()):
        found[path] = (f"{title} · {edition().site_name}", *map(_compact, pieces))
    return found


def _from_templates(library: Library, notices: Mapping[str, str]) -> Iterator[tuple[str, Page]]:
    """Yield the address and page of each template in `templates/pages/`, where `a/b.html` is the page `a/b/`."""
    context = {
        "library": library,
        "notices": notices,
        "calculators_by_game": calculators_by_game,
        "departures": departures,
        "sections_of": sections_of,
        "stand_in_html": stand_in_html,
        "Provenance": Provenance,
        "rules": _first_rules(),
        "preferences": PREFERENCES.default(),
        "campaigns": CAMPAIGNS.default(),
        "current": FIRST_CAMPAIGN,
    }
    for path in sorted((TEMPLATES / "pages").rglob("*.html")):
        name = path.relative_to(TEMPLATES).as_posix()
        page = environment().get_template(name).make_module(context)
        yield f"{name.removeprefix('pages/').removesuffix('.html')}/", (vars(page)["title"], str(page))


def _from_packs(library: Library) -> Iterator[tuple[str, Page]]:
    for pack in library.packs.values():
        if pack.id != MY.id:
            yield f"ref/{pack.id}/", (pack.title, contents_html(pack.id, library))
    links = incoming(library)
    for entry in library:
        tools = render("entry/tools.html", entry=entry)
        yield address(entry.id), (entry.title, tools, entry_html(entry, library, incoming=links[entry.id]))


def _compact(html: str) -> str:
    return str(html) if "<pre" in html else re.sub(r"\n\s+", "\n", str(html)).strip()


def write_pages(out: Path, all_pages: Mapping[str, Page], frames: Mapping[str, str]) -> None:
    """Write each page's file, and each entry's embed. `framed` in shell/sw.js makes the same from the same pieces."""
    for path, (title, *pieces) in all_pages.items():
        _write(out, path, frames["embed" if path.startswith("embed/") else "page"], title, "".join(pieces))
        if re.fullmatch("ref/.+/.+/", path):
            _write(out, f"embed/{path.removeprefix('ref/')}", frames["embed"], title, pieces[-1])


def _write(out: Path, path: str, frame: str, title: str, body: str) -> None:
    (out / path).mkdir(parents=True, exist_ok=True)
    (out / path / "index.html").write_text(_framed(frame, "../" * path.count("/") or "./", title, body), "utf-8")


def _framed(frame: str, root: str, title: str, body: str) -> str:
    parts = {"root": root, "title": escape(title, quote=False), "body": body}
    return re.sub("@@(root|title|body)@@", lambda name: parts[name[1]], frame)


def lost_pages(frames: Mapping[str, str]) -> dict[str, str]:
    """Return the page for an unknown address, in each frame. Whoever shows it fills in its `@@root@@`."""
    title = f"No such page · {edition().site_name}"
    return {
        name: _framed(frame, "@@root@@", title, _compact(render("lost.html", framed=name == "embed")))
        for name, frame in frames.items()
    }
