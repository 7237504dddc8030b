"""A measured figure, and the Markdown table that the manual shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum


class Unit(Enum):
    """Each value is the format of a figure in that unit."""

    MILLISECONDS = "{:,.1f} ms"
    SECONDS = "{:,.2f} s"
    MEGABYTES = "{:,.2f} MB"
    KILOBYTES = "{:,.1f} kB"
    OF_STOCK = "{:.3f} of stock"
    PERCENT = "{:.1f}%"
    COUNT = "{:,.0f}"
    TIMES = "{:.1f}×"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: Unit
    at_most: float | None = None
    """The target, in the same unit."""
    note: str = ""

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most

    def cells(self) -> tuple[str, str, str, str]:
        target = "" if self.at_most is None else self.unit.value.format(self.at_most) + " (missed)" * self.missed
        return self.name, self.unit.value.format(self.value), target, self.note


def markdown(figures: Iterable[Figure]) -> str:
    rows = [("Measure", "Result", "Target", "Detail"), ("---",) * 4, *(figure.cells() for figure in figures)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
