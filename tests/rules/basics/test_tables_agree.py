"""Figures that two tables both give, or that follow from a stated rule, must agree."""

import itertools
import re

import pytest

from tableside.content.entries import Monster
from tableside.content.library import library
from tableside.dice.odds import odds
from tableside.rules.basics.attacks import character_needs, monster_needs, thac0
from tableside.rules.basics.levels import level_for_xp, xp_for_level
from tableside.rules.basics.saves import Save, monster_saving_throw, saving_throw
from tableside.rules.odnd.armour import Armour, armour_class_from
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.odnd.hit_points import hit_point_dice


@pytest.mark.parametrize("level", range(1, 21))
def test_thieves_attack_as_clerics_and_save_as_magic_users(level):
    assert thac0(CharacterClass.THIEF, level).value == thac0(CharacterClass.CLERIC, level).value
    for save in Save:
        thief, mage = (saving_throw(each, level, save) for each in (CharacterClass.THIEF, CharacterClass.MAGIC_USER))
        assert thief.value == mage.value


def test_the_attack_tables_columns_follow_from_thac0():
    table = library().table("basics/attack-rolls")
    for row, armour_class in itertools.product(table.rows, range(2, 10)):
        level = int(re.match(r"\d+", row.cells[1].plain)[0])
        shown = row.cells[table.column(f"AC {armour_class}")].number
        assert character_needs(CharacterClass(row.key.lower()), level, armour_class).value == shown


def test_every_row_of_the_magic_armour_table_is_the_sum_of_its_parts():
    for row in library().table("odnd/magic-armour").rows:
        armour, shield = (cell.plain.partition(" (")[0] for cell in row.cells[1:3])
        kind, _, plus = armour.partition(" ")
        bonus = 0 if shield == "Ordinary" else int(shield)
        found = armour_class_from(Armour(kind.lower()), plus=int(plus or 0), shield=True, shield_plus=bonus)
        assert found.value == row.cells[0].number


@pytest.mark.parametrize("held", CharacterClass)
def test_a_level_starts_exactly_at_its_experience(held):
    for level in range(2, 30):
        xp = xp_for_level(held, level).value
        assert (level_for_xp(held, xp - 1).value, level_for_xp(held, xp).value) == (level - 1, level)


@pytest.mark.parametrize("constitution", [3, 10, 18])
def test_hit_point_notation_gives_what_the_faces_would(constitution):
    dice = hit_point_dice(CharacterClass.THIEF, 3, constitution).value
    totals = [dice.total(faces) for faces in itertools.product(range(1, 5), repeat=3)]
    assert (min(totals), max(totals)) == {3: (3, 9), 10: (3, 12), 18: (12, 21)}[constitution]
    for total in range(min(totals), max(totals) + 2):
        assert odds(dice.notation).at_least(total) * len(totals) == sum(each >= total for each in totals)


def test_every_monster_with_hit_dice_attacks_and_saves_as_the_source_says():
    """Swords & Wizardry's tables. Each class's saves against spells are keyed by the level at which they begin."""
    fighter, magic_user = {1: 16, 4: 14, 7: 12, 10: 10, 13: 8}, {1: 15, 6: 12, 11: 8, 16: 3}
    saves = {"Cleric": {1: 15, 5: 12, 9: 9, 13: 7}, "Magic-user": magic_user, "Thief": magic_user}
    monsters = [each for pack in ("odnd", "basics") for each in library().all(Monster, pack=pack)]
    kinds = {(r.hd or m.hd, r.save_as or m.save_as) for m in monsters for r in m.routines if r.hd or m.hd}
    assert len(kinds) > 50
    for hit_dice, save_as in kinds:
        dice = 0 if hit_dice in ("1/2", "1-1") else int(hit_dice.partition("+")[0])
        assert monster_needs(hit_dice, 5).value == max(14 - dice, 1), hit_dice
        name, _, level = (save_as or f"Fighter {max(dice, 1)}").replace("Normal man", "Fighter 1").partition(" ")
        needed = min(roll for start, roll in saves.get(name, fighter).items() if start <= int(level))
        assert monster_saving_throw(hit_dice, Save.SPELLS, save_as).value == needed, (hit_dice, save_as)
