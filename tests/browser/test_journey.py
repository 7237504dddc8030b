"""What a referee does on a first evening, and again with no network."""

import re

from playwright.sync_api import expect

from tableside.sitegen.server import SiteHandler


def log(page):
    return page.get_by_role("log", name="Rolls")


def newest(page):
    return log(page).locator(".line").last


def look_up(page, query, title):
    page.get_by_role("searchbox", name="Search").fill(query)
    page.get_by_role("search").get_by_role("link", name=title, exact=True).first.tap()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def play(page):
    look_up(page, "magic misile", "Magic Missile")
    page.get_by_label("Caster’s level").first.fill("11")
    page.get_by_role("button", name="Roll 5 × 1d6+1").tap()
    expect(newest(page).locator(".face")).to_have_count(5)

    look_up(page, "maze treasure type j", "Treasure Type J")
    page.get_by_role("button", name="Roll on this table").tap()
    expect(newest(page)).to_contain_text(re.compile(r"\d+ bezants"))

    look_up(page, "9.82", "Gems")
    page.get_by_label("Your dice").fill("6")
    page.get_by_role("button", name="Roll on this table").tap()
    expect(page.locator("tr.hit th")).to_have_text("6")
    expect(newest(page)).to_contain_text("20 bezants")

    page.get_by_role("textbox", name="Dice", exact=True).fill("4d6kh3")
    page.get_by_role("button", name="Roll", exact=True).tap()
    expect(newest(page).locator("s.face")).to_have_count(1)
    kept = map(int, newest(page).locator("span.face").all_inner_texts())
    expect(newest(page).locator(".result")).to_have_text(str(sum(kept)))

    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Treasure Type J")

    tools = page.get_by_role("navigation", name="Tools")
    tools.get_by_role("link", name="Dice").tap()
    for name in "Add a d6", "Add a d6", "Roll 2d6":
        page.get_by_role("button", name=name, exact=True).tap()
    expect(newest(page).locator(".face")).to_have_count(2)

    tools.get_by_role("link", name="Spells").tap()
    page.get_by_label("Caster level").fill("11")
    page.get_by_label("Find a spell").fill("magic missile")
    expect(page.get_by_role("main")).to_contain_text("5 missiles")


def test_an_evening_and_then_another_after_a_restart_with_no_host(tablet, tmp_path):
    tablet.start(profile=tmp_path)
    page = tablet.open(stage="offline")
    expect(page.get_by_text("Ready offline")).to_be_visible()
    play(page)
    assert page.evaluate("performance.getEntriesByType('navigation').length") == len(page.workers) == 1
    rolls = log(page).locator(".line").count()

    tablet.host.close()
    tablet.start(profile=tmp_path)
    page = tablet.open("ref/becmi/morale/", "offline")
    expect(log(page).locator(".line")).to_have_count(rolls)
    play(page)


def test_the_home_page_has_one_of_each_named_control(tablet):
    page = tablet.open(stage="core")
    for role, name in ("searchbox", "Search"), ("textbox", "Dice"), ("button", "Roll"), ("log", "Rolls"):
        expect(page.get_by_role(role, name=name)).to_have_count(1)
    expect(page.get_by_role("link", name="Fight")).to_have_count(1)

    page.get_by_role("textbox", name="Dice").fill("2d6+*3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("at character 5")

    page.get_by_role("heading", level=1).click()
    page.keyboard.press("/")
    page.keyboard.type("web")
    page.keyboard.press("Enter")
    expect(page.locator(".statistics")).to_contain_text("8 game hours")
    page.get_by_role("link", name="Note: supplied").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("the B/X SRD")


def test_every_entry_reads_with_no_javascript(tablet):
    tablet.start(java_script_enabled=False)
    page = tablet.open(stage=None)
    page.get_by_role("link", name="DeathMaze").click()
    page.get_by_role("link", name="Gems", exact=True).click()
    expect(page.get_by_role("row", name="7 25 16.7% 1/6")).to_be_visible()


def test_if_the_interpreter_is_not_what_the_host_sends_the_page_says_so_at_once(tablet):
    class LoginPage(SiteHandler):
        def translate_path(self, path):
            return super().translate_path("/index.html" if path.endswith(".wasm") else path)

    tablet.serve(handler=LoginPage)
    tablet.start(service_workers="block")
    tablet.expected += ["pyodide.asm.wasm", "wasm instantiation failed"]
    page = tablet.open(stage=None)
    expect(page.get_by_role("alert")).to_contain_text("could not start: pyodide.asm.wasm could not be fetched")


def test_if_python_cannot_start_the_page_says_why_and_an_early_tap_survives_the_retry(tablet):
    class WithoutOurCode(SiteHandler):
        def send_head(self):
            return self.send_error(404) if "/roll-" in self.path else super().send_head()

    tablet.expected.append("404")
    tablet.serve(handler=WithoutOurCode)
    tablet.start(service_workers="block")
    page = tablet.open("ref/maze/gems/", stage=None)
    page.get_by_role("button", name="Roll on this table").tap()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("could not start: roll-.* could not be fetched"))
    page.get_by_role("searchbox").fill("ghou")
    expect(page.get_by_role("link", name="Ghoul", exact=True).first).to_be_visible()
    page.keyboard.press("Escape")

    tablet.serve()
    page.get_by_role("button", name="Retry").tap()
    expect(newest(page)).to_contain_text("bezant")


def test_a_browser_that_is_too_old_gets_the_pages_and_a_message(tablet):
    tablet.start(service_workers="block")
    tablet.context.add_init_script("delete WebAssembly.Tag")
    page = tablet.open("ref/odnd/web/", stage=None)
    expect(page.get_by_role("alert")).to_contain_text("too old")
    expect(page.locator(".statistics")).to_contain_text("8 game hours")


def test_a_calculator_answers_as_it_is_typed_in_and_rolls_its_check(tablet):
    page = tablet.open("ref/odnd/calc-thief-skill/")
    form = page.locator("[data-mounted]")
    expect(form.get_by_label("Thief level")).to_have_attribute("inputmode", "numeric")
    form.get_by_label("Thief level").fill("0")
    expect(form.get_by_role("alert")).to_contain_text("from 1 to")
    form.get_by_label("Thief level").fill("7")
    form.get_by_label("Race").select_option(label="Hobbit")
    # 55% at level 7, and a hobbit's 10%.
    form.get_by_role("button", name="65%").tap()
    expect(newest(page)).to_contain_text(re.compile("success|failure"))
    form.get_by_role("link", name="Thief Skills").tap()
    expect(page.locator("tr.hit th")).to_have_text("7")
