"""Greyhawk's spells, monsters and tricks are all there, and nothing that they lack goes unmarked."""

from collections import Counter

import pytest

from tableside.content import markup
from tableside.content.draw import draw
from tableside.content.entries import Monster, Provenance, Spell, Trick
from tableside.content.library import library
from tableside.dice import parse, scripted

SPELLS = library().all(Spell, pack="odnd")
MONSTERS = library().all(Monster, pack="odnd")


def marked(entry, kind):
    return {name for mark in entry.marks if mark.kind is kind for name in mark.on}


@pytest.mark.parametrize(
    ("caster", "counts"), [("magic-user", [11, 16, 18, 16, 16, 16, 9, 8, 10]), ("cleric", [6, 6, 6, 6, 6, 6, 10])]
)
def test_each_level_has_as_many_spells_as_its_printed_list(caster, counts):
    listed = [spell for spell in SPELLS if spell.caster == caster]
    assert Counter(spell.level for spell in listed) == dict(enumerate(counts, 1))
    assert set(markup.links(library().entry(f"odnd/{caster}-spells").text)) == {spell.id for spell in listed}


def test_a_spell_that_is_only_named_has_its_range_duration_and_effect_supplied():
    named = [spell for spell in SPELLS if "," not in spell.lines]
    assert len(named) == 92
    for spell in named:
        assert {"range", "duration"} <= marked(spell, Provenance.SUPPLIED), spell.id
        assert spell.text and not marked(spell, Provenance.MISSING), spell.id


def test_a_spell_opens_with_its_effect():
    """Search and the spell browser show only the first paragraph."""
    for spell in SPELLS:
        first = markup.plain(markup.blocks(spell.text)[0].items[0])
        assert not first.startswith(("As ", "Otherwise", "The same as", "Choose one", "Each level")), spell.id
        assert "the book" not in first.lower(), spell.id


@pytest.mark.parametrize("slug", ["manticore", "giant", "troll", "ghoul", "wyvern", "giant-weasel"])
def test_missiles_regeneration_paralysis_and_poison_earn_experience(slug):
    """Line 414."""
    assert library().monster(f"odnd/{slug}").figure("abilities") == 1


@pytest.mark.parametrize(
    ("weapon", "column", "figure"),
    [("Lance", "Damage", "1d8"), ("Pole arm", "Damage", "1d8"), ("Crossbow", "Range (feet)", "60 / 120 / 180")],
)
def test_the_price_list_gives_way_to_greyhawk(weapon, column, figure):
    """Lines 458, 489 and 492."""
    assert library().table("basics/weapons").cell(weapon, column).plain == figure


def test_parting_water_is_twice_as_strong_for_a_cleric():
    """Lines 1733-1736."""
    mage, cleric = library().spell("odnd/part-water"), library().spell("odnd/part-water-cleric")
    assert (mage.range, mage.facts["Depth"]) == ("120'", "10'")
    assert (cleric.range, cleric.facts["Depth"][:3]) == ("240'", "20'")


@pytest.mark.parametrize(
    ("slug", "field", "figure"),
    [
        ("dimension-door", "duration", "Instantaneous"),
        ("death-spell", "duration", "Instantaneous"),
        ("dispel-evil", "duration", "Up to 1 turn"),
        ("control-weather", "duration", "Concentration"),
        ("control-weather-cleric", "duration", "Concentration"),
        ("cloudkill", "range", "30'"),
        ("bless", "range", "60'"),
        ("levitate", "range", "Caster"),
        ("magic-jar", "range", "Caster"),
    ],
)
def test_the_srd_gives_a_range_or_duration_where_swords_and_wizardry_lists_something_else(slug, field, figure):
    spell = library().spell(f"odnd/{slug}")
    assert getattr(spell, field).startswith(figure)
    assert [mark.source for mark in spell.marks if mark.source and field in mark.on] == ["the B/X SRD"]


@pytest.mark.parametrize("numeral", ["i", "ii", "iii", "iv", "v", "vi", "vii"])
def test_each_summoning_spell_shows_a_list_to_roll_on(numeral):
    """Greyhawk prints only the seventh list (lines 1609-1611), which comes first."""
    spell = library().spell(f"odnd/monster-summoning-{numeral}")
    printed = ("odnd/seventh-level-monsters",) if numeral == "vii" else ()
    assert spell.shows == (*printed, f"basics/summoning-{numeral}")
    assert [mark.kind for mark in spell.marks] == [*[Provenance.SUPPLIED] * (not printed), Provenance.RULING]


def test_every_monster_attacks_and_each_statistic_is_supplied_or_missing():
    assert len(MONSTERS) == 111
    for monster in MONSTERS:
        assert monster.routines and all(routine.attacks for routine in monster.routines), monster.id
        for name in ("hd", "ac", "move", "morale"):
            kind = Provenance.MISSING if getattr(monster, name) in ("", None) else Provenance.SUPPLIED
            assert name in marked(monster, kind) | marked(monster, Provenance.RULING), (monster.id, name)


def test_greyhawks_attacks_win_over_the_supplied_ones():
    bite = parse(library().monster("odnd/ghoul").routines[0].attacks[1].damage)
    assert (bite.minimum, bite.maximum) == (1, 4)


def test_every_trick_can_be_drawn():
    table = library().table("odnd/tricks")
    drawn = [next(markup.links(row.cells[0].text)) for row in table.rows]
    assert drawn == [trick.id for trick in library().all(Trick, pack="odnd")]
    assert len(drawn) == 32


def test_a_drawn_trick_rolls_its_inner_list():
    drawn = draw(library().table("odnd/tricks"), library=library(), dice=scripted(5, 6))
    assert drawn.text == "Levers, Buttons and Dials: Teleports them away"
