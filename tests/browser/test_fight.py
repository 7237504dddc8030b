"""The party against five ghouls under the house rules: by touch, offline, and with a reload in the middle."""

import re

from playwright.sync_api import expect

from tableside.sitegen.testing import axe_script
from tests.browser.test_access import faults

PARTY = "pc " + ", ".join(f"{name} 2 90" for name in ("Brom", "Ash", "Mira", "Tam", "Odo"))


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def add(page, line):
    field = page.get_by_role("textbox", name="Add combatants")
    field.fill(line)
    field.press("Enter")


def tap(page, control):
    """Every action adds to the log or takes from it."""
    log = page.get_by_role("region", name="Fight log")
    before = log.text_content()
    control.tap()
    expect(log).not_to_have_text(before)


def test_five_ghouls(tablet):
    page = tablet.open_offline("ref/odnd/ghoul/")
    button(page, "Add to fight").tap()
    expect(page.get_by_text("Ghoul 1 joins the fight.")).to_be_visible()
    page.get_by_role("link", name="Fight", exact=True).tap()
    turn, log = page.get_by_role("region", name="What is next"), page.get_by_role("region", name="Fight log")

    add(page, "0 ghouls")
    expect(page.get_by_text("must be from 1 to 1,000")).to_be_visible()
    add(page, "4 ghols")
    expect(log).to_contain_text("If you meant Ghoul")
    tap(page, button(page, "Undo"))
    add(page, f"4 ghouls, {PARTY}")
    expect(button(page, re.compile("^Ghoul 5 "))).to_be_visible()
    page.get_by_label("House rules").tap()

    button(page, "How dangerous is this?").tap()
    expect(page.get_by_role("region", name="Danger")).to_contain_text("chance of winning")
    button(page, re.compile("^(Cancel|Close the estimate)$")).tap()

    turn.get_by_label("Monsters’ d6").fill("6")
    tap(page, button(turn, "The party rolled 1"))
    tap(page, button(turn, "All charge"))
    expect(turn).to_contain_text("Brom has a free attack on Ghoul 1, who charges")
    for _ in range(5):
        tap(page, button(turn, "Miss").first)
    tap(page, button(turn, "Done moving"))
    tap(page, button(turn, "Roll attacks"))
    expect(log).to_contain_text("Needs 15 to hit AC 2")
    while button(turn, "Saved").count():
        tap(page, button(turn, "Saved").first)
    tap(page, button(turn, "Done moving"))

    button(page, re.compile("^Ghoul 5 ")).tap()
    expect(page.get_by_role("region", name="Selected")).to_be_visible()
    page.add_script_tag(path=axe_script())
    assert not faults(page)
    button(page.get_by_role("region", name="Selected"), "Close").tap()

    turn.get_by_label("d20 roll").fill("21")
    button(turn, "Attack").tap()
    expect(turn).to_contain_text("must be from 1 to 20")
    turn.get_by_label("d20 roll").fill("13")
    turn.get_by_label("Damage", exact=True).fill("1")
    turn.get_by_label("Damage", exact=True).press("Enter")
    expect(log).to_contain_text("Brom hits Ghoul 1 for 1.")

    tablet.reload(page)
    expect(turn.get_by_role("heading")).to_have_text("Round 1 Party: melee")
    expect(turn).to_contain_text("Ash at Ghoul 2")
    tap(page, button(page, "Undo"))
    expect(turn).to_contain_text("Brom at Ghoul 1")
    tap(page, button(page, "Redo"))

    # Every save and morale check is passed by hand, so that the fight goes on to the last ghoul.
    onward = button(turn, re.compile("^(Roll initiative|Roll attacks|Saved|Holds|Hit for 12)$"))
    for _ in range(60):
        if button(turn, "Award XP").count():
            break
        tap(page, onward.first)
    expect(turn.get_by_label("Monsters’ XP")).to_have_value("125")
    turn.get_by_label("Gold pieces").fill("2000")
    tap(page, button(turn, "Award XP"))
    expect(log).to_contain_text("Brom gains 525 XP")
    expect(log).to_contain_text("House XP")


def test_sleep_and_a_wight(tablet):
    tablet.start(hurried=True)
    page = tablet.open_offline("fight/")
    turn, log = page.get_by_role("region", name="What is next"), page.get_by_role("region", name="Fight log")
    card = page.get_by_role("dialog")
    add(page, "pc Mira magic-user 3 9 30, pc Brom 2 40, pc Ash 2 40, 4 orcs, wight hp 20")
    expect(log).to_contain_text("Wight 1 joins")
    tablet.go(page, "party/#c1/spells")
    page.get_by_label("A spell found").select_option("odnd/sleep")
    button(page, "Write in").tap()
    button(page, "Memorise Sleep").tap()
    expect(button(page, "Cast Sleep").first).to_be_visible()
    tablet.go(page, "fight/")
    turn.get_by_label("Monsters’ d6").fill("1")
    tap(page, button(turn, "The party rolled 6"))
    page.wait_for_timeout(500)
    tap(page, button(turn, "Done moving"))

    # A refused number brings the card back. The tap that confirms it is a double one.
    button(turn, "Sleep").tap()
    expect(card.get_by_role("checkbox", name=re.compile("Wight 1 undead"))).not_to_be_checked()
    card.get_by_label("Hit dice affected").fill("99")
    card.get_by_label("Hit dice affected").press("Enter")
    expect(card.get_by_role("alert")).to_have_text("Hit dice affected: 2d8 gives 2 to 16, not 99.")
    expect(card.get_by_label("Hit dice affected")).to_have_value("99")
    card.get_by_label("Hit dice affected").fill("9")
    page.add_script_tag(path=axe_script())
    assert not faults(page)
    button(card, "Cast on 4").dblclick()
    expect(card).to_be_hidden()
    expect(log).to_contain_text("Orc 1 to 4: asleep for 6 turns.")
    expect(button(page, "Undo")).to_have_accessible_description(re.compile("Mira casts Sleep"))

    # The override is for one blow, and is not carried to the next attacker.
    expect(turn).to_contain_text("This cannot harm Wight 1")
    turn.get_by_label("Let it harm anyway").tap()
    tap(page, button(turn, "Hit for 5"))
    expect(turn.get_by_label("Let it harm anyway")).not_to_be_checked()
    tap(page, button(turn, "Hit for 12"))
    expect(log).to_contain_text("Ash hits Wight 1 and does no harm: it is harmed only by silver or magic.")
    expect(button(page, re.compile("^Wight 1 15"))).to_be_visible()
