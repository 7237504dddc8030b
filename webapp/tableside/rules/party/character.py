"""A character and the party, as they are saved.

A quick character has a name, hit points and an overridden armour class, and perhaps a class. A full one has
`abilities` as well. The functions in `figures` read either kind, so their callers need not tell them apart.

To read a character: `hit_points`, `max_hit_points`, `conditions` and `morale` are fields, and the rest is in `figures`.
To write back, make a new character and put it in the party::

    hurt = character.with_hit_points(3).with_condition(Condition("Ghoul disease", "house/ghoul", days=2))
    richer = advancement.award_xp(hurt, 300).value
    party = party.with_character(richer)
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tableside.content._effects import Effect
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.odnd.armour import MAX_PLUS, Armour
from tableside.rules.odnd.classes import Abilities, Alignment, CharacterClass, Race, check_level

MAX_NAME = 60
MAX_NOTES = 5_000
MAX_HIT_POINTS = 9_999
MAX_XP = 999_999_999
MAX_GOLD = 999_999_999
MAX_FIGURE = 100
MAX_CHARACTERS = 200
MAX_ITEMS = 200
LOWEST_MORALE, HIGHEST_MORALE = 2, 12


def check_range(what: str, value: int, low: int, high: int) -> int:
    """Return the value, or refuse it if it is out of range. `what` names it at the start of the message."""
    if not low <= value <= high:
        raise RuleError(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def _check_alive(who: Character, deed: str, *, override: bool) -> None:
    """Refuse an action by a dead character, unless `override` is set. `deed` names it in the message."""
    if who.is_down and not override:
        raise _OverridableError(f"{who.name} is dead, and cannot {deed}.")


def _check_name(what: str, name: str) -> None:
    if not name.strip():
        raise RuleError(f"{what} needs a name.")
    if len(name) > MAX_NAME:
        raise RuleError(f"{what} can have a name of at most {MAX_NAME} letters, not {len(name):,}.")


def _unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or if it is taken, one such as `Brom 2`."""
    folded, found, number = {each.casefold() for each in taken}, name, 1
    stem = re.sub(r" [0-9]{1,3}$", "", name)[: MAX_NAME - len(" 9999")].rstrip()
    while found.casefold() in folded:
        number += 1
        found = f"{stem} {number}"
    return found


def _check_unused(name: str, taken: Iterable[str]) -> None:
    if (other := _unused_name(name, taken)) != name:
        raise RuleError(f"Someone else is called {name}, and the log could not tell them apart. Try {other}.")


def _renamed(newcomers: Sequence[Character], party: Party) -> list[str]:
    """A sentence for each of the characters just added to the party who was renamed because their name was taken."""
    pairs = zip(newcomers, party.characters[-len(newcomers) :], strict=True)
    return [f"There is already a {was.name}, so this one is {now.name}." for was, now in pairs if was.name != now.name]


@dataclass(frozen=True)
class ClassLevel:
    """Progress in one class. `hit_rolls` are the hit dice as they fell, before Constitution."""

    character_class: CharacterClass
    level: int = 1
    xp: int = 0
    hit_rolls: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_level(self.level)
        check_range("Experience", self.xp, 0, MAX_XP)


@dataclass(frozen=True)
class Weapon:
    """A weapon on a sheet.

    Any name is allowed; `odnd.weapons.known_weapon` finds its row. `plus` adds to hit and to damage.

    A weapon that is more than its name and plus keeps the `item` that it is, and goes by that name.
    """

    name: str
    plus: int = 0
    item: Item | None = None

    def __post_init__(self) -> None:
        _check_name("A weapon", self.name)
        check_range("A weapon's plus", self.plus, -MAX_PLUS, MAX_PLUS)

    def __str__(self) -> str:
        if self.item:
            return self.item.name
        return f"{self.name} {self.plus:+}" if self.plus else self.name


@dataclass(frozen=True)
class Item:
    """Something carried.

    No two in a list have the same `name`. `entry` is a magic item's id, and `note` its particulars.

    One that has a `true_name` is not identified yet, and all but its `name` is the referee's secret. One that is
    worn or wielded has a copy of the `effects` that then work by themselves.
    """

    name: str
    count: int = 1
    entry: str = ""
    true_name: str = ""
    charges: int | None = None
    note: str = ""
    effects: tuple[Effect, ...] = ()

    def __post_init__(self) -> None:
        _check_name("An item", self.name)
        check_range("An item's charges", self.charges or 0, 0, MAX_HIT_POINTS)
        check_range("The number of an item", self.count, 1, MAX_HIT_POINTS)


@dataclass(frozen=True)
class Gear:
    """A character's armour, weapons, items and gold.

    The first of `weapons` is the one in hand. `gold` is carried, and `banked` gold is left in town.
    """

    armour: Armour = Armour.NONE
    armour_plus: int = 0
    shield: bool = False
    shield_plus: int = 0
    weapons: tuple[Weapon, ...] = ()
    items: tuple[Item, ...] = ()
    gold: int = 0
    banked: int = 0

    def __post_init__(self) -> None:
        check_range("The armour's plus", self.armour_plus, -MAX_PLUS, MAX_PLUS)
        check_range("The shield's plus", self.shield_plus, -MAX_PLUS, MAX_PLUS)
        check_range("Gold", self.gold, 0, MAX_GOLD)
        check_range("The gold left in town", self.banked, 0, MAX_GOLD)
        check_range("The number of things carried", len(self.weapons) + len(self.items), 0, MAX_ITEMS)


@dataclass(frozen=True)
class Condition:
    """A condition that outlasts a fight. `entry` is its rule, and `days` the days until it ends or falls due.

    When the campaign's clock runs the days out, one that `ends` is removed, and any other stays on the sheet as due.
    """

    name: str
    entry: str = ""
    days: int | None = None
    note: str = ""
    ends: bool = False

    def __post_init__(self) -> None:
        _check_name("A condition", self.name)
        check_range("A condition's days", self.days or 0, 0, MAX_HIT_POINTS)


@dataclass(frozen=True)
class Memorised:
    """One filled slot. A spell that is `cast` is forgotten until the next rest."""

    spell: str
    cast: bool = False


@dataclass(frozen=True)
class Spellbook:
    """Spells by id. Those in `to_copy` passed the roll to know, and are not yet in the book.

    `failed` gives the magic-user's level at each failed roll. `ink` is how many more spells the pot will write.
    """

    known: tuple[str, ...] = ()
    to_copy: tuple[str, ...] = ()
    failed: Mapping[str, int] = field(default_factory=dict)
    ink: int = 0
    scrolls: tuple[str, ...] = ()
    memorised: tuple[Memorised, ...] = ()


@dataclass(frozen=True)
class Character:
    """One character's sheet.

    `id` never changes. `overrides` holds the referee's own figures, by the keys of `figures.FIGURES`.

    A retainer has a `morale` (2d6, as for monsters), and `employer` is the id of whoever pays them. `xp_bonus` is the
    referee's own percentage, in place of the prime requisite's; at 0 it counts only with `no_xp_bonus`. `xp` is kept
    only while there is no class to hold it. Someone who is `away` stays out of fights and shares of experience.
    """

    id: str
    name: str
    hit_points: int
    max_hit_points: int
    race: Race = Race.HUMAN
    alignment: Alignment = Alignment.NEUTRAL
    classes: tuple[ClassLevel, ...] = ()
    abilities: Abilities | None = None
    gear: Gear = Gear()
    overrides: Mapping[str, int] = field(default_factory=dict)
    morale: int | None = None
    employer: str = ""
    xp: int = 0
    xp_bonus: int = 0
    conditions: tuple[Condition, ...] = ()
    spellbook: Spellbook = field(default_factory=Spellbook)
    away: bool = False
    notes: str = ""
    no_xp_bonus: bool = False

    def __post_init__(self) -> None:
        _check_name("A character", self.name)
        check_range("Full hit points", self.max_hit_points, 1, MAX_HIT_POINTS)
        check_range("Hit points", self.hit_points, -MAX_HIT_POINTS, MAX_HIT_POINTS)
        check_range("Experience", self.xp, 0, MAX_XP)
        check_range("The experience bonus", self.xp_bonus, -MAX_FIGURE, MAX_FIGURE)
        check_range("The length of the notes", len(self.notes), 0, MAX_NOTES)
        if self.morale is not None:
            check_range("Morale", self.morale, LOWEST_MORALE, HIGHEST_MORALE)
        if len({each.character_class.base for each in self.classes}) != len(self.classes):
            raise RuleError(f"{self.name} cannot hold the same class twice.")

    @property
    def is_retainer(self) -> bool:
        return self.morale is not None

    @property
    def entered_xp_bonus(self) -> int | None:
        """The referee's own percentage, or None if the prime requisite decides."""
        return self.xp_bonus if self.xp_bonus or self.no_xp_bonus else None

    @property
    def is_down(self) -> bool:
        return self.hit_points <= 0

    def level_in(self, character_class: CharacterClass) -> int:
        """Their level in this class, or 0 if they do not have it. A paladin is also a fighter."""
        held = (each for each in self.classes if character_class in (each.character_class, each.character_class.base))
        return next((each.level for each in held), 0)

    def held(self, character_class: CharacterClass) -> ClassLevel:
        """Their progress in exactly this class. Refused if they do not have it."""
        for each in self.classes:
            if each.character_class is character_class:
                return each
        raise RuleError(f"{self.name} is not a {character_class}.")

    def holding(self, changed: ClassLevel) -> Character:
        """Return the character with `changed` in place of their progress in that class."""
        classes = (changed if each.character_class is changed.character_class else each for each in self.classes)
        return replace(self, classes=tuple(classes))

    @property
    def is_fighter(self) -> bool:
        return self.level_in(CharacterClass.FIGHTER) > 0

    @property
    def level(self) -> int:
        """The highest level in any class, and 1 with none."""
        return max((each.level for each in self.classes), default=1)

    def with_hit_points(self, hit_points: int) -> Character:
        return replace(self, hit_points=max(-MAX_HIT_POINTS, min(MAX_HIT_POINTS, hit_points)))

    def with_condition(self, condition: Condition) -> Character:
        """Return the character with this condition, in place of any of the same name."""
        return replace(self, conditions=(*self.without_condition(condition.name).conditions, condition))

    def without_condition(self, name: str) -> Character:
        return replace(self, conditions=tuple(each for each in self.conditions if each.name != name))

    def after_days(self, days: int) -> Character:
        """Count the conditions down. One that reaches 0 stays, due, until the referee removes it."""
        counted = (c if c.days is None else replace(c, days=max(0, c.days - days)) for c in self.conditions)
        return replace(self, conditions=tuple(counted))


@dataclass(frozen=True)
class Party:
    """Characters in marching order. `last_number` keeps a removed character's id from being used again."""

    characters: tuple[Character, ...] = ()
    last_number: int = 0

    def __post_init__(self) -> None:
        if len(self.characters) > MAX_CHARACTERS:
            raise RuleError(
                f"A party holds at most {MAX_CHARACTERS} characters. Remove one, or start another campaign."
            )
        if len({each.id for each in self.characters}) != len(self.characters):
            raise RuleError("Two characters have the same id.")

    def __iter__(self) -> Iterator[Character]:
        return iter(self.characters)

    def __len__(self) -> int:
        return len(self.characters)

    @property
    def present(self) -> tuple[Character, ...]:
        """Those who take part in a fight."""
        return tuple(each for each in self if not each.away)

    @property
    def standing(self) -> tuple[Character, ...]:
        """Those who are present and not down. They make the party's rolls, and share its experience."""
        return tuple(each for each in self.present if not each.is_down)

    def get(self, character_id: str) -> Character | None:
        return next((each for each in self if each.id == character_id), None)

    def character(self, character_id: str) -> Character:
        found = self.get(character_id)
        if found is None:
            raise RuleError("That character is no longer in the party.")
        return found

    def adding(self, character: Character) -> Party:
        """Return the party with this character added at the end.

        They get a new id, and a number if their name is taken.
        """
        number = self.last_number + 1
        while self.get(f"c{number}"):
            number += 1
        name = _unused_name(character.name, (each.name for each in self))
        return Party((*self.characters, replace(character, id=f"c{number}", name=name)), number)

    def with_character(self, character: Character) -> Party:
        """Put a changed character back. One who has been removed meanwhile stays removed."""
        return replace(self, characters=tuple(character if each.id == character.id else each for each in self))

    def without(self, character_id: str) -> Party:
        """Return the party without this character. Their retainers stay, with no employer."""
        rest = (each for each in self if each.id != character_id)
        return replace(
            self, characters=tuple(replace(c, employer="") if c.employer == character_id else c for c in rest)
        )

    def moving(self, character_id: str, places: int) -> Party:
        """Change the marching order. Negative `places` are towards the front."""
        order = list(self.characters)
        at = order.index(self.character(character_id))
        order.insert(max(0, at + places), order.pop(at))
        return replace(self, characters=tuple(order))

    def retainers_of(self, character_id: str) -> tuple[Character, ...]:
        return tuple(each for each in self if each.employer == character_id)
