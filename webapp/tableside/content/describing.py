"""The labels and phrases that a page, an export and the command line all give an entry's parts."""

from __future__ import annotations

from tableside.content import _group, markup
from tableside.content._edition import OWN_PACKS
from tableside.content.entries import Attack, Entry, Mark, Monster, Routine

SPELL_FIELDS = {"caster": "Caster", "level": "Level", "range": "Range", "duration": "Duration"}
STATISTICS = {"hd": "Hit dice", "ac": "Armour class", "move": "Move", "morale": "Morale", "save_as": "Saves as"}
# Effects whose bare word, which the fight reads, would puzzle a reader or seem to come with every hit.
_EFFECTS = {
    "special": "a special effect",
    "hug": "a chance to hug",
    "swallow": "a chance to swallow",
    "stun": "stuns",
    "grab": "grabs",
    "knock down": "knocks down",
}
# Each category of magic item in order, with what one is called and the heading over several.
_CATEGORIES = {
    "armour": ("magic armour", "Armour and shields"),
    "sword": ("magic sword", "Swords"),
    "weapon": ("magic weapon", "Other weapons"),
    "potion": ("potion", "Potions"),
    "ring": ("magic ring", "Rings"),
    "rod": ("magic rod", "Rods"),
    "staff": ("magic staff", "Staves"),
    "wand": ("wand", "Wands"),
    "scroll": ("scroll", "Scrolls"),
    "map": ("treasure map", "Treasure maps"),
    "miscellaneous": ("magic item", "Miscellaneous items"),
}
_USERS = {"fighter": "fighters", "cleric": "clerics", "magic-user": "magic-users", "thief": "thieves"}


def provenance_text(mark: Mark) -> str:
    printed = mark.printed and f"Printed as “{mark.printed}”."
    source = mark.source and f"Source: {mark.source.rstrip('.')}."
    return " ".join(filter(None, (f"{mark.kind.capitalize()}.", printed, source)))


def _facts_with_group(entry: Entry) -> dict[str, str]:
    """An entry's facts. For a referee's own monster, the size of its group and its hit points come first."""
    is_own = isinstance(entry, Monster) and entry.pack in OWN_PACKS
    group = {label: str(entry.figures[key]) for key, label in _group.LABELS.items() if is_own and key in entry.figures}
    return {**group, **entry.facts}


def _facts_with_specials(entry: Entry) -> dict[str, str]:
    """An entry's facts, with any of a monster's `specials` that its fact "Special" omits added to that fact."""
    facts = _facts_with_group(entry)
    if isinstance(entry, Monster) and "Special" in facts:
        named = markup.plain(facts["Special"]).casefold()
        if others := [each for each in entry.specials if each.casefold() not in named]:
            facts["Special"] += f" ({', '.join(others)})"
    return facts


def routine_text(routine: Routine) -> str:
    own = [
        f"{label.lower()} {value}"
        for name, label in STATISTICS.items()
        if (value := getattr(routine, name)) not in (None, "")
    ]
    return "; ".join(filter(None, (", ".join(map(_attack, routine.attacks)), *own)))


def _attack(attack: Attack) -> str:
    """Markup such as "2 × claw (1d3 damage plus paralysis)". Every place that lists attacks words them by this."""
    name = markup.fold(attack.name)
    if name == "attack":
        blows = f"{attack.count} attacks" if attack.count > 1 else "one attack"
    else:
        blows = (f"{attack.count} × " if attack.count > 1 else "") + markup.escape(attack.name)
    damage = attack.damage and f"{attack.damage} damage"
    if attack.weapon:
        damage = f"{damage}, or by weapon" if damage else "its usual damage" if name == "weapon" else "damage by weapon"
    effect = "" if markup.fold(attack.effect) == name else _EFFECTS.get(attack.effect, attack.effect)
    details = " plus ".join(filter(None, (damage, effect)))
    return blows + (details and f" ({details})")


def _a(kind: str) -> str:
    """A kind of entry with its article: "a table", "an item"."""
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
