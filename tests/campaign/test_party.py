from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.campaign.party import PARTY, change_character
from tableside.campaign.records import UnreadableError
from tableside.campaign.store import CURRENT, Store
from tableside.rules.odnd.classes import Abilities, Ability, CharacterClass
from tableside.rules.party import character as model
from tableside.rules.party.figures import FIGURES, armour_class, quick_character

VERSION_1 = (Path(__file__).parent / "formats" / "party-1.json").read_text(encoding="utf-8")

names = st.text(min_size=1, max_size=8).filter(str.strip)
small, pluses = st.integers(1, 18), st.integers(-5, 5)


def several(items):
    return st.lists(items, max_size=3).map(tuple)


def every_field(kind, **fields):
    """Fields with defaults are filled too, so that a new one cannot escape the test."""
    return st.builds(kind, **{**dict.fromkeys(kind.__dataclass_fields__, ...), **fields})


levels = every_field(model.ClassLevel, level=small, xp=small, hit_rolls=several(small))
characters = every_field(
    model.Character,
    name=names,
    hit_points=pluses,
    max_hit_points=small,
    classes=st.lists(levels, max_size=3, unique_by=lambda each: each.character_class.base).map(tuple),
    abilities=st.none() | st.builds(Abilities, *[st.integers(3, 18)] * 6, st.none() | small),
    gear=every_field(
        model.Gear,
        armour_plus=pluses,
        shield_plus=pluses,
        weapons=several(st.builds(model.Weapon, names, pluses)),
        items=several(every_field(model.Item, name=names, count=small, charges=st.none() | small)),
        banked=small,
        gold=small,
    ),
    overrides=st.dictionaries(st.sampled_from(list(FIGURES)), st.integers(1, 6), max_size=3),
    morale=st.none() | st.integers(2, 12),
    xp=small,
    xp_bonus=pluses,
    conditions=several(every_field(model.Condition, name=names, days=st.none() | small)),
    spellbook=every_field(model.Spellbook, memorised=several(every_field(model.Memorised))),
)


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(st.lists(characters, max_size=3))
def test_saving_and_loading_changes_nothing(members):
    party = model.Party()
    for each in members:
        party = party.adding(each)
    text = PARTY.dumps(party)
    assert PARTY.loads(text) == party
    assert PARTY.dumps(PARTY.loads(text)) == text


def test_version_1_loads():
    elf, porter = PARTY.loads(VERSION_1)
    assert (elf.name, elf.level_in(CharacterClass.MAGIC_USER), elf.abilities.written(Ability.STRENGTH)) == (
        "Ilse",
        2,
        "18/76",
    )
    assert elf.spellbook.memorised == (model.Memorised("odnd/sleep", cast=True),)
    assert (porter.employer, porter.morale, porter.conditions[0].days, armour_class(porter).value) == (elf.id, 7, 2, 8)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"level":2', '"level":0'),
        ('"c2"', '"c1"'),
        ('"elf"', '"orc"'),
        ('"armour-class":8', '"turning-level":-4'),
        ('"armour-class"', '"luck"'),
    ],
)
def test_an_impossible_party_is_unreadable(good, bad):
    with pytest.raises(UnreadableError):
        PARTY.loads(VERSION_1.replace(good, bad))


def test_writing_back_keeps_other_changes_and_each_campaign_has_its_own_party():
    store = Store()
    store.put(PARTY, model.Party().adding(quick_character("Ann", 5, 9)))
    change_character(store, "c1", lambda each: replace(each, notes="Owes the inn"))
    change_character(store, "c1", lambda each: each.with_hit_points(3))
    change_character(store, "gone", lambda each: each.with_hit_points(1))
    assert [(each.hit_points, each.notes) for each in store.get(PARTY)] == [(3, "Owes the inn")]
    store.put(CURRENT, "another")
    assert len(store.get(PARTY)) == 0
