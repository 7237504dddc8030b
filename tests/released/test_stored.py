"""What commit d63737d stored: a campaign in mid-round, with six turns done and one undone. Never edit its file.

Brom has a sword and a dagger, 20 hp and a note; Ash is cursed for 2 days. The turns were those of `DONE`, and then
2 damage to Orc 1, which was undone.
"""

import json
from pathlib import Path

import pytest

from tableside.campaign import backup, history
from tableside.campaign import fight as saved
from tableside.campaign.campaigns import start_campaign
from tableside.campaign.party import change_character, current_party
from tableside.campaign.rolls import ROLLS, LogLine, add_to_log, logged
from tableside.campaign.store import Store
from tableside.dice import scripted
from tableside.rules.fight import downtime
from tableside.rules.fight.party import conditions_of
from tableside.rules.fight.referee import Referee
from tableside.rules.party import equipment

STORED = json.loads((Path(__file__).parent / "stored-d63737d.json").read_text("utf-8"))
DONE = [
    "Orc 1 and Orc 2 join the fight",
    "Initiative: party 6, monsters 1. The party goes first",
    "Party: movement done",
    "Ash: paralysed for 3 turns",
    "Brom changes to: Dagger",
    "Brom takes 3 damage. Brom has 17 hp",
]


@pytest.fixture
def store():
    opened = Store(STORED)
    yield opened
    assert not opened.warnings


def in_hand(store):
    """By the sheet, and by the fight."""
    return current_party(store).character("c1").gear.weapons[0].name, saved.current_fight(store).named("c1").arms.name


def held(store):
    return [each.label for each in conditions_of(saved.current_fight(store), "c2")]


def test_it_opens_in_mid_round(store):
    fight = saved.current_fight(store)
    assert (fight.round, fight.step.phase, fight.named("Brom").hit_points) == (1, "melee", 17)
    assert (in_hand(store), held(store)) == (("Dagger", "Dagger"), ["paralysed", "Cursed"])
    assert current_party(store).character("c1").notes == "Owes the inn"


def test_the_one_undo_reaches_all_its_turns_both_ways(store):
    assert history.redo(store) == "Orc 1 takes 2 damage. Orc 1 has 4 hp"
    last = saved.current_fight(store)
    history.undo(store)
    assert [history.undo(store) for _ in range(2)] == DONE[:3:-1]
    assert in_hand(store) == ("Sword", "Sword")
    assert [history.undo(store) for _ in range(4)] == DONE[3::-1]
    assert (history.next_undo(store), len(saved.current_fight(store).combatants), held(store)) == ("", 2, ["Cursed"])
    store = Store(store.texts)
    assert [history.redo(store) for _ in range(7)][:6] == DONE
    assert (saved.current_fight(store), history.next_redo(store)) == (last, "")


def test_new_steps_stand_on_top_of_its_turns(store):
    change_character(store, "c1", lambda one: one.with_hit_points(9))
    assert (history.next_redo(store), in_hand(store)) == ("", ("Dagger", "Dagger"))
    change_character(store, "c1", lambda one: equipment.wielding(one, 1))
    assert in_hand(store) == ("Sword", "Sword")
    assert [history.undo(store) for _ in range(3)][-1] == DONE[-1]
    assert (current_party(store).character("c1").hit_points, in_hand(store)) == (20, ("Dagger", "Dagger"))


def test_its_conditions_run_on_the_clock_and_a_curse_stays_due_as_it_did(store):
    saved.play(store, Referee(scripted(1, 1)), downtime.rest, 2)
    assert (held(store), current_party(store).character("c2").conditions[0].days) == (["Cursed"], 0)


def test_its_shared_log_goes_to_the_campaign_that_was_being_played(store):
    assert [line.title for line in logged(store)] == ["Old roll"]
    add_to_log(store, LogLine("2", "New roll"))
    store.receive({"roll/000000001": ROLLS.dumps(LogLine("3", "From a tab that is not yet updated"))})
    assert [line.result for line in logged(store)] == ["17", "2", "3"]
    start_campaign(store, "Another")
    assert logged(store) == []


def test_its_backup_restores_over_a_campaign_with_a_history(store):
    change_character(store, "c1", lambda one: one.with_hit_points(9))
    backup.restore(store, backup.read_backup(backup.Backup("2026-01-01 20:00", STORED).dumps().encode(), "b.json"))
    assert (history.next_undo(store), current_party(store).character("c1").hit_points) == (DONE[-1], 17)
