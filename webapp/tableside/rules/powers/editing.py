"""Changes to a design. Each takes what was typed, checks it, and returns a new design.

A path names a purchase, as `attacks.0` does, or one of its parts, as `attacks.0.2` does.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from tableside.content.checks import coverage
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Choice, Number, Text
from tableside.rules.powers import book
from tableside.rules.powers.bill import bill_for
from tableside.rules.powers.bodies import BASIC, DERIVED, bodies, has_shell, starting_statistic
from tableside.rules.powers.design import Design, HitRow, Purchase
from tableside.rules.powers.design_reading import BUDGET, MULTIPLIER, NAME, read_rolls, statistic_field
from tableside.rules.powers.hits import copied_rows
from tableside.rules.powers.offers import OFFERS, Group, offers_in
from tableside.rules.powers.offers.offer import LISTS, purchases_in
from tableside.rules.powers.quoting import physique_of, setting
from tableside.rules.powers.starting_points import _is_unnamed, free_weapons, new_design
from tableside.rules.powers.stat_block import hit_table

T = TypeVar("T")
SIZE = Number("Size", -20, 20)
BREATH = "breath-weapon"
_GONE = "That is no longer in the design. It may have been changed in another tab."


def rename(design: Design, name: str) -> Design:
    return replace(design, name=NAME.read(name) or design.name)


def set_budget(design: Design, typed: str) -> Design:
    return replace(design, budget=BUDGET.read(typed) if typed.strip() else None)


def set_body(design: Design, typed: str) -> Design:
    """Change the design's body.

    The old body's hit table, free weapons and missing kinds of movement are reset, and so is a default name.
    """
    body = Choice("The body", bodies).read(typed)
    if body == design.body:
        return design
    return replace(
        design,
        name=new_design(body).name if _is_unnamed(design) else design.name,
        body=body,
        shell=design.shell and has_shell(body),
        lacks=frozenset(),
        hit_table="",
        hits=(),
        weapons=_weapons_on(body, design),
    )


def _weapons_on(body: str, design: Design) -> tuple[Purchase, ...]:
    """Return the design's weapons with the old body's free ones replaced by those of `body`.

    A weapon that was bought or changed stays.
    """
    kept, wanted = list(design.weapons), len(free_weapons(body))
    for weapon in free_weapons(design.body):
        if weapon in kept:
            kept.remove(weapon)
        else:
            wanted -= 1
    fresh = [weapon for weapon in free_weapons(body) if all(each.kind != weapon.kind for each in kept)]
    return (*fresh[: max(wanted, 0)], *kept)


def set_shell(design: Design, *, has: bool) -> Design:
    return replace(design, shell=has and has_shell(design.body))


def set_movement(design: Design, kind: str, *, has: bool) -> Design:
    kind = Choice("The movement", book.family(design.body, "move")).read(kind)
    return replace(design, lacks=design.lacks - {kind} if has else design.lacks | {kind})


def statistic_of(design: Design, name: str) -> int:
    """Return the design's value for a basic statistic, its addition to a derived one, or its size."""
    if name == "size":
        return physique_of(design).size
    return design.statistics.get(name, starting_statistic()) if name in BASIC else design.added.get(name, 0)


def set_statistic(design: Design, name: str, typed: object) -> Design:
    if name == "size":
        return _set_size(design, SIZE.read(typed))
    name = Choice("The statistic", (*BASIC, *DERIVED)).read(name)
    key, free = ("statistics", starting_statistic()) if name in BASIC else ("added", 0)
    values = {**getattr(design, key), name: statistic_field(name).read(typed)}
    return _with(design, key, {each: value for each, value in values.items() if value != free})


def _set_size(design: Design, size: int) -> Design:
    kind = "increased-size" if size > 0 else "decreased-size"
    kept = next((each for each in design.modifiers if each.kind == kind), Purchase(kind))
    others = tuple(each for each in design.modifiers if each.kind not in ("increased-size", "decreased-size"))
    return replace(design, modifiers=(_with_option(kept, "levels", abs(size)), *others) if size else others)


def add(design: Design, kind: str) -> Design:
    """Buy something. A kind of damage starts an attack, and an enhancement goes on the first weapon."""
    if kind == BREATH:
        breath = Purchase("fire", {"dice": 6}), Purchase("area-effect")
        return _appended(design, Purchase("arcane-damage", parts=breath, name="Breath"))
    offered = offers_in(*LISTS, Group.DAMAGE, Group.ENHANCEMENT, Group.EFFECT)
    offer = OFFERS[Choice("What is added", [each.kind for each in offered]).read(kind)]
    if offer.group in (Group.ENHANCEMENT, Group.EFFECT):
        if not design.weapons:
            raise RuleError(f"{offer.title} goes on a natural weapon. Add one first.")
        return add_part(design, "weapons.0", offer.kind)
    if offer.group in (Group.ATTACK, Group.DAMAGE):
        damage = Purchase(offer.kind if offer.group is Group.DAMAGE else "fire")
        return _appended(design, Purchase("arcane-damage", parts=(damage,)))
    purchase = Purchase(offer.kind)
    if offer.kind == "alternate-form":
        # It must be cheaper than the main form, so it starts no dearer than that is so far.
        points = max(1, min(setting(purchase, "points"), bill_for(design).total))
        purchase = _with_option(purchase, "points", points)
    return _appended(design, purchase)


def _appended(design: Design, purchase: Purchase) -> Design:
    group = OFFERS[purchase.kind].group
    return _with(design, group.value, (*purchases_in(design, group), purchase))


def add_part(design: Design, path: str, kind: str) -> Design:
    def added(host: Purchase) -> Purchase:
        offered = [offer.kind for offer in offers_in(*OFFERS[host.kind].part_groups)]
        parts = (*host.parts, Purchase(Choice("What is added", offered).read(kind)))
        return replace(host, parts=tuple(sorted(parts, key=lambda part: OFFERS[part.kind].group is not Group.DAMAGE)))

    return _changed(design, path, added)


def remove(design: Design, path: str) -> Design:
    """Remove the purchase or the part at `path`. Removing an attack's last kind of damage removes the attack."""
    design = _changed(design, path, lambda _: None)
    armed = (each for each in design.attacks if any(OFFERS[part.kind].group is Group.DAMAGE for part in each.parts))
    return replace(design, attacks=tuple(armed))


def set_option(design: Design, path: str, key: str, typed: object) -> Design:
    """Set an option of the purchase at `path`. A chaos cluster's control or premium is set on all its attacks."""
    design = _changed(design, path, lambda purchase: _with_option(purchase, key, typed))
    changed = purchase_at(design, path)
    if changed.kind == "chaos-cluster" and key in ("control", "premium"):
        for index, attack in enumerate(design.attacks):
            for place, part in enumerate(attack.parts):
                if part.kind == changed.kind and setting(part, "cluster") == setting(changed, "cluster"):
                    design = _changed(design, f"attacks.{index}.{place}", lambda each: _with_option(each, key, typed))
    return design


def step_option(design: Design, path: str, key: str, by: int) -> Design:
    purchase = purchase_at(design, path)
    now = setting(purchase, key) if key in OFFERS[purchase.kind].options else None
    if not isinstance(now, int):
        raise RuleError(_GONE)
    return set_option(design, path, key, now + by)


def _with_option(purchase: Purchase, key: str, typed: object) -> Purchase:
    if key == "name":
        return replace(purchase, name=NAME.read(typed))
    option = OFFERS[purchase.kind].options.get(key)
    if option is None:
        raise RuleError(_GONE)
    value: Any = option.read(typed)
    options = {**purchase.options, key: value}
    if value == option.default:
        del options[key]
    return replace(purchase, options=options)


def purchase_at(design: Design, path: str) -> Purchase:
    group, index, part = _steps(path)
    found = _item(purchases_in(design, group), index)
    return found if part is None else _item(found.parts, part)


def _steps(path: str) -> tuple[Group, int, int | None]:
    match = re.fullmatch(rf"({'|'.join(LISTS)})\.(\d{{1,3}})(?:\.(\d{{1,3}}))?", path)
    if not match:
        raise RuleError(_GONE)
    return Group(match[1]), int(match[2]), int(match[3]) if match[3] else None


def _item(items: tuple[T, ...], index: int) -> T:
    if not 0 <= index < len(items):
        raise RuleError(_GONE)
    return items[index]


def _swapped(items: tuple[T, ...], index: int, change: Callable[[T], T | None]) -> tuple[T, ...]:
    changed = change(_item(items, index))
    return (*items[:index], *([] if changed is None else [changed]), *items[index + 1 :])


def _changed(design: Design, path: str, change: Callable[[Purchase], Purchase | None]) -> Design:
    group, index, part = _steps(path)

    def within(host: Purchase) -> Purchase | None:
        return change(host) if part is None else replace(host, parts=_swapped(host.parts, part, change))

    return _with(design, group.value, _swapped(purchases_in(design, group), index, within))


def _with(design: Design, key: str, value: Any) -> Design:
    return replace(design, **{key: value})


def choose_hit_table(design: Design, slug: str) -> Design:
    """Use one of the body's printed hit tables, and drop any rows of the design's own."""
    printed = book.listed(design.body, "hit_tables")
    slug = Choice("The hit table", printed).read(slug or printed[0])
    return replace(design, hit_table="" if slug == printed[0] else slug, hits=())


def copy_hit_table(design: Design) -> Design:
    return replace(design, hits=copied_rows(hit_table(design)))


def add_hit_row(design: Design) -> Design:
    """Add a row to the design's own hit table. It fills the first gap in the rolls, if there is one."""
    gaps = coverage("1d100", [(row.low, row.high) for row in design.hits]).gaps
    low, high = gaps[0] if gaps else (100, 100)
    place = sum(row.low <= low for row in design.hits)
    return replace(design, hits=(*design.hits[:place], HitRow(low, high, "New part"), *design.hits[place:]))


def set_hit_cell(design: Design, index: int, key: str, typed: str) -> Design:
    def changed(row: HitRow) -> HitRow:
        if key == "roll":
            low, high = read_rolls(typed)
            return replace(row, low=low, high=high)
        if key == "damage":
            return replace(row, damage=MULTIPLIER.read(typed.strip().lstrip("×x")))
        if key == "location":
            return replace(row, location=Text("The location").read(typed) or row.location)
        return replace(row, effect=Text("The effect").read(typed))

    return replace(design, hits=_swapped(design.hits, index, changed))


def remove_hit_row(design: Design, index: int) -> Design:
    return replace(design, hits=_swapped(design.hits, index, lambda _: None))
