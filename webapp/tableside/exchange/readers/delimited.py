"""CSV, TSV and their kin."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise

from tableside.content import markup
from tableside.exchange.drafts import Draft, Part, Quantity, Report, Words, words
from tableside.exchange.limits import MAX_COLUMNS, at_most
from tableside.exchange.readers import headings, keys
from tableside.exchange.readers.sheets import Line, read_sheet

_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[^\w\n]*+\n', re.IGNORECASE)
_SAMPLE_ROWS = 200
_SAMPLE_LENGTH = 200_000
_GUARDED = re.compile(r"'+[-=+@]")
_TEXT_FORMULA = re.compile(r'="([^"]*+)"')
_WEIGHT = re.compile(r" *+[1-9]\d{0,3} *+")
_ITEM_MARK = re.compile(r"\d{1,3}[.)]|[-*•·▪◦●○■o]")
_BRACED = re.compile(rf"\\?{markup._QUANTITY}")
_PADDING = re.compile(r"\t{2,}")


def separator(text: str, *, expected: bool) -> str:
    """The character between cells, or nothing if the text is not made of cells.

    Prose has commas too, so unless the file's name makes cells `expected`, it must look like a sheet.
    """
    if declared := _DECLARED.match(text):
        return declared[1]
    sample = text[:_SAMPLE_LENGTH]
    scores = {mark: _score(sample, mark, expected) for mark in _SEPARATORS if mark in sample}
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and scores[best] else ""


def _score(sample: str, mark: str, expected: bool) -> float:
    rows = [cells for _, cells in islice(_records(sample, mark), _SAMPLE_ROWS) if "".join(cells).strip()]
    split = [cells for cells in rows if len(cells) > 1]
    if not split:
        return 0
    if mark == "," and _is_titled(rows[:3]):
        return 5
    firsts = [next(cell.strip() for cell in cells if cell.strip()) for cells in split]
    keyed = sum(keys.is_key(first) or headings.only_dice(first) for first in firsts)
    numbered = sum(bool(keys.leading(mark.join(cells).strip())) for cells in rows)
    headed = any(headings.role(cell.strip()) is not headings.Role.OTHER for cell in split[0] if len(cell) < 20)
    headed = headed and not keys.leading(firsts[0])
    if numbered > 2 * keyed and numbered > len(rows) / 2 and not headed:
        return 0  # "1-2 Rope, wet": the numbers are set off by spaces, so the mark is punctuation
    if mark == "," and not expected and keys.are_lists([mark.join(cells) for cells in rows]):
        return 0
    if mark == "\t" and all(len(cells) == 2 and _ITEM_MARK.fullmatch(cells[0].strip()) for cells in split):
        return 0  # a word processor's numbers or bullets
    even = Counter(map(len, split)).most_common(1)[0][1] / len(rows)
    if keyed > len(split) / 2 and keyed >= numbered / 2:
        return 2 + keyed / len(rows) + even
    if mark == "\t" and all(sum(bool(cell.strip()) for cell in cells) < 2 for cells in split):
        return 0  # indented, not in columns
    if mark in ",;" and _is_punctuation(split, is_even=even == 1):
        return 0
    if all(len(cells) == 2 and _WEIGHT.fullmatch(cells[1]) for cells in split):
        return 0  # a list with weights: a sheet would have a heading over them
    return even + (mark == "\t") if even >= (0.4 if expected or mark == "\t" else 0.6) and len(split) > 1 else 0


def _is_titled(rows: Sequence[Sequence[str]]) -> bool:
    """Whether three rows are a title that is padded to the sheet's width, a header, and a first row."""
    if len(rows) < 3 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 2 or any(rows[0][1:]):
        return False
    header = rows[1]
    is_header = header[-1] and not (keys.is_key(header[0]) or header[0].endswith(":"))
    return bool(rows[0][0] and is_header) and not any(cell.startswith(" ") for cell in header)


def _is_punctuation(rows: list[list[str]], *, is_even: bool) -> bool:
    """Whether the marks are those of prose: before a space, at the end of a line, or inside `1,000`."""
    pairs = [pair for cells in rows for pair in pairwise(cells)]
    spaced = sum(after.startswith(" ") for _, after in pairs)
    ends = sum(len(cells) > 1 and not cells[-1] and bool(cells[-2]) for cells in rows)
    figures = sum(before[-1:].isdecimal() and bool(re.match(r"\d{3}[ .]", after)) for before, after in pairs)
    quotes = sum(after[:2] in ("” ", '" ', "’ ") for _, after in pairs)
    is_header = is_even and all(len(cell) < 30 and not cell.endswith(".") for cell in rows[0])
    if is_header and any(headings.role(cell.strip()) is not headings.Role.OTHER for cell in rows[0]):
        return False
    return (spaced + ends + figures + quotes == len(pairs) > ends) or spaced > 0.8 * len(pairs)


def _records(text: str, mark: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each record's cells, with the number of the line on which it starts.

    Not `csv.reader`, which takes a pasted `"Halt!" he cries` for quoting, and lets one stray quote swallow the file.
    """
    escaped = re.escape(mark)
    field = re.compile(rf'(?: *+"((?:[^"]++|""|(?!))*+)" *+|([^{escaped}\n]*+))({escaped}|\n|\Z)')
    line = start = 1
    cells: list[str] = []
    for found in field.finditer(text):
        if found[1] is None:
            cells.append(found[2])
        else:
            cells.append(found[1].replace('""', '"'))
            line += found[1].count("\n")
        if len(cells) > MAX_COLUMNS and not cells[-1]:
            cells.pop()  # spreadsheets pad rows to the last cell that was ever formatted
        if found[3] != mark:
            yield start, cells
            start = line = line + 1
            cells = []


def unquoted(text: str) -> str:
    """A sheet of one column as plain lines."""
    return "\n".join(_unguarded(",".join(cells).replace("\n", " ")) for _, cells in _records(text, ","))


def read(text: str, mark: str, report: Report) -> list[Draft]:
    return _read(text, mark, report, range(1, text.count("\n") + 2))


def _read(text: str, mark: str, report: Report, numbers: Sequence[int]) -> list[Draft]:
    """As `read`, for text cut from a longer file. `numbers` has each line's number in that file."""
    if declared := _DECLARED.match(text):
        text = text[declared.end() - 1 :]
    if mark == "\t" and _aligned_by_tabs(text):
        text = _PADDING.sub("\t", text)
    lines = []
    for number, cells in _records(text, mark):
        place = f"line {numbers[min(number, len(numbers)) - 1]}"
        at_most(len(cells), MAX_COLUMNS, "columns")
        if any(cells):
            report.count_row(len(cells))
        spaced = frozenset(at for at, cell in enumerate(cells) if cell.startswith(" ")) if mark in ",;" else None
        lines.append(Line(place, [_content(_unguarded(cell)) for cell in cells], spaced=spaced or ()))
    # As we write them, each table has a title and a header, and an empty line parts it from the next.
    blocks = [list(block) for is_empty, block in groupby(lines, lambda line: line.texts == [""]) if not is_empty]
    drafts: list[Draft] = []
    wide = [block for block in blocks if len(block) < 3 or any(len(line.cells) > 1 for line in block)]
    if wide and all(_is_titled([line.texts for line in block[:3]]) and not block[1].spaced for block in wide):
        for title, header, *rows in blocks:
            drafts += read_sheet([replace(header, heading=True), *rows], report, title=title.text(0), mark=mark)
    else:
        drafts = read_sheet(lines, report, mark=mark)
    if " ### " in text:
        _drop_description_marks(drafts)
    return drafts


def _aligned_by_tabs(text: str) -> bool:
    """Whether runs of tabs only line up typed columns. A sheet has the same number of tabs in every row."""
    rows = [line.strip().split("\t") for line in text[:_SAMPLE_LENGTH].split("\n") if "\t" in line.strip()]
    return len({len(row) for row in rows}) > 1 and len({sum(map(bool, row)) for row in rows}) == 1


def _unguarded(cell: str) -> str:
    """Undo the ways in which a spreadsheet is told that a cell is text."""
    if _GUARDED.match(cell):
        return cell[1:]
    formula = _TEXT_FORMULA.fullmatch(cell)
    return formula[1] if formula and keys.is_key(formula[1]) else cell


def _content(cell: str) -> Words:
    """Return a cell's words. Dice in braces become a quantity, as in our markup, unless a backslash comes first."""
    if "{" not in cell:
        return words(cell)
    parts: list[Part] = []
    done = 0
    for found in _BRACED.finditer(cell):
        parts += [cell[done : found.start()], found[0][1:] if found[0][0] == "\\" else Quantity(found["quantity"])]
        done = found.end()
    return words(*parts, cell[done:])


def _drop_description_marks(drafts: list[Draft]) -> None:
    """Put a colon in place of the ` ### ` that Foundry's Roll Table Importer writes between name and description."""
    for draft in drafts:
        for row in draft.rows:
            row.cells = [
                words(*(part.replace(" ### ", ": ") if isinstance(part, str) else part for part in cell.parts))
                for cell in row.cells
            ]
