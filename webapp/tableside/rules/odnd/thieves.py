"""A thief's skills."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce, switch_named
from tableside.rules.odnd.classes import Race, check_level
from tableside.rules.odnd.lookup import chances
from tableside.rules.working import Reason, Worked


class Skill(StrEnum):
    OPEN_LOCKS = "open-locks"
    REMOVE_TRAPS = "remove-traps"
    PICK_POCKETS = "pick-pockets"
    MOVE_SILENTLY = "move-silently"
    HIDE_IN_SHADOWS = "hide-in-shadows"
    HEAR_NOISE = "hear-noise"
    CLIMB_WALLS = "climb-walls"
    READ_LANGUAGES = "read-languages"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()

    @property
    def sides(self) -> int:
        """The die on which it is rolled, at or under the thief's figure."""
        return 6 if self is Skill.HEAR_NOISE else 100

    def written(self, chance: int) -> str:
        return f"{chance}%" if self.sides == 100 else f"{chance} in {self.sides}"

    def check(self, chance: int) -> str:
        """Return the check for this chance in dice notation, such as `d%<=35`."""
        return f"d%<={chance}" if self.sides == 100 else f"1d{self.sides}<={chance}"


LEATHER_ONLY = Reason("A thief wears only leather, and carries no shield", "odnd/thief")
MAGIC_BLADES_ONLY = Reason("The only magic weapons open to a thief are daggers and swords", "odnd/thief")
SKILL_ALIASES = {
    **dict.fromkeys(("locks", "open lock", "pick locks", "pick lock", "lockpicking"), "open-locks"),
    **dict.fromkeys(("traps", "remove trap", "disarm traps", "disarm"), "remove-traps"),
    **dict.fromkeys(("pockets", "pickpocket", "pickpocketing", "filch"), "pick-pockets"),
    **dict.fromkeys(("move", "sneak", "stealth", "move silent"), "move-silently"),
    **dict.fromkeys(("hide", "hide shadows", "hide in shadow"), "hide-in-shadows"),
    **dict.fromkeys(("hear", "listen", "hear noises"), "hear-noise"),
    **dict.fromkeys(("climb", "climbing", "climb sheer surfaces"), "climb-walls"),
    **dict.fromkeys(("languages", "read"), "read-languages"),
}


@per_library
def thief_skill(skill: Skill, level: int, race: Race = Race.HUMAN, *, victim_level: int = 0) -> Worked[int]:
    """Return a thief's chance at a skill: a percentage, or the chances in six to hear noise.

    A victim's level matters only to picking pockets.
    """
    check_level(level)
    if skill is Skill.CLIMB_WALLS:
        slip = slip_chance(level)
        return Worked(skill.sides - slip.value, slip.reasons)
    if skill is Skill.READ_LANGUAGES:
        return _read_languages(level)
    table, bonuses = library().table("odnd/thief-skills"), library().table("odnd/thief-race-bonuses")
    row = min(level, len(table.rows))
    chance = chances(table, row, skill.label)
    reasons = [Reason.from_row(f"{skill.label} at level {row}: {skill.written(chance)}", table, row)]
    if any(each.key == race.label for each in bonuses.rows) and (bonus := bonuses.whole(race, skill.label)):
        chance += bonus
        reasons.append(Reason.from_row(f"{race.label}: {bonus:+}, making {skill.written(chance)}", bonuses, race))
    pockets = library().entry("odnd/pick-pockets")
    if skill is Skill.PICK_POCKETS and (over := victim_level - pockets.figure("over_level")) > 0:
        penalty = over * pockets.figure("penalty")
        chance -= penalty
        reasons.append(Reason(f"A victim of level {victim_level}: −{penalty}%", pockets.id))
    # Only now, so that a bonus past certainty still offsets a wary victim.
    within = max(0, min(skill.sides, chance))
    if within != chance:
        reasons.append(Reason(f"A chance cannot pass {skill.written(within)}"))
    return Worked(within, tuple(reasons))


def slip_chance(level: int) -> Worked[int]:
    """The percent chance of a fall in a climb."""
    rule = library().entry("odnd/climbing")
    gained = (check_level(level) - 1) * rule.figure("per_level")
    slip = max(0, rule.figure("slip") - gained)
    return Worked(slip, (Reason(f"{rule.figure('slip')}% less {gained}% for level: slips {slip}%", rule.id),))


def _read_languages(level: int) -> Worked[int]:
    rule = library().entry("odnd/thief-reading")
    start, chance = rule.figure("languages_level"), rule.figure("languages")
    reason = Reason(f"A thief reads {chance}% of languages from level {start}", rule.id)
    return Worked(chance if level >= start else 0, (reason,))


def backstab_multiplier(level: int) -> Worked[int]:
    """Return a backstab's multiplier at a thief's level. It multiplies the damage die, and not the bonuses."""
    rule = library().entry("odnd/backstab")
    span = rule.figure("levels_per_step")
    steps = (check_level(level) - 1) // span
    multiplier = rule.figure("multiplier") + steps
    return Worked(multiplier, (Reason(f"Levels {steps * span + 1}-{(steps + 1) * span}: ×{multiplier}", rule.id),))


def backstab_bonus() -> int:
    """Return a backstab's bonus to hit."""
    return library().entry("odnd/backstab").figure("to_hit")


@dataclass(frozen=True)
class ScrollUse:
    usable: bool
    reversal: int = 0


def use_scroll(
    level: int, spell_level: int, *, clerical: bool = False, rules: RulesInForce = DEFAULT_RULES
) -> Worked[ScrollUse]:
    """Return whether a thief can read a scroll, and the percent chance that its spell is then reversed."""
    rule = library().entry("odnd/thief-reading")
    if clerical:
        return Worked(ScrollUse(usable=False), (Reason("A thief can never use a cleric's scroll", rule.id),))
    start, usual = int(rules.choice("thief-scrolls")), int(switch_named("thief-scrolls").default)
    usable, risky = level >= start, rule.figure("risky_spell_level")
    reasons = [Reason(f"Thieves read scrolls from level {start}", rule.id)]
    reversal = rule.figure("reversal") if usable and spell_level >= risky else 0
    if reversal:
        reasons.append(Reason(f"A spell of level {risky} or more is reversed {reversal}% of the time", rule.id))
    return Worked(ScrollUse(usable, reversal), tuple(reasons), ("thief-scrolls",) if usable != (level >= usual) else ())


def is_blade(weapon: str) -> bool:
    """Whether a weapon's name makes it a dagger or a sword, the kinds that a thief may have enchanted."""
    return any(kind in weapon.lower() for kind in ("dagger", "sword"))
