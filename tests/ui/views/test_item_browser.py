"""The magic item browser, with no browser."""

import pytest

from tableside.campaign.own_changes import create
from tableside.ui.session import Session
from tableside.ui.views.items import ItemsView


@pytest.fixture
def view():
    view = ItemsView(Session())
    view.build()
    return view


def titles(view, **filters):
    view.state.param.update(**filters)
    return [found.row.entry.title for found in view.state.found()]


def html(view, **fields):
    view.state.param.update(**fields)
    view.refresh()
    return str(view.list.object)


def test_every_item_draws_closed_and_opened(view):
    keys = frozenset(row.key for row in view.state.every_row)
    assert html(view, limit=len(keys), opened=keys).count('class="whole"') == 164


def test_a_class_keeps_its_own_items_and_those_that_anyone_can_use(view):
    staves = ["Commanding", "Healing", "Snakes", "Striking", "Withering"]
    assert titles(view, user="cleric", category="staff") == [f"Staff of {name}" for name in staves]
    assert titles(view, category="wand") == []
    assert titles(view, category="rod") == ["Rod of Cancellation"]


def test_curses_and_charges_narrow_the_list(view):
    assert titles(view, category="ring", trait="cursed") == ["Ring of Weakness"]
    assert len(titles(view, trait="uncursed")) == 16
    assert titles(view, trait="charged") == ["Ring of Spell Turning", "Ring of Wishes"]


def test_a_row_rolls_the_items_damage_and_charges(view):
    shown = html(view, text="wand of cold")
    assert "Roll 6d6 for Wand of Cold: damage" in shown and "Roll 2d10 charges for Wand of Cold" in shown


def test_a_maps_row_rolls_its_treasure(view):
    assert 'data-table="basics/map-xii-treasure"' in html(view, text="map xii")


def test_the_users_own_items_are_listed_with_the_rest(view):
    create(view.session.store, "item", "Hat of Mine")
    view.refresh()
    assert "Hat of Mine" in titles(view, category="miscellaneous", user="thief")
    assert titles(view, game="my") == ["Hat of Mine"]
    assert "<small>Mine</small>" in html(view)
