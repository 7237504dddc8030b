"""Movement rates, and a day's travel."""

from __future__ import annotations

from typing import Annotated

from tableside.content.library import library
from tableside.rules.basics import _movement as movement
from tableside.rules.basics._exploring import typed_strength
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Choice, Flag, Number
from tableside.rules.odnd.armour import Armour
from tableside.rules.words import decimal
from tableside.rules.working import Answer, Reason, ToRoll, Worked, _as_value


def _rows(table_id: str) -> dict[str, str]:
    return {row.key.lower(): row.key for row in library().table(table_id).rows}


_LOAD = Number("Coins of weight carried", 0, 1_000_000)
_ARMOUR = Choice(
    "Armour",
    {each.value: each.label for each in Armour},
    {"unarmoured": "none", "light armour": "leather", "chain mail": "chain", "heavy armour": "plate"},
)
_MOUNT = Choice("Mount", lambda: _rows("basics/mounts"), {"horse": "riding horse", "draught horse": "draft horse"})
_TERRAIN = Choice(
    "Terrain",
    lambda: _rows("basics/terrain"),
    {"plains": "grassland", "broken": "barren", "woods": "forest", "marsh": "swamp"},
)


def _paced(pace: Worked[movement.Pace]) -> Answer:
    if not pace.value.turn:
        return Answer(0, "Too heavy to move", pace.reasons)
    miles = movement.miles_a_day(pace.value.turn, "clear").value
    facts = (("In a fight", f"{pace.value.round} feet a round"), ("Overland", f"{decimal(miles)} miles a day"))
    return Answer(pace.value.turn, f"{pace.value.turn} feet a turn", pace.reasons, facts)


@calculator("movement-by-load", title="Movement Rate for a Load", rule="basics/load", aliases=("encumbrance",))
def movement_by_load(
    coins: Annotated[int, _LOAD] = 400,
    strength: Annotated[int | None, fields.STRENGTH] = None,
    percentile: Annotated[int | None, fields.PERCENTILE] = None,
) -> Answer:
    """How fast a character moves with so much weight. Only a fighter has a percentile roll."""
    given = strength is not None or percentile is not None
    allowance = typed_strength(strength or 0, percentile).value.load if given else 0
    return _paced(movement.pace_by_load(coins, allowance))


@calculator("movement-by-armour", title="Movement Rate in Armour", rule="basics/movement-by-armour")
def movement_by_armour(
    armour: Annotated[str, _ARMOUR] = "none", treasure: Annotated[bool, Flag("Treasure is carried")] = False
) -> Answer:
    """How fast a character moves under the simpler rule, which weighs nothing."""
    return _paced(movement.pace_by_armour(Armour(armour), treasure=treasure))


@calculator("mount-load", title="Movement Rate of a Laden Animal", rule="basics/mounts")
def mount_load(mount: Annotated[str, _MOUNT] = "mule", coins: Annotated[int, _LOAD] = 0) -> Answer:
    """How fast a mount or pack animal moves with so much weight."""
    rate = movement.mount_rate(mount, coins)
    if not rate.value:
        return Answer(0, "Too heavy to move", rate.reasons)
    facts = (("Overland", f"{decimal(movement.miles_a_day(rate.value, 'clear').value)} miles a day"),)
    return Answer(rate.value, f"{rate.value} feet a turn", rate.reasons, facts)


@calculator(
    "travel",
    title="Miles in a Day's Travel",
    rule="basics/travel",
    also=("basics/terrain",),
    opens={"basics/mounts": {"mount": "riding horse"}, "basics/flying": {"flying": True}},
    aliases=("miles per day", "overland movement"),
)
def travel(
    rate: Annotated[int | None, Number("Movement rate, in feet a turn", 1, 1000)] = None,
    terrain: Annotated[str, _TERRAIN] = "clear",
    mount: Annotated[str | None, _MOUNT] = None,
    forced: Annotated[bool, Flag("Forced march")] = False,
    flying: Annotated[bool, Flag("Flying")] = False,
) -> Answer:
    """How far the party goes in a day. Give the slowest member's rate or mount, or neither for unladen walkers."""
    if flying and mount:
        raise RuleError(f"A {mount} cannot fly. Leave the mount out, and give the flier's movement rate.")
    rates = [Worked(rate)] if rate else []
    if mount:
        rates.append(movement.mount_rate(mount))
    unladen = Worked(
        movement.pace_by_load(0).value.turn,
        (Reason("No rate is given, so an unladen walker's is used", "basics/load"),),
    )
    slowest = min(rates, key=lambda each: each.value, default=unladen)
    working = [Reason("The slower of the rate and the mount sets the pace", "basics/travel")] if len(rates) > 1 else []
    if flying:
        working.append(Reason("The terrain below makes no difference", "basics/flying"))
    miles = movement.miles_a_day(slowest.value, "air" if flying else terrain, forced=forced)
    value = round(_as_value(miles.value), 2)
    facts = (("The next day", "Must be spent resting"),) if forced else ()
    return Answer(value, f"{decimal(miles.value)} miles a day", (*working, *slowest.reasons, *miles.reasons), facts)


@calculator("getting-lost", title="Chance of Getting Lost", rule="basics/getting-lost", also=("basics/terrain",))
def getting_lost(
    terrain: Annotated[str, _TERRAIN] = "clear", guide: Annotated[bool, Flag("Guide, trail, river or landmark")] = False
) -> Answer:
    """The chance, each day, that the party goes off course."""
    guided = Worked(0, (Reason("With something to follow, no roll is needed", "basics/getting-lost"),))
    chance = guided if guide else movement.lost_chance(terrain)
    if not chance.value:
        return Answer(0, "The party does not get lost", chance.reasons)
    roll = ToRoll("Gets lost", f"1d6<={chance.value}", _heading="Roll for getting lost")
    return Answer(chance.value, f"{chance.value} in 6", chance.reasons, rolls=(roll,))
