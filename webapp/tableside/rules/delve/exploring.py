"""Listening, searching, doors, locks and traps, with each character's own chances."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tableside.content.library import library
from tableside.rules.basics._exploring import LISTENING, SECRET_DOORS, TRAPS, chance_by_race
from tableside.rules.delve import turns
from tableside.rules.delve.trip import Trip
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.thieves import Skill
from tableside.rules.party import figures
from tableside.rules.party.character import Character, _check_alive
from tableside.rules.words import listed

_MOST_NAMES = 6
_ANYONE = Character("", "Someone", 1, 1)


class Task(StrEnum):
    LISTEN = "listen"
    SEARCH = "search"
    FORCE = "force"
    PICK = "pick"
    DISARM = "disarm"
    SPRING = "spring"


@dataclass(frozen=True)
class Chance:
    """The odds of one roll: `chances` on a die of `sides`. `deed` says what a success does, as "hears a noise"."""

    deed: str
    chances: int
    sides: int
    rule: str

    def __str__(self) -> str:
        return f"{self.chances}%" if self.sides == 100 else f"{self.chances} in {self.sides}"


def chances_of(character: Character, task: Task) -> tuple[Chance, ...]:
    """The rolls that the task calls for: two for a search, and none for a thief's task that they cannot try."""
    if task is Task.LISTEN:
        keen = figures.skill(character, Skill.HEAR_NOISE).value or chance_by_race(LISTENING, character.race).value
        return (Chance("hears any noise", keen, 6, LISTENING),)
    if task is Task.SEARCH:
        sought = {"finds any secret door": SECRET_DOORS, "finds any room trap": TRAPS}
        return tuple(Chance(deed, chance_by_race(rule, character.race).value, 6, rule) for deed, rule in sought.items())
    if task is Task.FORCE:
        return (Chance("forces the door", figures.open_doors(character).value, 6, "basics/doors"),)
    if task is Task.SPRING:
        return (Chance("springs the trap", library().entry(TRAPS).figure("springs"), 6, TRAPS),)
    skill, deed = (
        (Skill.OPEN_LOCKS, "picks the lock") if task is Task.PICK else (Skill.REMOVE_TRAPS, "removes the trap")
    )
    chance = figures.skill(character, skill).value
    return (Chance(deed, chance, skill.sides, "odnd/thief-skills"),) if chance else ()


def attempt(trip: Trip, task: Task, who: str = "", *, override: bool = False) -> None:
    """Roll a task for one character, or with no `who` for everyone who can. With no party, an ordinary human tries.

    A search takes a turn. The dead, and a search in the middle of a fight, need `override`.
    """
    trying = [trip.party.character(who)] if who else list(trip.party.standing) or [_ANYONE]
    _check_alive(trying[0], "try", override=override)
    rolls = [(each, chance) for each in trying for chance in chances_of(each, task)]
    if not rolls:
        raise RuleError(
            "Only a thief can try that. Give a character the class, or a chance under Figures on their sheet."
        )
    passed: dict[str, list[str]] = {chance.deed: [] for _, chance in rolls}
    working = []
    for each, chance in rolls:
        roll = trip.scene.dice.die(chance.sides)
        working.append(f"{each.name} {chance.deed} {chance}: rolled {roll}")
        passed[chance.deed] += [each.name] * (roll <= chance.chances)
    text = " ".join(_told(deed, names, trying) for deed, names in passed.items())
    trip.scene.say(text, working, rule=rolls[0][1].rule)
    if task is Task.FORCE and not any(passed.values()):
        trip.change(noisy=True)
        trip.scene.say("The noise warns whatever is behind it.")
    if task is Task.SEARCH:
        turns.next_turn(trip, override=override)


def _told(deed: str, names: list[str], trying: list[Character]) -> str:
    verb, _, rest = deed.partition(" ")
    if names:
        return f"{listed(names, _MOST_NAMES)} {verb if len(names) == 1 else verb[:-1]} {rest}."
    rest = rest.replace("any ", "a ")
    return f"{trying[0].name} does not {verb[:-1]} {rest}." if len(trying) == 1 else f"Nobody {verb} {rest}."
