"""The state machine: a game, its legal actions, and the game that follows each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tableside.dice import Roller
from tableside.rules.maze import combat, ending, features, items, layout, magic, meeting, moving, traps
from tableside.rules.maze.company import Company, check_company
from tableside.rules.maze.places import ENTRANCE
from tableside.rules.maze.state import Action, CrawlError, Creature, Game, Item, Line, Phase, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.words import listed

MAX_SEED = 10**18


class _Verb(NamedTuple):
    """How one verb's actions are listed and carried out.

    `options` yields the legal actions, and `perform` carries out one of them without checking it again. If it
    `takes_a_turn`, then in a fight it uses up the actor's one action of the round.
    """

    options: Callable[[Game], Iterator[Action]]
    perform: Callable[[Turn, Action], None]
    takes_a_turn: bool = False


_VERBS = {
    "open": _Verb(traps.openings, traps.open_chest),
    "try": _Verb(features.tries, features.try_feature),
    "go": _Verb(moving.goings, moving.go),
    "leave": _Verb(moving.leavings, moving.leave),
    "disarm": _Verb(traps.disarmings, traps.disarm),
    "spring": _Verb(traps.springings, traps.spring),
    "back": _Verb(traps.backings, traps.back_away),
    "talk": _Verb(meeting.talks, meeting.talk),
    "attack": _Verb(meeting.attacks, meeting.attack),
    "round": _Verb(combat.rounds, combat.play_round),
    "fight": _Verb(combat.whole_fights, combat.play_fight),
    "strike": _Verb(combat.strikes, combat.one_strikes, takes_a_turn=True),
    "cast": _Verb(magic.castings, magic.cast, takes_a_turn=True),
    "use": _Verb(items.uses, items.use, takes_a_turn=True),
    "give": _Verb(items.givings, items.give),
    "swap": _Verb(combat.swaps, combat.swap),
}
_BUSY = {
    Phase.EXPLORING: "the party is exploring",
    Phase.TRAP: "the party is facing a trap",
    Phase.MEETING: "the party is facing monsters",
    Phase.FIGHT: "the party is in a fight",
    Phase.OVER: "the expedition is over",
}


def new_seed() -> int:
    """Return a random seed that is short enough to read out across a table."""
    return Roller().die(999_999)


def check_seed(seed: int) -> int:
    if abs(seed) >= MAX_SEED:
        raise CrawlError("A seed is a whole number of at most 18 digits.")
    return seed


def start(company: Company, seed: int, *, advanced: bool = False) -> Game:
    """Return a new game, with the company at the foot of the stairs.

    The characters' ids are c1, c2 and so on, in their first marching order.
    """
    check_company(company)
    if not company.members:
        raise CrawlError("The party is empty. Add a character, or take a ready party.")
    party = tuple(
        Creature(
            id=f"c{place}",
            name=each.name,
            calling=each.calling,
            wounds=each.wounds,
            resistance=each.resistance,
            skill=each.skill,
            detrap=each.detrap,
            weapons=each.weapons,
            spells=each.spells,
            experience=each.experience,
            bezants=each.bezants,
            armour=each.armour,
        )
        for place, each in enumerate(company.members, 1)
    )
    carried = [("", gear) for gear in company.pack]
    carried += [(member.id, gear) for member, each in zip(party, company.members, strict=True) for gear in each.gear]
    opening = f"Down the stairs into the maze: {listed(member.name for member in party)}."
    return Game(
        seed=check_seed(seed),
        advanced=advanced,
        party=party,
        places={ENTRANCE: layout.FIRST_PLACE},
        items=tuple(
            Item(id=f"i{serial}", kind=gear.kind, name=gear.name, bonus=gear.bonus, known=gear.known, holder=holder)
            for serial, (holder, gear) in enumerate(carried, 1)
        ),
        expedition=company.expeditions + 1,
        set_out=len(party),
        serial=len(carried),
        log=(Line(opening, tone=Tone.HEADING),),
    )


def legal_actions(game: Game, *verbs: str) -> list[Action]:
    """Return every legal action, or only those with these verbs.

    There are none once the game is over, and always some until then.
    """
    if game.phase is Phase.OVER:
        return []
    return [action for verb in verbs or _VERBS for action in _VERBS[verb].options(game)]


def read_action(game: Game, text: Action | str) -> Action:
    """The legal action that a text names."""
    words = " ".join(str(text).split())
    verb = words.partition(" ")[0]
    if verb not in _VERBS:
        raise CrawlError(f"{words[:40]!r} is not an action. The verbs are {', '.join(_VERBS)}.")
    for action in _VERBS[verb].options(game) if game.phase is not Phase.OVER else ():
        if str(action) == words:
            return action
    others = [str(action) for action in (legal_actions(game, verb) or legal_actions(game))[:3]]
    way_out = f" Try {' or '.join(map(repr, others))}." if others else ""
    raise CrawlError(f"{words[:40]!r} cannot be done now: {_BUSY[game.phase]}.{way_out}")


def play(game: Game, action: Action | str, *, dice: Roller | None = None) -> Game:
    """The game after an action. The dice follow from the seed, unless they are given."""
    action = read_action(game, action)
    turn, verb = Turn(game, dice), _VERBS[action.verb]
    verb.perform(turn, action)
    if verb.takes_a_turn and game.phase is Phase.FIGHT and turn.game.characters:
        combat.has_acted(turn, action.who)
    if not turn.game.characters:
        ending.perish(turn)
    elif turn.game.phase not in (Phase.FIGHT, Phase.OVER):
        items.take_stock(turn)
    return turn.finish()


def replay(game: Game, actions: Iterable[Action | str]) -> Iterator[Game]:
    """Yield the game as it stands, and then as it is after each action."""
    yield game
    for number, action in enumerate(actions, 1):
        try:
            game = play(game, action)
        except CrawlError as error:
            raise CrawlError(f"Action {number}: {error}") from None
        yield game
