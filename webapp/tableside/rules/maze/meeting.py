"""Finding monsters, and talking to them."""

from __future__ import annotations

from collections.abc import Iterator

from tableside.content import markup
from tableside.rules.maze import charts, combat, loot
from tableside.rules.maze.places import Way
from tableside.rules.maze.state import Action, Creature, Encounter, Game, Phase, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.words import counted, one


def roll_monsters(turn: Turn, *, wandering: bool, door: Way | None = None) -> None:
    """Roll on a monster table, and start a meeting with the result. `door` is the way back, if it can be sealed."""
    drawn = turn.draw("wandering-monsters" if wandering else "room-monsters", alone=True)
    number = drawn.value or 1
    appear(turn, next(markup.links(drawn.markup)), number, wandering=wandering, door=door, title=drawn.text)
    title = turn.game.meeting.title
    if wandering:
        turn.say(f"{title} {'come' if number > 1 else 'comes'} out of the dark.", Tone.BAD)
    else:
        turn.say(f"{title} {'are' if number > 1 else 'is'} waiting inside.", Tone.BAD)


def appear(
    turn: Turn, species_id: str, number: int, *, wandering: bool = False, door: Way | None = None, title: str = ""
) -> None:
    """Roll up the monsters of a meeting. `title` is their plural, with its number."""
    species, foes = charts.species(species_id), []
    slug = charts.slug_of(species_id)
    for count in range(1, number + 1):
        name = f"{species.name} {count}" if number > 1 else species.name
        wounds = max(turn.roll(species.wounds, f"{name}, wound points", slug), species.least_wounds)
        skill = turn.roll(species.skill, f"{name}, skill", "monster-weapons") if species.skill else species.bonus
        foes.append(
            Creature(
                id=turn.new_id("m"),
                name=name,
                species=species_id,
                wounds=wounds,
                skill=skill,
                resistance=species.resistance,
                weapons=species.weapons,
            )
        )
    encounter = Encounter(tuple(foes), title if number > 1 else one(species.name), wandering, door)
    turn.set(encounter=encounter, phase=Phase.MEETING)


def negotiation_modifiers(game: Game) -> dict[str, int]:
    """Return the modifiers to the negotiation roll, by their reasons."""
    found = {"negotiation value": -charts.species(game.foes[0].species).negotiation}
    if game.meeting.oratory:
        found["Oratory"] = charts.rule("oratory").figure("bonus")
    if game.anyone_wearing("Oratory"):
        found["medallion"] = charts.rule("medallion").figure("oratory")
    return found


def talks(game: Game) -> Iterator[Action]:
    if game.phase is Phase.MEETING:
        yield Action("talk")


def talk(turn: Turn, action: Action) -> None:
    modifiers = negotiation_modifiers(turn.game)
    reasons = ", ".join(f"{reason} {markup.signed(amount)}" for reason, amount in modifiers.items())
    turn.note(f"Modifiers: {reasons}", "monster-characteristics")
    result = turn.result("negotiation", modifier=sum(modifiers.values()))
    if result == "Failure":
        turn.say("The party tries to talk, and is answered with a snarl.", Tone.BAD)
        combat.begin(turn)
        return
    if result == "Cow":
        _take_tribute(turn)
    else:
        turn.say("The party talks its way past.", Tone.GOOD)
    turn.set(encounter=None, phase=Phase.EXPLORING)


def _take_tribute(turn: Turn) -> None:
    coins, part = 0, charts.rule("negotiation").ratio("tribute")
    for foe in turn.game.foes:
        treasure = charts.species(foe.species).treasure(wandering=turn.game.meeting.wandering)
        bezants, notes = loot.coins(turn.draw(treasure, alone=True, noted=False))
        coins += bezants
        turn.notes += notes
    paid = int(coins * part)
    turn.note(f"{part} of {counted(coins, 'bezant')} = {paid}", "negotiation")
    turn.set(bezants=turn.game.bezants + paid)
    turn.say(f"The party cows its way past, and is paid {counted(paid, 'bezant')} to go.", Tone.GOOD)


def attacks(game: Game) -> Iterator[Action]:
    if game.phase is Phase.MEETING:
        yield Action("attack")


def attack(turn: Turn, action: Action) -> None:
    combat.begin(turn)
