"""Tabs on one database: each keeps its campaign, and they share its history."""

import re

from tableside.campaign import campaigns, history, journal
from tableside.campaign.fight import current_fight
from tableside.campaign.own_entries import own_entries
from tableside.campaign.rolls import FAVOURITES, Favourite, logged
from tableside.campaign.store import CURRENT
from tableside.ui.app import App
from tests.ui import worker


class Tab:
    """As the worker does, it tells Python what has changed in the database, and saves what Python writes."""

    def __init__(self, database, campaign=""):
        self.database, self.known, self.app, self.bar = database, {}, App("", campaign), ""
        self.store, self.unsaved = self.app.session.store, {}
        self.ask("visit.begin")
        self.ask("campaign.show")

    def ask(self, act="", *, full=False, **args):
        """While storage is `full`, what Python writes stays unsaved."""
        keys = {*self.database, *self.known}
        changed = {key: self.database.get(key) for key in keys if self.database.get(key) != self.known.get(key)}
        reply = worker.ask(
            self.app,
            act,
            args,
            saved={key: text for key, text in changed.items() if key not in self.unsaved},
            clashing=[key for key, text in changed.items() if self.unsaved.get(key, text) != text],
            beneath={key: self.database.get(key) for key in self.unsaved},
        )
        self.unsaved |= reply["writes"]
        if not full:
            self.database.update(self.unsaved)
            self.unsaved = {}
        self.known, self.seen = dict(self.database), str(reply["seen"])
        effects = {each["kind"]: each for each in reply["effects"]}
        assert "fault" not in effects, effects["fault"]["details"]
        self.bar = effects.get("campaign-bar", {"html": self.bar})["html"]
        return effects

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


def test_any_tap_that_another_tab_overtook_does_nothing():
    here = Tab(database := {})
    there = Tab(database)
    there.ask("screen.toggle", entry="odnd/web")
    assert "Another tab" in here.ask("fight.add", entry="odnd/ghoul", seen=here.seen)["refuse"]["text"]
    there.ask("dice.roll", dice="1")
    here.ask("fight.add", entry="odnd/ogre", seen=here.seen)
    assert here.foes == ["Ogre 1"]


def test_a_tab_that_could_not_save_keeps_its_campaign_beside_the_other_tabs():
    here = Tab(database := {})
    here.ask("fight.add", entry="odnd/troll")
    there = Tab(database)
    here.ask("fight.add", entry="odnd/ghoul", full=True)
    for _ in range(2):
        there.ask("fight.add", entry="odnd/ogre")
    effects = here.ask("fight.add", entry="odnd/wight")
    assert "this tab’s is now the campaign “My campaign (copy)”" in effects["warn"]["text"]
    assert here.foes == Tab(database).foes == ["Troll 1", "Ogre 1", "Ogre 2"]

    copy = Tab(database, "2")
    assert copy.foes == ["Troll 1", "Ghoul 1"]
    copy.ask("campaign.undo")
    assert (copy.foes, Tab(database, "main").foes) == (["Troll 1"], ["Troll 1", "Ogre 1", "Ogre 2"])
    assert history.undo(Tab(database, "main").store) == "Ogre 2 joins the fight"


def test_two_new_entries_or_campaigns_with_one_id_are_both_kept():
    here = Tab(database := {})
    there = Tab(database)
    here.ask("editing.create", kind="rule", title="Inn", full=True)
    here.ask("settings.start_campaign", name="The Mill", full=True)
    there.ask("editing.create", kind="spell", title="Inn")
    there.ask("settings.start_campaign", name="The Barrow")
    here.ask()
    store = Tab(database).store
    assert [(each.kind, each.title) for each in own_entries(store)] == [("spell", "Inn"), ("rule", "Inn (copy)")]
    assert list(campaigns.campaigns(store).values()) == ["My campaign", "The Barrow", "The Mill"]


def test_changes_that_can_stand_together_are_joined_with_no_copy():
    here = Tab(database := {})
    there = Tab(database)
    here.ask("dice.roll", dice="1", full=True)
    here.ask("screen.toggle", entry="odnd/web", full=True)
    here.store.put(FAVOURITES, (Favourite("1d4"),))
    here.ask(full=True)
    there.store.put(FAVOURITES, (Favourite("1d8"),))
    there.ask("dice.roll", dice="2")
    there.ask("fight.add", entry="odnd/ogre")
    assert "warn" not in here.ask()
    later = Tab(database)
    assert (list(campaigns.campaigns(later.store)), later.foes, "odnd/web" in database["screen@main"]) == (
        ["main"],
        ["Ogre 1"],
        True,
    )
    assert sorted(line.result for line in logged(later.store)) == ["1", "2"]
    assert later.store.get(FAVOURITES) == (Favourite("1d8"), Favourite("1d4"))
