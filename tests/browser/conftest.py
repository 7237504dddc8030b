"""The built site in Chromium, on a tablet. A console error or a request to another host fails the test."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tableside.sitegen.server import SiteHandler, serving
from tableside.sitegen.testing import chromium

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
PATIENCE_MS = 60_000
LOCAL_HOSTS = {"127.0.0.1", "localhost", "laptop.test"}
# Every other name fails to resolve, so outside hosts are unreachable whatever the network.
FLAGS = ["--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
FLAGS += ["--no-proxy-server"]
# Every test starts Python afresh, and ends before inlining its WebAssembly pays off. This saves a sixth of each start.
FLAGS += ["--js-flags=--no-wasm-inlining"]
SEED_THE_DICE = "() => { app.session.dice = pyodide.pyimport('tableside.dice').Roller(1) }"
# A test taps faster than a person, so two of its taps could pass for a double tap. Typing between them rules that out.
DELIBERATE = """addEventListener("pointerdown", () => {
    document.documentElement.dispatchEvent(new Event("input", { bubbles: true }));
}, true)"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(executable_path=chromium(), args=FLAGS) as launched:
        yield launched


@pytest.fixture(scope="module")
def partitioning_browser(playwright):
    """Playwright turns storage partitioning off, and the last list of disabled features is the one that counts."""
    with playwright.chromium.launch(executable_path=chromium(), args=[*FLAGS, "--disable-features=Translate"]) as own:
        yield own


class Tablet:
    """One device, and the host that serves it the site under a sub-path."""

    def __init__(self, playwright, browser, site, stack):
        self.playwright, self.browser, self.site, self.stack = playwright, browser, site, stack
        self.problems = []
        self.expected = []
        """Words of console errors that the test provokes on purpose."""
        self.host = stack.enter_context(ExitStack())
        self.root = None
        self.context = None

    def serve(self, folder=None, handler=SiteHandler):
        """Start the host, or start it again at the same address."""
        self.host.close()
        port = urlsplit(self.root).port if self.root else 0
        self.root = self.host.enter_context(serving(folder or self.site, port=port, prefix="a/b", handler=handler))

    def start(self, profile=None, *, hurried=False, **options):
        """Start the browser afresh. With a `profile` folder, it keeps its storage from one start to the next.

        Unless it is `hurried`, no two taps make a double tap.
        """
        if self.context:
            self.context.close()
        if profile:
            launch = self.playwright.chromium.launch_persistent_context
            self.context = launch(profile, executable_path=chromium(), args=FLAGS, **TABLET | options)
        else:
            self.context = self.browser.new_context(**TABLET | options)
        self.stack.callback(self.context.close)
        self.watch(self.context)
        if not hurried:
            self.context.add_init_script(DELIBERATE)

    def watch(self, context):
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        context.on("request", self._check_host)

    def _check_host(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname not in LOCAL_HOSTS:
            self.problems.append(f"A request to another host: {request.url}")

    def open(self, address="", stage="widgets"):
        """A new tab at an address of the site, once it has reached `stage`: None, core, widgets or offline."""
        if not self.root:
            self.serve()
        if not self.context:
            self.start()
        page = self.context.new_page()
        page.goto(self.root + address)
        return self.reach(page, stage)

    def open_offline(self, address=""):
        """As `open`, but the host stops once the site is saved."""
        page = self.open(address, "offline")
        self.host.close()
        return self.reach(page, "widgets")

    def reload(self, page, stage="widgets"):
        page.reload()
        return self.reach(page, stage)

    def reach(self, page, stage):
        if stage:
            script = "name => performance.getEntriesByName(name).length"
            # On a later visit the site is ready offline before Python has started.
            for each in stage, "core":
                page.wait_for_function(script, arg=f"tableside:{each}", polling=50)
            # The site's dice are seeded from the system, so a rare roll would fail a test now and then.
            page.workers[-1].evaluate(SEED_THE_DICE)
        return page

    def go(self, page, address):
        """Follow a link to an address, as a tap would, without starting Python again."""
        script = """href => {
            const link = document.body.appendChild(Object.assign(document.createElement("a"), {href}));
            const arrived = new Promise((resolve) => {
                document.addEventListener("tableside:page", () => resolve(), {once: true});
            });
            link.click();
            link.remove();
            return arrived;
        }"""
        page.evaluate(script, self.root + address)


@pytest.fixture
def tablet(playwright, browser, site):
    with ExitStack() as stack:
        device = Tablet(playwright, browser, site, stack)
        yield device
        problems = [each for each in device.problems if not any(words in each for words in device.expected)]
    assert not problems, "\n".join(problems)
