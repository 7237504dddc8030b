"""The links that a page shows but its entry does not hold: those from other entries, and its calculators."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from tableside.content.entries import CalculatorEntry
from tableside.content.library import Library


@dataclass
class Incoming:
    changed_by: list[str] = field(default_factory=list)
    differs: list[str] = field(default_factory=list)
    shown_in: list[str] = field(default_factory=list)
    calculators: list[CalculatorEntry] = field(default_factory=list)


def incoming(library: Library) -> defaultdict[str, Incoming]:
    """Return the links that lead to each entry, by its id. This reads every entry, so it is done at build time."""
    found: defaultdict[str, Incoming] = defaultdict(Incoming)
    for entry in library:
        for target in entry.changes:
            found[target].changed_by.append(entry.id)
        for target in entry.differs:
            found[target].differs.append(entry.id)
        for target in entry.shows:
            found[target].shown_in.append(entry.id)
        if isinstance(entry, CalculatorEntry):
            for target in entry.see:
                found[target].calculators.append(entry)
    return found
