"""One tab among several. Each plays its own campaign; the stored choice only says where a new tab starts."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from tableside.campaign import campaigns
from tableside.campaign.campaigns import CAMPAIGNS
from tableside.campaign.store import CURRENT, record_name
from tableside.errors import TablesideError
from tableside.ui.actions.visit import PASSING, catch_up
from tableside.ui.session import Args, Session

Texts = Mapping[str, str | None]


class StaleTapError(TablesideError):
    """A tap was aimed at something that has changed since it was drawn."""


def begin(session: Session, saved: Texts, campaign: str) -> None:
    """Take in all that is saved. `campaign` is the one that this tab had before a reload, if it had one."""
    store = session.store
    store.receive(saved)
    if campaign and campaign != store.get(CURRENT):
        _choose(session, campaign)
    if not campaigns._exists(store, store.get(CURRENT)):
        _choose(session, next(iter(campaigns.campaigns(store))))


def take_in(session: Session, saved: Texts, beneath: Texts, clashing: Collection[str]) -> bool:
    """Take in what other tabs have saved. Return False if this tab's campaign is gone, or its changes were moved aside.

    If they wrote keys that this tab could not save, those are `clashing`, and `beneath` has what is stored under each
    of this tab's unsaved keys.
    """
    store = session.store
    campaign = store.get(CURRENT)
    name = campaigns.campaigns(store)[campaign] if CAMPAIGNS.name in (*saved, *clashing) else ""
    news = {key: text for key, text in saved.items() if key != CURRENT.name}
    if clashing:
        displaced = _keep_both(session, news, beneath, clashing)
    else:
        displaced = False
        store.receive(news)
    changed = {record_name(key) for key in (*news, *clashing) if campaigns._campaign_of(key) in ("", campaign)}
    gone = bool(name) and not campaigns._exists(store, campaign)
    if gone:
        other, other_name = next(iter(campaigns.campaigns(store).items()))
        _choose(session, other)
        session.warn(f"{name} was removed in another tab. This tab now plays {other_name}.")
    if gone or not PASSING.issuperset(changed):
        session.changes_elsewhere += 1
    catch_up(session, changed)
    return not (gone or displaced)


def _keep_both(session: Session, news: Texts, beneath: Texts, clashing: Collection[str]) -> bool:
    """Keep both tabs' versions of each clash, and tell the user where this tab's went. Return whether any moved."""
    from tableside.campaign import _conflicts

    clashes = _conflicts._keep_both(session.store, news, beneath, clashing)
    for each in clashes:
        place = "the campaign" if each.kind == "campaign" else "your entry"
        kept = f"is now {place} “{each.kept_as}”" if each.kept_as else "is set aside, to be downloaded from Settings"
        session.warn(
            f"Another tab changed “{each.mine}” while this tab’s changes to it were unsaved. Both versions are kept: "
            f"the other tab’s is shown, and this tab’s {kept}."
        )
    return bool(clashes)


def check_seen(session: Session, args: Args) -> None:
    """Refuse a tap that landed before the page had shown another tab's latest change.

    The tap's `seen` counts the other tabs' changes that had been shown. This tab's own make no tap stale.
    """
    if args.get("seen", str(session.changes_elsewhere)) != str(session.changes_elsewhere):
        raise StaleTapError("Another tab has just changed this, so that tap did nothing. Look again, and then tap.")


def _choose(session: Session, campaign: str) -> None:
    """Switch this tab to a campaign, without saving the choice for other tabs."""
    session.store.receive({CURRENT.name: CURRENT.dumps(campaign)})
