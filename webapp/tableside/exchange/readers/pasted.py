"""Running text, as copied from a PDF or typed: a roll, then its result, which may wrap over several lines."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tableside.exchange.drafts import Draft, DraftRow, Report, Words, join, quoted, words
from tableside.exchange.readers import _cells, _prose, _rows, _runs, keys, lists, reflow
from tableside.exchange.readers._printed import PAGE_NUMBER, is_footer
from tableside.exchange.readers._runs import Run
from tableside.exchange.readers.reflow import Text

_BY_LEVEL = re.compile(r"(?:Level|HD|Hit Dice|XP) (?!One|Two|Three)[A-Z]\D*")


def read(
    lines: Sequence[tuple[int | str, Words]], report: Report, *, title: str = "", counted: bool = False
) -> list[Draft]:
    """Return the tables in lines of running text.

    Each line comes with its number or place. `counted` says that the report has counted them as rows already.
    """
    setting = lists._Setting(report, Report() if counted else report, title, is_sheet=counted)
    return _read(reflow.texts(lines), setting)


def _read(texts: list[Text], setting: lists._Setting) -> list[Draft]:
    """The tables among these lines. What is in none of them goes to the report as loose text."""
    report = setting.report
    runs, after = _runs.find(reflow.in_reading_order(texts), report, setting.title, in_page=setting.in_page)
    if not runs:
        return lists._read(after, setting)
    gaps = [*(run.above for run in runs), after]
    in_page = setting.in_page or _prose.is_page([each for gap in gaps for each in _prose.paragraphs(gap)])
    setting = replace(setting, in_page=in_page)
    drafts: list[Draft] = []
    between, last = gaps[0], None
    for run, below in zip(runs, gaps[1:], strict=True):
        report.count_table()
        found = _rows.gather(run, between, below)
        cut = _head_start(run, found.above, first=last is None)
        drafts += _among_tables(found.above[:cut], last, setting)
        is_first = last is None and not cut
        last = _table(run, replace(found, above=found.above[cut:]), setting, setting.title if is_first else "")
        last.title = last.title or ("" if drafts else setting.title)
        drafts.append(last)
        between = found.below
    return drafts + _among_tables(between, last, setting)


def _head_start(run: Run, above: list[Text], *, first: bool) -> int:
    """Where a table's title, note and header start among the lines above it."""
    end = above.index(run.header) if run.header and run.header in above else len(above)
    while end > 1 and [line.plain for line in above[end - 2 : end]] == [line.plain for line in above[end:]]:
        end -= 2  # a folded table has its header twice
    found = _prose.paragraphs(above[:end])
    return sum(map(len, found[: _prose.head_start(found, first=first)]))


def _among_tables(lines: list[Text], before: Draft | None, setting: lists._Setting) -> list[Draft]:
    """Give the table above its notes, and read the rest as lists and loose text."""
    if before and lines:
        if not lines[0].after_blank:
            setting.report.warn(
                lines[0].place, f"{quoted(lines[0].plain)} is part of no row, and was set apart from them."
            )
        found = _prose.paragraphs(lines)
        notes = found[: _prose.foot_end(found)]
        before.notes += [_prose.joined(note) for note in notes if not PAGE_NUMBER.fullmatch(note[0].plain)]
        lines = lines[sum(map(len, notes)) :]
    return lists._read(lines, replace(setting, title="", is_part=True))


def _table(run: Run, found: _rows.Gathered, setting: lists._Setting, title: str) -> Draft:
    report, starts, above = setting.report, [row.start for row in run.rows], found.above
    draft = Draft((run.header or (above[-1] if above else starts[0])).place, title)
    named = above[above.index(run.header) + 1 :] if run.header and run.header in above else []
    cells = _cells.stacked(run, found.rows, named)
    lists.read_head(draft, above[: -len(named)] if cells else above)
    if not cells:
        _warn_of_joins(starts, found.rows, report)
    if cells := cells or _cells.aligned(run, found.rows, report):
        draft.columns = cells[0]
    for at, (start, lines) in enumerate(zip(starts, found.rows, strict=True)):
        texts = cells[1][at] if cells else [reflow.unwrapped([start.body if x is start else x.words for x in lines])]
        setting.counter.count_row(len(texts))
        draft.rows.append(DraftRow(start.place, texts))
    _set_apart(found.asides, draft, above, report)
    if _is_unrolled(draft, run, report):
        for row, start in zip(draft.rows, starts, strict=True):
            figure = words(start.plain.removesuffix(start.body.plain) if start.body else start.plain)
            row.cells[:1] = [join((figure, row.cells[0]))] if draft.rolled else [figure, row.cells[0]]
        draft.columns[:0] = [] if draft.rolled else [""]
        return draft
    rolls = [start.key for start in starts]
    if starts[0].plain.startswith(f"{rolls[0]}- ") and not starts[-1].marked:
        rolls[0] += "-"  # `6- Miss`: the dash is an open end, since the other rows have none
    draft.set_rolls(keys.read_column(rolls, [start.place for start in starts], report))
    if (
        len(rolls) > 4
        and starts[0].spans[0][0] == 1
        and keys.tile([start.spans for start in starts])
        and len(run.lows) == len(rolls)
    ):
        draft.rows.sort(key=lambda row: keys.order((row.low, None)))  # the halves of a folded table took turns
    return draft


def _is_unrolled(draft: Draft, run: Run, report: Report) -> bool:
    """Whether the figures are no rolls, where they may be fractions or levels. If so, the draft is set to suit."""
    starts = [row.start for row in run.rows]
    if slashed := next((start for start in starts if "/" in start.plain.partition(" ")[0]), None):
        usual = f"the rolls {slashed.key}, since {quoted(slashed.plain)} is among rolls"
        if report._prefers("amounts", slashed.place, usual=usual, other="a list of amounts, all equally likely"):
            draft.number()
            return True
    if not draft.dice and _BY_LEVEL.fullmatch(draft.title):
        draft.rolled = report._prefers("rolls", draft.place, usual="a look-up table", other="a table to roll on")
    return not draft.rolled


def _set_apart(asides: list[Text], draft: Draft, above: list[Text], report: Report) -> None:
    """Keep the lines between the rows as notes, except those that repeat the table's head or are a page's foot."""
    seen = {word for line in above for word in line.plain.split()}
    for line in asides:
        if not seen.issuperset(line.plain.split()):
            seen.update(line.plain.split())
            is_note = not (PAGE_NUMBER.fullmatch(line.plain) or is_footer(line.plain))
            draft.notes += [line.words] * is_note
            outcome = "was set apart from them" if is_note else "was left out as the foot of a page"
            report.warn(line.place, f"{quoted(line.plain)} is part of no row, and {outcome}.")


def _warn_of_joins(starts: list[Text], rows: list[list[Text]], report: Report) -> None:
    pairs = list(zip(starts, rows, strict=True))
    if lifted := next((lines[0] for start, lines in pairs if lines[0] is not start), None):
        report.warn(
            lifted.place, "the rolls seem to stand midway beside their rows, so this line starts the row below."
        )
    elif wrapped := [line.place for start, lines in pairs for line in lines[1 if start.body else 2 :]]:
        report.joined(wrapped)
    later = (line for start, lines in pairs for line in lines[1 if start.body else 2 :])
    if apart := next((line for line in later if line.after_blank and line.plain[0].isupper() and not line.spans), None):
        report.warn(
            apart.place, f"the paragraph {quoted(apart.plain)} was joined to a row. Check that it belongs there."
        )
    if unsure := next((line for lines in rows for line in lines if line._unsure), None):
        report.warn(unsure.place, unsure._unsure)
