"""Looking up what someone means to use: its effects at their level, its cost, and any objection to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tableside.content import markup
from tableside.content._effects import ACTIONS, AGAIN, LATER, Effect
from tableside.content.entries import Entry, Spell
from tableside.content.entries import Item as ItemEntry
from tableside.content.scaling import MAX_LEVEL
from tableside.rules.fight import _boons, _carried, _defences, _powers, _spells
from tableside.rules.fight._powers import Power
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.party import _call_in
from tableside.rules.fight.scene import Scene
from tableside.rules.in_force import RuleError
from tableside.rules.party import _items, casting
from tableside.rules.party.character import Character, Memorised, check_range
from tableside.rules.words import counted, listed

_Change = Callable[[Character], Character]


class Source(StrEnum):
    """Where a power comes from. `AGAIN` is a spell that is still at work, such as a wall that someone now crosses."""

    SPELL = "spell"
    SCROLL = "scroll"
    ITEM = "item"
    POWER = "power"
    AGAIN = "again"


@dataclass(frozen=True)
class Intent:
    """What a combatant means to use.

    `key` is a spell's id, an item's name on the sheet, or a power's name. With no `use`, the usual one is meant.
    """

    who: str
    source: Source
    key: str
    use: str = ""
    level: int | None = None


@dataclass(frozen=True)
class Plan:
    """An `Intent` after lookup, ready to perform.

    `deed` follows the user's name in the log, and `uses` names every way to use the spell or item.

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


def uses_again(user: Combatant, entry: Entry) -> dict[str, list[Effect]]:
    """The uses of a running spell or item that are open now, by name.

    They are the repeating ones that this user has begun, and those that only come after the first use.
    """
    named = {each.use for each in entry.effects}
    begun = {each.name if each.name in named else "" for each in user.conditions if each.entry == entry.id}
    open_now = (each for each in entry.effects if each.on == LATER or each.use in begun)
    return _powers.uses_of(open_now, (AGAIN, LATER))


def reached(scene: Scene, who: str) -> Combatant:
    """Return the combatant, first bringing in a character who is away, since they can use and receive magic too."""
    if scene.fight.party.get(who):
        _call_in(scene, who)
    return scene[who]


def plan_of(scene: Scene, intent: Intent) -> Plan:
    user = reached(scene, intent.who)
    if intent.level is not None:
        check_range("The caster's level", intent.level, 1, MAX_LEVEL)
    if intent.source is Source.POWER:
        return _power_plan(scene, user, intent)
    if intent.source is Source.AGAIN:
        return _again_plan(scene, user, intent)
    return _item_plan(scene, user, intent) if intent.source is Source.ITEM else _spell_plan(scene, user, intent)


def _plan(scene: Scene, user: Combatant, intent: Intent, entry: Entry, title: str, level: int) -> Plan:
    """Build the part of a plan that spells and items share: the chosen use, and its effects at this level."""
    uses = uses_again(user, entry) if intent.source is Source.AGAIN else _powers.uses_of(entry.effects)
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
        plus = _items.plus_of(entry)
        power = replace(power, tags=_powers.MAGIC | {"weapon"} | _defences.pluses(plus), plus=plus)
    return Plan(
        power, title, f"{title} ({use})" if use else title, entry, tuple(uses), use, any(e.free for e in effects)
    )


def _again_plan(scene: Scene, user: Combatant, intent: Intent) -> Plan:
    """Plan another use of a running spell. It costs nothing, and takes the round only if it needs a roll to hit."""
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
        # Overridden, since the sheet would refuse a caster who has just fallen in a tied round.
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
    """Why the user's class may not use `what`; empty if it may. Someone with no class may use anything."""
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
    if not (effects := _powers.uses_of(ours.effects, ACTIONS).get(name)):
        raise RuleError(f"{user.name} has no power called {name[:60]!r}.")
    level, title = intent.level or _powers.level_of(user), name or "Power"
    power = _powers.natural(title, _powers.worked(effects, scene.entries, level, user.hit_points), ours.entry, level)
    if any(each.spell for each in effects):
        power = replace(power, tags=_powers.SPELL)
    objection = f"{user.name} has no use of its {title} left." * (_powers.uses_left(user, effects[0]) == 0)
    free = any(each.free for each in effects)
    return Plan(power, title, f"uses {title}", scene.entries.get(ours.entry), free=free, objection=objection)
