"""The dice tray and the browsers, by touch and with the host stopped. One visit each way, to keep it quick."""

import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("main").get_by_role("button", name=name, exact=isinstance(name, str))


def last_roll(page):
    return page.get_by_role("log", name="Rolls").locator(".line").last


def test_the_tray(tablet):
    page = tablet.open_offline("dice/")
    main = page.get_by_role("main")
    button(page, "Roll the tray").tap()
    expect(page.get_by_text("There is nothing to roll yet")).to_be_visible()

    for name in ("Add a d6", "Add a d6", "Add a d8", "Back", "+1"):
        button(page, name).tap()
    page.get_by_label("Label").fill("Pike <b>")
    button(page, "Roll 2d6+1").tap()
    expect(last_roll(page)).to_contain_text("Pike <b>")
    expect(last_roll(page).locator(".face")).to_have_count(2)

    page.get_by_label("Odds at a total of").fill("9")
    expect(button(page, re.compile("At least 9"))).to_contain_text("41.7%")
    expect(button(page, re.compile("At most 9"))).to_contain_text("72.2%")

    page.get_by_label("Repeat").fill("3")
    button(page, "Save as a favourite").tap()
    button(page, "Pin Pike <b> to the screen").tap()

    page.get_by_label("Notation").fill("2d+")
    expect(main.get_by_role("alert")).to_contain_text("▸")
    button(page, "Empty").tap()
    expect(page.get_by_label("Modifier")).to_have_value("")
    page.get_by_label("Notation").fill("100d100")
    expect(page.get_by_text("would take over a second")).to_be_visible()
    page.get_by_label("Notation").press("Enter")
    expect(last_roll(page)).to_contain_text("100d100")

    tablet.reload(page)
    button(page, re.compile("^Pike")).tap()
    expect(last_roll(page).locator(".face")).to_have_count(6)
    tablet.go(page, "screen/")
    button(page, re.compile("Pike.*3 times")).tap()
    expect(page.get_by_role("log", name="Rolls").locator(".line")).to_have_count(4)
    expect(last_roll(page).locator(".face")).to_have_count(6)


def test_the_browsers(tablet):
    page = tablet.open_offline("spells/")
    browse_spells(page)
    tablet.go(page, "spells/#caster=nobody")
    expect(page.get_by_text("That caster is not in this campaign")).to_be_visible()
    tablet.go(page, "party/")
    read_a_casters_book(page)
    tablet.go(page, "monsters/")
    browse_monsters(page)
    page.get_by_role("main").get_by_role("link", name="Magic items").tap()
    browse_items(page)
    tablet.go(page, "tables/")
    browse_tables(page)
    tablet.go(page, "fight/")
    expect(page.get_by_text("Red Dragon").first).to_be_visible()


def browse_spells(page):
    page.get_by_label("Class").select_option("Cleric")
    page.get_by_label("Spell level").select_option("7")
    expect(page.get_by_text("10 spells", exact=True)).to_be_visible()
    button(page, "Holy Word").tap()
    expect(page.get_by_role("cell", name="Deafened")).to_be_visible()
    button(page, "Pin").tap()
    expect(button(page, "Pin")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Pin")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    button(page, "Clear filters").tap()

    find = page.get_by_label("Find a spell")
    find.press_sequentially("protection from normal missiles", delay=15)
    expect(page.get_by_text("1 spell", exact=True)).to_be_visible()
    expect(find).to_have_value("protection from normal missiles")
    # As on an iPad, this tap leaves the focus in the field.
    button(page, "Clear filters").dispatch_event("click")
    expect(find).to_have_value("")

    find.press_sequentially("magic mis")
    page.get_by_label("Caster level").fill("999")
    expect(page.get_by_text("must be a whole number from 1 to 100")).to_be_visible()
    page.get_by_label("Caster level").fill("11")
    expect(page.get_by_text("5 missiles")).to_be_visible()
    button(page, "Roll 5 × 1d6+1 for Magic Missile").tap()
    expect(last_roll(page).locator(".face")).to_have_count(5)

    page.get_by_label("Find a spell").fill("telport")
    page.get_by_label("Find a spell").press("Enter")
    expect(button(page, "Teleport")).to_have_attribute("aria-expanded", "true")


def browse_items(page):
    page.get_by_label("Usable by").select_option("Cleric")
    page.get_by_label("Find an item").fill("staff")
    button(page, "Roll 1d6+1 for Staff of Healing: heals").tap()
    expect(last_roll(page)).to_contain_text("Staff of Healing")
    expect(button(page, "Staff of Power")).to_have_count(0)


def read_a_casters_book(page):
    button(page, "Roll up").tap()
    button(page, "Magic-user").tap()
    name = page.get_by_role("region", name="Roll up a character").get_by_label("Name")
    name.fill("Ilse")
    name.press("Enter")
    button(page, "Add to the party").tap()
    page.get_by_role("region", name="Ilse").get_by_role("link", name="Spells", exact=True).tap()
    button(page, re.compile("Memorise")).first.tap()
    page.get_by_role("link", name="Read the spells at this level").tap()
    expect(page.get_by_text("casts as a magic-user of level 1")).to_be_visible()
    expect(page.get_by_label("Caster level")).to_have_value("")
    button(page, re.compile("^Cast .*1 ready")).tap()
    expect(page.get_by_text("Cast today")).to_be_visible()


def browse_monsters(page):
    page.get_by_label("Hit dice").select_option("10")
    page.get_by_label("Special attack").select_option("Breath")
    expect(page.get_by_text("2 monsters", exact=True)).to_be_visible()
    button(page, "Attack: Red Dragon").tap()
    expect(last_roll(page)).to_contain_text("3d10")
    button(page, "Add to fight: Red Dragon").tap()
    page.get_by_label("Armour class").select_option("9")
    expect(page.get_by_text("No monster is left")).to_be_visible()


def browse_tables(page):
    page.get_by_label("Game").select_option("DeathMaze")
    page.get_by_label("Find a table").fill("red pepper")
    expect(page.locator("mark", has_text="Red Pepper")).to_be_visible()
    page.get_by_label("Find a table").fill("gems")
    button(page, re.compile("^Roll on this table: Gem")).first.tap()
    expect(page.get_by_role("main").locator(".drawn", has_text="bezant")).to_be_visible()
    expect(last_roll(page)).to_contain_text("bezant")
