"""A hurried finger: double taps, taps on a page that has moved on, and a reload in mid-word."""

import json
import re
from dataclasses import replace
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tableside.campaign.crawl import COMPANY
from tableside.campaign.store import Store
from tableside.rules.maze import company
from tests.browser.test_campaign import member, row
from tests.browser.test_fight import add, button
from tests.browser.test_keeping import choose_backup, enlist, stored
from tests.browser.test_party_page import enter
from tests.campaign.test_merging import device

# Longer than a double tap's time.
PAUSE_MS = 450
BE_SLOW = """() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        IDBObjectStore.prototype.put = put;
        for (const end = performance.now() + 2000; performance.now() < end; );
        return put.apply(this, given);
    };
}"""


class Finger:
    """Real touches, stamped with the times at which they are meant to land, so that a busy machine changes nothing."""

    def __init__(self, page):
        self.page, self.screen, self.gaps = page, page.context.new_cdp_session(page), cycle((50, 300, 150))
        self.clock = 0

    def aim(self, control):
        control.tap(trial=True)
        box = control.bounding_box()
        self.page.wait_for_timeout(PAUSE_MS)
        self.clock = self.page.evaluate("Date.now()")
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(self, kind, *points):
        self.screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.clock / 1000}
        )

    def press(self, spot):
        self.touch("touchStart", spot)
        self.touch("touchEnd")

    def tap(self, control):
        self.press(self.aim(control))

    def double(self, control):
        """Tap twice on one spot, whatever has come to be there. Then wait until all has been answered."""
        spot, gap = self.aim(control), next(self.gaps)
        self.press(spot)
        self.page.wait_for_timeout(gap)
        self.clock += gap
        self.press(spot)
        self.settle()

    def settle(self):
        self.page.evaluate("""async () => {
            const shell = JSON.parse(document.getElementById("config").textContent).shell;
            const { ask } = await import(new URL(`${shell}python.js`, document.baseURI));
            for (let turn = 0; turn < 2; turn++) await ask("");
        }""")


@pytest.fixture
def hurried(tablet):
    tablet.start(hurried=True)
    return tablet


def data(page, key):
    return json.loads(stored(page)[key])["data"]


def steps(page):
    return data(page, "history@main").get("done", 0)


def with_stored(tablet, store, address):
    page = tablet.open("settings/")
    choose_backup(page, store)
    expect(page.get_by_text("Restored the backup")).to_be_visible()
    tablet.go(page, address)
    return page, Finger(page)


def test_in_play_every_button_that_deletes_pays_or_advances_acts_once_on_a_double_tap(hurried):
    page = hurried.open("party/")
    finger = Finger(page)

    def once(control):
        before = steps(page)
        finger.double(control)
        assert steps(page) == before + 1, control

    enter(page.get_by_label("Name", exact=True), "Ann fighter 1 ac 5 hp 90, Bo fighter 1 ac 5 hp 90, Cy 5 90, Di 5 90")
    page.get_by_label("XP for monsters").fill("40000")
    once(button(page, "Share experience"))
    once(button(member(page, "Ann"), "Gain a fighter level"))
    once(button(page, "Everyone rests"))
    hurried.go(page, "party/#c1/gear")
    for weapon in "Sword", "Dagger", "Mace":
        enter(page.get_by_label("Weapon", exact=True), weapon)
        expect(button(page, f"Drop {weapon}")).to_be_visible()
    once(button(page, "Drop Sword"))
    page.get_by_label("Gold").fill("500")
    page.get_by_label("Gold").blur()
    finger.settle()
    once(button(page, "Buy"))
    hurried.go(page, "party/#c4")
    page.get_by_label("XP to award").fill("10")
    once(button(page, "Award"))
    once(button(page, "Earlier in the order"))
    once(button(page, "Remove from the party"))
    finger.tap(page.get_by_text("Removed characters (1)"))
    once(button(page, "Bring back Di"))

    hurried.go(page, "fight/")
    add(page, "2 orcs hp 5, goblin")
    finger.tap(row(page, "Goblin 1"))
    finger.tap(button(page, "Act"))
    once(button(page, "Take out of the fight"))
    once(button(page, "The party rolled 6"))
    while not button(page, "Miss").count() or "Ann" not in page.locator(".strike .who").inner_text():
        once(page.locator(".turn .primary.lead"))
    once(button(page, "Miss"))
    expect(page.locator(".strike .who")).to_contain_text("Bo")
    once(button(page, "Attack"))
    once(button(page, "No attack"))
    once(button(page, "Skip phase"))
    finger.tap(row(page, "Orc 1"))
    finger.tap(button(page, "Wounds"))
    once(button(page, "12 damage"))
    finger.tap(button(page, "End…"))
    once(button(page, "Award XP"))

    hurried.go(page, "journal/")
    lines = page.locator(".journal-page li")
    expect(lines.first).to_be_visible()
    before = lines.count()
    finger.tap(button(page, "Edit or delete").first)
    finger.double(button(page, "Delete"))
    expect(lines).to_have_count(before - 1)


def test_elsewhere_every_button_that_deletes_or_advances_acts_once_on_a_double_tap(hurried):
    store = device(Barrow="Ash", Mill="Brom", Fen="Cai", Keep="Dun")
    veterans = (replace(each, experience=900, bezants=900) for each in company.ready_party().members)
    store.put(COMPANY, company.Company(tuple(veterans), expeditions=3))
    page, finger = with_stored(hurried, store, "settings/")
    for name in "Barrow", "Mill":
        finger.double(button(page, f"Delete {name}"))
    assert list(data(page, "campaigns").values()) == ["Fen", "Keep"]
    finger.tap(page.get_by_text("Deleted campaigns (2)"))
    finger.double(button(page, "Forget Mill for good"))
    expect(page.get_by_text("Deleted campaigns (1)")).to_be_visible()

    hurried.go(page, "crawl/")
    finger.double(button(page, "Dismiss Brand"))
    finger.double(page.get_by_role("group", name="Advance Isolde").get_by_role("button").first)
    members = Store(stored(page)).get(COMPANY).members
    assert [each.name for each in members] == ["Isolde", "Corwin", "Wren", "Odo", "Maeve"]
    assert members[0].wounds == company.ready_party().members[1].wounds + 1
    page.get_by_label("Maze number").fill("7")
    finger.double(button(page, "Enter the maze"))
    finger.double(page.locator(".choice").first)
    assert len(data(page, "crawl-expedition")["actions"]) == 1

    hurried.go(page, "designer/")
    finger.double(button(page, "Ember Drake"))
    finger.tap(page.get_by_text("Note a wound"))
    for count in range(1, 4):
        page.get_by_label("Hits", exact=True).fill(str(count))
        finger.tap(button(page, "Note it"))
    heal = page.get_by_role("list", name="Wounds").get_by_role("button", name=re.compile("^Heal (?!all)"))
    expect(heal).to_have_count(3)
    finger.double(heal.first)
    assert [each["hits"] for each in data(page, "wounds/ember-drake")] == [2, 3]
    purchases = page.locator("#bought-weapons > div > .purchase")
    before = purchases.count()
    finger.double(purchases.first.get_by_role("button", name="Remove").first)
    expect(purchases).to_have_count(before - 1)
    finger.double(button(page, "Delete"))
    assert [key for key in stored(page) if key.startswith("entry/")] == []

    hurried.go(page, "ref/maze/gems/")
    finger.double(button(page, "Pin"))
    expect(button(page, "Pin")).to_have_attribute("aria-pressed", "true")
    finger.double(button(page, "Copy to mine"))
    rows = len(data(page, "entry/gems")["entry"]["rows"])
    finger.tap(button(page, "More for row 1"))
    finger.double(page.locator('[data-how="delete"]'))
    assert len(data(page, "entry/gems")["entry"]["rows"]) == rows - 1
    assert "entry/gems-2" not in stored(page)

    hurried.go(page, "screen/")
    finger.double(button(page, "Arrange"))
    pins = len(data(page, "screen@4"))
    finger.double(page.get_by_role("button", name="Unpin").first)
    assert len(data(page, "screen@4")) == pins - 1


def test_dice_steppers_and_undo_count_every_tap(hurried):
    page = hurried.open("party/")
    finger = Finger(page)
    enlist(page, "Ash")
    finger.double(button(page, "Lose a hit point"))
    expect(page.get_by_label("Hit points now")).to_have_value("10")
    finger.double(button(page, "Undo"))
    expect(page.get_by_label("Hit points now")).to_have_value("12")
    finger.double(button(page, "d20"))
    expect(page.get_by_role("log").locator(".line")).to_have_count(2)
    hurried.go(page, "dice/")
    finger.double(button(page, "Add a d6"))
    finger.double(button(page, "+1"))
    expect(button(page, "Roll 2d6+2")).to_be_visible()


def test_a_tap_that_was_aimed_at_what_has_since_changed_does_nothing(hurried):
    page, finger = with_stored(hurried, device(Barrow="Ash", Mill="Brom", Fen="Cai"), "settings/")
    other = hurried.open("settings/", "core")

    # The list closes up while the finger is down.
    finger.touch("touchStart", finger.aim(button(page, "Delete Barrow")))
    button(other, "Delete Barrow").click()
    expect(button(page, "Delete Barrow")).to_have_count(0)
    finger.touch("touchEnd")
    finger.settle()
    assert list(data(page, "campaigns").values()) == ["Mill", "Fen"]

    # This tab has not been told yet of what the other did.
    other.workers[0].evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    Finger(other).tap(button(other, "Use all the house rules"))
    expect(other.get_by_text("The house rules are in force.")).to_be_visible()
    finger.tap(button(page, "Back to the defaults"))
    expect(page.get_by_text("Another tab has just changed this")).to_be_visible()

    # The engine is slow, and the referee taps again and again.
    hurried.go(page, "fight/")
    add(page, "orc")
    finger.tap(button(page, "The party rolled 6"))
    expect(button(page, "Done moving")).to_be_visible()
    before = data(page, "history@3")["done"]
    page.workers[0].evaluate(BE_SLOW)
    spot = finger.aim(button(page, "Done moving"))
    for _ in range(2):
        finger.press(spot)
        finger.clock += PAUSE_MS
    finger.settle()
    assert data(page, "history@3")["done"] == before + 1


def test_what_was_deleted_comes_back_on_a_later_visit_and_a_toast_discards_nothing(tablet):
    store = device(Barrow="Ash", Mill="Brom")
    veteran, *others = company.ready_party().members
    store.put(COMPANY, company.Company((replace(veteran, experience=900, bezants=900), *others)))
    page, _ = with_stored(tablet, store, "settings/")
    button(page, "Delete Barrow").tap()
    tablet.go(page, "party/#c1")
    button(page, "Remove from the party").tap()
    expect(page.get_by_text("Removed characters (1)")).to_be_visible()
    tablet.go(page, "crawl/")
    button(page, "Dismiss Wren").tap()
    expect(page.get_by_text("Wren is dismissed.")).to_be_visible()

    tablet.reload(page)
    for address, name in ("party/", "Brom"), ("settings/", "Barrow"), ("crawl/", "Wren"):
        tablet.go(page, address)
        page.locator(".bin summary").tap()
        button(page, f"Bring back {name}").tap()
        expect(page.locator(".bin")).to_have_count(0)
    assert [data(page, f"party@{each}")["characters"][0]["name"] for each in ("main", "2")] == ["Ash", "Brom"]
    expect(button(page, "Dismiss Wren")).to_be_visible()

    page.get_by_role("group", name="Advance Brand").get_by_role("button").first.tap()
    button(page, "Enter the maze").tap()
    expect(page.get_by_role("group", name="Map of the maze")).to_be_visible()
    button(page.locator(".toast"), "Undo").tap()
    expect(page.get_by_text("it would discard what has been done since")).to_be_visible()
    assert data(page, "crawl-expedition")


def test_text_that_is_being_typed_survives_a_reload(tablet):
    page = tablet.open("party/")
    enlist(page, "Ash")
    tablet.go(page, "party/#c1")

    def type_and_reload(label, text):
        field = page.get_by_role("textbox", name=label, exact=True)
        field.fill("")
        field.press_sequentially(text)
        tablet.reload(page)
        expect(field).to_have_value(text)

    page.get_by_label("Notes").press_sequentially("Owes")
    Finger(page).settle()
    assert data(page, "party@main")["characters"][0]["notes"] == "Owes"
    type_and_reload("Notes", "Owes the inn")
    type_and_reload("Name", "Ashling")
    expect(page.get_by_role("heading", name="Ashling")).to_be_visible()

    tablet.go(page, "designer/")
    button(page, "Ember Drake").tap()
    page.get_by_label("Notes", exact=True).fill("Lives in ash")
    Finger(page).settle()
    assert "Lives in ash" in stored(page)["entry/ember-drake"]
    type_and_reload("Name", "Cinder")
    expect(page.get_by_role("heading", name="Cinder")).to_be_visible()
    tablet.go(page, "journal/")
    type_and_reload("Add a note", "The innkeeper li")
