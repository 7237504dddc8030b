"""What a benchmark is given: timers, the built site and a browser, each made when it is first asked for."""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, ViewportSize, sync_playwright

from tableside.sitegen.server import serving
from tableside.sitegen.testing import chromium

TABLET: ViewportSize = {"width": 820, "height": 1180}
PATIENCE_MS = 180_000
SETTLING_MS = 700


class Bench:
    def __init__(self, runs: int, stack: ExitStack) -> None:
        self.runs = runs
        self.stack = stack
        """Closed when the last benchmark has finished."""

    def median(self, sample: Callable[[], float]) -> float:
        """The median of what `sample` returns, over the runs."""
        return statistics.median(sample() for _ in range(self.runs))

    def medians(self, sample: Callable[[], dict[str, float]]) -> dict[str, float]:
        """Return the median of each figure that `sample` returns, by name."""
        runs = [sample() for _ in range(self.runs)]
        return {name: statistics.median(run[name] for run in runs) for name in runs[0]}

    def time(self, work: Callable[[], object]) -> float:
        """The median time of `work` in this Python, in milliseconds."""

        def once() -> float:
            start = time.perf_counter()
            work()
            return (time.perf_counter() - start) * 1000

        return self.median(once)

    def folder(self) -> Path:
        """An empty folder that lasts as long as the run."""
        return Path(self.stack.enter_context(tempfile.TemporaryDirectory(prefix="tableside-bench-")))

    @cached_property
    def site(self) -> Path:
        """The site, built from this checkout."""
        from tableside.sitegen.site import build_site

        folder = self.folder()
        build_site(folder)
        return folder

    @cached_property
    def address(self) -> str:
        """Where the site is served, ending in a slash."""
        return self.stack.enter_context(serving(self.site))

    @cached_property
    def playwright(self) -> Playwright:
        return self.stack.enter_context(sync_playwright())

    @contextmanager
    def browser(self) -> Iterator[Browser]:
        """A new Chromium, which has cached and compiled nothing."""
        with self.playwright.chromium.launch(executable_path=chromium()) as browser:
            yield browser

    @contextmanager
    def tab(self, profile: Path | None = None) -> Iterator[Page]:
        """A blank tab on a tablet. With a `profile` folder the browser has a disk cache, and keeps what it saves."""
        with ExitStack() as stack:
            if profile:
                launch = self.playwright.chromium.launch_persistent_context
                context = stack.enter_context(
                    launch(profile, executable_path=chromium(), viewport=TABLET, has_touch=True)
                )
            else:
                context = stack.enter_context(self.browser()).new_context(viewport=TABLET, has_touch=True)
            context.set_default_timeout(PATIENCE_MS)
            page = context.new_page()
            # For its first moments a browser is still starting, and would take the processor from the page.
            page.wait_for_timeout(SETTLING_MS)
            yield page

    @contextmanager
    def page(self, path: str = "", *, stage: str | None = "widgets") -> Iterator[Page]:
        """A page of the site on a tablet, on a first visit, once `stage` (core, widgets or offline) is reached.

        Scripts can use `referee`, from referee.js.
        """
        address = self.address + path
        with self.tab() as page:
            page.add_init_script(path=Path(__file__).with_name("referee.js"))
            page.goto(address)
            if stage:
                mark(page, stage)
            yield page


def mark(page: Page, stage: str) -> float:
    """Wait for the mark `tableside:<stage>`, and give its time in milliseconds since the visit began."""
    script = "name => performance.getEntriesByName(name)[0]?.startTime"
    return float(page.wait_for_function(script, arg=f"tableside:{stage}", polling=100).json_value())
