"""The editor's fields for an effect and for defences: what each is called, and what it offers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tableside.content import _effects as words
from tableside.content._effects import Effect
from tableside.content.entries import Entry, Monster, Routine, Spell
from tableside.content.library import Library


class Field(NamedTuple):
    """One field of the form: a list if it has `choices`, a checkbox if it is a `tick`, and otherwise text.

    `hint` is its placeholder.
    """

    path: str
    label: str
    hint: str = ""
    choices: Mapping[str, str] | None = None
    tick: bool = False
    wide: bool = False


def _choices(empty: str, values: Iterable[str], form: str = "{}") -> dict[str, str]:
    return {"": empty, **{value: form.format(value.replace("-", " ")).capitalize() for value in values}}


_MOMENTS = {
    "spell": {
        "": "When it is cast",
        words.AGAIN: "When cast, and again while it lasts",
        words.LATER: "Only later, while it lasts",
    },
    "item": {
        "": "When it is used",
        words.ALWAYS: "While worn or held",
        words.HIT: "When it hits",
        words.STRUCK: "When its wearer is hit",
        words.AGAIN: "When used, and again while it lasts",
        words.LATER: "Only later, while it lasts",
    },
    "monster": {
        "": "When it chooses",
        words.LATER: "Only when the referee says",
        words.ALWAYS: "All the time",
        words.STRUCK: "When it is hit",
        words.HIT: "When any attack hits",
    },
}
_TARGETS = {
    words.ONE: "One creature",
    words.AREA: "All in an area",
    words.ALLIES: "Allies",
    words.FOES: "Foes",
    words.SELF: "Its user",
}
_SAVES = {
    "": "No save",
    "death": "Death or poison",
    "wands": "Wands",
    "stone": "Stone",
    "breath": "Breath",
    "spells": "Spells",
}
_PASSED = {"": "", words.HALF: "Half damage"} | _choices("No effect", words.CONDITIONS, "only {}")
_ATTACKS = {
    "": "As usual",
    "melee": "Needed, in melee",
    "missile": "Needed, as a missile",
    "none": "Its blow needs none",
}
_FORBIDS = {"": "Nothing", "attack": "Attacking", "spell": "Casting", "attack, spell": "Attacking and casting"}
_SPECIALS = {"": "None", "dispel": "Dispels magic", "rust": "Rusts metal"}

DEFENCES = (
    Field("defences.harmed_only_by", "Harmed only by", "silver or magic"),
    Field("defences.immune", "Immune to", "fire, sleep"),
    Field("defences.half_damage", "Half damage from", "cold, missiles"),
    Field("defences.regeneration.points", "Regenerates, a round", "2"),
)
RARE_DEFENCES = (
    Field("defences.always_saves", "Always saves against", "poison"),
    Field("defences.magic_resistance", "Magic resistance, %", "25"),
    Field("defences.regeneration.after", "Regenerates only after", "3 rounds"),
    Field("defences.regeneration.rises", "Rises from 0 hp in", "2d6 rounds"),
    Field("defences.regeneration.except_", "Does not regenerate", "fire, acid"),
)
_USE = Field("use", "Name of this use", "Breath")
_ON, _ROUTINE = Field("on", "When", wide=True), Field("routine", "Size or kind")
_SPELL = Field("spell", "As the spell", wide=True)
_WHOM, _HOW_MANY = Field("targets", "Affects"), Field("targets", "How many", "1d4")
_POWER = (
    Field("uses", "Uses in a fight", "Any number"),
    Field("free", "Takes no action, as a gaze", tick=True, wide=True),
)
COMMON = (
    Field("damage", "Damage", "3d6 or {L}d6"),
    Field("type", "Type", choices=_choices("None", words.TYPES)),
    Field("save.against", "Saving throw", choices=_SAVES),
    Field("save.passed", "If it is saved against", choices=_PASSED),
    Field("condition", "Condition", choices=_choices("None", sorted(words.CONDITIONS))),
    Field("lasts", "Lasts", "2d4 turns"),
    Field("heal", "Heals", "1d6+1"),
    Field("kills", "Kills", tick=True),
    Field("modifiers.to_hit", "Bonus to hit", "+1 or -1"),
    Field("modifiers.damage", "Bonus to damage", "+1"),
    Field("modifiers.ac_bonus", "Bonus to AC", "+1"),
    Field("modifiers.saves", "Bonus to saves", "+1"),
)
_LIMITS = (
    Field("only", "Only these", "person, undead"),
    Field("never", "Never these", "undead"),
    Field("least_hd", "Least hit dice", "2"),
    Field("most_hd", "Most hit dice", "4+1"),
    Field("least_hp", "Least hit points", "36"),
    Field("most_hp", "Most hit points", "50"),
    Field("pool", "Hit dice in all", "2d8"),
    Field("single_from", "Only one, from hit dice", "4+1"),
    Field("attack", "Roll to hit", choices=_ATTACKS),
    Field("chance", "Chance to work", "25% or 1 in 6"),
    Field("save.modifier", "Added to the save", "-2"),
    Field("save.alone", "And for a lone target", "-2"),
    Field("save.unwilling", "Allies do not save", tick=True),
    Field("survival", "Constitution roll", choices=_choices("None", ("spell", "resurrection"), "{} survival")),
)
_OTHERS = (
    Field("level", "Cast at level", "6"),
    Field("missiles", "Missiles", "3"),
    Field("summons", "Summons", "2d4 wolves, or [[A table of yours]]", wide=True),
    Field("each_round", "Damage each round", "1d4"),
    Field("drains", "Levels drained", "1"),
    Field("cures", "Cures", "poison, blind, dead"),
    Field("more_types", "Further types", "gas"),
    Field("after", "Starts only after", "1 turn"),
    Field("special", "Special", choices=_SPECIALS),
    Field("says", "Also, the target…", "drops its weapons", wide=True),
    Field("note", "Note for the referee", "The cloud drifts with the wind.", wide=True),
)
_MODIFIERS = (
    Field("modifiers.morale", "Bonus to morale", "+1"),
    Field("modifiers.foes_to_hit", "Added to attacks on it", "-2"),
    Field("modifiers.ac", "AC, unless better", "4"),
    Field("modifiers.ac_is", "AC, even if worse", "9"),
    Field("modifiers.damage_times", "Melee damage times", "2"),
    Field("modifiers.taken_a_die", "Added to each die taken", "-1"),
    Field("modifiers.strength", "Added to Strength", "1d4"),
    Field("modifiers.strength_is", "Strength becomes", "18"),
    Field("modifiers.images", "Mirror images", "1d4"),
    Field("versus", "Count only against", "undead, fire"),
    Field("forbids", "Forbids", choices=_FORBIDS),
    Field("ends", "Ended by its holder’s", "attack, spell"),
    Field("stacks", "A second dose adds to the first", tick=True, wide=True),
)
_EVERY = (*DEFENCES, *RARE_DEFENCES, _USE, _ON, _ROUTINE, _SPELL, _HOW_MANY, *_POWER, *COMMON, *_LIMITS, *_OTHERS)
LABELS = {field.path: field.label for field in (*_EVERY, *_MODIFIERS)}


def folds(entry: Entry, library: Library) -> dict[str, tuple[Field, ...]]:
    """An effect's rarer fields, by the heading that they are folded under."""
    spells = sorted(library.all(Spell), key=lambda spell: spell.title.casefold())
    titles = {each.id: f"{each.title} ({_origin(each, library)})" for each in spells if each.id != entry.id}
    others = (_SPELL._replace(choices={"": "None", **titles}), *_OTHERS)
    return {
        "Limits and rolls": _LIMITS,
        "Spell, summons, more": others if isinstance(entry, Monster) else (*others, *_POWER),
        "Modifiers": _MODIFIERS,
        "Defences": (*DEFENCES, *RARE_DEFENCES),
    }


def _origin(spell: Spell, library: Library) -> str:
    return " ".join(filter(None, (library.pack_of(spell.id).name, spell.caster)))


def head(entry: Entry, effect: Effect) -> list[Field]:
    """Return an effect's first fields, which say when it works and on whom. Those that do not apply are left out."""
    routines = entry.routines if isinstance(entry, Monster) else ()
    blows = {name: f"When its {name} hits" for name in attack_names(routines) if name not in words.MOMENTS}
    fields = [_ON._replace(choices=_MOMENTS.get(entry.kind, _MOMENTS["item"]) | blows)]
    names = {each.name: each.name for each in routines if each.name}
    if names or effect.routine:
        fields.append(_ROUTINE._replace(choices={"": "Every one", **names}))
    if effect.is_action or effect.targets != words.ONE:
        is_counted = effect.targets not in _TARGETS
        fields.append(_WHOM._replace(choices={**_TARGETS, effect.targets if is_counted else "2": "Up to a number"}))
        fields += [_HOW_MANY] if is_counted else []
    if effect.is_action or effect.use:
        fields.append(_USE if isinstance(entry, Monster) else _USE._replace(hint="If it has several"))
    if isinstance(entry, Monster) and (effect.is_action or effect.uses or effect.free):
        fields += _POWER
    return fields


def attack_names(routines: Iterable[Routine]) -> list[str]:
    return [blow.name for routine in routines for blow in routine.attacks]
