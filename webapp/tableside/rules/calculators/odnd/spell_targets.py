"""Greyhawk's spells whose effect depends on their target."""

from __future__ import annotations

from typing import Annotated

from tableside.content import markup
from tableside.content.library import library
from tableside.rules.basics.saves import Save, monster_saving_throw
from tableside.rules.calculator import calculator
from tableside.rules.calculators import fields
from tableside.rules.fight import _limits
from tableside.rules.inputs import Choice, Flag, Number, Text
from tableside.rules.odnd.abilities import percentile_of
from tableside.rules.odnd.classes import HIGHEST_SCORE, MAX_LEVEL, CharacterClass
from tableside.rules.odnd.hit_dice import HitDice
from tableside.rules.working import Answer, Reason, ToRoll

_POWER_WORDS = {"stun": "Stunned", "blind": "Blinded", "kill": "Killed"}
_MAX_INTELLIGENCE = 25


def _unaffected(why: str, entry: str) -> Answer:
    return Answer("unaffected", "Unaffected", (Reason(why, entry),))


@calculator(
    "sleep",
    title="Who Falls Asleep",
    rule="odnd/sleep",
    about="Whether Sleep works on a creature, and on how many.",
    aliases=("sleep by hit dice",),
)
def sleep(
    hd: Annotated[str, Text("Hit dice", "1, 3+1 or 1/2")] = "1",
    undead: Annotated[bool, Flag("Undead")] = False,
    rolled: Annotated[int | None, Number("Hit dice rolled", 1, 100)] = None,
) -> Answer:
    """Say how many creatures of these hit dice fall asleep.

    The value is "unaffected", a number of sleepers, or the dice that are still to be rolled.
    """
    spell, victim = library().spell("odnd/sleep"), HitDice.parse(hd)
    (effect,) = spell.effects
    if why := _limits.beyond(effect, {"undead"} if undead else set(), victim):
        return _unaffected("The undead do not sleep" if undead else why, spell.id)
    if _limits.only_alone(effect, victim):
        return Answer(1, "One sleeps, with no save", (Reason(f"At {victim} hit dice, only one is affected", spell.id),))
    dice, each = effect.pool, _limits.share_of_pool(victim)
    working = (
        Reason(f"Weaker creatures: {dice} hit dice in all, a figure from the B/X SRD", spell.id),
        Reason(f"Each of these counts as {each}, in whole dice"),
    )
    if rolled is None:
        sleepers = dice if each == 1 else f"{dice}/{each}"
        return Answer(sleepers, f"{sleepers} sleep, with no save", working, rolls=(ToRoll("Sleepers", sleepers),))
    count = rolled // each
    return Answer(count, f"{count} asleep, with no save", (*working, Reason(f"{rolled} ÷ {each}, rounded down")))


@calculator(
    "charm-person",
    title="Breaking Charm Person",
    rule="odnd/charm-person",
    about="How often a charmed person saves again, and the roll that frees them.",
    also=("odnd/charm-person-checks",),
)
def charm_person(
    intelligence: Annotated[int, Number("Victim's intelligence", 1, _MAX_INTELLIGENCE)] = 10,
    saves_as: Annotated[str, Text("Saves as", "F1 or Cleric 5")] = "F1",
    undead: Annotated[bool, Flag("Undead")] = False,
) -> Answer:
    if undead:
        return _unaffected("The undead cannot be charmed", "odnd/charm-person")
    table = library().table("odnd/charm-person-checks")
    interval = table.cell(intelligence, "Saves again every").plain
    save = monster_saving_throw("1", Save.SPELLS, saves_as)
    return Answer(
        interval,
        f"Saves again every {interval}",
        (Reason.from_row(f"Intelligence {intelligence}: every {interval}", table, intelligence), *save.reasons),
        rolls=(ToRoll("Breaks the charm", f"1d20>={save.value}", _heading="Save to break the charm"),),
    )


@calculator(
    "charm-monster",
    title="Breaking Charm Monster",
    rule="odnd/charm-monster",
    about="A charmed monster's weekly chance to break free.",
    also=("odnd/charm-monster-checks",),
)
def charm_monster(hd: Annotated[str, Text("Hit dice", "4, 3+1 or 1/2")] = "4") -> Answer:
    table, monster = library().table("odnd/charm-monster-checks"), HitDice.parse(hd)
    chance = table.whole(monster.dice, "Chance")
    working = [Reason.from_row(f"Hit dice {monster}: {chance}%", table, monster.dice)]
    if monster.plus and monster.dice > 1:  # Fewer dice are "under 2" as printed, whatever their plus.
        working.append(Reason("Only whole dice count, by our ruling", table.id))
    return Answer(
        chance,
        f"{chance}% each week",
        tuple(working),
        rolls=(ToRoll("Breaks free", f"d%<={chance}", _heading="Roll to break free"),),
    )


@calculator("mass-charm", title="Mass Charm's Victims", rule="odnd/mass-charm", about="How many creatures it charms.")
def mass_charm(
    level: Annotated[int, fields.level("Each creature's level")] = 1,
    spent: Annotated[int, Number("Levels spent on others", 0, MAX_LEVEL)] = 0,
) -> Answer:
    spell = library().spell("odnd/mass-charm")
    levels, penalty = spell.figure("levels"), spell.figure("save_penalty")
    count, left = divmod(max(0, levels - spent), level)
    save = monster_saving_throw(str(level), Save.SPELLS)
    pool = f"{levels} levels, less {spent}," if spent else f"{levels} levels"
    return Answer(
        count,
        f"{count} creature{{s}}",
        (Reason(f"{pool} at {level} each", spell.id), *save.reasons, Reason(f"They save at −{penalty}", spell.id)),
        facts=(("Levels left over", str(left)),),
        rolls=(ToRoll("One of them saves", f"1d20-{penalty}>={save.value}", _heading="Saving throw"),) if count else (),
    )


@calculator(
    "power-word",
    title="Power Words by Hit Points",
    rule="odnd/power-word-stun",
    about="What Power Word Stun, Blind or Kill does to a creature.",
    also=("odnd/power-word-blind", "odnd/power-word-kill"),
)
def power_word(
    word: Annotated[str, Choice("Power Word", tuple(_POWER_WORDS))] = "stun",
    hp: Annotated[int, Number("Target's hit points", 1, 9999)] = 30,
) -> Answer:
    """Say what a Power Word does to a creature. The value is "unaffected", "killed", or the dice of the duration."""
    answers = {each: _power_word(each, hp) for each in _POWER_WORDS}
    chosen = answers.pop(word)
    others = tuple((f"Power Word {each.capitalize()}", answer.text) for each, answer in answers.items())
    return Answer(chosen.value, chosen.text, chosen.working, others, chosen.rolls)


def _power_word(word: str, hp: int) -> Answer:
    spell, effect = library().spell(f"odnd/power-word-{word}"), _POWER_WORDS[word]
    most = spell.figure("most_hp")
    if hp > most:
        return _unaffected(f"{hp} hit points is more than {most}", spell.id)
    if word == "kill":
        return Answer("killed", effect, (Reason(f"{hp} hit points is within {most}, and there is no save", spell.id),))
    full, unit = spell.figure("full_hp"), spell.phrase("unit")
    band, dice = (
        (f"Up to {full}", spell.phrase("full")) if hp <= full else (f"{full + 1} to {most}", spell.phrase("lesser"))
    )
    return Answer(
        dice,
        f"{effect} for {dice} {unit}",
        (Reason(f"{band} hit points: {dice} {unit}, with no save", spell.id),),
        rolls=(ToRoll(f"{unit.capitalize()} {effect.lower()}", dice),),
    )


@calculator(
    "holy-word",
    title="Holy Word by Level",
    rule="odnd/holy-word",
    about="What Holy Word does to a creature.",
    also=("odnd/holy-word-effects",),
)
def holy_word(level: Annotated[int, fields.level("Creature's level", 0)] = 6) -> Answer:
    spell, table = library().spell("odnd/holy-word"), library().table("odnd/holy-word-effects")
    if level > spell.figure("most_level"):
        return _unaffected(f"Level {level} is above {spell.figure('most_level')}", spell.id)
    effect, turns = table.cell(level, "Effect").plain, table.cell(level, "Turns").plain.strip("—")
    text = f"{effect} for {turns} turns" if turns else effect
    return Answer(
        effect.lower(),
        text,
        (Reason.from_row(f"Level {level}: {text.lower()}", table, level),),
        rolls=(ToRoll(f"Turns {effect.lower()}", turns),) if turns else (),
    )


@calculator(
    "strength-spell",
    title="Strength Gained from the Spell",
    rule="odnd/strength-spell",
    about="The dice for each class, and a fighter's chance of exceptional strength.",
)
def strength_spell(
    class_: Annotated[str, fields.CLASS] = "fighter",
    strength: Annotated[int, fields.score("Strength now")] = 12,
) -> Answer:
    spell, subject = library().spell("odnd/strength-spell"), CharacterClass(class_).base
    if subject not in spell.figures:
        return Answer(None, "The book gives no figure", (Reason(f"It names no gain for a {subject}", spell.id),))
    dice, exceptional = spell.phrase(subject), spell.figure("percentile_at")
    working = [Reason(f"A {subject} gains {dice}", spell.id)]
    rolls = [ToRoll("New strength", f"{dice}+{strength}")]
    if subject is CharacterClass.FIGHTER:
        working.append(Reason(f"At {exceptional} or more, roll for exceptional strength", "odnd/percentile-strength"))
        rolls = [
            ToRoll(
                f"Reaches {exceptional}",
                f"{dice}+{strength}>={exceptional}",
                _heading=f"Roll to reach Strength {exceptional}",
            ),
            *rolls,
        ]
    return Answer(dice, f"{dice} more strength", tuple(working), rolls=tuple(rolls))


@calculator("maze-spell", title="Time Lost in a Maze", rule="odnd/maze", about="How long the Maze spell holds.")
def maze_spell(intelligence: Annotated[int, Number("Victim's intelligence", 1, _MAX_INTELLIGENCE)] = 10) -> Answer:
    spell = library().spell("odnd/maze")
    usual = spell.phrase("usual")
    if intelligence >= spell.figure("clever_from"):
        options, why = [spell.phrase("clever")], f"{spell.figure('clever_from')} or more halves the time"
    elif intelligence < spell.figure("dull_under"):
        options = [f"{usual}×{spell.figure(times)}" for times in ("dull_least", "dull_most")]
        why = f"under {spell.figure('dull_under')} lengthens the time, as the referee chooses"
    else:
        options, why = [usual], f"{intelligence} takes the usual time"
    return Answer(
        " or ".join(options),
        f"{' or '.join(options)} melee turns",
        (Reason(f"Intelligence {why}", spell.id),),
        rolls=tuple(ToRoll("Melee turns in the maze", dice) for dice in options),
    )


@calculator(
    "aerial-servant",
    title="Escaping an Aerial Servant",
    rule="odnd/aerial-servant",
    about="The chance to break its grip.",
)
def aerial_servant(
    strength: Annotated[int, fields.STRENGTH] = HIGHEST_SCORE,
    percentile: Annotated[int | None, fields.PERCENTILE] = None,
) -> Answer:
    spell, percentile = library().spell("odnd/aerial-servant"), percentile_of(percentile)
    needed = spell.figure("escape_strength")
    surprise = ToRoll("It surprises", f"1d6<={spell.figure('surprises')}", _heading="Aerial servant's roll to surprise")
    if strength < needed or not percentile:
        why = Reason(f"It takes strength {needed} with a percentile score", spell.id)
        return Answer(0, "No escape", (why,), rolls=(surprise,))
    why = Reason(f"Strength {needed}/{percentile % 100:02}: the percentile score is the chance", spell.id)
    return Answer(
        percentile,
        f"{percentile}%",
        (why,),
        rolls=(ToRoll("Escapes", f"d%<={percentile}", _heading="Roll to escape"), surprise),
    )


def _symbols() -> list[str]:
    return [name.lower() for name in library().table("odnd/symbols").keys()]  # noqa: SIM118


@calculator(
    "symbol",
    title="A Symbol's Victims",
    rule="odnd/symbol",
    about="How many creatures a symbol strikes, and whether a cleric can inscribe it.",
    also=("odnd/symbol-cleric", "odnd/symbols"),
)
def symbol(
    kind: Annotated[str, Choice("Symbol", _symbols)] = "stunning",
    level: Annotated[int, fields.level("Each victim's level")] = 10,
    cleric: Annotated[bool, Flag("Inscribed by a cleric")] = False,
) -> Answer:
    table, clerics = library().table("odnd/symbols"), library().spell("odnd/symbol-cleric")
    if cleric and kind in clerics.phrase("barred").lower().split(", "):
        return Answer(0, "A cleric cannot inscribe it", (Reason("It does lasting harm", clerics.id),))
    affects, facts = table.cell(kind, "Affects").plain, (("Effect", table.cell(kind, "Effect").text),)
    working = (Reason.from_row(f"{kind.capitalize()}: {affects.lower()}", table, kind),)
    levels = markup.as_number(affects.split()[0])
    if levels is None:
        return Answer("unlimited", affects, working, facts)
    count = levels // level
    return Answer(count, f"{count} creature{{s}}", (*working, Reason(f"{levels} ÷ {level}, rounded down")), facts)
