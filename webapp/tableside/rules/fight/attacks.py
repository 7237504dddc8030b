"""An attack: the whole routine, by our dice or by those thrown at the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tableside.dice.roll import minus
from tableside.rules.becmi import called_hits
from tableside.rules.fight import (
    _attack_rows,
    _boons,
    _defences,
    _on_hit,
    effects,
    harm,
    perils,
    targets,
    wrestling,
)
from tableside.rules.fight._blows import Harm as Harm
from tableside.rules.fight._blows import blows_of as blows_of
from tableside.rules.fight._blows import harm_of as harm_of
from tableside.rules.fight._blows import sits_out
from tableside.rules.fight._throws import ForBlows
from tableside.rules.fight.bestiary import lacking
from tableside.rules.fight.combatant import Blow, Combatant, Side, _check_alive
from tableside.rules.fight.conditions import State
from tableside.rules.fight.effects import Report
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask
from tableside.rules.fight.to_hit import _ANYONE, Aim, _unaimed, aim
from tableside.rules.fight.toggles import CALLS, FOR_ONE_ATTACK, POSITIONS, UNARMED, Toggle
from tableside.rules.in_force import RuleError
from tableside.rules.notation import D20
from tableside.rules.party import _items, _supplies
from tableside.rules.party.character import MAX_HIT_POINTS, check_range
from tableside.rules.words import counted
from tableside.rules.working import _version_row


def aim_in(scene: Scene, attacker: Combatant, target: Combatant) -> Aim:
    """Return the attacker's `aim` at this target, counting from the scene how many are attacking it."""
    crowd = 1
    if not attacker.toggles.isdisjoint(POSITIONS) and not scene.rules.on("house-flanking"):
        crowd = sum(each.target == target.id and each.able for each in scene.combatants.values())
    return aim(attacker, target, scene.rules, attackers=crowd)


def attack(
    scene: Scene,
    who: str,
    *,
    rolls: Sequence[int | None] = (),
    damage: Sequence[int | None] = (),
    free_against: str = "",
    override: bool = False,
) -> None:
    """Make a combatant's whole attack on its target, and log it.

    `rolls` are bare d20s from the table, and `damage` is final. Each has a number or None for every blow.

    A shorter list goes in turn to the blows that need a roll, or to those that hit. Damage with None for its roll is a
    hit, and with no rolls at all the other blows miss. A free attack is one blow, and costs no action. The dead need
    `override`, which also lets the blows past the target's defences.
    """
    _check_alive(scene[who], "strike", override=override)
    _boons.check_free(scene[who], "attack", override=override)
    for what, numbers, low, high in (("A d20 roll", rolls, 1, D20), ("Damage", damage, 0, MAX_HIT_POINTS)):
        for each in numbers:
            check_range(what, low if each is None else each, low, high)
    if not free_against and scene[who].target not in scene.combatants and _unopposed(scene, scene[who]):
        _attack_unlisted(scene, who, rolls, damage)
        return
    target = scene[free_against] if free_against else targets.target_of(scene, who)
    attacker = scene[who]
    if Toggle.WRESTLE in attacker.toggles or (State.PINNED in attacker.states and not free_against):
        wrestling.wrestle(scene, who, target.id, rolls=rolls, free=bool(free_against), override=override)
        return
    blows = blows_of(scene, attacker)[: 1 if free_against else None] or (Blow("attack", armed=True),)
    if max(len(rolls), len(damage)) > len(blows):
        raise RuleError(f"{attacker.name} has {counted(len(blows), 'blow')}. Type one number for each, at most.")
    typed, found = ForBlows(blows, rolls, damage), aim_in(scene, attacker, target)
    declared = typed.only_damage
    if found.unknown and not declared:
        raise RuleError(f"{found.unknown}. Enter it, or type only the damage.")
    report = Report(who, target.id, [] if declared else [found.working], [] if declared else found.options)
    blows = blows[: len(damage)] if declared else blows
    report.overrides = override
    rows = () if declared else _attack_rows.of_versions(scene, attacker, target, found)
    hits, total = _strike(scene, report, blows, None if declared else found, typed)
    report.working += (*map(str, rows), *typed.unused())
    _finish(scene, report, len(blows), hits, total, free=bool(free_against), rule=_version_row(rows))


def _unopposed(scene: Scene, attacker: Combatant) -> bool:
    return all(each.side is attacker.side for each in scene.combatants.values())


def _attack_unlisted(scene: Scene, who: str, rolls: Sequence[int | None], damage: Sequence[int | None]) -> None:
    """Attack when the fight lists no enemy: log the best armour class that each blow hits, and its damage."""
    attacker = scene[who]
    found = _unaimed(attacker, scene.rules)
    if found.unknown:
        raise RuleError(f"{found.unknown}. Enter them first.")
    routine, blows, options = blows_of(scene, attacker), [], found.options
    typed = ForBlows(routine, rolls, damage)
    for place, blow in enumerate(routine):
        natural, harm = scene.roll("1d20", typed.roll(place)), harm_of(scene, attacker, _ANYONE, blow)
        if (dealt := typed.damage(place)) is None and harm.dice:
            dealt = harm.total(scene.roll(harm.dice))
        effect = "" if effects.is_house_ghoul(scene, attacker) and blow.name != "bite" else blow.effect
        options += (*harm.options, *["house-ghoul"] * effects.is_house_ghoul(scene, attacker))
        does = [*([] if dealt is None else [f"{dealt} damage"]), *([effect] if effect else [])]
        blows.append(f"{blow.name} ({natural}) hits AC {minus(found._best_hit(natural))} for {' and '.join(does)}")
    rows = _attack_rows.of_versions(scene, attacker, _ANYONE, found)
    working = [found.working, *rows, *typed.unused()]
    scene.say(f"{attacker.name}: {'; '.join(blows) or 'no attack'}.", working, options, _version_row(rows))
    _spend(scene, who)


def _strike(scene: Scene, report: Report, blows: Sequence[Blow], found: Aim | None, typed: ForBlows) -> tuple[int, int]:
    """Resolve each blow in turn, and return the number of hits and their total damage.

    With no aim in `found`, nothing is rolled to hit, and the blows that were given damage hit.
    """
    attacker = scene[report.attacker]
    grip = harm._grip(scene[report.target], attacker.id)
    limbs = grip.limbs if grip else 0
    needed = found.needed if found else 0
    hits = total = paws = 0
    for place, blow in enumerate(blows):
        if scene[report.target].dead or (found and found.impossible):
            break
        natural, how = None, "hits"
        if not found and not typed.is_hit(place):
            continue
        if holds_on := limbs > 0 and effects.holds(blow):
            how, limbs = "holds on", limbs - 1
            blow = replace(blow, damage=attacker.statistics.trait("held_damage") or blow.damage)
        elif _on_hit.needs_no_roll(attacker, blow):
            how = "needs no roll"
        elif image := _boons.lose_image(scene, report.target):
            report.working.append(f"{blow.name} strikes an image")
            report.image = image
            continue
        elif found and not found.certain and not typed.is_hit(place):
            natural = typed.roll(place) or scene.dice.die(D20)
            if natural < needed:
                report.working.append(f"{blow.name} {natural}: misses")
                continue
            how = f"{natural}: hits"
        hits += 1
        if recoil := _on_hit.of_being_struck(attacker, scene[report.target]):
            report.powers.append((report.target, attacker.id, recoil, "touch"))
        if why := _stopping(scene, report, blow):
            report.working.append(f"{blow.name} {how}, to no effect")
            report.stopped = why
            continue
        total += _land(scene, report, blow, f"{blow.name} {how}", typed.damage(place))
        if not holds_on:
            effects.after_hit(scene, report, blow, natural, (natural or 0) - needed)
        if blow.name in ("claw", "paw") and (hug := attacker.statistics.trait("hug")):
            paws += 1
            on = attacker.statistics.trait("hug_on")
            if (natural or 0) >= int(on) if on.isdecimal() else paws == 2:
                total += _land(scene, report, Blow("hug", hug), "hug", None)
    return hits, total


def _stopping(scene: Scene, report: Report, blow: Blow) -> str:
    """Why the target's defences stop this blow. Empty if they do not."""
    attacker, target = scene[report.attacker], scene[report.target]
    if not _defences.defences_of(target):
        return ""
    wounds = bool(blow.damage or blow.armed) or not attacker.toggles.isdisjoint(UNARMED)
    why = _defences.barring(target, _defences.blow_tags(attacker, target), damage=wounds)
    if why and report.overrides:
        report.working.append(f"It is {why}, which the referee overrides")
    return "" if report.overrides else why


def _land(scene: Scene, report: Report, blow: Blow, how: str, typed: int | None) -> int:
    attacker, target = scene[report.attacker], scene[report.target]
    if typed is not None:
        dealt = typed
        how += f" for {dealt}, as entered"
    else:
        found = harm_of(scene, attacker, target, blow)
        rolled = scene.roll(found.dice) if found.dice else 0
        dealt = found.total(rolled)
        report.options += found.options
        if str(found) == str(dealt):
            how += f" for {dealt}"
        elif found.dice:
            how += f" for {dealt} ({found}" + (f", rolling {rolled})" if rolled != dealt else ")")
    tags = _defences.blow_tags(attacker, target) if _defences.defences_of(target) else _boons.NO_TAGS
    if tags and dealt and not report.overrides and (halving := _defences.halving(target, tags)):
        dealt = _defences.halved(dealt)
        how += f", which is {dealt} with {halving}"
    report.working.append(how)
    injury = called_hits.Injury.NONE
    parts = attacker.toggles & CALLS
    if parts and target.full_hit_points and scene.rules.on("called-hits"):
        to_disable = Toggle.TO_DISABLE in attacker.toggles
        called = called_hits.called_hit(dealt, target.full_hit_points, to_disable=to_disable, rules=scene.rules)
        dealt, injury = called.value.damage, called.value.injury
        report.working += map(str, called.reasons)
        report.options += ("called-hits", *called.options)
    harm.wound(scene, target.id, dealt, source=attacker.id, subdue=Toggle.SUBDUE in attacker.toggles, tags=tags)
    if not scene[target.id].dead:
        if injury is not called_hits.Injury.NONE:
            effects.injure(scene, report, min(parts), injury)
        if Toggle.PUNCH in attacker.toggles and dealt:
            effects.after_punch(scene, report)
    return dealt


def _finish(scene: Scene, report: Report, blows: int, hits: int, total: int, *, free: bool, rule: str) -> None:
    attacker, target = scene[report.attacker], scene[report.target]
    who = f"With a free attack, {attacker.name}" if free else attacker.name
    if report.stopped and not total:
        text = f"{who} hits {target.name} and does no harm: it is {report.stopped}."
    elif hits:
        times = "" if blows == 1 else {1: " once", 2: " twice"}.get(hits, f" {hits} times")
        kind = " subdual damage" if Toggle.SUBDUE in attacker.toggles else ""
        dealt = f" for {total}{kind}. {harm.how_fares(target)}" if total else "."
        text = " ".join((f"{who} hits {target.name}{times}{dealt}", *report.news))
    else:
        text = f"{who} misses {target.name}."
    scene.say(f"{text} {report.image}".strip(), report.working, report.options, rule)
    _boons.after_acting(scene, attacker.id, _act_against(attacker, target))
    for user, victim, powers, name in report.powers:
        if not scene[victim].dead:
            _on_hit.set_off(scene, user, victim, powers, name)
    for peril, why, amount in report.threats:
        if not scene[target.id].dead:
            perils.threaten(scene, target.id, peril, attacker.id, why, amount)
    if not free:
        _spend(scene, attacker.id)


def _act_against(attacker: Combatant, target: Combatant) -> frozenset[str]:
    """The tags by which an attack ends the attacker's own effects."""
    return _defences.means_of(attacker) | _boons.tags_of(target) if attacker.conditions else _boons.NO_TAGS


def _spend(scene: Scene, who: str) -> None:
    """Use up the attacker's action, its toggles for one attack, and any ammunition.

    An off-hand blow leaves the main attack still to come.
    """
    attacker = scene[who]
    second = Toggle.OFF_HAND in attacker.toggles
    toggles = attacker.toggles - FOR_ONE_ATTACK
    scene.update(who, acted=attacker.acted or not second, last_blow=attacker.last_blow and second, toggles=toggles)
    if attacker.is_character and attacker.shoots and attacker.arms:
        _use_ammunition(scene, who, attacker.arms.name)


def _use_ammunition(scene: Scene, who: str, weapon: str) -> None:
    """Take one missile off the character's sheet. If the sheet lists none, they are taken not to be counting."""
    archer, supply = scene.fight.party.character(who), _supplies.ammunition_for(weapon)
    if missiles := _items.loaded(archer.gear, weapon):
        scene.change_character(who, lambda each: _items.using_one(each, missiles))
    elif supply and (left := _supplies.stock_of([archer], supply)):
        scene.change_character(who, lambda each: _supplies.using_one(each, supply))
        if left == 1:
            scene.say(news := f"{archer.name} has shot the last {supply}.")
            scene.ask(Ask.REMINDER, why=news)


def miss(scene: Scene, who: str, *, override: bool = False) -> None:
    """Record an attack that the player rolled and missed. The dead need `override`."""
    _check_alive(scene[who], "strike", override=override)
    target = targets.target_of(scene, who)
    scene.say(f"{scene[who].name} misses {target.name}. {_boons.lose_image(scene, target.id)}".strip())
    _boons.after_acting(scene, who, _act_against(scene[who], target))
    _spend(scene, who)


def hold_back(scene: Scene, who: str) -> None:
    """Give up this round's attack."""
    scene.say(f"{scene[who].name} does not attack.")
    scene.update(who, acted=True, last_blow=False)


def attack_in_turn(scene: Scene, attackers: Sequence[str]) -> None:
    """Roll each attacker's attack in order. Those with nobody left to strike, or a figure lacking, hold back."""
    unopposed = {side: not scene.side(side.other) for side in Side}
    victors: set[Side] = set()
    for who in attackers:
        if not scene[who].able or sits_out(scene, scene[who]):
            continue
        if unopposed[scene[who].side] and scene[who].statistics.can_roll_to_hit:
            _attack_unlisted(scene, who, (), ())
            continue
        if not targets.has_standing_target(scene, scene[who]) and scene[who].side not in victors:
            targets.retarget(scene)
        if not targets.has_standing_target(scene, scene[who]):
            victors.add(scene[who].side)
            scene.update(who, acted=True, last_blow=False)
        elif unknown := _lacking(scene[who], scene[scene[who].target]):
            scene.say(f"{scene[who].name} cannot attack by the dice: {unknown}.")
            scene.update(who, acted=True, last_blow=False)
        else:
            attack(scene, who)


def _lacking(attacker: Combatant, target: Combatant) -> str:
    return next((f"{each.name} lacks figures" for each in (attacker, target) if lacking(each.statistics)), "")
