"""Who carries the party's pile, and how fast each character and the whole party can then move."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil

from tableside.content.library import library
from tableside.rules.basics._movement import Pace, mount_rate, pace_by_armour
from tableside.rules.delve import _loot
from tableside.rules.delve.state import MAX_MULES
from tableside.rules.delve.trip import Trip
from tableside.rules.party import _load
from tableside.rules.party.character import Character, check_range
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

_MULE = "Mule"


@dataclass(frozen=True)
class Burden:
    """One character's load and pace. `load` is in coins, and includes their `share` of the pile."""

    character: Character
    load: int
    share: int
    pace: Worked[Pace]


@dataclass(frozen=True)
class March:
    """The whole party's loads and pace.

    `burdens` are in marching order. `pace` is the slowest member's feet a turn, or None with nobody to move.
    """

    burdens: tuple[Burden, ...]
    pile: int
    on_mules: int
    mules_pace: int | None
    pace: int | None


def march(trip: Trip) -> March:
    """Work out everyone's load and pace, with the pile spread over mules and characters to move as fast as possible."""
    bearers, rules, mules = trip.party.standing, trip.scene.rules, trip.delve.mules
    own = [_load.load_of(each, rules) for each in bearers]
    weight = _loot.weight_of(trip.pile.loot) + ceil(trip.pile.kitty)
    shares, on_mules = _spread(
        trip, weight, [each.value - _load.allowance(c) for each, c in zip(own, bearers, strict=True)]
    )
    burdens = []
    for each, load, share in zip(bearers, own, shares, strict=True):
        pace = _load.pace_of(each, load.value + share, rules, laden=trip.delve.laden)
        reasons = (*load.reasons, *[Reason(f"Of the party's pile: {share:,}")] * bool(share), *pace.reasons)
        burdens.append(Burden(each, load.value + share, share, Worked(pace.value, reasons)))
    mules_pace = mount_rate(_MULE, -(-on_mules // mules)).value if mules else None
    paces = [*(each.pace.value.turn for each in burdens), *([] if mules_pace is None else [mules_pace])]
    return March(tuple(burdens), weight, on_mules, mules_pace, min(paces, default=None))


def _spread(trip: Trip, weight: int, loads: list[int]) -> tuple[list[int], int]:
    """Each bearer's share of the weight, and the mules'. `loads` are net of the allowance for Strength."""
    table, mounts = library().table(_load.LOAD), library().table("basics/mounts")
    limits = [(table.whole(key, "Feet a turn"), table.whole(key, "Most coins carried")) for key in table.keys()]  # noqa: SIM118
    if _load.by_armour(trip.scene.rules):
        limits = [(limits[0][0], limits[-1][1])]
    carried = (mounts.whole(_MULE, each) for each in ("Carries (coins)", "Carries at half speed (coins)"))
    # From the fastest pace down, each is filled before the next is begun. At any pace, the mules are loaded first.
    steps = [(mount_rate(_MULE, most).value, True, most) for most in carried] + [
        (pace, False, most) for pace, most in limits
    ]
    shares, on_mules = [0] * len(loads), 0
    for _, by_mule, most in sorted(steps, reverse=True):
        left = weight - on_mules - sum(shares)
        if by_mule:
            on_mules += min(left, most * trip.delve.mules - on_mules)
        else:
            _deal(shares, left, [max(0, most - load - share) for load, share in zip(loads, shares, strict=True)])
    left = weight - on_mules - sum(shares)
    _deal(shares, left, [left] * len(loads))
    return shares, on_mules if loads or not trip.delve.mules else weight


def _deal(shares: list[int], amount: int, room: list[int]) -> None:
    """Add `amount` to the shares as evenly as each one's `room` allows. What there is no room for is left."""
    for done, at in enumerate(sorted(range(len(room)), key=room.__getitem__)):
        given = min(room[at], amount // (len(room) - done))
        shares[at] += given
        amount -= given


def _adventurers_rate(one: Character) -> int:
    return pace_by_armour(one.gear.armour).value.turn


def move_up(trip: Trip, who: str) -> None:
    """Put a character ahead of the one who marches in front of them."""
    party, mover = trip.party, trip.party.character(who)
    place = party.characters.index(mover)
    ahead = [at for at, each in enumerate(party.characters[:place]) if each in party.standing]
    trip.scene.change(party=party.moving(who, ahead[-1] - place if ahead else 0))
    trip.scene.say(f"{mover.name} moves forward.")


def set_mules(trip: Trip, number: int) -> None:
    """Set how many mules the party leads."""
    trip.change(mules=check_range("The number of mules", number, 0, MAX_MULES))
    trip.scene.say(f"The party has {counted(number, 'mule')}.", rule="basics/mounts")


def set_laden(trip: Trip, laden: bool) -> None:
    """Under the simpler rule for load, set whether the party has enough treasure to be slowed by it."""
    trip.change(laden=laden)
    trip.scene.say(f"Treasure {'slows' if laden else 'does not slow'} the party.", rule="basics/movement-by-armour")
