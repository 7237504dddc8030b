"""The one history, with the party, the fight, the clock and spells all on it."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tableside.campaign import fight as saved
from tableside.campaign import history, journal
from tableside.campaign.history import STEPS, HistoryError, change
from tableside.campaign.party import PARTY, change_character, current_party, save_party
from tableside.campaign.records import TooNewError
from tableside.campaign.rolls import LogLine, add_to_log, logged
from tableside.campaign.settings import CHOICES
from tableside.campaign.store import Store
from tableside.content.library import library
from tableside.dice import Roller
from tableside.rules.fight import clock, corrections, downtime, muster
from tableside.rules.fight.referee import Referee
from tableside.rules.in_force import RuleError
from tableside.rules.party import advancement, casting, editing, equipment, learning
from tableside.rules.party.character import Memorised, Party
from tableside.rules.party.figures import quick_character
from tests.campaign.test_fight import any_action, with_party

REFEREE = Referee(Roller(1))


def brom():
    store = Store()
    save_party(store, "Add Brom", Party().adding(quick_character("Brom", 4, 20)))
    return store


def hurt(store, points):
    change_character(store, "c1", lambda one: editing.healed(one, -points))


def hit_points(store):
    return current_party(store).character("c1").hit_points


def write_notes(store, who, text):
    change_character(store, who, lambda one: replace(one, notes=text))


def act_at_random(random, store, referee):
    party, fight = current_party(store), saved.current_fight(store)
    one, sleep = random.choice(party.characters), library().spell("odnd/sleep")
    if fight.combatants and random.random() < 0.5:
        saved.play(store, referee, *any_action(random, fight))
        return

    def on_sheet(edit):
        return lambda: change_character(store, one.id, edit)

    def on_clock(*action):
        return lambda: saved.play(store, referee, *action)

    def equipped(who):
        book = {"known": (sleep.id,), "memorised": (Memorised(sleep.id),)}
        return equipment.with_gear(learning.with_book(who, **book), gold=500)

    random.choice(
        [
            on_sheet(lambda who: editing.healed(who, random.choice((-30, -5, 40)))),
            on_sheet(lambda who: equipment.wielding(who, 1)),
            on_sheet(lambda who: replace(who, away=not who.away)),
            on_sheet(equipped),
            on_sheet(lambda who: casting.cast(who, random.choice((sleep, library().spell("odnd/bless")))).value),
            lambda: save_party(store, "Order", party.moving(one.id, -1)),
            lambda: save_party(store, "Swap", party.without(one.id).adding(one)),
            lambda: save_party(store, "Share", advancement.share_out(party, 100, 1001).value),
            on_clock(downtime.rest, random.choice((0, 2))),
            on_clock(downtime.make_scroll, one.id, sleep),
            on_clock(downtime.afflict, one.id, random.choice(("Cursed", "paralysed", "disease")), 1),
            on_clock(clock.set_clock, random.randint(1, 9), random.randrange(24)),
        ]
    )()


def seen(store):
    """The fight with its party and clock, its log, and the lines that steps wrote. Typed notes are checked apart."""
    fight = saved.current_fight(store)
    party = replace(fight.party, characters=tuple(replace(each, notes="") for each in fight.party))
    lines = [each for each in journal.notes(store) if each.topic != "note"]
    return replace(fight, party=party), [each.lines for each in saved.turns(store)], lines


@pytest.mark.parametrize("seed", range(10))
def test_any_mix_of_actions_undos_redos_and_reloads_gives_back_each_exact_state(seed):
    random, store, referee = Random(seed), with_party(), Referee(Roller(seed))
    states, at, typed, moves = [seen(store)], 0, 0, 0
    for _ in range(120):
        chance = random.random()
        if chance < 0.15:
            store = Store(store.texts)
        elif chance < 0.2:
            typed += 1
            journal.add_note(store, f"Note {typed}", 0)
            write_notes(store, random.choice(current_party(store).characters).id, f"Note {typed}")
        elif chance < 0.45:
            back = chance < 0.35
            assert bool((history.next_undo if back else history.next_redo)(store)) == (
                at != (0 if back else len(states) - 1)
            )
            with suppress(HistoryError):
                (history.undo if back else history.redo)(store)
                moves += 1
            at = max(0, at - 1) if back else min(len(states) - 1, at + 1)
        else:
            with suppress(RuleError):
                act_at_random(random, store, referee)
                if seen(store) != states[at]:
                    states[at + 1 :], at = [seen(store)], at + 1
        assert seen(store) == states[at]
    for expected in reversed(states[:at]):
        history.undo(store := Store(store.texts))
        assert seen(store) == expected
    for expected in states[1:]:
        history.redo(store := Store(store.texts))
        assert seen(store) == expected
    assert (moves > 5, len(states) > 20, store.warnings) == (True, True, [])
    assert sum(each.topic == "note" for each in journal.notes(store)) == typed


def test_wounds_on_the_sheet_and_in_a_fight_come_back_in_order():
    store = brom()
    hurt(store, 5)
    saved.play(store, REFEREE, corrections.damage, "3", "c1")
    assert (history.undo(store), hit_points(store)) == ("Brom takes 3 damage. Brom has 12 hp", 15)
    assert (history.undo(store), hit_points(store)) == ("A change to Brom", 20)
    assert (history.next_undo(store), history.next_redo(store)) == ("Add Brom", "A change to Brom")


def test_typed_notes_make_no_step_and_outlast_undo_and_redo():
    store = brom()
    write_notes(store, "c1", "First")
    hurt(store, 5)
    write_notes(store, "c1", 'Second, with "notes": and "data": in it')
    history.undo(store)
    assert (hit_points(store), current_party(store).character("c1").notes[:6]) == (20, "Second")
    write_notes(store, "c1", "")
    history.redo(store)
    assert (hit_points(store), current_party(store).character("c1").notes) == (15, "")


def test_notes_come_back_with_a_character_whose_joining_is_redone():
    store = brom()
    write_notes(store, "c1", "Owes the inn")
    history.undo(store)
    history.redo(store)
    assert current_party(store).character("c1").notes == "Owes the inn"


def test_rolls_and_settings_stay_even_if_they_were_written_inside_a_step():
    store = brom()
    with change(store, "All at once"):
        hurt(store, 5)
        add_to_log(store, LogLine("7"))
        store.put(CHOICES, {"called-hits": "on"})
    assert history.undo(store) == "All at once"
    assert (hit_points(store), logged(store), store.get(CHOICES)) == (20, [LogLine("7")], {"called-hits": "on"})


def test_undo_refuses_to_go_over_a_write_that_bypassed_it():
    store = brom()
    hurt(store, 5)
    party = store.get(PARTY)
    store.put(PARTY, party.with_character(party.character("c1").with_hit_points(1)))
    texts = dict(store.texts)
    with pytest.raises(HistoryError, match="has changed the campaign since"):
        history.undo(store)
    assert store.texts == texts


def test_an_error_inside_a_change_leaves_the_state_and_the_journal_as_they_were():
    store = brom()
    with pytest.raises(RuleError), change(store, "Both"):
        hurt(store, 20)
        saved.play(store, REFEREE, muster.add, "0 orcs")
    assert (hit_points(store), list(journal.notes(store)), history.next_undo(store)) == (20, [], "Add Brom")


def test_nothing_is_left_of_an_action_on_a_newer_versions_fight():
    texts = {"fight@main": '{"version":99,"data":{}}'}
    store = Store(texts)
    with pytest.raises(TooNewError):
        saved.play(store, REFEREE, muster.add, "pc Brom 4 12")
    assert store.texts == texts


def test_a_new_step_ends_redo():
    store = brom()
    for points in (1, 2):
        hurt(store, points)
    for _ in range(2):
        history.undo(store)
    hurt(store, 7)
    with pytest.raises(HistoryError, match="nothing to redo"):
        history.redo(store)
    assert len(store.items(STEPS)) == 2


@pytest.mark.parametrize(("limit", "value", "kept"), [("KEPT_STEPS", 12, 12), ("KEPT_CHARACTERS", 1, 10)])
def test_old_steps_are_dropped_and_the_journal_outlives_them(monkeypatch, limit, value, kept):
    monkeypatch.setattr(history, limit, value)
    store = brom()
    for _ in range(20):
        saved.play(store, REFEREE, downtime.rest)
    assert len(store.items(STEPS)) == kept
    for _ in range(kept):
        history.undo(store)
    # The fight still has those turns, but undoing one would pass over steps that are gone.
    assert (history.next_undo(store), len(list(journal.notes(store)))) == ("", 20 - kept)


def test_the_undo_of_programs_is_itself_a_step():
    store = brom()
    saved.play(store, REFEREE, corrections.damage, "3", "c1")
    hurt(store, 5)
    saved.undo(store)
    assert hit_points(store) == 15
    assert [(history.undo(store), hit_points(store))[1] for _ in range(3)] == [12, 17, 20]


def test_a_step_survives_a_later_version_of_the_party_that_only_adds_fields():
    store = brom()
    hurt(store, 5)
    store.replace({"party@main": store.texts["party@main"].replace('"version":2', '"version":1')})
    history.undo(store)
    assert hit_points(store) == 20


@pytest.mark.parametrize("key", ["history@main", "history-step@main/2"])
def test_a_damaged_history_is_set_aside_and_play_goes_on(key):
    store = brom()
    hurt(store, 5)
    store = Store(store.texts | {key: json.dumps({"version": 1, "data": {"label": 5}})})
    assert (history.next_undo(store), "set aside" in store.warnings[0]) == ("", True)
    hurt(store, 1)
    history.undo(store)
    assert hit_points(store) == 15
