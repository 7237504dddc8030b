"""Exports a page that is not an entry, such as a character or an evening's journal, in each wiki's markup."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tableside.content.library import Library
from tableside.exchange.exporting import FORMATS, Exported
from tableside.exchange.limits import ExchangeError
from tableside.exchange.writers import html, markups, obsidian
from tableside.exchange.writers.documents import Piece, anchor
from tableside.exchange.writers.runs import Export

_WRITERS: dict[str, Callable[[Export, Iterable[Piece]], str]] = {
    "markdown": lambda job, pieces: markups.Markdown(job).joined(pieces),
    "obsidian": lambda job, pieces: obsidian.Obsidian(job).joined(pieces),
    "mediawiki": lambda job, pieces: markups.MediaWiki(job).joined(pieces),
    "dokuwiki": lambda job, pieces: markups.DokuWiki(job).joined(pieces),
    "bbcode": lambda job, pieces: markups.BBCode(job).joined(pieces),
    "html": html._joined,
}
MARKUPS = {each: FORMATS[each].name for each in _WRITERS}
"""The name of each format that can hold any page, by its id."""


def export_document(
    title: str, lay_out: Callable[[Export], Iterable[Piece]], format_id: str, *, library: Library, site: str = ""
) -> Exported:
    """Write the pieces that `lay_out` gives. `title` names the file.

    `lay_out` is given the job, so that it can lay out entries with `Page` and report what it leaves out.
    """
    if format_id not in _WRITERS:
        raise ExchangeError(f"{title} cannot be written as {format_id!r}. The formats are {', '.join(_WRITERS)}.")
    chosen, job = FORMATS[format_id], Export((), library, anchor(title), site=site)
    text = _WRITERS[format_id](job, list(lay_out(job)))
    return Exported(text, job.left_out, f"{job.stem}.{chosen.suffix}", chosen.media_type)
