"""The wiki script on another site's pages: the wiki is at `localhost`, and Tableside at `127.0.0.1`."""

import gzip
import json
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tableside.content.reading import read_entry
from tableside.exchange import read_tables
from tableside.exchange.exporting import export
from tableside.exchange.share_links import pack_link
from tableside.sitegen.server import SiteHandler, serving
from tableside.sitegen.testing import axe_script, developer_modules
from tableside.sitegen.toolchain import node

# Each entry, a button in it, and what the page's status then says. A table shows its result itself.
ENTRIES = {
    "odnd/ghoul": ("Attack", "Ghoul"),
    "odnd/fire-ball": (re.compile(r"^Roll .*d6"), "d6"),
    "odnd/troll": ("Attack", "Troll"),
    "odnd/calc-climb": (re.compile("^Roll"), "d100"),
    "maze/gems": ("Roll on this table", None),
    "basics/reaction": ("Roll on this table", None),
}
PROSE = "Room d12 holds 2d6 goblins and 1d4×10 gp. `3d6` is code."
# The dice have one face, so that the result is known.
MARKDOWN = f"""# The Crypt

{PROSE} Beware of the [troll](ROOTref/odnd/troll/).

## Loot

| d4 | Find |
|---|---|
| 1-2 | 3d1 rats &lt;img src=x&gt;. Roll on Gems |
| 3-4 | 3d1 bats &lt;img src=x&gt;. Roll on Gems |

## Gems

| d6 | Stone |
|---|---|
| 1-3 | Opal |
| 4-6 | Opal |

"""
WIKITEXT = f"""{PROSE} Beware of the [[troll|ROOTref/odnd/troll/]].

!! Loot

|!d4|!Find|
|1-2|3d1 rats &lt;img src=x&gt;. Roll on Gems|
|3-4|3d1 bats &lt;img src=x&gt;. Roll on Gems|

!! Gems

|!d6|!Stone|
|1-3|Opal|
|4-6|Opal|

"""
ELEMENTS = "\n\n".join(f'<div data-tableside="{each}"><a href="ROOTref/{each}/">{each}</a></div>' for each in ENTRIES)
SCRIPT = '<script src="ROOTwiki.js" defer></script>'
HEAD = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Wiki</title><link rel="icon" href="data:,">'
PHRASES = {
    "2d6 goblins, 1d4×10 gp, 3d6 x 100 sp and (1d4+1)×10 feet": ["2d6", "1d4×10", "3d6 x 100", "(1d4+1)×10"],
    "Claws 1d3/1d3/2D6. Roll d% or a D20, then d6 rats or D6 bats.": ["1d3", "1d3", "2D6", "d%", "D20", "d6", "D6"],
    "There are 2-12 orcs with 100-600 gp, damage 1–8, and Goblins (2-8).": ["2-12", "100-600", "1–8", "2-8"],
    "<b>2d6</b> wolves": ["2d6"],
    "Room d12, rooms d4 and d6, area <b>d8</b>, hex D10. D4 is locked.": [],
    "R2-D2, a d750, #3d6, add6, 0d6, 2d0, é2d6, file-2d6": [],
    "Levels 1-3 only, pages 2-12 say, on a 1-2 doors open, 1-4 in 6, 2026-12-31 was, 1974-1977 saw, 3-5 players": [],
    "1-2 rats<br>3-6 bats": [],
    "<b>1d4</b>×10 gp": [],
    '<code>2d6</code> <a href="#">2d6</a> <textarea>2d6</textarea> <span contenteditable>2d6</span>': [],
    '<span class="no-tableside">2d6</span> <span data-tableside="off"><b>2d6</b></span>': [],
}


class NoCors(SiteHandler):
    def send_header(self, keyword, value):
        if keyword != "Access-Control-Allow-Origin":
            super().send_header(keyword, value)


@pytest.fixture
def browser(partitioning_browser):
    return partitioning_browser


@pytest.fixture
def visit(tablet, tmp_path):
    """Opens the wiki that is in the folder `out`, after writing `page` there if one is given."""
    tablet.serve(handler=NoCors)
    tablet.start()
    (tmp_path / "out").mkdir()
    with ExitStack() as stack:
        host = stack.enter_context(serving(tmp_path / "out")).replace("127.0.0.1", "localhost")

        def opened(page=None):
            if page:
                write(tablet, tmp_path / "out", {"index.html": HEAD + page})
            tab = tablet.context.new_page()
            tab.goto(host)
            return tab

        yield opened


def write(tablet, folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("ROOT", tablet.root), "utf-8")


def dice_of(within):
    return within.locator("[data-tableside-dice]").all_text_contents()


def pythons(page):
    return [worker for worker in page.workers if "/runtime/" in worker.url]


def entry(page, entry_id):
    return page.locator(f'[data-tableside="{entry_id}"] iframe')


def expect_whole(frame):
    frame.scroll_into_view_if_needed()
    expect(frame.content_frame.get_by_role("heading", level=1)).to_be_visible()
    inside = frame.element_handle().content_frame()
    inside.wait_for_function("Math.abs(innerHeight - document.body.getBoundingClientRect().height) < 2", polling=50)


def play(page):
    """Read, and then roll, all that the Crypt holds."""
    status = page.get_by_role("status")
    expect(page.get_by_role("button", name="2d6", exact=True)).to_be_visible()
    assert dice_of(page) == ["2d6", "1d4×10", "3d1", "3d1"]
    for entry_id in ENTRIES:
        expect_whole(entry(page, entry_id))
    page.get_by_role("link", name="troll", exact=True).tap()
    expect_whole(page.locator("iframe[title=troll]"))
    page.get_by_role("button", name="Close troll").tap()
    expect(page.locator("iframe[title=troll]")).to_have_count(0)
    assert not pythons(page)

    page.get_by_role("button", name="1d4×10").tap()
    expect(status.locator(".result")).to_have_text(re.compile("^[1-4]0$"))
    page.get_by_role("button", name="Roll on this table").first.tap()
    expect(status.locator(".result")).to_have_text(re.compile(r"^3 [rb]ats <img src=x>\. Roll on Gems: Opal$"))
    found = re.search("[rb]ats", status.locator(".result").inner_text())[0]
    expect(page.locator("[data-tableside-hit]")).to_contain_text([found, "Opal"])

    for entry_id, (button, said) in ENTRIES.items():
        page.get_by_role("button", name="Close the rolls").evaluate_all("(all) => all[0]?.click()")
        frame = entry(page, entry_id)
        frame.content_frame.get_by_role("button", name=button).first.tap()
        if said:
            expect(status.locator(".line")).to_contain_text(said)
        else:
            expect(frame.content_frame.locator(".drawn .result")).to_be_visible()
        expect_whole(frame)
    assert len(pythons(page)) == 1


def test_the_script_is_under_10_kb_gzipped(site):
    assert len(gzip.compress((site / "wiki.js").read_bytes())) < 10_000


def test_a_mkdocs_site_rolls_with_one_python_and_follows_its_theme(tablet, visit, tmp_path):
    palette = [
        {"scheme": "default", "toggle": {"icon": "material/brightness-7", "name": "Dark"}},
        {"scheme": "slate", "toggle": {"icon": "material/brightness-4", "name": "Light"}},
    ]
    settings = {"site_name": "Wiki", "theme": {"name": "material", "font": False, "palette": palette}, "plugins": []}
    settings["extra_javascript"] = [{"path": "ROOTwiki.js", "defer": True}]
    write(tablet, tmp_path, {"mkdocs.yml": json.dumps(settings), "docs/index.md": MARKDOWN + ELEMENTS})
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", "out"], cwd=tmp_path, check=True)
    own = tablet.context.new_page()
    own.goto(tablet.root + "embed/dice/")
    own.evaluate("localStorage.setItem('seen', 'yes')")
    page = visit()
    play(page)

    hub = page.frame(url=tablet.root + "embed/hub/")
    assert hub.evaluate("localStorage.length") == 0, "storage partitioning is off"
    assert hub.evaluate("indexedDB.databases()") == []
    ghoul = entry(page, "odnd/ghoul").content_frame.locator("html")
    expect(ghoul).to_have_css("color-scheme", "light")
    page.get_by_title("Dark").tap()
    expect(ghoul).to_have_css("color-scheme", "dark")


def test_a_tiddlywiki_rolls_and_saves_only_its_own_text(tablet, visit, tmp_path):
    files = {
        "tiddlywiki.info": json.dumps({"themes": ["tiddlywiki/vanilla", "tiddlywiki/snowwhite"]}),
        "tiddlers/script.tid": f'title: Tableside\ntags: $:/tags/RawMarkup\n\n{SCRIPT}<link rel="icon" href="data:,">',
        "tiddlers/crypt.tid": f"title: Crypt\n\n{WIKITEXT}{ELEMENTS}",
        "tiddlers/count.tid": "title: Count\n\n1d8 wolves and 1d4 bears",
        "tiddlers/forest.tid": "title: Forest\n\nHere are <$view tiddler=Count/>.",
        "tiddlers/default.tid": "title: $:/DefaultTiddlers\n\nCrypt",
    }
    write(tablet, tmp_path / "wiki", files)
    command = [node(), developer_modules() / "tiddlywiki" / "tiddlywiki.js", "wiki", "--output", "out"]
    subprocess.run([*command, "--render", "$:/core/save/all", "index.html", "text/plain"], cwd=tmp_path, check=True)
    tablet.expected += ["404", "OPTIONS"]  # TiddlyWiki asks its host for a favicon, and whether it can save there.
    page = visit()
    saved = "$tw.wiki.renderTiddler('text/plain', '$:/core/save/all')"
    page.wait_for_function("self.$tw?.rootWidget")
    before = page.evaluate(saved)
    play(page)
    assert page.evaluate(saved) == before

    page.evaluate("new $tw.Story().navigateTiddler('Forest')")
    forest = page.locator('[data-tiddler-title="Forest"] .tc-tiddler-body')
    expect(forest.get_by_role("button")).to_have_text(["1d8", "1d4"])
    page.evaluate("$tw.wiki.setText('Count', 'text', null, '2d10 deer')")
    expect(forest).to_have_text("Here are 2d10 deer.")
    forest.get_by_role("button", name="2d10").tap()
    expect(page.get_by_role("status")).to_contain_text("deer")


def test_only_dice_become_buttons_and_the_page_can_have_its_text_back(visit):
    page = visit(SCRIPT + "<main>" + "".join(f"<p>{text}</p><hr>" for text in PHRASES) + "</main>")
    expect(page.get_by_role("button", name="1d4×10")).to_be_visible()
    assert dict(zip(PHRASES, map(dice_of, page.locator("p").all()), strict=True)) == PHRASES

    first = page.locator("p").first
    first.evaluate("(p) => { p.firstChild.data = 'Now 1d12 ogres' }")
    expect(first).to_have_text("Now 1d12 ogres")
    expect(first.get_by_role("button")).to_have_text(["1d12"])
    second = page.locator("p").nth(1)
    second.evaluate("(p) => { p.contentEditable = true }")
    assert second.inner_html() == list(PHRASES)[1]
    page.evaluate("""document.head.insertAdjacentHTML("beforeend", '<meta name="tableside" content="off">')""")
    assert dice_of(page) == []
    page.evaluate("document.querySelector('meta[name=tableside]').remove()")
    expect(first.get_by_role("button")).to_have_text(["1d12"])


def test_no_text_is_lost_or_left_behind_whatever_the_wiki_does_to_it(visit):
    changes = {
        "text.splitText(2).before(document.createElement('mark'))": None,
        "text.replaceWith(Object.assign(document.createElement('mark'), {textContent: text.data}))": None,
        "p.normalize()": None,
        "p.appendChild(document.createElement('i')).append(...[...p.childNodes].slice(0, -1))": None,
        "text.data = 'Only 1d4'": "Only 1d4",
        "text.remove(); p.append('Only 1d4')": "Only 1d4",
        "text.replaceWith('Only 1d4')": "Only 1d4",
    }
    # Dice at the start leave the wiki's node empty, and nothing highlights that.
    cases = [("Here 2d6 orcs wait", each) for each in changes] + [("2d6 orcs wait", each) for each in list(changes)[2:]]
    page = visit(SCRIPT + "".join(f"<p>{text}</p>" for text, _ in cases))
    expect(page.get_by_role("button")).to_have_count(len(cases))
    for paragraph, (_, change) in zip(page.locator("p").all(), cases, strict=True):
        paragraph.evaluate(f"(p) => {{ const text = p.firstChild; {change} }}")
    assert page.locator("p").all_text_contents() == [changes[change] or text for text, change in cases]
    expect(page.get_by_role("button")).to_have_count(len(cases))


def test_pasted_frames_fit_a_phone_and_share_the_python_under_a_strict_policy(tablet, visit):
    links = [pack_link(read_tables(f"Loot\nd2 Find\n1 {find}\n2 {find}").entries) for find in ("Opal", "Jet")]
    addresses = ["odnd/ghoul/", *(f"shared/?title=Loot#{link}" for link in links)]
    frames = "".join(
        f'<iframe title="Frame" src="ROOTembed/{each}" width="100%" height="99"></iframe>' for each in addresses
    )
    rows = [{"roll": roll, "text": "{2d1} damage"} for roll in "12"]
    harm = read_entry("my/harm", {"title": "Harm", "dice": "1d2", "rows": rows}, "harm")
    exported = export([harm], "html").text
    policy = f"default-src 'self' data:; script-src {tablet.root}; frame-src {tablet.root}"
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">{SCRIPT}{SCRIPT}'
    page = visit(f"{head}<main><h1>Crypt</h1><p>2-12 orcs</p>{exported}{frames}</main>")
    page.set_viewport_size({"width": 390, "height": 800})
    ghoul, opal, jet = page.locator("main iframe").all()
    expect_whole(ghoul)
    for frame in opal, jet:
        frame.content_frame.get_by_role("button", name="Open").tap()
    # Both tables have the id my/loot.
    for frame, find in (opal, "Opal"), (jet, "Jet"):
        frame.content_frame.get_by_role("button", name="Roll on this table").tap()
        expect(frame.content_frame.locator(".drawn .result")).to_have_text(find)
        expect_whole(frame)
    page.get_by_role("button", name="2-12").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("2-12 read as 2d6")
    page.get_by_role("button", name="Roll on this table").tap()
    expect(page.get_by_role("status").locator(".result")).to_have_text("2 damage")
    assert len(pythons(page)) == 1
    page.evaluate(axe_script().read_text("utf-8"))
    assert page.evaluate("axe.run({include: ['p', 'tableside-part']}, {iframes: false})")["violations"] == []


def test_the_page_stays_whole_while_the_site_is_unreachable_and_rolls_once_it_is_back(tablet, visit):
    page = visit(f"{SCRIPT}<p>2d1 rats</p>")
    expect(page.get_by_role("button", name="2d1")).to_be_visible()
    tablet.host.close()
    page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", ELEMENTS.split("\n")[0])
    page.get_by_role("button", name="2d1").tap()
    expect(page.get_by_role("status")).to_contain_text("could not be reached")
    expect(page.get_by_text("Tableside could not show")).to_be_visible()
    expect(page.locator("[data-tableside] > a")).to_be_visible()
    tablet.serve()
    page.get_by_role("button", name="2d1").tap()
    expect(page.get_by_role("status").locator(".result")).to_have_text("2")


def test_a_page_with_only_dice_never_fetches_the_reader_of_tables(tablet, visit):
    fetched = []
    tablet.context.on("request", lambda request: fetched.extend(re.findall(r"/(\w+)-\w+\.bundle", request.url)))
    page = visit(f"<p>3d1 rats and 2d1 bats</p>{SCRIPT}")
    for dice in ("3d1", "2d1"):
        page.get_by_role("button", name=dice).tap()
        expect(page.get_by_role("status").locator(".result")).to_have_text(dice[0])
    assert set(fetched) == {"roll", "library", "edition", "campaign"}
