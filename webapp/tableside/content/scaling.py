"""A spell's figures at one caster level."""

from __future__ import annotations

from dataclasses import dataclass

from tableside.content import formula, markup
from tableside.content.entries import ContentError, Spell

MAX_LEVEL = 100


@dataclass(frozen=True)
class Scaled:
    """One figure of a spell at one level. `text` is markup. Any dice are in `roll`, to be rolled `times` times."""

    label: str
    text: str
    roll: str
    times: int


def at_level(spell: Spell, level: int) -> list[Scaled]:
    if not 1 <= level <= MAX_LEVEL:
        raise ContentError(f"A caster's level is from 1 to {MAX_LEVEL}, not {level}.")
    return [
        Scaled(
            scale.label,
            formula.fill(scale.text, L=level),
            formula.fill(scale.roll, L=level),
            int(formula.evaluate(scale.times, L=level)),
        )
        for scale in spell.scales
        if scale.from_level <= level <= (scale.to_level or level)
    ]


def shown_at_level(spell: Spell, level: int) -> list[Scaled]:
    """As `at_level`, but an error is returned as a figure, so that a user's bad formula does not break the page."""
    try:
        return at_level(spell, level)
    except ContentError as error:
        return [Scaled("Cannot be worked out", markup.escape(str(error)), "", 0)]
