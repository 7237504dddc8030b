"""What a blow that has landed does beyond its damage."""

from __future__ import annotations

from dataclasses import dataclass, field

from tableside.content._effects import Effect
from tableside.content.library import library
from tableside.rules.becmi import unarmed
from tableside.rules.becmi.called_hits import Injury
from tableside.rules.becmi.clock import Unit
from tableside.rules.becmi.special_attacks import Peril, can_lift, sizes_larger
from tableside.rules.fight import _on_hit, harm, perils
from tableside.rules.fight.combatant import Blow, Combatant
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask
from tableside.rules.fight.to_hit import figure
from tableside.rules.fight.toggles import Toggle
from tableside.rules.words import counted

HOLDS = ("constriction", "blood drain", "grab")
_PERILS = {peril.value: peril for peril in Peril if peril.ability}


@dataclass
class Report:
    """What one attack has done so far.

    `news` ends its line in the log, and `threats` are the saves to call for after it.

    `powers` are the effects to set off after it, each with its user, its victim and a name. `stopped` is the defence
    that a blow met, unless the referee `overrides` those, and `image` the sentence about the last image struck.
    """

    attacker: str
    target: str
    working: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    news: list[str] = field(default_factory=list)
    threats: list[tuple[Peril, str, int]] = field(default_factory=list)
    powers: list[tuple[str, str, list[Effect], str]] = field(default_factory=list)
    stopped: str = ""
    overrides: bool = False
    image: str = ""


def is_house_ghoul(scene: Scene, attacker: Combatant) -> bool:
    return attacker.statistics.entry.endswith("/ghoul") and scene.rules.on("house-ghoul")


def holds(blow: Blow) -> bool:
    """Whether a hit with this blow keeps hold of the target."""
    return blow.effect.startswith(HOLDS)


def after_hit(scene: Scene, report: Report, blow: Blow, natural: int | None, margin: int) -> None:
    """Apply what a hit does beyond its damage, such as poison, a hold or swallowing.

    `natural` is the bare d20, where there was one, and `margin` is how far it passed the roll needed.
    """
    attacker, target = scene[report.attacker], scene[report.target]
    statistics = attacker.statistics
    if is_house_ghoul(scene, attacker):
        report.options.append("house-ghoul")
        if blow.name != "bite":
            return
        _infect(scene, report, target)
    if target.dead:
        return
    if powers := _on_hit.of_blow(attacker, blow):
        report.powers.append((attacker.id, target.id, powers, blow.name))
    if peril := _PERILS.get(blow.effect.partition(",")[0]):
        # An effect of the same type is the monster's own version of that peril.
        if not any(perils._type(peril) in each.types for each in powers):
            _threaten(scene, report, peril, f"{attacker.name}'s {blow.name}")
    elif holds(blow):
        if State.HELD not in target.states:
            report.news.append(f"{target.name} is held.")
        harm._take_hold(scene, target.id, attacker.id)
    elif blow.effect == "acid" and blow.damage:
        harm.afflict(scene, target.id, State.ACID, source=attacker.id, amount=blow.damage)
        report.news.append("The acid clings.")
    elif not powers and blow.effect not in ("", "hug", "swallow"):
        news = f"See its entry for: {blow.effect}."
        report.news += [news] * (news not in report.news)
    if natural is not None and "swallow" in statistics.specials and blow.effect in ("", "swallow"):
        _swallow(scene, report, natural, margin)
    if natural is not None and Toggle.SWOOP in attacker.toggles and natural >= figure("becmi/swoop", "grabs_on"):
        _snatch(scene, report)


def _threaten(scene: Scene, report: Report, peril: Peril, why: str) -> None:
    attacker, target = scene[report.attacker], scene[report.target]
    if reason := perils.immunity(target, peril, attacker):
        if reason not in report.working:
            report.working.append(reason)
        return
    if peril is Peril.DISEASE and (sides := attacker.statistics.trait("infects")).isdecimal():
        roll = scene.dice.die(int(sides))
        report.working.append(f"Disease, 1 in {sides}: rolls {roll}")
        if roll > 1:
            return
    levels = attacker.statistics.trait("drains")
    report.threats.append((peril, why, int(levels) if levels.isdecimal() else 0))


def _infect(scene: Scene, report: Report, target: Combatant) -> None:
    if target.dead or State.GHOUL_DISEASE in target.states or perils.immunity(target, Peril.DISEASE):
        return
    rule = library().entry("house/ghoul")
    roll, chance = scene.dice.die(100), rule.figure("chance")
    report.working.append(f"Disease, {chance}%: rolls {roll}, {'infected' if roll <= chance else 'clean'}")
    if roll <= chance:
        days = scene.roll(rule.phrase("days"))
        harm.afflict(scene, target.id, State.GHOUL_DISEASE, days * Unit.DAY.rounds)
        report.news.append(f"{target.name} is infected, and will die in {counted(days, 'day')} unless cured.")


def _swallow(scene: Scene, report: Report, natural: int, margin: int) -> None:
    ours, target = scene[report.attacker].statistics, scene[report.target]
    on, over = ours.trait("swallows_on"), ours.trait("swallows_over")
    swallows = natural >= (int(on) if on.isdecimal() else figure("becmi/swallow", "on"))
    smaller = sizes_larger(target.statistics.size, ours.size) < 0
    if (swallows or (over.isdecimal() and margin >= int(over))) and smaller and State.SWALLOWED not in target.states:
        harm.afflict(scene, target.id, State.SWALLOWED, source=report.attacker, amount=ours.trait("swallowed"))
        scene.update(target.id, target=report.attacker)
        report.news.append(f"{target.name} is swallowed.")


def _snatch(scene: Scene, report: Report) -> None:
    hit_dice, target = scene[report.attacker].statistics.hit_dice, scene[report.target]
    if State.CARRIED in target.states:
        return
    if hit_dice and can_lift(hit_dice, target.statistics.size):
        harm.afflict(scene, target.id, State.CARRIED, source=report.attacker)
        report.news.append(f"{target.name} is carried off.")
    elif (news := f"{target.name} is too heavy to lift, and is let go.") not in report.news:
        report.news.append(news)
        scene.ask(Ask.FOOTING, target.id, why="dragged by a swoop", amount=1)


def after_punch(scene: Scene, report: Report) -> None:
    """Roll for a stun, which also calls for a save against being knocked out."""
    rule, target = library().entry(unarmed.PUNCHING), scene[report.target]
    abilities = target.statistics.abilities
    constitution = abilities.constitution if abilities else rule.figure("unknown_score")
    roll = scene.roll(rule.phrase("stun_die"))
    rounds = unarmed.knockout_rounds(roll, constitution)
    report.working.append(f"Stun: rolls {roll} against Constitution {constitution}")
    if rounds:
        stunned = harm.own_rounds(scene, target.id, rule.figure("stun_rounds"))
        harm.afflict(scene, target.id, State.STUNNED, stunned, source=report.attacker)
        report.news.append(f"{target.name} is stunned.")
        report.threats.append((Peril.KNOCKOUT, f"{scene[report.attacker].name}'s punch", rounds))


def injure(scene: Scene, report: Report, part: Toggle, injury: Injury) -> None:
    """Apply a called hit that has numbed or disabled `part`, one of the toggles in `CALLS`."""
    rule, who = library().entry("becmi/called-hits"), report.target
    if injury is Injury.NUMBED:
        rounds, length = harm.own_rounds(scene, who, rule.figure("numb_rounds")), "a round"
    else:
        minutes = scene.roll(rule.phrase("minutes"))
        rounds, length = minutes * Unit.MINUTE.rounds, counted(minutes, "minute")
    report.news.append(f"The {part.label.removeprefix('called ')} is {injury} for {length}.")
    if part is Toggle.HEAD:
        table = library().table("becmi/head-hit")
        roll = scene.roll(table.dice)
        effect = table.row(roll).cells[0].plain
        report.news.append(f"Head hit {roll}: {effect}.")
        states = list(map(State, table.listed(f"on_{roll}")))
    elif part is Toggle.LEG:
        states = [State.LEG]
        scene.ask(Ask.FOOTING, who, why="hit in the leg", amount=rounds)
    else:
        states = [State.WEAPON_ARM if part is Toggle.WEAPON_ARM else State.SHIELD_ARM]
        report.news.append("What it held is dropped.")
    for state in states:
        harm.afflict(scene, who, state, rounds, source=report.attacker)
