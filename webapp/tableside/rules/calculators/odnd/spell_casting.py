"""Greyhawk's spells whose effect depends on their caster, or on chance."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated

from tableside.content import markup
from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.content.scaling import MAX_LEVEL, at_level
from tableside.rules.basics.levels import lowest_caster_level
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Choice, Flag, Number
from tableside.rules.odnd.classes import CLASS_ALIASES, CharacterClass
from tableside.rules.working import Answer, Reason, ToRoll, _as_value

_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii")
_CASTER = Choice("Caster", ("magic-user", "cleric"), CLASS_ALIASES)
_RULE = "odnd/reading-spells"


def _numbered(name: str, count: int) -> Choice:
    numerals = _NUMERALS[:count]
    labels = {numeral: f"{name} {numeral.upper()}" for numeral in numerals}
    return Choice("Spell", labels, {str(number): numeral for number, numeral in enumerate(numerals, 1)})


def _scaling_spells() -> dict[str, str]:
    spells = sorted(library().all(Spell, pack="odnd"), key=lambda spell: spell.title)
    return {
        spell.slug: f"{spell.title} (cleric)" if spell.slug.endswith("-cleric") else spell.title
        for spell in spells
        if spell.scales
    }


def _departures(spell: Spell) -> list[Reason]:
    """Return a reason for each of the spell's figures by level that is not as the book prints it."""
    return [
        Reason(f"Figures from {mark.source}" if mark.source else f"Our ruling. {mark.note}", spell.id)
        for mark in spell.marks
        if "scales" in mark.on
    ]


def _too_low(spell: Spell, level: int) -> list[tuple[str, str]]:
    """A warning, if a caster of this level has no spells of the spell's level."""
    caster = CharacterClass(spell.caster)
    first = lowest_caster_level(caster, spell.level or 0)
    return [("Too low a level", f"A {caster} first casts {spell.title} at level {first}.")] if first > level else []


@calculator(
    "spell-by-level",
    title="A Spell at a Caster's Level",
    rule=_RULE,
    about="The figures of any spell that grows with its caster.",
    aliases=("caster level", "number of magic missiles"),
)
def spell_by_level(
    spell: Annotated[str, Choice("Spell", _scaling_spells, {"fireball": "fire-ball"})] = "magic-missile",
    level: Annotated[int, Number("Caster's level", 1, MAX_LEVEL)] = 6,
) -> Answer:
    """Return a spell's figures at a caster's level. The value is the text of the first, such as "3 missiles"."""
    entry = library().spell(f"odnd/{spell}")
    first, *others = scaled = at_level(entry, level)
    return Answer(
        markup.plain(first.text),
        f"{first.label}: {first.text}",
        (Reason(f"{entry.title}, cast at level {level}", entry.id), *_departures(entry)),
        (*((each.label, each.text) for each in others), *_too_low(entry, level)),
        tuple(ToRoll(entry.title, "+".join([each.roll] * each.times)) for each in scaled if each.roll),
    )


@calculator(
    "spell-save",
    title="Does a Spell Allow a Save?",
    rule=_RULE,
    about="Whether a spell of this level denies a save when its own text is silent.",
)
def spell_save(
    caster: Annotated[str, _CASTER] = "magic-user", spell_level: Annotated[int, fields.SPELL_LEVEL] = 7
) -> Answer:
    first = library().entry(_RULE).figure("no_save_from")
    if caster == "magic-user" and spell_level >= first:
        why = f"Printed for magic-user spells of level {first}, and carried on to higher ones by our ruling"
        return Answer(False, "No save, unless the spell allows one", (Reason(why, _RULE),))
    why = f"Only magic-user spells of level {first} and up deny a save as a rule"
    return Answer(True, "The usual save, unless the spell denies one", (Reason(why, _RULE),))


@calculator(
    "astral-casting",
    title="Casting in Astral Form",
    rule="odnd/astral-spell",
    about="The chance that a spell fails, and that its caster is then forced back to the body.",
    also=("odnd/astral-spell-cleric",),
)
def astral_casting(
    caster: Annotated[str, _CASTER] = "magic-user", spell_level: Annotated[int, fields.SPELL_LEVEL] = 6
) -> Answer:
    spell, clerics = library().spell("odnd/astral-spell"), library().spell("odnd/astral-spell-cleric")
    share = clerics.ratio("share") if caster == "cleric" else Fraction(1)
    fail, recall = (spell.figure(name) * spell_level * share for name in ("fail", "recall"))
    working = [
        Reason(f"Fails: {spell.figure('fail')}% × {spell_level}", spell.id),
        Reason(f"After a failure, forced back: {spell.figure('recall')}% × {spell_level}", spell.id),
    ]
    if share != 1:
        working.append(Reason(f"A cleric has {share} of each chance", clerics.id))
    return Answer(
        _as_value(fail),
        f"{float(fail):g}% to fail",
        tuple(working),
        (("Then forced back", f"{float(recall):g}%"),),
        (_percent("The spell fails", fail), _percent("Forced back after a failure", recall)),
    )


def _percent(label: str, chance: Fraction | int) -> ToRoll:
    """Return the check for a percentage chance. One with half a percent is rolled on a die of 200 sides."""
    die = "d%" if chance.denominator == 1 else f"1d{100 * chance.denominator}"
    return ToRoll(label, f"{die}<={chance.numerator}", _heading=f"Roll for “{label}”")


_UNDONE = {
    "permanent-spell": "Permanent Spell",
    "phase-door": "Phase Door",
    "explosive-runes": "Explosive Runes",
    "symbol": "Symbol",
    "other": "Any other, by Dispel Magic",
}


@calculator(
    "undo-spell",
    title="Undoing Another's Spell",
    rule="odnd/dispel-magic",
    about="Who can dispel a spell, remove runes or negate a symbol.",
    aliases=("dispel chance",),
    also=tuple(f"odnd/{slug}" for slug in _UNDONE if slug != "other"),
)
def undo_spell(
    spell: Annotated[str, Choice("Spell", _UNDONE)] = "other",
    caster_level: Annotated[int, Number("Its caster's level", 1, MAX_LEVEL)] = 12,
    level: Annotated[int, Number("Your level", 1, MAX_LEVEL)] = 8,
) -> Answer:
    """Say what it takes to undo another's spell.

    The value is the casters needed for a door or a permanent spell, and otherwise the percent chance.
    """
    entry = library().spell("odnd/dispel-magic" if spell == "other" else f"odnd/{spell}")
    if spell == "other":
        gap = max(0, caster_level - level)
        chance = max(0, 100 - gap * entry.figure("fails"))
        why = f"Its caster is {gap} level{{s}} higher, at {entry.figure('fails')}% each (from the B/X SRD)"
        return Answer(chance, f"{chance}% to dispel", (Reason(why, entry.id),), rolls=(_percent("Dispelled", chance),))
    if "dispel_times" in entry.figures:
        needed = entry.figure("dispel_times") * caster_level
        casters = -(-needed // level)
        why = f"The dispellers' levels must add up to {entry.figure('dispel_times')} × {caster_level} = {needed}"
        return Answer(casters, f"{casters} caster{{s}} of level {level}", (Reason(why, entry.id),))
    needed = caster_level + entry.figure("levels_above")
    working = (Reason(f"It takes a magic-user of level {needed} or more", entry.id),)
    if level < needed:
        return Answer(0, f"Not below level {needed}", working)
    if spell == "symbol":
        return Answer(100, "You can negate it", working)
    detect, remove = entry.figure("detect"), entry.figure("remove")
    rolls = (_percent("Detects the runes", detect), _percent("Removes the runes", remove))
    return Answer(remove, f"{detect}% to detect, then {remove}% to remove", working, rolls=rolls)


@calculator(
    "extension",
    title="An Extended Spell's Duration",
    rule="odnd/extension-i",
    about="How long a spell lasts under Extension I, II or III.",
    also=("odnd/extension-ii", "odnd/extension-iii"),
)
def extension(
    spell: Annotated[str, _numbered("Extension", 3)] = "i",
    spell_level: Annotated[int, fields.SPELL_LEVEL] = 1,
    duration: Annotated[int, Number("Usual duration, in any unit", 1, 9999)] = 6,
) -> Answer:
    entry = library().spell(f"odnd/extension-{spell}")
    most, percent = entry.figure("most_level"), entry.figure("percent")
    if spell_level > most:
        return Answer(duration, f"Still {duration}", (Reason(f"{entry.title} stops at level {most}", entry.id),))
    value = _as_value(Fraction(duration * (100 + percent), 100))
    return Answer(value, f"It lasts {value}", (Reason(f"{duration} and {percent}% more", entry.id),))


@calculator(
    "monster-summoning",
    title="Monsters Summoned",
    rule="odnd/monster-summoning-i",
    about="How many monsters answer, and of what level.",
    also=tuple(f"odnd/monster-summoning-{numeral}" for numeral in _NUMERALS[1:]),
)
def monster_summoning(
    spell: Annotated[str, _numbered("Monster Summoning", len(_NUMERALS))] = "i",
    small: Annotated[bool, Flag("A small kind of monster")] = False,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    entry = library().spell(f"odnd/monster-summoning-{spell}")
    number = entry.phrase("small" if small and "small" in entry.figures else "number")
    # A list that the referee stored, when the spell had none to show, still takes the place of ours.
    own = rules.own_figure(entry.id, "list")
    lists = [markup.escape(own)] if own else [markup.link(each, library().table(each).title) for each in entry.shows]
    return Answer(
        int(number) if number.isdecimal() else number,
        f"{number} of level {_NUMERALS.index(spell) + 1}",
        (Reason(f"{entry.title}: {entry.facts['Summons']}", entry.id),),
        tuple(("Monster list", each) for each in lists),
        () if number.isdecimal() else (ToRoll("Monsters summoned", number),),
    )


@calculator(
    "simulacrum",
    title="A Simulacrum's Abilities",
    rule="odnd/simulacrum",
    about="How like the original it has grown.",
)
def simulacrum(
    percent: Annotated[int, Number("Percent when made", 0, 100)] = 45,
    weeks: Annotated[int, Number("Weeks since the original died", 0, 9999)] = 0,
) -> Answer:
    spell = library().spell("odnd/simulacrum")
    least, most, weekly, limit = map(spell.figure, ("least", "most", "weekly", "limit"))
    if not least <= percent <= most:
        raise RuleError(f"A new simulacrum has from {least}% to {most}% of the original's abilities, not {percent}%.")
    now = min(limit, percent + weekly * weeks)
    return Answer(
        now,
        f"{now}% of the original's",
        (Reason(f"{percent}%, and {weekly}% for each of {weeks} week{{s}}, to {limit}% at most", spell.id),),
        rolls=(ToRoll("Percent for a new one", f"1d{most - least + 1}+{least - 1}"),),
    )


# For each spell: what may happen, and the figure that holds its percentage.
_CHANCES = {
    "fear": {"Drops its weapons": "drops"},
    "gate": {"The named being comes": "comes", "It leaves at once": "leaves"},
    "suggestion": {"Refuses to destroy itself": "refuses"},
}


@calculator(
    "spell-chances",
    title="Chances Within a Spell",
    rule="odnd/gate",
    about="The checks that Gate, Fear, Suggestion and Earthquake call for.",
    also=("odnd/fear", "odnd/suggestion", "odnd/earthquake"),
)
def spell_chances(spell: Annotated[str, Choice("Spell", (*_CHANCES, "earthquake"))] = "gate") -> Answer:
    """Return the checks that a spell calls for. The value is the first check's chance, as a fraction."""
    entry = library().spell(f"odnd/{spell}")
    if spell == "earthquake":
        rolls = [
            ToRoll(
                "A creature falls in",
                f"{entry.phrase('die')}={entry.figure('falls_on')}",
                _heading="Roll for a creature to fall in",
            )
        ]
    else:
        rolls = [_percent(label, entry.figure(name)) for label, name in _CHANCES[spell].items()]
    chance = rolls[0].chance
    working = tuple(Reason(f"{each.label}: {each.dice}", entry.id) for each in rolls)
    return Answer(chance, f"{rolls[0].label}: {float(chance or 0):.0%}", working, rolls=tuple(rolls))
