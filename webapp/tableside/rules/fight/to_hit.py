"""The roll that one combatant needs to hit another, with every modifier.

The fight, the sheets, the calculators and monsters' pages all ask here.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tableside.content import markup
from tableside.content._in_play import per_library
from tableside.content.library import library
from tableside.content.markup import signed
from tableside.dice.roll import minus
from tableside.rules.basics.attacks import monster_needs
from tableside.rules.becmi.abilities import ability_modifier
from tableside.rules.becmi.cover import cover_modifier
from tableside.rules.becmi.special_attacks import trample_bonus
from tableside.rules.fight import _boons, _defences
from tableside.rules.fight.bestiary import ALWAYS_HIT
from tableside.rules.fight.combatant import Arms, Combatant, Side, Statistics
from tableside.rules.fight.conditions import _FATIGUES, HELPLESS, RULES, State
from tableside.rules.fight.toggles import CALLS, COVERS, POSITIONS, STYLES, UNARMED, Toggle
from tableside.rules.in_force import RulesInForce
from tableside.rules.odnd import weapons
from tableside.rules.odnd.armour import Facing, shield_counts, shield_worth
from tableside.rules.words import capital
from tableside.rules.working import Reason, Worked

# With no armour class, so that no table of weapons against armour is read for it.
_ANYONE = Combatant("", "", Side.PARTY, Statistics(""))


@per_library
def figure(entry: str, name: str) -> int:
    """A whole number from an entry's `figures`, cached because every blow reads several."""
    return library().entry(entry).figure(name)


@dataclass
class Aim:
    """The roll needed to hit, with all that went into it.

    `base` is the roll needed before `modifiers`, each of which is a label, a figure and its rule's id.

    `armour_type` is the armour class without magic or dodging, which is what weapon against armour reads.
    `certain` says why no roll is needed, `impossible` why none can hit, and `unknown` which figure is lacking.
    """

    armour_class: int = 0
    armour_type: int = 0
    base: int = 0
    modifiers: list[tuple[str, int, str]] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    certain: str = ""
    impossible: str = ""
    unknown: str = ""
    _details: dict[str, tuple[Reason, ...]] = field(default_factory=dict)

    @property
    def needed(self) -> int:
        """The number that the bare d20 must show, after every modifier."""
        return self.base - sum(modifier for _, modifier, _ in self.modifiers)

    @property
    def _bonus(self) -> int:
        return self.base - self.needed

    @property
    def _reasons(self) -> tuple[Reason, ...]:
        """A line for each modifier, or the fuller ones that `_details` has under its label."""
        plain = {
            label: (Reason(f"{markup.escape(capital(label))} {signed(by)}", rule),)
            for label, by, rule in self.modifiers
        }
        return tuple(reason for each in (plain | self._details).values() for reason in each)

    def _best_hit(self, natural: int) -> int:
        """The best armour class that this roll hits. Each point of armour class moves the roll needed by one."""
        return self.armour_class + self.needed - natural

    def add(self, label: str, modifier: int, rule: str, option: str = "") -> None:
        if modifier:
            self.modifiers.append((label, modifier, rule))
            if option:
                self.options.append(option)

    def add_figure(self, label: str, rule: str, name: str, option: str = "") -> None:
        self.add(label, figure(rule, name), rule, option)

    @property
    def working(self) -> str:
        if reason := self.impossible or self.certain or self.unknown:
            return reason
        text = f"{minus(self.base)} to hit AC {minus(self.armour_class)}"
        if self.notes:
            text += f" ({', '.join(note for note, _ in self.notes)})"
        if self.modifiers:
            each = ", ".join(f"{label} {signed(modifier)}" for label, modifier, _ in self.modifiers)
            return f"Needs {minus(self.needed)}: {text}, {each}"
        return f"Needs {text}"


def _penalty(fatigue: State) -> int:
    """What one kind of tiredness does to attack and damage rolls."""
    return -figure(RULES[fatigue], "exhausted") if fatigue is State.EXHAUSTED else figure(RULES[fatigue], "penalty")


def _fatigue(combatant: Combatant) -> dict[State, int]:
    return {each: _penalty(each) for each in _FATIGUES if each in combatant.states} if combatant.conditions else {}


def _damage_bonuses(attacker: Combatant, tags: frozenset[str]) -> dict[str, int]:
    """What its conditions and effects add to damage, by their names. `tags` are those of `_facing`."""
    tired = {f"being {state.label}": penalty for state, penalty in _fatigue(attacker).items()}
    shift = {} if attacker.shoots else _boons.strength_shift(attacker, "damage")
    return tired | shift | _boons.bonuses(attacker, "damage", tags)


def _might(attacker: Combatant, tags: frozenset[str]) -> tuple[str, int]:
    """The label and factor of the greatest multiplier on the attacker's melee damage; `("", 1)` if there is none."""
    found = {} if attacker.shoots else _boons.bonuses(attacker, "damage_times", tags)
    return max(found.items(), key=lambda each: each[1], default=("", 1))


@per_library
def _monster_needs(hit_dice: str, armour_class: int) -> int:
    return monster_needs(hit_dice, armour_class).value


def aim(attacker: Combatant, target: Combatant, rules: RulesInForce, *, attackers: int = 1) -> Aim:
    """Work out the roll that the attacker needs to hit the target.

    `attackers` counts all who attack this target, which decides whether its shield covers every side.
    """
    found = Aim()
    ours, theirs = attacker.statistics, target.statistics
    inside = State.SWALLOWED in attacker.states
    if helpless := target.states & HELPLESS:
        found.certain = f"Hits automatically: {target.name} is {min(helpless).label}"
    elif target.subdued or ALWAYS_HIT in theirs.tags:
        found.certain = f"Hits automatically: {target.name} cannot avoid a blow"
    elif theirs.armour_class is None and not inside:
        found.unknown = f"{target.name} has no armour class yet"
    elif not ours.can_roll_to_hit:
        found.unknown = f"{attacker.name} has no hit dice yet"
    if inside:
        _from_inside(found, attacker)
    else:
        found.armour_class = theirs.armour_class or 0
        found.armour_type = found.armour_class + theirs.magic
        _position(found, attacker, target, rules, attackers)
        _defence(found, target)
        _wards(found, attacker, target)
    _attack(found, attacker, target, rules)
    if ours.thac0 is not None:
        found.base = ours.thac0 - found.armour_class
    elif ours.hit_dice:
        found.base = _monster_needs(ours.hit_dice, found.armour_class)
    return found


def _unaimed(attacker: Combatant, rules: RulesInForce) -> Aim:
    """Work out the roll to hit with no target chosen: against armour class 0, with the attacker's own modifiers."""
    found = aim(attacker, _ANYONE, rules)
    found.unknown = "" if attacker.statistics.can_roll_to_hit else f"{attacker.name} has no hit dice yet"
    return found


def _unarmed_aim(attacker: Combatant, target: Combatant, rules: RulesInForce, *, missile: bool) -> Aim:
    """Work out the roll to hit with a touch or a thrown flask, to which the weapon in hand adds nothing."""
    statistics = replace(attacker.statistics, arms=(Arms("", (), missile=missile),))
    return aim(attacker.but(statistics=statistics, toggles=attacker.toggles - STYLES), target, rules)


def _wards(found: Aim, attacker: Combatant, target: Combatant) -> None:
    """Add the target's lasting effects to the aim."""
    if not (target.conditions or target.statistics.effects):
        return
    tags = _defences.blow_tags(attacker, target)
    found.armour_class, causes = _boons.armour_class(target, found.armour_class, tags)
    found.notes += [(each, "") for each in causes]
    for label, modifier in _boons.bonuses(target, "foes_to_hit", tags).items():
        found.add(label, modifier, "")
    if State.INVISIBLE in target.states and State.BLIND not in attacker.states:
        found.add_figure("unseen target", "becmi/blindness", "attacking")


def _from_inside(found: Aim, attacker: Combatant) -> None:
    rule = library().entry("becmi/swallow")
    found.armour_class = found.armour_type = rule.figure("ac")
    found.add_figure("from inside", rule.id, "penalty")
    blunt = attacker.arms is not None and attacker.arms.weapon in rule.listed("blunt")
    if blunt or attacker.shoots or attacker.toggles & UNARMED:
        found.impossible = "Only an edged weapon can be used from inside"


def _position(found: Aim, attacker: Combatant, target: Combatant, rules: RulesInForce, attackers: int) -> None:
    shield_lost = ""
    if Toggle.RETREAT in target.toggles:
        shield_lost = "house/retreat" if rules.house_round else "becmi/retreat"
        found.add_figure("retreating target", shield_lost, "bonus")
    if State.SHIELD_ARM in target.states:
        shield_lost = "becmi/called-hits"
    if not attacker.toggles.isdisjoint(POSITIONS):
        flank = Toggle.FLANK in attacker.toggles
        if Toggle.BACKSTAB in attacker.toggles:
            found.add_figure("backstab", "odnd/backstab", "to_hit")
        if rules.on("house-flanking"):
            shield_lost = "house/flanking" if flank else "house/rear-attack"
            if Toggle.BACKSTAB not in attacker.toggles:
                found.add_figure("flank" if flank else "rear", shield_lost, "bonus", "house-flanking")
            elif target.statistics.shield:
                found.options.append("house-flanking")
        else:
            if Toggle.BACKSTAB not in attacker.toggles:
                found.notes.append(("the house bonus for flank and rear is off", "house/flanking"))
            if not shield_counts(Facing.RIGHT_FLANK if flank else Facing.REAR, attackers).value:
                shield_lost = "odnd/facing"
    if shield_lost and target.statistics.shield:
        found.armour_class += target.statistics.shield
        found.armour_type += shield_worth()
        found.notes.append(("no shield", shield_lost))


def _defence(found: Aim, target: Combatant) -> None:
    found.add("parry", -target.statistics.parry, "odnd/dexterity")
    if State.BLIND in target.states:
        found.add_figure("blind target", "becmi/blindness", "attacked")
    if State.EXHAUSTED in target.states:
        found.armour_class += figure(RULES[State.EXHAUSTED], "exhausted")
        found.notes.append(("exhausted", RULES[State.EXHAUSTED]))
    if not target.toggles:
        return
    if Toggle.DODGE in target.toggles:
        found.armour_class -= figure("becmi/dodge", "better")
        found.notes.append(("dodging", "becmi/dodge"))
    for toggle in target.toggles.intersection(COVERS):
        hard = Toggle.HARD_COVER in target.toggles
        modifier = cover_modifier(COVERS[toggle], hard=hard).value
        if modifier is None:
            found.impossible = f"{target.name} is behind full hard cover"
        else:
            found.add(f"{'hard' if hard else 'soft'} {toggle.label}", modifier, "becmi/cover")


def _attack(found: Aim, attacker: Combatant, target: Combatant, rules: RulesInForce) -> None:
    toggles, states, arms = attacker.toggles, attacker.states, attacker.arms
    armed = arms is not None and toggles.isdisjoint(UNARMED)
    by_table = armed and _weapon_against_armour(found, attacker, target, rules)
    if attacker.shoots:
        _missile(found, attacker, rules, with_range=not by_table)
    else:
        found.add("Strength", attacker.statistics.melee_bonus, "odnd/strength")
    found.add("magic", _boons.weapon_plus(attacker, "to_hit", tags := _facing(attacker, target)), "becmi/melee")
    shift = {} if attacker.shoots else _boons.strength_shift(attacker, "to_hit")
    for label, modifier in (*shift.items(), *_boons.bonuses(attacker, "to_hit", tags).items()):
        found.add(label, modifier, "")
    if State.BLIND in states:
        found.add_figure("blind", "becmi/blindness", "attacking")
    for state, penalty in _fatigue(attacker).items():
        found.add(state.label, penalty, RULES[state])
    if Toggle.OFF_HAND in toggles or State.WEAPON_ARM in states:
        found.add_figure("off-hand", "becmi/two-weapons", "penalty")
    if Toggle.DRAWN in toggles:
        found.add_figure("weapon just drawn", "house/drawing-weapons", "penalty")
    if Toggle.TRAMPLE in toggles:
        found.add("trample", trample_bonus(target.statistics.size), "becmi/trample")
    if not toggles.isdisjoint(CALLS) and rules.on("called-hits"):
        found.add_figure("called hit", "becmi/called-hits", "penalty", "called-hits")


def _facing(attacker: Combatant, target: Combatant) -> frozenset[str]:
    """The tags for the `versus` of an attacker's modifiers: those of its target, and of its own blow."""
    if not (attacker.conditions or attacker.statistics.effects or _boons.wielded(attacker)):
        return _boons.NO_TAGS
    return _defences.means_of(attacker) | (_boons.NO_TAGS if target is _ANYONE else _boons.seen_by(attacker, target))


def _missile(found: Aim, attacker: Combatant, rules: RulesInForce, *, with_range: bool) -> None:
    ours = attacker.statistics
    if ours.missile_bonus is not None:
        found.add("missile bonus", ours.missile_bonus, "becmi/missiles")
    elif rules.on("ability-modifiers"):
        found.add("Dexterity", ability_modifier(ours.dexterity), "becmi/ability-modifiers", "ability-modifiers")
    if with_range and Toggle.SHORT in attacker.toggles:
        found.add_figure("short range", "becmi/missiles", "short")
    if with_range and Toggle.LONG in attacker.toggles:
        found.add_figure("long range", "becmi/missiles", "long")
    if Toggle.UNSKILLED in attacker.toggles:
        found.add_figure("unskilled", "becmi/missiles", "unskilled")
    if State.CONCUSSED in attacker.states:
        found.add_figure("concussed", "becmi/head-hit", "concussed")


def _weapon_against_armour(found: Aim, attacker: Combatant, target: Combatant, rules: RulesInForce) -> bool:
    """Add the modifier for weapon against armour, if that rule is on. Returns whether it already allows for range."""
    weapon = attacker.arms.weapon if attacker.arms else ""
    if not weapon or not rules.on("weapon-vs-ac") or target.statistics.armour_class is None:
        return False
    toggles = attacker.toggles
    at = weapons.Range("short" if Toggle.SHORT in toggles else "long" if Toggle.LONG in toggles else "medium")
    modifier, ranged = _table_modifier(weapon, found.armour_type, at, State.PRONE in target.states)
    label = f"{weapon} against armour" + f" at {at} range" * ranged
    found.add(label, modifier.value, "odnd/weapon-vs-ac", "weapon-vs-ac")
    found._details[label] = modifier.reasons
    return ranged


@per_library
def _table_modifier(weapon: str, armour: int, at: weapons.Range, prone: bool) -> tuple[Worked[int], bool]:
    if weapons.known_weapon(weapon) is None:
        return Worked(0), False
    ranged = weapons.is_missile(weapon) and weapon != weapons.SLING
    return weapons.weapon_against_armour(weapon, armour, at, prone=prone), ranged
