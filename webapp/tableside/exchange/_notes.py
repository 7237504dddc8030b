"""The note that holds a file's text that is part of no table, monster or spell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tableside.content.entries import Rule
from tableside.exchange._mentions import Finds
from tableside.exchange.drafts import _MARK, Link, Report, _Loose, words
from tableside.exchange.limits import MAX_TITLE
from tableside.exchange.linking import Linker, Target


def note(report: Report, untitled: str, finds: Finds, tables: Sequence[Target], linker: Linker) -> Rule | None:
    """Return the note, with no id yet, or None if it would hold only headings and the names of monsters and spells.

    `untitled` is its title if the text starts with no heading. A page with monsters or spells is one to run a game
    from, so its note also links to each table where that stood, with the table's own notes.
    """
    placed = list(_in_place(tables)) if finds.mentions else []
    loose = sorted([*report._loose, *placed], key=lambda each: [int(n) for n in re.findall(r"\d+", each.place)])
    said = (each.words.plain for each in report._loose if not each.heading)
    if not any(text and (finds.groups_differ or not _MARK.fullmatch(text)) for text in said):
        return None
    title = loose.pop(0).words.plain if loose[0].heading else untitled
    # Our markup would number a paragraph that starts with `3. ` afresh, unless its space is a hard one.
    paragraphs = (
        "## " * each.heading + re.sub(r"^(\d+\.) ", "\\1\xa0", linker.note(each.words, each.place)) for each in loose
    )
    return Rule(id="", title=_MARK.sub("", title)[:MAX_TITLE].strip() or "Notes", text="\n\n".join(paragraphs))


def _in_place(tables: Sequence[Target]) -> Iterator[_Loose]:
    for table in tables:
        if draft := table.draft:
            if any(draft.notes):
                yield _Loose(draft.place, words(table.title), heading=True)
            yield from (_Loose(draft.place, each) for each in draft.notes if each)
            yield _Loose(draft.place, words("Table: ", Link((table.id,), table.title)))
