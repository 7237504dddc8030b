"""Tabs on one database: each keeps its campaign, and they share its history."""

import json
import re

from tableside.campaign import journal
from tableside.campaign.fight import current_fight
from tableside.campaign.rolls import logged
from tableside.campaign.store import CURRENT
from tableside.ui.app import App


class Tab:
    """As the worker does, it tells Python what has changed in the database, and saves what Python writes."""

    def __init__(self, database, campaign=""):
        self.database, self.known, self.app, self.bar = database, {}, App("", campaign), ""
        self.store = self.app.session.store
        self.ask("visit.begin")
        self.ask("campaign.show")

    def ask(self, act="", **args):
        news = {
            k: self.database.get(k) for k in {*self.database, *self.known} if self.database.get(k) != self.known.get(k)
        }
        reply = json.loads(self.app.handle(json.dumps({"act": act, "args": args, "saved": news})))
        self.database.update(reply["writes"])
        self.known = dict(self.database)
        effects = {each["kind"]: each for each in reply["effects"]}
        assert "fault" not in effects, effects["fault"]["details"]
        self.bar = effects.get("campaign-bar", {"html": self.bar})["html"]
        return effects

    @property
    def seen(self):
        return re.search(r'data-seen="(\d+)"', self.bar)[1]

    @property
    def foes(self):
        return [each.name for each in current_fight(self.store).combatants]


def two_campaigns():
    """The first tab plays "main", and the second "The Barrow"."""
    first = Tab(database := {})
    second = Tab(database)
    second.ask("settings.start_campaign", name="The Barrow")
    return first, second


def test_a_monsters_page_says_which_campaigns_fight_it_added_to():
    first, second = two_campaigns()
    assert "My campaign: Ghoul 1 joins the fight." in first.ask("fight.add", entry="odnd/ghoul")["toast"]["html"]
    assert "The Barrow: Ghoul 1 joins the fight." in second.ask("fight.add", entry="odnd/ghoul")["toast"]["html"]


def test_a_tab_keeps_its_campaign_and_a_new_one_opens_the_last_chosen():
    first, second = two_campaigns()
    first.ask("fight.add", entry="odnd/ghoul")
    first.ask("dice.roll", dice="7")
    assert "log" not in second.ask()
    assert (first.foes, second.foes, len(logged(first.store)), logged(second.store)) == (["Ghoul 1"], [], 1, [])
    assert ("My campaign" in first.bar, "The Barrow" in second.bar) == (True, True)
    assert (Tab(first.database).foes, Tab(first.database, "main").foes) == ([], ["Ghoul 1"])


def test_switching_shows_that_campaigns_log():
    first, second = two_campaigns()
    first.ask("dice.roll", dice="7", label="Mine")
    effects = second.ask("settings.switch_campaign", campaign="main")
    assert ("Mine" in effects["log"]["html"], effects["campaign"]["id"]) == (True, "main")


def test_a_tap_for_a_campaign_that_was_deleted_elsewhere_does_nothing_and_the_tab_says_so():
    first, second = two_campaigns()
    first.ask("settings.delete_campaign", campaign="2")
    effects = second.ask("fight.add", entry="odnd/ghoul")
    assert effects["warn"]["text"] == "The Barrow was removed in another tab. This tab now plays My campaign."
    assert (second.foes, effects["campaign"]["id"]) == ([], "main")
    assert [Tab(first.database, kept).store.get(CURRENT) for kept in ("", "2")] == ["main", "main"]


def test_quick_taps_on_undo_all_count_and_one_that_another_tab_overtook_does_not():
    here = Tab(database := {})
    there = Tab(database)
    for _ in range(3):
        here.ask("fight.add", entry="odnd/ghoul")
    drawn = here.seen
    for _ in range(2):
        here.ask("campaign.undo", seen=drawn)
    there.ask("fight.add", entry="odnd/ogre")
    assert "Another tab" in here.ask("campaign.undo", seen=drawn)["refuse"]["text"]
    assert (here.foes, 'title="Ogre 1 joins the fight"' in here.bar) == (["Ghoul 1", "Ogre 1"], True)
    here.ask("campaign.undo", seen=here.seen)
    assert here.foes == ["Ghoul 1"]


def test_play_in_another_campaign_makes_no_tap_stale():
    first, second = two_campaigns()
    for tab in first, second:
        tab.ask("fight.add", entry="odnd/ghoul")
    first.ask("campaign.undo", seen=first.seen)
    assert first.foes == []


def test_the_clock_is_moved_and_set_from_the_bar():
    tab = Tab({})
    assert "Time passes" in tab.ask("campaign.pass_time", number="2", unit="hour")["dialog"]["html"]
    assert "Day 1, 10:00" in tab.bar
    assert "hours and minutes" in tab.ask("campaign.set_clock", day="3", time="")["refuse"]["text"]
    tab.ask("campaign.set_clock", day="3", time="21:05")
    assert "Clock: Day 3, 21:05" in tab.bar


def test_a_roll_is_kept_once_however_often_it_is_tapped_and_undo_leaves_it():
    tab = Tab({})
    tab.ask("fight.add", entry="odnd/ghoul")
    item = re.search(r'data-item="(\d+)"', tab.ask("dice.roll", dice="3d1", label="Luck")["log"]["html"])[1]
    for _ in range(2):
        tab.ask("journal.keep", item=item)
    tab.ask("campaign.undo", seen=tab.seen)
    assert [each.text for each in journal.notes(tab.store)] == ["Luck (3d1): 3"]
    tab.ask("dice.clear_log")
    assert "no longer in the log" in tab.ask("journal.keep", item=item)["refuse"]["text"]
