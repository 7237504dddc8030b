"""A referee's own version of a table, through the requests that the page sends."""

import re
from dataclasses import replace

import pytest

from tableside.campaign import backup, own_changes
from tableside.campaign import fight as saved
from tableside.campaign._merging import _Merge
from tableside.campaign.own_entries import OWN_ENTRY, save_entry
from tableside.campaign.own_imports import OnClash
from tableside.campaign.rolls import logged
from tableside.campaign.settings import _VERSIONS
from tableside.campaign.store import Store
from tableside.content._in_play import playing
from tableside.content.library import library
from tableside.content.reading import read_entry
from tableside.content.tables import Cell
from tableside.dice import scripted
from tableside.exchange.importing import read_many
from tableside.rules.basics.saves import Save, saving_throw
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight import attacks, awards, corrections, muster, perils, prompts
from tableside.rules.odnd.classes import CharacterClass, Race
from tableside.rules.odnd.thieves import Skill, thief_skill
from tableside.sitegen.edition.group import Options, read_group
from tests.ui import worker
from tests.ui.test_tabs import Tab

SAVES, MINE = "basics/saving-throws", "my/saving-throws"
# The book has 12 for a fighter of levels 1 to 3 against death.
BOOK = 12


def edit(tab, slug, row, column, text):
    table = tab.store.get(OWN_ENTRY, slug)
    cells = [*table.rows[row].cells]
    cells[table.column(column)] = Cell(text)
    rows = (*table.rows[:row], replace(table.rows[row], cells=tuple(cells)), *table.rows[row + 1 :])
    save_entry(tab.store, replace(table, rows=rows))
    return tab.ask()


def calculate(tab):
    return tab.ask("calculator.answer", calculator="basics/calc-saving-throw", **{"in-level": "1", "in-save": "death"})


def needed(tab):
    return int(re.search(r'class="headline"[^>]*>\D*(\d+)', calculate(tab)["fill"]["html"])[1])


def fills(tab, act, **args):
    return " ".join(each["html"] for each in worker.ask(tab.app, act, args)["effects"] if each["kind"] == "fill")


def play(tab, action, *args, **kwargs):
    with playing(tab.app._versions):
        return saved.play(tab.store, tab.app.session.referee(), action, *args, **kwargs)


def own_table(tab, slug, *rows):
    rows = [{"roll": str(face), **row} for face, row in enumerate(rows, 1)]
    save_entry(tab.store, read_entry(f"my/{slug}", {"title": slug.title(), "dice": f"1d{len(rows)}", "rows": rows}))


@pytest.fixture
def tab():
    """Its campaign has its own saving throws, in which that fighter needs 5."""
    tab = Tab({})
    assert needed(tab) == BOOK
    assert tab.ask("versions.make", entry=SAVES)["go"]["address"] == "edit/#saving-throws"
    edit(tab, "saving-throws", 0, "Death, poison", "5")
    return tab


def test_an_edit_counts_at_once_and_the_working_leads_to_its_row(tab):
    assert needed(tab) == 5
    edit(tab, "saving-throws", 0, "Death, poison", "6")
    assert needed(tab) == 6
    assert 'href="ref/my/#saving-throws/0"><span>Saving Throws, your version' in calculate(tab)["fill"]["html"]
    assert 'data-load="own.mark_row" data-row="0"' in fills(tab, "own.show", hash="saving-throws/0")
    assert saving_throw(CharacterClass.FIGHTER, 1, Save.DEATH).value == BOOK


def test_the_choice_is_the_campaigns_and_other_tabs_follow_it(tab):
    other = Tab(tab.database)
    assert needed(other) == 5
    tab.ask("settings.start_campaign", name="Another")
    assert (needed(tab), needed(other)) == (BOOK, 5)
    edit(tab, "saving-throws", 0, "Death, poison", "7")
    assert (needed(tab), needed(other)) == (BOOK, 7)
    tab.ask("settings.switch_campaign", campaign="main")
    assert needed(tab) == 7
    toast = tab.ask("versions.go_back", entry=SAVES)["toast"]["html"]
    assert (needed(tab), needed(other)) == (BOOK, BOOK)
    tab.ask("saved.undo", change=re.search(r'data-change="(.*?)"', toast)[1])
    assert (needed(tab), needed(other)) == (7, 7)


def test_each_page_that_shows_the_table_says_which_is_in_force(tab):
    assert 'uses your <a class="inline" href="ref/my/#saving-throws"' in fills(tab, "versions.show", entry=SAVES)
    assert fills(tab, "versions.show", entry="basics/reaction") == ""
    assert "this stands in for the book’s" in fills(tab, "own.show", hash="saving-throws")
    assert "in place of the book’s" in fills(tab, "settings.show")
    assert "This campaign uses yours instead" in fills(tab, "search.find", query="saving throws")
    answer = fills(tab, "search.find", query="fighter 1 save vs poison")
    assert re.search(r"<b>\D*5\b.*Saving Throws, your version", answer, re.DOTALL)
    for entry in (SAVES, MINE):
        tab.ask("screen.toggle", entry=entry)
    screen = fills(tab, "screen.show")
    assert screen.count(f'data-id="{MINE}"') == 1
    assert f'data-id="{SAVES}"' not in screen


def test_those_already_in_the_fight_save_by_the_table_that_is_in_force_now(tab):
    play(tab, muster.add, "1 orc, pc Brom fighter 1 7 6")

    def saves():
        with playing(tab.app._versions):
            scene = tab.app.session.referee().scene(saved.current_fight(tab.store))
            return [perils.save_needed(scene, each, Peril.POISON).value for each in scene]

    assert saves() == [5, 5]
    edit(tab, "saving-throws", 0, "Death, poison", "9")
    assert saves() == [9, 9]
    [prompt] = play(tab, corrections.call_for_save, Peril.POISON, "c1").fight.prompts
    [line] = play(tab, prompts.answer, prompt.id, roll=9).lines
    assert (line.text, line.rule) == ("Brom saves against poison.", f"{MINE}/0")
    assert "Fighter of level 1, death, poison: 9 (Saving Throws, your version)" in line.working
    tab.ask("versions.go_back", entry=SAVES)
    assert saves() == [BOOK, BOOK]


def test_an_attack_and_its_experience_name_the_versions_that_they_read(tab):
    orc = play(tab, muster.add, "1 orc, pc Brom fighter 1 7 60").fight.combatants[-1].id
    for entry, column, text in (("basics/monster-attack-rolls", "AC 7", "3"), ("odnd/monster-xp", "Base XP", "77")):
        tab.ask("versions.make", entry=entry)
        slug = tab.store.get(_VERSIONS)[entry].removeprefix("my/")
        edit(tab, slug, library().table(entry).index(1), column, text)
    line = play(tab, attacks.attack, orc, rolls=[3]).lines[0]
    assert line.text.startswith("Orc 1 hits Brom")
    assert line.rule == tab.store.get(_VERSIONS)["basics/monster-attack-rolls"] + "/1"
    fight = play(tab, corrections.damage, "99", orc).fight
    with playing(tab.app._versions):
        worth = awards.monsters_worth(tab.app.session.referee().scene(fight))
        assert (worth.value, str(worth.reasons[0]).endswith(", your version)")) == (77, True)


def test_a_table_that_the_rules_cannot_read_is_refused_with_the_cause(tab):
    own_table(tab, "weather", {"text": "Rain"}, {"text": "Sun"})
    refusal = tab.ask("versions.use", entry=SAVES, own="my/weather")["refuse"]["text"]
    assert (
        refusal
        == "Weather cannot stand in for the book’s Saving Throws. It must have no dice or chances, as the book’s does."
    )
    assert "always use the book’s" in tab.ask("versions.use", entry="maze/trap", own="my/weather")["refuse"]["text"]
    assert needed(tab) == 5


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("Wands", "easy", "In the row “Fighter, 1-3”, Wands reads “easy”. It must be a whole number from 1 to"),
        ("Levels", "1-2", "It has no row for Fighter, Levels 3."),
        ("Levels", "1-4", "It has more than one row for Fighter, Levels 4."),
    ],
)
def test_a_version_that_is_broken_by_an_edit_says_so_wherever_the_book_takes_over(tab, column, text, cause):
    edit(tab, "saving-throws", 0, column, text)
    effects = calculate(tab)
    assert effects["warn"]["text"].startswith(
        f"Your version of Saving Throws cannot be used, so the book’s applies. {cause}"
    )
    assert "the book’s, as your version cannot be used" in effects["fill"]["html"]
    assert needed(tab) == BOOK
    for act in ("versions.show", "own.show", "editing.show", "settings.show"):
        assert cause in fills(tab, act, entry=SAVES, hash="saving-throws"), act


def test_an_imported_table_can_stand_in_once_its_columns_are_the_books(tab):
    rows = "Dwarf,5,5,5,5,5,0\nElf,5,5,5,5,5,0\nHobbit,30,5,5,5,5,0\n"
    heading = "Race,Locks,Remove traps,Pick pockets,Move silently,Hide in shadows,Hear noise\n"

    def use(text):
        [table] = read_many([("knacks.csv", text.encode())], library=library()).entries
        save_entry(tab.store, table)
        return tab.ask("versions.use", entry="odnd/thief-race-bonuses", own=table.id)

    assert use(heading + rows)["refuse"]["text"].endswith("Column 2 must be headed “Open locks”, not “Locks”.")
    assert "refuse" not in use(heading.replace("Locks", "open locks") + rows)
    with playing(tab.app._versions):
        # A thief of level 1 opens locks 15% of the time.
        assert thief_skill(Skill.OPEN_LOCKS, 1, Race.HOBBIT).value == 15 + 30


def test_levels_can_be_banded_differently(tab):
    edit(tab, "saving-throws", 0, "Levels", "1")
    edit(tab, "saving-throws", 1, "Levels", "2-6")
    with playing(tab.app._versions):
        assert [saving_throw(CharacterClass.FIGHTER, level, Save.DEATH).value for level in (1, 2)] == [5, 10]


def test_deleting_a_version_warns_and_putting_it_back_puts_it_in_force(tab):
    assert (
        "It was used in place of the book’s Saving Throws."
        in tab.ask("own.delete", slug="saving-throws")["toast"]["html"]
    )
    assert "so the book’s applies. It has been deleted." in calculate(tab)["warn"]["text"]
    assert needed(tab) == BOOK
    tab.ask("own.put_back", item=next(iter(own_changes.deleted(tab.store))))
    assert needed(tab) == 5


def test_follow_ups_and_hoards_roll_on_a_version_which_may_itself_call_the_books(tab):
    own_table(tab, "stones", {"text": "7 gp"}, {"text": "", "then": "basics/gems"})
    assert "cannot stand in" in tab.ask("versions.use", entry="basics/gems", own="my/stones")["refuse"]["text"]
    own_table(tab, "stones", {"text": "7 gp"}, {"text": "7 gp"})
    tab.ask("versions.use", entry="basics/gems", own="my/stones")
    # Type L is an even chance of 1d4 gems.
    tab.app.session.dice = scripted(1, 2, 1, 2)
    tab.ask("table.draw", table="basics/treasure-l")
    assert "2 gems (2 of 7 gp)" in logged(tab.store)[-1].result

    own_table(tab, "moods", {"text": "Smug"}, {"text": "Also", "then": "basics/npc-alignment"})
    tab.ask("versions.use", entry="basics/npc-alignment", own="my/moods")
    tab.app.session.dice = scripted(2, 1)
    assert "highlight" not in tab.ask("table.draw", table="basics/npc-alignment")
    assert [step.entry for step in logged(tab.store)[-1].steps] == ["my/moods", "basics/npc-alignment"]


def test_a_sheet_in_a_link_is_by_the_book_and_both_ends_say_so(tab):
    play(tab, muster.add, "pc Brom fighter 1 7 6")
    dialog = tab.ask("sheet_share.open", id="c1")["dialog"]["html"]
    data = re.search(r'sheet/#(.*?)"', dialog)[1]
    assert "has the books’ figures" in dialog
    assert "has the books’ figures" in fills(tab, "sheet.show", hash=data)
    for address, figure in ((data, BOOK), ("of=c1", 5)):
        tab.ask("sheet.roll", hash=address, id="c1", weapon="0", key="save-death")
        assert logged(tab.store)[-1].steps[0].text.endswith(f": {figure}")


def test_a_restore_that_keeps_both_tables_leads_each_campaign_to_its_own(tab):
    other = Tab({})
    other.ask("versions.make", entry=SAVES)
    other.ask("settings.rename_campaign", campaign="main", value="Theirs")
    edit(other, "saving-throws", 0, "Death, poison", "8")
    both = Tab(_Merge(tab.store.texts, other.store.texts, {}, OnClash.KEEP_BOTH).texts)
    for campaign, figure in (("main", 5), ("2", 8)):
        both.ask("settings.switch_campaign", campaign=campaign)
        assert needed(both) == figure


def test_building_an_edition_warns_that_it_has_the_books_table(tab, tmp_path):
    (tmp_path / "backup.json").write_text(backup.make_backup(Store(tab.store.texts), "2026-01-01").dumps(), "utf-8")
    warnings = read_group(tmp_path / "backup.json", Options()).account.warnings
    assert warnings == ["backup.json: an edition plays by the book’s Saving Throws, and not by your version of it."]
