"""Taps that the rules refuse, and the button that overrides them, sent as the page sends them."""

import re
from dataclasses import replace

import pytest

from tableside.campaign import fight as saved
from tableside.campaign.party import PARTY, change_character
from tableside.campaign.rolls import logged
from tableside.campaign.store import CURRENT
from tableside.dice import Roller
from tableside.rules.fight import attacks, muster, rounds
from tableside.rules.fight.referee import Referee
from tableside.rules.party.character import Memorised, Spellbook
from tableside.ui.app import App
from tableside.ui.bridge import Bridge
from tableside.ui.session import Session
from tests.ui.worker import ask

# It has no effects, and so no card on which to be refused.
SPELL = "odnd/detect-magic-cleric"


class Table:
    """Ann (c1) is a cleric with a spell, a scroll and the 3,000 XP of level 3. She faces a skeleton."""

    def __init__(self):
        self.session = session = Session(dice=Roller(1))
        self.app, session.bridge = App(session=session), Bridge(session)
        for view in ("party", "fight", "spells"):
            session.bridge.mount(view, {})
        session.bridge.views["party"].state.add_line("Ann cleric 2 ac 5 hp 4")
        book = Spellbook(memorised=(Memorised(SPELL),), scrolls=(SPELL,))
        change_character(session.store, "c1", lambda ann: replace(ann, spellbook=book))
        self.tap("party", "edit", field="xp:cleric", value="3000")
        self.tap("spells", "open", hash="caster=c1")
        self.play(muster.add, "skeleton hp 5")

    def play(self, action, *args, **kwargs):
        saved.play(self.session.store, Referee(self.session.dice), action, *args, **kwargs)

    def send(self, act, **args):
        """Returns what the page is told in a toast or a refusal."""
        effects = ask(self.app, act, args)["effects"]
        told = (each.get("html") or each["text"] for each in effects if each["kind"] in ("toast", "refuse", "fault"))
        return " ".join(told)

    def tap(self, view, method, **args):
        return self.send("views.call", view=view, method=method, id="c1", who="c1", **args)

    @property
    def ann(self):
        return self.session.store.get(PARTY).character("c1")

    @property
    def state(self):
        return saved.current_fight(self.session.store), logged(self.session.store)


@pytest.fixture
def table():
    return Table()


TAPS = [
    ("party", "gain_level", {"class": "cleric", "level": "3"}, "gain a level"),
    ("party", "spell", {"use": "cast", "spell": SPELL}, "cast"),
    ("party", "spell", {"use": "read", "spell": SPELL}, "read a scroll"),
    ("party", "check", {"key": "attack"}, "strike"),
    ("party", "check", {"key": "damage"}, "strike"),
    ("party", "check", {"key": "turning-level"}, "turn undead"),
    ("spells", "cast", {"entry": SPELL}, "cast"),
    ("fight", "attack", {"damage": "2"}, "strike"),
    ("fight", "miss", {}, "strike"),
    ("fight", "cast", {"spell": SPELL}, "cast"),
    ("fight", "turn_undead", {"roll": "2"}, "turn undead"),
]


@pytest.mark.parametrize(("view", "method", "args", "deed"), TAPS)
def test_a_tap_for_the_dead_does_nothing_until_it_is_overridden_and_then_acts_once(table, view, method, args, deed):
    table.tap("party", "heal", points="-4")
    before = table.state
    told = table.tap(view, method, **args)
    assert f"Ann is dead, and cannot {deed}." in told
    assert table.state == before
    (act,) = re.findall(r'data-act="([^"]+)">Do it anyway', told)
    assert not table.send(act)
    after = table.state
    assert after != before
    assert "nothing was done" in table.send(act)
    assert table.state == after


@pytest.mark.parametrize(("view", "method", "args", "deed"), TAPS[1:])
def test_one_who_has_fallen_in_a_tied_round_is_refused_on_no_page(table, view, method, args, deed):
    table.play(rounds.roll_initiative, party=3, foes=3)
    table.play(attacks.attack, saved.current_fight(table.session.store).named("Skeleton 1").id, damage=[4])
    assert table.ann.is_down
    assert not table.tap(view, method, **args)


def test_a_second_award_is_offered_and_not_paid(table):
    assert not table.tap("fight", "award", monsters="0", gold="100")
    assert "Do it anyway" in table.tap("fight", "award", monsters="0", gold="100")
    assert table.ann.gear.gold == 100
    table.send("refusal.override")
    assert table.ann.gear.gold == 200


def test_the_dead_still_save_and_their_level_can_be_typed(table):
    table.tap("party", "heal", points="-4")
    change_character(table.session.store, "c1", lambda ann: ann.holding(replace(ann.classes[0], hit_rolls=(1, 3))))
    assert not table.tap("party", "check", key="save-death")
    assert not table.tap("party", "edit", field="level:cleric", value="3")
    assert table.ann.level == 3


@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_override_lapses_once_the_campaign_changes(table, elsewhere):
    table.tap("party", "heal", points="-4")
    table.tap("party", "spell", use="cast", spell=SPELL)
    if elsewhere:
        table.session.store.put(CURRENT, "another")
    else:
        table.tap("party", "heal", points="-1")
    assert "nothing was done" in table.send("refusal.override")


def test_a_level_is_given_only_if_it_is_the_next_and_is_earned(table):
    def gain(level):
        return table.tap("party", "gain_level", level=str(level), **{"class": "cleric"})

    table.tap("party", "edit", field="xp:cleric", value="6000")  # Level 4.
    assert not gain(3)
    assert gain(3) == "Ann is a level 3 cleric, and is not due level 3."
    assert not gain(4)
    assert "not due level 5" in gain(5)
    assert table.ann.level == 4


def test_a_repeated_tap_on_a_weapon_reaches_no_other(table):
    for name in ("mace", "mace +1", "sling", "mace"):
        table.tap("party", "add_weapon", name=name)
    table.tap("party", "drop_weapon", weapon="Mace")
    assert list(map(str, table.ann.gear.weapons)) == ["Mace", "Mace +1", "Sling"]
    for _ in range(2):
        table.tap("party", "wield", weapon="Sling")
    assert not table.tap("party", "drop_weapon", weapon="Mace +1")
    assert "no longer has that weapon" in table.tap("party", "drop_weapon", weapon="Mace +1")
    assert list(map(str, table.ann.gear.weapons)) == ["Sling", "Mace"]
