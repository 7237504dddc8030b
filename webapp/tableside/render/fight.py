"""The fight's page: what to do next, and the panel for the selected combatants."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from tableside.content._effect_words import defences_in_words
from tableside.content._effects import ALWAYS, DAMAGE_TYPES
from tableside.dice.roll import minus
from tableside.render.engine import render
from tableside.render.fight_roster import left_of, shown
from tableside.rules._armour import scale_of
from tableside.rules.basics.saves import Save
from tableside.rules.becmi import turned
from tableside.rules.becmi.clock import Unit
from tableside.rules.becmi.special_attacks import Peril
from tableside.rules.delve import aftermath
from tableside.rules.delve.trip import Trip
from tableside.rules.fight import (
    _defences,
    _plans,
    _using,
    attacks,
    awards,
    bestiary,
    corrections,
    danger,
    magic,
    prompts,
    rounds,
    targets,
    turning,
)
from tableside.rules.fight._throws import Throw
from tableside.rules.fight.combatant import Blow, Combatant, Side
from tableside.rules.fight.conditions import _FROM_EFFECTS, State
from tableside.rules.fight.scene import Scene
from tableside.rules.fight.state import Ask, Line, Phase, Prompt
from tableside.rules.fight.to_hit import figure
from tableside.rules.fight.toggles import CALLS, COVERS, Toggle
from tableside.rules.fight.wrestling import wrestling_bonus
from tableside.rules.in_force import RuleError
from tableside.rules.party.typed_line import ARMOUR_CLASS
from tableside.rules.words import capital, decimal, listed

TABS = ("wounds", "toggles", "act", "conditions", "figures")
SHOWN = 6
_INITIATIVE_FIELDS = 30
_T = Toggle
_TOGGLES = {
    "Moves": (_T.CHARGE, _T.WITHDRAW, _T.RETREAT, _T.DODGE, _T.MOVED, _T.RAN, _T.PASSING, _T.SWOOP),
    "Strikes": (_T.FLANK, _T.REAR, _T.BACKSTAB, _T.OFF_HAND, _T.DRAWN, _T.SUBDUE, _T.TRAMPLE),
    "With": (_T.SHOOT, _T.TWO_HANDED, _T.PUNCH, _T.KICK, _T.WRESTLE, _T.SILVER, _T.MAGIC),
    "Shoots": (_T.SHORT, _T.LONG, _T.UNSKILLED),
    "As a target": (*COVERS, _T.HARD_COVER, _T.SURPRISED),
}


@dataclass(frozen=True)
class Strike:
    """An attack that is about to be made. `needs` is its headline, and `working` the sum behind it.

    `blows` names each that can be typed: a blow, or a wrestler's roll. `futile` says why it cannot wound its target,
    and `offers` are what the attacker could use in its place.
    """

    attacker: Combatant
    target: Combatant | None
    needs: str = ""
    working: str = ""
    damage: str = ""
    blows: tuple[str, ...] = ("",)
    alike: bool = True
    futile: str = ""
    offers: Mapping[_plans.Intent, str] = field(default_factory=dict)

    @property
    def quick_toggles(self) -> tuple[Toggle, ...]:
        if self.attacker.shoots:
            return Toggle.SHORT, Toggle.LONG
        return Toggle.CHARGE, Toggle.FLANK, Toggle.BACKSTAB if self.attacker.statistics.backstab > 1 else Toggle.REAR


def strike(scene: Scene, attacker: Combatant) -> Strike:
    return replace(_strike(scene, attacker), offers=_using.offers(scene, attacker))


def _strike(scene: Scene, attacker: Combatant) -> Strike:
    blows = attacks.blows_of(scene, attacker)
    try:
        target = targets.target_of(scene, attacker.id)
        if attacker.wrestles:
            ours, theirs = (wrestling_bonus(each, scene.rules).value for each in (attacker, target))
            both = attacker.name, target.name
            return Strike(attacker, target, f"{ours:+} against {theirs:+}", "Wrestling: each rolls a d20", blows=both)
    except RuleError as error:
        return Strike(attacker, None, working=str(error), blows=_named(blows))
    aim = attacks.aim_in(scene, attacker, target)
    damage = dict.fromkeys(str(attacks.harm_of(scene, attacker, target, each)) for each in blows)
    needs = "" if aim.certain or aim.impossible or aim.unknown else f"needs {minus(aim.needed)}"
    futile = _defences.against_blows(attacker, target) if any(damage) else ""
    dealt, alike = ", ".join(filter(None, damage)), len(set(blows)) < 2
    return Strike(attacker, target, needs, aim.working, dealt, _named(blows), alike, futile)


def _named(blows: Sequence[Blow]) -> tuple[str, ...]:
    """Return a name for each blow, such as `Claw (1 of 2)` and `Bite`.

    A bare number would mislead, since in the log `claw 2` is a claw that rolled a 2.
    """
    names = [capital(each.name) for each in blows] or [""]
    return tuple(
        f"{name} ({names[: at + 1].count(name)} of {alike})" if (alike := names.count(name)) > 1 else name
        for at, name in enumerate(names)
    )


def _powers(scene: Scene, combatants: Sequence[Combatant]) -> dict[_plans.Intent, str]:
    """Return the powers that these combatants could use, each labelled with its user's name.

    Combatants of one kind that have used the same things are offered only once.
    """
    unlike = {(each.statistics.name, each.used): each for each in reversed(combatants) if each.statistics.effects}
    users = list(reversed(unlike.values()))[:SHOWN]
    return {
        intent: f"{each.name}: {label}"
        for each in users
        for intent, label in _using.offers(scene, each, usual=True).items()
    }


def _running(scene: Scene) -> dict[_plans.Intent, str]:
    """The walls, clouds and webs that can be applied again."""
    casters = (each for each in scene.fight.combatants if State.SPELL in each.states)
    return {intent: label for each in casters for intent, label in _using.running(scene, each)}


def _traits(combatant: Combatant) -> list[str]:
    """Return sentences on a combatant's defences, and on what its entry leaves to the referee."""
    ours = combatant.statistics
    defences = [clause for each in _defences.defences_of(combatant) for clause in defences_in_words(each)]
    notes = (each.note for each in ours.effects if each.on == ALWAYS and each.note)
    return [*[f"{capital('; '.join(dict.fromkeys(defences)))}."] * bool(defences), *notes]


@dataclass(frozen=True)
class Caster:
    """What a combatant can do in the phase for spells.

    `spells` are the titles of its ready spells, by id. `turning` is what it needs to turn undead, if it faces any.
    """

    combatant: Combatant
    casts: bool
    spells: dict[str, str]
    turning: str
    rounds_away: str
    offers: Mapping[_plans.Intent, str]


def caster(scene: Scene, combatant: Combatant) -> Caster:
    ready = (scene.entries.get(each) for each in magic.ready_spells(scene, combatant))
    undead = turning.undead_facing(scene, combatant) if turning.may_turn(combatant) else []
    needed = ""
    if undead and (kind := undead[0].statistics).hit_dice:
        needed = f"{kind.name}: {turning.needed_against(combatant, kind).value}"
    spells, offers = {each.id: each.title for each in ready if each}, _using.offers(scene, combatant)
    away = scene.entries.entry(turned.RETURN_RULE).phrase("rounds")
    return Caster(combatant, magic.may_cast(scene, combatant), spells, needed, away, offers)


def _stage(scene: Scene) -> str:
    """Which template of `fight/stages/` says what to do next."""
    if rounds.blocked(scene):
        return "prompts"
    if not scene.fight.steps:
        return "empty" if not scene.side(Side.FOES) else "ended" if rounds.beaten(scene) else "initiative"
    phase = scene.fight.step.phase
    return "attacks" if phase in rounds.ATTACK_PHASES else "spells" if phase is Phase.SPELLS else "movement"


def step_of(scene: Scene, waiting: Sequence[Combatant]) -> str:
    """Return a key for the present fight, round and phase, and who acts next.

    A tap on the turn's card counts only while the key is the one that the card was drawn for.
    """
    fight = scene.fight
    return f"{fight.number}-{fight.round}-{len(fight.steps)}-{waiting[0].id if waiting else ''}"


def turn_html(scene: Scene, waiting: Sequence[Combatant], trip: Trip) -> Markup:
    """Render the card that says what to do next.

    `waiting` is the queue of the present phase, and `trip` the delve that the fight is part of.
    """
    stage, most = _stage(scene), figure("becmi/morale", "most_modifier")
    asked = [each for each in scene.prompts.values() if each.ask is not Ask.REMINDER]
    monsters = rounds.monsters_up(list(waiting))
    lacking = {
        e.statistics.name: e for e in reversed(scene.fight.combatants) if bestiary.lacking(e.statistics) and not e.dead
    }
    scale = scale_of(scene.rules)
    html = render(
        "fight/turn.html",
        scale=scale,
        armour=scale.field(ARMOUR_CLASS),
        stage=stage,
        drawn_for=step_of(scene, waiting),
        fight=scene.fight,
        phases=rounds.PHASES,
        waiting=waiting,
        names=scene.names(each.id for each in (monsters if monsters and stage == "attacks" else waiting)),
        monsters=len(monsters),
        powers=_powers(scene, monsters) if stage == "attacks" else {},
        running=_running(scene),
        rising=scene.names(each.id for each in scene.fight.combatants if each._lying),
        strike=strike(scene, waiting[0]) if stage == "attacks" and waiting and not monsters else None,
        casters=[caster(scene, each) for each in waiting[:SHOWN]] if stage == "spells" else (),
        asked=len(asked),
        questions=_questions(scene, asked),
        reminders=[each for each in scene.prompts.values() if each.ask is Ask.REMINDER][-SHOWN:],
        lacking=list(lacking.values())[:SHOWN],
        has_party=any(each.side is Side.PARTY for each in scene.fight.combatants),
        won=stage == "ended" and Side.PARTY not in rounds.beaten(scene),
        spoils=_spoils(scene) if stage == "ended" else None,
        offer=aftermath.offer(trip) if stage in ("ended", "empty") else None,
        delving=trip.delve.began is not None,
        may_revive=stage == "ended" and any(_may_revive(each) for each in scene),
        house=scene.rules.all_house_rules,
        morale_modifiers=range(most, -most - 1, -1),
        individual=scene.rules.on("individual-initiative"),
        rollers=[each for each in scene if each.standing][:_INITIATIVE_FIELDS] if stage == "initiative" else (),
    )
    return scale.text(html)


def _may_revive(combatant: Combatant) -> bool:
    return bool(combatant._lying) if combatant.dead else any(each.until for each in combatant.conditions)


def questions_html(scene: Scene) -> Markup:
    """Render the characters' waiting saves and rolls for disease, for the party's page."""
    asked = [
        each
        for each in scene.prompts.values()
        if each.ask in (Ask.SAVE, Ask.DISEASE, Ask.GHOUL_DISEASE)
        and each.who[0] in scene.combatants
        and scene[each.who[0]].is_character
    ]
    return render("party/questions.html", questions=_questions(scene, asked))


def _questions(scene: Scene, asked: Sequence[Prompt]) -> list[tuple[Prompt, prompts.Question, list[Throw]]]:
    return [(each, prompts.question(scene, each), prompts._at_stake(scene, each)) for each in asked[:SHOWN]]


def _spoils(scene: Scene) -> dict[str, object]:
    worth = awards.monsters_worth(scene)
    working = [str(each) for each in worth.reasons]
    with_routed = awards.monsters_worth(scene, routed=True).value
    return {
        "xp": decimal(worth.value).replace(",", ""),
        "with_routed": decimal(with_routed) if with_routed != worth.value else "",
        "working": working,
        "sharers": len(awards._sharers(scene)),
        "ghouls": any(each.statistics.entry == "odnd/ghoul" for each in scene.side(Side.FOES)),
        "example": figure("house/experience", "example"),
    }


def tools_html(
    scene: Scene, tally: danger.Danger | None, *, running: bool, as_of: int, ending: bool, delving: bool
) -> Markup:
    fighting = bool(scene.side(Side.FOES)) and _stage(scene) != "ended"
    return render(
        "fight/tools.html",
        fighting=fighting,
        spoils=_spoils(scene) if ending and fighting else None,
        delving=delving,
        running=running,
        danger=danger_html(tally, running=running, as_of=as_of),
    )


def danger_html(tally: danger.Danger | None, *, running: bool, as_of: int, against: str = "") -> Markup:
    """Render the estimate of a fight's danger, if there is one.

    `against` names the monsters, where they are not those of the present fight.
    """
    if tally is None:
        return Markup()
    return render(
        "fight/danger.html",
        tally=tally,
        running=running,
        as_of=as_of,
        against=against,
        trials=danger.TRIALS,
        tactics=danger.TACTICS,
    )


def selection_html(
    scene: Scene, chosen: Sequence[Combatant], tab: str, *, several: bool, latest: Sequence[Line]
) -> Markup:
    if not chosen:
        return Markup()
    first, clock = chosen[0], scene.fight.clock
    groups = dict(_TOGGLES)
    if scene.rules.on("called-hits"):
        choosing = scene.rules.choice("called-hit-share") == "damage"
        groups["Calls"] = (*sorted(CALLS), *[Toggle.TO_DISABLE] * choosing)
    scale, figures = scale_of(scene.rules), corrections.figures_of(first) if tab == "figures" else {}
    html = render(
        "fight/selection.html",
        chosen=chosen,
        one=first if len(chosen) == 1 else None,
        names=listed([each.name for each in chosen], most=4),
        tab=tab,
        tabs=TABS,
        several=several,
        latest=latest,
        groups=groups,
        switched_on=frozenset.intersection(*(each.toggles for each in chosen)),
        strike=strike(scene, first) if tab == "act" else None,
        caster=caster(scene, first) if tab == "act" else None,
        held=[(each, left_of(each, clock)) for each in shown(first)],
        states={each.value: each.label.capitalize() for each in sorted(set(State) - _FROM_EFFECTS)},
        types={"": "As it is", **{each: each.capitalize() for each in DAMAGE_TYPES}},
        traits=_traits(first) if len(chosen) == 1 else (),
        units={unit.value: f"{unit}s" for unit in Unit},
        perils=[each for each in Peril if each.ability],
        saves={"": "No save", **{each.value: each.label for each in Save}},
        figures={key: scale.entered(text) if key == "armour_class" else text for key, text in figures.items()},
        fields={**corrections.FIGURES, "armour_class": scale.field(ARMOUR_CLASS)},
    )
    return scale.text(html)
