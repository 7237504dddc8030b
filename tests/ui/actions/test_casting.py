"""The card on which magic is aimed, driven by the controls that it draws."""

from dataclasses import replace
from html.parser import HTMLParser

import pytest

from tableside.campaign import fight as saved
from tableside.campaign import history
from tableside.campaign.party import PARTY, change_character
from tableside.campaign.rolls import logged
from tableside.dice import Roller
from tableside.rules.fight import corrections, muster
from tableside.rules.fight.conditions import State
from tableside.rules.party.character import Memorised, Spellbook
from tableside.ui.app import App
from tableside.ui.bridge import Bridge
from tableside.ui.session import Session
from tests.ui.views.controls import Controls
from tests.ui.worker import ask


class Ticks(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.on = {}
        self.feed(html)

    def handle_starttag(self, _tag, attributes):
        if "checked" in (attributes := dict(attributes)):
            self.on[attributes["name"]] = "on"


class Table:
    """Mira (c1) is a magic-user, Ann (c2) a cleric, and Brom (c3) a wounded fighter."""

    def __init__(self):
        self.session = session = Session(dice=Roller(1))
        self.app, session.bridge, self.card = App(session=session), Bridge(session), ""
        for view in ("party", "fight"):
            session.bridge.mount(view, {})
        session.bridge.views["party"].state.add_line("Mira magic-user 5 9 12, Ann cleric 4 5 14, Brom fighter 3 4 20")
        for who, spells in (("c1", "sleep fire-ball light"), ("c2", "cure-light-wounds bless")):
            book = Spellbook(memorised=tuple(Memorised(f"odnd/{each}") for each in spells.split()))
            change_character(session.store, who, lambda each, book=book: replace(each, spellbook=book))
        self.play(corrections.damage, "9", "c3")

    def play(self, action, *args):
        saved.play(self.session.store, self.session.referee(), action, *args)

    def send(self, act, /, **args):
        """Returns what the page is told in a toast or a refusal."""
        effects = ask(self.app, act, args)["effects"]
        self.card = next((each["html"] for each in effects[::-1] if each["kind"] == "dialog"), self.card)
        return " ".join(e.get("html") or e["text"] for e in effects if e["kind"] in ("toast", "refuse", "fault"))

    def view(self, view, method, **args):
        return self.send("views.call", view=view, method=method, **args)

    def tap(self, label, **typed):
        control = next(each for each in Controls(self.card).found if each["label"].strip() == label)
        return self.send(
            control["data"]["act"], **{**control["form"], **Ticks(self.card).on, **control["data"], **typed}
        )

    @property
    def fight(self):
        return saved.current_fight(self.session.store)


@pytest.fixture
def table():
    return Table()


def test_sleep_on_four_orcs_is_two_taps_and_one_step(table):
    table.play(muster.add, "4 orcs, ghoul")
    before = table.fight
    assert not table.send("casting.show", who="c1", source="spell", what="odnd/sleep")
    assert "undead" in table.card and table.fight == before
    assert not table.tap("Cast on 4", **{"die pool": "9"})
    assert [State.ASLEEP in each.states for each in table.fight.combatants[3:]] == [True] * 4 + [False]
    assert not table.card
    history.undo(table.session.store)
    assert table.fight == before


def test_the_card_shows_each_save_and_a_bad_number_spends_nothing(table):
    table.play(muster.add, "orc hp 30")
    table.send("casting.show", who="c1", source="spell", what="odnd/fire-ball")
    assert "5d6 fire damage" in table.card and "16 or more" in table.card
    before = table.fight
    for field, typed, cause in (("die damage", "31", "5d6 gives 5 to 30"), ("level", "lots", "level must be")):
        table.tap("Cast on 1", **{field: typed})
        assert cause in table.card and f'value="{typed}"' in table.card
    assert table.fight == before
    assert not table.tap("Cast on 1", level="", **{"die damage": "20", "die save m1": "16"})
    assert table.fight.named("Orc 1").wounds == 10


def test_a_spent_spell_is_cast_again_only_after_a_warning(table):
    table.play(muster.add, "orc hp 90")
    table.view("fight", "cast", who="c1", spell="fireball")
    stale = table.card
    assert not table.tap("Cast on 1")
    table.card = stale
    before = table.fight
    table.tap("Cast on 1")
    assert "already cast Fire Ball" in table.card and table.fight == before
    table.view("fight", "cast", who="c1", spell="Fire Ball")
    assert "already cast Fire Ball" in table.card
    assert not table.tap("Cast on 1 anyway")
    assert table.fight != before


def test_a_cure_from_the_sheet_goes_to_the_most_wounded_or_to_whoever_is_tapped(table):
    table.view("party", "spell", id="c2", use="cast", spell="odnd/cure-light-wounds")
    assert Ticks(table.card).on == {"target c3": "on"}
    args = {"who": "c2", "source": "spell", "what": "odnd/cure-light-wounds", "target c3": "on", "target c1": "on"}
    table.send("casting.choose_target", target="c1", **args)
    assert Ticks(table.card).on == {"target c1": "on"}
    table.send("casting.choose_target", target="c3", aloud="", **args)
    assert not table.tap("Cast on 1", **{"die heal": "6"})
    assert table.session.store.get(PARTY).character("c3").hit_points == 17
    assert "Brom: healed of 6" in logged(table.session.store)[-1].result


def test_another_use_from_the_sheet_is_still_told_in_the_log_of_rolls(table):
    table.play(corrections.give_condition, State.PARALYSED, "c1")
    table.view("party", "spell", id="c2", use="cast", spell="odnd/cure-light-wounds")
    table.tap("Cure Paralysis")
    table.tap("Cast on 1")
    assert "Mira: cured (paralysed)" in logged(table.session.store)[-1].result


def test_bless_from_its_page_enters_the_sheets_rolls(table):
    table.send("casting.choose_caster", entry="odnd/bless")
    assert "Mira" not in table.card
    table.tap("Ann")
    assert not table.tap("Cast on 3")
    table.view("party", "check", id="c3", key="attack")
    assert "Bless +1" in [step.text for step in logged(table.session.store)[-1].steps]


def test_a_ring_is_worn_and_a_potion_drunk_from_the_sheet(table):
    for name in ("ring of protection", "Healing potion"):
        table.view("party", "add_item", id="c3", name=name)
    assert not table.view("party", "take_up", id="c3", name="ring of protection")
    table.view("party", "check", id="c3", key="save-spells")
    assert "Ring of protection +1" in [step.text for step in logged(table.session.store)[-1].steps]
    table.send("casting.show", who="c3", source="item", what="Healing potion")
    table.tap("Use on 1", **{"die heal": "7"})
    brom = table.session.store.get(PARTY).character("c3")
    assert (brom.hit_points, [each.name for each in brom.gear.items]) == (18, ["ring of protection"])


@pytest.mark.parametrize(
    "typed", ["wand of cold, 3 charges", "Wand of Cold (3 charges)", "wand of cold with 3 Charges"]
)
def test_a_typed_wand_has_the_charges_that_were_typed_and_spends_them(table, typed):
    table.play(muster.add, "orc")
    table.view("party", "add_item", id="c1", name=typed)
    table.send("casting.show", who="c1", source="item", what="Wand of Cold")
    assert not table.tap("Use on 1")
    assert [each.charges for each in table.session.store.get(PARTY).character("c1").gear.items] == [2]


def test_the_attack_card_warns_of_a_blow_that_cannot_harm(table):
    table.play(muster.add, "wight hp 20")
    table.view("fight", "tab", who="c3", tab="act")
    view = table.session.bridge.views["fight"]
    view.refresh()
    assert "cannot harm Wight 1, which is harmed only by silver or magic" in view.selection.object
    table.view("fight", "attack", who="c3", damage="4")
    table.view("fight", "attack", who="c3", damage="5", anyway="on")
    assert table.fight.named("Wight 1").wounds == 5


def test_names_stay_text_on_the_card(table):
    table.play(muster.add, "orc")
    table.view("fight", "correct", who="m1", figure="name", value='<i>"x')
    table.send("casting.show", who="c1", source="spell", what="odnd/fire-ball")
    assert "&lt;i&gt;" in table.card and "<i>" not in table.card


def test_none_and_all_reach_a_caster_who_is_away(table):
    change_character(table.session.store, "c2", lambda each: replace(each, away=True))
    table.view("party", "spell", id="c2", use="cast", spell="odnd/bless")
    table.tap("None of: Party")
    assert not Ticks(table.card).on
    table.tap("All of: Party")
    assert set(Ticks(table.card).on) == {"target c1", "target c2", "target c3"}
