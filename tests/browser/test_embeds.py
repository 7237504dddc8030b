"""Frames on another site's page: the wiki is at `localhost`, and Tableside at `127.0.0.1`."""

import gzip
import re
from contextlib import ExitStack
from html import escape
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tableside.exchange import read_tables
from tableside.exchange.share_links import pack_link
from tableside.sitegen.server import SiteHandler, serving

SANDBOX = 'sandbox="allow-scripts"'
LISTENER = """<link rel="icon" href="data:,"><script>
heights = [];
addEventListener("message", ({data}) => data.type === "tableside:height" && heights.push(data.height));
</script>"""
LOOT = read_tables("Loot\nd2 Find\n1-2 <img src=x> Roll on Gems\n\nGems\nd2 Stone\n1 Opal\n2 Opal")


@pytest.fixture
def browser(partitioning_browser):
    return partitioning_browser


@pytest.fixture
def wiki(tablet, tmp_path):
    """Opens a page of another site that holds frames of these addresses."""
    tablet.serve()
    tablet.start()
    with ExitStack() as stack:
        host = stack.enter_context(serving(tmp_path)).replace("127.0.0.1", "localhost")

        def page_with(*addresses, attributes=""):
            frame = f'<iframe src="{{}}" width="700" height="600" {attributes}></iframe>'
            (tmp_path / "index.html").write_text(
                LISTENER + "".join(frame.format(escape(tablet.root + a)) for a in addresses)
            )
            page = tablet.context.new_page()
            page.goto(host)
            return page

        yield page_with


def requests_of(tablet):
    made = []
    tablet.context.on("request", lambda request: made.append(request.url))
    return made


def roll(frame):
    frame.get_by_role("button", name="Roll on this table").tap()
    return frame.locator(".drawn .result")


def test_a_frame_is_light_until_tapped_then_loads_the_core_and_keeps_its_height(tablet, wiki, site):
    made = requests_of(tablet)
    page = wiki("embed/maze/gems/")
    frame = page.frames[1]
    expect(frame.get_by_role("table")).to_be_visible()
    expect(frame.get_by_role("navigation")).to_have_count(0)
    page.wait_for_function("heights.length")
    paths = {urlsplit(url).path.removeprefix("/a/b/") for url in made if url.startswith(tablet.root)}
    files = [site / (f"{path}index.html" if path.endswith("/") else path) for path in paths]
    shared = sum(len(gzip.compress(file.read_bytes())) for file in files if file.suffix != ".html")
    largest = max(len(gzip.compress(file.read_bytes())) for file in (site / "embed").rglob("index.html"))
    assert 0 < shared + largest <= 60_000

    expect(roll(frame)).to_contain_text("bezant")
    assert not [url for url in made if re.search("widgets|bokeh|panel", url)]
    assert len(set(page.evaluate("heights"))) == 1

    own = tablet.context.new_page()
    own.goto(tablet.root + "embed/dice/")
    own.evaluate("localStorage.setItem('seen', 'yes')")
    assert frame.evaluate("localStorage.getItem('seen')") is None, "storage partitioning is off"


def test_ten_sandboxed_frames_start_one_python_in_a_data_worker(tablet, wiki):
    made = requests_of(tablet)
    page = wiki("embed/maze/trap-door/?theme=dark&rows=hidden", *["embed/odnd/ghoul/"] * 9, attributes=SANDBOX)
    frame = page.frame_locator("iframe").first
    expect(frame.get_by_text(f"{tablet.root}ref/maze/trap-door/")).to_be_visible()
    expect(frame.get_by_role("table")).to_be_hidden()
    expect(frame.locator("html")).to_have_css("color-scheme", "dark")
    assert not [url for url in made if "pyodide" in url]
    expect(roll(frame)).to_be_visible()
    assert [worker.url[:5] for worker in page.workers] == ["data:"]
    ghoul = page.frame_locator("iframe").nth(1)
    ghoul.locator(".kicker a").first.tap()
    expect(ghoul.get_by_text(f"{tablet.root}ref/odnd/", exact=True)).to_be_visible()


def test_the_dice_roller_runs_on_the_main_thread_where_workers_are_refused(tablet, wiki):
    tablet.context.add_init_script("Worker = class { constructor() { throw new Error('refused'); } }")
    page = wiki("embed/dice/?dice=1d1+5%20%23%20Sword,2d6", attributes=SANDBOX)
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Sword").tap()
    expect(frame.get_by_role("log").locator(".result")).to_have_text("6")
    frame.get_by_role("textbox", name="Dice").fill("3d")
    frame.get_by_role("textbox", name="Dice").press("Enter")
    expect(frame.get_by_role("alert")).to_contain_text("3d")
    assert not page.workers


def test_a_calculator_answers_in_a_sandbox(wiki):
    frame = wiki("embed/odnd/calc-backstab/", attributes=SANDBOX).frame_locator("iframe")
    frame.get_by_role("spinbutton").first.fill("13")
    expect(frame.locator(".headline")).to_contain_text("5")


def test_a_sandboxed_frame_is_still_readable_on_a_host_with_no_cors_header(tablet, wiki):
    class Plain(SiteHandler):
        def send_header(self, keyword, value):
            if keyword != "Access-Control-Allow-Origin":
                super().send_header(keyword, value)

    tablet.serve(handler=Plain)
    tablet.expected += ["CORS", "ERR_FAILED"]
    frame = wiki("embed/maze/gems/", attributes=SANDBOX).frame_locator("iframe")
    expect(frame.get_by_text("cannot roll here")).to_be_visible()
    expect(frame.get_by_role("table")).to_be_visible()
    expect(frame.get_by_text(f"{tablet.root}ref/maze/gems/")).to_be_visible()


def test_an_own_table_travels_in_the_link_and_is_saved_only_when_asked(tablet, wiki):
    data = pack_link(LOOT.entries)
    page = wiki(f"embed/shared/?title=%3Cb%3ELoot#{data}", f"embed/shared/#{data[:-9]}")
    frame, cut = page.frames[1:]
    expect(frame.get_by_role("heading")).to_have_text("<b>Loot")
    frame.get_by_role("button", name="Open").tap()
    expect(roll(frame)).to_have_text("<img src=x> Roll on Gems: Opal")
    assert frame.evaluate("indexedDB.databases().then((all) => all.length + localStorage.length)") == 0
    cut.get_by_role("button", name="Open").tap()
    expect(cut.get_by_role("alert")).to_contain_text("damaged or cut short")

    with tablet.context.expect_page() as opened:
        frame.get_by_role("link", name="Keep a copy").tap()
    page.close()
    own = opened.value
    own.get_by_role("button", name="Save to my entries").tap()
    expect(own).to_have_url(f"{tablet.root}ref/my/#loot")
    expect(roll(own)).to_contain_text("Opal")


def test_a_frame_rolls_with_the_first_stage_and_fetches_more_only_for_what_needs_it(tablet, wiki):
    class WithoutTools(SiteHandler):
        def send_head(self):
            return self.send_error(404) if "/tools-" in self.path else super().send_head()

    tablet.serve(handler=WithoutTools)
    tablet.expected.append("404")
    made = requests_of(tablet)
    page = wiki("embed/basics/forest-encounters/", "embed/odnd/ghoul/")
    table, ghoul = page.frames[1:]
    expect(roll(table)).to_be_visible()
    assert set(re.findall(r"/(\w+)-\w+\.bundle", " ".join(made))) == {"roll", "library", "edition", "campaign"}

    ghoul.get_by_role("button", name="Attack").tap()
    expect(ghoul.get_by_role("alert")).to_contain_text(re.compile(r"tools-\w+\.bundle could not be fetched"))
    tablet.serve()
    ghoul.get_by_role("button", name="Attack").tap()
    # The request is made again for each bundle that it lacks, and is logged once.
    expect(ghoul.get_by_role("log").locator(".line")).to_contain_text(["bite"])
    expect(ghoul.get_by_role("log").locator(".line")).to_have_count(1)
