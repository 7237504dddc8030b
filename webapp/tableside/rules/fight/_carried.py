"""Which entry a thing on a sheet is, and so what it can do."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from tableside.content import markup
from tableside.content.entries import Entry, Spell
from tableside.content.entries import Item as ItemEntry
from tableside.content.library import MY, Library
from tableside.rules.fight.bestiary import singulars
from tableside.rules.in_force import RuleError
from tableside.rules.party import _items, _supplies, equipment
from tableside.rules.party.books import CASTERS, spell_list
from tableside.rules.party.character import Character, Item

OIL, HOLY_WATER = "basics/burning-oil", "basics/holy-water"
_USED_UP = ("potion", "scroll")


def _key(name: str) -> str:
    return re.sub(r"[^\w+-]+", "", markup.fold(name).replace("armor", "armour").replace("versus", "vs"))


@lru_cache(maxsize=2)
def _known(entries: Library) -> dict[str, tuple[ItemEntry, str]]:
    """Each magic item and the name to give it, by title and alias. An alias such as `Plate Mail +1` says more."""
    items = sorted(entries.all(ItemEntry), key=lambda each: each.pack == MY.id)
    aliases = {_key(alias): (each, alias if "+" in alias else each.title) for each in items for alias in each.aliases}
    return aliases | {_key(each.title): (each, each.title) for each in items}


@lru_cache(maxsize=512)
def known_as(name: str, entries: Library) -> tuple[ItemEntry, str] | None:
    """Also as `potions of healing`, `healing potion` or `+1 sword`. The referee's own come first."""
    head, of, rest = name.partition(" of ")
    first, _, later = name.partition(" ")
    most, _, last = name.rpartition(" ")
    forms = [name, *(each + of + rest for each in singulars(head)), *singulars(name)]
    forms += [f"{each} of {most}" for each in (last, *singulars(last))]
    forms += [f"{each} {first}" for each in (later, *singulars(later)) if first.startswith(("+", "-"))]
    forms += [f"{each} {last}" for each in singulars(most) if last.startswith(("+", "-"))]
    return next((_known(entries)[key] for each in forms if (key := _key(each)) in _known(entries)), None)


def entry_of(item: Item, entries: Library) -> Entry | None:
    """By its id, or else by the name that was typed for it."""
    if item.entry:
        return entries.get(item.entry)
    name = re.sub(r" \(\d+\)$", "", item.true_name or item.name)
    if supply := _supplies.supply_in(name):
        return entries.get(OIL) if supply[0] is _supplies.Supply.OIL else None
    if re.fullmatch(r"((vials?|flasks?) of )?holy water\W*(vials?|flasks?)?\W*", markup.fold(name)):
        return entries.get(HOLY_WATER)
    return known[0] if (known := known_as(name, entries)) else None


def taking_up(character: Character, name: str, entries: Library) -> Character:
    """With the item of this name worn or wielded."""
    item = _items.named(character.gear.items, name)
    if (entry := entry_of(item, entries)) is None or not _items.way_to_use(entry):
        raise RuleError(f"{item.name} does nothing that the tracker knows while it is worn or wielded.")
    return _items.taking_up(character, item, entry)


def with_weapon(character: Character, written: str, entries: Library) -> Character:
    """As `equipment.with_weapon`. One that names a magic weapon with powers, or one of the user's own, has them."""
    entry, title = known_as(" ".join(written.split()), entries) or (None, "")
    if entry is None or "weapon" not in entry.figures or not (entry.effects or entry.pack == MY.id):
        return equipment.with_weapon(character, written)
    armed = _items.taking_up(character, Item(title), entry)
    # A weapon that is added does not take the place of the one in hand.
    return equipment.with_gear(armed, weapons=(*character.gear.weapons, armed.gear.weapons[0]))


def using(character: Character, item: Item, entry: Entry) -> Character:
    """With a charge spent, or with one fewer of a thing that is used up."""
    if entry.id == OIL:
        return _supplies.using_one(character, _supplies.Supply.OIL)
    if item.charges is not None:
        return _items.changing(character, item, replace(item, charges=max(0, item.charges - 1)))
    if not isinstance(entry, ItemEntry) or entry.category in _USED_UP:
        return _items.using_one(character, item)
    return character


def spells_on(item: Item, entries: Library) -> list[Spell]:
    """Those of an identified scroll: `Scroll of Sleep`, or one whose note reads `magic-user: Sleep; Web`."""
    if item.true_name or "scroll" not in item.name.lower():
        return []
    caster, colon, titles = item.note.rpartition(": ") if item.entry else ("", "", "")
    if not colon:
        titles = re.sub(r"(?i)^(spell )?scroll( of|:)? | scroll$", "", item.name)
    casters = [each for each in CASTERS if caster in ("", each)]
    known = {_key(spell.title): spell for each in reversed(casters) for spell in spell_list(each, entries)}
    return [known[key] for title in titles.split("; ") if (key := _key(title)) in known]


def reading(character: Character, item: Item, spell: Spell, entries: Library) -> Character:
    """With that spell gone from the scroll, and the scroll gone with its last spell."""
    left = spells_on(item, entries)
    left.remove(spell)
    character = _items.using_one(character, item)
    if not left:
        return character
    note = f"{spell.caster}: {'; '.join(each.title for each in left)}"
    return _items.receiving(character, replace(item, name="Spell scroll", count=1, note=note))
