"""One attack: the weapon, its modifiers, and the roll on the Combat Results table."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tableside.content import markup
from tableside.content.draw import draw
from tableside.content.library import library
from tableside.dice import scripted
from tableside.rules.maze import chances, charts
from tableside.rules.maze.state import Creature, Game, Kind
from tableside.rules.maze.turn import Turn
from tableside.rules.words import counted

FRONT, SECOND = 0, 1


class Attack(NamedTuple):
    """A weapon and the `modifiers` to its roll, each as a reason and an amount."""

    weapon: str
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def modifier(self) -> int:
        return sum([amount for _, amount in self.modifiers])

    @property
    def harm(self) -> chances.Harm:
        return chances.harm(self.weapon, self.modifier)


class Blow(NamedTuple):
    die: int
    wounds: int


def ranks_of(side: Sequence[Creature]) -> dict[str, int]:
    """Return the rank, from 0, of each creature of a side by its id. Ranks fill up in the order given."""
    width = charts.rule("combat").figure("rank")
    return {creature.id: place // width for place, creature in enumerate(side)}


def line_up(game: Game) -> dict[str, int]:
    """The rank of everyone on both sides, as they would stand now."""
    return ranks_of(game.standing) | ranks_of(game.foes)


def rank(game: Game, creature: Creature) -> int:
    """Return a creature's rank: in a fight, the one it had as the round began; otherwise the one it would take."""
    if game.encounter and creature.id in game.encounter.ranks:
        return game.encounter.ranks[creature.id]
    return line_up(game)[creature.id]


def in_front(game: Game, side: Sequence[Creature]) -> list[Creature]:
    return [creature for creature in side if rank(game, creature) == FRONT]


def attack_of(game: Game, creature: Creature, from_rank: int | None = None) -> Attack | None:
    """Return a creature's best attack from its own rank or `from_rank`, or None if it has no weapon that reaches."""
    from_rank = rank(game, creature) if from_rank is None else from_rank
    if from_rank > SECOND:
        return None
    held = game.held_by(creature.id)
    magic = tuple([(item.name, item.bonus) for item in held if item.kind is Kind.WEAPON])
    modifiers = (
        ("combat bonus" if creature.species and not creature.weapons else "skill", creature.skill),
        ("strength", creature.strength),
        ("drunk", charts.rule("fountain").figure("drunk") if creature.drunk else 0),
        ("stench", charts.rule("specials").figure("stench") if creature.sickened else 0),
    )
    deft = bool(held) and game.wearing(creature, "Dexterity")
    return _best(creature.weapons, magic, modifiers, shooting=from_rank == SECOND, deft=deft)


@cache
def _best(
    weapons: tuple[str, ...],
    magic: tuple[tuple[str, int], ...],
    modifiers: tuple[tuple[str, int], ...],
    *,
    shooting: bool,
    deft: bool,
) -> Attack | None:
    dexterity = ("dexterity", charts.rule("medallion").figure("dexterity") if deft and shooting else 0)
    arms = [arm for arm in (*magic, *((name, 0) for name in weapons)) if (arm[0] in charts.missiles()) == shooting]
    attacks = [
        Attack(weapon, tuple(each for each in (*modifiers, ("magic", bonus), dexterity) if each[1]))
        for weapon, bonus in arms or ([] if shooting else [(charts.unarmed(), 0)])
    ]
    return max(attacks, key=lambda attack: attack.harm.mean, default=None)


def wounds_a_round(game: Game, side: Sequence[Creature]) -> Fraction:
    """The mean wounds that these fighters' weapons deal, as they now stand."""
    attacks = ((attack_of(game, creature), creature.attacks) for creature in side)
    return sum((attack.harm.mean * count for attack, count in attacks if attack), Fraction(0))


def strike(turn: Turn, attacker: str, attack: Attack) -> Blow:
    """Roll one attack and note its working. The caller deals the wounds."""
    roll = turn.dice.roll(charts.table("combat-results").dice)
    wounds, working, row = _read(roll.faces, attack)
    turn.note(f"{attacker}, {working}", "combat-results", row)
    return Blow(roll.total, wounds)


@cache
def _read(faces: tuple[int, ...], attack: Attack) -> tuple[int, str, int | None]:
    """Read the Combat Results table for a roll, and return the wounds, the working and the row.

    The working names only the weapon's column. It is cached, since most of a game's draws are these few.
    """
    table = charts.table("combat-results")
    step = draw(table, library=library(), dice=scripted(*faces), modifier=attack.modifier).steps[0]
    wounds = charts.wounds(attack.weapon, step.roll or 0)
    reasons = ", ".join(f"{reason} {markup.signed(amount)}" for reason, amount in attack.modifiers)
    working = f"{step.working} ({reasons})" if reasons else step.working
    return wounds, f"{attack.weapon} column: {working} → {counted(wounds, 'wound')}", step.row
