"""Which optional rules and rulings a table plays by. The switches themselves are declared in the packs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tableside.content._edition import Edition
from tableside.content.entries import Switch
from tableside.content.library import _books
from tableside.errors import TablesideError


class RuleError(TablesideError):
    """A rule cannot be applied to what it was given."""


class _OverridableError(RuleError):
    """A refusal that the referee may override, by making the same call with `override=True`."""


@dataclass(frozen=True)
class RulesInForce:
    """The choices that differ from the defaults, by switch id; and the referee's figures for `missing` marks.

    In a group's edition, the group's choices and figures hold wherever there are none of these.
    """

    choices: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, str] = field(default_factory=dict)
    _group: Edition = field(default_factory=Edition, repr=False)

    def choice(self, switch_id: str) -> str:
        switch = switch_named(switch_id)
        chosen = self._chosen(switch_id)
        return chosen if chosen is not None and chosen in switch.choices else switch.default

    def _chosen(self, switch_id: str) -> str | None:
        return self.choices.get(switch_id, self._group.choices.get(switch_id))

    def on(self, switch_id: str) -> bool:
        return self.choice(switch_id) == "on"

    def choosing(self, switch_id: str, choice: str) -> RulesInForce:
        """Return a copy with one switch set to `choice`. An unknown switch or choice is refused."""
        switch = switch_named(switch_id)
        if choice not in switch.choices:
            raise RuleError(f"{switch_id} is one of {', '.join(switch.choices)}, not {choice!r}.")
        return replace(self, choices={**self.choices, switch_id: choice})

    def with_house_rules(self, *, on: bool = True) -> RulesInForce:
        """Return a copy with all the house rules in force, or with all of them back at the books' defaults."""
        house = _house_rules()
        others = {switch: choice for switch, choice in self.choices.items() if switch not in house}
        overruled = {switch: switch_named(switch).default for switch in house if switch in self._group.choices}
        return replace(self, choices=others | (house if on else overruled))

    @property
    def all_house_rules(self) -> bool:
        return all(self.choice(switch) == choice for switch, choice in _house_rules().items())

    @property
    def house_round(self) -> bool:
        """Whether rounds follow the house order, and not BECMI's."""
        return self.choice("round") == "house"

    def describe(self, switch_id: str) -> str:
        """The switch as a result names it: "Flanking", or "Poison: By hit dice"."""
        switch, choice = switch_named(switch_id), self.choice(switch_id)
        return switch.title if choice == "on" else f"{switch.title}: {switch.choices[choice]}"

    def own_figure(self, entry_id: str, mark_key: str) -> str | None:
        """What the referee wrote in the field of a `missing` mark."""
        key = figure_key(entry_id, mark_key)
        return self.figures.get(key, self._group.figures.get(key))

    def with_figure(self, entry_id: str, mark_key: str, figure: str) -> RulesInForce:
        """Return a copy with the referee's figure for a `missing` mark. An empty figure removes the earlier one."""
        figures = {**self.figures, figure_key(entry_id, mark_key): figure.strip()}
        return replace(self, figures={key: value for key, value in figures.items() if value})


DEFAULT_RULES = RulesInForce()


def figure_key(entry_id: str, mark_key: str) -> str:
    """The stored key of the referee's figure for a mark."""
    return f"{entry_id}#{mark_key}"


def switch_named(switch_id: str) -> Switch:
    """A switch of any pack. An unknown id is refused."""
    switches = _books().switches
    if switch_id not in switches:
        raise RuleError(f"There is no switch {switch_id!r}. The switches are {', '.join(switches)}.")
    return switches[switch_id][0]


def _house_rules() -> dict[str, str]:
    """The house round, and every optional rule of the house pack switched on."""
    declared = _books().switches.values()
    optional = (switch.id for switch, entry_id in declared if entry_id.startswith("house/") and "on" in switch.choices)
    return {"round": "house", **dict.fromkeys(optional, "on")}
