"""Reading and writing the pack format."""

import json
import re
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.content.entries import ContentError
from tableside.content.library import library
from tableside.content.reading import bodies, read_entry
from tableside.content.tables import Cell, FollowUp, Gate, Row
from tableside.content.writing import write_entry, write_file


def read_file(data, pack, place):
    return [read_entry(f"{pack}/{slug}", body, f"{place}, [{slug}]") for slug, body in bodies(data, place)]


@pytest.mark.parametrize("pack", [pack for pack in library().packs if pack != "my"])
def test_our_entries_survive_being_written_and_read(pack):
    entries = [library().entry(entry_id) for entry_id in library().ids(pack=pack)]
    assert read_file(tomllib.loads(tomli_w.dumps(write_file(entries))), pack, "copy.toml") == entries
    assert [read_entry(each.id, json.loads(json.dumps(write_entry(each)))) for each in entries] == entries


def test_a_table_with_everything():
    text = """
    section = "Loot"
    [hoard]
    title = "Hoard"
    dice = "d%"
    columns = ["Coins", "Gems"]
    figures = { most = 1500, less = -2, more = 1 }
    rows = [
      { roll = "01-95", cells = ["$most gp, $less, $+more, $5"], then = "my/other" },
      { roll = "96-00", cells = [7, { gate = "2 in 6", text = "A gem", then = { table = "maze/gems", times = 2 } }] },
    ]
    """
    [hoard] = read_file(tomllib.loads(text), "my", "hoard.toml")
    assert (hoard.id, hoard.kind, hoard.section) == ("my/hoard", "table", "Loot")
    assert hoard.rows == (
        Row((Cell("1,500 gp, −2, +1, $5"), Cell("")), 1, 95, (FollowUp("my/other"),)),
        Row((Cell("7"), Cell("A gem", Gate(2, 6), (FollowUp("maze/gems", "2"),))), 96, 100),
    )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"title": ""}, "title is needed"),
        ({"titel": "x"}, "unknown key 'titel'"),
        ({"kind": "potion"}, "the kind 'potion'"),
        ({"rows": []}, "at least one row"),
        ({"dice": "2x", "rows": [["a"]]}, "dice '2x' cannot be rolled"),
        ({"dice": "d6", "rows": [{"text": "a"}]}, "row 1: roll is needed"),
        ({"dice": "d6", "rows": [{"roll": "6-1"}]}, "row 1: the roll '6-1' is no range"),
        ({"rows": [{"roll": "1"}]}, "the table has no dice"),
        ({"rows": [["a"], ["a", "b"]]}, "row 2: it has 2 cells"),
        ({"rows": [{"chance": 101}]}, "percentage"),
        ({"rows": [[{"gate": "7 in 6"}]]}, "is no chance"),
        ({"rows": [{"then": "Gems"}]}, "is no id"),
        ({"dice": "d6", "across": "d6", "rows": [{"roll": 1}]}, "a grid needs"),
        ({"kind": "monster", "ac": "five"}, "ac must be a whole number"),
        ({"marks": [{"kind": "corrected", "note": "x"}]}, "printed is needed"),
        ({"switches": [{"id": "a", "title": "A", "choices": {"on": "On"}}]}, "two choices"),
    ],
)
def test_a_fault_is_named_with_its_place(body, message):
    with pytest.raises(ContentError, match=rf"^caves\.toml, \[x\].*{re.escape(message)}"):
        read_file({"x": {"title": "X", **body}}, "my", "caves.toml")


@pytest.mark.parametrize(
    ("data", "message"),
    [({"format": 3}, "in format 3"), ({"title": "X"}, "outside any entry"), ({"A b": {"title": "X"}}, "small letters")],
)
def test_a_bad_file_is_refused(data, message):
    with pytest.raises(ContentError, match=message):
        read_file(data, "my", "caves.toml")


KEYS = """kind dice across columns rows roll text cells then gate chance table times id facts figures marks switches
level scales routines attacks name count damage says"""
SCALARS = st.sampled_from([None, True, 0, -1, 1.5, 10**20, "", "1", "1d6", "a/b", "table", "spell", "monster", "25%"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3),
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=3))
def test_any_mapping_is_refused_or_round_trips(body):
    try:
        entry = read_entry("my/x", {"title": "X", **body})
    except ContentError as error:
        assert str(error).startswith("my/x")
    else:
        assert read_entry("my/x", write_entry(entry)) == entry


def test_a_facts_label_shows_its_figure():
    body = {"kind": "rule", "title": "Morale", "figures": {"least": 2}, "facts": {"Rating $least": "Never fights"}}
    assert read_entry("my/morale", body).facts == {"Rating 2": "Never fights"}
