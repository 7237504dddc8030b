"""Any calculator's Panel form, derived from its function.

The view's argument is the calculator's id, then `@` and the page's entry id if it opens differently there.
"""

from __future__ import annotations

from panel.viewable import Viewable

from tableside.campaign.settings import CHOICES, OWN_FIGURES
from tableside.content.entries import CalculatorEntry
from tableside.render.calculators import FIELD_PREFIX, ON_PAGE, answer_html
from tableside.rules._armour import Scale, scale_of
from tableside.rules.calculator import Parameter, calculator_for
from tableside.rules.inputs import Choice, Flag, Number, Text
from tableside.ui import widgets
from tableside.ui.session import Args, Session
from tableside.ui.state.calculator import CalculatorState
from tableside.ui.views.base import View


class CalculatorView(View):
    records = (CHOICES, OWN_FIGURES)

    def __init__(self, session: Session, argument: str = "") -> None:
        super().__init__(session, argument)
        entry_id, _, page = argument.partition(ON_PAGE)
        self.calculator = calculator_for(session.library.of(CalculatorEntry, entry_id))
        self.state = CalculatorState(self.calculator, page)
        self.answer = widgets.html()
        self._scale = Scale()
        self._armour: dict[str, Viewable] = {}
        self.follow(self.state)

    def on_open(self, args: Args) -> None:
        """Carry on from what was typed into the plain form before Panel had loaded."""
        if "ascending" in args:
            self._scale = Scale(bool(args["ascending"]))
        for key, value in args.items():
            if key.startswith(FIELD_PREFIX):
                self.state.enter(key.removeprefix(FIELD_PREFIX), value)

    def build(self) -> Viewable:
        inputs = widgets.fields(*map(self._widget, self.calculator.parameters))
        return widgets.stack(inputs, self.answer, classes="calculator-form")

    def _widget(self, parameter: Parameter) -> Viewable:
        field, typed = parameter.field, self.state.inputs[parameter.key]
        widget: Viewable
        match field:
            case Choice():
                widget = widgets.select(field.label, parameter.options, typed)
            case Flag():
                widget = widgets.check(field.label, field.read(typed))
            case Number():
                widget = widgets.number(field.label, typed, signed=field.low < 0)
            case _:
                widget = widgets.text(field.label, typed, hint=field.hint if isinstance(field, Text) else "")
        if parameter.key in self.calculator._armour_fields:
            self._armour[parameter.key] = widget
        changing = "value" if isinstance(field, Choice | Flag) else "value_input"
        widget.param.watch(lambda event: self.state.enter(parameter.key, event.new), changing)
        return widget

    def _follow_scale(self) -> None:
        """Relabel the armour class fields for the group's scale, and convert their figures if it has changed."""
        before, self._scale = self._scale, scale_of(self.session.rules)
        for key, widget in self._armour.items():
            field = self._scale.field(self.calculator._armour_fields[key])
            widget.param.update(label=field.label)
            if before != self._scale:
                text = Scale(ascends=True).entered(self.state.inputs[key])
                widget.param.update(value=text, value_input=text)

    def refresh(self) -> None:
        self._follow_scale()
        self.answer.object = answer_html(self.calculator, self.state.inputs, self.session.rules, self.session.library)


VIEW = CalculatorView
