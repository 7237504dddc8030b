"""A monster's number appearing and treasure: its figures for one kind, and the facts that show them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tableside.content import markup
from tableside.content.entries import Figure

Figures = Mapping[str, Figure]


def kind_figures(figures: Figures, kind: str) -> dict[str, Figure]:
    """The figures of the routine named `kind`. For the Stone Giant, `stone_giant_appearing` replaces `appearing`."""
    prefix = markup.slugify(kind).replace("-", "_") + "_"
    return {**figures, **{name.removeprefix(prefix): each for name, each in figures.items() if name.startswith(prefix)}}


def with_appearing(facts: Mapping[str, str], figures: Figures, kinds: Sequence[str]) -> dict[str, str]:
    """Return the facts, led by "Number appearing" and "Treasure" as worded from the figures.

    If `facts` already has one of the two, its own wording is kept.
    """
    worded = {"Number appearing": _by_kind(_number, figures, kinds), "Treasure": _by_kind(_treasure, figures, kinds)}
    return {**{label: text for label, text in worded.items() if text or label in facts}, **facts}


def _by_kind(word: Callable[[Figures], str], figures: Figures, kinds: Sequence[str]) -> str:
    alike: dict[str, list[str]] = {}
    for kind in kinds:
        alike.setdefault(word(kind_figures(figures, kind)), []).append(kind)
    if len(alike) < 2:
        return word(figures)
    return ". ".join(f"{' or '.join(names)}: {text}" for text, names in alike.items())


def _number(figures: Figures) -> str:
    dungeon, lair = figures.get("appearing"), figures.get("appearing_lair")
    if dungeon == lair:
        return str(dungeon or "")
    places = ((dungeon, "in a dungeon"), (lair, "in the wild or a lair"))
    return "; ".join(f"{number} {place}" for number, place in places if number)


def _treasure(figures: Figures) -> str:
    if "treasure" not in figures:
        return ""
    text = _types(figures["treasure"])
    if times := figures.get("treasure_times"):
        text += f", rolled {times} times"
    if gold := figures.get("extra_gp"):
        text += f", plus {gold:,} gp"
    if lair := figures.get("lair_treasure"):
        text += f" carried; {_types(lair)} in a lair"
    return text


def _types(letters: Figure) -> str:
    links = (markup.link(f"basics/treasure-{each.lower()}", f"Type {each}") for each in str(letters).split(", "))
    return " and ".join(links)
