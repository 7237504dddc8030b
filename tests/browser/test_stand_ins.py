"""The browsers' lists before Panel has loaded, and the moment when the widgets take their place."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.party import PARTY
from tableside.campaign.store import Store
from tableside.content.entries import Monster
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party.character import Character, ClassLevel, Party
from tableside.sitegen.testing import axe_script
from tests.browser.test_access import assert_none, faults
from tests.browser.wandering import LEAD_IN, SETTLE

BROWSERS = ("spells/", "monsters/", "items/", "tables/")
PORTRAIT, LANDSCAPE = {"width": 820, "height": 1180}, {"width": 1180, "height": 820}
# Where each row, heading and field is in the window, and each row's words.
MEASURE = f"""async () => {{ {LEAD_IN}
    const {{ findAll }} = await from("dom.js");
    await document.fonts.ready;
    const shown = (selector) => findAll(document.querySelector("main"), selector).filter((e) => e.checkVisibility());
    const box = (e) => ["x", "y", "width", "height"].map((side) => Math.round(e.getBoundingClientRect()[side]));
    return {{
        rows: shown(".listed, .rows > h2").map((row) => [row.id, row.innerText, ...box(row)]),
        fields: shown("input, select").map(box),
        foot: shown(".chips").map(box),
    }};
}}"""
ASK = f"""async ([act, args]) => {{ {LEAD_IN} await (await from("python.js")).ask(act, args); }}"""


@contextmanager
def before_panel(tablet, address):
    """Open a page and hold Panel's script back until the block ends. Then wait for the widgets."""
    held = []
    tablet.context.route(re.compile(r"/panel[^/]*\.js$"), lambda route: held.append(route))
    page = tablet.open(address, "core")
    yield page
    tablet.context.unroute_all(behavior="ignoreErrors")
    tablet.reach(page, "widgets")
    expect(page.locator(".stand-in")).to_have_count(0)


def layouts(tablet, page, addresses, holder):
    found = {}
    for address in addresses:
        tablet.go(page, address)
        expect(page.locator(f"{holder} .listed").first).to_be_visible()
        for size in (PORTRAIT, LANDSCAPE):
            page.set_viewport_size(size)
            found[address, size["width"]] = page.evaluate(MEASURE)
    return found


def row(page, title):
    return page.locator(".listed").filter(has=page.get_by_label(title, exact=True))


def save(page, record, *value_and_item):
    store = Store()
    store.put(record, *value_and_item)
    page.workers[-1].evaluate("(texts) => app.session.store.replace(pyodide.toPy(texts))", dict(store.texts))
    page.evaluate(SETTLE)


@pytest.fixture(autouse=True)
def without_the_service_worker(tablet):
    """It would fetch Panel's script where a test cannot hold it back."""
    tablet.start(service_workers="block")


def test_the_lists_are_read_and_followed_with_no_script_at_all(tablet):
    tablet.start(java_script_enabled=False)
    page = tablet.open("spells/", None)
    expect(page.get_by_label("Find a spell")).to_be_disabled()
    expect(page.get_by_label("Class")).to_be_disabled()
    page.get_by_role("link", name="Sleep", exact=True).tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sleep")

    page.goto(f"{tablet.root}monsters/")
    page.get_by_role("link", name="Show all by name").tap()
    page.get_by_role("link", name="Wyvern", exact=True).first.tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wyvern")


def test_every_row_and_field_keeps_its_words_and_its_place(tablet):
    with before_panel(tablet, "") as page:
        before = layouts(tablet, page, BROWSERS, ".stand-in")
    assert all(len(layout["rows"]) > 30 and layout["fields"] for layout in before.values())
    assert layouts(tablet, page, BROWSERS, "[data-mounted]") == before


@pytest.mark.parametrize("size", [PORTRAIT, LANDSCAPE])
def test_a_scrolled_list_holds_still_and_keeps_its_rolls_and_its_focus(tablet, size):
    with before_panel(tablet, "tables/") as page:
        page.set_viewport_size(size)
        roll = page.get_by_role("button", name="Roll on this table").last
        roll.press("Enter")
        expect(page.locator(".drawn").last).not_to_be_empty()
        top, before = page.evaluate("scrollY"), page.evaluate(MEASURE)
    assert top > 0
    assert (page.evaluate("scrollY"), page.evaluate(MEASURE)) == (top, before)
    expect(roll).to_be_focused()


def test_hidden_games_ascending_armour_and_a_caster_in_the_party_move_no_row(tablet):
    page = tablet.open("", "core")
    ann = Character("c1", "Ann", 9, 9, classes=(ClassLevel(CharacterClass.CLERIC, 2),))
    page.evaluate(ASK, ["entry.choose", {"switch": "ascending-ac", "choice": "on"}])
    page.evaluate(ASK, ["settings.game", {"pack": "maze", "value": "off"}])
    page.evaluate(ASK, ["settings.game", {"pack": "basics", "value": "off"}])
    save(page, PARTY, Party((ann,)))
    page.close()

    with before_panel(tablet, "monsters/") as page:
        expect(row(page, "Alligator")).to_have_count(0)
        # A basilisk's armour class is 4.
        expect(row(page, "Basilisk")).to_contain_text("AC 15", use_inner_text=True)
        before = layouts(tablet, page, BROWSERS[:2], ".stand-in")
    after = layouts(tablet, page, BROWSERS[:2], "[data-mounted]")
    for key, layout in before.items():
        assert after[key]["rows"][: len(layout["rows"])] == layout["rows"]
    tablet.go(page, "spells/")
    expect(page.get_by_label("Spellbook")).to_be_visible()


def test_the_visitors_own_entries_come_in_above_without_moving_what_is_being_read(tablet):
    with before_panel(tablet, "monsters/") as page:
        # Chromium would hold the page still by itself, which Safari does not.
        page.add_style_tag(content="html { overflow-anchor: none }")
        save(page, OWN_ENTRY, Monster(id="my/aardvark", title="Aardvark", hd="1"), "aardvark")
        row(page, "Basilisk").evaluate("(row) => row.scrollIntoView()")
        before = row(page, "Basilisk").bounding_box()
    expect(row(page, "Aardvark")).to_have_count(1)
    assert row(page, "Basilisk").bounding_box() == pytest.approx(before, abs=1)


def test_an_address_with_a_filter_is_not_shown_the_whole_list(tablet):
    with before_panel(tablet, "spells/#caster=nobody") as page:
        expect(page.get_by_text("come in a moment")).to_be_visible()
        expect(row(page, "Sleep")).to_be_hidden()
    expect(page.get_by_text("That caster is not in this campaign")).to_be_visible()
    expect(row(page, "Sleep")).to_be_visible()


def test_the_early_lists_are_accessible(tablet):
    found = {}
    with before_panel(tablet, "") as page:
        page.add_script_tag(path=axe_script())
        for address in BROWSERS:
            tablet.go(page, address)
            expect(page.locator(".stand-in")).to_be_visible()
            found[address] = faults(page)
    assert_none(found)
