"""Groups of monsters: reading them, rolling their number and hit points, and putting them into the fight."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tableside.content._appearing import kind_figures
from tableside.content._in_play import by_the_book
from tableside.content.entries import Monster
from tableside.rules._armour import scale_of
from tableside.rules.basics import treasure
from tableside.rules.delve import _naming
from tableside.rules.delve.state import Group
from tableside.rules.fight import _lineup, bestiary, muster, typed
from tableside.rules.fight.bestiary import Kind
from tableside.rules.fight.combatant import Side, Statistics
from tableside.rules.fight.party import statistics_of
from tableside.rules.fight.scene import Scene
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import CharacterClass, Race
from tableside.rules.odnd.experience import monster_xp
from tableside.rules.odnd.hit_points import hit_point_dice
from tableside.rules.party import advancement, equipment
from tableside.rules.party.character import MAX_GOLD, Character, ClassLevel, Gear
from tableside.rules.words import _several, listed

_MOST_KINDS = 6
_ADVENTURERS_TYPES = ("U", "V")


def described(groups: Sequence[Group]) -> str:
    """Describe groups in a phrase, such as `Orc ×4 and Ogre` or `6 adventurers`."""
    counts: Counter[str] = Counter()
    for each in groups:
        counts[each.name] += each.count
    if len(counts) > 1 and all(each.adventurer for each in groups):
        return f"{counts.total()} adventurers"
    return listed((_several(name, count) for name, count in counts.items()), _MOST_KINDS)


def _monster(scene: Scene, group: Group) -> Monster | None:
    """A group's monster entry, with the figures of its own size or colour. None if it has none, or that was deleted."""
    entry = scene.entries.get(group.entry)
    if not isinstance(entry, Monster) or not entry.can_fight or group.routine >= max(1, len(entry.routines)):
        return None
    return (
        replace(entry, figures=kind_figures(entry.figures, entry.routines[group.routine].name))
        if entry.routines
        else entry
    )


def _appearing(scene: Scene, group: Group, *, outdoors: bool) -> str:
    """The dice for a group's number appearing, from its entry; empty if that gives none."""
    figures = monster.figures if (monster := _monster(scene, group)) else {}
    names = ("appearing_lair", "appearing") if outdoors else ("appearing", "appearing_lair")
    return next((typed._count(str(figures[each]), group.name) for each in names if figures.get(each)), "")


def _counted(scene: Scene, group: Group) -> Group:
    """Return the group with its number rolled on its `dice`."""
    return replace(group, count=max(1, scene.roll(group.dice)), hit_points=())


def named_by(scene: Scene, result: str) -> tuple[Group, ...]:
    """The known monsters and the adventurers in a table's result, with any dice for their number rolled."""
    return tuple(_counted(scene, each) for each in _naming.named_in(result, scene.entries))


def read(scene: Scene, line: str, *, outdoors: bool = False) -> tuple[Group, ...]:
    """Read groups from a line in the fight's format. A plural with no number, such as `orcs`, has its number rolled."""
    groups = []
    for joining in _lineup.read(line, scene.entries):
        wanted = joining.wanted
        if wanted.ally or wanted.character:
            raise RuleError(f"{wanted.name} is on the party's side. Add them on the Fight page or the Party page.")
        if kind := joining.kind:
            group = _naming.group_of(kind, wanted.count)
            if wanted.count == "1" and not wanted._counted and _naming.is_plural(wanted.name, kind):
                group = replace(group, dice=_appearing(scene, group, outdoors=outdoors) or "1")
        else:
            group = Group(_lineup.blank_name(wanted), dice=wanted.count)
        group = _counted(scene, replace(group, name=joining.called or group.name, figures=str(wanted.figures)))
        if len(set(points := joining.hit_points(group.count))) > 1:
            rest = _statistics(scene, group)
            points = [each or muster._rolled_hit_points(scene, rest) for each in points]
            group = replace(group, hit_points=tuple(filter(None, points)) if all(points) else ())
        groups.append(group)
    return tuple(groups)


def _read_typed(scene: Scene, line: str, *, outdoors: bool = False) -> tuple[Group, ...]:
    """Read a line as `read` does, but with its armour classes on the scale that the rules in force use."""
    return read(scene, scale_of(scene.rules).line(typed.ARMOUR_CLASS, line), outdoors=outdoors)


def _unknown(scene: Scene, groups: Iterable[Group]) -> list[str]:
    """A line of working for each name that is no known monster's and came with no figures."""
    lacking = (each.name for each in groups if not (each.entry or each.figures or each.adventurer))
    near = {name: bestiary.near_name(name, scene.entries) for name in lacking}
    return [f"{name} is no known monster." + (f" Did you mean {like}?" if like else "") for name, like in near.items()]


def _adventurer(group: Group) -> Character | None:
    """Build an adventurer's character, with their class's starting kit and no hit dice rolled. None for monsters."""
    if not group.adventurer or not (found := _naming.ADVENTURER.fullmatch(group.name)):
        return None
    classes, levels = found[3].lower().split("/"), [int(each) for each in found[1].split("/")]
    held = tuple(ClassLevel(CharacterClass(each), level) for each, level in zip(classes, levels * 2, strict=False))
    return equipment.buy_kit(
        Character("", group.name, 1, 1, Race(found[2].lower()), classes=held, gear=Gear(gold=MAX_GOLD))
    ).value


def _statistics(scene: Scene, group: Group) -> Statistics:
    if one := _adventurer(group):
        sheet = statistics_of(one)
        with by_the_book():  # As for a monster: see `bestiary.with_figures`.
            xp = monster_xp(str(one.level), len(sheet.specials), rules=scene.rules).value
        return replace(sheet, hit_dice=str(one.level), xp=xp)
    monster = _monster(scene, group)
    if monster:
        found = bestiary.statistics_of(Kind(scene.entries.monster(monster.id), group.routine), scene.rules)
    else:
        found = bestiary.blank_statistics(group.name)
    return bestiary.with_figures(found, typed.read_figures(group.figures), scene.rules)


def _lack_figures(scene: Scene, groups: Iterable[Group]) -> bool:
    return any(bestiary.lacking(_statistics(scene, each)) for each in groups)


def _with_hit_points(scene: Scene, group: Group) -> Group:
    """Return the group with hit points rolled, unless it has them already or has no hit dice."""
    if group.hit_points:
        return group
    one, statistics, given = _adventurer(group), _statistics(scene, group), typed.read_figures(group.figures).hit_points
    rolled = (
        _adventurers_hit_points(scene, one) if one else given or muster._rolled_hit_points(scene, statistics)
        for _ in range(group.count)
    )
    return replace(group, hit_points=tuple(filter(None, rolled)))


def _adventurers_hit_points(scene: Scene, one: Character) -> int:
    for each in one.classes:
        due = hit_point_dice(each.character_class, each.level).value
        one = one.holding(replace(each, hit_rolls=tuple(scene.dice.die(due.sides) for _ in range(due.count))))
    return max(1, advancement.rolled_hit_points(one))


def _hoards(scene: Scene, groups: Sequence[Group], *, lair: bool) -> list[treasure.Hoard]:
    """Roll what the groups carry, and with `lair` what they keep there too."""
    kinds = [(monster, each.count) for each in groups if (monster := _monster(scene, each))]
    hoards = [treasure.roll_monster_hoard(each, count, lair=lair, dice=scene.dice) for each, count in kinds]
    if any(each.adventurer for each in groups):
        hoards += [treasure.roll_hoard(letter, dice=scene.dice) for letter in _ADVENTURERS_TYPES]
    return hoards


def enlist(scene: Scene, group: Group) -> tuple[str, ...]:
    """Put a group into the fight, against the party. Returns its combatants' ids."""
    hit_points = _with_hit_points(scene, group).hit_points or [None] * group.count
    working = [
        "An adventurer has the starting kit of their class. Their magic items are not applied"
    ] * group.adventurer
    statistics = _statistics(scene, group)
    called = group.name if group.entry and group.count == 1 and group.name != statistics.name else ""
    return muster._enlist(scene, statistics, hit_points, Side.FOES, working, called)


def add_result(scene: Scene, result: str) -> None:
    """Add to the fight whoever a table's result names, as in `1d10 Stirges`."""
    if not (groups := named_by(scene, result)):
        raise RuleError("That result names no monster that is known. Type it on the Fight page.")
    for each in groups:
        enlist(scene, each)
