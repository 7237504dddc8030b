"""Markdown, MediaWiki, DokuWiki and BBCode. Each escapes whatever its parsers would take for markup."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import groupby

from tableside.content._signs import as_reference, in_markdown
from tableside.exchange.writers.documents import Grid, Heading, Items, Page, Paragraph, Piece, anchor
from tableside.exchange.writers.runs import Export, Run, Runs


class Dialect(ABC):
    def __init__(self, export: Export) -> None:
        self.export = export

    def write(self) -> str:
        return self.joined(piece for entry in self.export.entries for piece in Page(entry, self.export).pieces())

    def joined(self, pieces: Iterable[Piece]) -> str:
        return "\n\n".join(filter(None, map(self.piece, pieces))) + "\n"

    def piece(self, piece: Piece) -> str:
        match piece:
            case Heading():
                return self.heading(piece)
            case Paragraph():
                return self.line(piece.runs)
            case Items():
                items = [self.line(item) for item in piece.items]
                for at, below in piece.below.items():
                    items[at] += "\n" + self._nested([self.line(each) for each in below], piece.numbered)
                return self.items(items, piece.numbered)
            case Grid():
                return self.grid(self.cells(piece.header), [self.cells(row) for row in piece.rows])

    def _nested(self, items: list[str], numbered: bool) -> str:
        """Write the bullets that are nested under an item. `numbered` says that the outer list is numbered."""
        return self.items(items, False)

    def cells(self, cells: list[Runs]) -> list[str]:
        return [self.inline(cell) for cell in cells]

    def inline(self, runs: Runs) -> str:
        written = []
        for is_bold, group in groupby(runs, lambda run: run.bold):
            text = "".join(self._address(run.text) if run.address else self.run(run) for run in group)
            written.append(self.bold(text) if is_bold else text)
        return "".join(written)

    def _address(self, address: str) -> str:
        """Write a web address. It is left bare here, since wikis and forums make a link of it themselves."""
        return address

    def line(self, runs: Runs) -> str:
        """Write text that starts a line, where more characters need escaping."""
        return self.inline(runs)

    def run(self, run: Run) -> str:
        text = self.escape(run.text)
        if run.call:
            return self._link(self.export.title_of(run.call.table), text)
        return self._rolled(run.text) if run._marked else text

    def _link(self, title: str, label: str) -> str:
        """A link to the heading of another entry on the page."""
        return label

    def _rolled(self, dice: str) -> str:
        return f'<span class="rolled">{self.escape(dice)}</span>'

    def bold(self, text: str) -> str:
        return f"**{text}**"

    @abstractmethod
    def escape(self, text: str) -> str: ...
    @abstractmethod
    def heading(self, heading: Heading) -> str: ...
    @abstractmethod
    def items(self, items: list[str], numbered: bool) -> str: ...
    @abstractmethod
    def grid(self, header: list[str], rows: list[list[str]]) -> str: ...


class Markdown(Dialect):
    _SIGNS = re.compile(r"[\\`*_\[\]<>|~#$^{}@]|&(?=#?\w+;)|=(?==)|(?<==)=|%(?=%)|:(?=[\w+-]+:|//)|!$|(?<=www)\.")

    def escape(self, text: str) -> str:
        return self._SIGNS.sub(in_markdown, text)

    def _address(self, address: str) -> str:
        return f"[{address}]({address})"

    def _link(self, title: str, label: str) -> str:
        return f"[{label}](#{anchor(title)})"

    def line(self, runs: Runs) -> str:
        return re.sub(r"^(\d*)((?<=\d)[.)]|^[-+=:])", lambda found: found[1] + in_markdown(found, 2), self.inline(runs))

    def heading(self, heading: Heading) -> str:
        return f"{'##' if heading.anchor else '###'} {self.escape(heading.text)}"

    def items(self, items: list[str], numbered: bool) -> str:
        return "\n".join(f"{f'{number}.' if numbered else '-'} {item}" for number, item in enumerate(items, 1))

    def _nested(self, items: list[str], numbered: bool) -> str:
        # MkDocs flattens a list that is indented by fewer than four spaces.
        return "\n".join(f"    - {item}" for item in items)

    def grid(self, header: list[str], rows: list[list[str]]) -> str:
        # A cell of hyphens alone would make its row a rule.
        lines = [[re.sub(r"^[-:](?=[-:]+$)", in_markdown, cell) for cell in row] for row in rows]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *lines))


class MediaWiki(Dialect):
    _SIGNS = re.compile(
        r"[&<>\[\]{}|=]|^'|'$|'(?=')|(?<=')'|~(?=~)|_(?=_)|!(?=!)|:(?=\S)|(?<=ISBN) |(?<=RFC) |(?<=PMID) "
    )

    def escape(self, text: str) -> str:
        return self._SIGNS.sub(as_reference, text)

    def line(self, runs: Runs) -> str:
        return re.sub(r"^[-*#:;!]", as_reference, self.inline(runs))

    def cells(self, cells: list[Runs]) -> list[str]:
        return [self.line(cell) if cell and cell[0].text[0] != "-" else self.inline(cell) for cell in cells]

    def _link(self, title: str, label: str) -> str:
        # A link's target may hold these signs only in percent-encoding.
        target = re.sub(r"[#%&<>\[\]{}|'~_]", lambda found: f"%{ord(found[0]):02X}", title)
        return f"[[#{target}|{label}]]"

    def bold(self, text: str) -> str:
        return f"'''{text}'''"

    def heading(self, heading: Heading) -> str:
        bar = "==" if heading.anchor else "==="
        return f"{bar} {self.escape(heading.text)} {bar}"

    def items(self, items: list[str], numbered: bool) -> str:
        return "\n".join(f"{'#' if numbered else '*'} {item}" for item in items)

    def _nested(self, items: list[str], numbered: bool) -> str:
        return "\n".join(f"{'#' if numbered else '*'}* {item}" for item in items)

    def grid(self, header: list[str], rows: list[list[str]]) -> str:
        body = (line for cells in rows for line in ("|-", *(f"| {cell}".rstrip() for cell in cells)))
        return "\n".join(('{| class="wikitable"', *(f"! {cell}".rstrip() for cell in header), *body, "|}"))


class DokuWiki(Dialect):
    # Besides markup, DokuWiki rewrites smileys, arrows, quotes, `(c)`, `2x4` and addresses.
    _SIGNS = re.compile(
        r"""[|^\[\]{}<>*_~\\=@"`]|//|''|--|%%|^[%'(/]|[%'(/]$|\(\(|\)\)|\.\.\.|[:;]\S|8-[)oO]|m\(|\((?:c|r|tm)\)"""
        r"| '|&\S+;|\d[xX]\d|www\.|ftp\.|LOL|FIXME|DELETEME",
        re.IGNORECASE,
    )

    def escape(self, text: str) -> str:
        core = text.strip()
        if re.fullmatch(r"[\d.,]+%|\([\w ,+-]{3,}\)", core) or not self._SIGNS.search(core):
            return text
        pieces = (f"<nowiki>{piece}</nowiki>" if piece else "" for piece in re.split("<(?=/nowiki)", core))
        return text.replace(core, "%%<%%".join(pieces))

    def run(self, run: Run) -> str:
        if run.call:  # a link's label holds no markup, and has no escapes
            label = run.text.translate(str.maketrans("[]{}", "()()"))
            return f"[[#{anchor(self.export.title_of(run.call.table)).replace('-', '_')}|{label}]]"
        return f"%%{run.text.replace('d%', 'd100')}%%" if run._marked else self.escape(run.text)

    def heading(self, heading: Heading) -> str:
        if self._SIGNS.search(heading.text.strip("()")):  # a heading has no escapes
            return self.bold(self.escape(heading.text))
        bar = "=====" if heading.anchor else "===="
        return f"{bar} {heading.text} {bar}"

    def items(self, items: list[str], numbered: bool) -> str:
        return "\n".join(f"  {'-' if numbered else '*'} {item}" for item in items)

    def _nested(self, items: list[str], numbered: bool) -> str:
        return "\n".join(f"    * {item}" for item in items)

    def grid(self, header: list[str], rows: list[list[str]]) -> str:
        return "\n".join((f"^ {' ^ '.join(header)} ^", *(f"| {' | '.join(cells)} |" for cells in rows)))


class BBCode(Dialect):
    def write(self) -> str:
        text = super().write()
        said = self.export._left_out
        self.export._left_out = {what: titles for what, titles in said.items() if "mported again" not in what}
        self.export._say("Tableside cannot import BBCode.")
        return text

    def _rolled(self, dice: str) -> str:
        return self.escape(dice)

    def escape(self, text: str) -> str:
        """Put a zero-width space after each bracket that could open a tag.

        Forums share no escape, but none takes a bracket and a zero-width space for a tag.
        """
        return re.sub(r"\[|<(?=[\w/!])", "\\g<0>\u200b", text)

    def bold(self, text: str) -> str:
        return f"[b]{text}[/b]"

    def heading(self, heading: Heading) -> str:
        text = self.bold(self.escape(heading.text))
        return f"[u]{text}[/u]" if heading.anchor else text

    def items(self, items: list[str], numbered: bool) -> str:
        return "\n".join(("[list=1]" if numbered else "[list]", *(f"[*]{item}" for item in items), "[/list]"))

    def grid(self, header: list[str], rows: list[list[str]]) -> str:
        """Write each row as a line, since stock phpBB has no [table]. With several columns, each cell is labelled."""
        self.export._say("Not every forum has tables, so each row is a line.")
        labels = [f"[i]{each}:[/i] " if each and len(header) > 2 else "" for each in header[1:]]
        lines = [self.bold(top)] if (top := ": ".join(filter(None, header[: 1 if len(header) > 2 else 2]))) else []
        for first, *rest in rows:
            said = "; ".join(label + cell for label, cell in zip(labels, rest, strict=False) if cell)
            lines.append(f"{self.bold(f'{first}:')} {said}" if first and said else first or said)
        return "\n".join(lines)
