"""Search in the browser: a key's answer on the page, and the index alone with ten times the content."""

import json
import re
import statistics
import zlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import Bench, Figure, Unit
from tableside.content.entries import Entry
from tableside.content.search import build_index
from tableside.content.texts import map_texts
from tableside.rules.calculator import reference

CASES = Path(__file__).parents[1] / "tests/content/search"
QUESTIONS = Path(__file__).parents[1] / "tests/ui/actions/questions/table.json"
# From the key's event until its results are in the page.
ON_THE_PAGE = """async (queries) => {
    const field = document.querySelector("[role=search] input");
    const results = document.querySelector("[data-slot=results]");
    const times = [];
    for (const query of queries) {
        const shown = new Promise((resolve) => {
            new MutationObserver((_, self) => resolve(self.disconnect())).observe(results, {childList: true});
        });
        const start = performance.now();
        field.value = query;
        field.dispatchEvent(new Event("input", {bubbles: true}));
        await shown;
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve));
    }
    return times;
}"""
IN_THE_WORKER = "({code, ...given}) => JSON.parse(pyodide.runPython(code, {globals: pyodide.toPy(given)}))"
TIMING = """
import binascii, json, time
from tableside.content.search import Index, search

def timed(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000

found = []
for data in map(binascii.a2b_base64, indexes):
    index = Index.loads(data)
    keys = [timed(lambda: search(query, [index], limit=12)) for query in queries]
    found.append([timed(lambda: search("zombie", [Index.loads(data)])), keys])
json.dumps(found)
"""


def queries() -> list[str]:
    """Each of the tests' queries, whole and half typed."""
    whole = [case["query"] for path in sorted(CASES.glob("*.json")) for case in json.loads(path.read_text("utf-8"))]
    return [text.strip() for query in whole for text in (query[: (len(query) + 1) // 2], query)]


def tenfold() -> Iterator[Entry]:
    """Each copy respells a third of the longer words, so that the vocabulary grows too."""
    yield from reference()
    for letter in "bcdfghjkq":

        def respelt(text: str, letter: str = letter) -> str:
            return re.sub(
                r"\b[A-Za-z]{5,}(?=[ .,]|$)", lambda w: w[0] + letter * (zlib.crc32(w[0].encode()) % 3 == 0), text
            )

        for entry in reference():
            yield replace(map_texts(entry, respelt), id=f"{entry.id}-{letter}", title=respelt(entry.title))


def _spread(name: str, times: list[float], target: int = 50) -> Figure:
    note = f"Median {statistics.median(times):.1f} ms, of {len(times)} queries"
    return Figure(f"{name}, 95th percentile", statistics.quantiles(times, n=20)[-1], Unit.MILLISECONDS, target, note)


def measure(bench: Bench) -> Iterator[Figure]:
    indexes = [build_index(entries, reference().packs) for entries in (reference(), tenfold())]
    with bench.page() as page:
        yield _spread("A key in the search box to its results", page.evaluate(ON_THE_PAGE, queries()), 30)
        asked = [case["ask"] for case in json.loads(QUESTIONS.read_text("utf-8"))]
        yield _spread("The last key of a question to its answer", page.evaluate(ON_THE_PAGE, asked), 30)
        sent = [b64encode(index.dumps()).decode() for index in indexes]
        timings = page.workers[0].evaluate(IN_THE_WORKER, {"code": TIMING, "indexes": sent, "queries": queries()})
    for index, (loading, keys) in zip(indexes, timings, strict=True):
        yield Figure(f"Load the index of {len(index):,} entries and search once", loading, Unit.MILLISECONDS)
        yield _spread(f"Rank {len(index):,} entries", keys)
