"""The users' pages of `docs/`, as pages of the site."""

import re
import shutil
import struct
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from tableside.render.engine import render

_PACKAGE = Path(__file__).parents[1]
_PNG_SIZE_OFFSET = 16
# In the order of the contents. The rest of docs/ is for programmers.
PAGES = (
    "first-evening",
    "at-the-table",
    "questions",
    "your-data",
    "dice",
    "browsing",
    "campaign",
    "party",
    "fight",
    "delve",
    "treasure",
    "own-tables",
    "table-formats",
    "generators",
    "stat-blocks",
    "packs",
    "effects",
    "wikis",
    "crawl",
    "designer",
    "edition",
    "hosting",
    "sources",
)


def docs_folder() -> Path:
    """Inside the package once installed, and `docs/` in a checkout."""
    return _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1] / "docs"


def copy_pictures(out: Path) -> None:
    """Put the manual's pictures in the site. They stay out of `runtime/`, all of which is fetched for offline use."""
    shutil.copytree(docs_folder() / "pictures", out / "manual" / "pictures", copy_function=shutil.copyfile)


def manual_pages() -> Iterator[tuple[str, tuple[str, str]]]:
    """Each page's address, with its title and body."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    titles = {}
    for name in PAGES:
        tokens = markdown.parse((docs_folder() / f"{name}.md").read_text("utf-8"))
        titles[name] = tokens[1].content
        _fit_to_site(tokens, name)
        body = markdown.renderer.render(tokens, markdown.options, {})
        body = body.replace("<table>", '<div class="scroller" tabindex="0"><table>').replace(
            "</table>", "</table></div>"
        )
        body = re.sub("(<a [^>]*>)(.*?)</a>", r"\1<span>\2</span></a>", body, flags=re.DOTALL)
        yield f"manual/{name}/", (titles[name], render("manual/page.html", body=Markup(body)))
    yield "manual/", ("Manual", render("manual/contents.html", titles=titles))


def _fit_to_site(tokens: list[Token], page: str) -> None:
    """Give headings their anchors, and point links and pictures into the site.

    A link to a page that the site lacks becomes plain text.
    """
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
        is_kept = True
        for part in token.children or ():
            if part.type == "image":
                _fit_picture(part)
            if part.type == "link_open":
                href = _address(str(part.attrs["href"]), page)
                is_kept = href is not None
                part.attrs = {"href": href, "class": "inline"} if href else {}
            if part.type in ("link_open", "link_close") and not is_kept:
                part.tag = "span"


def _fit_picture(picture: Token) -> None:
    """Give a PNG its size, so that the text does not move as it loads. Offline it cannot load, and hides itself."""
    file = str(picture.attrs["src"])
    width, height = struct.unpack_from(">II", (docs_folder() / file).read_bytes(), _PNG_SIZE_OFFSET)
    picture.attrs |= {"src": f"manual/{file}", "width": width, "height": height, "onerror": "this.hidden = true"}


def _address(href: str, page: str) -> str | None:
    if re.match("https?:", href):
        return href
    file, _, anchor = href.partition("#")
    name = file.removesuffix(".md") or page
    return f"manual/{name}/{'#' if anchor else ''}{anchor}" if name in PAGES else None
