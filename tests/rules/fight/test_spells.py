"""How a spell's case is written and played, and what spells do together. The cases are in the two files beside this.

A case cites a line of Greyhawk, or else the B/X SRD or Swords & Wizardry. An hour is 6 turns. Every creature saves
against death on 10, wands on 11, stone on 12, breath on 13 and spells on 14, so a die shows which save was rolled.
"""

from dataclasses import dataclass, replace

import pytest

from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.rules.becmi.clock import Unit, written_time
from tableside.rules.fight import _plans, _using, clock, corrections, magic
from tableside.rules.fight.conditions import Condition, State

SRD, SW = "B/X SRD", "Swords & Wizardry"
SAVES = (10, 11, 12, 13, 14)


@dataclass(frozen=True)
class Who:
    """A foe with AC 9, unless it is an `ally` or has a class. A character has Strength and Constitution 10."""

    hd: str = "1"
    tags: str = ""
    hp: int = 100
    wounds: int = 0
    has: State | None = None
    ally: bool = False
    as_: str = ""


@dataclass(frozen=True)
class Case:
    """`then` has what befalls each of `at`, as `fate` words it. `brings` is the number, name and stay of newcomers.

    One that `runs` stays on its caster with no end.
    """

    spell: str
    source: int | str
    at: tuple[Who, ...] | list[Who] = ()
    dice: tuple[int, ...] | list[int] = ()
    then: tuple[str, ...] | list[str] = ()
    use: str = ""
    level: int = 9
    caster: str = ""
    brings: str = ""
    logs: str = ""
    runs: bool = False

    def __str__(self):
        return f"{self.spell} {self.use}".strip()


FOE, ALLY, MAN, UNDEAD = Who(), Who(ally=True), Who(tags="person"), Who(tags="undead")
FIGHTER = Who("5", as_="fighter")
WARDED = "saves 1, foes_to_hit -1, versus other-alignment, immune enchanted melee, ends enchanted melee"


def enter(game, name, who):
    if who.as_:
        game.hero(name, hp=who.hp, as_=who.as_, level=int(who.hd), strength=10, constitution=10)
    else:
        game.add(f"{'ally ' * who.ally}{name} hd {who.hd} ac 9 hp {who.hp}")
    new = game.fight.combatants[-1] if not who.as_ else game[name]
    if who.wounds:
        game.do(corrections.damage, str(who.wounds), new.id)
    statistics = replace(new.statistics, saves=SAVES, tags=(*new.statistics.tags, *who.tags.split(",")))
    conditions = (Condition(who.has),) if who.has else ()
    game.do(lambda scene: scene.update(new.id, statistics=statistics, conditions=conditions))
    return new.id


def worded(condition):
    """Such as `Bless 6 turns: to_hit 1, damage 1, morale 1`."""
    parts = []
    for effect in condition.effects if condition.state is not State.PENDING else ():
        parts += [f"{name} {value}" for name, value in effect.modifiers.given.items()]
        lists = {"versus": effect.versus, "immune": effect.defences.immune, "no": effect.forbids, "ends": effect.ends}
        parts += [f"{name} {' or '.join(values)}" for name, values in lists.items() if values]
    length = f" {written_time(condition.until - condition.since)}" if condition.until else ""
    return condition.label + length + f": {', '.join(parts)}" * bool(parts)


def fate(before, after):
    """All that has changed, or nothing."""
    if after.dead:
        return "" if before.dead else "dead"
    changes = [f"alive with {after.hit_points} hp"] if before.dead else []
    if after.statistics.level != before.statistics.level:
        changes.append(f"level {after.statistics.level}")
    elif after.wounds != before.wounds and not before.dead:
        changes.append(f"{before.wounds - after.wounds:+} hp")
    changes += [f"not {each.label}" for each in before.conditions if each not in after.conditions]
    return "; ".join(changes + [worded(each) for each in after.conditions if each not in before.conditions])


def play(game, case):
    spell = library().spell(f"odnd/{case.spell}")
    game.hero("Mira", as_=spell.caster, level=case.level)
    targets = [enter(game, f"Zog{letter}", who) for letter, who in zip("abcdefgh", case.at, strict=False)]
    later = any(each.use == case.use and each.on == "later" for each in spell.effects)
    if later:
        game.do(magic.cast, "Mira", spell.id, targets=[], override=True)
    before = {each.id: each for each in game.fight.combatants}
    if later:
        intent = _plans.Intent(game["Mira"].id, _plans.Source.AGAIN, spell.id, case.use)
        game.do(_using.perform, intent, targets, dice=case.dice)
    else:
        game.do(magic.cast, "Mira", spell.id, targets=targets, use=case.use, dice=case.dice)
    after = {each.id: each for each in game.fight.combatants}
    assert [fate(before[who], after[who]) for who in targets] == list(case.then)
    assert fate(before[game["Mira"].id], game["Mira"]) == ((case.use or spell.title) if case.runs else case.caster)
    new = [each for who, each in after.items() if who not in before]
    assert all(each.side is game["Mira"].side for each in new)
    assert "".join(f"{len(new)} {each.statistics.name}, {worded(*each.conditions)}" for each in new[:1]) == case.brings
    assert case.logs in game.said


def untested(cases, caster):
    """The uses of that class's spells that have no case."""
    spells = [each for each in library().all(Spell, pack="odnd") if each.caster == caster and each.effects]
    usual = {each.id: each.effects[0].use for each in spells}
    tested = {(f"odnd/{each.spell}", each.use or usual[f"odnd/{each.spell}"]) for each in cases}
    return {(each.id, effect.use) for each in spells for effect in each.effects} - tested


def cast(game, spell, *targets, **options):
    game.do(magic.cast, "Mira", f"odnd/{spell}", targets=list(targets), **options)


@pytest.fixture
def victim(game):
    game.hero("Mira", as_="cleric", level=9)
    return enter(game, "Zog", Who(wounds=10))


def test_every_spell_with_effects_is_in_one_of_the_two_lists():
    spells = [each for each in library().all(Spell) if each.effects]
    assert {(each.pack, each.caster) for each in spells} == {("odnd", "cleric"), ("odnd", "magic-user")}


def test_a_caused_disease_stops_healing_and_kills_when_its_days_are_up(game, victim):
    cast(game, "cure-disease", victim, use="Cause Disease", dice=(13, 1, 2))
    cast(game, "cure-light-wounds", victim)
    assert game.scene[victim].wounds == 10
    game.do(clock.pass_time, 2, Unit.DAY)
    assert not game.scene[victim].dead
    game.do(clock.pass_time, 1, Unit.DAY)
    assert game.scene[victim].dead


@pytest.mark.parametrize(
    ("harm", "use", "dice", "cure"),
    [
        ("cure-disease", "Cause Disease", (13, 1, 2), "cure-disease"),
        ("remove-curse-cleric", "Curse", (13,), "remove-curse-cleric"),
        ("remove-curse-cleric", "Curse on Attacks", (13,), "remove-curse"),
        ("feeblemind", "", (13,), "dispel-magic"),
        ("light-cleric", "Blinding Light", (13,), "dispel-magic"),
    ],
)
def test_one_spell_undoes_another(game, harm, use, dice, cure):
    game.hero("Mira", as_="cleric", level=9)
    victim = enter(game, "Zug", Who(tags="magic-user"))
    cast(game, harm, victim, use=use, dice=dice)
    assert game.scene[victim].conditions
    cast(game, cure, victim)
    assert not game.scene[victim].conditions


def test_dispel_magic_does_not_speed_the_recovery_of_the_raised(game, victim):
    """The B/X SRD's Raise Dead."""
    raised = enter(game, "Zug", Who(hp=8, wounds=8, as_="fighter"))
    cast(game, "raise-dead", raised, dice=(1,))
    cast(game, "dispel-magic", raised)
    assert game.scene[raised].conditions


def test_prayer_holds_through_the_round_after_its_casting(game, victim):
    """Line 1636."""
    cast(game, "prayer", victim)
    game.do(clock.pass_time, 1)
    assert game.scene[victim].conditions
    game.do(clock.pass_time, 1)
    assert not game.scene[victim].conditions


def test_a_symbol_has_the_figures_of_the_spells_that_it_copies():
    """Lines 1473-1476."""
    symbol, stun, fear, sleep = (
        library().spell(f"odnd/{each}") for each in ("symbol", "power-word-stun", "fear", "sleep")
    )
    for name in ("full_hp", "full", "lesser_from", "most_hp", "lesser"):
        assert symbol.figures[name] == stun.figures[name]
    assert (f"{symbol.figure('fear_rounds')} rounds", symbol.figure("drops")) == (fear.lasts, fear.figure("drops"))
    assert symbol.figures["sleep_hd"] == sleep.figures["most_hd"]


def test_the_figures_for_confusion_are_the_rows_of_its_table():
    table = library().table("basics/confusion-behaviour")
    first, _, last = (f"{row.low}-{row.high}" for row in table.rows)
    assert (table.phrase("attacks_casters_side"), table.phrase("attacks_own_side")) == (first, last) == ("2-5", "9-12")
