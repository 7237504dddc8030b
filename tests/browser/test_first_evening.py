"""The manual's walk through one evening: its steps work as written, and its pictures show.

To retake the pictures: PICTURES=1 python build.py test -k test_first_evening.py
"""

import os
import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tableside.sitegen.manual import docs_folder
from tableside.sitegen.testing import axe_script
from tests.browser.test_access import faults
from tests.browser.test_delve_page import button, dice, happened, light

WALK = (docs_folder() / "first-evening.md").read_text("utf-8")
PICTURES = re.findall(r"!\[(.*?)\]\((.*?)\)", WALK)


def named(control):
    """A control's name, which the walk must give in bold."""
    assert f"**{control}**" in WALK
    return control


def tap(within, control):
    button(within, named(control)).tap()


def follow(within, link):
    within.get_by_role("link", name=named(link), exact=True).tap()


def type_in(page, field, text):
    assert text in WALK
    page.get_by_role("textbox", name=named(field), exact=True).fill(text)


def picture(page, name):
    """Retake one of the walk's pictures, if that was asked for."""
    assert f"](pictures/{name}.png)" in WALK
    if os.environ.get("PICTURES"):
        expect(page.locator(".toast")).to_have_count(0)
        # Leave out the focus ring and the fading highlight of the last tap.
        page.locator("button:focus").evaluate_all("buttons => buttons.forEach((each) => each.blur())")
        page.wait_for_timeout(500)
        shot = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
        # With a palette, the file is a third of the size.
        shot.quantize(256).save(docs_folder() / "pictures" / f"{name}.png", optimize=True)


def test_every_step_works_as_written(tablet):
    tablet.start(viewport={"width": 1180, "height": 820})
    page = tablet.open_offline()
    tools, turn = page.get_by_role("navigation", name="Tools"), page.get_by_role("region", name="What is next")

    follow(tools, "Party")
    type_in(page, "Name", re.search("```text\n(.*)", WALK)[1])
    tap(page, "Add")
    mira = page.get_by_role("region", name="Mira")
    expect(mira).to_contain_text("Magic-user 2")
    picture(page, "party")
    follow(mira, "Spells")
    page.get_by_label(named("A spell found")).select_option(label="Sleep")
    tap(page, "Write in")
    button(page, f"{named('Memorise')} Sleep").tap()
    expect(button(page, "Cast Sleep").first).to_be_visible()

    follow(tools, "Delve")
    tap(page, "Light a torch")
    expect(light(page)).to_have_text("Torch, 6 turns")
    tap(page, "Next turn")
    expect(light(page)).to_have_text("Torch, 5 turns")
    dice(page, 4, 5, 2, 6)
    tap(page, "Listen")
    expect(happened(page)).to_contain_text("Pip hears")
    expect(button(page, named("Encounter"))).to_be_visible()
    # The check, row 6 and 2d4 goblins, each side's surprise, 2d6 × 10 feet, and the reaction.
    dice(page, 1, 6, 2, 3, 5, 4, 3, 2, 2, 2)
    tap(page, "Next turn")
    expect(happened(page)).to_have_text("Turn 2. Wanderers! Goblin ×5, 50 feet away.")
    picture(page, "delve")

    # The goblins' hit dice, and then each side's initiative.
    dice(page, 4, 3, 5, 2, 4, 5, 2)
    for control in "Start the fight", "Roll initiative", "Done moving", "Sleep":
        tap(page, control)
    expect(button(page, "Cast on 5")).to_be_visible()
    dice(page, 1, 3)
    tap(page, "Cast on 5")
    expect(page.get_by_role("region", name="Fight log")).to_contain_text("Goblin 1 to 4: asleep")
    tap(turn, "No more spells")
    expect(turn).to_contain_text("Needs 13 to hit AC 6")
    expect(button(turn, named("Miss"))).to_be_visible()
    picture(page, "fight")
    dice(page, 15, 5)
    tap(turn, "Attack")
    expect(turn).to_contain_text("The monsters are beaten")

    # For each goblin, a roll for its electrum and 2d6 pieces: 40 in all, worth 20 gp.
    dice(page, *(1, 3, 5) * 5)
    tap(turn, "Take their carried treasure")
    type_in(page, "Loot", "300 gp, 2 gems 50, potion of healing")
    tap(page, "Add")
    expect(page.get_by_role("region", name="The party’s pile")).to_contain_text("Worth 420 gp")
    picture(page, "loot")
    button(page, f"Give Potion of Healing to {named('Brom')}").tap()
    expect(button(page, "Undo")).to_have_accessible_description(re.compile("Brom takes Potion of Healing"))
    tap(page, "Undo")
    button(page, f"Give Potion of Healing to {named('Pip')}").tap()
    expect(happened(page)).to_contain_text("Pip takes Potion of Healing")

    tap(page, "Town")
    tap(page, "Back in town")
    expect(happened(page)).to_contain_text("Back in town with 420 gp")
    follow(tools, "Journal")
    page.get_by_role("textbox", name=named("Add a note")).fill("The goblins wore the badge of the Red Hand.")
    tap(page, "Add")
    # 420 gp and five goblins of 7½ XP, among four.
    for line in "A fight begins with Goblin ×5.", "The party takes 40 ep", "114 XP each", "the Red Hand":
        expect(page.locator("main").get_by_text(line)).to_be_visible()
    picture(page, "journal")

    follow(page.get_by_role("banner"), "Settings")
    with page.expect_download() as backup:
        tap(page, "Download a backup")
    assert "the Red Hand" in backup.value.path().read_text("utf-8")

    search, results = page.get_by_role("searchbox", name=named("Search")), page.get_by_role("list", name="Results")
    search.fill("ghoul")
    results.get_by_role("link", name="Ghoul", exact=True).tap()
    # Two claws and a bite, each with its d20 and its damage.
    dice(page, 12, 2, 17, 3, 14, 4)
    button(page, "Attack").tap()
    expect(page.get_by_role("log", name="Rolls")).to_contain_text("bite hits")
    search.fill("thief 5 climb walls")
    expect(results).to_contain_text("Climb walls: 91%")
    picture(page, "search")


def test_the_pictures_have_their_room_before_they_load_and_fit_any_screen(tablet):
    page = tablet.open("manual/", "offline")
    held = []
    page.route("**/pictures/*", lambda route: held.append(route))
    page.locator("main").get_by_role("link").first.tap()
    expect(page.get_by_role("heading", name="Your first evening")).to_be_visible()
    page.evaluate("document.fonts.ready")
    expect(page.locator("main img").first).to_have_js_property("complete", False)
    before = page.get_by_role("article").bounding_box()

    page.unroute("**/pictures/*")
    for words, _ in PICTURES:
        expect(page.get_by_alt_text(words)).to_have_js_property("naturalWidth", 1180)
    assert abs(page.get_by_role("article").bounding_box()["height"] - before["height"]) < 1
    page.add_script_tag(path=axe_script())
    assert not faults(page)


def test_offline_the_walk_is_read_without_its_pictures(tablet):
    tablet.expected.append("Failed to load resource")
    page = tablet.open_offline()
    tablet.go(page, "manual/first-evening/")
    expect(page.locator("main img[hidden]")).to_have_count(len(PICTURES))
    expect(page.get_by_role("heading", name="Terms")).to_be_visible()
