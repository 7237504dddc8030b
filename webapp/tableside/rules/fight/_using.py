"""Using a spell, a scroll, an item or a monster's power: what is on offer, and doing it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tableside.content._effects import ACTIONS, AGAIN, LATER, ONE
from tableside.content.entries import Item as ItemEntry
from tableside.content.entries import Spell
from tableside.rules.fight import _boons, _carried, _lengths, _powers, _resolving, _spells, harm
from tableside.rules.fight._plans import Intent, Plan, Source, plan_of, reached, uses_again
from tableside.rules.fight._throws import Throws
from tableside.rules.fight.combatant import Combatant, _check_alive
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Line
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.party import _items
from tableside.rules.words import counted


def offers(scene: Scene, user: Combatant, *, usual: bool = False) -> dict[Intent, str]:
    """Everything that the user can use now, other than memorised or running spells, each with its label.

    `usual` leaves out a monster's powers that wait for some circumstance.
    """
    return dict((*_powers_of(user, ("", AGAIN) if usual else ACTIONS), *_things(scene, user)))


def _powers_of(user: Combatant, moments: Sequence[str]) -> Iterator[tuple[Intent, str]]:
    for name, effects in _powers.uses_of(user.statistics.effects, moments).items():
        left = _powers.uses_left(user, effects[0])
        yield Intent(user.id, Source.POWER, name), (name or "Power") + ("" if left is None else f", {left} left")


def running(scene: Scene, user: Combatant) -> Iterator[tuple[Intent, str]]:
    """Yield an intent and a label for each of the user's running spells that can be applied again."""
    for each in user.conditions:
        entry = scene.entries.get(each.entry) if each.state is State.SPELL and each.source == user.id else None
        if isinstance(entry, Spell | ItemEntry) and (uses := uses_again(user, entry)):
            again = each.name in uses or "" in uses
            label = f"{each.name} again" if again else next(iter(uses)) if len(uses) == 1 else f"{each.name}…"
            yield Intent(user.id, Source.AGAIN, entry.id, each.name * (each.name in uses)), label


def _things(scene: Scene, user: Combatant) -> Iterator[tuple[Intent, str]]:
    if (character := scene.fight.party.get(user.id)) is None:
        return
    scrolls = Counter(character.spellbook.scrolls)
    for item in _items.all_of(character):
        scrolls.update(each.id for each in _carried.spells_on(item, scene.entries) * item.count)
        if (entry := _carried.entry_of(item, scene.entries)) and _powers.uses_of(entry.effects):
            left = f", {counted(item.charges, 'charge')}" if item.charges is not None and not item.true_name else ""
            yield Intent(user.id, Source.ITEM, item.name), item.name + left
    for spell in filter(None, map(scene.entries.get, scrolls)):
        yield Intent(user.id, Source.SCROLL, spell.id), f"Scroll of {spell.title}"


def perform(
    scene: Scene,
    intent: Intent,
    targets: Sequence[str] = (),
    rolls: Mapping[str, int] | None = None,
    *,
    override: bool = False,
) -> None:
    """Use a spell, scroll, item or power: check that it is allowed, pay its cost, apply it and log it.

    `rolls` are numbers thrown at the table, by the keys that `Throws` describes.
    """
    plan, who, targets = plan_of(scene, intent), intent.who, list(dict.fromkeys(targets))
    check_able(scene, intent, plan, override=override)
    _check_targets(scene, who, plan, targets)
    if plan.cost:
        scene.change_character(who, plan.cost)
    if intent.source is Source.POWER:
        _powers.spend_use(scene, who, _powers.uses_of(scene[who].statistics.effects, ACTIONS)[intent.key][0])
    at, throws, casts = len(scene.lines), Throws(scene, rolls), intent.source in (Source.SPELL, Source.SCROLL)
    if not plan.free:
        # Between fights there is no round to spend.
        scene.update(who, acted=bool(scene.side(scene[who].side.other)), last_blow=False)
        _boons.after_acting(scene, who, {"spell"} if casts else {"attack"} if plan.power.is_hostile else set())
    # Its target may be something that the tracker does not list.
    unapplied = not plan.power.effects or (plan.power.needs_targets and not targets)
    lasting = _keep_running(scene, who, plan, throws, unapplied=unapplied) if casts else ""
    _resolving.resolve(scene, who, plan.power, targets, throws)
    notes = dict.fromkeys(each.note.removesuffix(".") for each in plan.power.effects if each.note)
    working = (*throws.working, *plan.working, *notes, *throws.unused())
    who_decides = "With no target, the referee" if plan.power.effects else "The referee"
    decides = f" {who_decides} decides what it does." * unapplied
    scene.lines.insert(at, Line(f"{scene[who].name} {plan.deed}{lasting}.{decides}", working, rule=plan.power.entry))


def check_able(scene: Scene, intent: Intent, plan: Plan, *, override: bool) -> None:
    """Refuse the intent if its user cannot act now, or if the plan has an objection."""
    user = scene[intent.who]
    if intent.source in (Source.SPELL, Source.SCROLL):
        _spells.check_may_cast(scene, user, override=override)
    elif intent.source is not Source.AGAIN:
        _check_alive(user, f"use {plan.title}", override=override)
        if plan.power.is_hostile and not plan.free:
            _boons.check_free(user, "attack", override=override)
    idle = next((each for each in user.conditions if each.state in _spells.UNABLE), None)
    if idle and not user.last_blow and not override and intent.source is not Source.AGAIN:
        raise _OverridableError(f"{user.name} is {idle.label}, and cannot act.")
    if plan.objection and not override:
        raise _OverridableError(plan.objection)


def _check_targets(scene: Scene, who: str, plan: Plan, targets: Sequence[str]) -> None:
    for each in targets:
        reached(scene, each)
    aimed = plan.power.aimed
    if len(targets) > 1 and aimed and all(each.targets == ONE and not (each.missiles or each.pool) for each in aimed):
        raise RuleError(f"{plan.title} takes one target, not {len(targets)}.")
    if plan.power.effects and not aimed and set(targets) - {who}:
        raise RuleError(f"{plan.title} takes no target other than its user.")


def _keep_running(scene: Scene, who: str, plan: Plan, throws: Throws, *, unapplied: bool) -> str:
    """Record a spell as running on its caster, if it was not applied or can be applied again.

    Returns its duration for the log, such as " for 3 rounds", or "".
    """
    spell, level = plan.entry, plan.power.level
    assert isinstance(spell, Spell)
    repeats = any(each.on == AGAIN for each in plan.power.effects) or any(each.on == LATER for each in spell.effects)
    if not (unapplied or repeats):
        return ""
    own = next((each.lasts for each in plan.power.effects if each.on == AGAIN and not each.condition), "")
    length = _spells.length_of(spell, level) or own
    # Where the first effect lasts as long as the spell does, one roll serves both.
    key = "lasts" if plan.power.effects and plan.power.effects[0].lasts == length else "duration"
    rounds = _lengths.rounds_in(length, partial(throws.total, key, "Duration"))
    if rounds or repeats or spell.id in _spells.lights():
        _spells.start(scene, who, spell, plan.power.name, rounds, level)
    return harm.lasting(rounds)
