"""Every kind of page: axe-core, the size of targets, and sideways scrolling at any size of screen or text."""

import pytest
from playwright.sync_api import expect

from tableside.render.engine import TEMPLATES
from tableside.sitegen.testing import axe_script

TOOLS = sorted(f"{path.stem}/" for path in (TEMPLATES / "pages").glob("*.html"))
READING = [
    "",
    "ref/odnd/",
    "ref/my/",
    "ref/odnd/magic-missile/",
    "ref/odnd/dragon/",
    "ref/odnd/balrog/",
    "ref/odnd/weapon-vs-ac/",
    "ref/maze/treasure-types/",
    "ref/maze/room-monsters/",
    "ref/becmi/poison/",
    "manual/",
    "manual/dice/",
]
AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`)"""
SMALL_TARGETS = """() => {
    const all = (root) => [...root.querySelectorAll("*")]
        .flatMap((each) => [each, ...(each.shadowRoot ? all(each.shadowRoot) : [])]);
    return all(document)
        .filter((each) => each.matches("a[href], button, input, select, textarea, summary, [role=button]"))
        .filter((each) => each.checkVisibility())
        .filter((each) => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height) < 43.9)
        .slice(0, 3).map((each) => `under 44 px: ${each.outerHTML.slice(0, 160)}`);
}"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def faults(page):
    found = []
    # A result that is still fading in would be measured too pale.
    page.evaluate("document.getAnimations().filter((a) => a.animationName === 'arrive').forEach((a) => a.finish())")
    for scheme, width, height, text in ("light", 820, 1180, 100), ("dark", 390, 844, 100), (None, 820, 1180, 200):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
        if scheme:
            page.emulate_media(color_scheme=scheme)
            found += page.evaluate(AXE) + page.evaluate(SMALL_TARGETS)
        if page.evaluate(SCROLLS_SIDEWAYS):
            found.append(f"scrolls sideways at {width} px with text at {text}%")
    page.evaluate("document.documentElement.style.fontSize = ''")
    return sorted(set(found))


def assert_none(found):
    lines = [f"{where}: {fault}" for where, each in found.items() for fault in each]
    assert not lines, "\n".join(lines)


def settled(tablet, page, address):
    tablet.go(page, address)
    expect(page.locator(".waiting")).to_have_count(0)
    expect(page.locator("main [data-view]:not([data-plain] *):not(:has([data-mounted]))")).to_have_count(0)


@pytest.fixture
def page(tablet):
    tablet.start(reduced_motion="reduce")
    opened = tablet.open_offline()
    opened.add_script_tag(path=axe_script())
    return opened


@pytest.mark.parametrize("addresses", [READING, TOOLS], ids=["reading", "tools"])
def test_every_kind_of_page(tablet, page, addresses):
    page.get_by_role("textbox", name="Dice").fill("4d6kh3")
    page.keyboard.press("Enter")
    found = {}
    for address in addresses:
        settled(tablet, page, address)
        found[address] = faults(page)
    assert_none(found)


def test_pages_in_use(tablet, page):
    found = {}
    page.get_by_role("searchbox").fill("treasure")
    expect(page.get_by_role("search").get_by_role("button").first).to_be_visible()
    found["search"] = faults(page)
    page.keyboard.press("Escape")

    settled(tablet, page, "ref/maze/treasure-j/")
    page.get_by_role("button", name="Roll on this table").tap()
    page.get_by_role("log").get_by_text("steps").tap()
    found["log"] = faults(page)
    page.get_by_role("button", name="Share").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    found["share"] = faults(page)
    assert_none(found)


def test_a_campaigns_own_version_of_a_table(tablet, page):
    found = {}
    settled(tablet, page, "ref/basics/saving-throws/")
    page.get_by_role("button", name="Own version").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    found["dialog"] = faults(page)
    page.get_by_role("button", name="Copy it and edit the copy").tap()
    expect(page.locator('[data-path="rows.0.cells.2.text"]')).to_be_visible()
    found["editor"] = faults(page)
    for address in "ref/basics/saving-throws/", "settings/":
        settled(tablet, page, address)
        expect(page.get_by_role("button", name="Use the book’s")).to_be_visible()
        found[address] = faults(page)
    assert_none(found)
