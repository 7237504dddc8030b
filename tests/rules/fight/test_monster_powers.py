"""Monsters' defences, powers and blows in a fight. Expected figures are those of the B/X SRD and Arena.

Brom is of first level, with AC 5. He needs 19 less the armour class to hit, and `SAVES` to save.
"""

from dataclasses import replace

import pytest

from tableside.content._effects import NO_DEFENCES, Effect, Saving
from tableside.content.entries import Monster
from tableside.content.library import library
from tableside.rules.basics.saves import Save
from tableside.rules.becmi.clock import Unit
from tableside.rules.fight import _boons, _powers, _resolving, attacks, clock, corrections, prompts, targets
from tableside.rules.fight._plans import Intent, Source
from tableside.rules.fight._throws import Throws
from tableside.rules.fight._using import offers, perform
from tableside.rules.fight.combatant import Arms
from tableside.rules.fight.conditions import State
from tableside.rules.fight.toggles import Toggle
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.armour import Armour
from tableside.rules.party.character import Weapon
from tableside.rules.party.equipment import with_gear

MONSTERS = [each for pack in ("odnd", "basics") for each in library().all(Monster, pack=pack)]
SAVES = {"death": 12, "wands": 13, "stone": 14, "breath": 15, "spells": 16}
TURN, DAY = Unit.TURN.rounds, Unit.DAY.rounds


def meet(game, monster, **hero):
    """Brom and one monster of 40 hit points, face to face. Returns the monster's name."""
    game.hero(**{"hp": 100, **hero})
    return add(game, monster)


def add(game, monster):
    game.add(f"1 {monster} hp 40")
    return game.fight.combatants[-1].name


def strike(game, monster, damage=8, *, plus=0, silver=False, dice=()):
    """Brom hits it with a sword."""
    who = game["Brom"].id
    game.do(lambda scene: scene.change_character(who, lambda each: with_gear(each, weapons=(Weapon("Sword", plus),))))
    game.do(lambda scene: scene.update(who, toggles=frozenset([Toggle.SILVER] * silver)))
    game.do(targets.set_target, monster, "Brom")
    game.do(attacks.attack, "Brom", damage=[damage], dice=dice)


def cast(game, monster, effect, tags=_powers.SPELL, dice=()):
    """Brom uses a made-up power on it, so that these cases do not hang on any spell's data."""
    power, who, target = _powers.Power("Test", (effect,), tags), game["Brom"].id, game[monster].id
    game.do(lambda scene: _resolving.resolve(scene, who, power, [target], Throws(scene)), dice=dice)


def use(game, monster, power, *on, dice=()):
    game.do(perform, Intent(game[monster].id, Source.POWER, power), [game[each].id for each in on], dice=dice)


def hit(game, monster, blow, target="Brom", dice=()):
    """It attacks with that one of its blows."""
    ours = game[monster].statistics
    found = next(each for arms in ours.arms for each in arms.blows if each.name == blow)
    who = game[monster].id
    game.do(lambda scene: scene.update(who, statistics=replace(ours, arms=(Arms(blow, (found,)),))))
    game.do(targets.set_target, target, monster)
    game.do(attacks.attack, monster, dice=dice)


def conditions(game, name="Brom"):
    """Each with the rounds that it lasts."""
    return {each.label: each.until and each.until - each.since for each in game[name].conditions}


def asked(game):
    return [prompts.question(game.scene, each).needed for each in game.fight.prompts]


def needed(game, attacker, target):
    return attacks.aim_in(game.scene, game[attacker], game[target]).needed


BLOWS = {"steel": {}, "silver": {"silver": True}, "+1": {"plus": 1}, "+2": {"plus": 2}, "+3": {"plus": 3}}
POWERS = {
    "oil": (Effect(damage="8", type="fire"), _powers.ORDINARY),
    "missile": (Effect(damage="8"), _powers.SPELL),
    **{kind: (Effect(damage="8", type=kind), _powers.SPELL) for kind in ("fire", "cold", "lightning", "acid", "gas")},
    "poison": (Effect(type="poison", condition="blind"), _powers.SPELL),
    "sleep": (Effect(condition="asleep"), _powers.SPELL),
    "charm": (Effect(condition="charmed"), _powers.SPELL),
    "hold": (Effect(condition="paralysed"), _powers.SPELL),
}
MUNDANE, UNDEAD, GOLEM = "steel silver oil", "poison sleep charm hold", "steel silver oil gas sleep charm hold"
SPELLS = "missile fire cold lightning acid gas poison sleep charm hold"
ALL_BUT_FIRE_AND_COLD = "steel silver +1 +2 +3 missile lightning acid gas"
# What does nothing to each. All else works on it.
PROOF_AGAINST = {
    "air elemental, earth elemental, fire elemental, water elemental, djinni, efreet": MUNDANE,
    "gargoyle, shadow": f"{MUNDANE} sleep charm",
    "werebear, wereboar, wererat, weretiger, werewolf, devil swine": "steel oil",
    "skeleton, zombie, ghoul, lich": UNDEAD,
    "wight, wraith": f"steel oil {UNDEAD}",
    "spectre, vampire": f"{MUNDANE} {UNDEAD}",
    "mummy": f"steel silver {UNDEAD}",
    "flesh golem": f"{MUNDANE} {SPELLS}",
    "stone golem": f"{MUNDANE} +1 {SPELLS}",
    "iron golem": f"{MUNDANE} +1 +2 {SPELLS}",
    "amber golem, wood golem": GOLEM,
    "bone golem": f"{GOLEM} fire cold lightning",
    "bronze golem": f"{GOLEM} fire",
    "crystal living statue, iron living statue, rock living statue": "sleep",
    "doppelganger": "sleep charm",
    "black pudding, yellow mold": f"{ALL_BUT_FIRE_AND_COLD} cold",
    "green slime, ochre jelly, insect swarm": ALL_BUT_FIRE_AND_COLD,
    "gray ooze": "oil fire cold",
    "gelatinous cube": "cold lightning",
    "chimera, hell hound, red dragon, gold dragon": "oil",
    "fire giant, salamander": "oil fire",
    "frost giant": "cold",
    "storm giant": "lightning",
    "flame salamander": f"{MUNDANE} fire",
    "frost salamander": f"{MUNDANE} cold",
    "cave locust": "poison",
    "hill giant, stone giant, cloud giant, white dragon, sea dragon, troll, thoul, ogre mage, orc": "",
}
DEFENDED = {monster: set(proof.split()) for names, proof in PROOF_AGAINST.items() for monster in names.split(", ")}
MAGIC_RESISTANCE = {"balrog": 75, "titan": 60, "triton": 90}


def suffers(game, monster, probe):
    """The hit points that it loses to a blow or a power of 8, or else its new conditions. The fight is put back."""
    fight, before = game.fight, game[monster]
    if probe in BLOWS:
        strike(game, monster, **BLOWS[probe])
    else:
        cast(game, monster, *POWERS[probe])
    after, game.fight = game[monster], fight
    return after.wounds or after.states - before.states


@pytest.mark.parametrize("monster", DEFENDED)
def test_what_does_nothing_to_a_monster(game, monster):
    name = meet(game, monster)
    assert {probe for probe in (*BLOWS, *POWERS) if not suffers(game, name, probe)} == DEFENDED[monster]


def test_every_monster_with_a_defence_has_a_case():
    defended = (each for each in MONSTERS if any(one.defences != NO_DEFENCES for one in (each, *each.routines)))
    assert {each.title.lower() for each in defended} - {*DEFENDED, *MAGIC_RESISTANCE} == {"dragon", "giant"}


@pytest.mark.parametrize(
    ("monster", "taken"),
    [
        ("wraith", {"silver": 4, "+1": 8, "missile": 8}),
        ("wight", {"silver": 8, "+1": 8}),
        ("mummy", {"oil": 4, "+1": 4, "missile": 4, "fire": 4}),
    ],
)
def test_half_damage(game, monster, taken):
    name = meet(game, monster)
    assert {probe: suffers(game, name, probe) for probe in taken} == taken


@pytest.mark.parametrize(("monster", "percent"), MAGIC_RESISTANCE.items())
def test_magic_resistance(game, monster, percent):
    name = meet(game, monster)
    cast(game, name, Effect(damage="8"), dice=(percent,))
    assert game[name].wounds == 0
    cast(game, name, Effect(damage="8"), dice=(percent + 1,))
    assert game[name].wounds == 8


BREATHS = [
    ("white dragon", "Breath", "cold"),
    ("black dragon", "Breath", "acid"),
    ("green dragon", "Breath", "gas"),
    ("blue dragon", "Breath", "lightning"),
    ("red dragon", "Breath", "fire"),
    ("gold dragon", "Breath", "fire"),
    ("gold dragon", "Gas breath", "gas"),
]


@pytest.mark.parametrize(("dragon", "power", "kind"), BREATHS)
def test_a_dragon_ignores_its_own_breath_and_the_like_and_saves_against_spells_of_that_kind(game, dragon, power, kind):
    name, other = meet(game, dragon), add(game, dragon)
    use(game, other, power, name)
    cast(game, name, Effect(damage="8", type=kind), _powers.ORDINARY)
    assert game[name].wounds == 0
    cast(game, name, Effect(damage="8", type=kind, save=Saving("spells", "half")))
    assert game[name].wounds == 4


@pytest.mark.parametrize(("amount", "face", "wounds"), [("1", 20, 1), ("7", 20, 3), ("7", 1, 7)])
def test_a_save_halves_the_referees_damage_but_never_to_nothing(game, amount, face, wounds):
    name = meet(game, "ogre")
    game.do(corrections.damage, amount, name, save=Save("breath"), dice=(face,))
    assert game[name].wounds == wounds


def test_a_sea_dragon_ignores_its_own_venom_and_saves_against_magical_poison(game):
    name, other = meet(game, "sea dragon"), add(game, "sea dragon")
    use(game, other, "Breath", name)
    cast(game, name, Effect(type="poison", kills=True, save=Saving("death")))
    assert not game[name].dead


@pytest.mark.parametrize("monster", ["sea dragon", "cave locust", "skeleton"])
def test_a_snakes_venom_does_not_harm(game, monster):
    name, snake = meet(game, monster), add(game, "pit viper")
    game.do(lambda scene: scene.update(game[name].id, side=game["Brom"].side))
    hit(game, snake, "bite", name, dice=(20, 1))
    assert "save" not in game.asks


def test_a_gorgon_is_proof_against_a_gorgons_breath_but_not_a_gaze(game):
    name, other, medusa = meet(game, "gorgon"), add(game, "gorgon"), add(game, "medusa")
    use(game, other, "Breath", name)
    assert not game[name].conditions
    use(game, medusa, "Gaze", name, dice=(1,))
    assert State.PETRIFIED in game[name].states


@pytest.mark.parametrize(("monster", "left"), [("thoul", [31, 32]), ("ogre mage", [31, 32]), ("vampire", [33, 36])])
def test_regeneration(game, monster, left):
    name = meet(game, monster)
    strike(game, name, 10, plus=1)
    for each in left:
        game.do(clock.pass_time, 1)
        assert game[name].hit_points == each


def test_a_troll_waits_3_rounds_and_then_regains_3_a_round_but_not_its_burns(game):
    name = meet(game, "troll")
    strike(game, name, 5)
    game.do(corrections.damage, "4", name, of_type="acid")
    left = []
    for _ in range(6):
        game.do(clock.pass_time, 1)
        left.append(game[name].hit_points)
    assert left == [31, 31, 31, 34, 36, 36]


@pytest.mark.parametrize(("then", "rises"), [("", True), ("cold", True), ("fire", False), ("acid", False)])
def test_a_fallen_troll_rises_in_2d6_rounds_unless_it_is_burned(game, then, rises):
    name = meet(game, "troll")
    game.do(corrections.damage, "40", name, dice=(2, 3))
    if then:
        cast(game, name, Effect(damage="1", type=then))
    game.do(clock.pass_time, 4)
    assert game[name].dead
    game.do(clock.pass_time, 1)
    assert game[name].hit_points == 15 if rises else game[name].dead


def test_a_troll_that_fire_fells_stays_down(game):
    name = meet(game, "troll")
    game.do(corrections.damage, "40", name, of_type="fire")
    game.do(clock.pass_time, 12)
    assert game[name].dead


@pytest.mark.parametrize(("wounds", "bites"), [(7, 5), (8, 4), (23, 3), (39, 1)])
def test_a_hydra_loses_a_head_to_each_8_points(game, wounds, bites):
    name = meet(game, "hydra")
    strike(game, name, wounds)
    assert len(attacks.blows_of(game.scene, game[name])) == bites


@pytest.mark.parametrize(("monster", "roll"), [("displacer beast", 19 - 4 + 2), ("pixie", 19 - 3 + 2)])
def test_hard_to_hit(game, monster, roll):
    assert needed(game, "Brom", meet(game, monster)) == roll


@pytest.mark.parametrize(
    ("monster", "like", "target", "bonus"),
    [("cyclops", "hd 13", "orc", -2), ("berserker", "hd 1+1", "orc", 2), ("berserker", "hd 1+1", "wolf", 0)],
)
def test_bonus_to_hit(game, monster, like, target, bonus):
    name, plain, victim = meet(game, monster), add(game, f"Dummy {like} ac 9"), add(game, target)
    assert needed(game, plain, victim) - needed(game, name, victim) == bonus


@pytest.mark.parametrize(
    ("monster", "against", "kind", "roll"),
    [
        ("displacer beast", "breath", "", 13 - 2),
        ("harpy", "death", "", 12 - 2),
        ("medusa", "spells", "", 14 - 2),
        ("medusa", "death", "", 10),
        ("wood golem", "spells", "fire", 16 + 2),
        ("wood golem", "spells", "cold", 16),
    ],
)
def test_bonus_to_saves(game, monster, against, kind, roll):
    name, effect = meet(game, monster), Effect(damage="1", type=kind, save=Saving(against))
    cast(game, name, effect, dice=(roll,))
    assert game[name].wounds == 0
    cast(game, name, effect, dice=(roll - 1,))
    assert game[name].wounds == 1


def test_a_wood_golem_takes_1_more_from_each_die_of_fire(game):
    name = meet(game, "wood golem")
    cast(game, name, Effect(damage="3d6", type="fire"), dice=(2, 2, 2))
    assert game[name].wounds == 9


@pytest.mark.parametrize(
    ("monster", "power", "against", "dice", "damage"),
    [
        *((dragon, power, "breath", (), f"30 {kind}") for dragon, power, kind in BREATHS),
        *((f"{metal} dragon", "Breath", "breath", (), "30") for metal in ("brass", "copper", "bronze", "silver")),
        ("dragon turtle", "Breath", "breath", (), "30"),
        ("storm giant", "Lightning", "spells", (), "30 lightning"),
        ("chimera", "Breath", "breath", (6, 6, 6), "18 fire"),
        ("hell hound", "Breath", "breath", (6, 6, 6), "18 fire"),
        ("hell hound hd 5", "Breath", "breath", (6, 6, 6, 6, 6), "30 fire"),
    ],
)
def test_damage_with_a_save_for_half(game, monster, power, against, dice, damage):
    name, full = meet(game, monster), int(damage.split()[0])
    game.do(corrections.damage, "10", name)
    use(game, name, power, "Brom", dice=(SAVES[against] - 1, *dice))
    assert f"Brom: {damage} damage" in game.said
    use(game, name, power, "Brom", dice=(SAVES[against], *dice))
    assert game["Brom"].wounds == full + full // 2


@pytest.mark.parametrize(
    ("monster", "offered"),
    [
        *((each, ["Breath, 3 left"]) for each in ("red dragon", "brass dragon", "chimera", "dragon turtle")),
        ("sea dragon", ["Breath, 3 left"]),
        ("gold dragon", ["Breath, 3 left", "Gas breath, 3 left"]),
        ("djinni", ["Whirlwind, 3 left", "Invisibility, 3 left"]),
        ("efreet", ["Pillar of flame, 3 left", "Wall of fire, 3 left", "Invisibility, 3 left"]),
        ("hell hound", ["Breath"]),
        ("stone giant", ["Boulder"]),
        *((each, []) for each in ("hill giant", "iron golem", "beholder", "umber hulk")),
    ],
)
def test_powers_on_offer(game, monster, offered):
    name = meet(game, monster)
    assert list(offers(game.scene, game[name]).values()) == offered


def test_a_dragon_has_no_fourth_breath(game):
    name = meet(game, "white dragon")
    for _ in range(3):
        use(game, name, "Breath", "Brom", dice=(20,))
    with pytest.raises(RuleError, match="no use of its Breath left"):
        use(game, name, "Breath", "Brom")


@pytest.mark.parametrize(
    ("monster", "power", "dice", "damage", "free"),
    [
        *((f"{kind} giant", "Boulder", (20, 6, 6, 6), 18, False) for kind in ("stone", "frost", "fire", "cloud")),
        ("stone giant", "Boulder", (1,), 0, False),
        *((f"{size} herd animal", "Stampede", (20, 20), 20, False) for size in ("small", "medium", "large")),
        ("wild horse", "Stampede", (20, 20), 20, False),
        ("djinni", "Whirlwind", (6, 6, 20), 12, False),
        ("flame salamander", "Heat", (8,), 8, True),
        ("frost salamander", "Cold", (8,), 8, True),
        ("water elemental", "Foe in the water", (8,), 8, True),
        ("insect swarm", "Swarm over the armoured", (), 2, True),
        ("insect swarm", "Swarm over the unarmoured", (), 4, True),
        ("yellow mold", "Spores", (6, 20), 6, True),
    ],
)
def test_damage_with_no_save(game, monster, power, dice, damage, free):
    name = meet(game, monster)
    use(game, name, power, "Brom", dice=dice)
    assert (game["Brom"].wounds, game[name].acted) == (damage, not free)


@pytest.mark.parametrize(
    ("monster", "power", "roll", "outcome", "free"),
    [
        ("basilisk", "Gaze", SAVES["stone"], "petrified", True),
        ("medusa", "Gaze", SAVES["stone"], "petrified", True),
        ("gorgon", "Breath", SAVES["stone"], "petrified", False),
        ("vampire", "Gaze", SAVES["spells"] + 2, "charmed", True),
        ("harpy", "Song", SAVES["spells"], "charmed", True),
        ("dryad", "Charm", SAVES["spells"] + 2, "charmed", False),
        ("nixie", "Charm", SAVES["spells"], "charmed", False),
        ("mummy", "Terror", SAVES["wands"], "paralysed for 1 round", True),
        ("giant sturgeon", "Paralyse the swallowed", SAVES["death"], "paralysed", True),
        ("troglodyte", "Stench", SAVES["death"], "Stench", True),
        ("tarantella", "Dance", SAVES["spells"], "Dance", True),
        ("cyclops", "Curse", SAVES["spells"], "Curse", False),
        ("sea dragon", "Breath", SAVES["breath"], "killed", False),
        ("air elemental", "Whirlwind", SAVES["death"], "swept away", True),
    ],
)
def test_a_power_that_a_save_stops(game, monster, power, roll, outcome, free):
    name = meet(game, monster)
    game.hero("Ann")
    use(game, name, power, "Ann", dice=(roll,))
    assert game.lines[1].text == "Ann: saves." and game[name].acted != free
    game.do(perform, Intent(game[name].id, Source.POWER, power), [game["Brom"].id], override=True, dice=(roll - 1,))
    assert game.lines[1].text == f"Brom: {outcome}."


@pytest.mark.parametrize(
    ("monster", "power", "dice", "to_hit", "to_be_hit"),
    [
        ("troglodyte", "Stench", (1,), -2, 0),
        ("tarantella", "Dance", (1,), -4, 4),
        ("basilisk", "Looking away", (), -4, 2),
        ("medusa", "Looking away", (), -4, 2),
        ("basilisk", "Using a mirror", (), -1, 0),
    ],
)
def test_a_power_that_changes_rolls_to_hit(game, monster, power, dice, to_hit, to_be_hit):
    name = meet(game, monster)
    his, its = needed(game, "Brom", name), needed(game, name, "Brom")
    use(game, name, power, "Brom", dice=dice)
    assert (his - needed(game, "Brom", name), its - needed(game, name, "Brom")) == (to_hit, to_be_hit)


@pytest.mark.parametrize(
    ("monster", "power", "victim", "spared", "dice", "outcome"),
    [
        ("lich", "Fear", "ogre", "lion", (), "afraid"),
        ("air elemental", "Whirlwind", "hobgoblin", "gnoll", (1,), "swept away"),
        ("troglodyte", "Stench", "dwarf", "orc", (1,), "Stench"),
    ],
)
def test_a_power_that_spares_some(game, monster, power, victim, spared, dice, outcome):
    name, victim, spared = meet(game, monster), add(game, victim), add(game, spared)
    use(game, name, power, victim, spared, dice=dice)
    assert f"{victim}: {outcome}." in game.said and f"{spared}: not affected" in game.said


def test_a_giant_spiders_web_holds_for_2d4_turns(game):
    use(game, meet(game, "giant spider"), "Web", "Brom", dice=(4, 4))
    assert conditions(game) == {"entangled": 8 * TURN}


def test_an_efreets_pillar_of_flame_adds_1d8_for_3_rounds(game):
    name = meet(game, "efreet")
    use(game, name, "Pillar of flame", dice=(8,))
    hit(game, name, "attack", dice=(20, 1, 1, 1))
    assert (game["Brom"].wounds, conditions(game, name)) == (11, {"Pillar of flame": 3})


@pytest.mark.parametrize(
    ("monster", "power", "dice", "outcome"),
    [
        *((each, "Invisibility", (), "invisible") for each in ("djinni", "efreet", "lammasu", "ogre mage")),
        ("will o'wisp", "Invisibility", (), "invisible"),
        ("lammasu", "Protection from evil", (), "Protection from evil"),
        *((each, "Hit with wolfsbane", (1,), "afraid") for each in ("werebear", "wereboar", "wererat", "weretiger")),
        *((each, "Hit with wolfsbane", (1,), "afraid") for each in ("werewolf", "devil swine")),
        ("vampire", "Faced with garlic", (1,), "Faced with garlic"),
        ("vampire", "In sunlight", (1,), "killed"),
    ],
)
def test_a_power_on_itself(game, monster, power, dice, outcome):
    name = meet(game, monster)
    use(game, name, power, name, dice=dice)
    assert f"{name}: {outcome}" in game.said


@pytest.mark.parametrize(
    ("monster", "power", "dice", "entry", "number"),
    [
        ("werewolf", "Call wolves", (2,), "odnd/wolf", 2),
        ("wereboar", "Call boars", (2,), "basics/boar", 2),
        ("wererat", "Call giant rats", (2,), "odnd/giant-rat", 2),
        ("weretiger", "Call tigers", (2,), "basics/tiger", 2),
        ("nixie", "Call a fish", (), "basics/giant-bass", 1),
        ("vampire", "Call rats", (2,), "basics/rat", 20),
        ("vampire", "Call bats", (2,), "basics/bat", 20),
        ("vampire", "Call giant rats", (1,) * 5, "odnd/giant-rat", 5),
        ("vampire", "Call giant bats", (1,) * 3, "basics/giant-bat", 3),
        ("vampire", "Call wolves", (1,) * 3, "odnd/wolf", 3),
        ("vampire", "Call dire wolves", (1,) * 2, "odnd/dire-wolf", 2),
    ],
)
def test_calling_beasts(game, monster, power, dice, entry, number):
    name, beast = meet(game, monster), library().monster(entry)
    hit_dice = 0 if "hp" in beast.figures else int(beast.hd[0])
    use(game, name, power, dice=(*dice, *[1] * number * hit_dice))
    assert [each.side for each in game.fight.combatants if each.statistics.entry == entry] == [game[name].side] * number


def test_an_efreets_wall_of_fire_deals_1d6(game):
    use(game, meet(game, "efreet", as_="fighter", level=4), "Wall of fire", "Brom", dice=(6,))
    assert game["Brom"].wounds == 6


def test_a_lich_casts_at_level_18(game):
    name = meet(game, "lich")
    assert _powers.level_of(game[name]) == 18


@pytest.mark.parametrize(
    ("monster", "blow", "dice", "roll", "lasts", "left"),
    [
        *((f"{kind} termite", "spray", (20,), "death", (), {"stunned": TURN}) for kind in ("freshwater", "saltwater")),
        ("swamp termite", "spray", (20,), "death", (), {"stunned": TURN}),
        ("bull shark", "ram", (20,), "wands", (), {"stunned": 3}),
        ("spitting cobra", "spit", (20,), "death", (), {"blind": None}),
        ("cave locust", "spit", (20,), "death", (), {"Stinking spit": TURN}),
        ("giant vampire bat", "bite", (20, 1), "wands", (10,), {"knocked out": 10}),
        ("giant shrew", "bite", (20, 1), "death", (), {"afraid": None}),
        ("rat", "bite per pack", (20, 1, 20), "death", (), {"prone": None}),
        ("lich", "attack", (20, 1), "wands", (6,), {"paralysed": 8 * TURN}),
        ("giant tick", "bite", (20, 1), "death", (6,), {"held": None, "diseased": 6 * DAY}),
        ("sprite", "spell", (), "spells", (), {"Curse": None}),
        ("yellow mold", "attack", (6,), "death", (), {"Choking strikes": 6}),
    ],
)
def test_a_blow_that_calls_for_a_save(game, monster, blow, dice, roll, lasts, left):
    hit(game, meet(game, monster), blow, dice=dice)
    assert asked(game) == [SAVES[roll]]
    game.do(prompts.answer_all, dice=(SAVES[roll] - 1, *lasts))
    assert conditions(game) == left


def test_a_devil_swines_charm_is_one_save_at_minus_2(game):
    hit(game, meet(game, "devil swine"), "magic")
    assert asked(game) == [SAVES["spells"] + 2]
    game.do(prompts.answer_all, dice=(17,))
    assert conditions(game) == {"charmed": None}


def test_a_giant_shrew_does_not_frighten_a_foe_of_level_4(game):
    hit(game, meet(game, "giant shrew", as_="fighter", level=4), "bite", dice=(20, 1))
    assert not game.asks


@pytest.mark.parametrize(
    ("monster", "blow", "dice", "damage", "left"),
    [
        ("bronze golem", "fist", (20, 1, 1, 1, 10), 13, {}),
        ("earth elemental", "attack", (20, 1, 1, 1, 1, 8), 12, {}),
        ("air elemental", "attack", (20, 1, 1), 2, {}),
        ("fire elemental", "attack", (20, 1, 1, 1), 3, {}),
        ("flame salamander", "heat aura", (8,), 8, {}),
        ("frost salamander", "cold aura", (8,), 8, {}),
        ("insect swarm", "swarm", (), 2, {}),
        ("horned chameleon", "tail", (20,), 0, {"prone": None, "Knocked down": 1}),
        ("oil beetle", "oil spray", (20,), 0, {"Blisters": DAY}),
        ("bat", "swarm", (20,), 0, {"Swarmed by bats": None}),
        ("shadow", "attack", (20, 1), 1, {"Strength drain": 8 * TURN}),
        ("mummy", "attack", (20, 1), 1, {"Mummy rot": None}),
        ("green slime", "attack", (20, 4), 0, {"Green slime strikes": 10}),
    ],
)
def test_a_blow_that_allows_no_save(game, monster, blow, dice, damage, left):
    hit(game, meet(game, monster), blow, dice=dice)
    assert (game["Brom"].wounds, conditions(game), game.asks) == (damage, left, [])


@pytest.mark.parametrize(
    ("monster", "victim", "dice", "damage"),
    [
        ("air elemental", "griffon", (20, 1, 1, 8), 10),
        ("earth elemental", "griffon", (20, 1, 1, 1, 1), 4),
        ("fire elemental", "polar bear", (20, 1, 1, 1), 3),
    ],
)
def test_an_elementals_extra_die_goes_by_its_foe(game, monster, victim, dice, damage):
    name, victim = meet(game, monster), add(game, victim)
    game.do(lambda scene: scene.update(game[victim].id, side=game["Brom"].side))
    hit(game, name, "attack", victim, dice=dice)
    assert game[victim].wounds == damage


@pytest.mark.parametrize(
    ("monster", "blow", "dice", "damage"),
    [
        ("chimera", "dragon head", (6, 6, 6), 18),
        ("dragon turtle", "cloud of steam", (), 40),
        ("sea dragon", "spray of venom", (), 100),
    ],
)
def test_a_breath_among_its_attacks_needs_no_roll_and_spends_a_use(game, monster, blow, dice, damage):
    name = meet(game, monster)
    hit(game, name, blow)
    assert asked(game) == [SAVES["breath"]]
    game.do(prompts.answer_all, dice=(1, *dice))
    assert (game["Brom"].wounds, game[name].used) == (damage, ("breath",))


@pytest.mark.parametrize(
    ("monster", "blow", "saves", "forbids"), [("oil beetle", "oil spray", 0, False), ("bat", "swarm", -2, True)]
)
def test_blisters_and_bats_give_minus_2_to_hit(game, monster, blow, saves, forbids):
    name = meet(game, monster)
    before = needed(game, "Brom", name)
    hit(game, name, blow, dice=(20,))
    assert needed(game, "Brom", name) == before + 2
    assert sum(_boons.bonuses(game["Brom"], "saves").values()) == saves
    assert bool(_boons.forbidding(game["Brom"], "spell")) == forbids


def test_each_of_a_shadows_hits_takes_a_point_of_strength_until_none_is_left(game):
    name = meet(game, "shadow", strength=3)
    for left in (2, 1, 0):
        assert not game["Brom"].dead
        hit(game, name, "attack", dice=(20, 1))
        assert f"Strength is now {left}" in game.said
    assert game["Brom"].dead


def test_mummy_rot_stops_healing_magic_until_it_is_cured(game):
    hit(game, meet(game, "mummy"), "attack", dice=(20, 9))
    cast(game, "Brom", Effect(heal="5"))
    assert game["Brom"].wounds == 9
    cast(game, "Brom", Effect(cures=("disease",)))
    cast(game, "Brom", Effect(heal="5"))
    assert game["Brom"].wounds == 4


@pytest.mark.parametrize("cured", [False, True])
def test_green_slime_kills_in_6_and_1d4_rounds_unless_it_is_cured(game, cured):
    hit(game, meet(game, "green slime"), "attack", dice=(20, 1))
    game.do(clock.pass_time, 6)
    assert not game["Brom"].dead
    if cured:
        cast(game, "Brom", Effect(cures=("disease",)))
    game.do(clock.pass_time, 1)
    assert game["Brom"].dead != cured


def test_a_killer_bees_sting_is_poison_and_deals_1_in_each_later_round(game):
    hit(game, meet(game, "killer bee"), "sting", dice=(20, 3))
    assert asked(game) == [SAVES["death"]]
    game.do(prompts.answer_all, dice=(20,))
    game.do(clock.pass_time, 3)
    assert game["Brom"].wounds == 3 + 2


@pytest.mark.parametrize(("monster", "dice", "drained"), [("giant tick", (), 4), ("stirge", (2,), 2)])
def test_a_bite_that_holds_on_drains_its_own_amount_or_else_rolls_its_damage_again(game, monster, dice, drained):
    name = meet(game, monster)
    hit(game, name, "bite", dice=(20, 1))
    hit(game, name, "bite", dice=dice)
    assert game["Brom"].wounds == 1 + drained
    assert f"bite holds on for {drained}" in game.said and "(4)" not in game.said


def test_a_tick_that_holds_on_does_not_call_for_its_save_again(game):
    name = meet(game, "giant tick")
    hit(game, name, "bite", dice=(20, 1))
    game.do(prompts.answer_all, dice=(20,))
    hit(game, name, "bite")
    assert not game.asks


def test_only_the_tentacles_that_have_hit_hold_on(game):
    """It has eight tentacles of 1d3, and a bite."""
    name = meet(game, "giant octopus")
    game.do(attacks.attack, name, dice=(20, 1, 20, 1, *[1] * 7))
    game.do(attacks.attack, name, dice=(3, 3, 20, 2, *[1] * 6))
    assert game["Brom"].wounds == 2 + 8
    game.do(attacks.attack, name, dice=(3, 3, 3, *[1] * 6))
    assert game["Brom"].wounds == 2 + 8 + 9


def test_each_stirge_keeps_its_own_hold_until_it_dies(game):
    first, second = meet(game, "stirge"), add(game, "stirge")
    for dice in (20, 1), (3,):
        for each in first, second:
            hit(game, each, "bite", dice=dice)
    assert game["Brom"].wounds == 2 + 6
    for each, still_held in (first, True), (second, False):
        game.do(corrections.damage, "40", each)
        assert (State.HELD in game["Brom"].states, "no longer held" not in game.said) == (still_held, still_held)


def test_the_referee_ends_every_hold_at_once(game):
    for each in meet(game, "stirge"), add(game, "stirge"):
        hit(game, each, "bite", dice=(20, 1))
    game.do(corrections.end_condition, game["Brom"].id, State.HELD)
    assert (game["Brom"].conditions, game.said) == ((), "Brom: held is ended.")


def test_a_rust_monster_ruins_a_sword_and_plate_armour(game):
    name, who = meet(game, "rust monster"), game["Brom"].id
    plated = with_gear(replace(game.sheet("Brom"), overrides={}), armour=Armour.PLATE)
    game.do(lambda scene: scene.change_character(who, lambda _: plated))
    strike(game, name)
    assert not game.sheet("Brom").gear.weapons
    hit(game, name, "touch", dice=(20,))
    assert game.sheet("Brom").gear.armour is Armour.NONE


@pytest.mark.parametrize(("roll", "plus"), [(20, 2), (21, 1)])
def test_a_magic_sword_has_10_percent_a_plus_to_escape_rust(game, roll, plus):
    strike(game, meet(game, "rust monster"), plus=2, dice=(roll,))
    assert game.sheet("Brom").gear.weapons[0].plus == plus


@pytest.mark.parametrize(
    ("monster", "against", "dice", "outcome"),
    [("bronze golem", "death", (6, 6), "12 fire damage"), ("iron living statue", "spells", (), "weapon stuck")],
)
def test_whoever_strikes_it_must_save(game, monster, against, dice, outcome):
    strike(game, meet(game, monster), plus=1)
    assert asked(game) == [SAVES[against]]
    game.do(prompts.answer_all, dice=(1, *dice))
    assert f"Brom: {outcome}" in game.said


@pytest.mark.parametrize("monster", ["ghoul", "thoul"])
@pytest.mark.parametrize(("victim", "saves"), [("elf", False), ("dwarf", True)])
def test_an_elf_is_not_paralysed_by_a_ghoul_or_a_thoul(game, monster, victim, saves):
    name, victim = meet(game, monster), add(game, victim)
    game.do(lambda scene: scene.update(game[victim].id, side=game["Brom"].side))
    hit(game, name, "claw", victim, dice=(20, 1))
    assert ("save" in game.asks) == saves


BY_THE_WORD = {"paralysis", "poison", "petrification", "charm", "disease", "energy drain"}
BY_THE_WORD |= {"constriction", "blood drain", "grab", "acid", "hug", "swallow"}
NO_RULE = {"special", "1d10 hull damage", "2 hull damage", "6d6 hull damage"}


def test_every_attacks_effect_is_applied_or_has_no_rule():
    unapplied = set()
    for monster in MONSTERS:
        moments, uses = {each.on for each in monster.effects}, {each.use for each in monster.effects}
        for attack in (each for routine in monster.routines for each in routine.attacks if each.name not in moments):
            words = set(filter(None, attack.effect.split(", "))) - ({"breath"} if "Breath" in uses else set())
            # Acid that clings deals the blow's damage again, so it needs some.
            unapplied |= words - (BY_THE_WORD if attack.damage else BY_THE_WORD - {"acid"})
    assert unapplied == NO_RULE
