"""A bad network, a bad host and a forgetful browser. No saved data is lost, and the indicator tells the truth."""

import io
import shutil
import threading
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tableside.sitegen.server import SiteHandler, serving
from tableside.sitegen.site import build_site

OFFLINE_MARKS = "performance.getEntriesByName('tableside:offline').length"
EVICT = """async part => {
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) if (request.url.includes(part)) await cache.delete(request);
    }
}"""


@pytest.fixture(scope="module")
def newer_site(tmp_path_factory):
    """Another version: the same site with a table of the referee's baked in."""
    tables, folder = tmp_path_factory.mktemp("tables"), tmp_path_factory.mktemp("newer")
    (tables / "omens.csv").write_text("d2,Omen\n1,A white stag\n2,A white stag again\n")
    build_site(folder, tables)
    return folder


def host(asked=None, cut="", login=""):
    """A host that notes what is asked for, cuts off files named like `cut`, and has a login page for `login`."""

    class Host(SiteHandler):
        def send_head(self):
            if asked is not None and "/runtime/" in self.path:
                asked.append(self.path.partition("/runtime/")[2].partition("-")[0])
            if cut and cut in self.path:
                return self.answer(b"{", length=100_000)
            return self.answer(b"<h1>Log in</h1>") if login and login in self.path else super().send_head()

        def answer(self, body, length=None):
            self.send_response(200)
            self.send_header("Content-Length", str(length or len(body)))
            self.end_headers()
            self.close_connection = True
            return io.BytesIO(body)

    return Host


def state(page):
    return page.locator("[data-state]")


def roll(page, label):
    page.get_by_role("textbox", name="Dice", exact=True).fill(f"1d6 # {label}")
    page.keyboard.press("Enter")
    expect_logged(page, label)


def expect_logged(page, label):
    expect(page.get_by_role("log", name="Rolls")).to_contain_text(label)


def forget_http_cache(tablet, page):
    tablet.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_a_cut_first_download_is_not_called_ready_and_the_next_visit_fetches_only_the_rest(tablet):
    tablet.expected += ["download was cut off", "ERR_CONTENT_LENGTH_MISMATCH", "ERR_FAILED"]
    tablet.serve(handler=host(cut="/pages-"))
    page = tablet.open()
    expect(state(page)).to_have_text("Online only")
    assert page.evaluate(OFFLINE_MARKS) == 0
    roll(page, "kept")

    tablet.serve(handler=host(asked := []))
    tablet.reload(page, "offline")
    assert set(asked) == {"pages"}
    expect_logged(page, "kept")


def test_a_first_visit_fetches_the_largest_file_once(tablet):
    paths = []

    class Noting(SiteHandler):
        def send_head(self):
            paths.append(self.path)
            return super().send_head()

    tablet.serve(handler=Noting)
    tablet.open(stage="offline")
    assert len([path for path in paths if path.endswith(".wasm")]) == 1


def test_a_failed_update_leaves_the_old_version_whole(tablet, newer_site):
    tablet.expected += ["in place of", "download was cut off"]
    page = tablet.open(stage="offline")
    roll(page, "kept")
    for broken in host(login="/library-"), host(cut="/library-"):
        tablet.serve(newer_site, broken)
        outcome = page.evaluate("""async () => {
            const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
            return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
        }""")
        assert outcome == "redundant"
    expect(state(page)).to_have_text("Ready offline")
    expect(page.get_by_role("button", name="Update now")).to_have_count(0)

    tablet.host.close()
    page = tablet.open(stage="offline")
    expect(page.get_by_role("link", name="Campaign", exact=True)).to_have_count(0)
    expect_logged(page, "kept")
    roll(page, "and it rolls")


def test_an_update_fetches_what_changed_waits_for_a_tap_and_leaves_an_old_tab_working(tablet, newer_site):
    old_tab = tablet.open(stage="offline")
    roll(old_tab, "kept")
    old_tab.evaluate("window.neverReloaded = true")
    forget_http_cache(tablet, old_tab)

    tablet.serve(newer_site, host(asked := []))
    page = tablet.open()
    expect(page.get_by_role("button", name="Update now")).to_be_visible()
    expect(page.get_by_role("link", name="Campaign", exact=True)).to_have_count(0)
    # No code is fetched again.
    assert set(asked) == {"library", "pages", "search", "site", "titles"}

    tablet.host.close()
    page.get_by_role("button", name="Update now").tap()
    page.get_by_role("link", name="Campaign", exact=True).tap()
    page.get_by_role("link", name="Omen").tap()
    page.get_by_role("button", name="Roll on this table").tap()
    expect_logged(page, "A white stag")
    expect_logged(page, "kept")
    tablet.reach(page, "offline")

    # Even starting its Python afresh, the old tab finds all its own files.
    tablet.expected.append("a crash")
    old_tab.workers[0].evaluate("setTimeout(() => { throw new Error('a crash') })")
    expect(old_tab.get_by_text("was restarted")).to_be_visible()
    tablet.go(old_tab, "ref/maze/gems/")
    roll(old_tab, "still the old version")
    assert old_tab.evaluate("window.neverReloaded")

    old_tab.close()
    page.close()
    page = tablet.open(stage="offline")
    count = """async () => (await (await caches.open((await caches.keys())[0])).keys())
        .filter(({ url }) => url.includes("/titles-")).length"""
    for _ in range(50):
        if page.evaluate(count) == 1:
            break
        page.wait_for_timeout(100)
    assert page.evaluate(count) == 1


def test_eviction_is_noticed_said_and_mended(tablet):
    tablet.expected += ["ERR_FAILED"]
    page = tablet.open_offline()
    roll(page, "kept")
    page.evaluate(EVICT, "/widgets-")
    forget_http_cache(tablet, page)
    tablet.reload(page, "core")
    expect(page.get_by_text("has removed some of the site’s files")).to_be_visible()
    expect(page.get_by_text("The tools could not load")).to_be_visible()
    expect(state(page)).to_have_text("Online only")
    assert page.evaluate(OFFLINE_MARKS) == 0

    tablet.serve()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(state(page)).to_have_text("Ready offline")
    page.get_by_role("button", name="Retry").tap()
    tablet.reach(page, "widgets")
    expect_logged(page, "kept")


def test_a_hanging_network_does_not_hold_up_the_site(tablet):
    over = threading.Event()

    class Hanging(SiteHandler):
        def send_head(self):
            over.wait()

    page = tablet.open(stage="offline")
    roll(page, "kept")
    forget_http_cache(tablet, page)
    tablet.serve(handler=Hanging)
    try:
        page = tablet.reach(tablet.open("ref/odnd/web/"), "offline")
        expect_logged(page, "kept")
    finally:
        over.set()


def test_a_worker_that_runs_away_is_restarted_with_the_saved_state(tablet):
    page = tablet.open_offline("ref/odnd/calc-backstab/")
    roll(page, "kept")
    page.workers[0].evaluate("setTimeout(() => { for (;;); })")
    page.get_by_role("button", name="d20").tap()
    expect(page.get_by_role("alert")).to_contain_text("was restarted, because it stopped answering", timeout=60_000)
    roll(page, "after")
    expect_logged(page, "kept")
    page.locator("[data-mounted]").get_by_label("level").fill("9")
    expect(page.locator(".headline")).to_contain_text("4")


def test_two_copies_on_one_origin_leave_each_other_alone(tablet, site, newer_site, tmp_path):
    shutil.copytree(site, tmp_path / "host", ignore=shutil.ignore_patterns("ref", "embed"))
    shutil.copytree(newer_site, tmp_path / "host" / "inner", ignore=shutil.ignore_patterns("ref", "embed"))
    tablet.serve(tmp_path / "host")
    outer = tablet.open(stage="offline")
    roll(outer, "outer")
    inner = tablet.open("inner/", "offline")
    roll(inner, "inner")

    tablet.host.close()
    for page, own, other, games in (outer, "outer", "inner", 0), (inner, "inner", "outer", 1):
        tablet.reload(page, "offline")
        expect_logged(page, own)
        expect(page.get_by_role("log")).not_to_contain_text(other)
        expect(page.get_by_role("link", name="Campaign", exact=True)).to_have_count(games)


def test_over_plain_http_it_works_and_says_that_offline_use_needs_https(tablet, site):
    with ExitStack() as stack:
        tablet.root = f"http://laptop.test:{urlsplit(stack.enter_context(serving(site))).port}/"
        page = tablet.open("dice/")
        expect(state(page)).to_have_text("Offline use needs HTTPS")
        roll(page, "kept")
        tablet.reload(page, "core")
        expect_logged(page, "kept")
        assert page.evaluate(OFFLINE_MARKS) == 0


def test_offline_pages_are_the_files_that_the_host_serves(tablet, site):
    page = tablet.open_offline()
    for path in "", "ref/maze/", "ref/odnd/web/", "embed/maze/gems/", "manual/dice/", "fight/":
        made = page.evaluate("async path => (await fetch(path + 'index.html')).text()", path)
        assert made == (site / path / "index.html").read_text("utf-8"), path
