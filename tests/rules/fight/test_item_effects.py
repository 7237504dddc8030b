"""Magic items, burning oil and holy water in a fight. Every figure is the B/X SRD's, unless Greyhawk is named.

Targets have AC 9, so Brom hits them on 10. They save against death on 10, wands on 11, stone on 12, breath on 13 and
spells on 14, so a die shows which save was rolled.
"""

from dataclasses import dataclass, replace

import pytest

from tableside.content.entries import Item as ItemEntry
from tableside.content.library import library
from tableside.rules.becmi.clock import Unit
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.fight import _plans, _using, attacks, clock, corrections, magic, perils
from tableside.rules.fight.conditions import State
from tableside.rules.in_force import RuleError
from tableside.rules.party import _items
from tableside.rules.party.character import Item
from tests.rules.fight.test_spells import ALLY, FIGHTER, FOE, SAVES, UNDEAD, Who, enter, fate, worded

CHARGES = 5
FLASKS = ("burning-oil", "holy-water")
ELEMENTS = ("air", "earth", "fire", "water")
ANIMAL, DRAGON, GIANT, HUMAN, PLANT, LARGE = (
    Who(tags=each) for each in ("animal", "dragon", "giant", "human,person", "plant", "large")
)


def entry_of(item):
    return library().entry(f"basics/{item}")


def owner(game, item, *, charges=CHARGES, **hero):
    """Brom, with two of anything that is used up, and wearing or wielding whatever is used so."""
    entry = entry_of(item)
    game.hero(**{"hp": 100, "as_": next(iter(getattr(entry, "users", ())), "fighter"), **hero})
    if item in FLASKS:
        thing = Item("Flask of oil" if item == "burning-oil" else "Holy water", count=2)
    else:
        count = 2 if entry.category in ("potion", "scroll") or "ammunition" in entry.figures else 1
        thing = Item(entry.title, count=count, entry=entry.id, charges=charges if entry.charges else None)

    def equip(character):
        character = replace(character, gear=replace(character.gear, items=(*character.gear.items, thing)))
        return _items.taking_up(character, thing, entry) if _items.way_to_use(entry) else character

    game.do(lambda scene: scene.change_character(game["Brom"].id, equip))


def held(game):
    (item,) = _items.all_of(game.sheet("Brom"))
    return item


def use(game, *targets, name="", dice=()):
    intent = _plans.Intent(game["Brom"].id, _plans.Source.ITEM, held(game).name, name)
    game.do(_using.perform, intent, targets, dice=dice)


def use_again(game, *targets, dice=()):
    (intent,) = dict(_using.running(game.scene, game["Brom"]))
    game.do(_using.perform, intent, targets, dice=dice)


def now(game, who):
    return next(each for each in game.fight.combatants if each.id == who)


def needed(game, attacker, target):
    return attacks.aim_in(game.scene, now(game, attacker), now(game, target)).needed


@dataclass(frozen=True)
class Case:
    """`then` has what befalls each of `at`, and `user` what befalls Brom, as `fate` words it."""

    item: str
    at: tuple[Who, ...] | list[Who] = ()
    dice: tuple[int, ...] | list[int] = ()
    then: tuple[str, ...] | list[str] = ()
    use: str = ""
    user: str = ""
    brings: str = ""
    logs: str = ""

    def __str__(self):
        return f"{self.item} {self.use}".strip()


def potion(name, does="", at=(), dice=(), then=(), *, label="", use=""):
    """It lasts 1d6+6 turns, and the die shows 2."""
    user = f"{label or entry_of(f'potion-of-{name}').title} 8 turns" + f": {does}" * bool(does)
    return Case(f"potion-of-{name}", at, [2, *dice], then, use, user)


def blast(item, kind, count, save, use=""):
    """Every die shows 3. One target fails the save by a point, and the other just makes it."""
    dice, full = [save - 1, *[3] * count, save], 3 * count
    return Case(item, [FOE, FOE], dice, [f"-{full} hp", f"-{full // 2} hp"], use, logs=f"{full} {kind} damage")


def commands(item, ordinary, giant, human, plants):
    """The three rings of control are together a Staff of Commanding. Humans save at -2."""
    animals, humans, greenery = item if isinstance(item, tuple) else [item] * 3
    return [
        Case(animals, [FOE, ANIMAL, ANIMAL, ANIMAL], [2], ["", "charmed", "charmed", ""], ordinary),
        Case(animals, [ANIMAL, ANIMAL], [], ["charmed", ""], giant),
        Case(humans, [HUMAN], [15], ["charmed"], human),
        Case(humans, [HUMAN], [16], [""], human),
        Case(humans, [Who("7", "human")], [], [""], human),
        Case(humans, [Who(tags="person")], [], [""], human),
        Case(greenery, [PLANT, FOE], [], ["charmed", ""], plants),
    ]


def powers(staff):
    """What the Staff of Wizardry shares with the Staff of Power."""
    return [
        blast(staff, "fire", 8, 14, "Fire ball"),
        blast(staff, "lightning", 8, 14, "Lightning bolt"),
        blast(staff, "cold", 8, 14, "Cone of cold"),
        Case(staff, [FOE], [10, 6, 5], ["-11 hp"], "Charged blow"),
        Case(staff, [ALLY], [], ["Continual light"], "Continual light"),
        Case(staff, [FOE], [13], ["Telekinesis 6 turns"], "Telekinesis", logs="2400 coins"),
    ]


UNSEEN = "ends attack or spell"
RINGS_OF_CONTROL = tuple(f"ring-of-controlling-{each}" for each in ("animals", "humans", "plants"))
POTIONS = [
    *map(potion, ("clairaudience", "clairvoyance", "delusion", "diminution", "esp", "flying", "heroism")),
    *map(potion, ("levitation", "treasure-finding")),
    potion("control-animal", "", [Who("4", "animal"), Who("3", "animal"), FOE], [2, 2, 2], ["", "charmed", ""]),
    potion("control-dragon", "", [GIANT, DRAGON, DRAGON, DRAGON], [2], ["", "charmed", "charmed", ""]),
    potion("control-giant", "", [DRAGON, *[GIANT] * 5], [4], ["", *["charmed"] * 4, ""]),
    potion("control-human", "", [HUMAN], [13], ["charmed"]),
    potion("control-human", "", [HUMAN], [14], [""]),
    potion("control-plant", "", [PLANT, ANIMAL], [], ["charmed", ""]),
    potion("control-undead", "", [Who("3", "undead"), UNDEAD], [1, 1, 1], ["", "Potion of Control Undead: no attack"]),
    potion("fire-resistance", "saves 2, taken_a_die -1, versus fire, immune ordinary fire"),
    potion("gaseous-form", "ac_is -2, immune ordinary weapon, no attack"),
    potion("giant-strength", "damage_times 2"),
    potion("growth", "damage_times 2"),
    potion("invisibility", UNSEEN, label="invisible"),
    potion("invulnerability", "saves 2, ac_bonus 2", label="Invulnerability", use="Invulnerability"),
    potion(
        "invulnerability", "saves -2, ac_bonus -2", label="Invulnerability reversed", use="Invulnerability reversed"
    ),
    potion("polymorph-self", "no spell"),
    potion("speed", label="hasted"),
    Case("potion-of-healing", [Who(ally=True, wounds=10)], [4], ["+5 hp"], "Heal"),
    Case("potion-of-healing", [Who(ally=True, wounds=2)], [6], ["+2 hp"], "Heal"),
    Case("potion-of-healing", [Who(wounds=9, has=State.PARALYSED)], [], ["not paralysed"], "Cure paralysis"),
    Case("potion-of-poison", dice=[9], user="dead"),
    Case("potion-of-poison", dice=[10]),
]
RINGS = [
    *commands(RINGS_OF_CONTROL, "Ordinary animals", "Giant animal", "", ""),
    Case("ring-of-djinni-summoning", dice=[4] * 7, brings="Djinni, 7+1 hit dice, AC 5"),
    Case("ring-of-invisibility", user=f"invisible: {UNSEEN}"),
    Case("ring-of-protection-5-radius", [ALLY], [], ["Ring of Protection, 5' Radius: saves 1, ac_bonus 1"]),
    Case("ring-of-spell-turning", logs="Brom: turns the spell back"),
    Case("ring-of-telekinesis", [FOE], [13], [""], logs="is moved through the air"),
    Case("ring-of-telekinesis", [FOE], [14], [""], logs="Zoga: saves"),
]
STAVES = [
    *commands("staff-of-commanding", "Ordinary animals", "Giant animal", "Human", "Plants"),
    Case("staff-of-healing", [Who(ally=True, wounds=10)], [6], ["+7 hp"]),
    *powers("staff-of-power"),
    Case("staff-of-snakes", [FOE], [13, 3], ["entangled 3 turns"], "Coil"),
    Case("staff-of-snakes", [FOE], [14], [""], "Coil"),
    Case("staff-of-snakes", [LARGE], [], [""], "Coil"),
    Case("staff-of-striking", [FOE], [10, 6, 5], ["-11 hp"], "Charged blow"),
    Case("staff-of-striking", [FOE], [9], [""], "Charged blow"),
    Case("staff-of-withering", [FOE], [10], [""], logs="ages by 10 years"),
    Case("staff-of-withering", [UNDEAD], [], [""], logs="not affected"),
    *powers("staff-of-wizardry"),
    Case("staff-of-wizardry", [FOE, FOE], [13, 14], ["paralysed 6 turns", ""], "Paralysation"),
    Case("staff-of-wizardry", [ALLY], [], [f"invisible: {UNSEEN}"], "Invisibility"),
    Case("staff-of-wizardry", use="Pass-wall", user="Pass-wall 3 turns"),
    Case("staff-of-wizardry", [FOE], [1, 2], ["entangled 3 turns"], "Web"),
    Case("staff-of-wizardry", [Who("1+1"), Who("2")], [3, 4, 9], ["-7 hp"] * 2, "Whirlwind", logs="is swept away"),
    *(
        Case("staff-of-wizardry", [], [4] * 8, [], f"{each} elemental", brings=f"{each} Elemental, 8 hit dice, AC 2")
        for each in map(str.title, ELEMENTS)
    ),
]
WANDS = [
    blast("wand-of-cold", "cold", 6, 11),
    blast("wand-of-fire-balls", "fire", 6, 11),
    blast("wand-of-lightning-bolts", "lightning", 6, 11),
    Case("wand-of-enemy-detection", [Who(has=State.INVISIBLE)], [], [""], logs="Zoga: glows"),
    # Greyhawk 1345-1350 gives the 50% chance.
    Case("wand-of-fear", [FOE, FOE], [10, 11, 50, 50], ["afraid 30 rounds", ""], logs="30 rounds; drops any weapons"),
    Case("wand-of-fear", [FOE], [10, 51], ["afraid 30 rounds"], logs="30 rounds."),
    Case("wand-of-illusion", [FOE], [13], [""], logs="believes the illusion"),
    Case("wand-of-negation", [FOE], [], ["Wand of Negation 1 round"]),
    Case("wand-of-paralysation", [FOE, FOE], [10, 11], ["paralysed 6 turns", ""]),
    Case("wand-of-polymorph", [FOE], [10], ["Polymorph others"], "Polymorph others"),
    Case("wand-of-polymorph", [FOE], [11], [""], "Polymorph others"),
    Case("wand-of-polymorph", [FIGHTER], [100], ["dead"], "Polymorph others"),
    Case("wand-of-polymorph", use="Polymorph self", user="Polymorph self 6 turns: no spell"),
]
OTHERS = [
    Case("scroll-of-protection-from-elementals", user="Scroll of Protection from Elementals 2 turns"),
    Case("scroll-of-protection-from-lycanthropes", user="Scroll of Protection from Lycanthropes 6 turns"),
    Case("scroll-of-protection-from-undead", user="Scroll of Protection from Undead 6 turns"),
    Case("scroll-of-protection-from-magic", [ALLY], [3], ["Scroll of Protection from Magic 3 turns"]),
    Case("sword-plus-1-energy-drain", [Who(as_="fighter")], [], ["dead"], "Drain"),
    Case("sword-plus-2-charm-person", [HUMAN], [13], ["charmed"], "Charm person"),
    Case("sword-plus-2-charm-person", [HUMAN], [14], [""], "Charm person"),
    Case("boots-of-speed", user="Boots of Speed 72 turns"),
    Case("crystal-ball", user="Crystal Ball 1 turn"),
    Case("crystal-ball-with-clairaudience", user="Crystal Ball with Clairaudience 1 turn"),
    Case("crystal-ball-with-esp", user="Crystal Ball with ESP 1 turn"),
    Case("drums-of-panic", [FOE, FOE], [13, 14], ["afraid 30 rounds", ""]),
    Case("efreeti-bottle", dice=[4] * 10, brings="Efreet, 10 hit dice, AC 3"),
    *(
        Case(f"elemental-summoning-device-{each}", dice=[4] * 12, brings=f"{each.title()} Elemental, 12 hit dice, AC 0")
        for each in ELEMENTS
    ),
    Case("helm-of-teleportation", [FOE], [13], ["vanished"]),
    Case("helm-of-teleportation", [FOE], [14], [""]),
    Case("horn-of-blasting", [FOE, FOE], [3, 4, 13, 14], ["-7 hp; deafened 1 turn", "-7 hp"]),
    Case("mirror-of-life-trapping", [FOE, FOE, LARGE], [13, 14], ["vanished", "", ""]),
    Case("scarab-of-protection", logs="Brom: is saved by the scarab"),
    Case("burning-oil", [FOE], [10, 8], ["-8 hp; Burning Oil 2 rounds"], logs="8 fire damage"),
    Case("burning-oil", [FOE], [9], [""]),
    Case("burning-oil", [Who(tags="fiery")], [], [""]),
    Case("holy-water", [UNDEAD], [10, 8], ["-8 hp; Holy Water 2 rounds"], logs="8 holy damage"),
    Case("holy-water", [FOE], [], [""]),
]
CASES = [*POTIONS, *RINGS, *STAVES, *WANDS, *OTHERS]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_use_does_what_the_source_says_and_costs_a_charge_or_a_dose(game, case):
    owner(game, case.item)
    targets = [enter(game, f"Zog{letter}", who) for letter, who in zip("abcdef", case.at, strict=False)]
    brom, had = game["Brom"].id, held(game)
    before = {each.id: each for each in game.fight.combatants}
    intent = _plans.Intent(brom, _plans.Source.ITEM, had.name, case.use)

    def play(scene):
        scene.update(brom, statistics=replace(scene[brom].statistics, saves=SAVES))
        _using.perform(scene, intent, targets)

    game.do(play, dice=case.dice)
    assert [fate(before[who], now(game, who)) for who in targets] == list(case.then)
    assert fate(before[brom], game["Brom"]) == case.user
    new = [each.statistics for each in game.fight.combatants if each.id not in before]
    assert "".join(f"{each.name}, {each.hit_dice} hit dice, AC {each.armour_class}" for each in new) == case.brings
    assert case.logs in game.said
    assert (held(game).count, held(game).charges) == (1, had.charges and CHARGES - 1)


# The plus to hit and to damage, against each monster.
BLADES = {
    "sword-plus-1-plus-2-vs-lycanthropes": {"werewolf": (2, 2), "devil swine": (2, 2), "wolf": (1, 1)},
    "sword-plus-1-plus-2-vs-spell-users": {"medium": (2, 2), "bandit": (1, 1)},
    "sword-plus-1-plus-3-vs-dragons": {"red dragon": (3, 3), "dragon turtle": (3, 3), "ogre": (1, 1)},
    "sword-plus-1-plus-3-vs-enchanted-creatures": {"fire elemental": (3, 3), "ogre": (1, 1)},
    "sword-plus-1-plus-3-vs-regenerating-creatures": {"troll": (3, 3), "vampire": (3, 3), "ogre": (1, 1)},
    "sword-plus-1-plus-3-vs-undead": {"ghoul": (3, 3), "ogre": (1, 1)},
    "sword-plus-1-flaming": {"troll": (2, 1), "pegasus": (2, 1), "ent": (3, 1), "ghoul": (3, 1), "ogre": (1, 1)},
    "dagger-plus-2-plus-3-vs-orcs-goblins-and-kobolds": {"orc": (3, 3), "kobold": (3, 3), "hobgoblin": (2, 2)},
}


def strike(game, monster, to_hit, damage):
    """Brom misses it by a point, and then just hits, with every damage die showing 1."""
    game.add(f"{monster} ac 9 hp 100")
    foe = game.fight.combatants[-1].id
    game.do(attacks.attack, "Brom", dice=[9 - to_hit])
    game.do(attacks.attack, "Brom", dice=[10 - to_hit, 1])
    assert now(game, foe).wounds == 1 + damage


@pytest.mark.parametrize(("item", "monster"), [(item, each) for item, foes in BLADES.items() for each in foes])
def test_a_blade_has_its_higher_bonus_only_against_its_own_foes(game, item, monster):
    owner(game, item)
    strike(game, monster, *BLADES[item][monster])


MISSILES = [
    ("arrows-plus-1", "Long bow", 1),
    ("arrows-plus-2", "Short bow", 2),
    ("crossbow-bolts-plus-1", "Light crossbow", 1),
    ("crossbow-bolts-plus-2", "Light crossbow", 2),
]


@pytest.mark.parametrize(("item", "bow", "plus"), MISSILES)
def test_magic_missiles_add_their_plus_and_are_used_up(game, item, bow, plus):
    owner(game, item, weapon=bow)
    strike(game, "orc", plus, plus)
    assert not game.sheet("Brom").gear.items


@pytest.mark.parametrize("weapon", ["Light crossbow", "Sling", "Sword"])
def test_magic_arrows_do_nothing_for_another_weapon(game, weapon):
    owner(game, "arrows-plus-2", weapon=weapon)
    strike(game, "orc", 0, 0)
    assert held(game).count == 2


@dataclass(frozen=True)
class Rolls:
    """Brom is a fighter with AC 5, Strength 10 and a sword, whose die shows 4. An orc needs 13 to hit him."""

    to_hit: int = 10
    damage: int = 4
    to_be_hit: int = 13
    poison: int = 12
    paralysis: int = 13
    stone: int = 14
    charm: int = 16


PROTECTED = Rolls(to_be_hit=14, poison=11, paralysis=12, stone=13, charm=15)
WORN = {
    "cursed-armour-ac-9": Rolls(to_be_hit=9),
    "cursed-shield-ac-9": Rolls(to_be_hit=9),
    "displacer-cloak": Rolls(to_be_hit=15, stone=12, charm=14),
    # Strength 18 and 3 are as on Greyhawk's table, lines 189-206.
    "gauntlets-of-ogre-power": Rolls(to_hit=8, damage=7),
    "ring-of-weakness": Rolls(to_hit=12, damage=3),
    "girdle-of-giant-strength": Rolls(damage=8),
    "ring-of-protection": PROTECTED,
    "ring-of-protection-5-radius": PROTECTED,
    "ring-of-fire-resistance": Rolls(),
    "ring-of-regeneration": Rolls(),
}


def rolls_of(game):
    game.add("orc ac 9 hp 100")
    brom, orc = game["Brom"].id, game["Orc 1"].id
    to_hit, to_be_hit = needed(game, brom, orc), needed(game, orc, brom)
    game.do(attacks.attack, "Brom", dice=[20, 4])
    dangers = (Peril.POISON, Peril.PARALYSIS, Peril.PETRIFICATION, Peril.CHARM)
    saves = (perils.save_needed(game.scene, game["Brom"], each).value for each in dangers)
    return Rolls(to_hit, game["Orc 1"].wounds, to_be_hit, *saves)


@pytest.mark.parametrize("item", WORN)
def test_what_is_worn_changes_these_rolls_and_no_others(game, item):
    owner(game, item, weapon="Sword", strength=10)
    assert rolls_of(game) == WORN[item]


def test_a_ring_that_is_only_carried_does_nothing(game):
    owner(game, "ring-of-protection", weapon="Sword")
    game.do(
        lambda scene: scene.change_character(game["Brom"].id, lambda brom: _items.putting_away(brom, held(game).name))
    )
    assert rolls_of(game) == Rolls()


def test_dexterity_still_counts_in_cursed_armour(game):
    """By Greyhawk, a fighter's Dexterity of 16 takes 2 off attacks on him."""
    owner(game, "cursed-armour-ac-9", weapon="Sword", dexterity=16)
    assert rolls_of(game).to_be_hit == 11


def test_the_wearer_of_a_ring_that_guards_allies_has_its_bonus_once(game):
    owner(game, "ring-of-protection-5-radius", weapon="Sword")
    use(game, game["Brom"].id)
    assert rolls_of(game) == PROTECTED


def test_a_potion_changes_rolls_until_it_wears_off(game):
    owner(game, "potion-of-invulnerability", weapon="Sword")
    use(game, dice=[1])
    assert rolls_of(game) == Rolls(to_be_hit=15, poison=10, paralysis=11, stone=12, charm=14)
    game.do(clock.pass_time, 6, Unit.TURN)
    assert [each.label for each in game["Brom"].conditions] == ["Invulnerability"]
    game.do(clock.pass_time, 1, Unit.TURN)
    assert not game["Brom"].conditions


def turn_on_brom(game, item, dice):
    """Mira uses it on him."""
    game.hero("Mira", as_="magic-user")
    thing = Item(item, charges=None if "oil" in item else 1)
    game.do(lambda scene: scene.change_character(game["Mira"].id, lambda mira: _items.receiving(mira, thing)))
    game.do(_using.perform, _plans.Intent(game["Mira"].id, _plans.Source.ITEM, item), [game["Brom"].id], dice=dice)
    return game["Brom"].wounds


@pytest.mark.parametrize(
    ("worn", "item", "dice", "wounds"),
    [
        ("ring-of-fire-resistance", "Wand of Fire Balls", [10, *[3] * 6], 12),
        ("ring-of-fire-resistance", "Wand of Fire Balls", [11, *[3] * 6], 6),
        ("ring-of-fire-resistance", "Wand of Fire Balls", [10, *[1] * 6], 6),
        ("ring-of-fire-resistance", "Wand of Cold", [12, *[3] * 6], 18),
        ("ring-of-fire-resistance", "Flask of oil", [], 0),
        ("displacer-cloak", "Wand of Cold", [10, *[3] * 6], 18),
        ("displacer-cloak", "Wand of Cold", [11, *[3] * 6], 9),
        ("displacer-cloak", "Flask of oil", [14, 5], 5),
    ],
)
def test_what_is_worn_guards_against_other_items(game, worn, item, dice, wounds):
    """Brom's own save against wands is 13."""
    owner(game, worn)
    assert turn_on_brom(game, item, dice) == wounds


@pytest.mark.parametrize(("kind", "lost", "left"), [("", 5, 2), ("fire", 5, 5), ("acid", 5, 5), ("", 100, 100)])
def test_a_ring_regenerates_a_point_a_round_but_not_burns_nor_the_dead(game, kind, lost, left):
    owner(game, "ring-of-regeneration")
    game.do(corrections.damage, str(lost), "Brom", of_type=kind)
    game.do(clock.pass_time, 3)
    assert game["Brom"].wounds == left


def test_a_troll_cannot_regenerate_what_a_flaming_sword_did(game):
    owner(game, "sword-plus-1-flaming")
    strike(game, "troll", 2, 1)
    game.do(clock.pass_time, 1, Unit.TURN)
    assert game["Troll 1"].wounds == 2


@pytest.mark.parametrize("item", FLASKS)
def test_a_flask_hurts_for_two_rounds(game, item):
    owner(game, item)
    foe = enter(game, "Zog", UNDEAD)
    use(game, foe, dice=[10, 3])
    game.do(clock.pass_time, 5, dice=[8])
    assert (game["Zog"].wounds, game["Zog"].conditions) == (11, ())


def test_a_wand_is_refused_after_its_last_charge(game):
    owner(game, "wand-of-paralysation", charges=1)
    foe = enter(game, "Zog", FOE)
    use(game, foe, dice=[20])
    with pytest.raises(RuleError, match="Wand of Paralysation has no charges left"):
        use(game, foe)


def test_a_staffs_plus_helps_its_charged_blow_to_hit(game):
    owner(game, "staff-of-wizardry")
    use(game, enter(game, "Zog", FOE), name="Charged blow", dice=[9, 6, 5])
    assert game["Zog"].wounds == 6 + 5


def test_magic_resistance_does_not_stop_a_charged_blow(game):
    owner(game, "staff-of-striking")
    game.add("balrog ac 9 hp 100")
    foe = game.fight.combatants[-1].id
    use(game, foe, dice=[10, 6, 5])
    assert now(game, foe).wounds == 11


def test_a_drained_sword_keeps_its_plus(game):
    owner(game, "sword-plus-1-energy-drain", charges=0)
    strike(game, "orc", 1, 1)
    with pytest.raises(RuleError, match="no charges left"):
        use(game, game["Orc 1"].id)


def test_the_last_potion_leaves_the_sheet(game):
    owner(game, "potion-of-flying")
    use(game, dice=[1])
    use(game, dice=[1])
    assert not game.sheet("Brom").gear.items


def test_a_potion_of_speed_gives_two_blows(game):
    owner(game, "potion-of-speed", weapon="Sword")
    enter(game, "Zog", FOE)
    use(game, dice=[1])
    game.do(attacks.attack, "Brom", dice=[10, 3, 10, 4])
    assert game["Zog"].wounds == 7


def test_a_ring_hides_its_wearer_until_they_attack(game):
    owner(game, "ring-of-invisibility")
    enter(game, "Zog", FOE)
    use(game)
    game.do(attacks.attack, "Brom", dice=[1])
    assert not game["Brom"].conditions


def test_a_foes_spell_does_not_cross_the_circle_against_magic(game):
    owner(game, "scroll-of-protection-from-magic")
    enter(game, "Zog", Who("5"))
    use(game, game["Brom"].id, dice=[1])
    game.do(magic.cast, "Zog", "odnd/fire-ball", targets=[game["Brom"].id], dice=[100])
    assert not game["Brom"].wounds


LATER = {("potion-of-giant-strength", "Throw a boulder")}


def test_giant_strength_throws_boulders_with_no_second_potion(game):
    owner(game, "potion-of-giant-strength")
    foe = enter(game, "Zog", FOE)
    use(game, dice=[1])
    use_again(game, foe, dice=[10, 4, 5, 6])
    assert (game["Zog"].wounds, held(game).count) == (15, 1)


def test_a_potion_of_control_charms_again_while_it_lasts(game):
    owner(game, "potion-of-control-human")
    foe = enter(game, "Zog", HUMAN)
    use(game, dice=[1])
    use_again(game, foe, dice=[13])
    assert (worded(*game["Zog"].conditions), held(game).count) == ("charmed", 1)
    assert worded(*game["Brom"].conditions) == "Potion of Control Human 7 turns"


def test_every_use_of_every_item_has_a_case():
    entries = [*library().all(ItemEntry, pack="basics"), *map(entry_of, FLASKS)]
    uses = {
        (entry.id.removeprefix("basics/"), effect.use if effect.is_action else None)
        for entry in entries
        for effect in entry.effects
    }
    standing = {(item, None) for item in (*BLADES, *WORN, *(item for item, *_ in MISSILES))}
    assert uses == {(case.item, case.use) for case in CASES} | standing | LATER
