"""An attack with every circumstance of the BECMI and house rules, worked by the fight tracker's own code."""

from dataclasses import replace
from typing import Annotated

from tableside.content.library import library
from tableside.content.markup import signed
from tableside.dice.roll import minus
from tableside.rules.basics.attacks import hits_on, thac0
from tableside.rules.becmi import called_hits
from tableside.rules.becmi.cover import cover_modifier
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.fight.combatant import Arms, Combatant, Side, Statistics
from tableside.rules.fight.conditions import Condition, State
from tableside.rules.fight.to_hit import aim
from tableside.rules.fight.toggles import COVERS, Toggle
from tableside.rules.in_force import DEFAULT_RULES, RulesInForce
from tableside.rules.inputs import Choice, Flag, Number
from tableside.rules.odnd.armour import shield_worth
from tableside.rules.odnd.classes import CharacterClass
from tableside.rules.words import capital
from tableside.rules.working import Answer, Reason, ToRoll, Worked

_HIDDEN = {"1/4": "A quarter", "1/2": "Half", "3/4": "Three quarters", "full": "Full"}
_COVER_ALIASES = {"quarter": "1/4", "¼": "1/4", "½": "1/2", "¾": "3/4", "all": "full"}
_COVER_TOGGLES = {row: toggle for toggle, row in COVERS.items()}
ArmourClass = Annotated[int, fields.TARGET_AC]
Class = Annotated[str, fields.character_class("Attacker's class")]
Level = Annotated[int, fields.level("Attacker's level")]
Cover = Annotated[str, Choice("Target hidden by cover", {"none": "None", **_HIDDEN}, _COVER_ALIASES)]
HardCover = Annotated[bool, Flag("The cover is hard")]
Magic = Annotated[int, Number("Magic bonus", -5, 10)]
Called = Annotated[bool, Flag("Called hit")]
Blind = Annotated[str, Choice("Blind", ("nobody", "attacker", "target", "both"))]
Defence = Annotated[str, Choice("The target is", ("fighting", "dodging", "retreating"))]
Shield = Annotated[bool, Flag("That armour class includes a shield")]


@calculator("cover", title="Cover", rule="becmi/cover", aliases=("soft cover", "hard cover"))
def cover(
    amount: Annotated[str, Choice("Target hidden", _HIDDEN, _COVER_ALIASES)] = "1/2",
    kind: Annotated[str, Choice("Cover", ("soft", "hard"))] = "soft",
) -> Answer:
    """The penalty to hit a target behind cover."""
    found = cover_modifier(amount, hard=kind == "hard")
    return Answer(
        found.value, "Cannot be hit" if found.value is None else f"{signed(found.value)} to hit", found.reasons
    )


def _thac0(character_class: str, level: int) -> Worked[int]:
    """Return THAC0 from the combat sequence's own table, or from the base game's for a level beyond that table."""
    table = library().table("becmi/roll-needed")
    if level > table.figure("last_level"):
        return thac0(CharacterClass(character_class), level)
    needed = table.whole(0, "Roll needed")
    return Worked(needed, (Reason.from_row(f"Level {level} hits AC 0 on {needed}", table, 0),))


def _blind(blind: str, who: str) -> tuple[Condition, ...]:
    return (Condition(State.BLIND),) if blind in (who, "both") else ()


def _target(ac: int, shield: bool, defence: str, hidden: str, hard: bool, blind: str) -> Combatant:
    on = {Toggle.DODGE: defence == "dodging", Toggle.RETREAT: defence == "retreating", Toggle.HARD_COVER: hard}
    if hidden in _COVER_TOGGLES:
        on[_COVER_TOGGLES[hidden]] = True
    statistics = Statistics("", armour_class=ac, shield=shield_worth() * shield)
    return Combatant("", "The target", Side.FOES, statistics, toggles=_those(on), conditions=_blind(blind, "target"))


def _those(toggles: dict[Toggle, bool]) -> frozenset[Toggle]:
    return frozenset(toggle for toggle, on in toggles.items() if on)


def _answer(
    base: Worked[int], attacker: Combatant, target: Combatant, rules: RulesInForce, *more: Reason, attackers: int = 1
) -> Answer:
    found = aim(attacker, target, rules, attackers=attackers)
    if found.impossible:
        return Answer(None, "Cannot hit", (Reason(found.impossible, "becmi/cover"),))
    working = [
        *base.reasons,
        *(Reason(capital(note), rule) for note, rule in found.notes),
        Reason(f"Against AC {minus(found.armour_class)}: {minus(found.base)}"),
        *(Reason(f"{capital(label)}: {signed(each)}", rule) for label, each, rule in found.modifiers),
        *more,
    ]
    if Toggle.HEAD in attacker.toggles and not rules.on("called-hits"):
        working.append(Reason("Called hits are switched off, so there is no penalty", called_hits.RULE))
    rolls = (ToRoll("To hit", f"1d20>={found.needed}"),)
    text = hits_on(found.needed)
    return Answer(found.needed, text, tuple(working), rolls=rolls, options=tuple(dict.fromkeys(found.options)))


@calculator(
    "melee-attack",
    title="Melee Attack with Modifiers",
    rule="becmi/melee",
    opens={
        "house/flanking": {"position": "flank"},
        "house/rear-attack": {"position": "rear"},
        "house/drawing-weapons": {"drawn": True},
        "house/retreat": {"target": "retreating"},
        "becmi/retreat": {"target": "retreating"},
        "becmi/two-weapons": {"off-hand": True},
        "becmi/dodge": {"target": "dodging"},
        "becmi/blindness": {"blind": "attacker"},
    },
    aliases=("flank", "attack from behind", "off-hand"),
)
def melee_attack(
    ac: ArmourClass = 5,
    class_: Class = "fighter",
    level: Level = 1,
    strength_bonus: Annotated[int, Number("Strength bonus to hit", -5, 10)] = 0,
    magic: Magic = 0,
    position: Annotated[
        str,
        Choice("Attacking from", {"front": "The front", "side": "One side", "flank": "Both sides", "rear": "The rear"}),
    ] = "front",
    attackers: Annotated[int, Number("Attackers on this target", 1, 20)] = 1,
    target: Defence = "fighting",
    shield: Shield = False,
    cover: Cover = "none",
    hard: HardCover = False,
    off_hand: Annotated[bool, Flag("Second weapon")] = False,
    drawn: Annotated[bool, Flag("Weapon drawn this round")] = False,
    called: Called = False,
    blind: Blind = "nobody",
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """The roll needed in melee, with flank, rear, retreat, dodge, cover and the rest."""
    base = _thac0(class_, level)
    one_side_counts = rules.choice("flanking-sides") == "either" or not rules.on("house-flanking")
    flanks = position == "flank" or (position == "side" and one_side_counts)
    toggles = _those(
        {
            Toggle.FLANK: flanks,
            Toggle.REAR: position == "rear",
            Toggle.OFF_HAND: off_hand,
            Toggle.DRAWN: drawn,
            Toggle.HEAD: called,
        }
    )
    ours = Statistics("", thac0=base.value, melee_bonus=strength_bonus, arms=(Arms("", (), plus=magic),))
    attacker = Combatant("", "", Side.PARTY, ours, toggles=toggles, conditions=_blind(blind, "attacker"))
    more = [Reason("Flanking needs attackers on both sides", "house/flanking")] * (position == "side" and not flanks)
    crowd = max(attackers, 2 if position == "flank" else 1)
    answer = _answer(base, attacker, _target(ac, shield, target, cover, hard, blind), rules, *more, attackers=crowd)
    if position == "side" and "house-flanking" in answer.options:
        return replace(answer, options=(*answer.options, "flanking-sides"))
    return answer


@calculator("missile-attack", title="Missile Attack with Modifiers", rule="becmi/missiles", also=("becmi/roll-needed",))
def missile_attack(
    ac: ArmourClass = 5,
    class_: Class = "fighter",
    level: Level = 1,
    dexterity: Annotated[int, fields.DEXTERITY] = 10,
    magic: Magic = 0,
    range_: Annotated[str, Choice("Range", ("short", "medium", "long"))] = "medium",
    target: Defence = "fighting",
    shield: Shield = False,
    cover: Cover = "none",
    hard: HardCover = False,
    unskilled: Annotated[bool, Flag("Unskilled, under Weapon Mastery")] = False,
    called: Called = False,
    blind: Blind = "nobody",
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """The roll needed with a missile, allowing for Dexterity, range, cover and skill."""
    base = _thac0(class_, level)
    toggles = _those(
        {
            Toggle.SHORT: range_ == "short",
            Toggle.LONG: range_ == "long",
            Toggle.UNSKILLED: unskilled,
            Toggle.HEAD: called,
        }
    )
    ours = Statistics("", thac0=base.value, dexterity=dexterity, arms=(Arms("", (), missile=True, plus=magic),))
    attacker = Combatant("", "", Side.PARTY, ours, toggles=toggles, conditions=_blind(blind, "attacker"))
    share = library().entry("becmi/missiles").phrase("unskilled_damage")
    more = [Reason(f"An unskilled hit does {share} damage", "becmi/missiles")] * unskilled
    return _answer(base, attacker, _target(ac, shield, target, cover, hard, blind), rules, *more)


@calculator("light-oil", title="Lighting Oil with a Torch", rule="becmi/lighting-oil")
def light_oil(
    class_: Class = "fighter",
    level: Level = 1,
    dexterity: Annotated[int, fields.DEXTERITY] = 10,
    range_: Annotated[str, Choice("Range", ("short", "medium", "long"))] = "medium",
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """The roll that a thrown torch needs to set oil alight."""
    armour_class = library().entry("becmi/lighting-oil").figure("ac")
    return missile_attack(armour_class, class_, level, dexterity, range_=range_, rules=rules)


@calculator(
    "called-hit", title="Called Hit Effects", rule="becmi/called-hits", opens={"becmi/head-hit": {"part": "head"}}
)
def called_hit(
    part: Annotated[str, Choice("Part", ("arm", "head", "leg", "torso"))] = "arm",
    damage: Annotated[int, Number("Damage rolled", 0, 999)] = 5,
    hp: Annotated[int, Number("Target's full hit points", 1, 999)] = 16,
    dexterity: Annotated[int, fields.score("Target's Dexterity, for a leg")] = 10,
    to_disable: Annotated[bool, Flag("Trying to disable, where that is the attacker's choice")] = False,
    rules: RulesInForce = DEFAULT_RULES,
) -> Answer:
    """Whether a blow at a named part numbs it or makes it useless, and what follows."""
    rule = library().entry(called_hits.RULE)
    if part == "torso":
        return Answer(
            called_hits.Injury.NONE.value, "No special effect", (Reason("An ordinary blow lands here", rule.id),)
        )
    found = called_hits.called_hit(damage, hp, to_disable=to_disable, rules=rules)
    injury, working, options = found.value.injury, found.reasons, found.options
    facts = [("To hit", signed(rule.figure("penalty"))), ("Damage", str(found.value.damage))]
    rolls = [ToRoll("Minutes", rule.phrase("minutes"))] if injury is called_hits.Injury.USELESS else []
    if injury is called_hits.Injury.NONE:
        pass
    elif part == "arm":
        facts.append(("Effect", "Drops what the hand holds, unless it is strapped on"))
    elif part == "head":
        facts.append(("Effect", "Roll on [[becmi/head-hit|Head Hit]]"))
        rolls.append(ToRoll("Head hit", library().table("becmi/head-hit").dice))
    else:
        stays = called_hits.stays_standing_on(dexterity, rules)
        working, options = (*working, *stays.reasons), (*options, *stays.options)
        rolls.append(
            ToRoll("Stays standing", f"{rule.phrase('leg_die')}<={stays.value}", _heading="Roll to stay standing")
        )
    length = f" for {rule.figure('numb_rounds')} round" if injury is called_hits.Injury.NUMBED else ""
    text = "No special effect" if injury is called_hits.Injury.NONE else f"The {part} is {injury}{length}"
    return Answer(injury.value, text, working, tuple(facts), tuple(rolls), options)
