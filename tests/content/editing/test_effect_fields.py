"""The fields of effects, defences and magic items."""

from dataclasses import fields, is_dataclass, replace
from random import Random

import pytest

from tableside.content._effects import Defences, Effect, Modifiers, Regeneration, Saving
from tableside.content.editing import _effect_form as form
from tableside.content.editing import paths
from tableside.content.editing.advice import loose_ends
from tableside.content.editing.fields import changed, shown, with_item
from tableside.content.editing.links import Links
from tableside.content.entries import Attack, Item, Monster, Routine, Spell
from tableside.content.library import library
from tableside.content.reading import read_entry
from tableside.content.writing import write_entry
from tableside.errors import TablesideError

LINKS = Links(library().extended([Monster(id="my/imp", title="Bog Imp")]))
SPELL = Spell(id="my/s", title="S", effects=(Effect(),))
ITEM = read_entry("my/i", {"kind": "item", "title": "I", "effects": [{}]})
MONSTER = Monster(
    id="my/m",
    title="M",
    routines=(Routine((Attack("bite"), Attack("claw")), "Red"), Routine((Attack("bite"),), "Blue")),
    effects=(Effect(targets="2"),),
)


def edited(entry, typed, prefix=""):
    for path, text in typed.items():
        entry = changed(entry, prefix + path, text, LINKS)
    return entry


def card(entry):
    folded = (field for fold in form.folds(entry, LINKS.library).values() for field in fold)
    return [*form.head(entry, entry.effects[0]), *form.COMMON, *folded]


def keys(record):
    for each in fields(record):
        value = getattr(record, each.name)
        yield from (f"{each.name}.{key}" for key in keys(value)) if is_dataclass(value) else (each.name,)


def test_every_key_has_a_field():
    assert {field.path for field in card(MONSTER)} == {*keys(Effect()), "more_types"}
    assert {field.path for field in card(SPELL)} == {*keys(Effect()), "more_types"} - {"routine"}


@pytest.mark.parametrize("entry", [SPELL, ITEM, MONSTER], ids=lambda entry: entry.kind)
def test_every_choice_is_read_as_itself(entry):
    for field in card(entry):
        for value in field.choices or ():
            path = f"effects.0.{field.path}"
            assert shown(changed(entry, path, value, LINKS), path, LINKS) == value


@pytest.mark.parametrize(
    ("typed", "effect"),
    [
        (
            {"targets": "area", "damage": "3d6", "type": "fire", "save.against": "spells", "save.passed": "half"},
            Effect(targets="area", damage="3d6", type="fire", save=Saving("spells", "half")),
        ),
        ({"condition": "paralysed", "lasts": "2d4 Turns"}, Effect(condition="paralysed", lasts="2d4 turns")),
        ({"targets": "allies", "modifiers.to_hit": "+1"}, Effect(targets="allies", modifiers=Modifiers(to_hit="+1"))),
        ({"type": "acid", "more_types": "gas, Disease"}, Effect(type="acid gas disease")),
        ({"more_types": "acid gas", "type": "poison"}, Effect(type="poison gas")),
        ({"summons": "1d4 [[bog imp]], 2 wolves"}, Effect(summons="1d4 my/imp, 2 wolves")),
    ],
)
def test_an_effect_is_what_was_typed(typed, effect):
    assert edited(SPELL, typed, "effects.0.").effects == (effect,)


def test_what_is_summoned_is_shown_by_title():
    assert shown(replace(SPELL, effects=(Effect(summons="2 my/imp"),)), "effects.0.summons", LINKS) == "2 [[Bog Imp]]"


@pytest.mark.parametrize("owner", ["", "routines.1."])
def test_defences_are_typed_in_plain_words(owner):
    typed = {"harmed_only_by": "Silver or magical weapons", "regeneration.points": "2"}
    expected = Defences(("silver", "magic weapon"), regeneration=Regeneration(2))
    assert paths.get(edited(MONSTER, typed, f"{owner}defences."), f"{owner}defences") == expected


PIECES = [*" ,-+%1206dL{}$", "{L}", "d6", " turns", " in ", " or ", "fire", "gas", "on", "[[Bog Imp]]", "<é>", "all"]


@pytest.mark.parametrize("start", [SPELL, ITEM, MONSTER], ids=lambda entry: entry.kind)
def test_whatever_the_fields_accept_is_written_and_read_back(start):
    random, entry = Random(1), start
    offered = [field._replace(path=f"effects.0.{field.path}") for field in card(start)]
    if start is MONSTER:
        both = (*form.DEFENCES, *form.RARE_DEFENCES)
        offered += [field._replace(path=owner + field.path) for field in both for owner in ("", "routines.0.")]
    else:
        offered.append(form.Field("lasts" if start is SPELL else "charges", "", "6 turns"))
    for field in random.choices(offered, k=1000):
        noise = "".join(random.choices(PIECES, k=random.randint(0, 4)))
        text = random.choice([noise, field.hint, random.choice(list(field.choices or ["on"]))])
        try:
            entry = changed(entry, field.path, text, LINKS)
        except TablesideError:
            continue
        assert read_entry(entry.id, write_entry(entry)) == entry, (field.path, text)
    assert len(write_entry(entry)["effects"][0]) > 25


def test_an_entry_takes_no_more_effects_than_can_be_read():
    with pytest.raises(TablesideError, match="up to 50"):
        with_item(replace(SPELL, effects=(Effect(),) * 50), "effects")


@pytest.mark.parametrize(
    ("path", "name", "before", "after"),
    [
        ("routines.0.attacks.1.name", "talon", Effect(on="claw"), Effect(on="talon")),
        ("routines.0.attacks.0.name", "fang", Effect(on="bite", routine="Red"), Effect(on="fang", routine="Red")),
        ("routines.0.attacks.0.name", "fang", Effect(on="bite", routine="Blue"), Effect(on="bite", routine="Blue")),
        ("routines.0.attacks.0.name", "fang", Effect(on="bite"), Effect(on="bite")),
        ("routines.0.attacks.1.name", "always", Effect(on="claw"), Effect(on="claw")),
        ("routines.0.name", "Crimson", Effect(routine="Red"), Effect(routine="Crimson")),
        ("routines.0.name", "", Effect(routine="Red"), Effect(routine="Red")),
    ],
)
def test_an_effect_follows_a_new_name_unless_that_would_change_its_meaning(path, name, before, after):
    assert changed(replace(MONSTER, effects=(before,)), path, name, LINKS).effects == (after,)


def test_each_fault_is_advised_once():
    entry = replace(SPELL, effects=(Effect(save=Saving("spells", "half")), Effect(summons="2 my/gone")))
    assert list(loose_ends(entry, LINKS.library)) == [
        "Effect 1 allows a save for half, and has no damage.",
        "Effect 2 summons my/gone, which is not there.",
    ]


def test_an_items_facts_follow_its_keys():
    item = edited(ITEM, {"charges": "2d6", "users.thief": "on", "users.cleric": "on", "facts": "Weight: 5"})
    assert item.facts == {"Weight": "5", "Charges": "2d6", "Used by": "Clerics and thieves"}
    assert shown(item, "facts", LINKS) == "Weight: 5"
    assert edited(item, {"charges": "", "users.thief": "off"}).facts == {"Weight": "5", "Used by": "Clerics"}


def test_the_books_wording_of_its_users_lasts_until_they_change():
    scroll = next(each for each in library().all(Item) if "high-level" in each.facts["Used by"])
    assert edited(scroll, {"cursed": "on"}).facts == scroll.facts
    assert edited(scroll, {"users.thief": "off"}).facts["Used by"] == "Clerics and magic-users"


def test_a_weapon_and_its_plus_are_figures():
    sword = edited(ITEM, {"figures.weapon": "Sword", "figures.bonus": "+2"})
    assert sword.figures == {"weapon": "Sword", "bonus": 2}
    assert edited(sword, {"figures.weapon": "", "figures.bonus": ""}) == ITEM
