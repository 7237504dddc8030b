"""Words that tell the referee to roll on the same table again, or to roll for each of its columns."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tableside.content import spans
from tableside.content._printed.names import _ONES
from tableside.content.draw import _BY_COLUMN, _REPEATS, _SKIPS, _THIS, _of_row
from tableside.exchange.readers import keys

_NUMBERS = {word: str(at) for words in (_ONES, ("once", "twice", "thrice")) for at, word in enumerate(words, 1)}
NUMBER = rf"(?:{'|'.join(_ONES)}|\d\d?(?:[-–]\d\d?)?|\d?d\d{{1,2}}(?:\+\d)?)"
COUNT = rf"(?P<count>once|twice|thrice|{NUMBER}(?: more| additional)? times?|\d[x×]|[x×] ?\d(?!\d))"
_SKIP = r"(?:ignor|re-?roll|disregard|discard|skip|exclud|except|(?:do )?not count)"
_AGAIN = re.compile(
    rf"(?:^|(?<=[.,:;!–—-] )|(?<=\()|(?<=\band )|(?<=\bthen )|(?<=\bchance to ))"
    rf"(?P<re>re-?)?roll(?P<again> again)?(?: {COUNT})?"
    r"(?P<more> more| again)?(?P<here> (?:on|from) (?:this|the same) (?:table|chart|list)| on the table)?"
    r"(?=$|[.!;:)]|(?<=table)(?:,| and)"
    rf"|,? ?[-–—(]? ?(?:and |but |then )?(?:{_SKIP}|combin|appl|both|(?:us|tak|keep)\w* (?:both|all)"
    r"|add(?:ing)? (?:the |both )?(?:results|them|together)|mix|merg))",
    re.IGNORECASE,
)
# The roll is one that somebody may make later, or its results are chosen between.
_CONDITION = re.compile(
    r"\b(?:if|when|whenever|unless|until|may|can|must|or|each|every|next|after|saves?|checks?|attacks?)\b",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"\b(?:higher|lower|highest|lowest|better|worse|best|worst|choose|pick)\b(?<!or .{6})(?<!or .{5})")
_SKIPPING = re.compile(rf"\b{_SKIP}\w*+([^.;:)]*+)", re.IGNORECASE)
_ROLLS = re.compile(
    r"(?:(?:over|above|under|below|more than|less than|[<>≤≥]) ?)?(?<![\w])\d{1,6}"
    r"(?: ?(?:[-–—]|to) ?\d{1,6}|\+| (?:or|and) (?:more|higher|above|over|up|greater|less|lower|below|under))?(?!d?\d)"
)
_EACH_COLUMN = re.compile(
    r"\broll(?:ed|ing)?\b(?: [^\s.]++){0,4}? (?:(?:for|on|in|from) (?:each|every)|per) (?:of the \w* ?)?column"
    r"|\broll (?:each|every) column|\b(?:each|every) column (?:is rolled )?(?:separately|independently)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Again:
    """A cell's instruction to roll again on its own table.

    `skips` are the results to skip, as the table's figure `skips_N` lists them. `unread` holds the cell's words about
    skipping, if they could not be read as rolls.
    """

    times: str = "1"
    skips: tuple[str, ...] = ()
    by_column: bool = False
    unread: str = ""

    def figures(self, low: int | None, high: int | None, *, has_columns: bool) -> dict[str, int | str]:
        """Return the table's figures that make the row for `low` to `high` skip results, or roll for each column."""
        figures: dict[str, int | str] = {_of_row(_SKIPS, low, high): ", ".join(self.skips)} if self.skips else {}
        return figures | ({_of_row(_BY_COLUMN, low, high): 1} if self.by_column and has_columns else {})


def times_in(count: str | None) -> str:
    """Return a count that `COUNT` matched, such as `twice` or `x3`, as a number or dice. None counts as once."""
    first = re.sub(r"^[x×] ?|(?<=\d)[x×]$", "", (count or "once").lower()).split()[0]
    return _NUMBERS.get(first, first)


def each_column(text: str) -> bool:
    return "olumn" in text.lower() and bool(_EACH_COLUMN.search(text))


def again_in(text: str) -> Again | None:
    """Return a cell's instruction to roll again on its own table, or None if it gives none."""
    if "roll" not in text.lower():
        return None
    if each_column(text):
        return Again(skips=(_THIS,), by_column=True)
    found = _AGAIN.search(text)
    if not found or not any(found.groups()) or _CONDITION.search(text, 0, found.start()):
        return None
    rest = text[found.end() :].lower()
    if _CHOICE.search(rest.partition(".")[0]):
        return None
    skipping = _SKIPPING.search(rest)
    said = skipping[1] if skipping else ""
    skips = [spans.label(*span) for rolls in _ROLLS.findall(said) for span in keys.spans_in(rolls)]
    if not skips and re.search(r"\b(?:this|these|that|such|further|again|it)\b", said):
        skips.append(_THIS)
    if re.search(r"\b(?:duplicate|repeat|same|doubles)", said):
        skips.append(_REPEATS)
    return Again(times_in(found["count"]), tuple(skips), unread=skipping[0] if skipping and not skips else "")
