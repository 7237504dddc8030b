"""The words that mark something as secret."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

ASK = "(ask the referee)"
"""What stands in place of a secret row, or of a link to a secret."""
YES, NO = {"true", "yes", "y", "on", "1", "x", "✓", "✔"}, {"false", "no", "n", "off", "0", "", "-", "–", "—", "null"}

_REFEREE = r"(?:for )?(?:the )?(?:gm|dm|referee|judge|game ?master|dungeon master)(?:['’]?s)?"
_PLAIN = (
    rf"(?:(?:top )?secrets?(?: notes?| info(?:rmation)?)?|not for (?:the )?players|for (?:the )?(?:gm|dm|referee)"
    rf"|{_REFEREE}[ _-]?(?:(?:eyes[ -])?only|notes?|secrets?|info|section))"
)
# In running text these have other senses, as in an example of play.
_NAME = rf"(?:{_PLAIN}|private|spoilers?|gm|dm)"
_DECORATION = r"[\W\d_]{0,20}"
_TAG = rf"(?<![^\s*_%,])#(?:[\w-]+/)*{_NAME}(?![\w-])"
_LABEL = re.compile(
    rf"^{_DECORATION}{_NAME}(?:{_DECORATION}$|[*_]*(?: ?[:(\])–—]| - ))"
    rf"|(?:[:(\[–—]| -) ?[*_]*{_NAME}{_DECORATION}$|\b{_REFEREE}[ -]only\b|{_TAG}|\{{[^{{}}]*\.{_NAME}[ }}]",
    re.IGNORECASE,
)
_COLUMN = re.compile(rf"{_DECORATION}{_PLAIN}{_DECORATION}|.*\({_PLAIN}\)\W*", re.IGNORECASE)
_IN_TEXT = re.compile(
    rf"(?<!\])\({_PLAIN}\)|(?<!\[)\[{_PLAIN}\\?\](?![(\[\]:])|\{{:? ?\.{_NAME} ?\}}"
    rf"|(?:^|[.!?;|(\[]|\*\*){_DECORATION}{_PLAIN}[*_]*:",
    re.IGNORECASE,
)
_TAGGED = re.compile(rf"^(?!#+ ).*?({_TAG})", re.IGNORECASE | re.MULTILINE)
MAY_BE_MARKED = re.compile(r"secret|private|spoiler|[gd]m|referee|judge|master|players|hidden|%%|<!--", re.IGNORECASE)


def is_secret(label: str) -> bool:
    """Whether a title, a heading, a tag or a type marks something as secret.

    "Secret", "GM only" and "Vault (secret)" do; "Secret doors" does not.
    """
    return bool(_LABEL.search(" ".join(label.split())))


def is_marked(text: str) -> bool:
    """Whether a line or a cell has a mark such as "(secret)" or "GM note:", outside its `[[links]]`."""
    return bool(_IN_TEXT.search(re.sub(r"\[\[[^\[\]]*\]\]", "", text)))


def secret_tag(text: str) -> str:
    """Return a tag such as "#secret" from the text, or an empty string if it has none.

    Such a tag marks the whole text, even from a comment. One in a heading marks less, and is not returned.
    """
    return found[1] if "#" in text and (found := _TAGGED.search(text)) else ""


def is_secret_path(path: str) -> bool:
    """Whether a file or one of its folders has such a name as `GM`, `_drafts` or `mayor-secret.md`."""
    file = PurePosixPath(path)
    names = [*file.parent.parts, file.stem]
    ends = [re.split("[-_.]", name)[-1] for name in names]
    return any(map(is_secret, names + ends)) or any(name.lower().strip("_") == "drafts" for name in names)


def secret_parts(header: Sequence[str], rows: Sequence[Sequence[str]]) -> tuple[set[int], set[int]]:
    """The indices of a table's secret columns and rows. A secret column of ticks marks the rows that it ticks."""
    columns = {at for at, heading in enumerate(header) if _COLUMN.fullmatch(heading)}

    def is_marked_cell(cell: tuple[int, str]) -> bool:
        return cell[0] not in columns and (is_marked(cell[1]) or bool(secret_tag(cell[1])))

    marked = {at for at, row in enumerate(rows) if any(map(is_marked_cell, enumerate(row)))}
    for column in columns:
        ticks = ("".join(row[column : column + 1]).strip().lower() for row in rows)
        marked |= {at for at, tick in enumerate(ticks) if tick in YES or tick == "secret"}
    return columns, marked
