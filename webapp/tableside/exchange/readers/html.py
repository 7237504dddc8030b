"""HTML tables, as web pages, word processors and spreadsheets put them in files and on the clipboard."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from tableside.exchange.decoding import tidy
from tableside.exchange.drafts import BLANK, Draft, Link, Part, Quantity, Report, Words, words
from tableside.exchange.limits import MAX_COLUMNS, MAX_NESTING, MAX_ROWS, _roughly_at_most, at_most
from tableside.exchange.readers._passages import Passage, Typed
from tableside.exchange.readers.sections import Section
from tableside.exchange.readers.sheets import Line, read_sheet

# Not `html.parser`, whose time is quadratic on unclosed tags before Python 3.13.4.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|title|template)\b.*?(?:</\1\s*+>|\Z)|<[!?][^<>]*+>"
    r"""|<(/?)([a-z][\w:-]*+)((?:[^<>"']++|"[^"]*+"|'[^']*+'|(?!)){0,64}+|[^<>]*+)>""",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(
    r"""(?<![\w-])(id|class|href|colspan|rowspan|start|value)\s*+=\s*+["']?([^"'\s>]*+)""", re.IGNORECASE
)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BREAKS = _HEADINGS | {"p", "div", "br", "li", "ul", "ol", "dd", "dt", "hr", "tr", "td", "th", "blockquote", "pre"}
_KNOWN = _BREAKS | {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "sup", "sub", "small", "code", "img"}
_KNOWN |= {"table", "thead", "tbody", "section", "mark", "del", "center"}
_LONG_NUMBER = re.compile(r"&#(?=\d{10})")


@dataclass(frozen=True, slots=True)
class _Tag:
    name: str
    closes: bool
    source: str

    def get(self, attribute: str) -> str:
        return next((value for name, value in _ATTRIBUTE.findall(self.source) if name.lower() == attribute), "")

    def count(self, attribute: str) -> int:
        value = self.get(attribute) if "=" in self.source else ""
        return max(1, int(value[:6])) if value.isdecimal() else 1


def characters(text: str) -> str:
    """Return the text with its HTML entities decoded and its invisible characters dropped."""
    return tidy(unescape(_LONG_NUMBER.sub("&amp;#", text)) if "&" in text else text)


def _tokens(text: str) -> Iterator[tuple[int, str | _Tag]]:
    line, done = 1, 0
    for found in _TAG.finditer(text):
        if found.start() > done:
            yield line, text[done : found.start()]
            line += text.count("\n", done, found.start())
        if found[3]:
            yield line, _Tag(found[3].lower(), bool(found[2]), found[0])
        line += found[0].count("\n")
        done = found.end()
    yield line, text[done:]


def text_of(fragment: str) -> str:
    """What a piece of HTML reads as. Angle brackets that are no tag, as in `<name> the Bold`, are kept."""
    if "<" not in fragment:
        return characters(fragment)
    pieces = []
    for _, token in _tokens(fragment):
        if isinstance(token, str):
            pieces.append(characters(token))
        else:
            pieces.append("\n" if token.name in _BREAKS else "" if token.name in _KNOWN else token.source)
    return "".join(pieces)


@dataclass
class _Table:
    name: str
    caption: list[Part] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    cell: list[Part] | None = None
    opening: _Tag | None = None
    in_head: bool = False
    holds_tables: bool = False
    has_row_headers: bool = False
    in_bold: bool = False
    light_rows: set[int] = field(default_factory=set)
    from_above: dict[int, tuple[int, Words]] = field(default_factory=dict)

    @property
    def numbers_rows(self) -> bool:
        numbers = [row.text(0) for row in self.lines if row.text(0)]
        return numbers == [str(number) for number in range(1, len(numbers) + 1)] and self.has_row_headers

    def start_row(self, line: int) -> None:
        self.end_row()
        self.lines.append(Line(f"line {line}", [], heading=True))

    def end_row(self) -> None:
        self.end_cell()
        if self.lines:
            self._fill_from_above()

    def end_cell(self) -> None:
        if self.cell is not None and self.opening:
            self._fill_from_above()
            row, content = self.lines[-1], words(*self.cell)
            row.heading &= self.in_head or self.opening.name == "th" or not content
            self.has_row_headers |= len(self.lines) > 1 and self.opening.name == "th"
            across, down = self.opening.count("colspan"), self.opening.count("rowspan")
            at_most(len(row.cells) + across, MAX_COLUMNS, "columns")
            for step in range(across):
                if down > 1:
                    self.from_above[len(row.cells)] = (len(self.lines) + down - 1, BLANK if step else content)
                row.cells.append(BLANK if step else content)
        self.cell = self.opening = None

    def _fill_from_above(self) -> None:
        cells = self.lines[-1].cells
        while (above := self.from_above.get(len(cells))) and above[0] >= len(self.lines):
            cells.append(above[1])


class _Page:
    def __init__(self, report: Report, *, has_tables: bool) -> None:
        self.report, self.has_tables = report, has_tables
        self.section = Section(report)
        self.open: list[_Table] = []
        self.loose: list[Part] = []
        self.link: tuple[str, list[Part], int] | None = None
        self.rolled: tuple[list[Part], int] | None = None
        self.anchor = ""
        self.typed: list[Typed] = []
        # The number of each open list's next item, or None for bullets.
        self.counters: list[int | None] = []
        self.marker = ""
        self.after_blank = self.under_heading = False

    @property
    def sink(self) -> list[Part]:
        cell = self.open[-1].cell if self.open else None
        return self.loose if cell is None else cell

    def text(self, text: str) -> None:
        self.sink.append(text)
        if self.open and text.strip() and not self.open[-1].in_bold:
            self.open[-1].light_rows.add(len(self.open[-1].lines) - 1)

    def tag(self, line: int, tag: _Tag) -> None:
        if tag.name == "a":
            self._anchor(tag)
        elif tag.name == "span":
            self._span(tag)
        elif tag.name == "table":
            self._table(line, tag)
        elif self.open:
            self._inside_table(line, tag, self.open[-1])
        elif tag.name in _HEADINGS and tag.closes:
            self.end_passage(at_heading=True)
            self.section.heading(words(*self.loose).plain, self.anchor, _place=f"line {line}")
            self.loose, self.under_heading = [], True
        elif tag.name in _BREAKS:
            self.end_line(line)
            self.after_blank |= tag.name not in ("br", "li") and not self.counters
            self.anchor = tag.get("id")
            self._count_items(tag)

    def _count_items(self, tag: _Tag) -> None:
        if tag.name in ("ol", "ul") and tag.closes:
            del self.counters[-1:]
            self.after_blank |= not self.counters
        elif tag.name in ("ol", "ul"):
            self.counters.append(tag.count("start") if tag.name == "ol" else None)
        elif tag.name == "li" and not tag.closes:
            number = self.counters[-1] if self.counters else None
            if number is not None and tag.get("value").isdecimal():
                number = tag.count("value")
            self.marker = "• " if number is None else f"{number}. "
            if number is not None:
                self.counters[-1] = number + 1

    def end_line(self, line: int) -> None:
        if words(*self.loose):
            nested = len(self.counters) > bool(self.marker) and bool(self.counters)
            self.typed.append(Typed(line, words(self.marker, *self.loose), self.after_blank, nested))
            self.marker, self.after_blank = "", False
        self.loose = []

    def end_passage(self, *, at_heading: bool) -> None:
        Passage(self.typed, self.section, self.report, "", self.has_tables, self.under_heading and at_heading).read()
        self.typed, self.under_heading = [], False

    def _anchor(self, tag: _Tag) -> None:
        if not tag.closes:
            self.link = (tag.get("href"), self.sink, len(self.sink))
        elif self.link:
            (address, parts, start), self.link = self.link, None
            label = words(*parts[start:]).plain
            if label and "#" in address:
                parts[start:] = [Link((address.rpartition("#")[2],), label)]

    def _span(self, tag: _Tag) -> None:
        """Make a quantity of the text in a `<span class="rolled">`.

        Our exports mark dice in this way where a row's words do not show that they are rolled with it.
        """
        if tag.closes and self.rolled:
            parts, start = self.rolled
            parts[start:] = [Quantity(words(*parts[start:]).plain)]
        self.rolled = (self.sink, len(self.sink)) if tag.get("class") == "rolled" else None

    def _table(self, line: int, tag: _Tag) -> None:
        if tag.closes:
            self.end_table()
            return
        self.end_line(line)
        self.end_passage(at_heading=False)
        if self.open:
            self.open[-1].holds_tables = True
        self.open.append(_Table(tag.get("id")))
        at_most(len(self.open), MAX_NESTING, "levels of nesting")

    def _inside_table(self, line: int, tag: _Tag, table: _Table) -> None:
        if tag.name in ("td", "th", "tr") and tag.closes:
            table.end_cell()
        elif tag.name == "tr":
            self.report.count_row(len(table.lines[-1].cells) + len(table.from_above) if table.lines else 1)
            table.start_row(line)
        elif tag.name in ("td", "th"):
            table.end_cell()
            if not table.lines:
                table.start_row(line)
            table.cell, table.opening = [], tag
        elif tag.name == "caption":
            table.end_cell()
            table.cell = None if tag.closes else table.caption
        elif tag.name in ("thead", "tbody", "tfoot"):
            table.end_cell()
            table.in_head = tag.name == "thead" and not tag.closes
        elif tag.name in _BREAKS:
            self.sink.append(" ")
        elif tag.name in ("b", "strong"):
            table.in_bold = not tag.closes

    def end_table(self) -> None:
        if not self.open:
            return
        table = self.open.pop()
        table.end_row()
        if table.holds_tables and len(table.lines) < 2:  # only there to lay out the page
            for row in table.lines:
                for cell in row.cells:
                    self.section.prose(row.place, cell)
            return
        if table.lines and table.lines[0].heading and table.lines[0].texts[:3] == ["", "A", "B"] and table.numbers_rows:
            # A spreadsheet saved as a web page keeps the letters of its columns and the numbers of its rows.
            table.lines = [Line(row.place, row.cells[1:]) for row in table.lines[1:]]
        if 0 not in table.light_rows and 1 in table.light_rows:
            table.lines[0].heading = True
        title = words(*table.caption).plain
        found = read_sheet(table.lines, self.report, title=title or self.section.title, lead=self.section.lead)
        self.section.add(found, table.name)


def read(text: str, report: Report) -> list[Draft]:
    lowered = text.lower()
    _roughly_at_most(lowered.count("<tr"), MAX_ROWS, "rows")
    is_fragment = "<table" not in lowered and "<tr" in lowered
    page, line = _Page(report, has_tables=is_fragment or "<table" in lowered), 1
    for line, token in _tokens(f"<table>{text}" if is_fragment else text):
        if isinstance(token, str):
            page.text(characters(token))
        else:
            page.tag(line, token)
    while page.open:
        page.end_table()
    page.end_line(line)
    page.end_passage(at_heading=True)
    return page.section.finish()
