"""The journal's actions outside its own page: keeping a roll in it, and putting back a deleted line."""

from dataclasses import dataclass

from tableside.campaign import fight, journal
from tableside.campaign.journal import JournalError, Note
from tableside.campaign.rolls import ROLLS, LogLine
from tableside.campaign.store import CURRENT
from tableside.content import markup
from tableside.render._armour import logged
from tableside.rules._armour import Scale, scale_of
from tableside.rules.fight.state import Topic
from tableside.ui.actions import action
from tableside.ui.session import Args, Session


@dataclass
class _Kept:
    """The last roll that was kept, and its note."""

    line: LogLine | None = None
    note: Note | None = None


@dataclass
class Deleted:
    """The line that was deleted last, and its campaign."""

    campaign: str = ""
    notes: tuple[Note, ...] = ()


@action
def keep(session: Session, args: Args) -> None:
    """Write the log's line `item` in the journal. A second tap does not write it again."""
    store, last = session.store, session.kept(_Kept)
    if (line := store.get(ROLLS, args["item"])) is None:
        raise JournalError("That roll is no longer in the log.")
    if last.line is not line or last.note != next(journal.notes(store), None):
        told = _told(line, scale_of(session.rules))
        last.line, last.note = line, journal.add_note(store, told, fight.game_time(store), Topic.ROLL)
    session.toast("Kept in the journal.")


def _told(line: LogLine, scale: Scale) -> str:
    dice = ", ".join(dict.fromkeys(each.notation for each in line.thrown))
    heading = f"{line.title} ({dice})" if line.title and dice else line.title or dice
    result = line.result if logged(line, scale) is line else scale.both(line.result)
    return journal._clipped(": ".join(filter(None, (heading, markup.plain(result)))))


@action
def put_back(session: Session, _args: Args) -> None:
    deleted = session.kept(Deleted)
    if deleted.campaign != session.store.get(CURRENT):
        raise JournalError("That line was deleted from another campaign, so it cannot be put back in this one.")
    journal.put_back(session.store, deleted.notes)
    deleted.notes = ()
