"""The penalty to hit a target behind cover."""

from __future__ import annotations

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.working import Reason, Worked


@per_library
def cover_modifier(hidden: str, *, hard: bool) -> Worked[int | None]:
    """The modifier to hit a target that is `1/4`, `1/2`, `3/4` or `full`y hidden. None: it cannot be hit."""
    table = library().table("becmi/cover")
    kind = "hard" if hard else "soft"
    figure = table.cell(hidden, kind).number
    modifier = None if figure is None else int(figure)
    text = f"{table.row(hidden).key} {kind} cover: {'cannot hit' if modifier is None else signed(modifier)}"
    return Worked(modifier, (Reason.from_row(text, table, hidden),))
