"""Translates other tools' formulas into our notation where the same letters differ in meaning, and leaves the rest."""

from __future__ import annotations

import re

_DIE = r"(?<=[\dF%])"


def from_foundry(formula: str) -> str:
    """Translate from Foundry: `r` rerolls once and `rr` for ever, `x` explodes, and `df` subtracts failures."""
    formula = re.sub(rf"{_DIE}r(?![a-z])", "ro", formula).replace("rr", "r")
    formula = re.sub(rf"{_DIE}x(?:=|(?=$|[-+*)<>k]))", "!", formula)
    return _tidied(re.sub(r"(cs[<>=]*+\d++)df", r"\1cf", formula))


def from_obsidian(formula: str) -> str:
    """Translate from Obsidian's Dice Roller: `r` rerolls once, and `ri` and `!i` go on for ever."""
    formula = re.sub(rf"{_DIE}r(?=[<>=])", "ro", formula)
    return _tidied(re.sub(rf"{_DIE}(?:(r)i|(!!?)i=?)", r"\1\2", formula))


def from_roll20(formula: str) -> str:
    """Translate from Roll20, where `<` and `>` include their number."""
    return _tidied(re.sub(r"(?<=[ro!])[<>](?=\d)", r"\g<0>=", formula))


def _tidied(formula: str) -> str:
    """Drop what our notation implies: `floor` around a division, and the last 6 of `1d6!6`.

    A row's quantity has no place for either.
    """
    formula = re.sub(r"d(\d++)(!!?)\1(?!\d)", r"d\1\2", formula)
    return re.sub(r"floor\(((?:[^()/]|\([^()/]*+\)|(?!))++/\d++)\)", r"(\1)", formula)
