"""The rolls that a character's sheet offers: saves, skills, attacks and the rest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.dice import Roller
from tableside.dice.roll import minus
from tableside.rules.basics.saves import Save
from tableside.rules.basics.turning import TurnEffect, turning_row
from tableside.rules.becmi import morale
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.odnd import weapons
from tableside.rules.odnd.abilities import constitution_effects
from tableside.rules.odnd.armour import unarmoured
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.odnd.thieves import Skill, backstab_bonus
from tableside.rules.party import figures
from tableside.rules.party.character import MAX_FIGURE, Character, _check_alive, check_range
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
    """`shown` is the figure on the sheet. `target` is what `dice` are held against, or their multiplier."""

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
    """`passed` is None where a roll neither passes nor fails. `brief` is the gist, where the total is not."""

    text: str
    passed: bool | None = None
    brief: str = ""


def checks_of(character: Character, rules: RulesInForce = DEFAULT_RULES) -> dict[str, Check]:
    """Every roll open to this character, by key. A key that is also in `figures.FIGURES` can be overridden."""
    found = (*_saves(character), *_fighting(character, rules), *_skills(character), *_survival(character))
    return {check.key: check for check in found}


def _saves(character: Character) -> Iterator[Check]:
    for each in Save:
        needed, label = figures.save(character, each), f"Save against {each.label.lower()}"
        yield Check(f"save-{each}", label, str(needed.value), Kind.SAVE, "1d20", needed, "basics/saving-throws")


def _fighting(character: Character, rules: RulesInForce) -> Iterator[Check]:
    thac0, bonus = figures.thac0(character), figures.attack_bonus(character, rules=rules)
    needed = Worked(thac0.value, (*thac0.reasons, *bonus.reasons))
    shown = f"{thac0.value} {signed(bonus.value)}" if bonus.value else str(thac0.value)
    yield Check("attack", "Attack", shown, Kind.ATTACK, "1d20", needed, "basics/attack-rolls", bonus.value)
    usual, large = (figures.damage(character, large=size, rules=rules) for size in (False, True))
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
        dice_text, rating = library().entry(morale.RULE).phrase("dice"), Worked(character.morale)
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


def check_named(character: Character, key: str, rules: RulesInForce = DEFAULT_RULES) -> Check:
    """One of `checks_of`. A roll that this character lacks is refused."""
    checks = checks_of(character, rules)
    if key not in checks:
        raise RuleError(f"{character.name} has no roll {key[:40]!r}. They have {', '.join(checks)}.")
    return checks[key]


def _check_able(character: Character, check: Check, *, override: bool) -> None:
    """The dead neither strike nor turn undead. They still save, and roll to survive being raised."""
    if check.kind in (Kind.ATTACK, Kind.DAMAGE, Kind.TURNING):
        _check_alive(character, "turn undead" if check.kind is Kind.TURNING else "strike", override=override)


def roll_check(check: Check, *, modifier: int = 0, label: str = "", dice: Roller) -> Worked[Outcome]:
    """A positive modifier always helps: it raises the roll, or the chance where the roll must be low."""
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
        outcome = _attack(target - dice.roll(f"{check.dice}{plus}{named}").total)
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
    """The sheet does not know the foe, so it names the strongest column that the roll beats."""
    table = library().table("basics/turn-undead")
    row = turning_row(level).items()
    destroyed = [name for name, target in row if target.effect is TurnEffect.DESTROYED]
    turned = [name for name, target in row if target.effect is not TurnEffect.DESTROYED and target.met_by(total)]
    parts = [f"{verb} up to {names[-1]}" for verb, names in (("destroys", destroyed), ("turns", turned)) if names]
    text = "; ".join(parts) or "turns none"
    return Outcome(capital(text), bool(parts)), Reason.from_row(f"Cleric level {level}", table, level)
