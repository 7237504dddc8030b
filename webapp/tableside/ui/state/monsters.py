"""The monster browser's filters."""

from __future__ import annotations

import re
from functools import cache

from tableside.content import spans
from tableside.content.entries import Monster
from tableside.dice.roll import minus
from tableside.render.listings import Listed, MonsterListing
from tableside.rules._armour import scale_of
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.words import capital
from tableside.ui.session import Session
from tableside.ui.state.browser import BrowserState, menu

_NOT_GIVEN = "none"
# Each value is a span of whole hit dice, in which anything under one die counts as 0.
_HIT_DICE = {
    "0": "Under 1",
    **{str(dice): str(dice) for dice in range(1, 11)},
    "0-2": "Up to 2",
    "3-5": "3 to 5",
    "6-8": "6 to 8",
    "9-12": "9 to 12",
    "11+": "11 or more",
}
_ARMOUR_CLASSES = {
    **{str(ac): str(ac) for ac in range(9, -1, -1)},
    "-1 or less": "−1 or better",
    "2 or less": "2 or better",
    "3-6": "6 to 3",
    "7+": "7 or worse",
}


class MonstersState(BrowserState[Monster]):
    filters = (*BrowserState.filters, "hd", "ac", "special")

    hd = menu()
    ac = menu()
    special = menu()

    def __init__(self, session: Session) -> None:
        super().__init__(session, MonsterListing())

    def _heading(self, row: Listed[Monster]) -> str:
        if not self.hd:
            return super()._heading(row)
        dice = _whole_dice(row.entry.hd)
        return "" if dice is None else f"{dice or 'Under 1'} hit {'die' if dice < 2 else 'dice'}"

    def _narrow(self, rows: list[Listed[Monster]]) -> list[Listed[Monster]]:
        kept = [
            row
            for row in rows
            if _within(self.hd, _whole_dice(row.entry.hd))
            and _within(self.ac, row.entry.ac)
            and self.special in ("", *row.entry.specials)
        ]
        return sorted(kept, key=lambda row: _whole_dice(row.entry.hd) or 0) if self.hd else kept

    def update_choices(self) -> None:
        self.param.ac.label = scale_of(self.session.rules).label("Armour class")
        super().update_choices()

    def options(self) -> dict[str, dict[str, str]]:
        specials = sorted({special for row in self.played for special in row.entry.specials})
        scale = scale_of(self.session.rules)
        armour = {
            span: re.sub(r"−?\d+", lambda figure: minus(scale.entered(figure[0])), label)
            for span, label in _ARMOUR_CLASSES.items()
        }
        return {
            **super().options(),
            "hd": {"": "Any", **_HIT_DICE, _NOT_GIVEN: "Not given"},
            "ac": {"": "Any", **armour, _NOT_GIVEN: "Not given"},
            "special": {"": "Any", **{special: capital(special) for special in specials}},
        }


@cache
def _whole_dice(written: str) -> int | None:
    try:
        return HitDice.parse(written).whole
    except RuleError:
        return None


@cache
def _within(span: str, figure: int | None) -> bool:
    return not span or (span == _NOT_GIVEN if figure is None else spans.covers(span, figure))
