"""Restoring a backup, from the panel `backup/panel.html`. shell/keeping.js makes one."""

import json
import time
from collections import Counter
from dataclasses import dataclass, field

from tableside.campaign import backup
from tableside.campaign._merging import _Clash, _Merge, _thing_of
from tableside.campaign.backup import BEFORE_RESTORE, Backup
from tableside.campaign.own_entries import OWN_ENTRY
from tableside.campaign.own_imports import OnClash
from tableside.campaign.store import record_name
from tableside.render.engine import render
from tableside.rules.words import counted, listed
from tableside.ui.actions import Upload, action
from tableside.ui.actions.visit import PASSING, catch_up
from tableside.ui.session import Args, Session

_SHOWN_CLASHES = 100


@dataclass
class Chosen:
    """A backup that has been read, and waits for the user to say what is to become of the things that differ."""

    backup: Backup | None = None
    choices: dict[str, OnClash] = field(default_factory=dict)


def _clashes(session: Session) -> list[_Clash]:
    """Return what differs between the chosen backup and this device.

    Those that most need a look come first: campaigns, and then entries whose titles differ.
    """
    chosen = session.kept(Chosen)
    found = _Merge(session.store.texts, chosen.backup.texts, chosen.choices).clashes if chosen.backup else []
    return sorted(found, key=lambda each: (each.kind == "entry", each.mine == each.theirs))


@action
def show(session: Session, _args: Args) -> None:
    store, waiting, clashes = session.store, session.kept(Chosen).backup, _clashes(session)
    html = render(
        "backup/state.html",
        waiting=waiting,
        brings=_described(waiting) if waiting else "",
        clashes=clashes[:_SHOWN_CLASHES],
        unlisted=Counter(each.choice for each in clashes[_SHOWN_CLASHES:]),
        other=store.get(BEFORE_RESTORE),
        set_aside=len(backup.set_aside(store)),
    )
    session.fill("backup", html)


def _described(found: Backup) -> str:
    """Say what a backup holds, such as "2 campaigns, 1 entry of your own and the solo crawl"."""
    things = set(map(_thing_of, found.texts))
    played, entries = sum(each.startswith("@") for each in things), found.counts[OWN_ENTRY.name]
    parts = (
        played and counted(played, "campaign"),
        entries and f"{counted(entries, 'entry', 'entries')} of your own",
        "crawl" in things and "the solo crawl",
    )
    return listed(each for each in parts if each) or "only settings"


@action
def choose(session: Session, args: Args) -> None:
    """Read a backup file, and restore it at once if there is nothing to decide and this device has nothing to lose."""
    chosen = session.kept(Chosen)
    chosen.backup, chosen.choices = None, {}
    try:
        chosen.backup = backup.read_backup(session.kept(Upload).content, args["filename"][:80])
        if not _needs_asking(session, chosen.backup):
            restore(session, args)
    finally:
        show(session, args)


def _needs_asking(session: Session, found: Backup) -> bool:
    """Whether the user must confirm the restore, because something clashes or would be replaced.

    The quickest test comes first, since each of the others goes through the whole backup.
    """
    other = session.store.get(BEFORE_RESTORE)
    if (other and other.undone) or _clashes(session):
        return True
    return not PASSING.issuperset(map(record_name, backup.replaced_by(session.store, found)))


@action
def decide(session: Session, args: Args) -> None:
    """Record what to do with one `thing` that differs, or with no `thing`, with every entry that differs."""
    things = [args["thing"]] if "thing" in args else [each.thing for each in _clashes(session) if each.kind == "entry"]
    if args["value"]:
        session.kept(Chosen).choices |= dict.fromkeys(things, OnClash(args["value"]))
    show(session, args)


@action
def restore(session: Session, args: Args) -> None:
    chosen, store = session.kept(Chosen), session.store
    if chosen.backup:
        changed = backup.restore(store, chosen.backup, chosen.choices)
        if changed:
            session.offer_undo(f"Restored the backup of {chosen.backup.made}.")
        else:
            session.toast("This device already has everything in that backup.")
        chosen.backup = None
        catch_up(session, changed)
    show(session, args)


@action
def cancel(session: Session, args: Args) -> None:
    session.kept(Chosen).backup = None
    show(session, args)


@action
def swap_back(session: Session, _args: Args) -> None:
    catch_up(session, backup.swap_back(session.store) | {BEFORE_RESTORE.name})


@action
def forget_restore(session: Session, args: Args) -> None:
    session.offer_undo("The other copy is deleted.")
    session.store.delete(BEFORE_RESTORE)
    show(session, args)


@action
def download_set_aside(session: Session, _args: Args) -> None:
    text = json.dumps(backup.set_aside(session.store), indent=1)
    session.download(f"tableside-set-aside-{time.strftime('%Y-%m-%d')}.json", "application/json", text)


@action
def discard_set_aside(session: Session, args: Args) -> None:
    session.offer_undo("The set-aside data is deleted.")
    session.store.replace(dict.fromkeys(backup.set_aside(session.store)))
    show(session, args)
