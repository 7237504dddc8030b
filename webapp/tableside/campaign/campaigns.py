"""Several campaigns on one device. Each has its own party, fight, history, journal, log, rules and screen."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from itertools import chain, count

from tableside.campaign import _bin
from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import CURRENT, FIRST_CAMPAIGN, Store, record_name
from tableside.errors import TablesideError

MAX_NAME = 60
MAX_CAMPAIGNS = 100
CAMPAIGNS = Record[Mapping[str, str]](
    "campaigns",
    "the list of campaigns",
    1,
    lambda: {FIRST_CAMPAIGN: "My campaign"},
    lambda data: from_data(dict[str, str], data),
)
_DELETED = Record[_bin._Binned | None]("deleted-campaign", "a deleted campaign", 1, lambda: None, _bin._load)
# The records that change at almost every tap, and that nothing else depends on.
_PASSING = frozenset({"roll", "recent", "pinned-fields"})


class CampaignError(TablesideError):
    """A campaign cannot be made, named or removed as asked."""


def campaigns(store: Store) -> dict[str, str]:
    """The campaigns' names, by id.

    A campaign that has data but has lost its name is listed too, so that it can be reached.
    """
    found = {_campaign_of(key) for key in store.texts} | {store.get(CURRENT)}
    named = dict(store.get(CAMPAIGNS))
    return named | {each: f"Campaign {each}" for each in sorted(found - {""} - named.keys())}


def _exists(store: Store, campaign: str) -> bool:
    return campaign in store.get(CAMPAIGNS) or any(_campaign_of(key) == campaign for key in store.texts)


def start_campaign(store: Store, name: str) -> None:
    """Add an empty campaign, and switch to it."""
    known = campaigns(store)
    if len(known) >= MAX_CAMPAIGNS:
        raise CampaignError(f"A device keeps at most {MAX_CAMPAIGNS} campaigns. Delete one first.")
    new = _free_id(store, known)
    rename_campaign(store, new, name)
    store.put(CURRENT, new)


def _free_id(store: Store, taken: Collection[str]) -> str:
    """Return an unused campaign id. It is never that of one in the bin, which a sleeping tab may still be using."""
    binned = {each.id for item in store.items(_DELETED) if (each := store.get(_DELETED, item))}
    return next(new for new in map(str, count(2)) if new not in taken and new not in binned)


def _free_name(name: str, known: Mapping[str, str]) -> str:
    """Return the name if no campaign has it, or else a free one such as "The Barrow (copy)"."""
    taken, stem = {each.casefold() for each in known.values()}, name[: MAX_NAME - 11]
    names = chain((name, f"{stem} (copy)"), (f"{stem} (copy {number})" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def _rekeyed(texts: Mapping[str, str], campaign: str) -> dict[str, str]:
    """Return one campaign's texts under the keys of another id. The keys named in its history's steps change too."""
    moved = {}
    for key, text in texts.items():
        old, new = f"@{_campaign_of(key)}", f"@{campaign}"
        if old != new and record_name(key) == "history-step":
            text = re.sub(rf'([{{,]"[\w-]+){re.escape(old)}(?=["/])', rf"\1{new}", text)
        moved[key.replace(old, new, 1)] = text
    return moved


def rename_campaign(store: Store, campaign: str, name: str) -> None:
    name, known = " ".join(name.split()), campaigns(store)
    if not 1 <= len(name) <= MAX_NAME:
        raise CampaignError(f"A campaign needs a name of 1 to {MAX_NAME} characters.")
    if any(name.casefold() == other.casefold() for each, other in known.items() if each != campaign):
        raise CampaignError(f"There is already a campaign named {name}.")
    store.put(CAMPAIGNS, known | {campaign: name})


def switch_to(store: Store, campaign: str) -> None:
    if campaign not in campaigns(store):
        raise CampaignError("That campaign has been deleted.")
    store.put(CURRENT, campaign)


def keys_of(store: Store, campaign: str) -> list[str]:
    """Every key that deleting the campaign changes."""
    return [store.key(CAMPAIGNS), store.key(CURRENT), *(key for key in store.texts if _campaign_of(key) == campaign)]


def delete_campaign(store: Store, campaign: str) -> None:
    """Move a campaign to the bin, from which Settings can bring it back for 30 days. The only campaign is refused."""
    others = campaigns(store)
    name = others.pop(campaign, None)
    if not others:
        raise CampaignError("This is the only campaign. Start another before deleting it.")
    if name is None:
        return
    texts = {key: text for key, text in store.texts.items() if _campaign_of(key) == campaign}
    _bin._keep(store, _DELETED, _bin._Binned(name, texts, campaign))
    if store.get(CURRENT) == campaign:
        store.put(CURRENT, next(iter(others)))
    store.put(CAMPAIGNS, others)
    store.replace(dict.fromkeys(texts))


def _bring_back(store: Store, item: str) -> str:
    """Take a campaign out of the bin, and return its id. If its id or its name has been taken, it gets another."""
    known, binned = campaigns(store), _bin._take(store, _DELETED, item)
    campaign = _free_id(store, known) if binned.id in known else binned.id
    store.put(CAMPAIGNS, known | {campaign: _free_name(binned.name, known)})
    store.replace(_rekeyed(binned.texts, campaign))
    return campaign


def _campaign_of(key: str) -> str:
    return key.partition("/")[0].partition("@")[2]
