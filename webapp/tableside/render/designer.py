"""The designer's forms as HTML. Each purchase's fields are derived from its offer."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from tableside.content import spans
from tableside.content.entries import Entry
from tableside.render.engine import render
from tableside.rules.inputs import Input, Text
from tableside.rules.powers import book, editing
from tableside.rules.powers.bill import Bill, bill_for
from tableside.rules.powers.bodies import BASIC, DERIVED, STARTED, bodies, has_shell
from tableside.rules.powers.design import Design, HitRow, Purchase
from tableside.rules.powers.design_reading import MAX_CHARACTERS, statistic_field
from tableside.rules.powers.hits import hit_table_faults
from tableside.rules.powers.offers import OFFERS, Group, offers_in
from tableside.rules.powers.offers.offer import LISTS, purchases_in
from tableside.rules.powers.starting_points import example, examples
from tableside.rules.powers.stat_block import hit_table
from tableside.rules.words import counted, mixed

Menu = dict[str, dict[str, str]]
_IN_VIEW = 2
_HEADINGS = {
    Group.MODIFIER: ("Body modifiers", "Add a body modifier"),
    Group.WEAPON: ("Natural weapons", "Add a natural weapon"),
    Group.ATTACK: ("Arcane attacks", "Add an arcane attack"),
    Group.POWER: ("Powers", "Add a power"),
}


@dataclass(frozen=True)
class Control:
    key: str
    field: Input
    value: object


@dataclass(frozen=True)
class Card:
    """A purchase's form. `folded` are the fields under "More options"; `menu` is what can be added to it."""

    path: str
    kind: str
    title: str
    rule: str
    shown: Sequence[Control]
    folded: Sequence[Control]
    parts: Sequence[Card] = ()
    menu: Menu | None = None
    cost: str = ""


def start_html(designs: Sequence[Entry], unreadable: str = "") -> Markup:
    """Render the list of saved designs, and the ways to start a new one.

    `unreadable` says why the design that was asked for cannot be opened.
    """
    shipped = {name: bill_for(example(name)) for name in examples()}
    return render(
        "designer/start.html",
        designs=designs,
        unreadable=unreadable,
        bodies=bodies(),
        likes={slug: book.entry(slug).phrase("such_as") for slug in bodies()},
        examples=shipped,
        most=MAX_CHARACTERS,
    )


def layout_of(design: Design) -> str:
    """Return a stamp that changes whenever a purchase or a row of the hit table is added or removed.

    After such a change, a path such as `attacks.0` may name a different purchase.
    """
    bought = [
        (each.kind, *(part.kind for part in each.parts)) for group in LISTS for each in purchases_in(design, group)
    ]
    return str(hash((*bought, len(design.hits))))


def builder_html(bill: Bill, *, drawn: int) -> Markup:
    """Render the form that edits a design.

    The page redraws a part only when its HTML or `drawn` changes, since comparing every part takes most of a frame.
    """
    design = bill.design

    def statistic(name: str) -> Control:
        return Control(
            name, editing.SIZE if name == "size" else statistic_field(name), editing.statistic_of(design, name)
        )

    return render(
        "designer/builder.html",
        design=design,
        drawn=drawn,
        stamp=lambda part: hash((drawn, part)),
        # A new layout also resets a menu to its prompt after a choice, even if it offers the same as before.
        layout=layout_of(design),
        statistics=[statistic(name) for name in ("size", *BASIC[:5])],
        others=[statistic(name) for name in BASIC[5:]],
        added=[statistic(name) for name in DERIVED],
        starts=[bill.prices.figure("monster-creation", name) for name in STARTED],
        has_locations=not (bill.physique.spirit or bill.physique.structural),
        shell=has_shell(design.body),
        moves=list(book.family(design.body, "move")),
        sections=[(group, _HEADINGS[group][0], _cards(bill, group), _menu_html(bill, group)) for group in LISTS],
        printed={slug: book.table(slug).title for slug in book.listed(design.body, "hit_tables")},
        table=None if design.hits else hit_table(design),
        own_rows=_hit_rows_html(design.hits),
    )


@lru_cache(maxsize=4)
def _hit_rows_html(rows: tuple[HitRow, ...]) -> Markup:
    rolls = [spans.label(row.low, row.high, percentile=True) for row in rows]
    return render("designer/hit_rows.html", rows=rows, rolls=rolls, faults=hit_table_faults(rows), mixed=mixed)


def _cards(bill: Bill, group: Group) -> list[Markup]:
    cards = []
    for index, purchase in enumerate(purchases_in(bill.design, group)):
        prices = [line.real for line in bill.lines if line.source == (group.value, index)]
        cost = "unpriced" if None in prices else counted(sum(filter(None, prices)), "point")
        cards.append(_card_html(purchase, f"{group.value}.{index}", cost))
    return cards


@lru_cache(maxsize=128)
def _card_html(purchase: Purchase, path: str, cost: str) -> Markup:
    return render("designer/card.html", bought=_card(purchase, path, cost))


def _card(purchase: Purchase, path: str, cost: str = "") -> Card:
    offer = OFFERS[purchase.kind]
    controls = [Control(key, each.field, _typed(offer.setting(purchase, key))) for key, each in offer.options.items()]
    name = Control("name", Text("Name", offer.title), purchase.name)
    if offer.kind.startswith("own-"):
        shown, folded = [name, *controls], []
    else:
        shown, folded = controls[:_IN_VIEW], [*controls[_IN_VIEW:], *([name] if cost else [])]
    parts = [_card(part, f"{path}.{index}") for index, part in enumerate(purchase.parts)]
    kinds = {part.kind for part in purchase.parts}
    menu = {group.value.capitalize(): _still_open(group, kinds) for group in offer.part_groups}
    return Card(
        path, offer.kind, purchase.name or offer.title, book.rule_id(offer.rule), shown, folded, parts, menu, cost
    )


def _typed(value: object) -> object:
    return "" if value is None else mixed(value).replace(",", "") if isinstance(value, Fraction) else value


def _still_open(group: Group, kinds: Collection[str]) -> dict[str, str]:
    offers = sorted(offers_in(group), key=lambda offer: offer.title)
    return {offer.kind: offer.title for offer in offers if offer.repeats or offer.kind not in kinds}


def _menu_html(bill: Bill, group: Group) -> Markup:
    return _offers_html(group, bill.design.body, frozenset(each.kind for each in purchases_in(bill.design, group)))


@lru_cache(maxsize=16)
def _offers_html(group: Group, body: str, kinds: frozenset[str]) -> Markup:
    return render("designer/menu.html", label=_HEADINGS[group][1], groups=_menu(group, body, kinds))


def _menu(group: Group, body: str, kinds: Collection[str]) -> Menu:
    offered = _still_open(group, kinds)
    if group is Group.ATTACK:
        return {"Ready shaped": {editing.BREATH: "Breath weapon"}, "Kinds of damage": _still_open(Group.DAMAGE, ())}
    if group is Group.WEAPON:
        own = {kind: offered.pop(kind) for kind in book.listed(body, "weapons")}
        return {"The body's own": own, "Borrowed": offered}
    if group is Group.POWER:
        attacks = {kind: OFFERS[kind].title for kind in ("arcane-damage", "entanglement")}
        enhancements = {offer.kind: offer.title for offer in offers_in(Group.ENHANCEMENT, Group.EFFECT)}
        return {"Powers": offered, "Attacks": attacks, "On its first weapon": enhancements}
    return {"Body modifiers": offered}
