"""Reading loot from a typed line: `300 gp, 2 gems 50, potion of healing`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from tableside.content import markup
from tableside.content.draw import draw
from tableside.content.entries import Item as ItemEntry
from tableside.content.library import library
from tableside.dice import DiceError, Roller, parse
from tableside.rules.delve import _loot
from tableside.rules.delve.state import MAX_TEXT, Loot, Valuable
from tableside.rules.fight import bestiary, typed
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import MAX_GOLD, MAX_HIT_POINTS, Item, check_range
from tableside.rules.words import capital

_MOST_ROLLED = 200
_METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_COIN = rf"(?:[csegp]\.?p\.?s?|(?:{'|'.join(_METALS)})s?(?: (?:pieces?|coins?|pcs))?)"
_AMOUNT = r"(?:\d*d\d+(?: ?[-+x×*] ?\d+)*|\d+(?:\.\d+)?k?)"
_COINS = re.compile(rf"({_AMOUNT}) ?({_COIN})|({_COIN}):? ?({_AMOUNT})", re.I)
_NUMBER_FIRST = re.compile(rf"({_AMOUNT}|{'|'.join(typed._WORDS)})(?: ?[x×] | |×)", re.I)
_NUMBER_LAST = re.compile(r" [x×] ?(\d+)$", re.I)
_WORTH = re.compile(
    rf"(?: (worth|at|of)| ?[(@:=])? ?(?<![\w+.#-])({_AMOUNT}) ?({_COIN})?(?: (each|ea\.?|apiece|total|in all))?\)?$",
    re.I,
)
_WORTH_FIRST = re.compile(rf"({_AMOUNT}) ?([csegp]p) (?=\D)", re.I)
_CHARGES = re.compile(r",? ?\(?(?:with )?(\d+) charges?\)?$", re.I)
_PARTING = re.compile(
    rf"[,;]|(?: and| &| plus| \+) (?=\d|(?:{'|'.join(typed._WORDS)}) )|(?<=\d[csegp]p) (?=\d)|(?<=\d [csegp]p) (?=\d)",
    re.I,
)


def read_loot(line: str, dice: Roller) -> Loot:
    """Amounts may be dice. Gems and jewellery with no worth have it rolled, and so does a wand with no charges."""
    if len(line) > MAX_TEXT:
        raise RuleError(f"That line has {len(line):,} characters, and at most {MAX_TEXT:,} are read. Add it in parts.")
    found = [_part(each, dice) for each in _parts(line)]
    if not found:
        raise RuleError("Type the loot, such as 300 gp, 2 gems 50, potion of healing.")
    return _loot.joined(*found)


def _key(name: str) -> str:
    return re.sub(r"[^\w+-]+", "", markup.fold(name).replace("armor", "armour").replace("versus", "vs"))


@cache
def _known() -> dict[str, ItemEntry]:
    items = library().all(ItemEntry)
    return {_key(alias): each for each in items for alias in each.aliases} | {_key(each.title): each for each in items}


def _entry_named(name: str) -> ItemEntry | None:
    """By title or alias, also as `potions of healing`, `healing potion` or `+1 sword`."""
    head, of, rest = name.partition(" of ")
    first, _, later = name.partition(" ")
    most, _, last = name.rpartition(" ")
    forms = [name, *(each + of + rest for each in bestiary.singulars(head)), *bestiary.singulars(name)]
    forms += [f"{each} of {most}" for each in (last, *bestiary.singulars(last))]
    forms += [f"{each} {first}" for each in (later, *bestiary.singulars(later)) if first.startswith(("+", "-"))]
    forms += [f"{each} {last}" for each in bestiary.singulars(most) if last.startswith(("+", "-"))]
    return next((_known()[key] for each in forms if (key := _key(each)) in _known()), None)


def _parts(line: str) -> Iterator[str]:
    """A comma in a number, in an item's title or before its charges parts nothing."""
    line = re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed._tidied(line.replace("\n", ",")))
    parts = [each.strip(" .") for each in _PARTING.split(line) if each.strip(" .")]
    while parts:
        length = next((n for n in (3, 2) if n <= len(parts) and _entry_named(_bare(", ".join(parts[:n])))), 1)
        length += bool(parts[length:] and _CHARGES.fullmatch(parts[length]))
        yield ", ".join(parts[:length])
        del parts[:length]


def _bare(text: str) -> str:
    return re.sub(r"^(\d+|an?) ", "", _CHARGES.sub("", text), flags=re.I)


def _amount(text: str, dice: Roller) -> Fraction:
    text = typed._WORDS.get(text.lower(), text.lower())
    if len(text) > typed.MAX_DICE_TEXT:
        raise RuleError(f"An amount can be at most {typed.MAX_DICE_TEXT} characters long.")
    if "d" not in text:
        return Fraction(text.removesuffix("k")) * (1000 if text.endswith("k") else 1)
    try:
        return Fraction(max(0, dice.roll(parse(text)).total))
    except DiceError as error:
        raise RuleError(f"{text!r} cannot be rolled: {error.reason}.") from None


def _whole(text: str, what: str, most: int, dice: Roller) -> int:
    amount = _amount(text, dice)
    if amount.denominator != 1:
        raise RuleError(f"The number of {what} must be whole, not {text}.")
    return check_range(f"The number of {what}", int(amount), 1, most)


def _coin(word: str) -> str:
    return _METALS.get(word.lower().split()[0].removesuffix("s"), word.lower().replace(".", "")[:2])


def _part(text: str, dice: Roller) -> Loot:
    if re.match(r"-\d+(?! [^\W\d]{3})", text):
        raise RuleError(f"{text[:40]!r} is less than nothing. Type it with no minus, and tap Take out.")
    if found := _COINS.fullmatch(text):
        kind = _coin(found[2] or found[3])
        return Loot(((kind, _whole(found[1] or found[4], kind, MAX_GOLD, dice)),))
    if re.fullmatch(rf"{_AMOUNT}( coins?)?", text, re.I):
        raise RuleError(f"{text[:40]!r} does not say what kind of coin it is. Type such as 300 gp or 50 sp.")
    name, number, worth, charges = text, "1", None, None
    if found := _CHARGES.search(name):
        name, charges = name[: found.start()], check_range("The charges", int(found[1]), 0, MAX_HIT_POINTS)
    if not _WORTH_FIRST.match(name) and (found := _NUMBER_FIRST.match(name)):
        name, number = name[found.end() :], found[1]
    elif found := _NUMBER_LAST.search(name):
        name, number = name[: found.start()], found[1]
    count = _whole(number, name[:40], MAX_HIT_POINTS, dice)
    if found := _WORTH_FIRST.match(name):
        name, worth = name[found.end() :], _amount(found[1], dice) * _loot.coin_worth(_coin(found[2]))
    elif not _entry_named(name) and (found := _WORTH.search(name)):
        before = name[: found.start()]
        if found[3] or found[4] or (found[1] or "").lower() == "worth" or _is_precious(before):
            name, worth = before, _amount(found[2], dice) * _loot.coin_worth(_coin(found[3] or "gp"))
            worth /= count if (found[4] or "").lower() in ("total", "in all") else 1
    name = name.strip(" :(")
    if worth is None and not _standard(name):
        return Loot(items=(_item(name, count, charges, dice),))
    if charges is not None:
        raise RuleError(f"{text[:40]!r} has both charges and a worth. Add it with its charges, and sell it in town.")
    return _valuables(name, count, worth, dice)


def _is_precious(name: str) -> bool:
    return bool(_loot.GEMS.search(name) or _loot.JEWELS.search(name))


def _standard(name: str) -> str:
    """The tables' own name for plain gems or jewellery; empty for anything else."""
    if re.fullmatch(r"gem(stone)?s?", name, re.I):
        return _loot.GEM
    return _loot.JEWELLERY if re.fullmatch(r"(pieces? of )?jewell?e?ry", name, re.I) else ""


def _valuables(name: str, count: int, worth: Fraction | None, dice: Roller) -> Loot:
    name = _standard(name) or capital(name)
    if worth is not None:
        return Loot(valuables=(Valuable(name, worth, count),))
    check_range("The number whose worth is rolled", count, 1, _MOST_ROLLED)
    table = library().table("basics/gems" if name == _loot.GEM else "basics/jewellery")
    rolled = (draw(table, library=library(), dice=dice).text for _ in range(count))
    return _loot.gathered(valuables=(Valuable(name, markup.fraction_of(each.split()[0])) for each in rolled))


def _item(name: str, count: int, charges: int | None, dice: Roller) -> Item:
    entry = _entry_named(name)
    if entry is None:
        return Item(capital(name), count, charges=charges)
    if charges is None and entry.charges:
        charges = dice.roll(entry.charges).total
    return Item(entry.title, count, entry.id, charges=charges)
