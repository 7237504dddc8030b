"""An evening in the dungeon, by touch and offline, and the page on screens of every size."""

import re

import pytest
from playwright.sync_api import expect

from tableside.sitegen.testing import axe_script
from tests.browser.test_access import assert_none, faults

SCRIPT = """(faces) => {
    const script = pyodide.globals.get("dict")();
    script.set("session", app.session);
    script.set("faces", pyodide.toPy(faces));
    pyodide.runPython("from tableside.dice import scripted; session.dice = scripted(*faces)", { globals: script });
}"""


def dice(page, *faces):
    """The next dice fall so. Any other die is an error."""
    page.workers[-1].evaluate(SCRIPT, list(faces))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tool(page, name):
    page.get_by_role("navigation", name="Tools").get_by_role("link", name=name).tap()


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def happened(page):
    return page.get_by_role("status", name="What happened")


def light(page):
    return page.get_by_role("status", name="Light")


def test_an_evening_from_the_first_torch_to_a_new_level(tablet):
    page = tablet.open_offline("delve/")
    expect(light(page)).to_have_text("Dark")
    page.get_by_role("link", name="Add the party").tap()
    enter(page.get_by_role("textbox", name="Name"), "Brom fighter 2 9")
    expect(page.get_by_role("link", name="Brom")).to_be_visible()
    tool(page, "Delve")
    button(page, "Light a torch").tap()
    expect(light(page)).to_have_text("Torch, 6 turns")
    dice(page, 2)
    for _ in range(3):
        button(page, "Next turn").tap()
    expect(happened(page)).to_have_text("Turn 3.")

    tablet.reload(page)
    expect(light(page)).to_have_text("Torch, 3 turns")
    # The check, row 6 and 2d4 goblins, each side's surprise, 2d6 × 10 feet, and the reaction.
    dice(page, 1, 6, 1, 1, 5, 1, 3, 4, 1, 1)
    button(page, "Next turn").tap()
    expect(happened(page)).to_have_text("Turn 4. Wanderers! Goblin ×2, 70 feet away.")
    expect(page.get_by_role("region", name="The encounter")).to_contain_text("Nobody is surprised. Attacks.")
    dice(page, 4, 4, 6, 1)
    button(page, "Start the fight").tap()
    button(page, "Roll initiative").tap()
    expect(page.get_by_text("The party goes first")).to_be_visible()

    button(page, "Done moving").tap()
    page.get_by_role("button", name="Hit for 6").tap()
    page.get_by_role("button", name=re.compile("^Holds")).tap()
    button(page, "Done moving").tap()
    dice(page, 2, 1)
    page.get_by_role("button", name="Roll attacks").tap()
    button(page, "The party rolled 6").tap()
    page.get_by_role("button", name="Hit for 6").tap()
    expect(page.get_by_role("heading", name="The monsters are beaten")).to_be_visible()
    # Each has 2d6 electrum pieces.
    dice(page, 1, 6, 6, 1, 4, 4)
    button(page, "Take their carried treasure").tap()
    pile = page.get_by_role("region", name="The party’s pile")
    expect(pile).to_contain_text("20 ep")
    expect(light(page)).to_have_text("Torch, 1 turn")
    expect(button(page, "Clock: Day 1, 08:50")).to_be_visible()

    enter(page.get_by_role("textbox", name="Loot"), "300 gp, 2 gems 850, potion of healing")
    button(page, "Give Potion of Healing to Brom").tap()
    expect(pile).to_contain_text("Worth 2,010 gp")
    dice(page, 6)
    button(page, "Next turn").tap()
    expect(light(page)).to_have_text("Dark")
    button(page, "Undo").tap()
    expect(light(page)).to_have_text("Torch, 1 turn")

    button(page, "Town").tap()
    button(page, "Back in town").tap()
    # Two goblins are worth 7½ each, and a fighter needs 2,000 for the second level.
    expect(page.get_by_role("list", name="The working")).to_contain_text("Brom gets 2,010 gp and 2,025 XP")
    button(page, "Back in town").tap()
    expect(page.get_by_text("nothing new has been brought home")).to_be_visible()
    page.get_by_role("link", name="Open the sheet of Brom").tap()
    dice(page, 5)
    page.locator('[data-act="@gain_level"]').tap()
    tool(page, "Journal")
    for line in ("The fight with Goblin ×2 ends", "The party takes 20 ep", "Brom reaches level 2 as a fighter."):
        expect(page.get_by_text(line)).to_be_visible()


def test_a_hurried_hand_counts_every_turn_and_lights_one_torch_in_two_tabs(tablet):
    tablet.start(hurried=True)
    page, other = tablet.open("delve/"), tablet.open("delve/")
    page.bring_to_front()
    button(page, "Light a torch").dblclick()
    expect(light(page)).to_have_text("Torch, 6 turns")
    button(page, "Next turn").click(click_count=3)
    expect(light(other)).to_have_text("Torch, 3 turns")
    expect(page.get_by_role("list", name="Running out")).not_to_contain_text("Another torch")


def test_every_part_is_sound_and_next_turn_is_in_reach_on_any_screen(tablet):
    tablet.start(reduced_motion="reduce")
    page = tablet.open_offline("party/")
    page.add_script_tag(path=axe_script())
    enter(page.get_by_role("textbox", name="Name"), "Brom dwarf fighter 2 9, Pip thief 7 4")
    tool(page, "Delve")
    button(page, "Loot").tap()
    page.get_by_role("checkbox", name="Unidentified").check()
    enter(page.get_by_role("textbox", name="Loot"), "300 gp, wand of cold")
    button(page, "Rooms").tap()
    button(page, "Stock").tap()
    button(page, "Edit room 1").tap()
    enter(page.get_by_role("textbox", name="Monsters"), "2 orcs")
    button(page, "Meet them first").tap()
    page.get_by_text("Reroll or type any of it").tap()
    enter(page.get_by_role("textbox", name="Number"), "lots")
    expect(page.get_by_text("not 'lots'")).to_be_visible()
    found = {}
    for part in ("Explore", "Loot", "Town", "Travel", "Rooms"):
        button(page, part).tap()
        expect(button(page, part)).to_have_attribute("aria-pressed", "true")
        found[part] = faults(page)
    assert_none(found)

    for width, height in (1024, 768), (768, 1024):
        page.set_viewport_size({"width": width, "height": height})
        button(page, "Edit room 20").scroll_into_view_if_needed()
        expect(button(page, "Next turn")).to_be_in_viewport(ratio=1)

    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="Level 1")).to_be_visible()
    expect(page.locator("main").get_by_role("button")).to_have_count(1)


@pytest.mark.parametrize("size", [(320, 640), (820, 1180), (1024, 600)], ids=str)
def test_every_link_of_the_bar_is_on_the_screen(tablet, size):
    tablet.start(viewport=dict(zip(("width", "height"), size, strict=True)))
    page = tablet.open("", stage=None)
    links = page.get_by_role("navigation", name="Tools").get_by_role("link")
    browsers = ["Look up"] if size[0] < 700 else ["Tables", "Spells", "Monsters"]
    expect(links).to_have_text(["Screen", "Dice", *browsers, "Delve", "Fight", "Party", "Journal"])
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=0.99)
