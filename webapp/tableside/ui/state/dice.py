"""The dice tray: the roll that is being built, its odds, and the favourites."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import param

from tableside.campaign import screen
from tableside.campaign.rolls import FAVOURITES, Favourite, LogLine
from tableside.dice import DiceError, Expression, parse
from tableside.dice.building import dice_counts, with_die, with_modifier
from tableside.dice.tree import Comparison
from tableside.dice.tree import Number as Constant
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Number, Text
from tableside.ui.actions.dice import TIMES
from tableside.ui.session import Session

if TYPE_CHECKING:
    from tableside.render.odds_chart import Chart

MAX_FAVOURITES = 100
_KEPT_STEPS = 50
_MODIFIER = Number("The modifier", -9999, 9999)
_TARGET = Number("The total", -(10**15), 10**15)
_ROLL = ("dice", "modifier", "label", "times")


class DiceState(param.Parameterized):
    """The tray's fields, as typed. `target` is the total at which the odds are read, and `reading` says how."""

    dice = param.String(label="Notation")
    modifier = param.String(label="Modifier")
    label = param.String(label="Label")
    times = param.String(label="Repeat")
    target = param.Integer(default=None, allow_None=True)
    reading: param.Selector[str] = param.Selector(objects=["exactly", "at least", "at most"])
    last = param.ClassSelector(class_=LogLine, default=None)
    earlier = param.List()

    def __init__(self, session: Session) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.session = session

    def _change(self, **fields: str) -> None:
        """Set some fields, and record their old texts for Back. Text typed in the other fields is not taken back."""
        if before := {name: getattr(self, name) for name, text in fields.items() if text != getattr(self, name)}:
            self.param.update(earlier=[*self.earlier[-_KEPT_STEPS:], before], **fields)

    def add_die(self, sides: int) -> None:
        self._change(dice=str(with_die(self.dice, sides)))

    def adjust(self, by: int) -> None:
        modifier = _MODIFIER.read(self._modifier + by)
        self._change(modifier=str(modifier or ""))

    def clear(self) -> None:
        self._change(**dict.fromkeys(_ROLL, ""))
        self.target = None

    def undo(self) -> None:
        if self.earlier:
            self.param.update(earlier=self.earlier[:-1], **self.earlier[-1])

    @property
    def _modifier(self) -> int:
        return _MODIFIER.read(self.modifier) if self.modifier.strip(" +-−") else 0

    @property
    def expression(self) -> Expression:
        if not self.dice.strip():
            raise DiceError("there is nothing to roll yet: tap a die, or type some dice")
        return with_modifier(self.dice, self._modifier)

    @property
    def built(self) -> Favourite:
        """The roll that the fields describe, with its label and repeats. Raises if any field is at fault."""
        expression = self.expression
        label = Text("The label").read(self.label) or expression.label
        return Favourite(expression.notation, label, TIMES.read_optional(self.times) or 1)

    @property
    def counts(self) -> Counter[int]:
        try:
            return dice_counts(parse(self.dice))
        except DiceError:
            return Counter()

    def roll(self, roll: Favourite | None = None) -> None:
        roll = roll or self.built
        self.last = LogLine.of_rolls(self.session.dice._roll_times(roll.dice, roll.times), roll.label)
        self.session.log(self.last)

    def chart(self) -> Chart:
        """Return the chart of the tray's odds; for a test such as `2d6<=8`, that of the dice tested.

        Raises `TooCostly` at once if the odds would take too long.
        """
        from tableside.dice.odds import odds
        from tableside.render.odds_chart import Chart

        tree = parse(self.dice).tree
        return Chart(odds(str(tree.left if isinstance(tree, Comparison) else tree)), self._modifier)

    def total_on(self, chart: Chart) -> int:
        """Return the total at which to read the chart: the typed one, or a test's own target, or the median."""
        if self.target is not None:
            return self.target
        tree = parse(self.dice).tree
        return tree.right.value if isinstance(tree, Comparison) and isinstance(tree.right, Constant) else chart.median

    def aim(self, typed: str) -> None:
        self.target = _TARGET.read_optional(typed)

    def step_target(self, by: int) -> None:
        """Move the target to the next total that can come up: higher if `by` is 1, and lower if it is -1."""
        chart = self.chart()
        now = self.total_on(chart)
        totals = [total + chart.shift for total in chart.odds.totals][::by]
        self.target = next((total for total in totals if (total - now) * by > 0), totals[-1])

    @property
    def favourites(self) -> tuple[Favourite, ...]:
        return self.session.store.get(FAVOURITES)

    def save(self) -> None:
        """Save the tray's roll as a favourite. One with the same label is replaced, in pins too. That can be undone."""
        new, kept = self.built, self.favourites
        same = next((each for each in kept if each == new or (new.label and each.label == new.label)), None)
        if same is None and len(kept) >= MAX_FAVOURITES:
            raise RuleError(f"There is room for {MAX_FAVOURITES} favourites. Remove one first.")
        if same == new:
            self.session.toast("That is already a favourite.")
        elif same:
            self._keep(tuple(new if each is same else each for each in kept), f"{new.label} is now {new.dice}.")
            screen._repin(self.session.store, _pin_of(same), _pin_of(new))
        else:
            self.session.store.put(FAVOURITES, (*kept, new))

    def load(self, favourite: Favourite) -> None:
        times = str(favourite.times) if favourite.times > 1 else ""
        self._change(dice=favourite.dice, modifier="", label=favourite.label, times=times)

    def remove(self, favourite: Favourite) -> None:
        rest = tuple(each for each in self.favourites if each != favourite)
        pinned = " Its pin stays on your screen." * (_pin_of(favourite) in self.session.store.get(screen.SCREEN))
        self._keep(rest, f"{favourite.label or favourite.dice} is removed.{pinned}")

    def _keep(self, favourites: tuple[Favourite, ...], news: str) -> None:
        self.session.offer_undo(news)
        self.session.store.put(FAVOURITES, favourites)


def _pin_of(favourite: Favourite) -> screen.Pin:
    return screen.Pin(dice=favourite.dice, label=favourite.label, times=favourite.times)
