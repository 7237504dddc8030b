"""A refusal that the referee may override. It comes with a button that makes the same tap again."""

from collections.abc import Callable
from dataclasses import dataclass

from tableside.campaign.history import HISTORY
from tableside.rules.in_force import RuleError, _OverridableError
from tableside.ui.actions import action
from tableside.ui.session import Args, Session


@dataclass
class _Refused:
    """The tap that was refused last, and the campaign's history as it was then."""

    again: Callable[[], object] | None = None
    history: object = None


def attempt(session: Session, handler: Callable[[Args], object], args: Args) -> None:
    """Run a tap's handler. If the referee overrides its refusal, it runs again with `override` among its `args`."""
    try:
        handler(args)
    except _OverridableError as error:
        refused = session.kept(_Refused)
        refused.again, refused.history = lambda: handler({**args, "override": "on"}), session.store.get(HISTORY)
        session.toast(str(error), button="Do it anyway", act="refusal.override")


@action
def override(session: Session, _args: Args) -> None:
    """Repeat the tap that was last refused, with `override` set. Refuse if the campaign has changed since."""
    refused = session.kept(_Refused)
    again, refused.again = refused.again, None
    # By identity, since another campaign's history, or this one's after an undo and a new step, may be equal.
    if again is None or refused.history is not session.store.get(HISTORY):
        raise RuleError("The campaign has moved on since that was refused, so nothing was done.")
    again()
