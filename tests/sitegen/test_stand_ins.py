"""The browsers' lists as the build draws them. tests/browser/test_stand_ins.py compares them with the live ones."""

import re

import pytest

from tableside.content._edition import Edition, as_edition
from tableside.content.library import library
from tableside.render.engine import BROWSERS
from tableside.sitegen.stand_ins import stand_in_html


@pytest.mark.parametrize("view", BROWSERS)
def test_no_control_needs_the_view_and_nothing_differs_from_build_to_build(view):
    html = stand_in_html(view, library())
    assert html.count('<a class="opens" href="ref/') == 30
    # A stamp is a hash of strings, which each run of Python makes differently.
    assert 'data-act="@' not in html and "data-stamp" not in html


def test_an_editions_list_is_filled_from_the_games_that_it_plays():
    with as_edition(Edition(hidden=("odnd", "basics"))):
        html = stand_in_html("spells", library())
    assert re.findall(r'data-game="(\w+)"', html) == ["maze"] * 12
    assert "166 more are in hidden games" in html and "Show all" not in html
