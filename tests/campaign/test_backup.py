import json
import re
from pathlib import Path
from random import Random

import pytest

from tableside.campaign import backup
from tableside.campaign.backup import BEFORE_RESTORE, Backup, OtherSide, make_backup, read_backup
from tableside.campaign.own_entries import OWN_ENTRY, own_entries, save_entry
from tableside.campaign.preferences import PREFERENCES, Preferences
from tableside.campaign.records import TooNewError, UnreadableError
from tableside.campaign.screen import SCREEN
from tableside.campaign.store import CURRENT, Store
from tableside.content.entries import Rule
from tableside.ui.app import App
from tableside.ui.session import Session
from tests.ui import worker

FORMATS = Path(__file__).parent / "formats"
MADE = "2026-03-14 20:05"


def note(slug, text=""):
    return Rule(id=f"my/{slug}", title=slug.title(), text=text)


def device(*entries, theme=None):
    store = Store()
    for entry in entries:
        save_entry(store, entry)
    if theme:
        store.put(PREFERENCES, Preferences(theme))
    return store


def file_of(store):
    return make_backup(store, MADE).dumps().encode()


def test_a_backup_brings_every_key_to_another_device():
    first = device(note("inn", "Ale: 2 cp ☺ \ud800"), theme="dark")
    first.put(CURRENT, "second")
    first.put(SCREEN, ())
    first.replace({"set-aside/0/party@main": "{broken"})
    second = Store()
    backup.restore(second, read_backup(file_of(first), "b.json"))
    saved = second.take_unsaved()
    assert saved.pop(BEFORE_RESTORE.name)
    assert saved == first.texts


def test_every_record_is_declared_where_a_restore_finds_it():
    """A record outside `campaign` would make our own backups look newer than ourselves."""
    sources = [path.read_text("utf-8") for path in Path(backup.__file__).parents[1].rglob("*.py")]
    declared = [name for text in sources for name in re.findall(r'= \w*Record(?:\[.*\])?\(\s*"([\w-]+)"', text)]
    assert sorted(declared) == sorted(backup.records())


def test_version_1_still_reads():
    store = Store()
    backup.restore(store, read_backup((FORMATS / "backup-1.json").read_bytes(), "b.json"))
    assert (own_entries(store), store.get(PREFERENCES).theme) == ([note("inn", "Ale: 2 cp")], "dark")
    assert BEFORE_RESTORE.loads((FORMATS / "before-restore-1.json").read_text()) == OtherSide({"a": "b"}, undone=True)


def test_letters_are_not_escaped_in_storage_or_in_the_file():
    store = device(note("inn", "Трактир 宿屋"))
    assert "Трактир 宿屋" in store.texts["entry/inn"]
    assert "Трактир 宿屋".encode() in file_of(store)


def test_entries_that_a_restore_leaves_alone_are_not_held_twice():
    store = device(note("mill", "A long text"), theme="light")
    backup.restore(store, read_backup(file_of(device(theme="dark")), "b.json"))
    for theme in "light", "dark":
        assert "A long text" not in store.texts[BEFORE_RESTORE.name]
        backup.swap_back(store)
        assert (own_entries(store), store.get(PREFERENCES).theme) == ([note("mill", "A long text")], theme)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_change_of_encoding_or_line_ends_is_no_damage(encoding):
    store = device(note("inn", "Café"))
    assert read_backup(file_of(store).decode().replace("\n", "\r\n").encode(encoding), "b.json").texts == store.texts


def test_a_restore_replaces_what_differs_and_keeps_all_that_only_this_device_has():
    here = device(note("inn", "New"), note("mill"), theme="light")
    here.put(SCREEN, ())
    found = read_backup(file_of(device(note("inn", "Old"))), "b.json")
    assert sorted(backup.replaced_by(here, found)) == ["entry/inn"]
    backup.restore(here, found)
    assert (own_entries(here), here.get(PREFERENCES)) == ([note("inn", "Old"), note("mill")], Preferences("light"))
    assert here.get(SCREEN) == ()


def test_set_aside_data_of_both_devices_is_kept():
    here, there = Store({"set-aside/0/party@main": "here"}), Store({"set-aside/0/party@main": "there"})
    backup.restore(here, read_backup(file_of(there), "b.json"))
    assert sorted(backup.set_aside(here).values()) == ["here", "there"]


def test_a_restore_is_undone_and_redone_on_a_later_visit_with_nothing_lost():
    store = device(note("inn", "Mine"), theme="light")
    before = dict(store.texts)
    backup.restore(store, read_backup(file_of(device(note("inn", "Theirs"), note("mill"))), "b.json"))
    save_entry(store, note("later"))
    after = make_backup(store, MADE).texts
    store = Store(store.texts)
    backup.swap_back(store)
    assert make_backup(store, MADE).texts == before
    backup.swap_back(store)
    assert make_backup(store, MADE).texts == after


def test_restoring_the_same_file_again_keeps_the_way_back():
    store, found = device(theme="light"), read_backup(file_of(device(theme="dark")), "b.json")
    assert [backup.restore(store, found) for _ in range(2)] == [{"preferences"}, set()]
    backup.swap_back(store)
    assert store.get(PREFERENCES).theme == "light"


GOOD = file_of(device(note("inn", "Ale: 2 cp")))


def with_keys(**changed):
    return json.dumps(json.loads(GOOD) | changed).encode()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "it is empty"),
        (GOOD[:-40], "cut short or garbled at line"),
        (GOOD.replace(b"Ale", b"\xff\xfe\xfd"), "cut short or garbled"),
        (GOOD.replace(b"2 cp", b"3 cp"), "checksum"),
        (with_keys(texts={}), "checksum"),
        (with_keys(texts=[]), "wrong kind"),
        (with_keys(texts={"a": None}), "wrong kind"),
        (with_keys(version="1"), "no version"),
        (with_keys(version=True), "no version"),
        (GOOD.replace(b'"version": 1', b'"version": ' + b"9" * 5000), "garbled"),
        (b"d6,Result\n1,Rats", "not a Tableside backup"),
        (b"[1]", "not a Tableside backup"),
        (b"[" * 500_000, "not a Tableside backup"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_the_reason(data, reason):
    with pytest.raises(UnreadableError, match=rf"^b\.json .*{reason}.*Nothing was changed"):
        read_backup(data, "b.json")


@pytest.mark.parametrize(
    "data",
    [
        with_keys(version=2, texts=None),
        Backup(MADE, {"entry/a": '{"version":3,"data":0}'}).dumps().encode(),
        Backup(MADE, {"starships": '{"version":1,"data":0}'}).dumps().encode(),
    ],
    ids=["the file", "a record", "an unknown record"],
)
def test_a_newer_file_is_refused(data):
    with pytest.raises(TooNewError, match="from a newer Tableside"):
        read_backup(data, "b.json")


def test_what_was_already_unreadable_is_set_aside_and_the_rest_restored():
    texts = {"preferences": "{", "entry/a": OWN_ENTRY.dumps(note("b")), "entry/c": OWN_ENTRY.dumps(note("c"))}
    found = read_backup(file_of(Store(texts)), "b.json")
    assert sorted(found.texts) == ["entry/c", "set-aside/0/entry/a", "set-aside/0/preferences"]


def test_no_change_of_bytes_restores_anything_but_what_was_saved():
    random, expected = Random(1), read_backup(GOOD, "b.json")
    refused = 0
    for _ in range(2000):
        at = random.randrange(len(GOOD))
        try:
            changed = GOOD[:at] + random.randbytes(random.randrange(2)) + GOOD[at + random.randrange(3) :]
            assert read_backup(changed, "b.json") == expected
        except UnreadableError:
            refused += 1
    assert refused > 1000


class TestPanel:
    def ask(self, app, act, data=b"", **args):
        return worker.ask(app, f"backup.{act}", {"filename": "b.json", **args}, upload=data)

    def app(self, store):
        return App(session=Session(Store(store.texts)))

    def test_the_preview_names_both_things_and_takes_a_choice(self):
        app = self.app(device(Rule(id="my/inn", title="The Boar")))
        html = self.ask(app, "choose", GOOD)["effects"][0]["html"]
        assert "<b>The Boar</b> on this device, and <b>Inn</b> in the backup" in html
        assert '"keep-both" selected' in html
        self.ask(app, "decide", thing="entry/inn", value="replace")
        self.ask(app, "restore")
        assert [each.title for each in own_entries(app.session.store)] == ["Inn"]

    def test_the_toasts_undo_takes_back_the_restore_and_nothing_made_since(self):
        app = self.app(Store())
        self.ask(app, "choose", GOOD)
        worker.ask(app, "editing.create", {"kind": "rule", "title": "Later"})
        worker.ask(app, "saved.undo", {"change": "1"})
        assert list(app.session.store.texts) == ["entry/later"]

    def test_a_device_with_nothing_to_lose_restores_at_once(self):
        assert "entry/inn" in self.ask(self.app(Store()), "choose", GOOD)["writes"]

    def test_otherwise_it_asks_first(self):
        app = self.app(device(note("inn", "Mine")))
        reply = self.ask(app, "choose", GOOD)
        assert (reply["writes"], "It holds 1 entry of your own." in reply["effects"][0]["html"]) == ({}, True)
        assert "entry/inn" in self.ask(app, "restore")["writes"]

    def test_a_refused_file_changes_nothing_and_leaves_no_earlier_one_waiting(self):
        app = self.app(device(note("inn", "Mine")))
        self.ask(app, "choose", GOOD)
        reply = self.ask(app, "choose", GOOD[:-40])
        assert (reply["effects"][-1]["kind"], reply["writes"], self.ask(app, "restore")["writes"]) == ("refuse", {}, {})

    def test_set_aside_data_downloads(self):
        [effect] = self.ask(self.app(Store({"set-aside/0/party@main": "{x"})), "download_set_aside")["effects"]
        assert json.loads(effect["text"]) == {"set-aside/0/party@main": "{x"}
