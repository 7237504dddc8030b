"""What a monster's page can do to the fight."""

from tableside.campaign import fight as saved
from tableside.campaign.campaigns import campaigns
from tableside.campaign.store import CURRENT
from tableside.rules.fight import muster
from tableside.rules.fight.referee import Referee
from tableside.rules.inputs import Number
from tableside.ui.actions import action, whole
from tableside.ui.session import Args, Session


@action
def add(session: Session, args: Args) -> None:
    """Add one of the monster `entry`, with its `routine` if that picks a size or colour."""
    referee = Referee(session.dice, session.rules, session.library)
    routine = whole(args, "routine", Number("The routine", 0, 99), 0)
    outcome = saved.play(session.store, referee, muster.add_monster, args["entry"], routine)
    # A monster's page has no bar to say whose fight this is.
    names = campaigns(session.store)
    where = f"{names[session.store.get(CURRENT)]}: " if len(names) > 1 else ""
    session.toast(where + outcome.lines[0].text, button="Go to it", act="fight.show")


@action
def show(session: Session, args: Args) -> None:
    session.go("fight/")
