"""What an embed fetches before its first roll, and how long that takes at 10 Mbit/s."""

from collections.abc import Iterator

from benchmarks import Bench, Figure, Unit
from benchmarks.harness.hosts import Line
from benchmarks.network import MEGABITS
from tableside.sitegen.server import serving

_FIRST_ROLL = """() => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => resolve(performance.now() - start))
        .observe(document.querySelector("[role=log]"), {childList: true});
    document.querySelector("[data-act='table.draw']").click();
})"""


def measure(bench: Bench) -> Iterator[Figure]:
    def run() -> dict[str, float]:
        line = Line(MEGABITS)
        with serving(bench.site, handler=line.handler()) as address, bench.tab() as page:
            page.goto(f"{address}embed/maze/treasure-j/")
            return {"seconds": page.evaluate(_FIRST_ROLL) / 1000, "sent": line.sent / 1e6}

    found = bench.medians(run)
    yield Figure("Fetched by an embed before its first roll, gzipped", found["sent"], Unit.MEGABYTES, 5.5)
    yield Figure(f"An embed's first roll at {MEGABITS} Mbit/s", found["seconds"], Unit.SECONDS)
