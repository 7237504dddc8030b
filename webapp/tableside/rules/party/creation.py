"""Rolling up a character in full."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tableside.content.library import Library, library
from tableside.dice import Roller
from tableside.rules.basics.levels import xp_for_level
from tableside.rules.in_force import RuleError
from tableside.rules.odnd import races
from tableside.rules.odnd.abilities import most_trades, rolls_percentile
from tableside.rules.odnd.classes import Abilities, Ability, Alignment, CharacterClass, Race, check_level
from tableside.rules.odnd.hit_points import hit_point_dice
from tableside.rules.party import advancement, equipment, learning
from tableside.rules.party.books import slots
from tableside.rules.party.character import Character, ClassLevel, Gear
from tableside.rules.working import Reason, Worked

_RULE = "basics/rolling-up"


@dataclass(frozen=True)
class Draft:
    """The choices made so far for a new character. With `kit`, the gold goes on the suggested equipment."""

    abilities: Abilities
    name: str = ""
    race: Race = Race.HUMAN
    classes: races.Classes = (CharacterClass.FIGHTER,)
    alignment: Alignment = Alignment.NEUTRAL
    level: int = 1
    kit: bool = True

    def __post_init__(self) -> None:
        check_level(self.level)

    @property
    def objections(self) -> tuple[Reason, ...]:
        return races.objections(self.race, self.classes, self.abilities, self.alignment)

    @property
    def rolls_percentile(self) -> bool:
        return rolls_percentile(self.abilities.strength, fighter=any(each.is_fighter for each in self.classes))

    @property
    def may_trade(self) -> bool:
        """Whether a thief could still buy Dexterity with other scores."""
        return CharacterClass.THIEF in self.classes and most_trades(self.abilities) > 0

    def with_race(self, race: Race) -> Draft:
        """Return the draft with this race.

        The classes stay if it allows them, and otherwise become its first choice.
        """
        open_to = races.classes_open_to(race)
        return replace(self, race=race).with_classes(self.classes if self.classes in open_to else open_to[0])

    def with_classes(self, classes: races.Classes) -> Draft:
        """Return the draft with these classes, and another alignment if they demand it."""
        sides = (self.alignment, Alignment.NEUTRAL, Alignment.LAWFUL)
        fitting = (each for each in sides if not races.objections(self.race, classes, None, each))
        return replace(self, classes=classes, alignment=next(fitting, self.alignment))


def roll_abilities(*, dice: Roller) -> Abilities:
    """The six scores, rolled in order."""
    each = library().entry(_RULE).phrase("ability")
    return Abilities(**{ability.value: dice.roll(f"{each} # {ability.label}").total for ability in Ability})


def roll_up(draft: Draft, *, dice: Roller, entries: Library | None = None) -> Worked[Character]:
    """Roll percentile strength, hit points, gold and a magic-user's first spells. Levels stop at the race's limits."""
    if not draft.classes:
        raise RuleError("Choose a class.")
    if draft.objections:
        raise RuleError(
            f"{'. '.join(map(str, draft.objections))}. Change that choice, or add the character quickly and edit them."
        )
    name = " ".join(draft.name.split()) or f"{draft.race.label} {races.written_classes(draft.classes).lower()}"
    scores, reasons = draft.abilities, []
    character = Character("", name, 1, 1, draft.race, draft.alignment, abilities=scores)
    if not draft.rolls_percentile:
        scores = replace(scores, percentile=None)
    elif scores.percentile is None:
        scores = replace(scores, percentile=dice.roll("d% # Percentile strength").total)
        reasons.append(Reason(f"Strength {scores.written(Ability.STRENGTH)}", "odnd/percentile-strength"))
    held = []
    for each in draft.classes:
        level = min(draft.level, advancement.top_level(character, each))
        due = hit_point_dice(each, level, scores.constitution)
        faces = tuple(dice.roll(f"1d{due.value.sides} # {each.label}'s hit die").total for _ in range(due.value.count))
        held.append(ClassLevel(each, level, xp_for_level(each, level).value, faces))
        reasons += due.reasons
    gold = dice.roll(f"{library().entry(_RULE).phrase('gold')} # Gold").total
    character = replace(character, abilities=scores, classes=tuple(held), gear=Gear(gold=gold))
    hit_points = advancement.rolled_hit_points(character)
    character = replace(character, hit_points=hit_points, max_hit_points=hit_points)
    if len(held) > 1:
        reasons.append(Reason("Hit points are the average of the classes", "odnd/multi-class"))
    if draft.kit:
        kitted = equipment.buy_kit(character)
        character, reasons = kitted.value, [*reasons, *kitted.reasons]
    for level in range(1, len(slots(character, CharacterClass.MAGIC_USER)) + 1):
        learnt = learning.roll_down_list(character, level, dice=dice, entries=entries)
        character, reasons = learnt.value, [*reasons, learnt.reasons[0]]
    return Worked(character, (Reason(f"Joins with {hit_points} hp, and {gold:,} gp to start", _RULE), *reasons))
