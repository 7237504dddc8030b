"""An encounter: who is met, surprise, distance and reaction, and starting its fight."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from typing import Any

from tableside.content import markup
from tableside.content.draw import Draw, draw
from tableside.content.library import library
from tableside.content.markup import signed
from tableside.content.tables import Table
from tableside.rules.basics._encounters import SURPRISE, encounter_distance, surprise_chance
from tableside.rules.basics._hiring import reaction_modifier
from tableside.rules.delve import aftermath, foes, light
from tableside.rules.delve.state import Encounter, Engaged, Group, Spoils
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import bestiary, harm, typed
from tableside.rules.fight.combatant import Side
from tableside.rules.fight.conditions import State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import MAX_COMBATANTS, Ask
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Flag, Number
from tableside.rules.party.character import _check_alive
from tableside.rules.words import listed
from tableside.rules.working import Reason, _citing, _version_row

_REACTION = "basics/reaction"
_WOODS = ("Forest", "Jungle")


class Part(StrEnum):
    """A part of an encounter that can be rolled again or typed over."""

    MONSTERS = "monsters"
    NUMBER = "number"
    PARTY_SURPRISE = "party"
    FOES_SURPRISE = "foes"
    DISTANCE = "distance"
    REACTION = "reaction"


def _level_table(depth: int) -> str:
    return library().table("basics/dungeon-encounters").row(depth).then[0].table


def _terrain_table(terrain: str) -> str:
    rows = library().table("basics/wilderness-encounters").rows
    return next(row for row in rows if terrain.lower() in row.key.lower().replace(",", "").split()).then[0].table


def _rollable(scene: Scene, table_id: str) -> Table:
    table = scene.entries.table(table_id)
    if not table.rollable:
        raise RuleError(f"{table.title} has no dice, so it cannot give an encounter. Choose another table.")
    return table


def _table_here(trip: Trip) -> str:
    """The id of this level's encounter table: its own, or the book's if it has none that can still be rolled."""
    place = trip.plans.place
    if isinstance(own := trip.scene.entries.get(place.table), Table) and own.rollable:
        return own.id
    if place.table:
        trip.scene.say("This level's own table cannot be rolled any more, so the book's is used.")
    return _level_table(place.depth)


def _drawn(
    scene: Scene, table: str, *, outdoors: bool = False, result: int | None = None
) -> tuple[Draw, tuple[Group, ...]]:
    """Roll on a table, and return the draw and the groups that it names.

    A bare name of a known monster has its number appearing rolled.
    """
    drawn = draw(_rollable(scene, table), library=scene.entries, dice=scene.dice, result=result)
    groups = foes.named_by(scene, drawn.markup)
    rolled = [step for step in drawn.steps if step.row is not None][-1:]
    cells = [cell for step in rolled for cell in scene.entries.table(step.table).rows[step.row or 0].cells]
    quantities = [each for cell in cells for each in markup.quantities(cell.text)]
    if len(groups) == len(quantities) == 1 and groups[0].dice.isdecimal() and not groups[0].adventurer:
        groups = (replace(groups[0], dice=quantities[0]),)
    elif not groups and len(drawn.text) <= typed.MAX_NAME and bestiary.find_kind(drawn.text, scene.entries):
        groups = foes.read(scene, drawn.text, outdoors=outdoors)
    return drawn, groups


def meet(trip: Trip, *, outdoors: bool = False, table: str = "") -> None:
    """Roll a whole encounter, on `table` or else for this level or terrain. It takes the place of any other."""
    table = table or (_terrain_table(trip.delve.journey.terrain) if outdoors else _table_here(trip))
    trip.change(encounter=Encounter(table=table, outdoors=outdoors, since=trip.clock))
    drawn = _roll_monsters(trip)
    _roll_the_rest(trip, _version_row(Reason("", step.table, step.row) for step in drawn.steps))


def _meet_groups(trip: Trip, groups: tuple[Group, ...], room: str = "") -> None:
    """Start an encounter as `meet` does, with monsters that are already chosen."""
    trip.change(encounter=Encounter(groups, table="" if room else _table_here(trip), room=room, since=trip.clock))
    _roll_the_rest(trip)


def _roll_the_rest(trip: Trip, rule: str = "") -> None:
    for part in (Part.PARTY_SURPRISE, Part.FOES_SURPRISE, Part.DISTANCE, Part.REACTION):
        _roll(trip, part)
    met = _present(trip)
    trip.scene.say(f"{_who(met)}, {_how_far(met)} away.", met.working.values(), rule=rule or "basics/encounters")


def _who(met: Encounter) -> str:
    return foes.described(met.groups) or markup.plain(met.text)[:100].rstrip(".")


def _how_far(met: Encounter) -> str:
    return f"{met.distance:,} {'yards' if met.outdoors else 'feet'}"


def _present(trip: Trip) -> Encounter:
    if trip.delve.encounter is None:
        raise RuleError("That encounter is over. Tap Encounter for another.")
    return trip.delve.encounter


def _set(trip: Trip, part: Part, working: str, **changes: Any) -> None:
    met = _present(trip)
    trip.change(encounter=replace(met, working={**met.working, part.value: working}, **changes))


def _roll_monsters(trip: Trip, result: int | None = None) -> Draw:
    met = _present(trip)
    table = met.table or _table_here(trip)
    drawn, groups = _drawn(trip.scene, table, outdoors=met.outdoors, result=result)
    rolled = (f"{step.title}: {step.working}" for step in drawn.steps if step.row is not None and step.working)
    _set(trip, Part.MONSTERS, listed(rolled, 4), groups=groups, text=drawn.markup[:20_000], table=drawn.table, room="")
    _set(trip, Part.NUMBER, ", ".join(f"{each.dice}: {each.count}" for each in groups if not each.dice.isdecimal()))
    return drawn


def _roll(trip: Trip, part: Part) -> None:
    met, scene = _present(trip), trip.scene
    if part is Part.NUMBER:
        dice = [
            each.dice if not each.dice.isdecimal() else foes._appearing(scene, each, outdoors=met.outdoors)
            for each in met.groups
        ]
        if not any(dice):
            raise RuleError("No dice are known for their number. Type it instead.")
        groups = [foes._counted(scene, replace(g, dice=d)) if d else g for g, d in zip(met.groups, dice, strict=True)]
        _set(trip, part, ", ".join(f"{each.dice}: {each.count}" for each in groups), groups=tuple(groups), text="")
    elif part is Part.DISTANCE:
        roll = scene.dice.roll(encounter_distance(outdoors=met.outdoors, surprised=bool(met.surprised)).value[0])
        _set(trip, part, f"Distance: {roll}", distance=roll.total)
    elif part is Part.REACTION:
        roll = scene.dice.roll(library().table(_REACTION).dice)
        _set(trip, part, _citing(f"Reaction: {roll}", _REACTION), reaction=roll.total)
    else:
        side, face = Side(part.value), scene.roll("1d6")
        chance, why = _surprise_chance(trip, side)
        _surprise(trip, side, face <= chance, f"{side.label} surprised {chance} in 6{why}: rolled {face}")


def _surprise(trip: Trip, side: Side, surprised: bool, working: str) -> None:
    others = _present(trip).surprised - {side}
    _set(trip, Part(side.value), working, surprised=others | {side} if surprised else others)


def _surprise_chance(trip: Trip, side: Side) -> tuple[int, str]:
    """The chances in 6 that this side is surprised, and a clause that says why if they are not the usual ones."""
    met = _present(trip)
    monsters = [foes._monster(trip.scene, each) for each in met.groups] or [None]

    def figure(*names: str) -> int | None:
        """The least of the monsters' figures under these names; None unless every monster has one."""
        found = [next((m.figures[n] for n in names if n in m.figures), None) if m else None for m in monsters]
        return min(each for each in found if isinstance(each, int)) if all(isinstance(e, int) for e in found) else None

    if side is Side.PARTY:
        in_woods = met.outdoors and trip.delve.journey.terrain in _WOODS
        own = figure("surprises_on", *["surprises_in_forest"] * in_woods)
        return surprise_chance(surprises_on=own).value, ", by these monsters" * (own is not None)
    if not met.outdoors and (trip.delve.noisy or light.shining(trip)):
        return 0, ", since they heard the door" if trip.delve.noisy else ", since they see the light"
    own = figure("surprised_on")
    return surprise_chance(surprises_on=own).value, ", for their keen senses" * (own is not None)


def reaction_of(met: Encounter) -> str:
    """The reaction table's result for the encounter's reaction roll."""
    return library().table(_REACTION).row(met.reaction).key


def _tell(trip: Trip, part: Part) -> None:
    met = _present(trip)
    if part in (Part.MONSTERS, Part.NUMBER):
        text = " ".join((f"{_who(met)}.", *foes._unknown(trip.scene, met.groups)))
    elif part is Part.DISTANCE:
        text = f"They are {_how_far(met)} away."
    elif part is Part.REACTION:
        text = f"Reaction: {reaction_of(met).lower()}."
    else:
        subject = "The party is" if part is Part.PARTY_SURPRISE else "The monsters are"
        text = f"{subject} {'' if Side(part.value) in met.surprised else 'not '}surprised."
    trip.scene.say(text, [met.working.get(part.value, "")])


def reroll(trip: Trip, part: Part, *, table: str = "") -> None:
    """Roll one part again, and leave the rest. The monsters may come from another `table`."""
    if table:
        trip.change(encounter=replace(_present(trip), table=table))
    if part is Part.MONSTERS:
        _roll_monsters(trip)
    else:
        _roll(trip, part)
    _tell(trip, part)


def enter(trip: Trip, part: Part, text: str) -> None:
    """Replace one part of the encounter with what was typed.

    The monsters are a line such as `4 orcs`, or a roll on the table. Surprise is yes or no.
    """
    met, text = _present(trip), text.strip()
    if part is Part.MONSTERS and text.isdecimal():
        _roll_monsters(trip, Number("The roll", 0, 9_999).read(text))
    elif part is Part.MONSTERS:
        _set(
            trip, part, "As entered", groups=foes._read_typed(trip.scene, text, outdoors=met.outdoors), text="", room=""
        )
        _set(trip, Part.NUMBER, "")
    elif part is Part.NUMBER:
        if len(met.groups) != 1:
            raise RuleError("Type each number with its monster, such as 4 orcs, 2 wolves.")
        count = Number("The number", 1, MAX_COMBATANTS).read(text)
        _set(trip, part, "As entered", groups=(replace(met.groups[0], count=count, hit_points=()),), text="")
    elif part is Part.DISTANCE:
        _set(trip, part, "As entered", distance=Number("The distance", 0, 99_999).read(text))
    elif part is Part.REACTION:
        _set(trip, part, "As entered", reaction=Number("The reaction roll", -20, 30).read(text))
    else:
        _surprise(trip, Side(part.value), Flag("Surprised").read(text), "As entered")
    _tell(trip, part)


def talk(trip: Trip, who: str = "") -> None:
    """Roll the reaction afresh, with the Charisma of the character who speaks."""
    _present(trip)
    speaker = trip.party.character(who) if who else None
    if speaker:
        _check_alive(speaker, "talk", override=False)
    modifier = reaction_modifier(speaker.abilities.charisma).value if speaker and speaker.abilities else 0
    roll = trip.scene.dice.roll(library().table(_REACTION).dice)
    charisma = f", {signed(modifier)} for Charisma" if speaker and speaker.abilities else ", with no Charisma known"
    _set(trip, Part.REACTION, _citing(f"Reaction: {roll}{charisma}", _REACTION), reaction=roll.total + modifier)
    met = _present(trip)
    text = f"{speaker.name if speaker else 'The party'} talks. Reaction: {reaction_of(met).lower()}."
    trip.scene.say(text, [met.working[Part.REACTION]], rule=_REACTION)


def dismiss(trip: Trip) -> None:
    """Put the encounter away as if it had not happened. No time passes."""
    trip.scene.say(f"{_who(_present(trip))}: put aside.")
    trip.change(encounter=None)


def fight(trip: Trip) -> None:
    """Start the encounter's fight. A side that alone is surprised cannot act in the first round."""
    met, scene = _present(trip), trip.scene
    if not met.groups:
        raise RuleError("That result names no monster that is known. Type who is met, such as 4 orcs.")
    aftermath._close_decided_fight(trip)
    trip._set_out()
    under_way = bool(scene.fight.steps) or scene.fight.round > 1
    scene.say(f"A fight with {foes.described(met.groups)}, {_how_far(met)} away.")
    engaged = tuple(Engaged(each, foes.enlist(scene, each), met.room) for each in met.groups)
    trip.change(encounter=None, spoils=Spoils(), engaged=(*trip.delve.engaged, *engaged))
    if len(met.surprised) == 1 and not under_way:
        [side] = met.surprised
        caught = [each.id for each in scene.side(side)] if side is Side.PARTY else [i for e in engaged for i in e.ids]
        for who in caught:
            harm.afflict(scene, who, State.SURPRISED, library().entry(SURPRISE).figure("rounds"))
        subject = "The party is" if side is Side.PARTY else "The monsters are"
        scene.say(f"{subject} surprised, and cannot act in the first round.", rule=SURPRISE)
    if not met.outdoors and not light.shining(trip) and len(light.sees_in_the_dark(trip)) < len(trip.party.standing):
        scene.ask(Ask.REMINDER, why=light._NO_LIGHT)
