"""What can be done on an entry's page, other than rolling on a table."""

from tableside.campaign import settings
from tableside.campaign.rolls import LogLine, LogStep, Thrown
from tableside.content import markup
from tableside.content._in_play import version_of
from tableside.content.entries import Monster
from tableside.dice.roll import minus
from tableside.render.engine import render
from tableside.render.entries import scales_html
from tableside.rules._armour import scale_of
from tableside.rules.basics.routines import Blow, roll_routine
from tableside.rules.inputs import Text
from tableside.ui.actions import action
from tableside.ui.actions.visit import redraw
from tableside.ui.caster_level import CASTER_LEVEL
from tableside.ui.session import Args, Session


@action
def scale(session: Session, args: Args) -> None:
    """Show a spell's figures at the caster level that was typed."""
    if args["level"].strip():
        level = CASTER_LEVEL.read(args["level"])
        session.fill("scales", scales_html(session.library.spell(args["entry"]), level))


@action
def attack(session: Session, args: Args) -> None:
    """Roll and log a monster's whole routine: a d20 for each blow, and the damage that it does if it hits."""
    from tableside.rules.fight.bestiary import _as_played

    monster = session.library.monster(args["entry"])
    routine = _as_played(monster, monster.routines[int(args["routine"])], session.rules)
    blows = roll_routine(monster, routine, dice=session.dice)
    thrown = [
        Thrown.of(roll, label)
        for blow in blows
        for roll, label in ((blow.to_hit, blow.attack.name), (blow.damage, "damage"))
        if roll and not (roll is blow.damage and blow.misses_anyone)
    ]
    title = f"{monster.title}, {routine.name}" if routine.name else monster.title
    version = version_of("basics/monster-attack-rolls")
    steps = (LogStep("Reckoned from the roll to hit AC 0", version.title, entry=version.id),) if version else ()
    session.log(LogLine("; ".join(map(_told, blows)), title, monster.id, tuple(thrown), steps))


def _told(blow: Blow) -> str:
    attack = blow.attack
    if blow.misses_anyone:
        return f"{markup.escape(attack.name)} misses"
    reach = f"rolls {blow.to_hit.total}" if blow.best_armour is None else f"hits AC {minus(blow.best_armour)}"
    harm = " and ".join(filter(None, (blow.damage and f"{blow.damage.result} damage", attack.effect)))
    return f"{markup.escape(attack.name)} {reach} ({harm or 'by weapon'})"


def _turned(session: Session, args: Args, figures: str) -> str:
    """Convert armour class in the referee's figures for a monster, in either direction. Other entries' are unchanged.

    They are stored descending, and typed and shown on the group's scale.
    """
    is_monster = isinstance(session.library.get(args["entry"]), Monster)
    return scale_of(session.rules).text(figures) if is_monster else figures


@action
def save_figure(session: Session, args: Args) -> None:
    """Save the referee's own figure for something that is missing from an entry."""
    figure = _turned(session, args, Text("Your figure").read(args["figure"]))
    settings.save_rules(session.store, session.rules.with_figure(args["entry"], args["mark"], figure))


@action
def show_figure(session: Session, args: Args) -> None:
    session.set_fields(figure=_turned(session, args, session.rules.own_figure(args["entry"], args["mark"]) or ""))


@action
def _show_kept_figure(session: Session, args: Args) -> None:
    """Show the field for a figure that is no longer missing, if the referee stored one while it was."""
    if figure := session.rules.own_figure(args["entry"], args["mark"]):
        session.fill("kept-figure", render("entry/kept_figure.html", figure=_turned(session, args, figure)))


@action
def choose(session: Session, args: Args) -> None:
    """Set one switch of the rules in force."""
    settings.save_rules(session.store, session.rules.choosing(args["switch"], args["choice"]))
    redraw(session)


@action
def show_choice(session: Session, args: Args) -> None:
    session.set_fields(choice=session.rules.choice(args["switch"]))
