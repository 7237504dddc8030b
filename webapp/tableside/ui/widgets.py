"""Panel's widgets and layouts, dressed in the site's classes. `classes` adds any of shell/styles/, such as "grow"."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import panel as pn
import param
from markupsafe import escape
from panel.viewable import Viewable


def _dressed(*classes: str) -> dict[str, Any]:
    return {"margin": 0, "width": None, "css_classes": " ".join(classes).split()}


def stack(*children: Viewable, classes: str = "") -> pn.Column:
    """A layout that puts its children one above another."""
    return pn.Column(*children, **_dressed("stack", classes))


def row(*children: Viewable, classes: str = "") -> pn.Row:
    """A layout that puts its children side by side, and wraps."""
    return pn.Row(*children, **_dressed("row", classes))


def fields(*children: Viewable, classes: str = "") -> pn.Row:
    """A layout of as many even columns as fit. A child of class "wide" takes two."""
    return pn.Row(*children, **_dressed("fields", classes))


def columns(*children: Viewable, classes: str = "") -> pn.Row:
    """A layout that puts its children side by side on a tablet, and stacks them on a phone."""
    return pn.Row(*children, **_dressed("columns", classes))


class _Rendered(pn.pane.HTML):
    """A pane that sends its HTML as it is. Panel's would escape it for the page to unescape: see shell/widgets.js."""

    priority = False

    def _transform_object(self, obj: Any) -> dict[str, Any]:
        return {"object": str(escape(obj or ""))}


def html(bound: Callable[..., object] | None = None, *, classes: str = "") -> pn.pane.HTML:
    """A pane for the HTML that `render` returns. Any other string shows as text.

    Set its `object`, or give it a function from `pn.bind`, which redraws it whenever the bound parameters change.
    """
    return _Rendered(bound or "", disable_math=True, **_dressed(classes))


def button(label: str, tapped: Callable[[], object], *, primary: bool = False, classes: str = "") -> pn.widgets.Button:
    made = pn.widgets.Button(label=label, color="primary" if primary else "default", **_dressed(classes))

    def clicked(_event: object) -> None:
        tapped()

    made.on_click(clicked)
    return made


class _Text(pn.widgets.TextInput):
    def _process_event(self, event: Any) -> None:
        try:
            super()._process_event(event)
        finally:
            # A watcher that refuses the text would leave this set, and Enter would never fire again.
            with param.discard_events(self):
                self.enter_pressed = False


def text(label: str, value: str = "", *, hint: str = "", classes: str = "") -> pn.widgets.TextInput:
    """A text field. `value_input` follows each key, `value` is set on leaving, and `enter_pressed` fires on Enter."""
    return _Text(label=label, value=value, value_input=value, placeholder=hint, **_dressed(classes))


class _LinkedText(_Text):
    @param.depends("value_input", watch=True)
    def _keep_value_current(self) -> None:
        # `from_param` shows a change by setting `value`, which Panel leaves behind until the field is left. Emptying
        # the parameter would then change nothing. The page is not told, or it would overwrite the keys typed since.
        with param.discard_events(self):
            self.value = self.value_input


def text_for(parameter: param.Parameter[Any], *, hint: str = "", classes: str = "") -> pn.widgets.TextInput:
    """A field that sets a `param.String` at every key, and shows other changes to it."""
    return _LinkedText.from_param(parameter, onkeyup=True, placeholder=hint, **_dressed(classes))


def select_for(parameter: param.Parameter[Any], *, classes: str = "") -> pn.widgets.Select:
    """A menu that sets a `param.Selector`, and follows its value, its choices and its label."""
    return pn.widgets.Select.from_param(parameter, **_dressed(classes))


def number(
    label: str, value: int | str = "", *, signed: bool = False, hint: str = "", classes: str = ""
) -> pn.widgets.TextInput:
    """A text field with a number pad. It holds text, so that a rule can say what is wrong with it."""
    return text(label, str(value), hint=hint, classes=f"number {'signed' if signed else ''} {classes}")


def select(label: str, options: Mapping[Any, str], value: object = None, *, classes: str = "") -> pn.widgets.Select:
    """A menu, in which `options` maps each value to its label. It starts at `value`, or else at the first."""
    chosen = value if value in options else next(iter(options), None)
    by_label = {name: each for each, name in options.items()}
    return pn.widgets.Select(label=label, options=by_label, value=chosen, **_dressed(classes))


def check(label: str, value: bool = False, *, classes: str = "") -> pn.widgets.Checkbox:
    return pn.widgets.Checkbox(label=label, value=value, **_dressed(classes))


def clear(*fields: pn.widgets.TextInput) -> None:
    for field in fields:
        field.param.update(value="", value_input="")
