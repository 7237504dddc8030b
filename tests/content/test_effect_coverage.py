"""Every save, amount of damage and immunity that a spell's or a monster's page names is in its data, or is listed."""

import re
from collections.abc import Iterator

import pytest

from tableside.content import markup
from tableside.content._effect_reading import filled
from tableside.content._effects import DAMAGE_TYPES, NO_DEFENCES, Defences, Effect
from tableside.content.entries import Attack, Entry, Monster, Spell
from tableside.content.library import library
from tableside.content.reading import read_entry

LEADER = "Only a leader deals it, whose figures the referee types in"
SIGHT = "It is proof against what works on sight, which is no type of effect"
KNOWN_GAPS = {
    "odnd/black-pudding: 1d8 damage": "The small pudding deals it, which the referee adds to the fight",
    "odnd/centaur: 1d2 damage": "Only the young deal it, and they flee",
    "odnd/giant-spider: 1d6 damage": "It comes from burning the web, which is not the spider's doing",
    "odnd/gnome: 1 damage": LEADER,
    "odnd/goblin-kobold: 1 damage": LEADER,
    "odnd/hobgoblin-gnoll: 2 damage": LEADER,
    "odnd/orc: 1 damage": LEADER,
    "odnd/werewolf: 2 damage": LEADER,
    "odnd/hydra: 8 damage": "This is damage that it takes, and is the figure loses_blow_per",
    "odnd/medusa: save against poison": "Greyhawk's routine has no bite by her snakes to carry it",
    "odnd/vampire: 2d4 damage": "It deals this only as a wolf, and the tracker does not change its form",
    "odnd/yellow-mold: 1d4 damage": "A torch deals it to the mold, as damage that the referee enters",
    "basics/bat: immunity": SIGHT,
    "basics/giant-bat: immunity": SIGHT,
    "basics/giant-vampire-bat: immunity": SIGHT,
    "basics/giant-vampire-bat: save against spells": "It decides whether a dead victim rises, a day after the fight",
    "basics/robber-fly: immunity, poison": "It is proof against one creature's poison only, which a note says",
    "odnd/confusion: save against spells": "The confused condition makes this save in each round",
    "odnd/confusion: save": "The confused condition makes this save in each round",
    "odnd/magic-jar: save against spells": "Taking over a body is left to the referee, and so is its save",
    "odnd/magic-jar: save": "Taking over a body is left to the referee, and so is its save",
    "odnd/polymorph-self: immunity": "The text names immunities only to say that the caster gains none",
    "odnd/polymorph-self: save": "The text names saves only to say that they do not change",
}

SAVE = re.compile(r"\bsav(?:e|es|ing)\b(?: throws?)?:?(?: against (death|poison|paralysis|wands|stone|breath|spells))?")
NO_SAVE = re.compile(r"\b(?:no|not|without(?: a)?) sav(?:e|ing)|\bsaves?: (?:none|no\b)")
AMOUNT = r"(?<![\w+])(\d+(?:d\d+)?(?:\+\d+)?)"
DAMAGE = re.compile(rf"{AMOUNT} (?:extra |more )?(?:points? of )?(?:\w+ )?damage|(?:damage:?|drains) {AMOUNT}")
IMMUNITY = re.compile(
    r"\bimmun|\bunharmed|\bproof against|\bno effect on|\b(?:not|cannot|no) (?:harm|hurt|affect)s? (?:it|a )"
    r"|does it no harm|\bonly [^.]*\b(?:harms?|hit) it"
)
COLUMNS = {"poison": "death", "paralysis": "wands"}
# The saves that the tracker calls for by the word in an attack's `effect`.
SAVE_OF_WORD = {
    "poison": "death",
    "disease": "death",
    "paralysis": "wands",
    "petrification": "stone",
    "charm": "spells",
}
UNDEAD = "poison disease charm hold sleep"


def sentences(entry: Entry) -> Iterator[str]:
    facts = (f"{label}: {text}" for label, text in entry.facts.items())
    paragraphs = (re.sub(r"^\*\*.*?\*\* ", "", item) for block in markup.blocks(entry.text) for item in block.items)
    scales = (f"{each.label}: {filled(each.roll, 1)}" for each in entry.scales) if isinstance(entry, Spell) else ()
    for each in (*facts, *scales, *paragraphs):
        yield from re.split(r"(?<=\.)\s+", " ".join(markup.plain(each).lower().split()))


def attacks(entry: Entry) -> list[Attack]:
    return [each for routine in entry.routines for each in routine.attacks] if isinstance(entry, Monster) else []


def effects(entry: Entry) -> list[Effect]:
    """Its own, and those of the spells that it works as."""
    return [
        *entry.effects,
        *(lent for each in entry.effects if each.spell for lent in library().entry(each.spell).effects),
    ]


def defences(entry: Entry) -> list[Defences]:
    owners = (*effects(entry), *((entry, *entry.routines) if isinstance(entry, Monster) else ()))
    return [each.defences for each in owners if each.defences != NO_DEFENCES]


def saves(entry: Entry) -> set[str]:
    """The columns in which its data calls for a save."""
    words = (SAVE_OF_WORD.get(each.effect.partition(",")[0]) for each in attacks(entry))
    return set(filter(None, (*words, *(each.save.against for each in effects(entry)))))


def changes_saves(entry: Entry) -> bool:
    return any(each.modifiers.saves for each in effects(entry)) or any(each.always_saves for each in defences(entry))


def amounts(entry: Entry) -> set[str]:
    """Its data's damage, as it is at level 1."""
    dice = [amount for each in effects(entry) for amount in (each.damage, each.each_round, each.modifiers.damage)]
    dice += [each.damage for each in attacks(entry)]
    dice += [amount for each in effects(entry) for amount in re.findall(r"damage (\S+)", each.summons)]
    dice += [str(entry.figures.get(name, "")) for name in ("hug", "swallowed", "held_damage")]
    return {filled(each, 1).lstrip("+") for each in dice}


def guarded(entry: Entry) -> set[str]:
    """Every word in its defences, and for those whom its effects spare."""
    words = [UNDEAD] if isinstance(entry, Monster) and "undead" in entry.tags else []
    for each in defences(entry):
        words += [*each.harmed_only_by, *each.immune, *each.half_damage, *["spell"] * bool(each.magic_resistance)]
    for effect in effects(entry):
        words += [*effect.only, *effect.never, *["strong"] * bool(effect.most_hd or effect.most_hp)]
    return {*" ".join(words).split(), *filter(None, [entry.figures.get("spares")])}


def gaps(entry: Entry) -> Iterator[str]:
    """What the entry's facts and text name, and its data lacks."""
    for sentence in sentences(entry):
        for found in SAVE.finditer(NO_SAVE.sub("", sentence)):
            is_bonus = found[0].startswith(("saves", "saving")) and changes_saves(entry)
            if not is_bonus and not (COLUMNS.get(found[1], found[1]) in saves(entry) if found[1] else saves(entry)):
                yield f"save against {found[1]}" if found[1] else "save"
        for found in DAMAGE.finditer(sentence):
            if (amount := found[1] or found[2]) not in amounts(entry):
                yield f"{amount} damage"
        if IMMUNITY.search(sentence):
            kinds = set(re.findall(r"\w+", sentence)) & {*DAMAGE_TYPES, "sleep", "charm", "hold", "silver"}
            yield from (f"immunity, {kind}" for kind in kinds - guarded(entry))
            if not kinds and not guarded(entry):
                yield "immunity"


@pytest.mark.parametrize("kind", [Monster, Spell])
def test_the_data_lacks_only_what_is_known(kind):
    entries = {each.id: each for pack in ("odnd", "basics") for each in library().all(kind, pack=pack)}
    found = {f"{each.id}: {gap}" for each in entries.values() for gap in gaps(each)}
    known = {gap for gap in KNOWN_GAPS if gap.partition(":")[0] in entries}
    assert sorted(found - known) == [], "Enter these as effects or defences, or give the reason in KNOWN_GAPS"
    assert sorted(known - found) == [], "These are gaps no longer. Take them out of KNOWN_GAPS"


def test_every_known_gap_is_of_a_spell_or_a_monster_and_has_a_reason():
    for gap, reason in KNOWN_GAPS.items():
        assert isinstance(library().get(gap.partition(":")[0]), Monster | Spell) and reason, gap


@pytest.mark.parametrize("kind", [{"kind": "monster"}, {"kind": "spell", "caster": "cleric", "level": 1}])
def test_a_made_up_entry_has_gaps_until_its_data_is_entered(kind):
    text = "It deals 2d6 damage, or half to those who save against breath. Fire and cold do not harm it."
    blast = {"damage": "2d6", "save": {"against": "breath", "passed": "half"}}

    def found(*effects):
        return set(gaps(read_entry("my/cinder", {**kind, "title": "Cinder", "text": text, "effects": [*effects]})))

    assert found() == {"2d6 damage", "save against breath", "immunity, fire", "immunity, cold"}
    assert found({"damage": "3d6", "save": {"against": "spells"}}) == found()
    assert found(blast, {"targets": "self", "immune": ["fire"]}) == {"immunity, cold"}
    assert found(blast, {"targets": "self", "immune": ["fire", "cold"]}) == set()
