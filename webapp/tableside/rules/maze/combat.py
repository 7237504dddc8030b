"""A fight: the party acts, then the monsters, and both sides regroup."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from tableside.rules.maze import charts, monsters
from tableside.rules.maze.attacks import FRONT, attack_of, in_front, line_up, rank, strike
from tableside.rules.maze.loot import take_treasure
from tableside.rules.maze.places import Chest
from tableside.rules.maze.state import Action, Condition, Creature, Game, Note, Phase, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.maze.wounds import wound
from tableside.rules.words import counted


def begin(turn: Turn) -> None:
    turn.set(phase=Phase.FIGHT)
    turn.set_meeting(door=None)
    monsters.open_fight(turn)
    _next_round(turn)


def squared_up(game: Game) -> Game:
    """Return the game as it would be in the first round if the party attacked, for showing choices.

    No die is rolled, so it gives nothing away.
    """
    turn = Turn(game)
    turn.set(phase=Phase.FIGHT)
    _next_round(turn)
    return turn.game


def _next_round(turn: Turn) -> None:
    game = turn.game
    turn.set_meeting(round=game.meeting.round + 1, ranks=line_up(game), acted=frozenset(), regrouped=False)
    turn.say(f"Round {turn.game.meeting.round}", Tone.ROUND)


def ready(game: Game) -> tuple[Creature, ...]:
    """Return the members of the party who may act now: in a fight, those who have not yet acted this round."""
    acted = game.encounter.acted if game.encounter else frozenset()
    return tuple([member for member in game.standing if member.id not in acted])


def strikes(game: Game) -> Iterator[Action]:
    if game.phase is Phase.FIGHT:
        front = in_front(game, game.foes)
        for member in ready(game):
            if attack_of(game, member):
                yield from (Action("strike", member.id, target=foe.id) for foe in front)


def one_strikes(turn: Turn, action: Action) -> None:
    _volley(turn, (turn.game.creature(action.who),), action.target)


def _volley(turn: Turn, attackers: tuple[Creature, ...], target: str) -> None:
    """Make each attacker's attacks: at `target` while it stands, and after that at the weakest foe in reach."""
    missed: list[str] = []
    notes: list[Note] = []
    for member in attackers:
        attack, tried, hit = attack_of(turn.game, member), False, False
        for _ in range(member.attacks):
            if attack and (front := in_front(turn.game, turn.game.foes)):
                foe = min(front, key=lambda each: (each.id != target, each.left))
                tried = True
                if wounds := strike(turn, member.name, attack).wounds:
                    hit = True
                    wound(turn, foe, wounds, f"{member.called} {monsters.verb(attack.weapon)} {foe.called}")
        if tried and not hit:
            missed.append(member.called)
        notes += turn.take_notes()
    if missed:
        monsters.tell_misses(turn, missed, notes)
    elif notes:
        turn.notes += notes
        turn.say("A second blow goes wide.")


def rounds(game: Game) -> Iterator[Action]:
    if game.phase is Phase.FIGHT:
        yield Action("round")
        if len(front := in_front(game, game.foes)) > 1:
            yield from (Action("round", target=foe.id) for foe in front)


def play_round(turn: Turn, action: Action) -> None:
    _volley(turn, ready(turn.game), action.target)
    _end_round(turn)


def whole_fights(game: Game) -> Iterator[Action]:
    if game.phase in (Phase.MEETING, Phase.FIGHT):
        yield Action("fight")


def play_fight(turn: Turn, action: Action) -> None:
    """Play the fight to its end with weapons only, swapping the badly wounded out of the front rank."""
    if turn.game.phase is Phase.MEETING:
        begin(turn)
    while turn.game.phase is Phase.FIGHT and turn.game.characters:
        if change := relief(turn.game):
            swap(turn, change)
        play_round(turn, action)


def relief(game: Game) -> Action | None:
    """The swap that takes the most endangered character out of the front rank, if a fitter one can step in."""
    if not _may_swap(game):
        return None
    front = [member for member in in_front(game, game.standing) if member.calling]
    behind = [member for member in game.standing if rank(game, member) != FRONT]
    if not front or not behind:
        return None
    weakest = min(front, key=lambda member: member.left + member.ward)
    fittest = max(behind, key=lambda member: (not member.calling, member.left + member.ward))
    if fittest.calling and (weakest.left * 2 > weakest.most or fittest.left <= weakest.left + weakest.ward + 1):
        return None
    return Action("swap", weakest.id, target=fittest.id)


def _may_swap(game: Game) -> bool:
    if game.phase is Phase.FIGHT:
        return not game.meeting.acted and not game.meeting.regrouped
    return game.phase is Phase.EXPLORING


def swaps(game: Game) -> Iterator[Action]:
    if _may_swap(game):
        for first, second in combinations(game.standing, 2):
            yield Action("swap", first.id, target=second.id)
            yield Action("swap", second.id, target=first.id)


def swap(turn: Turn, action: Action) -> None:
    first, second = turn.game.creature(action.who), turn.game.creature(action.target)
    other = {first.id: second, second.id: first}
    turn.set(party=tuple(other.get(member.id, member) for member in turn.game.party))
    if turn.game.phase is Phase.FIGHT:
        turn.set_meeting(regrouped=True, ranks=line_up(turn.game))
    turn.say(f"{first.called} and {second.called} change places.")


def has_acted(turn: Turn, who: str) -> None:
    """Record that a fighter has acted, and end the round if no foe is left or everyone has acted."""
    turn.set_meeting(acted=turn.game.meeting.acted | {who})
    if not turn.game.foes or not ready(turn.game):
        _end_round(turn)


def _end_round(turn: Turn) -> None:
    if not turn.game.foes:
        _win(turn)
        return
    monsters.monsters_act(turn)
    if turn.game.characters:
        _next_round(turn)


def _win(turn: Turn) -> None:
    meeting = turn.game.meeting
    party = tuple(map(_after_a_fight, turn.game.party))
    turn.set(party=party, encounter=None, phase=Phase.EXPLORING)
    points, per_wound = sum(foe.wounds for foe in meeting.foes), charts.rule("experience").figure("per_wound")
    survivors = turn.game.characters
    each = charts.experience_each(points, len(survivors))
    turn.note(f"{per_wound} × {counted(points, 'wound point')} ÷ {len(survivors)} = {each}", "experience")
    for survivor in survivors:
        earn(turn, survivor, each)
    turn.say(f"The fight is won: {each} experience each.", Tone.GOOD)
    treasures = [charts.species(foe.species).treasure(wandering=meeting.wandering) for foe in meeting.foes]
    chests = tuple(Chest(treasure) for treasure in treasures if charts.in_a_chest(treasure))
    turn.set_place(turn.game.at, beaten=meeting.title, chests=turn.game.here.chests + chests)
    if chests:
        turn.note(f"Treasure type {charts.letter(treasures[0])}, for each monster", "monster-characteristics")
        turn.say(f"There {'is a chest' if len(chests) == 1 else f'are {len(chests)} chests'} here.")
    else:
        take_treasure(turn, treasures, "The party finds")


def _after_a_fight(member: Creature) -> Creature:
    if member.condition is Condition.DEAD:
        return member
    condition = Condition.WELL if member.condition is Condition.CHARMED else member.condition
    return replace(member, strength=0, attacks=1, sickened=False, condition=condition)


def earn(turn: Turn, character: Creature, experience: int) -> None:
    now = turn.game.creature(character.id)
    turn.change(now, earned=now.earned + experience, experience=now.experience + experience)
