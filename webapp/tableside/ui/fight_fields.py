"""Reads the numbers that are typed on the fight's cards, which the party's page shows too."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict

from tableside.rules.inputs import Number
from tableside.rules.party.character import MAX_HIT_POINTS
from tableside.rules.words import listed
from tableside.ui.session import Args, Session

_QUOTED = 30


class Answer(TypedDict):
    """What was typed for one prompt, as keyword arguments for `prompts.answer`."""

    roll: int | None
    damage: int | None
    modifier: int
    totals: dict[str, int]


def number(args: Args, key: str, label: str, high: int = MAX_HIT_POINTS) -> int | None:
    return Number(label, 0, high).read_optional(args.get(key, ""))


def group(args: Args, name: str) -> dict[str, str]:
    """The fields that are named `NAME KEY`, by key."""
    return {key.removeprefix(f"{name} "): text for key, text in args.items() if key.startswith(f"{name} ")}


def numbers(args: Args, name: str, label: str) -> dict[str, int]:
    """Read the fields of a `group` as numbers, by key, leaving out the empty ones."""
    fields = group(args, name)
    return {key: found for key in fields if (found := number(fields, key, label)) is not None}


def by_blow(args: Args, name: str, label: str) -> list[int | None]:
    """Read a `group` whose keys count the blows from 1, as a list with None for each empty field."""
    fields = group(args, name)
    return [number(fields, str(place + 1), label) for place in range(len(fields))]


def answer(args: Args, prompt: int | str) -> Answer:
    """Read one prompt's fields. They have its id in their names, so that one tap can send those of several prompts."""
    return Answer(
        roll=number(args, f"roll {prompt}", "The roll"),
        damage=number(args, f"damage {prompt}", "Damage"),
        modifier=int(args.get(f"modifier {prompt}") or 0),
        totals=numbers(args, f"die {prompt}", "A roll"),
    )


def dice(args: Args) -> list[str]:
    """All that was typed for rolls and damage, on an attack's card or a prompt."""
    return [*group(args, "roll").values(), *group(args, "damage").values()]


def tell_unused(session: Session, typed: Iterable[object]) -> None:
    """Tell the user that these typed values were not used by their tap. Empty ones are passed over."""
    if texts := [text[:_QUOTED] for each in typed if each is not None and (text := str(each).strip())]:
        session.toast(f"The {listed(texts, 6)} that you typed {'was' if len(texts) == 1 else 'were'} not used.")
