"""What a first visit fetches, how long it takes at 10 Mbit/s, and a repeat visit with the host gone."""

from collections.abc import Iterator

from benchmarks import Bench, Figure, Unit
from benchmarks.harness.bench import mark
from benchmarks.harness.hosts import Line
from benchmarks.harness.stock import stock_site
from tableside.sitegen.server import serving

MEGABITS = 10


def measure(bench: Bench) -> Iterator[Figure]:
    def run() -> dict[str, float]:
        line, profile = Line(MEGABITS), bench.folder()
        with serving(bench.site, handler=line.handler()) as address, bench.tab(profile) as page:
            page.goto(address)
            found = {stage: mark(page, stage) / 1000 for stage in ("core", "widgets", "offline")}
            found["sent"] = line.sent / 1e6
        with bench.tab(profile) as page:
            page.goto(address)
            return found | {f"{stage} again": mark(page, stage) / 1000 for stage in ("core", "widgets")}

    found = bench.medians(run)
    stock = _stock_megabytes(bench)
    yield Figure("Fetched until ready offline, gzipped", found["sent"], Unit.MEGABYTES, 10.5, f"stock: {stock:.1f} MB")
    for key, name in (
        ("core", f"First visit at {MEGABITS} Mbit/s: search and rolls"),
        ("widgets", f"First visit at {MEGABITS} Mbit/s: widgets"),
        ("offline", f"First visit at {MEGABITS} Mbit/s: ready offline"),
        ("core again", "Repeat visit offline, after a restart: search and rolls"),
        ("widgets again", "Repeat visit offline, after a restart: widgets"),
    ):
        yield Figure(name, found[key], Unit.SECONDS)


def _stock_megabytes(bench: Bench) -> float:
    """One visit is enough, since it always fetches the same files."""
    line = Line()
    with serving(stock_site(), handler=line.handler()) as address, bench.tab() as page:
        page.goto(address)
        mark(page, "widgets")
    return line.sent / 1e6
