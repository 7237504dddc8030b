"""The columns of a table in running text: lined up with spaces, or with each cell on lines of its own."""

from __future__ import annotations

import re
from itertools import pairwise

from tableside.exchange.drafts import Report, Words, words
from tableside.exchange.limits import MAX_COLUMNS, at_most
from tableside.exchange.readers import _prose, headings
from tableside.exchange.readers._printed import GAP
from tableside.exchange.readers._runs import Run
from tableside.exchange.readers.reflow import Text, unwrapped

Cells = tuple[list[str], list[list[Words]]]

_DRIFT = 3  # how far pdftotext may set a cell from the others in its column
_WORD = re.compile(r"\S+")


def stacked(run: Run, rows: list[list[Text]], named: list[Text]) -> Cells | None:
    """The headings and cells, if every row has a line or a paragraph for each of the `named` headings."""
    for cut in (_prose.chunks, lambda lines: [[line] for line in lines]) if len(named) > 1 else ():
        cells = [cut(lines[1:]) for lines in rows]
        if all(len(row) == len(named) for row in cells) and not any(row.start.body for row in run.rows):
            return [line.plain for line in named], [list(map(_prose.joined, row)) for row in cells]
    return None


def aligned(run: Run, rows: list[list[Text]], report: Report) -> Cells | None:
    """The headings and cells, if wide spaces part the results into columns."""
    starts = {row.start for row in run.rows}
    if not all(line._printed for lines in rows for line in lines):
        return None
    spaced = {line: _results(line, is_start=line in starts) for lines in rows for line in lines}
    if 2 * sum(any(GAP.search(spaced[line]) for line in lines) for lines in rows) <= len(rows):
        return None
    header = run.header if run.header and GAP.search(_over_results(run.header)) else None
    model = _over_results(header) if header else spaced[run.rows[0].start]
    width = len(GAP.findall(model)) + 1
    at_most(width, MAX_COLUMNS, "columns")
    if width < 2 or not (header or all(len(GAP.findall(spaced[start])) == width - 1 for start in starts)):
        return None
    pages: list[tuple[str, list[Text]]] = [(model, [])]
    for line in [*rows[0][: rows[0].index(run.rows[0].start)], *run.lines, *rows[-1][1:]]:
        if line in spaced:
            pages[-1][1].append(line)
        elif header and line.plain == header.plain and len(GAP.findall(_over_results(line))) == width - 1:
            pages.append((_over_results(line), []))  # each page has its own spacing
    pieces: dict[Text, list[Words]] = {}
    for top, lines in pages:
        edges = _edges(top, [spaced[line] for line in lines[:200]])
        for line in lines:
            cuts = [_cut(spaced[line], edge) for edge in edges]
            pieces[line] = [words(spaced[line][start:stop]) for start, stop in pairwise([0, *cuts, None])]
            if any(_is_tight(spaced[line], cut) and cut != edge for cut, edge in zip(cuts, edges, strict=True)):
                report.warn(line.place, "the columns run together on this line. Check where its cells were parted.")
    cells = [[unwrapped(column) for column in zip(*(pieces[line] for line in lines), strict=True)] for lines in rows]
    return GAP.split(model.strip()) if header else [""] * width, cells


def _results(line: Text, *, is_start: bool) -> str:
    """Return a line with its printed spacing, and with its roll replaced by spaces."""
    printed = line._printed.rstrip().replace("\t", "   ")
    if not is_start:
        return printed
    found = list(_WORD.finditer(printed))
    skipped = len(found) - len(line.body.plain.split())
    return printed[found[skipped].start() :].rjust(len(printed)) if 0 < skipped < len(found) else ""


def _over_results(header: Text) -> str:
    """Return a header with its printed spacing, and with the heading of the rolls replaced by spaces."""
    printed = header._printed.rstrip().replace("\t", "   ")
    first = GAP.split(printed.strip())[0]
    is_whole = headings.only_dice(first) or not headings.dice_in(first.partition(" ")[0])
    return printed.lstrip().removeprefix(first if is_whole else first.partition(" ")[0]).rjust(len(printed))


def _edges(top: str, lines: list[str]) -> list[int]:
    """Where each column but the first starts: the place near its heading that cuts through the fewest words."""
    edges = []
    for gap in GAP.finditer(top):
        places = range(gap.start(), gap.end() + _DRIFT + 1)
        cuts = {at: sum(bool(line[at - 1 : at].strip()) for line in lines) for at in places}
        edges.append(min(places, key=lambda at: (cuts[at], abs(at - gap.end()))))
    return edges


def _cut(line: str, edge: int) -> int:
    """Return where to cut a line near a column's edge: at the start of a word, preferably one after a wide space."""
    if not line[edge - 1 : edge + 1].strip():
        return edge
    near = [at for at in range(max(edge - 12, 1), edge + 12) if line[at - 1 : at] in " " and line[at : at + 1] != " "]
    return min(near, key=lambda at: abs(at - edge) + (_DRIFT + 0.5) * _is_tight(line, at), default=edge)


def _is_tight(line: str, at: int) -> bool:
    return at < len(line) and line[at - 2] != " " != line[at]
