"""Matching a typed line to monsters and characters, with nothing rolled. The preview shows them; `muster` adds them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from tableside.content import _group, markup
from tableside.content._printed import names
from tableside.content.library import Library
from tableside.rules._armour import scale_of
from tableside.rules.fight import bestiary
from tableside.rules.fight.bestiary import Kind
from tableside.rules.fight.combatant import Statistics
from tableside.rules.fight.typed import ARMOUR_CLASS, Figures, Wanted, _count, read_line
from tableside.rules.in_force import RuleError, RulesInForce
from tableside.rules.party.character import Character
from tableside.rules.party.typed_line import described

# Words that tables put after a monster's name, as in `Newt, Giant`. The last three add nothing to it.
_SORTS = ("giant", "great", "large", "huge", "small", "wild", "normal", "common", "ordinary")
# Words that they put before one, as in `Snake, Pit Viper`.
_FAMILIES = ("snake", "cat", "lizard", "spider", "fish", "whale", "insect", "lycanthrope", "dinosaur", "human")
_CALLED = (
    re.compile(r"(?P<called>.+?),? the (?P<kind>.+)", re.I),
    re.compile(r"(?P<kind>.+?) (?:named|called) (?P<called>.+)", re.I),
    re.compile(r"(?P<kind>.+?) [\"“](?P<called>.+)[\"”]"),
    re.compile(r"(?P<called>.+?) ?\((?:an? )?(?P<kind>.+)\)", re.I),
)


@dataclass(frozen=True)
class Joining:
    """A group about to join the fight, with its monster if that is a known one.

    `called` is a personal name, as in `Greyfang the wolf`.
    """

    wanted: Wanted
    kind: Kind | None = None
    called: str = ""

    @property
    def notes(self) -> list[str]:
        """What had to be guessed of its figures, and what was typed and is not used."""
        unused = [f"Not used: {'; '.join(self.wanted._unused).rstrip('.')}."] if self.wanted._unused else []
        return [*map(markup._capital, self.wanted._doubts), *unused]

    def statistics(self, rules: RulesInForce) -> Statistics:
        """Return the group's statistics: those of its monster, with any typed figures in their place."""
        wanted = self.wanted
        found = bestiary.statistics_of(self.kind, rules) if self.kind else bestiary.blank_statistics(blank_name(wanted))
        if printed := wanted._printed:
            found = replace(found, move=printed.move or found.move, specials=printed.specials or found.specials)
            if printed.save_as:
                # Hit dice bring their own saves, unless they are given together with a class to save as.
                wanted = replace(wanted, figures=wanted.figures.over(Figures(found.hit_dice or None)))
                found = replace(found, save_as=printed.save_as, hit_dice="")
            are_named = any(blow.effect or blow.name != "attack" for one in printed.routines for blow in one.attacks)
            are_all_there_is = printed.routines and not self.kind and not wanted.figures.damage
            if are_named or are_all_there_is or len(printed.routines) > 1:
                found = replace(found, arms=tuple(map(bestiary._arms, printed.routines)))
                wanted = replace(wanted, figures=replace(wanted.figures, damage=None))
        return bestiary.with_figures(found, wanted.figures, rules)

    def hit_points(self, count: int) -> list[int | None]:
        """Return hit points for each of `count` creatures: as typed, or as their entry lists them, or None to roll."""
        wanted = self.wanted
        listed = _group.hit_points(wanted._printed) if wanted._printed else []
        if not (listed or wanted.figures.hit_dice) and self.kind:
            listed = own if len(own := _group.hit_points(self.kind.monster)) > 1 else []
        if len(listed) < 2:
            return [wanted.figures.hit_points] * count
        return [*listed[:count], *[None] * (count - len(listed))]


def blank_name(wanted: Wanted) -> str:
    return markup._capital(wanted.name if wanted.count == "1" else names.singular(wanted.name))


def character(wanted: Wanted, rules: RulesInForce) -> Character:
    if wanted.count != "1":
        example = f"pc {wanted.name} ac {scale_of(rules).figure(5)} hp 8"
        raise RuleError(f"Give each character a name, armour class and hit points: {example}.")
    return described(wanted.name, wanted.figures.armour_class, wanted.figures.hit_points, rules=rules)


def read_typed(line: str, entries: Library, rules: RulesInForce) -> list[Joining]:
    """Read a line as `read` does, but with its armour classes on the scale that the rules in force use."""
    return read(scale_of(rules).line(ARMOUR_CLASS, line), entries)


def read(line: str, entries: Library) -> list[Joining]:
    """Read a line into the groups that it names. Its armour classes must be descending."""
    found: list[Joining] = []
    for wanted in read_line(line):
        last = found[-1] if found else None
        if wanted.character:
            found.append(Joining(wanted))
        elif last and (upright := _upright(last, wanted, entries)):
            found[-1] = upright
        elif (one := _identified(wanted, entries)).kind or not (last and _is_remark(wanted, last.wanted)):
            found.append(one)
        else:
            found[-1] = replace(last, wanted=replace(last.wanted, _unused=(*last.wanted._unused, wanted.name)))
    return found


def _is_remark(wanted: Wanted, before: Wanted) -> bool:
    """Whether these words are more of the book's stat block before them: they have no number and no figures."""
    return before._from_book and not (wanted._counted or wanted._printed or wanted.ally)


def _upright(last: Joining, wanted: Wanted, entries: Library) -> Joining | None:
    """Merge two groups that are really one inverted name, as `3 Rats, Giant` is; None if they are separate."""
    first, sort = last.wanted, wanted.name.lower()
    if not wanted._after_comma or first.character or first._printed or last.called:
        return None
    if wanted._counted and (first._counted or not wanted._count_follows):
        return None
    whole = replace(wanted, count=first.count if first._counted else wanted.count, ally=first.ally or wanted.ally)
    whole = replace(whole, name=f"{wanted.name} {first.name}", _counted=first._counted or wanted._counted)
    if kind := bestiary.find_kind(whole.name, entries):
        return Joining(whole, kind)
    is_family = not last.kind and names.singular(first.name).lower() in _FAMILIES
    if is_family and (kind := bestiary.find_kind(sort, entries)) and sort not in _SORTS:
        return Joining(replace(whole, name=wanted.name), kind)
    if sort in _SORTS[-3:]:
        return Joining(replace(whole, name=first.name), last.kind)
    is_creature = last.kind and bestiary.find_kind(sort, entries) and wanted.name.islower()
    if sort in _SORTS and not is_creature:
        return Joining(whole)
    return None


def _identified(wanted: Wanted, entries: Library) -> Joining:
    turned = re.sub(r"(.+?) ?\((.+)\)$", r"\2 \1", wanted.name)
    for name in (wanted.name, turned):
        if kind := bestiary.find_kind(name, entries):
            group = kind.monster.figures.get("group")
            is_whole_group = group and not wanted._counted and markup.fold(name) != markup.fold(kind.name)
            return Joining(replace(wanted, count=_count(str(group), name)) if is_whole_group else wanted, kind)
    for found in filter(None, (each.fullmatch(wanted.name) for each in _CALLED)):
        if kind := bestiary.find_kind(found["kind"], entries):
            return Joining(wanted, kind, markup._capital(found["called"]))
    return Joining(wanted)
