"""Records, and the store that holds them."""

import json

import pytest

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record, TooNewError, UnreadableError, read_json
from tableside.campaign.store import CURRENT, Store

GOLD = Record[int]("gold", "your gold", 1, int, lambda data: from_data(int, data))
PURSE = Record[int]("purse", "the purse", 1, int, lambda data: from_data(int, data), per_campaign=True)
DAMAGED = ["", "{", "[]", "null", '{"version":1}', '{"version":"1","data":1}', '{"version":0,"data":1}']


def test_the_stored_text_has_its_version():
    assert GOLD.dumps(5) == '{"version":1,"data":5}'


def test_old_data_passes_through_each_migration_in_turn():
    record = Record[int]("gold", "gold", 3, int, int, migrations={1: lambda n: n + 1, 2: lambda n: n * 10})
    assert [record.loads(f'{{"version":{version},"data":5}}') for version in (1, 2, 3)] == [60, 50, 5]


@pytest.mark.parametrize(
    "text",
    [*DAMAGED, '{"version":1,"data":"5"}', '{"version":1.5,"data":5}', '{"version":true,"data":5}', "[" * 200_000],
    ids=lambda text: text[:30],
)
def test_damaged_text_is_unreadable_and_not_too_new(text):
    with pytest.raises(UnreadableError, match="The saved copy of your gold cannot be read"):
        GOLD.loads(text)


def test_nesting_is_limited_before_parsing_and_brackets_in_strings_do_not_count():
    assert json.dumps(read_json("[" * 100 + "]" * 100)) == "[" * 100 + "]" * 100
    assert read_json(json.dumps(['\\"' + "[" * 500, *[[]] * 500]))[0].endswith("[[")
    with pytest.raises(ValueError, match="nested more than 100"):
        read_json('["]]", ' * 101 + "0" + "]" * 101)


def test_a_change_is_saved_once_and_survives_a_restart():
    store = Store()
    assert store.get(GOLD) == 0
    store.put(GOLD, 5)
    saved = store.take_unsaved()
    store.put(GOLD, 5)
    assert (list(saved), store.take_unsaved(), Store(saved).get(GOLD)) == (["gold"], {}, 5)


def test_items_are_listed_and_deleted():
    store = Store({"golden/c": ""})
    for item in "ba":
        store.put(GOLD, 1, item)
    assert store.items(GOLD) == ["a", "b"]
    store.delete(GOLD, "a")
    assert (store.items(GOLD), store.get(GOLD, "a"), store.take_unsaved()["gold/a"]) == (["b"], 0, None)


def test_each_campaign_has_its_own_and_watchers_follow_the_choice():
    store, seen = Store(), []
    store.watch(PURSE, lambda: seen.append(store.get(PURSE)))
    store.put(PURSE, 5)
    store.put(GOLD, 1)
    store.put(CURRENT, "second")
    store.put(CURRENT, "main")
    assert (seen, sorted(store.texts)) == ([5, 0, 5], ["current-campaign", "gold", "purse@main"])


def test_another_tabs_change_is_seen_and_not_saved_again():
    store, seen = Store({"gold": GOLD.dumps(1)}), []
    store.watch(GOLD, lambda: seen.append(store.get(GOLD)))
    assert store.get(GOLD) == 1
    store.receive({"gold": GOLD.dumps(2)})
    assert (seen, store.take_unsaved()) == ([2], {})


def test_unreadable_data_is_set_aside_each_time_and_never_replaced():
    store = Store({"gold": "first"})
    store.put(GOLD, 5)
    store.receive({"gold": "second"})
    assert store.get(GOLD) == 0
    assert store.take_unsaved() == {"gold": None, "set-aside/0/gold": "first", "set-aside/1/gold": "second"}
    assert ["set aside" in warning for warning in store.warnings] == [True, True]


def test_newer_data_is_left_where_it_is():
    texts = {"gold": '{"version":2,"data":{}}'}
    store = Store(texts)
    assert store.get(GOLD) == 0
    for change in (lambda: store.put(GOLD, 1), lambda: store.delete(GOLD)):
        with pytest.raises(TooNewError, match="A newer Tableside saved your gold"):
            change()
    assert (store.texts, store.take_unsaved()) == (texts, {})


@pytest.mark.parametrize(("keep", "kept"), [(1, [40]), (2, [30, 40]), (4, [10, 20, 30, 40]), (6, [10, 20, 30, 40])])
def test_appending_keeps_only_the_latest_items(keep, kept):
    store = Store()
    for gold in (10, 20, 30, 40):
        store.append(GOLD, gold, keep=keep)
    assert [store.get(GOLD, item) for item in store.items(GOLD)] == kept
