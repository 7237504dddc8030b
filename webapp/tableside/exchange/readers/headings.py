"""What a heading says of its column: dice, a bound, a weight, a chance, or a figure to look up."""

from __future__ import annotations

import re
from enum import Enum, auto

from tableside.dice import DiceError
from tableside.dice.expression import _parse_notation
from tableside.exchange.readers import _notations

_LONGEST = 200
_TERM = r"\d{0,3}[dw](?:\d{1,6}|%{1,2}|f\b)(?:k[hl]\d{0,2}|!)?"
_DICE = re.compile(rf"(?<![\w.]){_TERM}(?: ?[-+−–] ?(?:{_TERM}|\d{{1,4}}(?![\d.]))|(?!))*+(?!\w)", re.IGNORECASE)
_FORMULA = re.compile(r"(?:[-+−×*({\d ]|floor|ceil|round){0,30}d[\d%f]", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:dice|die|rolls?|rolled|results?|score|total|an?|on|of|range|mod|modifier)\b|[\W_]", re.IGNORECASE
)
_ROLL_WORD = re.compile(
    r"(?:(?:Die|Dice|DIE|DICE) [Rr](?i:oll)|Roll|ROLL|Die|DIE|Dice|DICE|#)"
    r"(?: (?=[A-Z][a-zA-Z]*$)(?!(?i:again|twice))|$)"
)
_NAMES_A_ROLL = re.compile(r"(?:roll|dice|die) |(?:1st|2nd|first|second|tens|units|ones) (?:die|dice|roll)$")


class Role(Enum):
    ROLL = auto()
    LOW = auto()
    HIGH = auto()
    WEIGHT = auto()
    CHANCE = auto()
    FIGURE = auto()
    RESULT = auto()
    OTHER = auto()


_WORDS = {
    Role.ROLL: "roll|rolls|die|dice|die roll|dice roll|roll result|die result|dice result|roll range|range|d|#|no|nr"
    "|num|number|dice score|die score|percentile|throw|wurf|würfel|dé|dés|jet|dado|tirada",
    Role.LOW: "low|lo|min|minimum|from|start|lower|rangel|von",
    Role.HIGH: "high|hi|max|maximum|to|end|upper|rangeh|bis|up to",
    Role.WEIGHT: "weight|weights|weighting|frequency|freq",
    Role.CHANCE: "chance|chance each|chances|%|% chance|chance %|percent|percentage|probability|odds|likelihood",
    Role.FIGURE: "level|levels|lvl|hd|hit dice|ac|armour class|armor class|ability|ability score|str|strength|int"
    "|intelligence|wis|wisdom|dex|dexterity|con|constitution|cha|charisma|xp|cr|age|year|day|month|hour|distance"
    "|depth|rank|tier|thac0|date|room|area|hex|step|size",
    Role.RESULT: "result|results|item|name|text|entry|outcome|effect|description|encounter|event",
}
_ROLES = {word: role for role, listed in _WORDS.items() for word in listed.split("|")}


def dice_in(text: str) -> str:
    """The dice that a heading or a title names, as in `Weather (2d6)`; empty if it names none."""
    found = _DICE.search(text[:_LONGEST])
    if not found:
        return ""
    dice = found[0].lower().replace(" ", "").replace("w", "d").replace("−", "-").replace("–", "-")
    dice = re.sub(r"d(?:%+|00(?!\d))", "d100", dice)
    if re.fullmatch(r"1?d666?", dice):
        return dice.lstrip("1")
    return re.sub(r"(?<!\d)d", "1d", dice)


def formula_in(heading: str) -> str:
    """A heading that is a whole formula, such as `1d6*10+1d8`, and holds more than `dice_in` would find."""
    formula = heading.strip()
    if formula.lower().startswith("dice:"):
        formula = _notations.from_obsidian(formula[5:].strip())
    if not _FORMULA.match(formula):
        return ""
    if re.fullmatch(r"(?i)\d*d[\d%]+(?: ?/ ?\d*d[\d%]+)?", formula) or formula.replace(" ", "") == dice_in(heading):
        return ""
    try:
        return _parse_notation(formula).notation.replace(" ", "").replace("×", "*").replace("−", "-")
    except DiceError:
        return ""


def all_dice_in(text: str) -> list[str]:
    return [dice_in(found) for found in _DICE.findall(text[:_LONGEST])]


def without_dice(text: str) -> str:
    """What a heading says besides its dice: `d6 Weather` and `Weather (roll 1d6)` both give `Weather`."""
    if len(text) > _LONGEST:
        return text
    first = dice_in(text)
    marked = _DICE.sub(lambda found: "\0" if dice_in(found[0]) == first else found[0], text)
    rest = re.sub(r"(?i)(?:\b(?:roll|dice:?) ?(?:an? )?)?\0(?: roll\b)?", "", marked)
    return " ".join(re.sub(r"[(\[] ?[)\]]", "", rest).split()).strip(" :-–—|,")


def starts_with_dice(text: str) -> bool:
    return bool(_DICE.match(re.sub(r"(?i)^(?:roll|dice:?) ?(?:an? )?", "", text[:_LONGEST])))


def only_dice(text: str) -> bool:
    """Whether a text only names dice. `d6`, `Roll (2d6)` and `dice: 1d%` do; `1d6 goblins` does not."""
    return len(text) <= _LONGEST and bool(_DICE.search(text)) and not _FILLER.sub("", _DICE.sub("", text))


def role(heading: str) -> Role:
    if len(heading) > _LONGEST:
        return Role.OTHER
    folded = " ".join(re.sub(r"[_().:-]", " ", heading).lower().split())
    if folded in _ROLES:
        return _ROLES[folded]
    bound = _FILLER.sub("", _DICE.sub("", folded))
    if _ROLES.get(bound) in (Role.LOW, Role.HIGH):
        return _ROLES[bound]
    if _DICE.search(heading) or formula_in(heading) or _NAMES_A_ROLL.match(folded):
        return Role.ROLL
    if "hit di" in folded or any(_ROLES.get(word) is Role.FIGURE for word in re.split(r"[ /\\]", folded)):
        return Role.FIGURE
    return Role.OTHER


def _adds_modifier(heading: str) -> bool:
    """Whether a heading adds something to the roll, as `2d6 + Charisma` and `Modified roll` do."""
    return bool(re.search(r"\+ ?[^\W\d]|\bmod|\bplus\b", heading, re.IGNORECASE))


def _may_count(heading: str) -> bool:
    """Whether a heading such as `Number` may as well stand over how many there are as over rolls."""
    return heading.lower().rstrip(".") in ("#", "no", "nr", "num", "number")


def is_header(line: str) -> bool:
    """Whether a line of running text is a table's header, such as `d6 Weather` or `Roll Result`."""
    if len(line) > 80 or (line.endswith(".") and not line.endswith("..")):
        return False
    if only_dice(line) or _ROLL_WORD.match(line):
        return True
    rest = without_dice(line)
    return starts_with_dice(line) and (not rest[:1].islower() or line[0] in "dD")


def over_results(header: str) -> str:
    """Return the part of a header that stands over the results. If a folded table repeats it, it is given once."""
    said = _ROLL_WORD.sub("", without_dice(header)).split()
    half = len(said) // 2
    return " ".join(said[:half] if said[:half] == said[half:] else said)


def highest(header: str) -> int | None:
    """The highest roll of the one die that a header names."""
    die = re.fullmatch(r"1d(\d+)", dice_in(header))
    return int(die[1]) if die else None


def faces(dice: str) -> int:
    """How many totals plain dice can give, or 0."""
    plain = re.fullmatch(r"(\d+)d(\d+)(?:[-+]\d+)?", dice)
    return int(plain[1]) * (int(plain[2]) - 1) + 1 if plain else {"d66": 36, "d666": 216}.get(dice, 0)
