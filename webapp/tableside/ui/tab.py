"""One tab among several. Each plays its own campaign; the stored choice only says where a new tab starts."""

from __future__ import annotations

from collections.abc import Mapping

from tableside.campaign import campaigns
from tableside.campaign.campaigns import CAMPAIGNS
from tableside.campaign.store import CURRENT, record_name
from tableside.ui.actions.visit import catch_up
from tableside.ui.session import Session

Texts = Mapping[str, str | None]


def begin(session: Session, saved: Texts, campaign: str) -> None:
    """Take in all that is saved. `campaign` is the one that this tab had before a reload, if it had one."""
    store = session.store
    store.receive(saved)
    if campaign and campaign != store.get(CURRENT):
        _choose(session, campaign)
    if not campaigns._exists(store, store.get(CURRENT)):
        _choose(session, next(iter(campaigns.campaigns(store))))


def take_in(session: Session, saved: Texts) -> bool:
    """Take in what other tabs have saved. Returns whether this tab's campaign is still there."""
    store = session.store
    campaign = store.get(CURRENT)
    name = campaigns.campaigns(store)[campaign] if CAMPAIGNS.name in saved else ""
    news = {key: text for key, text in saved.items() if key != CURRENT.name}
    store.receive(news)
    changed = {record_name(key) for key in news if campaigns._campaign_of(key) in ("", campaign)}
    gone = bool(name) and not campaigns._exists(store, campaign)
    if gone:
        other, other_name = next(iter(campaigns.campaigns(store).items()))
        _choose(session, other)
        session.warn(f"{name} was removed in another tab. This tab now plays {other_name}.")
    if gone or "history" in changed:
        session.changes_elsewhere += 1
    catch_up(session, changed)
    return not gone


def _choose(session: Session, campaign: str) -> None:
    """For this tab alone, so nothing is saved."""
    session.store.receive({CURRENT.name: CURRENT.dumps(campaign)})
