"""Taking back a change to saved data."""

from tableside.ui.actions import action
from tableside.ui.actions.visit import catch_up
from tableside.ui.offers import Offers
from tableside.ui.session import Args, Session


@action
def undo(session: Session, args: Args) -> None:
    catch_up(session, session.kept(Offers).take_back(session.store, args["change"]))
