"""What a spell, an item or a monster's power does, and what a creature is proof against. See docs/effects.md.

A fight keeps copies of these, so field names are a stored format. Dice, lengths and modifiers are text, in which
braces hold a formula.
"""

from __future__ import annotations

from collections.abc import Iterable, Set
from dataclasses import dataclass, fields
from functools import cached_property

DAMAGE_TYPES = ("fire", "cold", "lightning", "acid", "poison", "gas", "holy")
TYPES = (
    *DAMAGE_TYPES,
    *("sleep", "charm", "hold", "paralysis", "petrification", "disease", "fear", "death", "drain"),
    *("curse", "blistering", "healing"),
)
MEANS = (
    *("attack", "weapon", "melee", "missile", "ordinary", "silver", "magic", "+1", "+2", "+3", "+4", "+5"),
    *("spell", "breath", "enchanted", "all"),
)
CONDITIONS = (
    *("asleep", "paralysed", "stunned", "knocked-out", "petrified", "charmed", "blind", "deafened", "prone"),
    *("poisoned", "diseased", "entangled", "afraid", "confused", "invisible", "hasted", "slowed", "vanished"),
)
SAVES = ("death", "wands", "stone", "breath", "spells")
SELF, ONE, AREA, ALLIES, FOES = GROUPS = ("self", "one", "area", "allies", "foes")
# The values of `on` that are no attack's name.
AGAIN, LATER, ALWAYS, HIT, STRUCK = MOMENTS = ("again", "later", "always", "hit", "struck")
# Those at which someone chooses to use an effect.
ACTIONS = ("", AGAIN, LATER)
HALF, DEAD, ALL, PERMANENT, THE_FIGHT = "half", "dead", "all", "permanent", "the fight"
_WELCOME = ("", "invisible", "hasted")
_TYPE_OF = {
    "asleep": "sleep",
    "charmed": "charm",
    "paralysed": "paralysis",
    "petrified": "petrification",
    "poisoned": "poison",
    "diseased": "disease",
    "afraid": "fear",
}


def fitting(phrases: Iterable[str], tags: Set[str]) -> str:
    """The first phrase, such as `ordinary fire`, whose every word is among the tags. Empty if there is none."""
    return next((each for each in phrases if each == ALL or tags >= set(each.split())), "")


@dataclass(frozen=True)
class Saving:
    """The saving throw that an effect allows. With no `against` there is none.

    `passed` is what a successful save leaves: `half`, a condition, or empty for no harm at all.
    """

    against: str = ""
    passed: str = ""
    modifier: int = 0
    alone: int = 0
    unwilling: bool = False


@dataclass(frozen=True)
class Modifiers:
    to_hit: str = ""
    damage: str = ""
    saves: str = ""
    morale: str = ""
    foes_to_hit: str = ""
    ac_bonus: str = ""
    ac: str = ""
    ac_is: str = ""
    damage_times: str = ""
    taken_a_die: str = ""
    strength: str = ""
    strength_is: str = ""
    images: str = ""

    @cached_property
    def given(self) -> dict[str, str]:
        """The modifiers that are not empty, by name."""
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name))}


@dataclass(frozen=True)
class Regeneration:
    points: int = 0
    after: str = ""
    rises: str = ""
    except_: tuple[str, ...] = ()


@dataclass(frozen=True)
class Defences:
    """What a creature resists.

    Each list holds phrases for `fitting`. In a file, these keys are not nested: they stand beside the other keys of the
    monster, routine or effect.
    """

    harmed_only_by: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    half_damage: tuple[str, ...] = ()
    always_saves: tuple[str, ...] = ()
    magic_resistance: int = 0
    regeneration: Regeneration = Regeneration()


NO_DEFENCES = Defences()


@dataclass(frozen=True)
class Effect:
    """One thing that a spell, an item or a monster's power does.

    The effects of an entry that have the same `use` happen together, in their order.
    """

    use: str = ""
    on: str = ""
    routine: str = ""
    free: bool = False
    uses: int = 0
    targets: str = ONE
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    least_hd: str = ""
    most_hd: str = ""
    least_hp: int = 0
    most_hp: int = 0
    pool: str = ""
    single_from: str = ""
    missiles: str = ""
    attack: str = ""
    chance: str = ""
    save: Saving = Saving()
    survival: str = ""
    damage: str = ""
    type: str = ""
    heal: str = ""
    drains: int = 0
    kills: bool = False
    cures: tuple[str, ...] = ()
    condition: str = ""
    each_round: str = ""
    modifiers: Modifiers = Modifiers()
    versus: tuple[str, ...] = ()
    defences: Defences = NO_DEFENCES
    forbids: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    stacks: bool = False
    lasts: str = ""
    after: str = ""
    summons: str = ""
    spell: str = ""
    level: int = 0
    special: str = ""
    says: str = ""
    note: str = ""

    @property
    def is_action(self) -> bool:
        """Whether someone chooses to use it, as against its working by itself or on a hit."""
        return self.on in ACTIONS

    @cached_property
    def types(self) -> frozenset[str]:
        """Its `type`, and those that follow from what it does."""
        implied = {"death": self.kills, "drain": self.drains, "healing": self.heal}
        named = {*self.type.split(), _TYPE_OF.get(self.condition, "")}
        return frozenset(filter(None, named | {name for name, does in implied.items() if does}))

    @cached_property
    def is_hostile(self) -> bool:
        """Whether it is meant for enemies."""
        harms = self.damage or self.each_round or self.drains or self.kills or self.attack or self.special
        return bool(harms or self.save.against or self.condition not in _WELCOME or self.targets == FOES)

    @property
    def changes_rolls(self) -> bool:
        """Whether it has modifiers, defences, `forbids` or `ends`, which bear on its holder's later turns."""
        return bool(self.modifiers.given or self.forbids or self.ends) or self.defences != NO_DEFENCES
