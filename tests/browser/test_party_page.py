"""An evening's bookkeeping on the party's page, by touch and offline."""

import re

from playwright.sync_api import expect

from tableside.sitegen.testing import axe_script
from tests.browser.test_access import faults


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str) and not name.endswith(","))


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def test_a_party_is_added_checked_given_spells_and_kept(tablet):
    page = tablet.open_offline("party/")
    log = page.get_by_role("log", name="Rolls")
    expect(page.get_by_text("Nobody is here yet")).to_be_visible()

    page.get_by_label("Name", exact=True).fill("Ann <b>")
    page.get_by_label("AC", exact=True).fill("4")
    button(page, "Add").tap()
    expect(page.get_by_text("Hit points must be a whole number from 1 to 9,999")).to_be_visible()
    enter(page.get_by_label("HP", exact=True), "9")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    ann = page.get_by_role("region", name="Ann <b>")
    button(ann, "Lose a hit point").tap()
    expect(ann.get_by_label("Hit points now")).to_have_value("8")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    enter(page.get_by_label("Name", exact=True), "Brom 2 24, Pip hobbit thief 7 6 19")
    expect(page.get_by_role("region", name="Pip")).to_contain_text("65%")

    button(page, "Roll up").tap()
    enter(page.get_by_label("Intelligence"), "18")
    expect(button(page, "Roll up")).to_be_hidden()
    button(page, "Magic-user").tap()
    enter(page.get_by_role("region", name="Roll up a character").get_by_label("Name"), "Ilse")
    button(page, "Add to the party").tap()
    expect(log).to_contain_text("Joins with")

    page.get_by_label("Real dice").tap()
    button(ann, "Save against death, poison,").tap()
    button(page.get_by_role("group", name="Your own roll"), "12").tap()
    expect(button(ann, "Save against death, poison,")).to_contain_text("12 ✓")
    expect(log).to_contain_text("Ann <b>: Save against death")

    page.get_by_role("region", name="Ilse").get_by_role("link", name="Spells", exact=True).tap()
    page.get_by_label("A spell found").select_option(label="Web")
    button(page, "Roll to know").tap()
    enter(page.get_by_label("Number rolled"), "96")
    expect(page.get_by_text("Failed until the next level")).to_contain_text(["Web"])
    button(page, "Roll to know").tap()
    expect(page.get_by_text("Ilse cannot roll for Web")).to_be_visible()
    page.get_by_role("button", name="Memorise").first.tap()
    page.get_by_role("link", name="Whole party").tap()
    page.get_by_role("region", name="Ilse").get_by_role("button", name="Cast").tap()
    expect(page.get_by_role("button", name="Spent")).to_be_disabled()
    expect(button(page, "Undo")).to_have_accessible_description(re.compile("^Ilse: Casts "))
    button(page, "Undo").tap()
    expect(page.get_by_role("region", name="Ilse").get_by_role("button", name="Cast")).to_be_enabled()

    ann.get_by_role("link").tap()
    enter(page.get_by_label("Strength"), "25")
    expect(page.get_by_text("Strength must be a whole number from 3 to 18")).to_be_visible()
    button(page, "Gear").tap()
    enter(page.get_by_label("Weapon", exact=True), "sword +1")
    expect(button(ann, "Damage,")).to_contain_text("1d8+1")
    button(page, "Figures").tap()
    enter(page.get_by_role("spinbutton", name="Wands"), "7")
    expect(button(ann, "Save against wands,")).to_contain_text("7")

    page.add_script_tag(path=axe_script())
    assert not faults(page)

    tablet.reload(page)
    expect(ann.get_by_label("Hit points now")).to_have_value("8")
    expect(button(ann, "Save against wands,")).to_contain_text("7")
    page.get_by_role("link", name="Whole party").tap()
    expect(page.get_by_role("region", name="Ilse")).to_be_visible()
    page.add_script_tag(path=axe_script())
    assert not faults(page)
