import re

import pytest


def test_a_seed_replays_one_key_as_text_and_as_data(tableside):
    words = ("stock", "--level", "3", "--rooms", "60", "--seed")
    text, rooms = tableside.text(*words, "5"), tableside.json(*words, "5")["rooms"]
    assert text == tableside.text(*words, "5") != tableside.text(*words, "6")
    assert re.findall(r"(?m)^(\d+)\. (\w+)$", text) == [(str(n), e["kind"].title()) for n, e in enumerate(rooms, 1)]
    assert (len(rooms), text.count("Treasure: ")) == (60, sum(bool(each["treasure"]) for each in rooms))
    assert all(f"hp {', '.join(map(str, group['hp']))}" in text for each in rooms for group in each["monsters"])


@pytest.mark.parametrize("level", ["1", "2", "3", "4", "6", "99"])
def test_every_level_has_monsters_with_hit_points_and_prints_no_markup(tableside, level):
    words = ("stock", "--level", level, "--rooms", "150", "--seed", "1")
    for room in tableside.json(*words)["rooms"]:
        assert bool(room["monsters"]) == (room["kind"] == "monster")
        assert all(len(each["hp"]) == each["count"] for each in room["monsters"])
    assert not re.search(r"\[\[|\]\]|\{|\*\*|None", tableside.text(*words))


@pytest.mark.parametrize(
    ("level", "rooms", "named"),
    [("1", "0", "rooms"), ("1", "20001", "20,000"), ("0", "5", "level"), ("100", "5", "level")],
)
def test_figures_out_of_range_are_refused(tableside, level, rooms, named):
    assert named in tableside.refusal("stock", "--level", level, "--rooms", rooms)
