"""Python's heap with every tool opened, and how memory grows over a long session."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Page

from benchmarks import Bench, Figure, Unit
from benchmarks.harness.bench import mark
from benchmarks.harness.stock import stock_site
from tableside.sitegen.server import serving

PAGE_CHANGES = 500
ROLLS = 2000
_VISIT = """async ([addresses, rollsAtEach]) => {
    for (const address of addresses) {
        await referee.go(address);
        await Promise.all(Array.from({length: rollsAtEach}, () => referee.roll()));
    }
    await referee.search("the worker answers in order, so this comes last");
}"""
_PYTHON = """[
    pyodide._module.HEAP8.length,
    pyodide.runPython("import gc; gc.collect(); len(gc.get_objects()) + gc.get_freeze_count()"),
]"""


def measure(bench: Bench) -> Iterator[Figure]:
    pages = sorted(page for part in bench.site.glob("runtime/pages-*.json") for page in json.loads(part.read_bytes()))
    tools = [address for address in pages if address.count("/") == 1]
    entries = [address for address in pages if address.startswith("ref/") and address.count("/") == 3]
    # Every fifth change is to a tool. The rest are spread over all the entries, calculators among them.
    tour = [
        entries[turn * len(entries) // PAGE_CHANGES] if turn % 5 else tools[turn // 5 % len(tools)]
        for turn in range(PAGE_CHANGES)
    ]

    calculator = next(address for address in entries if "/calc-" in address)

    # Nothing here is timed, so the runs go side by side, each in a browser of its own.
    with ExitStack() as stack:
        tabs = [stack.enter_context(bench.page(stage="offline")) for _ in range(bench.runs)]
        before = _visit(tabs, [*tools, calculator], 1)
        after = _visit(tabs, tour, ROLLS // PAGE_CHANGES)
    growth = {
        part: median(100 * (new[part] / old[part] - 1) for old, new in zip(before, after, strict=True))
        for part in before[0]
    }
    found, stock = growth | {"heap": median(old["python"] for old in before)}, _stock_heap(bench)
    yield Figure("Python's heap with every tool opened", found["heap"], Unit.MEGABYTES, 70, f"stock: {stock:.0f} MB")
    parts = "Python's heap {python:+.1f}%, its live objects {objects:+.1f}%, the page's heap {page:+.1f}%"
    name = f"Memory added by {PAGE_CHANGES} page changes and {ROLLS:,} rolls"
    yield Figure(name, found["total"], Unit.PERCENT, 10, parts.format(**found))


def _visit(tabs: list[Page], addresses: list[str], rolls_at_each: int) -> list[dict[str, float]]:
    for page in tabs:
        page.evaluate(f"(what) => void (window.visiting = ({_VISIT})(what))", [addresses, rolls_at_each])
    for page in tabs:
        page.evaluate("visiting")
    return [_in_use(page) for page in tabs]


def _in_use(page: Page) -> dict[str, float]:
    """Megabytes after a collection. Python's heap grows only in steps, so its objects are counted as well."""
    heap, objects = page.workers[0].evaluate(_PYTHON)
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    usage = tools.send("Runtime.getHeapUsage")
    script = usage["usedSize"] + usage["embedderHeapUsedSize"]
    return {"python": heap / 1e6, "page": script / 1e6, "total": (heap + script) / 1e6, "objects": objects}


def _stock_heap(bench: Bench) -> float:
    with serving(stock_site()) as address, bench.tab() as page:
        page.goto(address)
        mark(page, "widgets")
        return float(page.evaluate("performance.getEntriesByName('tableside:widgets')[0].detail.heapBytes") / 1e6)
