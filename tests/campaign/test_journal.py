from dataclasses import replace

import pytest

from tableside.campaign import fight as saved
from tableside.campaign import history, journal
from tableside.campaign.journal import JOURNAL, PAGES, JournalError, Note, add_note, edit_note
from tableside.campaign.party import change_character, save_party
from tableside.campaign.records import UnreadableError
from tableside.campaign.store import CURRENT, Store
from tableside.dice import scripted
from tableside.rules.fight import awards, corrections, downtime, muster, rounds
from tableside.rules.fight.conditions import State
from tableside.rules.fight.referee import Referee
from tableside.rules.fight.state import Topic
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party import advancement
from tableside.rules.party.character import Party
from tableside.rules.party.figures import quick_character


def play(store, *action, **named):
    saved.play(store, Referee(scripted()), *action, **named)


def texts(store):
    return [each.text for each in journal.notes(store)][::-1]


def test_an_evening_writes_itself_down():
    store = Store()
    play(store, muster.add, "pc Brom fighter 1 4 20, pc Ash 7 9, pc Pip 7 3, 3 orcs hp 4")
    play(store, rounds.roll_initiative, party=6, foes=1)
    play(store, corrections.damage, "4", "m1", "m2", "c3")
    play(store, corrections.give_condition, State.FLED, "m3")
    play(store, awards.award_experience, gold=4001, monsters=20)
    change_character(
        store, "c1", lambda one: advancement.gain_level(one, CharacterClass.FIGHTER, dice=scripted(5)).value
    )
    play(store, downtime.rest)
    assert texts(store) == [
        "A fight begins with Orc ×3.",
        "Pip dies.",
        "The fight with Orc ×3 ends after 1 round: 2 killed and 1 driven off.",
        "4,001 gp is shared: 2,000 each to Brom and Ash, with 1 gp left over.",
        "2,010 XP each for Brom and Ash.",
        "Brom reaches level 2 as a fighter.",
        "The party rests for a night.",
    ]
    # Rounds of ten seconds: the game starts at 08:00, and one round and eight hours pass.
    assert [each.moment for each in journal.notes(store)][::6] == [16 * 360 + 1, 8 * 360]


def test_a_lost_fight_says_so():
    store = Store()
    play(store, muster.add, "pc Pip 7 3, ogre hp 9")
    play(store, corrections.damage, "3", "c1")
    play(store, awards.end_fight)
    assert texts(store) == ["Pip dies.", "The fight with Ogre ends: 1 still standing, and the party is beaten."]


def test_undo_takes_back_only_its_own_lines_and_redo_brings_them_as_they_were_edited():
    store = Store()
    play(store, muster.add, "pc Pip 7 3, pc Ash 7 3")
    play(store, corrections.damage, "3", "c1", "c2")
    add_note(store, "A typed note", 0)
    edit_note(store, 1, text="Pip dies bravely.", secret=True)
    journal.take_out(store, [2])
    history.undo(store)
    add_note(store, "Another", 0)
    assert texts(store) == ["A typed note", "Another"]
    history.redo(store := Store(store.texts))
    assert texts(store) == ["Pip dies bravely.", "A typed note", "Another"]
    assert [each.secret for each in journal.notes(store)] == [False, False, True]


def test_an_award_to_the_largest_party_is_never_refused_for_its_length():
    store, party = Store(), Party()
    for number in range(200):
        party = party.adding(replace(quick_character(f"{number:060}", 5, 5)))
    save_party(store, "Add", party)
    save_party(store, "Share", advancement.share_out(party, 2000, 0).value)
    assert texts(store)[0].startswith("10 XP each for ")


def test_a_note_writes_one_page_and_the_newest_are_read_without_the_rest():
    store = Store()
    for number in range(250):
        add_note(store, f"Note {number}", 0)
    store = Store(store.texts | {"journal-page@main/0000000": "damaged"})
    add_note(store, "The last", 0)
    assert sorted(store.take_unsaved()) == ["journal-page@main/0000002", "journal@main"]
    assert (next(journal.notes(store)).text, store.warnings) == ("The last", [])
    assert (len(texts(store)), len(store.warnings)) == (251 - 99, 1)


def test_a_lost_count_never_writes_over_a_note():
    store = Store()
    add_note(store, "First", 0)
    store.delete(JOURNAL)
    add_note(store, "Second", 0)
    assert texts(store) == ["First", "Second"]


def test_an_evening_runs_past_midnight_and_ends_at_a_long_pause():
    store, hours = Store(), (19, 23, 25, 31, 37.1, 200)
    journal.put_back(store, [Note(n, int(hour * 3600), 0, Topic.NOTE, "x") for n, hour in enumerate(hours, 1)])
    assert [[each.number for each in evening] for evening in journal.evenings(store)] == [[6], [5], [4, 3, 2, 1]]


def test_each_campaign_has_its_own():
    store = Store()
    add_note(store, "Here", 0)
    store.put(CURRENT, "other")
    assert texts(store) == []


@pytest.mark.parametrize(("text", "cause"), [(" \n", "needs some text"), ("x" * 2001, "at most 2,000")])
def test_text_that_cannot_be_a_line_is_refused(text, cause):
    store = Store()
    add_note(store, "Kept", 0)
    for write in (lambda: add_note(store, text, 0), lambda: edit_note(store, 1, text=text)):
        with pytest.raises(JournalError, match=cause):
            write()
    assert texts(store) == ["Kept"]


def test_a_line_that_is_gone_cannot_be_edited():
    with pytest.raises(JournalError, match="no longer in the journal"):
        edit_note(Store(), 1, secret=True)


@pytest.mark.parametrize(
    "row", ['[1,0,0,"note",5,false]', '[1,0,0,"song","x",false]', "[1,0]", '[1,-1,0,"note","x",false]', "7"]
)
def test_a_damaged_page_is_unreadable(row):
    with pytest.raises(UnreadableError):
        PAGES.loads(f'{{"version":1,"data":[{row}]}}')
