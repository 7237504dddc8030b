"""The targets that a power is most likely meant for."""

from __future__ import annotations

from tableside.content._effects import GROUPS, ONE
from tableside.content.entries import Item
from tableside.dice import parse
from tableside.rules.fight import _landing, _limits, _powers
from tableside.rules.fight._powers import Power
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene


def most_targets(power: Power) -> int | None:
    """The most targets that the power can take; None where its area or a pool of hit dice decides."""
    most = []
    for each in power.aimed:
        if each.pool or (each.targets in GROUPS and each.targets != ONE and not each.missiles):
            return None
        most.append(parse(each.missiles or ("1" if each.targets == ONE else each.targets)).maximum or 1)
    return max(most, default=0)


def proposed(scene: Scene, user: Combatant, power: Power) -> list[str]:
    """Return the ids of the likeliest targets.

    A hostile power gets enemies, starting with the user's own target. Any other gets the friends who most need it.
    """
    side = user.side.other if power.is_hostile else user.side
    open_to = [each for each in scene.side(side) if not power.useless_on(each)]
    if power.is_hostile:
        open_to = [each for each in open_to if (each.standing and each.within_reach) or State.RISING in each.states]
        open_to.sort(key=lambda each: each.id != user.target)
    elif isinstance(entry := scene.entries.get(power.entry), Item) and entry.category == "potion":
        open_to.sort(key=lambda each: each.id != user.id)
    else:
        open_to.sort(key=lambda each: (not _curable(power, each), -each.wounds * _heals(power), each.id != user.id))
    alone = [e for e in open_to if any(_limits.only_alone(effect, _powers.hit_dice_of(e)) for effect in power.aimed)]
    open_to = [each for each in open_to if each not in alone] or alone[:1]
    # Missiles go to one target unless the referee shares them out.
    most = 1 if any(each.missiles for each in power.aimed) else most_targets(power)
    return [each.id for each in open_to[:most]]


def has_choices(scene: Scene, user: Combatant, power: Power, *, other_uses: bool) -> bool:
    """Whether the referee has a target or a use to choose.

    Between fights, a spell that is only for enemies has none.
    """
    for_friends = any(each.save.unwilling or each.special or each.cures for each in power.effects)
    return bool(power.effects) and (
        other_uses or for_friends or not power.is_hostile or bool(scene.side(user.side.other))
    )


def _heals(power: Power) -> bool:
    return any(each.heal for each in power.aimed)


def _curable(power: Power, patient: Combatant) -> bool:
    return any(_landing.cured_by(each, patient) for each in power.aimed)
