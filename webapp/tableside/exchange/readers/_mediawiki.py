"""Converts MediaWiki's markup to HTML."""

from __future__ import annotations

import re

from tableside.exchange.drafts import Report
from tableside.exchange.limits import MAX_NESTING, at_most
from tableside.exchange.readers._wikitext import (
    PICTURE,
    TEMPLATE,
    Enclosures,
    Page,
    enclosed,
    footnote,
    hidden,
    link,
    literal,
)

_TABLE = re.compile(r"^[ :]*+\{\|.*+\n\s*+[|!<]", re.MULTILINE)
_OTHER_MARKUP = re.compile(r"'''|\[\[|\{\{|<ref|^[*#]++ ?\w", re.MULTILINE)
_ENCLOSURES: Enclosures = {
    "!--": ("-->", hidden),
    "gallery": ("</gallery>", lambda text: PICTURE + hidden(text)),
    **{tag: (f"</{tag}>", literal) for tag in ("nowiki", "pre", "math", "syntaxhighlight")},
}
_OPENING = re.compile(rf"<({'|'.join(_ENCLOSURES)})(?:(?<=-)|(?: [^<>\n]*+)?(?<!/)>)", re.IGNORECASE)
_REFERENCE = re.compile(r"<(ref)(?: [^<>\n]*+)?(?<!/)>", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{\{((?:[^{}]++|\{(?!\{)|\}(?!\})|(?!))*+)\}\}")
_DEEPEST = 8
# These mean the same on every wiki that has them.
_SIGNS = {"!": "|", "=": "=", "ndash": "–", "mdash": "—", "nbsp": " ", "times": "×", "clear": "", "reflist": ""}
_WRAPPERS = ("nowrap", "nobr", "small", "big", "center", "sort")
_LINK = re.compile(r"\[\[([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\]([a-z]*+)")
_OUTSIDE_LINK = re.compile(r"\[(?:https?:)?//[^\s\[\]]++ ([^\[\]\n]++)\]")
_BOLD = re.compile(r"'''((?:(?!''').|(?!))++)'''")
_UNSHOWN = re.compile(r"''++|__[A-Z]++__|</?(?:ref|references|nowiki|noinclude|onlyinclude|poem)\b[^<>\n]*+>")
_NO_TAG = re.compile(
    r"<(?!/?(?:[biusp]|br|hr|em|strong|span|div|font|center|big|small|su[bp]|code|tt|del|ins|abbr|blockquote|[uod]l|li"
    r"|d[dt]|h[1-6]|table|caption|t[rdh])(?: [^<>]*+)?/?>)",
    re.IGNORECASE,
)
_SPAN = re.compile(r"""\b(colspan|rowspan) *+= *+["']? *+(\d++)""", re.IGNORECASE)
_ITEM = re.compile(r"[*#:;]++")


def has_table(text: str) -> bool:
    return "{|" in text and bool(_TABLE.search(text))


def has_markup(text: str) -> bool:
    return bool(_OTHER_MARKUP.search(text))


def as_html(text: str, report: Report) -> str:
    text = enclosed(text, _OPENING, _ENCLOSURES)
    for _ in range(_DEEPEST if "{{" in text else 0):
        text = _TEMPLATE.sub(_template, text)
    text = enclosed(text, _REFERENCE, {"ref": ("</ref>", footnote)})
    text = _NO_TAG.sub("&lt;", _UNSHOWN.sub("", _BOLD.sub(r"<b>\1</b>", text)))
    # A picture's caption may hold a link.
    text = _LINK.sub(_link, _LINK.sub(_link, _OUTSIDE_LINK.sub(r"\1", text)))
    return _MediaWiki(report).html(text)


def _template(found: re.Match[str]) -> str:
    name, *values = _LINK.sub(lambda each: each[2] or each[1], found[1]).split("|")
    name = name.strip().lower()
    if name in _SIGNS and not values:
        return literal(_SIGNS[name]) + hidden(found[1])
    if name in _WRAPPERS and len(values) == 1 + (name == "sort") and "\n" not in found[1]:
        return values[-1]
    return TEMPLATE + literal(found[0])


def _link(found: re.Match[str]) -> str:
    target, label, ending = found.groups("")
    space = target.partition(":")[0].strip().lower() if ":" in target else ""
    if space in ("file", "image", "category"):
        return PICTURE * (space != "category") + hidden(found[0]) + ending
    return link(target, (label or target.lstrip(":#")).replace("|", "&#124;") + ending)


class _MediaWiki(Page):
    row_is_open = False

    def line(self, line: str) -> str:
        words = line.lstrip()
        if words.lstrip(": ").startswith("{|"):
            self.tables, self.row_is_open = self.tables + 1, False
            at_most(self.tables, MAX_NESTING, "levels of nesting")
            return f"{self.listed()}<table>"
        if self.tables and words.startswith(("|", "!")):
            return self._of_table(words)
        item = _ITEM.match(line)
        words = line[item.end() :].strip() if item else words
        if self.tables:
            return f" • {words}" if item and item[0][-1] in "*#" else f" {words}"
        if item and item[0][-1] in "*#":
            return self.listed(item[0].lstrip(":;")) + words
        return f"{self.listed()}<p>{words}</p>" if item else self.prose(words)

    def _of_table(self, line: str) -> str:
        if line.startswith("|}"):
            self.tables, self.row_is_open = self.tables - 1, True
            return f"</table>{line[2:]}"
        if line.startswith("|-"):
            self.row_is_open = False
            return ""
        if line.startswith("|+"):
            return _cell("caption", line[2:])
        tag, between = ("th", r"!!|\|\|") if line[0] == "!" else ("td", r"\|\|")
        start, self.row_is_open = "" if self.row_is_open else "<tr>", True
        return start + "".join(_cell(tag, cell) for cell in re.split(between, line[1:]))


def _cell(tag: str, cell: str) -> str:
    """Return a cell as HTML. Of the attributes, which stand before a single bar, only the spans are kept."""
    attributes, bar, content = cell.partition("|")
    if not bar or "<a " in attributes:
        return f"<{tag}>{cell}"
    return f"<{tag}{''.join(f' {name}={count}' for name, count in _SPAN.findall(attributes))}>{content}"
