"""Choosing the calculator that a question is for, and running it."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from tableside.content import markup
from tableside.content.entries import CalculatorEntry
from tableside.content.library import Library
from tableside.content.search import index
from tableside.content.search.matching import MAX_CHARACTERS, _within
from tableside.errors import TablesideError
from tableside.rules._armour import scale_of
from tableside.rules._questions.filling import Filled, fill
from tableside.rules._questions.phrasebook import NOTHING, Form, Phrasebook, phrasebook
from tableside.rules._questions.tokens import Token, tokens
from tableside.rules.calculator import Calculator, Parameter, calculator_for
from tableside.rules.in_force import RulesInForce
from tableside.rules.inputs import Flag
from tableside.rules.words import listed
from tableside.rules.working import Answer

_SHORTEST_TYPO = 5
# A calculator is offered only if it uses this many of the question's words for each that is unused or missing.
_USED_FOR_WANTING = 2


@dataclass(frozen=True)
class Reply:
    """A calculator's answer to a question, or else the `problem` that prevents one.

    `values` are the inputs that the question gave, by key, with armour class descending. `given` puts them in words,
    and `assumed` lists the defaults that were also used. It `leads` the search results unless the question has words
    that may be about something else.
    """

    entry: CalculatorEntry
    values: dict[str, str]
    given: tuple[str, ...]
    leads: bool
    assumed: tuple[str, ...] = ()
    answer: Answer | None = None
    problem: str = ""
    missing: tuple[str, ...] = ()

    @property
    def form_values(self) -> dict[str, str]:
        """The values that the calculator's form opens with.

        A field still to be filled in is empty, so that its default is not mistaken for an answer.
        """
        return self.values | dict.fromkeys(self.missing, "")


def reply(question: str, library: Library, rules: RulesInForce, *, packs: Collection[str]) -> Reply | None:
    """Answer a question with the calculator that fits it best. None if no calculator of `packs` seems to be meant."""
    if len(question) > MAX_CHARACTERS or len(typed := tokens(question)) < 2:
        return None
    book = phrasebook()
    typed = [_corrected(token, book) for token in typed]
    said = {token.field or token.term for token in typed}
    forms = (form for form in book.forms if form.entry.partition("/")[0] in packs)
    meant = (form for form in forms if any(map(said.issuperset, form.asks)))
    near = [each for form in meant if (each := fill(form, typed, book)).values and _is_near(each)]
    # Several may use the whole question, and one refuse its figure: 20,000 is a fighter's experience, not a level.
    whole = [each for each in near if not each.unused and not each.missing]
    first = None
    for each in whole or sorted(near, key=lambda each: (len(each.unused), len(each.missing)))[:1]:
        found = _run(each, calculator_for(library.of(CalculatorEntry, each.form.entry)), rules)
        if found.answer:
            return found
        first = first or found
    return first


def _is_near(filled: Filled) -> bool:
    """Whether the calculator answers the question, or is worth offering for it."""
    wanting = len(filled.unused) + len(filled.missing)
    # "Ogre AC" asks for the ogre's, and is no start on an attack roll.
    if filled.missing and (filled.foreign or filled.given < 2):
        return False
    return filled.used >= wanting * _USED_FOR_WANTING


def _corrected(token: Token, book: Phrasebook) -> Token:
    """Correct a word that no entry has, if it is one typing slip away from exactly one term of the phrasebook."""
    text = token.text
    if len(text) < _SHORTEST_TYPO or not text.isalpha() or text in book.spellings or index().code(token.term):
        return token
    near = {term for word, term in book.spellings.items() if word[0] == text[0] and _within(text, word, 1)}
    return token._replace(term=near.pop()) if len(near) == 1 else token


def _run(filled: Filled, calculator: Calculator, rules: RulesInForce) -> Reply:
    form, values = filled.form, {**filled.values, **filled.form.fixed}
    parameters = {each.key: each for each in calculator.parameters}
    scale, armour = scale_of(rules), calculator._armour_fields
    # A figure was typed on the table's scale, where a monster's name or a kind of armour gives a descending one.
    values |= {key: scale.entered(values[key]) for key in armour.keys() & (filled.numbers - form.fixed.keys())}
    shown = values | {key: scale.entered(values[key]) for key in armour.keys() & values}
    for key, field in armour.items():
        default = parameters[key].default
        default = scale.figure(default) if isinstance(default, int) else default
        parameters[key] = replace(parameters[key], field=scale.field(field), default=default)
    given = (_worded(each, shown[key]) for key, each in parameters.items() if key in filled.values)
    offer = Reply(calculator.entry, values, tuple(filter(None, given)), leads=not filled.foreign)
    if filled.unused or filled.missing:
        unused = listed([f"“{each}”" for each in filled.unused])
        missing = listed([f"“{parameters[key].field.label}”" for key in filled.missing])
        problem = f"{unused and f'Not used: {unused}.'} {missing and f'Still to fill in: {missing}.'}"
        return replace(offer, problem=problem.strip(), missing=filled.missing)
    try:
        answer = _asked_part(calculator._answer(shown, rules), form)
    except TablesideError as error:
        return replace(offer, problem=str(error), leads=False)
    off = {key: switch for key, switch in form.switched.items() if not rules.on(switch)}
    unsaid = [each for key, each in parameters.items() if key not in values and key not in off]
    assumed = tuple(_worded(each, each.typed) for each in unsaid if each.default not in NOTHING)
    options = dict.fromkeys((*answer.options, *(switch for key, switch in off.items() if key in values)))
    return replace(offer, assumed=assumed, answer=replace(answer, options=tuple(options)))


def _worded(parameter: Parameter, value: str) -> str:
    """Describe one input, such as "Level: 5". Empty for a flag that is off, or for an empty value."""
    if isinstance(parameter.field, Flag):
        return parameter.field.label if parameter.field.read(value) else ""
    return value and f"{parameter.field.label}: {parameter.options.get(value, value)}"


def _asked_part(answer: Answer, form: Form) -> Answer:
    """The answer, led by the fact that was asked for if that is not its headline."""
    facts = dict(answer.facts)
    if form.unless in facts:
        raise TablesideError(facts[form.unless])
    if not form.fact:
        return answer
    fact = facts.get(form.fact)
    if fact is None:
        raise TablesideError(f"“{form.fact}” does not apply here.")
    text = markup.plain(fact)
    number = re.fullmatch(r"([+−-]?[\d,]+)(?:%|'| in \d+| [a-z ]+)?", text)
    figure = markup.as_number(number[1]) if number else None
    value = text if figure is None else int(figure)
    rolls = tuple(roll for roll in answer.rolls if roll.label == form.roll)
    return replace(answer, value=value, text=f"{form.fact}: {fact}", rolls=rolls)
