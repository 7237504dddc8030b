"""Draws each kind of Panel component that views may use, and changes it from both sides, in the trimmed runtime."""

import asyncio
import json

import panel as pn
import param
from bokeh.core.serialization import Serializer
from bokeh.document import Document

options = {"Cleric": "cleric", "Thief": "thief"}
# A widget, the property of its model that the page changes, the new value there, and what Python should then hold.
cases = [
    (pn.widgets.Toggle(label="Pinned"), "active", True, True),
    (pn.widgets.Checkbox(label="Elf"), "active", True, True),
    (pn.widgets.Switch(), "active", True, True),
    (pn.widgets.TextInput(label="Dice", description="Such as 3d6"), "value", "2d6", "2d6"),
    (pn.widgets.TextAreaInput(label="Notes"), "value", "a\nb", "a\nb"),
    (pn.widgets.IntInput(label="Level", value=1, start=1), "value", 7, 7),
    (pn.widgets.IntSlider(label="Level", start=1, end=20), "value", 11, 11),
    (pn.widgets.Select(options=options), "value", "thief", "thief"),
    (pn.widgets.RadioButtonGroup(options=options), "active", 1, "thief"),
    (pn.widgets.CheckButtonGroup(options=options), "active", [0, 1], ["cleric", "thief"]),
]


class Counter(pn.viewable.Viewer):
    count = param.Integer(0)

    def __panel__(self):
        return pn.Row(pn.widgets.IntInput.from_param(self.param.count), pn.bind(shown, self.param.count))


def shown(count):
    return pn.pane.HTML(f"<b>{count} taps</b>")


counter, button = Counter(), pn.widgets.Button(label="Roll")
button.on_click(lambda _: counter.param.update(count=counter.count + 1))
bound = pn.pane.HTML(pn.bind(str, counter.param.count))
layout = pn.Column(pn.Row(*(case[0] for case in cases)), counter, button, bound)
document = Document()
root = layout.get_root(document)
document.add_root(root)
json.dumps(document.to_json(deferred=False))
changes = []
document.on_change(changes.append)


def from_page(event):
    document.apply_json_patch({"events": [event]}, setter="page")


def reference(widget):
    return {"id": widget._models[root.id][0].id}


for widget, name, new, expected in cases:
    from_page({"kind": "ModelChanged", "model": reference(widget), "attr": name, "new": new})
    assert widget.value == expected, (widget, widget.value)

tap = {"type": "event", "name": "button_click", "values": {"type": "map", "entries": [["model", reference(button)]]}}
from_page({"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": tap})
layout.append(pn.Row(pn.widgets.Button(label="Undo"), pn.Spacer()))
sent = json.dumps(Serializer(references=document.models.synced_references, deferred=False).encode(changes))
assert "1 taps" in sent and "Undo" in sent and bound.object == "1"
assert type(asyncio.get_event_loop()).__module__ == "pyodide.webloop"
print("widgets answer")
