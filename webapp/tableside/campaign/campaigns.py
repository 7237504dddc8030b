"""Several campaigns on one device. Each has its own party, fight, history, journal, log, rules and screen."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from tableside.campaign.codec import from_data
from tableside.campaign.records import Record
from tableside.campaign.store import CURRENT, FIRST_CAMPAIGN, Store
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


class CampaignError(TablesideError):
    """A campaign cannot be made, named or removed as asked."""


def campaigns(store: Store) -> dict[str, str]:
    """Names by id. Data whose campaign has lost its name is still listed, so that it can be reached."""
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
    new = next(str(number) for number in count(2) if str(number) not in known)
    rename_campaign(store, new, name)
    store.put(CURRENT, new)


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
    others = {each: name for each, name in campaigns(store).items() if each != campaign}
    if not others:
        raise CampaignError("This is the only campaign. Start another before deleting it.")
    if store.get(CURRENT) == campaign:
        store.put(CURRENT, next(iter(others)))
    store.put(CAMPAIGNS, others)
    store.replace({key: None for key in store.texts if _campaign_of(key) == campaign})


def _campaign_of(key: str) -> str:
    return key.partition("/")[0].partition("@")[2]
