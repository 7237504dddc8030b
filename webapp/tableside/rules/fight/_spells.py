"""What every casting has in common: who may cast, at what level, and how long the spell stays on the clock."""

from __future__ import annotations

import re

from tableside.content import markup, scaling
from tableside.content._edition import OWN_PACKS
from tableside.content._effect_reading import filled
from tableside.content._effects import THE_FIGHT, Effect
from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.rules.becmi.clock import Unit
from tableside.rules.fight import _boons, _powers, harm
from tableside.rules.fight.combatant import Combatant, _check_alive
from tableside.rules.fight.conditions import HELPLESS, Condition, State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.toggles import MOVES
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import CharacterClass

CLASSES = frozenset(each.value for each in CharacterClass)
UNABLE = HELPLESS | {State.PETRIFIED, State.STUNNED}
_UNITS = rf"(?:game )?(melee turn|{'|'.join(Unit)})s?"
_DURATION = re.compile(rf"(\d{{1,4}}(?:d\d{{1,3}}(?:\+\d{{1,3}})?)?) {_UNITS}(?: \(\d+ {_UNITS}\))?")


def moved(scene: Scene, caster: Combatant) -> bool:
    """Whether the caster has moved in this round and so cannot cast. In BECMI's round, a cleric may move and cast."""
    bound = scene.rules.house_round or CharacterClass.CLERIC not in caster.statistics.tags
    return bound and not caster.toggles.isdisjoint(MOVES)


def check_may_cast(scene: Scene, caster: Combatant, *, override: bool) -> None:
    _check_alive(caster, "cast", override=override)
    if moved(scene, caster):
        raise RuleError(f"{caster.name} has moved this round, and cannot cast. Switch the move off to allow it.")
    _boons.check_free(caster, "spell", override=override)


def caster_level(scene: Scene, caster: Combatant, spell: Spell) -> int:
    """The level at which a spell is cast: a character's level in the spell's class, or else the caster's own level."""
    character = scene.fight.party.get(caster.id)
    in_class = character.level_in(CharacterClass(spell.caster)) if character and spell.caster in CLASSES else 0
    return in_class or _powers.level_of(caster)


def lights() -> tuple[str, ...]:
    """The ids of the spells that give light."""
    return library().entry("basics/light").listed("spells")


def length_of(spell: Spell, level: int) -> str:
    """How long a spell lasts at this level, such as `9 turns`.

    A spell of the user's own that has no `lasts` goes by its Duration.
    """
    if spell.lasts or spell.pack not in OWN_PACKS:
        return filled(spell.lasts, level)
    written = next((each.text for each in scaling.at_level(spell, level) if each.label == "Duration"), spell.duration)
    if each_level := re.fullmatch(rf"1 {_UNITS} a level", written):
        written = f"{level} {each_level[1]}"
    found = _DURATION.fullmatch(markup.fold(markup.plain(written)).partition(";")[0])
    return f"{found[1]} {Unit.ROUND if found[2] == 'melee turn' else found[2]}" if found else ""


def start(scene: Scene, who: str, spell: Spell, name: str, rounds: int | None, level: int) -> None:
    """Record a running spell as a condition on its caster, called `name` and lasting `rounds`."""
    clock, terms = scene.fight.clock, (Effect(lasts=THE_FIGHT),) * (spell.lasts == THE_FIGHT)
    running = Condition(State.SPELL, clock, rounds and clock + rounds, who, "", name, spell.id, level, terms)
    harm._take_on(scene, who, running, lambda old: (old.state, old.name) == (State.SPELL, name))
