"""The classes that are open to each race, and their level limits."""

from __future__ import annotations

from collections.abc import Sequence

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.odnd.classes import Abilities, Ability, Alignment, CharacterClass, Race
from tableside.rules.odnd.lookup import whole_at
from tableside.rules.words import one
from tableside.rules.working import Reason, Worked

Classes = tuple[CharacterClass, ...]


def written_classes(classes: Sequence[CharacterClass]) -> str:
    return "/".join(each.label for each in classes)


@per_library
def classes_open_to(race: Race) -> tuple[Classes, ...]:
    """Return each class, or combination of classes, that a race may take, whatever the scores.

    A race that may be a single-classed fighter may also be a paladin.
    """
    found: list[Classes] = []
    for choice in library().table("odnd/race-classes").cell(race.value, "Classes").plain.lower().split(", "):
        found.append(tuple(map(CharacterClass, choice.split("/"))))
        if found[-1] == (CharacterClass.FIGHTER,):
            found.append((CharacterClass.PALADIN,))
    return tuple(found)


@per_library
def level_limit(race: Race, character_class: CharacterClass, abilities: Abilities | None = None) -> Worked[int | None]:
    """The top level: None where there is no limit, and 0 where the class is closed to this character."""
    base, who = character_class.base, f"{race.label} {character_class}"
    if race is Race.HUMAN or base is CharacterClass.THIEF:
        text = "Humans have no level limits" if race is Race.HUMAN else "Thieves of any race have no level limit"
        return Worked(None, (Reason(text, "odnd/level-limits"),))
    top, reason = 0, Reason(f"{who}: not open to players", "odnd/race-classes")
    for table in map(library().table, ("basics/race-level-limits", "odnd/level-limits")):
        for index, row in enumerate(table.rows):
            if (row.key, row.cells[1].plain) != (race.label, base.label):
                continue
            needs = row.cells[table.column("Needs")].plain if "Needs" in table.columns else ""
            name, _, score = needs.partition(" ")
            if score and (abilities is None or abilities[Ability(name.lower())] < int(score)):
                reason = reason if top else Reason(f"{who}: needs {needs}", table.id, index)
            elif (level := whole_at(table, index, "Top level")) > top:
                top = level
                reason = Reason(f"{who}{f' with {needs}' if score else ''}: up to level {top}", table.id, index)
    return Worked(top, (reason,))


def objections(
    race: Race, classes: Sequence[CharacterClass], abilities: Abilities | None, alignment: Alignment
) -> tuple[Reason, ...]:
    """Why the book would not allow this character. With no scores given, none are held against them."""
    found = []
    if classes and set(classes) not in map(set, classes_open_to(race)):
        text = f"{written_classes(classes)} is not open to {one(race)}"
        found.append(Reason.from_row(text, library().table("odnd/race-classes"), race.value))
    elif abilities:
        limits = (level_limit(race, each, abilities) for each in classes)
        found += [limit.reasons[0] for limit in limits if limit.value == 0]
    if CharacterClass.THIEF in classes and alignment is Alignment.LAWFUL:
        found.append(Reason("A thief cannot be lawful", "odnd/thief"))
    if CharacterClass.CLERIC in classes and race is Race.HALF_ELF and alignment is Alignment.CHAOTIC:
        found.append(Reason("A half-elf cleric cannot be chaotic", "odnd/half-elf"))
    if CharacterClass.PALADIN in classes:
        charisma = library().entry("odnd/paladin").figure("charisma")
        if abilities and abilities.charisma < charisma:
            found.append(Reason(f"A paladin needs Charisma {charisma}", "odnd/paladin"))
        if alignment is not Alignment.LAWFUL:
            found.append(Reason("A paladin must be lawful", "odnd/paladin"))
    return tuple(found)
