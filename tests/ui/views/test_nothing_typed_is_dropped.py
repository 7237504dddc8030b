"""The fight, the party and the delve use what was typed, do no more than they say, and log lines that read alone."""

import re
from dataclasses import replace
from html import unescape

import pytest

from tableside.campaign import fight as saved
from tableside.campaign import settings
from tableside.campaign.party import PARTY, change_character, current_party
from tableside.campaign.rolls import logged
from tableside.content.library import library
from tableside.dice import Roller, scripted
from tableside.errors import TablesideError
from tableside.render.calculators import answer_html
from tableside.rules.calculator import calculator_named
from tableside.rules.delve import hiring, light, pile, town
from tableside.rules.fight import attacks, corrections, morale, muster
from tableside.rules.fight.conditions import State
from tableside.rules.in_force import DEFAULT_RULES
from tableside.rules.party.advancement import level_gains
from tableside.rules.party.character import ClassLevel, Party
from tableside.rules.party.typed_line import described
from tableside.ui.actions import dice
from tableside.ui.session import Session
from tableside.ui.views.delve import DelveView
from tableside.ui.views.party import PartyView
from tests.ui.views.controls import Controls
from tests.ui.views.test_fight_view import Page


class Table(Page):
    def enter(self, label, typed, dice=()):
        """Tap with these numbers in the fields of these labels. A label that recurs takes a list."""
        fields = {}
        for shown, name, rest in re.findall(r'(?:<span>([^<]+)</span>)?<input[^>]* name="([^"]+)"([^>]*)', self.html):
            [its_label] = re.findall(r'aria-label="([^"]+)"', rest) or [shown]
            fields.setdefault(unescape(its_label), []).append(name)
        values = {key: value if isinstance(value, list) else [value] for key, value in typed.items()}
        pairs = (pair for key, some in values.items() for pair in zip(fields[key], map(str, some), strict=True))
        self.tap(label, dice, **dict(pairs))
        assert not self.session.dice.remaining

    def play(self, action, *args, **kwargs):
        self.view.state.play(action, *args, **kwargs)
        self.view.refresh()

    def switch(self, switch):
        settings.save_rules(self.session.store, self.session.rules.choosing(switch, "on"))
        self.view.refresh()

    def act_as(self, name):
        self.tap(name)
        self.tap("Act")

    def hire(self):
        """Makes Hob, who is c2, a retainer."""
        change_character(self.session.store, "c2", lambda hob: replace(hob, morale=7))

    @property
    def said(self):
        lines = saved.next_undo(self.session.store).lines
        return " | ".join(text for line in lines for text in (line.text, *line.working))

    @property
    def party(self):
        return current_party(self.session.store)


def toasts(session):
    return unescape(" ".join(str(each["html"]) for each in session.effects if each["kind"] == "toast"))


def threatened(peril, *who):
    page = Table("pc Brom 4 30, Ash 4 30, ogre")
    for each in who:
        page.view.on_threaten({"who": each, "peril": peril})
    page.view.refresh()
    return page


def test_roll_both_uses_each_number_that_was_typed():
    page = threatened("paralysis", "c1", "c2")
    assert "data-gathers" in page.html
    page.enter("Roll both", {"The roll at the table": [15, 17]})
    assert re.search("Brom saves.*Rolls 15.*Ash saves.*Rolls 17", page.said)


def test_roll_both_names_a_number_whose_save_was_no_longer_due():
    page = threatened("paralysis", "c1", "c1")
    page.enter("Roll both", {"The roll at the table": [1, 17], "Turns, if it fails": [5, ""]})
    assert "Brom is paralysed for 5 turns." in page.said
    assert "The 17 that you typed was not used." in toasts(page.session)


def test_roll_both_keeps_the_modifier_for_morale():
    page = Table("pc Brom 4 30, ogre morale 7, orc morale 7")
    page.play(morale.check_morale, "m1", "m2")
    first, second = (each.id for each in saved.current_fight(page.session.store).prompts)
    page.tap("Roll both", (), **{f"roll {first}": "8", f"modifier {first}": "1", f"roll {second}": "8"})
    assert re.search(r"Morale holds: Ogre 1 fights on.*Morale fails: Orc 1 breaks", page.said)


@pytest.mark.parametrize(
    ("peril", "label", "told"),
    [
        ("paralysis", "Turns", "paralysed for 4 turns"),
        ("poison", "Damage", "takes 4 poison"),
        ("disease", "Days", "4 days"),
    ],
)
def test_what_a_failed_save_does_takes_the_tables_dice(peril, label, told):
    page = threatened(peril, "c1")
    page.enter("Failed", {f"{label}, if it fails": 4})
    assert told in page.said
    page.undo()
    page.enter("Saved", {f"{label}, if it fails": 4})
    assert f"Not needed: the 4 entered for {label.lower()}" in page.said


def test_turning_takes_the_tables_dice():
    page = Table("pc Odo cleric 1 4 9, 3 skeletons")
    page.act_as("Odo")
    page.enter("Turn undead", {"2d6 roll": 12, "How many": 2, "Rounds": 3})
    assert "Odo turns Skeleton 1 and Skeleton 2 for 3 rounds." in page.said
    page.undo()
    page.enter("Turn undead", {"2d6 roll": 2, "How many": 2, "Rounds": 3})
    assert page.said.count("Not needed") == 2


def test_individual_initiative_takes_the_tables_dice_and_rolls_the_rest():
    page = Table("pc Brom 4 30, Ash 4 30, ogre")
    page.switch("individual-initiative")
    page.enter("Roll initiative", {"Brom: initiative": 6, "Ogre 1: initiative": 2}, dice=(4,))
    assert "Brom 6, Ash 4 and Ogre 1 2" in page.said


GHOUL_ROLLS = {"Claw (1 of 2): d20 roll": 2, "Claw (2 of 2): d20 roll": 3, "Bite: d20 roll": 19}


@pytest.mark.parametrize(
    "typed",
    [
        {**GHOUL_ROLLS, "Claw (1 of 2): damage": 0, "Claw (2 of 2): damage": 0, "Bite: damage": 3},
        {**GHOUL_ROLLS, "Bite: damage": 3},
        {"Claw (1 of 2): d20 roll": 2, "Claw (2 of 2): d20 roll": 3, "Bite: damage": 3},
        {"Bite: damage": 3},
    ],
)
def test_each_of_a_ghouls_blows_has_its_own_fields(typed):
    page = Table("pc Brom 4 30, ghoul")
    page.switch("house-ghoul")
    page.act_as("Ghoul 1")
    assert "Hit for 3" not in page.html
    page.enter("Attack", typed, dice=(100,))
    assert re.search(r"hits Brom once for 3\..*bite (19: )?hits for 3", page.said)
    assert "Not needed" not in page.said
    assert "must save against paralysis, from Ghoul 1's bite" in unescape(page.html)


@pytest.mark.parametrize("damage", [[0, 0, 3], [3]])
def test_a_programs_damage_is_for_each_blow_or_for_each_hit(damage):
    page = Table("pc Brom 4 30, ghoul")
    page.play(attacks.attack, "m1", rolls=[2, 3, 19], damage=damage)
    assert "bite 19: hits for 3" in page.said


def test_with_no_party_typed_damage_is_used():
    page = Table("ghoul")
    page.act_as("Ghoul 1")
    page.enter("Attack", {**GHOUL_ROLLS, "Bite: damage": 4}, dice=(1, 1))
    assert "for 4 damage" in page.said


def brom_is_up():
    page = Table("pc Brom 4 30, Ash 4 30, ogre hp 30")
    page.tap("The party rolled 6", dice=(1,))
    page.tap("Done moving")
    return page


def test_roll_for_all_uses_the_numbers_on_the_card():
    page = brom_is_up()
    page.enter("Roll for all 2", {"d20 roll": 19, "Damage": 7}, dice=(1,))
    assert re.search("Brom hits Ogre 1 for 7.*Ash misses", page.said)


@pytest.mark.parametrize("label", ["Miss", "No attack", "Skip phase", "Hit for 5"])
def test_a_button_with_no_use_for_a_number_says_so(label):
    page = brom_is_up()
    page.enter(label, {"Damage": 7})
    assert "The 7 that you typed was not used." in toasts(page.session)


def test_a_toggle_is_no_part_of_the_form_that_a_tap_empties():
    charge = next(each for each in Controls(brom_is_up().html).found if each["label"] == "Charge")
    assert charge["form"] == {"form": "", "who": "c1"}


def test_a_condition_names_the_fields_that_it_has_no_use_for():
    page = Table("ogre")
    page.play(corrections.give_condition, State.ASLEEP, "m1", name="Cursed", amount="2")
    assert page.said.count("Not needed") == 2


def test_typed_experience_counts_with_the_routed_too():
    page = Table("pc Brom 4 12, 5 ghouls")
    page.play(corrections.give_condition, State.FLED, "m1", "m2", "m3", "m4", "m5")
    assert "has 300 XP for five ghouls" in page.html
    page.tap("Award 125 XP, with the routed", monsters="300")
    assert "300 XP each for Brom" in page.said


def test_the_house_rule_explains_its_example():
    assert "5 × (20 + 5) = 125 XP" in library().entry("house/experience").text


def test_one_who_is_taken_out_misses_this_fight_and_its_award_and_no_other():
    page = Table("pc Brom 4 12, Ash 4 12, orc")
    page.act_as("Ash")
    page.tap("Take out of the fight")
    assert not saved.current_fight(page.session.store).named("Ash").standing
    page.play(corrections.damage, "99", "m1")
    page.tap("Award XP", gold="90")
    assert [(each.away, each.xp, each.gear.gold) for each in page.party] == [(False, 100, 90), (False, 0, 0)]
    page.type("orc")
    assert saved.current_fight(page.session.store).named("Ash").able


@pytest.mark.parametrize("how", ["Retreat", "Withdraw"])
@pytest.mark.parametrize("delving", [False, True])
def test_a_retainer_who_fled_has_no_share(how, delving):
    page = Table("pc Brom 4 12, Hob 4 12, orc")
    delve = DelveView(page.session).state
    page.hire()
    if delving:
        delve.play(light.light)
    page.play(corrections.damage, "99", "m1")
    page.play(morale.check_morale, "c2")
    page.tap("Breaks")
    page.tap(how)
    if delving:
        page.tap("Back to the delve")
        assert "Hob fled, and has no share in town" in page.said
        delve.play(pile.add, "90 gp")
        delve.play(town.come_home)
    else:
        page.tap("Award XP", gold="90")
        assert "Hob left the fight, and has no share." in page.said
    assert [(each.away, each.xp, each.gear.gold) for each in page.party] == [(False, 100, 90), (delving, 0, 0)]


@pytest.mark.parametrize(
    ("answer", "told"), [("Holds", "Thing fights after all"), ("Breaks", "Thing will not fight, with a morale of 2.")]
)
def test_a_pacifists_line_says_one_thing(answer, told):
    page = Table("pc Brom 4 12, thing hd 1 ac 9 morale 2")
    page.tap("The party rolled 1", dice=(6,))
    page.tap(answer)
    assert page.said.startswith(told) and "(will not fight)" not in page.said


def test_a_failed_roll_from_the_morale_calculator_is_headed_as_a_check():
    html = answer_html(calculator_named("morale"), {"rating": 8}, DEFAULT_RULES, library())
    session = Session(dice=scripted(6, 6))
    dice.roll(session, Controls(html).found[0]["data"])
    assert [(line.title, line.result) for line in logged(session.store)] == [("Morale check", "failure")]


@pytest.fixture
def sheets():
    return PartyView(Session(dice=Roller(1)))


def names(view):
    return [each.name for each in view.state.party]


def test_real_dice_are_remembered(sheets):
    sheets.on_real_dice({"value": "on"})
    again = PartyView(sheets.session)
    assert again.state.real_dice


def test_roll_up_says_that_it_has_no_use_for_typed_figures(sheets):
    sheets.typed[2].value_input = "12"
    sheets._roll_up()
    assert "The 12 that you typed was not used." in toasts(sheets.session)


@pytest.mark.parametrize("other", ["cleric", "thief", "magic-user/thief", "fighter/thief", ""])
def test_another_class_and_back_leaves_level_and_hit_points(sheets, other):
    brom = described("Brom fighter", 2, 26)
    held = ClassLevel(brom.classes[0].character_class, 5, 16_000, (8, 5, 4, 6, 3))
    sheets.state.save("Add", Party().adding(replace(brom, classes=(held,))))
    for classes in (other, "fighter"):
        sheets.state.edit("c1", "classes", classes)
    after = sheets.state.party.character("c1")
    assert (after.level, after.classes[0].xp, after.max_hit_points, level_gains(after)) == (5, 16_000, 26, ())
    assert after.classes == (held,) or other in ("", "magic-user/thief")


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("Zed magic user 3", ("Zed", "human", "magic-user", 3)),
        ("Zed Magicuser level 3", ("Zed", "human", "magic-user", 3)),
        ("Zed 3rd level fighting man", ("Zed", "human", "fighter", 3)),
        ("Zed half elf fighter / magic user 3", ("Zed", "half-elf", "fighter/magic-user", 3)),
        ("Zed thief 3 halfling", ("Zed", "hobbit", "thief", 3)),
        ("Zed the Magic User", ("Zed the Magic User", "human", "", 1)),
        ("Guard 2", ("Guard 2", "human", "", 1)),
        ("Dwarf 2 fighter", ("Dwarf 2", "human", "fighter", 1)),
    ],
)
def test_a_class_is_read_as_people_write_it(sheets, words, read):
    sheets.state.add_line(f"{words} 9 8")
    for who in (*sheets.state.party, *Table(f"pc {words} 9 8").party):
        assert (who.name, who.race, "/".join(each.character_class for each in who.classes), who.level) == read


def test_a_level_with_no_known_class_does_not_pass_in_silence(sheets):
    with pytest.raises(TablesideError, match="A level needs a class"):
        sheets.state.add_line("Zed elf 3 9 8")
    sheets.state.add_line("Zed ranger 3 9 8")
    assert "Zed ranger 3 has no class" in toasts(sheets.session)


def test_a_newcomer_whose_name_is_taken_gets_a_number(sheets):
    state = sheets.state
    state.add_line("Brom 4 12, brom 4 12")
    assert "There is already a brom, so this one is brom 2." in toasts(sheets.session)
    state.add_quickly("Brom", "9", "3", morale="7", employer="c2")
    state.roll_abilities("Brom")
    state.finish_draft()
    assert logged(sheets.session.store)[-1].title == "Brom 4"
    state.play(muster.add, "pc Brom 4 12")
    DelveView(sheets.session).state.play(hiring.hire, "c5", "Brom 2 9 3", roll=12)
    assert names(sheets) == ["Brom", "brom 2", "Brom 3", "Brom 4", "Brom 5", "Brom 6"]


def test_nobody_is_renamed_to_anothers_name(sheets):
    sheets.state.play(muster.add, "pc Brom 4 12, Ash 4 12, 2 orcs")
    with pytest.raises(TablesideError, match="Try BROM 2"):
        sheets.state.edit("c2", "name", "BROM")
    for who, name in (("c2", "Brom"), ("m2", "Orc 1")):
        with pytest.raises(TablesideError, match="Someone else is called"):
            sheets.state.play(corrections.correct, who, name=name)
    sheets.state.edit("c2", "name", "ASH")
    assert names(sheets) == ["Brom", "ASH"]


def test_stored_twins_open_and_can_be_changed(sheets):
    twins = Party(tuple(replace(described("Brom", 4, 12), id=each) for each in ("c1", "c2")), 2)
    sheets.session.store.put(PARTY, PARTY.loads(PARTY.dumps(twins)))
    sheets.state.edit("c2", "hit-points", "3")
    assert names(sheets) == ["Brom", "Brom"]
