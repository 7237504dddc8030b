"""A referee's own saving throws and wandering monsters, from the books' pages to the fight, a sheet and the delve."""

import re

from playwright.sync_api import expect

from tests.browser.test_delve_page import button, dice, enter, happened


def make_own(tablet, page, entry):
    tablet.go(page, f"ref/{entry}/")
    button(page, "Own version").tap()
    button(page, "Copy it and edit the copy").tap()


def test_own_saving_throws_and_wanderers_replace_the_books(tablet):
    page = tablet.open("fight/")
    enter(page.get_by_role("textbox", name="Add combatants"), "pc Brom fighter 1 7 6, 1 orc")
    make_own(tablet, page, "basics/saving-throws")
    death = page.locator('[data-path="rows.0.cells.2.text"]')
    death.fill("easy")
    expect(page.get_by_text("the book’s Saving Throws applies").first).to_be_visible()
    death.fill("5")
    expect(page.get_by_text("the book’s Saving Throws applies")).to_have_count(0)

    tablet.go(page, "ref/basics/saving-throws/")
    expect(page.get_by_text("This campaign uses your Saving Throws in place of this table.")).to_be_visible()
    tablet.go(page, "party/#c1")
    expect(page.get_by_role("button", name=re.compile("^Save against death"))).to_contain_text("5")
    page.get_by_role("button", name=re.compile("^Save against death")).tap()
    expect(page.get_by_role("log")).to_contain_text("Saving Throws, your version")

    tablet.go(page, "fight/")
    page.get_by_role("button", name=re.compile("^Orc 1 ")).tap()
    button(page, "Conditions").tap()
    page.get_by_role("group", name="Save against").get_by_role("button", name="Poison").tap()
    asked = page.get_by_role("region", name="What is next")
    expect(asked).to_contain_text("death, poison: 5 (Saving Throws, your version)")
    asked.get_by_role("link", name="Rule").first.tap()
    expect(page.locator("tr.hit")).to_contain_text(re.compile(r"Fighter\s*1-3\s*5"))

    make_own(tablet, page, "basics/wandering-level-1")
    page.locator('[data-path="rows.0.cells.0.text"]').fill("3 ghouls")
    tablet.go(page, "settings/")
    expect(page.locator(".versions li")).to_have_count(2)
    # The orc is taken out again, since nothing wanders in during a fight.
    tablet.go(page, "fight/")
    button(page, "Undo").tap()
    expect(page.get_by_text("must save against")).to_have_count(0)
    button(page, "Undo").tap()
    expect(page.get_by_role("button", name=re.compile("^Orc 1 "))).to_have_count(0)
    tablet.go(page, "delve/")
    # Row 1, each side's surprise, 2d6 × 10 feet, and the reaction.
    dice(page, 1, 5, 5, 3, 4, 1, 1)
    button(page, "Encounter").tap()
    expect(happened(page)).to_contain_text("Ghoul ×3, 70 feet away.")
    expect(page.locator('a[href$="/0"][href*="my/#wandering"]')).to_be_attached()
    expect(page.locator(".delve-page").get_by_text(re.compile("Level 1, your version: 1d20")).last).to_be_attached()
