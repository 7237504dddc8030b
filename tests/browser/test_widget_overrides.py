"""Each use of Bokeh's and Panel's private parts in shell/widgets.js and views.js, by what the page loses without it.

An upgrade that renames one of those parts can leave its override in place and never called, so run these after each.
"""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tableside.render.addresses import address
from tableside.rules.calculator import reference
from tests.browser.conftest import Tablet


@pytest.fixture(scope="module")
def visit(playwright, browser, site):
    """A function that turns one page, shared by all these tests, to an address and waits for its view."""
    with ExitStack() as stack:
        tablet = Tablet(playwright, browser, site, stack)
        page = tablet.open()

        def turn_to(path):
            tablet.go(page, path)
            page.locator("main [data-mounted]").first.wait_for()
            return page

        yield turn_to
    assert not tablet.problems


def test_the_sites_styles_reach_into_a_widget(visit):
    expect(visit("dice/").get_by_label("Notation")).to_have_css("min-height", "44px")


def test_a_change_to_a_field_within_a_pane_runs_its_action(visit):
    page = visit("items/")
    page.get_by_role("button", name="Pick", exact=True).tap()
    page.get_by_role("checkbox").first.tap()
    expect(page.get_by_text("1 picked")).to_be_visible()


def test_a_panes_html_is_shown_as_it_was_sent_with_nothing_unescaped(visit):
    page = visit("dice/")
    page.get_by_label("Notation").fill("d6")
    page.get_by_label("Label").fill("<i>Pike</i>")
    page.get_by_label("Label").press("Enter")
    expect(page.get_by_role("status", name="Last throw")).to_contain_text("<i>Pike</i>")


def test_a_pane_is_redrawn_in_place_so_that_typing_in_it_goes_on(visit):
    page = visit("dice/")
    page.get_by_label("Notation").fill("3d6")
    total = page.get_by_label("Odds at a total of")
    total.press("7")
    expect(page.get_by_role("button", name="At least 7")).to_be_visible()
    expect(total).to_be_focused()


def test_what_a_pane_draws_is_filled_from_the_saved_state(visit):
    page = visit("tables/")
    page.get_by_label("Find a table").fill("turning undead")
    # This table is on the screen from the start.
    page.locator('[data-row="basics/turn-undead/0"]').tap()
    expect(page.get_by_role("button", name="Pin", exact=True)).to_have_attribute("aria-pressed", "true")


def test_fields_bring_up_the_right_keyboard_and_have_their_names(visit):
    page = visit("dice/")
    keyboards = {"Notation": ["text", ""], "Modifier": ["number", ""], "Repeat": ["number", "numeric"]}
    for name, keyboard in keyboards.items():
        field = page.locator(f'input[aria-label="{name}"][autocomplete="off"]')
        assert field.evaluate("(field) => [field.type, field.inputMode]") == keyboard


def test_enter_in_a_rows_last_field_goes_back_to_its_first(visit):
    page = visit("party/")
    for label, text in {"Name": "Ash", "AC": "4", "HP": "12"}.items():
        page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()


def test_a_checkbox_is_named_by_its_words(visit):
    expect(visit("crawl/").get_by_role("checkbox", name="Advanced game")).to_be_visible()


def test_a_hidden_widget_stays_hidden_whatever_its_layout_says(visit):
    page = visit("spells/")
    expect(page.get_by_label("Spellbook")).to_be_attached()
    expect(page.get_by_label("Spellbook")).to_be_hidden()


def test_bokeh_lets_go_of_the_calculators_that_are_forgotten(visit):
    held = "() => [Bokeh.documents.length, Bokeh.index.roots.length]"
    calculators = [address(each) for each in reference().ids(kind="calculator")[:4]]
    for each in calculators[:3]:
        page = visit(each)
    before = page.evaluate(held)
    visit(calculators[3])
    page.wait_for_function(f"(before) => String(({held})()) === String(before)", arg=before)
