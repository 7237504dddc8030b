"""The fight's log, for the page and as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from tableside.campaign.fight import Turn
from tableside.render.engine import render
from tableside.rules.fight.state import Line

LATEST_LINES = 14


def log_html(turns: Iterable[Turn], most: int = LATEST_LINES, *, whole: bool = False) -> Markup:
    """`turns` are newest first, and are read only as far as `most` lines need."""
    shown = []
    for turn in turns:
        if turn.lines:
            shown.append(_turn_html(turn.round, turn.lines[:most], len(turn.lines)))
            most -= len(turn.lines)
        if most <= 0:
            break
    return render("fight/log.html", turns=shown, whole=whole)


@lru_cache(maxsize=64)
def _turn_html(in_round: int, lines: tuple[Line, ...], count: int) -> Markup:
    return render("fight/logged.html", round=in_round, lines=lines, more=count - len(lines))


def log_markdown(turns: Iterable[Turn], *, cut: bool = False) -> str:
    """`turns` are newest first. Each round has a heading, and each line its working in an item below."""
    written, last_round = ["## Fight", "", *["The earliest actions are no longer kept.", ""] * cut], 0
    for turn in reversed(list(turns)):
        if turn.round > last_round:
            written += [*[""] * bool(written[-1]), f"### Round {turn.round}", ""]
            last_round = turn.round
        for line in turn.lines:
            written.append(f"- {markdown_text(line.text)}")
            if details := [*line.working, *(f"Rule in force: {each}" for each in line.options)]:
                written.append(f"  - {markdown_text('; '.join(details))}")
    return "\n".join(written) + "\n"


def markdown_text(text: str) -> str:
    """Markdown that reads as this plain text."""
    text = re.sub(r"[\\`*_\[\]<>|~&$#]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)(?=[.)] )|^(?=[-+] )", lambda start: f"{start[1] or ''}\\", text)
