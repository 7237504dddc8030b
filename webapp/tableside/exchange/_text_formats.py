"""Tells apart the formats that are lines of text: HTML, Markdown, cells, commands and running text."""

from __future__ import annotations

import re

from tableside.exchange.assembly import Source
from tableside.exchange.drafts import Report
from tableside.exchange.limits import MAX_ROWS, ExchangeError, _check_lines, _roughly_at_most
from tableside.exchange.readers import _mixed, delimited, html, keys, markdown, roll20
from tableside.exchange.readers._printed import GAP

_HTML = re.compile(r"<(?:table|tr)[\s>]", re.IGNORECASE)
_PAGE = re.compile(r"\s*+<(?:!doctype|html|meta|body|div|ol|ul|h\d|p)[\s>]", re.IGNORECASE)
_CELL_TAG = re.compile(r"<t[dh][\s>]", re.IGNORECASE)
_BBCODE = re.compile(r"^\[table\]\s*+\[tr\]|\A\[u\]\[b\]", re.MULTILINE | re.IGNORECASE)
_FIGURES = re.compile(r"[-+−–—\d.,/%*]++(?: ++[-+−–—\d.,/%*]++|(?!)){3,}+")
_NUMBERED = re.compile(r'^[|" ]{0,9}+\d', re.MULTILINE)
_UNQUOTED_COMMA = re.compile(r'^[^",\n]*+, ', re.MULTILINE)
_BOX_RULE = re.compile(r"^ *+[\u2500-\u257f]{3,}+ *+$", re.MULTILINE)
_CIRCLED = re.compile(r"^ *+([①-⑳]) *+", re.MULTILINE)


def read_text(text: str, suffix: str, report: Report) -> Source:
    is_sheet = suffix in ("csv", "tsv", "tab", "psv")
    if roll20.has_commands(text):
        return Source(report, "roll20", roll20.read(text, report))
    starts_as_html = _PAGE.match(text) or _HTML.match(text.lstrip())
    if starts_as_html or (not is_sheet and _HTML.search(text) and _CELL_TAG.search(text) and "|" not in text):
        return Source(report, "html", html.read(text, report))
    _check_lines(text)
    _roughly_at_most(len(_NUMBERED.findall(text)), MAX_ROWS, "rows")
    if _BBCODE.search(text):
        raise ExchangeError("this is a forum's markup. Copy the table from the finished page instead.")
    text = _as_typed(text)
    if markdown.has_table(text):
        return Source(report, "markdown", markdown.read(text, report))
    if not is_sheet and _HTML.search(text) and _CELL_TAG.search(text):
        return Source(report, "html", html.read(text, report))
    is_markdown = not is_sheet and (suffix in ("md", "markdown") or markdown.has_markup(text))
    mark = delimited.separator(text, expected=is_sheet)
    if mark == "\t" and not is_sheet and _mixed.has_prose(text):
        return Source(report, "text", _mixed.read(text, report, is_sheet=False))
    if mark:
        if not (mark in ",;" and suffix == "md" and markdown.has_markup(text)):
            return Source(report, "tsv" if mark == "\t" else "csv", delimited.read(text, mark, report))
    elif matrix := _as_matrix(text):
        return Source(report, "text", delimited.read(matrix, "\t", report))
    elif _is_aligned(text):
        return Source(report, "text", delimited.read(GAP.sub("\t", text), "\t", report))
    if is_markdown:
        return Source(report, "markdown", markdown.read(text, report))
    is_column = is_sheet and ("\n" not in text.strip() or not _UNQUOTED_COMMA.search(text))
    text = delimited.unquoted(text) if is_sheet else text
    return Source(report, "text", _mixed.read(text, report, is_sheet=is_column))


def _as_typed(text: str) -> str:
    """Return the text with box-drawing frames and circled numbers turned into the ASCII that one would type."""
    if text.isascii():
        return text
    if _BOX_RULE.search(text):
        text = re.sub("[│┃║]", "|", _BOX_RULE.sub("+---+", text))
    return _CIRCLED.sub(lambda found: f"{ord(found[1]) - ord('①') + 1}. ", text)


def _as_matrix(text: str) -> str:
    """Put tabs between the figures of a matrix that was copied from a PDF. Return an empty string for other text."""
    lines = [line.strip() for line in text.split("\n")]
    rows = [line for line in lines if _FIGURES.fullmatch(line)]
    widths = {len(row.split()) for row in rows}
    if len(widths) != 1 or len(rows) < max(2, sum(map(bool, lines)) - 3):
        return ""
    first, gaps = lines.index(rows[0]), widths.pop() - 1
    is_cut = (at == first - 1 or bool(_FIGURES.fullmatch(line)) for at, line in enumerate(lines))
    return "\n".join(
        "\t".join(line.rsplit(None, gaps)) if cut else line for line, cut in zip(lines, is_cut, strict=True)
    )


def _is_aligned(text: str) -> bool:
    """Whether the text is three or more columns lined up with spaces, with only a title above and no wrapped cell."""
    lines = [line for line in text[:20_000].split("\n")[: -1 if len(text) > 20_000 else None] if line.strip(" -=")]
    counts = [len(GAP.findall(line)) for line in lines]
    usual = max(set(counts), key=counts.count, default=0)
    if usual < 2 or counts.count(usual) < max(2, 0.7 * len(counts)) or _mixed.has_prose(text):
        return False
    first = counts.index(usual)
    has_rolls = 2 * sum(bool(keys.leading(" ".join(line.split()))) for line in lines) > len(lines)
    return not has_rolls or (set(counts[first:]) == {usual} and not any(counts[:first]))
