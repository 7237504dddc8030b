"""The referee's manual changes: correcting a figure, dealing damage or healing, and giving or ending a condition."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from tableside.content._effects import DAMAGE_TYPES, Saving
from tableside.rules._armour import scale_of
from tableside.rules.basics.saves import Save
from tableside.rules.becmi.clock import Unit
from tableside.rules.becmi.special_attacks import Peril, victim_sizes
from tableside.rules.fight import _defences, bestiary, harm, perils
from tableside.rules.fight._throws import not_needed
from tableside.rules.fight.clock import MAX_DAYS
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import GRIPS, HARMFUL, RULES, State
from tableside.rules.fight.party import _days
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.typed import ARMOUR_CLASS, MAX_NAME, MORALE, figures_from, read_amount
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Choice, Flag, Input, Number, Ratio, Text
from tableside.rules.notation import D20
from tableside.rules.odnd.armour import shield_worth
from tableside.rules.party import figures
from tableside.rules.party.character import MAX_HIT_POINTS, Character, _check_unused
from tableside.rules.party.character import Condition as Lasting
from tableside.rules.party.typed_line import HIT_POINTS

FIGURES: Mapping[str, Input] = {
    "name": Text("Name"),
    "hit_points": Number("Hit points", -MAX_HIT_POINTS, MAX_HIT_POINTS),
    "full_hit_points": replace(HIT_POINTS, label="Full hit points"),
    "subdual": Number("Subdual damage", 0, MAX_HIT_POINTS),
    "armour_class": ARMOUR_CLASS,
    "shield": Flag("Has a shield"),
    "hit_dice": Text("Hit dice", "3+1"),
    "thac0": Number("THAC0", -20, 40),
    "melee_bonus": Number("Melee bonus", -20, 20),
    "damage_bonus": Number("Damage bonus", -20, 100),
    "damage": Text("Damage", "1d3/1d3/1d4"),
    "morale": MORALE,
    "dexterity": Number("Dexterity", 1, 25),
    "initiative": Number("Initiative", -20, 40),
    "xp": Ratio("Experience", 0, 1_000_000),
    "size": Choice("Size", victim_sizes),
    "side": Choice("Side", {side.value: side.label for side in Side}),
}
_MONSTERS_ONLY = ("hit_dice", "damage", "xp", "size")
_OVERRIDES = ("armour_class", "thac0", "melee_bonus", "damage_bonus", "dexterity")


def figures_of(combatant: Combatant) -> dict[str, str]:
    """Each figure that can be corrected, as it would be typed. Armour class descends."""
    statistics = combatant.statistics
    written = {
        "shield": "yes" if statistics.shield else "no",
        "damage": "/".join(blow.damage for blow in statistics.arms[0].blows if blow.damage) if statistics.arms else "",
    }
    keys = (key for key in FIGURES if not (combatant.is_character and key in _MONSTERS_ONLY))
    values = {key: written.get(key, getattr(combatant, key, getattr(statistics, key, None))) for key in keys}
    return {key: "" if value is None else str(value) for key, value in values.items()}


def correct(scene: Scene, who: str, /, **typed: object) -> None:
    """Set figures by the keys of `FIGURES`. A character's are changed in the party too.

    An armour class is on the scale of the scene's rules.
    """
    for key, text in typed.items():
        before = figures_of(scene[who])
        if key not in before:
            raise RuleError(f"{scene[who].name} has no figure {key[:40]!r}. The figures are {', '.join(before)}.")
        name = scene[who].name
        value = scale_of(scene.rules).read(ARMOUR_CLASS, text) if key == "armour_class" else FIGURES[key].read(text)
        if value == "":
            raise RuleError(f"{FIGURES[key].label} cannot be left empty.")
        if key == "name":
            others = (each.name for each in (*scene, *scene.fight.party) if each.id != who)
            _check_unused(" ".join(str(value).split())[:MAX_NAME].strip(), others)
        _set(scene, scene[who], key, value)
        if scene[who].is_character:
            scene.change_character(who, lambda character: _on_sheet(character, key, value))  # noqa: B023
        now = figures_of(scene[who])[key]
        scene.say(f"{name}: {FIGURES[key].label.lower()} corrected from {before[key] or 'none'} to {now}.")
    if scene[who].dead and not scene.fight.blooded:
        scene.change(blooded=True)


def _set(scene: Scene, combatant: Combatant, key: str, value: object) -> None:
    who, statistics = combatant.id, combatant.statistics
    if key == "name":
        scene.update(who, name=" ".join(str(value).split())[:MAX_NAME].strip())
    elif key == "hit_points" and isinstance(value, int):
        full = max(1, value, combatant.full_hit_points or 0)
        scene.update(who, full_hit_points=full, wounds=full - value, last_blow=False)
    elif key == "side":
        scene.update(who, side=Side(str(value)), target="")
    elif key in ("full_hit_points", "subdual", "initiative"):
        scene.update(who, **{key: value})
    elif key in ("hit_dice", "damage", "armour_class") and not combatant.is_character:
        scene.update(who, statistics=bestiary.with_figures(statistics, figures_from({key: str(value)}), scene.rules))
    else:
        value = shield_worth() * bool(value) if key == "shield" else Fraction(str(value)) if key == "xp" else value
        scene.update(who, statistics=replace(statistics, **{key: value}))  # type: ignore[arg-type]


def _on_sheet(character: Character, key: str, value: object) -> Character:
    if key in _OVERRIDES and isinstance(value, int):
        return figures.overriding(character, key.replace("_", "-"), value)
    if key == "name":
        return replace(character, name=" ".join(str(value).split())[:MAX_NAME].strip())
    if key == "shield":
        return replace(character, gear=replace(character.gear, shield=bool(value)))
    return replace(character, morale=value) if key == "morale" and isinstance(value, int) else character


def give_condition(
    scene: Scene, state: State, *who: str, length: str = "", unit: Unit = Unit.ROUND, amount: str = "", name: str = ""
) -> None:
    """Give these combatants a condition.

    `length` and `amount`, the hit points each round, are numbers or dice. With no length, it lasts until it is ended.
    """
    typed_name, typed_amount = " ".join(name.split()), amount.strip()
    name = _condition_name(state, typed_name)
    ticks = state in HARMFUL or state is State.REGENERATING
    amount = read_amount(amount, "The amount each round") if ticks and amount.strip() else ""
    if not amount and state in (State.ACID, State.REGENERATING):
        raise RuleError(f"The source gives no figure for being {state.label}. Enter the amount each round.")
    rounds = max(1, scene.roll(read_amount(length, "The length"))) * unit.rounds if length.strip() else None
    if rounds and rounds > MAX_DAYS * Unit.DAY.rounds:
        raise RuleError(f"A condition can last at most {MAX_DAYS:,} days. Leave the length empty for one with no end.")
    for each in who:
        # Whoever is fighting the victim is the likeliest cause, and their fall then ends it.
        cause = (e.id for e in scene.side(scene[each].side.other) if e.target == each and e.standing)
        source = next(cause, "") if state in GRIPS else ""
        harm.afflict(scene, each, state, rounds, amount=amount, name=name, source=source)
        if state is State.OTHER and scene[each].is_character:
            written = Lasting(name, days=_days(scene[each].conditions[-1], scene.fight.clock), ends=True)
            scene.change_character(each, partial(Character.with_condition, condition=written))
    each_round = f", {amount} a round" if amount else ""
    unused = [not_needed(f"“{typed_name[:MAX_NAME]}”", "a name")] if typed_name and not name else []
    unused += [not_needed(typed_amount[:MAX_NAME], "hit points a round")] if typed_amount and not amount else []
    text = f"{scene.names(who)}: {name or state.label}{harm.lasting(rounds)}{each_round}."
    scene.say(text, unused, rule=RULES.get(state, ""))


def _condition_name(state: State, typed: str) -> str:
    if state is State.OTHER:
        return Lasting(typed).name  # Refuses what a sheet could not hold.
    return (typed[:MAX_NAME] or "spell") if state is State.SPELL else ""


def end_condition(scene: Scene, who: str, state: State, name: str = "") -> None:
    ending = [each for each in scene[who].conditions if (each.state, each.name) == (state, name)]
    if not ending:
        return
    for each in ending:
        harm.drop(scene, who, each)
    if state is State.OTHER and scene[who].is_character:
        scene.change_character(who, lambda character: character.without_condition(name))
    scene.say(f"{scene[who].name}: {ending[0].label} is ended.")


def call_for_save(scene: Scene, peril: Peril, *who: str, source: str = "") -> None:
    """Call for saves against a special attack that comes with no blow, such as a gaze, a song or a poisoned blade."""
    if peril.ability is None:
        raise RuleError(f"A save against a {peril} comes only from the attack itself.")
    scene.say(f"{peril.capitalize()} threatens {scene.names(who)}.", rule=peril.rule)
    for each in who:
        if reason := perils.immunity(scene[each], peril):
            scene.say(f"{reason}.")
        else:
            causes = (e.id for e in scene.side(scene[each].side.other) if peril in e.statistics.specials and e.standing)
            perils.threaten(scene, each, peril, source or next(causes, ""))


def damage(
    scene: Scene, amount: str, *who: str, save: Save | None = None, subdue: bool = False, of_type: str = ""
) -> None:
    """Deal one roll of damage to all of `who`, as from a fire ball or a breath. With `save`, each saves for half.

    Damage `of_type`, such as fire, counts as magical, and meets their defences. With no type, nothing stops it.
    """
    if of_type not in ("", *DAMAGE_TYPES):
        raise RuleError(f"A type of damage is one of {', '.join(DAMAGE_TYPES)}, not {of_type[:30]!r}.")
    roll, tags = scene.dice.roll(read_amount(amount, "Damage")), {of_type, "magic"} if of_type else set()
    for each in who:
        victim, dealt = scene[each], max(0, roll.total)
        working = [] if roll.expression.notation.isdecimal() else [str(roll)]
        if of_type and (why := _defences.barring(victim, tags, damage=True)):
            scene.say(f"{victim.name} takes no damage: it is {why}.", working)
            continue
        if save and (needed := perils._save_against(scene, victim, Saving(save.value), tags)).value is not None:
            face = scene.dice.die(D20)
            passed = face >= needed.value or _defences.always_saves(victim, tags)
            dealt = _defences.halved(dealt) if passed else dealt
            working.append(
                f"Save ({save.label.lower()}) {face}, needing {needed.value}: {'half' if passed else 'fails'}"
            )
            working += map(str, needed.reasons[1:])
        if of_type and (halving := _defences.halving(victim, tags)):
            dealt = _defences.halved(dealt)
            working.append(f"Takes {halving}")
        harm.wound(scene, each, dealt, subdue=subdue, tags=tags)
        kind = " subdual" * subdue + f" {of_type}" * bool(of_type)
        scene.say(f"{victim.name} takes {dealt}{kind} damage. {harm.how_fares(scene[each])}", working)


def _finish_off(scene: Scene) -> None:
    """Kill for good every creature that is down and would rise again."""
    if not (lying := [each.id for each in scene if each._lying]):
        raise RuleError("Nothing is about to rise.")
    for each in lying:
        harm.kill(scene, each)
    scene.say(f"{scene.names(lying)} {'is' if len(lying) == 1 else 'are'} destroyed for good.")


def heal(scene: Scene, amount: str, *who: str) -> None:
    """Heal each of `who` by one roll of `amount`. It also restores a part that a called hit numbed or made useless."""
    roll = scene.dice.roll(read_amount(amount, "Healing"))
    for each in who:
        healed = harm._mend(scene, each, roll.total)
        working = [] if roll.expression.notation.isdecimal() else [roll]
        fares = f"{scene[each].name} is still down." if scene[each].dead else harm.how_fares(scene[each])
        scene.say(f"{scene[each].name} is healed of {healed}. {fares}", working)
