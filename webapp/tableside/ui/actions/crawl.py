"""Opening a saved crawl, from any page."""

from dataclasses import dataclass

from tableside.campaign import crawl
from tableside.campaign.crawl import COMPANY, EXPEDITION, Expedition
from tableside.campaign.records import UnreadableError
from tableside.render.engine import render
from tableside.rules.maze.company import Company
from tableside.rules.maze.state import CrawlError
from tableside.ui.actions import Upload, action
from tableside.ui.session import Args, Session


@dataclass
class Waiting:
    """A game that has been read from a file, and waits for the user to confirm that it replaces the present one."""

    expedition: Expedition | None = None


@action
def open_file(session: Session, args: Args) -> None:
    """Read a saved game and ask whether to open it. It opens at once if this device has nothing to lose."""
    name, present = args["filename"][:80], session.store.get(EXPEDITION)
    try:
        saved = EXPEDITION.loads(session.kept(Upload).content.decode("utf-8-sig", errors="replace"))
    except UnreadableError as error:
        raise CrawlError(f"{name} was not opened. {error} Nothing was changed.") from None
    if saved is None:
        raise CrawlError(f"{name} holds no game. Nothing was changed.")
    session.kept(Waiting).expedition = saved
    displaced = _displaced(session, saved)
    if displaced.members or present not in (None, saved):
        html = render("crawl/opening.html", saved=saved.game, present=present and present.game, displaced=displaced)
        session.dialog(f"Open {name}?", html)
    else:
        resume(session, args)


def _displaced(session: Session, saved: Expedition) -> Company:
    """Return the party, with all that it has won, that opening `saved` would replace on this device.

    It is an empty company if this device's party is the one in the file.
    """
    present = session.store.get(EXPEDITION)
    party = crawl._returning(present) if present else session.store.get(COMPANY)
    return Company() if party in (saved.company, crawl._returning(saved)) else party


@action
def resume(session: Session, _args: Args) -> None:
    waiting, store = session.kept(Waiting), session.store
    if (saved := waiting.expedition) is None:
        raise CrawlError("That file is no longer open. Choose it again.")
    if (displaced := _displaced(session, saved)).members:
        crawl._keep_dismissed(store, displaced)
    store.put(COMPANY, saved.company)
    store.put(EXPEDITION, saved)
    waiting.expedition = None
    session.go("crawl/")
    session.offer_undo(f"Opened the game in maze {saved.game.seed}.")


@action
def download(session: Session, _args: Args) -> None:
    if (expedition := session.store.get(EXPEDITION)) is None:
        raise CrawlError("No expedition is under way, so there is no game to save.")
    session.download(f"deathmaze-{expedition.game.seed}.json", "application/json", EXPEDITION.dumps(expedition))
