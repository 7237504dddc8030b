"""A design from its TOML file, which docs/designer.md describes. `design_writing` is the inverse."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tableside.content import markup, spans
from tableside.content.fields import Fields
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Input, Number, Ratio, Text
from tableside.rules.powers import book
from tableside.rules.powers.bodies import BASIC, DERIVED, MAX_STATISTIC, bodies, has_shell, starting_statistic
from tableside.rules.powers.costs import OWN_FIGURE, missing_marks
from tableside.rules.powers.design import Design, HitRow, Purchase, Setting
from tableside.rules.powers.hits import hit_tables
from tableside.rules.powers.offers import OFFERS, Group, offers_in
from tableside.rules.powers.offers.offer import LISTS

FORMAT = 1
MAX_CHARACTERS = 100_000
MAX_PURCHASES = 30
MAX_PARTS = 30
MAX_HIT_ROWS = 100
MAX_NOTES = 4_000
NAME = Text("The name")
BUDGET = Number("The budget", 0, 99_999)
MULTIPLIER = Ratio("The damage multiplier", 0, 10)
# The memory that tomllib takes for a dotted key grows with the square of its parts.
_LONG_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){50}""", re.MULTILINE
)
_OTHER_NAMES = {
    "added-armor": "added-armour",
    "increased-density": "greater-density",
    "humanoid-ice-adapted": "ice-humanoid",
    "drain": "drain-statistic",
    "paralysis": "slow-paralysis",
}
_PLACES = {
    Group.DAMAGE: "in an attack's damage",
    Group.ARCANE_MODIFIER: "in an attack's `with`",
    Group.ENHANCEMENT: "in a weapon's `with`",
    Group.EFFECT: "in the `with` of a weapon or an attack",
    Group.ADVANTAGE: "in the `with` of what it changes",
}


def statistic_field(name: str) -> Number:
    return Number(name.capitalize(), *((1, MAX_STATISTIC) if name in BASIC else (-99, 999)))


def read_design(text: str, place: str = "The design") -> Design:
    """Read a design from its TOML. Text that is no valid design raises a `TablesideError` that names `place`."""
    fields = Fields(_parsed(text, place), place)
    version = fields.whole("format")
    if version is not None and not 1 <= version <= FORMAT:
        fields.fail(f"it is in format {version}, and this Tableside reads format {FORMAT}. Update Tableside")
    name = _value(fields, NAME, fields.text("name")) or Design.name
    body = _named(fields, fields.text("body", required=True), bodies(), "body")
    budget = fields.take("budget")
    design = Design(
        name=name,
        body=body,
        shell=fields.flag("shell"),
        lacks=frozenset(_named(fields, kind, book.family(body, "move"), "movement") for kind in fields.texts("lacks")),
        budget=None if budget is None else _value(fields, BUDGET, budget),
        notes=fields.text("notes").strip(),
        statistics=dict(_statistics(fields, "statistics", BASIC, starting_statistic())),
        added=dict(_statistics(fields, "added", DERIVED, 0)),
        modifiers=_purchases(fields, Group.MODIFIER),
        weapons=_purchases(fields, Group.WEAPON),
        attacks=_purchases(fields, Group.ATTACK),
        powers=_purchases(fields, Group.POWER),
        hit_table=_named(fields, table, hit_tables(), "hit table") if (table := fields.text("hit-table")) else "",
        hits=tuple(map(_hit_row, fields.each("hits"))),
        prices={
            _named(fields, key, missing_marks(), "missing price"): _value(fields, replace(OWN_FIGURE, label=key), price)
            for key, price in fields.mapping("prices").items()
        },
        overrule=frozenset(fields.texts("overrule")),
    )
    fields.finish()
    if design.shell and not has_shell(body):
        fields.fail(f"a {bodies()[body].lower()} has no shell. Take out `shell`, or buy added-armour")
    if fault := past_limits(design):
        fields.fail(fault)
    return design


def past_limits(design: Design) -> str:
    """Return the reason that a design is too large to keep, or an empty string if it is not."""
    lists: list[tuple[Purchase, ...]] = [getattr(design, group.value) for group in LISTS]
    for count, most, what in (
        (len(design.notes), MAX_NOTES, "characters of notes"),
        (len(design.hits), MAX_HIT_ROWS, "rows in its hit table"),
        (max(map(len, lists)), MAX_PURCHASES, "purchases in one list"),
        (max((len(each.parts) for found in lists for each in found), default=0), MAX_PARTS, "parts to one purchase"),
    ):
        if count > most:
            return f"a design may have {most:,} {what}, and this has {count:,}"
    return ""


def _parsed(text: str, place: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise RuleError(f"{place} is too long: a design may have {MAX_CHARACTERS:,} characters.")
    text = text.removeprefix("\ufeff")
    if _LONG_KEY.search(text):
        raise RuleError(f"{place} is nested too deeply to be a design.")
    try:
        data = tomllib.loads(text)
        # Python will not print a number of thousands of digits, and a message may need to.
        repr(data)
    except tomllib.TOMLDecodeError as error:
        raise RuleError(f"{place} is not valid TOML: {error}.") from None
    except (RecursionError, ValueError):
        raise RuleError(f"{place} is nested too deeply, or holds a number too long, to be a design.") from None
    return data


def _named(fields: Fields, name: str, known: Collection[str], what: str) -> str:
    """Return the slug in `known` that a name stands for, in any case and with spaces or hyphens.

    An unknown name is refused, with the nearest ones.
    """
    slug = markup.slugify(name[:200])
    slug = _OTHER_NAMES.get(slug, slug)
    if slug not in known:
        from difflib import get_close_matches

        if slug in OFFERS and all(each in OFFERS for each in known):
            group = OFFERS[slug].group
            fields.fail(f"{slug} cannot stand here. It belongs {_PLACES.get(group, f'under {group.value}')}")
        near = [each for each in known if slug in each][:3] + get_close_matches(slug, known, n=3, cutoff=0.5)
        near = list(dict.fromkeys(near))[:3] or get_close_matches(slug, known, n=3, cutoff=0)
        fields.fail(f"there is no {what} {name[:60]!r}. Try {' or '.join(near)}")
    return slug


def _value(fields: Fields, field: Input, value: object) -> Any:
    try:
        return field.read(value if isinstance(value, bool) else fields.as_text(value, field.label))
    except RuleError as error:
        fields.fail(str(error).rstrip("."))


def _statistics(fields: Fields, key: str, names: tuple[str, ...], free: int) -> Iterator[tuple[str, int]]:
    for written, value in fields.mapping(key).items():
        if key == "statistics" and written in DERIVED:
            fields.fail(f"the text gives no starting {written}. Put what is bought on top of it under [added]")
        name = _named(fields, written, names, "statistic")
        if (number := _value(fields, statistic_field(name), value)) != free:
            yield name, number


def _purchases(owner: Fields, group: Group) -> tuple[Purchase, ...]:
    return tuple(_listed(owner, group.value, (group,), group.value.removesuffix("s")))


def _listed(owner: Fields, key: str, groups: tuple[Group, ...], what: str) -> Iterator[Purchase]:
    known = [offer.kind for offer in offers_in(*groups)]
    for number, item in enumerate(owner.items(key), 1):
        fields = Fields({"kind": item} if isinstance(item, str) else _hyphened(item), f"{owner.place}, {key} {number}")
        kind = fields.text("kind", known[0] if groups == (Group.ATTACK,) else "", required=True)
        yield _purchase(fields, _named(fields, kind, known, what))
        fields.finish()


def _hyphened(item: object) -> object:
    return {key.replace("_", "-"): value for key, value in item.items()} if isinstance(item, Mapping) else item


def _purchase(fields: Fields, kind: str) -> Purchase:
    offer, name = OFFERS[kind], _value(fields, NAME, fields.text("name"))
    options: dict[str, Setting] = {}
    for key, option in offer.options.items():
        if (given := fields.take(key)) is not None and (value := _value(fields, option.field, given)) != option.default:
            options[key] = value
    parts: list[Purchase] = []
    if Group.DAMAGE in offer.part_groups:
        parts += _listed(fields, "damage", (Group.DAMAGE,), "kind of damage")
        if not parts:
            fields.fail('an attack needs damage, such as damage = [{ kind = "fire", dice = 6 }]')
    if others := tuple(group for group in offer.part_groups if group is not Group.DAMAGE):
        parts += _listed(fields, "with", others, "modifier")
    return Purchase(kind, options, tuple(parts), name)


def read_rolls(text: str) -> tuple[int, int]:
    """Read a range of d100 rolls, such as `16-19`, as its lowest and highest."""
    low, high = spans.read_span(text[:40]) or (None, None)
    if low is None or high is None or not 1 <= low <= high <= 100:
        raise RuleError(f"A row's rolls are a range within 01-00, such as 16-19, not {text[:40]!r}.")
    return low, high


def _hit_row(fields: Fields) -> HitRow:
    try:
        low, high = read_rolls(fields.text("roll", required=True))
    except RuleError as error:
        fields.fail(str(error).rstrip("."))
    location = _value(fields, Text("The location"), fields.text("location", required=True))
    damage: Fraction = _value(fields, MULTIPLIER, fields.text("damage", "1"))
    return HitRow(low, high, location, damage, _value(fields, Text("The effect"), fields.text("effect")))
