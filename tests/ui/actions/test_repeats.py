"""One budget covers all that Times asks for."""

import pytest

from tableside.campaign.own_entries import save_entry
from tableside.campaign.rolls import logged
from tableside.content.reading import read_entry
from tableside.dice import Roller, scripted
from tableside.errors import TablesideError
from tableside.ui.actions import dice, table
from tableside.ui.session import Session
from tableside.ui.state.dice import DiceState


def with_hoard(coins, faces, coin="Coin"):
    """A draw on `my/hoard` makes one roll, and then one for each coin."""
    session = Session(dice=scripted(*[1] * faces))
    rows = {"hoard": {"text": "Coins", "then": {"table": "my/coin", "times": coins}}, "coin": {"text": coin}}
    for slug, row in rows.items():
        body = {"title": slug.title(), "dice": "1d2", "rows": [{"roll": "1-2", **row}]}
        save_entry(session.store, read_entry(f"my/{slug}", body))
    return session


def test_a_hundred_draws_may_make_ten_thousand_rolls_between_them():
    session = with_hoard(99, 10_000)
    table.draw(session, {"table": "my/hoard", "times": "100"})
    assert [len(line.steps) for line in logged(session.store)] == [100] * 100
    session = with_hoard(100, 10_000)
    with pytest.raises(TablesideError, match=r"after 10,000 rolls, in draw 100 on Hoard\..*draw fewer times"):
        table.draw(session, {"table": "my/hoard", "times": "100"})
    assert not logged(session.store)


def test_repeated_draws_share_their_working_too():
    with pytest.raises(TablesideError, match="in draw 2 on Hoard"):
        table.draw(with_hoard(70, 142, "A" * 10_000), {"table": "my/hoard", "times": "100"})


@pytest.mark.parametrize("in_the_tray", [False, True])
def test_repeated_rolls_may_throw_a_hundred_thousand_dice_between_them(in_the_tray):
    session = Session(dice=Roller(1))

    def roll(expression):
        if in_the_tray:
            state = DiceState(session)
            state.param.update(dice=expression, times="100")
            state.roll()
        else:
            dice.roll(session, {"dice": expression, "times": "100"})

    roll("1000d6")
    with pytest.raises(TablesideError, match="100 rolls pass the limit of 100,000 dice in all"):
        roll("1000d6r<6")
    assert len(logged(session.store)) == 1
