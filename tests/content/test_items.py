"""Magic items: the kind, the figures of the B/X SRD, and what becomes of an item that a user keeps."""

from collections import Counter

import pytest

from tableside.campaign import own_changes
from tableside.content.draw import draw
from tableside.content.entries import ContentError, Item, Provenance, Rule
from tableside.content.library import library
from tableside.content.reading import bodies, read_entry
from tableside.content.writing import write_entry
from tableside.dice import Roller
from tableside.exchange.share_links import pack_link, unpack_link
from tableside.ui.session import Session


def item(slug):
    return library().of(Item, f"basics/{slug}")


def test_every_item_of_the_source_is_there_with_its_words_and_its_source():
    items = library().all(Item, pack="basics")
    assert Counter(each.category for each in items) == {
        "armour": 11,
        "sword": 17,
        "weapon": 19,
        "potion": 26,
        "ring": 17,
        "rod": 1,
        "staff": 7,
        "wand": 13,
        "scroll": 10,
        "map": 12,
        "miscellaneous": 31,
    }
    for each in items:
        assert each.text and (Provenance.SUPPLIED, "the B/X SRD") in [(mark.kind, mark.source) for mark in each.marks]


@pytest.mark.parametrize(
    ("slug", "charges"),
    [
        ("wand-of-cold", "2d10"),
        ("staff-of-power", "3d10"),
        ("rod-of-cancellation", "1"),
        ("scarab-of-protection", "2d6"),
        ("staff-of-healing", ""),
        ("staff-of-snakes", ""),
    ],
)
def test_an_item_has_the_charges_of_its_category_unless_it_has_its_own(slug, charges):
    assert item(slug).charges == item(slug).facts.get("Charges", "") == charges


def test_only_a_potion_that_lasts_has_a_duration():
    assert item("potion-of-flying").facts["Duration"] == "1d6+6 turns"
    assert item("potion-of-healing").facts == {"Heals": "1d6+1 hit points", "Used by": "Anyone"}


def test_a_thiefs_only_magic_weapons_are_daggers_and_swords():
    arms = [each for each in library().all(Item) if each.category in ("sword", "weapon")]
    assert {each.phrase("weapon") for each in arms if "thief" in each.users} == {"Dagger", "Sword"}
    assert item("dagger-plus-1").facts["Used by"] == "Fighters, magic-users and thieves"


def test_the_wand_of_fear_makes_victims_drop_weapons_as_greyhawks_spell_does():
    assert item("wand-of-fear").figure("drops") == library().spell("odnd/fear").figure("drops") == 50


@pytest.mark.parametrize("slug", ["axe-plus-1", "axe-plus-2", "bow-plus-1"])
def test_the_kind_of_a_magic_axe_or_bow_is_a_ruling(slug):
    assert Provenance.RULING in [mark.kind for mark in item(slug).marks]


def test_a_map_rolls_what_it_leads_to():
    [table] = map(library().table, item("treasure-map-viii").shows)
    found = {draw(table, library=library(), dice=Roller(seed)).text for seed in range(40)}
    assert found == {"1,000 gp", "2,000 gp", "3,000 gp", "4,000 gp"}


@pytest.mark.parametrize(("key", "value"), [("category", "hat"), ("users", ["bard"])])
def test_an_unknown_category_or_user_is_refused(key, value):
    with pytest.raises(ContentError, match="is none of"):
        read_entry("basics/hat", {"kind": "item", "title": "Hat", key: value})


def test_a_files_lists_are_added_to_each_entrys_own():
    read = dict(bodies({"see": ["a/all"], "one": {"see": ["a/own"]}, "two": {}}, "a.toml"))
    assert read == {"one": {"see": ["a/own", "a/all"]}, "two": {"see": ["a/all"]}}


def test_a_copied_or_shared_item_is_an_item_with_the_same_facts_and_text():
    wand = item("wand-of-cold")
    for kept in own_changes.copy(Session().store, wand), *unpack_link(pack_link([wand])):
        assert type(kept) is Item and (kept.facts, kept.text, kept.charges) == (wand.facts, wand.text, wand.charges)


def test_the_facts_that_reading_adds_are_not_written():
    body = {"kind": "item", "title": "Hat", "charges": "1d4", "users": ["cleric"]}
    hat = read_entry("my/hat", body)
    assert hat.as_note() == Rule(id="my/hat", title="Hat", facts={"Charges": "1d4", "Used by": "Clerics"})
    assert write_entry(hat) == body
