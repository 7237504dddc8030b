"""A calculator's plain form and its answer."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from markupsafe import Markup

from tableside.campaign.settings import _first_rules
from tableside.content._in_play import in_play
from tableside.content.entries import CalculatorEntry
from tableside.content.library import Library
from tableside.errors import TablesideError
from tableside.render.engine import render
from tableside.rules._armour import scale_of
from tableside.rules.in_force import RulesInForce

if TYPE_CHECKING:
    from tableside.rules.calculator import Calculator

# Keeps a field named "level" or "entry" apart from the arguments of the action itself.
FIELD_PREFIX = "in-"
ON_PAGE = "@"


def calculator_html(
    entry: CalculatorEntry, library: Library, page: str = "", kept: Mapping[str, str] | None = None
) -> Markup:
    """Render a calculator's form and its first answer, with the defaults for the entry whose id is `page`.

    `kept` is as in `entry_html`.
    """
    from tableside.rules.calculator import calculator_for

    calculator = calculator_for(entry)
    opening, rules = calculator.openings.get(page, {}), _first_rules()
    scale = scale_of(rules)
    given = {**opening, **{each.key: kept[each.key] for each in calculator.parameters if kept and each.key in kept}}
    typed = {key: scale.entered(str(each)) if key in calculator._armour_fields else each for key, each in given.items()}
    return render(
        "entry/calculator.html",
        calculator=calculator,
        parameters=calculator.parameters_on(page),
        # A view keeps its inputs for the whole visit, so a form that opens differently needs a view of its own.
        view=f"{entry.id}{ON_PAGE}{page}" if opening else entry.id,
        answer=answer_html(calculator, typed, rules, library),
        scale=scale,
        kept=kept,
        prefix=FIELD_PREFIX,
    )


def answer_html(calculator: Calculator, values: Mapping[str, object], rules: RulesInForce, library: Library) -> Markup:
    """The answer with its working, or why there is none."""
    try:
        answer = calculator._answer(values, rules)
    except TablesideError as error:
        return render("entry/answer.html", answer=None, problem=str(error))
    return render("entry/answer.html", answer=answer, entry=calculator.entry, rules=rules, library=in_play(library))
