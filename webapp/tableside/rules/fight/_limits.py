"""Which creatures an effect can reach, by their kind, hit dice and hit points. Sleep's calculator asks here too."""

from __future__ import annotations

import re
from collections.abc import Set

from tableside.content._effect_words import named
from tableside.content._effects import Effect, fitting
from tableside.rules.odnd.hit_dice import HitDice


def compared(hit_dice: HitDice, limit: str) -> int:
    """Return a negative number, 0 or a positive number as the hit dice are under, at or over the limit.

    A limit with no plus, such as `4`, is compared with whole dice alone.
    """
    dice, *plus = map(int, re.findall(r"[+-]?\d+", limit))
    return hit_dice.dice - dice or (hit_dice.plus - plus[0] if plus else 0)


def beyond(effect: Effect, tags: Set[str], hit_dice: HitDice | None, hit_points: int | None = None) -> str:
    """Why the effect cannot reach a creature with these tags, hit dice and hit points. Empty if it can."""
    if excluded := fitting(effect.never, tags):
        return named([excluded])
    if effect.only and not fitting(effect.only, tags):
        return f"not {named(effect.only)}"
    if hit_dice is None:
        if effect.least_hd or effect.most_hd or effect.pool or effect.single_from:
            return "hit dice not known"
    elif effect.most_hd and compared(hit_dice, effect.most_hd) > 0:
        return f"{hit_dice} hit dice is more than {effect.most_hd.removesuffix('+0')}"
    elif effect.least_hd and compared(hit_dice, effect.least_hd) < 0:
        return f"{hit_dice} hit dice is less than {effect.least_hd}"
    if hit_points is None:
        return "hit points not known" * bool(effect.least_hp or effect.most_hp)
    if effect.most_hp and hit_points > effect.most_hp:
        return f"{hit_points} hit points is more than {effect.most_hp}"
    return f"{hit_points} hit points is less than {effect.least_hp}" * (effect.least_hp > max(0, hit_points))


def only_alone(effect: Effect, hit_dice: HitDice | None) -> bool:
    """Whether a creature of these hit dice can be affected only as the effect's sole victim."""
    # The +0 makes the comparison exact, so that 4-1 is under 4.
    return bool(effect.single_from) and hit_dice is not None and compared(hit_dice, f"{effect.single_from}+0") >= 0


def share_of_pool(hit_dice: HitDice | None) -> int:
    """How much of a pool of hit dice such a creature takes."""
    return hit_dice.level if hit_dice else 1
