"""The party's part in a fight. A character's figures, hit points, purse and weapon in hand live in the party alone.

Their conditions are one set, which `conditions_of` gives. It is kept on the campaign's clock, in the fight, and those
that are counted in days are written on the sheet as well.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.basics.saves import Save
from tableside.rules.becmi.clock import Unit
from tableside.rules.fight.combatant import Arms, Blow, Combatant, Side, Statistics
from tableside.rules.fight.conditions import RULES, Condition, State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Fight
from tableside.rules.odnd import weapons
from tableside.rules.odnd.classes import Abilities, Alignment, CharacterClass, Race
from tableside.rules.party import _items, equipment, figures
from tableside.rules.party.character import MAX_HIT_POINTS, Character, ClassLevel, Gear, Party, Weapon
from tableside.rules.party.character import Condition as Lasting

# The conditions that a character's sheet shows, by their names there.
LASTING = {State.GHOUL_DISEASE: "Ghoul disease", State.DISEASED: "Disease", State.PETRIFIED: "Petrified"}
_LASTING_STATES = {name: state for state, name in LASTING.items()}


def with_party(fight: Fight, party: Party) -> Fight:
    """Return the fight with its characters brought up to date from `party`. Those who are away are left out."""
    known = {each.id: each for each in fight.combatants if each.is_character}
    characters = (_as_combatant(each, known.get(each.id), fight) for each in party.present)
    others = (each for each in fight.combatants if not each.is_character)
    away = {each.id: held for each in party if each.away and (held := _while_away(each, known.get(each.id), fight))}
    return replace(fight, combatants=(*characters, *others), party=party, away=away)


def conditions_of(fight: Fight, who: str) -> tuple[Condition, ...]:
    """All the conditions of a character, present or away, in a fight that has been through `with_party`."""
    return next((each.conditions for each in fight.combatants if each.id == who), fight.away.get(who, ()))


def _call_in(scene: Scene, who: str) -> None:
    """Add a character who is away to the scene, so that an action can reach them. `Referee.play` removes them again."""
    if who not in scene.combatants:
        scene.combatants[who] = _as_combatant(scene.fight.party.character(who), None, scene.fight)
        scene.change(party=replace(scene.fight.party))


def _as_combatant(character: Character, known: Combatant | None, fight: Fight) -> Combatant:
    statistics = statistics_of(character)
    if known is None:
        held = fight.away.get(character.id, ())
        known = Combatant(character.id, character.name, Side.PARTY, statistics, is_character=True, conditions=held)
    statistics, using = _in_their_order(statistics, known) if known.keeps_order else (statistics, known.using)
    fresh = known.but(
        name=character.name,
        statistics=statistics,
        using=using,
        full_hit_points=character.max_hit_points,
        wounds=character.max_hit_points - character.hit_points,
        conditions=_conditions(known.conditions, character, fight.clock),
    )
    return known if fresh == known else fresh


def _alone(character: Character, conditions: tuple[Condition, ...] = ()) -> Combatant:
    """Build a combatant for a character with these conditions, outside any fight, for the rolls on their sheet."""
    ours = statistics_of(character)
    return Combatant(character.id, character.name, Side.PARTY, ours, is_character=True, conditions=conditions)


def _in_their_order(sheet: Statistics, known: Combatant) -> tuple[Statistics, int]:
    """The sheet's figures with the arms in the combatant's order, and the index there of the weapon in hand."""
    listed, in_hand = known.statistics.arms, sheet.arms[0]
    if Counter(listed) != Counter(sheet.arms):
        return sheet, 0
    return replace(sheet, arms=listed), known.using if known.arms == in_hand else listed.index(in_hand)


def _wielding(character: Character, arms: Arms) -> Character:
    """Return the character holding the weapon that these arms stand for."""
    names = list(map(str, character.gear.weapons))
    return equipment.wielding(character, names.index(arms.name)) if arms.name in names else character


def _while_away(character: Character, known: Combatant | None, fight: Fight) -> tuple[Condition, ...]:
    """The conditions that a character keeps while away.

    Those on their sheet stay until they are dealt with. The rest go when they run out, or if they end with a fight.
    """
    held = known.conditions if known else fight.away.get(character.id, ())
    return tuple(
        each
        for each in _conditions(held, character, fight.clock)
        if _name_on_sheet(each) or (not each._ends_with_fight and (each.until is None or each.until > fight.clock))
    )


def _name_on_sheet(condition: Condition) -> str:
    """The name that a character's sheet gives this condition. Empty for one that sheets do not show."""
    return condition.name if condition.state is State.OTHER else LASTING.get(condition.state, "")


def _days(condition: Condition, clock: int) -> int | None:
    if condition.until is None:
        return None
    return min(MAX_HIT_POINTS, max(0, -((clock - condition.until) // Unit.DAY.rounds)))


def _conditions(held: tuple[Condition, ...], character: Character, clock: int) -> tuple[Condition, ...]:
    """Bring the conditions in `held` into line with the sheet. One whose days still agree keeps its exact time."""
    on_sheet = {each.name: each.days for each in character.conditions}
    conditions = []
    for each in held:
        name = _name_on_sheet(each)
        if not name or (name in on_sheet and on_sheet[name] == _days(each, clock)):
            conditions.append(each)
            on_sheet.pop(name, None)
    for name, days in on_sheet.items():
        state, until = _LASTING_STATES.get(name, State.OTHER), None if days is None else clock + days * Unit.DAY.rounds
        conditions.append(Condition(state, clock, until, name=name if state is State.OTHER else ""))
    return tuple(conditions)


def written_back(scene: Scene) -> Party:
    """The party, with the hit points and lasting conditions that its members have in the scene."""
    party = scene.fight.party
    characters = tuple(
        _written_back(each, scene.combatants[each.id], scene.fight.clock) if each.id in scene.combatants else each
        for each in party
    )
    return party if characters == party.characters else replace(party, characters=characters)


def _written_back(character: Character, combatant: Combatant, clock: int) -> Character:
    full = combatant.full_hit_points or character.max_hit_points
    if (character.max_hit_points, character.hit_points) != (full, full - combatant.wounds):
        character = replace(character, max_hit_points=full).with_hit_points(full - combatant.wounds)
    on_sheet = {each.name: each for each in character.conditions}
    for state, name in LASTING.items():
        held = combatant.condition(state)
        if held is None and name in on_sheet:
            character = character.without_condition(name)
        elif held and (name not in on_sheet or on_sheet[name].days != _days(held, clock)):
            written = on_sheet.get(name) or Lasting(name, RULES[state])
            character = character.with_condition(replace(written, days=_days(held, clock)))
    return character


def statistics_of(character: Character) -> Statistics:
    """The figures of a character's sheet, in the form that monsters have."""
    c = character
    return _statistics(
        c.name, c.race, c.classes, c.abilities, c.gear, tuple(c.overrides.items()), c.morale, c.alignment
    )


@per_library
def _statistics(
    name: str,
    race: Race,
    classes: tuple[ClassLevel, ...],
    abilities: Abilities | None,
    gear: Gear,
    overrides: tuple[tuple[str, int], ...],
    morale: int | None,
    alignment: Alignment,
) -> Statistics:
    """Build a character's statistics. It takes only what they depend on, so that a wound does not miss the cache."""
    one = Character("", name, 1, 1, race, classes=classes, abilities=abilities, gear=gear, overrides=dict(overrides))
    armour_class = figures.armour_class(one).value
    bare = figures.armour_class(one, shield=False).value
    held = [each.character_class for each in classes]
    return Statistics(
        name,
        armour_class=armour_class,
        shield=bare - armour_class,
        magic=figures.armour_type(one) - armour_class,
        parry=figures.parry(one).value,
        level=one.level,
        thac0=figures.thac0(one).value,
        saves=tuple(figures.save(one, each).value for each in Save),
        morale=morale,
        arms=tuple(_arms(each, gear) for each in gear.weapons or (figures.ANY_WEAPON,)),
        melee_bonus=figures.melee_bonus(one).value,
        missile_bonus=one.overrides.get("missile-bonus"),
        damage_bonus=figures.damage_bonus(one).value,
        backstab=figures.backstab_multiplier(one).value,
        turning_level=figures.turning_level(one).value,
        abilities=abilities,
        dexterity=figures.dexterity(one),
        size="halfling" if race is Race.HOBBIT else "man",
        tags=(race.value, *(each.value for each in held)),
        specials=("spells",) if any(each.casts for each in held) else (),
        traits=(("alignment", alignment.value), *[("immune", "disease")] * (CharacterClass.PALADIN in held)),
        effects=tuple(effect for each in gear.items if not _items.ammunition_kind(each) for effect in each.effects),
    )


def _arms(weapon: Weapon, gear: Gear) -> Arms:
    known = weapons.known_weapon(weapon.name) or markup.fold(weapon.name)
    blow = Blow(weapon.name.lower(), armed=True)
    tags = re.findall(r"\b(silver|magic)", weapon.name.lower()) + ["magic"] * (weapon.item is not None)
    plus, effects = weapon.plus, weapon.item.effects if weapon.item else ()
    if missiles := _items.loaded(gear, weapon.name):
        plus += int(missiles.effects[0].modifiers.to_hit)
    missile, two_handed = weapons.is_missile(known), known in _two_handed()
    return Arms(str(weapon), (blow,), known, missile, two_handed, plus, tuple(tags), effects)


@per_library
def _two_handed() -> tuple[str, ...]:
    return library().entry("becmi/initiative").listed("two_handed")
