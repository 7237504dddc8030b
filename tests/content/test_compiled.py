"""Compiled data is cut into parts, so that a change to one entry leaves most of its files as they were."""

import random

import pytest

from tableside.content import _compiled, search
from tableside.content.library import library

ITEMS = {f"pack/entry-{number}": b"text %d" % number for number in range(2000)}


def files_of(items):
    return _compiled.in_parts("things.pickle", "head", items.items())


@pytest.fixture
def ship(monkeypatch):
    """Has `read_parts` read these files."""
    return lambda files: monkeypatch.setattr(_compiled, "read", files.get)


@pytest.mark.parametrize("items", [{}, ITEMS])
def test_the_parts_read_back_in_order(ship, items):
    ship(files_of(items))
    assert _compiled.read_parts("things.pickle") == ("head", list(items.values()))


@pytest.mark.parametrize("seed", range(10))
def test_changing_an_item_changes_one_part_and_adding_one_changes_at_most_two(seed):
    before, pairs = files_of(ITEMS), list(ITEMS.items())
    at = random.Random(seed).randrange(len(pairs))
    changed = files_of(ITEMS | {pairs[at][0]: b"other"})
    assert len(before) > 10
    assert len(changed.items() - before.items()) == 1
    added = files_of(dict([*pairs[:at], (f"pack/new-{seed}", b"new"), *pairs[at:]]))
    assert len({path for path, _ in added.items() - before.items()} - {"things.pickle"}) in (1, 2)


def test_the_search_index_is_the_same_after_being_shipped_in_parts(ship):
    built = search.build_index(library(), library().packs)
    ship(search._in_parts(built))
    assert search.index.__wrapped__() == built
