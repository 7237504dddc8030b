"""Finding the known monsters, and the adventurers, that a table's result names."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from tableside.content import markup
from tableside.content._printed import names
from tableside.content.entries import Item as ItemEntry
from tableside.content.entries import Monster
from tableside.content.library import Library
from tableside.rules.delve import _numbers
from tableside.rules.delve.state import Group
from tableside.rules.fight import bestiary, typed
from tableside.rules.fight.bestiary import Kind
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import Item

_Finder = Callable[[str], Kind | None]
# Where in the text, the number or its dice, and who.
_Found = tuple[int, str, Kind]
_LONGEST_TEXT = 20_000
_MOST_GROUPS = 50
_LONGEST_NAME = 4
ADVENTURER = re.compile(
    r"Level (\d\d?(?:/\d\d?)?) (Human|Dwarf|Elf|Hobbit) (Fighter/Magic-user|Fighter|Cleric|Magic-user|Thief)"
)
_LINK = re.compile(markup._LABELLED_LINK)
_COUNT = rf"(?:{_numbers.DICE}|\d{{1,4}}(?:-\d{{1,4}})?)"
_WORD = r"(?:\d{1,2}-)?[^\W\d_][\w'’-]{0,40}"
_NAME = rf"{_WORD}(?: {_WORD}){{0,{_LONGEST_NAME}}}"
_HEADING = r"(?:(?:no|num|number|count|amount|qty|quantity|#|na)\.?(?: ?app\w*\.?| enc\w*\.?)?|appearing): ?"
_COUNT_FIRST = re.compile(rf"(?<![\w+/.-])({_COUNT}|an?)\)?(?: ?[x×])? (?=({_NAME}))", re.I)
_COUNT_LAST = re.compile(
    rf"(?:^|(?<=[,;:] )|(?<= and ))({_NAME})"
    rf"(?: ?[(\[](?:{_HEADING})?({_COUNT})[)\]]| [x×] ?({_COUNT})\b|(?:[,:]| -)? ({_numbers.DICE})$)",
    re.I,
)
_INVERTED = re.compile(r"\b([^\W\d_]{2,20})(?:, ([^\W\d_]{2,20})(?=$| ?[^\w ]| \d)| \(([^\W\d_]{2,20})\))")
# Words that leave a monster what it is. Any other may not: "2 dire rats", "3 giant frogs", "an orc statue".
_MOOD = re.compile(
    "lone|single|hungry|starving|angry|drunk|drunken|sleeping|wandering|wounded|hostile|savage|lost", re.I
)
_ROLE = re.compile("scouts?|warriors?|guards?|raiders?|archers?|soldiers?|sentr(y|ies)", re.I)
_DOING = re.compile(
    "and|with|who|armed|(attack|sleep|lurk|guard|wait|approach|appear|hunt|eat|feed|drip|look|search)(s|ing)", re.I
)
_WHERE = re.compile("in|on|at|by|near|under|from|behind|of", re.I)
# These are about monsters that are not there, or make the number no count: "tracks of 2 ogres", "1 in 6 orcs".
_NOT_MET = re.compile(
    r"\b(?:level|lvl|room|area|\d in|(?!(?:pack|band|group|patrol|party|swarm|flock|gang|horde|nest|herd)\b)\w+ of) $",
    re.I,
)
_A_CHOICE = re.compile(r"\bor\b|\bnight:", re.I)


def named_in(text: str, entries: Library) -> list[Group]:
    """The groups that a result names, in order. Each has its number, or the dice for it, in `dice`.

    It names none where it is in doubt: for part of a name, a kind such as "a dragon", or a choice between two.
    """
    text = text[:_LONGEST_TEXT]
    found = list(_adventurers(text, entries)) or list(_monsters(text, entries))
    return found[:_MOST_GROUPS]


def group_of(kind: Kind, dice: str) -> Group:
    return Group(kind.name, entry=kind.monster.id, routine=kind.routine, dice=dice)


def _monsters(text: str, entries: Library) -> Iterator[Group]:
    linked = {markup.fold(label): target for target, label in _LINK.findall(text)}

    def kind_of(name: str) -> Kind | None:
        return _kind(name, linked, entries)

    def upright(found: re.Match[str]) -> str:
        name = f"{found[2] or found[3]} {found[1]}"
        return name if kind_of(name) else found[0]

    plain = typed._tidied(
        markup.plain(text).replace("\n", "; ").replace("*", "×" if re.search(r"\d\*\d", text) else "")
    )
    plain = _INVERTED.sub(upright, _numbers.tidied(names.SPELT.sub(names.spelt, plain)))
    found = sorted((*_counted_first(plain, kind_of, linked), *_counted_last(plain, kind_of)), key=lambda each: each[0])
    if len(found) > 1 and _A_CHOICE.search(plain, found[0][0], found[-1][0]):
        return
    for _, count, kind in found or _in_columns(plain, kind_of):
        try:
            yield group_of(kind, typed._count(count, kind.name))
        except RuleError:
            continue  # More than a fight holds, or none.


def _counted_first(text: str, kind_of: _Finder, linked: Collection[str]) -> Iterator[_Found]:
    """Find the monsters whose number comes before their name: `2d4 hungry wolves`, `an ogre with a club`."""
    for match in _COUNT_FIRST.finditer(text):
        if _NOT_MET.search(text[max(0, match.start() - 30) : match.start()]):
            continue
        words, is_article = match[2].split(), match[1].isalpha()
        words = words[bool(_MOOD.fullmatch(words[0])) :]
        for length in range(len(words), 0, -1):
            name, after = " ".join(words[:length]), "".join(words[length : length + 1])
            if not (kind := kind_of(name)):
                continue
            endings = (_ROLE, _DOING) if is_article else (_ROLE, _DOING, _WHERE)
            is_whole = markup.fold(name) in linked or is_plural(name, kind) or any(e.fullmatch(after) for e in endings)
            if is_whole or not after:
                yield match.start(), "1" if is_article else match[1], kind
            break


def _counted_last(text: str, kind_of: _Finder) -> Iterator[_Found]:
    """Find the monsters whose number comes after their name: `Ghoul (2d4)`, `Orc x3`, `Kobolds 4d4`."""
    for match in _COUNT_LAST.finditer(text):
        if kind := kind_of(match[1]):
            yield match.start(), next(filter(None, match.groups()[1:])), kind


def _in_columns(text: str, kind_of: _Finder) -> Iterator[_Found]:
    """Find a monster that is in one column of a row, with its number in another: `Goblin; HD: 1; Number: 2d4`."""
    cells = re.split("[;,] ", text)[:_MOST_GROUPS]
    counts = [found[1] for cell in cells if (found := re.fullmatch(rf"(?i){_HEADING}({_COUNT})", cell))]
    counts = counts or [cell for cell in cells[:1] if re.fullmatch(_COUNT, cell, re.I)]
    kinds = [kind for cell in cells if (kind := kind_of(cell.rpartition(": ")[2]))]
    if len(counts) == len(kinds) == 1:
        yield 0, counts[0], kinds[0]


def is_plural(name: str, kind: Kind) -> bool:
    return name.lower().endswith(("s", "men", "i", "ae")) and not markup.fold(kind.name).endswith(markup.fold(name))


def _kind(name: str, linked: dict[str, str], entries: Library) -> Kind | None:
    """The monster that a name means; None if it is unknown or could be any of several.

    A linked name means the link's monster, unless the referee has one of their own with that name.
    """
    kind = bestiary.find_kind(name, entries)
    if markup.fold(name) in linked:
        target = entries.get(linked[markup.fold(name)])
        if not isinstance(target, Monster) or not target.can_fight:
            return None
        return kind if kind and (kind.monster.id == target.id or kind.monster._is_own) else Kind(target)
    if kind is None or re.search("['’]s?$", name):
        return None
    title = markup.fold(kind.monster.title)
    is_any_of_several = title in map(markup.fold, (name, *bestiary.singulars(name))) and not markup.fold(
        kind.name
    ).startswith(title)
    return None if is_any_of_several else kind


def _adventurers(text: str, entries: Library) -> Iterator[Group]:
    members = list(ADVENTURER.finditer(text))
    for member, end in zip(members, [*(each.start() for each in members[1:]), len(text)], strict=False):
        items = tuple(_items(text[member.end() : end].partition("\n")[0], entries))
        yield Group(member[0], dice="1", adventurer=True, items=items)


def _items(text: str, entries: Library) -> Iterator[Item]:
    """Read the linked magic items in text such as ` ([[id|Wand]]: 7 charges; [[id|Scroll]] (cleric: Light))`."""
    links = [each for each in _LINK.finditer(text) if isinstance(entries.get(each[1]), ItemEntry)]
    for link, end in zip(links, [*(each.start() for each in links[1:]), len(text)], strict=False):
        yield magic_item(link[1], link[2], text[link.end() : end].lstrip(" :(").rstrip(" ;)"))


def magic_item(entry: str, title: str, particulars: str) -> Item:
    """Build an item from a treasure table's result.

    Its charges, or the number of arrows, are read out of `particulars`, and the rest becomes its note.
    """
    item, note = Item(title, entry=entry), markup.plain(particulars)
    if found := re.search(r"\b(\d{1,3}) (?:charges?|levels to drain)\b[;,]? ?", note):
        item, note = replace(item, charges=int(found[1])), note.replace(found[0], "", 1)
    elif found := re.fullmatch(r"(\d{1,3}) (?:arrows?|bolts?)", note):
        item, note = replace(item, count=int(found[1])), ""
    return replace(item, note=note.strip(" ;,"))


def written(groups: list[Group]) -> str:
    """Markup that `named_in` reads as the same groups."""
    return ", ".join(
        each.name if each.adventurer else f"{each.dice} {markup.link(each.entry, each.name)}" for each in groups
    )
