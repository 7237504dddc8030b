"""Experience: what monsters are worth, and how it is shared."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tableside.content.library import library
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.words import decimal
from tableside.rules.working import Reason, Worked

_TWELVE = "twelve-dice-xp"


def monster_xp(hit_dice: HitDice | str, abilities: int = 0, *, rules: RulesInForce = DEFAULT_RULES) -> Worked[Fraction]:
    """Return the experience that one monster is worth.

    `abilities` counts its special abilities, with an exceptional one as two. The half point of 1-1 hit dice is kept.
    """
    hit_dice = HitDice.parse(hit_dice)
    if abilities < 0:
        raise RuleError(f"A monster cannot have {abilities} special abilities.")
    table = library().table("odnd/monster-xp")
    reasons: list[Reason] = []
    options: tuple[str, ...] = ()
    key: int | str = hit_dice.dice
    if hit_dice.under_one:
        key = "1-1" if hit_dice.dice else "1/2"
    elif hit_dice.plus >= table.figure("step_up"):
        key = hit_dice.dice + 1
        reasons.append(Reason(f"{hit_dice} hit dice count as {key}", table.id))
    elif any(row.key == str(hit_dice) for row in table.rows):
        key = str(hit_dice)
    if key == 12 and rules.choice(_TWELVE) == "13":
        key, options = 13, (_TWELVE,)
    base, each = table.fraction(key, "Base XP"), table.fraction(key, "Each special ability")
    xp = base + abilities * each
    text = f"Hit dice {table.row(key).key}: {decimal(base)}"
    if abilities:
        text += f" + {abilities} × {decimal(each)} for special abilities = {decimal(xp)}"
    return Worked(xp, (*reasons, Reason.from_row(f"{text} XP", table, key)), options)


@dataclass(frozen=True)
class Share:
    """One character's experience from monsters and from treasure, before rounding."""

    monsters: Fraction
    treasure: Fraction

    @property
    def total(self) -> int:
        return int(self.monsters + self.treasure)


def share_xp(
    monsters: int | Fraction, gold: int, characters: int, *, rules: RulesInForce = DEFAULT_RULES
) -> Worked[Share]:
    """Return one character's share of the experience for monsters and gold.

    By the book both sums are split. Under the house rule everyone gets the monsters' whole value.
    """
    if characters < 1:
        raise RuleError("Experience needs at least one character to share it.")
    house = rules.on("house-xp")
    treasure = gold * library().entry("house/experience").figure("per_gp")
    share = Share(Fraction(monsters, 1 if house else characters), Fraction(treasure, characters))
    reasons = []
    if house and monsters:
        reasons.append(Reason(f"Monsters: everyone gets the whole {decimal(monsters)} XP", "house/experience"))
    elif monsters:
        text = f"Monsters: {decimal(monsters)} ÷ {characters} = {decimal(share.monsters)} XP each"
        reasons.append(Reason(text, "odnd/monster-xp"))
    if gold:
        text = f"Treasure: {treasure:,} ÷ {characters} = {decimal(share.treasure)} XP each"
        reasons.append(Reason(text, "house/experience"))
    if share.total != share.monsters + share.treasure:
        reasons.append(Reason(f"Rounded down: {share.total:,} XP each"))
    return Worked(share, tuple(reasons), ("house-xp",) if house and monsters and characters > 1 else ())


def xp_earned(award: int, *, bonus_percent: int = 0, retainer: bool = False) -> Worked[int]:
    """Return an award with the prime requisite's bonus added, and then a retainer's cut taken off, rounded down."""
    xp = Fraction(award * (100 + bonus_percent), 100)
    text = f"{award:,} XP with a {'bonus' if bonus_percent > 0 else 'penalty'} of {abs(bonus_percent)}%: {decimal(xp)}"
    reasons = [Reason(text, "basics/prime-requisite")] if bonus_percent else []
    if retainer:
        cut = library().entry("odnd/npc-xp").figure("cut")
        xp = xp * (100 - cut) / 100
        reasons.append(Reason(f"A retainer's is cut by {cut}%: {decimal(xp)}", "odnd/npc-xp"))
    return Worked(int(xp), tuple(reasons))
