"""What 20,000 lines of journal add to a start and to a tap, and how quickly they are searched."""

import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from benchmarks import Bench, Figure, Unit
from benchmarks.fight import taps
from benchmarks.harness.bench import mark
from tableside.campaign import journal
from tableside.campaign.store import Store
from tableside.rules.fight.state import Topic

LINES = 20_000
_LINES_AN_EVENING = 80
_SENTENCES = (
    (Topic.FIGHT, "The fight with Orc ×{} ends after 3 rounds: 4 killed."),
    (Topic.EXPERIENCE, "{} XP each for Brom, Ilse and Pip."),
    (Topic.NOTE, "The door of room {} is barred from within."),
    (Topic.ROLL, "Wandering monsters (1d6): {}"),
)
_SAVE = """(texts) => new Promise((resolve) => {
    indexedDB.open(`tableside:${new URL(document.baseURI).pathname}`).onsuccess = ({ target }) => {
        const transaction = target.result.transaction("texts", "readwrite");
        for (const [key, text] of Object.entries(texts)) transaction.objectStore("texts").put(text, key);
        transaction.oncomplete = resolve;
    };
})"""
_SINCE = "performance.now()"


def _written() -> dict[str, str]:
    store, notes = Store(), []
    for number in range(1, LINES + 1):
        topic, text = _SENTENCES[number % len(_SENTENCES)]
        weeks, line = divmod(number, _LINES_AN_EVENING)
        notes.append(
            journal.Note(
                number, 1_500_000_000 + weeks * 604_800 + line * 120, number * 60, topic, text.format(number % 97)
            )
        )
    journal.put_back(store, notes)
    store.put(journal.JOURNAL, LINES)
    return store.texts


def _device(bench: Bench, texts: dict[str, str]) -> Path:
    """A browser's profile that has the site saved for offline use, and these texts stored."""
    profile = bench.folder()
    with bench.tab(profile) as page:
        page.goto(bench.address)
        mark(page, "offline")
        page.evaluate(_SAVE, texts)
    return profile


def _median_tap(bench: Bench, page: Page) -> float:
    page.goto(bench.address + "fight/")
    mark(page, "widgets")
    return statistics.median(took for each in taps(page, 50).values() for took in each)


def measure(bench: Bench) -> Iterator[Figure]:
    texts = _written()
    devices = {"empty": _device(bench, {}), "long": _device(bench, texts)}

    def start(device: Path) -> float:
        with bench.tab(device) as page:
            page.goto(bench.address)
            return mark(page, "core")

    def tap(device: Path) -> float:
        # On a copy, since the fight stays in it.
        with bench.tab(shutil.copytree(device, bench.folder() / "copy", symlinks=True)) as page:
            return _median_tap(bench, page)

    for what, sample in (("the start", start), ("a tap with 50 combatants", tap)):
        # They take turns at going first, so that a busy moment falls on both.
        times: dict[str, list[float]] = {name: [] for name in devices}
        for run in range(3 * bench.runs):
            for name in sorted(devices, reverse=bool(run % 2)):
                times[name].append(sample(devices[name]))
        empty, long = statistics.median(times["empty"]), statistics.median(times["long"])
        note = f"{long:,.1f} ms against {empty:,.1f} ms, of {3 * bench.runs} runs each"
        yield Figure(f"Added to {what} by {LINES:,} journal lines", 100 * (long / empty - 1), Unit.PERCENT, 10, note)

    with bench.tab(devices["long"]) as page:
        page.goto(bench.address + "journal/")
        mark(page, "widgets")
        with page.context.new_page() as other:
            beside = _median_tap(bench, other)
        yield Figure("A tap with that journal open in a second tab", beside, Unit.MILLISECONDS, note="From one run")
        field, nothing = page.get_by_label("Search the journal"), page.get_by_text("No line has all of those words")

        def search() -> float:
            field.fill("")
            nothing.wait_for(state="detached")
            began = page.evaluate(_SINCE)
            field.fill("basilisk")
            page.wait_for_function("(found) => found.querySelector('.empty')", arg=pane, polling=5)
            return float(page.evaluate(_SINCE) - began)

        pane = page.locator(".journal-page").element_handle()
        first = search()
        note = (
            f"The first, which reads every page: {first:,.0f} ms. {sum(map(len, texts.values())) / 1e6:.1f} MB stored"
        )
        yield Figure(f"A search through all {LINES:,} lines", bench.median(search), Unit.MILLISECONDS, note=note)
