"""A spell from its printed figures."""

from __future__ import annotations

import re
from dataclasses import replace

from tableside.content import markup
from tableside.content._printed import names
from tableside.content._printed.labels import CASTER, CASTERS, CLASS_LEVEL, DURATION, LEVEL, RANGE
from tableside.content._printed.runs import Run
from tableside.content.entries import Spell

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_ORDINAL = rf"(\d)(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})"
_LEVEL = re.compile(rf"\b(?:(?:{_ORDINAL})[ -]level|(?:level|lvl|{CASTERS}|mu|m-u|(?-i:[CM])):? ?(\d)\b)", re.I)
CASTER_NAME = re.compile(rf"\b(?:({CASTERS})(?:al|ic|s)?|m-?u(?=\d|\b))", re.I)
_FILLER = re.compile(rf"{_LEVEL.pattern}|{CASTER_NAME.pattern}|spells?|arcane|divine|[\W_]", re.I)
_OWN = (LEVEL, CASTER, CLASS_LEVEL, RANGE, DURATION)


def is_spell(run: Run) -> bool:
    """Whether a run is a spell's: it has a range and a duration, or a level and enough else not to be a character's."""
    if run.has(LEVEL) and any(each.spelt.lower() == "caster" for each in run.fields):
        return True
    return (run.has(RANGE) and run.has(DURATION)) or (
        run.has(RANGE, DURATION) and run.has(LEVEL, CLASS_LEVEL) and (run.has(DURATION) or len(run.fields) > 2)
    )


def is_level(line: str) -> bool:
    """Whether a line says only a level or a class, as `2nd Level Cleric Spells` does."""
    line = line.partition(": (")[0]
    return len(line) < 80 and bool(_LEVEL.search(line) or CASTER_NAME.search(line)) and not _FILLER.sub("", line)


def spell(run: Run, name: str, above: str, doubts: list[str]) -> Spell:
    """Make a spell, with no id, from a run of figures.

    `above` are the words under its title or over its section, which may give its level.
    """
    title, aside = name, ""
    if found := re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]", name):
        title, aside = found[1], found[2]
    said = " ".join(f"{run.get(CASTER)} {run.get(LEVEL)} {run.get(CLASS_LEVEL)}".split())
    levels = re.findall(r"(?<![/\d])\d+", said)[:20] or [n for text in (said, aside, above) for n in levels_in(text)]
    caster = next(filter(None, map(CASTER_NAME.search, (said, aside, above))), None)
    facts = {each.label.name: each.value for each in run.fields if each.label not in _OWN and each.value}
    if len(re.findall(r"\d+", said)) > 1 or len(CASTER_NAME.findall(said)) > 1 or (said and not levels):
        facts["Level, as printed"] = said
    if aside and not is_level(aside):
        facts["Kind"] = aside
    if run.remarks:
        facts["Also"] = "; ".join(run.remarks)
    if not levels:
        doubts.append("no level is given. Add it with Edit, so that the spell can be memorised.")
    entry = Spell(
        id="",
        title=names.titled(names.Named(title.strip("*"))),
        facts={label: _text(value) for label, value in facts.items()},
        caster=re.sub(" ", "-", caster[1] or "magic-user").lower() if caster else _text(_given(run.get(CASTER))),
        range=_text(_given(run.get(RANGE))),
        duration=_text(_given(run.get(DURATION))),
    )
    return replace(entry, level=int(levels[0])) if levels and len(levels[0]) < 3 else entry


def levels_in(text: str) -> list[str]:
    found = _LEVEL.search(text) or re.fullmatch(f"{_ORDINAL}()", text, re.I)
    return [found[1] or found[3] or str(_ORDINALS.index(found[2].lower()) + 1)] if found else []


def _given(value: str) -> str:
    return "" if value == "not given" else value


def _text(value: str) -> str:
    return markup.escape(" ".join(value.split()))
