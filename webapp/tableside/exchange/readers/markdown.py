"""Markdown tables and lists, with the dice and links of Obsidian's Dice Roller."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote

from tableside.exchange.drafts import Draft, Link, Part, Quantity, Report, Words, quoted, words
from tableside.exchange.limits import MAX_CELL_LENGTH, MAX_COLUMNS, at_most
from tableside.exchange.readers import _notations, html
from tableside.exchange.readers._passages import Passage, Typed
from tableside.exchange.readers.sections import Section, is_title
from tableside.exchange.readers.sheets import Line, read_sheet

_RULE = re.compile(r"\|? *+:?[-–—]++:? *+(?:[|+] *+:?[-–—]++:? *+|(?!))*+[| ]*+")
_HEADING = re.compile(r"#{1,6} ++(.+)")
_QUOTE = re.compile(r"(?:> ?|(?!))++(?:(\[![\w-]++\])[-+]? *+)?")
_BLOCK_ID = re.compile(r"\^([\w-]++)")
_FRONT_MATTER = re.compile(r"\n*+---\n(?=\w[\w -]*+:).*?\n---(?=\n)", re.DOTALL)
_ITEM = re.compile(r"[-*+•] ")
_LIST_ITEM = re.compile(r"[-*+•] |\d{1,3}[.)] ")
_CELL = re.compile(r"(?:\\.|`dice[^`]{0,300}+`|\[\[[^\[\]]*+\]\]|[^|]|(?!))*+")
_INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|`(?P<code>[^`]++)`"
    r"|!?\[\[(?P<wiki>[^\[\]]++)\]\]"
    r"|!?\[(?P<label>[^\[\]]*+)\]\((?P<address>(?:[^()\[\]]++|\([^()]*+\)|(?!))*+)\)"
    r"|(?P<mark>\*{1,3}+|~~|==)(?! )"
    r"(?P<stressed>(?:\\.|`dice[^`]{0,300}+`|(?!~~|==)[^*\\]|(?!))++)(?<! )(?P=mark)(?!\d)"
    r"|(?<!\w)(?P<line>_{1,3}+)(?! )(?P<underlined>(?:\\.|[^_\\]|(?!))++)(?P=line)(?!\w)"
    r'|<span class="rolled">(?P<rolled>[^<>]++)</span>'
    r"|(?P<entity>&#?\w{1,10};)"
    r"|(?P<break><br ?/?>)|</?(?:b|i|u|em|strong|sup|sub|small|span|font|mark|center|div|details|summary)(?: [^<>]*+)?>"
)
_MAY_HOLD_MARKUP = re.compile(r"[\\`\[*~=_&<]")
_ROLLER = re.compile(r"dice(?:-mod|[-+])?: *+(.+)")
_TABLE_ROLL = re.compile(
    r"([^\[]*+)(?:\[\[([^\[\]]++)\]\]|\[([^\[\]]*+)\]\(<?((?:[^()<>]++|\([^()]*+\)|(?!))++)>?\))(.*)"
)
_BAR = re.compile(r"\\{1,2}\|")
_CAPTION = re.compile(r"([*_]{1,3}+)[^*_]++\1")
_BOLD = re.compile(r" *+(?:\*\*[^*]++\*\*|__[^_]++__)? *+")
_DISPLAY_FLAG = re.compile(r"\|(?:nodice|render|norender|form|noform|avg|none|noparen|paren|text\([^()]*+\))")


def has_table(text: str) -> bool:
    return any("|" in line and _RULE.fullmatch(line.strip(" \t>")) for line in text.split("\n"))


def has_markup(text: str) -> bool:
    """Whether running text has a heading, a block id, a roller, or a line that starts in bold."""
    return bool(re.search(r"^(?:#{1,6} \S|\^[\w-]++$|\*\*[^*\n]++\*\*)|`dice:", text, re.MULTILINE))


def inline(text: str, place: str, report: Report) -> Words:
    if not _MAY_HOLD_MARKUP.search(text):
        return words(text)
    at_most(len(text.strip()), 8 * MAX_CELL_LENGTH, "characters of markup in one cell")
    return words(*_parts(text, place, report))


def _parts(text: str, place: str, report: Report) -> Iterator[Part]:
    done = 0
    for found in _INLINE.finditer(text):
        yield text[done : found.start()]
        done = found.end()
        if found["escaped"]:
            yield found["escaped"]
        elif found["code"]:
            yield _code(found["code"], place, report)
        elif found["rolled"]:
            yield Quantity(found["rolled"].replace("\\", ""))
        elif found["wiki"]:
            yield _wiki_link(found["wiki"])
        elif found["address"] is not None:
            label = words(*_parts(found["label"], place, report)).plain
            note, _, anchor = unquote(found["address"].partition(' "')[0]).partition("#")
            yield label if "://" in note else Link(_targets(note.removesuffix(".md"), anchor), label)
        elif inner := found["stressed"] or found["underlined"]:
            yield from _parts(inner, place, report)
        elif found["entity"]:
            yield html.characters(found["entity"])
        elif found["break"]:
            yield " "
    yield text[done:]


def _targets(note: str, anchor: str) -> tuple[str, ...]:
    name, anchor = note.strip().rpartition("/")[2], anchor.strip().lstrip("^")
    if not anchor:
        return (note.strip(), name)
    return (f"{name}#{anchor}", anchor) if name else (anchor,)


def _wiki_link(inside: str, *, rolled: bool = False, times: str = "1") -> Link:
    target, _, label = _BAR.sub("|", inside).partition("|")
    note, _, anchor = target.replace("#^", "#").replace("^", "#").partition("#")
    label = label.strip() or anchor.strip() or note.strip()
    targets, to_table = _targets(note, anchor), rolled or "^" in target
    name = "" if anchor or rolled or re.search(r"\.\w{2,4}$", note) else targets[-1]
    return Link(targets, label, to_table=to_table, in_place=rolled, times=times, _name=name)


def _code(code: str, place: str, report: Report) -> Part:
    roller = _ROLLER.fullmatch(code.strip())
    if not roller:
        return code.replace("\\|", "|")
    formula = _DISPLAY_FLAG.sub("", _BAR.sub("|", roller[1])).strip()
    call = _TABLE_ROLL.fullmatch(formula)
    if not call:
        return Quantity(_notations.from_obsidian(formula))
    if option := call[5].strip("\\| "):
        report.warn(place, f"the link's option {quoted(option)} is not kept, so it gives the whole row.")
    inside = call[2] or f"{unquote(call[4]).replace('.md#', '#').removesuffix('.md')}|{call[3]}"
    return _wiki_link(inside, rolled=True, times=_notations.from_obsidian(call[1].strip().removesuffix("d")) or "1")


def _cells(row: str) -> list[str]:
    cells: list[str] = []
    at = int(row.startswith("|"))
    while at < len(row) and (found := _CELL.match(row, at)):
        cells.append(found[0])
        at_most(len(cells), MAX_COLUMNS, "columns")
        at = found.end() + 1
    return cells


def _lines(text: str) -> tuple[list[str], list[int]]:
    """The lines, without front matter, fences and the marks of quotations, and how far each is set in.

    A callout's title is a heading.
    """
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines, indents = [], []
    for typed in text.split("\n"):
        line = typed.strip()
        indents.append(len(typed.expandtabs(4)) - len(typed.expandtabs(4).lstrip()))
        if quote := _QUOTE.match(line):
            line = line[quote.end() :].strip()
            line = f"# {line}" if quote[1] and line else line
        lines.append("" if line.startswith(("```", "~~~")) else line)
    return [*lines, ""], indents


class _Note:
    def __init__(self, text: str, report: Report) -> None:
        self.lines, self.indents = _lines(text)
        self.report = report
        self.section = Section(report)
        self.has_tables = report._is_page or has_table(text)
        self.block_ids = {line[1:] for line in self.lines if _BLOCK_ID.fullmatch(line)}
        self.under_heading = False
        self.caption = ""

    def words_at(self, at: int, text: str) -> Words:
        return inline(text, f"line {at + 1}", self.report)

    def read(self) -> list[Draft]:
        at = 0
        while at < len(self.lines) - 1:
            line = self.lines[at]
            if not line or _is_rule(line):
                at += 1
                continue
            if heading := _HEADING.match(line):
                self.section.heading(self.words_at(at, re.sub(r" #++$", "", heading[1])).plain, _place=f"line {at + 1}")
                at += 1
            elif self._starts_table(at):
                at = self._table(at)
            elif self._is_underlined(at):
                self.section.heading(self.words_at(at, line).plain, _place=f"line {at + 1}")
                at += 2
            else:
                at = self._text(at)
            self.under_heading = bool(heading)
        return self.section.finish()

    def _is_underlined(self, at: int) -> bool:
        line, following = self.lines[at], self.lines[at + 1]
        return len(following) > 2 and set(following) in ({"="}, {"-"}) and bool(line) and not _ITEM.match(line)

    def _starts_table(self, at: int) -> bool:
        line, following = self.lines[at], self.lines[at + 1]
        ruled = "|" in line and "|" in following and bool(_RULE.fullmatch(following))
        return ruled or (line.startswith("|") and following.startswith("|"))

    def _block_id(self, at: int) -> tuple[str, int]:
        for ahead, line in enumerate(self.lines[at : at + 2]):
            if found := _BLOCK_ID.fullmatch(line):
                return found[1], at + ahead + 1
            if line:
                break
        return "", at

    def _table(self, at: int) -> int:
        rows: list[Line] = []
        bold: list[bool] = []
        name = ""
        while "|" in (line := self.lines[at]) or (not line and self._resumes(at + 1)):
            body, _, tail = line.rpartition("|")
            if found := _BLOCK_ID.fullmatch(tail.strip()):
                name, line = found[1], f"{body}|"
            if len(rows) == 1 and not rows[0].heading and _RULE.fullmatch(line):
                rows[0].heading = True
            elif line and not (_RULE.fullmatch(line) and "--" in line):
                cells = _cells(line)
                self.report.count_row(len(cells))
                rows.append(Line(f"line {at + 1}", [self.words_at(at, cell) for cell in cells]))
                bold.append(rows[-1].filled > 0 and all(map(_BOLD.fullmatch, cells)))
            at += 1
        if len(rows) > 2 and not rows[0].filled and bold[1] and not bold[2]:
            rows[1].heading = True
        if not name:
            name, at = self._block_id(at)
        title = self.section.title
        found_here = read_sheet(rows, self.report, title=self.caption or title, lead=self.section.lead, mark="|")
        if found_here and self.caption and title not in ("", self.caption):
            found_here[0].names.append(title)
            found_here[0].notes.insert(0, words(title))
        self.caption = ""
        self.section.add(found_here, name)
        return at

    def _resumes(self, at: int) -> bool:
        """Whether a row follows a blank line, and not the head of another table."""
        if at + 1 >= len(self.lines):
            return False
        return self.lines[at].startswith("|") and not _RULE.fullmatch(self.lines[at + 1])

    def _text(self, start: int) -> int:
        """Read the lists and prose up to the next heading or table, and return the index of the line after them."""
        at = start + 1
        while at < len(self.lines) - 1:
            if _HEADING.match(self.lines[at]) or self._starts_table(at) or _BLOCK_ID.fullmatch(self.lines[at]):
                break
            if not self.lines[at - 1] and self._is_underlined(at):
                break
            at += 1
        name, after = self._block_id(at)
        typed: list[Typed] = []
        margin = None
        for number in range(start, at):
            line = self.lines[number]
            text = self.words_at(number, line.removesuffix("\\"))
            if not text or _is_rule(line) or self._is_button(line, text):
                continue
            nested = margin is not None and self.indents[number] > margin + 1
            if not nested:
                margin = self.indents[number] if _LIST_ITEM.match(line) else None
            typed.append(Typed(number + 1, text, not typed or typed[-1].number < number, nested))
        is_whole = self.under_heading and (at == len(self.lines) - 1 or bool(_HEADING.match(self.lines[at])))
        Passage(typed, self.section, self.report, name, self.has_tables, is_whole).read()
        # A heading that is far above a table is a worse title than the line in italics that is just above it.
        is_caption = (
            len(typed) > 1 and _CAPTION.fullmatch(self.lines[typed[-1].number - 1]) and is_title(typed[-1].plain)
        )
        self.caption = (
            typed[-1].plain.rstrip(":") if is_caption and self._starts_table(min(at, len(self.lines) - 2)) else ""
        )
        return after

    def _is_button(self, line: str, text: Words) -> bool:
        """Whether a line is only a roller for a table of this note.

        Such a line says nothing, and would come between the table and its title.
        """
        link = text.parts[0]
        return len(text.parts) == 1 and isinstance(link, Link) and line[0] == "`" and link.targets[-1] in self.block_ids


def _is_rule(line: str) -> bool:
    return bool(line) and bool(_RULE.fullmatch(line) or not line.strip("=*_"))


def read(text: str, report: Report) -> list[Draft]:
    return _Note(text, report).read()
