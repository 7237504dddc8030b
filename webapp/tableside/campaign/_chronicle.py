"""What the journal says of an action, found by comparing the campaign before it and after."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from tableside.campaign import journal
from tableside.campaign.store import Store
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import AWAY, State
from tableside.rules.fight.state import Fight, Topic
from tableside.rules.party.advancement import total_xp
from tableside.rules.party.character import Character, Party
from tableside.rules.words import counted, listed

_Event = tuple[Topic, str]
_MOST_KINDS = 8


def _write(store: Store, moment: int, events: Iterable[_Event]) -> None:
    for topic, text in events:
        journal.add_note(store, journal._clipped(text), moment, topic)


def _of_fight(before: Fight, after: Fight) -> Iterator[_Event]:
    """Yield the journal's lines for a fight that has begun (at its first initiative) or that the referee ended."""
    if before.round == 1 and not before.steps and (after.steps or after.round > 1):
        yield Topic.FIGHT, f"A fight begins with {_kinds(after.side(Side.FOES))}."
    ended = not before.over and (after.over or after.number > before.number)
    if ended and (foes := [each for each in before.side(Side.FOES) if not each.is_character]):
        rounds = before.round - (not before.steps)
        length = f" after {counted(rounds, 'round')}" if rounds else ""
        tally = Counter(map(_fate, foes))
        fates = listed(f"{tally[fate]} {fate}" for fate in sorted(tally, key=lambda fate: (fate != "killed", fate)))
        ours = before.side(Side.PARTY)
        lost = ", and the party is beaten" if ours and not any(each.standing for each in ours) else ""
        yield Topic.FIGHT, f"The fight with {_kinds(foes)} ends{length}: {fates}{lost}."


def _kinds(foes: Iterable[Combatant]) -> str:
    counts = Counter(each.statistics.name for each in foes)
    return listed((f"{name} ×{count}" if count > 1 else name for name, count in counts.items()), _MOST_KINDS)


def _fate(foe: Combatant) -> str:
    if foe.dead:
        return "killed"
    if State.SURRENDERED in foe.states:
        return "surrendered"
    if not foe.states.isdisjoint({*AWAY, State.BROKEN}):
        return "driven off"
    return "still standing" if foe.standing else "overcome"


def _of_party(before: Party, after: Party) -> Iterator[_Event]:
    """Yield the journal's lines for deaths, returns to life, changes of level and experience gained."""
    earlier = {each.id: each for each in before}
    earners: dict[int, list[str]] = {}
    for now in after:
        was = earlier.get(now.id, now)
        if was is now:
            continue
        if now.is_down != was.is_down:
            yield Topic.DEATH, f"{now.name} {'dies' if now.is_down else 'lives again'}."
        levels = list(_levels(was, now))
        yield from levels
        # A level that is given brings its least experience with it, which nobody earned.
        if not levels and (gained := total_xp(now) - total_xp(was)) > 0:
            earners.setdefault(gained, []).append(now.name)
    if earners:
        shares = (f"{xp:,} XP {'each ' * (len(names) > 1)}for {listed(names)}" for xp, names in earners.items())
        yield Topic.EXPERIENCE, f"{'; '.join(shares)}."


def _levels(was: Character, now: Character) -> Iterator[_Event]:
    for each in now.classes:
        earlier = was.level_in(each.character_class)
        if earlier and earlier != each.level:
            way = "reaches" if each.level > earlier else "falls to"
            yield Topic.LEVEL, f"{now.name} {way} level {each.level} as a {each.character_class}."
