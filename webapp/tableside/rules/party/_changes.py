"""A sheet as facts that can each change alone, so that two copies can be compared in plain words, and merged."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from tableside.content import markup
from tableside.content.library import Library
from tableside.dice.roll import minus
from tableside.rules._armour import Scale
from tableside.rules.odnd.classes import Abilities, Ability
from tableside.rules.party import editing, figures
from tableside.rules.party.character import Character, Gear, Item, Memorised, Spellbook, Weapon
from tableside.rules.words import capital, counted

Key = tuple[str, str]
"""A kind of fact, and which one of that kind."""

# A character's id, employer and being away belong to their party, and their notes are only ever added to.
_OWN = ("name", "race", "alignment", "hit_points", "max_hit_points", "xp")
_LABELS = {
    "max_hit_points": "Full hit points",
    "xp": "Experience",
    "bonus": "XP bonus, in %",
    "banked": "Gold left in town",
    "hand": "Weapon in hand",
    "ink": "Ink, in spells",
    "percentile": "Percentile strength",
}
_SPELL_WORDS = {
    "known": ("Learnt {}", "Struck out {}"),
    "to_copy": ("Has {} to copy", "No longer has {} to copy"),
}
_SUMMED = ("hit_points", "xp", "gold", "banked")
_COUNTS_IN_A_FIGHT = ("hit_points", "max_hit_points", "condition", "hand")


def veiled(who: Character) -> Character:
    """Return the character without the referee's secrets: the notes, and an unidentified item's true details.

    Such an item keeps only its name and number.
    """

    def item(each: Item) -> Item:
        return Item(each.name, each.count) if each.true_name else each

    def weapon(each: Weapon) -> Weapon:
        return Weapon(each.name, 0, item(each.item)) if each.item and each.item.true_name else each

    gear = replace(who.gear, weapons=tuple(map(weapon, who.gear.weapons)), items=tuple(map(item, who.gear.items)))
    return replace(who, gear=gear, notes="")


def _facts(who: Character) -> dict[Key, Any]:
    """Break a sheet into separate facts, by key. Anything that the character lacks has no key."""
    gear, book, scores = who.gear, who.spellbook, who.abilities
    single = {name: getattr(who, name) for name in _OWN} | {
        "morale": who.morale,
        "bonus": who.entered_xp_bonus,
        "armour": (gear.armour, gear.armour_plus),
        "shield": (gear.shield, gear.shield_plus),
        "gold": gear.gold,
        "banked": gear.banked,
        "hand": str(gear.weapons[0]) if gear.weapons else None,
        "ink": book.ink,
        "percentile": scores and scores.percentile,
    }
    facts: dict[Key, Any] = {(kind, ""): value for kind, value in single.items() if value is not None}
    facts |= {("score", each.value): scores[each] for each in Ability if scores}
    for held in who.classes:
        facts |= {("class", held.character_class.base): replace(held, xp=0), ("xp", held.character_class.base): held.xp}
    facts |= {("figure", key): value for key, value in who.overrides.items()}
    facts |= {("condition", each.name): each for each in who.conditions}
    facts |= {("weapon", str(each)): tuple(w for w in gear.weapons if str(w) == str(each)) for each in gear.weapons}
    facts |= {("item", markup.fold(each.name)): each for each in gear.items}
    facts |= {(kind, spell): True for kind in _SPELL_WORDS for spell in getattr(book, kind)}
    facts |= {("failed", spell): level for spell, level in book.failed.items()}
    facts |= {("scroll", spell): number for spell, number in Counter(book.scrolls).items()}
    slots = Counter(book.memorised)
    return facts | {("slots", s.spell): (slots[Memorised(s.spell)], slots[Memorised(s.spell, True)]) for s in slots}


def _rebuilt(who: Character, facts: Mapping[Key, Any]) -> Character:
    def of(kind: str) -> dict[str, Any]:
        return {which: value for (its_kind, which), value in facts.items() if its_kind == kind and value is not None}

    one = {kind: value for (kind, which), value in facts.items() if not which}
    weapons = sorted((w for alike in of("weapon").values() for w in alike), key=lambda w: str(w) != one.get("hand"))
    items = tuple(of("item").values())
    slots = (
        [Memorised(spell)] * ready + [Memorised(spell, True)] * cast for spell, (ready, cast) in of("slots").items()
    )
    memorised = tuple(each for some in slots for each in some)
    scrolls = tuple(Counter(of("scroll")).elements())
    return replace(
        editing.with_xp_bonus(who, one.get("bonus")),
        **{name: one[name] for name in _OWN},
        morale=one.get("morale"),
        classes=tuple(replace(held, xp=of("xp").get(base, 0)) for base, held in of("class").items()),
        abilities=Abilities(**of("score"), percentile=one.get("percentile")) if of("score") else None,
        gear=Gear(*one["armour"], *one["shield"], tuple(weapons), items, one["gold"], one["banked"]),  # type: ignore[call-arg]
        overrides=of("figure"),
        conditions=tuple(of("condition").values()),
        spellbook=Spellbook(tuple(of("known")), tuple(of("to_copy")), of("failed"), one["ink"], scrolls, memorised),
    )


@dataclass(frozen=True)
class Difference:
    """One fact on my sheet and on their copy, and as it `was` when the two last agreed. None is its absence."""

    key: Key
    was: Any
    mine: Any
    theirs: Any

    @property
    def counts_in_a_fight(self) -> bool:
        return self.key[0] in _COUNTS_IN_A_FIGHT

    @property
    def both(self) -> Any:
        """The quantity after both sides' gains and losses.

        None if the fact is not a quantity that both sides changed, or if the total is too low to be valid.
        """
        sides = self.was, self.mine, self.theirs
        if None in sides or self.was in sides[1:]:
            return None
        if self.key[0] in _SUMMED:
            total = self.mine + self.theirs - self.was
            return total if total >= 0 or self.key[0] == "hit_points" else None
        if self.key[0] == "item" and len({replace(each, count=1) for each in sides}) == 1:
            total = self.mine.count + self.theirs.count - self.was.count
            return replace(self.mine, count=total) if total > 0 else None
        return None


def differences(was: Character, mine: Character, theirs: Character) -> list[Difference]:
    """List each fact on which `mine` and `theirs` differ, and each quantity that both have changed since `was`.

    Such a quantity is listed even if both changed it to the same figure.
    """
    before, here, there = (_facts(veiled(each)) for each in (was, mine, theirs))
    found = (Difference(key, before.get(key), here.get(key), there.get(key)) for key in here | there)
    return [each for each in found if each.mine != each.theirs or each.both is not None]


def merged(mine: Character, taken: Mapping[Key, Any]) -> Character:
    """Return my character with the `taken` facts in place of their own.

    An unidentified item keeps its secrets, and changes only in number.
    """
    facts = _facts(mine)
    for key, value in taken.items():
        held = facts.get(key)
        if value and held and key[0] == "item" and held.true_name:
            value = replace(held, count=value.count)
        elif value and held and key[0] == "weapon" and held[0].item and held[0].item.true_name:
            value = held[: len(value)] + value[len(held) :]
        facts[key] = value
    return _rebuilt(mine, facts)


def title_of(entry_id: str, entries: Library) -> str:
    entry = entries.get(entry_id)
    return entry.title if entry else f"{capital(entry_id.partition('/')[2].replace('-', ' '))} (no longer there)"


def item_in_words(item: Item) -> str:
    """Describe an item, such as `Wand of Cold (7 charges)` or `Torch ×6`."""
    about = ["" if item.charges is None else counted(item.charges, "charge"), item.note, "in use" * bool(item.effects)]
    brackets = ", ".join(filter(None, about))
    return item.name + f" ×{item.count}" * (item.count > 1) + f" ({brackets})" * bool(brackets)


def slots_in_words(ready: int, cast: int) -> str:
    return " and ".join(f"{number} {word}" for number, word in ((ready, "memorised"), (cast, "cast")) if number)


def in_words(key: Key, old: Any, new: Any, entries: Library, scale: Scale) -> str:
    """A change to one fact, such as `Hit points 7 → 3` or `Gained Rope`."""
    kind, which = key
    if kind in _SPELL_WORDS:
        return _SPELL_WORDS[kind][new is None].format(title_of(which, entries))
    if key == ("figure", "armour-class"):
        old, new = scale.figure(old), scale.figure(new)
    before, after = (_shown(kind, each) for each in (old, new))
    change = f"{before} → {after}" if before != after else f"{after}, with other particulars"
    if kind in ("item", "weapon", "condition"):
        gained, lost = ("New condition:", "Condition ended:") if kind == "condition" else ("Gained", "Lost")
        return f"{gained} {after}" if old is None else f"{lost} {before}" if new is None else change
    return f"{_label(kind, which, entries)} {change}"


def _label(kind: str, which: str, entries: Library) -> str:
    match kind:
        case "slots":
            return f"{title_of(which, entries)}:"
        case "scroll":
            return f"Scrolls of {title_of(which, entries)}:"
        case "failed":
            return f"Failed to know {title_of(which, entries)}, at level:"
        case "figure":
            return f"{figures.FIGURES[which].label}, as entered:"
        case "xp" if which:
            return f"Experience as a {which}"
    return capital(which) if kind == "score" else _LABELS.get(kind, capital(kind.replace("_", " ")))


def _shown(kind: str, value: Any) -> str:
    match kind:
        case "slots":
            return slots_in_words(*value) if value else "not memorised"
        case _ if value is None:
            return "none"
        case "armour" | "shield":
            worn = value[0].label.lower() if kind == "armour" else "carried" if value[0] else "none"
            return worn + f" {markup.signed(value[1])}" * bool(value[1])
        case "class":
            return f"{value.character_class} {value.level}"
        case "item":
            return item_in_words(value)
        case "weapon":
            first = value[0]
            return (item_in_words(first.item) if first.item else str(first)) + f" ×{len(value)}" * (len(value) > 1)
        case "condition":
            return str(value.name) + ("" if value.days is None else f" ({counted(value.days, 'day')})")
    return minus(f"{value:,}") if isinstance(value, int) else str(value)
