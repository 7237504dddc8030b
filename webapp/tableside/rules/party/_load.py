"""What a character's gear and coins weigh, and how fast that lets them move."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.basics._movement import Pace, pace_by_armour, pace_by_load
from tableside.rules.in_force import RulesInForce
from tableside.rules.odnd.armour import Armour
from tableside.rules.party import _supplies, figures
from tableside.rules.party.character import Character, Item
from tableside.rules.words import listed
from tableside.rules.working import Reason, Worked

LOAD = "basics/load"
SWITCH = "encumbrance"


def by_armour(rules: RulesInForce) -> bool:
    """Whether the simpler rule is in force, which weighs only treasure."""
    return rules.choice(SWITCH) == "armour"


@per_library
def _weights() -> dict[str, int]:
    """The weights in coins, by name in lower case with no spaces.

    `axe` and `bow` stand for the lightest of their kind.
    """
    tables = [library().table(f"basics/{each}") for each in ("treasure-weights", "armour", "weapons")]
    rows = [(row.key.lower(), table.whole(row.key, "Weight (coins)")) for table in tables for row in table.rows]
    kinds = {name.split()[-1]: weight for name, weight in sorted(rows, key=lambda row: -row[1])}
    return {"axe": kinds["axe"], "bow": kinds["bow"], **{name.replace(" ", ""): weight for name, weight in rows}}


@per_library
def weight_named(name: str) -> int | None:
    """The weight in coins of one `Sword +1` or `Potion of Healing`; None if no table gives it."""
    plain = re.sub(r"^(cursed |magic |[+-]\d )+", "", markup.fold(name))
    kind = re.split(r" of |,| ?[+(#]| -| armou?r", plain)[0].replace(" ", "")
    return _weights().get(kind, _weights().get(kind.removesuffix("s")))


def weight_of(item: Item) -> int | None:
    """The weight in coins of the item's whole count; None if unknown. Magic armour goes by the kind in its note."""
    name = item.true_name or item.name
    each = weight_named(item.note if item.note and "Armour" in name else name)
    return None if each is None else each * item.count


def allowance(character: Character) -> int:
    """What Strength adds to each limit on load, in coins."""
    found = figures.strength(character)
    return found.value.load if found else 0


def load_of(character: Character, rules: RulesInForce) -> Worked[int]:
    """The weight in coins that counts under the rule in force. The reasons list it, and name what has no weight."""
    gear = character.gear
    weighed = [(each, weight_of(each)) for each in gear.items]
    parts = {"coins": gear.gold * (weight_named("coin") or 0), "items": sum(weight or 0 for _, weight in weighed)}
    if by_armour(rules):
        return _summed("Treasure", parts, ())
    weapons = [(each.name, weight_named(each.name)) for each in gear.weapons]
    # A bow's weight includes its arrows.
    shot = {_supplies.ammunition_for(each.name) for each in gear.weapons}
    other = any(
        weight is None and not ((found := _supplies.supply_in(each.name)) and found[0] in shot)
        for each, weight in weighed
    )
    parts = {
        gear.armour.label.lower(): weight_named(gear.armour.label) or 0,
        "shield": gear.shield * (weight_named("shield") or 0),
        "weapons": sum(weight or 0 for _, weight in weapons),
        "other gear": other * library().entry(LOAD).figure("gear"),
        **parts,
    }
    return _summed("Load", parts, [name for name, weight in weapons if weight is None])


def _summed(what: str, parts: dict[str, int], unweighed: Iterable[str]) -> Worked[int]:
    total = sum(parts.values())
    reasons = [Reason(f"{what}: {', '.join(f'{name} {n:,}' for name, n in parts.items() if n) or 'nothing'}", LOAD)]
    if names := listed(unweighed):
        reasons.append(Reason(f"Not counted, since no weight is given: {markup.escape(names)}", "basics/weapons"))
    return Worked(total, tuple(reasons))


def pace_of(character: Character, load: int, rules: RulesInForce, *, laden: bool = False) -> Worked[Pace]:
    """The character's pace when carrying `load` coins.

    `laden` is the referee's call, under the simpler rule, that treasure slows them.
    """
    found = pace_by_load(load, allowance(character))
    if by_armour(rules) and found.value.turn:
        found = pace_by_armour(character.gear.armour, treasure=laden)
    if character.gear.armour is Armour.NONE and "armour-class" in character.overrides:
        return Worked(found.value, (*found.reasons, Reason("No armour counts, since the sheet has only a typed AC")))
    return found
