"""What the tray and the browsers draw, with no browser."""

import pytest

from tableside.campaign.own_entries import save_entry
from tableside.content.entries import Attack, Monster, Routine, Spell
from tableside.content.tables import Cell, Row, Table
from tableside.ui.session import Session
from tableside.ui.views.dice import DiceView
from tableside.ui.views.monsters import MonstersView
from tableside.ui.views.spells import SpellsView
from tableside.ui.views.tables import TablesView

TAG = '<img src="x">'


def shown(view, **fields):
    view.state.param.update(**fields)
    view.refresh()
    if isinstance(view, DiceView):
        for task in view.session.tasks:
            list(task)
        view.refresh()
    return str(view.odds.object if isinstance(view, DiceView) else view.list.object)


def built(make, session=None):
    view = make(session or Session())
    view.build()
    return view


@pytest.mark.parametrize("make", [SpellsView, MonstersView, TablesView])
def test_every_row_draws_closed_and_opened(make):
    view = built(make)
    keys = frozenset(row.key for row in view.state.every_row)
    assert shown(view, limit=len(keys), opened=keys).count('class="whole"') == len(keys)


def test_a_caster_level_redraws_the_spells_that_scale():
    view = built(SpellsView)
    assert "1 missile<" in shown(view, text="magic missile")
    html = shown(view, caster_level="11")
    assert "5 missiles" in html and 'data-dice="1d6+1" data-times="5"' in html


def test_a_supplied_figure_keeps_its_sign_in_the_list():
    view = built(SpellsView)
    assert "240&#39;<sup>‡</sup>" in shown(view, text="fire ball")
    assert "15&#34;</span>" in shown(view, text="magic missile")


def test_a_row_shows_why_it_matched_only_where_that_is_out_of_sight():
    view = built(MonstersView)
    assert '<p class="why">Keeping it off' in shown(view, text="garlic", game="odnd")
    assert 'class="why"' not in shown(view, text="pincer")


def test_a_variant_attacks_with_its_own_routine():
    html = shown(built(MonstersView), text="red dragon", hd="10")
    assert 'data-act="entry.attack" data-entry="odnd/dragon" data-routine="4"' in html


def test_only_a_tables_matching_rows_are_shown():
    html = shown(built(TablesView), text="red pepper", game="maze")
    assert "<mark>Red Pepper</mark>" in html and html.count("<tr data-key") == 1


@pytest.mark.parametrize(
    ("make", "entry"),
    [
        (SpellsView, Spell(id="my/x", title=TAG, caster=TAG, range=TAG, facts={TAG: f"1d6 {TAG}"}, text=TAG)),
        (MonstersView, Monster(id="my/x", title=TAG, hd=TAG, specials=(TAG,), routines=(Routine((Attack(TAG),)),))),
        (TablesView, Table(id="my/x", title=TAG, section=TAG, columns=(TAG,), rows=(Row((Cell(TAG),)),))),
    ],
)
def test_the_users_text_stays_text(make, entry):
    session = Session()
    save_entry(session.store, entry)
    view = built(make, session)
    for html in (shown(view, game="my"), shown(view, text="img"), shown(view, opened=frozenset({"my/x/0"}))):
        assert "&lt;img" in html and "<img" not in html


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("2d6", "7 in 12"),
        ("2d6<=8", "succeeds <b>72.2%</b>"),
        ("1d6!", "one chance in a million"),
        ("100d100", "It still rolls, for 100 to 10,000"),
        ("5", "5 on average"),
        ("1d6-1d6", "0 on average"),
        ("2d", "Tap some dice"),
    ],
)
def test_the_trays_odds(dice, words):
    assert words in shown(built(DiceView), dice=dice)
