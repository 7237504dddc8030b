"""Using a spell, a scroll, an item or a monster's power: what is on offer, what it costs, and doing it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from tableside.content import markup
from tableside.content._effects import AGAIN, LATER, ONE, Effect
from tableside.content.entries import Entry, Spell
from tableside.content.entries import Item as ItemEntry
from tableside.content.scaling import MAX_LEVEL
from tableside.rules.fight import _boons, _carried, _defences, _lengths, _powers, _resolving, _spells, harm
from tableside.rules.fight._powers import Power
from tableside.rules.fight._throws import Throws
from tableside.rules.fight.combatant import Combatant, _check_alive
from tableside.rules.fight.conditions import State
from tableside.rules.fight.party import _call_in
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Line
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.party import _items, casting
from tableside.rules.party.character import Character, Memorised, check_range
from tableside.rules.words import counted, listed

_Change = Callable[[Character], Character]
_ACTIONS = ("", AGAIN, LATER)


class Source(StrEnum):
    """`AGAIN` is a spell that is still at work, such as a wall that someone now crosses."""

    SPELL = "spell"
    SCROLL = "scroll"
    ITEM = "item"
    POWER = "power"
    AGAIN = "again"


@dataclass(frozen=True)
class Intent:
    """`key` is a spell's id, an item's name on the sheet, or a power's name. With no `use`, it is the usual one."""

    who: str
    source: Source
    key: str
    use: str = ""
    level: int | None = None


@dataclass(frozen=True)
class Plan:
    """An intent, looked up. `deed` follows the user's name in the log, and `uses` are the names of all its uses.

    `objection` is a refusal that the referee may override, and `cost` what it does to a character's sheet.
    """

    power: Power
    title: str
    deed: str
    entry: Entry | None = None
    uses: tuple[str, ...] = ()
    use: str = ""
    free: bool = False
    objection: str = ""
    cost: _Change | None = None
    working: tuple[str, ...] = ()


def offers(scene: Scene, user: Combatant, *, usual: bool = False) -> dict[Intent, str]:
    """All that it can use now, other than spells that are memorised or running, each with its label.

    `usual` leaves out a monster's powers that wait for some circumstance.
    """
    return dict((*_powers_of(user, ("", AGAIN) if usual else _ACTIONS), *_things(scene, user)))


def _powers_of(user: Combatant, moments: Sequence[str]) -> Iterator[tuple[Intent, str]]:
    for name, effects in _powers.uses_of(user.statistics.effects, moments).items():
        left = _powers.uses_left(user, effects[0])
        yield Intent(user.id, Source.POWER, name), (name or "Power") + ("" if left is None else f", {left} left")


def running(scene: Scene, user: Combatant) -> Iterator[tuple[Intent, str]]:
    """Its spells that can be applied again, each with its label."""
    for each in user.conditions:
        entry = scene.entries.get(each.entry) if each.state is State.SPELL and each.source == user.id else None
        if isinstance(entry, Spell | ItemEntry) and (uses := _uses_again(user, entry)):
            again = each.name in uses or "" in uses
            label = f"{each.name} again" if again else next(iter(uses)) if len(uses) == 1 else f"{each.name}…"
            yield Intent(user.id, Source.AGAIN, entry.id, each.name * (each.name in uses)), label


def _uses_again(user: Combatant, entry: Entry) -> dict[str, list[Effect]]:
    """Those of its uses that this user has begun and that repeat, and those that only come later."""
    named = {each.use for each in entry.effects}
    begun = {each.name if each.name in named else "" for each in user.conditions if each.entry == entry.id}
    open_now = (each for each in entry.effects if each.on == LATER or each.use in begun)
    return _powers.uses_of(open_now, (AGAIN, LATER))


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


def _reached(scene: Scene, who: str) -> Combatant:
    """A character who is away can use and receive magic too."""
    if scene.fight.party.get(who):
        _call_in(scene, who)
    return scene[who]


def plan_of(scene: Scene, intent: Intent) -> Plan:
    user = _reached(scene, intent.who)
    if intent.level is not None:
        check_range("The caster's level", intent.level, 1, MAX_LEVEL)
    if intent.source is Source.POWER:
        return _power_plan(scene, user, intent)
    if intent.source is Source.AGAIN:
        return _again_plan(scene, user, intent)
    return _item_plan(scene, user, intent) if intent.source is Source.ITEM else _spell_plan(scene, user, intent)


def _plan(scene: Scene, user: Combatant, intent: Intent, entry: Entry, title: str, level: int) -> Plan:
    """What spells and items have in common."""
    uses = _uses_again(user, entry) if intent.source is Source.AGAIN else _powers.uses_of(entry.effects)
    use = next((each for each in uses if markup.fold(each) == markup.fold(intent.use)), next(iter(uses), ""))
    if intent.use and markup.fold(use) != markup.fold(intent.use):
        others = f" Its other uses are {listed(filter(None, uses))}." if any(uses) else ""
        raise RuleError(f"{title} has no use called {intent.use[:60]!r}.{others}")
    lasts = _spells.length_of(entry, level) if isinstance(entry, Spell) else ""
    effects = _powers.worked(uses.get(use, ()), scene.entries, level, user.hit_points, lasts)
    power = Power(use or title, effects, _powers.SPELL, entry.id, level)
    if entry.id in (_carried.OIL, _carried.HOLY_WATER):
        power = replace(power, tags=_powers.ORDINARY)
    elif isinstance(entry, ItemEntry) and effects and all(each.attack for each in effects):
        plus = bonus if isinstance(bonus := entry.figures.get("bonus"), int) else 0
        power = replace(power, tags=_powers.MAGIC | {"weapon"} | _defences.pluses(plus), plus=plus)
    return Plan(
        power, title, f"{title} ({use})" if use else title, entry, tuple(uses), use, any(e.free for e in effects)
    )


def _again_plan(scene: Scene, user: Combatant, intent: Intent) -> Plan:
    """It costs nothing, and takes the round only if it needs a roll to hit."""
    entry = scene.entries.entry(intent.key)
    begun = next((each for each in user.conditions if each.entry == entry.id), None)
    if begun is None:
        raise RuleError(f"{user.name}'s {entry.title} has ended.")
    plan = _plan(scene, user, intent, entry, entry.title, intent.level or begun.level or 1)
    return replace(plan, deed=f"applies {plan.deed}", free=not any(each.attack for each in plan.power.effects))


def _spell_plan(scene: Scene, user: Combatant, intent: Intent) -> Plan:
    spell, character = scene.entries.spell(intent.key), scene.fight.party.get(user.id)
    plan = _plan(scene, user, intent, spell, spell.title, intent.level or _spells.caster_level(scene, user, spell))
    if intent.source is Source.SCROLL:
        cost, objection = _reading(scene, user, spell)
        return replace(plan, deed=f"reads a scroll of {plan.deed}", cost=cost, objection=objection)
    plan, slots = replace(plan, deed=f"casts {plan.deed}"), character.spellbook.memorised if character else ()
    if Memorised(spell.id) in slots:
        # The sheet knows nothing of a tied round.
        return replace(plan, cost=lambda each: casting.cast(each, spell, override=True).value)
    if Memorised(spell.id, cast=True) in slots:
        return replace(plan, objection=f"{user.name} has already cast {spell.title}, and needs a rest to regain it.")
    return replace(plan, working=("It was not among the memorised spells, so none is spent",) * bool(slots))


def _reading(scene: Scene, user: Combatant, spell: Spell) -> tuple[_Change, str]:
    character = scene.fight.party.get(user.id)
    if character and spell.id in character.spellbook.scrolls:
        return lambda each: casting.read_scroll(each, spell, override=True).value, ""
    for item in character.gear.items if character else ():
        if spell in _carried.spells_on(item, scene.entries):
            objection = _barred_from(user, (spell.caster,), f"A scroll of {spell.title}")
            return lambda each: _carried.reading(each, item, spell, scene.entries), objection  # noqa: B023
    raise RuleError(f"{user.name} has no scroll of {spell.title}.")


def _barred_from(user: Combatant, classes: Sequence[str], what: str) -> str:
    """Someone with no class may use anything."""
    tags = _boons.tags_of(user)
    barred = classes and tags.isdisjoint(classes) and not tags.isdisjoint(_spells.CLASSES)
    return f"{what} is for a {' or '.join(classes)}, which {user.name} is not." if barred else ""


def _item_plan(scene: Scene, user: Combatant, intent: Intent) -> Plan:
    item = _items.named(_items.all_of(scene.fight.party.character(user.id)), intent.key)
    entry = _carried.entry_of(item, scene.entries)
    if entry is None or not _powers.uses_of(entry.effects):
        raise RuleError(f"{item.name} has no effect that the tracker knows. The referee decides what it does.")
    magical = isinstance(entry, ItemEntry)
    title = item.name if item.true_name else entry.title
    plan = _plan(scene, user, intent, entry, title, intent.level or _powers.level_of(user))
    objection, working = "", []
    if isinstance(entry, ItemEntry):
        objection = f"{item.name} has no charges left." if item.charges == 0 else _barred_from(user, entry.users, title)
        if item.charges:
            working.append(f"{counted(item.charges - 1, 'charge')} left")
        elif item.charges is None and entry.charges:
            working.append("Its charges are not counted on the sheet")
    return replace(
        plan,
        deed=f"{'uses' if magical else 'throws'} {plan.deed}",
        objection=objection,
        cost=lambda each: _carried.using(each, item, entry),
        working=tuple(working),
    )


def _power_plan(scene: Scene, user: Combatant, intent: Intent) -> Plan:
    ours, name = user.statistics, intent.key
    if not (effects := _powers.uses_of(ours.effects, _ACTIONS).get(name)):
        raise RuleError(f"{user.name} has no power called {name[:60]!r}.")
    level, title = intent.level or _powers.level_of(user), name or "Power"
    power = _powers.natural(title, _powers.worked(effects, scene.entries, level, user.hit_points), ours.entry, level)
    if any(each.spell for each in effects):
        power = replace(power, tags=_powers.SPELL)
    objection = f"{user.name} has no use of its {title} left." * (_powers.uses_left(user, effects[0]) == 0)
    free = any(each.free for each in effects)
    return Plan(power, title, f"uses {title}", scene.entries.get(ours.entry), free=free, objection=objection)


def perform(
    scene: Scene,
    intent: Intent,
    targets: Sequence[str] = (),
    rolls: Mapping[str, int] | None = None,
    *,
    override: bool = False,
) -> None:
    """Pay for it and apply it. `rolls` are numbers from the table, by the keys that `Throws` describes."""
    plan, who, targets = plan_of(scene, intent), intent.who, list(dict.fromkeys(targets))
    check_able(scene, intent, plan, override=override)
    _check_targets(scene, who, plan, targets)
    if plan.cost:
        scene.change_character(who, plan.cost)
    if intent.source is Source.POWER:
        _powers.spend_use(scene, who, _powers.uses_of(scene[who].statistics.effects, _ACTIONS)[intent.key][0])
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
    """Refuse a user who cannot do it now."""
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
        _reached(scene, each)
    aimed = plan.power.aimed
    if len(targets) > 1 and aimed and all(each.targets == ONE and not (each.missiles or each.pool) for each in aimed):
        raise RuleError(f"{plan.title} takes one target, not {len(targets)}.")
    if plan.power.effects and not aimed and set(targets) - {who}:
        raise RuleError(f"{plan.title} takes no target other than its user.")


def _keep_running(scene: Scene, who: str, plan: Plan, throws: Throws, *, unapplied: bool) -> str:
    """Put on its caster's clock a spell that is not applied, or can be applied again. Says for how long."""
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
