"""Fountains, statues and trap doors. Each can be tried once."""

from __future__ import annotations

from collections.abc import Iterator

from tableside.content import markup
from tableside.rules.maze import charts, combat, items, loot, meeting, moving, traps
from tableside.rules.maze.places import Chest, Feature, Way
from tableside.rules.maze.state import Action, Creature, Game, Phase, Tone
from tableside.rules.maze.turn import Stream, Turn, note_of
from tableside.rules.maze.wounds import poison


def tries(game: Game) -> Iterator[Action]:
    """Yield the legal actions that try the feature here: one for each character, or just one for a statue."""
    if game.phase is Phase.EXPLORING and game.here.feature and not game.here.tried:
        if game.here.feature is Feature.STATUE:
            yield Action("try")
        else:
            yield from (Action("try", member.id) for member in game.characters)


def try_feature(turn: Turn, action: Action) -> None:
    feature = turn.game.here.feature
    turn.set_place(turn.game.at, tried=True)
    turn.use_dice_of(Stream.FEATURE, turn.game.at)
    if feature is Feature.STATUE:
        _statue(turn)
    elif feature is Feature.FOUNTAIN:
        _fountain(turn, turn.game.creature(action.who))
    else:
        _trap_door(turn, turn.game.creature(action.who))


def _fountain(turn: Turn, drinker: Creature) -> None:
    result, how = turn.result("fountain"), f"{drinker.name} drinks from the fountain"
    if result == "Poison":
        poison(turn, drinker, f"{how}, and it is foul")
    elif result == "Potion":
        potion = turn.result("potion")
        items.potion_works(turn, drinker, potion, f"{how}, which runs with {potion} potion")
    elif result == "Alcohol":
        turn.change(drinker, drunk=True)
        penalty = markup.signed(charts.rule("fountain").figure("drunk"))
        turn.say(f"{how}, and it is brandy: {penalty} on attacks from now on.", Tone.BAD)
    else:
        turn.say(f"{how}. It is only water.")


def _statue(turn: Turn) -> None:
    drawn = turn.draw("statue", noted=False)
    row = charts.table("statue").rows[drawn.rows[0]]
    if row.then:
        loot.take(turn, drawn.steps, "The statue gives up")
        return
    turn.notes += map(note_of, drawn.steps)
    if monster := next(markup.links(row.cells[0].text), ""):
        meeting.appear(turn, monster, 1)
        turn.say(f"The statue opens its eyes. It is {turn.game.meeting.title}!", Tone.BAD)
        combat.begin(turn)
    else:
        turn.say("The statue is only stone.")


def _trap_door(turn: Turn, opener: Creature) -> None:
    result, how = turn.result("trap-door"), f"{opener.name} lifts the trap door"
    follows = [charts.slug_of(each.table) for each in charts.table("trap-door").row(result).then]
    if follows == ["trap"]:
        turn.say(f"{how}. Something clicks.", Tone.BAD)
        traps.set_off(turn, opener)
    elif follows:
        turn.set_place(turn.game.at, chests=(*turn.game.here.chests, Chest(follows[0])))
        turn.say(f"{how}, and hauls out a chest.", Tone.GOOD)
    elif result == "A room":
        turn.say(f"{how}. A ladder leads down.")
        moving.pass_through(turn, Way.DOWN)
    else:
        turn.say(f"{how}. There is only earth beneath.")
