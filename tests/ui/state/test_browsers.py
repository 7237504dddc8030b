"""The browsers' filters. Expected figures are Greyhawk's, or those of the base-game files that supply it."""

import pytest

from tableside.campaign.own_entries import OWN_ENTRY, save_entry
from tableside.campaign.party import PARTY
from tableside.campaign.preferences import PREFERENCES, Preferences
from tableside.content.entries import Monster, Spell
from tableside.content.tables import Cell, Row, Table
from tableside.render.listings import FIRST_ROWS
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party.character import Character, ClassLevel, Memorised, Party, Spellbook
from tableside.ui.session import Session
from tableside.ui.state.monsters import MonstersState
from tableside.ui.state.spells import SpellsState
from tableside.ui.state.tables import TablesState

MISSILE = "odnd/magic-missile"
ZENO = Character(
    "c1",
    "Zeno",
    9,
    9,
    classes=(ClassLevel(CharacterClass.MAGIC_USER, 6), ClassLevel(CharacterClass.CLERIC, 2)),
    spellbook=Spellbook(known=(MISSILE, "odnd/fire-ball"), memorised=(Memorised(MISSILE),) * 2),
)


@pytest.fixture
def session():
    made = Session()
    made.store.put(PARTY, Party((ZENO, Character("c2", "Brand", 8, 8))))
    return made


def titles(state, **filters):
    state.param.update(**filters)
    return [found.row.entry.title for found in state.found()]


def test_spells_filter_by_game_class_and_level(session):
    spells = SpellsState(session)
    assert len(titles(spells, game="maze")) == 12
    assert len(titles(spells, game="odnd")) == 166
    assert len(titles(spells, caster="cleric")) == 46
    assert titles(spells, level="2") == [
        "Bless",
        "Find Traps",
        "Hold Person",
        "Silence, 15' Radius",
        "Snake Charm",
        "Speak with Animals",
    ]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("mag mis", "Magic Missile"),
        ("FIREBALL", "Fire Ball"),
        ("web", "Web"),
        ("dispell magic", "Dispel Magic"),
        ("hailstone", "Ice Storm"),
        ("telport", "Teleport"),
    ],
)
def test_text_finds_a_spell_by_its_name_its_words_or_a_near_miss(session, typed, first):
    assert titles(SpellsState(session), text=typed)[0] == first


def test_names_come_before_mentions(session):
    spells = SpellsState(session)
    spells.param.update(text="sleep", game="odnd")
    assert [(each.row.entry.title, each.in_text) for each in spells.found()][:1] == [("Sleep", False)]


def test_a_spell_is_cast_at_the_typed_level_or_else_the_lowest_that_can(session):
    spells, fire_ball = SpellsState(session), session.library.spell("odnd/fire-ball")
    assert spells.level_for(fire_ball) == 5
    spells.caster_level = "11"
    assert (spells.level_for(fire_ball), spells.problem) == (11, "")
    spells.caster_level = "0"
    assert spells.level_for(fire_ball) == 5
    assert "from 1 to 100" in spells.problem


def test_a_casters_book_holds_their_spells_at_their_level_in_each_class(session):
    spells = SpellsState(session)
    spells.param.update(text="web", caster_level="20")
    spells.open_book("c1")
    assert titles(spells)[:3] == ["Magic Missile", "Fire Ball", "Cure Light Wounds"]
    assert len(titles(spells)) == 2 + 6
    assert spells.level_for(session.library.spell(MISSILE)) == 6
    assert spells.level_for(session.library.spell("odnd/locate-object-cleric")) == 2
    assert spells.options()["book"] == {"": "All spells", "c1": "Zeno"}


def test_casting_uses_up_a_memorised_spell(session):
    spells = SpellsState(session)
    spells.open_book("c1")
    spells.cast(MISSILE)
    assert spells.memorised(session.library.spell(MISSILE)) == (1, 1)
    with pytest.raises(RuleError, match="does not have Fire Ball memorised"):
        spells.cast("odnd/fire-ball")


def test_a_caster_who_is_gone_leaves_all_spells_shown(session):
    spells = SpellsState(session)
    with pytest.raises(RuleError, match="not in this campaign"):
        spells.open_book("c2")
    spells.open_book("c1")
    session.store.put(PARTY, Party())
    spells.update_choices()
    assert len(spells.found()) == len(spells.session.library.ids(kind="spell"))


def test_each_giant_and_dragon_is_filtered_by_its_own_figures(session):
    monsters = MonstersState(session)
    assert titles(monsters, hd="10", special="breath") == ["Red Dragon", "Silver Dragon"]
    assert titles(monsters, hd="", ac="-1 or less", game="odnd") == ["Gold Dragon", "Red Dragon", "Silver Dragon"]
    monsters.clear()
    monsters.text = "frost giant"
    row = monsters.found()[0].row
    assert (row.entry.hd, row.entry.routines[0].attacks[0].damage, row.routine) == ("10+1", "4d6", 2)


def test_hit_dice_count_whole_dice_and_absent_figures_are_never_zero(session):
    monsters = MonstersState(session)
    assert {"Goblin", "Kobold", "Orc"} & set(titles(monsters, hd="0")) == {"Goblin", "Kobold"}
    assert "Ogre" in titles(monsters, hd="4")
    assert "Green Slime" not in titles(monsters, hd="", ac="0")
    assert "Green Slime" in titles(monsters, ac="none")


def test_tables_are_found_by_any_cell(session):
    tables = TablesState(session)
    assert titles(tables, text="red pepper", game="maze")[0].startswith("Spice")
    assert titles(tables, use="look-up", text="halberd", game="odnd")
    assert not titles(tables, use="roll")


@pytest.mark.parametrize(
    ("make", "entry"),
    [
        (SpellsState, Spell(id="my/x", title="Zzyzx")),
        (MonstersState, Monster(id="my/x", title="Zzyzx", hd="lots")),
        (TablesState, Table(id="my/x", title="Loot", rows=(Row((Cell("A zzyzx"),)),))),
    ],
)
def test_own_entries_come_and_go(session, make, entry):
    state = make(session)
    assert not titles(state, text="zzyzx")
    save_entry(session.store, entry)
    state.update_choices()
    assert titles(state, game="my") == [entry.title]
    session.store.delete(OWN_ENTRY, "x")
    state.update_choices()
    assert (state.game, titles(state)) == ("", [])


@pytest.mark.parametrize("make", [SpellsState, MonstersState, TablesState])
def test_hidden_games_are_left_out_and_counted(session, make):
    state = make(session)
    in_maze = len(titles(state, game="maze"))
    session.store.put(PREFERENCES, Preferences(hidden=frozenset({"maze"})))
    state.update_choices()
    assert "maze" not in state.options()["game"]
    assert state.found() and all(found.row.entry.pack != "maze" for found in state.found())
    assert state.hidden == in_maze


def test_a_new_filter_starts_from_the_first_rows(session):
    spells = SpellsState(session)
    spells.show_more()
    spells.toggle("a")
    assert spells.limit > FIRST_ROWS
    spells.text = "w"
    assert (spells.limit, spells.opened) == (FIRST_ROWS, {"a"})
