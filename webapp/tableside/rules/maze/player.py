"""The built-in player. It sees only what a person would. Its thresholds are our own choices, not the game's rules."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from tableside.rules.maze import chances, charts, combat, ending, layout, magic, meeting
from tableside.rules.maze.attacks import FRONT, SECOND, attack_of, in_front, rank, ranks_of, wounds_a_round
from tableside.rules.maze.game import legal_actions, play
from tableside.rules.maze.places import Exit, Feature
from tableside.rules.maze.state import Action, CrawlError, Creature, Game, Item, Kind, Phase

WORN_OUT = Fraction(1, 4)
GRAVE = 5
BEZANTS_FOR_A_WOUND = 6


def play_out(game: Game) -> Iterator[tuple[Action, Game]]:
    """Play the game to its end, and yield each action with the game after it."""
    while game.phase is not Phase.OVER:
        action = advise(game)
        game = play(game, action)
        yield action, game


def advise(game: Game) -> Action:
    """Return the legal action that the built-in player would take next. The same game always gives the same one."""
    if game.phase is Phase.OVER:
        raise CrawlError("The expedition is over.")
    adviser = {Phase.EXPLORING: _explore, Phase.TRAP: _face_trap, Phase.MEETING: _meet, Phase.FIGHT: _fight}
    return adviser[game.phase](game)


def danger(game: Game) -> Fraction:
    """A rough guess at the wounds that a fight with weapons would cost, with the weakest foe killed first."""
    ours = max(wounds_a_round(game, game.standing), Fraction(1, 10))
    rounds = total = Fraction(0)
    for foe in sorted(game.foes, key=lambda each: each.left):
        rounds += foe.left / ours
        if attack := attack_of(game, foe, FRONT):
            total += attack.harm.mean * max(rounds - Fraction(1, 2), Fraction(0))
    return total


def _health(game: Game) -> Fraction:
    return Fraction(sum(each.left for each in game.characters), sum(each.most for each in game.party if each.calling))


def _going_home(game: Game) -> bool:
    result = ending.standing(game)
    return result.won or result.hopeless or _health(game) < WORN_OUT


def _fittest(game: Game, actions: list[Action]) -> Action:
    """Return the action whose character has most hit points left. Some actions name no character."""
    return max(actions, key=lambda action: game.creature(action.who).left if action.who else 0)


def _castings(game: Game, *spells: str) -> list[Action]:
    """Return the legal castings of these spells, cheapest first."""
    found = [(_power(game, action), action) for action in legal_actions(game, "cast")]
    return [action for power, action in sorted(found, key=lambda pair: pair[0].cost) if power.spell in spells]


def _power(game: Game, action: Action) -> magic.Power:
    return magic.powers(game, game.creature(action.who))[action.what]


def _uses(game: Game, *names: str) -> list[Action]:
    """Return the legal uses of the items with these labels. An unknown potion's label is "Unknown potion"."""
    wanted = {item.id for item in game.pack if item.label in names}
    return [action for action in legal_actions(game, "use") if action.what in wanted] if wanted else []


def _explore(game: Game) -> Action:
    if chore := hand_out(game) or _mend(game) or combat.relief(game):
        return chore
    home, sturdy = _going_home(game), max(each.left for each in game.standing) >= GRAVE
    for action, chest in zip(legal_actions(game, "open"), game.here.chests, strict=True):
        if not chest.trapped or _will_risk_trap(game):
            return action
    if not home and sturdy and (tries := legal_actions(game, "try")):
        if game.here.feature is Feature.TRAP_DOOR:
            return _fittest(game, tries)
        if game.here.feature is Feature.STATUE and _health(game) > Fraction(9, 10):
            return tries[0]
        hurt = [
            action
            for action in tries
            if action.who and GRAVE - 1 <= (each := game.creature(action.who)).left < each.most
        ]
        if hurt:
            return hurt[-1]
    return Action("leave") if home else _onward(game)


def _onward(game: Game) -> Action:
    best, least = Action("leave"), None
    for spot, route in layout.routes(game).items():
        for way in layout.untried_exits(game, spot):
            beyond, trapped = spot.step(way), game.places[spot].exits[way] is Exit.TRAPPED
            if beyond in game.places or (trapped and not _will_risk_trap(game)):
                continue
            # Staying near the stairs keeps the walk home short.
            cost = 3 * len(route) + abs(beyond.x) + abs(beyond.y) + 3 * trapped
            if least is None or cost < least:
                best, least = Action("go", what=str(spot), target=way), cost
    return best


def hand_out(game: Game) -> Action | None:
    """Return the action that gives something in the pack to whoever gains most by it, or None if nobody would."""
    pack = {item.id: item for item in game.pack if item.kind not in (Kind.POTION, Kind.SPICE)}
    offers = [action for action in legal_actions(game, "give") if action.what in pack] if pack else []
    worth = {action: _worth(game, game.creature(action.who), pack[action.what]) for action in offers}
    return max((action for action in offers if worth[action] > 0), key=worth.__getitem__, default=None)


def _worth(game: Game, member: Creature, item: Item) -> Fraction | int:
    place = ranks_of(game.standing)[member.id]
    if item.kind is Kind.WEAPON:
        missile = item.name in charts.missiles()
        held = [each for each in game.held_by(member.id) if each.kind is Kind.WEAPON]
        arms = [(each.name, each.bonus) for each in held] + [(name, 0) for name in member.weapons]
        means = [
            chances.harm(name, member.skill + bonus).mean
            for name, bonus in arms
            if (name in charts.missiles()) == missile
        ]
        gain = chances.harm(item.name, member.skill + item.bonus).mean - max(means, default=0)
        return gain * (4 if (place == SECOND) == missile else 1)
    if item.kind is Kind.ARMOUR:
        return (item.bonus - member.armour) * (2 if member.spells or place == FRONT else 1)
    if not item.known:
        return member.left if member.left >= GRAVE else 0
    return member.left + (10 if (place == SECOND) == (item.name in ("Dexterity", "Sleep", "Blast")) else 0)


def _mend(game: Game) -> Action | None:
    if revival := _castings(game, "stone-to-flesh"):
        return revival[0]
    if all(each.most - each.left < 2 for each in game.characters):
        return None
    for action in _castings(game, "neutralise-poison", "heal"):
        patient = game.creature(action.target)
        if patient.poisoned >= 2 if _power(game, action).spell != "heal" else patient.hurt + patient.poisoned >= 4:
            return action
    for action in _uses(game, "Healing potion", "Mustard", "Unknown potion"):
        user = game.creature(action.who)
        if user.most - user.left >= 3 and (game.item(action.what).known or user.left >= GRAVE - 1):
            return action
    return None


def _will_risk_trap(game: Game) -> bool:
    return max(each.left for each in game.standing) >= GRAVE - 1 or not _going_home(game)


def _face_trap(game: Game) -> Action:
    if sesame := _uses(game, "Sesame"):
        return sesame[0]
    thieves = [action for action in legal_actions(game, "disarm") if game.creature(action.who).left >= GRAVE - 1]
    if thieves:
        return max(thieves, key=lambda action: game.creature(action.who).detrap)
    return _fittest(game, legal_actions(game, "spring")) if _will_risk_trap(game) else Action("back")


def _meet(game: Game) -> Action:
    cost, result = danger(game), ending.standing(game)
    species = charts.species(game.foes[0].species)
    prize = chances.mean_worth(species.treasure(wandering=game.meeting.wandering)) * len(game.foes)
    if result.experience < result.experience_goal:
        prize += 2 * sum(foe.wounds for foe in game.foes)
    if _going_home(game) or cost * BEZANTS_FOR_A_WOUND > prize:
        modifier = sum(meeting.negotiation_modifiers(game).values())
        if cost >= GRAVE and (escapes := _castings(game, "lock") or _castings(game, "oratory")):
            return escapes[0]
        if chances.of_rows("negotiation", modifier)["Failure"] < 1 and (cost < GRAVE or not _boost(game)):
            return Action("talk")
    return (cost >= GRAVE - 2 and _boost(game)) or Action("attack")


def _boost(game: Game) -> Action | None:
    front = {each.id for each in in_front(game, game.standing)}
    boosts = _uses(game, "Strength potion", "Spinach", "Cannabis") + _castings(game, "strength", "mage-armour")
    return next((action for action in boosts if (action.target or action.who) in front), None)


def _fight(game: Game) -> Action:
    if change := combat.relief(game):
        return change
    cost = danger(game)
    if cost >= 2:
        foe = max(game.foes, key=lambda each: each.left)
        for action in _uses(game, "Red Pepper") + _castings(game, "charm", "sleep", "lightning", "blast"):
            if action.target == foe.id and _worth_casting(game, action, foe, cost):
                return action
    return Action("round")


def _worth_casting(game: Game, action: Action, foe: Creature, cost: Fraction) -> bool:
    if action.verb == "use":
        return foe.left >= 3
    caster, power = game.creature(action.who), _power(game, action)
    if power.cost and rank(game, caster) == FRONT and caster.left - power.cost < 3:
        return False
    return cost * (1 - chances.of_resisting(foe.resistance)) >= 1 + power.cost
