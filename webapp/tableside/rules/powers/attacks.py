"""Pricing arcane attacks: combined damage, the exclusions among modifiers, and chaos clusters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tableside.content import spans
from tableside.rules.powers import book
from tableside.rules.powers.areas import is_ranged
from tableside.rules.powers.costs import Breach, Line, real_cost, summed, weighted_ranges
from tableside.rules.powers.design import Design
from tableside.rules.powers.offers import Group, Quote
from tableside.rules.powers.offers.arcane_modifiers import CONTROLS, cluster_premium
from tableside.rules.powers.quoting import Quoted, setting

_CLOSE = ("no-range", "hand-to-hand", "aura", "ingestion", "only-dispersed", "only-engulfed")


def damage_lines(attack: Quoted) -> list[Line]:
    """A line for each kind of damage, cheapest first, with all the attack's advantages."""
    kinds = sorted((part.quote for part in attack.parts_in(Group.DAMAGE)), key=_cheapness)
    modifiers = [part.quote for part in attack.parts_in(Group.ARCANE_MODIFIER, Group.ADVANTAGE)]
    lines = []
    for place, kind in enumerate(kinds):
        quote = Quote(kind.slug, kind.title, kind.physique, kind.prices)
        quote.join(kind)
        for modifier in modifiers:
            # Points that a modifier adds to the base are paid once, on the line that has no discount for combining.
            quote.join(replace(modifier, base=Fraction(0), details=[]) if place else modifier)
        if kind.slug != "push":
            quote.cost("Combined", place * book.ratio("combined", "step"), slug="combined")
        # The discounts go by rank, so one kind without a price leaves them all open.
        open_prices = (figure for other in kinds if other.base is None for figure in other.figures)
        quote.figures = list(dict.fromkeys((*quote.figures, *open_prices)))
        lines.append(quote.line(f"{attack.purchase.name}: {kind.title}" if attack.purchase.name else ""))
    return lines


def _cheapness(kind: Quote) -> tuple[object, ...]:
    """Return the key that sorts kinds of damage by base cost, with push last, as it gets no discount for combining.

    The rest of the key settles ties, so that the order in which they were chosen never matters.
    """
    return kind.slug == "push", kind.base is None, kind.base or 0, kind.slug, summed(kind.powers), summed(kind.costs)


def points_of_effect(lines: Sequence[Line]) -> Fraction | None:
    """Return the points that set an area's size, or None if they are not known.

    They are the attack's cost with every power advantage but the area's own.
    """
    total = Fraction(0)
    for line in lines:
        others = [each for each in line.power if each.rule != book.rule_id("area-effect")]
        if line.base is None or any(each.value is None for each in others):
            return None
        total += real_cost(line.base, summed(others))
    return total


def has_range(attack: Quoted, *, but_for: str = "") -> bool:
    """Whether the attack is still ranged with its modifiers, ignoring the modifier `but_for`."""
    area = attack.part("area-effect")
    close = (kind for kind in _CLOSE if kind != but_for)
    return not any(map(attack.part, close)) and (area is None or is_ranged(setting(area.purchase, "shape")))


def exclusions(attack: Quoted, design: Design) -> Iterator[Breach]:
    """The rules that this attack's modifiers break together, or with the rest of the design."""
    has = attack.part

    def breach(breach_id: str, slug: str, text: str) -> Breach:
        return Breach(breach_id, book.rule_id(slug), text)

    if has("no-range") and has("hand-to-hand"):
        yield breach("hand-to-hand-no-range", "hand-to-hand", "it cannot also take No Range.")
    elif has("no-range") and not has_range(attack, but_for="no-range"):
        yield breach("no-range", "no-range", "it cannot join another modifier that takes range away.")
    if has("immunity") and has("final-strike"):
        yield breach("immunity-final-strike", "immunity", "a final strike cannot have it.")
    if has("ingestion") and any(map(has, ("trigger", "aura", "hand-to-hand", "bubble"))):
        yield breach("ingestion-only", "ingestion", "it may have no other way of being set off.")
    if has("only-dispersed") and not design.has("dispersed-form"):
        yield breach("needs-dispersed-form", "dispersed-form", "only a creature that disperses gets this discount.")
    parts = (part for each in (*design.weapons, *design.attacks) for part in each.parts)
    if has("only-engulfed") and not any(part.kind == "engulfing" for part in parts):
        yield breach("needs-engulfing", "engulfing", "only a creature that engulfs gets this discount.")
    if sum(part.purchase.kind == "persistent" for part in attack.parts) > 2:
        yield breach("persistent-thrice", "persistent", "it may be bought twice at most.")
    if push := has("push"):
        if not attack.quote.dice:
            yield breach("push-alone", "push", "it is added to another attack, and is seldom bought alone.")
        elif setting(push.purchase, "units") > attack.quote.dice:
            yield breach("push-units", "push", "there may be no more units than the attack has dice.")


@dataclass(frozen=True)
class PricedAttack:
    """An arcane attack with its lines of the bill. `chosen` says how a chaos cluster picks this attack."""

    attack: Quoted
    lines: tuple[Line, ...]
    chosen: str = ""

    @property
    def exact(self) -> Fraction | None:
        prices = [line.exact for line in self.lines]
        return None if None in prices else sum(filter(None, prices), Fraction(0))


def priced_attacks(attacks: Sequence[Quoted]) -> tuple[list[PricedAttack], list[Line]]:
    """The attacks in their order, and a line for the premium of each chaos cluster."""
    priced = [PricedAttack(attack, tuple(damage_lines(attack))) for attack in attacks]
    clusters: dict[int, list[int]] = {}
    for index, attack in enumerate(attacks):
        if part := attack.part("chaos-cluster"):
            clusters.setdefault(setting(part.purchase, "cluster"), []).append(index)
    premiums = []
    for number, indices in sorted(clusters.items()):
        if len(indices) == 1:
            priced[indices[0]] = replace(priced[indices[0]], chosen=f"Cluster {number} has no other attack yet")
            continue
        members, premium = _cluster(number, [priced[index] for index in indices])
        premiums.append(premium)
        for index, member in zip(indices, members, strict=True):
            priced[index] = member
    return priced, premiums


def _cluster(number: int, members: list[PricedAttack]) -> tuple[list[PricedAttack], Line]:
    """Return a chaos cluster's attacks, with only the dearest billed, and the line for the cluster's premium.

    If the attacks disagree about control, the dearest premium holds.
    """
    parts = [part.purchase for member in members if (part := member.attack.part("chaos-cluster"))]
    premium, control = max(
        (cluster_premium(setting(part, "control"), setting(part, "premium")), setting(part, "control"))
        for part in parts
    )
    costs = [member.exact for member in members]
    known = [cost for cost in costs if cost is not None]
    # What is billed is the sum of rounded lines, so that is what "dearest" must mean for a discount never to raise it.
    dearest = max(members, key=lambda member: sum(line.real or 0 for line in member.lines))
    picks = [CONTROLS[control].lower()] * len(members)
    if control == "weighted" and len(known) == len(costs):
        ranges = weighted_ranges(known)
        picks = [f"{spans.label(*span, percentile=True)} on d100" if span[0] <= span[1] else "never" for span in ranges]
    elif control in ("even", "stress-save"):
        choosing = "by a stress save, or else " if control == "stress-save" else ""
        picks = [f"{choosing}{face} on 1d{len(members)}" for face in range(1, len(members) + 1)]
    note = f"Covered by the dearest attack of cluster {number}"
    billed = [
        PricedAttack(
            member.attack,
            member.lines
            if member is dearest
            else tuple(replace(line, share=Fraction(0), note=note) for line in member.lines),
            f"Cluster {number}: {pick}",
        )
        for member, pick in zip(members, picks, strict=True)
    ]
    figures = tuple(dict.fromkeys(figure for member in members for line in member.lines for figure in line.figures))
    base = max(known) * premium if len(known) == len(costs) else None
    detail = f"{CONTROLS[control].lower()}, {premium} of the dearest attack"
    return billed, Line(f"Chaos Cluster {number}", book.rule_id("chaos-cluster"), base, detail, figures=figures)
