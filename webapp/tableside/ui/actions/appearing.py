"""Rolling how many of a monster are met, and their treasure."""

from dataclasses import replace

from tableside.campaign.rolls import LogLine, LogStep, Thrown
from tableside.content import markup
from tableside.content._appearing import kind_figures
from tableside.content.entries import Monster
from tableside.content.variants import routine_title
from tableside.rules.basics import treasure
from tableside.rules.in_force import RuleError
from tableside.ui.actions import action
from tableside.ui.session import Args, Session

PLACES = {"dungeon": "in a dungeon", "wild": "in the wild", "lair": "in its lair"}


@action
def roll(session: Session, args: Args) -> None:
    """Roll and log how many of a monster are met in a `place`, and their treasure. A typed `number` is not rolled."""
    monster, place = _of_kind(session.library.monster(args["entry"]), args["kind"]), args["place"]
    figures, lair = monster.figures, place == "lair"
    dice = figures.get("appearing") if place == "dungeon" else figures.get("appearing_lair", figures.get("appearing"))
    number, thrown = treasure._MONSTERS.read_optional(args.get("number", "")), []
    if number is None and dice:
        rolled = session.dice.roll(str(dice))
        number, thrown = rolled.total, [] if str(dice).isdecimal() else [Thrown.of(rolled)]
    if number is None and any(treasure._is("each", letter) for letter in treasure._carried(monster)):
        raise RuleError("Each of them carries its own treasure, so type how many there are.")
    hoard = treasure.roll_monster_hoard(monster, number or 1, lair=lair, dice=session.dice)
    told = [f"{number:,} appear{'s' * (number == 1)}"] if number else []
    if hoard.gp or hoard.items:
        told.append(f"Treasure: {hoard.markup[0].lower()}{hoard.markup[1:]}")
    elif hoard.steps:
        told.append(hoard.markup)
    elif treasure._kept(monster):
        told.append("The treasure is in the lair")
    title = f"{monster.title}, {PLACES[place]}"
    steps = tuple(LogStep(s.text, s.title, s.working, s.depth, s.table, s.row) for s in hoard.steps)
    foes = f"{number} {markup.link(monster.id, monster.title)}" if number and monster.can_fight else ""
    session.log(LogLine(". ".join(told), title, monster.id, tuple(thrown), steps, foes))


def _of_kind(monster: Monster, title: str) -> Monster:
    """Return the monster narrowed to one of its kinds, such as the Stone Giant, or unchanged if none has `title`.

    `title` may also be a routine's name.
    """
    for routine in monster.routines:
        if routine.name and title in (routine.name, routine_title(monster, routine)):
            figures = kind_figures(monster.figures, routine.name)
            return replace(monster, title=routine_title(monster, routine), figures=figures)
    return monster
