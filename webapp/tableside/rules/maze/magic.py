"""The twelve spells, cast from wound points, from a ring, or from a potion or spice."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tableside.content import markup
from tableside.rules.maze import charts, layout
from tableside.rules.maze.combat import ready
from tableside.rules.maze.places import Exit
from tableside.rules.maze.state import Action, Condition, Creature, Game, Item, Kind, Phase, Tone
from tableside.rules.maze.turn import Turn
from tableside.rules.maze.wounds import heal, resists, strengthen, wound
from tableside.rules.words import counted


class Power(NamedTuple):
    """A way to cast `spell`: by knowing it, with an `item`, or from a charm potion that has been drunk.

    `name` is the name of a charm potion, whether it is still the `item` or has been drunk.
    """

    spell: str
    item: Item | None = None
    name: str = ""

    @property
    def cost(self) -> int:
        return 0 if self.item or self.name else charts.spells()[self.spell].cost


def powers(game: Game, caster: Creature) -> dict[str, Power]:
    """What a character could cast, under the word that an action uses for each."""
    found = {spell: Power(spell) for spell in caster.spells}
    found |= {markup.slugify(name): Power(charts.spell_in("potion", name), name=name) for name in caster.charms}
    for item in game.items:
        usable = item.holder == caster.id if item.kind is Kind.RING else item.kind in (Kind.POTION, Kind.SPICE)
        if (
            usable
            and item.known
            and not (item.gone or item.drained)
            and (spell := charts.spell_in(item.kind, item.name))
        ):
            found[item.id] = Power(spell, item, item.name if item.kind is Kind.POTION else "")
    return found


def castings(game: Game) -> Iterator[Action]:
    for caster in ready(game):
        for word, power in powers(game, caster).items() if caster.calling else ():
            if power.cost < caster.left and charts.spells()[power.spell].in_combat == (game.phase is Phase.FIGHT):
                yield from (Action("cast", caster.id, word, target) for target in _targets(game, power))


def _targets(game: Game, power: Power) -> list[str]:
    """Return the ids of the creatures that the spell could affect. An empty id means that it needs no target."""
    match power.spell:
        case "charm" if power.name:
            persons = power.name == "Charm Person"
            return [foe.id for foe in game.foes if charts.species(foe.species).person == persons]
        case "blast" | "lightning" | "sleep" | "charm":
            return [foe.id for foe in game.foes]
        case "explosion":
            return [""]
        case "lock":
            return [""] if game.encounter and game.encounter.door else []
        case "oratory":
            return [""] if game.encounter and not game.encounter.oratory else []
        case "heal":
            return [each.id for each in game.characters if each.hurt or each.poisoned]
        case "neutralise-poison":
            return [each.id for each in game.characters if each.poisoned]
        case "mage-armour":
            return [each.id for each in game.characters if not each.ward]
        case "strength":
            return [each.id for each in game.characters if not each.strength]
    return [each.id for each in game.party if each.condition is Condition.STONE and each.fell == game.at]


def cast(turn: Turn, action: Action) -> None:
    caster = turn.game.creature(action.who)
    power = powers(turn.game, caster)[action.what]
    spell = charts.spells()[power.spell]
    how = f"{caster.name} casts {spell.name}"
    if power.item:
        turn.change_item(power.item, **{"drained" if power.item.kind is Kind.RING else "gone": True})
        how = f"{caster.name} uses the {power.item.label}"
        turn.note(f"{power.item.label}: {charts.effect(power.item.kind, power.item.name)}", power.item.kind)
    elif power.name:
        charms = list(caster.charms)
        charms.remove(power.name)
        turn.change(caster, charms=tuple(charms))
    else:
        caster = turn.change(caster, spent=caster.spent + power.cost)
        paid = f"{spell.name} costs {counted(power.cost, 'wound point')}, which leaves {caster.left}"
        turn.note(paid, "spell-summary", charts.table("spell-summary").index(spell.name))
    target = turn.game.creature(action.target) if action.target else caster
    how += f" on {target.called}" if target.id != caster.id else ""
    if spell.in_combat and action.target and resists(turn, target):
        turn.say(f"{how}, but it resists.")
    else:
        _EFFECTS[power.spell](turn, target, how)


def _blast(turn: Turn, foe: Creature, how: str) -> None:
    wound(turn, foe, turn.figure("blast", "wounds", "Blast"), how)


def _lightning(turn: Turn, foe: Creature, how: str) -> None:
    wound(turn, foe, turn.figure("lightning", "wounds", "Lightning"), how)


def _sleep(turn: Turn, foe: Creature, how: str) -> None:
    turn.change(foe, condition=Condition.ASLEEP)
    turn.say(f"{how}, and it slumps to the floor.", Tone.GOOD)


def _charm(turn: Turn, foe: Creature, how: str) -> None:
    """Bring a foe over to the rear of the party, under a new id.

    It also stays among the foes as beaten, so that it counts for experience and treasure.
    """
    turn.change(foe, condition=Condition.CHARMED)
    name = f"tame {charts.species(foe.species).name}"
    namesakes = sum(member.species == foe.species for member in turn.game.party)
    ally = replace(foe, id=turn.new_id("m"), name=f"{name} {namesakes + 1}" if namesakes else name)
    turn.set(party=(*turn.game.party, ally))
    turn.set_meeting(acted=turn.game.meeting.acted | {ally.id})
    turn.say(f"{how}, and it changes sides.", Tone.GOOD)


def _explosion(turn: Turn, caster: Creature, how: str) -> None:
    turn.say(f"{how}.")
    for victim in (*turn.game.foes, *turn.game.standing):
        if victim.id == caster.id:
            continue
        if resists(turn, victim):
            turn.say(f"{victim.called} resists.")
        else:
            wound(turn, victim, turn.figure("explosion", "wounds", "Explosion"), f"It catches {victim.called}")


def _lock(turn: Turn, caster: Creature, how: str) -> None:
    room, door = turn.game.at, turn.game.meeting.door
    assert door is not None
    for way in turn.game.here.exits:
        layout.set_exit(turn, room, way, Exit.SEALED)
    turn.set_place(room, sealed=True)
    turn.say(f"The party steps back, and {how}: {turn.game.here.name} is shut for good.", Tone.GOOD)
    turn.set(at=room.step(door), encounter=None, phase=Phase.EXPLORING)


def _oratory(turn: Turn, caster: Creature, how: str) -> None:
    turn.set_meeting(oratory=True)
    turn.say(f"{how}: +{turn.figure('oratory', 'bonus', 'Oratory')} on this negotiation.", Tone.GOOD)


def _heal(turn: Turn, patient: Creature, how: str) -> None:
    heal(turn, patient, turn.figure("heal", "heals", "Heal"), how, spent_too=False)


def _neutralise_poison(turn: Turn, patient: Creature, how: str) -> None:
    turn.change(patient, poisoned=0)
    turn.say(f"{how}: {counted(patient.poisoned, 'wound point')} back.", Tone.GOOD)


def _mage_armour(turn: Turn, wearer: Creature, how: str) -> None:
    ward = turn.change(wearer, ward=turn.figure("mage-armour", "ward", "Mage Armour")).ward
    turn.say(f"{how}: it will stop {counted(ward, 'wound')}.", Tone.GOOD)


def _strength(turn: Turn, fighter: Creature, how: str) -> None:
    strengthen(turn, fighter, turn.figure("strength", "bonus", "Strength"), how)


def _stone_to_flesh(turn: Turn, statue: Creature, how: str) -> None:
    turn.change(statue, condition=Condition.WELL, fell=None)
    turn.say(f"{how}, who draws breath again.", Tone.GOOD)


_EFFECTS: dict[str, Callable[[Turn, Creature, str], None]] = {
    "blast": _blast,
    "charm": _charm,
    "explosion": _explosion,
    "heal": _heal,
    "lightning": _lightning,
    "lock": _lock,
    "mage-armour": _mage_armour,
    "neutralise-poison": _neutralise_poison,
    "oratory": _oratory,
    "sleep": _sleep,
    "stone-to-flesh": _stone_to_flesh,
    "strength": _strength,
}
