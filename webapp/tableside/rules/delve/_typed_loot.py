"""Reading loot from a typed line: `300 gp, 2 gems 50, potion of healing`.

A sum of money that cannot be placed is refused, and never becomes part of an item's name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from tableside.content import markup
from tableside.content._printed import names
from tableside.content.draw import draw
from tableside.content.entries import Item as ItemEntry
from tableside.content.library import _books, library
from tableside.dice import DiceError, Roller
from tableside.rules.delve import _loot, _numbers
from tableside.rules.delve.state import MAX_TEXT, Loot, Valuable
from tableside.rules.fight import _carried, typed
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import MAX_GOLD, MAX_HIT_POINTS, Item, check_range
from tableside.rules.party.typed_line import _check_length
from tableside.rules.words import capital

_MOST_ROLLED = 200
_METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_METAL = "|".join(_METALS)
_AMOUNT = rf"(?:{_numbers.DICE}|\d{{1,9}}-\d{{1,9}}|\d{{1,12}}(?:\.\d{{1,9}})?k?)"
# A metal alone is a coin only where no noun follows it, as one does in "3 silver rings".
_COIN = (
    rf"(?:[csegp]ps?\b|g\b|(?:pieces?|coins?) of (?:{_METAL})|(?:[a-z]+ )?(?:{_METAL}) (?:pieces?|coins?|pcs)\b"
    rf"|(?:{_METAL})s?(?![ -]?[a-z])|(?:{_METAL})(?= (?:each|apiece|in|total|and)\b))"
)
_MONEY = rf"(?<![\w.#])({_AMOUNT}) ?({_COIN})"
_CONTAINER = "sack|bag|pouch|purse|chest|coffer|box|casket|strongbox|pile|heap"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_ANY_MONEY = _pattern(_MONEY)
_COINS = _pattern(
    rf"(?:(?:[a-z]+ ){{0,3}}(?:{_CONTAINER})(?:e?s)?(?: of| with| containing| holding|:)? \(?)?{_MONEY}( each)?\)?"
    r"(?: total| (?:in|inside|under|hidden|buried) (?!gem|jewel)\D*| \(\D*\))?"
)
_COIN_FIRST = _pattern(rf"([csegp]p|{_METAL}):? ?({_AMOUNT})")
_NUMBER_FIRST = _pattern(rf"({_AMOUNT}|an?)(?: ?[x×] | |×)(?!(?:ft|foot|feet|yards?|lbs?|pounds?|oz|gallons?)\b)")
_NUMBER_LAST = _pattern(r" [x×] ?(\d{1,9})\b| \((\d{1,3})\)$")
_CHARGES = _pattern(rf",? ?\(?(?:with )?(?:(?<!\w)({_AMOUNT}) charges?(?: left| remaining)?|charges: ?(\d{{1,9}}))\)?$")
_BARE_WORTH = _pattern(rf"( worth| at| of| ?[(@:=])? ?(?<![\w+.#-])({_AMOUNT})( each| apiece| total| in all)?\)?$")
_BEFORE_WORTH = _pattern(r"(?:[ ,(@:=-]|\b(?:worth|valued?|at|of|a|each|total\w*)\b)*")
_IN_ALL = _pattern(r"\b(total\w*|in all|altogether|together|for the (set|lot|pair))\b")
_AND = r"(?:and|&|plus|\+) "
_PARTING = _pattern(
    rf"\([^()]*\)|(?P<gap>[,;•|]|\. (?!\d+ ?$)| {_AND}(?=\d|an? |(?:\w+ ){{0,2}}[+-]\d)|(?<=[+-]\d) {_AND}(?!vs)| / )"
    rf"|(?<=[\d ])(?:[csegp]p|{_METAL})(?: pieces| each)?(?P<after>/(?=\d)| (?=\d)| {_AND})"
)
# These say more about the thing before them.
_GOES_ON = _pattern(
    rf"(?:each )?(?:worth|valued?|total\w*)\b.*|{_MONEY} (?:each|apiece)|[+-]\d (?:vs|versus|against)\b.*"
)


def read_loot(line: str, dice: Roller) -> Loot:
    """Read a typed line of loot, whose amounts may be dice.

    Gems and jewellery with no worth have it rolled, and a wand with no charges has those rolled.
    """
    _check_length(line, MAX_TEXT)
    found = [_part(each, dice) for each in _parts(line)]
    if not found:
        raise RuleError("Type the loot, such as 300 gp, 2 gems 50, potion of healing.")
    return _loot.joined(*found)


def _known_as(name: str) -> tuple[ItemEntry, str] | None:
    return _carried.known_as(name, _books())


def _pieces(line: str) -> Iterator[str]:
    line = re.sub(r"(?m)^\s*[-*] ", "", line).replace("\n", ";")
    line = re.sub(r"(?i)(?<![a-z])([csegp])\.p\b\.?", r"\1p", _numbers.tidied(typed._tidied(line)))
    start = 0
    for found in _PARTING.finditer(line):
        if found.lastgroup:
            yield line[start : found.start(found.lastgroup)]
            start = found.end()
    yield line[start:]


def _parts(line: str) -> Iterator[str]:
    """Split a line into one text for each thing.

    A comma does not split inside brackets or an item's title, or before a thing's worth or charges.
    """
    opening = _pattern(rf"^(?:(?:treasure|loot|hoard): ?|about |{_AND})+")
    parts = list(filter(None, (opening.sub("", each.strip(" .")) for each in _pieces(line))))
    while parts:
        titled = (
            n for n in (3, 2) if n <= len(parts) and _known_as(_counted(_CHARGES.sub("", ", ".join(parts[:n])))[1])
        )
        length = next(titled, 1)
        while parts[length:] and (_CHARGES.fullmatch(parts[length]) or _GOES_ON.fullmatch(parts[length])):
            length += 1
        text = ", ".join(parts[:length])
        yield (
            names.spelt(words) + text[words.end() :]
            if (words := names.SPELT.match(text)) and text[words.end() :].startswith(" ")
            else text
        )
        del parts[:length]


def _counted(text: str) -> tuple[str, str]:
    """Split a text into its number, which may be dice and is "1" if there is none, and the rest."""
    if found := _NUMBER_FIRST.match(text):
        return "1" if found[1].isalpha() else found[1], text[found.end() :]
    if (found := _NUMBER_LAST.search(text)) and not (found[2] and _is_precious(text[: found.start()])):
        return found[1] or found[2], text[: found.start()] + text[found.end() :]
    return "1", text


def _amount(text: str, dice: Roller) -> Fraction:
    text = text.lower()
    if re.fullmatch(r"\d+\.\d{3}", text):
        raise RuleError(f"{text} could be a fraction or thousands. Type it with no full stop.")
    if not re.search("[d-]", text):
        return Fraction(text.removesuffix("k")) * (1000 if text.endswith("k") else 1)
    try:
        return Fraction(max(0, dice.roll(text).total))
    except DiceError as error:
        raise RuleError(f"{text!r} cannot be rolled: {error.reason}.") from None


def _whole(text: str, what: str, most: int, dice: Roller, least: int = 1) -> int:
    """Read or roll a whole number up to `most`. A plain number must be at least `least`, but dice may come to 0."""
    amount = _amount(text, dice)
    if amount.denominator != 1:
        raise RuleError(f"The number of {what} must be whole, not {text}.")
    return check_range(f"The number of {what}", int(amount), least * text.isdecimal(), most)


def _coin(words: str) -> str:
    metal = re.search(_METAL, words.lower())
    return _METALS[metal[0]] if metal else f"{words[0].lower()}p"


def _unclear(text: str) -> RuleError:
    return RuleError(
        f"It is not clear what the money in {text[:60]!r} is for. Type such as 300 gp, or 2 cups worth 50 gp."
    )


def _coins(text: str, dice: Roller) -> Loot | None:
    """Read coins, written as `300 gp`, `gp: 300` or `3 sacks of 100 gp each`. None for anything else."""
    number, rest = _counted(text)
    if found := _COIN_FIRST.fullmatch(text):
        amount, kind, times = found[2], _coin(found[1]), 1
    elif found := _COINS.fullmatch(text):
        amount, kind, times = found[1], _coin(found[2]), 1
    elif (found := _COINS.fullmatch(rest)) and found.start(1):
        amount, kind, times = found[1], _coin(found[2]), _whole(number, "them", MAX_HIT_POINTS, dice) if found[3] else 1
    else:
        return None
    return _loot.gathered([(kind, times * _whole(amount, kind, MAX_GOLD, dice))])


def _part(text: str, dice: Roller) -> Loot:
    if re.match(r"-\d+(?! [^\W\d]{3})", text):
        raise RuleError(f"{text[:40]!r} is less than nothing. Type it with no minus, and tap Take out.")
    if (coins := _coins(text, dice)) is not None:
        return coins
    if _pattern(rf"{_AMOUNT}( coins?| pieces?)?").fullmatch(text):
        raise RuleError(f"{text[:40]!r} does not say what kind of coin it is. Type such as 300 gp or 50 sp.")
    name, charges = text, None
    if found := _CHARGES.search(name):
        name, charges = name[: found.start()], _whole(found[1] or found[2], "charges", MAX_HIT_POINTS, dice, least=0)
    number, name = ("1", name) if _ANY_MONEY.match(name) else _counted(name)
    count = _whole(number, name[:40], MAX_HIT_POINTS, dice)
    name, worth = _valued(name, dice)
    if not count:
        return Loot()
    if worth is None and not _standard(name):
        if _loot.GEMS.search(name) and " " not in name:
            raise RuleError(f"Give the worth of the {name[:40]}, as in {name[:40]} 100, or type gem to have it rolled.")
        return Loot(items=(_item(name, count, charges, dice),))
    if charges is not None or _known_as(name):
        raise RuleError(
            f"{name[:40]!r} is a magic item, which earns no experience. Add it with no price, and sell it in town."
        )
    return _valuables(name, count, worth / count if worth and _IN_ALL.search(text) else worth, dice)


def _valued(text: str, dice: Roller) -> tuple[str, Fraction | None]:
    """A thing's name, and its worth in gold pieces if that is given."""
    if found := _ANY_MONEY.search(text):
        before, after, unit = text[: found.start()], text[found.end() :], _coin(found[2])
        if not before.strip():
            before, after = re.sub(r"(?i)^ (worth )?(of |in )?", "", after), ""
        if re.search(r"\d", re.sub(r"\d+ ?(cn|lbs?|coins)\b", "", after)) or "%" in before:
            raise _unclear(text)
        amount = found[1]
    elif (found := _BARE_WORTH.search(text)) and not _known_as(text):
        before, amount, unit = text[: found.start()], found[2], "gp"
        if not (found[3] or (found[1] or "").lower() == " worth" or _is_precious(before)):
            if re.fullmatch(r"\d\d+", amount) and not found[1]:
                raise RuleError(
                    f"If {amount} is the worth in {text[:60]!r}, add gp. If it is part of the name, type #{amount}."
                )
            return text.strip(), None
    else:
        return text.strip(), None
    name = next(before[:at] for at in range(len(before) + 1) if _BEFORE_WORTH.fullmatch(before, at))
    if not name or name.count("(") > name.count(")"):
        raise _unclear(text)
    return name, _amount(amount, dice) * _loot.coin_worth(unit)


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
    if (known := _known_as(name)) is None:
        return Item(capital(name), count, charges=charges)
    entry, title = known
    if charges is None and entry.charges:
        charges = dice.roll(entry.charges).total
    return Item(title, count, entry.id, charges=charges)
