"""The link, the `<iframe>` and the element for `wiki.js` that show an entry, or the dice roller, elsewhere."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from urllib.parse import quote, urlencode, urlsplit

from markupsafe import Markup

from tableside.content._own import OWN
from tableside.content.entries import Entry
from tableside.content.library import Library
from tableside.exchange.exporting import with_called
from tableside.exchange.share_links import pack_link
from tableside.render.addresses import address, embed_address
from tableside.render.frame_heights import estimated_height
from tableside.rules.words import listed

THEMES = {"": "Automatic", "light": "Light", "dark": "Dark"}
TALLEST = 2000
_LONG_LINK = 2000
_FRAME = Markup('<iframe src="{}" title="{}" width="100%" height="{}" style="border:0" loading="lazy"></iframe>')
_ELEMENT = Markup('<div data-tableside="{}"{}><a href="{}">{}</a></div>')
_OPTION = Markup(' data-{}="{}"')


@dataclass(frozen=True)
class Sharing:
    """The ways to share one thing: a link, a frame's address and height, and an element.

    `element` is the source that shows it in a wiki with our script; only an entry on the site has one. `carried` are
    the titles of the user's other entries that travel in the link.
    """

    link: str
    frame: str
    title: str
    height: int
    element: str = ""
    carried: tuple[str, ...] = ()

    @property
    def snippet(self) -> str:
        """The frame's source as text, which a template will escape again."""
        return "".join(_FRAME.format(self.frame, self.title, self.height))

    @property
    def cautions(self) -> list[str]:
        found = []
        if urlsplit(self.link).hostname in ("localhost", "127.0.0.1", "::1"):
            found.append("This address works only on this device. Publish the site to share with others.")
        if "/embed/shared/" in self.link:
            others = f", with {listed(self.carried, 10)}" if self.carried else ""
            found.append(f"The link holds your entry as it is now{others}. Nothing is uploaded.")
        if len(self.link) > _LONG_LINK:
            found.append(f"It is {len(self.link):,} characters long, and chat programs may cut it.")
        if self.height == TALLEST:
            found.append("It is too tall for a frame to show whole, so the frame scrolls.")
        return found


def share_entry(
    entry: Entry, library: Library, root: str, *, theme: str, hidden: bool, height: int = 0, level: int | None = None
) -> Sharing:
    """Return the ways to share an entry.

    `height` is the frame's measured height; without it, one is estimated. `level` is a spell's caster level.
    """
    options = {"level": str(level or ""), "theme": theme, "rows": "hidden" if hidden else ""}
    height = min(height or estimated_height(entry, library, hidden=hidden), TALLEST)
    if entry._is_own:
        entries = with_called(entry, library, pack=OWN)
        frame = f"{root}embed/shared/{_query({'title': entry.title[:200], **options})}#{pack_link(entries)}"
        return Sharing(frame, frame, entry.title, height, carried=tuple(each.title for each in entries[1:]))
    page, frame = root + address(entry.id), f"{root}{embed_address(entry.id)}{_query(options)}"
    attributes = Markup().join(_OPTION.format(name, value) for name, value in options.items() if value)
    element = "".join(_ELEMENT.format(entry.id, attributes, page, entry.title))
    return Sharing(frame if any(options.values()) else page, frame, entry.title, height, element)


def share_dice(presets: Sequence[str], root: str, *, theme: str, height: int = 0) -> Sharing:
    frame = f"{root}embed/dice/{_query({'dice': ','.join(presets), 'theme': theme})}"
    return Sharing(frame, frame, "Dice", min(height or 290 + 52 * ceil(len(presets) / 8), TALLEST))


def _query(options: Mapping[str, str]) -> str:
    query = urlencode({name: value for name, value in options.items() if value}, quote_via=quote, safe=",")
    return query and f"?{query}"
