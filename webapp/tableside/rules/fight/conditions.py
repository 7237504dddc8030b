"""What can be wrong with a combatant, and what each condition stops it doing."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tableside.content._effects import THE_FIGHT, Effect


class State(StrEnum):
    """A kind of condition. The values are stored, so they never change."""

    PARALYSED = "paralysed"
    ASLEEP = "asleep"
    STUNNED = "stunned"
    KNOCKED_OUT = "knocked-out"
    PETRIFIED = "petrified"
    CHARMED = "charmed"
    BLIND = "blind"
    DEAFENED = "deafened"
    CONCUSSED = "concussed"
    PRONE = "prone"
    WEAPON_ARM = "weapon-arm-useless"
    SHIELD_ARM = "shield-arm-useless"
    LEG = "leg-useless"
    POISONED = "poisoned"
    DISEASED = "diseased"
    GHOUL_DISEASE = "ghoul-disease"
    SWALLOWED = "swallowed"
    HELD = "held"
    CARRIED = "carried-off"
    PINNED = "pinned"
    ACID = "acid"
    REGENERATING = "regenerating"
    TURNED = "turned"
    CANNOT_TURN = "cannot-turn"
    BROKEN = "broken"
    FLED = "fled"
    SURRENDERED = "surrendered"
    SURPRISED = "surprised"
    UNRESTED = "unrested"
    TRAVEL_WEARY = "weary-from-travel"
    EXHAUSTED = "exhausted"
    ENTANGLED = "entangled"
    AFRAID = "afraid"
    VANISHED = "vanished"
    CONFUSED = "confused"
    INVISIBLE = "invisible"
    HASTED = "hasted"
    SLOWED = "slowed"
    SUMMONED = "summoned"
    HURTING = "hurting"
    RISING = "rising"
    PENDING = "pending"
    SPELL = "spell"
    OTHER = "other"

    @property
    def label(self) -> str:
        return "cannot turn undead" if self is State.CANNOT_TURN else self.replace("-", " ")


AWAY = frozenset({State.TURNED, State.FLED, State.AFRAID, State.VANISHED})
HELPLESS = frozenset({State.PARALYSED, State.ASLEEP, State.KNOCKED_OUT})
BEATEN = HELPLESS | {State.PETRIFIED, State.CHARMED, State.SURRENDERED}
OUT = AWAY | BEATEN
IDLE = OUT | {State.STUNNED, State.BROKEN, State.SURPRISED, State.ENTANGLED}
HARMFUL = frozenset({State.SWALLOWED, State.HELD, State.ACID, State.HURTING})
# These need the one who caused them to be still in the fight.
GRIPS = frozenset({State.HELD, State.CARRIED, State.PINNED, State.SWALLOWED})
ONLY_IN_A_FIGHT = GRIPS | AWAY | (IDLE - OUT) | {State.CANNOT_TURN, State.SURRENDERED, State.PRONE, State.HURTING}
_FATIGUES = (State.UNRESTED, State.TRAVEL_WEARY, State.EXHAUSTED)
# The name of the `FLED` condition of a character whom the referee has taken out.
_TAKEN_OUT = "out of this fight"
# Only an effect gives these, since they mean nothing without its figures.
_FROM_EFFECTS = frozenset({State.SUMMONED, State.HURTING, State.RISING, State.PENDING})

RULES = {
    State.PARALYSED: "becmi/paralysis",
    State.STUNNED: "becmi/punching",
    State.KNOCKED_OUT: "becmi/punching",
    State.PETRIFIED: "becmi/petrification",
    State.CHARMED: "becmi/charm",
    State.BLIND: "becmi/blindness",
    State.DEAFENED: "becmi/head-hit",
    State.CONCUSSED: "becmi/head-hit",
    State.WEAPON_ARM: "becmi/called-hits",
    State.SHIELD_ARM: "becmi/called-hits",
    State.LEG: "becmi/called-hits",
    State.POISONED: "becmi/poison",
    State.DISEASED: "becmi/disease",
    State.GHOUL_DISEASE: "house/ghoul",
    State.SWALLOWED: "becmi/swallow",
    State.HELD: "becmi/continuous-damage",
    State.CARRIED: "becmi/swoop",
    State.PINNED: "becmi/wrestling",
    State.ACID: "becmi/acid",
    State.REGENERATING: "becmi/regeneration",
    State.TURNED: "becmi/undead-return",
    State.CANNOT_TURN: "becmi/turning",
    State.BROKEN: "becmi/morale",
    State.SURRENDERED: "becmi/morale",
    State.SURPRISED: "basics/surprise",
    State.UNRESTED: "basics/resting",
    State.TRAVEL_WEARY: "basics/travel",
    State.EXHAUSTED: "basics/evasion",
    State.CONFUSED: "odnd/confusion",
    State.INVISIBLE: "odnd/invisibility",
    State.HASTED: "odnd/haste",
    State.SLOWED: "odnd/slow",
}


@dataclass(frozen=True)
class Condition:
    """One condition on a combatant.

    `since` and `until` are the clock's rounds at which it began, and at which it ends or falls due.

    `source` is whoever caused it. `amount` is the dice that it deals or heals each round. `name` is a spell's, or
    the referee's own for a condition that the rules do not know (`State.OTHER`).

    One that an effect gave has the `entry` that it came from, the caster's `level` if that was a spell, and its own
    copy of what lasts of the `effects`. Those of a `PENDING` condition take place when it ends.

    A victim is `HELD` once for each creature that holds it, and `limbs` is how many of that creature's blows do.
    """

    state: State
    since: int = 0
    until: int | None = None
    source: str = ""
    amount: str = ""
    name: str = ""
    entry: str = ""
    level: int = 0
    effects: tuple[Effect, ...] = ()
    limbs: int = 1

    @property
    def label(self) -> str:
        return self.name or self.state.label

    @property
    def _ends_with_fight(self) -> bool:
        return self.state in ONLY_IN_A_FIGHT or any(each.lasts == THE_FIGHT for each in self.effects)
