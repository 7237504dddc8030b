"""What 20,000 lines of journal add to a start and to a tap, and how quickly they are searched."""

import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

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


def measure(bench: Bench) -> Iterator[Figure]:
    texts = _written()
    devices = {"empty": _device(bench, {}), "long": _device(bench, texts)}

    def run() -> dict[str, float]:
        times = {}
        for name, device in devices.items():
            with bench.tab(shutil.copytree(device, bench.folder() / "copy", symlinks=True)) as page:
                page.goto(bench.address + "fight/")
                times |= {f"{name} {stage}": mark(page, stage) for stage in ("core", "widgets")}
                times[f"{name} tap"] = statistics.median(took for each in taps(page, 50).values() for took in each)
        return times

    times = bench.medians(run)
    for key, what in (
        ("core", "the first roll"),
        ("widgets", "the widgets' start"),
        ("tap", "a tap with 50 combatants"),
    ):
        empty, long = times[f"empty {key}"], times[f"long {key}"]
        note = f"{long:,.1f} ms against {empty:,.1f} ms"
        yield Figure(f"Added to {what} by {LINES:,} journal lines", 100 * (long / empty - 1), Unit.PERCENT, 10, note)

    with bench.tab(devices["long"]) as page:
        page.goto(bench.address + "journal/")
        mark(page, "widgets")
        field, nothing = page.get_by_label("Search the journal"), page.get_by_text("No line has all of those words")

        def search() -> float:
            field.fill("")
            nothing.wait_for(state="detached")
            start = page.evaluate(_SINCE)
            field.fill("basilisk")
            page.wait_for_function("(found) => found.querySelector('.empty')", arg=pane, polling=5)
            return float(page.evaluate(_SINCE) - start)

        pane = page.locator(".journal-page").element_handle()
        first = search()
        note = (
            f"The first, which reads every page: {first:,.0f} ms. {sum(map(len, texts.values())) / 1e6:.1f} MB stored"
        )
        yield Figure(f"A search through all {LINES:,} lines", bench.median(search), Unit.MILLISECONDS, note=note)
