"""What a device that has the site fetches for an update that changes one entry."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import Bench, Figure, Unit
from benchmarks.harness.bench import mark
from benchmarks.harness.hosts import Line
from tableside.sitegen.server import serving

CHECKOUT = Path(__file__).parents[1]
ENTRIES = {"a spell": "odnd/magic-missile", "a monster": "basics/troll", "a table": "basics/saving-throws"}


def measure(bench: Bench) -> Iterator[Figure]:
    sizes = {kind: _fetched(bench, _site_with_changed(bench, entry)) for kind, entry in ENTRIES.items()}
    detail = ", ".join(f"{kind} {size:.0f} kB" for kind, size in sizes.items())
    name = "Fetched for an update that changes one entry"
    yield Figure(name, max(sizes.values()), Unit.KILOBYTES, 500, f"The largest of three: {detail}")


def _site_with_changed(bench: Bench, entry: str) -> Path:
    """Build the site from a copy of the checkout in which the entry's text starts with a word that no entry has."""
    copy, (pack, slug) = bench.folder(), entry.split("/")
    for folder in ("webapp", "tables", "docs"):
        shutil.copytree(CHECKOUT / folder, copy / folder)
    shutil.copy(CHECKOUT / "README.md", copy)
    text_starts = re.compile(rf'^\[{slug}\]\n(?:(?!\[[\w-]+\]$).*\n)*?text = "+\n?', re.MULTILINE)
    (file,) = (each for each in (copy / "tables" / pack).glob("*.toml") if text_starts.search(each.read_text("utf-8")))
    file.write_text(text_starts.sub(r"\g<0>Aardvarks aside: ", file.read_text("utf-8")), "utf-8")
    command = [sys.executable, "-m", "tableside", "build", "--out", "site"]
    environment = os.environ | {"PYTHONPATH": str(copy / "webapp")}
    subprocess.run(command, cwd=copy, env=environment, check=True, capture_output=True)
    return copy / "site"


def _fetched(bench: Bench, newer: Path) -> float:
    """Return the kilobytes that the host sends from a repeat visit's start until the new version is running."""
    line = Line()
    with bench.tab() as page:
        with serving(bench.site) as address:
            page.goto(address)
            mark(page, "offline")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        with serving(newer, port=urlsplit(address).port or 0, handler=line.handler()):
            page.reload()
            with page.expect_navigation():
                page.get_by_role("button", name="Update now").tap()
            mark(page, "widgets")
            mark(page, "offline")
    return line.sent / 1000
