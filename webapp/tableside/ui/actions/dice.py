"""The roll bar, its log, and dice phrases."""

from dataclasses import replace

from tableside.campaign import rolls
from tableside.campaign.rolls import LogLine, LogStep
from tableside.campaign.store import _next_number
from tableside.content.draw import MAX_TIMES
from tableside.rules.inputs import Number
from tableside.ui.actions import action, whole
from tableside.ui.actions.visit import show_log
from tableside.ui.session import Args, Session

TIMES = Number("Times", 1, MAX_TIMES)


@action
def roll(session: Session, args: Args) -> None:
    thrown = session.dice._roll_times(args["dice"], whole(args, "times", TIMES, 1))
    line = LogLine.of_rolls(thrown, args.get("label", ""), args.get("entry", ""))
    if "least" in args and len(thrown) == 1 and thrown[0].total < (least := int(args["least"])):
        line = replace(line, result=str(least), steps=(LogStep(f"It counts as at least {least}"),))
    session.log(line)


@action
def clear_log(session: Session, _args: Args) -> None:
    store = session.store
    # The next roll starts the numbering again, so the old lines could not go back before it.
    session.offer_undo("The log is cleared.", [store.key(rolls.ROLLS, _next_number(()))])
    store.replace({store.key(rolls.ROLLS, item): None for item in store.items(rolls.ROLLS)})
    show_log(session)
