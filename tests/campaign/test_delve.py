"""The delve on the campaign's one history, clock and journal."""

from random import Random

import pytest

from tableside.campaign import delve, fight, history, journal
from tableside.campaign.store import Store
from tableside.dice import Roller
from tableside.rules.delve import (
    aftermath,
    encounters,
    exploring,
    hiring,
    levels,
    light,
    pile,
    prepared,
    pursuit,
    town,
    travel,
    turns,
)
from tableside.rules.fight import awards, clock, corrections, downtime, muster
from tableside.rules.fight.combatant import Side, State
from tableside.rules.fight.referee import Referee
from tableside.rules.in_force import RuleError


class Campaign:
    def __init__(self, seed=1):
        self.store, self.referee = Store(), Referee(Roller(seed))
        self.act(muster.add, "pc Brom 4 12")

    def do(self, action, *args, **kwargs):
        return delve.play(self.store, self.referee, action, *args, **kwargs)

    def act(self, action, *args, **kwargs):
        return fight.play(self.store, self.referee, action, *args, **kwargs)

    def slay(self):
        self.act(corrections.damage, "999", *(each.id for each in self.trip.scene.side(Side.FOES)))

    @property
    def trip(self):
        return delve.current_trip(self.store, self.referee)


def state(store):
    rooms = {key: store.get(delve.ROOMS, key) for key in store.items(delve.ROOMS)}
    records = (store.get(each) for each in (delve.DELVE, delve.PILE, delve.PLANS))
    return fight.current_fight(store), *records, rooms, list(journal.notes(store))


@pytest.mark.parametrize("set_out", [False, True])
def test_award_xp_rounds_up_the_turn_once_the_party_has_set_out_and_leaves_the_treasure_on_offer(set_out):
    game = Campaign()
    if set_out:
        game.do(light.light)
    game.act(muster.add, "2 goblins hd 1")
    game.act(clock.end_round)
    game.slay()
    before = state(game.store)
    game.act(awards.award_experience)
    assert (game.trip.clock, game.trip.delve.turn) == ((60, 1) if set_out else (1, 0))
    history.undo(game.store)
    assert state(game.store) == before
    history.redo(game.store)
    game.do(aftermath.take_spoils)
    assert [kind for kind, _ in game.trip.pile.loot.coins] == ["ep"]
    assert (game.trip.party.character("c1").xp, game.trip.pile.xp, game.trip.delve.turn) == (20, 0, set_out)


def test_award_xp_clears_the_room_and_the_offer_lapses_with_the_next_turn():
    game = Campaign()
    game.do(levels.stock, 1, 1)
    game.do(levels.write, 1, monsters="2 orcs", treasure="5 gp")
    game.do(levels.fight, 1)
    game.slay()
    game.act(awards.award_experience)
    assert aftermath.offer(game.trip).room
    game.do(turns.next_turn)
    assert not aftermath.offer(game.trip)
    game.do(levels.take_treasure, 1)
    assert game.trip.pile.loot.coins == (("gp", 5),)


def test_a_nights_rest_from_the_party_page_ends_the_hours_penalty():
    game = Campaign()
    for _ in range(6):
        game.do(turns.next_turn)
    assert game.trip.scene["c1"].states == {State.UNRESTED}
    game.act(downtime.rest)
    game.do(turns.next_turn)
    assert not game.trip.scene["c1"].states


def test_a_true_name_is_in_no_log_journal_or_undo_label():
    game, labels = Campaign(), []
    game.do(levels.stock, 1, 1)
    game.do(levels.write, 1, monsters="", treasure="wand of cold 3 charges, potion of healing")
    for action, *args in (
        (levels.take_treasure, 1),
        (pile.change_charges, "Wand #1", -1),
        (pile.give, "Wand #1", "c1"),
        (pile.take_back, "Wand #1", "c1"),
        (town.sell, "Wand #1", 50),
        (pile.take_out, "Potion #2"),
        (town.come_home,),
    ):
        game.do(action, *args)
        labels.append(history.next_undo(game.store))
    shown = [*labels, *(each.text for each in journal.notes(game.store)), *map(str, game.trip.delve.log)]
    assert any("Wand #1" in each for each in labels)
    assert [each for each in shown if "of cold" in each.lower() or "of healing" in each.lower()] == []


def test_a_turn_writes_no_room_and_a_deleted_level_leaves_none():
    game = Campaign()
    game.do(levels.stock, 1, 20)
    game.store.take_unsaved()
    game.do(turns.next_turn)
    assert [key for key in game.store.take_unsaved() if key.startswith(delve.ROOMS.name)] == []
    game.do(levels.delete)
    assert game.store.items(delve.ROOMS) == []


def act_at_random(random, game):
    number = random.randint(1, 4)
    item = random.choice([each.name for each in game.trip.pile.loot.items] or ["Nothing"])
    if game.trip.scene.side(Side.FOES) and random.random() < 0.6:
        endings = [
            game.slay,
            lambda: game.act(awards.award_experience),
            lambda: game.do(aftermath.take_spoils, lair=True),
        ]
        return random.choice(endings)()
    plain = (turns.next_turn, turns.rest, turns.move_on, light.light, light.put_out, encounters.meet, encounters.fight)
    plain += (encounters.talk, pursuit.flee, pursuit.run, prepared.save, town.come_home, town.bank, levels.restock)
    plain += (levels.delete, travel.travel_a_day, travel.rest_a_day, hiring.check_loyalty, aftermath.take_spoils)
    choices = [
        *((each,) for each in plain),
        *((each, number) for each in (levels.fight, levels.fight, levels.reroll, levels.lock, levels.take_treasure)),
        (levels.stock, number, 4),
        (exploring.attempt, exploring.Task.SEARCH),
        (pile.add, "301 sp, 2 gems, wand of cold, sword +1"),
        (pile.give, item, "c1"),
        (pile.hide, item),
        (town.buy, "Torches (6)"),
        (hiring.hire, "c1", "Hob fighter 7 6"),
    ]
    return game.do(*random.choice(choices))


@pytest.mark.parametrize("seed", range(6))
def test_any_evening_reloads_undoes_and_redoes_exactly_and_a_refusal_changes_nothing(seed):
    random, game = Random(seed), Campaign(seed)
    game.do(levels.stock, 3, 4)
    states = [state(game.store)]
    while len(states) < 45:
        try:
            act_at_random(random, game)
        except RuleError:
            assert state(game.store) == states[-1]
        else:
            if state(game.store) != states[-1]:
                states.append(state(game.store))
            assert state(Store(game.store.texts)) == states[-1]
    store = Store(game.store.texts)
    for step, order in ((history.undo, states[-2::-1]), (history.redo, states[1:])):
        for expected in order:
            step(store)
            assert state(store) == expected
