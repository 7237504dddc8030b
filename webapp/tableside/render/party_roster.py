"""The party's list, in blocks. A line is rendered again only when what it shows has changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import count

from markupsafe import Markup

from tableside.content.library import Library
from tableside.render.engine import render
from tableside.render.party import STRIP, Rolled, Sheet
from tableside.rules._armour import scale_of
from tableside.rules.basics.saves import Save
from tableside.rules.fight.state import Fight
from tableside.rules.in_force import RulesInForce

BLOCK = 12
SHEET_ONLY = ("damage-large", "spell-survival", "resurrection")


class Roster:
    """Draws the party's list. It caches each character's line with the data that the line was drawn from."""

    def __init__(self) -> None:
        self._lines: dict[str, tuple[object, Markup]] = {}
        self._stamps = count(1)

    def forget(self, character_id: str) -> None:
        """Have a character's line drawn afresh, so that a field whose text was refused goes back to what is saved."""
        self._lines.pop(character_id, None)

    def blocks(
        self, fight: Fight, library: Library, rules: RulesInForce, rolled: Mapping[tuple[str, str], Rolled]
    ) -> list[Markup]:
        names = {each.id: each.name for each in fight.party}
        conditions = {**fight.away, **{each.id: each.conditions for each in fight.combatants}}
        marks = defaultdict(list)
        for (character_id, key), mark in rolled.items():
            marks[character_id].append((key, mark))
        lines = {}
        for who in fight.party:
            held = conditions.get(who.id)
            source = who, names.get(who.employer), held and (held, fight.clock), marks.get(who.id), library, rules
            line = self._lines.get(who.id)
            if line is None or line[0] != source:
                line = source, self._line(Sheet(who, fight, library, rules), rolled)
            lines[who.id] = line
        self._lines = lines
        drawn = [html for _, html in lines.values()]
        blocks = [
            render("party/block.html", lines=drawn[start : start + BLOCK]) for start in range(0, len(drawn), BLOCK)
        ]
        everyone = render("party/everyone.html", size=len(drawn), STRIP=STRIP, SAVES=tuple(Save), scale=scale_of(rules))
        return [*blocks, everyone]

    def _line(self, sheet: Sheet, rolled: Mapping[tuple[str, str], Rolled]) -> Markup:
        return render(
            "party/line.html", sheet=sheet, rolled=rolled, STRIP=STRIP, SHEET_ONLY=SHEET_ONLY, stamp=next(self._stamps)
        )
