"""The blows that an attacker has in a round, and the damage that each would do. Nothing is rolled here."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.becmi import unarmed
from tableside.rules.becmi.special_attacks import sizes_larger
from tableside.rules.fight import _boons, effects
from tableside.rules.fight.combatant import Blow, Combatant
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.to_hit import _damage_bonuses, _facing, _might, figure
from tableside.rules.fight.toggles import Toggle
from tableside.rules.odnd import weapons
from tableside.rules.working import Worked

_VARIABLE = "variable-damage"


@dataclass(frozen=True)
class Harm:
    """A blow's damage: `dice` times `on_dice`, plus `bonus`, and all of that times `times`."""

    dice: str
    bonus: int = 0
    on_dice: int = 1
    times: Fraction | int = 1
    reasons: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    def total(self, rolled: int) -> int:
        return 0 if self.dice in ("", "0") else max(1, int((rolled * self.on_dice + self.bonus) * self.times))

    def __str__(self) -> str:
        text = self.dice + (f"×{self.on_dice}" if self.on_dice > 1 else "") + (f"{self.bonus:+}" if self.bonus else "")
        if self.times != 1:
            text = f"({text})×{self.times}" if self.bonus else f"{text}×{self.times}"
        return text + (f" for {' and '.join(self.reasons)}" if self.reasons else "")


def blows_of(scene: Scene, attacker: Combatant) -> tuple[Blow, ...]:
    """Return the blows that the attacker has in this round.

    Without variable damage, a monster has only one: the last that has an effect, or else its last. Haste doubles the
    blows, and Slow halves them, with the odd one in every other round.
    """
    blows, per = _usual_blows(scene, attacker), attacker.statistics.trait("loses_blow_per")
    if per.isdecimal() and attacker.wounds > 0:
        blows = blows[: max(1, len(blows) - attacker.wounds // max(1, int(per)))]
    hasted, slowed = State.HASTED in attacker.states, State.SLOWED in attacker.states
    if hasted == slowed:
        return blows
    return blows * 2 if hasted else blows[: max(1, (len(blows) + (not _lags(scene, attacker))) // 2)]


def _lags(scene: Scene, attacker: Combatant) -> bool:
    slowed = attacker.condition(State.SLOWED)
    return slowed is not None and State.HASTED not in attacker.states and (scene.fight.clock - slowed.since) % 2 == 1


def may_strike(attacker: Combatant) -> bool:
    return attacker.able and not _boons.forbidding(attacker, "attack")


def sits_out(scene: Scene, attacker: Combatant) -> bool:
    """Whether an effect leaves it no attack in this round."""
    if not attacker.conditions:
        return False
    return bool(_boons.forbidding(attacker, "attack")) or (
        _lags(scene, attacker) and len(_usual_blows(scene, attacker)) < 2
    )


def _usual_blows(scene: Scene, attacker: Combatant) -> tuple[Blow, ...]:
    for style in (Toggle.PUNCH, Toggle.KICK):
        if style in attacker.toggles:
            return (Blow(style.value),)
    blows = attacker.arms.blows if attacker.arms else ()
    if len(blows) > 1 and not scene.rules.on(_VARIABLE) and not effects.is_house_ghoul(scene, attacker):
        return (next((each for each in reversed(blows) if each.effect), blows[-1]),)
    return blows


@per_library
def _weapon_dice(weapon: str, large: bool, meets_charge: bool) -> Worked[str]:
    return weapons.variable_damage(weapon, large=large, charge=weapons.AgainstCharge.THRUST if meets_charge else None)


def _weapon_damage(attacker: Combatant, target: Combatant) -> Worked[str]:
    """The dice of the attacker's weapon against this target."""
    weapon = attacker.arms.weapon if attacker.arms else ""
    return _weapon_dice(weapon, "large" in target.statistics.tags, Toggle.CHARGE in target.toggles)


def harm_of(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> Harm:
    """What the blow would do if it hit, with every bonus and multiplier. Nothing is rolled."""
    ours, toggles = attacker.statistics, attacker.toggles
    if Toggle.PUNCH in toggles or Toggle.KICK in toggles:
        larger = sizes_larger(target.statistics.size, ours.size)
        strength = ours.abilities.strength if ours.abilities else None
        found = unarmed.unarmed_damage(strength, kick=Toggle.KICK in toggles, sizes_larger=larger)
        return Harm(str(found.value), reasons=() if found.value else ("a target too large, or a blow too weak",))
    if not blow.damage and not blow.armed:
        return Harm("")
    flat = _weapon_dice("", False, False).value
    dice = blow.damage or _weapon_damage(attacker, target).value
    # The option is on by default, so a result names it when it is off.
    options = [] if scene.rules.on(_VARIABLE) or dice == flat else [_VARIABLE]
    tags = _facing(attacker, target)
    bonus = _boons.weapon_plus(attacker, "damage", tags) + (0 if attacker.shoots else ours.damage_bonus)
    times: Fraction | int = 1
    on_dice, reasons = 1, []
    for label, more in _damage_bonuses(attacker, tags).items():
        bonus += more
        reasons.append(label)
    if Toggle.BACKSTAB in toggles and ours.backstab > 1:
        on_dice = ours.backstab
        reasons.append("a backstab")
    if Toggle.CHARGE in toggles and not attacker.shoots:
        house = scene.rules.on("house-charge")
        if house or not attacker.is_character:
            times = figure("house/charge" if house else "becmi/charge", "multiplier")
            reasons.append("the charge")
            options += ["house-charge"] * house
    if Toggle.SWOOP in toggles and (Toggle.SURPRISED in target.toggles or State.SURPRISED in target.states):
        times = figure("becmi/swoop", "multiplier")
        reasons.append("a swoop by surprise")
    if Toggle.UNSKILLED in toggles and attacker.shoots:
        times = library().entry("becmi/missiles").ratio("unskilled_damage")
        reasons.append("lack of skill")
    cause, might = _might(attacker, tags)
    times *= might
    reasons += [cause] * bool(cause)
    return Harm(flat if _VARIABLE in options else dice, bonus, on_dice, times, tuple(reasons), tuple(options))
