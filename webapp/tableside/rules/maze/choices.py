"""Each legal action in words, with its odds."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tableside.content import markup
from tableside.dice.odds import odds
from tableside.rules.maze import chances, charts, combat, ending, layout, magic, meeting, moving
from tableside.rules.maze.attacks import FRONT, SECOND, Attack, attack_of, wounds_a_round
from tableside.rules.maze.places import ENTRANCE, Exit, Feature, Way
from tableside.rules.maze.state import Action, Game, Kind, Phase
from tableside.rules.maze.wounds import resistance
from tableside.rules.words import capital, counted, decimal, percent

Words = tuple[str, str]


class Choice(NamedTuple):
    action: Action
    label: str
    odds: str


def describe(game: Game, action: Action) -> Choice:
    """Return a legal action with the label and the odds that its button or menu item shows."""
    label, chance = _DESCRIBERS[action.verb](game, action)
    return Choice(action, capital(label), capital(chance))


def spread(found: Mapping[str, Fraction]) -> str:
    """Write each possible result with its chance, on one line."""
    return " · ".join(f"{_in_passing(name)} {percent(chance)}" for name, chance in found.items() if chance)


def _in_passing(name: str) -> str:
    """Put a row's name in lower case, for use within a sentence. A treasure type's letter keeps its case."""
    return " ".join(
        word if at and len(word) == 1 and word.isupper() else word.lower() for at, word in enumerate(name.split())
    )


def attack_odds(attack: Attack) -> str:
    weapon = {charts.unarmed(): "Unarmed", "Throwing Dagger": "Thrown"}.get(attack.weapon, attack.weapon)
    return f"{weapon}{f' {markup.signed(attack.modifier)}' if attack.modifier else ''}: {percent(attack.harm.chance)}"


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _walk(steps: int) -> str:
    return f"{counted(steps, 'square')}, wanderers {percent(chances.of_wanderers(steps))}" if steps else ""


def _go(game: Game, action: Action) -> Words:
    spot = moving.destination(action)
    place, walk = game.places[spot], _walk(len(layout.routes(game)[spot]))
    name = "the stairs" if spot == ENTRANCE else place.name if place.number else f"the corridor at {spot}"
    if not action.target:
        return f"go to {name}", walk
    way, where = Way(action.target), "" if spot == game.at else f" {'by' if spot == ENTRANCE else 'of'} {name}"
    exit, beyond = place.exits[way], spot.step(way)
    wanderers, lair = chances.of_check(charts.WANDERERS), chances.of_check(charts.ROOM_MONSTER)
    if beyond in game.places or layout.passage_leads_to(game, beyond):
        monsters = wanderers
    else:
        rule = charts.rule("map")
        room = odds(rule.phrase("die")).at_most(rule.figure("room")) if place.number else Fraction(1)
        monsters = room * lair + (1 - room) * wanderers
    trap = {Exit.SHUT: f"trap {percent(chances.of_check(charts.ROOM_TRAPPED))}", Exit.TRAPPED: "trapped"}.get(exit, "")
    label = f"{way} {'passage' if exit is Exit.PASSAGE else 'door'}{where}"
    return label, _joined(walk, trap, f"monsters {percent(monsters)}")


def _leave(game: Game, action: Action) -> Words:
    walk = _walk(len(layout.routes(game)[ENTRANCE])) or "the stairs are here"
    return "leave the maze", _joined(walk, "" if ending.standing(game).won else "short of victory")


def _open(game: Game, action: Action) -> Words:
    chest = game.here.chests[int(action.what) - 1]
    trap = "trapped" if chest.trapped else f"trap {percent(chances.of_check(charts.CHEST_TRAPPED))}"
    label = "open the chest" if len(game.here.chests) == 1 else f"open chest {action.what}"
    return label, f"{trap} · about {round(chances.mean_worth(chest.treasure))} bezants"


def _try(game: Game, action: Action) -> Words:
    feature = game.here.feature or Feature.STATUE
    doing = {Feature.FOUNTAIN: "drinks from the fountain", Feature.TRAP_DOOR: "lifts the trap door"}.get(feature)
    label = f"{game.creature(action.who).name} {doing}" if doing else "touch the statue"
    return label, spread(chances.of_rows(feature))


def _disarm(game: Game, action: Action) -> Words:
    thief = game.creature(action.who)
    return f"{thief.name} disarms it", f"{percent(chances.of_disarming(thief.detrap))} to disarm"


def _spring(game: Game, action: Action) -> Words:
    return f"{game.creature(action.who).called} springs it", spread(chances.of_rows("trap"))


def _talk(game: Game, action: Action) -> Words:
    found = chances.of_rows("negotiation", sum(meeting.negotiation_modifiers(game).values()))
    return "talk", spread(dict(reversed(found.items())))


def _exchange(game: Game, *, whole: bool = True) -> str:
    ours = wounds_a_round(game, game.standing if whole else combat.ready(game))
    return f"deal about {decimal(ours, 1)} wounds a round, take {decimal(wounds_a_round(game, game.foes), 1)}"


def _round(game: Game, action: Action) -> Words:
    label = "finish the round" if game.meeting.acted else "fight a round"
    return f"{label} against {game.creature(action.target).called}" if action.target else label, _exchange(
        game, whole=False
    )


def _strike(game: Game, action: Action) -> Words:
    member = game.creature(action.who)
    attack = attack_of(game, member)
    assert attack is not None
    return f"{member.called} attacks {game.creature(action.target).called}", f"{attack_odds(attack)} to wound"


def _cast(game: Game, action: Action) -> Words:
    caster = game.creature(action.who)
    power = magic.powers(game, caster)[action.what]
    spell = charts.spells()[power.spell]
    label = f"{caster.name} uses the {power.item.label}" if power.item else f"{caster.name} casts {spell.name}"
    chance = ""
    if action.target:
        target = game.creature(action.target)
        label += f" on {target.called}"
        if spell.in_combat:
            chance = f"{percent(1 - chances.of_resisting(resistance(game, target)))} to work"
    elif power.spell == "oratory":
        eloquent = replace(game, encounter=replace(game.meeting, oratory=True))
        chance = f"then {_talk(eloquent, action)[1]}"
    return label, _joined(
        chance, spell.effect[0].lower() + spell.effect[1:], f"costs {power.cost}" if power.cost else ""
    )


def _use(game: Game, action: Action) -> Words:
    user, item = game.creature(action.who), game.item(action.what)
    on = f" on {game.creature(action.target).called}" if action.target else ""
    label = f"{user.name} {'drinks' if item.kind is Kind.POTION else 'uses'} {item.called}{on}"
    return label, charts.effect(item.kind, item.name) if item.known else spread(chances.of_rows(item.kind))


def _give(game: Game, action: Action) -> Words:
    member, item = game.creature(action.who), game.item(action.what)
    label = f"{member.name} takes {item.called}"
    if not item.known:
        return label, spread(chances.of_rows(item.kind))
    if item.kind is Kind.ARMOUR:
        return label, f"wound points {member.most} → {member.wounds + item.bonus}"
    if item.kind is not Kind.WEAPON:
        return label, charts.effect(item.kind, item.name)
    missile = item.name in charts.missiles()
    others = (each for each in game.items if each.kind is not Kind.WEAPON or each.holder != member.id)
    armed = replace(game, items=(*others, replace(item, holder=member.id)))
    before, after = (attack_of(each, member, SECOND if missile else FRONT) for each in (game, armed))
    chance = " → ".join(percent(each.harm.chance if each else Fraction(0)) for each in (before, after))
    return label, f"to wound {'from the second rank' if missile else 'in front'} {chance}"


def _swap(game: Game, action: Action) -> Words:
    first, second = game.creature(action.who), game.creature(action.target)
    once = "once a round" if game.phase is Phase.FIGHT else ""
    return f"{first.called} changes places with {second.called}", _joined(
        f"{first.left} and {second.left} wound points left", once
    )


_DESCRIBERS: dict[str, Callable[[Game, Action], Words]] = {
    "go": _go,
    "leave": _leave,
    "open": _open,
    "try": _try,
    "disarm": _disarm,
    "spring": _spring,
    "back": lambda game, action: ("leave it shut", "no risk"),
    "talk": _talk,
    "attack": lambda game, action: ("attack", _exchange(game)),
    "round": _round,
    "fight": lambda game, action: ("fight to the end", "weapons only; the badly hurt fall back"),
    "strike": _strike,
    "cast": _cast,
    "use": _use,
    "give": _give,
    "swap": _swap,
}
