"""Hiring retainers, and whether they stay after an adventure."""

from __future__ import annotations

from dataclasses import replace
from enum import IntEnum

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.rules.basics._hiring import most_retainers, reaction_modifier, retainer_loyalty
from tableside.rules.becmi import morale
from tableside.rules.delve.trip import Trip
from tableside.rules.fight.state import Topic
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.rules.odnd.abilities import average_score
from tableside.rules.odnd.classes import Alignment
from tableside.rules.party import typed_line
from tableside.rules.party.character import (
    HIGHEST_MORALE,
    LOWEST_MORALE,
    Character,
    _check_alive,
    _renamed,
    check_range,
)
from tableside.rules.words import counted
from tableside.rules.working import _citing

_OFFER = "basics/hiring-offer"


class _Answer(IntEnum):
    """An applicant's answer. Each value is the index of its row in the table of offers."""

    OFFENDED = 0
    REFUSES = 1
    UNDECIDED = 2
    ACCEPTS = 3
    EAGER = 4


def _charisma(employer: Character) -> int:
    return employer.abilities.charisma if employer.abilities else average_score()


def retainers(trip: Trip, employer: Character) -> tuple[int, int]:
    """How many living retainers a character has, and how many their Charisma allows. Unknown Charisma is average."""
    serving = sum(not each.is_down for each in trip.party.retainers_of(employer.id))
    return serving, most_retainers(_charisma(employer)).value


def hire(
    trip: Trip, who: str, applicant: str, *, modifier: int = 0, roll: int | None = None, override: bool = False
) -> None:
    """Make an offer to an `applicant` such as `Hob fighter 7 6`, who joins behind their employer if they accept.

    `modifier` is for the offer and the employer's name, and `roll` is 2d6 from the table. Too many retainers, or one
    of a higher level than the employer, need `override`.
    """
    employer, table = trip.party.character(who), library().table(_OFFER)
    _check_alive(employer, "hire anyone", override=override)
    newcomer, *others = typed_line.read_characters(applicant, rules=trip.scene.rules)
    if others:
        raise RuleError("Make the offer to one applicant at a time.")
    check_range("The modifier", modifier, -table.figure("offer") - table.figure("reputation"), table.figure("offer"))
    serving, most = retainers(trip, employer)
    if serving >= most and not override:
        raise _OverridableError(
            f"{employer.name} has {counted(serving, 'retainer')}, and their Charisma allows {most}."
        )
    if newcomer.level > employer.level and not override:
        raise _OverridableError(f"{newcomer.name} is of a higher level than {employer.name}, and would not serve.")
    answer, working = _ask(trip, employer, modifier, roll)
    if answer >= _Answer.ACCEPTS:
        return _join(trip, employer, newcomer, answer, working)
    if answer is _Answer.OFFENDED:
        trip.change(ill_will=trip.delve.ill_will + 1)
    said = {
        _Answer.OFFENDED: f"refuses, and bears ill will: later offers here are at {signed(table.figure('ill_will'))}",
        _Answer.REFUSES: "refuses the offer",
        _Answer.UNDECIDED: "is undecided. Roll again",
    }
    return trip.scene.say(f"{newcomer.name} {said[answer]}.", working, rule=_OFFER)


def _ask(trip: Trip, employer: Character, modifier: int, typed: int | None) -> tuple[_Answer, list[str]]:
    """Roll an applicant's answer, and return it with its working. An undecided one is rolled again, unless `typed`."""
    table, working = library().table(_OFFER), []
    changes = {
        "Charisma": reaction_modifier(_charisma(employer)).value,
        "the offer": modifier,
        "ill will": table.figure("ill_will") * bool(trip.delve.ill_will),
    }
    added = "".join(f", {signed(change)} for {why}" for why, change in changes.items() if change)
    while True:
        roll = trip.scene.roll(table.dice, typed)
        answer = _Answer(table.index(total := roll + sum(changes.values())))
        line = f"{table.dice}: {roll}{added}{f', makes {total}' * bool(added)}: {table.row(total).key}"
        working.append(_citing(line, _OFFER))
        if answer is not _Answer.UNDECIDED or typed is not None:
            return answer, working


def _join(trip: Trip, employer: Character, newcomer: Character, answer: _Answer, working: list[str]) -> None:
    loyalty = retainer_loyalty(_charisma(employer), chaotic=employer.alignment is Alignment.CHAOTIC)
    rating = loyalty.value + library().table(_OFFER).figure("eager") * (answer is _Answer.EAGER)
    rating = max(LOWEST_MORALE, min(HIGHEST_MORALE, rating))
    party = trip.party.adding(replace(newcomer, morale=rating, employer=employer.id))
    place = party.characters.index(employer) + 1
    trip.scene.change(party=party.moving(party.characters[-1].id, place - len(party) + 1))
    text = f"{party.characters[-1].name} enters the service of {employer.name}"
    told = " ".join((f"{text}, with a loyalty of {rating}.", *_renamed([newcomer], party)))
    trip.scene.say(told, [*working, *loyalty.reasons], rule=_OFFER)
    trip._record(Topic.NOTE, f"{text}.")


def forget_ill_will(trip: Trip) -> None:
    """Clear the ill will of offended applicants, as when the party hires in another district."""
    trip.change(ill_will=0)
    trip.scene.say("Nobody here bears the party ill will.", rule=_OFFER)


def check_loyalty(trip: Trip) -> None:
    """Roll each retainer's loyalty after an adventure. One who fails leaves their employer, and is marked as away."""
    if not (serving := [each for each in trip.party.standing if each.is_retainer]):
        raise RuleError("No retainer is present.")
    for each in serving:
        roll = trip.scene.dice.roll(library().entry(morale.RULE).phrase("dice"))
        stays = roll.total <= morale.holds_on(each.morale or 0)
        text = f"{each.name} {'stays' if stays else 'leaves for good'}."
        told = f"Loyalty {'holds' if stays else 'fails'}: {text}"
        trip.scene.say(told, [f"{each.name}, loyalty {each.morale}: {roll}"], rule="basics/retainers")
        if not stays:
            trip._put(replace(each, away=True, employer=""))
            trip._record(Topic.NOTE, text)
