"""Showing ascending armour class in pages that are built ahead of time, and in text that was stored.

An entry's page is built before anyone's rules are known. So it holds both figures, and 8-armour.css shows the second.
"""

from __future__ import annotations

import re
from dataclasses import replace

from markupsafe import Markup

from tableside.campaign.rolls import LogLine
from tableside.content import markup
from tableside.content._armour import turned
from tableside.content._edition import OWN_PACKS
from tableside.content.entries import Entry
from tableside.content.texts import texts
from tableside.dice.roll import minus
from tableside.rules._armour import Scale, rewritten

_MARKED = Markup('<span class="ac" data-ascending="{}">{}</span>')
_NAME = re.compile(r"\bAC\b|[Aa]rmou?r [Cc]lass")


def marked(figure: str) -> Markup | str:
    """Wrap a lone armour class in an element that also holds its ascending figure. Other text is returned as it is."""
    number = markup.as_number(figure)
    return figure if number is None else _MARKED.format(minus(turned(int(number))), figure)


def all_marked(html: Markup) -> Markup:
    return rewritten(html, lambda written, _: str(marked(written)))


def is_heading(column: str) -> bool:
    """Whether a table's column holds armour classes."""
    return bool(_NAME.fullmatch(column))


def is_spoken_of(entry: Entry) -> bool:
    """Whether the entry's words or columns name armour class."""
    return any(map(_NAME.search, (*entry.facts, *getattr(entry, "columns", ()), *texts(entry))))


def logged(line: LogLine, scale: Scale) -> LogLine:
    """Return a line of the log of rolls with armour class on `scale`. A draw from a user's own table is unchanged."""
    is_own = line.entry.partition("/")[0] in OWN_PACKS
    if not scale.ascends or (is_own and any(each.entry == line.entry for each in line.steps)):
        return line
    steps = tuple(replace(each, text=scale.text(each.text)) for each in line.steps)
    return replace(line, result=scale.text(line.result), steps=steps)
