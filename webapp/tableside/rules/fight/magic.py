"""Casting a spell in a fight, and putting its duration on the clock."""

from __future__ import annotations

import re

from tableside.content import markup, scaling
from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.rules.becmi.clock import Unit
from tableside.rules.fight import harm
from tableside.rules.fight.combatant import Combatant, _check_alive
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.toggles import MOVES
from tableside.rules.fight.typed import MAX_NAME
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.party import casting
from tableside.rules.party.books import CASTERS, slots

_UNITS = rf"(?:game )?(melee turn|{'|'.join(Unit)})s?"
_DURATION = re.compile(rf"(\d{{1,4}}(?:d\d{{1,3}}(?:\+\d{{1,3}})?)?) {_UNITS}(?: \(\d+ {_UNITS}\))?")


def ready_spells(scene: Scene, caster: Combatant) -> list[str]:
    """The ids of the spells that a character has memorised and not cast."""
    character = scene.fight.party.get(caster.id) if caster.is_character else None
    return [each.spell for each in character.spellbook.memorised if not each.cast] if character else []


def _moved(scene: Scene, caster: Combatant) -> bool:
    """BECMI forbids only a magic-user to move and cast."""
    bound = scene.rules.house_round or CharacterClass.CLERIC not in caster.statistics.tags
    return bound and not caster.toggles.isdisjoint(MOVES)


def may_cast(scene: Scene, caster: Combatant) -> bool:
    """A caster whose memorised spells are not kept track of always may."""
    if "spells" not in caster.statistics.specials or _moved(scene, caster):
        return False
    character = scene.fight.party.get(caster.id) if caster.is_character else None
    if character is None or character.spellbook.memorised:
        return character is None or bool(ready_spells(scene, caster))
    return any(slots(character, each) for each in CASTERS)


def cast(scene: Scene, who: str, spell: str = "", *, override: bool = False) -> None:
    """`spell` is an id or any name. A memorised spell is forgotten, and one with a plain duration goes on the clock.

    The dead need `override`.
    """
    caster = scene[who]
    _check_alive(caster, "cast", override=override)
    if _moved(scene, caster):
        raise RuleError(f"{caster.name} has moved this round, and cannot cast. Switch the move off to allow it.")
    entry = _spell_named(scene, caster, spell.strip())
    name = entry.title if entry else " ".join(spell.split())[:MAX_NAME] or "a spell"
    if entry and entry.id in ready_spells(scene, caster):
        # The sheet knows nothing of a tied round.
        scene.change_character(who, lambda character: casting.cast(character, entry, override=True).value)
    rounds = _start(scene, who, entry) if entry else None
    scene.update(who, acted=True, last_blow=False)
    working = [f"Duration: {markup.plain(entry.duration)}"] if entry and entry.duration else []
    scene.say(f"{caster.name} casts {name}{harm.lasting(rounds)}.", working, rule=entry.id if entry else "")


def _start(scene: Scene, who: str, spell: Spell) -> int | None:
    """Put a spell on the clock if its duration is a plain length, and return its rounds. A light may have no end."""
    rounds = _duration(scene, scene[who], spell)
    if rounds or spell.id in _light_spells():
        harm.afflict(scene, who, State.SPELL, rounds, name=spell.title)
    return rounds


def _light_spells() -> tuple[str, ...]:
    return library().entry("basics/light").listed("spells")


def _spell_named(scene: Scene, caster: Combatant, name: str) -> Spell | None:
    slug = markup.slugify(name[:200])
    ready = [each for each in ready_spells(scene, caster) if each.partition("/")[2].removesuffix("-cleric") == slug]
    candidates = (
        scene.entries.get(each) for each in (name, *ready, f"my/{slug}", f"odnd/{slug}", f"odnd/{slug}-spell")
    )
    return next((each for each in candidates if isinstance(each, Spell)), None)


def _duration(scene: Scene, caster: Combatant, spell: Spell) -> int | None:
    written = spell.duration
    character = scene.fight.party.get(caster.id)
    if character and spell.caster in set(CharacterClass):
        level = character.level_in(CharacterClass(spell.caster)) or character.level
        scaled = (each.text for each in scaling.at_level(spell, level) if each.label == "Duration")
        written = next(scaled, written)
        if each_level := re.fullmatch(rf"1 {_UNITS} a level", written):
            written = f"{level} {each_level[1]}"
    found = _DURATION.fullmatch(markup.fold(markup.plain(written)).partition(";")[0])
    if not found:
        return None
    return scene.roll(found[1]) * (Unit.ROUND if found[2] == "melee turn" else Unit(found[2])).rounds
