"""Requests and replies, as the worker makes them."""

import json
import re
import time

import pytest

from tableside.campaign import _room, campaigns
from tableside.campaign.backup import make_backup
from tableside.campaign.preferences import PREFERENCES
from tableside.campaign.rolls import LogLine, logged
from tableside.campaign.screen import DEFAULT_SCREEN, SCREEN, Pin
from tableside.campaign.store import Store
from tableside.dice import scripted
from tableside.errors import TablesideError
from tableside.ui.actions import ACTIONS
from tableside.ui.app import App
from tableside.ui.session import Session
from tableside.ui.state.importing import ImportBox
from tests.ui import worker


def app(*faces):
    return App(session=Session(dice=scripted(*faces)))


def ask(asked, /, act, saved=None, **args):
    return worker.ask(asked, act, args, saved=saved)


def effects(reply, kind):
    return [effect for effect in reply["effects"] if effect["kind"] == kind]


def tap_toast(asked, reply):
    """Tap the button of the toast in this reply."""
    args = dict(re.findall(r'data-(\w+)="([^"]*)"', effects(reply, "toast")[0]["html"]))
    return ask(asked, **args)


def test_a_roll_is_logged_and_written():
    reply = ask(app(3, 4), "dice.roll", dice="2-12")
    assert "2-12 read as <b>2d6</b>" in effects(reply, "log")[0]["html"]
    assert [line.result for line in logged(Store(reply["writes"]))] == ["7"]


@pytest.mark.parametrize(
    ("act", "args", "cause"),
    [
        ("dice.roll", {"dice": "1d6", "times": "101"}, "from 1 to 100"),
        ("table.draw", {"table": "maze/gems", "result": "seven"}, "needs one number"),
        ("table.draw", {"table": "maze/gems", "modifier": "1.5"}, "whole number"),
        ("entry.scale", {"entry": "odnd/magic-missile", "level": "0"}, "from 1 to 100"),
        ("settings.start_campaign", {"name": " "}, "needs a name"),
        ("settings.delete_campaign", {"campaign": "main"}, "only campaign"),
        ("screen.pin", {"dice": "d"}, "expected"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(act, args, cause):
    reply = ask(app(), act, **args)
    assert cause in effects(reply, "refuse")[0]["text"]
    assert not reply["writes"]


@pytest.mark.parametrize(
    ("query", "first", "second"),
    [("backup", "settings/#backup", None), ("import a table", "import/", None), ("fight", "ref/", "fight/")],
)
def test_search_offers_the_sites_own_pages(query, first, second):
    links = re.findall('href="([^"]*)"', effects(ask(app(), "search.find", query=query), "fill")[0]["html"])
    assert links[0].startswith(first)
    assert second is None or links[1] == second


def test_a_modifier_moves_the_rows_chances():
    # With +1 on 2d6 the first row, a 2, cannot come up, and the last takes 11 and 12: 3 in 36.
    filled = effects(ask(app(), "table.chances", table="maze/gems", modifier="1"), "fill")
    assert [filled[0]["html"].split()[0], filled[-1]["html"]] == ["0%", "8.3% <small>1/12</small>"]


def test_a_routine_says_what_each_blow_hits():
    # 2 hit dice need an 8 against AC 9, and one more for each point of armour.
    ghoul = app(7, 1, 8, 2, 13, 4)
    ask(ghoul, "entry.attack", entry="odnd/ghoul", routine="0")
    assert logged(ghoul.session.store)[0].result == (
        "claw misses; claw hits AC 9 (2 damage and paralysis); bite hits AC 4 (4 damage and paralysis)"
    )


def test_another_tabs_change_redraws_the_page_but_its_browsing_does_not():
    here, there = app(), app()
    ask(here, "visit.begin")
    assert not ask(here, "", ask(there, "home.visited", entry="odnd/web")["writes"])["effects"]
    assert effects(ask(here, "", ask(there, "screen.toggle", entry="odnd/web")["writes"]), "refresh")
    assert here.session.store.get(SCREEN)[0] == Pin("odnd/web")


def test_deleting_a_campaign_takes_only_its_data_and_can_be_undone():
    tab = app()
    ask(tab, "screen.toggle", entry="odnd/web")
    ask(tab, "settings.start_campaign", name="The Barrow")
    store = tab.session.store
    assert store.get(SCREEN) == DEFAULT_SCREEN
    ask(tab, "settings.house_rules")
    before = dict(store.texts)
    deleted = ask(tab, "settings.delete_campaign", campaign="2")
    assert campaigns.campaigns(store) == {"main": "My campaign"}
    assert store.get(SCREEN)[0] == Pin("odnd/web")
    assert not tab.session.rules.on("house-ghoul")
    tap_toast(tab, deleted)
    assert store.texts == before
    assert tab.session.rules.on("house-ghoul")


def test_undoing_a_deletion_keeps_a_campaign_that_was_made_since():
    tab = app()
    ask(tab, "settings.start_campaign", name="The Barrow")
    ask(tab, "settings.house_rules")
    deleted = ask(tab, "settings.delete_campaign", campaign="2")
    ask(tab, "settings.start_campaign", name="the barrow")
    assert not tab.session.rules.on("house-ghoul")
    tap_toast(tab, deleted)
    assert campaigns.campaigns(tab.session.store) == {
        "main": "My campaign",
        "3": "the barrow",
        "2": "The Barrow (copy)",
    }
    assert tab.session.rules.on("house-ghoul")
    assert "already been brought back" in effects(tap_toast(tab, deleted), "refuse")[0]["text"]


def test_deleting_a_campaign_twice_deletes_no_other():
    tab = app()
    for name in "The Barrow", "The Mill":
        ask(tab, "settings.start_campaign", name=name)
    for _ in range(2):
        ask(tab, "settings.delete_campaign", campaign="2")
    assert list(campaigns.campaigns(tab.session.store).values()) == ["My campaign", "The Mill"]


@pytest.mark.parametrize(("days", "listed"), [(0, "30 more days"), (29.9, "1 more day"), (30.1, None)])
def test_a_deleted_campaign_is_kept_for_30_days(monkeypatch, days, listed):
    tab, now = app(), time.time()
    ask(tab, "settings.start_campaign", name="The Barrow")
    ask(tab, "settings.delete_campaign", campaign="2")
    monkeypatch.setattr(time, "time", lambda: now + days * 86_400)
    html = effects(ask(tab, "settings.show"), "fill")[0]["html"]
    assert (listed in html) if listed else "The Barrow" not in html + "".join(tab.session.store.texts.values())


def test_a_toasts_undo_never_discards_what_was_done_since():
    tab = app()
    removed = ask(tab, "screen.remove", entry="basics/reaction")
    ask(tab, "screen.toggle", entry="odnd/web")
    reply = tap_toast(tab, removed)
    assert ("would discard" in effects(reply, "refuse")[0]["text"], reply["writes"]) == (True, {})
    ask(tab, "screen.toggle", entry="odnd/web", pinned="on")
    tap_toast(tab, removed)
    assert tab.session.store.get(SCREEN) == DEFAULT_SCREEN


def test_two_taps_on_pin_as_it_was_drawn_leave_it_pinned():
    tab = app()
    for _ in range(2):
        ask(tab, "screen.toggle", entry="odnd/web", pinned="off")
    assert Pin("odnd/web") in tab.session.store.get(SCREEN)


@pytest.mark.parametrize("error", [TablesideError, ZeroDivisionError])
def test_an_action_that_stops_halfway_writes_nothing_and_reports_no_result(monkeypatch, error):
    def halfway(session, _args):
        session.store.put(SCREEN, ())
        session.store.delete(PREFERENCES)
        session.offer_undo("Done.")
        session.log(LogLine("4"))
        raise error

    monkeypatch.setitem(ACTIONS, "test.halfway", halfway)
    tab = app()
    before = ask(tab, "settings.theme", theme="dark")["writes"]
    reply = ask(tab, "test.halfway")
    assert (reply["writes"], tab.session.store.texts, len(reply["effects"])) == ({}, before, 1)
    assert tab.session.store.get(SCREEN) == DEFAULT_SCREEN


def test_nothing_is_written_beside_a_newer_versions_fight():
    stored = {"fight@main": '{"version":99,"data":0}', "fight-turn@main/000000001": '{"version":99,"data":1}'}
    tab = App()
    reply = ask(tab, "fight.add", stored, entry="odnd/ghoul")
    assert ("newer Tableside" in effects(reply, "refuse")[0]["text"], reply["writes"]) == (True, {})


@pytest.mark.parametrize(
    ("limit", "most", "cause"), [("_MOST_ENTRIES", 2, "at most 2 entries"), ("_MOST_BYTES", 330, "past")]
)
def test_a_full_collection_takes_no_more_entries_and_play_goes_on(monkeypatch, limit, most, cause):
    monkeypatch.setattr(_room, limit, most)
    tab = app(4)
    replies = [ask(tab, "editing.create", kind="rule", title=title * 10) for title in "ЖЯЮ"]
    assert [bool(each["writes"]) for each in replies] == [True, True, False]
    assert cause in effects(replies[2], "refuse")[0]["text"]
    assert not effects(replies[2], "go")
    assert ask(tab, "dice.roll", dice="1d6")["writes"]


def test_a_full_collection_leaves_an_import_in_its_box_and_still_restores(monkeypatch):
    tab = app()
    for title in "Inn", "Mill":
        ask(tab, "editing.create", kind="rule", title=title)
    monkeypatch.setattr(_room, "_MOST_ENTRIES", 1)
    monkeypatch.setattr(_room, "_MOST_BYTES", 1)
    ask(tab, "importing.paste", value="d2 Vermin\n1 Rats\n2 Bats")
    box = tab.session.kept(ImportBox)
    assert "at most 1 entries" in effects(ask(tab, "importing.save", reading=str(box.reading)), "refuse")[0]["text"]
    assert "Vermin" in box.paste
    file = make_backup(tab.session.store, "2026-03-14").dumps().encode()
    assert "entry/mill" in worker.ask(app(), "backup.choose", {"filename": "b.json"}, upload=file)["writes"]


def test_a_long_job_takes_turns_with_requests():
    tab, done = app(5), []
    tab.session.spawn(done.append(step) for step in range(2))
    assert json.loads(tab.step())["busy"]
    assert effects(ask(tab, "dice.roll", dice="1d6"), "log")
    assert [json.loads(tab.step())["busy"] for _ in range(2)] == [True, False]
    assert done == [0, 1]
