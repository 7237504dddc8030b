"""Finding the known monsters, and the adventurers, that a table's result names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from tableside.content import markup
from tableside.content.entries import Item as ItemEntry
from tableside.content.entries import Monster
from tableside.content.library import MY, Library
from tableside.rules.delve.state import Group
from tableside.rules.fight import bestiary, typed
from tableside.rules.fight.bestiary import Kind
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import Item

_LONGEST_TEXT = 20_000
_MOST_GROUPS = 50
_LONGEST_NAME = 4
ADVENTURER = re.compile(
    r"Level (\d\d?(?:/\d\d?)?) (Human|Dwarf|Elf|Hobbit) (Fighter/Magic-user|Fighter|Cleric|Magic-user|Thief)"
)
_LINK = re.compile(rf"\[\[({markup.ID})\|([^\]]*)\]\]")
_COUNT = rf"\d*d\d+(?: ?[-+x×*] ?\d+)*|\d{{1,3}}(?:,\d{{3}})+|\d+(?:-\d+)?|{'|'.join(typed._WORDS)}"
_WORD = r"(?:\d+-)?[^\W\d_][\w'’-]*"
_COUNT_FIRST = re.compile(
    rf"(?<![\w+/.-])({_COUNT})(?: ?[x×])? (?=({_WORD}(?: {_WORD}){{0,{_LONGEST_NAME}}}))", re.IGNORECASE
)
_HEADING = r"(?:(?:no|num|number|qty|quantity|#|na)\.?(?: appearing| app\.?| enc\.?)?|appearing): ?"
_COUNT_LAST = re.compile(
    rf"(?:^|(?<=[,;:] )|(?<= and ))({_WORD}(?: {_WORD}){{0,{_LONGEST_NAME}}})"
    rf"(?: ?\((?:{_HEADING})?({_COUNT})\)| [x×] ?({_COUNT})\b|[,;] {_HEADING}({_COUNT})\b"
    r"|(?:[,:]| -) (\d*d\d+(?:[-+]\d+)?)$)",
    re.IGNORECASE,
)
# After a name in the singular, any other word may be the real noun: "3 giant frogs", "an orc statue".
_AFTER_A_NAME = re.compile(r"(and|or|with|in|on|at|of|who|that|is|are|from|and|by|near|\w+ing)$", re.IGNORECASE)


def named_in(text: str, entries: Library) -> list[Group]:
    """The groups that a result names, in order. Each has its number, or the dice for it, in `dice`.

    Only a whole name counts, so that "3 giant frogs" is no giants.
    """
    text = text[:_LONGEST_TEXT]
    found = list(_adventurers(text, entries)) or list(_monsters(text, entries))
    return found[:_MOST_GROUPS]


def group_of(kind: Kind, dice: str) -> Group:
    return Group(kind.name, entry=kind.monster.id, routine=kind.routine, dice=dice)


def _monsters(text: str, entries: Library) -> Iterator[Group]:
    linked = {markup.fold(label): target for target, label in _LINK.findall(text)}
    plain = typed._tidied(markup.plain(text).replace("\n", "; "))
    found: list[tuple[int, str, Kind]] = []
    for match in _COUNT_FIRST.finditer(plain):
        words = match[2].split()
        for length in range(len(words), 0, -1):
            name, after = " ".join(words[:length]), "".join(words[length : length + 1])
            kind = _kind(name, linked, entries)
            if kind and (
                not after or markup.fold(name) in linked or _AFTER_A_NAME.match(after) or is_plural(name, kind)
            ):
                found.append((match.start(), match[1], kind))
                break
    for match in _COUNT_LAST.finditer(plain):
        if kind := _kind(match[1], linked, entries):
            found.append((match.start(), next(filter(None, match.groups()[1:])), kind))
    for _, count, kind in sorted(found, key=lambda each: each[0]):
        try:
            yield group_of(kind, typed._count(typed._WORDS.get(count.lower(), count.replace(",", "")), kind.name))
        except RuleError:
            continue  # More than a fight holds, or none.


def is_plural(name: str, kind: Kind) -> bool:
    return name.lower().endswith(("s", "men", "i", "ae")) and not markup.fold(kind.name).endswith(markup.fold(name))


def _kind(name: str, linked: dict[str, str], entries: Library) -> Kind | None:
    """A link's own monster wins over another of its name, unless that is the referee's."""
    kind = bestiary.find_kind(name, entries)
    if markup.fold(name) not in linked:
        return kind
    target = entries.get(linked[markup.fold(name)])
    if not isinstance(target, Monster) or not target.can_fight:
        return None
    return kind if kind and (kind.monster.id == target.id or kind.monster.pack == MY.id) else Kind(target)


def _adventurers(text: str, entries: Library) -> Iterator[Group]:
    members = list(ADVENTURER.finditer(text))
    for member, end in zip(members, [*(each.start() for each in members[1:]), len(text)], strict=False):
        items = tuple(_items(text[member.end() : end].partition("\n")[0], entries))
        yield Group(member[0], dice="1", adventurer=True, items=items)


def _items(text: str, entries: Library) -> Iterator[Item]:
    """From such as ` ([[id|Wand]]: 7 charges; [[id|Scroll]] (cleric: Light))`."""
    links = [each for each in _LINK.finditer(text) if isinstance(entries.get(each[1]), ItemEntry)]
    for link, end in zip(links, [*(each.start() for each in links[1:]), len(text)], strict=False):
        yield magic_item(link[1], link[2], text[link.end() : end].lstrip(" :(").rstrip(" ;)"))


def magic_item(entry: str, title: str, particulars: str) -> Item:
    """An item as the treasure tables give it. Its charges, and the number of arrows, are taken out of the rest."""
    item, note = Item(title, entry=entry), markup.plain(particulars)
    if found := re.search(r"\b(\d{1,3}) (?:charges?|wish(?:es)?|levels? to drain|uses?)\b[;,]? ?", note):
        item, note = replace(item, charges=int(found[1])), note.replace(found[0], "", 1)
    elif found := re.fullmatch(r"(\d{1,3}) (?:arrows?|bolts?)", note):
        item, note = replace(item, count=int(found[1])), ""
    return replace(item, note=note.strip(" ;,"))


def written(groups: list[Group]) -> str:
    """Markup that `named_in` reads as the same groups."""
    return ", ".join(
        each.name if each.adventurer else f"{each.dice} {markup.link(each.entry, each.name)}" for each in groups
    )
