"""The sheet, the calculators, a monster's page and the fight give one roll to hit."""

from dataclasses import replace
from random import Random

import pytest

from tableside.content.library import library
from tableside.dice import scripted
from tableside.rules.basics.routines import roll_routine
from tableside.rules.calculator import calculator_named
from tableside.rules.fight import attacks, magic, manoeuvres
from tableside.rules.fight.party import conditions_of, with_party
from tableside.rules.fight.toggles import Toggle
from tableside.rules.party import checks
from tableside.rules.party.character import Gear, Weapon

RANGES = {"short": Toggle.SHORT, "medium": None, "long": Toggle.LONG}


def in_the_fight(game, attacker, target):
    return attacks.aim_in(game.scene, game[attacker], game[target]).needed


def on_the_sheet(game, armour_class):
    """The least face that the sheet says hits this armour class, by its THAC0 and bonus."""
    check = checks.check_named(game.sheet("Brom"), "attack", game.rules, conditions_of(game.fight, "c1"))
    return check.target.value - check.bonus - armour_class


@pytest.mark.parametrize("seed", range(40))
def test_a_character(game, seed):
    random = Random(seed)
    held, level = random.choice(("fighter", "cleric", "magic-user", "thief")), random.randint(1, 14)
    weapon, strength = random.choice(("sword", "mace", "long bow", "sling")), random.randint(3, 17)
    armour_class, plus, at = random.randint(-2, 9), random.randint(-1, 3), random.choice(list(RANGES))
    game.switch(weapon_vs_ac=random.choice(("on", "off")))
    game.hero(as_=held, level=level, strength=strength)
    brom = replace(game.sheet("Brom"), gear=Gear(weapons=(Weapon(weapon, plus),)))
    game.fight = with_party(game.fight, game.fight.party.with_character(brom))
    game.add(f"Zog hd 1 ac {armour_class}")
    if not game.rules.on("weapon-vs-ac"):
        assert on_the_sheet(game, armour_class) == in_the_fight(game, "Brom", "Zog")
    if RANGES[at]:
        game.do(manoeuvres.toggle, RANGES[at], "Brom")
    typed = {"class": held, "level": level, "ac": armour_class, "weapon": weapon, "range": at, "strength": strength}
    answer = calculator_named("roll-needed").run(typed | {"modifier": plus}, rules=game.rules)
    assert answer.value == in_the_fight(game, "Brom", "Zog")


def test_the_figure_itself_with_a_spell(game):
    """THAC0 17 at level 4, AC 5, Strength 17 for +2 (Greyhawk), and Bless for +1."""
    game.hero(as_="fighter", level=4, strength=17, weapon="sword")
    game.add("Zog hd 1 ac 5")
    game.do(magic.cast, "Brom", "Bless", targets=["c1"])
    assert on_the_sheet(game, 5) == in_the_fight(game, "Brom", "Zog") == 17 - 5 - 2 - 1


@pytest.mark.parametrize(("entry", "modifier"), [("odnd/orc", 0), ("odnd/ogre", 0), ("basics/cyclops", -2)])
@pytest.mark.parametrize("armour_class", [-1, 2, 5])
def test_a_monster(game, entry, modifier, armour_class):
    monster = library().monster(entry)
    game.hero(ac=armour_class)
    game.add(monster.title)
    needed = in_the_fight(game, f"{monster.title} 1", "Brom")
    typed = {"hd": monster.hd, "ac": armour_class, "modifier": modifier}
    assert calculator_named("monster-roll-needed").run(typed).value == needed
    routine = replace(monster.routines[0], attacks=(replace(monster.routines[0].attacks[0], damage=""),))
    assert roll_routine(monster, routine, dice=scripted(needed))[0].best_armour == armour_class
