"""What the rules refuse, and the bounds on a line of the log and on a repeated draw."""

import re

from playwright.sync_api import expect

from tests.browser.test_party_page import button, enter

HOARD = """
from tableside.campaign.own_entries import save_entry
from tableside.content.reading import read_entry

for slug, more in {"hoard": {"then": {"table": "my/coin", "times": 900}}, "coin": {}}.items():
    body = {"title": slug.title(), "dice": "1d2", "rows": [{"roll": "1-2", "text": "A bent coin", **more}]}
    save_entry(store, read_entry(f"my/{slug}", body))
"""
# Ten lines of `1000d6` a hundred times, as they were stored when a line kept every die.
HUGE_LOG = """
import json

throw = {"notation": "1000d6", "working": [[{"text": "3"}] * 1000], "result": "3000"}
text = json.dumps({"version": 1, "data": {"result": "300000 in all", "thrown": [throw] * 100}}, separators=(",", ":"))
store.replace({f"roll@main/{number:09}": text for number in range(1, 11)})
"""


def save(page, code):
    """Run Python on the tab's `store`. The next request saves what it writes."""
    script = "code => void pyodide.runPython(code, {globals: pyodide.toPy({store: app.session.store})})"
    page.workers[-1].evaluate(script, code)


def test_the_dead_are_refused_until_the_referee_overrides_it(tablet):
    page = tablet.open("party/")
    enter(page.get_by_label("Name", exact=True), "Ann fighter 1 ac 5 hp 1, Bo 5 9")
    enter(page.get_by_label("XP for monsters"), "4000")
    ann, anyway = page.get_by_role("region", name="Ann"), button(page, "Do it anyway")
    enter(ann.get_by_label("Hit points now"), "99999")
    expect(ann.get_by_label("Hit points now")).to_have_value("1")
    button(ann, "Lose a hit point").tap()
    expect(ann.get_by_label("Hit points now")).to_have_value("0")
    button(ann, "Gain a fighter level").tap()
    expect(page.get_by_text("Ann is dead, and cannot gain a level.")).to_be_visible()
    expect(ann).to_contain_text(re.compile(r"Fighter\s1"))
    anyway.tap()
    expect(ann).to_contain_text(re.compile(r"Fighter\s2"))
    enter(ann.get_by_label("Hit points now"), "0")
    expect(ann).to_have_class(re.compile("down"))

    tablet.go(page, "fight/")
    enter(page.get_by_role("textbox", name="Add combatants"), "orc")
    page.locator('[data-act="@select"][data-who="c1"]').tap()
    button(page, "Act").tap()
    enter(page.get_by_label("Ann casts"), "Sleep")
    expect(page.get_by_text("Ann is dead, and cannot cast.")).to_be_visible()
    button(page, "Cast on 1 anyway").tap()
    expect(button(page, "Undo")).to_have_accessible_description(re.compile("^Ann casts Sleep"))


def test_huge_rolls_make_small_lines_whichever_release_stored_them(tablet):
    page = tablet.open("dice/")
    log = page.get_by_role("log", name="Rolls")
    save(page, HUGE_LOG)
    main = page.get_by_role("main")
    main.get_by_label("Repeat").fill("100")
    main.get_by_role("textbox", name="Notation").fill("1000d6")
    main.get_by_role("button", name="Roll 1000d6, 100 times").tap()
    expect(log).to_contain_text("[1,000 dice not shown]")
    assert log.locator("*").count() < 250
    tablet.reload(page, "core")
    expect(log.get_by_text("300000 in all")).to_have_count(10)
    assert log.locator("*").count() < 11 * 250


def test_one_budget_covers_all_the_times(tablet):
    page = tablet.open("", "core")
    save(page, HOARD)
    tablet.go(page, "ref/my/#hoard")
    page.get_by_label("Times").fill("100")
    button(page, "Roll on this table").tap()
    # Each draw makes 901 rolls, and 11 of them 9,911.
    expect(page.get_by_text("Stopped after 10,000 rolls, in draw 12 on Hoard.")).to_be_visible()
    page.get_by_label("Times").fill("2")
    button(page, "Roll on this table").tap()
    expect(page.get_by_role("log", name="Rolls").get_by_text("and 801 more steps")).to_have_count(2)


def test_exactly_50000_rows_are_read(tablet):
    page = tablet.open("import/", "core")
    text = "Roll,Name\n" + "".join(f"{roll},a\n" for roll in range(1, 50_001))
    page.get_by_label("Choose files").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    expect(page.get_by_role("main")).to_contain_text("50,000 rows")
    expect(button(page, "Save")).to_be_enabled()
