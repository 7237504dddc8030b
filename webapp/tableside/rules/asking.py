"""Filling in a calculator from a few words, such as `hobbit thief 7 open locks`."""

from __future__ import annotations

from tableside.rules._questions.compiling import form_of
from tableside.rules._questions.filling import fill
from tableside.rules._questions.phrasebook import phrasebook
from tableside.rules._questions.tokens import tokens
from tableside.rules.calculator import Calculator


def values_in(words: str, calculator: Calculator) -> dict[str, str]:
    """Return the calculator's inputs that the words give beyond doubt, by key."""
    filled = fill(form_of(calculator), tokens(words), phrasebook())
    # A number that found no field casts doubt on those that did.
    doubted = filled.form.numbers if any(map(str.isdigit, "".join(filled.unused))) else ()
    return {key: value for key, value in filled.values.items() if key not in doubted}
