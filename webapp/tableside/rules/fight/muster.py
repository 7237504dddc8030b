"""Who is in the fight: adding and removing combatants, and giving the figures that an entry lacks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tableside.rules.fight import _lineup, bestiary
from tableside.rules.fight._lineup import Joining
from tableside.rules.fight.bestiary import Kind
from tableside.rules.fight.combatant import Combatant, Side, Statistics
from tableside.rules.fight.conditions import _TAKEN_OUT, Condition, State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import MAX_COMBATANTS
from tableside.rules.fight.typed import Figures, Wanted, read_amount
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.party import figures as sheet
from tableside.rules.party.character import _renamed

_LISTED_HIT_POINTS = 30


def add(scene: Scene, line: str) -> None:
    """Add everyone on a typed line, such as `ogre, 3 wolves`."""
    for joining in _lineup.read_typed(line, scene.entries, scene.rules):
        if joining.wanted.character:
            _add_character(scene, joining.wanted)
        else:
            _add_joining(scene, joining)


def add_monster(scene: Scene, entry: str, routine: int = 0, count: str = "1") -> None:
    """Add monsters by their entry's id. `count` is a number or dice."""
    monster = scene.entries.monster(entry)
    if not monster.can_fight:
        raise RuleError(f"{monster.title} belongs to another game, whose figures the fight tracker cannot use.")
    if not 0 <= routine < max(1, len(monster.routines)):
        raise RuleError(f"{monster.title} has no routine {routine + 1}.")
    _add_joining(scene, Joining(Wanted(monster.title, read_amount(count, "The number")), Kind(monster, routine)))


def _add_character(scene: Scene, wanted: Wanted) -> None:
    typed = _lineup.character(wanted, scene.rules)
    scene.change(party=scene.fight.party.adding(typed))
    one = scene.fight.party.characters[-1]
    text = f"{one.name} joins the party, with AC {sheet.armour_class(one).value} and {one.hit_points} hp."
    scene.say(" ".join((text, *_renamed([typed], scene.fight.party))))


def _add_joining(scene: Scene, joining: Joining) -> None:
    wanted = joining.wanted
    roll = scene.dice.roll(wanted.count)
    working = [] if wanted.count.isdecimal() else [str(roll)]
    if not joining.kind and (near := bestiary.near_name(wanted.name, scene.entries)):
        working.append(f"No monster has that name. If you meant {near}, undo this and type it again.")
    side = Side.PARTY if wanted.ally else Side.FOES
    each_has = joining.hit_points(max(1, roll.total))
    _enlist(scene, joining.statistics(scene.rules), each_has, side, working + joining.notes, called=joining.called)


def _enlist(
    scene: Scene,
    statistics: Statistics,
    each_has: Sequence[int | None],
    side: Side,
    working: list[str],
    called: str = "",
) -> tuple[str, ...]:
    """Add one creature for each hit point total in `each_has`, rolling those that are None. Returns their ids."""
    count = len(each_has)
    if len(scene.combatants) + count > MAX_COMBATANTS:
        raise RuleError(f"A fight holds at most {MAX_COMBATANTS:,} combatants. Remove some before adding {count:,}.")
    if scene.fight.over:
        scene.change(over=False, number=scene.fight.number + 1)
    taken = {each.name for each in scene}
    base = called or statistics.name
    numbered = re.compile(rf"{re.escape(base)} (\d{{1,9}})")
    last = max((int(found[1]) for name in taken if (found := numbered.fullmatch(name))), default=0)
    alone = (called or not statistics.entry) and count == 1 and not last and base not in taken
    added = []
    for number, given in enumerate(each_has, last + 1):
        name = base if alone else f"{base} {number}"
        hit_points = given or _rolled_hit_points(scene, statistics)
        each = Combatant(f"m{scene.new_id()}", name, side, statistics, hit_points, conditions=_innate(statistics))
        scene.combatants[each.id] = each
        added.append(each)
    if added[0].full_hit_points is not None and count <= _LISTED_HIT_POINTS:
        working.append(f"Hit points: {', '.join(str(each.full_hit_points) for each in added)}")
    who = f"{scene.names(each.id for each in added)} join{'s' * (count == 1)}"
    scene.say(f"{who} the {'party' if side is Side.PARTY else 'fight'}.", working, rule=statistics.entry)
    return tuple(each.id for each in added)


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


def _take_out(scene: Scene, *who: str) -> None:
    """Take combatants out of this fight.

    A monster is removed; a character sits it out, and has no share in its award.
    """
    scene.say(f"{scene.names(who)} {'is' if len(who) == 1 else 'are'} taken out of the fight.")
    for each in who:
        if scene[each].is_character:
            kept = (held for held in scene[each].conditions if not held._ends_with_fight)
            out = Condition(State.FLED, scene.fight.clock, name=_TAKEN_OUT)
            scene.update(each, conditions=(*kept, out), last_blow=False)
        else:
            del scene.combatants[each]


def remove(scene: Scene, *who: str) -> None:
    """Remove combatants from the fight.

    A character is marked as away, and stays in the party with the conditions that outlast a fight.
    """
    scene.say(f"{scene.names(who)} {'is' if len(who) == 1 else 'are'} taken out of the fight.")
    for each in who:
        if (gone := scene.combatants.pop(each)).is_character:
            scene.change(away={**scene.fight.away, each: gone.conditions})
            scene.change_character(each, lambda character: replace(character, away=True))
