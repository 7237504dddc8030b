import json
import weakref

from bokeh.models import Select

from tableside.ui import widgets
from tableside.ui.bridge import Bridge
from tableside.ui.session import Session


def test_an_unmounted_view_is_freed_and_can_be_mounted_again():
    bridge, name = Bridge(Session()), "calculator:becmi/calc-melee-attack"
    for _ in range(2):
        bridge.mount(name, {})
        view, pane = weakref.ref(bridge.views[name]), weakref.ref(bridge.views[name].answer)
        bridge.unmount(name)
        bridge.flush()
        assert view() is None and pane() is None


def test_a_choice_that_a_menu_no_longer_offers_is_refused_and_put_back():
    session = Session()
    bridge = Bridge(session)
    bridge.mount("spells", {})
    menu = bridge._documents["spells"].select_one({"type": Select, "title": "Class"})
    before = menu.value

    def choose(value):
        session.effects.clear()
        event = {"kind": "ModelChanged", "model": {"id": menu.id}, "attr": "value", "new": value}
        bridge.patch("spells", json.dumps({"events": [event]}))
        return {each["kind"]: each for each in session.effects}

    effects = choose("gone")
    assert "Choose again" in effects["refuse"]["text"]
    assert effects["patch"]["patch"]["events"][0]["new"] == menu.value == before
    assert (choose("cleric"), menu.value) == ({}, "cleric")


def test_no_widget_asks_the_page_for_panels_style_sheets():
    session = Session()
    Bridge(session).mount("spells", {})
    sent = json.dumps(session.effects[-1]["document"])
    assert "Find a spell" in sent and ".css" not in sent


def test_a_new_widget_is_sent_whole_once_and_after_that_only_named():
    session = Session()
    bridge = Bridge(session)
    bridge.mount("party", {})
    roster = bridge.views["party"].roster

    def sent_on_adding(label):
        roster.append(widgets.text(label))
        bridge.flush()
        return json.dumps(session.effects[-1]["patch"])

    first, second = sent_on_adding("First"), sent_on_adding("Second")
    assert "First" in first and "Name" not in first
    assert "Second" in second and "First" not in second
