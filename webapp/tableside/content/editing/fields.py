"""Each field that can be edited: how it is shown as text, and how that text is read back."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar, cast

from tableside.content import markup, spans
from tableside.content._armour import HIGHEST_ARMOUR_CLASS, LOWEST_ARMOUR_CLASS
from tableside.content._effect_reading import MAX_EFFECTS
from tableside.content._effects import Effect
from tableside.content._group import LABELS, MOST_IN_GROUP
from tableside.content.describing import _USERS
from tableside.content.editing import _effect_fields, _item_parts, paths
from tableside.content.editing.links import Links
from tableside.content.entries import Attack, ContentError, Entry, Item, Monster, Routine, Scale, Spell
from tableside.content.reading_tables import read_gate
from tableside.content.scaling import MAX_LEVEL, at_level
from tableside.content.tables import EACH, FollowUp, Table
from tableside.dice.expression import _parse_notation

E = TypeVar("E", bound=Entry)
Reader = Callable[[str], object]
MAX_TITLE = 200
MAX_LINE = 20_000
MAX_TEXT = 200_000
MAX_ITEMS = 100
_GROUP_PATHS = tuple(f"figures.{name}" for name in LABELS)
_ARMOUR_CLASSES = LOWEST_ARMOUR_CLASS, HIGHEST_ARMOUR_CLASS


def _line(text: str) -> str:
    return " ".join(text.split())


def _needed(what: str) -> Reader:
    def read(text: str) -> str:
        if not 0 < len(_line(text)) <= MAX_TITLE:
            raise ContentError(f"{what} needs from 1 to {MAX_TITLE} characters.")
        return _line(text)

    return read


def _whole(what: str, low: int, high: int, *, empty: int | None = None) -> Reader:
    def read(text: str) -> int | None:
        number = markup.as_number(text)
        if text and (number is None or number.denominator != 1 or not low <= number <= high):
            raise ContentError(f"{what} must be a whole number from {low:,} to {high:,}, not {text[:30]!r}.")
        return empty if number is None else int(number)

    return read


def _dice(text: str) -> str:
    return text and _parse_notation(text).source


def _table_dice(text: str) -> str:
    if not text:
        raise ContentError("Give the dice to roll, such as 1d6, 2d6 or d%.")
    return _dice(text)


def _charges(text: str) -> str:
    if text and ((dice := _parse_notation(text)).is_comparison or (dice.minimum or 0) < 1):
        raise ContentError(f"Charges are a number or dice that come to 1 or more, such as 2d10, not {text[:30]!r}.")
    return _dice(text)


def _group(text: str) -> int | str:
    if text and ((dice := _parse_notation(text)).is_comparison or not 1 <= (dice.maximum or 0) <= MOST_IN_GROUP):
        raise ContentError(f"A group is a number or dice that come to at most 1,000, such as 2d4, not {text[:30]!r}.")
    return int(text) if text.isdecimal() else text


def _hit_points(text: str) -> int | str:
    points = [_whole("Hit points", 1, 9999)(each) for each in text.replace(",", " ").split()]
    return cast(int, points[0]) if len(points) == 1 else ", ".join(map(str, points))


def _prose(text: str) -> str:
    for dice in markup.quantities(text):
        _parse_notation(dice)
    return text


def _names(text: str) -> tuple[str, ...]:
    """Split a list of names at its semicolons if it has any, since a name may hold a comma, and otherwise at commas."""
    return tuple(filter(None, map(_line, text.split(";" if ";" in text else ","))))


def _facts(text: str) -> dict[str, str]:
    facts: dict[str, str] = {}
    for line in filter(str.strip, text.splitlines()):
        label, colon, value = map(str.strip, line.partition(":"))
        if not (colon and label):
            raise ContentError(f"{line[:30]!r} has no label. Write each line like “Alignment: Chaotic”.")
        if label in facts:
            raise ContentError(f"Two lines have the label {label[:30]!r}. Join them, or rename one.")
        facts[label] = _prose(value)
    return facts


def _chance(text: str) -> object:
    return _whole("A chance", 0, 100, empty=100)(text.removesuffix("%").strip())


def _times(text: str) -> str:
    return EACH if text.lower() == EACH else _dice(text) or "1"


def _id(text: str) -> str:
    if not re.fullmatch(markup.ID, text):
        raise ContentError("Choose the table to roll on.")
    return text


_STATISTICS: dict[str, Reader] = {
    **dict.fromkeys(("hd", "move", "save_as"), _line),
    "ac": _whole("Armour class", *_ARMOUR_CLASSES),
    "morale": _whole("Morale", 0, 20),
}
_FOLLOW_UP: dict[str, Reader] = {"table": _id, "times": _times, "modifier": _whole("A modifier", -9999, 9999, empty=0)}
_TICKS = ("several", "routines.attacks.weapon", "cursed", *(f"users.{user}" for user in _USERS))
# By pattern. These are markup, whose links are typed by title.
_MARKUP: dict[str, Reader] = {
    **dict.fromkeys(("text", "range", "duration", "columns", "rows.cells.text", "routines.attacks.effect"), _prose),
    "facts": _facts,
}
_READERS: dict[str, Reader] = {
    **_MARKUP,
    **_STATISTICS,
    **dict.fromkeys(("aliases", "specials", "tags"), _names),
    **dict.fromkeys(("section", "caster", "modifier", "says", "rows.says", "routines.name", "scales.roll"), _line),
    **dict.fromkeys(("category", "figures.weapon"), _line),
    **dict.fromkeys(("dice", "across"), _table_dice),
    **dict.fromkeys(_TICKS, lambda text: text == "on"),
    **{f"routines.{name}": read for name, read in _STATISTICS.items()},
    **{f"{owner}.then.{name}": read for name, read in _FOLLOW_UP.items() for owner in ("rows", "rows.cells")},
    "title": _needed("A title"),
    "level": _whole("A spell's level", 0, 99),
    "charges": _charges,
    "figures.group": _group,
    "figures.hp": _hit_points,
    "figures.bonus": _whole("A weapon's plus", -9, 9),
    "rows.chance": _chance,
    "rows.cells.gate": lambda text: read_gate(text) if text else None,
    "routines.attacks.name": _needed("An attack's name"),
    "routines.attacks.count": _whole("The number of attacks", 1, 100, empty=1),
    "routines.attacks.damage": _dice,
    "scales.label": _needed("A label"),
    "scales.text": _needed("The figure"),
    "scales.times": lambda text: _line(text) or "1",
}
_NEW_ITEMS = {
    "routines": Routine((Attack("attack", damage="1d6"),)),
    "routines.attacks": Attack("attack", damage="1d6"),
    "scales": Scale("Damage", "{L}d6", "{L}d6"),
    "effects": Effect(),
}


def shown(entry: Entry, path: str, links: Links) -> str:
    """The text for a field. Giving it to `changed` changes nothing."""
    if isinstance(entry, Table) and paths.pattern(path) == "rows.roll":
        return entry.label(paths.get(entry, path.removesuffix(".roll"))).replace("–", "-").replace("−", "-")
    if _effect_fields.key_of(path):
        return _effect_fields.shown(entry, path, links)
    if isinstance(entry, Monster) and path in _GROUP_PATHS:
        return str(entry.figures.get(path.removeprefix("figures."), ""))
    value = _item_parts.get(entry, path) if isinstance(entry, Item) else paths.get(entry, path)
    if isinstance(value, Mapping):
        value = "\n".join(f"{label}: {fact}" for label, fact in value.items())
    elif isinstance(value, tuple):
        value = "; ".join((*value, "")).strip() if any("," in each for each in value) else ", ".join(value)
    elif isinstance(value, bool):
        value = "on" if value else "off"
    text = "" if value is None else str(value)
    return links.typed(text) if paths.pattern(path) in _MARKUP else text


def changed(entry: E, path: str, typed: str, links: Links) -> E:
    """The entry with one field as it was typed. Raises a `TablesideError` that says what the field takes."""
    pattern, most = paths.pattern(path), MAX_TEXT if path == "text" else MAX_LINE
    if len(typed) > most:
        raise ContentError(f"This field holds up to {most:,} characters, and that is {len(typed):,}.")
    if typed == shown(entry, path, links):
        return entry
    text = typed.strip()
    if _effect_fields.key_of(path):
        return _effect_fields.changed(entry, path, text, links)
    if pattern == "rows.roll":
        return _with_roll(entry, path.removesuffix(".roll"), text)
    if pattern == "columns" and paths.get(entry, "across") and not spans.read_span(text):
        raise ContentError("In a grid, a column's heading is a roll of the second die, such as 1-2.")
    value = _READERS[pattern](links.kept(text) if pattern in _MARKUP else text)
    if isinstance(entry, Item):
        return cast(E, _item_parts.put(entry, path, value))
    if isinstance(entry, Monster) and path in _GROUP_PATHS:
        return _with_group_figure(entry, path.removeprefix("figures."), value)
    new = paths.put(entry, path, value)
    if isinstance(new, Monster) and pattern.endswith(".name"):
        return paths.put(new, "effects", _effect_fields.following(new, path, paths.get(entry, path)))
    if isinstance(new, Spell) and pattern.startswith("scales"):
        _check_scales(new)
    return new


def _with_group_figure(monster: E, name: str, value: object) -> E:
    """Set the figure `group` or `hp`, or remove it if empty. Any fact that words it is dropped as out of date."""
    figures = {key: figure for key, figure in {**monster.figures, name: value}.items() if figure != ""}
    facts = {label: text for label, text in monster.facts.items() if label != LABELS[name]}
    return paths.put(replace(monster, facts=facts), "figures", figures)


def cell_text(typed: str, links: Links) -> str:
    """Check the text typed for a new cell, and return it in its stored form, with links by id."""
    if len(typed) > MAX_LINE:
        raise ContentError(f"A row holds up to {MAX_LINE:,} characters, and {typed[:30]!r}… has {len(typed):,}.")
    return _prose(links.kept(typed))


def _with_roll(entry: E, path: str, text: str) -> E:
    span = spans.read_span(text) or spans.read_span(text, double_zero=0)
    if span is None:
        raise ContentError(f"{text[:30]!r} is no roll. Write it like 3, 4-5, 96-00, 5 or less, or 9+.")
    return paths.put(entry, path, replace(paths.get(entry, path), low=span[0], high=span[1]))


def _check_scales(spell: Spell) -> None:
    for level in (1, 9, MAX_LEVEL):
        for scaled in at_level(spell, level):
            _dice(scaled.roll)


def with_item(entry: E, path: str, table: str = "") -> E:
    """The entry with one more routine, attack, scale or effect, or with a follow-up roll on `table`."""
    items, pattern = paths.get(entry, path), paths.pattern(path)
    if len(items) >= (most := MAX_EFFECTS if pattern == "effects" else MAX_ITEMS):
        raise ContentError(f"This list holds up to {most} items.")
    new = FollowUp(_id(table)) if isinstance(entry, Table) and pattern.endswith("then") else _NEW_ITEMS[pattern]
    return paths.put(entry, path, (*items, new))
