"""The rolls that a character's sheet offers: saves, skills, attacks and the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from tableside.content import markup
from tableside.content.library import library
from tableside.content.markup import signed
from tableside.dice import Roller
from tableside.dice.roll import minus
from tableside.rules.basics.saves import Save
from tableside.rules.basics.turning import TurnEffect, turning_row
from tableside.rules.becmi import morale
from tableside.rules.fight import _boons, to_hit
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import Condition
from tableside.rules.fight.party import _alone
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.odnd import weapons
from tableside.rules.odnd.abilities import constitution_effects
from tableside.rules.odnd.armour import unarmoured
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.odnd.thieves import Skill, backstab_bonus
from tableside.rules.party import figures
from tableside.rules.party.character import (
    HIGHEST_MORALE,
    LOWEST_MORALE,
    MAX_FIGURE,
    Character,
    _check_alive,
    check_range,
)
from tableside.rules.words import capital
from tableside.rules.working import Reason, Worked


class Kind(StrEnum):
    SAVE = "save"
    CHANCE = "chance"
    MORALE = "morale"
    ATTACK = "attack"
    DAMAGE = "damage"
    TURNING = "turning"


@dataclass(frozen=True)
class Check:
    """One roll that a sheet offers.

    `shown` is the figure on the sheet. `target` is what `dice` are compared with, or for damage their multiplier.
    """

    key: str
    label: str
    shown: str
    kind: Kind
    dice: str
    target: Worked[int]
    entry: str
    bonus: int = 0


@dataclass(frozen=True)
class Outcome:
    """The result of a check.

    `passed` is None where a roll neither passes nor fails. `brief` is a short result, where the total would not do.
    """

    text: str
    passed: bool | None = None
    brief: str = ""


def checks_of(
    character: Character, rules: RulesInForce = DEFAULT_RULES, conditions: tuple[Condition, ...] = ()
) -> dict[str, Check]:
    """Every roll open to this character, by key. A key that is also in `figures.FIGURES` can be overridden.

    `conditions` are those that `fight.party.conditions_of` gives. Their modifiers count, as in a fight.
    """
    fighter = _alone(character, conditions)
    found = (
        *_saves(character, fighter),
        *_fighting(character, fighter, rules),
        *_skills(character),
        *_survival(character),
    )
    return {check.key: check for check in found}


def _named(bonuses: Mapping[str, int]) -> tuple[Reason, ...]:
    return tuple(Reason(f"{markup.escape(capital(label))} {signed(bonus)}") for label, bonus in bonuses.items())


def _saves(character: Character, fighter: Combatant) -> Iterator[Check]:
    for each in Save:
        base, bonuses = figures.save(character, each), _boons.bonuses(fighter, "saves", {each.value})
        needed = Worked(base.value - sum(bonuses.values()), (*base.reasons, *_named(bonuses)))
        label = f"Save against {each.label.lower()}"
        yield Check(f"save-{each}", label, str(needed.value), Kind.SAVE, "1d20", needed, "basics/saving-throws")


def _damage(character: Character, fighter: Combatant, rules: RulesInForce, *, large: bool) -> Worked[figures.Damage]:
    plain, tags = figures.damage(character, large=large, rules=rules), to_hit._facing(fighter, to_hit._ANYONE)
    bonuses = to_hit._damage_bonuses(fighter, tags)
    if more := _boons.weapon_plus(fighter, "damage", tags) - figures.weapon_in_hand(character).plus:
        bonuses["magic"] = more
    blow, reasons = replace(plain.value, bonus=plain.value.bonus + sum(bonuses.values())), _named(bonuses)
    cause, might = to_hit._might(fighter, tags)
    if cause:
        blow, reasons = figures.Damage(f"({blow})×{might}"), (*reasons, Reason(f"{markup.escape(cause)} ×{might}"))
    return Worked(blow, (*plain.reasons, *reasons), plain.options)


def _fighting(character: Character, fighter: Combatant, rules: RulesInForce) -> Iterator[Check]:
    aim = to_hit._unaimed(fighter, rules)
    if not fighter.shoots:
        aim._details["Strength"] = figures.melee_bonus(character).reasons
    needed = Worked(aim.base, (*figures.thac0(character).reasons, *aim._reasons))
    shown = f"{aim.base} {signed(aim._bonus)}" if aim._bonus else str(aim.base)
    yield Check("attack", "Attack", shown, Kind.ATTACK, "1d20", needed, "basics/attack-rolls", aim._bonus)
    usual, large = (_damage(character, fighter, rules, large=size) for size in (False, True))
    blows = {
        "damage": ("Damage", usual),
        **({"damage-large": ("Large foe", large)} if large.value != usual.value else {}),
    }
    for key, (label, blow) in blows.items():
        once = Worked(1, blow.reasons, blow.options)
        yield Check(
            key, label, str(blow.value), Kind.DAMAGE, blow.value.dice, once, "odnd/weapon-damage", blow.value.bonus
        )
    times = figures.backstab_multiplier(character)
    if times.value > 1 and not weapons.is_missile(figures.weapon_in_hand(character).name):
        hint = Reason(f"The attack roll is at {signed(backstab_bonus())}", "odnd/backstab")
        stab = Worked(times.value, (*times.reasons, *usual.reasons, hint), usual.options)
        dice = usual.value
        yield Check(
            "backstab", "Backstab", f"×{times.value}", Kind.DAMAGE, dice.dice, stab, "odnd/backstab", dice.bonus
        )
    if (level := figures.turning_level(character)).value:
        table = library().table("basics/turn-undead")
        yield Check(
            "turning-level", "Turn undead", f"L{level.value}", Kind.TURNING, table.phrase("dice"), level, table.id
        )
    if character.morale is not None:
        bonuses = {} if morale.without_rolling(character.morale) is not None else _boons.bonuses(fighter, "morale")
        # Bonuses never make a rating 2 or 12, which would need no roll.
        steeled = max(LOWEST_MORALE + 1, min(HIGHEST_MORALE - 1, character.morale + sum(bonuses.values())))
        rating = Worked(steeled if bonuses else character.morale, _named(bonuses))
        dice_text = library().entry(morale.RULE).phrase("dice")
        yield Check("morale", "Morale", str(rating.value), Kind.MORALE, dice_text, rating, morale.RETAINER_RULE)


def _in_six(key: str, label: str, chances: Worked[int], entry: str) -> Check:
    return Check(key, label, f"{chances.value} in 6", Kind.CHANCE, "1d6", chances, entry)


def _percent(key: str, label: str, chance: Worked[int], entry: str) -> Check:
    return Check(key, label, f"{chance.value}%", Kind.CHANCE, "d%", chance, entry)


def _skills(character: Character) -> Iterator[Check]:
    yield _in_six("open-doors", "Open doors", figures.open_doors(character), "odnd/strength")
    if (strength := figures.strength(character)) and strength.value.held_doors:
        chances = Worked(strength.value.held_doors, strength.reasons)
        yield _in_six("held-doors", "Open held doors", chances, "odnd/percentile-strength")
    if character.level_in(CharacterClass.THIEF) or any(each.value in character.overrides for each in Skill):
        for each in Skill:
            if (chance := figures.skill(character, each)).value:
                yield (_percent if each.sides == 100 else _in_six)(each.value, each.label, chance, "odnd/thief-skills")


def _survival(character: Character) -> Iterator[Check]:
    if character.abilities:
        found, entry = constitution_effects(character.abilities.constitution), "odnd/constitution"
        yield _percent("spell-survival", "Survive a spell", Worked(found.value.spell_survival, found.reasons), entry)
        yield _percent("resurrection", "Survive resurrection", Worked(found.value.resurrection, found.reasons), entry)


def check_named(
    character: Character, key: str, rules: RulesInForce = DEFAULT_RULES, conditions: tuple[Condition, ...] = ()
) -> Check:
    """One of `checks_of`. A roll that this character lacks is refused."""
    checks = checks_of(character, rules, conditions)
    if key not in checks:
        raise RuleError(f"{character.name} has no roll {key[:40]!r}. They have {', '.join(checks)}.")
    return checks[key]


def _check_able(character: Character, check: Check, *, override: bool) -> None:
    """Refuse an attack, damage or turning roll by a dead character.

    They still save, and roll to survive being raised.
    """
    if check.kind in (Kind.ATTACK, Kind.DAMAGE, Kind.TURNING):
        _check_alive(character, "turn undead" if check.kind is Kind.TURNING else "strike", override=override)


def roll_check(check: Check, *, modifier: int = 0, label: str = "", dice: Roller) -> Worked[Outcome]:
    """Roll a check. A positive modifier always helps: it raises the roll, or the chance where the roll must be low."""
    check_range("The modifier", modifier, -MAX_FIGURE, MAX_FIGURE)
    target, bonus, named = check.target.value, check.bonus + modifier, f" # {label or check.label}"
    plus = f"{bonus:+}" if bonus else ""
    reasons = (*check.target.reasons, *((Reason(f"Modifier {signed(modifier)}"),) if modifier else ()))
    if check.kind is Kind.SAVE:
        passed = dice.roll(f"{check.dice}{plus}>={target}{named}").passed
        outcome = Outcome("Saves" if passed else "Fails", passed)
    elif check.kind is Kind.CHANCE:
        passed = dice.roll(f"{check.dice}<={target + bonus}{named}").passed
        outcome = Outcome("Succeeds" if passed else "Fails", passed)
    elif check.kind is Kind.MORALE:
        outcome = _morale(check, modifier, named, dice)
    elif check.kind is Kind.ATTACK:
        outcome = _attack(to_hit.Aim(base=target)._best_hit(dice.roll(f"{check.dice}{plus}{named}").total))
    elif check.kind is Kind.DAMAGE:
        times = f"×{target}" if target > 1 else ""
        total = max(1, dice.roll(f"{check.dice}{times}{plus}{named}").total)
        outcome = Outcome(f"{total} damage", brief=f"{total} hp")
    else:
        outcome, row = _turning(target, dice.roll(f"{check.dice}{plus}{named}").total)
        reasons += (row,)
    return Worked(outcome, reasons, check.target.options)


def _attack(best_hit: int) -> Outcome:
    if best_hit > unarmoured():
        return Outcome(f"Misses even AC {unarmoured()}", brief="Miss")
    hits = f"AC {minus(best_hit)}"
    return Outcome(f"Hits {hits} or worse", brief=hits)


def _morale(check: Check, modifier: int, named: str, dice: Roller) -> Outcome:
    rating = check.target.value
    if (steady := morale.without_rolling(rating)) is not None:
        return Outcome("Holds, and never breaks" if steady else "Never fights", steady)
    passed = dice.roll(f"{check.dice}<={morale.holds_on(rating, modifier)}{named}").passed
    return Outcome("Holds" if passed else "Breaks", passed)


def _turning(level: int, total: int) -> tuple[Outcome, Reason]:
    """The outcome of a turning roll.

    The sheet does not know the foe, so it names the strongest column that is beaten.
    """
    table = library().table("basics/turn-undead")
    row = turning_row(level).items()
    destroyed = [name for name, target in row if target.effect is TurnEffect.DESTROYED]
    turned = [name for name, target in row if target.effect is not TurnEffect.DESTROYED and target.met_by(total)]
    parts = [f"{verb} up to {names[-1]}" for verb, names in (("destroys", destroyed), ("turns", turned)) if names]
    text = "; ".join(parts) or "turns none"
    return Outcome(capital(text), bool(parts)), Reason.from_row(f"Cleric level {level}", table, level)
