"""Each use of each cleric spell that has effects. `test_spells` says how to read a case."""

import pytest

from tableside.rules.fight.conditions import State
from tests.rules.fight.test_spells import ALLY, FIGHTER, FOE, MAN, SRD, UNDEAD, WARDED, Case, Who, play, untested

HURT, CORPSE = Who(wounds=20), Who("5", hp=30, wounds=30, as_="fighter")
RECOVERING = "alive with 1 hp; Raise Dead 14 days: no attack or spell"

# fmt: off
CASES = [
    Case("cure-light-wounds", SRD, [HURT], [4], ["+5 hp"]),
    Case("cure-light-wounds", SRD, [Who(wounds=2)], [6], ["+2 hp"]),
    Case("cure-light-wounds", SRD, [Who(tags="undead", wounds=5)], [], [""]),
    Case("cure-light-wounds", SRD, [Who(wounds=5, has=State.PARALYSED)], [], ["not paralysed"], "Cure Paralysis"),
    Case("cure-light-wounds", SRD, [FOE], [19, 4], ["-5 hp"], "Cause Light Wounds"),
    Case("cure-light-wounds", SRD, [FOE], [2], [""], "Cause Light Wounds"),
    Case("protection-from-evil-cleric", SRD, caster=f"Protection from Evil 12 turns: {WARDED}"),
    Case("light-cleric", SRD, [ALLY], [], ["Light 12 turns"]),
    Case("light-cleric", SRD, [FOE], [13], ["blind 12 turns: no attack"], "Blinding Light"),
    Case("light-cleric", SRD, [FOE], [], ["Darkness 12 turns"], "Darkness"),

    Case("hold-person-cleric", SRD, [MAN, MAN, MAN, FOE], [2, 13, 14], ["paralysed 9 turns", "", "", ""]),
    Case("hold-person-cleric", SRD, [MAN], [15], ["paralysed 9 turns"]),
    Case("hold-person-cleric", SRD, [MAN], [16], [""]),
    Case("bless", SRD, [ALLY, ALLY], [], ["Bless 6 turns: to_hit 1, damage 1, morale 1"] * 2),
    Case("bless", SRD, [FOE, FOE], [13, 14], ["Blight 6 turns: to_hit -1, damage -1, morale -1", ""], "Blight"),
    Case("silence", 1617, [ALLY, FOE], [], ["Silence, 15' Radius 12 turns: no spell"] * 2),
    Case("silence", SRD, [FOE], [13], ["Silenced 12 turns: no spell"], "Silenced"),
    Case("snake-charm", 1624, [Who("3", "snake")] * 3 + [FOE], [1], ["charmed 7 rounds"] * 2 + ["", ""], level=6),
    Case("snake-charm", 1627, [Who("6", "snake")], [4], ["charmed 5 turns"], "Charm Calm Snakes", level=6),

    Case("remove-curse-cleric", SRD, [FOE], [], [""], logs="nothing to cure"),
    Case("remove-curse-cleric", SRD, [FOE], [13], ["Curse"], "Curse"),
    Case("remove-curse-cleric", SRD, [FOE], [13], ["Curse on Saves: saves -2"], "Curse on Saves"),
    Case("remove-curse-cleric", SRD, [FOE], [13], ["Curse on Attacks: to_hit -4"], "Curse on Attacks"),
    Case("cure-disease", SRD, [Who(has=State.DISEASED)], [], ["not diseased"]),
    Case("cure-disease", SRD, [Who(tags="green-slime")], [], ["dead"], "Kill Green Slime"),
    Case("cure-disease", SRD, [FOE], [], [""], "Kill Green Slime"),
    Case("cure-disease", SRD, [FOE], [13, 12, 3],
         ["diseased: to_hit -2, immune healing; Cause Disease strikes 15 days"], "Cause Disease"),
    Case("cure-disease", SRD, [FOE], [14], [""], "Cause Disease"),
    Case("continual-light-cleric", SRD, [ALLY], [], ["Continual Light"]),
    Case("continual-light-cleric", SRD, [FOE], [13], ["blind: no attack"], "Blinding Light"),
    Case("continual-light-cleric", SRD, [FOE], [], ["Continual Darkness"], "Continual Darkness"),
    Case("prayer", 1634, [FOE], [], ["Prayer 2 rounds: saves -1"], level=10),
    Case("prayer", 1634, [FOE], [], ["Prayer 2 rounds: saves -2"], level=11),
    Case("prayer", 1635, [FOE], [], ["Prayer 2 rounds: saves -3"], level=21),

    Case("neutralize-poison", SRD, [Who(has=State.POISONED)], [], ["not poisoned"]),
    Case("neutralize-poison", SRD, [CORPSE], [], ["alive with 1 hp"], "Revive the Poisoned"),
    Case("cure-serious-wounds", SRD, [HURT], [3, 4], ["+9 hp"]),
    Case("cure-serious-wounds", SRD, [FOE], [19, 3, 4], ["-9 hp"], "Cause Serious Wounds"),
    Case("protection-from-evil-10-cleric", SRD, [ALLY], [], [f"Protection from Evil, 10' Radius 6 turns: {WARDED}"]),
    Case("turn-sticks-to-snakes", SRD, dice=[1, 2] + [4] * 3, brings="3 Stick Snake, summoned 6 turns"),

    Case("dispel-evil", SRD, [UNDEAD, Who(tags="enchanted"), FOE], [13, 14], ["dead", "afraid 1 turn", ""],
         caster="Dispel Evil 1 turn"),
    Case("dispel-evil", SRD, [UNDEAD], [15], ["dead"], "Banish One"),
    Case("dispel-evil", SRD, [UNDEAD], [16], ["afraid"], "Banish One"),
    Case("dispel-evil", SRD, [ALLY], [], [""], "Break a Curse", logs="is free of one cursed item"),
    Case("raise-dead", 292, [CORPSE], [50], [RECOVERING]),
    Case("raise-dead", 292, [CORPSE], [51], [""], logs="does not survive"),
    Case("raise-dead", SRD, [FIGHTER], [], [""]),
    Case("raise-dead", SRD, [UNDEAD], [13], ["dead"], "Destroy Undead"),
    Case("raise-dead", SRD, [FOE], [9], ["dead"], "Finger of Death"),
    Case("raise-dead", SRD, [FOE], [10], [""], "Finger of Death"),
    Case("quest", SRD, [FOE], [13], ["Quest"]),
    Case("quest", SRD, [ALLY], [], [""], "Remove Quest", logs="5%"),
    Case("insect-plague", SRD, [Who("2"), Who("2+1")], [], ["afraid 1 day", ""], caster="Insect Plague 1 day"),

    Case("animate-objects", 1655, dice=[4] * 8, brings="1 Animated Statue, summoned 6 turns"),
    Case("animate-objects", 1656, dice=[4] * 16, use="Two Statues", brings="2 Animated Statue, summoned 6 turns"),
    Case("animate-objects", 1658, use="Animated Objects", caster="Animated Objects 6 turns"),
    Case("blade-barrier", 1668, [FOE], [10] * 7, ["-70 hp"], caster="Blade Barrier 12 turns"),
    Case("word-of-recall", 1675, caster="vanished"),
    Case("conjure-animals", 1683, dice=[4] * 9, use="Elephant", brings="1 Elephant, summoned 10 turns"),
    Case("conjure-animals", 1684, dice=[4] * 6, use="Rhinoceros", brings="1 Rhinoceros, summoned 10 turns"),
    Case("conjure-animals", 1684, dice=[4] * 15, use="Lions", brings="3 Lion, summoned 10 turns"),
    Case("conjure-animals", 1684, dice=[4] * 18, use="Tigers", brings="3 Tiger, summoned 10 turns"),
    Case("conjure-animals", 1685, dice=[4] * 12, use="Wolves", brings="6 Wolf, summoned 10 turns"),
    Case("conjure-animals", 1686, use="Other Animals", caster="Other Animals 10 turns"),

    Case("earthquake", 1694, [FOE, FOE], [6, 5], ["", ""], logs="Zoga: falls into a crack"),
    Case("holy-word", 1721, [Who(hd) for hd in ("4+3", "5", "8+1", "9", "12", "13")], [10, 10, 6],
         ["dead", "stunned 20 turns", "stunned 20 turns", "deafened 6 turns", "deafened 6 turns", ""]),
    Case("symbol-cleric", 1473, [FOE], [50], ["afraid 6 rounds"], "Symbol of Fear", logs="drops its", runs=True),
    Case("symbol-cleric", 1474, [FOE], [], [""], "Symbol of Discord", logs="quarrelling", runs=True),
    Case("symbol-cleric", 1475, [Who("4+1"), Who("4+2")], [], ["asleep 12 turns", ""], "Symbol of Sleep", runs=True),
    Case("symbol-cleric", 1476, [Who(hp=35), Who(hp=36), Who(hp=71)], [6, 6, 6],
         ["stunned 12 turns", "stunned 6 turns", ""], "Symbol of Stunning", runs=True),
    Case("raise-dead-fully", 1740, [CORPSE], [50], ["alive with 30 hp"]),
    Case("raise-dead-fully", 1740, [UNDEAD], [13], ["dead"], "Destroy Undead"),
    Case("raise-dead-fully", 1742, [Who("20")], [], ["dead"], "Slay"),
    Case("restoration", 1749, [FIGHTER], [10, 10], [""], caster="Restoration 20 days: no attack or spell",
         logs="regains 1 level"),
    Case("restoration", 1748, [FIGHTER], [], ["level 4"], "Drain a Level"),
]
# fmt: on


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_spell_does_what_its_source_says(game, case):
    play(game, case)


def test_every_use_of_every_spell_has_a_case():
    assert not untested(CASES, "cleric")
