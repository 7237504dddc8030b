"""The overrides of Panel's private methods in ui/widgets.py. An upgrade that renames one would leave it uncalled."""

import pytest
from bokeh.document import Document
from markupsafe import Markup

from tableside.errors import TablesideError
from tableside.ui import widgets


def test_a_pane_sends_rendered_html_as_it_is_and_any_other_string_as_text():
    pane = widgets.html()
    model = pane.get_root(Document())
    pane.object = Markup("<b>Orc &amp; ogre</b>")
    assert model.text == "<b>Orc &amp; ogre</b>"
    pane.object = "<b>"
    assert model.text == "&lt;b&gt;"


def test_enter_fires_again_after_its_text_was_refused():
    field, document, entered = widgets.text("Name"), Document(), []
    model = field.get_root(document)
    document.add_root(model)

    def refuse(_event):
        entered.append(field.value)
        raise TablesideError("No.")

    field.param.watch(refuse, "enter_pressed")
    for text in ("one", "two"):
        values = {"type": "map", "entries": [["model", {"id": model.id}], ["value_input", text]]}
        pressed = {"type": "event", "name": "enter-pressed", "values": values}
        message = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": pressed}
        with pytest.raises(TablesideError):
            document.apply_json_patch({"events": [message]})
    assert entered == ["one", "two"]
