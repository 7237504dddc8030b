"""Of the dozens of legal actions, the few that are worth putting in front of the player."""

from __future__ import annotations

from collections.abc import Iterator

from tableside.rules.maze import combat, ending, magic, player
from tableside.rules.maze.attacks import FRONT, rank
from tableside.rules.maze.choices import Choice, describe
from tableside.rules.maze.game import legal_actions
from tableside.rules.maze.state import Action, Game, Phase

_NEAREST = 2
_OPENINGS = ("round", "strike", "cast", "use", "swap")
_CURES = ("heal", "neutralise-poison", "Healing potion", "Mustard", "Unknown potion")
_BOOSTS = ("strength", "mage-armour", "Strength potion", "Spinach", "Cannabis")


def main_choices(game: Game, foe: str = "") -> list[Action]:
    """Return the few actions that move the game on.

    Where any character could act, only the one with most wound points left is offered. `foe` is the id of the monster
    to concentrate on.
    """
    if game.phase is Phase.EXPLORING:
        exits = untried(game)
        here = [action for action in exits if action.what == str(game.at)] or exits[:_NEAREST]
        finds = [*legal_actions(game, "open")[:1], *_fittest(game, "try"), *filter(None, [player.hand_out(game)])]
        leave = [Action("leave")]
        return [*finds, *leave, *here] if ending.standing(game).won else [*finds, *here, *leave]
    if game.phase is Phase.TRAP:
        return [*legal_actions(game, "disarm"), *_fittest(game, "spring"), Action("back")]
    if game.phase is Phase.MEETING:
        return [*main_choices(combat.squared_up(game), foe), Action("talk")]
    if game.phase is Phase.OVER:
        return []
    aimed = Action("round", target=foe)
    return [aimed if aimed in legal_actions(game, "round") else Action("round"), Action("fight")]


def untried(game: Game) -> list[Action]:
    """Every exit that has not been taken, nearest first."""
    return [action for action in legal_actions(game, "go") if action.target]


def _fittest(game: Game, verb: str) -> list[Action]:
    actions = legal_actions(game, verb)
    return [player._fittest(game, actions)] if actions else []


def aids(game: Game, foe: str = "") -> list[Action]:
    """One use of each spell and item that would help now, on its likeliest target; and relief for the wounded."""
    best: dict[tuple[str, str], tuple[int, Action]] = {}
    for action, name, source in _uses(game):
        merit = _merit(game, action, name, foe)
        if merit > 0 and merit > best.get((name, source), (0,))[0]:
            best[name, source] = merit, action
    found = [*filter(None, [combat.relief(game)]), *(action for _, action in best.values())]
    if game.phase is Phase.MEETING:
        found += (action for action in aids(combat.squared_up(game), foe) if opens_fight(game, action))
    return found


def opens_fight(game: Game, action: Action | str) -> bool:
    """Whether, in a meeting, the action becomes legal only once the party attacks.

    One tap can then both start the fight and take the action.
    """
    if game.phase is not Phase.MEETING:
        return False
    words, verb = str(action), str(action).partition(" ")[0]
    if verb not in _OPENINGS or words in map(str, legal_actions(game, verb)):
        return False
    return words in map(str, legal_actions(combat.squared_up(game), verb))


def offer(game: Game, action: Action) -> Choice:
    """Return an action with its label and odds. One that opens a fight is described as in the first round."""
    return describe(combat.squared_up(game) if opens_fight(game, action) else game, action)


def _uses(game: Game) -> Iterator[tuple[Action, str, str]]:
    """Yield each legal casting or use of an item, with the name of its effect and its source.

    The source is the caster's id, or the label of an item that casts a spell. It is empty for any other item.
    """
    for action in legal_actions(game, "cast", "use"):
        if action.verb == "use":
            yield action, game.item(action.what).label, ""
        else:
            power = magic.powers(game, game.creature(action.who))[action.what]
            yield action, power.spell, power.item.label if power.item else action.who


def _merit(game: Game, action: Action, name: str, foe: str) -> int:
    subject = game.creature(action.target or action.who)
    if subject in game.foes:
        return subject.left + 1_000 * (subject.id == foe)
    if name in _CURES:
        lost = subject.most - subject.left
        wanted = game.phase is Phase.EXPLORING or subject.left * 2 <= subject.most
        return lost if lost > 1 and wanted and (name != "Unknown potion" or subject.left >= player.GRAVE - 1) else 0
    if name in _BOOSTS:
        return subject.left if game.phase is Phase.MEETING and rank(game, subject) == FRONT else 0
    return 1


def choices_of(game: Game, who: str) -> list[Action]:
    """Everything that one member of the party could do now."""
    found = [action for action in legal_actions(game) if action.who == who]
    if game.phase is Phase.MEETING:
        found += (action for action in choices_of(combat.squared_up(game), who) if opens_fight(game, action))
    return found
