"""Finding a monster by the name that was typed, and reading its statistics off its entry."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import TypeVar

from tableside.content import markup
from tableside.content._edition import OWN_PACKS
from tableside.content._effects import NO_DEFENCES
from tableside.content._in_play import by_the_book, per_library
from tableside.content.entries import Attack, Monster, Provenance, Routine
from tableside.content.library import Library
from tableside.rules.basics.saves import Save, monster_saving_throw
from tableside.rules.fight.combatant import Arms, Blow, Statistics
from tableside.rules.fight.typed import MAX_BLOWS, MAX_NAME, Figures, read_amount, read_figures
from tableside.rules.in_force import RuleError, RulesInForce
from tableside.rules.odnd.experience import monster_xp
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.working import Worked

ALWAYS_HIT = "always-hit"
_OWN_FIGURES = "statistics"
_PLURALS = (("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"), ("i", "us"), ("ae", "a"), ("s", ""), ("es", ""))
_B = TypeVar("_B", Attack, Blow)
_ANY_ARMS = Arms("Weapon", (Blow("attack", armed=True),))


@dataclass(frozen=True)
class Kind:
    """A monster, or the one of its named routines that is a creature of its own, such as the Red Dragon."""

    monster: Monster
    routine: int = 0

    @property
    def name(self) -> str:
        routines = self.monster.routines
        return (routines[self.routine].name if _are_creatures(self.monster) else self.monster.title)[:MAX_NAME]


def _are_creatures(monster: Monster) -> bool:
    """Whether its routines are sizes or colours, and not one creature's choice of attacks."""
    words = set(markup.slugify(monster.title).split("-"))
    routines = monster.routines
    return bool(routines) and all(words & set(markup.slugify(each.name).split("-")) for each in routines)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", markup.fold(name))


@lru_cache(maxsize=2)
def _kinds(entries: Library) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    monsters = sorted((each for each in entries.all(Monster) if each.can_fight), key=lambda each: not each._is_own)
    for monster in monsters:
        kinds.setdefault(_key(monster.title), Kind(monster))
        for index in range(len(monster.routines) if _are_creatures(monster) else 0):
            kinds.setdefault(_key(monster.routines[index].name), Kind(monster, index))
    # After every title, so that an alias never hides a monster that has the name as its own.
    for monster in monsters:
        for alias in monster.aliases:
            start = _key(alias)[:4]
            like = (n for n, each in enumerate(monster.routines) if _key(each.name).startswith(start))
            kinds.setdefault(_key(alias), Kind(monster, next(like, 0)))
    kinds.pop("", None)
    return kinds


def singulars(name: str) -> list[str]:
    """The possible singular forms of a plural name."""
    return [name[: -len(end)] + start for end, start in _PLURALS if name.lower().endswith(end) and len(name) > len(end)]


def find_kind(name: str, entries: Library) -> Kind | None:
    """Find a monster by title, routine or alias, in the singular or the plural. The referee's own come first."""
    kinds = _kinds(entries)
    found = [kinds[key] for each in (name, *singulars(name)) if (key := _key(each)) in kinds]
    # "Wolves" is an alias of ours, and must not hide the referee's own Wolf.
    return next((each for each in found if each.monster.pack in OWN_PACKS), found[0] if found else None)


def near_name(name: str, entries: Library) -> str | None:
    """The monster that a mistyped name may mean."""
    from difflib import get_close_matches

    kinds = _kinds(entries)
    return next((kinds[key].name for key in get_close_matches(_key(name), kinds, n=1, cutoff=0.8)), None)


def _own_figures_key(monster: Monster) -> str:
    """The key under which the referee's figures for this monster are stored.

    Where the monster's page has a field for missing hit dice, it is that field's, so that either place can fill it in.
    """
    return next((m.key for m in monster.marks if m.kind is Provenance.MISSING and "hd" in m.on), _OWN_FIGURES)


def remembered(monster: Monster, rules: RulesInForce) -> Figures:
    """Return the figures that the referee has stored for this monster.

    Anything can be typed on the monster's page, so text that cannot be read gives none, and they are asked for again.
    """
    try:
        return read_figures(rules.own_figure(monster.id, _own_figures_key(monster)) or "")
    except RuleError:
        return Figures()


def _as_played(monster: Monster, routine: Routine, rules: RulesInForce) -> Routine:
    """The routine with the hit dice and damage that the referee stored for one of our monsters."""
    own = Figures() if monster._is_own else remembered(monster, rules)
    if own.damage and (routine == monster.routines[0] or _are_creatures(monster)):
        blows = [replace(each, count=1) for each in routine.attacks for _ in range(each.count)]
        routine = replace(routine, attacks=_dealing(own.damage, blows, Attack("attack")))
    return replace(routine, hd=own.hit_dice or routine.hd)


def _dealing(damage: Sequence[str], blows: Sequence[_B], unnamed: _B) -> tuple[_B, ...]:
    """One blow for each amount of damage: the given ones in order, and then `unnamed`."""
    return tuple(replace(blow or unnamed, damage=dice) for blow, dice in zip_longest(blows[: len(damage)], damage))


def remembering(monster: Monster, figures: Figures, rules: RulesInForce) -> RulesInForce:
    """Return the rules with these figures stored for the monster.

    Hit points are left out, since they belong to one creature and are rolled afresh.
    """
    kept = replace(figures, hit_points=None).over(remembered(monster, rules))
    return rules.with_figure(monster.id, _own_figures_key(monster), str(kept))


def blank_statistics(name: str) -> Statistics:
    """Return statistics for a name that no entry has: a weapon, and no figures."""
    return Statistics(name, arms=(_ANY_ARMS,))


def statistics_of(kind: Kind, rules: RulesInForce) -> Statistics:
    """Build a monster's statistics from its entry and the figures that the referee has stored for it.

    Stored figures override a built-in entry. In one of the referee's own they only fill gaps, except for damage.
    """
    monster = kind.monster
    routine = monster.routines[kind.routine] if monster.routines else Routine(())
    routines = (routine,) if _are_creatures(monster) else monster.routines
    own = remembered(monster, rules)
    armour_class = next((each for each in (routine.ac, monster.ac, own.armour_class) if each is not None), None)
    formless = armour_class is None and monster.hd and monster.pack not in OWN_PACKS
    statistics = Statistics(
        kind.name,
        monster.id,
        armour_class,
        save_as=routine.save_as or monster.save_as,
        morale=routine.morale or monster.morale or own.morale,
        arms=tuple(map(_arms, routines)) or ((_ANY_ARMS,) if monster.pack in OWN_PACKS else ()),
        size="horse" if "large" in monster.tags else "man",
        move=routine.move or monster.move,
        tags=(*monster.tags, *_elements(routine), *[ALWAYS_HIT] * bool(formless)),
        specials=monster.specials,
        traits=tuple((name, str(value)) for name, value in monster.figures.items()),
        effects=tuple(each for each in monster.effects if each.routine in ("", *(one.name for one in routines))),
        defences=tuple(each for each in (monster.defences, routine.defences) if each != NO_DEFENCES),
    )
    hit_dice = _readable(routine.hd or monster.hd) or own.hit_dice
    statistics = with_figures(statistics, Figures(hit_dice, damage=own.damage), rules)
    if monster._is_own:
        return statistics
    statistics = with_figures(statistics, own, rules)
    if own.hit_points:
        statistics = replace(statistics, traits=tuple((dict(statistics.traits) | {"hp": str(own.hit_points)}).items()))
    return statistics


def _elements(routine: Routine) -> list[str]:
    """The tags `fiery` and `icy`, for a size or colour of monster that has its own defence against fire or cold."""
    proof = (*routine.defences.immune, *routine.defences.always_saves)
    return [tag for kind, tag in (("fire", "fiery"), ("cold", "icy")) if kind in proof]


def _readable(hit_dice: str) -> str | None:
    try:
        return HitDice.parse(hit_dice).starred
    except RuleError:
        return None


def _arms(routine: Routine) -> Arms:
    blows: list[Blow] = []
    for each in routine.attacks:
        damage = each.damage and read_amount(each.damage, f"The damage of the {each.name}")
        blows += [Blow(each.name, damage, each.effect, each.weapon)] * min(each.count, MAX_BLOWS)
    return Arms(routine.name or "Attacks", tuple(blows[:MAX_BLOWS]))


def with_figures(statistics: Statistics, figures: Figures, rules: RulesInForce) -> Statistics:
    """Return the statistics with these figures in place of their own.

    Hit dice also set saves and experience, and a change of hit dice removes any fixed hit points. Those two are stored,
    so they are always the book's, and `_versions.py` has the ones in force.
    """
    if figures.armour_class is not None:
        tags = tuple(tag for tag in statistics.tags if tag != ALWAYS_HIT)
        statistics = replace(statistics, armour_class=figures.armour_class, tags=tags)
    if figures.morale is not None:
        statistics = replace(statistics, morale=figures.morale)
    if figures.damage:
        first, *others = statistics.arms or (_ANY_ARMS,)
        blows = _dealing(figures.damage, first.blows, Blow("attack"))
        statistics = replace(statistics, arms=(replace(first, blows=blows), *others))
    if figures.hit_dice:
        save_as = "" if statistics.hit_dice else statistics.save_as
        if statistics.hit_dice and statistics.hit_dice != figures.hit_dice:
            statistics = replace(statistics, traits=tuple(each for each in statistics.traits if each[0] != "hp"))
        with by_the_book():
            xp = _xp(statistics, figures.hit_dice, rules)
        statistics = replace(statistics, hit_dice=figures.hit_dice, saves=_saves(figures.hit_dice, save_as), xp=xp)
    return statistics


def _xp(statistics: Statistics, hit_dice: str, rules: RulesInForce) -> Fraction:
    """The experience for a monster with these statistics' special abilities, and these hit dice."""
    abilities = statistics.trait("abilities")
    counted = len(statistics.specials) or HitDice.parse(hit_dice).stars
    return monster_xp(hit_dice, int(abilities) if abilities.isdecimal() else counted, rules=rules).value


@per_library
def _saves(hit_dice: str, save_as: str) -> tuple[int, ...]:
    """A monster's saves by the book."""
    with by_the_book():
        return tuple(_save(hit_dice, save_as, each).value for each in Save)


def _save(hit_dice: str, save_as: str, against: Save) -> Worked[int]:
    try:
        return monster_saving_throw(hit_dice, against, save_as)
    except RuleError:
        # A monster of the referee's own can have anything in that field.
        return monster_saving_throw(hit_dice, against)


def lacking(statistics: Statistics) -> bool:
    """Whether it cannot strike or be struck by the dice until the referee gives a figure."""
    return not statistics.can_roll_to_hit or (statistics.armour_class is None and ALWAYS_HIT not in statistics.tags)
