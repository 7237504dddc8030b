"""The choices that the estimate of danger makes for everyone. `danger.TACTICS` states them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tableside.content.entries import Spell
from tableside.rules.basics.turning import TurnEffect
from tableside.rules.fight import _defences, _plans, _powers, _proposing, _using, attacks, magic, turning
from tableside.rules.fight._plans import Intent, Source
from tableside.rules.fight._powers import Power
from tableside.rules.fight.combatant import Combatant, Side
from tableside.rules.fight.conditions import IDLE
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Fight
from tableside.rules.in_force import RuleError
from tableside.rules.party.character import HIGHEST_MORALE

IN_AN_AREA = 8


def _can_harm(attacker: Combatant, target: Combatant) -> list[int]:
    """The indexes of the attacker's arms that can wound the target."""
    places = range(len(attacker.statistics.arms))
    return [at for at in places if not _defences.against_blows(attacker.but(using=at), target)]


def _beyond_harm(scene: Scene) -> list[Combatant]:
    """The standing foes that no weapon or ready spell of the party's can affect."""
    party = [each for each in scene.side(Side.PARTY) if each.standing]
    spells = [_plans.plan_of(scene, intent).power for each in party for intent in _ready(scene, each)]
    return [
        foe
        for foe in scene.side(Side.FOES)
        if foe.standing
        and _defences.defences_of(foe)
        and not any(_can_harm(each, foe) for each in party)
        and not any(each.is_hostile and not each.useless_on(foe) for each in spells)
    ]


def emboldened(scene: Scene) -> Fight:
    """Return the fight with unbreakable morale for every monster that the party has no way to harm."""
    for foe in _beyond_harm(scene):
        scene.update(foe.id, statistics=replace(foe.statistics, morale=HIGHEST_MORALE))
    return scene.frozen()


def _ready(scene: Scene, caster: Combatant) -> list[Intent]:
    """An intent for each of the caster's memorised spells that has effects, the highest level first."""
    found = map(scene.entries.get, dict.fromkeys(magic.ready_spells(scene, caster)))
    spells = sorted((e for e in found if isinstance(e, Spell) and e.effects), key=lambda each: -(each.level or 0))
    return [Intent(caster.id, Source.SPELL, each.id) for each in spells]


class Tactics:
    """Makes everyone's choices during one simulated fight. It remembers which powers have been tried."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._tried: set[tuple[str, str]] = set()

    def stalled(self, rounds: int) -> bool:
        """Whether no foe can act for this many rounds, while the party has no way left to harm any of them."""
        scene = self._scene
        foes, until = [each for each in scene.side(Side.FOES) if each.standing], scene.fight.clock + rounds
        held = (any(one.state in IDLE and (one.until or 0) >= until for one in each.conditions) for each in foes)
        return all(held) and len(_beyond_harm(scene)) == len(foes)

    def cast(self, who: str) -> None:
        """Turn undead, or else cast the best spell, if there is one worth casting."""
        scene = self._scene
        if who not in scene.combatants or not scene[who].able or self._turn(scene[who]):
            return
        choices = []
        for intent in _ready(scene, scene[who]) if magic.may_cast(scene, scene[who]) else ():
            power = _plans.plan_of(scene, intent).power
            targets = _proposing.proposed(scene, scene[who], power)[:IN_AN_AREA]
            if (rank := self._rank(who, power, targets)) is not None:
                choices.append((rank, intent, targets))
        if choices:
            self._use(*min(choices, key=lambda each: each[0])[1:])

    def _turn(self, cleric: Combatant) -> bool:
        undead = turning.undead_facing(self._scene, cleric) if turning.may_turn(cleric) else []
        if undead and turning.needed_against(cleric, undead[0].statistics).value.effect is not TurnEffect.NONE:
            try:
                turning.turn_undead(self._scene, cleric.id)
            except RuleError:
                # The table gives no number for this kind, so the least is taken.
                turning.turn_undead(self._scene, cleric.id, number=1)
            return True
        return False

    def _rank(self, who: str, power: Power, targets: Sequence[str]) -> int | None:
        """Rank a spell as a choice for this round: lower is better, and None means that it is no use now."""
        scene = self._scene
        if any(each.summons for each in power.effects):
            return 0
        if power.is_hostile:
            harms = any(each.damage or each.kills or each.condition or each.changes_rolls for each in power.aimed)
            return 0 if targets and harms else None
        if any(each.heal for each in power.aimed):
            return 1 if any(2 * scene[each].wounds > (scene[each].full_hit_points or 0) for each in targets) else None
        helps = any(
            (each.changes_rolls or each.condition) and not (each.forbids or each.ends) for each in power.effects
        )
        held = any(one.entry == power.entry for each in targets or [who] for one in scene[each].conditions)
        return 2 if helps and not held and (targets or not power.aimed) else None

    def _use(self, intent: Intent, targets: Sequence[str]) -> None:
        # What the tracker would refuse, such as one creature too many, is not done.
        with suppress(RuleError):
            _using.perform(self._scene, intent, targets)

    def attack(self, attackers: Sequence[str]) -> None:
        scene = self._scene
        for who in attackers:
            if scene[who].able and scene[who].statistics.effects:
                self._use_powers(who)
            if (target := scene.combatants.get(scene[who].target)) and _defences.against_blows(scene[who], target):
                self._change_weapon(scene[who], target)
        attacks.attack_in_turn(scene, [who for who in attackers if not scene[who].acted])

    def _change_weapon(self, attacker: Combatant, target: Combatant) -> None:
        if places := _can_harm(attacker, target):
            self._scene.update(attacker.id, using=places[0])

    def _use_powers(self, who: str) -> None:
        scene = self._scene
        for name, effects in _powers.uses_of(scene[who].statistics.effects).items():
            user, free = scene[who], effects[0].free
            aura = free and any(each.damage for each in effects)
            # Those of one kind share a gaze or a song.
            key = user.statistics.name if free else who, name
            if _powers.uses_left(user, effects[0]) == 0 or (user.acted and not free):
                continue
            if key in self._tried and not aura and (free or scene.dice.die(2) == 1):
                continue
            self._tried.add(key)
            intent = Intent(who, Source.POWER, name)
            power = _plans.plan_of(scene, intent).power
            targets = _proposing.proposed(scene, user, power) if power.is_hostile else []
            if aura:
                # Its own target feels the aura as one of its attacks.
                targets = [each for each in targets if scene[each].target == who and each != user.target]
            if targets:
                self._use(intent, targets[:IN_AN_AREA])
