"""A design as the TOML that a person would write. `design_reading` is the inverse."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from fractions import Fraction

from tableside.content import spans
from tableside.rules.powers.design import Design, HitRow, Purchase
from tableside.rules.powers.design_reading import FORMAT
from tableside.rules.powers.offers import OFFERS, Group
from tableside.rules.powers.offers.offer import LISTS, purchases_in

_SHORT_LIST = 90


def write_design(design: Design) -> str:
    """Write a design as TOML, leaving out whatever is at its default."""
    keys: dict[str, object] = {
        "format": FORMAT,
        "name": design.name,
        "body": design.body,
        "shell": design.shell,
        "lacks": sorted(design.lacks),
        "budget": design.budget,
        "notes": design.notes,
        "overrule": sorted(design.overrule),
        "hit-table": design.hit_table,
        "hits": [_hit_row(row) for row in design.hits],
    }
    sections = [_section("[statistics]", design.statistics), _section("[added]", design.added)]
    for group in LISTS:
        purchases = purchases_in(design, group)
        if any(each.parts for each in purchases):
            sections += (_section(f"[[{group.value}]]", _purchase(each)) for each in purchases)
        else:
            keys[group.value] = [_short(each) for each in purchases]
    sections.append(_section("[prices]", design.prices))
    given = {key: value for key, value in keys.items() if value or type(value) is int}
    return "\n\n".join(filter(None, ["\n".join(_pairs(given)), *sections])) + "\n"


def _hit_row(row: HitRow) -> dict[str, object]:
    keys: dict[str, object] = {"roll": spans.label(row.low, row.high, percentile=True).replace("–", "-")}
    keys |= {"location": row.location} | ({"damage": row.damage} if row.damage != 1 else {})
    return keys | ({"effect": row.effect} if row.effect else {})


def _purchase(purchase: Purchase) -> dict[str, object]:
    keys: dict[str, object] = {} if OFFERS[purchase.kind].group is Group.ATTACK else {"kind": purchase.kind}
    keys |= {"name": purchase.name} if purchase.name else {}
    keys |= purchase.options
    for key, is_damage in (("damage", True), ("with", False)):
        if parts := [_short(part) for part in purchase.parts if (OFFERS[part.kind].group is Group.DAMAGE) == is_damage]:
            keys[key] = parts
    return keys


def _short(purchase: Purchase) -> object:
    keys = _purchase(purchase)
    return purchase.kind if len(keys) == 1 else keys


def _section(heading: str, keys: Mapping[str, object]) -> str:
    return "\n".join([heading, *_pairs(keys)]) if keys else ""


def _pairs(keys: Mapping[str, object]) -> Iterator[str]:
    return (f"{key} = {_value(value)}" for key, value in keys.items())


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        items = [_value(item) for item in value]
        if sum(map(len, items)) <= _SHORT_LIST:
            return f"[{', '.join(items)}]"
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
    if isinstance(value, Fraction):
        value = value.numerator if value.denominator == 1 else str(value)
    # JSON's strings, numbers and flags are TOML's too, but for one control character that JSON leaves bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
