"""Strips a page of its Markdown or HTML, and maps each position in the bare text back to the page."""

from __future__ import annotations

import re
from bisect import bisect_right
from html import unescape

FOOTNOTE_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
FOOTNOTE = f"[{FOOTNOTE_LETTERS}]"
_TAG = r"<(?P<closes>/?)(?P<tag>[a-z][a-z0-9]{0,12})(?:\s[^<>]{0,2000}+)?/?>"
_SHARED = rf"{_TAG}|(?P<entity>&#?\w{{1,8}};)|(?<![\s>])(?P<note>{FOOTNOTE}++)"
# A run of asterisks opens bold or italics before a letter. After a figure, as in `HD 3**`, it is the book's own.
_MARKDOWN = re.compile(
    rf"{_SHARED}|\\(?P<escaped>[!-/:-@\[-`{{-~])|(?P<opens>(?<![\w*])\*{{1,3}}+(?=[\w#%(]))|(?P<stars>\*++)"
    r"|(?P<line>(?<!\w)_{1,3}+(?=\S)|(?<=\S)_{1,3}+(?!\w)|`)|(?P<rule>^[ |:]*+-{3}[-|: ]*+\n)|(?P<end>\n)"
    r"|\[(?P<label>[^\[\]\n]{1,200}+)\]\([^()\s]{1,500}+\)",
    re.MULTILINE,
)
_HTML = re.compile(rf"<(?P<hidden>script|style|title)\b.*?(?:</(?P=hidden)>|\Z)|{_SHARED}|(?P<space>\s++)", re.I | re.S)
_IS_HTML = re.compile(r"\s*+<(?:!doctype|html|meta|body|div|table|[ou]l|h\d|p)[\s>]", re.IGNORECASE)
_OPENING = {"p": "\n\n", "div": "\n", "br": "\n", "tr": "\n", "li": "\n- ", "ul": "\n", "ol": "\n", "table": "\n\n"}
_OPENING |= {"td": "| ", "th": "| ", "dt": "\n", "dd": ": "} | {f"h{n}": f"\n\n{'#' * n} " for n in range(1, 7)}
_CLOSING = dict.fromkeys(("p", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5", "h6"), "\n\n") | {"td": " "}


class BareText:
    """A page without its markup, as `text`. Headings keep their `#`, lists their `-`, and cells their `|`."""

    def __init__(self, page: str) -> None:
        self.page, self.is_html = page, bool(_IS_HTML.match(page))
        # Each stretch that is copied from the page starts at one of `_ours`, and runs there from `_theirs` to `_ends`.
        self._ours, self._theirs = [0], [0]
        self._ends: list[int] = []
        self._open = 0
        pieces, done, length = [], 0, 0
        for found in (_HTML if self.is_html else _MARKDOWN).finditer(page):
            if (new := self._in_place_of(found)) != found[0]:
                pieces += [page[done : found.start()], new]
                length += found.start() - done + len(new)
                done = found.end()
                self._ours.append(length)
                self._theirs.append(done)
                self._ends.append(found.start())
        self._ends.append(len(page))
        self.text = "".join([*pieces, page[done:]])
        self._breaks = [found.start() for found in re.finditer("\n", page)]

    def _in_place_of(self, found: re.Match[str]) -> str:
        match found.lastgroup:
            case "tag":
                return (_CLOSING if found["closes"] else _OPENING).get(found["tag"].lower(), "")
            case "entity":
                return unescape(found[0]).replace("\xa0", " ")
            case "escaped" | "label":
                return found[found.lastgroup]
            case "space":
                return "" if self.page[found.start() - 1 : found.start()] == ">" and "\n" in found[0] else " "
            case "opens":
                self._open += len(found[0])
            case "stars":
                closed = min(self._open, len(found[0]))
                self._open -= closed
                return found[0][closed:]
            case "end":
                self._open = 0
                return "\n"
        return ""

    def in_page(self, at: int) -> int:
        """Return the index in the page that matches an index in `text`."""
        piece = bisect_right(self._ours, at) - 1
        return min(self._theirs[piece] + at - self._ours[piece], self._ends[piece])

    def place(self, at: int) -> str:
        return f"line {bisect_right(self._breaks, self.in_page(at) - 1) + 1}"

    def replaced(self, changes: list[tuple[int, int, str]]) -> str:
        """Return the page with each (start, end, new text) change made. Lines keep their numbers.

        The changes must be in order, and their positions are those of `text`.
        """
        pieces, done, owed = [], 0, 0
        for start, end, new in changes:
            start, end = max(done, self.in_page(start)), self.in_page(end)
            if not new and not self.is_html:
                start = max(done, self.page.rfind("\n", max(0, start - 200), start) + 1)
            gone, kept = self.page[start:end], self.page[done:start]
            is_bold = kept[-500:].rpartition("\n")[2].count("**") % 2 and gone.count("**") % 2
            new += "**" * bool(new and is_bold)
            # Breaks that were inside a sentence come back at the end of its paragraph.
            if owed and "\n\n" in kept:
                kept, owed = kept.replace("\n\n", "\n" * (2 + owed), 1), 0
            tags = "".join(tag[0] for tag in re.finditer(_TAG, gone, re.I)) if self.is_html else ""
            pieces += [kept, new + tags + "\n" * gone.count("\n") * (not new)]
            owed += gone.count("\n") * bool(new)
            done = max(done, end)
        return "".join([*pieces, self.page[done:].replace("\n\n", "\n" * (2 + owed), 1)])
