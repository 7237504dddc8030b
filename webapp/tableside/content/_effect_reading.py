"""Effects and defences from the keys of a file. The editor reads its fields with the same `READERS`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields as fields_of
from dataclasses import is_dataclass
from typing import Any, TypeVar

from tableside.content import _effects as words
from tableside.content import formula, markup
from tableside.content._effects import Defences, Effect, Modifiers
from tableside.content.entries import ContentError, Figure
from tableside.content.fields import Fields
from tableside.content.scaling import MAX_LEVEL
from tableside.dice.expression import _parse_notation
from tableside.errors import TablesideError

T = TypeVar("T")
Reader = Callable[[str], object]
MAX_EFFECTS = 50
MAX_WORDING = 300
# The keys in which `$name` stands for one of the entry's figures.
KEYS = ("effects", "lasts", "routines", *(each.name for each in fields_of(Defences)))
LENGTH = re.compile(r"(.+?) ?(round|minute|turn|hour|day|week)s?")
_MOST = 9_999
_SPELLINGS = {
    **dict.fromkeys(("normal", "mundane", "nonmagical", "non-magical"), "ordinary"),
    **dict.fromkeys(("electricity", "electric"), "lightning"),
    "magical": "magic",
    "paralyzed": "paralysed",
    "blinded": "blind",
}
_SAVE_SPELLINGS = {"poison": "death", "paralysis": "wands", "petrification": "stone", "spell": "spells"}


def _wording(text: str) -> str:
    if len(text) > MAX_WORDING:
        raise ContentError(f"This takes up to {MAX_WORDING} characters, and that is {len(text):,}.")
    return " ".join(text.split())


def _folded(text: str) -> str:
    return _wording(text).lower().replace("−", "-")


def _word(allowed: Sequence[str], spellings: Mapping[str, str] = _SPELLINGS) -> Callable[[str], str]:
    def read(text: str) -> str:
        word = _folded(text)
        for each in (word, spellings.get(word), word.removesuffix("s"), word.replace(" ", "-")):
            if each is not None and each in ("", *allowed):
                return each
        raise ContentError(f"{text[:30]!r} is none of {', '.join(allowed)}.")

    return read


def _phrase(allowed: Sequence[str]) -> Callable[[str], str]:
    return lambda text: " ".join(map(_word(allowed), _folded(text).split()))


def _list(read: Callable[[str], str]) -> Reader:
    return lambda text: tuple(dict.fromkeys(filter(None, map(read, re.split(r"[,;]| and | or ", _folded(text))))))


def _whole(low: int, high: int) -> Reader:
    def read(text: str) -> int:
        number = markup.as_number(_folded(text).removesuffix("%").strip() or "0")
        if number is None or number.denominator != 1 or not low <= number <= high:
            raise ContentError(f"{text[:30]!r} is no whole number from {low:,} to {high:,}.")
        return int(number)

    return read


def _flag(text: str) -> bool:
    return _word(("true", "false", "on", "off"))(text) in ("true", "on")


def filled(text: str, level: int, hit_points: int = 1) -> str:
    """Return the text with each formula in braces worked out. L is the user's level, and H their hit points."""
    return formula.fill(text, L=level, H=hit_points).replace(",", "") if "{" in text else text


def _dice(text: str) -> str:
    text = _wording(text).replace("−", "-")
    for level in (1, 9, MAX_LEVEL) if text else ():
        dice = _parse_notation(filled(text, level))
        if dice.is_comparison or max(abs(dice.minimum or 0), abs(dice.maximum or 0)) > _MOST * MAX_LEVEL:
            raise ContentError(f"{text[:30]!r} is no amount. Write a number or dice, such as 2d6 or {{L}}d6.")
    return text


def _length(text: str) -> str:
    text = _wording(text)
    if text.lower() in ("", words.PERMANENT, words.THE_FIGHT):
        return text.lower()
    if not (found := re.fullmatch(LENGTH.pattern, text, re.IGNORECASE)):
        raise ContentError(f"{text[:30]!r} is no length. Write it like 6 turns, 2d4 rounds or {{L}} hours.")
    return _dice(found[1]) + text[found.end(1) :].lower()


def _hit_dice(text: str) -> str:
    if not re.fullmatch(r"([1-9]\d?([+-]\d{1,2})?)?", text := _folded(text).replace(" ", "")):
        raise ContentError(f"{text[:30]!r} is no hit dice. Write them like 4 or 4+1.")
    return text


def _targets(text: str) -> str:
    word = _folded(text) or words.ONE
    try:
        return word if word in words.GROUPS else _dice(text)
    except TablesideError:
        raise ContentError(f"{text[:30]!r} is none of {', '.join(words.GROUPS)}, nor a number or dice.") from None


def _chance(text: str) -> str:
    found = re.fullmatch(r"(\d{1,3}) ?(?:%|\+? ?in (\d{1,3}))", text := _folded(text))
    if text and not (found and 0 < int(found[1]) <= int(found[2] or 100)):
        raise ContentError(f"{text[:30]!r} is no chance. Write it like 25% or 1 in 6.")
    return text


def _summons(text: str) -> str:
    filled(text := _wording(text), 1)
    return text


_PHRASES = _list(_phrase((*words.TYPES, *words.MEANS)))
# By the name of the field, in whichever record it stands.
READERS: dict[str, Reader] = {
    **dict.fromkeys(("use", "on", "routine", "spell", "says", "note"), _wording),
    **dict.fromkeys(("free", "kills", "stacks", "unwilling"), _flag),
    **dict.fromkeys(("uses", "least_hp", "most_hp", "points"), _whole(0, _MOST)),
    **dict.fromkeys(("drains", "level", "magic_resistance"), _whole(0, MAX_LEVEL)),
    **dict.fromkeys(("modifier", "alone"), _whole(-20, 20)),
    **dict.fromkeys(("only", "never", "versus"), _list(str.strip)),
    **dict.fromkeys(("least_hd", "most_hd", "single_from"), _hit_dice),
    **dict.fromkeys(("pool", "missiles", "damage", "each_round"), _dice),
    **dict.fromkeys((each.name for each in fields_of(Modifiers)), _dice),
    **dict.fromkeys(("lasts", "after", "rises"), _length),
    **dict.fromkeys(("harmed_only_by", "immune", "half_damage", "always_saves", "except_", "ends"), _PHRASES),
    "targets": _targets,
    "heal": lambda text: words.ALL if _folded(text) == words.ALL else _dice(text),
    "attack": _word(("melee", "missile", "none")),
    "chance": _chance,
    "against": _word(words.SAVES, _SAVE_SPELLINGS),
    "passed": _word((words.HALF, *words.CONDITIONS)),
    "survival": _word(("spell", "resurrection")),
    "type": _phrase(words.TYPES),
    "cures": _list(_word((*words.CONDITIONS, *words.TYPES, words.DEAD))),
    "condition": _word(words.CONDITIONS),
    "forbids": _list(_word(("attack", "spell"))),
    "summons": _summons,
    "special": _word(("dispel", "rust")),
}


def read_key(fields: Fields, name: str) -> Any:
    """Read one key with its function in `READERS`. An error names the key and its place."""
    key = name.removesuffix("_")
    items = fields.items(key)
    text = ", ".join(str(each) if isinstance(each, bool) else fields.as_text(each, key) for each in items)
    try:
        return READERS[name](text)
    except TablesideError as error:
        fields.fail(f"{key}: {str(error).rstrip('.')}")


def read_record(kind: type[T], fields: Fields) -> T:
    """Read an `Effect`, or any dataclass within one, from its keys. A key that is absent keeps its default."""
    values: dict[str, object] = {}
    for each in fields_of(kind):  # type: ignore[arg-type]
        key = each.name.removesuffix("_")
        if isinstance(each.default, Defences):
            values[key] = read_record(Defences, fields)
        elif key not in fields:
            fields.take(key)
        elif is_dataclass(each.default):
            inner = Fields(fields.take(key), f"{fields.place}, {key}")
            values[key] = read_record(type(each.default), inner)
            inner.finish()
        else:
            values[each.name] = read_key(fields, each.name)
    return kind(**values)


def read_effects(fields: Fields) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    for each in fields.each("effects"):
        if len(effects) == MAX_EFFECTS:
            fields.fail(f"an entry can have {MAX_EFFECTS} effects at most")
        effects.append(read_record(Effect, each))
    return tuple(effects)


def with_figures(value: object, figures: Mapping[str, Figure]) -> object:
    """Any value of a file, with each `$name` in it replaced by that figure."""
    if isinstance(value, Mapping):
        # An attack's `effect` is markup, which shows its figures in its own way.
        return {key: each if key == "attacks" else with_figures(each, figures) for key, each in value.items()}
    if isinstance(value, list):
        return [with_figures(each, figures) for each in value]
    if isinstance(value, str):
        return re.sub(r"\$(\w+)", lambda found: str(figures.get(found[1], found[0])), value)
    return value
