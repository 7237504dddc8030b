"""From a tap to its roll and from a key to its results, once loaded."""

import statistics
from collections.abc import Iterator, Sequence

from playwright.sync_api import Page

from benchmarks import Bench, Figure, Unit

QUERIES = ("magic missile", "red dragon", "telport", "saving throws", "open locks", "treasure type j", "morale")
KEYS = [query[:length] for query in QUERIES for length in range(1, len(query) + 1) if query[length - 1] != " "]
_IN_TURN = """async ([action, inputs]) => {
    const times = [];
    for (const input of inputs) {
        times.push(await referee[action](input));
        await referee.pause(30);
    }
    return times;
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    with bench.page("ref/maze/treasure-j/", stage="offline") as page:
        for name, action, inputs, target in (
            ("A tap to its roll", "roll", [".quick [data-dice='2d6']"] * 40, 50),
            ("A tap to its roll on a chained table", "roll", ["main button[data-act='table.draw']"] * 40, 50),
            ("A key to its search results", "search", KEYS, 30),
        ):
            yield _typed(bench, page, name, [action, inputs], target)


def _typed(bench: Bench, page: Page, name: str, what: list[object], target: int) -> Figure:
    slow = bench.median(lambda: _percentile(page.evaluate(_IN_TURN, what)))
    return Figure(f"{name}, 95th percentile", slow, Unit.MILLISECONDS, at_most=target)


def _percentile(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]
