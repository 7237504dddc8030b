"""The level that experience earns, and a caster's spells per day."""

from __future__ import annotations

from typing import Annotated

from tableside.rules.basics import levels
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.odnd.classes import MAX_LEVEL, CharacterClass
from tableside.rules.working import Answer


@calculator(
    "level-for-xp",
    title="Level for an Experience Total",
    rule="basics/fighter-levels",
    also=("basics/magic-user-levels", "basics/cleric-levels", "odnd/thief-levels"),
    about="The level that a total earns, and how far off the next one is.",
    aliases=("what level am I", "xp to next level"),
)
def level_for_xp(class_: Annotated[str, fields.CLASS] = "fighter", xp: Annotated[int, fields.XP] = 5000) -> Answer:
    held = CharacterClass(class_)
    level = levels.level_for_xp(held, xp)
    title, facts = levels.level_title(held, level.value), []
    if level.value < MAX_LEVEL:
        due = levels.xp_for_level(held, level.value + 1).value
        facts.append(("Next level", f"At {due:,} XP, in {due - xp:,} more"))
    return Answer(level.value, f"Level {level.value}{f' ({title})' if title else ''}", level.reasons, tuple(facts))


@calculator(
    "spells-per-day",
    title="Spells per Day for a Caster",
    rule="basics/magic-user-slots",
    also=("basics/cleric-slots",),
    about="The slots of each spell level, from the 1st. Intelligence caps a magic-user's.",
    aliases=("how many spells",),
)
def spells_per_day(
    class_: Annotated[str, fields.CLASS] = "magic-user",
    level: Annotated[int, fields.LEVEL] = 5,
    intelligence: Annotated[int | None, fields.INTELLIGENCE] = None,
    spell_level: Annotated[int | None, fields.SPELL_LEVEL] = None,
) -> Answer:
    """Return a caster's spells per day. Given a spell level, the value is the number of that level alone."""
    slots = levels.spell_slots(CharacterClass(class_), level, intelligence)
    text = levels.written_slots(slots.value)
    if spell_level:
        count = sum(slots.value[spell_level - 1 : spell_level])
        return Answer(count, f"{count} spell{{s}} of level {spell_level}", slots.reasons, (("At each level", text),))
    return Answer(text, text.capitalize(), slots.reasons, (("In all", str(sum(slots.value))),))
