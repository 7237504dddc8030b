"""The registry of offers. An offer is something that a design can buy.

It is one typed function, as a calculator is. Its keys in a file and its fields on the page follow from that.

@offer("compressible", Group.MODIFIER)
def compressible(quote: Quote, levels: Annotated[int, Number("Levels", 1, 20)] = 1) -> None: ...
"""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from tableside.rules.calculator import Parameter
from tableside.rules.inputs import Choice
from tableside.rules.powers import book
from tableside.rules.powers.design import Design, Purchase
from tableside.rules.powers.offers.quote import Quote

F = TypeVar("F", bound=Callable[..., None])


class Group(StrEnum):
    """The kinds of offer. The values of the first four are the names of the fields of a design that hold them."""

    MODIFIER = "modifiers"
    WEAPON = "weapons"
    ATTACK = "attacks"
    POWER = "powers"
    DAMAGE = "damage"
    ARCANE_MODIFIER = "arcane modifiers"
    ENHANCEMENT = "enhancements"
    EFFECT = "enhanced attack types"
    ADVANTAGE = "advantages"


LISTS = (Group.MODIFIER, Group.WEAPON, Group.ATTACK, Group.POWER)
_PARTS = {
    Group.MODIFIER: (Group.ADVANTAGE,),
    Group.WEAPON: (Group.ENHANCEMENT, Group.EFFECT, Group.ADVANTAGE),
    Group.ATTACK: (Group.DAMAGE, Group.ARCANE_MODIFIER, Group.EFFECT, Group.ADVANTAGE),
    Group.POWER: (Group.ADVANTAGE,),
}


@dataclass(frozen=True)
class Offer:
    """Something that a design can buy, with the function that prices it.

    `rule` is the slug of its entry. One that `repeats` may be bought more than once in one place.
    """

    kind: str
    group: Group
    rule: str
    function: Callable[..., None]
    label: str = ""
    repeats: bool = False
    takes_parts: bool = True

    @cached_property
    def title(self) -> str:
        title = self.label or book.entry(self.rule).title.removesuffix(" by Size")
        return title.removesuffix(" Attack") if self.group in (Group.DAMAGE, Group.EFFECT) else title

    @property
    def part_groups(self) -> tuple[Group, ...]:
        return _PARTS.get(self.group, ()) if self.takes_parts else ()

    @cached_property
    def options(self) -> dict[str, Parameter]:
        _, *parameters = inspect.signature(self.function, eval_str=True).parameters.values()
        found = (Parameter(each.name, typing.get_args(each.annotation)[1], each.default) for each in parameters)
        return {option.key: option for option in found}

    def setting(self, purchase: Purchase, key: str) -> object:
        return purchase.options.get(key, self.options[key].default)

    def fill(self, quote: Quote, purchase: Purchase) -> Quote:
        self.function(quote, **{self.options[key].name: value for key, value in purchase.options.items()})
        return quote


OFFERS: dict[str, Offer] = {}


def offer(
    kind: str, group: Group, *, rule: str = "", label: str = "", repeats: bool = False, takes_parts: bool = True
) -> Callable[[F], F]:
    def register(function: F) -> F:
        OFFERS[kind] = Offer(kind, group, rule or kind, function, label, repeats, takes_parts)
        return function

    return register


def offers_in(*groups: Group) -> list[Offer]:
    return [each for group in groups for each in OFFERS.values() if each.group is group]


def purchases_in(design: Design, group: Group) -> tuple[Purchase, ...]:
    found: tuple[Purchase, ...] = getattr(design, group.value)
    return found


def scale(label: str, slug: str) -> Choice:
    """A choice among the steps of an entry's scale of times."""
    return Choice(label, lambda: book.listed(slug, "scale"))
