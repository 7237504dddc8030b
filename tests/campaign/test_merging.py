"""What a restore makes of things that both the device and the backup have."""

import json
from random import Random

import pytest

from tableside.campaign import backup, history, journal
from tableside.campaign._collection import collection
from tableside.campaign._merging import _Merge
from tableside.campaign.campaigns import campaigns, delete_campaign, rename_campaign, start_campaign, switch_to
from tableside.campaign.crawl import COMPANY
from tableside.campaign.own_changes import create, keep_deleted
from tableside.campaign.own_entries import OWN_ENTRY, own_entries, save_entry
from tableside.campaign.own_imports import OnClash
from tableside.campaign.party import PARTY, save_party
from tableside.campaign.rolls import FAVOURITES, Favourite, LogLine, add_to_log, logged
from tableside.campaign.screen import SCREEN, Pin
from tableside.campaign.settings import OWN_FIGURES
from tableside.campaign.store import CURRENT, Store
from tableside.campaign.wounds import WOUNDS, Wound
from tableside.content._effects import Effect
from tableside.content.entries import Rule
from tableside.rules.maze.company import Company, ready_party
from tableside.rules.party.typed_line import described


def enlist(store, name):
    save_party(store, f"Add {name}", store.get(PARTY).adding(described(name, 9, 5)))


def device(**parties):
    """Campaigns by name, each with one character. The first has the id "main", and the others count from 2."""
    store = Store()
    for at, (campaign, character) in enumerate(parties.items()):
        rename_campaign(store, "main", campaign) if at == 0 else start_campaign(store, campaign)
        enlist(store, character)
    return store


def parties(store):
    found, copy = {}, Store(store.texts)
    for campaign, name in campaigns(store).items():
        switch_to(copy, campaign)
        found[name] = " ".join(each.name for each in copy.get(PARTY))
    return found


def restore(here, there, choices=None):
    data = backup.make_backup(there, "2026-03-14 20:05").dumps().encode()
    return backup.restore(here, backup.read_backup(data, "b.json"), choices)


def test_a_campaign_that_the_backup_lacks_is_kept():
    here = device(Barrow="Ash", Mill="Brom")
    restore(here, device(Barrow="Cai"))
    assert parties(here) == {"Barrow": "Cai", "Mill": "Brom"}


@pytest.mark.parametrize(
    ("name", "choice", "expected"),
    [
        ("Barrow", None, {"Barrow": "Cai"}),
        ("Mill", None, {"Barrow": "Ash", "Mill": "Cai"}),
        ("Barrow", OnClash.KEEP_BOTH, {"Barrow": "Ash", "Barrow (copy)": "Cai"}),
        ("Mill", OnClash.REPLACE, {"Mill": "Cai"}),
        ("Mill", OnClash.KEEP_MINE, {"Barrow": "Ash"}),
    ],
)
def test_two_campaigns_under_one_id(name, choice, expected):
    here = device(Barrow="Ash")
    restore(here, device(**{name: "Cai"}), choice and {"@main": choice})
    assert parties(here) == expected


def test_a_campaign_kept_under_a_new_id_has_its_own_history_and_is_not_brought_twice():
    here, there = device(Barrow="Ash"), device(Mill="Cai")
    restore(here, there)
    assert restore(here, there) == set()
    switch_to(here, "2")
    assert (history.undo(here), parties(here)) == ("Add Cai", {"Barrow": "Ash", "Mill": ""})


def test_campaigns_whose_ids_are_crossed_are_paired_by_name():
    here = device(Barrow="Ash", Mill="Brom")
    restore(here, device(Mill="Cai", Fen="Dun"))
    assert parties(here) == {"Barrow": "Ash", "Mill": "Cai", "Fen": "Dun"}


def test_a_new_device_gets_just_the_backups_campaigns():
    there, here = device(Barrow="Ash", Mill="Brom"), Store()
    delete_campaign(there, "main")
    restore(here, there)
    assert (parties(here), here.get(CURRENT)) == ({"Mill": "Brom"}, "2")


def test_a_backup_with_no_play_in_it_leaves_the_campaign_as_it_is():
    here, there = device(Barrow="Ash"), Store()
    add_to_log(there, LogLine("4"))
    restore(here, there)
    assert (parties(here), history.next_undo(here)) == ({"Barrow": "Ash"}, "Add Ash")


def test_what_a_replacing_campaign_lacks_stays_and_lists_are_joined():
    here, there = device(Barrow="Ash"), device(Barrow="Cai")
    journal.add_note(here, "The well", 0)
    for store, word in (here, "1"), (there, "2"):
        add_to_log(store, LogLine(word))
        store.put(FAVOURITES, (Favourite(word),))
        store.put(OWN_FIGURES, {word: word})
    for key in [key for key in there.texts if key.startswith("journal")]:
        del there.texts[key]
    restore(here, there)
    assert next(journal.notes(here)).text == "The well"
    assert sorted(line.result for line in logged(here)) == ["1", "2"]
    assert (here.get(FAVOURITES), here.get(OWN_FIGURES)) == ((Favourite("1"), Favourite("2")), {"1": "1", "2": "2"})


def test_the_crawl_is_replaced_only_by_choice():
    here, there = Store(), Store()
    here.put(COMPANY, ready_party())
    there.put(COMPANY, Company(expeditions=1))
    restore(here, there, {"crawl": OnClash.KEEP_MINE})
    assert here.get(COMPANY) == ready_party()
    restore(here, there)
    assert here.get(COMPANY) == Company(expeditions=1)


def test_an_entry_with_another_title_is_kept_too_and_the_backups_links_follow_it():
    here, there = Store(), Store()
    save_entry(here, Rule(id="my/inn", title="The Boar"))
    save_entry(here, Rule(id="my/road", title="Road", text="To [[my/inn|The Boar]]"))
    save_entry(there, Rule(id="my/inn", title="The Swan", see=("my/inn-keeper",)))
    save_entry(there, Rule(id="my/inn-keeper", title="Keeper", text="Of [[my/inn|The Swan]], not my/inn"))
    there.put(WOUNDS, (Wound("Sign", 1),), "inn")
    there.put(SCREEN, (Pin("my/inn"),))
    restore(here, there)
    assert own_entries(here) == [
        Rule(id="my/inn", title="The Boar"),
        Rule(id="my/inn-2", title="The Swan", see=("my/inn-keeper",)),
        Rule(id="my/inn-keeper", title="Keeper", text="Of [[my/inn-2|The Swan]], not my/inn"),
        Rule(id="my/road", title="Road", text="To [[my/inn|The Boar]]"),
    ]
    assert (here.items(WOUNDS), here.get(SCREEN)) == (["inn-2"], (Pin("my/inn-2"),))
    assert restore(here, there) == set()


def test_an_entry_that_differs_only_in_its_escapes_is_the_same():
    here = Store()
    save_entry(here, Rule(id="my/inn", title="Трактир"))
    escaped = json.dumps(json.loads(here.texts["entry/inn"]), separators=(",", ":"))
    assert restore(here, Store({"entry/inn": escaped})) == set()


@pytest.mark.parametrize("seed", range(40))
def test_keeping_both_loses_nothing_of_either_side(seed):
    random = Random(seed)

    def made(side):
        names = random.sample(["Barrow", "Mill", "Fen", "Keep"], random.randint(1, 3))
        store = device(**{name: f"{side}{name}" for name in names})
        for slug in random.sample(["a", "a-2", "b", "c"], 3):
            save_entry(store, Rule(id=f"my/{slug}", title=random.choice("XY"), text=f"{side} {slug}"))
        return store

    here, there = made("Here"), made("There")
    before, mine = dict(here.texts), own_entries(here)
    characters = sorted([*parties(here).values(), *parties(there).values()])
    texts = sorted(each.text for each in (*mine, *own_entries(there)))
    things = [f"@{each}" for each in campaigns(there)] + [f"entry/{slug}" for slug in there.items(OWN_ENTRY)]
    restore(here, there, dict.fromkeys(things, OnClash.KEEP_BOTH))
    assert (sorted(parties(here).values()), sorted(each.text for each in own_entries(here))) == (characters, texts)
    assert all(here.get(OWN_ENTRY, each.slug) == each for each in mine)
    assert not here.warnings
    backup.swap_back(here)
    assert backup.make_backup(here, "").texts == before


def as_version_1(store):
    return Store({key: text.replace('{"version":2,', '{"version":1,') for key, text in store.texts.items()})


def test_entries_of_version_1_are_the_same_as_those_saved_again():
    new = Store()
    save_entry(new, Rule(id="my/inn", title="Café"))
    keep_deleted(new, Rule(id="my/mill", title="Mill"))
    old = as_version_1(new)
    assert not old.texts.items() & new.texts.items()
    for here, there in (new, old), (old, new):
        assert _Merge(here.texts, there.texts, {}, OnClash.KEEP_BOTH).clashes == []
        assert restore(here, there) == set()


def test_entries_of_version_1_are_restored_and_listed_without_being_read(monkeypatch):
    there, here = Store(), Store()
    create(there, "table", "Gems")
    monkeypatch.setattr("tableside.content.reading.read_entry", None)
    restore(here, as_version_1(there))
    assert [(each.title, each.dice) for each in collection(here).outlines()] == [("Gems", "1d4")]


def test_effects_follow_an_entry_that_is_kept_under_a_new_id():
    here, there = Store(), Store()
    save_entry(here, Rule(id="my/imp", title="Mine"))
    save_entry(there, Rule(id="my/imp", title="Theirs"))
    save_entry(there, Rule(id="my/call", title="Call", effects=(Effect(spell="my/imp", summons="2 my/imp, a rat"),)))
    restore(here, there)
    assert here.get(OWN_ENTRY, "call").effects == (Effect(spell="my/imp-2", summons="2 my/imp-2, a rat"),)
