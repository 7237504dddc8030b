"""Loot as referees type it, and the monsters that a table's result names."""

from fractions import Fraction
from random import Random

import pytest

from tableside.content.library import library
from tableside.dice import Roller, scripted
from tableside.errors import TablesideError
from tableside.rules.delve._naming import named_in, written
from tableside.rules.delve._typed_loot import read_loot


def read(line, *faces):
    """Coins as (kind, number), valuables as (name, number, worth), and items as (name, number, is known, charges)."""
    loot = read_loot(line, scripted(*faces))
    valuables = ((each.name, each.count, each.worth) for each in loot.valuables)
    return [*loot.coins, *valuables, *((e.name, e.count, bool(e.entry), e.charges) for e in loot.items)]


HEALING = ("Potion of Healing", 1, True, None)
LOOT = {
    "300 gp, 2 gems 50, potion of healing": [("gp", 300), ("Gem", 2, 50), HEALING],
    "300gp and a Healing Potion": [("gp", 300), HEALING],
    "300 gp and potion of healing": [("gp", 300), HEALING],
    "1,200 SP; 5 g.p.": [("sp", 1200), ("gp", 5)],
    "100 gold 200 silver": [("sp", 200), ("gp", 100)],
    "- 100gp/200sp\n- two hundred pieces of gold": [("sp", 200), ("gp", 300)],
    "Treasure: 3 sacks of 200 cp each. 500 gp in a locked chest.": [("cp", 600), ("gp", 500)],
    "2 gems, 50 gp each": [("Gem", 2, 50)],
    "4 gems (total value 200 gp)": [("Gem", 4, 50)],
    "500 gp in gems": [("Gem", 1, 500)],
    "a silver necklace, worth 400 gp": [("Silver necklace", 1, 400)],
    "3 silver rings 25 sp": [("Silver rings", 3, Fraction(5, 2))],
    "10 lb silver ingot worth 50 gp": [("10 lb silver ingot", 1, 50)],
    "2 potions of healing": [("Potion of Healing", 2, True, None)],
    "+1 sword and shield +1": [("Sword +1", 1, True, None), ("Shield +1", 1, True, None)],
    "Sword +1, +3 vs Undead": [("Sword +1, +3 vs Undead", 1, True, None)],
    "wand of cold, 7 charges": [("Wand of Cold", 1, True, 7)],
    "scroll (sleep, light), 50 ft of rope": [
        ("Scroll (sleep, light)", 1, False, None),
        ("50 ft of rope", 1, False, None),
    ],
}


@pytest.mark.parametrize("line", LOOT)
def test_loot_is_read_as_it_is_meant(line):
    assert read(line) == LOOT[line]


def test_what_is_left_to_the_dice_is_rolled():
    assert read("1d4+1 x 100 gp", 3) == [("gp", 400)]
    assert read("2-12 sp", 1, 6) == [("sp", 7)]
    # A gem is worth 10 gp on 1 to 4, and 1,000 on 20. A wand has 2d10 charges.
    assert read("2 gems, wand of fear", 4, 20, 3, 9) == [
        ("Gem", 1, 10),
        ("Gem", 1, 1000),
        ("Wand of Fear", 1, True, 12),
    ]
    assert read("1d4-4 gems, 5 gp", 2) == [("gp", 5)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (" , ", "Type the loot"),
        ("300", "what kind of coin"),
        ("-50 gp", "Take out"),
        ("1.000 gp", "fraction or thousands"),
        ("2.5 gp", "must be whole"),
        ("25% chance of 100 gp", "not clear"),
        ("3 gems (10, 50, 100 gp)", "not clear"),
        ("ruby, 500 gp", "worth of the ruby"),
        ("sword +1 worth 500 gp", "earns no experience"),
        ("statue 500", "add gp"),
        ("201 gems", "from 1 to 200"),
        ("x" * 2001, "at most 2,000"),
    ],
    ids=lambda text: text[:25],
)
def test_loot_that_could_be_misread_is_refused_with_its_cause(line, cause):
    with pytest.raises(TablesideError, match=cause):
        read(line)


RESULTS = {
    "1d10 Stirges": [("Stirge", "1d10")],
    "three orcs and an ogre": [("Orc", "3"), ("Ogre", "1")],
    "Ghoul (2d4)": [("Ghoul", "2d4")],
    "2 to 8 hungry wolves howling": [("Wolf", "2d4")],
    "twenty five goblin scouts": [("Goblin", "25")],
    "A pack of a dozen kobolds": [("Kobold", "12")],
    "Rat, Giant (3d6)": [("Giant Rat", "3d6")],
    "1 Dragon, Red": [("Red Dragon", "1")],
    "Number: 5; Monster: Goblin": [("Goblin", "5")],
    "Goblin; HD: 1; No. Appearing: 2d4": [("Goblin", "2d4")],
    "2 [[odnd/giant|Stone Giants]]": [("Stone Giant", "2")],
    "6 adventurers.\n• Level 4/6 Elf Fighter/Magic-user": [("Level 4/6 Elf Fighter/Magic-user", "1")],
    **{
        text: []
        for text in (
            *("3 giant frogs", "A dragon", "An orc's head", "A shadow on the wall", "Tracks of 1d6 wolves"),
            *("1d6 orcs or 1d4 gnolls", "1 in 6 orcs has a key", "Goblin; Damage: 1d6", "5000 orcs"),
        )
    },
}


@pytest.mark.parametrize("text", RESULTS)
def test_a_result_names_only_the_monsters_that_it_leaves_in_no_doubt(text):
    groups = named_in(text, library())
    assert [(each.name, each.dice) for each in groups] == RESULTS[text]
    assert named_in(written(groups), library()) == groups


def test_any_mix_of_such_words_is_read_or_refused_in_words():
    random, words = Random(15), " ".join((*LOOT, *RESULTS, "ſix fıve d0 0 ( ) 9999999999999 ² ×")).split()
    read_whole = 0
    for _ in range(1500):
        text = random.choice(("", " ", " ")).join(random.choices(words, k=random.randint(1, 5)))
        assert all(each.entry or each.adventurer for each in named_in(text, library()))
        try:
            read_whole += bool(read_loot(text, Roller(1)))
        except TablesideError as error:
            assert str(error).endswith(".")
    assert read_whole > 1000
