"""Reading what a referee types: `2d6 orcs, ogre`, and figures such as `hd 3+1 ac 5 damage 1d8`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields

from tableside.content.entries import Monster
from tableside.dice import DiceError
from tableside.dice.expression import _parse_notation
from tableside.rules.fight.state import MAX_COMBATANTS
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Number
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.party import typed_line
from tableside.rules.party.character import HIGHEST_MORALE, LOWEST_MORALE, MAX_HIT_POINTS
from tableside.rules.party.typed_line import HIT_POINTS

MAX_NAME = 50
MAX_BLOWS = 20
MAX_DICE_TEXT = 40
ARMOUR_CLASS = typed_line.ARMOUR_CLASS
MORALE = Number("Morale", LOWEST_MORALE, HIGHEST_MORALE)


@dataclass(frozen=True)
class Figures:
    """The referee's own figures for a creature. `damage` has dice for each blow."""

    hit_dice: str | None = None
    armour_class: int | None = None
    hit_points: int | None = None
    morale: int | None = None
    damage: tuple[str, ...] | None = None

    def over(self, others: Figures) -> Figures:
        """Return these figures, with any that are missing taken from `others`."""
        pairs = ((getattr(self, each.name), getattr(others, each.name)) for each in fields(self))
        return Figures(*(theirs if ours is None else ours for ours, theirs in pairs))

    def __str__(self) -> str:
        """Write the figures in the form that `read_figures` reads."""
        values = (self.hit_dice, self.armour_class, self.hit_points, self.morale, self.damage and "/".join(self.damage))
        labelled = zip(("HD", "AC", "hp", "morale", "damage"), values, strict=True)
        return ", ".join(f"{label} {value}" for label, value in labelled if value is not None)


@dataclass(frozen=True)
class Wanted:
    """One group on a typed line.

    `count` is a number or dice. A `character` joins the party, an `ally` only this fight.
    """

    name: str
    count: str = "1"
    figures: Figures = Figures()
    ally: bool = False
    character: bool = False
    # All that its figures say, what had to be guessed of them, and what the fight has no use for.
    _printed: Monster | None = field(default=None, compare=False, repr=False)
    _doubts: tuple[str, ...] = field(default=(), compare=False, repr=False)
    _unused: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # How it was worded: with a number, with that after the name, after a comma, and with labels that nobody types.
    _counted: bool = field(default=False, compare=False, repr=False)
    _count_follows: bool = field(default=False, compare=False, repr=False)
    _after_comma: bool = field(default=False, compare=False, repr=False)
    _from_book: bool = field(default=False, compare=False, repr=False)


def read_amount(text: str, what: str) -> str:
    """Check that the text is a number or plain dice, and return its canonical form. `what` names it in a refusal."""
    if len(text) > MAX_DICE_TEXT:
        raise RuleError(f"{what} can be at most {MAX_DICE_TEXT} characters long.")
    try:
        dice = _parse_notation(text)
    except DiceError as error:
        raise RuleError(f"{what} must be a number or dice such as 2d6, not {text!r}: {error.reason}.") from None
    if dice.is_comparison or dice.maximum is None or not 0 <= dice.maximum <= MAX_HIT_POINTS:
        raise RuleError(f"{what} must be a number or dice that come to at most {MAX_HIT_POINTS:,}, not {text!r}.")
    return dice.notation


def read_damage(text: str) -> tuple[str, ...]:
    """Read the damage of each blow of a routine: `1d3/1d3/1d4` is three blows."""
    blows = text.split("/")
    if len(blows) > MAX_BLOWS:
        raise RuleError(f"A routine can have at most {MAX_BLOWS} blows, not {len(blows)}.")
    return tuple(read_amount(each, "Damage") for each in blows)


def figures_from(values: dict[str, str]) -> Figures:
    """Read figures from texts that are keyed by the field names of `Figures`. An empty text gives no figure."""
    given = {key: text.strip() for key, text in values.items() if text.strip()}
    return Figures(
        HitDice.parse(given["hit_dice"]).starred if "hit_dice" in given else None,
        ARMOUR_CLASS.read(given["armour_class"]) if "armour_class" in given else None,
        HIT_POINTS.read(given["hit_points"]) if "hit_points" in given else None,
        MORALE.read(given["morale"]) if "morale" in given else None,
        read_damage(given["damage"]) if "damage" in given else None,
    )


def read_figures(text: str) -> Figures:
    """The labelled figures in a text, such as `hd 3+1 ac 5`. Other words are passed over."""
    if not text:
        return Figures()
    from tableside.rules.fight import _typed_line

    return _typed_line.read_figures(text)


def read_line(line: str) -> list[Wanted]:
    """Read a typed line into its groups, which commas, semicolons, `and` or `+` separate.

    Figures with no name belong to the group before them.
    """
    from tableside.rules.fight import _typed_line

    return _typed_line.read_line(line)


def _tidied(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(re.sub("[−–—]", "-", printable).split())


def _count(text: str, name: str) -> str:
    if text.isdecimal() and not 1 <= int(text) <= MAX_COMBATANTS:
        raise RuleError(f"The number of {name} must be from 1 to {MAX_COMBATANTS:,}, not {text[:20]}.")
    count = read_amount(text, f"The number of {name}")
    if not 1 <= (_parse_notation(count).maximum or 0) <= MAX_COMBATANTS:
        raise RuleError(f"The number of {name} must be from 1 to {MAX_COMBATANTS:,}, and {text} can fall outside that.")
    return count
