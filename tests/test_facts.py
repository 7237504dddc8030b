"""Every question in facts.json, answered from the entries and the calculators.

A probe is found by some words of its question. It puts the product's figures into the very wording of the recorded
answer, and the two must be equal. Where the product answers in its own prose, `reworded` takes the figures out of that.
"""

import json
import re
from bisect import bisect_left
from pathlib import Path

import pytest

from tableside.content import markup
from tableside.content.draw import draw
from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.content.scaling import at_level
from tableside.content.search.contents import lines
from tableside.dice import parse, scripted
from tableside.rules.calculator import calculator_named

FACTS = json.loads(Path(__file__).with_name("facts.json").read_text(encoding="utf-8"))
entry, table = library().entry, library().table
MULTIPLES = {1: "normal", 2: "double", 3: "triple"}


def reworded(text, pattern, wording="{}"):
    """Fill `wording` with what the pattern's groups find in the product's text. Fail if the pattern is not there."""
    found = re.search(pattern, markup.plain(text), re.DOTALL)
    assert found, f"{pattern!r} is not in {text!r}"
    return wording.format(*found.groups())


def calc(name, **values):
    return calculator_named(name).run(values)


def value(name, **values):
    return calc(name, **values).value


def fact(name, label, **values):
    return dict(calc(name, **values).facts)[label]


def working(name, **values):
    return "\n".join(map(str, calc(name, **values).working))


def page(entry_id):
    return "\n".join(lines(entry(entry_id)))


def drawn(entry_id, result, *faces):
    return draw(table(entry_id), library=library(), dice=scripted(*faces), result=result).text


def span(dice):
    """Dice as the books print them."""
    return f"{parse(dice).minimum}-{parse(dice).maximum}"


def blows(slug, name=""):
    routine = next(each for each in entry(f"odnd/{slug}").routines if each.name == name)
    return [span(blow.damage) for blow in routine.attacks]


def scaled(slug, level):
    return [markup.plain(each.text) for each in at_level(entry(f"odnd/{slug}"), level)]


def listed(caster, level):
    return sum((spell.caster, spell.level) == (caster, level) for spell in library().all(Spell, pack="odnd"))


def snakes(level):
    return int(scaled("snake-charm", level)[0].split()[0])


def power(slug, *names):
    return [entry(f"powers/{slug}").phrase(name) for name in names]


def weapon(name, size, **more):
    return calc("natural-weapon", weapon=name, size=size, **more)


def title(name, **values):
    return reworded(calc("level-limit", race="elf", class_=name, **values).text, r"\((.+)\)")


def dearest_stronghold():
    """The first cost that is refused, less one."""
    return bisect_left(range(1_000_000), True, key=lambda cost: not value("paladin-limits", stronghold=cost)) - 1


def slow_cold():
    """Of 19 points, an even share is 19/12 a minute, with the fraction dropped."""
    lost = [value("slow-damage", damage=31, armour=12, duration=12, elapsed=minute) for minute in range(13)]
    assert lost == [19 * minute // 12 for minute in range(13)]
    return f"{lost[-1]} points, spread evenly over the {lost.index(lost[-1])} minutes"


def gnome_engulfing():
    """The text's example contradicts its own rule. The rule's +1 is followed, and a mark has the example."""
    assert value("engulf-size", size=-1, victim_size=0) == 1
    (mark,) = (each for each in entry("powers/engulfing").marks if each.key == "gnome")
    printed = reworded(mark.note, r"example charges (\S+) for a gnome engulfing a man, which contradicts its rule")
    return f"{printed} (as printed; it conflicts with the rule beside it, errata {', '.join(mark.errata)})"


def strikes_with_two_hands():
    """Where the wielder comes in the round, with the best roll against the worst."""
    return {"you": "First", "enemy": "Last"}[value("initiative", roll=6, enemy_roll=1, two_handed="you")]


GREYHAWK = {
    "4th-level thief get": lambda: f"x{value('backstab', level=4)}",
    "thief levels 5-8": lambda: "".join({f"x{value('backstab', level=level)}" for level in range(5, 9)}),
    "to-hit bonus for a backstab": lambda: "{} ({}%)".format(
        bonus := reworded(calc("backstab").text, r"at (\S+) to hit"), int(bonus) * 100 // 20
    ),
    "slips while climbing": lambda: f"{value('climb', level=10)}%",
    "read a language": lambda: fact("thief-skill", "Read languages", level=3),
    "100% to pick pockets": lambda: f"{value('pick-pockets', level=14, victim=10)}%",
    "dwarf thief": lambda: "{:+}%".format(
        value("thief-skill", skill="remove-traps", race="dwarf") - value("thief-skill", skill="remove-traps")
    ),
    "dwarf with strength 18": lambda: value("level-limit", race="dwarf", class_="fighter", strength=18),
    "top titles": lambda: "{}, {} and {}".format(
        title("fighter", strength=18),
        title("magic-user", intelligence=18),
        reworded(calc("class-level", class_="thief", level=10).text, "(.+), from"),
    ),
    "blink dogs": lambda: value("alignment", creature="blink dogs"),
    "fighter with strength 17": lambda: calc("strength", strength=17).text,
    "at intelligence 15": lambda: "{}th level, {}%".format(
        fact("know-spell", "Top spell level", intelligence=15), value("know-spell", intelligence=15)
    ),
    "dexterity over 14": lambda: "{} ({}%)".format(each := value("parry", dexterity=15), each * 100 // 20),
    "survive resurrection": lambda: fact("constitution", "Survives resurrection", constitution=15),
    "charisma does a paladin": lambda: next(score for score in range(3, 19) if value("paladin", charisma=score)),
    "laying on hands": lambda: value("paladin", level=7) // 7,
    "paladin stronghold": lambda: f"{dearest_stronghold():,} GP",
    "fighter with constitution 18": lambda: "{} (later a flat {})".format(
        fact("hit-points", "Gained at this level", level=9, constitution=18).removeprefix("1"),
        "+" + fact("hit-points", "Gained at this level", level=10, constitution=18).removeprefix("+"),
    ),
    "does a kobold have": lambda: span(value("monster-hit-points", hd=entry("odnd/goblin-kobold").routines[1].hd)),
    "hit die does a magic-user": lambda: ", ".join(
        c.plain for c in table("odnd/hit-dice").row("Magic-user").cells[1:3]
    ),
    "2+2 HD monster": lambda: next(
        f"{hd} HD" for hd in ("2", "2+1", "3", "3+1") if value("monster-xp", hd=hd) == value("monster-xp", hd="2+2")
    ),
    "gorgon worth": lambda: "{} ({} + {} x {})".format(
        value("monster-xp", hd=entry("odnd/gorgon").hd, abilities=entry("odnd/gorgon").figure("abilities")),
        base := value("monster-xp", hd=8),
        entry("odnd/gorgon").figure("abilities"),
        value("monster-xp", hd=8, abilities=1) - base,
    ),
    "NPC experience": lambda: f"{100 - value('retainer-xp', xp=100)}%",
    "military pick": lambda: f"{value('weapon-vs-ac', weapon='military pick', ac=3):+}",
    "long bow": lambda: ", ".join(
        str(value("weapon-vs-ac", weapon="long bow", ac=2, range=each)) for each in ("short", "medium", "long")
    ),
    "halberd": lambda: parse(value("weapon-damage", weapon="halberd")).maximum,
    "does a troll deal": lambda: "{} per claw, {} bite".format(*blows("troll")),
    "frost giant": lambda: blows("giant", "Frost Giant")[0],
    "red dragon": lambda: blows("dragon", "Red Dragon")[1],
    "carrion crawler": lambda: value("monster-attacks", monster="carrion crawler"),
    "3rd-level magic-user spells": lambda: listed("magic-user", 3),
    "7th-level cleric spells": lambda: listed("cleric", 7),
    "missiles does a 6th": lambda: at_level(entry("odnd/magic-missile"), 6)[0].times,
    "missiles does an 11th": lambda: at_level(entry("odnd/magic-missile"), 11)[0].times,
    "break Charm Monster": lambda: f"{value('charm-monster', hd=9)}%",
    "Power Word Stun": lambda: f"{span(value('power-word', word='stun', hp=50))} turns",
    "Mass Charm": lambda: "{}, {} or {}".format(*(value("mass-charm", level=level) for level in (1, 2, 3))),
    "Warlocks": lambda: value("undo-spell", spell="permanent-spell", caster_level=12, level=8),
    "astral magic-user fails": lambda: f"{value('astral-casting', spell_level=6)}%",
    "forced back": lambda: fact("astral-casting", "Then forced back", spell_level=6),
    "Maze hold": lambda: f"{span(value('maze-spell', intelligence=12))} melee turns",
    "ordinary snakes": lambda: snakes(6),
    "Snake Charm at level 12": lambda: {1: "As effective", 2: "Twice as effective"}[snakes(12) / snakes(6)],
    "Prayer": lambda: reworded(scaled("prayer", 11)[0], r"−\d+ \((.+)\)"),
    "man-sized statue": lambda: "{} {}".format(
        span(reworded(page("odnd/animate-objects"), r"damage (\S+) and")),
        reworded(
            page("odnd/animate-objects"),
            r"has AC (\d+),.* as a level (\d+) creature",
            "(armour value {}, strikes as level {})",
        ),
    ),
    "Earthquake cast at level 20": lambda: scaled("earthquake", 20)[0],
    "Earthquake cast at level 23": lambda: scaled("earthquake", 23)[0],
    "Holy Word": lambda: "Stuns it for {} turns".format(
        span(reworded(calc("holy-word", level=6).text, r"Stunned for (\S+) turns"))
    ),
    "for an 18th-level cleric": lambda: ", ".join(scaled("part-water-cleric", 18)),
    "for a 19th-level cleric": lambda: ", ".join(scaled("part-water-cleric", 19)),
    "trick 11": lambda: "{}; they think {}".format(*entry("odnd/hidden-descent").facts.values()),
    "Rock Giant": lambda: entry("odnd/rock-giants").facts["Noticed"],
}

DEATHMAZE = {
    "monster in a room": lambda: f"1-{value('maze-exploration', check='room-monster') * 6}",
    "statue on a 2": lambda: reworded(drawn("maze/statue", 2), "Becomes (.+)", "It turns into {}"),
    "trap door on a 3": lambda: " and ".join(
        reworded(table(each.table).title, "Treasure (.+)", "{} treasure")
        for each in table("maze/trap-door").row(3).follow_ups()
    ),
    "first die 2, second die 6": lambda: table("maze/wandering-monsters").cell(2, "5-6").plain,
    "Evil Wizard's": lambda: "{}; {} in a room, {} when wandering; {}".format(
        entry("maze/evil-wizard").facts["Negotiation"],
        *(value("maze-treasure-type", monster="evil-wizard", where=where) for where in ("room", "wandering")),
        entry("maze/evil-wizard").facts["Magic Resistance"],
    ),
    "negotiation roll of 8": lambda: table("maze/negotiation").cell(8, "Result").plain,
    "modified 13": lambda: value("maze-wounds", weapon="Sword", skill=7, die=6),
    "spice is a 4": lambda: table("maze/spice").row(4).key,
    "magic weapon have on a 5": lambda: table("maze/weapon-bonus").row(5).key,
    "gem worth": lambda: drawn("maze/gems", 9),
    "Lightning cost": lambda: "{Cost}; {Cast}".format(**entry("maze/lightning").facts).lower(),
    "trap is a 5": lambda: table("maze/trap").row(5).key,
    "mean value of one gem": lambda: f"{value('maze-gem')} bezants",
    "with an Ogre": lambda: ", ".join(
        f"{label} {chance.partition('(')[2][:-1]}" for label, chance in calc("maze-negotiation", monster="ogre").facts
    ),
    "mean number of monsters": lambda: fact("maze-encounter", "Monsters in a roll on this table, on average"),
    "Evil Hero attack": lambda: fact("maze-wounds", "Mean", monster="evil-hero"),
}

POWERS = {
    "cephalopod": lambda: entry("powers/cephalopod").facts["Cost"],
    "arthropod": lambda: f"{entry('powers/arthropod').figure('save_unconsciousness'):+}",
    "17 strike a humanoid": lambda: "{}: {} damage and a {}".format(
        calc("hit-location", roll=17).text.partition(":")[0],
        MULTIPLES[value("hit-location", roll=17, damage=6) / 6],
        fact("hit-location", "Effect", roll=17),
    ),
    "fingers": lambda: drawn("powers/lost-fingers", 97).split()[0],
    "size 3 bite": lambda: "{Delay}; {0}; {Length}".format(weapon("bite", 3).value, **dict(weapon("bite", 3).facts)),
    "long tentacle": lambda: "{}, or {}".format(
        weapon("long-tentacle", 0).text,
        reworded(weapon("long-tentacle", 0, edged=True).text, r"(\S+) edge$", "{} edged"),
    ),
    "Compressible": lambda: "{} (five levels at {:g})".format(
        reworded(fact("compressible-cost", "Effect", levels=5), "Passes a hole (.+)"),
        value("compressible-cost", levels=5) / 5,
    ),
    "Increased Size": lambda: "+{} cost advantage a level, up to +{}".format(
        *power("increased-size", "discount", "most_discount")
    ),
    "from silver": lambda: "+{} cost advantage (the werewolf's reduction at line 1173 gets the same)".format(
        " or ".join({*power("real-cost", "silver"), *power("damage-reduction", "silver")})
    ),
    "Damage Absorption": lambda: "{} points; +{} cost advantage".format(
        value("damage-absorption-cost"), *power("damage-absorption", "narrow")
    ),
    "alternate form": lambda: "+{}; +{}; +{}; +{}".format(
        *power("alternate-form", "irreversible", "mana_nearby", "lava_and_glacier", "moon")
    ),
    "strength drain": lambda: calc("drain-statistic-cost", statistic="strength", amount="2d6").text,
    "non-spirit speeds": lambda: "; ".join(
        str(value("drain-statistic-cost", statistic="speed", amount=amount)) for amount in ("1", "1d3", "1d6")
    ),
    "die of healing": lambda: "; ".join(
        str(value("healing-cost", statistic=name)) for name in ("stamina", "hitpoints", "strength")
    ),
    "one point of health": lambda: "{0}; {1} ({0} with a +{2} power advantage)".format(
        *(value("healing-cost", statistic="health", amount="1", destroyed=each) for each in (False, True)),
        *power("healing", "destroyed"),
    ),
    "Slow or Paralysis": lambda: "; ".join(str(value("slow-paralysis-cost", steps=steps)) for steps in (1, 2, 3)),
    "ranged radius": lambda: "{}; {}".format(
        table("powers/area-effect").cell("Radius at range", "Power advantage").plain,
        reworded(table("powers/area-effect").cell("Radius at range", "Size").text, "(.+) radius"),
    ),
    "triple-size battery": lambda: table("powers/battery-size").cell("×3", "Cost advantage").plain,
    "premium does the shamar": lambda: "; ".join(
        str(value("chaos-cluster", costs="40, 48, 64", control=each)) for each in ("weighted", "even", "stress-save")
    ),
    "shamar's attack": lambda: "Fire {}, cold {}, lightning {}".format(
        *fact("chaos-cluster", "On d100", costs="40, 48, 64").split(", ")
    ),
    "slow cold attack": slow_cold,
    "visual darkness": lambda: "{} (line 1184); +{} cost advantage".format(
        calc("darkness-cost", sense="visual").text, *power("darkness", "infrared")
    ),
    "engulfing cost": lambda: "; ".join(str(value("engulfing-cost", digits=digits)) for digits in (1, 3)),
    "gnome-sized": gnome_engulfing,
}

HOUSE = {
    "ghoul attack": lambda: reworded(
        page("house/ghoul"),
        r"Cure Disease saves.*From the (\w+) only"
        r"\nDisease: (\S+) a bite\nIf diseased: Dies in (\S+) days and rises as a (\w+)",
        "The {}; {} chance of a disease that kills in {} days and makes the victim a {} unless cured",
    ),
    "order does a side": lambda: reworded(
        page("house/round"), r"Order: (.+)\nWithin a phase: Highest Dexterity first", "{}, each by DEX"
    ),
    "charge gain": lambda: "{} damage; {}".format(
        MULTIPLES[int(reworded(page("house/charge"), r"for damage ×(\d+)"))],
        reworded(entry("house/charge").facts["Risks"], r"The (\w+)'s (.+)", "the {} gets an {}"),
    ),
    "from the rear": lambda: "{To hit} to hit, and the shield {Shield}".format(**entry("house/rear-attack").facts),
    "five ghouls": lambda: "{}, rather than {}".format(
        fact("share-xp", "Each, by the house rule", monsters=300, characters=5),
        value("share-xp", monsters=300, characters=5),
    ),
    "2,000 gp": lambda: "{:,} XP, split evenly across the party".format(
        5 * value("share-xp", monsters=0, gold=2000, characters=5)
    ),
    "third-level scroll": lambda: reworded(
        "{}; {}".format(calc("scroll-cost", spell_level=3).text, fact("scroll-cost", "Experience", spell_level=3)),
        r"^((\d+) gp and .+); \2 XP$",
        "{}; the gold counts toward experience",
    ),
}

BECMI = {
    "two-handed weapon": strikes_with_two_hands,
    "lone monster": lambda: reworded(
        page("becmi/morale"),
        r"A lone monster checks when it is first (\w+), and again when it is down to 1/4 of its hit points",
        "On first being {}, and at a quarter of its hit points",
    ),
    "head hit": lambda: drawn("becmi/head-hit", 4),
    "three-quarters cover": lambda: ", ".join(
        f"{value('cover', amount='3/4', kind=kind)} {kind}" for kind in ("soft", "hard")
    ),
    "against AC 4": lambda: value("melee-attack", level=2, ac=4),
    "wrestling bonus": lambda: "{} (4 x {:g} + {})".format(
        value("wrestling-bonus", hd=4),
        int(reworded(working("wrestling-bonus", hd=4), r"(\d+) for 4 hit dice")) / 4,
        reworded(working("wrestling-bonus", hd=4), r"no armour \+(\d+)"),
    ),
    "second weapon": lambda: f"{value('melee-attack') - value('melee-attack', off_hand=True)} to hit",
    "poison table": lambda: reworded(
        fact("poison", "By the table", level=4, hp=20),
        r"\(at (\S+)\), or loses 10 of 20 hit points \(50%\) and is paralysed",
        "{}; half of hit points lost, and paralysis",
    ),
    "swallowed": lambda: reworded(
        page("becmi/swallow"),
        r"(\w+) weapon only, at (\S+) against armour class (\d+)",
        "With an {} weapon, at {} against AC {}",
    ),
    "swooping 12 HD": lambda: reworded(
        working("swoop", hd=12), r"12 hit dice: (\w+) or smaller", "A {} or anything smaller"
    ),
}

PROBES = {"000": GREYHAWK, "001": DEATHMAZE, "002": POWERS, "003": HOUSE, "004": BECMI}


@pytest.mark.parametrize("case", FACTS, ids=lambda case: f"{case['text']}:{case['line']}")
def test_the_product_answers(case):
    (probe,) = (probe for words, probe in PROBES[case["text"]].items() if words in case["question"])
    assert markup.fold(str(probe())) == markup.fold(case["answer"])
