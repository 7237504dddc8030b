"""Saving throws against special attacks, and what a failure does."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from tableside.content import markup
from tableside.content._effects import Saving
from tableside.content.library import library
from tableside.rules.basics.saves import Save
from tableside.rules.becmi import special_attacks
from tableside.rules.becmi.clock import Unit
from tableside.rules.becmi.special_attacks import Dose, Peril
from tableside.rules.fight import _boons, _defences, _versions, bestiary, harm
from tableside.rules.fight._throws import Throws
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Prompt
from tableside.rules.fight.toggles import Toggle
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.party.character import Character
from tableside.rules.words import counted
from tableside.rules.working import Reason, Worked

# The condition that makes another save of the same kind pointless.
SUFFERED = {
    Peril.PARALYSIS: State.PARALYSED,
    Peril.PETRIFICATION: State.PETRIFIED,
    Peril.CHARM: State.CHARMED,
    Peril.DISEASE: State.DISEASED,
}


def immunity(victim: Combatant, peril: Peril, source: Combatant | None = None) -> str:
    """Why the victim need not save, if there is a reason."""
    spared = source.statistics.trait("spares").lower() if source and peril is Peril.PARALYSIS else ""
    # A copy of the ghoul that was saved with the first release has "Elves" there.
    if spared and not _boons.tags_of(victim).isdisjoint((spared, *bestiary.singulars(spared))):
        return f"{victim.name} is immune to this {peril}"
    if peril == victim.statistics.trait("immune") or _defences.barring(
        victim, {_type(peril), "ordinary"}, damage=False
    ):
        return f"{victim.name} is immune to {peril}"
    return ""


def _type(peril: Peril) -> str:
    """The type that effects and defences use for this peril."""
    return "drain" if peril is Peril.ENERGY_DRAIN else peril.value


def threaten(scene: Scene, who: str, peril: Peril, source: str = "", why: str = "", amount: int = 0) -> None:
    """Call for the save, or where none is allowed, do the harm at once."""
    if peril is Peril.ENERGY_DRAIN and scene.rules.choice("drain-save") == "none":
        working: list[str] = []
        text = suffer(scene, Prompt(0, Ask.SAVE, (who,), source, why, peril, amount), working)
        scene.say(f"{scene[who].name} {text}", working, ["drain-save"], peril.rule)
    else:
        scene.ask(Ask.SAVE, who, source=source, why=why, peril=peril, amount=amount)


def _dose(victim: Combatant) -> Worked[Dose] | None:
    statistics = victim.statistics
    if statistics.level is not None:
        return special_attacks.poison_dose(statistics.level)
    return special_attacks.poison_dose(HitDice.parse(statistics.hit_dice)) if statistics.hit_dice else None


def save_needed(scene: Scene, victim: Combatant, peril: Peril) -> Worked[int | None]:
    """The bare d20 roll that the victim needs to save against a peril. Its value is None with no hit dice."""
    return _save_needed(scene, victim, peril, _boons.NO_TAGS)


def _save_needed(scene: Scene, victim: Combatant, peril: Peril, tags: Set[str]) -> Worked[int | None]:
    dose = _dose(victim) if peril is Peril.POISON and scene.rules.choice("poison") == "table" else None
    if dose:
        return _with_bonuses(
            scene, victim, peril.save, Worked(dose.value.save_bonus, dose.reasons, ("poison",)), {*tags, peril}
        )
    modifier = special_attacks.save_modifier(peril, victim.statistics.abilities, scene.rules)
    return _with_bonuses(scene, victim, peril.save, modifier, {*tags, _type(peril)})


def _save_against(scene: Scene, victim: Combatant, save: Saving, tags: Set[str]) -> Worked[int | None]:
    """The roll needed to save against an effect with these tags, as `save_needed` gives for a peril.

    An ability score counts where it would against a peril of the same type.
    """
    scored = Peril if victim.statistics.abilities else ()
    peril = next((each for each in scored if each.ability and _type(each) in tags), None)
    own = special_attacks.save_modifier(peril, victim.statistics.abilities, scene.rules) if peril else Worked(0)
    reasons = (*own.reasons, *[Reason(f"at {markup.signed(save.modifier)}")] * bool(save.modifier))
    modifier = Worked(own.value + save.modifier, reasons, own.options)
    return _with_bonuses(scene, victim, Save(save.against), modifier, tags)


def _with_bonuses(
    scene: Scene, victim: Combatant, against: Save, modifier: Worked[int], tags: Set[str]
) -> Worked[int | None]:
    if not victim.statistics.saves:
        return Worked(None)
    needed, bonuses = _versions.save(scene, victim, against), _boons.bonuses(victim, "saves", {*tags, against.value})
    named = (Reason(f"{markup.escape(label)} {markup.signed(bonus)}") for label, bonus in bonuses.items())
    base = needed.reasons or (Reason(f"Saves as against {against.label.lower()}: {needed.value}"),)
    reasons = (*base, *modifier.reasons, *named)
    return Worked(needed.value - modifier.value - sum(bonuses.values()), reasons, modifier.options)


def escape(scene: Scene, prompt: Prompt) -> str:
    """Apply a successful save, and return the words that follow the victim's name in the log."""
    if prompt.peril is Peril.POISON:
        harm.lift(scene, prompt.who[0], State.POISONED)
    if prompt.peril is Peril.PIN:
        harm.lift(scene, prompt.who[0], State.PINNED)
        return "breaks free unhurt."
    return "stays conscious." if prompt.peril is Peril.KNOCKOUT else f"saves against {prompt.peril}."


def suffer(scene: Scene, prompt: Prompt, working: list[str]) -> str:
    """Apply a failed save, and return the words that follow the victim's name in the log. Its dice join `working`."""
    throws = Throws(scene)
    text = _suffer(scene, prompt, throws)
    working += throws.working
    return text


def _suffer(scene: Scene, prompt: Prompt, throws: Throws) -> str:
    who, source = prompt.who[0], prompt.source
    match prompt.peril:
        case Peril.PARALYSIS:
            return f"is {_paralyse(scene, who, source, throws)}."
        case Peril.PETRIFICATION:
            harm.afflict(scene, who, State.PETRIFIED, source=source)
            return "is turned to stone, with everything carried."
        case Peril.CHARM:
            harm.afflict(scene, who, State.CHARMED, source=source)
            return "is charmed."
        case Peril.DISEASE:
            rule = library().entry("becmi/disease")
            days = throws.total("days", "Days", rule.phrase("days"))
            harm.afflict(scene, who, State.DISEASED, days * Unit.DAY.rounds)
            return f"is diseased, with a {rule.figure('chance')}% chance of dying in {counted(days, 'day')}."
        case Peril.POISON:
            return _poison(scene, who, source, throws)
        case Peril.ENERGY_DRAIN:
            return _drain(scene, who, source, prompt.amount or library().entry("becmi/energy-drain").figure("levels"))
        case Peril.KNOCKOUT:
            harm.afflict(scene, who, State.KNOCKED_OUT, harm.own_rounds(scene, who, prompt.amount), source=source)
            return f"is knocked out for {counted(prompt.amount, 'round')}."
        case _:
            subdue = source in scene.combatants and Toggle.SUBDUE in scene[source].toggles
            harm.afflict(scene, who, State.PINNED, source=source)
            if why := _defences.barring(scene[who], {"attack", "weapon", "melee", "ordinary"}, damage=True):
                return f"is pinned, and unhurt: it is {why}."
            harm.wound(scene, who, prompt.amount, subdue=subdue)
            return f"is pinned, and takes {prompt.amount} damage. {harm.how_fares(scene[who])}"


def _paralyse(scene: Scene, who: str, source: str, throws: Throws) -> str:
    turns = throws.total("turns", "Turns", library().entry("becmi/paralysis").phrase("turns"))
    harm.afflict(scene, who, State.PARALYSED, turns * Unit.TURN.rounds, source=source)
    return f"paralysed for {counted(turns, 'turn')}"


def _poison(scene: Scene, who: str, source: str, throws: Throws) -> str:
    if scene.rules.choice("poison") == "table" and (dose := _dose(scene[who])):
        harm.lift(scene, who, State.POISONED)
        if dose.value.kills:
            harm.kill(scene, who, source=source)
            return "dies of the poison."
        lost = dose.value.loss(scene[who].hit_points or 0)
        harm.wound(scene, who, lost, source=source)
        also = f", and is {_paralyse(scene, who, source, throws)}" if dose.value.paralyses else ""
        return f"loses {lost} hp to the poison{also}. {harm.how_fares(scene[who])}"
    damage = throws.total("damage", "Damage", library().entry("becmi/poison").phrase("damage"))
    harm.wound(scene, who, damage, source=source)
    again = scene.rules.choice("poison-repeats") == "every-round" and not scene[who].dead
    if not again:
        harm.lift(scene, who, State.POISONED)
    elif State.POISONED not in scene[who].states:
        harm.afflict(scene, who, State.POISONED)
    return f"takes {damage} poison damage{', and must save again next round' * again}. {harm.how_fares(scene[who])}"


def _drain(scene: Scene, who: str, source: str, levels: int) -> str:
    victim = scene[who]
    statistics, full = victim.statistics, victim.full_hit_points
    level = statistics.level or (HitDice.parse(statistics.hit_dice).dice if statistics.hit_dice else None)
    if level is None or full is None:
        return f"loses {counted(levels, 'level')}."
    if levels >= level:
        harm.kill(scene, who, source=source)
        return "is drained of life."
    lost = special_attacks.drained_hit_points(full, level, levels)
    scene.update(who, full_hit_points=full - lost, wounds=min(victim.wounds, full - lost - 1))
    if victim.is_character:
        scene.change_character(who, lambda character: _drained(character, levels))
        scene.update(who, statistics=replace(statistics, level=level - levels))
    else:
        fewer = replace(HitDice.parse(statistics.hit_dice), dice=level - levels)
        # One that already saved as less than its hit dice gains nothing by the loss.
        saves = tuple(map(max, statistics.saves, bestiary._saves(str(fewer), "")))
        scene.update(who, statistics=replace(statistics, hit_dice=str(fewer), saves=saves))
    return f"falls to level {level - levels}, and loses {lost} hp with it. {harm.how_fares(scene[who])}"


def _drained(character: Character, levels: int) -> Character:
    """Return the character drained of `levels`. Every class above their new level comes down to it."""
    top = character.level - levels
    classes = tuple(
        replace(
            each, level=top, xp=special_attacks.drained_xp(each.character_class, top), hit_rolls=each.hit_rolls[:top]
        )
        if each.level > top
        else each
        for each in character.classes
    )
    return replace(character, classes=classes)
