"""Cold starts on loopback, in turn with the stock Panel site's."""

from collections.abc import Iterator

from benchmarks import Bench, Figure, Unit
from benchmarks.harness.bench import mark
from benchmarks.harness.stock import stock_site
from tableside.sitegen.server import serving

_PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# Waiting in the page, so that the first roll meets the first of Panel's imports.
_ROLL_WHILE_PANEL_LOADS = """async () => {
    while (!referee.reached("core")) await referee.pause(5);
    const waits = [];
    do {
        waits.push(await referee.roll());
        await referee.pause(10);
    } while (!referee.reached("widgets"));
    return Math.max(...waits);
}"""
_SEARCH_AT_ONCE = """async () => {
    while (!referee.reached("core")) await referee.pause(5);
    await referee.search("magic misile");
    return performance.now();
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    stock = bench.stack.enter_context(serving(stock_site()))

    def run() -> dict[str, float]:
        times = {}
        with bench.tab() as page:
            page.goto(stock)
            times["stock"] = mark(page, "widgets")
        with bench.page() as page:
            times |= {stage: mark(page, stage) for stage in ("core", "widgets")}
        with bench.page("ref/odnd/magic-missile/", stage=None) as page:
            times["wait"] = page.evaluate(_ROLL_WHILE_PANEL_LOADS)
            times["readable"] = page.evaluate(_PAINTED)
        with bench.page(stage=None) as page:
            times["search"] = page.evaluate(_SEARCH_AT_ONCE)
        return times

    times = bench.medians(run)
    stages = (
        ("readable", "An entry is readable, cold", 0.03),
        ("core", "Search and rolls answer, cold", 0.10),
        ("search", "A search typed at that moment is on the page", None),
        ("widgets", "Widgets answer, cold", 0.22),
        ("wait", "Longest wait for a roll while Panel loads", 0.05),
    )
    for key, name, _ in (*stages, ("stock", "The stock Panel site answers, cold", None)):
        yield Figure(name, times[key] / 1000, Unit.SECONDS)
    for key, name, target in stages:
        if target:
            yield Figure(f"{name}, as a ratio", times[key] / times["stock"], Unit.OF_STOCK, target)
