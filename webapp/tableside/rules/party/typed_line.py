"""Reading characters from one typed line: `Brom 2 24, Pip hobbit thief 7 ac 7 hp 12`."""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.rules._armour import scale_of
from tableside.rules.basics.levels import xp_for_level
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Number
from tableside.rules.odnd.classes import CLASS_ALIASES, MAX_LEVEL, RACE_ALIASES, CharacterClass, Race
from tableside.rules.party.character import MAX_HIT_POINTS, Character, ClassLevel
from tableside.rules.party.figures import FIGURES, quick_character

MAX_LINE = 500
ARMOUR_CLASS = Number("Armour class", FIGURES["armour-class"].low, FIGURES["armour-class"].high)
HIT_POINTS = Number("Hit points", 1, MAX_HIT_POINTS)
LEVEL = Number("Level", 1, MAX_LEVEL)

BARE_FIGURES = re.compile(r" ([-+]?[0-9]+) ([0-9]+)$")
"""An armour class and then hit points, at the end of a character's words."""
_LABELLED = re.compile(r"(?<!\S)(ac|hp) ?[:=]? ?([-+]?[0-9]+)(?!\S)", re.I)
# A single letter is more often part of a name than a class.
_CLASSES = {word: CharacterClass(value) for word, value in CLASS_ALIASES.items() if len(word) > 1}
_CLASSES |= {each.value: each for each in CharacterClass}
_RACES = {word: Race(value) for word, value in RACE_ALIASES.items() if word not in ("man", "men")}
_RACES |= {each.value: each for each in Race}
_LEVEL = r"(?:level|lvl) ?([0-9]+)|([0-9]+)(?:st|nd|rd|th)[ -]level"
# A class, a race or a level may be written as several words.
_PHRASES = "|".join(each.replace("-", "[ -]?") for each in (*_CLASSES, *_RACES) if "-" in each)
_WORD = re.compile(rf"(?:{_LEVEL}|(?:{_PHRASES}| ?/ ?|\S)+)(?!\S)", re.I)


def _key(word: str) -> str:
    return re.sub("[ -]", "", word.lower())


_CLASS_KEYS = {_key(word): each for word, each in _CLASSES.items()}
_RACE_KEYS = {_key(word): each for word, each in _RACES.items()}


def _check_length(line: str, most: int = MAX_LINE) -> None:
    """Refuse a typed line of more than `most` characters."""
    if len(line) > most:
        raise RuleError(f"That line has {len(line):,} characters, and at most {most:,} are read. Add it in parts.")


def read_characters(line: str, *, rules: RulesInForce = DEFAULT_RULES) -> list[Character]:
    """Read the characters on a line, which commas and semicolons separate.

    Figures with no name belong to the character before them.
    """
    _check_length(line)
    parts: list[str] = []
    for part in re.split("[,;\n]", re.sub("[−–—]", "-", line)):
        if parts and not _LABELLED.sub("", part).strip():
            parts[-1] += f" {part}"
        elif part.strip():
            parts.append(part)
    if not parts:
        raise RuleError(f"Type a name, {_wanted(rules, 'such as')}.")
    return [_character(part, rules) for part in parts]


def _wanted(rules: RulesInForce, such_as: str) -> str:
    scale = scale_of(rules)
    return f"an {'ascending ' * scale.ascends}armour class and hit points, {such_as} Brom {scale.figure(4)} 12"


def _character(text: str, rules: RulesInForce) -> Character:
    given = {key.lower(): value for key, value in _LABELLED.findall(text)}
    words = " ".join(_LABELLED.sub(" ", text).split())
    return described(
        words,
        scale_of(rules).read(ARMOUR_CLASS, given["ac"]) if "ac" in given else None,
        HIT_POINTS.read(given["hp"]) if "hp" in given else None,
        rules=rules,
    )


def described(
    words: str, armour_class: int | None = None, hit_points: int | None = None, *, rules: RulesInForce = DEFAULT_RULES
) -> Character:
    """Make a quick character from a name, followed by any race, classes and level.

    If neither `armour_class` nor `hit_points` is given, they are the last two numbers in `words`.

    An armour class among the words is on the scale of the `rules`. One that is given descends.
    """
    if armour_class is None and hit_points is None and (bare := BARE_FIGURES.search(words)):
        armour_class = scale_of(rules).read(ARMOUR_CLASS, bare[1])
        words, hit_points = words[: bare.start()], HIT_POINTS.read(bare[2])
    if armour_class is None or hit_points is None:
        raise RuleError(f"Give {words[:40] or 'each character'} {_wanted(rules, 'as in')}.")
    name, race, classes, level = _parted(words)
    held = tuple(ClassLevel(each, level, xp_for_level(each, level).value) for each in classes)
    return replace(quick_character(name, armour_class, hit_points), race=race, classes=held)


def _parted(words: str) -> tuple[str, Race, list[CharacterClass], int]:
    """The name, and the race, classes and level that follow it in any order."""
    name = [each[0] for each in _WORD.finditer(" ".join(words.split()))]
    race, level = None, ""
    classes: list[CharacterClass] = []
    while _follows_a_name(name, len(name) - 1):
        # With no class or race before it, a number is part of the name: `Guard 2`.
        may_be_level = _follows_a_name(name, len(name) - 2) and (_classes_in(name[-2]) or _key(name[-2]) in _RACE_KEYS)
        if not classes and _classes_in(name[-1]):
            classes = _classes_in(name[-1])
        elif not level and name[-1].isdecimal() and may_be_level:
            level = name[-1]
        elif not race and _key(name[-1]) in _RACE_KEYS:
            race = _RACE_KEYS[_key(name[-1])]
        elif not level and (found := re.fullmatch(_LEVEL, name[-1], re.I)):
            level = found[1] or found[2]
        else:
            break
        name.pop()
    if level and not classes:
        who = " ".join(name)[:40]
        raise RuleError(
            f"A level needs a class, as in {who} fighter {level[:9]}. Give {who} one, or leave the level out."
        )
    return " ".join(name), race or Race.HUMAN, classes, LEVEL.read(level or 1)


def _classes_in(word: str) -> list[CharacterClass]:
    """The classes that a word such as `fighter/magic user` names. Empty unless every part of it is a class."""
    found = [_CLASS_KEYS.get(_key(each)) for each in word.split("/")]
    return list({each.base: each for each in found if each}.values()) if all(found) else []


def _follows_a_name(words: list[str], at: int) -> bool:
    """Whether the word at `at` could be a race, class or level after a name.

    `Wizard` and `Tam the Thief` are all name.
    """
    return at > 0 and words[at - 1].lower() != "the"
