"""What a referee needs of a design in play. All its texts are plain, never markup."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from tableside.content._own import OWN
from tableside.content.markup import signed
from tableside.content.tables import Table
from tableside.rules.powers import book
from tableside.rules.powers.areas import area_size, shapes
from tableside.rules.powers.attacks import PricedAttack, has_range, points_of_effect
from tableside.rules.powers.bill import Bill
from tableside.rules.powers.bodies import BASIC, DERIVED, STARTED, bodies, saves_in_words
from tableside.rules.powers.design import Design
from tableside.rules.powers.hits import adjusted_table
from tableside.rules.powers.offers import Group
from tableside.rules.powers.quoting import Quoted, setting
from tableside.rules.words import capital, mixed

_HITS_ID = f"{OWN}/hits"


@dataclass(frozen=True)
class Harm:
    """Dice, and the type of damage that they do."""

    dice: str
    type: str


@dataclass(frozen=True)
class Strike:
    """One attack. `reach` is a weapon's length, or an arcane attack's range or area.

    `specials` are the last digits of the attack roll that set something off, each with what it does.
    """

    name: str
    rule: str
    harms: tuple[Harm, ...]
    delay: int
    reach: str
    notes: tuple[str, ...]
    specials: tuple[tuple[int, str], ...]

    @property
    def summary(self) -> str:
        return ". ".join((f"Delay {mixed(self.delay)}, {self.reach}", *self.notes))

    def set_off_by(self, attack_roll: int) -> list[str]:
        """Return the special effects that this attack roll sets off."""
        return [effect for digit, effect in self.specials if attack_roll % 10 == digit]


@dataclass(frozen=True)
class Trait:
    name: str
    rule: str
    text: str


@dataclass(frozen=True)
class StatBlock:
    """A designed monster's figures for play.

    `hit_table` is None for a structural body or a spirit. `saves` are the modifiers that a hit's saves take.
    """

    name: str
    body: str
    facts: Mapping[str, str]
    statistics: Mapping[str, int]
    strikes: tuple[Strike, ...]
    traits: tuple[Trait, ...]
    saves: Mapping[str, int]
    hit_table: Table | None


def stat_block(bill: Bill, *, hit_table_id: str = _HITS_ID) -> StatBlock:
    """Return a priced design's stat block. `hit_table_id` is the id for the design's own hit table, if it has one."""
    design, physique = bill.design, bill.physique
    moves = {kind: speed.value for kind, speed in physique.movement().items() if kind not in design.lacks}
    size = f"{mixed(physique.size)} ({physique.length_in_words()}, {physique.mass_in_words()})"
    facts = {
        "Size": f"{mixed(physique.size)}, for its weapons" if physique.structural else size,
        "Movement": ", ".join(f"{kind} {speed}″" for kind, speed in moves.items()) or "None",
        "Armour": ", ".join(f"{kind} {points}" for kind, points in _armour(bill).items()) or "None",
        "Saves": saves_in_words(physique.saves()) or "No modifiers",
        "Elusiveness": signed(physique.elusiveness) if physique.elusiveness else "",
        **dict(_reserves(bill)),
    }
    return StatBlock(
        design.name,
        bodies()[design.body] + (", with a shell" if design.shell else ""),
        {label: capital(value) for label, value in facts.items() if value},
        {name: physique.statistic(name) for name in BASIC},
        (*map(_weapon_strike, bill.weapons), *map(_arcane_strike, bill.attacks)),
        tuple(_traits(bill)),
        physique.saves(),
        None if physique.structural or physique.spirit else hit_table(design, hit_table_id),
    )


def hit_table(design: Design, own_id: str = _HITS_ID) -> Table:
    """The printed table that the design uses, or its own rows as a table with the id `own_id`."""
    if design.hits:
        return adjusted_table(design.hits, entry_id=own_id, title=f"{design.name} Hit Location")
    return book.table(design.hit_table or book.listed(design.body, "hit_tables")[0])


def _armour(bill: Bill) -> dict[str, int]:
    if bill.physique.spirit:
        return {}
    armour = {kind: points.value for kind, points in bill.physique.armour().items()}
    for power in bill.design.powers:
        if power.kind == "added-armour" and not setting(power, "internal"):
            against = setting(power, "against")
            armour[against] = armour.get(against, 0) + setting(power, "points")
    return armour


def _reserves(bill: Bill) -> Iterator[tuple[str, str]]:
    """Yield the label and text of hitpoints and each other derived statistic.

    The text lacks their starting figures, so unless the referee has given one, only the change is shown.
    """
    design, physique = bill.design, bill.physique
    gains = {
        "hitpoints": physique.density * book.whole("greater-density", "hitpoints"),
        "stamina": max(-physique.size, 0) * book.whole("decreased-size", "stamina"),
    }
    always = {each.kind for each in design.modifiers if not setting(each, "switchable")}
    for name in DERIVED:
        change = design.added.get(name, 0) + gains.get(name, 0)
        start = bill.prices.figure("monster-creation", name).value if name in STARTED else None
        lacked = ("spirit" in always and name in STARTED) or ("non-corporeal" in always and name == "hitpoints")
        if lacked and name not in design.added:
            yield name.capitalize(), "None"
        elif start is not None:
            yield name.capitalize(), f"{mixed(start + change)} (your base: {mixed(start)})"
        elif change:
            yield name.capitalize(), f"{signed(change)} (base not given)"


def _notes(bought: Quoted) -> tuple[str, ...]:
    return tuple(dict.fromkeys(note for each in (bought, *bought.parts) for note in each.quote.notes))


def _weapon_strike(weapon: Quoted) -> Strike:
    blow = weapon.quote.blow
    assert blow is not None, "a weapon's offer sets its blow"
    harms = (Harm(blow.damage, blow.type),)
    rule = book.entry("enhanced-attack-type")
    natural = (rule.figure("critical_digit"), "Critical (hit or miss)"), (rule.figure("cet_digit"), "CET, if it hits")
    quote, reach = weapon.quote, f"length {blow.length}"
    return Strike(quote.title, quote.rule, harms, blow.delay, reach, _notes(weapon), (*natural, *quote.specials))


def _arcane_strike(priced: PricedAttack) -> Strike:
    attack = priced.attack
    kinds = [part.quote for part in attack.parts_in(Group.DAMAGE)]
    slower = attack.part("added-delay")
    return Strike(
        attack.purchase.name or " and ".join(kind.title for kind in kinds),
        kinds[0].rule,
        tuple(Harm(kind.damage, kind.title.lower()) for kind in kinds if kind.damage),
        setting(slower.purchase, "delay") if slower else book.whole("added-delay", "delay"),
        _reach(priced),
        (*_notes(attack), *filter(None, [priced.chosen])),
        tuple(attack.quote.specials),
    )


def _reach(priced: PricedAttack) -> str:
    area = priced.attack.part("area-effect")
    penalty = book.whole("arcane-damage", "range") * (book.whole("area-effect", "range") if area else 1)
    reach = f"ranged at {signed(penalty)} an inch" if has_range(priced.attack) else "no range"
    if area is None:
        return reach
    shape, points = setting(area.purchase, "shape"), points_of_effect(priced.lines)
    if points is None and shape != "one-hex":
        return f"{shapes()[shape].lower()}, whose size awaits its price, {reach}"
    _, size = area_size(shape, points or Fraction(0), setting(area.purchase, "doublings"))
    return f"{size}, {reach}" if shape == "one-hex" else f"{shapes()[shape].lower()}, {size}, {reach}"


def _traits(bill: Bill) -> Iterator[Trait]:
    body = book.entry(bill.design.body)
    if not bill.physique.structural:
        if "must_take" in body.figures:
            yield Trait(body.phrase("must_take").capitalize(), body.id, "")
        if "oozing" in body.figures:
            text = f"Passes cracks half its size at {body.phrase('oozing')} speed. Cannot fall down or be winded"
            yield Trait("Amorphous", body.id, text)
    for bought in bill.traits:
        yield Trait(bought.quote.title, bought.quote.rule, ". ".join(_notes(bought)))
