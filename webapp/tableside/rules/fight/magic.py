"""Casting a spell in a fight."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tableside.content import markup
from tableside.content._edition import OWN_PACKS
from tableside.content.entries import Spell
from tableside.rules.fight import _boons, _lengths, _spells, _using, harm
from tableside.rules.fight._plans import Intent, Source
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.typed import MAX_NAME
from tableside.rules.in_force import RuleError
from tableside.rules.party import casting
from tableside.rules.party.books import CASTERS, slots


def ready_spells(scene: Scene, caster: Combatant) -> list[str]:
    """The ids of the spells that a character has memorised and not cast."""
    character = scene.fight.party.get(caster.id) if caster.is_character else None
    return [each.spell for each in character.spellbook.memorised if not each.cast] if character else []


def may_cast(scene: Scene, caster: Combatant) -> bool:
    """Whether the combatant can cast a spell now. A caster with no memorised spells on record needs none ready."""
    if "spells" not in caster.statistics.specials or _spells.moved(scene, caster) or _boons.forbidding(caster, "spell"):
        return False
    character = scene.fight.party.get(caster.id) if caster.is_character else None
    if character is None or character.spellbook.memorised:
        return character is None or bool(ready_spells(scene, caster))
    return any(slots(character, each) for each in CASTERS)


def cast(
    scene: Scene,
    who: str,
    spell: str = "",
    *,
    targets: Sequence[str] | None = None,
    use: str = "",
    level: int | None = None,
    scroll: bool = False,
    rolls: Mapping[str, int] | None = None,
    override: bool = False,
) -> None:
    """Cast `spell`, which is an id or any name. A memorised spell is spent. The dead need `override`.

    With `targets`, which are ids and may be none, the spell's effects are applied, and a spent spell needs `override`.
    `use` then names another of its uses, `level` stands for the caster's, `scroll` reads it from a scroll, and `rolls`
    holds dice thrown at the table, such as `{"damage": 21, "save m3": 12}`. Without `targets`, the spell only goes on
    its caster's clock.
    """
    caster = scene[who]
    entry = _spell_named(scene, caster, spell.strip())
    if targets is None and (use or level or scroll or rolls):
        raise RuleError("A spell's use, level, scroll and rolls count only with targets. Give targets=[] for none.")
    if targets is not None and entry:
        intent = Intent(who, Source.SCROLL if scroll else Source.SPELL, entry.id, use, level)
        _using.perform(scene, intent, targets, rolls, override=override)
        return
    _spells.check_may_cast(scene, caster, override=override)
    name = entry.title if entry else " ".join(spell.split())[:MAX_NAME] or "a spell"
    if entry and entry.id in ready_spells(scene, caster):
        # Overridden, since the sheet would refuse a caster who has just fallen in a tied round.
        scene.change_character(who, lambda character: casting.cast(character, entry, override=True).value)
    rounds = _start(scene, who, entry) if entry else None
    scene.update(who, acted=True, last_blow=False)
    working = [f"Duration: {markup.plain(entry.duration)}"] if entry and entry.duration else []
    decides = "" if targets is None else " No spell has that name, so the referee decides what it does."
    scene.say(f"{caster.name} casts {name}{harm.lasting(rounds)}.{decides}", working, rule=entry.id if entry else "")
    _boons.after_acting(scene, who, {"spell"})


def _start(scene: Scene, who: str, spell: Spell) -> int | None:
    """Put a spell on the clock if it has a length, and return its rounds. A light may have no end."""
    level = _spells.caster_level(scene, scene[who], spell)
    rounds = _lengths.rounds_in(_spells.length_of(spell, level), scene.roll)
    if rounds or spell.id in _spells.lights():
        _spells.start(scene, who, spell, spell.title, rounds, level)
    return rounds


def _spell_named(scene: Scene, caster: Combatant, name: str) -> Spell | None:
    """Find a spell by id or name.

    Of two with one name, prefer the memorised one, and then that of the caster's class.
    """
    slug = markup.slugify(name[:200])
    character = scene.fight.party.get(caster.id)
    held = [*ready_spells(scene, caster), *(each.spell for each in character.spellbook.memorised)] if character else []
    # An own spell's id comes from its first title, so only its title can find it.
    own = [
        each.id
        for pack in OWN_PACKS
        for each in scene.entries.all(Spell, pack=pack)
        if markup.slugify(each.title) == slug
    ]
    ours = f"odnd/{slug}", f"odnd/{slug}-cleric"
    theirs = [each for each in held if each in own or each in ours]
    clerical = [f"odnd/{slug}-cleric"] * ("cleric" in caster.statistics.tags)
    ids = (name, *theirs, *own, *clerical, f"odnd/{slug}", f"odnd/{slug}-spell")
    found = next((each for each in map(scene.entries.get, ids) if isinstance(each, Spell)), None)
    titled = (each for pack in (*OWN_PACKS, "odnd") for each in scene.entries.all(Spell, pack=pack))
    bare = slug.replace("-", "")
    return found or next(
        (each for each in titled if bare and markup.slugify(each.title).replace("-", "") == bare), None
    )
