"""Next turn, from the tap until its result is painted, with no rooms stored and with 20 levels of 100."""

import statistics
from collections.abc import Iterator

from benchmarks import Bench, Figure, Unit
from benchmarks.fight import TAP
from benchmarks.harness.bench import mark
from benchmarks.journal import _device
from tableside.campaign import delve
from tableside.campaign.party import save_party
from tableside.campaign.store import Store
from tableside.dice import Roller
from tableside.rules.delve import levels, light, pile
from tableside.rules.fight.referee import Referee
from tableside.rules.party import creation
from tableside.rules.party.character import Party

LEVELS, ROOMS, CHARACTERS, TURNS = 20, 100, 6, 50
_NEXT_TURN = [("turn", '[data-act="@next_turn"]')]


def _campaign(stocked: int) -> dict[str, str]:
    """A party with full sheets, a torch and some loot, and so many levels."""
    store, referee, party = Store(), Referee(Roller(1)), Party()
    for _ in range(CHARACTERS):
        draft = creation.Draft(creation.roll_abilities(dice=referee.dice))
        party = party.adding(creation.roll_up(draft, dice=referee.dice).value)
    save_party(store, "The party", party)
    for depth in range(1, stocked + 1):
        delve.play(store, referee, levels.stock, depth, ROOMS)
    delve.play(store, referee, pile.add, "300 gp, 5 gems, potion of healing")
    delve.play(store, referee, light.light)
    return store.texts


def measure(bench: Bench) -> Iterator[Figure]:
    many = f"{LEVELS} levels of {ROOMS} rooms"
    for what, stocked, tab in (
        ("no rooms", 0, ""),
        (many, LEVELS, ""),
        (f"{many}, and one of them shown", LEVELS, "rooms"),
    ):
        with bench.tab(_device(bench, _campaign(stocked))) as page:
            page.goto(f"{bench.address}delve/#{tab}")
            mark(page, "widgets")
            page.get_by_role("button", name="Next turn").wait_for()
            times = [page.evaluate(TAP, _NEXT_TURN)[1] for _ in range(TURNS)]
        note = f"Median of {TURNS} turns. The slowest took {max(times):.0f} ms"
        yield Figure(f"Next turn with {what}", statistics.median(times), Unit.MILLISECONDS, at_most=50, note=note)
