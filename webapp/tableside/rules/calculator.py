"""The registry of calculators. One typed function gives a form, a command and a search entry.

    @calculator("backstab", title="Backstab Damage", rule="odnd/backstab", about="The multiplier at a level.")
    def backstab(level: Annotated[int, Number("Thief level", 1, 40)] = 1) -> Answer: ...

Each parameter is annotated with a field from `inputs` and has a default, so a form opens with an answer. A default of
None makes the field optional. A parameter named `rules` is no field: it receives the `RulesInForce`. A parameter's key
is its name, with hyphens for underscores and without a trailing one (`class_` is `class`).
"""

from __future__ import annotations

import functools
import importlib
import inspect
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ParamSpec

from tableside.content._in_play import noting_versions, version_of
from tableside.content.entries import CalculatorEntry
from tableside.content.library import Library, _books
from tableside.rules._armour import scale_of
from tableside.rules.in_force import DEFAULT_RULES, RuleError, RulesInForce
from tableside.rules.inputs import Choice, Input, Number
from tableside.rules.working import Answer, Reason

P = ParamSpec("P")
_PACKAGE = "tableside.rules.calculators"
_registry: dict[str, Calculator] = {}


@dataclass(frozen=True)
class Parameter:
    name: str
    field: Input
    default: object

    @property
    def key(self) -> str:
        return _key(self.name)

    @property
    def typed(self) -> str:
        """The default as a form shows it."""
        return "" if self.default is None else str(self.field.read(self.default))

    @property
    def options(self) -> dict[str, str]:
        """A choice's labels by value, with a blank one first if it is optional."""
        labels = self.field.labels() if isinstance(self.field, Choice) else {}
        return {"": "–", **labels} if self.default is None else labels

    def read(self, value: object) -> object:
        if self.default is None and (value is None or str(value).strip() == ""):
            return None
        return self.field.read(value)


@dataclass(frozen=True)
class Calculator:
    entry: CalculatorEntry
    function: Callable[..., Answer]
    openings: Mapping[str, Mapping[str, object]] = field(default_factory=dict)

    @functools.cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        found = []
        for name, parameter in inspect.signature(self.function, eval_str=True).parameters.items():
            if name != "rules":
                fields = [note for note in typing.get_args(parameter.annotation) if isinstance(note, Input)]
                if not fields or parameter.default is parameter.empty:
                    raise TypeError(f"{self.entry.name}: {name} needs an annotated field and a default")
                found.append(Parameter(name, fields[0], parameter.default))
        return tuple(found)

    def parameters_on(self, page: str) -> tuple[Parameter, ...]:
        """The parameters, with the defaults that suit the page of this entry id."""
        opening = self.openings.get(page, {})
        return tuple(replace(each, default=opening.get(each.key, each.default)) for each in self.parameters)

    def run(self, values: Mapping[str, object], rules: RulesInForce = DEFAULT_RULES) -> Answer:
        """Answer for values by key, typed or already parsed. A key that is left out takes its default."""
        by_key = {parameter.key: parameter for parameter in self.parameters}
        arguments: dict[str, object] = {}
        for key, value in values.items():
            parameter = by_key.get(_key(key))
            if parameter is None:
                raise RuleError(f"{self.entry.name} has no input {key!r}. It takes {', '.join(by_key)}.")
            arguments[parameter.name] = parameter.read(value)
        if "rules" in inspect.signature(self.function).parameters:
            arguments["rules"] = rules
        with noting_versions() as read:
            answer = self.function(**arguments)
        return _naming(answer, sorted(read)) if read else answer

    @property
    def _armour_fields(self) -> dict[str, Number]:
        """The fields that take an armour class, by key."""
        fields = {each.key: each.field for each in self.parameters if each.key in ("ac", "monster-ac")}
        return {key: each for key, each in fields.items() if isinstance(each, Number)}

    def _answer(self, typed: Mapping[str, object], rules: RulesInForce) -> Answer:
        """Run the calculator as `run` does, but read and show armour class on the group's scale.

        The answer's `value` is still descending.
        """
        scale, fields = scale_of(rules), self._armour_fields
        if not scale.ascends:
            return self.run(typed, rules)
        values = {_key(key): value for key, value in typed.items()}
        values |= {key: scale.stored(fields[key], str(values[key])) for key in values.keys() & fields}
        answer = self.run(values, rules)
        return replace(
            answer,
            text=scale.text(answer.text),
            working=tuple(replace(each, text=scale.text(each.text)) for each in answer.working),
            facts=tuple((scale.text(label), scale.text(text)) for label, text in answer.facts),
            rolls=tuple(replace(each, label=scale.text(each.label)) for each in answer.rolls),
        )


def _naming(answer: Answer, versions: Iterable[str]) -> Answer:
    """Add a line of working for each of these versions of tables that no line rests on.

    A table may matter and still have no line, as when it gives a modifier of 0.
    """
    named = {version.id for each in answer.working if (version := version_of(each.entry))}
    return replace(answer, working=(*answer.working, *(Reason("Also read", e) for e in versions if e not in named)))


def _key(name: str) -> str:
    return name.rstrip("_").replace("_", "-").lower()


def calculator(
    name: str,
    *,
    title: str,
    rule: str,
    about: str = "",
    aliases: tuple[str, ...] = (),
    also: tuple[str, ...] = (),
    opens: Mapping[str, Mapping[str, object]] | None = None,
) -> Callable[[Callable[P, Answer]], Callable[P, Answer]]:
    """Register a function as a calculator, and make it check its arguments when it is called.

    It is shown on the pages of the entries `rule`, `also` and `opens`. On a page in `opens` it starts with the values
    given there by key, so that it answers for the rule being read. `about` describes it to the reader; the docstring's
    first paragraph serves if there is none.
    """

    def register(function: Callable[P, Answer]) -> Callable[P, Answer]:
        if name in _registry:
            raise TypeError(f"Two calculators are named {name}")
        entry = CalculatorEntry(
            id=f"{rule.partition('/')[0]}/calc-{name}",
            title=title,
            section="Calculators",
            aliases=aliases,
            text=about or " ".join((function.__doc__ or "").strip().partition("\n\n")[0].split()),
            see=tuple(dict.fromkeys((rule, *also, *(opens or ())))),
            name=name,
            rule=rule,
            module=function.__module__,
        )
        registered = _registry[name] = Calculator(entry, function, opens or {})

        @functools.wraps(function)
        def checked(*args: P.args, **kwargs: P.kwargs) -> Answer:
            given = dict(inspect.signature(function).bind(*args, **kwargs).arguments)
            rules = given.pop("rules", DEFAULT_RULES)
            return registered.run(given, rules)

        return checked

    return register


def calculators() -> dict[str, Calculator]:
    """Every calculator, by name."""
    import pkgutil

    for module in pkgutil.walk_packages(importlib.import_module(_PACKAGE).__path__, f"{_PACKAGE}."):
        importlib.import_module(module.name)
    return dict(sorted(_registry.items()))


def calculator_named(name: str) -> Calculator:
    """Return the calculator of this name, importing them all. An unknown name is refused, with the nearest ones."""
    known = calculators()
    if name not in known:
        from difflib import get_close_matches

        near = get_close_matches(name[:100], known, n=3, cutoff=0.5)
        raise RuleError(f"There is no calculator {name!r}." + (f" Try {' or '.join(near)}." if near else ""))
    return known[name]


def calculator_for(entry: CalculatorEntry) -> Calculator:
    """The calculator behind an entry, importing only its own module."""
    importlib.import_module(entry.module)
    return _registry[entry.name]


@functools.cache
def reference() -> Library:
    """The packs, with an entry for each calculator. The compiled library has those already."""
    packs = _books()
    return packs if packs.ids(kind="calculator") else packs.extended(each.entry for each in calculators().values())
