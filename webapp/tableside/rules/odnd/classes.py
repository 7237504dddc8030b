"""The names that a character is described with: class, race, alignment and abilities."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from tableside.rules.in_force import RuleError

MAX_LEVEL = 100
LOWEST_SCORE, HIGHEST_SCORE = 3, 18


class _Named(StrEnum):
    @property
    def label(self) -> str:
        return self.value.capitalize().replace("_", " ")


class CharacterClass(_Named):
    FIGHTER = "fighter"
    PALADIN = "paladin"
    MAGIC_USER = "magic-user"
    CLERIC = "cleric"
    THIEF = "thief"

    @property
    def base(self) -> CharacterClass:
        """The class whose tables this one uses: a paladin is a fighter."""
        return CharacterClass.FIGHTER if self is CharacterClass.PALADIN else self

    @property
    def is_fighter(self) -> bool:
        return self.base is CharacterClass.FIGHTER

    @property
    def casts(self) -> bool:
        return self in (CharacterClass.MAGIC_USER, CharacterClass.CLERIC)


class Race(_Named):
    HUMAN = "human"
    DWARF = "dwarf"
    ELF = "elf"
    HALF_ELF = "half-elf"
    HOBBIT = "hobbit"


class Alignment(_Named):
    LAWFUL = "lawful"
    NEUTRAL = "neutral"
    CHAOTIC = "chaotic"


class Ability(_Named):
    STRENGTH = "strength"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CONSTITUTION = "constitution"
    DEXTERITY = "dexterity"
    CHARISMA = "charisma"

    @property
    def short(self) -> str:
        return self.value[:3].upper()


CLASS_ALIASES = {
    **dict.fromkeys(("f", "fighting-man", "fighting-men", "fighters"), "fighter"),
    **dict.fromkeys(("m", "mu", "mage", "wizard", "magic-users"), "magic-user"),
    **dict.fromkeys(("c", "priest", "clerics"), "cleric"),
    **dict.fromkeys(("t", "thieves", "rogue"), "thief"),
}
RACE_ALIASES = {
    **dict.fromkeys(("man", "men", "humans"), "human"),
    **dict.fromkeys(("dwarves", "dwarfs", "dwarven", "gnome"), "dwarf"),
    **dict.fromkeys(("elves", "elven"), "elf"),
    **dict.fromkeys(("half-elves", "half-elven"), "half-elf"),
    **dict.fromkeys(("halfling", "halflings", "hobbits"), "hobbit"),
}


@dataclass(frozen=True)
class Abilities:
    """The six scores. `percentile` is a fighter's roll at Strength 18, from 1 to 100."""

    strength: int = 9
    intelligence: int = 9
    wisdom: int = 9
    constitution: int = 9
    dexterity: int = 9
    charisma: int = 9
    percentile: int | None = None

    def __post_init__(self) -> None:
        for ability in Ability:
            if not LOWEST_SCORE <= self[ability] <= HIGHEST_SCORE:
                raise RuleError(f"{ability.label} must be from {LOWEST_SCORE} to {HIGHEST_SCORE}, not {self[ability]}.")
        if self.percentile is not None and not 1 <= self.percentile <= 100:
            raise RuleError(f"Percentile strength must be from 1 to 100, not {self.percentile}.")

    def __getitem__(self, ability: Ability) -> int:
        score: int = getattr(self, ability.value)
        return score

    def with_score(self, ability: Ability, score: int) -> Abilities:
        return replace(self, **{ability.value: score})

    def written(self, ability: Ability) -> str:
        """A score as it goes on a sheet: `15`, or `18/76`."""
        if ability is Ability.STRENGTH and self.percentile and self.strength == HIGHEST_SCORE:
            return f"{self.strength}/{self.percentile % 100:02}"
        return str(self[ability])


def check_level(level: int) -> int:
    """Return the level, or refuse it if it is out of range."""
    if not 1 <= level <= MAX_LEVEL:
        raise RuleError(f"A level must be from 1 to {MAX_LEVEL}, not {level}.")
    return level
