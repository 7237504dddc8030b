"""The labels that old-school books put before a monster's or a spell's figures."""

from __future__ import annotations

import re
from typing import NamedTuple

_NUMBER = r"[-+−–]?\d"
_DICE = r"[-+]?d?\d"
_ANY = r"\S"
_CAPITAL = r"(?-i:[A-Z\d])"
CASTERS = "magic[- ]user|cleric|druid|illusionist|wizard|mage|elf|paladin|ranger|necromancer"


class Label(NamedTuple):
    """The label of one figure. `name` is what an entry calls the figure, and `spelt` a pattern for what books call it.

    With no colon after the label, its value must start like `bare`. A `single` value ends at a comma.
    """

    name: str
    spelt: str
    bare: str = _NUMBER
    single: bool = False


AC = Label("Armour class", r"ac ?[\[(]aac[\])]|(?:descending )?(?:armou?r\s?class|a\.?c)|dac", single=True)
AAC = Label("Ascending armour class", r"aac|asc(?:ending|\.)? (?:armou?r class|ac)", single=True)
HD = Label("Hit dice", r"hit\s?dic?e|h\.?d", r"d?[\d½¼<.]", single=True)
HP = Label("Hit points", r"hit\s?points|h\.?ps?|htk", _DICE, single=True)
MORALE = Label("Morale", r"morale(?: score)?|ml|mor", single=True)
ATTACKS = Label(
    "Attacks",
    r"(?:n(?:o\.?|umber) (?:of )?|# ?(?:of )?)?(?:attacks?|atks?|atts?)|# ?at|(?-i:AT)",
    rf"[\d\[+]|{_CAPITAL}|(?<=t[tk] )\w|(?<=#at )\w",
)
DAMAGE = Label(
    "Damage", r"(?:damage|dmg|dam)(?: ?/ ?att(?:ack)?s?)?|dg|(?-i:D)(?=[\s:])", rf"{_DICE}|(?:by |as )?weapon|special"
)
MOVE = Label("Move", r"move(?:ment)?(?: rate)?|mov|mv|speed", r"\d|fly|swim|nil")
SAVE = Label("Saves as", r"saves? as|saving ?throws?|saves?|sv", rf"\d|{_CAPITAL}|[a-z]{{1,2}}\d")
GROUP = Label("Group", r"group|count|qty|quantity", r"(?!)", single=True)
SPECIAL = Label("Special", r"(?<!\+ )(?<!or )special", _CAPITAL)
MONSTERS = (
    *(AC, AAC, HD, HP, MORALE, ATTACKS, DAMAGE, MOVE, SAVE, GROUP, SPECIAL),
    Label("THAC0", r"thac[0oø]", single=True),
    Label("Attack bonus", r"attack bonus|to[- ]hit(?=:)|(?-i:B?AB)", single=True),
    Label("Alignment", r"alignment|align|al", r"law|neu|cha|any|[lnc][gne]?\b", single=True),
    Label("Experience", r"(?:xp|x\.p\.|experience)(?: value| points)?", single=True),
    Label("Level and experience", r"(?:challenge level|level|cl|hde) ?/ ?x\.?p\.?(?: value)?", r"[\dIVXAB]"),
    Label("Number appearing", r"(?:n(?:o\.?|umber) ?|# ?)(?:app(?:earing)?|enc(?:ountered)?)|na|number(?=:)", _DICE),
    Label("Treasure", r"treasure(?: ?type)?|tt|hoard(?: class)?", rf"{_CAPITAL}|nil|none"),
    Label("Special attacks", r"special attacks?|(?-i:SA)", _ANY),
    Label("Special defences", r"special defen[sc]es?|(?-i:SD)", _ANY),
    Label("Magic resistance", r"magic resistance|(?-i:MR)", r"\d|standard|nil", single=True),
    Label("Intelligence", r"intelligence", rf"\d|{_CAPITAL}", single=True),
    Label("Size", r"size|sz", _CAPITAL, single=True),
    Label("Frequency", r"frequency", _CAPITAL, single=True),
    Label("In lair", r"% ?in lair|in lair", single=True),
)

LEVEL = Label("Level", r"(?<!st[ -]|nd[ -]|rd[ -]|th[ -])(?:spell )?level|lvl", rf"\d|{CASTERS}")
CASTER = Label("Caster", r"casters?|class(?:es)?", r"(?!)")
# Some books give the level by the class alone, as in `Magic-User 1`.
CLASS_LEVEL = Label("Class and level", rf"(?=(?:{CASTERS}) \d\b(?![-+/]))", _CAPITAL)
RANGE = Label("Range", r"range|rng", r"\d|touch|self|(?:the )?caster|sight|special|close|near|far")
DURATION = Label("Duration", r"duration|dur", r"d?\d|one|instant|perm|until|special|conc|indef")
SPELLS = (
    *(LEVEL, CASTER, CLASS_LEVEL, RANGE, DURATION),
    Label("Area", r"area(?: of effect)?|aoe", r"\d"),
    Label("Effect", r"effect", r"(?!)"),
    Label("Components", r"components?", r"(?-i:[VSM]\b)"),
    Label("Casting time", r"casting time"),
    Label("Saving throw", r"saving throw|save", r"none|neg|[½\d]"),
    Label("School", r"school|sphere", r"(?!)"),
)


def named(heading: str, labels: tuple[Label, ...]) -> Label | None:
    """Return the label that matches the whole of a column's heading or a key, or None."""
    words = " ".join(heading[:60].replace("_", " ").split()).rstrip(".:")
    return next((each for each in labels if words and re.fullmatch(f"(?:{each.spelt}):? ?", f"{words}:", re.I)), None)
