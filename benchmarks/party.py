"""A tap on a party of 12 and of 120, from the tap until its result is painted."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks import Bench, Figure, Unit
from benchmarks.fight import TAP

FEW, MANY = 12, 120
TAPS = 30
CLASSES = ("fighter 4", "cleric 3", "hobbit thief 5", "elf fighter/magic-user 2")
KINDS = {"A hit point": '[data-act="@heal"][data-points="-1"]', "A check": '[data-act="@check"][data-key="save-death"]'}


def taps(page: Page, size: int) -> dict[str, float]:
    """Add a party, and tap each of its first few in turn. Gives the median milliseconds of each kind of tap."""
    field = page.get_by_label("Name", exact=True)
    for first in range(1, size, FEW):
        field.fill(", ".join(f"Hero{n} {CLASSES[n % len(CLASSES)]} ac 5 hp 99" for n in range(first, first + FEW)))
        field.press("Enter")
        page.locator(f"#member-c{first}").wait_for()
    page.locator("#member-c1").scroll_into_view_if_needed()

    def tap(kind: str, turn: int) -> float:
        return float(page.evaluate(TAP, [(kind, f"#member-c{1 + turn % len(CLASSES)} {KINDS[kind]}")])[1])

    return {kind: statistics.median(tap(kind, turn) for turn in range(TAPS)) for kind in KINDS}


def measure(bench: Bench) -> Iterator[Figure]:
    times = {}
    for size in (FEW, MANY):
        with bench.page("party/") as page:
            times[size] = taps(page, size)
    for kind in KINDS:
        few, many = times[FEW][kind], times[MANY][kind]
        note = f"{many:.0f} ms against {few:.0f} ms, each the median of {TAPS} taps"
        yield Figure(f"{kind} on a party of {MANY}, against one of {FEW}", many / few, Unit.TIMES, at_most=2, note=note)
