"""Who is in the fight: adding and removing combatants, and giving the figures that an entry lacks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tableside.rules.fight import bestiary
from tableside.rules.fight.bestiary import Kind
from tableside.rules.fight.combatant import Combatant, Side, Statistics
from tableside.rules.fight.conditions import Condition, State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import MAX_COMBATANTS
from tableside.rules.fight.typed import Figures, Wanted, read_amount, read_line
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.party import figures as sheet
from tableside.rules.party.typed_line import described
from tableside.rules.words import capital

_LISTED_HIT_POINTS = 30


def add(scene: Scene, line: str) -> None:
    """Add everyone on a typed line, such as `ogre, 3 wolves`."""
    for wanted in read_line(line):
        if wanted.character:
            _add_character(scene, wanted)
        else:
            _add_group(scene, wanted, bestiary.find_kind(wanted.name, scene.entries))


def add_monster(scene: Scene, entry: str, routine: int = 0, count: str = "1") -> None:
    """Add monsters by their entry's id. `count` is a number or dice."""
    monster = scene.entries.monster(entry)
    if not monster.can_fight:
        raise RuleError(f"{monster.title} belongs to another game, whose figures the fight tracker cannot use.")
    if not 0 <= routine < max(1, len(monster.routines)):
        raise RuleError(f"{monster.title} has no routine {routine + 1}.")
    _add_group(scene, Wanted(monster.title, read_amount(count, "The number")), Kind(monster, routine))


def _add_character(scene: Scene, wanted: Wanted) -> None:
    armour_class, hit_points = wanted.figures.armour_class, wanted.figures.hit_points
    if wanted.count != "1":
        raise RuleError(f"Give each character a name, armour class and hit points: pc {wanted.name} ac 5 hp 8.")
    one = described(wanted.name, armour_class, hit_points)
    scene.change(party=scene.fight.party.adding(one))
    scene.say(f"{one.name} joins the party, with AC {sheet.armour_class(one).value} and {one.hit_points} hp.")


def _add_group(scene: Scene, wanted: Wanted, kind: Kind | None) -> None:
    roll = scene.dice.roll(wanted.count)
    working = [] if wanted.count.isdecimal() else [str(roll)]
    if kind:
        statistics = bestiary.statistics_of(kind, scene.rules)
    else:
        statistics = bestiary.blank_statistics(_blank_name(wanted))
        if near := bestiary.near_name(wanted.name, scene.entries):
            working.append(f"No monster has that name. If you meant {near}, undo this and type it again.")
    statistics = bestiary.with_figures(statistics, wanted.figures, scene.rules)
    side = Side.PARTY if wanted.ally else Side.FOES
    _enlist(scene, statistics, [wanted.figures.hit_points] * max(1, roll.total), side, working)


def _enlist(
    scene: Scene, statistics: Statistics, each_has: Sequence[int | None], side: Side, working: list[str]
) -> tuple[str, ...]:
    """Add one creature for each of these hit points, which are rolled where they are None. Returns their ids."""
    count = len(each_has)
    if len(scene.combatants) + count > MAX_COMBATANTS:
        raise RuleError(f"A fight holds at most {MAX_COMBATANTS:,} combatants. Remove some before adding {count:,}.")
    if scene.fight.over:
        scene.change(over=False, number=scene.fight.number + 1)
    taken = {each.name for each in scene}
    numbered = re.compile(rf"{re.escape(statistics.name)} (\d{{1,9}})")
    last = max((int(found[1]) for name in taken if (found := numbered.fullmatch(name))), default=0)
    alone = not statistics.entry and count == 1 and not last and statistics.name not in taken
    added = []
    for number, given in enumerate(each_has, last + 1):
        name = statistics.name if alone else f"{statistics.name} {number}"
        hit_points = given or _rolled_hit_points(scene, statistics)
        each = Combatant(f"m{scene.new_id()}", name, side, statistics, hit_points, conditions=_innate(statistics))
        scene.combatants[each.id] = each
        added.append(each)
    if added[0].full_hit_points is not None and count <= _LISTED_HIT_POINTS:
        working.append(f"Hit points: {', '.join(str(each.full_hit_points) for each in added)}")
    who = f"{scene.names(each.id for each in added)} join{'s' * (count == 1)}"
    scene.say(f"{who} the {'party' if side is Side.PARTY else 'fight'}.", working, rule=statistics.entry)
    return tuple(each.id for each in added)


def _blank_name(wanted: Wanted) -> str:
    name = wanted.name
    if wanted.count != "1" and not name.lower().endswith(("ss", "us")):
        name = re.sub("(?i)(?:(?<=l)|(?<=ar)|(?<=ie))ves$", "f", name)
        name = re.sub("(?i)(?<=[^aeiou])ies$", "y", re.sub("(?<=.)men$", "man", name))
        name = re.sub("(?i)(?:(?<=[cs]h)|(?<=ss)|(?<=x)|(?<=ro))es$|(?<=\\w)s$", "", name)
    return capital(name)


def _rolled_hit_points(scene: Scene, statistics: Statistics) -> int | None:
    if (fixed := statistics.trait("hp")).isdecimal():
        return max(1, int(fixed))
    if statistics.hit_dice and (each := statistics.trait("hp_per_die")).isdecimal():
        return max(1, HitDice.parse(statistics.hit_dice).dice * int(each))
    return max(1, scene.roll(HitDice.parse(statistics.hit_dice).hit_points)) if statistics.hit_dice else None


def _innate(statistics: Statistics) -> tuple[Condition, ...]:
    rates = (str(each.regeneration.points) for each in statistics.defences if each.regeneration.points)
    rate = next(rates, statistics.trait("regenerates"))
    return (Condition(State.REGENERATING, since=-1, amount=rate),) if rate.isdecimal() else ()


def supply(scene: Scene, who: str, figures: Figures) -> None:
    """Give figures to this combatant and all like it. `bestiary.remembering` keeps them for later fights."""
    if figures == Figures():
        raise RuleError(f"Enter at least one figure for {scene[who].statistics.name}, such as its hit dice.")
    before = scene[who].statistics
    after = bestiary.with_figures(before, figures, scene.rules)
    for each in scene:
        if each.statistics == before and not each.is_character:
            hit_points = figures.hit_points or each.full_hit_points or _rolled_hit_points(scene, after)
            scene.update(each.id, statistics=after, full_hit_points=hit_points)
    scene.say(f"{after.name}: {figures}, as entered.", rule=after.entry)


def remove(scene: Scene, *who: str) -> None:
    """A character is marked as away, and stays in the party with the conditions that outlast a fight."""
    scene.say(f"{scene.names(who)} {'is' if len(who) == 1 else 'are'} taken out of the fight.")
    for each in who:
        if (gone := scene.combatants.pop(each)).is_character:
            scene.change(away={**scene.fight.away, each: gone.conditions})
            scene.change_character(each, lambda character: replace(character, away=True))
