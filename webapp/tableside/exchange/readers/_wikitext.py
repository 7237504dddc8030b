"""What the readers of MediaWiki and DokuWiki share. Each turns a page into HTML, line for line, for `html` to read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import unquote

from tableside.exchange.drafts import Report
from tableside.exchange.limits import MAX_NESTING, _check_lines, at_most
from tableside.exchange.writers.documents import anchor

# Control characters, which `tidy` has taken out of the page, mark places in it.
_BREAK, _NOTE, _NOTE_END, _NOTHING, TEMPLATE, PICTURE, ROLLED, ROLLED_END = map(chr, range(8))
_WARNINGS = {
    TEMPLATE: "only the wiki can fill in a template, so it was kept as it is written.",
    PICTURE: "a picture or a file was left out.",
}
_UNMARKED = str.maketrans(
    dict.fromkeys((_NOTE, _NOTE_END, _NOTHING, *_WARNINGS), "")
    | {_BREAK: "\n", ROLLED: '<span class="rolled">', ROLLED_END: "</span>"}
)
_AS_TEXT = str.maketrans({sign: f"&#{ord(sign)};" for sign in "<>[]{}()|!^'*/_~\\=:"} | {"\n": _BREAK})
_FOOTNOTE = re.compile(f"{_NOTE}([^{_NOTE}{_NOTE_END}]*+){_NOTE_END}")

Enclosures = Mapping[str, tuple[str, Callable[[str], str]]]


def literal(text: str) -> str:
    """Escape text, so that no later step finds markup in it."""
    return _NOTHING + text.translate(_AS_TEXT)


def hidden(text: str) -> str:
    """Return only the text's line breaks, as marks, so that it is dropped but later lines keep their numbers."""
    return _BREAK * (text.count("\n") + text.count(_BREAK))


def footnote(text: str) -> str:
    """Mark text as a footnote, which `Page` moves to after its table or its paragraph."""
    return _NOTE + re.sub(f"[\n{_BREAK}]", " ", text) + _NOTE_END + hidden(text)


def link(target: str, label: str) -> str:
    """A link to a section, or else to a page, either of which may be a table's title."""
    page, _, section = target.partition("#")
    name = section or re.split("[:/]", page)[-1]
    return f'<a href="#{anchor(unquote(name).replace("_", " "))}">{label}</a>'


def enclosed(text: str, opening: re.Pattern[str], kinds: Enclosures) -> str:
    """Change each stretch whose inside is no markup, such as a comment. One that is never closed is left as text.

    `kinds` has the closing sign and the change for what the first group of `opening` finds.
    """
    pieces, done, at = [], 0, 0
    unclosed: set[str] = set()
    while found := opening.search(text, at):
        closing, change = kinds[found[1].lower()]
        end = None if closing in unclosed else re.compile(closing, re.IGNORECASE).search(text, found.end())
        if end:
            pieces += [text[done : found.start()], change(text[found.end() : end.start()])]
            done = end.end()
        else:
            unclosed.add(closing)
        at = max(done, found.end())
    return "".join([*pieces, text[done:]])


class Page:
    """Turns a wiki's page into HTML. A subclass implements `line`, and keeps `tables` at the number that are open."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.tables = 0
        self.lists = ""
        self._notes: list[str] = []

    def line(self, line: str) -> str:
        raise NotImplementedError

    def html(self, text: str) -> str:
        _check_lines(text)
        return "<div>" + "\n".join(self._lines(text)).translate(_UNMARKED) + "</table>" * self.tables + self._flushed()

    def _lines(self, text: str) -> Iterator[str]:
        number = 1
        for line in text.split("\n"):
            for mark, warning in _WARNINGS.items():
                if mark in line:
                    self.report.warn(f"line {number + line.count(_BREAK, 0, line.index(mark))}", warning)
            number += 1 + line.count(_BREAK)
            self._notes += _FOOTNOTE.findall(line)
            line = _FOOTNOTE.sub("", line).replace(PICTURE, "")
            # A table's signs still count as starting the line if only the end of a comment comes before them.
            words = line.lstrip(_BREAK)
            written = self.line(words.rstrip(f"{_BREAK} \t"))
            lost = line.count(_BREAK) - written.count(_BREAK) - (ahead := len(line) - len(words))
            yield _BREAK * ahead + written + _BREAK * lost + ("" if self.tables or self.lists else self._flushed())

    def _flushed(self) -> str:
        notes, self._notes = self._notes, []
        return "".join(f"<p>{note}</p>" for note in notes).translate(_UNMARKED)

    def listed(self, signs: str = "") -> str:
        """Return the tags that close and open lists to reach an item nested as `signs`: `*` bullets, `#` numbers."""
        at_most(len(signs), MAX_NESTING, "levels of nesting")
        was, self.lists = self.lists, signs
        same = max(at for at in range(len(was) + 1) if signs.startswith(was[:at]))
        closed = "".join("</ol>" if sign == "#" else "</ul>" for sign in was[same:][::-1])
        return closed + "".join("<ol>" if sign == "#" else "<ul>" for sign in signs[same:]) + "<li>" * bool(signs)

    def prose(self, line: str) -> str:
        """Return the HTML for a heading, a rule, a blank line or a line of a paragraph."""
        if len(line) > 2 and line[0] == line[-1] == "=" and (title := line.strip("= ")):
            return f"{self.listed()}<h2>{title}</h2>"
        return self.listed() + (f"{line}<br>" if line.strip("- ") else "<p>")
