"""formats/ has a TOML file and a share link of each version, which must go on opening. Never edit one."""

from pathlib import Path

import pytest

from tableside.content.reading import read_entry
from tableside.exchange import read_files
from tableside.exchange.exporting import FORMATS, export
from tableside.exchange.share_links import pack_link, unpack_link

SAVED = Path(__file__).parent / "formats"


def linked(version):
    return unpack_link((SAVED / f"link-{version}.txt").read_text().strip())


@pytest.mark.parametrize(("version", "kinds"), [(1, ["monster", "rule"]), (2, ["monster", "item", "spell"])])
def test_each_version_opens_and_is_written_again(version, kinds):
    entries, file = linked(version), SAVED / f"file-{version}.toml"
    assert [entry.kind for entry in entries] == kinds
    assert list(read_files([file]).entries) == entries == unpack_link(pack_link(entries))
    assert export(entries, "toml").text == file.read_text("utf-8")


@pytest.mark.parametrize(
    ("keys", "version"),
    [
        ({"kind": "spell", "duration": "6 turns"}, 1),
        ({"kind": "monster", "routines": [{"name": "Red"}]}, 1),
        ({"kind": "item"}, 2),
        ({"kind": "spell", "lasts": "6 turns"}, 2),
        ({"kind": "spell", "effects": [{}]}, 2),
        ({"kind": "monster", "immune": "fire"}, 2),
        ({"kind": "monster", "routines": [{"immune": "fire"}]}, 2),
    ],
)
def test_only_what_is_new_is_written_as_version_2(keys, version):
    entries = [read_entry("my/a", {"title": "A"}), read_entry("my/b", {"title": "B", **keys})]
    assert pack_link(entries).startswith(f"{version}.")
    assert export(entries, "toml").text.startswith(f"format = {version}\n")


@pytest.mark.parametrize("name", [name for name, each in FORMATS.items() if not each.tables_only and name != "toml"])
def test_other_formats_say_that_effects_are_left_out(name):
    for entry in linked(2):
        written = export([entry], name)
        assert entry.title in written.text
        assert "effects and defences" in written.left_out[0]
