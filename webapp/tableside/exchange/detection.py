"""Works out a file's format from its content. The file's name only settles doubts."""

from __future__ import annotations

import re

from tableside.content.tables import Table
from tableside.exchange._pages import read_page
from tableside.exchange.assembly import Source
from tableside.exchange.decoding import decode, tidy
from tableside.exchange.drafts import Report
from tableside.exchange.limits import (
    MAX_CELL_LENGTH,
    MAX_CELLS,
    MAX_LINES,
    MAX_ROWS,
    MAX_TABLES,
    at_most,
)
from tableside.exchange.readers import (
    _dokuwiki,
    _hex_describe,
    _ipt,
    _mediawiki,
    _perchance,
    _yaml,
    json_tables,
    markdown,
    toml,
)
from tableside.exchange.readers._values import is_nested

_JSON = re.compile(r'\s*+(?://[^\n]*+\s*+|(?!))*+(?:\{\s*+["}/]|\[\s*+(?:[{"\]]|\[\s*+["\d\[{]))')
_WIKI_HEADING = re.compile(r"^(={2,6}+)[^=\n]++\1$", re.MULTILINE)
_FENCED = re.compile(r"\s*+```\w*+\n(.*)\n```\s*+", re.DOTALL)


def read_source(data: bytes | str, report: Report) -> Source:
    text = decode(data, report)
    if fenced := _FENCED.fullmatch(text):
        text = text if "```" in fenced[1] else "\n" * (text.count("\n", 0, fenced.start(1))) + fenced[1]
    suffix = report.name.rpartition(".")[2].lower()
    # A Perchance list may have `title = 7 Omens` and an item `[omen]`, which is all that marks TOML.
    if suffix == "toml" or (toml.is_toml(text) and not _perchance.is_perchance(text)):
        source = Source(report, "toml", entries=toml.read(text, report))
    elif _JSON.match(text) or (suffix == "json" and text.lstrip()[:1] in ("{", "[")):
        source = Source(report, *json_tables.read(text, report))
    else:
        text = tidy(text)
        found = _read_wiki(text, suffix, report) or _read_generator(text, suffix, report)
        source = found or read_page(text, suffix, report)
    for draft in source.drafts:
        if not draft.rows:
            report.warn(draft.place, "this table has no rows, and was left out.")
    source.drafts = [draft for draft in source.drafts if draft.rows]
    _check_size(source)
    return source


def _read_wiki(text: str, suffix: str, report: Report) -> Source | None:
    """Read a page of MediaWiki or DokuWiki. Return None if the text is neither."""
    if name := _wiki_of(text, suffix):
        as_html = _mediawiki.as_html if name == "mediawiki" else _dokuwiki.as_html
        source = read_page(as_html(text, report), "html", report)
        source.format = name
        return source
    return None


def _wiki_of(text: str, suffix: str) -> str:
    """Return "mediawiki" or "dokuwiki" for a text in that markup, or else an empty string.

    Plain text has headings between equals signs too, so a page with no table needs another sign of its wiki.
    """
    if suffix in ("html", "htm", "yaml", "yml", "ipt"):
        return ""
    if _mediawiki.has_table(text):
        return "mediawiki"
    if _dokuwiki.has_table(text):
        return "dokuwiki"
    if suffix in ("wiki", "mediawiki"):
        return "mediawiki"
    heading = _WIKI_HEADING.search(text) if suffix not in ("md", "markdown", "csv", "tsv") else None
    if not heading or markdown.has_table(text):
        return ""
    is_ours = text.startswith(f"{heading[0]}\n\n") and not re.search(r"\t|\S  |^\d", text, re.MULTILINE)
    if _dokuwiki.has_markup(text) or (is_ours and len(heading[1]) > 4):
        return "dokuwiki"
    return "mediawiki" if is_ours or _mediawiki.has_markup(text) else ""


def _read_generator(text: str, suffix: str, report: Report) -> Source | None:
    """The tables of YAML or of a generator's lists, or None if the text is neither."""
    # The page's reader refuses too many lines, unless they are HTML.
    if text.removesuffix("\n").count("\n") >= MAX_LINES:
        return None
    is_page = suffix in ("md", "markdown", "csv", "tsv", "html", "htm")
    if suffix in ("yaml", "yml") or (not is_page and suffix != "ipt" and _yaml.is_yaml(text)):
        parsed = _yaml.parse(text, report)
        if any(map(is_nested, parsed.values)):
            return Source(report, *json_tables._read_values(parsed, "yaml", report))
    elif not is_page and _ipt.is_ipt(text, expected=suffix == "ipt"):
        return Source(report, "ipt", _ipt.read(text, report))
    elif _hex_describe.is_hex_describe(text):
        return Source(report, "hex-describe", _hex_describe.read(text, report))
    elif _perchance.is_perchance(text):
        return Source(report, "perchance", _perchance.read(text, report))
    return None


def _check_size(source: Source) -> None:
    """Refuse a file that is past a limit. Titles, headers and rolls are not counted as rows or cells."""
    rows = [row.cells for draft in source.drafts for row in draft.rows]
    widths = [len(row.cells) for _, entry in source.entries if isinstance(entry, Table) for row in entry.rows]
    widths += map(len, rows)
    at_most(len(source.drafts) + len(source.entries), MAX_TABLES, "tables")
    at_most(len(widths), MAX_ROWS, "rows")
    at_most(sum(widths), MAX_CELLS, "cells")
    texts = [cell.plain for cells in rows for cell in cells]
    texts += (text for draft in source.drafts for text in (*draft.columns, *(note.plain for note in draft.notes)))
    at_most(max(map(len, texts), default=0), MAX_CELL_LENGTH, "characters in one cell")
