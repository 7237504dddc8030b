"""The card on which a spell, an item or a power is aimed and confirmed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from markupsafe import Markup

from tableside.content._effect_words import effect_in_words
from tableside.content._effects import AGAIN
from tableside.content.entries import Spell
from tableside.render.engine import render
from tableside.rules._armour import scale_of
from tableside.rules.fight import _proposing, _resolving, _using, magic
from tableside.rules.fight._plans import Intent, Plan, Source
from tableside.rules.fight._throws import Throw, Throws
from tableside.rules.fight.combatant import Combatant
from tableside.rules.fight.scene import Scene
from tableside.rules.in_force import RuleError, _OverridableError


@dataclass(frozen=True)
class Candidate:
    """A possible target. `useless` says why it cannot be affected, and `throws` are the dice rolled for it alone."""

    combatant: Combatant
    chosen: bool
    useless: str
    throws: list[Throw]


def card_html(
    scene: Scene, intent: Intent, plan: Plan, chosen: Collection[str], typed: Mapping[str, str], refused: str = ""
) -> Markup:
    """Render the card for aiming and confirming a power.

    The power is tried out on `scene`, which is changed by that and must not be used again. `typed` is what the card's
    fields last held, and has the key `aloud` on a page that does not show the fight's log. `refused` says why
    confirming failed.
    """
    power, user, everyone = plan.power, scene[intent.who], list(scene)
    throws, trouble, overrides = Throws(scene, rehearsal=True), "", False
    try:
        _using.check_able(scene, intent, plan, override=False)
    except RuleError as error:
        trouble, overrides = str(error), isinstance(error, _OverridableError)
    try:
        _resolving.resolve(scene, user.id, power, list(chosen), throws)
    except RuleError as error:
        trouble = f"{trouble} {error}".strip()
    theirs = defaultdict(list)
    for each in throws.asked.values():
        theirs[each.who].append(each)
    sides = (user.side.other, user.side) if power.is_hostile else (user.side, user.side.other)
    groups = {
        side: [
            Candidate(each, each.id in chosen, useless, theirs.pop(each.id, []))
            for each in everyone
            if each.side is side and ((useless := power.useless_on(each)) != "dead" or each.id in chosen)
        ]
        for side in (sides if power.aimed else ())
    }
    html = render(
        "casting/card.html",
        intent=intent,
        plan=plan,
        user=user,
        verb={Source.SPELL: "Cast", Source.SCROLL: "Read", Source.AGAIN: "Apply"}.get(intent.source, "Use"),
        does=list(
            dict.fromkeys(
                filter(None, (effect_in_words(replace(each, on=""), scene.entries) for each in power.effects))
            )
        ),
        notes=list(dict.fromkeys(each.note for each in power.effects if each.note)),
        repeats=intent.source is not Source.AGAIN and any(each.on == AGAIN for each in power.effects),
        trouble=trouble,
        overrides=overrides,
        aloud="aloud" in typed,
        refused=refused,
        groups={side: each for side, each in groups.items() if each},
        several=_proposing.most_targets(power) != 1,
        by_level=_level_matters(plan, user),
        count=len(chosen),
        shared=[each for group in theirs.values() for each in group],
        typed=typed,
    )
    return scale_of(scene.rules).text(html)


def _level_matters(plan: Plan, user: Combatant) -> bool:
    """Whether the card should ask for the caster's level.

    It does for a spell that depends on the level, and for any spell of a monster's: that level is the referee's to say,
    since it also decides whether the spell is dispelled.
    """
    spell = plan.entry
    if not isinstance(spell, Spell):
        return False
    return not user.is_character or "{" in f"{spell.lasts}{spell.effects}" or any(e.special for e in spell.effects)


def casters_html(scene: Scene, spell: Spell) -> Markup:
    """Render the choice of who in the party casts a spell from its page.

    It offers those who have memorised it, those with a scroll of it, and casters who have memorised nothing.
    """
    ways = {}
    for each in scene:
        if character := scene.fight.party.get(each.id):
            book, scroll = character.spellbook, Intent(each.id, Source.SCROLL, spell.id)
            ready = spell.id in magic.ready_spells(scene, each)
            spent = not ready and any(slot.spell == spell.id for slot in book.memorised)
            if ready or spent or (spell.caster in each.statistics.tags and not book.memorised):
                ways[Intent(each.id, Source.SPELL, spell.id)] = each.name + ", who has cast it already" * spent
            if scroll in _using.offers(scene, each):
                ways[scroll] = f"{each.name}, from a scroll"
    return render("casting/casters.html", ways=ways, spell=spell)
