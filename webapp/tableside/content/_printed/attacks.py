"""A monster's attacks, from `2 × claw (1d3), 1 × bite (1d8)` or from `#AT 3; D 1-3/1-3/1-8`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from tableside.content import markup
from tableside.content._printed import names
from tableside.content.describing import _EFFECTS
from tableside.content.entries import Attack, Routine
from tableside.dice import DiceError
from tableside.dice.expression import _parse_notation

_UNNAMED = "attack"
_MOST = 100
_MOST_DAMAGE = 9999
_AMOUNT = re.compile(
    r"(?:\d{0,3}d\d{1,3}|\d{1,3} ?(?:-|to) ?\d{1,3}(?!\d*d)|\d{1,3})"
    r"(?: ?[-+] ?(?:\d{0,3}d\d{1,3}|\d{1,3})|(?!))*+(?: ?(?:\* ?\d+|[x×] ?\d\d+))?(?![\d%'’])",
    re.IGNORECASE,
)
_REPEATED = re.compile(r"\(? ?[x×] ?(\d)\b ?\)?")
_COUNT = re.compile(r"(\d{1,2})(?: ?[x×](?![a-z]))? ?(?![\d-])", re.IGNORECASE)
_BY_WEAPON = re.compile(r"(?:\bor )?(?:damage )?(?:(?:by|as|per) )?weapon(?: type)?|its usual damage", re.IGNORECASE)
_NOTHING = re.compile(r"(?:nil|none|no attacks?|not given|0|[-–—])?", re.IGNORECASE)
_WORDS_OF_EFFECTS = {said: effect for effect, said in _EFFECTS.items()}
_WORDS_OF_EFFECTS |= dict.fromkeys(("paralyze", "paralyse", "paralyzation", "paralysation"), "paralysis")
_WORDS_OF_EFFECTS |= {"level drain": "energy drain", "petrify": "petrification", "turn to stone": "petrification"}
# Listed among the attacks, as in `1 + special`, but with no damage of their own.
_NO_BLOWS = ("special", "breath", "gaze", "poison", "spell", "spells", "magic")
_KNOWN_EFFECTS = {*_WORDS_OF_EFFECTS, *_WORDS_OF_EFFECTS.values(), "poison", "disease", "acid", "charm", "fire", "cold"}


def routines(attacks: str, damage: str, doubts: list[str]) -> tuple[Routine, ...]:
    """A routine for each choice of attacks. What had to be guessed is added to `doubts`."""
    attacks, damage = (" ".join(re.sub("[−–—]", "-", each).split()) for each in (attacks, damage))
    if not damage and (found := re.fullmatch(r"([^()]+)\(([^()/]*\d/[^()]*d\d[^()]*|\d+-\d+/[^()]*)\)", attacks)):
        attacks, damage = found[1].strip(), found[2]  # `claw/claw/bite (1d3/1d3/1d6)`
    if (found := re.fullmatch(r"(\d\d?) ?\(((?:\d |[^\W\d]|[ ,/])+)\)", attacks)) and damage:
        attacks = found[2] if re.search(r"[\d,/]| or ", found[2]) else f"{found[1]} {found[2]}"  # `3 (2 claws, bite)`
    kinds = [_kinds(each) for each in _cut(attacks, _between(attacks, " or ")) if not _NOTHING.fullmatch(each)]
    # `1-6 or by weapon` is one amount, and `1-4/1-4 or 2-8` is two choices.
    amounts = [_amounts(each) for each in _cut(damage, r" or (?=\d|d\d)") if not _NOTHING.fullmatch(each)]
    if len(kinds) == 1:
        kinds *= max(1, len(amounts))
    choices = []
    for at in range(max(len(kinds), len(amounts))):
        blows = kinds[at] if at < len(kinds) else []
        dealt = amounts[at] if at < len(amounts) else amounts[0] if len(amounts) == 1 else []
        if dealt and not any(each.damage for each in blows):
            if not (matched := _matched(blows, dealt)):
                doubts.append(f"the attacks, “{attacks}”, do not match the damage, so each amount is one blow.")
            blows = _gathered(matched or dealt)
        choices.append(tuple(blows))
    return _named(list(dict.fromkeys(filter(None, choices))))


def _named(found: list[tuple[Attack, ...]]) -> tuple[Routine, ...]:
    """Make a routine of each set of attacks. If there are several, each is named for its attacks, or else numbered."""
    titles = [markup._capital(" and ".join(dict.fromkeys(each.name for each in blows))) for blows in found]
    if len(set(titles)) < len(titles) or markup._capital(_UNNAMED) in titles:
        titles = [f"Choice {n}" for n in range(1, len(titles) + 1)]
    return tuple(Routine(blows, title if found[1:] else "") for blows, title in zip(found, titles, strict=True))


def _between(text: str, word: str) -> str:
    """Return a pattern for `word` between two attacks, but not within one attack, as in `talons or beak (1d6)`."""
    return rf"(?<=[)\]])(?:{word})|(?:{word})(?=[\d\[])" if "(" in text else word


def _cut(text: str, pattern: str) -> Iterator[str]:
    """Split the text at the pattern, except inside brackets. Square brackets round a whole part are taken off."""
    start = depth = 0
    for found in re.finditer(rf"[(\[]|[)\]]|{pattern}|\Z", text):
        if found[0] and found[0] in "([)]":
            depth += 1 if found[0] in "([" else -1
        elif depth <= 0 or not found[0]:
            part, start = text[start : found.start()].strip(), found.end()
            yield part[1:-1] if part.startswith("[") and part.endswith("]") else part


def _kinds(text: str) -> list[Attack]:
    if re.fullmatch(r"\d/\d", text):
        return [Attack(_UNNAMED)]  # three blows in two rounds
    joined = _between(text, "/| and | & ")
    return [_kind(each) for each in _cut(text, rf"[,;]|{joined}| \+ (?=[^\W\d]|\d+ \w)") if each][:_MOST]


def _kind(text: str) -> Attack:
    """Read one kind of blow: `2 claws`, `2 × claw (1d3 + poison)` or `bite 1d6`."""
    count = 1
    if spelt := names.SPELT.match(text):
        text = names.spelt(spelt) + text[spelt.end() :]
    if not re.match(r"\d+d\d", text) and (found := _COUNT.match(text)):
        count, text = int(found[1]), text[found.end() :]
    text = re.sub(r"(?:^| )\(?[+-]\d{1,2}(?: to hit)?\)?(?= [^\W\d]| \(|$)(?![^(]*\))", "", text).strip()
    name, bracket, inside = text.partition("(")
    if again := _REPEATED.search(name if bracket and not _REPEATED.fullmatch(f"({inside}") else text):
        count, (name, bracket, inside) = int(again[1]), text.replace(again[0], " ", 1).partition("(")
    if not bracket and (amount := re.search(r"\b\d*d\d|\b\d+-\d", name)):
        name, inside = name[: amount.start()], name[amount.start() :]
    name = name.strip(" :").removesuffix(" for")
    name = (names.singular(name) if count > 1 and "×" not in text else name)[:60].strip() or _UNNAMED
    blow = _amount(inside.replace(")", " ").replace("(", " "))
    if name.lower() == "constriction" and not blow.effect:
        blow = replace(blow, effect="constriction")
    armed = name.lower() == "weapon" and not blow.damage
    return replace(blow, name=name, count=min(max(count, 1), _MOST), weapon=blow.weapon or armed)


def _amounts(text: str) -> list[Attack]:
    return [_amount(each) for each in _cut(text, r"[,;/]") if each][:_MOST]


def _amount(text: str) -> Attack:
    """Read one amount of damage, with the words beside it as its effect: `1-3 + poison`, `1d4 (×2)`, `by weapon`."""
    dice, count = "", 1
    if (found := _AMOUNT.search(text)) and (not text[: found.start()].strip() or re.search("[-d]", found[0])):
        dice, text = dice_of(found[0]), f"{text[: found.start()]} {text[found.end() :]}"
        text = text if dice else f"{found[0]} {text}"
    if again := _REPEATED.match(text.strip()):
        count, text = max(1, int(again[1])), text.strip()[again.end() :]
    text, weapons = _BY_WEAPON.subn(" ", text)
    if (named := re.fullmatch(r" *\(([a-z][a-z ]{1,28}[a-z])\) *", text)) and named[1] not in _KNOWN_EFFECTS:
        return Attack(named[1], count, dice, weapon=bool(weapons))  # `1-4 (dagger)`
    text = re.sub(r"^(?:[\s,+()]|(?:damage|dmg|each|plus|and|points?)\b|(?!))*+", "", text).strip(" ,")
    text = text.rstrip(")") if "(" not in text else text
    text = next((each for each in _KNOWN_EFFECTS if text.lower().startswith(f"{each} (")), text)
    effect = _WORDS_OF_EFFECTS.get(text.lower(), text.lower() if text.isalpha() else text)
    return Attack(_UNNAMED, count, dice, markup.escape(effect), bool(weapons))


def dice_of(text: str) -> str:
    """A number, a range or dice as the packs write them, or nothing if they cannot be rolled."""
    try:
        dice = _parse_notation(text.replace("to", "-").replace(" ", ""))
    except DiceError:
        return ""
    is_sum = "-" in text and dice.minimum == dice.maximum
    if is_sum or dice.maximum is None or not 0 <= dice.maximum <= _MOST_DAMAGE:
        return ""
    return dice.notation.replace(" ", "").replace("−", "-")


def _matched(kinds: list[Attack], amounts: list[Attack]) -> list[Attack]:
    """Pair each blow with its damage, which may be given for each blow, for each kind, or once. Empty if none fits."""
    if len(amounts) < len(kinds):
        kinds = [each for each in kinds if each.name.lower() not in _NO_BLOWS] or kinds
    blows = [replace(each, count=1) for each in kinds for _ in range(each.count)]
    each_blow = [replace(each, count=1) for each in amounts for _ in range(each.count)]
    if not kinds:
        return each_blow
    if len(each_blow) != len(blows):
        if len(amounts) not in (1, len(kinds)):
            return _with_more(blows, each_blow)
        each_blow = [amounts[at % len(amounts)] for at, kind in enumerate(kinds) for _ in range(kind.count)]
    return [_dealing(blow, amount) for blow, amount in zip(blows, each_blow, strict=True)]


def _with_more(blows: list[Attack], amounts: list[Attack]) -> list[Attack]:
    """Give the amounts to the first blows and no damage to the rest, as for `2 claws/1 bite + breath` with 3 amounts.

    Empty if there are too many amounts, or if the first blow left over is unnamed or has the name of the one before.
    """
    if len(amounts) > len(blows) or blows[len(amounts)].name in (_UNNAMED, blows[len(amounts) - 1].name):
        return []
    return [*map(_dealing, blows, amounts), *blows[len(amounts) :]]


def _dealing(blow: Attack, amount: Attack) -> Attack:
    """Return the blow with the amount's damage and effect. The blow's own name, as in `1d4 claw`, is not an effect."""
    effect = re.sub(rf"(?i)^(?:per )?{re.escape(blow.name)}s?\b[ +,]*", "", amount.effect)
    blow = replace(blow, name=amount.name) if blow.name == _UNNAMED else blow
    return replace(blow, damage=amount.damage, effect=effect or blow.effect, weapon=blow.weapon or amount.weapon)


def _gathered(blows: list[Attack]) -> list[Attack]:
    """Merge each run of identical blows into one attack with a count."""
    kinds: list[Attack] = []
    for blow in blows:
        if kinds and replace(kinds[-1], count=blow.count) == blow and kinds[-1].count + blow.count <= _MOST:
            blow = replace(blow, count=kinds.pop().count + blow.count)
        kinds.append(blow)
    return kinds
