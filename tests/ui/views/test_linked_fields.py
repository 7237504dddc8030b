"""The tray's and the browsers' fields and their parameters, as the page sees them through the bridge."""

import json

from tableside.campaign.party import PARTY
from tableside.campaign.preferences import PREFERENCES, Preferences
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party.character import Character, ClassLevel, Party
from tableside.ui.actions import entry
from tableside.ui.bridge import Bridge
from tableside.ui.session import Session


class Page:
    """One mounted view. Its fields are known by their labels."""

    def __init__(self, name):
        self.name, self.session = name, Session()
        self.bridge = Bridge(self.session)
        self.bridge.mount(name, {})
        self.bridge.shown = {name}
        self.state = self.bridge.views[name].state

    def field(self, label):
        return self.bridge._documents[self.name].select_one({"title": label})

    def enter(self, label, **properties):
        model = {"id": self.field(label).id}
        events = [{"kind": "ModelChanged", "model": model, "attr": key, "new": new} for key, new in properties.items()]
        self.bridge.patch(self.name, json.dumps({"events": events}))

    def sent_to(self, label):
        """End a request, and return the properties of one field that the page is told to change."""
        self.session.effects.clear()
        self.bridge.refresh()
        self.bridge.flush()
        events = [event for effect in self.session.effects for event in effect["patch"]["events"]]
        return {event["attr"]: event["new"] for event in events if event["model"]["id"] == self.field(label).id}


def test_each_key_reaches_the_state_and_is_never_sent_back_over_later_keys():
    page = Page("spells")
    for typed in ("w", "we", "web"):
        page.enter("Find a spell", value_input=typed)
        assert (page.state.text, page.sent_to("Find a spell")) == (typed, {})


def test_clear_empties_a_field_that_has_not_been_left():
    # On an iPad, tapping a button leaves the focus in the field, so the page never sends its `value`.
    page = Page("spells")
    page.enter("Find a spell", value_input="web")
    page.enter("Class", value="cleric")
    page.bridge.call("spells", "clear", {})
    assert page.sent_to("Find a spell") == {"value_input": ""}
    assert page.field("Class").value == ""


def test_back_restores_a_field_that_was_typed_in_since():
    page = Page("dice")
    page.bridge.call("dice", "add", {"sides": "6"})
    page.bridge.call("dice", "add", {"sides": "6"})
    assert page.sent_to("Notation")["value_input"] == "2d6"
    page.enter("Notation", value_input="2d6+")
    page.bridge.call("dice", "undo", {})
    assert page.sent_to("Notation")["value_input"] == "1d6"


def test_a_menu_loses_a_hidden_game_and_stops_filtering_by_it():
    page = Page("monsters")
    page.enter("Game", value="maze")
    assert page.state.game == "maze"
    page.session.store.put(PREFERENCES, Preferences(hidden=frozenset({"maze"})))
    sent = page.sent_to("Game")
    assert (page.state.game, sent["value"]) == ("", "")
    assert [value for value, _ in sent["options"]] == ["", "odnd", "basics"]


def test_the_armour_menu_follows_the_scale_and_keeps_its_choice():
    page = Page("monsters")
    page.enter("Armour class", value="5")
    entry.choose(page.session, {"switch": "ascending-ac", "choice": "on"})
    assert ["5", "14"] in map(list, page.sent_to("Armour class (ascending)")["options"])
    assert page.field("Armour class (ascending)").value == page.state.ac == "5"


def test_choosing_a_spellbook_empties_the_caster_level_and_changes_its_hint():
    page = Page("spells")
    ann = Character("c1", "Ann", 9, 9, classes=(ClassLevel(CharacterClass.CLERIC, 2),))
    page.session.store.put(PARTY, Party((ann,)))
    assert page.sent_to("Spellbook")["visible"]
    page.enter("Caster level", value_input="9")
    page.enter("Spellbook", value="c1")
    assert page.sent_to("Caster level") == {"value_input": "", "placeholder": "Theirs"}
