"""What follows from a body, its statistics, its size and its density."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache

from tableside.content import markup
from tableside.content.formula import evaluate
from tableside.content.library import library
from tableside.rules.powers import book
from tableside.rules.words import mixed
from tableside.rules.working import Reason, Worked

BASIC = ("strength", "agility", "constitution", "willpower", "wisdom", "dexterity", "intelligence")
STARTED = ("hitpoints", "stamina", "health")
DERIVED = (*STARTED, "mana", "sanity", "mind", "ego")
MAX_STATISTIC = 99
_SYMBOLS = {"St": "strength", "Ag": "agility", "Cn": "constitution", "Wp": "willpower", "Ws": "wisdom"}
_SERIES = re.compile(r"\((\w+)>(\d+)\)/(\d+) \+ …")


@cache
def bodies() -> dict[str, str]:
    """The bodies' names, by slug."""
    entries = map(library().entry, library().ids(kind="rule", pack=book.PACK))
    return {entry.slug: entry.title.removesuffix(" Body") for entry in entries if "hit_tables" in entry.figures}


def has_shell(body: str) -> bool:
    return "cost_with_shell" in book.entry(body).figures


def starting_statistic() -> int:
    return book.whole("monster-creation", "statistic")


@lru_cache(maxsize=512)
def _worked_out(formula: str, **values: int) -> Fraction:
    total = evaluate(formula.removesuffix(" + …"), **values)
    if series := _SERIES.search(formula):
        value, step = values[series[1]], book.whole("formulas", "step")
        total += Fraction(sum(value - past for past in range(int(series[2]) + step, value, step)), int(series[3]))
    return total


@dataclass(frozen=True)
class Physique:
    """A body with its statistics, size and density, from which movement, armour and saves are worked out.

    `size` is negative for decreased size. A `structural` creature gains nothing from its body. A `spirit` has no
    material body, and so no armour and none of a body's save modifiers.
    """

    body: str
    statistics: Mapping[str, int] = field(default_factory=dict)
    size: int = 0
    density: int = 0
    shell: bool = False
    non_corporeal: bool = False
    structural: bool = False
    spirit: bool = False

    def statistic(self, name: str) -> int:
        return self.statistics.get(name, starting_statistic())

    def work_out(self, formula: str) -> Fraction:
        """Evaluate one of the pack's formulas exactly, with these statistics.

        A closing `+ …` continues the series for as long as its terms add anything.
        """
        used = {symbol: self.statistic(name) for symbol, name in _SYMBOLS.items() if symbol in formula}
        return _worked_out(formula, **used)

    def _from_body(self, prefix: str) -> dict[str, str]:
        return {} if self.structural else book.family(self.body, prefix)

    def movement(self) -> dict[str, Worked[int]]:
        """Return the speeds in inches, by kind of movement."""
        formulas = self._from_body("move")
        if self.non_corporeal:
            formulas.setdefault("flying", "0")
        if self.density and not self.structural:
            formulas.setdefault("tunnelling", "0")
        return {kind: self._speed(kind, formula) for kind, formula in formulas.items()}

    def _speed(self, kind: str, formula: str) -> Worked[int]:
        speed = base = self.work_out(formula)
        working = f"{formula} = {mixed(base)}"
        sizing = "increased-size" if self.size > 0 else "decreased-size"
        if change := abs(self.size) * int(book.family(sizing, "move").get(kind, 0)):
            speed = max(base + change, base * book.ratio("decreased-size", "slowest"))
            working += f", {markup.signed(change)} for size" + (" (held at half)" if speed != base + change else "")
        if change := self.density * int(book.family("greater-density", "move").get(kind, 0)):
            speed = max(speed + change, Fraction(0))
            working += f", {markup.signed(change)} for density"
        return self._rounded(kind, speed, working)

    def armour(self) -> dict[str, Worked[int]]:
        """Return the points of armour, by type of damage."""
        if self.spirit:
            return {}
        formulas, dense = self._from_body("armour"), book.family("greater-density", "armour") if self.density else {}
        shell = self._from_body("shell") if self.shell else {}
        found = {}
        for kind in {**formulas, **dense}:
            formula = formulas.get(kind, "0")
            points = self.work_out(formula)
            working = "0" if formula == "0" else f"{formula} = {mixed(points)}"
            if kind in shell:
                points += int(shell[kind])
                working += f", +{shell[kind]} for the shell"
            if kind in dense:
                more = self.density * self.work_out(dense[kind])
                points += more
                working += f", +{mixed(more)} for density"
            found[kind] = self._rounded(f"{kind} armour", points, working)
        return found

    def _rounded(self, name: str, exact: Fraction, working: str) -> Worked[int]:
        figure = math.floor(exact)
        ending = "" if working.rpartition(" ")[2] == str(figure) == str(exact) else f", so {figure}"
        return Worked(figure, (Reason(f"{name.capitalize()}: {working}{ending}", book.rule_id(self.body)),))

    def saves(self) -> dict[str, int]:
        """Return the modifiers to saves, by name.

        `knockdown` adds to agility saves against being knocked down or back.
        """
        if self.spirit:
            return {}
        found = {save: int(modifier) for save, modifier in self._from_body("save").items()}
        if self.size > 0:
            for save, modifier in book.family("increased-size", "save").items():
                found[save] = found.get(save, 0) + self.size * int(modifier)
        return found

    @property
    def elusiveness(self) -> int:
        return abs(self.size) * book.whole("increased-size" if self.size > 0 else "decreased-size", "elusiveness")

    @property
    def mass(self) -> Fraction:
        """Its mass, as a multiple of the mass at size 0."""
        return book.ratio("size", "mass") ** (self.size + self.density)

    @property
    def feet(self) -> tuple[Fraction, Fraction]:
        """The range of its longest dimension, if it has a humanoid's proportions."""
        scale = book.ratio("size", "length") ** self.size
        return book.whole("size", "shortest") * scale, book.whole("size", "tallest") * scale

    def mass_in_words(self) -> str:
        if "kilograms" in book.entry(self.body).figures:
            return f"about {_roughly(self.mass * book.whole(self.body, 'kilograms'))} kg"
        return f"mass ×{mixed(self.mass)}"

    def length_in_words(self) -> str:
        return " to ".join(map(_roughly, self.feet)) + " ft"

    @property
    def discount(self) -> Fraction:
        """The cost advantage that size gives on armour, damage reduction and hitpoints."""
        each, most = book.ratio("increased-size", "discount"), book.ratio("increased-size", "most_discount")
        return min(max(self.size, 0) * each, most)

    @property
    def damage(self) -> int:
        """What Strength and density add to a natural weapon."""
        strength = self.work_out(book.entry("natural-weapons").phrase("bonus"))
        return int(strength) + self.density * book.whole("greater-density", "damage")


def _roughly(number: Fraction) -> str:
    return f"{round(number):,}" if number >= 5 else f"{float(number):.2g}"


def saves_in_words(saves: Mapping[str, int]) -> str:
    names = {"knockdown": "against knock-down"}
    return ", ".join(f"{names.get(save, save)} {markup.signed(modifier)}" for save, modifier in saves.items())
