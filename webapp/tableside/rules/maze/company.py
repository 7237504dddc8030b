"""The party between expeditions: making characters, the marching order, survivors and their advancement.

The fields of these three classes are a stored format.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from tableside.rules.maze import charts
from tableside.rules.maze.state import CrawlError, Game, Item, Kind, Outcome
from tableside.rules.words import listed

MAX_NAME = 20
MAX_FIGURE = 999
MAX_SAVINGS = 10**9
GAINS = {"wounds": "Wound points", "skill": "Weapon skill", "resistance": "Magic resistance", "detrap": "Detrap"}
USUAL_GIFTS = {"hero": "skill", "thief": "detrap", "wizard": "wounds"}
NAMES = ("Brand", "Isolde", "Corwin", "Wren", "Odo", "Maeve", "Tancred", "Sable", "Hob", "Ysmay", "Garrick", "Nim")


@dataclass(frozen=True)
class Gear:
    kind: Kind
    name: str
    bonus: int = 0
    known: bool = True

    @property
    def label(self) -> str:
        return Item(id="", kind=self.kind, name=self.name, bonus=self.bonus, known=self.known).label


@dataclass(frozen=True)
class Character:
    """The character record. `calling` is the class, and gems have been sold for `bezants`."""

    name: str
    calling: str
    wounds: int
    resistance: int
    weapons: tuple[str, ...]
    skill: int = 0
    detrap: int = 0
    spells: tuple[str, ...] = ()
    armour: int = 0
    gear: tuple[Gear, ...] = ()
    experience: int = 0
    bezants: int = 0


@dataclass(frozen=True)
class Company:
    """`members` is in marching order. `pack` is what they share."""

    members: tuple[Character, ...] = ()
    pack: tuple[Gear, ...] = ()
    expeditions: int = 0
    victories: int = 0


def new_character(name: str, calling: str, weapons: tuple[str, ...], gift: str, spell: str = "") -> Character:
    """Make a new character. `gift` is a key of `gains`, the one improvement they start with; a wizard needs `spell`."""
    start = _calling(calling)
    if len(weapons) != (wanted := charts.rule("character-record").figure("weapons")):
        raise CrawlError(f"A character starts with {wanted} weapons, not {len(weapons)}.")
    spells = (spell,) if spell else ()
    if len(spells) != start.spells:
        raise CrawlError(f"A {calling} starts with {'a' if start.spells else 'no'} spell.")
    name = " ".join(name.split())
    character = Character(name, calling, start.wounds, start.resistance, weapons, detrap=start.detrap, spells=spells)
    _check_character(character)
    return _improved(character, gift, charts.rule("character-record").figure("gift"))


def ready_party() -> Company:
    return Company(
        (
            new_character("Brand", "hero", ("Sword", "Bow"), "skill"),
            new_character("Isolde", "hero", ("Axe", "Bow"), "skill"),
            new_character("Corwin", "hero", ("Hammer", "Bow"), "skill"),
            new_character("Wren", "thief", ("Sword", "Bow"), "detrap"),
            new_character("Odo", "wizard", ("Dagger", "Throwing Dagger"), "wounds", "sleep"),
            new_character("Maeve", "wizard", ("Dagger", "Throwing Dagger"), "wounds", "lightning"),
        )
    )


def most_members() -> int:
    return charts.rule("character-record").figure("party")


def free_name(company: Company) -> str:
    """One of our names that no member has."""
    taken = {member.name.casefold() for member in company.members}
    return next(name for name in NAMES if name.casefold() not in taken)


def recruit(company: Company, character: Character) -> Company:
    """Return the company with the character added at the rear. A full party, or a name that is taken, is refused."""
    return check_company(replace(company, members=(*company.members, character)))


def fill_ranks(company: Company) -> Company:
    """Fill the company's empty places, at the rear, with the kinds of ready-made character that it lacks."""
    spare = list(ready_party().members)
    for member in company.members:
        alike = [each for each in spare if each.calling == member.calling]
        spare.remove(next((each for each in alike if each.spells[:1] == member.spells[:1]), (alike or spare)[-1]))
    for character in spare:
        taken = company.expeditions or any(
            each.name.casefold() == character.name.casefold() for each in company.members
        )
        company = recruit(company, replace(character, name=_newcomer(company)) if taken else character)
    return company


def _newcomer(company: Company) -> str:
    """Return a free name for a replacement. It avoids the ready party's names, whose owners may just have died."""
    taken = {member.name.casefold() for member in company.members}
    later = NAMES[most_members() :]
    turned = (later[(company.expeditions + at) % len(later)] for at in range(len(later)))
    return next((name for name in turned if name.casefold() not in taken), None) or free_name(company)


def dismiss(company: Company, place: int) -> Company:
    """Return the company without the member at `place`, from 0. Their gear goes into the shared pack."""
    leaving = _member(company, place)
    members = company.members[:place] + company.members[place + 1 :]
    return replace(company, members=members, pack=company.pack + leaving.gear)


def change_places(company: Company, first: int, second: int) -> Company:
    members = list(company.members)
    members[first], members[second] = _member(company, second), _member(company, first)
    return replace(company, members=tuple(members))


def gains(character: Character) -> dict[str, str]:
    """What a gift or an advance could give, with its label: a figure to raise, or a spell to learn."""
    calling, most = _calling(character.calling), charts.rule("advancement").figure("most")
    capped = {"resistance": character.resistance >= most, "detrap": not calling.detrap or character.detrap >= most}
    found = {gain: label for gain, label in GAINS.items() if not capped.get(gain)}
    if calling.spells:
        found |= {slug: spell.name for slug, spell in charts.spells().items() if slug not in character.spells}
    return found


def can_advance(character: Character) -> bool:
    price = charts.rule("advancement")
    return character.experience >= price.figure("experience") and character.bezants >= price.figure("bezants")


def advance(company: Company, place: int, gain: str) -> Company:
    """Pay experience and bezants for one of `gains`. `place` counts from 0 in the marching order."""
    character, price = _member(company, place), charts.rule("advancement")
    experience, bezants = price.figure("experience"), price.figure("bezants")
    if not can_advance(character):
        has = f"{character.name} has {character.experience} and {character.bezants}"
        raise CrawlError(f"An advance costs {experience} experience and {bezants} bezants, and {has}.")
    paid = replace(character, experience=character.experience - experience, bezants=character.bezants - bezants)
    members = list(company.members)
    members[place] = _improved(paid, gain, price.figure("step"))
    return check_company(replace(company, members=tuple(members)))


def _improved(character: Character, gain: str, step: int) -> Character:
    if gain not in gains(character):
        raise CrawlError(f"{character.name} cannot gain {gain[:40]!r}. Choose from {', '.join(gains(character))}.")
    if gain in GAINS:
        return replace(character, **{gain: getattr(character, gain) + step})
    return replace(character, spells=(*character.spells, gain))


def survivors(company: Company, game: Game) -> Company:
    """The company after an expedition: those who walked out, healed, in the order in which they went in."""
    if game.outcome is None:
        raise CrawlError("The expedition is not over. Lead the party back to the stairs first.")
    if game.outcome is Outcome.DEFEAT:
        return Company()

    def carried(holder: str) -> tuple[Gear, ...]:
        return tuple(Gear(item.kind, item.name, item.bonus, item.known) for item in game.held_by(holder))

    members = tuple(
        replace(before, armour=now.armour, gear=carried(now.id), experience=now.experience, bezants=now.bezants)
        for place, before in enumerate(company.members, 1)
        if (now := game.creature(f"c{place}")).able
    )
    return Company(members, carried(""), game.expedition, company.victories + (game.outcome is Outcome.VICTORY))


def _member(company: Company, place: int) -> Character:
    if not 0 <= place < len(company.members):
        raise CrawlError(f"No one marches in place {place + 1}. The party has {len(company.members)}.")
    return company.members[place]


def _calling(name: str) -> charts.Calling:
    if name not in charts.callings():
        raise CrawlError(f"There is no class {name[:40]!r}. The classes are {listed(charts.callings())}.")
    return charts.callings()[name]


def check_company(company: Company) -> Company:
    """Return the company, but refuse one that could not arise in play, such as one from a damaged save."""
    if len(company.members) > most_members():
        raise CrawlError(f"A party has at most {most_members()} characters. Dismiss one first.")
    names = [member.name.casefold() for member in company.members]
    for member in company.members:
        _check_character(member)
        if names.count(member.name.casefold()) > 1:
            raise CrawlError(f"Two characters are named {member.name}. Give one another name.")
    for gear in company.pack:
        _check_gear(gear)
    if not 0 <= company.victories <= company.expeditions:
        raise CrawlError("The company has more victories than expeditions.")
    return company


def _check_character(character: Character) -> None:
    name, calling = character.name, _calling(character.calling)
    if not 1 <= len(name.strip()) <= MAX_NAME or not name.isprintable():
        raise CrawlError(f"A name has from 1 to {MAX_NAME} printable characters, and {name[:40]!r} does not.")
    for weapon in character.weapons:
        if weapon not in calling.weapons:
            raise CrawlError(f"A {character.calling} cannot use {weapon[:40]!r}, only {listed(calling.weapons)}.")
    for spell in character.spells:
        if not calling.spells or spell not in charts.spells():
            raise CrawlError(f"{name} cannot know a spell {spell[:40]!r}. Wizards have {listed(charts.spells())}.")
    figures = (character.wounds - 1, character.resistance, character.skill, character.detrap, character.armour)
    savings = (character.experience, character.bezants)
    if not all(0 <= each < MAX_FIGURE for each in figures) or not all(0 <= each < MAX_SAVINGS for each in savings):
        raise CrawlError(f"{name} has a figure below 0 or past {MAX_FIGURE}.")
    for gear in character.gear:
        _check_gear(gear)


def _check_gear(gear: Gear) -> None:
    names = ("Armour",) if gear.kind is Kind.ARMOUR else charts.table(gear.kind).keys()
    if gear.name not in names or not 0 <= gear.bonus < MAX_FIGURE:
        raise CrawlError(f"There is no {gear.kind} {gear.name[:40]!r} with a bonus of {gear.bonus}.")
