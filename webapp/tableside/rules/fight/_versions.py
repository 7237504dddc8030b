"""The part that the referee's versions of tables have in saves and experience.

A combatant's statistics are bare numbers, so the tables are asked again for the figures and rows in force.
"""

from __future__ import annotations

from fractions import Fraction

from tableside.content._in_play import source, version_of
from tableside.rules.basics.saves import Save
from tableside.rules.fight import bestiary
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.scene import Scene
from tableside.rules.party import figures
from tableside.rules.working import Worked, _of_versions


def save(scene: Scene, victim: Combatant, against: Save) -> Worked[int]:
    """The roll that a combatant with `saves` needs, with its reasons if it comes from a version.

    A monster's stored saves are always the book's, so that they hold good whichever table is used later.
    """
    ours = victim.statistics
    if source.get().current is None:
        return Worked(ours.save(against))
    if victim.is_character:
        found = figures.save(scene.fight.party.character(victim.id), against)
        return Worked(ours.save(against), found.reasons if _of_versions(found.reasons) else ())
    if ours.thac0 is not None:
        return Worked(ours.save(against))
    # Other hit dice end its `save_as`. One that was drained matches neither way, and has the worse of the two.
    ways = (ours.save_as, "")
    matching = [each for each in ways if bestiary._saves(ours.hit_dice, each) == ours.saves][:1]
    found = max((bestiary._save(ours.hit_dice, each, against) for each in matching or ways), key=lambda e: e.value)
    return found if _of_versions(found.reasons) else Worked(ours.save(against))


def xp(scene: Scene, foe: Combatant) -> Fraction | None:
    """The experience for overcoming a foe. The figure that is stored with it is the book's."""
    ours = foe.statistics
    return (
        bestiary._xp(ours, ours.hit_dice, scene.rules) if ours.hit_dice and version_of("odnd/monster-xp") else ours.xp
    )
