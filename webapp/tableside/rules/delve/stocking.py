"""Rolling what is in the rooms of a dungeon level."""

from __future__ import annotations

from tableside.content.draw import draw
from tableside.content.library import library
from tableside.content.tables import Cell
from tableside.rules._armour import scale_of
from tableside.rules.basics import treasure
from tableside.rules.delve import _loot, encounters, foes
from tableside.rules.delve.state import MAX_DEPTH, Contents, Group, Loot, Room
from tableside.rules.fight.scene import Scene
from tableside.rules.party.character import check_range

_CONTENTS = "basics/room-contents"


def roll_room(scene: Scene, depth: int, table: str = "") -> Room:
    """Roll one room at this depth of a dungeon. Its monsters come from `table`, or else from the level's wanderers."""
    check_range("The dungeon level", depth, 1, MAX_DEPTH)
    contents = library().table(_CONTENTS)
    what, riches = contents.row(scene.roll(contents.dice)).cells
    kind, feature = Contents(what.plain.lower()), scale_of(scene.rules).both(_followed(scene, what))
    groups: tuple[Group, ...] = ()
    if kind is Contents.MONSTER:
        drawn, found = encounters._drawn(scene, table or encounters._level_table(depth))
        groups = tuple(foes._with_hit_points(scene, each) for each in found)
        # A result may say more than who is there, such as the adventurers' alignment.
        feature = drawn.markup.partition("\n")[0] if not groups or table or groups[0].adventurer else ""
    loot = Loot()
    if riches.gate and scene.dice.die(riches.gate.sides) <= riches.gate.chances:
        if groups:
            loot = _loot.joined(*map(_loot.of_hoard, foes._hoards(scene, groups, lair=True)))
        else:
            loot = _loot.of_hoard(treasure.roll_level_hoard(depth, dice=scene.dice))
    return Room(kind, groups, feature, loot)


def _followed(scene: Scene, cell: Cell) -> str:
    return " ".join(draw(library().table(each.table), library=library(), dice=scene.dice).markup for each in cell.then)
