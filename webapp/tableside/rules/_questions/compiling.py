"""Makes the phrasebook from the calculators' fields, `topics.toml` and the monsters' entries."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tableside.content.entries import Monster
from tableside.content.library import _books
from tableside.rules._questions.phrasebook import NOTHING, Form, Phrasebook
from tableside.rules._questions.tokens import Phrase, phrase, tokens
from tableside.rules.calculator import Calculator, Parameter, calculators
from tableside.rules.fight.bestiary import Kind, statistics_of
from tableside.rules.in_force import DEFAULT_RULES
from tableside.rules.inputs import Choice, Flag
from tableside.rules.odnd.armour import Armour, armour_class_from
from tableside.rules.odnd.classes import CLASS_ALIASES, RACE_ALIASES, CharacterClass, Race

Topic = Mapping[str, Any]


@cache
def _topics() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8"))


def compile_phrasebook() -> Phrasebook:
    """The questions of `topics.toml` in its order, then one for each calculator that it leaves out."""
    known, topics = calculators(), _topics()["question"]
    named = {topic["calculator"] for topic in topics}
    others = sorted(known.keys() - named, key=lambda name: (_books().pack_of(known[name].entry.id).order, name))
    forms = (*(_form(known[topic["calculator"]], topic) for topic in topics), *(_form(known[n], {}) for n in others))
    monsters = _monsters() | _armours()
    # "3rd level spells" is not about a caster of level 3.
    names = {phrase("level spell"), *monsters, *(name for form in forms for name in form.options)}
    texts = [repr(_topics()), *(monster.title for monster in _books().all(Monster))]
    texts += (name for each in known.values() for parameter in each.parameters for name, _ in _options(parameter))
    spellings = {token.text: token.term for text in texts for token in tokens(text) if token.text.isalpha()}
    return Phrasebook(forms, monsters, dict.fromkeys(sorted(names)), _terms([_topics()["fillers"]]), spellings)


def form_of(calculator: Calculator) -> Form:
    """Return the form of the calculator's first question in `topics.toml`, or one made from its fields alone."""
    topics = (topic for topic in _topics()["question"] if topic["calculator"] == calculator.entry.name)
    return _form(calculator, next(topics, {}))


def _form(calculator: Calculator, topic: Topic) -> Form:
    entry, fixed = calculator.entry, topic.get("fixed", {})
    parameters = [each for each in calculator.parameters if each.key not in fixed]
    asks = [way for each in topic.get("asks", ()) for way in _ways(each)]
    asks = asks or [phrase(name) for name in (entry.title, *entry.aliases)]
    said = {**_topics()["fields"], **topic.get("fields", {})}
    options: dict[Phrase, dict[tuple[str, str], None]] = {}
    cues: dict[Phrase, dict[str, None]] = {}
    leads: dict[Phrase, dict[str, None]] = {}
    numbers = [each.key for each in parameters if not isinstance(each.field, Choice | Flag)]
    for each in parameters:
        if each.key in numbers:
            for name in _phrases(said.get(each.key) or (each.key, re.split(r",| \(", each.field.label)[0])):
                cues.setdefault(name, {})[each.key] = None
            continue
        for text, value in _options(each, said.get(each.key)):
            for name in _phrases([text]):
                options.setdefault(name, {})[each.key, value] = None
    for key, owners in topic.get("leads", {"level": _classes_in(parameters)}).items():
        for name in _phrases(way for owner in owners for way in _names_of(owner)) if key in numbers else ():
            leads.setdefault(name, {})[key] = None
    assumed = (*_topics()["assumes"], *topic.get("assumes", ()))
    needs = [each.key for each in parameters if each.default not in NOTHING and each.key not in assumed]
    return Form(
        entry=entry.id,
        asks=tuple(asks),
        words=(*_terms([topic.get("words", entry.title)]), *(word for way in asks for word in way)),
        options={name: tuple(found) for name, found in options.items()},
        cues={name: tuple(keys) for name, keys in cues.items()},
        leads={name: tuple(keys) for name, keys in leads.items()},
        numbers=tuple(numbers),
        signed=tuple(key for key in topic.get("signed", ("modifier",)) if key in numbers),
        needs=(*needs, *topic.get("needs", ())),
        fixed=fixed,
        monster=topic.get("monster", {}),
        role=topic.get("role", ""),
        counts=topic.get("counts", ""),
        against=topic.get("against", ""),
        switched=topic.get("switched", {}),
        unless=topic.get("unless", ""),
        fact=topic.get("fact", ""),
        roll=topic.get("roll", ""),
    )


def _ways(asked: str) -> list[Phrase]:
    """Expand a pattern's alternatives: `save/throw roll` gives the phrases `save roll` and `throw roll`."""
    ways: list[Phrase] = [()]
    for choices in asked.split():
        ways = [(*way, *_terms([word])) for way in ways for word in choices.split("/")]
    return ways


def _terms(texts: Iterable[str]) -> Phrase:
    return tuple(token.term for text in texts for token in tokens(text))


def _phrases(texts: Iterable[str]) -> Iterator[Phrase]:
    """Yield each name as a phrase, and a two-word name run together as well. Skip a lone letter or a number."""
    for text in texts:
        if (name := phrase(text)) and len(text) > 1 and not text.isdecimal():
            yield name
            if re.fullmatch(r"[^\W\d]+[ -][^\W\d]+", text):
                yield phrase(re.sub("[ -]", "", text))


def _options(parameter: Parameter, said: Any = None) -> list[tuple[str, str]]:
    """The names of a choice's options or of a flag, each with the value that it gives."""
    if isinstance(parameter.field, Flag):
        return [(name, "on") for name in said or (parameter.key,)]
    if not isinstance(parameter.field, Choice):
        return []
    labels = parameter.field.labels()
    own = [(name, value) for value, label in labels.items() for name in (label, value)]
    own += (alias for alias in parameter.field.aliases.items() if alias[1] in labels)
    if not isinstance(said, Mapping):
        return own
    return [(name, value) for name, value in own if value not in said] + [
        (name, value) for value, names in said.items() if value in labels for name in names
    ]


def _classes_in(parameters: Iterable[Parameter]) -> list[str]:
    """The classes that can stand for the word "level": those on offer, or the one that the level's label names."""
    labels = {each.key: each.field.label.lower() for each in parameters}
    return [each.value for each in CharacterClass if "class" in labels or each.value in labels.get("level", "")]


def _names_of(owner: str) -> list[str]:
    return [owner, *(alias for alias, meant in CLASS_ALIASES.items() if meant == owner)]


def _monsters() -> dict[Phrase, dict[str, str]]:
    """Return each monster's figures, by every name and alias that it has.

    A name that covers several sizes or colours keeps only the figures on which they all agree.
    """
    found: dict[Phrase, dict[str, str]] = {}
    monsters = [each for each in _books().all(Monster) if each.can_fight]
    by_alias = []
    for monster in monsters:
        kinds = {kind.name: _figures(kind) for kind in (Kind(monster, at) for at in range(len(monster.routines) or 1))}
        first, *others = kinds.values()
        shared = {name: figure for name, figure in first.items() if all(each.get(name) == figure for each in others)}
        for text, figures in {**kinds, monster.title: shared}.items():
            found |= dict.fromkeys(_phrases([text]), figures)
        by_alias += [(name, shared) for name in _phrases(monster.aliases)]
    # These words mean a character, though each is a monster's name too.
    people = set(_phrases((*Race, *RACE_ALIASES, *CharacterClass, *CLASS_ALIASES)))
    return {name: figures for name, figures in (dict(by_alias) | found).items() if name not in people}


def _armours() -> dict[Phrase, dict[str, str]]:
    """Return the armour class of each armour, with and without a shield, by name, for "mace vs plate and shield"."""
    found: dict[Phrase, dict[str, str]] = {}
    for armour, names in _topics()["fields"]["armour"].items():
        for shield in ("", "shield"):
            figure = str(armour_class_from(Armour(armour), shield=bool(shield)).value)
            found |= {(*name, *phrase(shield)): {"ac": figure, "armour": figure} for name in _phrases(names)}
    return found


def _figures(kind: Kind) -> dict[str, str]:
    """Return a monster's figures as text, under the names that `topics.toml` uses. Unknown ones are left out."""
    found = statistics_of(kind, DEFAULT_RULES)
    figures = {
        "hd": found.hit_dice,
        "ac": found.armour_class,
        "morale": found.morale,
        "save-as": found.save_as if found.hit_dice else None,
        "abilities": found.trait("abilities") or len(found.specials),
        "large": "large" in found.tags,
        "undead": "undead" in found.tags,
        "undead-hd": found.hit_dice if "undead" in found.tags else None,
        "special": bool(found.specials),
    }
    unknown = {name for name in ("hd", "undead-hd") if not figures[name]}
    known = {name: figure for name, figure in figures.items() if figure is not None and name not in unknown}
    return {name: ("off", "on")[figure] if isinstance(figure, bool) else str(figure) for name, figure in known.items()}
