"""The journal, for its page and as Markdown."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from tableside.campaign.journal import Note
from tableside.render.engine import render
from tableside.render.fight_log import markdown_text
from tableside.rules.becmi.clock import written_moment


class Evening(NamedTuple):
    """`first` is the note that began it. `notes` are those that are wanted, newest first."""

    first: Note
    notes: Sequence[Note]

    @property
    def date(self) -> str:
        """`Friday 6 March 2026`, by the device's own time zone."""
        began = time.localtime(self.first.written)
        return time.strftime(f"%A {began.tm_mday} %B %Y", began)


def journal_html(evenings: Iterable[Evening], limit: int, editing: Collection[int], *, searching: bool) -> Markup:
    """The first `limit` notes. `evenings` is read only as far as that needs."""
    shown = []
    for evening in evenings:
        if limit > 0:
            shown.append(evening._replace(notes=evening.notes[:limit]))
        if (limit := limit - len(evening.notes)) < 0:
            break
    return render(
        "journal/evenings.html",
        evenings=shown,
        more=limit < 0,
        editing=editing,
        searching=searching,
        written_moment=written_moment,
    )


def journal_markdown(campaign: str, evenings: Sequence[Evening]) -> str:
    """Oldest first, with a heading for each evening."""
    written = [f"# {markdown_text(campaign)}"]
    for evening in reversed(evenings):
        written += ["", f"## {evening.date}", ""]
        written += (
            f"- **{written_moment(each.moment)}**{' (secret)' * each.secret} {markdown_text(each.text)}"
            for each in reversed(evening.notes)
        )
    return "\n".join(written) + "\n"
