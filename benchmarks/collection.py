"""A start, a roll, a search and a backup with 1,000 and with 10,000 tables of one's own."""

import random
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from playwright.sync_api import Page

from benchmarks import Bench, Figure, Unit
from benchmarks.harness.bench import mark
from benchmarks.journal import _SAVE
from tableside.campaign.backup import read_backup
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.content.library import library
from tableside.content.search.contents import lines
from tableside.content.tables import Cell, Row, Table

MANY, MOST = 1_000, 10_000
ROWS = 100
_SAVED_AT_ONCE = 500
_PATIENCE_MS = 300_000
_FIRST_ROLL = """async (button) => {
    while (!referee.reached("core")) await referee.pause(5);
    await referee.roll(button);
    return performance.now();
}"""
_DIE, _TABLE = ".quick [data-dice=d20]", "main [data-act='table.draw']"
_ROLL_UNTIL_INDEXED = """async () => {
    const waits = [];
    for (let indexed = false; !indexed; ) {
        for (let roll = 0; roll < 20; roll++) {
            waits.push(await referee.roll());
            await referee.pause(50);
        }
        await referee.search("zombie");
        indexed = !document.querySelector("[data-slot=results]").textContent.includes("Still reading");
    }
    return { waits, took: performance.now() };
}"""
_FIND = """async (word) => {
    const took = await referee.search(word);
    if (!document.querySelector("[data-slot=results] a[href*='ref/my/']")) throw new Error(`${word} was not found`);
    return took;
}"""


@cache
def _words() -> list[str]:
    text = " ".join(line for entry in library() for line in lines(entry))
    return sorted(set(re.findall("[a-z]{3,}", text.lower())))


def _table(number: int) -> Table:
    """Each row has six of the books' words, drawn evenly, which is harder on an index than prose is."""
    chance = random.Random(number)
    rows = tuple(Row((Cell(" ".join(chance.choices(_words(), k=6))),), roll, roll) for roll in range(1, ROWS + 1))
    title = " ".join(chance.choices(_words(), k=2)).title()
    return Table(id=f"my/table-{number}", title=f"{title} {number}", dice=f"1d{ROWS}", rows=rows)


def device_with(bench: Bench, tables: int) -> Path:
    """A browser's profile that has the site saved for offline use, and the tables `my/table-0` and on, unindexed."""
    profile = bench.folder()
    with bench.tab(profile) as page:
        page.goto(bench.address)
        mark(page, "offline")
        for first in range(0, tables, _SAVED_AT_ONCE):
            some = map(_table, range(first, min(first + _SAVED_AT_ONCE, tables)))
            page.evaluate(_SAVE, {f"{OWN_ENTRY.name}/{table.slug}": OWN_ENTRY.dumps(table) for table in some})
    return profile


@contextmanager
def _visit(bench: Bench, device: Path, path: str = "") -> Iterator[Page]:
    with bench.tab(device) as page:
        page.add_init_script(path=Path(__file__).parent / "harness" / "referee.js")
        page.goto(bench.address + path)
        yield page


def _indexing(bench: Bench, device: Path, name: str) -> Figure:
    with _visit(bench, device) as page:
        mark(page, "widgets")
        found = page.evaluate(_ROLL_UNTIL_INDEXED)
    waits = found["waits"]
    note = f"Median {statistics.median(waits):,.0f} ms. Search is whole {found['took'] / 1000:,.1f} s into the visit"
    return Figure(f"Longest wait for a roll while {name}", max(waits), Unit.MILLISECONDS, note=note)


def _first_rolls(bench: Bench, devices: dict[int, Path], what: str, button: str) -> Figure:
    times: dict[int, list[float]] = {tables: [] for tables in devices}
    # They take turns at going first, so that a busy moment falls on both.
    for run in range(bench.runs):
        for tables in sorted(devices, reverse=bool(run % 2)):
            with _visit(bench, devices[tables], "ref/maze/trap/") as page:
                times[tables].append(page.evaluate(_FIRST_ROLL, button))
    empty, full = statistics.median(times[0]), statistics.median(times[MANY])
    name = f"The first roll of {what} with {MANY:,} own tables, against none"
    return Figure(name, full / empty, Unit.TIMES, 1.2, f"{full:,.0f} ms against {empty:,.0f} ms")


def _search_after_edits(bench: Bench, device: Path) -> Figure:
    with _visit(bench, device, "edit/#table-7") as page:
        mark(page, "widgets")
        page.evaluate(_ROLL_UNTIL_INDEXED)
        times = []
        for run in range(bench.runs):
            word = f"quokka{'x' * run}"
            page.get_by_label("Row 1, Result").fill(word)
            times.append(page.evaluate(_FIND, word))
    name = f"A search after an edit, with {MANY:,} own tables"
    return Figure(name, statistics.median(times), Unit.MILLISECONDS, 200, f"The longest: {max(times):,.0f} ms")


def _backed_up_and_restored(bench: Bench, device: Path) -> Iterator[Figure]:
    """The restored device makes a backup of its own after a restart, which must hold the same tables."""
    first, second, new = bench.folder() / "first.json", bench.folder() / "second.json", device_with(bench, 0)
    backing_up = _back_up(bench, device, first)
    with _visit(bench, new, "settings/") as page:
        mark(page, "widgets")
        began = time.perf_counter()
        page.get_by_label("Restore a backup").set_input_files(first)
        page.get_by_text("Restored the backup").wait_for(timeout=_PATIENCE_MS)
        restoring = time.perf_counter() - began
    _back_up(bench, new, second)
    made, again = (read_backup(path.read_bytes(), path.name) for path in (first, second))
    if made.counts[OWN_ENTRY.name] != MOST or not made.texts.items() <= again.texts.items():
        raise RuntimeError("The restored device lacks some of the backup.")
    note = f"{first.stat().st_size / 1e6:,.0f} MB. From one run"
    yield Figure(f"Backing up {MOST:,} own tables", backing_up, Unit.SECONDS, note=note)
    yield Figure("Restoring them on a new device", restoring, Unit.SECONDS, note="Every text came back unchanged")


def _back_up(bench: Bench, device: Path, to: Path) -> float:
    with _visit(bench, device, "settings/") as page:
        mark(page, "widgets")
        began = time.perf_counter()
        with page.expect_download(timeout=_PATIENCE_MS) as download:
            page.get_by_role("button", name="Download a backup").click()
        download.value.save_as(to)
        return time.perf_counter() - began


def measure(bench: Bench) -> Iterator[Figure]:
    devices = {tables: device_with(bench, tables) for tables in (0, MANY)}
    yield _indexing(bench, devices[MANY], f"{MANY:,} own tables are indexed")
    yield _indexing(bench, devices[MANY], "their kept index is loaded")
    yield _first_rolls(bench, devices, "a die", _DIE)
    yield _first_rolls(bench, devices, "a table", _TABLE)
    yield _search_after_edits(bench, devices[MANY])

    most = device_with(bench, MOST)
    with _visit(bench, most, "ref/maze/trap/") as page:
        took = page.evaluate(_FIRST_ROLL, _TABLE)
    yield Figure(f"The first roll of a table with {MOST:,} own tables", took / 1000, Unit.SECONDS, note="From one run")
    yield from _backed_up_and_restored(bench, most)
