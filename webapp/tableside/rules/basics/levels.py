"""Experience for each level, level titles, and spells per day."""

from __future__ import annotations

from tableside.content._in_play import per_library
from tableside.content.entries import Spell
from tableside.content.library import library
from tableside.content.tables import Table
from tableside.rules.in_force import RuleError
from tableside.rules.odnd.classes import MAX_LEVEL, CharacterClass, check_level
from tableside.rules.working import Reason, Worked


def _levels(character_class: CharacterClass) -> Table:
    pack = "odnd" if character_class is CharacterClass.THIEF else "basics"
    return library().table(f"{pack}/{character_class.base}-levels")


@per_library
def xp_for_level(character_class: CharacterClass, level: int) -> Worked[int]:
    """Return the experience needed to reach a level. Past the table's end, each level costs a fixed step more."""
    table = _levels(character_class)
    row = min(check_level(level), len(table.rows))
    xp = table.whole(row, "XP")
    reasons = [Reason.from_row(f"{character_class.label} level {row}: {xp:,} XP", table, row)]
    if level > row:
        step = int(table.ratio("step"))
        xp += step * (level - row)
        reasons.append(Reason(f"Level {level}: {level - row} × {step:,} more makes {xp:,} XP", table.id))
    return Worked(xp, tuple(reasons))


def level_for_xp(character_class: CharacterClass, xp: int) -> Worked[int]:
    """The level that so much experience earns, before any racial limit."""
    if xp < 0:
        raise RuleError(f"Experience cannot be negative, as {xp:,} is.")
    table = _levels(character_class)
    last = len(table.rows)
    level = sum(xp_for_level(character_class, row).value <= xp for row in range(1, last + 1))
    if level == last:
        level = min(MAX_LEVEL, last + (xp - table.whole(last, "XP")) // int(table.ratio("step")))
    return Worked(level, xp_for_level(character_class, level).reasons)


@per_library
def level_title(character_class: CharacterClass, level: int) -> str:
    """Return the title of a level, such as Myrmidon. Empty for clerics, whose table has no titles."""
    table = _levels(character_class)
    return table.cell(min(check_level(level), len(table.rows)), "Title").plain if "Title" in table.columns else ""


@per_library
def spell_slots(
    character_class: CharacterClass, level: int, intelligence: int | None = None
) -> Worked[tuple[int, ...]]:
    """Spells per day, from the 1st spell level up to the highest that has any. Intelligence caps a magic-user's."""
    if not character_class.casts:
        return Worked((), (Reason(f"A {character_class} casts no spells", f"odnd/{character_class}"),))
    table = library().table(f"basics/{character_class}-slots")
    row = min(check_level(level), len(table.rows))
    slots = tuple(int(cell.number) for cell in table.row(row).cells[1:] if cell.number)
    reasons = [Reason.from_row(f"{character_class.label} level {row}: {written_slots(slots)}", table, row)]
    if character_class is CharacterClass.MAGIC_USER and intelligence is not None:
        limits = library().table("odnd/intelligence")
        top = limits.whole(intelligence, "Top spell level")
        if top < len(slots):
            slots = slots[:top]
            text = f"Intelligence {intelligence} allows no spell above level {top}"
            reasons.append(Reason.from_row(text, limits, intelligence))
    return Worked(slots, tuple(reasons))


@per_library
def lowest_caster_level(caster: CharacterClass, spell_level: int) -> int:
    """Return the lowest level at which the class has a slot for a spell of this level; 1 if it never has."""
    able = (level for level in range(1, MAX_LEVEL + 1) if len(spell_slots(caster, level).value) >= spell_level)
    return next(able, 1)


def _lowest_level_for(spell: Spell) -> int:
    """Return the lowest caster level for a spell.

    For a caster other than a magic-user or a cleric, that is the first level for which the spell gives figures.
    """
    if spell.caster in (CharacterClass.MAGIC_USER, CharacterClass.CLERIC):
        return lowest_caster_level(CharacterClass(spell.caster), spell.level or 1)
    return min((scale.from_level for scale in spell.scales), default=1)


def written_slots(slots: tuple[int, ...]) -> str:
    """Write spells per day as text, such as `2 / 2 / 1`."""
    return " / ".join(map(str, slots)) or "no spells"
