"""What characters do between fights. These are actions on a `Scene`, since they run on the campaign's one clock."""

from __future__ import annotations

from collections.abc import Callable

from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.rules.becmi.clock import _DAYS_A_WEEK, Unit, written_moment
from tableside.rules.fight import clock, corrections, harm, magic
from tableside.rules.fight.conditions import _FROM_EFFECTS, State
from tableside.rules.fight.party import LASTING, _call_in
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Line, Topic
from tableside.rules.house import scribing
from tableside.rules.in_force import RuleError
from tableside.rules.party import casting, learning
from tableside.rules.party.character import Character, check_range
from tableside.rules.words import counted
from tableside.rules.working import Worked

MAX_DAYS_OF_REST = 365
_HEALING = "basics/healing"
# The others need a figure or a name that a sheet does not ask for.
_STATES_BY_NAME = {
    **{
        each.label: each
        for each in State
        if each not in {State.ACID, State.REGENERATING, State.SPELL, State.OTHER, *_FROM_EFFECTS}
    },
    **{name.lower(): state for state, name in LASTING.items()},
    "paralyzed": State.PARALYSED,
}


def rest(scene: Scene, days: int = 0, who: str = "") -> None:
    """Rest for full days, each of which heals, or with none for a night. Spells are then memorised again.

    Everyone present rests, unless `who` names one character. The dead and the petrified gain nothing by it.
    """
    _rest(scene, days, who, _wait)


def _rest(scene: Scene, days: int, who: str, wait: Callable[[Scene, int, Unit], None]) -> None:
    party, night = scene.fight.party, library().entry(_HEALING).figure("night")
    resting = [party.character(who)] if who else party.present
    if not resting:
        raise RuleError("Nobody is present to rest. Add someone to the party, or let time pass on the clock.")
    length = counted(days, "day") if check_range("The days of rest", days, 0, MAX_DAYS_OF_REST) else "a night"
    text = f"{resting[0].name if who else 'The party'} rests for {length}."
    scene.say(text, rule=_HEALING)
    scene.events.append((Topic.REST, text))
    wait(scene, days or night, Unit.DAY if days else Unit.HOUR)
    for each in resting:
        _call_in(scene, each.id)
        if _can_recover(scene, each.id):
            _heal(scene, each.id, days)
            _memorise_again(scene, each.id)


def _can_recover(scene: Scene, who: str) -> bool:
    """Whether rest does a character any good. It does none to the dead or the petrified."""
    return not scene[who].dead and State.PETRIFIED not in scene[who].states


def _wait(scene: Scene, number: int, unit: Unit) -> None:
    """As `_wait_silently`, with a first line that gives the new time."""
    opening = len(scene.lines)
    _wait_silently(scene, number, unit)
    scene.lines.insert(opening, Line(f"The clock moves on to {written_moment(scene.fight.moment)}."))


def _wait_silently(scene: Scene, number: int, unit: Unit) -> None:
    """Let time pass, logging only what ends meanwhile.

    It leaves no reminder, which would be stale by the next fight.
    """
    earlier = set(scene.prompts)
    clock._elapse(scene, clock._rounds_in(number, unit))
    scene.prompts = {key: each for key, each in scene.prompts.items() if key in earlier or each.ask is not Ask.REMINDER}


def _heal(scene: Scene, who: str, days: int) -> None:
    patient = scene[who]
    if days and (patient.wounds > 0 or patient.subdual):
        number, _, sides = library().entry(_HEALING).phrase("heals").partition("d")
        roll = scene.dice.roll(f"{int(number) * days}d{sides} # {patient.name} heals")
        healed = harm.heal(scene, who, roll.total)
        scene.say(f"{patient.name} heals {healed}. {harm.how_fares(scene[who])}", [roll], rule=_HEALING)


def _memorise_again(scene: Scene, who: str) -> None:
    before = scene.fight.party.character(who)
    rested = casting.rest(before, scene.entries)
    if rested.value != before:
        _apply(scene, rested)


def _apply(scene: Scene, done: Worked[Character]) -> None:
    """Put a changed character back in the party, and log the first reason as what they did."""
    what, *working = done.reasons
    scene.change(party=scene.fight.party.with_character(done.value))
    scene.say(f"{done.value.name}: {what}.", working, rule=what.entry)


def copy_spell(scene: Scene, who: str, spell: Spell) -> None:
    """Copy a spell into a character's book with `learning.copy_spell`, and let the hours that it takes pass."""
    _apply(scene, learning.copy_spell(scene.fight.party.character(who), spell, dice=scene.dice))
    _wait(scene, scribing.copying_hours(spell.level or 0).value, Unit.HOUR)


def make_scroll(scene: Scene, who: str, spell: Spell) -> None:
    """Make a scroll with `learning.make_scroll`, and let the weeks that it takes pass."""
    _apply(scene, learning.make_scroll(scene.fight.party.character(who), spell))
    _wait(scene, scribing.scroll_cost(spell.level or 0).value.weeks * _DAYS_A_WEEK, Unit.DAY)


def _time_spell(scene: Scene, who: str, spell: Spell) -> None:
    """Put a spell that was cast from a sheet on the clock, as a fight would."""
    _call_in(scene, who)
    if rounds := magic._start(scene, who, spell):
        scene.say(f"{scene[who].name} casts {spell.title}{harm.lasting(rounds)}.", rule=spell.id)


def afflict(scene: Scene, who: str, name: str, days: int | None = None) -> None:
    """Give a character, present or away, a condition by its name. One that the rules know has its effect in a fight."""
    _call_in(scene, who)
    state = _STATES_BY_NAME.get(" ".join(name.lower().split()), State.OTHER)
    length = "" if days is None else str(check_range("Days", days, 1, clock.MAX_DAYS))
    corrections.give_condition(scene, state, who, length=length, unit=Unit.DAY, name=name)


def cure(scene: Scene, who: str, state: State, name: str = "") -> None:
    """End one condition of a character, present or away."""
    _call_in(scene, who)
    corrections.end_condition(scene, who, state, name)
