"""The little markup of entries' texts and cells: links, marks, quantities and bold. docs/packs.md has the syntax."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Literal, NamedTuple
from zlib import crc32

Rolling = Callable[[str], str]
SLUG = r"[a-z0-9][a-z0-9-]{0,119}"
ID = rf"{SLUG}/{SLUG}"
# A link that has a label. The groups are its id and its label.
_LABELLED_LINK = rf"\[\[({ID})\|([^\[\]]{{1,300}})\]\]"
_QUANTITY = r"\{(?P<quantity>[\d(]{0,8}[dD][\d%][\d dD%+\-−*x×/()khl!]{0,60})\}"
# Each plural ending, and the singular's that it replaces.
_SINGULARS = {"{s}": "", "{es}": "", "{ies}": "y", "{ves}": "f", "{men}": "man"}
_PLURAL = f"(?P<plural>{'|'.join(map(re.escape, _SINGULARS))})"
_TOKEN = re.compile(
    r"\\(?P<literal>[\\\[{*])"
    rf"|\[\[(?P<link>{ID})(?:\|(?P<label>(?:(?!\]\]|\[\[).){{1,300}}))?\]\]"
    r"|\[\^(?P<sign>[\w-]{1,60})\]"
    rf"|{_QUANTITY}"
    rf"|{_PLURAL}"
    r"|\*\*(?P<strong>[^*\s](?:[^*\n]{0,300}[^*\s])?)\*\*"
)
_IN_LABEL = re.compile(rf"{_PLURAL}|[^{{]+")
_IN_STRONG = re.compile(rf"\\.|{_QUANTITY}|{_PLURAL}|[^{{\\]+")
_FIRST_NOT_LATIN = "\u0370"
_FIGURE = re.compile(r"\d+(?:[.,/]\d+)*")
_NUMBER = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3})+|\d{1,18})(?:\.\d{1,9}|/[1-9]\d{0,8})?)\s?%?")


class Token(NamedTuple):
    """A run of text. `target` is a link's id, or a sign's key."""

    kind: Literal["text", "link", "sign", "quantity", "strong"]
    text: str
    target: str = ""


def tokens(text: str, roll: Rolling | None = None) -> Iterator[Token]:
    """Split a text into runs. With `roll`, each quantity is replaced by what that returns for its dice."""
    last_figure = ""

    def passed(words: str) -> str:
        nonlocal last_figure
        last_figure = (_FIGURE.findall(words) or [last_figure])[-1]
        return words

    def inside(part: re.Match[str]) -> str:
        """Resolve a plural, or roll a quantity. Both also work in bold text, and plurals in a link's label."""
        if part["plural"]:
            return _SINGULARS[part[0]] if last_figure == "1" else part[0].strip("{}")
        if roll and part.lastgroup == "quantity":
            return passed(roll(part["quantity"]))
        return passed(part[0])

    at = 0
    for match in _TOKEN.finditer(text):
        if before := text[at : match.start()]:
            yield Token("text", passed(before))
        at = match.end()
        if match["literal"]:
            yield Token("text", match["literal"])
        elif match["link"]:
            label = match["label"] or match["link"].partition("/")[2].replace("-", " ")
            yield Token("link", _IN_LABEL.sub(inside, label), match["link"])
        elif match["sign"]:
            yield Token("sign", "", match["sign"])
        elif match["strong"]:
            yield Token("strong", _IN_STRONG.sub(inside, match["strong"]))
        elif match["plural"] or roll:
            yield Token("text", inside(match))
        else:
            yield Token("quantity", passed(match["quantity"]))
    if at < len(text):
        yield Token("text", text[at:])


def plain(text: str) -> str:
    """Return the text as a reader sees it, with no markup."""
    if not _TOKEN.search(text):
        return text
    return "".join(plain(token.text) if token.kind == "strong" else token.text for token in tokens(text))


def escape(text: str, *, before_markup: bool = False) -> str:
    """Markup that reads exactly as `text`. With `before_markup`, it still does when other markup is put after it."""
    needed = before_markup or text.endswith("\\") or _TOKEN.search(text)
    return re.sub(r"[\\\[{*]", r"\\\g<0>", text) if needed else text


def link(entry_id: str, label: str) -> str:
    """Markup for a link."""
    return f"[[{entry_id}|{' '.join(label.replace('[', '(').replace(']', ')').split())[:300] or entry_id}]]"


def links(text: str) -> Iterator[str]:
    """The ids that a text links to."""
    return (token.target for token in _all_tokens(text) if token.kind == "link")


def signs(text: str) -> Iterator[str]:
    """The keys of the marks that a text places."""
    return (token.target for token in _all_tokens(text) if token.kind == "sign")


def quantities(text: str) -> Iterator[str]:
    return (token.text for token in _all_tokens(text) if token.kind == "quantity")


def has_quantity(text: str) -> bool:
    return "{" in text and any(quantities(text))


def _all_tokens(text: str) -> Iterator[Token]:
    for token in tokens(text):
        yield from tokens(token.text) if token.kind == "strong" else (token,)


def label_links(text: str, title_of: Callable[[str], str | None]) -> str:
    """Give each bare link the title of its entry, so that the text reads with no library at hand."""

    def labelled(match: re.Match[str]) -> str:
        if match["strong"]:
            return f"**{label_links(match['strong'], title_of)}**"
        title = title_of(match["link"]) if match["link"] and not match["label"] else None
        return link(match["link"], title) if title else match[0]

    return _TOKEN.sub(labelled, text) if "[[" in text else text


class Block(NamedTuple):
    """A paragraph or heading (one item), or a list."""

    kind: Literal["paragraph", "heading", "bullets", "steps"]
    items: list[str]


def blocks(text: str) -> list[Block]:
    """Split a body into paragraphs, headings and lists. A line with no marker continues the one above."""
    found: list[Block] = []
    is_open = False
    for line in map(str.strip, text.splitlines()):
        marker = re.match(r"(##|-|\d{1,3}\.) +", line)
        if not line:
            is_open = False
        elif marker and marker[1] == "##":
            found.append(Block("heading", [line[marker.end() :]]))
            is_open = False
        elif marker:
            kind: Literal["bullets", "steps"] = "bullets" if marker[1] == "-" else "steps"
            if not found or found[-1].kind != kind:
                found.append(Block(kind, []))
            found[-1].items.append(line[marker.end() :])
            is_open = True
        elif is_open:
            found[-1].items[-1] += f" {line}"
        else:
            found.append(Block("paragraph", [line]))
            is_open = True
    return found


def as_number(text: str) -> Fraction | None:
    """Read a text that is just one number, such as `+2`, `−3`, `55%`, `1,200`, `7.5` or `3/4`. None for any other."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-").replace("–", "-"))
    return Fraction(match[1].replace(",", "")) if match else None


def fraction_of(printed: str) -> Fraction:
    """Read a number as a pack prints it: `3`, `1,200`, `+3/4`, `+1 1/2`, `×1½`."""
    return sum(map(Fraction, printed.lstrip("+×").replace(",", "").replace("½", " 1/2").split()), Fraction(0))


def _capital(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def signed(number: int | Fraction) -> str:
    """Format a number with its sign: `+2`, `−1`, `+0`. The minus is a real minus sign."""
    return f"−{-number}" if number < 0 else f"+{number}"


def fold(text: str) -> str:
    """A form for comparing names: no case, and one kind of dash and of space."""
    return " ".join(re.sub("[−–—]", "-", text).casefold().split())


def slugify(title: str) -> str:
    """An id's second half, made from a title. Letters of other alphabets give a checksum, which tells titles apart."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", title.casefold()))
    slug = "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode()))[:80].strip("-")
    is_lost = not letters.isascii() and (
        not slug or any(each >= _FIRST_NOT_LATIN for each in filter(str.isalnum, letters))
    )
    return (slug or "entry") + (f"-{_checksum(title)}" if is_lost else "")


def _checksum(title: str) -> str:
    return f"{crc32(unicodedata.normalize('NFKD', fold(title)).encode(errors='replace')):08x}"
