"""Matching the items on a character's sheet to their entries, and using them."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from tableside.content import markup
from tableside.content._edition import OWN_PACKS
from tableside.content.entries import Entry, Spell
from tableside.content.entries import Item as ItemEntry
from tableside.content.library import Library
from tableside.dice import Roller
from tableside.rules.fight.bestiary import singulars
from tableside.rules.in_force import RuleError
from tableside.rules.party import _items, _supplies, equipment
from tableside.rules.party.books import CASTERS, spell_list
from tableside.rules.party.character import Character, Item

OIL, HOLY_WATER = "basics/burning-oil", "basics/holy-water"
_USED_UP = ("potion", "scroll")
_WITH_CHARGES = re.compile(r"(.{1,200}?)(?: with|[,:])? ?\(?(\d{1,4}) ?charges?\)?", re.IGNORECASE)
_PLAIN_WEAPON = re.compile(r"basics/[a-z-]+?-plus-\d")


def _key(name: str) -> str:
    return re.sub(r"[^\w+-]+", "", markup.fold(name).replace("armor", "armour").replace("versus", "vs"))


@lru_cache(maxsize=2)
def _known(entries: Library) -> dict[str, tuple[ItemEntry, str]]:
    """Each magic item and the name to give it, by title and alias. An alias such as `Plate Mail +1` says more."""
    items = sorted(entries.all(ItemEntry), key=lambda each: (each.pack in OWN_PACKS, each._is_own))
    aliases = {_key(alias): (each, alias if "+" in alias else each.title) for each in items for alias in each.aliases}
    return aliases | {_key(each.title): (each, each.title) for each in items}


@lru_cache(maxsize=512)
def known_as(name: str, entries: Library) -> tuple[ItemEntry, str] | None:
    """Find the magic item with this name, and return its entry and the name to give it; None if there is none.

    Forms such as `potions of healing`, `healing potion` and `+1 sword` match too. The referee's own items come first.
    """
    head, of, rest = name.partition(" of ")
    first, _, later = name.partition(" ")
    most, _, last = name.rpartition(" ")
    forms = [name, *(each + of + rest for each in singulars(head)), *singulars(name)]
    forms += [f"{each} of {most}" for each in (last, *singulars(last))]
    forms += [f"{each} {first}" for each in (later, *singulars(later)) if first.startswith(("+", "-"))]
    forms += [f"{each} {last}" for each in singulars(most) if last.startswith(("+", "-"))]
    return next((_known(entries)[key] for each in forms if (key := _key(each)) in _known(entries)), None)


def entry_of(item: Item, entries: Library) -> Entry | None:
    """Return an item's entry, found by its id or else by the name that was typed for it; None if there is none."""
    if item.entry:
        return entries.get(item.entry)
    name = re.sub(r" \(\d+\)$", "", item.true_name or item.name)
    if supply := _supplies.supply_in(name):
        return entries.get(OIL) if supply[0] is _supplies.Supply.OIL else None
    if re.fullmatch(r"((vials?|flasks?) of )?holy water\W*(vials?|flasks?)?\W*", markup.fold(name)):
        return entries.get(HOLY_WATER)
    return known[0] if (known := known_as(name, entries)) else None


def taking_up(character: Character, name: str, entries: Library) -> Character:
    """Return the character with the item of this name worn or wielded."""
    item = _items.named(character.gear.items, name)
    if (entry := entry_of(item, entries)) is None or not _items.way_to_use(entry):
        raise RuleError(f"{item.name} does nothing that the tracker knows while it is worn or wielded.")
    return _items.taking_up(character, item, entry)


def _typed(written: str, entries: Library, dice: Roller) -> tuple[Item, ItemEntry] | None:
    """The magic item of this name. A wand or the like has the charges typed after its name, or else they are rolled."""
    written = " ".join(written.split())
    typed = _WITH_CHARGES.fullmatch(written)
    if (known := known_as(typed[1] if typed else written, entries)) is None:
        return None
    entry, title = known
    charges = int(typed[2]) if typed else dice.roll(entry.charges).total if entry.charges else None
    return Item(title, entry=entry.id, charges=charges), entry


def with_item(character: Character, written: str, entries: Library, dice: Roller) -> Character:
    """Add an item to the character as `equipment.with_item` does, and give a magic item its charges."""
    found = _typed(written, entries, dice)
    if found is None or found[0].charges is None:
        return equipment.with_item(character, written)
    return _items.receiving(character, found[0])


def with_weapon(character: Character, written: str, entries: Library, dice: Roller) -> Character:
    """Add a weapon as `equipment.with_weapon` does. A magic weapon that is more than a plus gets its powers too."""
    found = _typed(written, entries, dice)
    if found is None or "weapon" not in found[1].figures or _PLAIN_WEAPON.fullmatch(found[1].id):
        return equipment.with_weapon(character, written)
    return equipment.with_gear(character, weapons=(*character.gear.weapons, _items.as_weapon(*found)))


def using(character: Character, item: Item, entry: Entry) -> Character:
    """Return the character after one use of an item: with a charge spent, or one fewer of a thing that is used up."""
    if entry.id == OIL:
        return _supplies.using_one(character, _supplies.Supply.OIL)
    if item.charges is not None:
        return _items.changing(character, item, replace(item, charges=max(0, item.charges - 1)))
    if not isinstance(entry, ItemEntry) or entry.category in _USED_UP:
        return _items.using_one(character, item)
    return character


def spells_on(item: Item, entries: Library) -> list[Spell]:
    """The spells on an identified scroll: `Scroll of Sleep`, or one whose note reads `magic-user: Sleep; Web`."""
    if item.true_name or "scroll" not in item.name.lower():
        return []
    caster, colon, titles = item.note.rpartition(": ") if item.entry else ("", "", "")
    if not colon:
        titles = re.sub(r"(?i)^(spell )?scroll( of|:)? | scroll$", "", item.name)
    casters = [each for each in CASTERS if caster in ("", each)]
    known = {_key(spell.title): spell for each in reversed(casters) for spell in spell_list(each, entries)}
    return [known[key] for title in titles.split("; ") if (key := _key(title)) in known]


def reading(character: Character, item: Item, spell: Spell, entries: Library) -> Character:
    """Return the character with this spell gone from the scroll. The scroll goes with its last spell."""
    left = spells_on(item, entries)
    left.remove(spell)
    character = _items.using_one(character, item)
    if not left:
        return character
    note = f"{spell.caster}: {'; '.join(each.title for each in left)}"
    return _items.receiving(character, replace(item, name="Spell scroll", count=1, note=note))
