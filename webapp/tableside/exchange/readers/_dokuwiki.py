"""Converts DokuWiki's markup to HTML."""

from __future__ import annotations

import re

from tableside.exchange.drafts import Quantity, Report
from tableside.exchange.limits import MAX_COLUMNS, at_most
from tableside.exchange.readers._wikitext import (
    PICTURE,
    ROLLED,
    ROLLED_END,
    Enclosures,
    Page,
    enclosed,
    footnote,
    hidden,
    link,
    literal,
)

_TABLE = re.compile(r"^\^.*[|^][ \t]*+\n[|^]", re.MULTILINE)
_OTHER_MARKUP = re.compile(r"^(?: {2,}+|\t++)[*-] |^={5}[^\n]*+\n[\s\S]{0,2000}?(?:\*\*|\[\[|^\|)", re.MULTILINE)
_HEADING = re.compile(r"^ ?==.*== ?$", re.MULTILINE)
_LINK = re.compile(r"\[\[([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\]")
_MEDIA = re.compile(r"\{\{[^{}\n]++\}\}")
_FOOTNOTE = re.compile(r"\(\(((?:[^()\n]++|\([^()\n]*+\)|(?!))++)\)\)")
_STYLED = re.compile(r"(\*\*|(?<!:)//|__|'')((?:(?!\1).|(?!))++)\1")
_UNSHOWN = re.compile(
    r"~~[A-Z]++(?::[^~\n]*+)?~~|</?(?:su[bp]|del|wrap|sortable|note|box)\b[^<>\n]*+>|^\|<[-\d %a-z]++>\|", re.I | re.M
)
_ITEM = re.compile(r"((?: {2}|\t|(?!))++) ?([*-])")
_BOLD_LINE = re.compile(r"<b>([^<]++)</b>")


def _unformatted(text: str) -> str:
    """Return the text between `%%` signs as a literal, marked as a quantity if it is dice.

    Our export marks a row's quantity in this way, since the signs do not show on the page.
    """
    return f"{ROLLED}{literal(text)}{ROLLED_END}" if Quantity(text)._fits_a_row else literal(text)


_ENCLOSURES: Enclosures = {"%%": ("%%", _unformatted)} | {
    f"<{tag}": (f"</{tag}>", literal) for tag in ("nowiki", "code", "file")
}
_OPENING = re.compile(rf"({'|'.join(_ENCLOSURES)})(?:(?<=%)|(?: [^<>\n]*+)?>)")


def has_table(text: str) -> bool:
    return bool(_TABLE.search(text))


def has_markup(text: str) -> bool:
    return bool(_OTHER_MARKUP.search(text))


def as_html(text: str, report: Report) -> str:
    # A heading holds no markup.
    text = _HEADING.sub(lambda found: f"=={literal(found[0].strip('= '))}==", text.replace("&", "&amp;"))
    text = enclosed(text, _OPENING, _ENCLOSURES)
    text = _MEDIA.sub(lambda found: PICTURE + hidden(found[0]), _UNSHOWN.sub("", text)).replace("<", "&lt;")
    return _DokuWiki(report).html(_FOOTNOTE.sub(lambda found: footnote(_inline(found[1])), _LINK.sub(_link, text)))


def _link(found: re.Match[str]) -> str:
    target, label = found[1].strip(), (found[2] or "").strip()
    if "://" in target:
        return literal(label or target)
    return link(target, label.replace("|", "&#124;") or re.split("[:#]", target)[-1])


def _inline(text: str) -> str:
    for _ in range(3):  # styles may be nested
        text = _STYLED.sub(lambda found: f"<b>{found[2]}</b>" if found[1] == "**" else found[2], text)
    return re.sub(r"\\\\(?=\s|$)", "<br>", text)


class _DokuWiki(Page):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.above: list[str] = []

    def line(self, line: str) -> str:
        if line.startswith(("|", "^")):
            start, self.tables = "" if self.tables else f"{self.listed()}<table>", 1
            return start + self._row(line)
        end, self.tables, self.above = "</table>" * self.tables, 0, []
        if item := _ITEM.match(line):
            depth = len(item[1].replace("\t", "  ")) // 2
            signs = self.lists[: depth - 1] + item[2].replace("-", "#")
            return end + self.listed(signs) + _inline(line[item.end() :].strip())
        line = _inline(line.lstrip("> \t"))
        # Our export writes a title in bold where a heading cannot hold it.
        return end + self.prose(f"={bold[1]}=" if (bold := _BOLD_LINE.fullmatch(line)) else line)

    def _row(self, line: str) -> str:
        """Return a table's row as HTML. A cell of three colons repeats the cell above it."""
        _, *pieces = re.split(r"([|^])", line)
        at_most(len(pieces) // 2 - 1, MAX_COLUMNS, "columns")
        cells = [
            ("<th>" if sign == "^" else "<td>") + _inline(text)
            for sign, text in zip(pieces[::2], pieces[1::2], strict=True)
        ]
        for at, above in enumerate(self.above[: len(cells)]):
            if cells[at][4:].strip() == ":::":
                cells[at] = above
        self.above = cells if pieces[-1] else cells[:-1]
        return f"<tr>{''.join(self.above)}"
