"""The fight's log, for the page."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from tableside.campaign.fight import Turn
from tableside.render.engine import render
from tableside.rules.fight.state import Line

LATEST_LINES = 14


def log_html(turns: Iterable[Turn], most: int = LATEST_LINES, *, whole: bool = False) -> Markup:
    """Render the latest `most` lines of the log. `turns` are newest first, and are read only as far as needed."""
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
